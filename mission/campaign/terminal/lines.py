"""A campaign as lines of plain text."""

from collections.abc import Iterator, Mapping

from cards.kinds import AnyCard
from cards.names import plural
from cards.wording.rules_text import effect_lines, one_line
from mission.campaign import words
from mission.campaign.rules.campaign import Campaign, skill_price
from mission.campaign.rules.plan import Consequence, Plan
from mission.campaign.rules.progress import JournalEntry
from mission.campaign.setup.campaign_cards import CampaignCards


def paragraphs(*texts: str) -> Iterator[str]:
    for text in filter(None, texts):
        yield from (*text.strip().splitlines(), "")


def rules(plan: Plan) -> Iterator[str]:
    yield f"What carries over: {words.carried(plan.carry)}. [CMP-2]"
    for rule in plan.rules:
        yield from (f"{rule.title}: {rule.body}" if rule.title else rule.body).splitlines()
    yield from plan.scoring.splitlines()
    yield "Grades:"
    yield from (f"  {grade.label}: {words.grade_terms(plan, grade)}" for grade in plan.grades)


def mission_map(campaign: Campaign) -> Iterator[str]:
    plan = campaign.plan
    for step, tier in enumerate(plan.tiers(), 1):
        for stage in tier:
            standing = words.standing(campaign, stage)
            yield f"{step:>2} {stage.title}" + (f" ({standing})" if standing else "")
            for link in plan.links(stage) if plan.flow == "branching" else ():
                yield f"     {words.WHEN[link.when]}: {plan.stage(link.to).title}"


def consequence(cards: CampaignCards, each: Consequence) -> str:
    what = "; ".join(words.change_lines(each, cards.pack.cards))
    return f"{each.label}: {what}, for {words.serves(cards.plan, each)}. {each.text}".rstrip()


def briefing(cards: CampaignCards, campaign: Campaign) -> Iterator[str]:
    stage, brief = campaign.stage, cards.briefing(campaign)
    mission, by_id = brief.mission, cards.pack.cards
    yield from paragraphs(stage.briefing)
    yield (
        f"{mission.name}: Resources {brief.resources}, Time {mission.time}, Loadout {mission.loadout:+}, "
        f"Objective in space {mission.objective_space}." + (f" Against {stage.hostiles}." if stage.hostiles else "")
    )
    yield f"{brief.objective.name}: {' '.join(effect_lines(brief.objective, by_id))}"
    if brief.situation:
        yield f"{brief.situation.name}: {one_line(brief.situation, by_id)}"
    yield " ".join(f"{label}: {names}." for label, names in cards.sources(campaign))
    yield from (f"Warning: {warning}" for warning in brief.pool.warnings())
    yield from (f"  {line}" for line in words.change_lines(stage.setup, by_id))
    for each in campaign.consequences(stage):
        yield f"  {each.label}: {'; '.join(words.change_lines(each, by_id))}"
    prose = words.prose_before(campaign)
    for heading, text in prose:
        yield from (f"{heading}:", *(f"  {line}" for line in text.splitlines()))
    if prose:
        yield "Those rules are yours to apply: see 'apply'. [CMP-9]"


def roster(campaign: Campaign, cards: Mapping[str, AnyCard] = {}) -> Iterator[str]:
    """Kept gear is named only if it is among `cards`."""
    if not campaign.progress.roster:
        yield "Nobody has served yet."
    for veteran in words.by_seniority(campaign):
        deeds = f"{plural(veteran.served, 'mission')}, {plural(veteran.kills, 'Kill')}"
        xp = "" if veteran.status == "dead" else f", {veteran.xp} XP"
        yield f"{words.titled(campaign.plan, veteran)}: {words.condition(veteran)}{xp}; {deeds}"
        gear = (cards[card_id].name for card_id in veteran.gear if card_id in cards)
        if gained := [*veteran.skills.values(), *gear, *veteran.medals]:
            yield f"    {', '.join(gained)}"


def entry(campaign: Campaign, played: JournalEntry) -> Iterator[str]:
    verdict = "Success" if played.won else "Failure"
    yield f"{campaign.plan.stage(played.stage).title}. {verdict}: {played.reason}, in turn {played.turns}."
    yield f"  {words.team_line(campaign, played)}"
    yield from (f"  {words.fate_line(campaign, fate)}" for fate in played.fates)
    yield from (f"  {note}" for note in (*played.honours, *played.notes))


def journal(campaign: Campaign) -> Iterator[str]:
    if not campaign.progress.journal:
        yield "No mission has been played yet."
    for played in campaign.progress.journal:
        yield from entry(campaign, played)


def skills(cards: CampaignCards, campaign: Campaign) -> Iterator[str]:
    yield f"{plural(campaign.progress.points, 'point')} for skills. 'teach SOLDIER SKILL' spends them. [CMP-5]"
    for skill, learners in cards.teachable_skills(campaign):
        names = ", ".join(learner.name for learner in learners)
        yield f"  {skill.name} ({skill_price(skill)}): {' '.join(effect_lines(skill, cards.pack.cards))} For {names}."
