"""Playing Action cards, and using skills, gear and retained cards (CRD-1, CRD-2, CRD-4)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from cards import effects as fx
from cards.kinds import FREE, ActionCard, EquipmentCard, Playable
from cards.notation import bracketed, numbers
from mission.cardgame.rules.bonuses import Situation, applies, cards_in_play, holds, traits_of
from mission.cardgame.rules.costs import cost_refusal, pay, pay_xp, suppressed, xp_refusal, xp_within_reach
from mission.cardgame.rules.effects import Cause, card_shot, grant_bonus, resolve
from mission.cardgame.rules.events import Played
from mission.cardgame.rules.gear import items, spend_counters
from mission.cardgame.rules.hands import held_card, not_held
from mission.cardgame.rules.hostile_attacks import can_reach
from mission.cardgame.rules.hostiles import show_manual_text
from mission.cardgame.rules.kit_cache import kit_of
from mission.cardgame.rules.moves import CardMove, Play, Upgrade, Use
from mission.cardgame.rules.piles import set_aside, take_from_hand
from mission.cardgame.rules.state import Hostile, Incoming, Soldier
from mission.cardgame.rules.targeting import fire_refusal, foe_refusal, screener_of, shot_refusal
from mission.cardgame.rules.timing import TIMING_WORDS, Moment
from mission.core.errors import Refusal

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

UPGRADE_XP = 1


def usable_cards(soldier: Soldier) -> dict[str, Playable]:
    return kit_of(soldier).usable


def card_of(game: CardGame, soldier: Soldier, move: CardMove) -> Playable | None:
    if isinstance(move, Use):
        return usable_cards(soldier).get(move.card)
    card = held_card(game, soldier, move.card)
    return card if isinstance(card, ActionCard) else None


def _card_refusal(game: CardGame, soldier: Soldier, card: Playable, in_play: bool, moment: Moment) -> Refusal | None:
    if card.timings.isdisjoint(moment.timings):
        return Refusal(f"{card.name} is played {TIMING_WORDS[card.timing]}.", "CRD-1")
    if not soldier.health:
        return Refusal(f"{soldier.name} is being Downed.", "WND-1")
    if card.when and (moment.situation or card.timing == "turn"):
        situation = moment.situation or Situation(traits_of(game.state, soldier.space))
        if not holds(card.when, situation):
            return Refusal(f"The condition of {card.name} does not hold.", "CRD-1")
    if card.aimed and soldier.suppress:
        return suppressed(soldier)
    if in_play and _spends_counters(card):
        if not any(item.counters >= card.pay.counters for item in items(soldier, card.id)):
            return Refusal(f"{card.name} has too few counters left.", "CRD-5")
    elif in_play and soldier.used.count(card.id) >= sum(other.id == card.id for other in cards_in_play(soldier)):
        return Refusal(f"{card.name} has worked once this turn.", "CRD-4" if isinstance(card, ActionCard) else "CRD-9")
    return None


def _spends_counters(card: Playable) -> bool:
    return isinstance(card, EquipmentCard) and card.pay.counters > 0


def _price(card: Playable, in_play: bool) -> fx.Cost:
    """A retained card's price was paid when it was played."""
    return FREE if in_play and isinstance(card, ActionCard) else card.pay


def _served(game: CardGame, soldier: Soldier, card: Playable, upgraded: bool, moment: Moment) -> list[Soldier]:
    """Whom the card can serve now: in a reaction, those whom it is about."""
    who = card.serves(upgraded)
    if who == "you":
        return [soldier] if not moment.soldiers or soldier in moment.soldiers else []
    return [other for other in moment.soldiers or game.state.team if who == "any" or other.space == soldier.space]


def aims(game: CardGame, card: Playable) -> list[str]:
    """Everything that the card could be played on, legally or not."""
    state = game.state
    if card.aim == "foe":
        return state.foe_names()
    if card.aim == "space":
        return [str(space.number) for space in state.route]
    names = [soldier.name for soldier in state.team]
    return names if card.aim == "redirect" else [""] if card.who == "you" else ["", *names]


def _aim_refusal(
    game: CardGame,
    soldier: Soldier,
    card: Playable,
    on: str,
    upgraded: bool,
    served: Sequence[Soldier],
    moment: Moment,
) -> Refusal | None:
    state = game.state
    if card.aim == "foe":
        return _strike_refusal(game, soldier, card, on, upgraded)
    if card.aim == "space":
        return None if on.isdigit() and state.has_card(int(on)) else Refusal(f"Space {on} holds no card.", "CRD-5")
    if card.aim == "redirect":
        incoming = state.pending[0] if state.pending else None
        if isinstance(incoming, Incoming) and (hostile := state.hostile(incoming.hostile)):
            for other in state.team:
                if other.name == on != incoming.target and can_reach(game, hostile, other):
                    return None
        return Refusal(f"The attack cannot be turned on {on}.", "CRD-5")
    if any(on == ("" if other is soldier else other.name) for other in served):  # Naming nobody means its user.
        return None
    return Refusal(f"{card.name} cannot serve {on or soldier.name} now.", "CRD-2")


def _strike_refusal(game: CardGame, soldier: Soldier, card: Playable, on: str, upgraded: bool) -> Refusal | None:
    state = game.state
    foe = state.foe(on)
    if foe is None:
        return Refusal(f"{card.name} needs a Hostile or a target in play.", "ATK-1")
    if refusal := foe_refusal(game, foe):
        return refusal
    distance = abs(foe.space - soldier.space)
    for effect in card.aimed:
        if effect.hostiles_only and not isinstance(foe, Hostile):
            return Refusal(f"{card.name} attacks only Hostile cards.", "OBJ-12")
        if effect.range is not None:
            if distance not in numbers(effect.range):
                return Refusal(f"{foe.name} is at range {distance}, which {card.name} does not reach.", "ATK-1")
            if refusal := fire_refusal(game, soldier.space, foe.space):
                return refusal
        shot = card_shot(card.name, effect, upgraded)
        if refusal := shot_refusal(game, soldier, foe, shot, screener_of(state, foe, soldier.space)):
            return refusal
    return None


def play_refusal(game: CardGame, soldier: Soldier, move: CardMove, moment: Moment) -> Refusal | None:
    card, in_play = card_of(game, soldier, move), isinstance(move, Use)
    if card is None:
        if in_play:
            return Refusal(f"{soldier.name} has no '{move.card}' to use.", "CRD-5")
        return not_held(soldier, f"Action card '{move.card}'", "CRD-1")
    if move.upgraded and not card.upgradable:
        return Refusal(f"{card.name} has nothing in brackets to upgrade.", "CRD-2")
    if refusal := _card_refusal(game, soldier, card, in_play, moment):
        return refusal
    served = _served(game, soldier, card, move.upgraded, moment)
    if not served:
        return Refusal(f"{card.name} does not serve {moment.soldiers[0].name}.", "CRD-2")
    return cost_refusal(game, soldier, _price(card, in_play), UPGRADE_XP * move.upgraded) or _aim_refusal(
        game, soldier, card, move.on, move.upgraded, served, moment
    )


def has_card_for(soldier: Soldier, timing: str) -> bool:
    """A quick test that spares most moments the work of `card_moves`."""
    for card in soldier.hand:
        if timing in card.timings:
            return True
    return timing in kit_of(soldier).timings


def card_moves(game: CardGame, soldier: Soldier, moment: Moment) -> list[CardMove | Upgrade]:
    """The checks of `play_refusal` and `upgrade_refusal`, staged."""
    moves: list[CardMove | Upgrade] = []
    timings, seen = moment.timings, []
    for card in soldier.hand:
        if not card.timings.isdisjoint(timings) and card.id not in seen and isinstance(card, ActionCard):
            seen.append(card.id)
            moves += _ways(game, soldier, card, Play, moment)
    kit = kit_of(soldier)
    if not kit.timings.isdisjoint(timings):
        for usable in kit.usable.values():
            if not usable.timings.isdisjoint(timings):
                moves += _ways(game, soldier, usable, Use, moment)
        for card_id, raisable in kit.raisable.items():
            if not raisable.raises.keys().isdisjoint(timings):
                move = Upgrade(soldier.name, card_id)
                if not upgrade_refusal(game, soldier, move, moment):
                    moves.append(move)
    return moves


def _ways(game: CardGame, soldier: Soldier, card: Playable, kind: type[CardMove], moment: Moment) -> list[CardMove]:
    ways: list[CardMove] = []
    price = _price(card, kind is Use)
    if cost_refusal(game, soldier, price) or _card_refusal(game, soldier, card, kind is Use, moment):
        return ways
    can_upgrade = card.upgradable and price.xp + UPGRADE_XP <= xp_within_reach(game, soldier)
    for upgraded in (False, True) if can_upgrade else (False,):
        served = _served(game, soldier, card, upgraded, moment)
        if card.aim == "soldier":
            for other in served:
                ways.append(kind(soldier.name, card.id, "" if other is soldier else other.name, upgraded))
        elif served:
            for on in aims(game, card):
                if not _aim_refusal(game, soldier, card, on, upgraded, served, moment):
                    ways.append(kind(soldier.name, card.id, on, upgraded))
    return ways


def play_card(game: CardGame, soldier: Soldier, move: CardMove, moment: Moment) -> None:
    card, in_play = card_of(game, soldier, move), isinstance(move, Use)
    assert card is not None
    rule = "CRD-2" if move.upgraded else "CRD-4" if in_play and isinstance(card, ActionCard) else "CRD-1"
    game.record(Played(soldier.name, move.verb, card.name, move.on, move.upgraded, rule=rule))
    pay(game, soldier, _price(card, in_play), UPGRADE_XP * move.upgraded)
    if in_play and _spends_counters(card):
        item = next(item for item in items(soldier, card.id) if item.counters >= card.pay.counters)
        spend_counters(soldier, item, card.pay.counters)
    elif in_play:
        soldier.used += (card.id,)
    elif isinstance(card, ActionCard):
        take_from_hand(game, soldier, card)
        if card.retain is None:
            set_aside(game, card)
        else:
            soldier.retained += (card,)
            soldier.used += (card.id,)
    if card.aim == "soldier" and move.on:
        served = game.state.soldier(move.on)
    else:
        able = _served(game, soldier, card, move.upgraded, moment)
        served = soldier if any(other is soldier for other in able) else able[0]
    untested = card.when if card.timing in ("attack", "entrance") and moment.situation is None else None
    resolve(
        game,
        card.effects,
        Cause(card.name, [served], served.space, soldier, move.on, move.upgraded, card.timing, untested),
    )
    show_manual_text(game, card)


class Raise(NamedTuple):
    bonus: fx.Bonus
    timing: str


def _raises(game: CardGame, soldier: Soldier, card_id: str, moment: Moment) -> list[Raise]:
    """What upgrading a card's standing bonuses would add now."""
    card = kit_of(soldier).raisable.get(card_id)
    return [
        Raise(bonus, timing)
        for timing, bonuses in (card.raises.items() if card else ())
        if timing in moment.timings
        for bonus in bonuses
        if moment.situation is None or applies(bonus, moment.situation)
    ]


def upgrade_refusal(game: CardGame, soldier: Soldier, move: Upgrade, moment: Moment) -> Refusal | None:
    raises = _raises(game, soldier, move.card, moment)
    if not raises or (moment.soldiers and not any(other is soldier for other in moment.soldiers)):
        return Refusal(f"{soldier.name} has no bonus of '{move.card}' to upgrade now.", "CRD-2")
    given = (*moment.bonuses, *soldier.readied)
    once_a_turn = raises[0].timing == "turn" and f"{move.card} upgraded" in soldier.used
    if once_a_turn or any(
        bonus.source == raises[0].bonus.source and bonus.soldier in ("", soldier.name) for bonus in given
    ):
        return Refusal("That is upgraded already.", "CRD-2")
    return xp_refusal(game, soldier, UPGRADE_XP)


def upgrade(game: CardGame, soldier: Soldier, move: Upgrade, moment: Moment) -> None:
    name = next(card.name for card in cards_in_play(soldier) if card.id == move.card)
    game.record(Played(soldier.name, move.verb, name, rule="CRD-2"))
    pay_xp(game, soldier, UPGRADE_XP)
    soldier.used += (f"{move.card} upgraded",)
    for bonus, timing in _raises(game, soldier, move.card, moment):
        grant_bonus(game, soldier, bonus, timing)


def bonuses_from(game: CardGame, move: CardMove | Upgrade, moment: Moment) -> tuple[list[fx.Bonus], int]:
    """The bonuses that a legal move would give, and its price in XP."""
    soldier = game.state.soldier(move.soldier)
    if isinstance(move, Upgrade):
        return [each.bonus for each in _raises(game, soldier, move.card, moment)], UPGRADE_XP
    card = card_of(game, soldier, move)
    assert card is not None
    bonuses = [
        fx.bonus_of(card.name, effect, move.upgraded) for effect in card.effects if isinstance(effect, fx.Modifier)
    ]
    if move.on == str(moment.entered):
        lowered = [effect.amount for effect in card.effects if isinstance(effect, fx.LowerEntrance)]
        bonuses += [fx.Bonus(card.name, "entrance", -bracketed(amount, move.upgraded)) for amount in lowered]
    return bonuses, _price(card, isinstance(move, Use)).xp + UPGRADE_XP * move.upgraded
