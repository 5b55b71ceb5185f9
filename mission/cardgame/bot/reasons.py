"""Why the bot likes a move, in a line."""

from cards.names import plural
from mission.cardgame.bot.card_reasons import card_reason
from mission.cardgame.bot.outlook import Option, Outlook
from mission.cardgame.bot.travel import goal
from mission.cardgame.odds.attacks import attack_odds, percent
from mission.cardgame.rules.effects.playing_cards import card_of
from mission.cardgame.rules.moves import Attack, CardMove, Walk
from mission.cardgame.rules.route.locations import placing_refusal
from mission.cardgame.rules.state.game_state import Hostile

WORDS = {
    "activate": "The team is as ready for the Objective as the timer allows.",
    "choose": "It is the best of what the card offers.",
    "deploy": "The weapon does more from here once it is deployed.",
    "engage": "Hand to hand is the best attack from here.",
    "evade": "It is cheaper to be rid of it than to fight it.",
    "deed": "A rule of this mission calls for it.",
    "dig": "The route needs a Location, and the team holds none.",
    "discard": "A new card is likely to be of more use.",
    "draw": "The rest of the hand is worth keeping.",
    "end": "Nothing that is left gains more than it costs.",
    "fare": "The cards in hand are too few for the next Entrance cost.",
    "give": "A team-mate has nothing left to fire.",
    "pass": "Nothing that could be done instead gains more than it costs.",
    "pay": "It is worth more than the XP.",
    "pay fare": "Something must be discarded, and the team needs this least.",
    "place": "The route must grow, and this Location costs the team least.",
    "recover": "A suppressed Soldier can do nothing else.",
    "redraw": "A fresh hand is the best use of this Action.",
    "reload": "The weapon is empty, and will be needed.",
    "shed": "The Soldier carries too much to move, and needs this least.",
    "upgrade": "The larger bonus is worth its XP here.",
}


def reason_for(look: Outlook, option: Option | None) -> str:
    if option is None or option[0] <= 0:
        return "It seems to gain less than it costs."
    why = option[2]
    if look.game.setup.hidden_hands and not look.state.pending and not placing_refusal(look.game):
        return "If you hold a Location, place it first." + ("" if why == "dig" else f" {_words(look, option)}")
    return _words(look, option)


def _words(look: Outlook, option: Option) -> str:
    _, move, why = option
    if isinstance(move, Attack):
        return _attack_words(look, move)
    if isinstance(move, Walk):
        soldier = look.soldiers[move.soldier]
        aim = goal(look, soldier)
        if abs(aim - move.space) >= abs(aim - soldier.space):
            return f"It takes {soldier.name} out of the line of fire."
        return f"{soldier.name} is needed in space {aim}, with {plural(look.turns_left, 'turn')} left."
    if isinstance(move, CardMove) and (card := card_of(look.game, look.soldiers[move.soldier], move)):
        return card_reason(look, move, card)
    return WORDS[why]


def _attack_words(look: Outlook, move: Attack) -> str:
    foe, odds = look.state.foe(move.foe), attack_odds(look.game, move)
    assert foe is not None
    result = "a Kill" if isinstance(foe, Hostile) else "a Hit"
    chance = f": {percent(odds.kill)} for {result}." if odds else "."
    if not isinstance(foe, Hostile):
        return f"{foe.name} must be destroyed{chance}"
    if look.must_go(foe) or look.must_be_silenced(foe):
        role = "stands between the team and the Objective"
    else:
        role = f"is about to attack {foe.target}" if foe.active and look.stakes(foe).harm_now else "will be trouble"
    return f"{foe.name} {role}{chance}"
