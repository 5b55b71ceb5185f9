"""Whatever a card or a unit is called, its moves parse back and replay."""

import random
import re
import shutil
import tomllib
from itertools import product

import pytest
import tomlkit

from cards.checks.values import RESERVED_IDS
from cards.names import leading, matching, slug
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.corrections.cards import details as details_of
from mission.cardgame.rules.corrections.numbers import NUMBERLESS, SUBJECTS, addable, kind_of, pieces
from mission.core.errors import AmbiguousMove
from mission.core.module import Request
from mission.core.scenarios import create_game, find_scenario, prepare
from mission.session.replay import replay
from mission.tabletop.rules import corrections, reports
from mission.tabletop.rules.missions import booby_trap
from mission.tabletop.rules.missions.epic import bunker, rescue_and_capture
from mission.tabletop.rules.units import deployment
from tests.session.games import MARSH, begun
from tests.terminal.typed import moves, play, saved

WORDS = """
    a add all ammo and at attack by cm critical destroyed discard end fire fix hand health hits hostile hp in inf mark
    melee move near new none off on pass position remove score soldier space target the time timer to upgraded with
    1 2 7 10 870 2nd 5cm r1
""".split()  # noqa: SIM905
ODD = [
    'Ada "Ace" Ray',
    "O'Neil, Sgt.",
    "[bold]Mk (II)",
    "Héron",
    "He\u0301ron 2",
    "İpek Straße",
    "\x1b[31mRed\x07",
    "tab\there",
    "狙撃兵",
    "सैनिक",
    "C++ #1",
    "= 4; 5",
    "٣",
    "½",
    "-1",
    "close combat",
    "by fire",
]
TABLETOP = ("epic", "hardpoint", "assault", "slayer", "booby-trap", "fog-of-war")


def awkward_names(chance):
    """Each once, as they are typed."""
    names = [*ODD, *WORDS, *(" ".join(chance.sample(WORDS, 2)).title() for _ in range(20))]
    names = list({slug(name): name for name in names}.values())
    chance.shuffle(names)
    return names


def renamed_marsh(folder, chance):
    """Every card has another name and id, and one Hostile is called like a Soldier."""
    texts = {path.name: path.read_text() for path in (*MARSH.glob("*.toml"), MARSH / "scenarios/depot.toml")}
    held = re.findall(r"\[(?:action|location|weapon|equipment|skill)\.([a-z]+-[a-z-]+)\]", "".join(texts.values()))
    usable = [word for word in WORDS if word not in RESERVED_IDS]
    ids, names = dict(zip(held, chance.sample(usable, len(held)), strict=True)), awkward_names(chance)
    (folder / "scenarios").mkdir(parents=True)
    files = {name: tomllib.loads(re.sub("|".join(ids), lambda old: ids[old[0]], text)) for name, text in texts.items()}
    (folder / "scenarios/depot.toml").write_text(tomlkit.dumps(files.pop("depot.toml")))
    for card in (card for data in files.values() for kind in data.values() if kind != 1 for card in kind.values()):
        card["name"] = names.pop()
    files["hostiles.toml"]["hostile"]["lookouts"]["name"] = files["team.toml"]["soldier"]["bo"]["name"]
    for name, data in files.items():
        (folder / name).write_text(tomlkit.dumps(data), encoding="utf-8")
    return str(folder / "scenarios/depot.toml")


def card_corrections(game):
    team = game.state.team
    yield from (m.Fix("add", card_id, value=1) for card_id in addable(game))
    for what in SUBJECTS:
        everyone = pieces(game.state, what)
        for piece in everyone:
            details = {"target": [each.name for each in team], "mark": ["on", "off"]}.get(what, [""])
            if what in ("ammo", "empty", "loaded"):
                details = [item.card.id for item in piece.gear]
            elif what in ("fetch", "gear", "bonus"):
                details = list(details_of(game, what, piece))[:2]
            whose = kind_of(piece) if [slug(each.name) for each in everyone].count(slug(piece.name)) > 1 else ""
            value = None if what in NUMBERLESS else 1
            yield from (m.Fix(what, piece.name, detail, value, whose=whose) for detail in details)


def renamed_battle(folder, module, chance):
    data, names = tomllib.loads(find_scenario(module, ()).path.read_text()), awkward_names(chance)
    for side, name in zip(data["side"], chance.sample(["fire", "melee", "by", "score", "to", "red"], 2), strict=True):
        for objective in data.get("objective", ()):
            objective["side"] = name.upper() if objective["side"] == side["name"] else objective["side"]
        side["name"] = name
        names = [each for each in names if each != name]
        for unit in side["unit"]:
            unit["name"] = names.pop()
    for objective in data.get("objective", ()):
        objective["name"] = names.pop()
    (folder / "battle.toml").write_text(tomlkit.dumps(data), encoding="utf-8")
    return str(folder / "battle.toml")


def table_reports(game):
    units, markers = [unit.key for unit in game.state.units], [marker.name for marker in game.state.markers]
    moves = [corrections.FixBattle(side, "score", 2) for side in game.sides]
    for unit in units:
        moves += [reports.Lost(((unit, 1),)), reports.Flee(unit), reports.Relocate(unit, (1, 2))]
        moves += [
            reports.ReportDestroyed((unit,), close, by)
            for close, by in product((False, True), ("", units[0], units[-1]))
        ]
        moves += [corrections.FixBattle(unit, "models", 1), corrections.FixBattle(unit, "at", at=(1, 2))]
    for marker in markers:
        moves += [corrections.FixBattle(marker, "hits", 1), corrections.FixBattle(marker, "at", at=(1, 2))]
        moves += [
            deployment.PlaceObjective(marker, (1, 2)),
            rescue_and_capture.Pickup(marker, units[0]),
            rescue_and_capture.DropRescue(marker),
        ]
        moves += [bunker.BunkerReport(marker, "hits", 2), bunker.BunkerReport(marker, "critical")]
        moves += [booby_trap.TriggerTrap(game.sides[0], (marker,)), booby_trap.Gather(marker, 2)]
    return [move for move in moves if type(move) in game.orders and game.takes(type(move))]


def check_play(session, chance, unlisted, count):
    game = session.game
    for step in range(count):
        if game.result:
            break
        assert len(set(map(str, game.moves()))) == len(game.moves()), "two moves read alike"
        others = list(unlisted(game)) if step % 10 == 0 else []
        for move in others:
            assert game.parse(str(move)) == move
        legal = [move for move in others if not game.refusal(move) and "fix" in str(move) and " 1" in str(move)]
        session.play(str(chance.choice(legal or [move for move in game.moves() if move.verb != "remove"])))
    start = type(game)(game.setup, game.state.seed)
    assert replay(start, session.moves, game.state) is not None


@pytest.mark.parametrize("seed", range(12))
def test_the_moves_of_any_cards_parse_back_and_replay(seed, tmp_path):
    chance = random.Random(seed)
    session = begun(seed=seed, scenario=renamed_marsh(tmp_path / "pack", chance))
    for card_id in ("lookouts", "deckhand", "poachers"):
        session.play(m.Fix("add", card_id, value=1))
    check_play(session, chance, card_corrections, 40)


@pytest.mark.parametrize(("module", "seed"), [*product(TABLETOP, range(2)), *product(["epic"], range(2, 14))])
def test_the_moves_of_any_units_parse_back_and_replay(module, seed, tmp_path):
    chance = random.Random(f"{module} {seed}")
    check_play(begun(seed=seed, scenario=renamed_battle(tmp_path, module, chance)), chance, table_reports, 11)


NAMES = ["Heron", "Heron Carbine", "Sgt Walker", "Flat Down", "Émigré", "Emigre 2", "Tin Grenade", "Tin Hat"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("HERON", ["Heron"]),
        ("her car", ["Heron Carbine"]),
        ("carb her", ["Heron Carbine"]),
        ("walker", ["Sgt Walker"]),
        ("Sgt. Walker", ["Sgt Walker"]),
        ("tin", ["Tin Grenade", "Tin Hat"]),
        ("émi", ["Émigré"]),
        ("fl\u00e0t", ["Flat Down"]),
        ("flat flat", []),
        ("alker", []),
        ("?", []),
    ],
)
def test_the_matcher(typed, found):
    assert matching(typed, NAMES) == found


def test_the_longest_run_of_words_is_the_name():
    assert leading(["her", "car", "tin", "hat"], NAMES) == (["Heron Carbine"], 2)


@pytest.fixture
def game():
    changes = {"ada.name": "Sgt Wálker", "bo.name": "Lookouts", "stovepipe.name": "Big Bertha"}
    game = create_game(prepare(Request(scenario=str(MARSH / "scenarios/depot.toml"), changes=changes)), 1)
    game.play("begin")
    game.play("fix add lookouts 1")
    return game


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("reload walker her car", "reload sgt-wálker heron-carbine"),
        ("fix walker ammo her car 2", "fix ammo sgt-wálker heron-carbine 2"),
        ("drop look big bert", "drop lookouts stovepipe"),
        ("fix look empty big bert", "fix empty lookouts stovepipe"),
        ("fix hostile lookouts cover 5", "fix cover hostile lookouts 5"),
        ("fix lookouts health 2", "fix health lookouts 2"),
    ],
)
def test_a_name_is_read_alike_in_every_move(game, line, meant):
    assert str(game.parse(line)) == meant


def test_a_correction_asks_whether_the_soldier_or_the_hostile_is_meant(game):
    with pytest.raises(AmbiguousMove) as asked:
        game.play("fix lookouts cover 5")
    game.play(str(asked.value.moves[1]))
    soldier, hostile = game.state.soldier("Lookouts"), game.state.hostiles[0]
    assert (soldier.extra_cover, hostile.card.cover + hostile.extra_cover) == (0, 5)
    game.play("fix cover lookouts 5")  # As the first release saved it.
    assert game.state.soldier("Lookouts").extra_cover == 3


@pytest.fixture
def walker(tmp_path):
    """A scenario with the Soldiers Sgt Walker and Lookouts."""
    shutil.copytree(MARSH, tmp_path / "marsh")
    team = tmp_path / "marsh/team.toml"
    team.write_text(team.read_text().replace('"Ada"', '"Sgt Walker"').replace('"Bo"', '"Lookouts"'))
    return tmp_path / "marsh/scenarios/depot.toml"


@pytest.mark.parametrize("subject", ["walker", "Sgt. Walker", "walk"])
def test_any_part_of_a_name_can_come_before_the_verb(walker, subject):
    play(f"{subject} drops her car", scenario=walker)
    assert moves() == ["drop sgt-walker heron-carbine"]


def test_the_prompt_asks_whose_cover_in_either_order_of_words(walker):
    play("fix add lookouts 1", "fix lookouts cover 5", "2", "fix cover lookouts 4", "1", scenario=walker)
    assert moves()[1:] == ["fix cover hostile lookouts 5", "fix cover soldier lookouts 4"]


def test_a_cards_name_is_enough_while_cards_are_discarded():
    play("redraw ada")
    card = saved().game.state.soldier("Ada").hand[0]
    play("redraw ada", card.name)
    assert moves() == ["redraw ada", f"discard ada {card.id}"]
