"""Codes as people paste them, bad codes, and the commands."""

import json
import random
import zlib
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from cards.errors import BadInput
from mission.cli import commands
from mission.session.codes.game_codes import make_code, open_code
from mission.session.codes.moves import MOST_MOVES
from mission.session.codes.packing import pack, unpack
from mission.session.codes.spelling import LETTERS, spell, unspell
from mission.session.history import read_history
from mission.session.saves import save_folder
from mission.session.session import Session
from tests.session.games import MARSH, begun, play_with_real_dice
from tests.session.test_codes import RELEASED, new


def altered(code, **fields):
    """A code that is spelt correctly, but holds something else."""
    unpacked = unpack(unspell(code))
    picks = fields.pop("picks", unpacked.picks)
    recipe = unpacked.contents.recipe | fields.pop("recipe", {})
    return spell(pack(replace(unpacked, picks=picks, contents=replace(unpacked.contents, recipe=recipe, **fields))))


def mission(*words, typed=""):
    return CliRunner().invoke(commands, list(map(str, words)), input=typed)


@pytest.mark.parametrize(
    "paste",
    [
        str.lower,
        lambda code: code.replace("-", " "),
        lambda code: code.replace("-", "\u2011").replace("0", "O").replace("1", "l"),
        lambda code: f"\ufeff {code[:9]}\r\n> {code[9:]}\u200b\n",
        lambda code: f"\u201c{code}\u201d.",
        lambda code: f"Try my game: `{code}`!",
        lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
        lambda code: f"<http://127.0.0.1:8347/shared#{code}>",
        lambda code: f"[mine](https://m2-games.example/index.html?a=1#/shared#{code}).",
        lambda code: f"https://games.example/index.html#/shared%23{code[:9]}%0A{code[9:]}?from=chat",
        lambda code: "https://chat.example/?to=" + quote(quote(f"https://games.example/#/shared#{code}")) + "&s=1",
    ],
)
def test_a_code_works_as_people_paste_it(paste):
    code = RELEASED[0]["code"]
    assert open_code(paste(code)).code == code


def test_every_slip_of_one_letter_is_noticed():
    letters = RELEASED[0]["code"][3:].replace("-", "")
    for at in range(len(letters)):
        for slip in {"", *LETTERS, letters[at] * 2} - {letters[at]}:
            with pytest.raises(BadInput, match="damaged"):
                open_code(f"M1-{letters[:at]}{slip}{letters[at + 1 :]}")


def test_bad_codes_are_refused_with_the_cause(mission_home):
    session = begun(scenario="first-contact")
    short, whole = make_code(session), make_code(session, True)
    built = make_code(new(scenario="first-contact", packs=("drylands",)))
    bomb = zlib.compress(b" " * 10_000_000, wbits=-15)
    causes = {
        "": "not a Mission game code",
        "https://games.example/index.html": "not a Mission game code",
        "../../saves/game.json": "not a Mission game code",
        short.replace("M1", "M2"): "format 2.*upgrade",
        short[:-5]: "damaged",
        "M1-" + "A" * 40_000: "too long",
        spell(unspell(short) + bomb): "unpacks to more than",
        altered(whole, picks=b"\0" * (MOST_MOVES + 1)): "5,000 moves",
        altered(whole, picks=b"\x01\x02"): "another game",
        altered(short, scenario="../first-contact"): "names a path",
        altered(short, scenario="C:\\games\\mine"): "names a path",
        altered(short, scenario="pyproject.toml"): "needs the scenario",
        altered(short, options={"shared_xp": False}): "another deal",
        altered(short, physical=("hands",)): "real cards",
        altered(built, recipe={"packs": [str(MARSH)]}): "names a path",
        altered(built, recipe={"opening": {"hand": ["ada"], "wounds": {"ada": -1}}}): "differ|damaged",
        altered(built, recipe={"level": 3}): "newer release",
        altered(built, recipe={"team": [{"card": "ada", "ammo": {"heron-carbine": 10**9}}]}): "limit of 500",
        altered(built, recipe={"changes": {"river-patrol": {"numbers": {"time": 10**9}}}}): "beyond its limits",
    }
    for code, cause in causes.items():
        with pytest.raises(BadInput, match=cause):
            open_code(code)
        result = mission("play", "--code", code)
        assert (result.exit_code, "Traceback" in result.output) == (2, False)
    assert not save_folder().exists()


def test_bytes_that_are_spelt_correctly_never_give_another_game():
    session = play_with_real_dice(new(scenario="first-contact", packs=("drylands",), physical=("dice",)), 15)
    data, chance = unspell(make_code(session, True)), random.Random(1)
    for _ in range(150):
        broken = bytearray(data)
        broken[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        try:
            shared = open_code(spell(bytes(broken)))
        except BadInput:
            continue
        assert shared.played is None or shared.played.game.dump() == session.game.dump()
        assert shared.setup.cards == session.game.setup.cards


def test_the_commands_share_a_deal_and_a_whole_game(tmp_path):
    save = tmp_path / "game.json"
    first = mission("run", "first-contact", "--seed", 5, "--option", "shared_xp=no", "--save", save, "--json")
    deal, whole = (mission("share", save, *flags).stdout.splitlines()[-1] for flags in ([], ["--moves"]))
    for code in (deal, f"https://games.example/index.html#/shared#{whole}"):
        assert mission("run", "--code", code, "--json").stdout == first.stdout
    assert mission("run", "--code", whole, "--bot", "random", "--json").stdout == first.stdout

    retold = mission("play", "--code", whole).output
    assert mission("replay", save).output in retold
    assert deal in retold
    assert (save_folder().exists(), read_history()) == (False, ([], []))

    assert mission("play", "--code", deal, "--save", mine := tmp_path / "mine.json", typed="quit\n").exit_code == 0
    assert Session.open(mine, to_play=False).moves[0] == Session.open(save, to_play=False).moves[0]


@pytest.mark.parametrize(
    "words", [["play", "assault"], ["run", "--seed", 0], ["play", "--option", "a=b"], ["run", "--random"]]
)
def test_a_code_takes_no_other_set_up(words):
    result = mission(*words, "--code", RELEASED[0]["code"])
    assert (result.exit_code, "cannot go with" in result.output) == (2, True)


def test_a_bot_rolls_for_a_deal_with_real_dice_but_cannot_go_on_with_its_moves():
    session = play_with_real_dice(new(scenario="first-contact", physical=("dice",)), 5)
    assert json.loads(mission("run", "--code", make_code(session), "--json").stdout)["outcome"]
    assert "real table" in mission("run", "--code", make_code(session, True)).output
