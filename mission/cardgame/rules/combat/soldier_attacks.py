"""Soldiers' attacks (ATK-1 to ATK-4, ATK-8)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from cards.effects import Bonus, DiscardCards, Mode
from cards.kinds import WeaponCard
from mission.cardgame.rules.combat.damage import apply_results
from mission.cardgame.rules.combat.hostiles import show_manual_text
from mission.cardgame.rules.combat.targeting import (
    attack_bonuses,
    attack_price,
    attack_situation,
    fire_refusal,
    foe_refusal,
    is_spoiled,
    screener_of,
    shot_refusal,
    suppress_kills,
    takes_any_shot,
)
from mission.cardgame.rules.effects.modifiers import changes, fixed, in_force, total
from mission.cardgame.rules.effects.triggers import announce, queue
from mission.cardgame.rules.moves import Attack
from mission.cardgame.rules.real_cards.learn import learn
from mission.cardgame.rules.real_cards.reminders import recall_for_attack
from mission.cardgame.rules.state.effect_steps import Cause, EffectStep
from mission.cardgame.rules.state.game_state import CardState, Declared, Foe, Hostile, Shot, Soldier, id_of
from mission.cardgame.rules.state.kit_cache import kit_of
from mission.cardgame.rules.state.log_events import Attacked, ModifiedDie
from mission.cardgame.rules.turn.costs import action_refusal, pay_xp, spend_action
from mission.cardgame.rules.turn.gear import items, lacks, use_ammo
from mission.core.errors import Refusal
from mission.core.events import Note
from mission.core.questions import Dice

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

ONE_RESULT_PER_DIE = ("explosion", "spray")
THROWN = frozenset(("thrown", "ranged"))
SHOT_STATS = frozenset(("dice", "spray", "reload", "reload-number"))
MOST_DICE = 20


def ready_weapons(soldier: Soldier) -> dict[str, WeaponCard]:
    """What the Soldier can attack with now, by id."""
    ready = kit_of(soldier).weapons.copy()
    if fire := soldier.card.squad_fire.get(soldier.health):
        ready[fire.id] = fire
    ready["unarmed"] = soldier.card.fists
    return ready


def weapon_shot(weapon: WeaponCard, mode: Mode, distance: int) -> Shot:
    """The result is cached on the card, since every listing of moves asks for it."""
    shots: dict[tuple[str, int], Shot] = weapon.__dict__.get("shots") or weapon.__dict__.setdefault("shots", {})
    if (shot := shots.get((mode, distance))) is None:
        shot = shots[mode, distance] = _weapon_shot(weapon, mode, distance)
    return shot


def _weapon_shot(weapon: WeaponCard, mode: Mode, distance: int) -> Shot:
    row = weapon.reach[distance]
    shot = Shot(
        weapon.name,
        mode,
        weapon.trait_set,
        weapon.modes[mode],
        row.hit,
        row.reload,
        weapon.penetration,
        weapon.no_xp,
        weapon.id,
    )
    return shot if weapon.is_plain else _styled(weapon, mode, shot)


def _styled(weapon: WeaponCard, mode: Mode, shot: Shot) -> Shot:
    """Applies the numbers that a weapon has for one mode only (HTH-2, KEY-4)."""
    shot = replace(shot, spray=weapon.spray)
    if style := weapon.styles.get(mode):
        shot = replace(shot, hit=style.hit, penetration=style.penetration)
    if mode == "throw":
        return replace(shot, traits=shot.traits - {"melee"} | THROWN)
    return replace(shot, traits=shot.traits - THROWN | {"melee"}, melee=True) if weapon.melee else shot


def attack_refusal(game: CardGame, soldier: Soldier, move: Attack) -> Refusal | None:
    state = game.state
    foe, weapon = state.foe(move.foe), ready_weapons(soldier).get(move.weapon)
    if foe is None:
        return Refusal(f"{move.foe} is not in play.", "ATK-1")
    if refusal := foe_refusal(game, foe) or action_refusal(soldier, "attack"):
        return refusal
    if weapon is None:
        if any(item.empty for item in items(soldier, move.weapon)):
            return Refusal(f"{soldier.name}'s {items(soldier, move.weapon)[0].card.name} is empty.", "ATK-7")
        return lacks(soldier, move.weapon, "ATK-1")
    if move.mode not in weapon.modes:
        return Refusal(f"{weapon.name} has no {move.mode} mode.", "ATK-1")
    distance = abs(foe.space - soldier.space)
    if distance not in weapon.reach:
        rule = "ATK-8" if weapon.id == "unarmed" else "ATK-1"
        return Refusal(f"{foe.name} is at range {distance}, which {weapon.name} does not reach.", rule)
    shot = weapon_shot(weapon, move.mode, distance)
    return fire_refusal(game, soldier.space, foe.space, weapon.indirect) or shot_refusal(
        game, soldier, foe, shot, screener_of(state, foe, soldier.space)
    )


def attack_moves(game: CardGame, soldier: Soldier, foes: Sequence[Foe]) -> list[Attack]:
    """Lists what `attack_refusal` allows, making each check once. `foes` have already passed `foe_refusal`."""
    moves: list[Attack] = []
    if not foes or ((soldier.suppress or not soldier.actions) and action_refusal(soldier, "attack")):
        return moves
    name, origin = soldier.name, soldier.space
    by_space: dict[int, list[tuple[Shot, Mode]]] = {}
    for foe in foes:
        shots = by_space.get(foe.space)
        if shots is None:
            shots = by_space[foe.space] = _shots_into(game, soldier, foe.space)
        if shots:
            screener = screener_of(game.state, foe, origin)
            any_shot = takes_any_shot(game, foe, screener)
            for shot, mode in shots:
                if any_shot or not shot_refusal(game, soldier, foe, shot, screener):
                    moves.append(Attack(name, foe.name, shot.weapon, mode))
    return moves


def _shots_into(game: CardGame, soldier: Soldier, space: int) -> list[tuple[Shot, Mode]]:
    """The Soldier's attacks that reach the space and are not blocked."""
    known, distance = kit_of(soldier).shots, abs(space - soldier.space)
    shots = known.get((soldier.health, distance))
    if shots is None:
        shots = known[soldier.health, distance] = [
            (weapon_shot(weapon, mode, distance), mode)
            for weapon in ready_weapons(soldier).values()
            if distance in weapon.reach
            for mode in weapon.modes
        ]
    if not shots or not fire_refusal(game, soldier.space, space):
        return shots
    weapons = ready_weapons(soldier)
    return [each for each in shots if not fire_refusal(game, soldier.space, space, weapons[each[0].weapon].indirect)]


def declaration(state: CardState, move: Attack) -> Declared:
    """A legal attack as it would be declared."""
    soldier, foe = state.soldier(move.soldier), state.foe(move.foe)
    assert foe is not None
    shot = weapon_shot(ready_weapons(soldier)[move.weapon], move.mode, abs(foe.space - soldier.space))
    return Declared(soldier.name, foe.name, shot, _readied(soldier))


def _readied(soldier: Soldier) -> tuple[Bonus, ...]:
    return tuple([bonus for bonus in soldier.readied if bonus.is_for_attack])


def declare(game: CardGame, soldier: Soldier, foe: str, shot: Shot) -> None:
    if game.state.varying and (priced := game.state.foe(foe)):
        pay_xp(game, soldier, attack_price(game.state, soldier, priced, shot))
    game.state.pending += (Declared(soldier.name, foe, shot, _readied(soldier)),)
    soldier.readied = tuple([bonus for bonus in soldier.readied if not bonus.is_for_attack])
    if "attack" in game.setup.moments and (aimed_at := game.state.foe(foe)):
        _announce(game, "attack", soldier, aimed_at, shot)


def _announce(game: CardGame, at: str, soldier: Soldier, foe: Foe, shot: Shot, dice: tuple[int, ...] = ()) -> None:
    hostile = foe if isinstance(foe, Hostile) else None
    situation = replace(attack_situation(game.state, soldier, foe, shot), naturals=dice)
    announce(game, at, [soldier], foe.space, hostile, situation)


def needs_discard(state: CardState, soldier: Soldier, foe: Foe, weapon: WeaponCard, shot: Shot) -> bool:
    """Whether Bolt Action makes this attack cost a discard (KEY-4)."""
    if not weapon.bolt_action or f"{weapon.id} fired" not in soldier.used:
        return False
    return not total(attack_bonuses(state, soldier, foe, shot, soldier.readied), "bolt-action")


def _pay_for(game: CardGame, soldier: Soldier, foe: Foe, weapon: WeaponCard, mode: Mode, shot: Shot) -> None:
    if style := weapon.styles.get(mode):
        pay_xp(game, soldier, style.xp)
    if needs_discard(game.state, soldier, foe, weapon, shot):
        cause = Cause(f"Bolt Action of {weapon.name}", (soldier.name,), soldier.space, soldier.name)
        queue(game, [EffectStep(DiscardCards(team=soldier.card.kind != "player"), cause)])
    if weapon.bolt_action:
        soldier.used += (f"{weapon.id} fired",)


def attack(game: CardGame, soldier: Soldier, move: Attack) -> None:
    spend_action(soldier, "attack")
    weapon, foe = ready_weapons(soldier)[move.weapon], game.state.foe(move.foe)
    if weapon.unknown and foe:
        learn(game, weapon, "expended", f"ranges.{abs(foe.space - soldier.space)}", "penetration")
    elif weapon is soldier.card.fists:
        learn(game, soldier.card, "unarmed")
    show_manual_text(game, weapon)
    shot = declaration(game.state, move).shot
    if foe and not weapon.is_plain:
        _pay_for(game, soldier, foe, weapon, move.mode, shot)
    declare(game, soldier, move.foe, shot)


class Terms(Struct, frozen=True):
    """Everything that decides an attack but its dice."""

    shot: Shot
    changes: tuple[tuple[str, int], ...]  # These are added to each d10.
    cover_changes: tuple[tuple[str, int], ...]  # These are added to the d6.
    cover: int
    fixed_die: int | None
    fixed_cover_die: int | None
    suppress_kills: bool = False
    rolled: tuple[int, ...] = ()  # The dice, if they have been rolled already.

    def faces(self, rolled: Sequence[int]) -> tuple[tuple[int, ...], int]:
        """The d10s and the d6, after cards that fix a roll."""
        first = rolled[0] if self.fixed_die is None else self.fixed_die
        return (first, *rolled[1:-1]), rolled[-1] if self.fixed_cover_die is None else self.fixed_cover_die

    def results(self, dice: Sequence[int], cover_die: int) -> tuple[int, int]:
        """The numbers of Kills and Suppresses that these dice give (ATK-3, ATK-4)."""
        needs = self.shot.hit - sum([amount for _, amount in self.changes])
        hits, chances = sum([die >= needs for die in dice]), len(dice)
        if self.shot.mode not in ONE_RESULT_PER_DIE and not self.shot.spray:
            hits, chances = min(hits, 1), 1
        defeats = ModifiedDie(cover_die, self.cover_changes).total >= self.cover
        kills, suppresses = (hits, chances - hits) if defeats else (0, hits)
        return (kills + suppresses, 0) if self.suppress_kills else (kills, suppresses)


def terms_of(state: CardState, declared: Declared) -> Terms:
    soldier, foe, shot = state.soldier(declared.soldier), state.foe(declared.foe), declared.shot
    assert foe is not None
    bonuses = attack_bonuses(state, soldier, foe, shot, declared.bonuses)
    if isinstance(foe, Hostile):
        size, situation = foe.card.size, attack_situation(state, soldier, foe, shot)
        close = foe.card.close_cover if foe.space == soldier.space else None
        against = in_force(state, foe, situation, played=declared.bonuses, weapon=shot.weapon, opponent=soldier)
        cover = (foe.card.cover if close is None else close) + foe.extra_cover + total(against, "cover")
    else:
        printed = state.printed(foe)
        close = printed.close_cover if foe.space == soldier.space else None
        size, cover = printed.size, (printed.cover if close is None else close) + foe.extra_cover
    for bonus in bonuses:
        if bonus.stat in SHOT_STATS:
            shot = _changed(shot, bonus)
    hth = (("HtH", soldier.card.hth),) if shot.melee and soldier.card.hth else ()
    cover_changes = changes(bonuses, "cover-roll") + ((("Penetration", shot.penetration),) if shot.penetration else ())
    if state.varying and total(bonuses, "no-cover"):  # Even a penalty to the die cannot fail against no Cover.
        cover, cover_changes = 0, ()
    return Terms(
        shot,
        changes(bonuses, "attack") + hth + ((("Size", size),) if size else ()),
        cover_changes,
        cover,
        fixed(bonuses, "fixed-attack"),
        fixed(bonuses, "fixed-cover"),
        state.varying and suppress_kills(state, soldier, foe, shot, declared.bonuses),
        declared.faces,
    )


def _changed(shot: Shot, bonus: Bonus) -> Shot:
    if bonus.stat == "dice":
        return replace(shot, dice=max(1, min(shot.dice + bonus.amount, MOST_DICE)))
    if bonus.stat == "reload-number":  # A weapon that never runs empty on a roll has no number to change.
        return replace(shot, reload=max(0, min(shot.reload + bonus.amount, 10))) if shot.reload else shot
    return replace(shot, spray=True) if bonus.stat == "spray" else replace(shot, reload=0)


def resolve_attack(game: CardGame, declared: Declared) -> None:
    state = game.state
    soldier, foe, shot = state.soldier(declared.soldier), state.foe(declared.foe), declared.shot
    if foe and declared.faces:
        state.pending = state.pending[1:]
        _land(game, soldier, foe, terms_of(state, declared), declared.faces)
        return
    if foe is None or is_spoiled(game, soldier.name, soldier.space, foe.space):
        state.pending = state.pending[1:]
        return
    if isinstance(foe, Hostile):
        learn(game, foe.card, "cover")
    if game.setup.physical:
        recall_for_attack(game, soldier, shot.weapon, foe)
    subject = f"{soldier.name} attacks {foe.name} with {shot.name}"
    terms = terms_of(state, declared)
    roll = game.roll(
        Dice(subject=subject, rule="ATK-2", group=(10,) * terms.shot.dice + (6,), roller=soldier.name, amendable=True)
    )
    game.amend(roll)
    amended, state.pending = state.pending[0], state.pending[1:]
    assert isinstance(amended, Declared)
    if roll.cancelled:
        game.record(Note(f"{soldier.name}'s attack is cancelled", rule="CRD-7"))
    if roll.cancelled or state.foe(foe.name) is None:
        return
    if roll.modifier or roll.cards:
        terms = terms_of(state, amended)
    if game.awaits("rolled"):
        state.pending = (replace(amended, faces=roll.faces), *state.pending)
        game.record(Note(f"{soldier.name} rolls {dice_words(roll.faces)}", rule="CRD-17"))
        _announce(game, "rolled", soldier, foe, shot, roll.faces[:-1])
    else:
        _land(game, soldier, foe, terms, roll.faces)


def dice_words(faces: Sequence[int]) -> str:
    return f"{', '.join(map(str, faces[:-1]))} with cover die {faces[-1]}"


def _land(game: CardGame, soldier: Soldier, foe: Foe, terms: Terms, faces: tuple[int, ...]) -> None:
    shot = terms.shot
    dice, cover_die = terms.faces(faces)
    kills, suppresses = terms.results(dice, cover_die)
    cover_roll = ModifiedDie(cover_die, terms.cover_changes)
    game.record(
        Attacked(
            soldier.name,
            foe.name,
            shot.name,
            dice,
            terms.changes,
            shot.hit,
            cover_roll,
            terms.cover,
            kills,
            suppresses,
            id=id_of(foe),
            rule="ATK-3",
        )
    )
    if kills and "kill" in game.setup.moments and isinstance(foe, Hostile):
        _announce(game, "kill", soldier, foe, shot, faces[:-1])
    apply_results(game, soldier, foe, shot, kills, suppresses)
    use_ammo(game, soldier, terms.shot, dice)
