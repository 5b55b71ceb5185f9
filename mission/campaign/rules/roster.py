"""What a mission does to those who served in it (CMP-2 to CMP-4, CMP-8)."""

from collections import Counter
from collections.abc import Iterable, Iterator

from mission.campaign.rules.plan import Medal, OutcomeTable, Plan
from mission.campaign.rules.progress import CampaignProgress, Fate, JournalEntry, Outcome, Service, Veteran
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.team.buying import held
from mission.cardgame.view.deeds import Deeds
from mission.core.events import Event


def record_service(
    plan: Plan, progress: CampaignProgress, game: CardGame, events: Iterable[Event], entry: JournalEntry
) -> None:
    """Brings the roster up to date, and leaves in the entry the fates that are still to be settled."""
    carry, deeds = plan.carry, Deeds(events).soldiers
    gear = _kept_gear(progress, game) if carry.gear else {}
    for veteran in progress.roster.values():  # Whoever sat this mission out heals fully.
        if veteran.status != "dead":
            veteran.status, veteran.wounds = "back", 0
    for soldier in game.state.soldiers[: len(game.setup.team)]:  # An escort comes last.
        card, done = soldier.card, deeds[soldier.name]
        new = Veteran(card=card.id, name=card.name, player=card.kind == "player", health=card.health)
        veteran = progress.roster.setdefault(card.id, new)
        former_rank = rank_of(plan, veteran)
        veteran.served += 1
        veteran.kills += done.kills
        veteran.earned += done.xp
        veteran.xp = soldier.xp if carry.xp else 0
        veteran.health = card.health
        veteran.wounds = card.health - soldier.health if carry.wounds else 0
        veteran.skills = veteran.skills if carry.skills else {}
        veteran.gear = gear.get(card.id, ())
        entry.team.append(Service(card=card.id, kills=done.kills, earned=done.xp, health=soldier.health))
        if (rank := rank_of(plan, veteran)) != former_rank:
            entry.honours.append(f"{veteran.name} is promoted to {rank}.")
        if soldier.status != "in play":
            fate = Fate(card=card.id, left=soldier.status, cause="" if soldier.health else soldier.wounded_by)
            entry.fates.append(fate)
            if not carry.casualties:
                settle(plan, progress, entry, fate, "back")
            elif soldier.status == "kia":
                settle(plan, progress, entry, fate, "dead")


def _kept_gear(progress: CampaignProgress, game: CardGame) -> dict[str, tuple[str, ...]]:
    """Returns each Soldier's kept gear, by card. Whoever holds a bought piece at the end keeps it (CMP-2)."""
    kept: dict[str, Counter[str]] = {}
    received: dict[str, Counter[str]] = {}
    parted_with: Counter[str] = Counter()
    for recruit, soldier in zip(game.setup.team, game.state.soldiers, strict=False):
        before = Counter(veteran.gear if (veteran := progress.roster.get(recruit.card)) else ())
        brought = before & Counter(soldier.card.gear)  # Kept gear is on the card, as if it were printed.
        owned = brought + Counter(recruit.gear)
        own = Counter(each.id for each in held(game.setup.cards, recruit)) - owned
        holds = Counter(item.card.id for item in soldier.gear) - own
        kept[recruit.card] = (owned & holds) + (before - brought)
        received[recruit.card] = holds - owned
        parted_with += owned - holds
    for card_id, pieces in received.items():
        kept[card_id] += pieces & parted_with
        parted_with -= pieces
    return {card_id: tuple(pieces.elements()) for card_id, pieces in kept.items()}


def bonus_of(table: OutcomeTable, fate: Fate) -> int:
    return table.removed_bonus if fate.left == "removed" else 0


def outcome_of(table: OutcomeTable, fate: Fate, die: int) -> Outcome:
    total = die + bonus_of(table, fate)
    if total <= table.dead:
        return "dead"
    return "out" if total <= table.out else "back"


def settle(plan: Plan, progress: CampaignProgress, entry: JournalEntry, fate: Fate, outcome: Outcome) -> None:
    veteran = progress.roster[fate.card]
    fate.outcome = veteran.status = outcome
    veteran.wounds = min(veteran.wounds, veteran.health // 2)
    if outcome == "dead":
        veteran.fell_at = plan.stage(entry.stage).title


def rank_of(plan: Plan, veteran: Veteran) -> str | None:
    reached = [rank for rank in plan.ranks if rank.xp <= veteran.earned]
    return max(reached, key=lambda rank: rank.xp).name if reached else None


def award_medals(plan: Plan, progress: CampaignProgress, entry: JournalEntry) -> Iterator[str]:
    for service in entry.team:
        veteran = progress.roster[service.card]
        for medal in plan.medals:
            if medal.name not in veteran.medals and _deserves(medal, veteran, service, entry):
                veteran.medals += (medal.name,)
                yield f"{veteran.name} is awarded the {medal.name}."


def _deserves(medal: Medal, veteran: Veteran, service: Service, entry: JournalEntry) -> bool:
    if medal.health is not None:
        stood = entry.won and all(fate.card != service.card for fate in entry.fates)
        if not stood or service.health > medal.health or service.health == veteran.health:
            return False
    if medal.dead and veteran.status != "dead":
        return False
    return service.kills >= medal.kills and veteran.served >= medal.served
