"""Writes a team as a squad list, in the builder's text format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil

from cards.kinds import Card, WeaponCard
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team import buying
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.teams.squad_lists.layouts import EXTRA_AMMO

DASH, TIMES = "\u2014", "\u00d7"
KINDS = {"player": "", "non-player": " (NPS)", "squad": " (Squad)"}


def squad_text(briefing: Briefing, team: Sequence[Recruit], name: str | None = None) -> str:
    cards = briefing.pool.pack.cards
    spent = sum(buying.points(cards, recruit) for recruit in team)
    lines = [f"Squad: {name or briefing.mission.name}"]
    if bearer := buying.flag_bearer(cards, team):
        lines.append(f"Nation: {bearer.nation}")
    lines.append(f"Mission: {_named(briefing.mission)} {DASH} {spent}/{briefing.resources} RP")
    lines.append(f"Objective: {_named(briefing.objective)}")
    if briefing.situation:
        lines.append(f"Situation: {_named(briefing.situation)}")
    for recruit in team:
        lines += ["", *_recruit_lines(cards, recruit)]
    return "\n".join([*lines, ""])


def _named(card: Card) -> str:
    name = " ".join(card.name.split())
    return f"{name} [{card.numbers[0]}]" if card.numbers else name


def _recruit_lines(cards: buying.Cards, recruit: Recruit) -> Iterator[str]:
    soldier = buying.soldier_card(cards, recruit)
    holdings = [soldier, *buying.held(cards, recruit)]
    yield f"{_named(soldier)}{KINDS[soldier.kind]} {DASH} {soldier.cost} RP"
    copies = Counter((*recruit.gear, *recruit.skills))
    for card in {card.id: card for card in buying.bought(cards, recruit)}.values():
        yield f"  {copies[card.id]}{TIMES} {_named(card)} {DASH} {buying.price(card, holdings)} RP"
    for card_id, counters in recruit.ammo.items():
        weapon = cards[card_id]
        if isinstance(weapon, WeaponCard) and weapon.shot_cost is not None:
            cost, weight, lots = weapon.shot_cost, weapon.shot_weight, ceil(counters / weapon.shots_each)
            yield f"  {lots}{TIMES} Shot (RP{cost} L{weight}) [AM-R{cost}L{weight}] {DASH} {cost} RP"
        else:
            yield f"  ({EXTRA_AMMO}: {counters}{TIMES} {weapon.name})"
    if included := Counter(card.name for card in buying.printed(cards, recruit)):
        names = (name if count == 1 else f"{count}{TIMES} {name}" for name, count in included.items())
        yield f"  (Included: {', '.join(names)})"
