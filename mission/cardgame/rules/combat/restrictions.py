"""The printed keywords that forbid an attack or a Move. A game with none of them never loads this."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.kinds import WeaponCard
from cards.names import plural
from cards.notation import numbers
from mission.cardgame.rules.combat.soldier_attacks import needs_discard
from mission.cardgame.rules.combat.tactics import engage_cost
from mission.cardgame.rules.combat.targeting import attack_price, attack_situation, foe_traits
from mission.cardgame.rules.effects.bans import attacking_ban, moving_ban
from mission.cardgame.rules.effects.lasting import has, is_deployed
from mission.cardgame.rules.effects.modifiers import cards_in_play, has_trait, traits_of
from mission.cardgame.rules.seam import RouteRule
from mission.cardgame.rules.state.game_state import Foe, Hostile, Shot, Soldier
from mission.cardgame.rules.turn.costs import team_cards, xp_refusal
from mission.cardgame.rules.turn.gear import loaded_item
from mission.core.errors import Refusal

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


PROOF_AGAINST_MELEE = frozenset(("structure", "vehicle", "aircraft"))


class Restrictions(RouteRule):
    def blocks_fire(self, game: CardGame, origin: int, space: int, indirect: bool) -> Refusal | None:
        card = game.state.route[space - 1].card
        if origin == space or card is None or not card.sheltered:
            return None
        if card.open_to and has_trait(card.open_to, traits_of(game.state, origin)):
            return None
        return Refusal(f"No attack comes into {card.name} from there.", "LOC-10")

    def forbids_move(self, game: CardGame, soldier: Soldier, space: int) -> Refusal | None:
        state = game.state
        card = state.route[soldier.space - 1].card
        if game.setup.has_bans and (refusal := moving_ban(state, soldier, space)):
            return refusal
        if card and card.pins and state.hostiles_in(soldier.space):
            return Refusal(f"No Soldier leaves {card.name} while it holds Hostiles.", "LOC-10")
        for hostile in state.hostiles:
            if hostile.card.bars and space == hostile.space + state.direction:
                return Refusal(f"{hostile.name} bars the way to space {space}.", "LOC-10")
        return None

    def forbids_attack(self, game: CardGame, soldier: Soldier, foe: Foe, shot: Shot) -> Refusal | None:
        if game.setup.has_bans and (refusal := _ban_or_price(game, soldier, foe, shot)):
            return refusal
        return _foe_refusal(game, soldier, foe, shot) or _weapon_refusal(game, soldier, foe, shot)


def _ban_or_price(game: CardGame, soldier: Soldier, foe: Foe, shot: Shot) -> Refusal | None:
    state = game.state
    ban = attacking_ban(state, soldier, foe, attack_situation(state, soldier, foe, shot))
    return ban or xp_refusal(game, soldier, attack_price(state, soldier, foe, shot))


def _foe_refusal(game: CardGame, soldier: Soldier, foe: Foe, shot: Shot) -> Refusal | None:
    state = game.state
    if shot.melee and (proof := foe_traits(state, foe) & PROOF_AGAINST_MELEE):
        return Refusal(f"A melee weapon cannot attack {foe.name}, a {min(proof).title()}.", "HTH-2")
    if not isinstance(foe, Hostile):
        span = state.printed(foe).range
        if span is not None and abs(foe.space - soldier.space) not in numbers(span):
            return Refusal(f"{foe.name} can be attacked only from range {span}.", "KEY-6")
        return None
    only = foe.card.attacks
    if only and not any(kind.lower() == shot.mode or kind.lower() in shot.traits for kind in only):
        return Refusal(f"Only {' or '.join(only)} attacks can harm {foe.name}.", "KEY-6")
    close = shot.melee or shot.weapon == "unarmed"
    if foe.quarry and state.objective.card.capture and not close:
        return Refusal(f"{foe.name} must be captured, so only a hand-to-hand attack will do.", "OBJ-19")
    if close and engage_cost(state, soldier) and not has(state, "engaged", soldier.name, foe.id):
        return Refusal(f"{soldier.name} must engage {foe.name} first.", "HTH-1")
    return None


def _weapon_refusal(game: CardGame, soldier: Soldier, foe: Foe, shot: Shot) -> Refusal | None:
    state, item = game.state, loaded_item(soldier, shot.weapon)
    if item is None or not isinstance(weapon := item.card, WeaponCard) or weapon.is_plain:
        return None
    if weapon.fuel and item.counters < shot.dice:
        return Refusal(f"{weapon.name} has fuel for only {plural(item.counters, 'roll')}.", "CST-2")
    mounts = [game.known_cards()[card_id].name for card_id in weapon.mounts if card_id in game.known_cards()]
    if weapon.mounts and not any(
        is_deployed(state, mate, name) for mate in state.soldiers_in(soldier.space) for name in mounts
    ):
        return Refusal(f"{' or '.join(mounts or weapon.mounts)} must be deployed first.", "KEY-4")
    held = soldier.hand_count if soldier.card.kind == "player" else team_cards(state)
    if not held and needs_discard(state, soldier, foe, weapon, shot):
        return Refusal(f"Another attack with {weapon.name} costs a discard, and there is none.", "KEY-4")
    style = next((style for mode, style in weapon.styles.items() if mode == shot.mode), None)
    if style is None:
        return None
    carried = {name for card in cards_in_play(soldier) for name in (card.id, *card.trait_set)}
    if style.needs and carried.isdisjoint(need.lower() for need in style.needs):
        return Refusal(f"That mode of {weapon.name} needs {' or '.join(style.needs)}.", "HTH-2")
    return xp_refusal(game, soldier, style.xp)
