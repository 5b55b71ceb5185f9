"""The Soldiers, Hostiles and targets of the board, with the numbers that are in force."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cards.kinds import AnyCard, Card, Contested, EquipmentCard, LocationCard, WeaponCard
from cards.wording.stats import is_unknown
from cards.wording.terms import band_result
from mission.cardgame.rules.combat.hostile_attacks import can_reach, incoming_situation
from mission.cardgame.rules.combat.hostiles import current_resources, hostile_value
from mission.cardgame.rules.combat.targeting import screener_of
from mission.cardgame.rules.effects.conditions import about
from mission.cardgame.rules.effects.lasting import has
from mission.cardgame.rules.effects.modifiers import Situation, bonus_to, in_force, total, traits_of
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.locations import next_empty_space
from mission.cardgame.rules.state.game_state import CardState, Foe, Hostile, Item, Soldier, Space, Target
from mission.cardgame.rules.turn.hands import hand_size
from mission.cardgame.view.card_faces import face_of
from mission.cardgame.view.lasting import copies_of, on_hostile, on_soldier
from mission.cardgame.view.model import AttackBand, GearPiece, HeldCard, HostilePiece, SoldierPiece, TargetPiece


def if_known(card: Card, field: str, value: int) -> int | None:
    """The value, or None if the player has not been asked for the field yet."""
    return None if card.unknown and is_unknown(card, field) else value


def value_drawn(game: CardGame, space: Space, card: Contested) -> int | None:
    """The Hostile value of the card in that space, on the team's Resource row."""
    return if_known(card, f"hostiles.{card.row(current_resources(game))}", max(0, hostile_value(game, space, card)))


def soldier_piece(game: CardGame, soldier: Soldier) -> SoldierPiece:
    state, card = game.state, soldier.card
    row, row_field = card.row(soldier.health), f"by_health.{soldier.health}"
    hand = sorted(soldier.hand, key=lambda held: (not isinstance(held, LocationCard), held.name))
    return SoldierPiece(
        id=next(place for place, each in enumerate(state.soldiers) if each is soldier),
        name=soldier.name,
        card=face_of(card, game.known_cards()),
        kind=card.kind,
        status=soldier.status,
        fell_to=soldier.wounded_by if soldier.status in ("downed", "kia") and soldier.wounded_by else None,
        space=soldier.space,
        health=if_known(card, "health", soldier.health),
        full_health=if_known(card, "health", card.health),
        actions=if_known(card, row_field, soldier.actions),
        full_actions=if_known(card, row_field, max(soldier.actions, row.actions + bonus_to(state, soldier, "actions"))),
        suppress=soldier.suppress,
        xp=soldier.xp,
        cover=if_known(card, "cover", card.cover + soldier.extra_cover + bonus_to(state, soldier, "cover")),
        movement=if_known(card, "movement", card.movement + bonus_to(state, soldier, "movement")),
        hth=card.hth,
        gear=tuple(_gear(game, soldier)),
        squad_hits=() if is_unknown(card, row_field) else row.hit,
        skills=_held(game, soldier.skills, soldier.used),
        retained=_held(game, soldier.retained, soldier.used),
        hand=_held(game, hand),
        hand_count=soldier.hand_count,
        hand_size=hand_size(state, soldier) if card.kind == "player" else 0,
        effects=(*_for_now(soldier), *on_soldier(state, soldier.name)),
    )


def _held(game: CardGame, cards: Sequence[AnyCard], used: Sequence[str] = ()) -> tuple[HeldCard, ...]:
    copies, known = Counter(card.id for card in cards), game.known_cards()
    due = next_empty_space(game.state) or Space(0)
    return tuple(
        HeldCard(
            card=face_of(card, known),
            copies=copies[card.id],
            used=used.count(card.id) >= copies[card.id],
            hostile_value=value_drawn(game, due, card) if isinstance(card, LocationCard) else 0,
        )
        for card in {card.id: card for card in cards}.values()
    )


def _for_now(soldier: Soldier) -> Iterator[str]:
    yield from (copies_of(f"free {action}", count) for action, count in Counter(soldier.grants).items())
    yield from dict.fromkeys(f"{bonus.source} ready" for bonus in soldier.readied)
    retained = {card.name for card in soldier.retained}
    yield from dict.fromkeys(f"{bonus.source} this turn" for bonus in soldier.bonuses if bonus.source not in retained)


def _gear(game: CardGame, soldier: Soldier) -> Iterator[GearPiece]:
    """Weapons first. The copies of an expended weapon are one entry."""
    stacks: dict[object, list[Item]] = {}
    for place, item in enumerate(soldier.gear):
        expended = isinstance(item.card, WeaponCard) and item.card.expended
        stacks.setdefault(item.card.id if expended else place, []).append(item)
    for stack in sorted(stacks.values(), key=lambda stack: isinstance(stack[0].card, EquipmentCard)):
        card = stack[0].card
        weapon = card if isinstance(card, WeaponCard) else None
        expended, counters = bool(weapon and weapon.expended), sum(item.counters for item in stack)
        left = counters if expended else if_known(card, "ammo" if weapon else "counters", counters)
        yield GearPiece(
            card=face_of(card, game.known_cards()),
            weapon=weapon is not None,
            counters=left,
            full=card.counters * len(stack),
            spare=max(0, left - 1) if left is not None and weapon and weapon.takes_ammo else None,
            empty=stack[0].empty,
            expended=expended,
            hits=_hits(weapon) if weapon else (),
        )


def _hits(weapon: WeaponCard) -> tuple[tuple[str, int | None], ...]:
    return tuple((str(row.range), if_known(weapon, f"ranges.{row.range}", row.hit)) for row in weapon.ranges)


def hostile_piece(game: CardGame, hostile: Hostile) -> HostilePiece:
    state, card = game.state, hostile.card
    target = next((soldier for soldier in state.team if soldier.name == hostile.target), None)
    afar = about(state, hostile, Situation(traits_of(state, hostile.space)))
    added = hostile.extra_cover + total(in_force(state, hostile, afar), "cover")
    cover_known, range_known = not is_unknown(card, "cover"), not is_unknown(card, "range")
    close = (card.cover if card.close_cover is None else card.close_cover) + hostile.extra_cover
    close += total(in_force(state, hostile, replace(afar, range=0)), "cover")
    screens = _screens(state, hostile)
    return HostilePiece(
        id=hostile.id,
        name=hostile.name,
        card=face_of(card, game.known_cards()),
        space=hostile.space,
        value=if_known(card, "value", card.value),
        reticles=if_known(card, "reticles", card.reticles),
        active=hostile.active,
        suppressed=hostile.suppressed,
        killed=max(0, card.reticles - hostile.active - hostile.suppressed),
        marked=hostile.marked,
        cover=card.cover + added if cover_known else None,
        close_cover=close if cover_known and close != card.cover + added else None,
        range=str(card.range) if range_known else None,
        attack=_attack(state, hostile, target),
        target=hostile.target,
        in_reach=bool(target and can_reach(game, hostile, target)) if range_known else None,
        screened_by=tuple(dict.fromkeys(screens.values())),
        screened_from=tuple(screens),
        keywords=tuple(_keywords(hostile, _entrance_penalty(state, hostile))),
        effects=on_hostile(state, hostile.id),
    )


def _screens(state: CardState, foe: Foe) -> dict[str, str]:
    """Each Soldier from whom the foe is screened, with its screener."""
    by_space = {space: screener_of(state, foe, space) for space in {soldier.space for soldier in state.team}}
    return {soldier.name: screener.name for soldier in state.team if (screener := by_space[soldier.space])}


def _attack(state: CardState, hostile: Hostile, target: Soldier | None) -> tuple[AttackBand, ...] | None:
    card = hostile.card
    if hostile.active and is_unknown(card, f"attack.{hostile.active}"):
        return None
    if not hostile.active or not card.attack or has(state, "no-attack", hostile=hostile.id):
        return ()
    added = 0
    if target:
        situation = incoming_situation(state, hostile, target)
        added = total(in_force(state, hostile, situation, opponent=target), "attack")
    column = card.columns[card.column_index(hostile.active)]
    first_rolls = {column.band(die + added): die for die in range(10, 0, -1)}
    return tuple(
        AttackBand(roll=die, result=band_result(band), wounds=band.wounds, kill=band.kill)
        for band, die in reversed(first_rolls.items())
        if band and (band.wounds or band.kill)
    )


def _entrance_penalty(state: CardState, hostile: Hostile) -> int:
    """What it adds now to the Entrance cost of its space (LOC-6)."""
    card, place = hostile.card, state.space(hostile.space).card
    if not (hostile.active and place):
        return 0
    printed = card.entrance[min(card.column_index(hostile.active), len(card.entrance) - 1)] if card.entrance else 0
    return printed + (total(in_force(state, hostile, Situation(place.trait_set)), "entrance") if card.always else 0)


def _keywords(hostile: Hostile, entrance: int) -> Iterator[str]:
    card = hostile.card
    printed = {
        "commander": card.commander,
        f"evade {card.evade} XP": card.evade,
        "fearless": card.fearless,
        "inspires": card.inspire,
        "pins": card.pins,
        "bars": card.bars,
        f"maintain {card.maintain}": card.maintain is not None,
        f"{' or '.join(card.attacks)} only": card.attacks,
        "screens": card.screens is not None,
        "reinforces": card.reinforce is not None,
        "immobile": card.immobile or (card.immobile_after and hostile.killed >= card.immobile_after),
        "indirect": card.indirect,
        "leaves": card.leaves,
        f"size {card.size:+}": card.size,
        f"penetration {card.penetration}": card.penetration,
        f"entrance {entrance:+}": entrance,
        **dict.fromkeys(card.keywords, True),
        "text to apply": card.manual or any(ability.manual for ability in card.abilities),
    }
    return (word for word, holds in printed.items() if holds)


def target_piece(game: CardGame, place: int, target: Target) -> TargetPiece:
    state = game.state
    printed, known = state.printed(target), target.printed or not is_unknown(state.objective.card, "targets")
    return TargetPiece(
        id=place if target.event is None else len(state.targets) + target.event,
        name=target.name,
        space=target.space,
        hits=printed.hits if known else None,
        hits_taken=printed.hits - target.hits_left,
        destroyed=not target.hits_left,
        cover=printed.cover + target.extra_cover if known else None,
        close_cover=None if printed.close_cover is None else printed.close_cover + target.extra_cover,
        only=printed.attacks,
        only_from=None if printed.range is None else str(printed.range),
        screened_by=tuple(dict.fromkeys(_screens(state, target).values())),
    )
