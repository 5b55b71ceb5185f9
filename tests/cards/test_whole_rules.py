"""A rule is run whole or left to the player whole, and no word of it is lost or made up."""

import pytest

from cards.kinds import SideCard
from cards.wording.rules_text import effect_lines
from tests.cards.printed import card_of, read
from tests.cards.test_imported_rows import GUN, MISSION, cards, imported


@pytest.mark.parametrize(
    ("words", "effect"),
    [
        ("suffer no effects", {"do": "spare"}),
        ("you suffer no effect from that Attack", {"do": "spare"}),
        ("cancel the Attack", {"do": "cancel"}),
        ("redirect the Attack to another Soldier", {"do": "redirect"}),
    ],
)
def test_a_defence_after_a_roll_answers_a_hostile_and_covers_only_whom_it_names(words, effect):
    (ability,) = read("skill", f"Lucky (x2): After rolling for an Attack, {words}.")["abilities"]
    assert (ability["timing"], ability["effects"]) == ("after-roll", [effect])


@pytest.mark.parametrize(
    ("name", "notes", "traits", "noted"),
    [
        ("Drache 9", "Fire.\nFuel (6).", ("Ranged", "Fire", "Flamethrower"), False),
        ("Ember Pistol", "Fire.\nFuel (6).", ("Ranged", "Pistol", "Fire"), False),
        ("Drache 9", "Fire.", ("Ranged", "Fire"), True),
    ],
)
def test_a_weapon_takes_its_class_from_its_text_or_is_noted(name, notes, traits, noted):
    sheet = imported([name, "Weapon Ranged", "", "RC:02", f"{GUN}\n{notes}"])
    assert (sheet.cards[0].card.traits, any("no class" in note for note in sheet.notes)) == (traits, noted)


@pytest.mark.parametrize("goal", ["Eliminate Hostiles", "Escape", "Keep Clear 2", None])
def test_a_declared_objective_shows_the_goal_that_it_prints_and_no_other(goal):
    printed = {"Escape": "Escape Mission.", None: ""}.get(goal, f"{goal}.")
    card = card_of("objective", f"{printed}\nThe ferryman must sing.")
    text = " ".join(effect_lines(card))
    shown = [each for each in ("Eliminate Hostiles", "Escape", "Keep Clear 2") if each in text]
    assert (card.declared, shown) == (True, [goal] if goal else [])


def test_a_places_price_is_charged_unless_a_manual_line_may_change_it():
    assert card_of("location", "2 XP to play.\nOnly ferrymen may sing here.").pay.xp == 2
    assert card_of("location", "2 XP to play.\nOnly ferrymen pay XP here.").pay.xp == 0


@pytest.mark.parametrize("change", ["Each ferryman adds 3 to the roll.", "A ferryman lets you re-roll."])
def test_a_roll_is_manual_if_a_manual_line_changes_it(change):
    table = "Roll Effect\n1-5 Draw 1 Hostile.\n6-10 No Effect"
    assert card_of("event", table).effects
    card = card_of("event", f"{table}\n{change}")
    assert (card.effects, card.manual) == ((), (*table.splitlines(), change))


@pytest.mark.parametrize(
    ("line", "runs"),
    [
        ("Pre-Req: Must be a ferryman.", False),
        ("Can only be purchased by a ferryman.", False),
        ("Must be a ferryman to purchase.", False),
        ("Purchase a ferry for a song.", True),
    ],
)
def test_a_card_is_manual_if_its_prerequisite_is(line, runs):
    assert bool(card_of("skill", f"{line}\nAdd 1 to your Attack rolls.").always) == runs


@pytest.mark.parametrize(
    ("line", "is_side"),
    [
        ("Hold teh Line Mision.", True),
        ("Airbourne Mission.", True),
        ("Hold the Mill.", False),
        ("Raid Mission.", False),
    ],
)
def test_a_slip_does_not_hide_a_kind_of_mission_that_has_no_rules(line, is_side):
    (card,) = cards(["Ferry", "Mission Fen", "", MISSION, line])
    assert isinstance(card, SideCard) == is_side


def test_a_keyword_in_an_attack_table_leaves_its_row_automatic():
    card = card_of("hostile", "Roll Attack (Range 0)\n6- Miss\n7+ 2 Wounds, Backfire")
    band = card.attack[0].bands[-1]
    assert (band.wounds, band.words, card.keywords, card.manual) == (2, "Backfire", ("Backfire",), ())


@pytest.mark.parametrize("band", ["If 7+,", "if 7+", "7+ ="])
def test_a_roll_for_weather_lasts_for_the_turn_however_its_band_is_written(band):
    (trigger,) = read("mission", f"Each turn, roll: {band} all Locations gain Obstructed this turn.")["triggers"]
    change = {"do": "locations", "effects": [{"do": "alter", "rules": ["obstructed"], "lasts": "turn"}]}
    assert (trigger["at"], trigger["effects"]) == (
        "turn",
        [{"do": "roll", "table": [{"roll": 7, "effects": [change]}]}],
    )


def test_a_band_with_no_roll_stays_manual():
    assert card_of("mission", "If 7+, draw 1 Event.").manual
