"""Proposes the cards to discard, for an Entrance cost, a Support cost or a Discard and Draw."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mission.cardgame.rules import legal
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.movement import owed
from mission.cardgame.rules.state.effect_steps import Choosing
from mission.cardgame.rules.state.game_state import Entering, Redrawing
from mission.cardgame.rules.turn.hands import hand_size
from mission.cardgame.view.choices import payments
from mission.cardgame.view.previews import after_reaction, without_dice
from mission.core.moves import Move
from mission.core.questions import Unanswered

Ranking = Callable[[CardGame], Sequence[Move]]  # It gives the legal moves, with the best first.
MOST_NAMED = 2  # A button beside the hand has room for this many names.


class Proposal(NamedTuple):
    moves: Sequence[str]
    discarded: Sequence[tuple[str, str]]  # Each is a Soldier's name and a card's id.
    names: Sequence[str]
    played: Sequence[str] = ()  # The names of the cards that are played to lower the cost.
    draws: int | None = None

    @property
    def line(self) -> str:
        return "\n".join(self.moves)


def step(trial: CardGame, move: Move) -> None:
    """Applies the move, and nothing that follows from it."""
    legal.apply(trial, move)
    trial.restore(trial.state)


def is_paying(game: CardGame) -> bool:
    waiting = game.state.pending[0] if game.state.pending else None
    return isinstance(waiting, Entering) and owed(game.state, waiting) > 0


def only_eases(game: CardGame, move: Move) -> bool:
    """Whether the move lowers the Entrance cost that is being paid, and leads to no roll, draw or question."""
    trial = after_reaction(game, move) if isinstance(move, m.CardMove | m.UpgradeBonus) else None
    if trial is None or trial.state.due != game.state.due:
        return False
    before, after = game.state.pending[0], trial.state.pending[0]
    return (
        isinstance(before, Entering)
        and isinstance(after, Entering)
        and owed(trial.state, after) < owed(game.state, before)
    )


def pay_entrance(trial: CardGame, rank: Ranking, picked: Sequence[str] = (), kept: Sequence[str] = ()) -> list[Move]:
    """Pays on the trial: with the moves `picked`, then with the best others. Those `kept` are the last resort."""
    paid: list[Move] = []
    wanted = list(picked)
    while is_paying(trial):
        usable = {str(move): move for move in rank(trial) if isinstance(move, m.Discard) or only_eases(trial, move)}
        if text := next((each for each in wanted if each in usable), None):
            wanted.remove(text)
        else:
            # XP is spent only at the player's word.
            free = [text for text, move in usable.items() if isinstance(move, m.Discard) or not payments(trial, move)]
            spare = [text for text in free if _copies(trial, usable[text]) > kept.count(text)]
            text = next(iter(spare or [each for each in kept if each in free] or usable), None)
        if text is None:
            break
        paid.append(usable[text])
        step(trial, usable[text])
    return paid


def _copies(game: CardGame, move: Move) -> int:
    assert isinstance(move, m.Discard | m.CardMove | m.UpgradeBonus)
    soldier = game.state.soldier(move.soldier)
    return sum(card.id == move.card for card in soldier.hand) or soldier.unseen or 1


def proposal(game: CardGame, rank: Ranking) -> Proposal | None:
    """The whole answer to the discard that is due. It is None where one tap on a card or on Draw does as much."""
    if game.setup.hidden_hands or not game.state.pending:
        return None
    trial = without_dice(game)
    match game.state.pending[0]:
        case Entering():
            moves = pay_entrance(trial, rank)
            return _worded(game, moves) if len(moves) > 1 and not is_paying(trial) else None
        case Redrawing():
            return found if (found := _redraw(trial, rank)).discarded else None
        case Choosing() as choosing if all(option.discarded for option in choosing.options):
            return _support(trial, rank, choosing.cause.source)
    return None


def quick_redraw(game: CardGame, soldier: str, rank: Ranking) -> Proposal | None:
    """A whole Discard and Draw, if it draws something and its discards are few enough to name."""
    if game.setup.hidden_hands or not game.state.soldier(soldier).hand:
        return None
    trial = without_dice(game)
    step(trial, m.Redraw(soldier))
    found = _redraw(trial, rank)
    if not found.draws or len(set(found.names)) > MOST_NAMED:
        return None
    return found._replace(moves=[str(m.Redraw(soldier)), *found.moves])


def _redraw(trial: CardGame, rank: Ranking) -> Proposal:
    waiting, moves = trial.state.pending[0], list[Move]()
    assert isinstance(waiting, Redrawing)
    soldier = trial.state.soldier(waiting.soldier)
    while soldier.hand and isinstance(best := rank(trial)[0], m.Discard):
        moves.append(best)
        step(trial, best)
    if soldier.hand:  # With an empty hand, the game draws by itself.
        moves.append(m.DrawUp())
    return _worded(trial, moves)._replace(draws=max(0, hand_size(trial.state, soldier) - soldier.hand_count))


def _support(trial: CardGame, rank: Ranking, source: str) -> Proposal | None:
    moves, discarded = [], []
    while trial.state.pending and isinstance(choosing := trial.state.pending[0], Choosing):
        best = rank(trial)[0]
        if choosing.cause.source != source or not isinstance(best, m.ChooseOption):
            break
        if len(card := choosing.options[best.option - 1].discarded) != 2:
            break
        moves.append(str(best))
        discarded.append((card[0], card[1]))
        try:
            step(trial, best)
        except Unanswered:  # The cost is paid, and the card goes on to a roll or a draw.
            break
        state = trial.state
        state.pending, state.due = state.due + state.pending, ()
    names = [trial.known_cards()[card].name for _, card in discarded]
    return Proposal(moves, discarded, names) if len(moves) > 1 else None


def _worded(game: CardGame, moves: Sequence[Move]) -> Proposal:
    cards = game.known_cards()
    discarded = [(move.soldier, move.card) for move in moves if isinstance(move, m.Discard)]
    played = [cards[move.card].name for move in moves if isinstance(move, m.CardMove | m.UpgradeBonus)]
    return Proposal([str(move) for move in moves], discarded, [cards[card].name for _, card in discarded], played)
