"""Playing Action cards, and using skills, gear and retained cards (CRD-1, CRD-2, CRD-4)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards import effects as fx
from cards.kinds import FREE, ActionCard, Playable
from cards.notation import bracketed
from mission.cardgame.rules.combat.hostile_attacks import can_reach
from mission.cardgame.rules.combat.hostiles import show_manual_text
from mission.cardgame.rules.combat.targeting import foe_refusal
from mission.cardgame.rules.effects.bans import playing_ban
from mission.cardgame.rules.effects.copies import renew
from mission.cardgame.rules.effects.handlers.hostiles import strike_refusal
from mission.cardgame.rules.effects.handlers.registry import would_do_nothing
from mission.cardgame.rules.effects.modifiers import Situation, has_trait, holds, table_holds, traits_of
from mission.cardgame.rules.effects.resolving import run
from mission.cardgame.rules.effects.staying_events import nearest_event
from mission.cardgame.rules.effects.triggers import OF_THE_PLACE
from mission.cardgame.rules.effects.using_cards import home_of, note_use, shared_abilities, usable_now, use_refusal
from mission.cardgame.rules.effects.xp_upgrades import UPGRADE_XP, raises_of, upgrade_refusal
from mission.cardgame.rules.moves import CardMove, Play, UpgradeBonus, Use
from mission.cardgame.rules.state.effect_steps import Cause, Window, steps_of
from mission.cardgame.rules.state.game_state import Incoming, Soldier
from mission.cardgame.rules.state.kit_cache import Kit, hand_of, kit_of
from mission.cardgame.rules.state.log_events import Played
from mission.cardgame.rules.turn.costs import cost_refusal, owed_steps, pay, suppressed, xp_within_reach
from mission.cardgame.rules.turn.hands import held_card, not_held
from mission.cardgame.rules.turn.piles import set_aside, take_from_hand
from mission.cardgame.rules.turn.timing import TIMING_WORDS, Moment
from mission.core.errors import Refusal

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def card_of(game: CardGame, soldier: Soldier, move: CardMove) -> Playable | None:
    if isinstance(move, Use):
        return usable_now(game, soldier).get(move.card)
    card = held_card(game, soldier, move.card)
    return card if isinstance(card, ActionCard) else None


def _card_refusal(game: CardGame, soldier: Soldier, card: Playable, in_play: bool, moment: Moment) -> Refusal | None:
    if card.timings.isdisjoint(moment.timings):
        return Refusal(f"{card.name} is played {TIMING_WORDS[card.timing]}.", "CRD-1")
    if not soldier.health and card.timing != "falling":
        return Refusal(f"{soldier.name} is being Downed.", "WND-1")
    if not in_play and game.setup.has_bans and (ban := playing_ban(game.state, soldier, card)):
        return ban
    if card.when and (moment.situation or card.timing == "turn"):
        situation = moment.situation or Situation(traits_of(game.state, soldier.space))
        if not holds(card.when, situation):
            return Refusal(f"The condition of {card.name} does not hold.", "CRD-1")
    if card.when and not table_holds(
        game.state,
        card.when,
        moment.soldiers or [soldier],
        moment.entered or moment.space or soldier.space,
        card.timing,
    ):
        return Refusal(f"The condition of {card.name} does not hold.", "CRD-1")
    if card.aimed and soldier.suppress:
        return suppressed(soldier)
    return use_refusal(game, soldier, card, moment) if in_play else None


def _price(card: Playable, in_play: bool) -> fx.Cost:
    """A retained card's price was paid when it was played."""
    return FREE if in_play and isinstance(card, ActionCard) else card.pay


def _served(game: CardGame, soldier: Soldier, card: Playable, upgraded: bool, moment: Moment) -> list[Soldier]:
    """The Soldiers that the card can be played on now. In a reaction, they are those whom the moment concerns."""
    who = card.who if type(card.who) is str else card.serves(upgraded)
    if who == "you":
        return [soldier] if not moment.soldiers or soldier in moment.soldiers else []
    anywhere, self_too = who in ("any", "other"), who in ("any", "here")
    served = []
    for other in moment.soldiers or game.state.team:
        if (anywhere or other.space == soldier.space) and (self_too or other is not soldier):
            served.append(other)
    return served


def _cause(
    game: CardGame, soldier: Soldier, card: Playable, served: Soldier, on: str, upgraded: bool, moment: Moment
) -> Cause:
    untested = card.when if card.timing in ("attack", "entrance") and moment.situation is None else None
    space = moment.space if moment.space and card.timing in OF_THE_PLACE else served.space
    if card.timing == "entrance":  # A real card is named ahead of the Move, which is taken to go onward.
        ahead = served.space + game.state.direction
        space = moment.entered or (ahead if game.state.has_card(ahead) else space)
    return Cause(
        card.name,
        (served.name,),
        home_of(game.state, card, space),
        soldier.name,
        on,
        upgraded,
        card.timing,
        untested,
        moment.subject,
        moment.situation,
    )


def _worth_refusal(
    game: CardGame, soldier: Soldier, card: Playable, served: Soldier, on: str, upgraded: bool, moment: Moment
) -> Refusal | None:
    """Why the card would do nothing there, or may not be used there again."""
    if card.per_location and game.state.spent.count(_on_location(card, served, on)) >= card.per_location:
        return Refusal(f"The limit for {card.name} is {card.per_location} per Location.", "CRD-12")
    if served.card.kind != "player" and card.may_do_nothing and _only_draws(card):
        return Refusal(f"{served.name} has no hand to draw into.", "CRD-13")
    if (
        card.may_do_nothing
        and not card.manual
        and would_do_nothing(game, card.effects, _cause(game, soldier, card, served, on, upgraded, moment))
    ):
        return Refusal(f"{card.name} would do nothing now.", "CRD-13")
    return None


def _only_draws(card: Playable) -> bool:
    return bool(card.effects and not card.manual) and all(
        isinstance(each, fx.Draw) or (isinstance(each, fx.FetchLocation) and not (each.card or each.search))
        for each in card.effects
    )


def _on_location(card: Playable, served: Soldier, on: str) -> str:
    return f"{card.id} on {on if card.aim == 'space' else served.space}"


def _first_served(soldier: Soldier, served: Sequence[Soldier]) -> Soldier:
    for other in served:
        if other is soldier:
            return soldier
    return served[0]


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
    if card.aim == "soldier":
        # A move that names nobody is played on the card's user.
        named = next((other for other in served if on == ("" if other is soldier else other.name)), None)
        if named is None:
            return Refusal(f"{card.name} cannot serve {on or soldier.name} now.", "CRD-2")
        return _worth_refusal(game, soldier, card, named, on, upgraded, moment)
    if card.aim == "foe":
        refusal = _strike_refusal(game, soldier, card, on, upgraded)
    else:
        refusal = _space_refusal(game, soldier, card, on) if card.aim == "space" else _redirect_refusal(game, card, on)
    if refusal or not (card.may_do_nothing or card.per_location):
        return refusal
    return _worth_refusal(game, soldier, card, _first_served(soldier, served), on, upgraded, moment)


def _space_refusal(game: CardGame, soldier: Soldier, card: Playable, on: str) -> Refusal | None:
    if not (on.isdigit() and game.state.has_card(int(on))):
        return Refusal(f"Space {on} holds no card.", "CRD-5")
    for effect in card.lowers:
        if effect.where == "near" and abs(int(on) - soldier.space) > 1:
            return Refusal(f"Space {on} is not next to {soldier.name}.", "CRD-5")
        if effect.location and not has_trait(effect.location, traits_of(game.state, int(on))):
            return Refusal(f"Space {on} is no {effect.location} Location.", "CRD-5")
    return None


def _redirect_refusal(game: CardGame, card: Playable, on: str) -> Refusal | None:
    state = game.state
    incoming = state.pending[0] if state.pending else None
    if isinstance(incoming, Incoming) and (hostile := state.hostile(incoming.hostile)):
        here = any(isinstance(effect, fx.Redirect) and effect.here for effect in card.effects)
        for other in state.soldiers_in(state.soldier(incoming.target).space) if here else state.team:
            if other.name == on != incoming.target and can_reach(game, hostile, other):
                return None
    return Refusal(f"The attack cannot be turned on {on}.", "CRD-5")


def _strike_refusal(game: CardGame, soldier: Soldier, card: Playable, on: str, upgraded: bool) -> Refusal | None:
    foe = game.state.foe(on)
    if foe is None:
        return Refusal(f"{card.name} needs a Hostile or a target in play.", "ATK-1")
    refusal = foe_refusal(game, foe)
    for effect in card.aimed:
        refusal = refusal or strike_refusal(game, soldier, foe, effect, card.name, upgraded)
    return refusal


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
        return Refusal(f"{card.name} does not serve {(moment.soldiers or [soldier])[0].name}.", "CRD-2")
    return cost_refusal(
        game, soldier, _price(card, in_play), UPGRADE_XP * move.upgraded, held=not in_play
    ) or _aim_refusal(game, soldier, card, move.on, move.upgraded, served, moment)


def has_card_for(game: CardGame, soldier: Soldier, timing: str) -> bool:
    """Whether the Soldier has any card for this timing. If not, the slower `card_moves` can be skipped."""
    if soldier.hand and timing in hand_of(soldier).by_timing:
        return True
    return timing in kit_of(soldier).timings or timing in game.setup.shared_ability_timings or bool(game.setup.physical)


def card_moves(
    game: CardGame, soldier: Soldier, moment: Moment, kit: Kit | None = None
) -> list[CardMove | UpgradeBonus]:
    """Lists the moves that `play_refusal` and `upgrade_refusal` allow, making each check only once."""
    moves: list[CardMove | UpgradeBonus] = []
    timings = moment.timings
    for timing in timings if soldier.hand else ():  # Only real hands have several timings, and they list no cards.
        if cards := hand_of(soldier).by_timing.get(timing):
            for card in cards.values():
                moves += _ways(game, soldier, card, Play, moment)
    kit = kit or kit_of(soldier)
    if not kit.timings.isdisjoint(timings):
        for usable in kit.usable.values():
            if not usable.timings.isdisjoint(timings):
                moves += _ways(game, soldier, usable, Use, moment)
        for card_id, raisable in kit.raisable.items():
            if not raisable.raises.keys().isdisjoint(timings):
                move = UpgradeBonus(soldier.name, card_id)
                if not upgrade_refusal(game, soldier, move, moment):
                    moves.append(move)
    if game.setup.has_shared_abilities:
        for power in shared_abilities(game, soldier).values():
            if not power.timings.isdisjoint(timings):
                moves += _ways(game, soldier, power, Use, moment)
    return moves


def _ways(game: CardGame, soldier: Soldier, card: Playable, kind: type[CardMove], moment: Moment) -> list[CardMove]:
    ways: list[CardMove] = []
    in_play = kind is Use
    price = _price(card, True) if in_play else card.pay
    is_aimed = card.aimed
    if price is not FREE and (price.actions > soldier.actions or cost_refusal(game, soldier, price, held=not in_play)):
        return ways
    if is_aimed and (soldier.suppress or not (game.state.hostiles or game.state.all_targets)):
        return ways
    conditional = in_play or card.when or is_aimed or not soldier.health or game.setup.has_bans
    if conditional and _card_refusal(game, soldier, card, in_play, moment):
        return ways
    xp = price.xp + UPGRADE_XP
    can_upgrade = card.upgradable and (xp <= soldier.xp or xp <= xp_within_reach(game, soldier))
    for_soldier, always_works = card.aim == "soldier", not (card.may_do_nothing or card.per_location)
    if for_soldier and always_works and card.who == "you":
        if not moment.soldiers or soldier in moment.soldiers:
            ways.append(kind(soldier.name, card.id, "", False))
            if can_upgrade:
                ways.append(kind(soldier.name, card.id, "", True))
        return ways
    for upgraded in (False, True) if can_upgrade else (False,):
        served = _served(game, soldier, card, upgraded, moment)
        if for_soldier:
            for other in served:
                on = "" if other is soldier else other.name
                if always_works or not _worth_refusal(game, soldier, card, other, on, upgraded, moment):
                    ways.append(kind(soldier.name, card.id, on, upgraded))
        elif served:
            for on in aims(game, card):
                if not _aim_refusal(game, soldier, card, on, upgraded, served, moment):
                    ways.append(kind(soldier.name, card.id, on, upgraded))
    return ways


def _served_by(game: CardGame, soldier: Soldier, card: Playable, move: CardMove, moment: Moment) -> Soldier:
    if card.aim == "soldier" and move.on:
        return game.state.soldier(move.on)
    return _first_served(soldier, _served(game, soldier, card, move.upgraded, moment))


def is_wasted(game: CardGame, move: CardMove, moment: Moment) -> bool:
    """Whether a legal move would do nothing, as healing the unhurt does."""
    soldier = game.state.soldier(move.soldier)
    card = card_of(game, soldier, move)
    assert card is not None
    cause = _cause(game, soldier, card, _served_by(game, soldier, card, move, moment), move.on, move.upgraded, moment)
    return not (card.manual or card.always) and would_do_nothing(game, _whatever_is_rolled(card.effects), cause)


def _whatever_is_rolled(effects: fx.Effects) -> fx.Effects:
    """The effects, with each roll table replaced by the effects of all its rows."""
    parts = (each.parts().values() if isinstance(each, fx.RollTable) else [(each,)] for each in effects)
    return tuple(effect for rows in parts for row in rows for effect in row)


def play_card(game: CardGame, soldier: Soldier, move: CardMove, moment: Moment) -> None:
    card, in_play = card_of(game, soldier, move), isinstance(move, Use)
    assert card is not None
    rule = "CRD-2" if move.upgraded else "CRD-4" if in_play and isinstance(card, ActionCard) else "CRD-1"
    game.record(Played(soldier.name, move.verb, card.name, move.on, move.upgraded, rule=rule))
    state = game.state
    served = _served_by(game, soldier, card, move, moment)
    event = nearest_event(state, card.printed_on, soldier.space) if in_play and state.lasting else 0
    if state.pending and isinstance(window := state.pending[0], Window):
        state.revise(replace(window, used=(*window.used, f"{soldier.name} {card.id}")))
    unpaid = pay(game, soldier, _price(card, in_play), UPGRADE_XP * move.upgraded)
    if in_play:
        note_use(game, soldier, card)
    elif isinstance(card, ActionCard):
        take_from_hand(game, soldier, card)
        if card.retain is None:
            set_aside(game, card)
        else:
            renew(state, card, soldier.name, soldier.retained.count(card))
            soldier.retained += (card,)
            soldier.used += (card.id,)
    if card.per_location:
        state.spent += (_on_location(card, served, move.on),)
    cause = _cause(game, soldier, card, served, move.on, move.upgraded, moment)
    cause = replace(cause, event=event) if event else cause
    run(game, (owed_steps(unpaid, cause, soldier) if unpaid else []) + steps_of(card.effects, cause))
    show_manual_text(game, card)


def bonuses_from(game: CardGame, move: CardMove | UpgradeBonus, moment: Moment) -> tuple[list[fx.Bonus], int]:
    """The bonuses that a legal move would give, and its price in XP."""
    soldier = game.state.soldier(move.soldier)
    if isinstance(move, UpgradeBonus):
        return [each.bonus for each in raises_of(game, soldier, move.card, moment)], UPGRADE_XP
    card = card_of(game, soldier, move)
    assert card is not None
    bonuses = [
        fx.bonus_of(card.name, effect, move.upgraded) for effect in card.effects if isinstance(effect, fx.Modifier)
    ]
    if moment.entered:
        lowers = (each for each in card.effects if isinstance(each, fx.LowerEntrance))
        lowered = [each.amount for each in lowers if each.where == "here" or move.on == str(moment.entered)]
        bonuses += [fx.Bonus(card.name, "entrance", -bracketed(amount, move.upgraded)) for amount in lowered]
    return bonuses, _price(card, isinstance(move, Use)).xp + UPGRADE_XP * move.upgraded
