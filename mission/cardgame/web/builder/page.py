"""The team builder's page. The team is in the address, so Back undoes a change and a reload loses nothing.

Another page, such as a campaign's muster, makes its own TeamBuilder, calls `change` and `context`, and extends
builder.html.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from cards.effects import Add
from cards.errors import BadInput, unknown
from cards.kinds import AnyCard, HostileCard, LocationCard, SoldierCard
from cards.notation import bracketed
from cards.progress import report_progress
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team import buying
from mission.cardgame.teams.builder import SHELVES, TeamBuilder
from mission.cardgame.teams.purchases import MOST_AMMO
from mission.cardgame.web.builder.saved_teams import write_field
from mission.cardgame.web.library import Library, leaf
from mission.web.server.requests import PageRequest

if TYPE_CHECKING:
    from mission.cardgame.teams.trials import Advice

GAMES = 40  # Games played to estimate a team's chance, and as many again for its best swap.


class Held(NamedTuple):
    card: AnyCard
    copies: int
    printed: bool
    ammo: int | None  # The extra ammo that was bought, or None if the card takes no ammo.


class Member(NamedTuple):
    card: SoldierCard
    cost: int
    weight: int
    loadout: int
    held: list[Held]


def change(request: PageRequest, builder: TeamBuilder) -> None:
    """Make the change that the form asks for, or tell the player why not."""
    builder.chosen = min(max(request.number("chosen", 0), 0), max(len(builder.team) - 1, 0))
    verb, _, text = request.text("change").partition(" ")
    try:
        if verb == "clear":
            builder.team, builder.chosen = [], 0
        elif verb in builder.changes():
            builder.change(verb, text)
        elif verb:
            raise unknown("change", verb[:40], builder.changes())
    except BadInput as error:
        request.tell(str(error), refused=True)


def _member(builder: TeamBuilder, recruit: Recruit) -> Member:
    cards = builder.cards
    card, held, fed = buying.soldier_card(cards, recruit), [], set()
    bought = Counter((*recruit.gear, *recruit.skills))
    free = Counter(each.id for each in buying.held(cards, recruit)) - bought
    for counts, printed in ((free, True), (bought, False)):
        for card_id, copies in counts.items():
            takes = card.kind == "player" and buying.sells_ammo(cards[card_id]) and card_id not in fed
            held.append(Held(cards[card_id], copies, printed, recruit.ammo.get(card_id, 0) if takes else None))
            fed.add(card_id)
    return Member(
        card, buying.points(cards, recruit), buying.packed_weight(cards, recruit), builder.loadout(recruit), held
    )


def _advice(builder: TeamBuilder) -> "Advice":
    played, games = count(), GAMES * (2 if builder.best_swap() else 1)

    def advance(_: int) -> None:
        report_progress("The bot is playing it out", next(played) / games)

    return builder.chance(GAMES, jobs=1, advance=advance)


def context(
    request: PageRequest, builder: TeamBuilder, cards: Library, deck: str, place: Mapping[str, str]
) -> dict[str, object]:
    """`place` holds the fields that name the scenario or Mission. Every form on the page sends them again."""
    team, pool, mission = builder.team, builder.pool, builder.mission
    members = [_member(builder, recruit) for recruit in team]
    spent = sum(member.cost for member in members)
    shelf = request.text("to-shelf") or request.text("shelf") or "soldiers"
    if shelf not in SHELVES:
        raise unknown("shelf", shelf[:40], SHELVES)
    query = "" if request.text("to-shelf") else request.text("q")
    stays = request.text("change")  # Another shelf or search starts at its first page.
    page = request.number("to-page", request.number("page", 1) if stays else 1)
    found = cards.search([card.id for card in builder.on_shelf(SHELVES[shelf])], query)
    goods = leaf([pool.pack.cards[card_id] for card_id in found], page)
    adds = (each for each in mission.always if isinstance(each, Add) and each.where == "every" and not each.when)
    more = sum(bracketed(each.amount, False) for each in adds if each.to == "hostile-value")
    met = [max(0, card.hostile_value(spent) + more) for card in pool.all(LocationCard, mission.region)] or [0]
    hostiles: list[HostileCard] = pool.hostiles(deck)
    situation, refusals = builder.briefing.situation, list(builder.briefing.refusals(team))
    advice = _advice(builder) if request.text("chance") and not refusals else None
    state = {"team": write_field(team), "chosen": builder.chosen, "shelf": shelf}
    return {
        "place": place,
        "most_ammo": MOST_AMMO,
        "state": (state | {"situation": situation.id}) if situation else state,
        "query": query,
        "mission": mission,
        "objective": builder.objective,
        "names": builder.cards,
        "members": members,
        "chosen": members[builder.chosen] if members else None,
        "spent": spent,
        "resources": builder.briefing.resources,
        "situation": situation,
        "swap": advice.swap if advice else builder.best_swap(),
        "advice": advice,
        "refusals": refusals,
        "warnings": [*cards.loaded.warnings, *pool.warnings(), *builder.briefing.warnings(team)],
        "shelves": [name for name in SHELVES if name != "situations" or pool.ids(SHELVES[name])],
        "leaf": goods,
        "deck": deck,
        "hostiles": hostiles,
        "at_locations": (min(met), max(met)),
        "at_objective": max(0, builder.objective.hostile_value(spent) + more),
    }
