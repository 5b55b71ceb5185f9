"""Corrections that bring in a card or a lasting modifier, or describe a real card again (CRD-7)."""

from __future__ import annotations

from typing import TYPE_CHECKING, get_args

from msgspec.structs import replace

from cards.effects import Bonus, Stat
from cards.kinds import ActionCard, AnyCard, Bought, EquipmentCard, LocationCard, SkillCard, WeaponCard
from cards.wording.stats import group_of
from mission.cardgame.rules.moves import Fix
from mission.cardgame.rules.real_cards.interview import NUMBERS
from mission.cardgame.rules.real_cards.learn import learn, remember
from mission.cardgame.rules.state.effect_steps import Lasting
from mission.cardgame.rules.state.game_state import Hostile, Item, Soldier
from mission.cardgame.rules.state.setup import OWN_CARDS
from mission.cardgame.rules.turn.piles import without

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


OF_CARDS = ("fetch", "gear", "bonus", "card")
OF_HOSTILES = ("attack", "cover-roll", "cover")
OF_SPACES = ("hostile-value", "reinforcements", "loadout")
WHOLE = "all"
TABLES = ("attack", "hostiles", "ranges")


def described(game: CardGame) -> list[str]:
    """The real cards that the player has described, in this game or an earlier one."""
    is_blank = game.setup.scenario == "blank"  # Its Soldiers and weapons belong to no region.
    own = [card.id for card in game.setup.cards.values() if is_blank or group_of(card) == OWN_CARDS]
    return list(dict.fromkeys((*(card.id for card in game.state.learned), *own))) if game.setup.physical else []


def details(game: CardGame, what: str, subject: Soldier | Hostile | AnyCard) -> list[str]:
    """The values that the correction accepts as its detail."""
    if what == "card":
        return [
            WHOLE,
            *(name for name in (*NUMBERS, "reinforce", "range", *TABLES) if name in subject.__struct_fields__),
        ]
    if what == "bonus":
        return (
            list(OF_HOSTILES)
            if isinstance(subject, Hostile)
            else [each for each in get_args(Stat) if each not in OF_SPACES]
        )
    if what == "gear":
        return [card.id for card in game.known_cards().values() if isinstance(card, Bought)]
    if game.setup.hidden_hands or not isinstance(subject, Soldier) or subject.card.kind != "player":
        return []
    piles = (game.state.action_deck, game.state.location_deck)
    return list(dict.fromkeys(card_id for pile in piles for card_id in pile.cards + pile.discards))


def correction_words(game: CardGame, move: Fix) -> str:
    known = game.known_cards()
    if move.what == "bonus":
        return f"{move.subject} has {move.value or 0:+} to {move.detail} from now on"
    if move.what == "card" and move.detail == WHOLE:
        return f"{known[move.subject].name} is described again"
    if move.what == "card":
        return f"{known[move.subject].name} is asked for its {move.detail} again"
    return f"{move.subject} takes {known[move.detail].name}"


def bring(game: CardGame, piece: Soldier | Hostile, move: Fix) -> None:
    state = game.state
    if move.what == "bonus":
        lasting = Lasting("a correction", "bonus", "mission", bonus=Bonus("a correction", move.detail, move.value or 0))
        state.lasting += (
            replace(lasting, hostile=piece.id) if isinstance(piece, Hostile) else replace(lasting, soldier=piece.name),
        )
        return
    card = game.known_cards()[move.detail]
    assert isinstance(piece, Soldier)
    if isinstance(card, SkillCard):
        piece.skills += (card,)
    elif isinstance(card, WeaponCard | EquipmentCard):
        piece.gear += (Item(card, card.counters),)
    elif isinstance(card, ActionCard | LocationCard):
        piece.hand += (card,)
        pile = next(each for each in (state.action_deck, state.location_deck) if card.id in each.cards + each.discards)
        if card.id in pile.cards:
            pile.cards = without(pile.cards, card.id)
        else:
            pile.discards = without(pile.discards, card.id)


def describe_again(game: CardGame, move: Fix) -> None:
    """A number is asked for at once. Each row of a table is asked for when a rule next needs it."""
    card, field = game.known_cards()[move.subject], move.detail
    if field == WHOLE:
        from mission.cardgame.rules.real_cards.revise import revise

        revise(game, card)
        return
    if field not in TABLES:
        learn(game, replace(card, unknown=(*card.unknown, field)), field)
        return
    rows = getattr(card, field)
    if field == "hostiles":
        parts = list(range(len(rows)))
    else:
        parts = [row.reticles if field == "attack" else row.range for row in rows]
    remember(game, replace(card, unknown=tuple(dict.fromkeys((*card.unknown, *(f"{field}.{part}" for part in parts))))))
