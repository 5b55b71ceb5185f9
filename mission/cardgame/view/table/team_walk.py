"""Walks the whole team into one space: who comes, what each pays, and who cannot come."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from cards.errors import BadInput
from cards.names import slug
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import Entering, Soldier
from mission.cardgame.view.board import discards_due
from mission.cardgame.view.card_faces import face_of
from mission.cardgame.view.choices import payments
from mission.cardgame.view.model import CardFace
from mission.cardgame.view.previews import without_dice
from mission.cardgame.view.table.discards import Ranking, is_paying, only_eases, pay_entrance
from mission.cardgame.view.table.idle_upgrades import idle_upgrades
from mission.core.errors import Refusal
from mission.play.plans import PlannedMove

MOST_KEPT = 12  # The panel remembers this many cards that the player has put back.


class WalkChoices(Struct, frozen=True, forbid_unknown_fields=True):
    """What the player has changed in the proposal. Each control of the panel carries the choices that it leads to."""

    space: int
    staying: tuple[str, ...] = ()
    picked: dict[str, tuple[str, ...]] = {}  # By the Soldier whose way they pay.
    kept: tuple[str, ...] = ()
    opened: str = ""  # All the ways to pay for this Soldier are shown.


class Fare(NamedTuple):
    """One card that could go toward a Soldier's Entrance cost."""

    move: str
    owner: str
    card: CardFace | None  # None is a card of a real hand.
    verb: str
    upgraded: bool
    xp: int
    chosen: bool
    toggled: WalkChoices


class Walker(NamedTuple):
    name: str
    toggled: WalkChoices | None = None  # This makes them stay, or come after all.
    comes: bool = False
    refusal: Refusal | None = None
    due: int | None = 0
    fares: Sequence[Fare] = ()
    reopened: WalkChoices | None = None  # This shows or hides the other ways to pay.


class TeamWalk(NamedTuple):
    choices: WalkChoices
    place: CardFace
    walkers: Sequence[Walker]
    moves: Sequence[str]


def team_walk(game: CardGame, choices: WalkChoices, rank: Ranking) -> TeamWalk:
    """Nothing is rolled or drawn, so what happens on entering is not looked at."""
    state, space = game.state, choices.space
    place = state.space(space).card if state.has_card(space) else None
    if place is None or state.pending or game.result:
        raise BadInput(f"The team cannot walk to space {space} now.")
    trial, walkers, moves = without_dice(game), [], []
    behind = [soldier for soldier in trial.state.team if (space - soldier.space) * state.direction > 0]
    # A Player Soldier can pay only from their own hand, so the others are paid for with what is left.
    for soldier in sorted(behind, key=lambda each: each.card.kind != "player"):
        name, walk = soldier.name, m.Walk(soldier.name, space)
        if refusal := trial.refusal(walk):
            walkers.append(Walker(name, refusal=refusal))
        elif name in choices.staying:
            walkers.append(Walker(name, replace(choices, staying=_less(choices.staying, name))))
        else:
            walker, paid = _walk(trial, soldier, choices, rank)
            walkers.append(walker)
            moves += [str(walk), *paid]
    return TeamWalk(choices, face_of(place, game.known_cards()), walkers, moves)


def _walk(trial: CardGame, soldier: Soldier, choices: WalkChoices, rank: Ranking) -> tuple[Walker, list[str]]:
    state, name = trial.state, soldier.name
    due = discards_due(trial, soldier, state.space(choices.space))
    walker = Walker(name, replace(choices, staying=(*choices.staying, name)), comes=True, due=due)
    if due is None:  # The game asks for the number when the Soldier moves.
        return walker, []
    state.pending = (Entering(name, choices.space),)
    trial.restore(state)
    before = trial.clone()
    paid = [str(move) for move in pay_entrance(trial, rank, choices.picked.get(name, ()), choices.kept)]
    fares = _fares(before, name, paid, choices) if is_paying(before) else []
    state.pending, soldier.space = (), choices.space
    trial.restore(state)
    has_choice = not all(fare.chosen for fare in fares)
    reopened = replace(choices, opened="" if choices.opened == name else name) if has_choice else None
    return walker._replace(fares=fares, reopened=reopened), paid


def _fares(game: CardGame, walker: str, paid: Sequence[str], choices: WalkChoices) -> list[Fare]:
    fares, cards, idle = [], game.known_cards(), idle_upgrades(game).difference(paid)
    for move in sorted(game.moves(), key=lambda move: isinstance(move, m.Discard)):
        assert isinstance(move, m.Discard | m.CardMove | m.UpgradeBonus)
        text, holder = str(move), game.state.soldier(move.soldier)
        if text in idle or not (isinstance(move, m.Discard) or only_eases(game, move)):
            continue
        card = face_of(cards[move.card], cards) if move.card else None
        xp = sum(payment.xp for payment in payments(game, move))
        upgraded = isinstance(move, m.UpgradeBonus) or getattr(move, "upgraded", False)
        for copy in range(sum(held.id == move.card for held in holder.hand) or holder.unseen or 1):
            # A card that is picked takes the place of the last one. One that is put back gives way to the next best.
            if chosen := copy < paid.count(text):
                picked, kept = _less(paid, text), (*choices.kept, text)
            else:
                picked, kept = (text, *paid), _less(choices.kept, text)
            toggled = replace(choices, picked=choices.picked | {walker: picked}, kept=kept[-MOST_KEPT:])
            fares.append(Fare(text, move.soldier, card, move.verb, upgraded, xp, chosen, toggled))
    return fares


def _less(items: Sequence[str], one: str) -> tuple[str, ...]:
    at = items.index(one) if one in items else len(items)
    return (*items[:at], *items[at + 1 :])


class WalkPlan(NamedTuple):
    """The rest of the team's walk. It ends early if entering leads to a choice, since the player may think again."""

    moves: Sequence[str]

    def next_move(self, game: CardGame) -> PlannedMove | None:
        waiting, moves = game.state.pending[:1], list(self.moves)
        listed = {str(move): move for move in game.moves()}
        if not waiting:  # The game itself pays from a real hand when there is no choice.
            while moves and not _is_walk(moves[0]):
                moves.pop(0)
        elif not isinstance(waiting[0], Entering):
            return None
        return PlannedMove(listed[moves[0]], WalkPlan(moves[1:])) if moves and moves[0] in listed else None

    def left_undone(self, game: CardGame) -> str:
        walkers = {move.split()[1] for move in self.moves if _is_walk(move)}
        names = [soldier.name for soldier in game.state.team if slug(soldier.name) in walkers]
        return f"The team's walk stops here. Still to move: {', '.join(names)}." if names and not game.result else ""


def _is_walk(move: str) -> bool:
    return move.startswith(f"{m.Walk.verb} ") and len(move.split()) == 3
