"""The Soldier turn, in the order in which a careful player takes it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from cards import effects as fx
from cards.kinds import Playable
from mission.cardgame.bot.effect_choices import BARELY
from mission.cardgame.bot.fire import attack_options, reload_option
from mission.cardgame.bot.hand import must_dig
from mission.cardgame.bot.odds import per_card
from mission.cardgame.bot.outlook import Option, Outlook
from mission.cardgame.bot.plays import card_option, play_option
from mission.cardgame.bot.tactics import evade_option, preparing_option, shedding_options
from mission.cardgame.bot.travel import activate_option, is_ready_to_place, place_options, walk_worth
from mission.cardgame.bot.upkeep import gift_options, redraw_worth
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.effects.playing_cards import card_of
from mission.cardgame.rules.route.locations import placing_refusal
from mission.core.moves import Move

FIRST, AMONG_ACTIONS, LAST = range(3)


@per_card
def _when(card: Playable) -> int:
    """A card that improves Actions is played before them. One that makes up for their failures is played after."""
    effects = list(fx.walk(card.effects))
    if card.pay.actions or card.aimed:
        return AMONG_ACTIONS
    for effect in effects:
        if isinstance(effect, fx.Shield | fx.Hold | fx.StopReinforcements) or card.timing == "attack-step":
            return LAST
        if isinstance(effect, fx.Grant) and effect.action in ("attack", "move"):
            return LAST
        if isinstance(effect, fx.Add) and effect.to in ("actions", "cover") and effect.side == "soldiers":
            return LAST
    return FIRST


def _redraw_option(look: Outlook, move: m.Redraw) -> Option:
    worth, why = redraw_worth(look, look.soldiers[move.soldier])
    return worth, move, why


def stages(look: Outlook) -> Iterator[list[Option]]:
    game, soldiers = look.game, look.soldiers
    listed: defaultdict[type[Move], list[Any]] = defaultdict(list)
    for move in game.moves():
        listed[type(move)].append(move)
    cards: tuple[list[tuple[m.CardMove, Playable]], ...] = ([], [], [])
    for played in listed[m.Play] + listed[m.Use]:
        if card := card_of(game, soldiers[played.soldier], played):
            cards[_when(card)].append((played, card))

    if m.Deed in listed:
        yield [(9.0, deed, "deed") for deed in listed[m.Deed] if look.advice(soldiers[deed.soldier]) == deed]
    upgrades = [play_option(look, move) for move in listed[m.UpgradeBonus]]
    yield [card_option(look, move, card) for move, card in cards[FIRST]] + upgrades
    if m.Recover in listed:
        yield [(1.0, move, "recover") for move in listed[m.Recover]]
    if m.Place in listed:
        yield place_options(look, listed[m.Place])
    elif m.Redraw in listed and must_dig(look) and not placing_refusal(game) and is_ready_to_place(look):
        # First, so that the team still has its Actions when the Location is found.
        yield [option for move in listed[m.Redraw] if (option := _redraw_option(look, move))[2] == "dig"]
    if m.Activate in listed:
        yield [activate_option(look, max(listed[m.Activate], key=lambda move: soldiers[move.soldier].actions))]
    if game.setup.has_bans:
        yield shedding_options(look, listed[m.Drop])

    options = attack_options(look, listed[m.Attack]) if listed[m.Attack] else []
    options += [(walk_worth(look, soldiers[walk.soldier], walk.space), walk, "move") for walk in listed[m.Walk]]
    options += [_redraw_option(look, move) for move in listed[m.Redraw]]
    options += [reload_option(look, move) for move in listed[m.Reload]]
    options += [preparing_option(look, move) for move in listed[m.Deploy] + listed[m.Engage]]
    yield options + [card_option(look, move, card) for move, card in cards[AMONG_ACTIONS]]

    yield [card_option(look, move, card) for move, card in cards[LAST]]
    if m.Evade in listed:
        yield [evade_option(look, move) for move in listed[m.Evade]]
    yield gift_options(look, listed[m.Give])
    yield [(BARELY, move, "end") for move in listed[m.EndTurn]]
