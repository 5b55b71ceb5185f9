"""Describes a module: where its game, scenarios, options, views and other parts are found."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple, cast

from msgspec import Struct

from cards.errors import unknown
from mission.core.card_terms import CardTerm
from mission.core.faces import BotMaker, View
from mission.core.game import AnyGame, Setup
from mission.core.gherkin import Vocabulary
from mission.core.questions import Answer
from mission.core.result import CardUse

_resolve_once = cache(resolve_name)


class Request(Struct, frozen=True, kw_only=True):
    """The game that a user asks for."""

    scenario: str | None = None  # This is a scenario's id, or the path of its file.
    module: str = "cardgame"  # This module sets the game up if no scenario is named.
    seed: int = 0  # This is used only if the set-up itself is chosen at random.
    options: Mapping[str, object] = {}
    packs: tuple[str, ...] = ()
    physical: tuple[str, ...] = ()
    choices: Mapping[str, str] = {}  # The module's own flags, such as "team" or "objective".
    changes: Mapping[str, str] = {}  # Fields to overwrite, such as "mission.time".
    answers: tuple[Answer, ...] = ()  # These answer the questions that the set-up has asked so far.
    attended: bool = False  # If this is true, the set-up may ask a person instead of choosing by itself.


class Term(NamedTuple):
    """Something other than a rule that a player can look up, such as a keyword."""

    id: str
    title: str
    kind: str
    text: str
    rule: str  # This is the id of the rule that covers this kind of term.


@dataclass(frozen=True, kw_only=True)
class Module:
    """Describes a module. Each entry point in the group `mission.modules` names one of these.

    Its parts are given as "package.module:name" and load when needed, so listing modules stays quick.
    """

    name: str
    title: str
    game: str  # The Game class.
    options: str  # A Struct whose fields are annotated with `option`.
    prepare: str  # (scenario file or None, Request) -> Setup; raises BadInput.
    scenarios: Path  # A folder of TOML files, each with `module`, `title` and `difficulty`.
    physical: Sequence[str] = ()  # The kinds of question that a person may answer.
    choices: Sequence[str] = ()  # The keys of Request.choices that it takes.
    whole_choices: Sequence[str] = ()  # Any one of these choices starts a game without a scenario.
    uses_packs: bool = False  # Whether a pack that the player adds changes its games.
    first_scenario: str = ""  # A new player is offered this scenario first.
    view: str = "mission.core.faces:View"  # A View class.
    terminal_view: str | None = None  # A TerminalView class, if `view` does not do the drawing itself.
    pages: str | None = None  # A Pages class, for the browser.
    bots: Mapping[str, str] = field(default_factory=dict)  # Bot classes by name, such as "tactical".
    steps: str | None = None  # A Vocabulary.
    spec: str | None = None  # (game before, move, its questions with their answers) -> Gherkin text.
    after_move: str | None = None  # (game, its state before a move or undo) -> None; saves the module's own files.
    backup_parts: Sequence[str] = ()  # A BackupPart class for each kind of file that it keeps in the home.
    card_uses: str | None = None  # (finished game, all its events) -> a CardUse by name, for `simulate`.
    formats: str | None = None  # A Formats, which upgrades the saves of earlier releases.
    recipes: str | None = None  # A Recipes class, which puts a set-up that is no scenario's own into a game code.
    features: Path | None = None  # The folder of its rulebook, if that is not part of Mission's own.
    rule_families: Sequence[str] = ()  # The prefixes of its rule ids, such as "HRD". A search prefers these rules.
    glossary: str | None = (
        None  # (packs, the Setup in play or None) -> the Terms and CardTerms that a search also finds.
    )
    card_trial: str | None = None  # (a CardTerm of the glossary) -> Gherkin text in which the card does its work.

    def check_physical(self, parts: Sequence[str]) -> None:
        for part in parts:
            if part not in self.physical:
                raise unknown(f"physical part of {self.name}", part, self.physical)

    def game_type(self) -> type[AnyGame]:
        return cast(type[AnyGame], _resolve_once(self.game))

    def options_type(self) -> type[Struct]:
        return cast(type[Struct], resolve_name(self.options))

    def load_setup(self, path: Path | None, request: Request) -> Setup:
        return cast(Setup, resolve_name(self.prepare)(path, request))

    def load_view(self) -> View[Any]:
        return cast(View[Any], resolve_name(self.view)())

    def load_bot(self, name: str) -> BotMaker:
        return cast(BotMaker, resolve_name(self.bots[name]))

    def load_steps(self) -> Vocabulary | None:
        return cast(Vocabulary, resolve_name(self.steps)) if self.steps else None

    def load_spec(self) -> Callable[..., str] | None:
        return cast(Callable[..., str], resolve_name(self.spec)) if self.spec else None

    def load_card_uses(self) -> Callable[..., Mapping[str, CardUse]] | None:
        return cast(Callable[..., Mapping[str, CardUse]], resolve_name(self.card_uses)) if self.card_uses else None

    def terms(self, packs: Sequence[str], setup: Setup | None) -> Sequence[Term | CardTerm]:
        return cast(Sequence[Term | CardTerm], resolve_name(self.glossary)(packs, setup)) if self.glossary else ()

    def trial_of(self, card: CardTerm) -> str | None:
        return cast(str, resolve_name(self.card_trial)(card)) if self.card_trial else None

    def load_formats(self) -> Any:
        return resolve_name(self.formats) if self.formats else None

    def load_after_move(self) -> Callable[[AnyGame, Any], None] | None:
        return cast(Callable[[AnyGame, Any], None], resolve_name(self.after_move)) if self.after_move else None
