"""The illustrated lesson at the top of the rulebook. Its cards and numbers are those of the first scenario."""

from markupsafe import Markup

from cards import kinds as k
from mission.cardgame.setup.catalog import STARTER
from mission.cardgame.web.library import shelves
from mission.web.server.site import Site

SHOWN: dict[str, tuple[type[k.Card], str]] = {
    "mission": (k.MissionCard, "river-patrol"),
    "objective": (k.ObjectiveCard, "ferry-post"),
    "soldier": (k.SoldierCard, "ada"),
    "weapon": (k.WeaponCard, "heron-carbine"),
    "location": (k.LocationCard, "tidal-creek"),
    "hostile": (k.HostileCard, "lookouts"),
    "boost": (k.ActionCard, "slow-squeeze"),
    "defence": (k.ActionCard, "flat-down"),
}


def how_to_play(site: Site) -> Markup:
    pack = next(each.pack for each in shelves(site.packs).catalog.packs if each.is_shipped and each.name == STARTER)
    return site.render("cardgame/how_to_play.html", {role: pack.get(*card) for role, card in SHOWN.items()})
