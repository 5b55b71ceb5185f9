"""Who, when, condition, price, effect and duration, put together in ways that no one card prints."""

from itertools import product

import pytest

from tests.cards.printed import add, always, does, read


def each(*effects, **whom):
    return {"do": "soldiers", **whom, "effects": list(effects)}


def trigger(at, *effects, **more):
    return {"triggers": [{"at": at, "effects": list(effects), **more}]}


HEAL, XP = {"do": "heal", "amount": 3}, {"do": "gain-xp", "amount": 4}
LOSE_TIME = {"do": "timer", "direction": "forward", "amount": 3}
MOMENTS = {
    "when you inflict a Kill with a Bow": {"timing": "kill", "when": {"weapon": "Bow"}},
    "when you enter a Water Location": {"timing": "entered", "when": {"location": "Water"}},
    "when you Eliminate an Aircraft": {"timing": "eliminated", "when": {"target": "Aircraft"}},
    "at the end of the Soldier Turn": {"timing": "turn-end"},
}
PRICES = {
    "pay 5 XP": {"xp": 5},
    "discard 3 Ammo and pay 1 XP": {"ammo": 3, "xp": 1},
    "move the Timer 3 spaces forward": {"time": 3},
}
EFFECTS = {
    "Heal 3": [HEAL],
    "Heal 3 and gain 4 XP": [HEAL, XP],
    "Heal 3 or gain 4 XP": [{"do": "choose", "options": [{"effects": [HEAL]}, {"effects": [XP]}]}],
    "Heal 3 on each Squad Soldier in your Location": [each(HEAL, where="here", kinds=["squad"])],
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_moment_a_price_and_an_effect_combine_in_any_order(moment):
    for price, effect in product(PRICES, EFFECTS):
        fields = {**MOMENTS[moment], "pay": PRICES[price], "effects": EFFECTS[effect]}
        for text in (f"{moment}, you may {price} to {effect}.", f"{price} to {effect} {moment}."):
            assert read("skill", text) == fields | {"repeats": True}, text
        assert read("action", f"Play {moment}.\n{price} to play this card.\n{effect}.") == fields


@pytest.mark.parametrize("moment", MOMENTS)
def test_with_no_price_and_no_choice_it_is_a_trigger(moment):
    at, *when = MOMENTS[moment].values()
    for effect, effects in EFFECTS.items():
        assert read("equipment", f"{effect} {moment}.") == trigger(at, *effects, **({"when": when[0]} if when else {}))


UNDERSTOOD = [
    (
        "action",
        "Squad Soldiers add 3[5] to their Movement this turn.",
        {"effects": [each(add("movement", [3, 5]), kinds=["squad"])]},
    ),
    (
        "action",
        "Perform an Attack, then perform a Reload without spending Actions.",
        {"effects": [{"do": "grant", "action": action, "now": True} for action in ("attack", "reload")]},
    ),
    ("action", "Gain 3 Actions during your next turn.", does("later", effects=[add("actions", 3)])),
    (
        "action",
        "Perform a Reload or an Attack for free.",
        does("choose", options=[does("grant", action="reload"), does("grant", action="attack")]),
    ),
    (
        "skill",
        "Pay 5 XP to add 3 to your Attack roll.",
        {"timing": "attack", "pay": {"xp": 5}, "repeats": True, "effects": [add("attack", 3)]},
    ),
    ("location", "Hot 9+ and Cold 2+.", {"environ": [{"kind": "Hot", "roll": 9}, {"kind": "Cold", "roll": 2}]}),
    (
        "location",
        "Each Squad Soldier Heals 3 upon entering.",
        trigger("entered", HEAL, when={"soldier": ["squad"]}),
    ),
    ("action", "Another Soldier in your Location may Heal 3.", {"who": "other-here", "effects": [HEAL]}),
    (
        "action",
        "Heal 3.\nPay 2 XP to gain 4 XP.",
        {"effects": [HEAL, {"do": "choose", "options": [{"effects": [XP], "pay": {"xp": 2}}], "may": True}]},
    ),
    (
        "action",
        "Draw 2 cards from the Location deck.\nPut it in your hand.",
        {"marker": True, **does("fetch-location", amount=2)},
    ),
    ("skill", "Add 3 to the Cover of all Soldiers.", always(add("cover", 3, whom="team"))),
    (
        "skill",
        "Add 3 to your Pistol or Knife Attack rolls against Undead and Aircraft.",
        always(add("attack", 3, when={"weapon": "Pistol/Knife", "target": "Undead/Aircraft"})),
    ),
    ("skill", "Gain 4 XP whenever any Soldier is Downed.", trigger("downed", XP, anywhere=True)),
    (
        "skill",
        "Pre-Req: Grit, printed 9+ RP.\n3 CX.\nKnife.",
        {"needs": ["grit"], "needs_cost": 9, "cx": 3, "gear": ["knife"]},
    ),
    ("skill", "Soldiers with the Grit Skill pay only 3 for this card.", {"prices": {"grit": 3}}),
    (
        "skill",
        "Rest (x4): Heal 3.\nThick Skin (x3): Hardy (Hot).\nAche (x1): When Timer is 7, suffer 2 Wounds.",
        {
            "abilities": [{"name": "Rest", "effects": [HEAL], "uses": 4, "repeats": True}],
            "hardy": {"Hot": 3},
            **trigger("timer", {"do": "wound", "amount": 2}, when={"timer": 7}, once="mission"),
        },
    ),
    (
        "equipment",
        "Expend to Heal 3.\n-or-\nPay 1 Action to gain 4 XP.\nGain +5 Loadout.",
        {
            "abilities": [
                {"pay": {"expend": True}, "effects": [HEAL], "repeats": True},
                {"pay": {"actions": 1}, "effects": [XP], "repeats": True},
            ],
            **always(add("loadout", 5)),
        },
    ),
    ("weapon", "Deploy the Rest to add 3 to your Attack rolls.", {"deployed": [add("attack", 3)]}),
    ("weapon", "Every 4 Darts cost: 3 RP, 2 LO.\nExpended.", {"shot_cost": 3, "shot_weight": 2, "shots_each": 4}),
    ("weapon", "Has Fuel for 5 dice.\nCannot be Reloaded.\nKicks 2.", {"fuel": 5, "keywords": ["Kicks 2"]}),
    ("soldier", "Hack 7+.\n5 Hardy (Fever).", {"tests": {"hack": 7}, "hardy": {"Fever": 5}}),
    ("hostile", "4 Beyond Front-most.\nTargets Lowest RP.", {"place": "beyond", "distance": 4, "aims": "cheapest"}),
    ("hostile", "Screens (non-Prowler Hostiles).", {"screens": "any", "screens_own": False}),
    (
        "hostile",
        "Subtract 3 from the Prowlers' Cover for each EKIA on this card.",
        always(add("cover", -3, per="killed")),
    ),
    ("hostile", "Find: 2 Knives.", trigger("eliminated", *[{"do": "find", "card": "knife"}] * 2)),
    (
        "location",
        "Environ (Fever): 9+.\nRoll twice for Environ.",
        {"environ": [{"kind": "Fever", "roll": 9, "times": 2}]},
    ),
    ("location", "Each Soldier Heals 3 the first time they enter.", trigger("entered", HEAL, once="soldier")),
    ("location", "Each Soldier Heals 3 at the end of each turn.", trigger("turn-end", each(HEAL, where="here"))),
    (
        "mission",
        "Advance the Timer 3 whenever you place a Road card.",
        trigger("placed", LOSE_TIME, when={"location": "Road"}, anywhere=True),
    ),
    (
        "mission",
        "Add 3 to the Entrance cost and subtract 4 from the Hostile value of each Location.",
        always(add("entrance", 3, where="every"), add("hostile-value", -4, where="every")),
    ),
    (
        "objective",
        "Burn 3 Hutches: Structures. Cover 5, 2 Hits each.\nHutches can only be attacked at Range 1.\nKeep Clear 4.",
        {
            "kind": "destroy",
            "also": ["keep-clear"],
            "turns": 4,
            "targets": {"name": "Hutch", "count": 3, "cover": 5, "hits": 2, "range": 1, "traits": ["Structure"]},
        },
    ),
    (
        "objective",
        "Present Captain or Guide.\nHostiles screen him.",
        {"kind": "destroy", "quarry": "captain", "or_quarry": ["guide"], "quarry_screened_by": "any"},
    ),
    (
        "event",
        "You may pay 5 XP to Heal 3 on each Soldier.",
        does("choose", options=[{"effects": [each(HEAL)], "pay": {"xp": 5}}], may=True, anyone=True),
    ),
    (
        "event",
        "Attach to a random Hostile here.\nHostile gains +3 to its Attack rolls.",
        {"stays": "hostile", **always(add("attack", 3))},
    ),
    (
        "event",
        "Roll Attack\n7- Miss\n8+ 3 Wounds; Again\nRoll 1 Attack against this Location.",
        {
            "effects": [
                each(
                    {"do": "hazard", "bands": [{"roll": 8, "wounds": 3, "again": True}]}, pick="together", where="here"
                )
            ]
        },
    ),
    ("situation", "All Soldiers gain +3 Cover.", always(add("cover", 3, where="every"))),
]


@pytest.mark.parametrize(("kind", "notes", "fields"), UNDERSTOOD, ids=[notes[:50] for _, notes, _ in UNDERSTOOD])
def test_the_wider_text_of_each_kind_of_card(kind, notes, fields):
    assert read(kind, notes) == fields


@pytest.mark.parametrize(
    ("kind", "notes"),
    [
        ("action", "Give up your boots to play this card.\nHeal 3."),
        ("action", "Heal 3.\nThen the others laugh at you."),
        ("action", "Heal 3.\nYou cannot Move until dawn."),
        ("action", "Discard 3 cards.\nGain 4 XP."),
        ("action", "Perform a Move."),
        ("action", "Heal 3, draw 2 cards or gain 4 XP."),
        ("skill", "Can only be purchased for a Soldier with an RP cost of 9 or lower."),
        ("action", "Heal 3 and gain 4 XP for each Soldier."),
        ("skill", "Pay 1 XP when it thunders.\nAdd 3 to your Cover."),
        ("equipment", "Expend to Heal 3.\nLimit once per full moon."),
        ("equipment", "Expend 2 Candles to Heal 3."),
        ("event", "Soldiers gain +3 Cover."),
        ("objective", "You must swim there."),
    ],
)
def test_a_card_is_not_half_run(kind, notes):
    fields = read(kind, notes)
    assert fields["manual"] == notes.split("\n")
    assert fields.keys() <= {"manual", "recall", "declared"}


def test_an_objective_with_a_further_goal_that_is_not_understood_is_declared():
    assert read("objective", "Eliminate Hostiles.\nYou must also ring the bell.")["declared"]
    assert "declared" not in read("objective", "Eliminate Hostiles.\nIt smells of tar here.")


@pytest.mark.parametrize(
    ("kind", "notes", "fields"),
    [
        ("action", "Play after a Hostile's roll.\nSing to it.", {"timing": "after-roll"}),
        ("action", "Pay 5 XP to play.\nWhen you enter a Location, sing.", {"timing": "entered", "pay": {"xp": 5}}),
        ("equipment", "When you suffer Wounds, you may sing.", {"timing": "wounds"}),
        ("location", "At the end of each Hostile Turn, the tide turns.", {"recall": ["hostile-turn-end"]}),
        ("hostile", "It attacks twice by night.", {"recall": ["before-roll"]}),
    ],
)
def test_manual_text_keeps_its_moment_and_price(kind, notes, fields):
    assert read(kind, notes) == fields | {"manual": notes.split("\n")[-1:]}


def test_a_counted_line_that_is_not_understood_keeps_its_uses_and_the_others_run():
    line = "Song (x3): When you declare an Attack, sing."
    rest, song = read("skill", f"Rest (x1): Heal 3.\n{line}")["abilities"]
    assert rest["effects"] == [HEAL]
    assert song == {"name": "Song", "timing": "attack", "manual": [line], "uses": 3, "repeats": True}


def test_a_sentence_may_run_over_two_lines():
    assert read("skill", "Add 3 to the Cover of all\nSoldiers.") == always(add("cover", 3, whom="team"))
