"""Corrections: the player overrules one number, and the state stays valid (CRD-7)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.effects import Bonus
from cards.kinds import HostileCard, WeaponCard
from mission.cardgame.rules.combat.hostiles import arrive, leave_play, set_target
from mission.cardgame.rules.combat.wounds import set_health
from mission.cardgame.rules.corrections import cards
from mission.cardgame.rules.moves import Fix
from mission.cardgame.rules.route.movement import entrance_cost
from mission.cardgame.rules.state.game_state import CardState, Hostile, Soldier, Target
from mission.cardgame.rules.turn.gear import items, swap
from mission.cardgame.rules.turn.piles import untracked_hostiles, without
from mission.core.errors import Refusal
from mission.core.events import Corrected

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

Piece = Soldier | Hostile | Target
MOST = 99

FIX_HELP = (
    ("fix SOLDIER health|suppress|xp|actions|cover|space|hand N", "Set a Soldier's number; +1 or -1 changes it."),
    ("fix SOLDIER ammo GEAR N", "Set the counters, the loaded one included; 'empty GEAR' and 'loaded GEAR' too."),
    ("fix HOSTILE cover|space N", "Set a Hostile's Cover or position."),
    ("fix HOSTILE reticles ACTIVE [SUPPRESSED]", "Set its reticles; 'target SOLDIER' and 'mark on|off' too."),
    ("fix add CARD SPACE, fix remove HOSTILE", "Put a Hostile in play, or take one out."),
    ("fix TARGET hits N", "Set the Hits that a target has taken."),
    ("fix timer N, fix entrance SPACE N", "Set the timer, or a Location's Entrance cost."),
    ("fix SOLDIER fetch CARD, fix SOLDIER gear CARD", "Take a card from a deck into the hand; add gear or a skill."),
    ("fix SOLDIER|HOSTILE bonus STAT +N", "Add a modifier, such as to attack, for the rest of the mission."),
    ("fix card CARD [FIELD]", "Correct a real card that you described, or one of its numbers."),
    ("declare success|failure", "Settle a condition that the engine cannot run."),
)

# What can be corrected, and on which pieces.
SUBJECTS: dict[str, tuple[type[Piece], ...]] = {
    **dict.fromkeys(
        ("health", "suppress", "xp", "actions", "hand", "ammo", "empty", "loaded", "fetch", "gear"), (Soldier,)
    ),
    **dict.fromkeys(("cover", "space", "bonus"), (Soldier, Hostile)),
    **dict.fromkeys(("reticles", "target", "mark", "remove"), (Hostile,)),
    "hits": (Target,),
    **dict.fromkeys(("timer", "entrance", "add", "card"), ()),
}
NUMBERLESS = ("empty", "loaded", "target", "mark", "remove", "fetch", "gear", "card")


def pieces(state: CardState, what: str) -> list[Piece]:
    everything: list[Piece] = [*state.team, *state.hostiles, *state.targets]
    return [piece for piece in everything if isinstance(piece, SUBJECTS[what])]


def kind_of(piece: Piece) -> str:
    return type(piece).__name__.lower()


def subject_of(state: CardState, move: Fix) -> Piece | None:
    named = (piece for piece in pieces(state, move.what) if piece.name == move.subject)
    return next((piece for piece in named if move.whose in ("", kind_of(piece))), None)


def addable(game: CardGame) -> list[str]:
    deck = game.state.hostile_deck
    return [*deck.cards, *deck.discards, *untracked_hostiles(game)]


def present_value(state: CardState, move: Fix) -> int:
    """The number that the correction would replace."""
    piece = subject_of(state, move)
    match move.what, piece:
        case "timer", _:
            return state.timer
        case "entrance", _:
            return entrance_cost(state, int(move.subject)) if _names_a_card(state, move.subject) else 0
        case "cover", Soldier() | Hostile():
            return piece.card.cover + piece.extra_cover
        case "hand", Soldier():
            return piece.hand_count
        case "ammo", Soldier():
            return next((item.counters for item in items(piece, move.detail)), 0)
        case "reticles", Hostile():
            return piece.active
        case "hits", Target():
            return _hits_needed(state) - piece.hits_left
    return 0 if move.what in (*NUMBERLESS, "bonus") else int(getattr(piece, move.what, 0))


def _names_a_card(state: CardState, space: str) -> bool:
    return space.isdecimal() and len(space) < 4 and state.has_card(int(space))


def _hits_needed(state: CardState) -> int:
    return state.objective.card.targets.hits if state.objective.card.targets else 0


def fix_refusal(game: CardGame, move: Fix) -> Refusal | None:
    reason = _reason_against(game, move)
    return Refusal(reason, "CRD-7") if reason else None


def _reason_against(game: CardGame, move: Fix) -> str | None:
    state, what = game.state, move.what
    if what not in SUBJECTS:
        return f"'{what}' cannot be corrected."
    piece = subject_of(state, move)
    if piece is None and SUBJECTS[what]:
        return f"{move.subject} is not in play."
    value = move.value or 0
    if what in cards.OF_CARDS:
        return _card_reason_against(game, piece, move)
    if what not in NUMBERLESS and (move.value is None or not 0 <= value <= MOST):
        return f"That takes a number from 0 to {MOST}."
    if what in ("space", "add") and not state.has_card(value):
        return f"Space {value} holds no card."
    if what == "entrance" and not _names_a_card(state, move.subject):
        return f"Space {move.subject} holds no card."
    if what == "add" and move.subject not in addable(game):
        return f"No '{move.subject}' is left in the Hostile deck or its discards."
    if isinstance(piece, Soldier):
        return _soldier_reason_against(game, piece, move, value)
    if isinstance(piece, Hostile):
        return _hostile_reason_against(state, piece, move, value)
    if isinstance(piece, Target) and value > _hits_needed(state):
        return f"{piece.name} takes at most {_hits_needed(state)} Hits."
    return None


def _card_reason_against(game: CardGame, piece: Piece | None, move: Fix) -> str | None:
    if move.what == "bonus" and not 0 < abs(move.value or 0) <= MOST:
        return f"That takes a number from -{MOST} to +{MOST}, other than 0."
    if move.what == "card" and move.subject not in cards.described(game):
        return "Only a real card that you described can be described again."
    if move.what == "card" and game.state.pending:
        return "A card is corrected once what is under way has been settled."
    subject = piece if isinstance(piece, Soldier | Hostile) else game.known_cards()[move.subject]
    if move.detail not in cards.details(game, move.what, subject):
        return f"'fix {move.what}' has no '{move.detail}' for {subject.name}."
    return None


def _soldier_reason_against(game: CardGame, soldier: Soldier, move: Fix, value: int) -> str | None:
    if move.what == "health" and value > soldier.card.health:
        return f"{soldier.name}'s printed Health is {soldier.card.health}."
    if move.what == "space" and game.state.is_closed(value):
        return "The Objective is Inactive: activate it first."
    if move.what == "hand" and not (game.setup.hidden_hands and soldier.card.kind == "player"):
        return "Only the size of a real hand can be corrected."
    if move.what in ("ammo", "empty", "loaded"):
        held = items(soldier, move.detail)
        if not held:
            return f"{soldier.name} has no '{move.detail}'."
        card = held[0].card
        if move.what == "ammo" and not card.counters:
            return f"{card.name} uses no counters."
        if move.what != "ammo" and (not isinstance(card, WeaponCard) or card.expended):
            return f"{card.name} is never reloaded."
    return None


def _hostile_reason_against(state: CardState, hostile: Hostile, move: Fix, value: int) -> str | None:
    if move.what == "target" and all(soldier.name != move.detail for soldier in state.team):
        return f"{move.detail} is not in play."
    if move.what == "mark" and move.detail not in ("on", "off"):
        return "A mark is on or off."
    suppressed = move.second or 0
    if move.what == "reticles" and (suppressed < 0 or not 1 <= value + suppressed <= hostile.card.reticles):
        return f"{hostile.name} needs 1 to {hostile.card.reticles} reticles in all; 'fix remove' takes it out."
    return None


def fix(game: CardGame, move: Fix) -> None:
    state, value = game.state, move.value or 0
    piece, change = subject_of(state, move), value - present_value(state, move)
    game.record(Corrected(_correction_words(game, move), rule="CRD-7"))
    match move.what, piece:
        case "timer", _:
            state.timer = value
        case "entrance", _:
            _fix_entrance(state, int(move.subject), value)
        case "add", _:
            _add_hostile(game, move.subject, value)
        case "card", _:
            cards.describe_again(game, move)
        case "fetch" | "gear" | "bonus", Soldier() | Hostile():
            cards.bring(game, piece, move)
        case "cover", Soldier() | Hostile():
            piece.extra_cover += change
        case _, Soldier():
            _fix_soldier(piece, move, value)
        case _, Hostile():
            _fix_hostile(game, piece, move, value)
        case _, Target():
            piece.hits_left -= change


def _correction_words(game: CardGame, move: Fix) -> str:
    known = game.known_cards()
    if move.what in cards.OF_CARDS:
        return cards.correction_words(game, move)
    match move.what:
        case "timer":
            return f"the timer shows {move.value}"
        case "entrance":
            return f"space {move.subject} has Entrance cost {move.value}"
        case "add":
            return f"{known[move.subject].name} is added"
        case "remove":
            return f"{move.subject} leaves play"
        case "space":
            return f"{move.subject} is in space {move.value}"
        case "target":
            return f"{move.subject} targets {move.detail}"
        case "mark":
            return f"{move.subject} is {'' if move.detail == 'on' else 'not '}marked"
        case "reticles":
            return f"{move.subject} has {move.value} active and {move.second or 0} suppressed"
        case "ammo":
            return f"{move.subject}'s {known[move.detail].name} has {move.value} left"
        case "empty" | "loaded":
            return f"{move.subject}'s {known[move.detail].name} is {move.what}"
    return f"{move.subject} has {'XP' if move.what == 'xp' else move.what.capitalize()} {move.value}"


def _fix_entrance(state: CardState, number: int, cost: int) -> None:
    # An Entrance cost stops at 0, so it is raised well above 0 before it is measured.
    lifted = entrance_cost(state, number, [Bonus("", "entrance", 10_000)]) - 10_000
    state.space(number).bonuses += (Bonus("a correction", "entrance", cost - lifted),)


def _add_hostile(game: CardGame, card_id: str, space: int) -> None:
    deck = game.state.hostile_deck
    if card_id in deck.discards:
        deck.discards = without(deck.discards, card_id)
    elif card_id in deck.cards:
        deck.cards = without(deck.cards, card_id)
    arrive(game, game.card(HostileCard, card_id), space, "CRD-7")


def _fix_soldier(soldier: Soldier, move: Fix, value: int) -> None:
    if move.what == "health":
        soldier.wounded_by = soldier.wounded_by if value else "a correction"
        set_health(soldier, value)
    elif move.what == "hand":
        soldier.unseen = value
    elif move.what in ("empty", "loaded"):
        item = min(items(soldier, move.detail), key=lambda item: item.empty == (move.what == "empty"))
        swap(soldier, item, replace(item, empty=move.what == "empty"))
    elif move.what == "ammo":
        item = items(soldier, move.detail)[0]
        if value:
            swap(soldier, item, replace(item, counters=value, received_ammo=0))
        elif isinstance(item.card, WeaponCard) and item.card.takes_ammo:
            swap(soldier, item, replace(item, counters=1, empty=True, received_ammo=0))
        else:
            soldier.gear = without(soldier.gear, item)
    else:
        setattr(soldier, move.what, value)


def _fix_hostile(game: CardGame, hostile: Hostile, move: Fix, value: int) -> None:
    state = game.state
    if move.what == "remove":
        leave_play(game, hostile)
    elif move.what == "reticles":
        hostile.active, hostile.suppressed = value, move.second or 0
    elif move.what == "mark":
        hostile.marked = move.detail == "on"
    elif move.what == "target":
        set_target(state, hostile, move.detail)
    else:
        hostile.space = value
