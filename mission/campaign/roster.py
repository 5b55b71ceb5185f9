"""What a mission does to those who served in it (CMP-2 to CMP-4, CMP-8)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from mission.campaign.plan import Medal, OutcomeTable, Plan
from mission.campaign.progress import Entry, Fate, Outcome, Progress, Service, Veteran
from mission.cardgame.rules.effect_events import GainedXp
from mission.cardgame.rules.events import Attacked, Eliminated
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state import Soldier
from mission.core.events import Event


def deeds(events: Iterable[Event]) -> tuple[Counter[str], Counter[str]]:
    """Kills and XP earned, by Soldier's name."""
    kills: Counter[str] = Counter()
    earned: Counter[str] = Counter()
    for event in events:
        if isinstance(event, Attacked) and event.id:
            kills[event.soldier] += event.kills
        elif isinstance(event, Eliminated | GainedXp):
            earned[event.soldier] += max(event.xp, 0)
    return kills, earned


def muster_out(plan: Plan, progress: Progress, game: CardGame, events: Iterable[Event], entry: Entry) -> None:
    """Brings the roster up to date, and leaves in the entry the fates that are still to be settled."""
    carry, (kills, earned) = plan.carry, deeds(events)
    for veteran in progress.roster.values():  # Whoever sat it out is whole again.
        if veteran.status != "dead":
            veteran.status, veteran.wounds = "back", 0
    for recruit, soldier in zip(game.setup.team, game.state.soldiers, strict=False):  # An escort comes last.
        card = soldier.card
        new = Veteran(card=card.id, name=card.name, player=card.kind == "player", health=card.health)
        veteran = progress.roster.setdefault(card.id, new)
        former_rank = rank_of(plan, veteran)
        veteran.served += 1
        veteran.kills += kills[soldier.name]
        veteran.earned += earned[soldier.name]
        veteran.xp = soldier.xp if carry.xp else 0
        veteran.health = card.health
        veteran.wounds = card.health - soldier.health if carry.wounds else 0
        veteran.skills = veteran.skills if carry.skills else {}
        veteran.gear = _still_held(soldier, veteran.gear + recruit.gear, len(veteran.gear)) if carry.gear else ()
        entry.team.append(
            Service(card=card.id, kills=kills[soldier.name], earned=earned[soldier.name], health=soldier.health)
        )
        if (rank := rank_of(plan, veteran)) != former_rank:
            entry.honours.append(f"{veteran.name} is promoted to {rank}.")
        if soldier.status != "in play":
            fate = Fate(card=card.id, left=soldier.status, cause="" if soldier.health else soldier.wounded_by)
            entry.fates.append(fate)
            if not carry.casualties:
                settle(plan, progress, entry, fate, "back")
            elif soldier.status == "kia":
                settle(plan, progress, entry, fate, "dead")


def _still_held(soldier: Soldier, owned: tuple[str, ...], kept: int) -> tuple[str, ...]:
    """Of what was bought. `kept` of those were on the Soldier's card as if printed, after the gear that is."""
    printed = soldier.card.gear[: len(soldier.card.gear) - kept]
    held = Counter(item.card.id for item in soldier.gear) - Counter(printed)
    return tuple((Counter(owned) & held).elements())


def bonus_of(table: OutcomeTable, fate: Fate) -> int:
    return table.removed_bonus if fate.left == "removed" else 0


def outcome_of(table: OutcomeTable, fate: Fate, die: int) -> Outcome:
    total = die + bonus_of(table, fate)
    if total <= table.dead:
        return "dead"
    return "out" if total <= table.out else "back"


def settle(plan: Plan, progress: Progress, entry: Entry, fate: Fate, outcome: Outcome) -> None:
    veteran = progress.roster[fate.card]
    fate.outcome = veteran.status = outcome
    veteran.wounds = min(veteran.wounds, veteran.health // 2)
    if outcome == "dead":
        veteran.fell_at = plan.stage(entry.stage).title


def rank_of(plan: Plan, veteran: Veteran) -> str | None:
    reached = [rank for rank in plan.ranks if rank.xp <= veteran.earned]
    return max(reached, key=lambda rank: rank.xp).name if reached else None


def award_medals(plan: Plan, progress: Progress, entry: Entry) -> Iterator[str]:
    for service in entry.team:
        veteran = progress.roster[service.card]
        for medal in plan.medals:
            if medal.name not in veteran.medals and _deserves(medal, veteran, service, entry):
                veteran.medals += (medal.name,)
                yield f"{veteran.name} is awarded the {medal.name}."


def _deserves(medal: Medal, veteran: Veteran, service: Service, entry: Entry) -> bool:
    if medal.health is not None:
        stood = entry.won and all(fate.card != service.card for fate in entry.fates)
        if not stood or service.health > medal.health or service.health == veteran.health:
            return False
    if medal.dead and veteran.status != "dead":
        return False
    return service.kills >= medal.kills and veteran.served >= medal.served
