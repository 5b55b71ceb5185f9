"""A campaign's data in words, for every screen."""

from collections import Counter
from collections.abc import Iterator, Mapping

from cards.kinds import AnyCard
from cards.names import plural
from mission.campaign.rules import roster
from mission.campaign.rules.campaign import BETWEEN_MISSIONS, Campaign
from mission.campaign.rules.plan import Carry, Change, Consequence, Grade, Medal, OutcomeTable, Plan, Stage
from mission.campaign.rules.progress import OUTCOME_WORDS, Fate, JournalEntry, Veteran
from mission.cardgame.rules.state.game_state import STATUS_WORDS

NUMBERS = {
    "resources": "Resources",
    "time": "Time",
    "loadout": "Loadout",
    "hostile_value": "Hostile value everywhere",
    "objective_value": "Hostile value at the Objective",
}
WHEN = {"success": "on a success", "failure": "on a failure", "always": "then", "choice": "by choice"}
CARRIED = {
    "xp": "unspent XP",
    "wounds": "Wounds",
    "skills": "gained skills",
    "soldiers": "the same Soldiers",
    "casualties": "casualties",
    "gear": "gear",
}


def listed(words: list[str]) -> str:
    return " and ".join([", ".join(words[:-1]), words[-1]]) if words[1:] else "".join(words)


def change_lines(change: Change, cards: Mapping[str, AnyCard]) -> Iterator[str]:
    def name(card_id: str) -> str:
        return cards[card_id].name if card_id in cards else card_id

    def counted(ids: tuple[str, ...]) -> str:
        return listed(
            [name(each) if copies == 1 else f"{name(each)} x{copies}" for each, copies in Counter(ids).items()]
        )

    yield from (f"{amount:+} {label}" for field, label in NUMBERS.items() if (amount := getattr(change, field)))
    if change.recon:
        yield f"Recon {change.recon}"
    if change.hand:
        yield f"{counted(change.hand)} in hand"
    if change.add:
        yield f"The enemy gains {counted(change.add)}"
    if change.remove:
        yield f"The enemy loses {counted(change.remove)}"
    for laid in (*change.locations, *change.hostiles, *change.events):
        yield f"{name(laid.card)} in space {laid.space}{', clear of Hostiles' if laid.clear else ''}"


def serves(plan: Plan, consequence: Consequence) -> str:
    return " or ".join(plan.stage(each).title for each in consequence.at) or "the next mission"


def carried(carry: Carry) -> str:
    return listed([words for field, words in CARRIED.items() if getattr(carry, field)]) or "nothing"


def grade_terms(plan: Plan, grade: Grade) -> str:
    if grade.condition:
        return grade.condition
    terms = [f"win {plural(grade.wins, 'mission')}"] if grade.wins else []
    if grade.won:
        named = listed([plan.stage(each).title for each in grade.won])
        terms = [f"{terms[0]}, {named} among them" if terms else f"win {named}"]
    if grade.most_dead is not None:
        terms.append(f"lose at most {plural(grade.most_dead, 'Soldier')}" if grade.most_dead else "lose nobody")
    text = listed(terms) or "anything less"
    return f"{text[0].upper()}{text[1:]}."


def medal_terms(medal: Medal) -> str:
    terms = [f"{plural(medal.kills, 'Kill')} in one mission"] if medal.kills else []
    terms += [f"{plural(medal.served, 'mission')} served"] if medal.served else []
    terms += [f"fought on to a success at Health {medal.health} or less"] if medal.health else []
    return listed([*terms, *(["died in service"] if medal.dead else [])]) or "served"


def titled(plan: Plan, veteran: Veteran) -> str:
    return " ".join(filter(None, (roster.rank_of(plan, veteran), veteran.name)))


def how_left(fate: Fate) -> str:
    return STATUS_WORDS[fate.left] + (f" by {fate.cause}" if fate.cause else "")


def fate_line(campaign: Campaign, fate: Fate) -> str:
    name, bonus = campaign.progress.roster[fate.card].name, roster.bonus_of(campaign.plan.outcomes, fate)
    if fate.outcome is None:
        return f"{name} was {how_left(fate)}."
    rolled = "" if fate.die is None else f" rolls {fate.die}{f'{bonus:+}' if bonus else ''} and"
    return f"{name}, {how_left(fate)},{rolled} {OUTCOME_WORDS[fate.outcome]}."


def standing(campaign: Campaign, stage: Stage) -> str | None:
    """Says whether the mission is being played now, is open, was won or was lost."""
    progress = campaign.progress
    if progress.stage == stage.id and campaign.phase in ("briefing", "muster", "mission"):
        return "now"
    if campaign.phase in BETWEEN_MISSIONS and any(link.to == stage.id for link in progress.offered):
        return "open"
    results = [entry.won for entry in progress.journal if entry.stage == stage.id]
    if not results:
        return None
    return "won" if any(results) else "lost"


def prose_before(campaign: Campaign) -> list[tuple[str, str]]:
    """Returns the rules in prose for the current mission, each with its heading (CMP-9)."""
    prose, won = campaign.stage.prose, map(campaign.plan.stage, dict.fromkeys(campaign.won))
    parts = [("Requirements", prose.requirements), ("Set-up", prose.setup), ("Victory", prose.victory)]
    parts += [(f"Won at {stage.title}, if it serves here", stage.prose.rewards) for stage in won]
    return [(heading, text) for heading, text in parts if text]


def aftermath(plan: Plan, entry: JournalEntry) -> str:
    stage = plan.stage(entry.stage)
    return "\n\n".join(filter(None, (stage.success if entry.won else stage.failure, stage.debrief)))


def condition(veteran: Veteran) -> str:
    if veteran.status == "dead":
        return f"died at {veteran.fell_at}"
    if veteran.status == "out":
        return "misses the next mission"
    if veteran.wounds >= veteran.health:  # The outcome is still to be rolled.
        return "fate unknown"
    return f"Health {veteran.health - veteran.wounds} of {veteran.health}" if veteran.wounds else "fit"


def by_seniority(campaign: Campaign) -> list[Veteran]:
    veterans = campaign.progress.roster.values()
    return sorted(veterans, key=lambda each: (each.status == "dead", not each.player, -each.earned))


def team_line(campaign: Campaign, entry: JournalEntry) -> str:
    names = {card: veteran.name for card, veteran in campaign.progress.roster.items()}
    return listed([f"{names[each.card]} ({plural(each.kills, 'Kill')})" for each in entry.team]) + "."


def outcome_terms(table: OutcomeTable) -> str:
    return (
        f"On a d10, {table.dead} or less is dead, up to {table.out} misses the next mission, and more is back. "
        f"A Removed Soldier adds {table.removed_bonus}."
    )
