"""Gathers every answer to a Hostile's attack at its first stop, though the rules take them at three moments.

Before the roll, a card for a later moment is chosen on a condition. It is played at its printed moment, so no card
is played with more knowledge than the rules give.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from msgspec.structs import replace

from cards import effects as fx
from cards.errors import BadInput
from cards.kinds import AnyCard, Card
from cards.names import plural, slug
from mission.cardgame.odds.danger import ROLLS
from mission.cardgame.rules.combat.hostile_attacks import is_commanded, outcome_of
from mission.cardgame.rules.effects.playing_cards import has_card_for
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import CardMove, UpgradeBonus
from mission.cardgame.rules.state.game_state import Incoming
from mission.cardgame.rules.turn import pending
from mission.cardgame.view.card_faces import face_of
from mission.cardgame.view.choices import choices_of, payments
from mission.cardgame.view.model import CardFace
from mission.cardgame.view.previews import (
    Reaction,
    after_reaction,
    card_used,
    does_more,
    is_live,
    reactions,
    without_dice,
)
from mission.cardgame.view.table.idle_upgrades import worth_offering
from mission.core.faces import Choice
from mission.core.moves import Pass
from mission.core.questions import Unanswered
from mission.play.plans import PlannedMove

STAGES = ("before-roll", "after-roll", "wounds")
# An attack's severity is 0 for no harm, SUPPRESS, 1 more than its Wounds, or DOWN.
SUPPRESS, WOUND, DOWN = 1, 2, 100
UNKNOWN = "unknown"  # This stands for the result of a card that rolls, asks, or does more than change the harm.


class AttackHarm(NamedTuple):
    severity: int = 0
    blows: tuple[tuple[str, int], ...] = ()  # Each Soldier who is harmed, with the severity for them.
    again: bool = False


@dataclass
class ConditionalAnswer:
    """A way to play a card after the roll, which the player may choose before it."""

    key: str
    soldier: str
    card: CardFace
    upgraded: bool
    on: str
    xp: int
    stage: int
    results: dict[tuple[int, int], AttackHarm | str] = field(default_factory=dict)  # By the rolls that it changes.
    share: float = 0.0  # It helps against this share of the hits.
    if_turned: bool = False  # It can help only if the attack is redirected.


class Defence(NamedTuple):
    """What the panel offers besides the moves that are legal now."""

    rolled: bool
    conditional: Sequence[ConditionalAnswer] = ()
    thresholds: Sequence[tuple[int, str]] = ()
    default: int = SUPPRESS
    at_wounds: Sequence[Choice] = ()  # Each passes the present moment first.
    shown: Sequence[str] = ()  # The keys of all the later answers that the panel accounts for.


def _incoming(game: CardGame) -> Incoming | None:
    waiting = game.state.pending[0] if game.state.pending else None
    return waiting if isinstance(waiting, Incoming) else None


def _key(game: CardGame, move: Reaction) -> str:
    """A card that serves a Soldier serves whoever is hit, so its key names nobody."""
    serves = isinstance(move, CardMove) and move.on and card_used(game, move).aim == "soldier"
    return str(replace(move, on="") if serves else move)


def _harm(game: CardGame) -> AttackHarm:
    incoming = game.state.answered()
    if not isinstance(incoming, Incoming) or not is_live(game, incoming):
        return AttackHarm()
    outcome, blows = outcome_of(game, incoming), []
    for blow in outcome.blows:
        if blow.downed or blow.wounds >= blow.soldier.health:
            blows.append((blow.soldier.name, DOWN))
        elif blow.wounds or blow.suppressed:
            blows.append((blow.soldier.name, SUPPRESS + blow.wounds))
    again = bool(outcome.band and outcome.band.again and not incoming.again)
    return AttackHarm(max((severity for _, severity in blows), default=0), tuple(blows), again)


def _result(game: CardGame, move: Reaction) -> AttackHarm | str:
    trial = after_reaction(game, move)
    return UNKNOWN if trial is None or does_more(game, trial, move) else _harm(trial)


def _holds_card_for(game: CardGame, stage: str) -> bool:
    return any(has_card_for(game, soldier, stage) for soldier in game.state.team)


def defence_of(game: CardGame) -> Defence | None:
    if (incoming := _incoming(game)) is None:
        return None
    return _before_roll(game, incoming) if incoming.stage == "before-roll" else _after_roll(game, incoming)


def _after_roll(game: CardGame, incoming: Incoming) -> Defence:
    if incoming.stage == "wounds" or not _holds_card_for(game, "wounds"):
        return Defence(rolled=True)
    trial = without_dice(game)
    try:
        trial.play(Pass())
    except Unanswered:
        return Defence(rolled=True)
    if trial.result or _attack_id(trial) != _attack_id(game):
        return Defence(rolled=True)
    offered = [choice for choice in worth_offering(trial, choices_of(trial)) if choice.verb != "pass"]
    shown = [_key(trial, move) for move in reactions(trial.moves())]
    return Defence(rolled=True, at_wounds=[_after_passing(choice) for choice in offered], shown=shown)


def _after_passing(choice: Choice) -> Choice:
    payers = [replace(other, move=f"{Pass()}\n{other.move}") for other in choice.facts.get("other_payers", ())]
    return replace(choice, move=f"{Pass()}\n{choice.move}", facts=choice.facts | {"other_payers": tuple(payers)})


def _before_roll(game: CardGame, incoming: Incoming) -> Defence:
    stages = [stage for stage in STAGES[1:] if _holds_card_for(game, stage)]
    if not stages or any(card.unknown for card in _cards_at_stake(game, incoming)):
        return Defence(rolled=False)
    found: dict[str, ConditionalAnswer] = {}
    severities = dict(_try_rolls(game, ROLLS, stages, found))
    # Under a Commander, a face is the higher of two dice in 2n - 1 ways (KEY-1).
    ways = Counter({roll: 2 * roll[0] - 1 if is_commanded(game.state) else 1 for roll in severities})
    levels = sorted(set(severities.values()))
    default = next((level for level in levels if level >= WOUND), SUPPRESS)
    hits = [roll for roll, severity in severities.items() if severity >= default]
    for answer in found.values():
        answer.share = sum(ways[roll] for roll in hits if roll in answer.results) / sum(ways[roll] for roll in hits)
    answers = [each for each in found.values() if each.results and not _is_idle_upgrade(each, found)]
    answers += _if_redirected(game, stages, found)
    answers.sort(key=lambda each: (each.stage, each.xp, not each.share, each.share))
    thresholds = [(level, _threshold_words(level)) for level in levels]
    return Defence(False, answers, thresholds, default, shown=list(found))


def _cards_at_stake(game: CardGame, incoming: Incoming) -> list[Card]:
    hostile = game.state.hostile(incoming.hostile)
    return [*([hostile.card] if hostile else []), *(soldier.card for soldier in game.state.team)]


def _try_rolls(
    game: CardGame, rolls: Sequence[tuple[int, int]], stages: Sequence[str], found: dict[str, ConditionalAnswer]
) -> Iterator[tuple[tuple[int, int], int]]:
    """Yields each harmful roll with its severity, and adds the answers to that roll to `found`."""
    trial, incoming = without_dice(game), _incoming(game)
    assert incoming is not None
    listed: dict[tuple[str, AttackHarm, int], list[Reaction]] = {}
    results: dict[object, AttackHarm | str] = {}
    for roll in rolls:
        rolled = replace(incoming, stage="after-roll", roll=roll[0], cover_roll=roll[1])
        trial.state.revise(rolled)
        if not (harm := _harm(trial)).severity:
            continue
        yield roll, harm.severity
        for stage in stages:
            trial.state.revise(waiting := replace(rolled, stage=stage))
            if (moment := (stage, harm, roll[0])) not in listed:
                listed[moment] = reactions(pending.choices(trial, waiting))
            for move in listed[moment]:
                if (key := _key(trial, move)) not in found:
                    found[key] = _conditional(trial, move, key, stage)
                if (case := (move, harm, _dice_read(trial, move, roll))) not in results:
                    results[case] = _result(trial, move)
                if results[case] != harm:
                    found[key].results.setdefault(roll, results[case])


def _dice_read(game: CardGame, move: Reaction, roll: tuple[int, int]) -> tuple[int, ...]:
    """The dice on which the card's result depends, besides the harm. Rolls that agree in those are tried once."""
    effects = card_used(game, move).effects if isinstance(move, CardMove) else ()
    if effects and all(isinstance(each, fx.Cancel | fx.Prevent | fx.Spare) for each in effects):
        return ()
    return roll[1:] if effects and all(isinstance(each, fx.Add) and each.to == "cover" for each in effects) else roll


def _conditional(game: CardGame, move: Reaction, key: str, stage: str) -> ConditionalAnswer:
    card, xp = card_used(game, move), sum(payment.xp for payment in payments(game, move))
    upgraded = isinstance(move, UpgradeBonus) or move.upgraded
    on = move.on if isinstance(move, CardMove) and card.aim != "soldier" else ""
    return ConditionalAnswer(
        key, move.soldier, face_of(cast(AnyCard, card), game.known_cards()), upgraded, on, xp, STAGES.index(stage)
    )


def _is_idle_upgrade(answer: ConditionalAnswer, found: Mapping[str, ConditionalAnswer]) -> bool:
    plain = found.get(answer.key.removesuffix(" upgraded"))
    if plain is None or plain is answer or plain.results != answer.results:
        return False
    return UNKNOWN not in answer.results.values() or answer.card.does == answer.card.upgrade


def _if_redirected(
    game: CardGame, stages: Sequence[str], found: dict[str, ConditionalAnswer]
) -> list[ConditionalAnswer]:
    """The answers that only another target could use. They are added to `found`."""
    turning = {
        move.on: move
        for move in reactions(game.moves())
        if isinstance(move, CardMove) and card_used(game, move).aim == "redirect"
    }
    answers = []
    for move in turning.values():
        if (trial := after_reaction(game, move)) and _incoming(trial):
            more: dict[str, ConditionalAnswer] = {}
            list(_try_rolls(trial, [roll for roll in ROLLS if roll[0] == 10], stages, more))
            fresh = {key: each for key, each in more.items() if key not in found}
            answers += [each for each in fresh.values() if each.results and not _is_idle_upgrade(each, more)]
            found |= fresh
    for answer in answers:
        answer.if_turned = True
    return answers


def _threshold_words(severity: int) -> str:
    if severity in (SUPPRESS, DOWN):
        return "any harm" if severity == SUPPRESS else "a Down"
    return "a Wound" if severity == WOUND else plural(severity - SUPPRESS, "Wound")


def _attack_id(game: CardGame) -> tuple[object, ...] | None:
    incoming, state = _incoming(game), game.state
    queued = len(state.attackers), len(state.pending)  # These tell apart the attacks of one Hostile.
    return (state.turn, state.phase, incoming.hostile, incoming.again, *queued) if incoming else None


class DefencePlan(NamedTuple):
    """Answers the later moments of one attack. It never declines a card that the player was not shown."""

    attack: tuple[object, ...] | None
    stage: int  # The player chose the plan at this stage, and is still asked there.
    chosen: Sequence[str]
    threshold: int
    declined: Collection[str]

    def next_move(self, game: CardGame) -> PlannedMove | None:
        incoming = _incoming(game)
        if incoming is None or _attack_id(game) != self.attack or STAGES.index(incoming.stage) <= self.stage:
            return None
        harm = _harm(game)
        helping = [(_key(game, move), move) for move in reactions(game.moves()) if _result(game, move) != harm]
        # A card that serves a Soldier goes to the one who is worst hit.
        blows = dict(harm.blows)
        helping.sort(key=lambda pair: -blows.get(getattr(pair[1], "on", "") or pair[1].soldier, 0))
        for wanted in self.chosen if harm.severity >= self.threshold else ():
            if move := next((move for key, move in helping if key == wanted), None):
                return PlannedMove(move, self._replace(chosen=[key for key in self.chosen if key != wanted]))
        return PlannedMove(Pass(), self) if all(key in self.declined for key, _ in helping) else None

    def left_undone(self, game: CardGame) -> str:
        return ""


def read_defence_plan(game: CardGame, fields: Mapping[str, Sequence[str]], others: Collection[str]) -> DefencePlan:
    """`if` has the keys of the chosen answers, and `from` the least severity for them.

    The other keys in `shown` are declined, unless `ask` is given.
    """
    incoming, threshold = _incoming(game), "".join(fields.get("from", ())) or str(SUPPRESS)
    if incoming is None:
        raise BadInput("No Hostile is attacking.")
    if not (threshold.isascii() and threshold.isdecimal() and len(threshold) < 4):
        raise BadInput("The harm at which to answer must be a small whole number.")
    chosen, theirs = fields.get("if", ()), {slug(name) for name in others}
    shown = () if "ask" in fields else fields.get("shown", ())
    # Another player's card is theirs to decline.
    declined = {key for key in shown if theirs.isdisjoint(key.split()[1:2])}
    return DefencePlan(_attack_id(game), STAGES.index(incoming.stage), chosen, int(threshold), {*declined, *chosen})
