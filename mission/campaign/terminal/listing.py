"""What `mission campaign list` and `mission campaign check` print."""

from collections.abc import Sequence

from cards.names import plural
from mission.campaign.files.reading import campaign_folder, check_campaign, find_campaign, listed_plans
from mission.campaign.store.stored_campaign import stored_campaigns
from mission.console.output import say, say_json, wrapped
from mission.session.standing_packs import with_standing_packs


def print_campaigns(packs: Sequence[str], as_json: bool) -> None:
    plans, faults = listed_plans(packs)
    if as_json:
        say_json([{"id": each, "title": plan.title, "missions": len(plan.missions)} for each, plan in plans.items()])
    else:
        for each, plan in plans.items():
            say(f"{each}: {plan.title}, {plural(len(plan.missions), 'mission')}")
            say(*([wrapped(f"    {' '.join(plan.summary.split())}", 0)] if plan.summary else []))
        say("random: one made from the seed, over any packs", "", f"Your own go in {campaign_folder()}")
        stored, damaged = stored_campaigns()
        faults += damaged
        for one in stored:
            campaign = one.campaign
            state = campaign.grade.label if campaign.grade else "under way"
            say(f"{one.record.title}, {len(campaign.won)} of {len(campaign.progress.journal)} won: {state}")
            say(f"    Seed {campaign.seed}, last played {one.played:%Y-%m-%d %H:%M}: mission campaign play {one.id}")
    say(*(f"Left out: {fault}" for fault in faults), err=True)


def print_faults(campaign: str, packs: Sequence[str]) -> bool:
    """Returns whether the campaign's file has any fault."""
    checked = check_campaign(find_campaign(campaign, packs)[1], with_standing_packs(packs))
    faults, plan = checked.lines("fault", "flaw"), checked.cards.plan
    say(*faults, *(f"Warning: {line}" for line in (*checked.cards.loaded.warnings, *checked.lines("warning"))))
    verdict = plural(len(faults), "fault") if faults else "no faults"
    say(f"{plan.title}: {plural(len(plan.missions), 'mission')}, {verdict}.")
    return bool(faults)
