"""Printed sentences, beyond those of the example collection."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cards.checks.values import card_flaws
from cards.importer.grammar.words import BadCard
from cards.importer.making.card_from_text import with_printed_text
from cards.kinds import ActionCard, HostileCard, LocationCard, ObjectiveCard, Targets
from cards.wording.rules_text import effect_lines
from tests.cards.printed import add, always, card_of, does, read
from tests.cards.sheet import example_rows

UNDERSTOOD = [
    ("location", "Soldiers subtract 1 from their Attack rolls.", always(add("attack", -1))),
    ("location", "Hostiles add 1 to their Attack rolls.", always(add("attack", 1, side="hostiles"))),
    ("skill", "add two [4] to your Thrown attack rolls", always(add("attack", [2, 4], when={"weapon": "Thrown"}))),
    ("skill", "Add 1 to your Attack rolls at Range 1-2.", always(add("attack", 1, when={"range": "1-2"}))),
    ("skill", "At range 0, add 1 to your Attack rolls.", always(add("attack", 1, when={"range": 0}))),
    (
        "skill",
        "+1 to Cover rolls in Burst or Auto mode",
        always(add("cover-roll", 1, when={"modes": ["burst", "auto"]})),
    ),
    ("skill", "Add 1[2] to your Defeat Cover rolls.", always(add("cover-roll", [1, 2]))),
    ("skill", "Add 1 to your Attack and Cover rolls.", always(add("attack", 1), add("cover-roll", 1))),
    ("skill", "Gain +1 Cover while in a Structure Location.", always(add("cover", 1, when={"location": "Structure"}))),
    (
        "skill",
        "Add 2 to your Movement when entering a Nature Location.",
        always(add("movement", 2, when={"location": "Nature"})),
    ),
    ("skill", "Add 2 to your attack rolls against Vehicles", always(add("attack", 2, when={"target": "Vehicle"}))),
    (
        "skill",
        "When you attack with a Pistol, add 1 to your Attack rolls.",
        always(add("attack", 1, when={"weapon": "Pistol"})),
    ),
    (
        "skill",
        "Add 1 to your Attack rolls against Hostiles in a Structure.",
        always(add("attack", 1, when={"location": "Structure"})),
    ),
    (
        "skill",
        "Once per turn, when you declare an attack, add 2 to your Attack rolls.",
        {"timing": "attack", "effects": [add("attack", 2)]},
    ),
    ("action", "Play when you take Wounds.\nReduce the Wounds by 2.", {"timing": "wounds", **does("heal", amount=2)}),
    ("skill", "Increase your hand size by 1.", always(add("hand-size", 1))),
    ("skill", "Subtract 1 from Hostile Attack rolls.", always(add("attack", -1, side="hostiles"))),
    ("skill", "Add 1 to your Healing.", always(add("healing", 1))),
    ("skill", "Ignore Hostile Entrance penalties.", always({"do": "ignore", "what": "penalties"})),
    ("skill", "Once per turn, pay 1 XP to draw 2 cards.", {"pay": {"xp": 1}, **does("draw", amount=2)}),
    ("skill", "Pay 1XP to gain 1 Action.", {"pay": {"xp": 1}, "repeats": True, "effects": [add("actions", 1)]}),
    (
        "action",
        "Play when you declare an Attack. Ignore Screening.",
        {"timing": "attack", **does("ignore", what="screening")},
    ),
    ("action", "Treat your Cover roll as a 6.", does("fix-roll", roll="cover", value=6)),
    ("action", "Perform 1[2] Attacks without spending an Action.", does("grant", action="attack", amount=[1, 2])),
    ("action", "Any Soldier may Reload for free.", {"who": "any", **does("grant", action="reload")}),
    ("action", "Perform a free Discard and Draw.", does("grant", action="redraw")),
    ("action", "Reduce a Location's Entrance cost by 2[3].", does("lower-entrance", amount=[2, 3])),
    ("action", "Inflict 2 Hits on a Hostile card at Range 0.\nNo XP.", does("hits", amount=2, range=0, no_xp=True)),
    ("action", "Inflict 1[3] Suppression on a Hostile card.", does("suppress", amount=[1, 3])),
    ("action", "Cancel the attack after a Hostile's roll.", {"timing": "after-roll", **does("cancel")}),
    (
        "action",
        "Play before you roll for a Hostile's Attack.\nRedirect the Attack to another Soldier.",
        {"timing": "before-roll", **does("redirect")},
    ),
    ("action", "Hostiles cannot attack into your Location this turn.", does("shield")),
    ("action", "When you suffer Wounds, prevent 1[2] Wounds.", {"timing": "wounds", **does("heal", amount=[1, 2])}),
    ("action", "Heal 2 Wounds on a Soldier in your Location.", {"who": "here", **does("heal", amount=2)}),
    (
        "action",
        "Remove 2 Suppress counters from you [any Soldier].",
        {"who": ["you", "any"], **does("remove-suppress", amount=2)},
    ),
    ("action", "Gain 2 XP and suffer 1 Wound.", {"effects": [{"do": "gain-xp", "amount": 2}, {"do": "wound"}]}),
    ("action", "Gain 1 Ammo counter.", does("gain-ammo")),
    ("action", "Do not draw for Reinforcements this turn.\nRetain: 2XP", {"retain": 2, **does("stop-reinforcements")}),
    ("action", "Move the Timer back 2 spaces.", does("timer", direction="backward", amount=2)),
    ("action", "Add 1 to your Cover until the end of the turn.", {"effects": [add("cover", 1)]}),
    (
        "action",
        "Roll a die.\nRoll  Result\n4-  No effect\n5+  Draw 1 card",
        does("roll", table=[{"roll": 1}, {"roll": 5, "effects": [{"do": "draw"}]}]),
    ),
    (
        "equipment",
        "Expend to remove 1 Suppress.",
        {"pay": {"expend": True}, "repeats": True, **does("remove-suppress")},
    ),
    (
        "weapon",
        "Single Shot. Indirect Fire.\nLimit 1 per Mission.",
        {"single_shot": True, "indirect": True, "traits": ["Indirect"], "limit_per_mission": 1},
    ),
    ("soldier", "2 Knives.", {"gear": ["knife", "knife"]}),
    (
        "soldier",
        "Health Actions Range2-1 Range0\n3-2 2 9 7\n1 1 - 8",
        {"by_health": [{"health": 2, "actions": 2, "hit": [7, 9, 9]}, {"health": 1, "actions": 1, "hit": [8]}]},
    ),
    ("hostile", "Place in Front-most.\n+2 Size\nScreens (2-3).", {"place": "front-most", "size": 2, "screens": "2-3"}),
    ("hostile", "Place Behind.\nRein (0-1).\nInspire.", {"place": "behind", "reinforce": "0-1", "inspire": True}),
    ("hostile", "Soldiers cannot leave this Location.\nDiscard after it attacks.", {"pins": True, "leaves": True}),
    (
        "hostile",
        "Pay 2 XP, or inflict 1 Wound on each Soldier in this Location.",
        does("pay-or", xp=2, effects=[{"do": "soldiers", "where": "here", **does("wound")}]),
    ),
    ("hostile", "Add 2 to its Attack rolls at Range 0.", always(add("attack", 2, when={"range": 0}))),
    (
        "location",
        "Soldiers gain +2 Cover.\nCollateral Damage.",
        {"rules": ["collateral-damage"], **always(add("cover", 2))},
    ),
    ("location", "Add 2 to the next Location's Entrance cost.", always(add("entrance", 2, where="next"))),
    ("location", "1 Action and 2 XP to play.", {"pay": {"actions": 1, "xp": 2}}),
    (
        "location",
        "Pay 1 XP or move the Timer 1 space forward.",
        does("pay-or", xp=1, effects=[{"do": "timer", "direction": "forward"}]),
    ),
    ("location", "Hostiles\n39- 1\n40 + 2", {"hostiles": [1, 2], "bands": [39]}),
    (
        "mission",
        "Raid.\nAdd 1 to the Entrance cost of all Locations.",
        {"raid": True, **always(add("entrance", 1, where="every"))},
    ),
    ("objective", "Kill the Captain.\n1 XP to activate.", {"kind": "destroy", "quarry": "captain", "pay": {"xp": 1}}),
    (
        "objective",
        "Keep Clear (3)\nThe Guide must not be Downed.",
        {"kind": "keep-clear", "turns": 3, "protect": "guide"},
    ),
    ("objective", "Eliminate Hostiles.\nComplete within 3 turns of activation.", {"deadline": 3}),
    (
        "objective",
        "Destroy 3 Trucks: 2 Hits each, Cover 4, Explosion, Spray or Thrown Attacks only.\n"
        "Hostiles must be Suppressed first.",
        {
            "kind": "destroy",
            "targets": {
                "name": "Truck",
                "count": 3,
                "cover": 4,
                "hits": 2,
                "attacks": ["explosion", "spray", "Thrown"],
                "defenders": "suppressed",
            },
        },
    ),
]


@pytest.mark.parametrize(("kind", "notes", "fields"), UNDERSTOOD, ids=[notes[:50] for _, notes, _ in UNDERSTOOD])
def test_a_sentence_is_understood_by_its_parts_in_any_case(kind, notes, fields):
    assert read(kind, notes) == fields
    assert read(kind, "  " + notes.upper().replace(" ", "  ")) == fields


@pytest.mark.parametrize(
    ("kind", "notes"),
    [
        ("skill", "Add 1 to your Attack rolls at night."),
        ("skill", "Add 1 to your Attack rolls for each Medal that you have."),
        ("skill", "Add 1 to your Attack rolls while in a Structure Location."),
        ("skill", "Gain 1 XP."),
        ("skill", "Add 1 to your Movement at Range 2."),
        ("action", "Draw 2 cards, then discard 1."),
        ("action", "Cancel the Attack."),
        ("action", "Attack a Hostile card."),
        ("action", "Play when it rains.\nGain 2 XP."),
        ("action", "Choose one:\nDraw 2 cards.\nGain 1 XP.\nSing a song."),
        ("action", "Gain 500 XP."),
        ("action", "Roll a die.\nRoll Result\n5- Sing\n6+ Draw 1 card"),
        ("hostile", "Soldiers subtract 1 from Attack rolls."),
        ("objective", "Destroy the Bridge: by night only, Cover 3, 4 Hits."),
        ("objective", "Kill the Stranger."),
        ("soldier", "2 Unheard-of Guns."),
    ],
)
def test_what_is_not_wholly_understood_is_kept_as_text_and_does_nothing(kind, notes):
    fields = read(kind, notes)
    assert fields.pop("declared", False) == (kind == "objective")
    assert fields.keys() - {"recall"} == {"manual"}
    assert fields["manual"] == notes.split("\n")


@pytest.mark.parametrize(
    ("kind", "notes", "reason"),
    [
        ("hostile", "Roll Attack (Range 0-36)\n4- Miss\n5+ 1 Wound", "0-36"),
        ("location", "Hostiles\n29- 1\n40+ 2", "leave a gap"),
        ("hostile", "3 3-1\nRoll Roll Attacks (Range 0)\n4- 5- Miss\n5+ 6+ Kill", "overlap"),
        ("soldier", "Health Actions\n3 2\n3 2\n1 1", "Health rows"),
        ("weapon", "Range Hit\n0-1 7\n1 8", "range 1 is given twice"),
        ("location", "Hostiles\n29- 1\n20-49 2", "overlap"),
    ],
)
def test_a_typo_in_a_table_is_a_fault(kind, notes, reason):
    with pytest.raises(BadCard, match=reason):
        card_of(kind, notes)


def test_a_player_types_a_real_cards_text_on_one_line():
    card = with_printed_text(HostileCard(id="a", name="A", value=1), "Rear-most, Fearless. Penetration 1; Sings, badly")
    assert (card.id, card.place, card.fearless, card.penetration) == ("a", "rear-most", True, 1)
    assert card.manual == ("Sings, badly",)
    place = with_printed_text(LocationCard(id="b", name="B", unknown=("hostiles.1",)), "1 Action to play. Obstructed")
    assert (place.pay.actions, place.rules, place.unknown) == (1, ("obstructed",), ("hostiles.1",))
    unfit = with_printed_text(ActionCard(id="c", name="C", unknown=("effects",)), "Cancel the attack")
    assert (unfit.effects, unfit.manual) == ((), ("Cancel the attack",))


def test_typed_text_adds_to_the_goal_that_was_described():
    raid = ObjectiveCard(id="d", name="D", kind="destroy", targets=Targets(hits=3))
    card = with_printed_text(raid, "Hostiles screen. Cold 4+. Overkill")
    assert card.targets == Targets(hits=3, screened_by="any")
    assert (card.environ[0].roll, card.keywords, card.manual, card.declared) == (4, ("Overkill",), (), False)


def test_a_sentence_that_starts_with_a_number_is_no_row_of_the_table_above_it():
    card = card_of("hostile", "Roll Attack (Range 0)\n4- Miss\n5+ 1 Wound\n\n2 Soldiers must watch it.")
    assert (len(card.attack[0].bands), card.manual) == (1, ("2 Soldiers must watch it.",))


LINES = sorted(
    {
        line
        for notes in [*(row[6] for row in example_rows()), *(each[1] for each in UNDERSTOOD)]
        for line in notes.split("\n")
    }
)
WORDS = sorted({word for line in LINES for word in line.split()})
LINE = st.sampled_from(LINES) | st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join) | st.text(max_size=12)
KINDS = st.sampled_from(sorted({each[0] for each in UNDERSTOOD}))


@settings(max_examples=200)
@given(KINDS, st.lists(LINE, max_size=6))
def test_any_notes_give_a_sound_card_or_a_reason(kind, lines):
    try:
        card = card_of(kind, "\n".join([*lines, "Hum a tune."]))
    except BadCard as fault:
        assert str(fault)
    else:
        assert not card_flaws(card)
        assert any("Hum a tune" in line for line in effect_lines(card))
