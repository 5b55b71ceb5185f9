"""Gives one-line tips, each at the moment when it applies."""

from collections.abc import Iterator, Sequence

from cards.names import slug
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.locations import placing_refusal
from mission.cardgame.rules.state import log_events as e
from mission.cardgame.rules.state.effect_steps import Acting, Choosing, Unfolding
from mission.cardgame.rules.state.game_state import Demand, Entering, Redrawing, Upkeep
from mission.cardgame.rules.turn.xp_payers import other_payers
from mission.core.events import Event
from mission.core.faces import Tip


def tips(game: CardGame, events: Sequence[Event]) -> Iterator[Tip]:
    if game.result:
        return
    if any(isinstance(event, e.ManualText) for event in events):
        yield Tip("manual", "Apply that text yourself with 'fix'; 'help fix' lists what it can set.")
    yield from _while_waiting(game) if game.state.pending else _in_the_soldier_turn(game)


def _while_waiting(game: CardGame) -> Iterator[Tip]:
    real = game.setup.hidden_hands
    match game.state.pending[0]:
        case Entering() if real:
            yield Tip("real-payment", "Say whose hand pays: 'discard SOLDIER 2' gives up two cards.")
        case Entering():
            yield Tip("payment", "Entering costs cards. Next time, in one line: 'move SOLDIER SPACE CARD...'.")
        case Redrawing() if real:
            yield Tip("real-redraw", "Next time, in one line: 'redraw SOLDIER 3' discards three and draws.")
        case Redrawing():
            yield Tip("redraw", "Next time, in one line: 'redraw SOLDIER CARD...' or 'redraw SOLDIER all'.")
        case Upkeep():
            yield Tip("retain", "A retained card works once each turn, for as long as you pay for it.")
        case Choosing():
            yield Tip("choice", "Type an option's number, or 'choose' and a word of it.")
        case Acting():
            yield Tip("free-action", "This free Action is now or never: 'pass' gives it up.")
        case Demand() | Unfolding():
            yield Tip("demand", "Eliminating Hostiles earns XP, which buys off threats like this one.")
        case _:
            yield Tip("reaction", "You may play a card now. 'pass' declines; 'pass all' for the whole turn.")
    if named := next((other for move in game.moves() for other in other_payers(game, move)), None):
        yield Tip("payer", f"A team-mate can pay the XP: add 'paid by {slug(named.payer)}' to a typed move.")


def _in_the_soldier_turn(game: CardGame) -> Iterator[Tip]:
    state = game.state
    first = {type(move): move for move in reversed(game.moves())}
    if state.escaping:
        yield Tip("escape", "An escape: bring every Soldier to space 1. Locations fill in from this end.")
    if move := first.get(m.Place):
        yield Tip("place", f"Build the route from the <Locations> in hand: '{move}'.")
    elif not placing_refusal(game) and not game.setup.hidden_hands and m.Redraw in first:
        yield Tip("no-location", "No Location can be placed? 'redraw' digs for one, for an Action.")
    if move := first.get(m.Recover):
        yield Tip("suppressed", f"A suppressed Soldier can only recover, for an Action: '{move}'.")
    if m.Attack in first:
        yield Tip("attack", "A Kill must hit and defeat Cover; only one of the two is a Suppress.")
    if move := first.get(m.Engage):
        yield Tip("engage", f"Hand to hand starts by paying the 'engage' Actions: '{move}'.")
    if move := first.get(m.Deploy):
        yield Tip("deploy", f"'{move}' gives its bonus until that Soldier moves.")
    if move := first.get(m.Evade):
        yield Tip("evade", f"XP can buy a way round some Hostiles: '{move}'.")
    if any((card := state.space(soldier.space).card) and card.environ for soldier in state.team):
        yield Tip("environ", "End a turn in an Environ, and a low d10 costs a Hardy counter or a Suppress.")
    if isinstance(move := first.get(m.Reload), m.Reload):
        yield Tip("reload", f"A low d10 empties a weapon. 'reload {slug(move.soldier)}' takes an Action.")
    if m.Activate in first:
        yield Tip("activate", "Activating the Objective draws its defenders at once: arrive ready.")
    if m.Walk in first:
        yield Tip("move", "To move, discard the 'enter' cost less Movement. One Move each a turn.")
    if any(hostile.marked for hostile in state.hostiles) and state.objective.card.kind == "eliminate":
        yield Tip("marked", "Every Hostile with a * must go, and the Objective be clear as the turn ends.")
    if state.standing() and state.objective.phase == "active":
        yield Tip("targets", "Attack a target as you would a Hostile. Hits stay on it between turns.")
    if any(isinstance(move, m.CardMove) and move.upgraded for move in game.moves()):
        yield Tip("upgrade", "1 XP upgrades a card to its [bracketed] values: type + after its name.")
    if not any(soldier.actions or soldier.grants for soldier in state.team):
        yield Tip("end", "No Actions are left: 'end' lets the Hostiles act and moves the timer.")
    if any(hostile.active for hostile in state.hostiles):
        yield Tip("odds", "Risk is the chance of Wounds if you end the turn now. 'odds' tells more.")
    low = any(len(soldier.hand) < 2 and soldier.card.kind == "player" for soldier in state.team)
    if state.turn > 1 and low and not game.setup.hidden_hands:
        yield Tip("refill", "Hands never refill by themselves: 'redraw' takes an Action.")
    if state.timer == 1:
        yield Tip("last-turn", "The timer shows 1: this is the last Soldier turn.")
    if state.turn > 1:
        yield Tip("show", "'show NAME' prints a card or Soldier; 'show hands' says what yours do.")
