"""Another way to say a thing gives the same card as the plain way."""

import pytest

from cards.importer.collection import manual_lines
from tests.cards.printed import add, always, card_of, read
from tests.cards.test_route_sentences import ban, locations, paid_or
from tests.cards.test_sentence_parts import each, trigger

CART = "Destroy the Cart: Cover 5, 3 Hits.\n"
ATTACK = "Play when you Attack.\n"
HUNT = "Kill Present Captain.\n"
UNDER = [{"roll": -99, "effects": [{"do": "heal"}]}, {"roll": 0}]
STAYS = {"do": "hold", "what": "move"}
# Each row has a kind of card, the plain wording and the others.
SAME = [
    ("situation", "Lose 7 RP.", "-7 RP.", "Subtract 7 Resource Points from the Mission."),
    ("situation", "Gain 4 Turns.", "+4 Time.", "Add 4 to the Mission's Time.", "Increase the Time by 4 Turns."),
    ("situation", "Gain 7 RP.\nLose 4 Turns.", "Gain 7 RP, but lose 4 Turns.", "Add 7 RP and lose 4 Turns."),
    ("situation", "Select at most 7 Soldiers.", "Maximum of 7 Soldiers.", "You cannot have more than 7 Soldiers."),
    ("mission", "Cannot buy Squad Soldiers.", "No Squad Soldiers."),
    ("mission", "You may only play Water Locations.", "Water Locations only.", "Only Water Locations."),
    ("mission", "Cannot Attack at Range 3+.", "Soldiers can only Attack at Range 0-2."),
    ("mission", "All Locations gain Elevated.", "Add the Elevated keyword to each Location."),
    ("mission", "Subtract 4 from all Entrance costs.", "Subtract 4 from all Entrance costs (minimum 0)."),
    ("mission", "Locations cost 4 more Actions to play.", "Pay 4 extra Actions to place a Location."),
    ("mission", "Subtract 4 from Support costs.", "Support cards cost 4 fewer discards to play."),
    ("mission", "Add 4 to Retain costs.", "Add 4 to the Retain cost of Support cards."),
    ("mission", "Double the Objective's Hostile value.", "Double the Hostile value of the Objective."),
    ("mission", "Soldiers lose 3 Actions on Turn 6.", "Each Soldier has 3 fewer Actions on Turn 6."),
    ("objective", "Eliminate Hostiles.\nKeep Clear 4.", "Eliminate Hostiles and Keep Clear for 4 consecutive Turns."),
    ("objective", CART + "Burst Attacks only.", CART + "Only Burst Attacks can inflict Hits."),
    ("objective", CART + "Suppress the Hostiles first.", CART + "Suppress Hostiles before Attacking the Cart."),
    ("location", "When entering, pay 4 XP or Heal 1.", "Pay 4 XP when entering, or Heal 1."),
    (
        "location",
        "Hostiles gain +3 Cover at Range 1+.",
        "Hostiles gain +3 Cover against Attacks made from outside this Location.",
    ),
    ("action", ATTACK + "Add 4 to your Penetration.", ATTACK + "The Attack gains Penetration 4."),
    ("action", ATTACK + "Ignore Cover.", ATTACK + "Automatically Defeat Cover."),
    ("action", "Any Soldier gains 4 XP.", "Give any Soldier 4 XP."),
    ("action", "Play after entering.\nHeal 3.", "Play after you Move.\nHeal 3."),
    ("skill", "Pay 4 XP to add 3 to your Movement.", "Pay 4 XP to gain +3 Move."),
    ("skill", "When an Event is drawn, pay 4 XP to cancel the Event.", "Pay 4 XP to cancel an Event."),
    ("action", "Heal 3 or gain 4 XP.", "Choose one:\nHeal 3.\nGain 4 XP."),
    ("skill", "Pay 4 XP to Heal 3.", "Pay 4 XP to Heal 3, even if it has already been Treated."),
    (
        "location",
        "When entering, roll a die: 2- = Heal 3, 9+ = Gain 4 XP.",
        "When entering, roll.\nOn a 9+, gain 4 XP.\nIf you roll 2-, Heal 3.",
    ),
    ("location", "Add 7 to the Hostile value.", "When placed, add 7 to this Location's Hostile value."),
    ("event", "Each Soldier here rolls Environ: Cold 7+.", "Roll Environ: Cold 7+ for each Soldier here."),
    ("location", "Soldiers cannot Attack.\nSoldiers cannot leave.", "Soldiers cannot Attack or leave."),
    (
        "location",
        "Hostiles gain +3 Cover.\nHostiles gain +4 on their Attack rolls.",
        "Hostiles gain +3 Cover and +4 on Attack rolls.",
        "Hostiles add 3 to their Cover and add 4 to their Attack rolls.",
    ),
    (
        "location",
        "Add 3 to the next Location's Entrance cost.\nSubtract 4 from the next Location's Hostile value.",
        "Add 3 to the next Location's Entrance cost and subtract 4 from its Hostile value.",
        "Add 3 to the next Location's Entrance cost and subtract 4 from the Hostile value.",
    ),
    ("mission", "In Water Locations, Hostiles gain +3 Cover.", "Hostiles in Water Locations gain +3 Cover."),
    ("event", "When a Soldier enters this Location, Heal 3.", "When a Soldier enters, Heal 3."),
    ("weapon", "3 Actions to Reload.", "Reloading takes 3 Actions."),
    ("hostile", "Gains +3 Cover in a Structure.", "Add 3 to its Cover if it is in a Structure Location."),
    ("action", "Move the Timer 3 back.", "Retreat the Timer 3 spaces."),
    (
        "action",
        "Play when you make a Range 3 Attack.\nIgnore Screening.",
        "Play when you Attack at Range 3, ignore Screening.",
    ),
    (
        "location",
        "Gate (Cover 5, 3 Hits) to Enter.",
        "Gate (Cover 5, 3 Hits).\nSoldiers cannot enter until the Gate is opened.",
    ),
    (
        "hostile",
        "Subtract 3 from its Cover for each Kill on it.",
        "For each Kill on the Prowlers, lower its Cover by 3.",
    ),
    ("hostile", "Target Lowest Health.", "Targets the Soldier with the lowest Health."),
]


def about_the_captain(moment, effect):
    return {"kind": "destroy", "quarry": "captain"} | trigger(moment, effect, when={"quarry": True}, anywhere=True)


@pytest.mark.parametrize(("kind", "plain", "other"), [(*row[:2], other) for row in SAME for other in row[2:]])
def test_a_variant_is_read_as_the_plain_wording(kind, plain, other):
    assert not manual_lines(card_of(kind, plain))
    assert read(kind, other) == read(kind, plain)


@pytest.mark.parametrize(
    ("kind", "notes", "fields"),
    [
        ("mission", "You may only buy Squad Soldiers.", always(ban("buy", card="Player/Non-Player"))),
        ("mission", "No Burst Attacks.", always(ban("attack", "every", modes=["burst"]))),
        (
            "mission",
            "Locations #4 and #6 must be Water.",
            always(ban("place", "every", space="4, 6", card="not Water")),
        ),
        (
            "mission",
            "At the end of each Turn, each Soldier in Location #4 Heals 1.",
            trigger("turn-end", locations(each({"do": "heal"}, where="here"), space=4), anywhere=True),
        ),
        ("skill", "Hostiles Targeting you suffer -3 on their Attack rolls.", always(add("incoming", -3))),
        ("objective", HUNT + "The Captain is Immobile.", about_the_captain("hostile-moves", STAYS)),
        (
            "objective",
            HUNT + "Once the Captain is Killed, the Entrance cost becomes 7.",
            about_the_captain("eliminated", {"do": "alter", "entrance": 7}),
        ),
        ("location", "Hostiles here cannot Move.", trigger("hostile-moves", STAYS)),
        (
            "objective",
            "Seize the Mill: Keep Clear 4.",
            {"flavour": "Seize the Mill.", "kind": "keep-clear", "turns": 4},
        ),
        (
            "event",
            "Pick one of the following:\nPay 7 XP.\nDraw 4 Events.",
            {"effects": [paid_or({"xp": 7}, {"do": "event", "amount": 4}, anyone=True)]},
        ),
        (
            "event",
            "Keep this card.\nDiscard at any time to Heal 3.",
            {"stays": "team", "abilities": [{"effects": [{"do": "heal", "amount": 3}, {"do": "discard-event"}]}]},
        ),
        ("action", "Add 7 to your Move.", {"effects": [add("movement", 7, lasts="once")]}),
        (
            "action",
            "Play at the start of the Turn.\nHeal 3.",
            {"timing": "turn-start", "effects": [{"do": "heal", "amount": 3}]},
        ),
        (
            "skill",
            "At the start of each Turn, you may pay 4 XP to Heal 3.",
            {"timing": "turn-start", "pay": {"xp": 4}, "effects": [{"do": "heal", "amount": 3}]},
        ),
        (
            "location",
            "When entering, roll a d6: if the roll is lower than your Cover, Heal 1.",
            trigger("entered", {"do": "roll", "die": 6, "minus": ["cover"], "table": UNDER}),
        ),
        ("location", "Soldiers cannot exit while a Soldier is behind this Location.", always(ban("move", behind=True))),
        (
            "skill",
            "Add 3 to your Cover if 7+ Hostiles are in play.",
            always(add("cover", 3, when={"hostiles_in_play": "7+"})),
        ),
        ("hostile", "+3 Entrance Cost if in a Structure.", always(add("entrance", 3, when={"location": "Structure"}))),
        (
            "mission",
            "Each failed Environ: Dust roll inflicts 3 Wounds.",
            always(add("environ-wounds", 3, when={"location": "Dust"}, where="every")),
        ),
        ("hostile", "Rein 4, or Rein 4-7 while in a Road.", {"reinforce": 4, "reinforce_in": {"Road": "4-7"}}),
        ("hostile", "Add 3 to its Attack rolls if in a Road.", always(add("attack", 3, when={"stands_in": "Road"}))),
        ("skill", "You cannot be Suppressed.", always({"do": "ignore", "what": "suppress"})),
        (
            "skill",
            "Gain 3 extra XP for each Aircraft you Eliminate.",
            always(add("xp", 3, when={"target": "Aircraft"})),
        ),
    ],
)
def test_a_line_is_read_as_printed(kind, notes, fields):
    assert read(kind, notes) == fields


@pytest.mark.parametrize(
    ("kind", "notes"),
    [
        ("mission", "At the start of each Turn, draw 3 Events."),  # It does not say for which Location.
        ("mission", "The previous Location must be Water."),
        ("mission", "Soldiers can only Attack at Range 2."),
        ("objective", "No Burst Attacks."),  # It may mean into the Objective, or from it.
        ("objective", "Seize the Mill at dusk: Keep Clear 4."),
        ("event", "Discard this card to Heal 3."),  # It does not say that the team keeps the card.
        ("event", "Keep this card."),
        ("action", "Choose one:\nHeal 3.\nGain 4 XP.\nPay 2 XP."),  # The last line may be the card's price.
        ("location", "Each Soldier Heals 3."),  # It may be for those who enter.
        ("objective", "Destroy the Cart before dusk: Cover 5, 3 Hits."),  # The deadline is no part of its name.
        ("location", "When entering, add 7 to this Location's Hostile value."),  # Its Hostiles have been drawn.
        ("event", "Add 7 to this Location's Hostile value."),
        ("location", "On a 9+, draw 1 Event."),  # Nothing calls for a roll.
        ("skill", "Pay 4 XP to roll.\nOn a 9+, Heal 3.\nDraw 4 cards."),  # The draw may need the 9 too.
        ("skill", "Pay 4 XP to roll.\nOn a 9+, Heal 3.\nOn a 5+, draw 4 cards."),
        ("location", "When entering, add 3 to your Movement."),  # It would help those who leave.
        ("location", "When a Soldier enters, subtract 3 from the Entrance cost."),
        ("location", "When a Soldier is Downed, draw 1 Event."),  # It may mean only here.
        ("objective", "Defend the Cart: Cover 5, 3 Hits."),
        ("objective", "Destroy 2 of 4 Carts: Cover 5, 3 Hits."),
        ("skill", "When you are Wounded, add 3 to your Cover."),  # It may mean as long as you are.
        ("skill", "When you enter a Structure, add 3 to your Attack rolls."),
        ("skill", "Pay 4 XP to add 3 to your Loadout."),
        ("action", "Heal 3 or remove 4 Suppress from any Soldier."),
        ("hostile", "Subtract 3 from Thrown Attack rolls."),  # It does not say whose.
        ("event", "When a Soldier enters, Heal 3.\nThen discard this card."),  # The trigger would never end.
        ("event", "At the end of the Turn, draw 4 Events."),  # It may be once, or each turn.
        ("event", "When a Soldier Attacks, Heal 3."),
        ("equipment", "Expend to reduce a Location's Entrance cost by 4 in your Location."),
        ("mission", "Hostiles in Water Locations gain +3 on their Attack rolls."),
        ("location", "Gate (Cover 5, 3 Hits)."),  # It does not say what the Gate stops.
        ("objective", "Kill the Cook before dusk: Present Cook."),
        ("hostile", "Add 3 to its Attack rolls when attacking into a Road."),
        ("location", "When you Move, Heal 3."),
        ("skill", "Add 3 to your Cover, but only at night."),
        ("hostile", "Worth 7 XP."),  # It has the shape of a keyword, but is a rule.
    ],
)
def test_a_line_in_doubt_stays_manual(kind, notes):
    assert manual_lines(card_of(kind, notes)) == notes.split("\n")


def test_a_line_about_another_hostile_is_not_applied_to_the_quarry():
    assert "The Cook is Immobile." in manual_lines(card_of("objective", HUNT + "The Cook is Immobile."))


def test_gear_that_a_weapon_requires_can_be_bought_without_that_weapon():
    assert read("equipment", "Required by the Knife.") == {}


def test_a_weapons_costs_are_run_beside_a_manual_line_about_something_else():
    card = card_of("weapon", "3 Actions to Reload.\nCosts 4 XP per Attack.\nOnly at night.")
    assert [(each.to, each.amount) for each in card.always] == [("reload-cost", 2), ("attack-cost", 4)]
    assert not card_of("weapon", "3 Actions to Reload.\nOnly at night, Reload for free instead.").always


def test_a_location_of_both_named_kinds_gives_the_effect_once():
    card = card_of(
        "equipment", "Heal 3 when you enter a Road Location or a Location with a printed Entrance cost of 7."
    )
    assert [(each.when.location, each.when.entrance) for each in card.triggers] == [("Road", None), ("not Road", 7)]
