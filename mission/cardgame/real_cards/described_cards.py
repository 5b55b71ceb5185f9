"""The pack of real cards that a player has described (CRD-10). The player may edit it too, so play changes only
the fields that it has just asked about."""

from collections.abc import Container, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from cards.checks.faults import Fault
from cards.checks.values import card_flaws
from cards.errors import BadInput
from cards.kinds import ActionCard, AnyCard, Bought, HostileCard, LocationCard, MissionCard, ObjectiveCard, SoldierCard
from cards.names import slug
from cards.pack import check_packs
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.real_cards.interview import undescribed
from mission.cardgame.rules.state.game_state import CardState
from mission.cardgame.rules.state.setup import OWN_CARDS, CardSetup
from mission.cardgame.setup.catalog import keyword_pack_path
from mission.core.home import pack_folder

UNNAMED = {MissionCard: "Your Mission", ObjectiveCard: "Your Objective"}
FROM_TEXT = ("traits", "always", "effects", "manual", "rules", "place")  # With every yes-or-no field.
MOST_WARNINGS = 5


class OwnCards(NamedTuple):
    cards: dict[str, AnyCard]
    faults: list[Fault]
    left_out: dict[str, AnyCard]  # Faulty cards, as far as they could be read. Their ids are still taken.

    def warnings(self) -> tuple[str, ...]:
        return tuple(f"{fault} Play goes on without that." for fault in self.faults[:MOST_WARNINGS])


def own_pack_path() -> Path:
    return pack_folder() / f"{OWN_CARDS}.toml"


def read_own_cards() -> OwnCards:
    """Reads the described cards. A faulty card is left out, but a Soldier loses only any gear that is missing."""
    if not own_pack_path().exists():
        return OwnCards({}, [], {})
    pack, faults = check_packs([path for path in (keyword_pack_path(), own_pack_path()) if path.exists()])
    cards = dict(pack.cards)
    # An odd answer may leave a card that `cards check` faults, though it can be played.
    odd = {(card.id, flaw.field) for card in cards.values() for flaw in card_flaws(card)} if faults else set()
    faults = [fault for fault in faults if (_card_id(fault), fault.field) not in odd]
    faulty = {_card_id(fault) for fault in faults if fault.field != "gear"}
    left_out = {card_id: cards.pop(card_id) for card_id in faulty & cards.keys()}
    for card in list(cards.values()):
        if isinstance(card, SoldierCard):
            gear = tuple(held for held in card.gear if isinstance(cards.get(held), Bought))
            cards[card.id] = replace(card, gear=gear)
    return OwnCards(cards, faults, left_out)


def _card_id(fault: Fault) -> str:
    return fault.card.partition(".")[2]


def with_own_cards(setup: CardSetup) -> CardSetup:
    """Adds the cards that were described in earlier games to the set-up, so that the player can name them."""
    own, cards = read_own_cards(), dict(setup.cards)
    for card in own.cards.values():
        if isinstance(card, HostileCard | LocationCard | ActionCard) and type(cards.get(card.id)) is not type(card):
            card_id = _free_id(card, cards)
            cards[card_id] = replace(card, id=card_id)
    return replace(setup, cards=cards, warnings=(*setup.warnings, *own.warnings()))


def _free_id(card: AnyCard, taken: Container[str]) -> str:
    card_id = card.id
    while card_id in taken:
        card_id += f"-{card.__struct_config__.tag}"
    return card_id


def keep_retyped_cards(own: OwnCards, cards: Mapping[str, AnyCard]) -> None:
    """Writes what a set-up changed on known cards. Playing the same set-up again later writes nothing."""
    from cards.writing import edit_pack

    if edits := [(old, cards[key]) for key, old in own.cards.items() if cards[key] != old]:
        edit_pack(own_pack_path(), edits)


def keep_described_cards(game: CardGame, before: CardState) -> None:
    """Writes any changed description after a move or an undo, so that the next game asks less."""
    changed = [(old, card) for old, card in _changed_descriptions(game, before) if card.name not in UNNAMED.values()]
    if not changed:
        return
    from cards.writing import edit_pack

    own = read_own_cards()
    held = own.cards | own.left_out
    ids: dict[str, str] = {}  # Maps the game's ids to the file's.
    for _, card in changed:
        ids[card.id] = _same_card(card, held) or _free_id(card, {*held, *ids.values()})
    faulty = {"", *(own.left_out.keys() & ids.values())}
    if in_the_way := [fault for fault in own.faults if _card_id(fault) in faulty and (fault.card or not fault.field)]:
        raise BadInput(f"{in_the_way[0]} What you described is not kept for other games until that is mended.")
    edits: list[tuple[AnyCard | None, AnyCard | None]] = []
    for old, card in changed:
        is_undone = card.id not in game.known_cards()  # The move that named it has been taken back.
        in_file, card = own.cards.get(ids[card.id]), replace(card, id=ids[card.id])
        if isinstance(card, SoldierCard):
            card = replace(card, gear=tuple(ids.get(each, each) for each in card.gear))
        merged = _merged(in_file, old, card) if in_file else card
        edits.append((in_file, None if is_undone and merged == card else merged))
    edit_pack(own_pack_path(), edits)


def _changed_descriptions(game: CardGame, before: CardState) -> Iterator[tuple[AnyCard | None, AnyCard]]:
    """Yields each changed card as it was and as it is. A card from a blank set-up has no earlier form."""
    setup, earlier = game.setup, {card.id: card for card in before.learned}
    learned = {card.id: card for card in game.state.learned}
    if setup.scenario == "blank" and not before.begun:
        soldiers = [setup.card(SoldierCard, recruit.card) for recruit in setup.team]
        gear = [card_id for card in soldiers for card_id in card.gear]
        for card_id in dict.fromkeys([setup.mission, setup.objective, *gear, *(card.id for card in soldiers)]):
            yield None, learned.pop(card_id, setup.cards[card_id])
    for card in (earlier | learned).values():
        first = setup.cards.get(card.id) or undescribed(type(card), card.id, card.name)
        if (old := earlier.get(card.id, first)) != (new := learned.get(card.id, first)):
            yield (old, new) if card.id in setup.cards else (_for_later_games(old), _for_later_games(new))


def _for_later_games(card: AnyCard) -> AnyCard:
    """The game that introduces a Location takes the usual Resource rows. A later one, with another team, must ask."""
    return replace(card, unknown=(*card.unknown, "bands")) if isinstance(card, LocationCard) else card


def _same_card(card: AnyCard, held: Mapping[str, AnyCard]) -> str | None:
    """Finds the card in the file. A game picks ids without seeing the file, so the kind must match as well."""
    if type(held.get(card.id)) is type(card):
        return card.id
    alike = (other for other in held.values() if type(other) is type(card) and slug(other.name) == slug(card.name))
    return next((other.id for other in alike), None)


def _merged(in_file: AnyCard, old: AnyCard | None, new: AnyCard) -> AnyCard:
    """Returns the file's card, with the change from `old` to `new` made to it."""
    if old is None:  # Set-up asks for what the file lacks, and for a Soldier's cost and weapons every time.
        if set(in_file.unknown) - set(new.unknown):
            return new
        return replace(in_file, cost=new.cost, gear=new.gear) if isinstance(new, SoldierCard) else in_file
    answered = set(old.unknown) - set(new.unknown)
    fields = {}
    for name, value in asdict(new).items():
        of_text = "effects" in answered and (name in FROM_TEXT or isinstance(value, bool))
        if name in answered or of_text:
            fields[name] = value
        elif name != "id":
            fields[name] = _three_way(name, getattr(in_file, name), getattr(old, name), value, answered)
    asked_later = [name for name in new.unknown if name not in old.unknown]
    unknown = tuple(name for name in dict.fromkeys((*in_file.unknown, *asked_later)) if name not in answered)
    fields["unknown"] = new.unknown if set(unknown) == set(new.unknown) else unknown
    return replace(in_file, **fields)


def _three_way(name: str, in_file: Any, old: Any, new: Any, answered: Container[str]) -> Any:
    """A table is asked for a row at a time, so its other rows stay as the file has them."""
    if isinstance(new, tuple) and all(isinstance(each, tuple) and len(each) == len(new) for each in (in_file, old)):
        rows = enumerate(zip(in_file, old, new, strict=True))
        # A Hostile value may be answered with the 0 that stood in for it.
        return tuple(
            now if now != was or (name == "hostiles" and f"{name}.{row}" in answered) else mine
            for row, (mine, was, now) in rows
        )
    return in_file if new == old else new
