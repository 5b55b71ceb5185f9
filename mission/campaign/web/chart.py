"""Where a campaign's missions and links lie on its map."""

from itertools import pairwise
from typing import NamedTuple

from mission.campaign import words
from mission.campaign.rules.campaign import Campaign
from mission.campaign.rules.plan import Stage


class Pin(NamedTuple):
    """A mission's place on the map, in percent. A narrow screen swaps the axes, so the map runs downward."""

    stage: Stage
    along: float
    across: float
    standing: str | None


class Road(NamedTuple):
    start: Pin
    end: Pin
    when: str
    taken: bool
    bend: float  # A road bends to pass clear of the missions between its ends.

    def path(self, downward: bool) -> str:
        start, end = self.start, self.end
        middle = (start.along + end.along) / 2
        points = [
            (start.along, start.across),
            (middle, start.across + self.bend),
            (middle, end.across + self.bend),
            (end.along, end.across),
        ]
        first, *rest = (f"{b:.1f} {a:.1f}" if downward else f"{a:.1f} {b:.1f}" for a, b in points)
        return f"M{first}C{' '.join(rest)}"


class CampaignMap(NamedTuple):
    pins: list[Pin]
    roads: list[Road]
    length: int
    breadth: int


def chart_of(campaign: Campaign) -> CampaignMap:
    plan, tiers = campaign.plan, campaign.plan.tiers()
    pins, steps = {}, {}
    for step, tier in enumerate(tiers):
        for place, stage in enumerate(tier):
            along, across = 100 * (step + 0.5) / len(tiers), 100 * (place + 0.5) / len(tier)
            pins[stage.id], steps[stage.id] = Pin(stage, along, across, words.standing(campaign, stage)), step
    way = [entry.stage for entry in campaign.progress.journal]
    way += [pin.stage.id for pin in pins.values() if pin.standing == "now"]
    taken, roads = set(pairwise(way)), {}
    for pin in pins.values():
        for link in plan.links(pin.stage):
            ends = (pin.stage.id, link.to)
            if link.to in pins and link.to != pin.stage.id and ends not in roads:
                bend = 0 if steps[link.to] == steps[pin.stage.id] + 1 else -42
                roads[ends] = Road(pin, pins[link.to], link.when, ends in taken, bend)
    return CampaignMap(list(pins.values()), list(roads.values()), len(tiers), max(map(len, tiers)))
