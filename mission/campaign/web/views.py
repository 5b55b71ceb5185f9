"""What the campaign's pages are drawn from."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from cards.errors import BadInput
from cards.kinds import ObjectiveCard
from cards.loading.locate import find_pack
from cards.pack import Pack
from mission.campaign import words
from mission.campaign.commands import offered_steps
from mission.campaign.rules import roster
from mission.campaign.rules.campaign import Campaign, skill_price
from mission.campaign.rules.plan import Plan
from mission.campaign.rules.progress import OUTCOME_WORDS
from mission.campaign.setup.by_hand import BY_HAND
from mission.campaign.setup.campaign_cards import CampaignCards
from mission.campaign.store.stored_campaign import StoredCampaign
from mission.campaign.web.chart import chart_of
from mission.cardgame.setup.catalog import WantedCard
from mission.cardgame.setup.chosen_packs import LoadedPacks
from mission.cardgame.web.art import picture
from mission.cardgame.web.library import Library, library
from mission.cardgame.web.new_game import scene_of
from mission.core.home import pack_folder
from mission.web.pages import Cover

NO_CARDS = LoadedPacks(Pack({}), frozenset(), frozenset())


def library_of(stored: StoredCampaign, packs: Sequence[str]) -> Library:
    named = stored.named_packs()
    places = None if named is None else [find_pack(name, pack_folder()) for name in named]
    return library(stored.given_packs(packs), places, stored.wanted())


def cards_of(stored: StoredCampaign, packs: Sequence[str]) -> CampaignCards:
    return CampaignCards(library_of(stored, packs).loaded, stored.campaign.plan, stored.record.actions)


class Gallery(NamedTuple):
    """Gives a card's picture by its id. A card that is no longer in the packs has none."""

    pack: Pack

    def __call__(self, card_id: str) -> Markup:
        card = self.pack.cards.get(card_id)
        if card is None:
            return Markup()
        return scene_of(card, card.id) if isinstance(card, ObjectiveCard) else picture(card)


def cover_of(plan: Plan, packs: Sequence[str], stage_id: str | None = None) -> Cover | None:
    """Returns the picture of that mission's Objective, or by default of the second mission's."""
    if not plan.missions:
        return None
    stage = plan.stage(stage_id) if stage_id else plan.missions[:2][-1]
    with contextlib.suppress(BadInput):  # The campaign's own page says what is wrong.
        places = [find_pack(name, pack_folder()) for name in plan.packs] or None
        pack = library(packs, places, [WantedCard(ObjectiveCard, stage.objective)]).pack
        return Cover(Gallery(pack)(pack.named(ObjectiveCard, stage.objective)[0].id), plan.summary)
    return None


def of_plan(cards: CampaignCards, campaign: Campaign) -> dict[str, object]:
    return {
        "campaign": campaign,
        "plan": campaign.plan,
        "progress": campaign.progress,
        "chart": chart_of(campaign),
        "picture_of": Gallery(cards.pack),
        "names": cards.pack.cards,
        "words": words,
        "pack_names": cards.pack_names(),
    }


def of_campaign(stored: StoredCampaign, packs: Sequence[str]) -> dict[str, object]:
    """The map, the roster and the journal are shown even where the packs fail."""
    campaign, cards = stored.campaign, CampaignCards(NO_CARDS, stored.campaign.plan)
    step: dict[str, object] = {"fault": stored.fault, "briefing": None, "decks": (), "teachable_skills": (), "ways": ()}
    offered = offered_steps(campaign)
    try:
        cards = cards_of(stored, packs)
        if "teach" in offered and campaign.progress.offered:
            step["teachable_skills"] = cards.teachable_skills(campaign)
        if campaign.phase in ("briefing", "muster"):
            step |= {"briefing": cards.briefing(campaign), "decks": cards.decks(campaign.stage)}
            step |= {"sources": cards.sources(campaign), "action_decks": cards.action_decks(campaign.stage)}
        if campaign.phase == "choice":
            links = campaign.progress.offered
            step["ways"] = [(link, cards.briefing(campaign, campaign.plan.stage(link.to))) for link in links]
    except BadInput as error:
        step["fault"] = str(error)
    return {
        **of_plan(cards, campaign),
        **step,
        "stored": stored,
        "steps": offered,
        "url": f"/campaigns/{stored.id}",
        "by_hand": BY_HAND,
        "outcome_words": OUTCOME_WORDS,
        "skill_price": skill_price,
        "rank_of": roster.rank_of,
        "bonus_of": roster.bonus_of,
    }
