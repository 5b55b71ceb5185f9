import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mission.core.errors import BadInput
from mission.core.questions import Dice, Number, Pick, PickSome, Roll, Words
from mission.session.typed_answers import NewName, read_answer, write_answer

ABOUT = {"subject": "It", "rule": "X-1"}
ATTACK = Dice(**ABOUT, group=(10, 6), amendable=True)
PLAIN = Dice(**ABOUT, group=(6,))
PILE = Pick(**ABOUT, kind="hostiles", stream="deck", answers=("punt-gun", "lookouts", "lookouts", "gun", "flare-crew"))
OPEN = Pick(**ABOUT, kind="hostiles", stream="deck", answers=("lookouts", "new-boys"), open=True)
TRAPS = Pick(**ABOUT, kind="table", stream="traps", answers=("2", "5", "6"))
UNITS = PickSome(**ABOUT, kind="table", answers=("Red Sniper", "Red Tank", "Blue Sniper"))
INCHES = Number(**ABOUT, kind="table", unit="in")
COUNT = Number(**ABOUT, kind="table", low=-3, high=9, default=2)


@pytest.mark.parametrize(
    ("question", "text", "answer"),
    [
        (ATTACK, "8 4", Roll((8, 4))),
        (ATTACK, " 0,6 ", Roll((10, 6))),
        (ATTACK, "8 4 +2", Roll((8, 4), 2)),
        (ATTACK, "8 4+2 - 3", Roll((8, 4), -1)),
        (ATTACK, "8 4 CANCEL", Roll((8, 4), cancelled=True)),
        (ATTACK, "8 4 slow squeeze+, bo duck -1", Roll((8, 4), -1, cards=("slow squeeze+", "bo duck"))),
        (ATTACK, "8 4 flare pickets-2", Roll((8, 4), cards=("flare pickets-2",))),
        (PILE, "1", "flare-crew"),
        (PILE, "LOOK", "lookouts"),
        (PILE, "gun", "gun"),
        (PILE, "crew", "flare-crew"),
        (PILE, "p g", "punt-gun"),
        (OPEN, "new Sea Dogs", "Sea Dogs"),
        (OPEN, "new boys", "new-boys"),
        (OPEN, "new Lookouts", "lookouts"),
        (TRAPS, "2", "2"),
        (UNITS, "3 1", ("Red Sniper", "Blue Sniper")),
        (UNITS, "red sniper tank", ("Red Sniper", "Red Tank")),
        (UNITS, "blue, tank", ("Red Tank", "Blue Sniper")),
        (UNITS, "none", ()),
        (UNITS, "all", tuple(UNITS.answers)),
        (INCHES, "12,5", 12.5),
        (INCHES, '5 1/2"', 5.5),
        (INCHES, "7.62 cm", 3),
        (Number(**ABOUT, kind="table", unit="cm"), "10in", 25.4),
        (COUNT, "-3", -3),
        (COUNT, "", 2),
        (Words(**ABOUT, kind="table"), " Red  Team ", "Red Team"),
    ],
)
def test_an_answer_is_read_as_a_player_would_type_it(question, text, answer):
    assert read_answer(question, text) == answer
    if question is not OPEN:
        assert read_answer(question, write_answer(answer)) == answer


@pytest.mark.parametrize(
    ("question", "text", "cause"),
    [
        (ATTACK, "11 4", "d10 cannot show 11"),
        (ATTACK, "8 0", "d6 cannot show 0"),
        (ATTACK, "8", "d10 d6"),
        (ATTACK, "8 4 3", "d10 d6"),
        (ATTACK, "-1 4", "d10 d6"),
        (ATTACK, "8 4.5", "d10 d6"),
        (ATTACK, "8 4 +2 3", "left over"),
        (ATTACK, "8 4 +100", "-99 to \\+99"),
        (PLAIN, "4 +1", "nothing else"),
        (PILE, "5", "not among"),
        (PILE, "0", "not among"),
        (PILE, "lookuots", "Did you mean 'lookouts'"),
        (PILE, "new dogs", "not among"),
        (TRAPS, "1", "not among"),
        (UNITS, "sniper", "could be Red Sniper or Blue Sniper"),
        (COUNT, "2.5", "whole number"),
        (COUNT, "10", "from -3 to 9"),
        (COUNT, "3 cm", "from -3 to 9"),
        (INCHES, "nan", "a number"),
    ],
)
def test_an_impossible_answer_is_refused_with_the_cause(question, text, cause):
    with pytest.raises(BadInput, match=cause):
        read_answer(question, text)


def test_the_seed_rolls_on_enter_and_for_a_line_without_dice():
    seeded = Roll((3, 2))
    assert read_answer(ATTACK, "", seeded=seeded) == seeded
    assert read_answer(ATTACK, "+2", seeded=seeded) == Roll((3, 2), 2)
    assert read_answer(ATTACK, "roll duck", seeded=seeded) == Roll((3, 2), cards=("duck",))


def test_an_unknown_name_is_never_taken_as_new_without_a_word():
    with pytest.raises(NewName, match="Did you mean 'lookouts'"):
        read_answer(OPEN, "lookuots")


@settings(max_examples=300)
@given(
    st.sampled_from([ATTACK, PLAIN, PILE, OPEN, TRAPS, UNITS, INCHES, COUNT]),
    st.text() | st.text('0123456789 +-,./"\u00b2\u0663cmnewgu', max_size=12),
)
def test_any_text_gives_an_allowed_answer_or_bad_input(question, text):
    try:
        answer = read_answer(question, text)
    except BadInput as error:
        assert "[X-1]" in str(error)
    else:
        assert question.fault(answer) is None


def test_a_typo_finds_the_name_whatever_is_shown_in_brackets_after_it():
    question = Pick(kind="", subject="Drawn", rule="", answers=("lookouts",), open=True)
    with pytest.raises(NewName, match="Did you mean 'Lookouts'"):
        read_answer(question, "lookots", lambda answer: "Lookouts (value 1)")


def test_enter_is_no_answer_to_a_question_in_words_without_a_default():
    with pytest.raises(BadInput, match="needs an answer"):
        read_answer(Words(kind="", subject="Name", rule="", check=lambda text: f"'{text}' is no name"), "")
