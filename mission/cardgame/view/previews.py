"""What a reaction would change, found by playing it on a copy that is given no dice and no cards."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, cast

from cards import effects as fx
from cards.kinds import Playable
from cards.names import plural
from mission.cardgame.odds.attacks import Odds, declared_odds, percent
from mission.cardgame.odds.danger import RollHarm, attacks_due
from mission.cardgame.rules import legal
from mission.cardgame.rules.effects.playing_cards import card_of, is_wasted
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import CardMove, UpgradeBonus
from mission.cardgame.rules.route.movement import owed
from mission.cardgame.rules.state.effect_steps import Unfolding, Window
from mission.cardgame.rules.state.game_state import AttackStep, Declared, Demand, Entering, Incoming, Soldier, Upkeep
from mission.cardgame.rules.turn import pending
from mission.cardgame.rules.turn.timing import present_moment
from mission.core.moves import Move
from mission.core.questions import Unanswered

Reaction = CardMove | UpgradeBonus
WINDOWS = {
    "attack": "Boosting an attack that is declared.",
    "defence": "Answering a Hostile's attack.",
    "demand": "Paying XP that a card demands.",
    "moment": "Playing a card on something that has just happened, such as an Event.",
    "retain": "Paying to keep a retained card.",
}
KINDS = {
    Declared: "attack",
    AttackStep: "defence",
    Incoming: "defence",
    Demand: "demand",
    Unfolding: "demand",
    Window: "moment",
    Upkeep: "retain",
}
# The effects whose whole worth shows in a Prospect. A card with any other is taken to change something.
WEIGHED = fx.Modifier | fx.Cancel | fx.Redirect | fx.Shield | fx.Heal | fx.RemoveSuppress | fx.InflictSuppress
MOST_TRIALS = 200  # At most this many combinations are tried of cards that do nothing alone.


class Prospect(NamedTuple):
    """How what is being decided would turn out, if nothing more were played."""

    words: str | None = None  # None when it is not known.
    exact: object = None
    odds: Odds | None = None
    certain: bool = False  # No die is left to roll.
    harms: tuple[tuple[str, str], ...] = ()  # Then each Soldier who is harmed, and how.


class Preview(NamedTuple):
    after: Prospect
    changes: bool
    whole: bool = False  # The card does nothing but what `after` shows.


def window(game: CardGame) -> str | None:
    return KINDS.get(type(game.state.pending[0])) if game.state.pending and not game.result else None


def is_live(game: CardGame, incoming: Incoming) -> bool:
    hostile = game.state.hostile(incoming.hostile)
    return bool(hostile and hostile.active and not incoming.cancelled)


def prospect(game: CardGame) -> Prospect:
    state = game.state
    match state.pending[0] if state.pending else None:
        case Declared() as declared if odds := declared_odds(game, declared):
            return Prospect(str(odds), odds, odds)
        case Entering() as entering:
            due = max(0, owed(state, entering))
            return Prospect(f"discard {due}", due)
        case Incoming() as incoming:
            return _incoming(game, incoming)
        case AttackStep() if (attacks := attacks_due(game)) is not None:
            harmful = [results for results in attacks if results]
            return Prospect(_step_words(state.team, harmful), harmful)
    return Prospect()


def _incoming(game: CardGame, incoming: Incoming) -> Prospect:
    if not is_live(game, incoming):
        return Prospect("no harm", {})
    alone = game.clone()
    alone.state.pending, alone.state.attackers = (incoming,), ()
    attacks = attacks_due(alone)
    if attacks is None:
        return Prospect()
    results, team = attacks[0], game.state.team
    if not results:
        return Prospect("no harm", results)
    if incoming.stage == "before-roll":
        return Prospect(_chances(team, results), results)
    strike = next(iter(results))
    harms = _harms(team, strike)
    named = [harm if len(harms) == 1 and name == incoming.target else f"{harm} for {name}" for name, harm in harms]
    words = ", ".join([*named, "another attack"] if strike.again else named)
    return Prospect(words, results, certain=True, harms=harms)


def _harms(team: Sequence[Soldier], strike: RollHarm) -> tuple[tuple[str, str], ...]:
    wounded = (
        (team[place].name, "Downed" if wounds >= team[place].health else plural(wounds, "Wound"))
        for place, wounds in strike.wounds
    )
    return (*wounded, *((team[place].name, "Suppress") for place in strike.suppressed))


def _chances(team: Sequence[Soldier], results: dict[RollHarm, Fraction]) -> str:
    wounded = downed = suppressed = Fraction(0)
    for strike, chance in results.items():
        wounded += chance if strike.wounds else 0
        downed += chance if any(wounds >= team[place].health for place, wounds in strike.wounds) else 0
        suppressed += chance if strike.suppressed else 0
    named = {"Wounds": wounded, "Downed": downed, "Suppress": suppressed}
    return " ".join(f"{name} {percent(chance)}" for name, chance in named.items() if chance) or "no harm"


def _step_words(team: Sequence[Soldier], attacks: Sequence[dict[RollHarm, Fraction]]) -> str:
    if not attacks:
        return "no harm"
    wounds = sum(chance * lost for each in attacks for strike, chance in each.items() for _, lost in strike.wounds)
    return f"{plural(len(attacks), 'attack')} for {float(wounds):.1f} Wounds on average"


def after_reaction(game: CardGame, move: CardMove | UpgradeBonus, payer: str | None = None) -> CardGame | None:
    """The game once the card is played, before anything goes on. None when that takes a roll or a draw."""
    trial = without_dice(game)
    trial.payer = payer
    try:
        legal.react(trial, move)
    except Unanswered:
        return None
    trial.payer = None
    return trial


def without_dice(game: CardGame) -> CardGame:
    trial = game.clone()
    trial.restore(trial.state)
    trial.source = lambda question, seeded: None
    return trial


def _pieces(game: CardGame) -> object:
    state = game.state
    soldiers = [(each.health, each.suppress, each.actions) for each in state.soldiers]
    return soldiers, [(each.active, each.suppressed) for each in state.hostiles]


def preview(game: CardGame, move: CardMove | UpgradeBonus, before: Prospect) -> Preview:
    trial = after_reaction(game, move)
    if trial is None:
        return Preview(Prospect(), changes=True)
    after = prospect(trial)
    more = does_more(game, trial, move)
    return Preview(after, more or after.exact != before.exact, whole=not more)


def card_used(game: CardGame, move: CardMove | UpgradeBonus) -> Playable:
    """The card or the ability that the move uses. A card's only ability can have the same id as the card."""
    card = card_of(game, game.state.soldier(move.soldier), move) if isinstance(move, CardMove) else None
    return card or cast(Playable, game.known_cards()[move.card])


def does_more(game: CardGame, trial: CardGame, move: CardMove | UpgradeBonus) -> bool:
    """Whether it has done anything that a Prospect leaves out."""
    if _pieces(trial) != _pieces(game) or trial.state.due:
        return True
    card = card_used(game, move)
    return isinstance(move, CardMove) and (bool(card.manual) or not all(isinstance(e, WEIGHED) for e in card.effects))


def reactions(moves: Sequence[Move]) -> list[CardMove | UpgradeBonus]:
    return [move for move in moves if isinstance(move, CardMove | UpgradeBonus)]


def matters(game: CardGame) -> bool:
    """Whether some option of the window, or some run of them, would change the odds or the result."""
    waiting = game.state.pending[0]
    if isinstance(waiting, Demand):
        return _is_felt(game, waiting)
    if isinstance(waiting, Window) and not game.setup.hidden_hands:
        moment = present_moment(game)
        return not all(isinstance(move, CardMove) and is_wasted(game, move, moment) for move in reactions(game.moves()))
    before, trials = prospect(game), 0
    if before.words is None:  # A Retain, or a number that is not known.
        return True
    open_ends = [(game, move) for move in reactions(game.moves())]
    while open_ends and trials < MOST_TRIALS:
        played, move = open_ends.pop(0)
        trial, trials = after_reaction(played, move), trials + 1
        if trial is None or does_more(played, trial, move) or prospect(trial).exact != before.exact:
            return True
        # Two cards may do together what neither does alone. Their order is of no account.
        later = reactions(pending.choices(trial, trial.state.pending[0]))
        open_ends += [(trial, other) for other in later if str(other) >= str(move)]
    return bool(open_ends)


def _is_felt(game: CardGame, demand: Demand) -> bool:
    """Whether leaving the demand unpaid does anything."""
    trial = without_dice(game)
    try:
        pending.go_on(trial, demand)
    except Unanswered:
        return True
    trial.state.pending = (demand, *trial.state.pending)
    return trial.state != game.state
