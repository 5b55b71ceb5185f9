"""What an attack gains, and what it uses up."""

from collections.abc import Iterator
from functools import lru_cache

from cards.effects import Ban, Bonus, Mode
from cards.kinds import WeaponCard
from mission.cardgame.bot.hand import usual_worth
from mission.cardgame.bot.odds import AttackResults, chance, expected_damage, hits_on_target, notes, odds_of, per_card
from mission.cardgame.bot.outlook import ACTION, CARD, Option, Outlook, per_soldier
from mission.cardgame.rules.combat.soldier_attacks import (
    ONE_RESULT_PER_DIE,
    needs_discard,
    ready_weapons,
    terms_of,
    weapon_shot,
)
from mission.cardgame.rules.combat.targeting import attack_price, fire_refusal, foe_refusal, screener_of, shot_refusal
from mission.cardgame.rules.effects.conditions import marks_of
from mission.cardgame.rules.effects.modifiers import in_force, traits_of
from mission.cardgame.rules.moves import Attack, Reload
from mission.cardgame.rules.state.game_state import Declared, Foe, Hostile, Item, Shot, Soldier

VICTORY = 8.0
MOST_NOTES = 2000  # Each weapon caches at most this many results.


def gain(look: Outlook, foe: Foe, odds: AttackResults, spreads: bool = False) -> float:
    if isinstance(foe, Hostile):
        now, later, active, reticles, silenced, eliminated = expected_damage(foe.card, foe.active, foe.suppressed, odds)
        of = look.stakes(foe)
        harm = now * of.harm_now + later * of.harm_later
        return harm + active * of.active + reticles * of.reticles + silenced * of.silenced + eliminated * of.eliminated
    state = look.state
    printed = state.printed(foe)
    if foe.event is not None:  # An Event is worth destroying only where it lies ahead.
        ahead = any((foe.space - mate.space) * state.direction > 0 for mate in look.team)
        return hits_on_target(odds, foe.hits_left, printed.suppress_damages)[1] * max(
            0.8 * ahead, obstacle_worth(look, foe.event)
        )
    all_left = sum([target.hits_left for target in state.targets])
    left = all_left if spreads else foe.hits_left
    hits, destroyed = hits_on_target(odds, left, printed.suppress_damages)
    return hits * (1.0 + look.haste) + destroyed * (VICTORY if left == all_left else 0.3)


def obstacle_worth(look: Outlook, number: int) -> float:
    """What it gains to be rid of the Event with this number, beyond clearing the way ahead."""
    held = next((each for each in look.state.lasting if each.card and each.event == number), None)
    if held is None or held.card is None:
        return 0.0
    bars = any(isinstance(each, Ban) and each.what == "enter" for each in held.card.always)
    return (3.0 + look.haste if bars else 0.0) + usual_worth(held.card.reward)


def shot_gain(look: Outlook, soldier: Soldier, foe: Foe, shot: Shot, bonuses: tuple[Bonus, ...] = ()) -> float:
    declared = Declared(soldier.name, foe.name, shot, bonuses)
    found = look.gains.get(declared)
    if found is None:
        spreads = not shot.weapon and look.game.setup.options.card_attacks_spread
        found = look.gains[declared] = gain(look, foe, odds_of(terms_of(look.state, declared)), spreads)
    return found


@lru_cache(maxsize=8192)
def _token(facts: tuple[object, ...]) -> object:
    """One object for equal facts, so that they are hashed once and not for every weapon."""
    return object()


def _foe_token(look: Outlook, foe: Foe) -> object:
    """A cache key for everything that `terms_of` reads about the foe and its Location."""
    found = look.tokens.get(foe.name)
    if found is None:
        state = look.state
        facts: tuple[object, ...] = (foe.extra_cover, traits_of(state, foe.space), *in_force(state, foe.space))
        if isinstance(foe, Hostile):
            card = foe.card
            facts += (card.cover, card.close_cover, card.size, card.traits, card.value, *in_force(state, foe))
            facts += (marks_of(state, foe), card.fearless, card.bonuses) if state.varying else ()
        else:
            facts += (state.printed(foe),)
        found = look.tokens[foe.name] = _token(facts)
    return found


class Shooter:
    """One Soldier's attacks in one position."""

    __slots__ = ("look", "prices", "soldier", "token", "weapons")

    def __init__(self, look: Outlook, soldier: Soldier) -> None:
        self.look, self.soldier = look, soldier
        self.weapons = ready_weapons(soldier)
        state = look.state
        crowd = (len(state.hostiles_in(soldier.space)), soldier.health, soldier.card.kind) if state.varying else 0
        bonuses = in_force(state, soldier, played=soldier.readied)
        self.token = _token((soldier.card.hth, crowd, *bonuses))  # It stands for all that `terms_of` reads of them.
        self.prices: dict[str, tuple[float, float]] = {}

    def odds(self, foe: Foe, weapon: WeaponCard, mode: Mode, extra: tuple[Bonus, ...] = ()) -> AttackResults:
        soldier, distance = self.soldier, abs(foe.space - self.soldier.space)
        known, key = notes(weapon), (mode, distance, _foe_token(self.look, foe), self.token, extra)
        found: AttackResults | None = known.get(key)
        if found is None:
            if len(known) > MOST_NOTES:
                known.clear()
            declared = Declared(soldier.name, foe.name, weapon_shot(weapon, mode, distance), soldier.readied + extra)
            found = known[key] = odds_of(terms_of(self.look.state, declared))
        return found

    def worth(self, foe: Foe, weapon: WeaponCard, mode: Mode, extra: tuple[Bonus, ...] = ()) -> float:
        odds = self.odds(foe, weapon, mode, extra)
        prices = self.prices.get(weapon.id)
        if prices is None:
            prices = self.prices[weapon.id] = _ammo_prices(self.look, self.soldier, weapon)
        spent = 1.0 if weapon.expended or weapon.single_shot else odds.empties
        worth = gain(self.look, foe, odds) - spent * prices[isinstance(foe, Hostile)]
        if self.look.game.setup.has_bans:
            shot = weapon_shot(weapon, mode, abs(foe.space - self.soldier.space))
            worth -= self.look.xp_price(attack_price(self.look.state, self.soldier, foe, shot))
        if not weapon.is_plain:
            worth -= self._surcharge(foe, weapon, mode)
        for rule in self.look.game.setup.hooked["chance_to_attack"]:
            worth *= float(rule.chance_to_attack(self.look.game, self.soldier.space, foe.space))
        return worth

    def _surcharge(self, foe: Foe, weapon: WeaponCard, mode: Mode) -> float:
        """The price of an attack's other costs, beyond its Action and its chance of running empty."""
        shot = weapon_shot(weapon, mode, abs(foe.space - self.soldier.space))
        price = self.look.xp_price(weapon.styles[mode].xp) if mode in weapon.styles else 0.0
        price += 1.5 * CARD if needs_discard(self.look.state, self.soldier, foe, weapon, shot) else 0.0
        return price + (0.08 * shot.dice if weapon.fuel else 0.15 if mode == "throw" else 0.0)

    def best(self, extra: tuple[Bonus, ...] = ()) -> float:
        """The worth of the best attack from where the Soldier stands, with or without an Action for it."""
        gains, key = self.look.gains, (self.soldier.name, extra)
        if key not in gains:
            gains[key] = max([self.worth(*attack, extra) for attack in self._attacks(extra)], default=0.0)
        return gains[key]

    def _attacks(self, extra: tuple[Bonus, ...]) -> Iterator[tuple[Foe, WeaponCard, Mode]]:
        game, state, soldier = self.look.game, self.look.state, self.soldier
        unscreened = any(bonus.stat == "screening" for bonus in extra)
        foes: list[Foe] = [*state.hostiles, *state.all_targets]
        for foe in foes:
            distance = abs(foe.space - soldier.space)
            weapons = [weapon for weapon in self.weapons.values() if distance in weapon.reach]
            if weapons and not foe_refusal(game, foe):
                screener = None if unscreened else screener_of(state, foe, soldier.space)
                for weapon in weapons:
                    if not fire_refusal(game, soldier.space, foe.space, weapon.indirect):
                        for mode in weapon.modes:
                            if not shot_refusal(game, soldier, foe, weapon_shot(weapon, mode, distance), screener):
                                yield foe, weapon, mode


shooter_of = per_soldier(Shooter)


def attack_options(look: Outlook, attacks: list[Attack]) -> list[Option]:
    state = look.state
    foes: dict[str, Foe] = {hostile.name: hostile for hostile in state.hostiles}
    for target in state.all_targets:
        foes[target.name] = target
    options: list[Option] = []
    shooter = None
    for move in attacks:
        if shooter is None or shooter.soldier.name != move.soldier:
            shooter = shooter_of(look, look.soldiers[move.soldier])
        options.append((shooter.worth(foes[move.foe], shooter.weapons[move.weapon], move.mode), move, "attack"))
    return options


def shots_left(item: Item) -> int:
    """The weapon's remaining loads, including the present one. A weapon that needs no ammo never runs out."""
    if isinstance(item.card, WeaponCard) and item.card.spends_singly:
        return item.counters
    return item.counters - item.empty if item.card.counters else 99


def damages_targets(look: Outlook, weapon: WeaponCard) -> bool:
    printed = look.state.objective.card.targets
    if printed is None:
        return False
    known, key = notes(weapon), ("damages", printed.attacks)
    found: bool | None = known.get(key)
    if found is None:
        found = known[key] = any(printed.permits(mode, weapon.trait_set) for mode in weapon.modes)
    return found


def _ammo_prices(look: Outlook, soldier: Soldier, weapon: WeaponCard) -> tuple[float, float]:
    """What it costs to empty or expend the weapon on a target, and on a Hostile."""
    if not weapon.counters or look.turns_left == 1:
        return (0.0, 0.0) if weapon.expended or not weapon.single_shot else (ACTION, ACTION)
    state = look.state
    if weapon.expended:
        price = (0.25 if state.objective.phase == "active" else 0.6) * min(firepower(weapon).get(0, 1.0), 1.5)
    else:
        loads = sum([item.counters for item in soldier.gear if item.card is weapon])
        price = ACTION + 1.2 / max(loads, 1) ** 2
    printed = state.objective.card.targets
    if printed and printed.attacks and damages_targets(look, weapon):
        needed = sum([target.hits_left for target in state.targets])
        stock = sum(
            shots_left(item) * (1 if item.card.expended or item.card.single_shot else 4)
            for mate in look.team
            for item in mate.gear
            if isinstance(item.card, WeaponCard) and damages_targets(look, item.card)
        )
        if needed and stock <= 2 * needed + 1:
            return 0.1, price + 4.0
        if needed and weapon.expended:  # Many throws miss, and each Soldier with one adds an attack on the targets.
            return 0.1, price + 2.0 * min(1.0, (3 * needed + 1) / stock) ** 2
    return 0.1, price


@per_card
def firepower(weapon: WeaponCard) -> dict[int, float]:
    """The Kills to expect from its best mode against usual Cover, by range."""
    defeats = chance(3 - weapon.penetration, 6)
    return {
        distance: defeats
        * max(
            min(dice * chance(row.hit), 2.0)
            if weapon.spray or mode in ONE_RESULT_PER_DIE
            else 1 - (1 - chance(row.hit)) ** dice
            for mode, dice in weapon.modes.items()
        )
        for distance, row in weapon.reach.items()
        if distance < 30
    }


def reload_worth(look: Outlook, soldier: Soldier, weapon: WeaponCard) -> float:
    """A reload is worth most when it is for the Soldier's main weapon and there is something to shoot at."""
    state = look.state
    others = [item.card for item in soldier.gear if not item.empty and isinstance(item.card, WeaponCard)]
    spare = max([firepower(other).get(1, 0.0) for other in others if not other.expended], default=0.0)
    better = max(0.15, max(firepower(weapon).values(), default=0.0) - spare)
    if state.standing() and damages_targets(look, weapon):
        better = max(better, 0.4 + 0.3 * look.haste * (state.objective.phase == "active"))
    return better * (2.2 if state.hostiles or state.objective.phase == "active" else 1.5)


def reload_option(look: Outlook, move: Reload) -> Option:
    soldier = look.soldiers[move.soldier]
    weapon = next(item.card for item in soldier.gear if item.card.id == move.weapon)
    assert isinstance(weapon, WeaponCard)
    return reload_worth(look, soldier, weapon), move, "reload"
