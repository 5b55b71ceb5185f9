"""Lists every well-formed move of a verb, legal or not, so that typed words can be matched against them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from cards.kinds import ActionCard, LocationCard, Playable, WeaponCard
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat.soldier_attacks import ready_weapons
from mission.cardgame.rules.effects.modifiers import cards_in_play
from mission.cardgame.rules.effects.playing_cards import aims
from mission.cardgame.rules.effects.using_cards import usable_now
from mission.cardgame.rules.state.game_state import Soldier
from mission.cardgame.rules.turn.hands import discardable
from mission.core.moves import Move, Pass

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame

BARE: dict[str, Move] = {move.verb: move for move in (m.EndTurn(), Pass(), m.Pay(), m.DrawUp(), m.Concede())}
BY_SOLDIER_ALONE = {kind.verb: kind for kind in (m.Recover, m.Redraw, m.Activate, m.Remove)}
WITH_WORDS = (
    "move",
    "attack",
    "reload",
    "discard",
    "place",
    "play",
    "use",
    "upgrade",
    "drop",
    "give",
    "do",
    "deploy",
    "engage",
    "evade",
    "choose",
)
VERBS = (*BARE, *BY_SOLDIER_ALONE, *WITH_WORDS, "fix", "declare", "side")


def candidates(game: CardGame, verb: str) -> Iterator[Move]:
    if verb in BARE:
        yield BARE[verb]
    elif verb == "declare":
        yield from (m.Declare("success"), m.Declare("failure"))
    elif verb == "choose":
        yield from (move for move in game.moves() if isinstance(move, m.ChooseOption))
    elif verb in ("fix", "side"):
        return  # A fix may have any numbers, so fixes cannot be listed. Both verbs have parsers of their own.
    else:
        for soldier in sorted(game.state.soldiers, key=lambda soldier: soldier.status != "in play"):
            yield from _for_soldier(game, soldier, verb)


def _for_soldier(game: CardGame, soldier: Soldier, verb: str) -> Iterator[Move]:
    state, name = game.state, soldier.name
    gear = {item.card.id: item.card for item in soldier.gear}
    weapons = {card.id: card for card in gear.values() if isinstance(card, WeaponCard)}
    hand = game.known_cards().values() if game.setup.hidden_hands and soldier.card.kind == "player" else soldier.hand
    match verb:
        case "move":
            for space in sorted(state.route, key=lambda space: abs(space.number - soldier.space - state.direction)):
                yield m.Walk(name, space.number)
        case "attack":
            for foe in state.foe_names():
                for weapon in (weapons | ready_weapons(soldier)).values():
                    yield from (m.Attack(name, foe, weapon.id, mode) for mode in weapon.modes)
        case "reload":
            yield from (m.Reload(name, weapon) for weapon in weapons)
        case "discard":
            yield from (m.Discard(name, card_id) for card_id in discardable(soldier))
        case "place":
            yield from (m.Place(name, card.id) for card in hand if isinstance(card, LocationCard))
        case "play":
            for card in hand:
                if isinstance(card, ActionCard):
                    yield from _ways(game, m.Play, name, card)
        case "use":
            for usable in usable_now(game, soldier).values():
                yield from _ways(game, m.Use, name, usable)
        case "upgrade":
            yield from (m.UpgradeBonus(name, card.id) for card in cards_in_play(soldier) if card.always)
        case "drop":
            yield from (m.Drop(name, card_id) for card_id in gear)
        case "give":
            for mate in state.soldiers:
                if mate is not soldier:
                    yield from (m.Give(name, card_id, mate.name) for card_id in gear)
                    yield from (m.Give(name, card_id, mate.name, ammo=True) for card_id in weapons)
        case "deploy":
            yield from (m.Deploy(name, card_id) for card_id in gear)
        case "engage" | "evade":
            yield from ((m.Engage if verb == "engage" else m.Evade)(name, hostile.name) for hostile in state.hostiles)
        case "do":
            for rule in game.setup.rules:
                yield from rule.deeds(game, soldier)
        case _:
            yield BY_SOLDIER_ALONE[verb](name)


def _ways(game: CardGame, kind: type[m.CardMove], soldier: str, card: Playable) -> Iterator[Move]:
    for upgraded in (False, True):
        for on in aims(game, card) or [""]:
            yield kind(soldier, card.id, "" if on == soldier and card.aim == "soldier" else on, upgraded)
