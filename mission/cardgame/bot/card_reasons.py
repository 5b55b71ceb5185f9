"""Why the bot likes a card: the one effect of it that the bot values most in this position."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from cards import effects as fx
from cards.kinds import Playable, WeaponCard
from cards.names import plural
from cards.wording.effects import clause, sentence
from mission.cardgame.bot.fire import shots_left
from mission.cardgame.bot.hand import table_shares
from mission.cardgame.bot.outlook import Outlook
from mission.cardgame.bot.plays import Occasion, effects_worth, occasion_of, occasions_for, option_worths
from mission.cardgame.rules.moves import CardMove
from mission.cardgame.rules.state.game_state import Declared, Incoming

# What these effects do wherever the bot finds them worth anything.
PHRASES: dict[type[fx.Effect], str] = {
    fx.FetchLocation: "find a Location for the route",
    fx.GainXp: "bring XP",
    fx.LowerEntrance: "make the next Move cost fewer cards",
    fx.MoveTimer: "gain time",
    fx.Redirect: "turn the attack on a Soldier who can bear it better",
    fx.Shield: "stop the fire from outside",
    fx.StopReinforcements: "keep reinforcements away",
}

GRANTS = {"redraw": "take a Discard and Draw"}  # This Action's name cannot be used as a verb.


class Gain(NamedTuple):
    worth: float
    effect: fx.Effect
    occasion: Occasion
    is_certain: bool = True


def card_reason(look: Outlook, move: CardMove, card: Playable) -> str:
    gains = _gains(look, card.effects, occasion_of(look, move, card))
    best = max(gains, key=itemgetter(0), default=None)
    if best is None or best.worth <= 0:
        return f"The effects of {card.name} are worth more together than the card is in hand."
    if phrase := _phrase(look, best.effect, best.occasion):
        return f"{card.name} {'would' if best.is_certain else 'may'} {phrase}."
    return f"{card.name} is worth most here for this: {clause(sentence(best.effect))}."


def _gains(look: Outlook, effects: Sequence[fx.Effect], occasion: Occasion) -> Iterator[Gain]:
    """Each plain effect, with what it adds to the worth of the card."""
    for effect in effects:
        worth = effects_worth(look, [effect], occasion)
        match effect:
            case fx.RollTable():
                for share, row in table_shares(effect):
                    for gain in _gains(look, row.effects, occasion):
                        yield gain._replace(worth=share * gain.worth, is_certain=False)
            case fx.ChooseOne() if worth > 0:
                _, option = max(option_worths(look, effect, occasion), key=itemgetter(0))
                yield from _gains(look, option.effects, occasion)
            case fx.ForSoldiers() | fx.ForHostiles() if effect.pick in ("one", "each"):
                for each in occasions_for(look, effect, occasion):
                    yield from _gains(look, effect.effects, each)
            case fx.If() if worth > 0:
                yield from _gains(look, effect.effects, occasion)
            case _:
                yield Gain(worth, effect, occasion)


def _phrase(look: Outlook, effect: fx.Effect, occasion: Occasion) -> str | None:
    """Says what the effect achieves. Gives None where the card's own text says it best."""
    served, attack = occasion.served, look.state.answered()
    match effect, attack:
        case fx.Cancel(), _ if occasion.timing == "event":
            return "cancel an Event that does harm"
        case fx.Cancel(), Incoming():
            return f"stop the attack of {attack.hostile} on {attack.target}"
        case fx.Add() | fx.FixRoll() | fx.Ignore() | fx.Prevent() | fx.Spare(), Incoming():
            return f"soften the attack of {attack.hostile} on {attack.target}"
        case fx.Heal(), Incoming() if occasion.timing == "wounds":
            return f"lessen the Wounds from {attack.hostile}"
        case fx.Add() | fx.FixRoll() | fx.Spray(), Declared():
            return f"improve the odds of {attack.soldier}'s attack on {attack.foe}"
        case fx.Add(to="movement" | "entrance", where="this"), _:
            return f"make {served.name}'s Move cost fewer cards"
        case fx.Add(to="actions"), _:
            return f"let {served.name} do more this turn"
        case fx.Add(to="attack" | "cover-roll" | "dice", where="this", side="soldiers"), _:
            return f"improve the odds of {served.name}'s attacks"
        case fx.Grant(), _:
            return f"let {served.name} {GRANTS.get(effect.action, effect.action)} without spending an Action"
        case fx.Heal(), _:
            return f"heal {served.name}, who has {served.health} of {served.card.health} Health"
        case fx.Draw(), _:
            return f"bring more cards to {served.name}, who holds {served.hand_count}"
        case fx.GainAmmo(fuel=True), _:
            return f"bring fuel to {served.name}"
        case fx.GainAmmo(), _:
            weapons = [item for item in served.gear if isinstance(item.card, WeaponCard) and item.card.takes_ammo]
            lowest = min(weapons, key=shots_left)
            return (
                f"bring ammo to {served.name}, whose {lowest.card.name} has {plural(shots_left(lowest), 'load')} left"
            )
        case fx.RemoveSuppress(), _:
            return f"save {served.name} an Action on recovering"
        case fx.InflictSuppress(), _:
            return f"suppress {occasion.on}"
        case fx.Aimed(), _:
            return f"strike {occasion.on}"
    return PHRASES.get(type(effect))
