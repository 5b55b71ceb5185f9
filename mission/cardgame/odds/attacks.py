"""The exact chances of a Soldier's attack. The rules judge each class of roll; this only counts the rolls."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from math import comb, prod
from typing import NamedTuple

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import WeaponCard
from cards.notation import bracketed
from cards.wording.stats import is_unknown
from mission.cardgame.rules.combat.soldier_attacks import Terms, declaration, terms_of
from mission.cardgame.rules.combat.targeting import suppress_kills
from mission.cardgame.rules.effects.handlers.hostiles import card_shot
from mission.cardgame.rules.effects.playing_cards import card_of
from mission.cardgame.rules.effects.resolving import resolve
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Attack, CardMove
from mission.cardgame.rules.state.effect_steps import Cause
from mission.cardgame.rules.state.game_state import CardState, Declared, Foe, Hostile
from mission.cardgame.rules.turn.gear import items
from mission.core.moves import Move

Spread = dict[tuple[int, int], Fraction]  # The chance of each number of Kills and Suppresses.
NEVER, ALWAYS = Fraction(0), Fraction(1)
MOST_BRANCHES = 200  # At most this many outcomes of a card's roll tables are followed.


class Odds(NamedTuple):
    kill: Fraction  # At least one Kill; on a target, at least one Hit.
    suppress: Fraction  # No Kill, but a Suppress that takes effect.
    finish: Fraction  # The card is eliminated, or the target destroyed.
    empty: Fraction  # The weapon runs empty, or the last one is expended.
    on_target: bool = False
    taken: tuple[Fraction, Fraction] = (NEVER, NEVER)  # The Kills and the Suppresses that take effect, on average.

    def __str__(self) -> str:
        parts = [f"{'Hit' if self.on_target else 'Kill'} {percent(self.kill)}"]
        if not self.kill:
            parts = [] if self.suppress else ["no effect"]
        if self.finish and self.finish != self.kill:
            parts.append(f"(all {percent(self.finish)})")
        if self.suppress:
            parts.append(f"Suppress {percent(self.suppress)}")
        if self.empty:
            parts.append(f"empty {percent(self.empty)}")
        return " ".join(parts)


def percent(chance: Fraction | float) -> str:
    """Only what is certain shows as 0% or 100%."""
    whole = int(round(float(chance) * 100, 9) + 0.5)
    return "<1%" if chance and not whole else ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def is_attack(game: CardGame, move: Move) -> bool:
    if isinstance(move, CardMove):
        card = card_of(game, game.state.soldier(move.soldier), move)
        return bool(card and card.aimed)
    return isinstance(move, Attack)


def attack_odds(game: CardGame, move: Move) -> Odds | None:
    """The odds of a legal attack if nothing more is played, or None if they depend on an unknown number."""
    if isinstance(move, Attack):
        return declared_odds(game, declaration(game.state, move))
    return _card_odds(game, move) if isinstance(move, CardMove) else None


def chance_to_attack(game: CardGame, origin: int, space: int) -> Fraction:
    """The chance that no route rule spoils an attack before its roll."""
    chances = (rule.chance_to_attack(game, origin, space) for rule in game.setup.hooked["chance_to_attack"])
    return prod(chances, start=ALWAYS)


def _if_unspoilt(spread: Spread, chance: Fraction) -> Spread:
    if chance == 1:
        return spread
    spread = {result: share * chance for result, share in spread.items()}
    return spread | {(0, 0): spread.get((0, 0), NEVER) + 1 - chance}


def declared_odds(game: CardGame, declared: Declared) -> Odds | None:
    state = game.state
    foe = state.foe(declared.foe)
    if foe is None or _foe_is_unknown(state, foe) or _shot_is_unknown(state, declared, foe):
        return None
    terms = terms_of(state, declared)
    chance = ALWAYS if declared.faces else chance_to_attack(game, state.soldier(declared.soldier).space, foe.space)
    return _odds_on(game, foe, _if_unspoilt(spread_of(terms), chance), chance * _runs_empty(state, declared, terms))


@lru_cache(maxsize=4096)
def spread_of(terms: Terms) -> Spread:
    """Only how many d10s hit matters, so a 10 stands for each face that hits and a 1 for each that misses.

    The result is cached, so a caller must not change it.
    """
    if terms.rolled:
        return {terms.results(*terms.faces(terms.rolled)): ALWAYS}
    hitting = sum(replace(terms, suppress_kills=False).results((face,), 10_000)[0] for face in range(1, 11))
    others = terms.shot.dice - 1  # The first die is counted apart, since a card may fix it.
    rolls: dict[tuple[int, int], int] = defaultdict(int)
    for first, faces in ((10, hitting), (1, 10 - hitting)):
        for hits in range(others + 1):
            if ways := faces * comb(others, hits) * hitting**hits * (10 - hitting) ** (others - hits):
                dice = (first, *[10] * hits, *[1] * (others - hits))
                for cover_die in range(1, 7):
                    rolls[terms.results(*terms.faces((*dice, cover_die)))] += ways
    return {result: Fraction(ways, 6 * 10**terms.shot.dice) for result, ways in rolls.items()}


def _runs_empty(state: CardState, declared: Declared, terms: Terms) -> Fraction:
    shot, held = terms.shot, items(state.soldier(declared.soldier), terms.shot.weapon)
    if not held or not isinstance(weapon := held[0].card, WeaponCard):
        return NEVER
    if weapon.spends_singly:
        return Fraction(weapon.single_shot or held[0].counters <= (shot.dice if weapon.fuel else 1))
    if weapon.expended or shot.mode == "throw":
        return Fraction(sum(item.counters for item in held) <= 1)
    if weapon.single_shot:
        return ALWAYS
    if terms.rolled:
        return Fraction(min(terms.faces(terms.rolled)[0]) <= shot.reload)
    holds = Fraction(max(0, 10 - shot.reload), 10)
    first_holds = holds if terms.fixed_die is None else Fraction(terms.fixed_die > shot.reload)
    return 1 - first_holds * holds ** (shot.dice - 1)


def _chance_to_destroy(game: CardGame, foe: Foe, hits: int) -> Fraction:
    """The chance that a route rule destroys a target that the Hits leave standing."""
    rules = () if isinstance(foe, Hostile) or foe.event else game.setup.hooked["chance_to_destroy"]
    return 1 - prod((1 - rule.chance_to_destroy(game, hits) for rule in rules), start=ALWAYS)


def _odds_on(game: CardGame, foe: Foe, spread: Spread, empty: Fraction) -> Odds:
    if isinstance(foe, Hostile):
        left, suppressible, damaging = foe.active + foe.suppressed, foe.active and not foe.card.fearless, False
        left = 10_000 if is_unknown(foe.card, "reticles") else left
        left = 1 if foe.quarry and game.state.objective.card.capture else left
    else:
        left, suppressible, damaging = foe.hits_left, False, game.state.printed(foe).suppress_damages
    kill = suppress = finish = killed = pinned = NEVER
    for (kills, suppresses), chance in spread.items():
        kills += suppresses if damaging else 0
        if suppresses and suppressible and isinstance(foe, Hostile):
            pinned += chance * min(suppresses, max(0, foe.active - kills))
        if kills:
            kill += chance
            killed += chance * min(kills, left)
            finish += chance if kills >= left else chance * _chance_to_destroy(game, foe, kills)
        elif suppresses and suppressible:
            suppress += chance
    return Odds(kill, suppress, finish, empty, not isinstance(foe, Hostile), (killed, pinned))


def _foe_is_unknown(state: CardState, foe: Foe) -> bool:
    if isinstance(foe, Hostile):
        return is_unknown(foe.card, "cover", "close_cover", "size")
    return is_unknown(state.objective.card, "targets")


def _shot_is_unknown(state: CardState, declared: Declared, foe: Foe) -> bool:
    soldier, weapon = state.soldier(declared.soldier), declared.shot.weapon
    if held := items(soldier, weapon):
        return is_unknown(held[0].card, f"ranges.{abs(foe.space - soldier.space)}", "modes", "penetration")
    return bool(weapon) and is_unknown(
        soldier.card, "unarmed" if weapon == "unarmed" else f"by_health.{soldier.health}"
    )


def _card_odds(game: CardGame, move: CardMove) -> Odds | None:
    state = game.state
    card, foe = card_of(game, state.soldier(move.soldier), move), state.foe(move.on)
    if card is None or foe is None or not card.aimed or card.unknown:
        return None
    if any(effect.parts() and not isinstance(effect, fx.RollTable | fx.PayOr) for effect in fx.walk(card.effects)):
        return None  # The result depends on a choice.
    if any(isinstance(effect, fx.RollTable) and effect.minus for effect in fx.walk(card.effects)):
        return None
    branches = list(islice(_branches(card.effects), MOST_BRANCHES + 1))
    rolls = any(isinstance(effect, fx.Strike) for effect in card.aimed)
    if len(branches) > MOST_BRANCHES or (rolls and _foe_is_unknown(state, foe)):
        return None
    spread: Spread = defaultdict(Fraction)
    for chance, effects in branches:
        trial = game.clone()
        user = trial.state.soldier(move.soldier)
        cause = Cause(card.name, (user.name,), user.space, user.name, move.on, move.upgraded, card.timing)
        for result, share in _spread_of_effects(trial, effects, cause).items():
            spread[result] += chance * share
    return _odds_on(game, foe, spread, NEVER)


def _branches(effects: Sequence[fx.Effect]) -> Iterator[tuple[Fraction, tuple[fx.Effect, ...]]]:
    """Each way that the roll tables can fall, with its chance and the effects that follow."""
    for index, effect in enumerate(effects):
        if isinstance(effect, fx.RollTable):
            rows = [effect.row(die) for die in range(1, (effect.die or 10) + 1)]
            for row in dict.fromkeys(rows):
                for chance, rest in _branches((*row.effects, *effects[index + 1 :])):
                    yield chance * Fraction(rows.count(row), len(rows)), (*effects[:index], *rest)
            return
    yield ALWAYS, tuple(effects)


def _spread_of_effects(trial: CardGame, effects: Sequence[fx.Effect], cause: Cause) -> Spread:
    """Only effects that roll nothing are resolved, so the game's own dice stay unseen."""
    state, waiting = trial.state, len(trial.state.pending)
    resolve(trial, [effect for effect in effects if isinstance(effect, fx.Modifier | fx.Strike)], cause)
    kills, suppresses = (
        sum(bracketed(effect.amount, cause.upgraded) for effect in effects if isinstance(effect, kind))
        for kind in (fx.InflictHits, fx.InflictSuppress)
    )
    for effect in (each for each in effects if isinstance(each, fx.InflictSuppress)):
        aimed_at, user = state.foe(cause.on), state.soldier(cause.soldiers[0])
        if aimed_at and suppress_kills(state, user, aimed_at, card_shot("", effect, cause.upgraded)):
            amount = bracketed(effect.amount, cause.upgraded)
            kills, suppresses = kills + amount, suppresses - amount
    spread = {(kills, suppresses): ALWAYS}
    for declared in state.pending[waiting:]:
        if isinstance(declared, Declared) and (foe := state.foe(declared.foe)):
            chance = chance_to_attack(trial, cause.space, foe.space)
            spread = _both(spread, _if_unspoilt(spread_of(terms_of(state, declared)), chance))
    return spread


def _both(first: Spread, second: Spread) -> Spread:
    spread: Spread = defaultdict(Fraction)
    for (kills, suppresses), chance in first.items():
        for (more_kills, more_suppresses), share in second.items():
            spread[kills + more_kills, min(1, suppresses + more_suppresses)] += chance * share
    return spread
