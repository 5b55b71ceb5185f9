"""A campaign made from a seed, over any packs: five steps of rising difficulty, with two forks."""

from collections import defaultdict
from itertools import islice
from random import Random
from statistics import fmean
from typing import NamedTuple

from cards.errors import BadInput
from cards.kinds import ActionCard, HostileCard, LocationCard, MissionCard, ObjectiveCard, SoldierCard
from mission.campaign.rules.plan import Change, Consequence, Grade, Medal, MissionLink, Plan, Rank, Stage
from mission.campaign.setup.campaign_cards import summed
from mission.cardgame.rules.seam import objective_kind
from mission.cardgame.rules.team.buying import team_nation
from mission.cardgame.rules.team.legality import route_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.chosen_packs import LoadedPacks
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.setup.scenario import pairings
from mission.cardgame.teams.automatic import Team, TeamShopper

MOST_PAIRINGS = 400
CANDIDATES = 14
MOST_RESOURCES = 110  # More Resources would buy a team too large for one player to run.
FAIR_BURDEN = 1.7  # A fair Location has this many reticles for each Kill that the team makes in a turn.
STEPS = (("1",), ("2a", "2b"), ("3",), ("4a", "4b"), ("5",))
RAMP = (
    Change(time=2, hostile_value=-1),
    Change(time=1),
    Change(time=1, objective_value=2),
    Change(hostile_value=1, objective_value=1),
    Change(hostile_value=1, objective_value=3),
)
ADJECTIVES = (
    "Amber",
    "Cold",
    "Crooked",
    "Early",
    "Grey",
    "Hollow",
    "Iron",
    "Long",
    "Narrow",
    "Quiet",
    "Salt",
    "Winter",
)
NOUNS = ("Anvil", "Bell", "Compass", "Furrow", "Harvest", "Kestrel", "Ladder", "Lantern", "Needle", "Orchard", "Wick")
OPENINGS = (
    "They do not know yet that you are here. Learn how the team works. First objective: {objective}.",
    "Word has spread, but slowly. There is still time to act before they are ready. Next: {objective}.",
    "There is no way round this one, and they know it as well as you do: {objective}.",
    "They are waiting now, with their better troops. Two things are still in your way, and this is one: {objective}.",
    "All that they have left is here, and there will be no second try. Last objective: {objective}.",
)
RANKS = (Rank(name="Private"), Rank(name="Corporal", xp=10), Rank(name="Sergeant", xp=25), Rank(name="Ensign", xp=50))
MEDALS = (
    Medal(name="Bronze Reticle", kills=12),
    Medal(name="Last Thread", health=1),
    Medal(name="Campaign Ribbon", served=len(STEPS)),
)
GRADES = (
    Grade(label="Triumph", epilogue="It will be taught, one day, as if it had been easy.", wins=len(STEPS)),
    Grade(label="Victory", epilogue="Not every day went well. The last one did.", wins=3, won=("5",)),
    Grade(label="Stalemate", epilogue="The line has moved, a little. Both sides call that a success.", wins=2),
    Grade(label="Defeat", epilogue="The team is withdrawn, and the operation's name is given to another."),
)


class Route(NamedTuple):
    mission: MissionCard
    objective: ObjectiveCard
    pressure: float


def _pressure(pool: CardPool, mission: MissionCard, objective: ObjectiveCard) -> float:
    """Measures difficulty as the Hostile value to get through, for each turn and each Resource."""
    values = [card.hostile_value(mission.resources) for card in pool.all(LocationCard, mission.region)] or [0]
    met = fmean(values) * (mission.objective_space - 2) + objective.hostile_value(mission.resources)
    hits = objective.targets.hits * objective.targets.count if objective.targets else 0
    steps = mission.objective_space * (2 if mission.raid or objective_kind(objective.kind).escape else 1)
    return (met + hits) / max(mission.resources, 1) * steps / mission.time


def _routes(loaded: LoadedPacks, seed: int) -> list[Route]:
    """Picks routes from one region and one pack, the easiest first, repeating as few cards as it can."""
    by_mission: dict[str, list[Route]] = defaultdict(list)
    home: tuple[str, str] | None = None
    pools: dict[str, CardPool] = {}
    for mission, objective in islice(pairings(loaded, None, None, seed), MOST_PAIRINGS):
        place = (loaded.pack.origin(mission.id), mission.region)
        if home not in (None, place) or len(by_mission[mission.id]) >= CANDIDATES or objective.declared:
            continue
        pool = pools.get(mission.id) or pools.setdefault(mission.id, CardPool(loaded, mission.id))
        costs = [card.cost for card in pool.all(SoldierCard) if card.kind == "player"]
        if not costs or not min(costs) <= mission.resources <= MOST_RESOURCES or not pool.decks(mission.region):
            continue
        if not any(route_refusals(Briefing(pool, mission, objective).set_up((), pool.decks(mission.region)[0]))):
            home = place
            by_mission[mission.id].append(Route(mission, objective, _pressure(pool, mission, objective)))
    routes = [route for each in by_mission.values() for route in each]
    if not routes:
        raise BadInput("These packs hold no Mission, Objective, Hostile deck and Player Soldier to make a campaign of.")
    chosen: list[Route] = []
    for _ in range(sum(map(len, STEPS))):
        chosen.append(
            min(
                routes,
                key=lambda new: sum(
                    2 * (new.objective == old.objective) + (new.mission == old.mission) for old in chosen
                ),
            )
        )
    return sorted(chosen, key=lambda route: route.pressure)


def _toughness(deck: list[HostileCard]) -> float:
    return sum(card.copies * card.reticles * card.cover for card in deck) / max(sum(card.copies for card in deck), 1)


def _levelling(shopper: TeamShopper, team: Team, deck: list[HostileCard]) -> int:
    """The change of Hostile value that makes a hard pack, or an easy one, a fair fight for its own Soldiers."""
    pool, mission = shopper.briefing.pool, shopper.briefing.mission
    locations = pool.all(LocationCard, mission.region)
    if not locations:
        return 0
    fire = sum(share.close_fire + share.far_fire for share in map(shopper.strength.share, team))
    reticles = sum(card.copies * card.reticles for card in deck) / max(
        sum(card.copies * card.value for card in deck), 1
    )
    reinforced = 1 + fmean(card.reinforce is not None for card in locations)
    usual = fmean(card.hostile_value(mission.resources) for card in locations)
    return max(-3, min(round(FAIR_BURDEN * fire / max(reticles * reinforced, 0.1) - usual), 3))


def _rewards(pool: CardPool, mission: MissionCard, deck: str, chance: Random) -> tuple[Consequence, ...]:
    actions = [
        card for card in pool.all(ActionCard, mission.region) if card.effects and not (card.marker or card.manual)
    ]
    worst = max(pool.hostiles(deck), key=lambda card: card.value)
    offers = [
        Consequence(label="Captured stores", resources=8),
        Consequence(label="A local guide", time=1, recon=1),
        Consequence(label="A feint", hostile_value=-1),
        Consequence(label="Cut their supplies", objective_value=-2, remove=(worst.id,), at=STEPS[-1]),
    ]
    if actions:
        offers.append(
            Consequence(label="Time to prepare", hand=tuple(card.id for card in chance.choices(actions, k=3)))
        )
    return tuple(chance.sample(offers, 2))


def generate(loaded: LoadedPacks, seed: int) -> Plan:
    chance, routes = Random(f"campaign {seed}"), _routes(loaded, seed)
    first, pool = routes[0], CardPool(loaded, routes[0].mission.id)
    shopper = TeamShopper(Briefing(pool, first.mission, first.objective))
    team = shopper.best_team()
    nation = team_nation(loaded.pack.cards, team)
    decks = sorted(pool.decks(first.mission.region, nation), key=lambda deck: _toughness(pool.hostiles(deck)))
    level = Change(hostile_value=_levelling(shopper, team, pool.hostiles(decks[0])))
    stages: list[Stage] = []
    for step, ids in enumerate(STEPS):
        onward = STEPS[step + 1] if step + 1 < len(STEPS) else ()
        for stage_id in ids:
            mission, objective, _ = routes[len(stages)]
            words = (OPENINGS[step].format(objective=objective.name), f"{mission.flavour} {objective.flavour}".strip())
            stages.append(
                Stage(
                    id=stage_id,
                    code=stage_id,
                    title=objective.name,
                    mission=mission.id,
                    objective=objective.id,
                    hostiles=decks[step * len(decks) // len(STEPS)],
                    briefing="\n\n".join(filter(None, words)),
                    next=tuple(MissionLink(to=each, when="choice") for each in onward),
                    setup=summed([level, RAMP[step]]),
                    rewards=_rewards(pool, mission, decks[-1], chance) if onward else (),
                    setbacks=(Consequence(label="They are warned", objective_value=2),) if onward else (),
                )
            )
    where = f" in the {first.mission.region}" if first.mission.region else ""
    return Plan(
        title=f"Operation {chance.choice(ADJECTIVES)} {chance.choice(NOUNS)}",
        summary=f"Five missions{where}, each harder than the last, drawn from seed {seed}.",
        intro=f"The orders fit on one sheet. The last line reads '{routes[-1].objective.name}'.",
        flow="branching",
        nation=nation,
        ranks=RANKS,
        medals=MEDALS,
        grades=GRADES,
        missions=tuple(stages),
    )
