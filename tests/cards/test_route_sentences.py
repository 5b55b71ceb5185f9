"""The rules of a whole Mission, goals, doors, offers and Hostiles' special lines, each composed of known parts."""

from itertools import product

import pytest

from cards.effects import Heal
from cards.importer.collection import manual_lines
from cards.importer.grammar.parts import Usage, VerbClause
from cards.importer.grammar.sentences import read_line
from cards.terms import Cost
from cards.wording.rules_text import effect_lines
from tests.cards.printed import add, always, card_of, does, read
from tests.cards.test_sentence_parts import each, trigger


def ban(what, where=None, **when):
    return {"do": "ban", "what": what, **({"when": when} if when else {}), **({"where": where} if where else {})}


def locations(*effects, **which):
    return {"do": "locations", **which, "effects": list(effects)}


def hostiles(*effects, **which):
    return {"do": "hostiles", **which, "effects": list(effects)}


def paid_or(pay, *threats, **more):
    return {
        "do": "choose",
        "options": [{"pay": pay}, *({"effects": [threat]} for threat in threats)],
        **more,
    }


def door(**more):
    return {"obstacle": {"name": "Door", **more}}


DISCARD, WOUND, EVENT = {"do": "discard-hostile"}, {"do": "wound"}, {"do": "event"}
HOLD = "Keep Clear 4.\n"
HELD = {"kind": "keep-clear", "turns": 4}
ROUTE = [
    ("mission", "Only Water Locations may be placed.", always(ban("place", "every", location="not Water"))),
    ("mission", "Covert cards cannot be played.", always(ban("play", "every", card="Covert"))),
    ("mission", "Location #4 must be the Ford.", always(ban("place", "every", space=4, card="not ford"))),
    ("mission", "Soldiers cannot Move while carrying 9+ Loadout.", always(ban("move", "every", carrying="9+"))),
    ("situation", "You cannot buy Bows or extra Ammo.", always(ban("buy", card="Bow"), ban("buy-ammo"))),
    ("situation", "No Weapons costing 7+ RP may be bought.", always(ban("buy", card="Weapon", cost="7+"))),
    ("location", "Soldiers cannot Enter while 4+ Hostiles are here.", always(ban("enter", hostile_cards="4+"))),
    ("hostile", "Cannot be Attacked at Range 2+.", always(ban("attack-into", range="2+"))),
    (
        "mission",
        "From Turn 6, add 4 to Road Location's Entrance cost.",
        always(add("entrance", 4, when={"location": "Road", "turn": "6+"}, where="every")),
    ),
    ("situation", "Raise all Hostile values by 4.", always(add("hostile-value", 4, where="every"))),
    ("mission", "Add 4 to all Attack rolls.", always(add("attack", 4, side="both", where="every"))),
    ("mission", "Soldiers may Move 3 times each Turn.", always(add("moves", 2, where="every"))),
    ("mission", "Gain 4 less XP for Eliminating Hostiles.", always(add("xp", -4, where="every"))),
    ("location", "Add 3 to Player Soldier's Hand Size.", always(add("hand-size", 3))),
    (
        "objective",
        HOLD + "Add 3 to Soldiers' Cover throughout the Mission.",
        HELD | always(add("cover", 3, where="every", lasts="mission")),
    ),
    (
        "mission",
        "All non-Urban Locations gain Elevated.",
        {"effects": [locations({"do": "alter", "rules": ["elevated"]}, when={"location": "not Urban"})]},
    ),
    (
        "mission",
        "Treat Locations with Rein None as 3-4.",
        {"effects": [locations({"do": "alter", "reinforce": "3-4"}, when={"reinforces": False})]},
    ),
    (
        "mission",
        "Present the Captain in Location #5.",
        {"effects": [locations({"do": "present", "card": "captain"}, space=5)]},
    ),
    (
        "location",
        "At the end of each Turn, roll a die: 2- = Draw 1 Event.",
        trigger("turn-end", {"do": "roll", "table": [{"roll": 1, "effects": [EVENT]}, {"roll": 3}]}),
    ),
    (
        "location",
        "On Turn 7, draw 1 Event.",
        trigger("turn", EVENT, when={"turn": 7}),
    ),
    (
        "mission",
        "Twice per Mission, each Squad Soldier may Heal 3.",
        {
            "abilities": [
                {"when": {"soldier": ["squad"]}, **does("heal", amount=3), "uses": 2, "repeats": True, "each": True}
            ]
        },
    ),
    (
        "mission",
        "Pay 6 XP to Recon the Ford.",
        {"abilities": [{"pay": {"xp": 6}, **does("fetch-location", card="ford"), "repeats": True}]},
    ),
    ("mission", "You must select exactly 3 Soldiers.", {"team_size": 3}),
    ("situation", "Move the Objective 3 spaces further.", {"extra_spaces": 3}),
    (
        "location",
        "When a Soldier leaves, they must discard 4 Ammo or suffer 1 Wound.",
        trigger("left", paid_or({"ammo": 4}, WOUND)),
    ),
    (
        "location",
        "After drawing this Location's Hostiles, discard 2 of those Hostiles.",
        {"effects": [hostiles(DISCARD, pick="one", where="here")] * 2},
    ),
    (
        "location",
        "When placed, discard 5 cards or Soldiers suffer -2 Movement in this Location.",
        {"effects": [paid_or({"support": 5}, locations(add("movement", -2), where="here"), anyone=True)]},
    ),
    ("location", "Door (Hack -3) to Enter.", door(test="hack", modifier=-3, always=[ban("enter")])),
    (
        "hostile",
        "Door (Cover 5, 3 Hits) to Interior (Cover 2).",
        door(target={"name": "Door", "cover": 5, "hits": 3, "traits": ["Door"]}, reward=[{"do": "breach", "cover": 2}]),
    ),
    (
        "location",
        "Burn the Hut (Cover 2. 5 Hits), Success: Draw 1 Event.",
        {"obstacle": {"name": "Hut", "target": {"name": "Hut", "cover": 2, "hits": 5}, "reward": [EVENT]}},
    ),
    ("objective", "Kill Present Captain & Cook.", {"kind": "destroy", "quarry": "captain", "more_quarry": ["cook"]}),
    ("objective", "Kill Hostiles and Present Cook.", {"quarry": "cook", "also": ["destroy"]}),
    ("objective", HOLD + "Present Cook.", HELD | does("present", card="cook")),
    ("objective", "Bring a Lamp to the Objective.", {"kind": "destroy", "deliver": "lamp"}),
    (
        "objective",
        "Have no Hostiles in play.\n-4 Mission Time.",
        {"kind": "destroy", "clear": "everywhere", "time": -4},
    ),
    (
        "objective",
        "Vault (Hack +4). Success: Ledger copied.",
        {"kind": "destroy", "tasks": 1, "flavour": "Ledger copied."}
        | {"abilities": [{"name": "Vault", **does("test", skill="hack", modifier=4, **does("task"))}]},
    ),
    ("hostile", "Other Hostiles here gain +3 Cover.", always(add("cover", 3, side="hostiles", whom="others-here"))),
    ("hostile", "Has Cover 6 in a Water Location.", always(add("cover", 5, when={"location": "Water"}))),
    (
        "hostile",
        "If all 3 Kills are inflicted by Bow Attacks, draw 1 Event.",
        trigger("eliminated", EVENT, when={"only_by": "Bow"}),
    ),
    (
        "event",
        "This Location gains Obstructed.\nAt the end of each Turn, roll: on a 7+, discard.",
        does("alter", rules=["obstructed"], lasts="card")
        | trigger("turn-end", {"do": "roll", "table": [{"roll": 7, **does("discard-event")}]})
        | {"stays": "location"},
    ),
    (
        "skill",
        "Slip (x3): When moving into a Location, add 4 to your Movement.",
        {
            "abilities": [
                {"name": "Slip", "timing": "entrance", "effects": [add("movement", 4)], "uses": 3, "repeats": True}
            ]
        },
    ),
    (
        "skill",
        "Add 3 to your Attack rolls, and 4 to your Penetration with a Bow.",
        always(*(add(to, n, when={"weapon": "Bow"}) for to, n in (("attack", 3), ("cover-roll", 4)))),
    ),
    (
        "objective",
        HOLD + "Double the previous Location's Hostile value.",
        HELD | always(add("hostile-multiple", 1, where="previous", lasts="mission")),
    ),
    (
        "mission",
        "If no Location was placed this Turn, move the Timer 1 back.",
        trigger("turn-end", {"do": "timer", "direction": "backward"}, when={"placed": False}, anywhere=True),
    ),
    ("situation", "Locations cost 3 more Actions to place.", always(add("place-cost", 3, where="every"))),
    ("hostile", "When its Attack inflicts no Wounds, draw 1 Event.", trigger("missed", EVENT)),
    ("skill", "Pre-Req: Grit and Lamp.\nSoldier gains Hack 5+.", {"needs_all": ["grit", "lamp"], "tests": {"hack": 5}}),
    ("mission", "Soldiers cannot exit while Hostiles are here.", always(ban("move", "every", hostiles=True))),
    ("hostile", "Evdae (6 XP).", {"evade": 6}),
]


@pytest.mark.parametrize(("kind", "notes", "fields"), ROUTE, ids=[notes for _, notes, _ in ROUTE])
def test_a_line_is_read_as_printed(kind, notes, fields):
    assert read(kind, notes) == fields


def test_a_word_that_is_slipped_into_such_a_line_is_shown():
    for kind, notes, _ in ROUTE:
        words = notes.split(" ")
        for index in range(1 + notes.startswith("Slip"), len(words), 2):
            changed = " ".join([*words[:index], "never", *words[index:]])
            assert "never" in " ".join(effect_lines(card_of(kind, changed))).lower(), changed


@pytest.mark.parametrize(
    ("kind", "notes"),
    [
        ("location", "Add 4 to all Entrance costs."),  # It may mean this Location's, or every Location's.
        ("location", "When placed, Soldiers gain +3 Cover."),  # It does not say for how long.
        ("location", "Safe (Pick +3).\nFail: Draw 1 Event."),  # Nobody would choose to try.
        ("mission", "Location #4 must be the Quay."),  # The sheet has no such card.
        ("mission", "Draw 1 Event if you are Wounded."),  # It does not say when.
        ("hostile", "If all 5 Kills are inflicted by Bow Attacks, draw 1 Event."),  # It has 3 reticles.
        ("mission", "At the end of each Turn, each Soldier suffers 1 Suppress if they are Wounded."),
        ("location", "When a Location is placed, add 4 to its Entrance cost."),  # It would change this one.
        ("hostile", "Add 3 to the Cover of all non-Prowlers."),  # It would help other Prowlers too.
        ("location", "If there are no Hostiles here, draw 1 Event."),  # It could be at once, or whenever that is so.
        ("hostile", "Pay 6 XP to discard this card."),
        ("hostile", "Soldiers cannot Move."),
        ("skill", "Add 3 to the Attack roll."),  # No sentence says which attack.
        ("skill", "Any Soldier may pay 4 XP to Heal 3."),
        ("skill", "Door (Hack -3) to Enter."),
    ],
)
def test_a_line_in_doubt_stays_manual(kind, notes):
    assert manual_lines(card_of(kind, notes)) == notes.split("\n")


def test_a_moment_and_an_effect_combine_on_each_kind_of_card_that_stays_in_play():
    moments = {"At the end of each Soldier Turn": "turn-end", "When the Timer is at 4": "timer"}
    effects = {
        "look at the top 3 cards of the Event deck": {"do": "look", "deck": "event", "amount": 3},
        "discard a Vehicle": hostiles(DISCARD, pick="one", when={"target": "Vehicle"}),
        "each Soldier here gains the Skill Grit": each({"do": "skill", "card": "grit"}, where="here"),
    }
    kinds = ("mission", "location", "situation", "event", "hostile", "skill", "equipment")
    for kind, moment, words in product(kinds, moments, effects):
        (read_as,) = read(kind, f"{moment}, {words}.")["triggers"]
        assert (read_as["at"], read_as["effects"]) == (moments[moment], [effects[words]]), (kind, moment, words)


def test_a_price_for_each_class_of_weapon_gives_an_ability_for_each():
    card = card_of("skill", "When you Attack, pay: Bow 4 XP, Pistol/Knife 6 XP to ignore Cover.")
    assert [(each.when.weapon, each.pay.xp) for each in card.abilities] == [("Bow", 4), ("Pistol/Knife", 6)]


def test_a_line_is_read_into_typed_parts():
    (sentence,) = read_line("Pay 4 XP to Heal 3.", "skill")
    assert sentence.use == Usage((VerbClause(Heal(3)),), pay=Cost(xp=4), chosen=True)
