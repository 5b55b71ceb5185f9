"""A review's findings, in the words that the terminal and the browser share."""

from collections.abc import Iterator

from cards.names import plural
from mission.cardgame.odds.attacks import percent
from mission.cardgame.review.luck import Luck
from mission.cardgame.review.review import Chance, Costly, Findings

UNUSUAL = 0.1  # Dice are called kind or harsh only when as good or as bad a run is this rare.
LEANING = 0.25  # A run that is this rare is called a little kind or a little harsh.


def chance_span(chance: Chance) -> str:
    return f"{chance.interval[0]:.0%} to {chance.interval[1]:.0%}"


def cost_words(costly: Costly) -> str:
    low, high = costly.interval
    return f"about {100 * costly.cost:.0f} points ({100 * low:.0f} to {100 * high:.0f})"


def method(found: Findings) -> str:
    play_outs = min(chance.play_outs for chance in found.chances)
    return f"If the bot played on from each turn's start: {plural(play_outs, 'play-out')} each, with 95% intervals."


def has_a_course(found: Findings) -> bool:
    """Whether the chance can be seen to have moved: two turns differ by more than their intervals."""
    lows, highs = ([each.interval[end] for each in found.chances] for end in (0, 1))
    return bool(lows) and max(lows) > min(highs)


def steady_chance(found: Findings) -> str:
    low, high = (f"{edge(each.chance for each in found.chances):.0%}" for edge in (min, max))
    if len(found.chances) == 1:
        return f"At the start, the bot would have won about {low} of the time."
    about = low if low == high else f"{low} to {high}"
    return f"It stayed at about {about}, and no turn's change can be told from chance."


def choices_words(found: Findings) -> str:
    if not found.differing:
        return f"The bot would have made the same {plural(found.choices, 'choice')}, so it has no better move to offer."
    differing = f"The bot would have played otherwise at {found.differing} of {plural(found.choices, 'choice')}."
    if not found.complete:
        return f"{differing} They have not all been weighed."
    if not found.costliest:
        return f"{differing} None cost enough to be told from chance."
    return f"{differing} Fresh play-outs bear it out at {len(found.costliest)}."


def dice_lines(found: Findings) -> Iterator[str]:
    team = found.team
    hits = f" and {plural(team.hits, 'Hit')} on targets" if team.hits else ""
    kills, wounds = plural(team.kills, "Kill"), plural(team.wounds, "Wound")
    yield f"In all, with what cards did, the team made {kills}{hits}, and took {wounds}."
    if luck := found.team_dice:
        rolled = f"{luck.rolled} Kills and Hits" if team.hits and luck.rolled > 1 else plural(luck.rolled, "Kill")
        yield f"Your dice were {_verdict(luck)}: {_figures(luck, rolled)}"
    if luck := found.hostile_dice:
        yield f"The Hostiles' dice were {_verdict(luck)}: {_figures(luck, plural(luck.rolled, 'Wound'))}"
    if not (found.team_dice or found.hostile_dice):
        yield "There is no attack roll to judge."


def _verdict(luck: Luck) -> str:
    rarity, word = min((1 - luck.harsher, "kind to you"), (1 - luck.kinder, "harsh on you"))
    return word if rarity < UNUSUAL else f"a little {word}" if rarity < LEANING else "ordinary"


def _figures(luck: Luck, rolled: str) -> str:
    return (
        f"{rolled} in {plural(luck.attacks, 'attack')}, against {luck.expected:.1f} on average. Rolled again, they "
        f"would go better for you {percent(luck.kinder)} of the time, and worse {percent(luck.harsher)}."
    )
