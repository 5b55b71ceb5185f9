"""Foes and Soldiers can be told apart, and an attack is seen and heard."""

import re

import pytest
from msgspec.structs import replace

from cards.kinds import HostileCard, SoldierCard
from cards.pack import load_packs
from mission.cardgame.web.art import picture
from tests.web.clicking import new_game, press

PLAIN = HostileCard(id="x", name="Foe", deck="red", value=1, range="0-1")
KINDS = {
    "sniper": {"range": "1-3"},
    "leader": {"inspire": True},
    "medic": {"name": "Field Medic"},
    "mob": {"reticles": 4},
    "named": {"deck": "", "value": 4},
}

# Counts the notes that start and the shots that are drawn.
WATCH = """() => {
  window.seen = { notes: 0, shots: 0 };
  if (window.watching) return;
  window.watching = true;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (...times) { seen.notes++; start.apply(this, times); };
  new MutationObserver((changes) => {
    seen.shots += changes.flatMap((each) => [...each.addedNodes]).filter((node) => node.className === "tracer").length;
  }).observe(document.body, { childList: true });
}"""


def outline(card):
    return frozenset(re.findall(r' d="([^"]+)"', picture(card)))


def sky(card):
    return re.search(r'fill="(#\w+)"', picture(card))[1]


def test_each_kind_of_foe_has_an_outline_of_its_own():
    outlines = [outline(replace(PLAIN, **fields)) for fields in ({}, *KINDS.values())]
    for place, each in enumerate(outlines):
        assert len(each.difference(*outlines[:place], *outlines[place + 1 :])) >= 2


def test_each_shipped_deck_has_a_light_of_its_own_and_no_two_soldiers_match():
    pack = load_packs(["starter", "drylands"])
    lights = [{sky(card) for card in pack.all(HostileCard, deck)} for deck in pack.groups(HostileCard)]
    assert [len(each) for each in lights] == [1, 1, 1, 1]
    assert len(set.union(*lights)) == 4
    soldiers = pack.all(SoldierCard)
    assert len({outline(card) for card in soldiers}) == len(soldiers)


@pytest.mark.parametrize(("is_quiet", "shots"), [(False, 2), (True, 0)])
def test_an_attack_is_seen_and_heard_unless_the_player_would_rather_not(table, is_quiet, shots):
    controller = new_game("first-contact", 3)
    controller.play(["place ada tidal-creek"])
    page = table.lay(controller)
    page.emulate_media(reduced_motion="reduce" if is_quiet else "no-preference")
    switch = page.get_by_role("button", name="Sound", exact=True)
    if is_quiet:
        switch.click()
    page.evaluate(WATCH)
    press(page, "attack ada lookouts heron-carbine burst")
    seen = page.evaluate("seen")
    if is_quiet:
        switch.click()
    assert (seen["notes"] > 0, seen["shots"]) == (not is_quiet, shots)
