"""Writes a scenario in which one card does its work."""

from collections.abc import Sequence

from cards import kinds
from cards.kinds import AnyCard
from mission.cardgame.gherkin.spec_layout import built
from mission.cardgame.gherkin.spec_question import write_question
from mission.cardgame.gherkin.spec_starts import position_for, simple_position
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.game import CardGame
from mission.cardgame.setup.searchable_cards import SearchableCard
from mission.core.moves import Move
from mission.session.session import Session

MOST_MOVES = 30
SEEDS = 6  # A card may wait for a hit, or for a Hostile's choice of target.
OPENINGS: tuple[tuple[type[Move], ...], ...] = (
    (m.Attack,),
    (m.Walk,),
    (m.EndTurn,),
    (m.Activate,),
    (m.Activate, m.EndTurn),
    (m.Attack, m.Attack),
)


def write_trial(term: SearchableCard) -> str:
    """Tries some ordinary moves until the log names the card. If it never does, one plain turn is played."""
    card = term.card
    start = built(position_for(card, term.loaded_with)[0])
    if isinstance(card, kinds.Contested):
        start.state.soldiers[0].xp += card.pay.xp
    own = [(type(move),) for move in start.moves() if _uses(move, card)][:1]
    openings = [(m.EndTurn,)] if isinstance(card, kinds.HostileCard | kinds.MissionCard) else [*own, *OPENINGS]
    attempts = (_played(start.clone(seed), opening, card) for seed in range(SEEDS) for opening in openings)
    shown = next((each for each in attempts if _shows(each, card)), None)
    session = shown or _played(start.clone(), (m.Attack, m.EndTurn), card)
    played = [each for each in session.replayed_moves() if each]
    assert isinstance(session.game, CardGame)
    return write_question(start, played, session.game, "", simple_position() if shown else ())


def _played(game: CardGame, opening: Sequence[type[Move]], card: AnyCard) -> Session:
    session = Session(game)
    for kind in opening:
        if fitting := [move for move in session.game.moves() if isinstance(move, kind)]:
            _play_out(session, max(fitting, key=lambda move: _uses(move, card)), card)
    return session


def _play_out(session: Session, move: Move, card: AnyCard) -> None:
    """Plays on until the Soldiers are free again. Of the cards that could answer, only this one does, once."""
    for _ in range(MOST_MOVES):
        session.play(move)
        moves: Sequence[Move] = session.game.moves()
        is_used = any(_uses(each.move, card) for each in session.replayed_moves() if each)
        own = [] if is_used else [each for each in moves if _uses(each, card)]
        if not own and (not moves or any(isinstance(each, m.EndTurn) for each in moves)):
            return
        move = next(iter([*own, *(each for each in moves if each.verb in ("pass", "draw")), *moves]))


def _uses(move: Move, card: AnyCard) -> bool:
    if isinstance(move, m.Attack):
        return move.weapon == card.id or (isinstance(card, kinds.SoldierCard) and move.soldier == card.name)
    if isinstance(move, m.CardMove):
        return move.card == card.id or any(move.card == power.id for power in card.powers)
    if isinstance(move, m.Activate):
        return isinstance(card, kinds.ObjectiveCard)
    return isinstance(move, m.Place) and move.card == card.id


def _shows(session: Session, card: AnyCard) -> bool:
    played = [each for each in session.replayed_moves() if each]
    is_named = any(card.name in str(event) for each in played for event in each.events)
    return is_named or any(_uses(each.move, card) for each in played)
