"""A campaign's cards: the veterans as they are now, and the briefing and set-up of the current mission."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import chain

from msgspec.structs import replace

from cards.effects import Add
from cards.errors import BadInput
from cards.kinds import Card, Gear, MissionCard, ObjectiveCard, SituationCard, SkillCard, SoldierCard
from cards.names import slug, unaccented
from mission.campaign.rules.campaign import Campaign, skill_price
from mission.campaign.rules.plan import Change, Plan, Stage
from mission.campaign.rules.progress import Veteran
from mission.campaign.setup.packs import plan_wanted
from mission.cardgame.rules.state.opening import Laid, Opening
from mission.cardgame.rules.state.setup import CardSetup, Recruit
from mission.cardgame.rules.team.buying import base_nation, held, loadout, nation_of, recruit_refusals
from mission.cardgame.rules.team.legality import Roster, limit_refusals, route_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.chosen_packs import LoadedPacks
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.setup.scenario import set_up_warnings, with_described_cards


def _within(number: int, low: int, high: int) -> int:
    return max(low, min(number, high))


def summed(changes: Iterable[Change]) -> Change:
    listed, nothing = list(changes), Change()
    totals = {
        name: sum((getattr(change, name) for change in listed), getattr(nothing, name))
        for name in Change.__struct_fields__
    }
    return Change(**totals)


def changed_mission(card: MissionCard, stage: Stage, change: Change) -> MissionCard:
    printed = card.loadout if stage.loadout is None else stage.loadout
    everywhere = Add(to="hostile-value", amount=_within(change.hostile_value, -99, 99), where="every")
    return replace(
        card,
        resources=_within((stage.resources or card.resources) + change.resources, 1, 999),
        time=_within((stage.time or card.time) + change.time, 1, 99),
        loadout=_within(printed + change.loadout, -99, 99),
        always=(*card.always, everywhere) if change.hostile_value else card.always,
    )


def opening_of(change: Change, last_space: int) -> Opening:
    """If two Locations share a space, the later is laid. A piece with no card to stand on is left out (CMP-7)."""
    locations = {laid.space: laid for laid in change.locations if 1 < laid.space < last_space}

    def standing(pieces: Iterable[Laid]) -> tuple[Laid, ...]:
        return tuple(laid for laid in pieces if laid.space in (1, last_space, *locations))

    return Opening(
        hand=change.hand,
        recon=change.recon,
        locations=tuple(locations.values()),
        hostiles=standing(change.hostiles),
        events=standing(change.events),
        added=change.add,
        removed=change.remove,
    )


class MusterPool(CardPool):
    """A Mission's cards, with the campaign's own Soldiers from whichever packs those come."""

    soldiers: Sequence[str] | None = None

    def ids(self, kind: type[Card], region: str | None = None) -> list[str]:
        if kind is not SoldierCard or self.soldiers is None:
            return super().ids(kind, region)
        return [card_id for card_id in self.pack.ids(SoldierCard) if card_id in self.soldiers]


class CampaignCards:
    def __init__(self, loaded: LoadedPacks, plan: Plan, actions: str = "") -> None:
        """`actions` is the player's choice of an Action deck, for any Mission whose region has none."""
        self.loaded, self.pack, self.plan, self.actions = loaded, loaded.pack, plan, actions
        self.patterns: dict[object, tuple[Recruit, ...]] = {}  # The cache of a bot's teams, shared by its runs.
        self._pools: dict[tuple[str, str | None], MusterPool] = {}
        self._soldiers: list[SoldierCard] | None = None

    def has_route(self, stage: Stage) -> bool:
        kinds = ((stage.mission, MissionCard), (stage.objective, ObjectiveCard), (stage.situation, SituationCard))
        return all(card_id is None or isinstance(self.pack.cards.get(card_id), kind) for card_id, kind in kinds)

    def pool(self, stage: Stage) -> MusterPool:
        for card_id in filter(None, (stage.mission, stage.objective, stage.situation)):
            self._require(card_id)
        if (key := (stage.mission, stage.actions)) not in self._pools:
            pool = MusterPool(self.loaded, stage.mission, stage.actions or "")
            if self.actions and pool.action_choices and not stage.actions:
                pool = MusterPool(self.loaded, stage.mission, self.actions)
            self._pools[key] = pool
        return self._pools[key]

    def action_decks(self, stage: Stage) -> list[str]:
        """Returns the Action decks to choose from if the Mission's region has none, with the one in use first."""
        pool = self.pool(stage)
        return (
            list(dict.fromkeys([pool.actions, *pool.action_choices]))
            if pool.action_choices and not stage.actions
            else []
        )

    def sources(self, campaign: Campaign) -> list[tuple[str, str]]:
        """Names the packs and decks of the current mission. A Hostile deck that is not chosen yet is left out."""
        stage, briefing = campaign.stage, self.briefing(campaign)
        team = [Recruit(card_id) for card_id in briefing.pool.ids(SoldierCard)]
        named = briefing.set_up(team, next(iter(self.decks(stage)), "")).sources()
        return [(label, names) for label, names in named if stage.hostiles or label != "Hostile deck"]

    def pack_names(self) -> list[str]:
        """Names the packs that its missions and Soldiers come from."""
        cards = [each.text for each in plan_wanted(self.plan) if each.text in self.pack.cards and not each.is_deck]
        pools = (self.pool(stage) for stage in self.plan.missions if self.has_route(stage))
        used = [*cards, *(card.id for card in self.soldiers())]
        return list(dict.fromkeys(name for pool in pools for name in pool.pack_names(used)))

    def _require(self, card_id: str) -> None:
        if card_id not in self.pack.cards:
            raise BadInput(
                f"{self.plan.title} needs the card '{card_id}', which its packs no longer hold. Nothing is lost: "
                "put the card back, or give its pack with --pack."
            )

    def soldiers(self) -> list[SoldierCard]:
        """Returns every Soldier of the campaign, whether or not they can serve now."""
        if self._soldiers is None:
            pools = [self.pool(stage) for stage in self.plan.missions if self.has_route(stage)]
            ids = self.plan.roster or dict.fromkeys(each for pool in pools for each in pool.ids(SoldierCard))
            cards = [card for each in ids if isinstance(card := self.pack.cards.get(each), SoldierCard)]
            nations = (None, base_nation(self.plan.nation or ""))
            own = [card for card in cards if nation_of(card) in nations] if self.plan.nation else cards
            self._soldiers = own if any(card.kind == "player" for card in own) else cards
        return self._soldiers

    def leaders(self) -> list[str]:
        return [card.id for card in self.soldiers() if card.kind == "player"]

    def decks(self, stage: Stage) -> list[str]:
        """Returns the Hostile decks that fit. Those that the campaign's text names come first."""
        if stage.hostiles:
            return [stage.hostiles]
        pool, region = self.pool(stage), self.pack.get(MissionCard, stage.mission).region
        fitting = pool.decks(region, base_nation(self.plan.nation or ""))
        words = set(unaccented(f"{self.plan.enemy} {stage.prose.setup}").split("-"))
        return sorted(fitting, key=lambda deck: -len(words & set(unaccented(deck).split("-"))))

    def veteran_card(self, veteran: Veteran, mission: MissionCard | None = None) -> SoldierCard:
        """Adds gained skills and gear to the card as if printed, so they are free and in no Resource row (CMP-5)."""
        card, cards = self.pack.get(SoldierCard, veteran.card), self.pack.cards
        skills = [each for each in veteran.skills if isinstance(cards.get(each), SkillCard)]
        gear = [kept for each in veteran.gear if isinstance(kept := cards.get(each), Gear)]
        if mission:  # What the Soldier cannot carry on this mission waits for a later one (CMP-2).
            others = [cards[each] for each in (*card.gear, *skills)]
            while (
                card.kind == "player"
                and gear
                and sum(kept.weighs for kept in gear) > loadout(card, mission, [*others, *gear])
            ):
                gear.pop()
        return replace(
            card,
            xp=min(card.xp + veteran.xp, 99),
            gear=(*card.gear, *skills, *(kept.id for kept in gear)),
            kept=card.kept + len(gear),
        )

    def gained(self, campaign: Campaign) -> dict[str, list[str]]:
        """The skills and gear that each living veteran has gained, as far as the packs still hold them."""
        return {
            veteran.card: [each for each in (*veteran.skills, *veteran.gear) if each in self.pack.cards]
            for veteran in campaign.progress.roster.values()
            if veteran.status != "dead" and veteran.card in self.pack.cards
        }

    def serving(self, campaign: Campaign, mission: MissionCard | None = None) -> dict[str, SoldierCard]:
        """Returns the Soldiers who can serve, as they are now. A lost Soldier's other cards cannot serve either."""
        roster = campaign.progress.roster
        lost = {veteran.name for veteran in roster.values() if veteran.status != "back"}
        # A Soldier who was once in the campaign stays in it, whichever packs are chosen now.
        former = (self.pack.cards.get(card_id) for card_id in (*campaign.leaders, *roster))
        belonging = [*self.soldiers(), *(card for card in former if isinstance(card, SoldierCard))]
        return {
            card.id: self.veteran_card(roster[card.id], mission) if card.id in roster else card
            for card in belonging
            if card.name not in lost and campaign.can_serve(card.id)
        }

    def briefing(self, campaign: Campaign, stage: Stage | None = None, situation: str | None = None) -> Briefing:
        """Returns the briefing of the current mission, or of `stage` as it would be now."""
        deck = None if stage else campaign.progress.deck
        stage = stage or campaign.stage
        pool, pack = copy(self.pool(stage)), self.pack
        change = summed([stage.setup, *campaign.consequences(stage)])
        mission = changed_mission(pack.get(MissionCard, stage.mission), stage, change)
        objective = pack.get(ObjectiveCard, stage.objective)
        values = tuple(_within(value + change.objective_value, -99, 99) for value in objective.hostiles)
        wounds = {each.card: each.wounds for each in campaign.progress.roster.values() if each.wounds}
        opening = replace(opening_of(change, mission.objective_space), wounds=wounds)
        for card_id in opening.cards:
            self._require(card_id)
        serving = self.serving(campaign, mission)
        pool.pack = pack.changed(serving, hidden=set(pack.ids(SoldierCard)) - serving.keys())
        pool.soldiers = list(serving)
        situation = stage.situation or situation
        chosen = pack.get(SituationCard, situation) if situation else None
        gained = self.gained(campaign)
        brought = {key: [each for each in gained.get(key, ()) if each in card.gear] for key, card in serving.items()}
        roster = Roster(frozenset(serving), brought)
        objective = replace(objective, hostiles=values)
        return Briefing(pool, mission, objective, deck or stage.hostiles, chosen, opening, roster)

    def set_up(
        self, campaign: Campaign, briefing: Briefing, team: Sequence[Recruit], physical: tuple[str, ...] = ()
    ) -> CardSetup:
        """Raises BadInput if the set-up is not legal."""
        stage, faults = campaign.stage, [str(refusal) for refusal in briefing.refusals(team)]
        if stage.situation and (briefing.situation is None or briefing.situation.id != stage.situation):
            faults.append(f"This mission is played with {self.pack.cards[stage.situation].name}. [CMP-1]")
        assert briefing.deck is not None
        setup = briefing.set_up(team, briefing.deck)
        if not setup.hostile_deck and not briefing.pool.hostiles(briefing.deck):
            faults.append(f"The packs no longer hold the Hostile deck '{briefing.deck}'.")
        if faults := faults + [str(refusal) for refusal in route_refusals(setup)]:
            raise BadInput("\n  ".join(["This set-up is not legal:", *faults]))
        warnings = (*self.loaded.warnings, *briefing.pool.warnings(), *set_up_warnings(setup))
        setup = replace(
            setup,
            scenario=f"{slug(self.plan.title)}+{slug(stage.id)}",
            title=f"{self.plan.title}: {stage.title}",
            physical=physical,
            warnings=warnings,
        )
        return with_described_cards(setup)

    def learners(self, campaign: Campaign) -> list[Veteran]:
        roster = campaign.progress.roster.values()
        return [each for each in roster if each.player and each.status != "dead" and each.card in self.pack.cards]

    def skills_for(self, campaign: Campaign, veteran: Veteran, points: int | None = None) -> Iterator[SkillCard]:
        """Yields the skills that the Soldier may learn. With `points`, it leaves out any that cost more (CMP-5)."""
        stage = self.plan.stage(campaign.last.stage)
        if not self.has_route(stage) or veteran not in self.learners(campaign):
            return
        card, mission = self.veteran_card(veteran), self.pack.get(MissionCard, stage.mission)
        gained = self.gained(campaign)
        cards = self.pack.changed({each: self.veteran_card(campaign.progress.roster[each]) for each in gained}).cards
        others = [Recruit(each) for each in gained if each != card.id]
        names = {each.name for each in held(cards, Recruit(card.id))}
        for skill in self.pool(stage).all(SkillCard):
            if points is not None and skill_price(skill) > points:
                continue
            suits = nation_of(skill) in (None, nation_of(card)) or nation_of(card) is None
            learner = Recruit(card.id, skills=(skill.id,))
            # A skill is permanent, so its limit per Mission is checked against the whole roster.
            refusals = chain(
                recruit_refusals(cards, mission, learner, None), limit_refusals(cards, [*others, learner], {})
            )
            if suits and skill.name not in names and not any(refusals):
                names.add(skill.name)
                yield skill

    def teachable_skills(self, campaign: Campaign) -> list[tuple[SkillCard, list[Veteran]]]:
        """Each skill that the points can buy, the dearest first, with those who may learn it."""
        learners: dict[str, list[Veteran]] = {}
        for veteran in self.learners(campaign):
            for skill in self.skills_for(campaign, veteran, campaign.progress.points):
                learners.setdefault(skill.id, []).append(veteran)
        offers = [(self.pack.get(SkillCard, skill_id), each) for skill_id, each in learners.items()]
        return sorted(offers, key=lambda offer: -offer[0].cost)

    def teach(self, campaign: Campaign, card_id: str, skill_id: str) -> None:
        veteran = campaign.progress.roster.get(card_id)
        skills = {skill.id: skill for skill in self.skills_for(campaign, veteran)} if veteran else {}
        if skill_id not in skills:
            raise BadInput("A skill goes to a living Player Soldier who has served, lacks it and may have it. [CMP-5]")
        campaign.teach(card_id, skills[skill_id])
