"""Holds cards as their packs wrote them, and decides which card gets an id that several packs use."""

from collections.abc import Container
from pathlib import Path
from typing import Any, NamedTuple

from cards.checks.values import REFERENCES


class WrittenCard(NamedTuple):
    kind: str
    fields: dict[str, Any]
    pack: str  # The pack that defined it.
    file: Path
    changed_in: dict[str, Path]  # For each field that a later pack changed, the file that changed it.
    editor: str = ""  # The last pack that changed it.

    def changed_by(self, later: "WrittenCard") -> "WrittenCard":
        fields = self.fields | later.fields
        if all(isinstance(each.fields.get("targets"), dict) for each in (self, later)):
            fields["targets"] = self.fields["targets"] | later.fields["targets"]
        changed_in = self.changed_in | dict.fromkeys(later.fields, later.file)
        return self._replace(fields=fields, changed_in=changed_in, editor=later.pack)


class WrittenCards:
    """Keeps a stack of cards for each id, since unrelated packs may use the same one. The latest is on top."""

    def __init__(self) -> None:
        self._stacks: dict[str, list[WrittenCard]] = {}

    def inherited(self, card_id: str, bases: Container[str]) -> WrittenCard | None:
        return next((draft for draft in reversed(self._stacks.get(card_id, ())) if draft.pack in bases), None)

    def add(self, card_id: str, draft: WrittenCard, instead_of: WrittenCard | None = None) -> None:
        self._stacks[card_id] = [*(each for each in self._stacks.get(card_id, ()) if each is not instead_of), draft]

    def remove(self, card_id: str, draft: WrittenCard) -> None:
        self._stacks[card_id].remove(draft)

    def ids(self, bases: Container[str]) -> list[str]:
        return [card_id for card_id in self._stacks if self.inherited(card_id, bases)]

    def resolved(self) -> dict[str, WrittenCard]:
        """Gives each id to its latest card. An earlier card of another kind is kept, and renamed ID-KIND."""
        drafts = {card_id: stack[-1] for card_id, stack in self._stacks.items() if stack}
        moved: dict[tuple[str, str], str] = {}
        for card_id, stack in self._stacks.items():
            for kind, draft in {each.kind: each for each in stack[:-1] if each.kind != stack[-1].kind}.items():
                new_id = f"{card_id}-{kind}"
                while new_id in drafts:
                    new_id += f"-{kind}"
                moved[card_id, kind] = new_id
                drafts[new_id] = draft._replace(fields={"name": default_name(card_id), **draft.fields})
        return {key: _with_moved_ids(draft, drafts, moved) for key, draft in drafts.items()} if moved else drafts


def default_name(card_id: str) -> str:
    return card_id.replace("-", " ").title()


def _with_moved_ids(
    draft: WrittenCard, drafts: dict[str, WrittenCard], moved: dict[tuple[str, str], str]
) -> WrittenCard:
    """Updates the card's references to cards that have been renamed."""

    def follow(value: Any, kinds: tuple[str, ...]) -> Any:
        if isinstance(value, list):
            return [follow(each, kinds) if isinstance(each, str) else each for each in value]
        if not isinstance(value, str):
            return value
        others = [moved[value, kind] for kind in kinds if (value, kind) in moved]
        own = [each for each in others if drafts[each].pack == draft.pack]
        return (own or others)[0] if own or (others and drafts[value].kind not in kinds) else value

    references = {name: follow(draft.fields[name], kinds) for name, kinds in REFERENCES.items() if name in draft.fields}
    return draft._replace(fields=draft.fields | references)
