"""The taps that the same games take here and at any git revision, in Chromium.

python -m tests.bench.taps REVISION [FIRST_SEED [SCENARIOS [MOST_MOVES]]]
"""

import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

from mission.cardgame.view.situation import underway
from mission.cardgame.view.table.idle_upgrades import idle_upgrades
from mission.core.scenarios import list_scenarios
from tests.bench.release import ROOT, move_requests, unpack
from tests.web.browsing import ServerProcess
from tests.web.clicking import new_game, next_frame, open_table
from tests.web.conftest import FLAGS, LIGHT_CHROMIUM, find_chromium, let_in

PLAYER = Path(__file__).with_suffix(".js").read_text(encoding="utf-8").strip().removesuffix(";")
LEAST_SAVING = 0.25
LOOK_AHEAD = 40  # Moves.


class DifferentGame(Exception):
    """The revision's cards or rules lead to another game, so its taps cannot be compared."""


def bot_game(scenario, seed, most):
    """Every move of the bot's game, with what was being decided. The passes that the stops make are among them."""
    controller = new_game(scenario, seed)
    session, game = controller.session, controller.game
    start = len(session.moves)
    while not game.result and (len(session.moves) < most or game.state.pending):
        move = controller.hint().move
        controller.play([move.removesuffix(" upgraded") if move in idle_upgrades(game) else move])
    script = []
    for index in range(start, len(session.moves)):
        played = session.replayed_move(index)
        waiting = underway(session.game_at(played.before))
        during = waiting.kind if waiting else ""
        script.append({"move": session.moves[index].move, "during": during, "rolls": bool(played.asked)})
    return script, outcome(game.dump())


def outcome(state):
    return (
        state["turn"],
        state["timer"],
        [(each["health"], each["xp"], each.get("space", 1)) for each in state["soldiers"]],
    )


def replay(page, server, home, scenario, seed, script, ending):
    """Returns the taps by kind, and the further taps if no proposal were taken."""
    url = server.start_game(scenario, seed)
    save = home / "saves" / f"{url.rpartition('/')[2]}.json"
    open_table(page, url)
    start = len(json.loads(save.read_bytes())["moves"])
    taps, unproposed, done = Counter(), 0, 0
    while done < len(script):
        with next_frame(page):
            step = page.evaluate(PLAYER, script[done : done + LOOK_AHEAD])
        taps.update(step["taps"])
        unproposed += step["unproposed"]
        saved = json.loads(save.read_bytes())
        done = len(played := [each["move"] for each in saved["moves"][start:]])
        if sorted(played) != sorted(each["move"] for each in script[:done]):
            raise DifferentGame(f"the moves differ by move {done}")
    if outcome(saved["state"]) != ending:
        raise DifferentGame("the games end differently")
    return taps, unproposed


def count_taps(folders, scratch, games, most):
    """For each game that both sides play alike, what `replay` returns for each side."""
    homes, counted = [Path(scratch, f"tapped-{number}") for number in range(2)], []
    with (
        ServerProcess(folder=folders[0], MISSION_HOME=str(homes[0])) as now,
        ServerProcess(folder=folders[1], MISSION_HOME=str(homes[1])) as then,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=shutil.which(LIGHT_CHROMIUM) or find_chromium(), args=FLAGS
        )
        screen = {"viewport": {"width": 1180, "height": 820}, "reduced_motion": "reduce"}
        sides = [
            (let_in(browser.new_context(**screen), each), each, home)
            for each, home in zip((now, then), homes, strict=True)
        ]
        for scenario, seed in games:
            script, ending = bot_game(scenario, seed, most)
            try:
                earlier = replay(*sides[1], scenario, seed, script, ending)
            except (DifferentGame, Error) as error:
                print(f"{scenario}, seed {seed}: left out, since at the revision {str(error).splitlines()[0][:90]}")
                continue
            try:
                counted.append((replay(*sides[0], scenario, seed, script, ending), earlier))
            except (DifferentGame, Error) as error:
                # The game counts, with no tap saved, so that a fault here cannot better the figure.
                print(f"{scenario}, seed {seed}: no saving is counted, since here {str(error).splitlines()[0][:90]}")
                counted.append((earlier, earlier))
            totals = [taps.total() for taps, _ in counted[-1]]
            print(f"{scenario}, seed {seed}: {totals[1]} taps, now {totals[0]}, for {len(script)} moves", flush=True)
    return counted


def main(scratch, revision, first_seed="101", scenarios="all", most="9999"):
    folders = [ROOT, unpack(revision, Path(scratch, "release"))]
    os.environ.update(MISSION_HOME=str(Path(scratch, "home")), PYTHONDONTWRITEBYTECODE="")
    shipped = [listing.id for listing in list_scenarios() if listing.module == "cardgame"]
    names = shipped if scenarios == "all" else scenarios.split(",")
    counted = count_taps(folders, scratch, [(name, int(first_seed) + at) for at, name in enumerate(names)], int(most))
    now, then = (sum((game[side][0] for game in counted), Counter()) for side in range(2))
    for kind in sorted(then + now, key=lambda kind: -then[kind]):
        print(f"  {kind}: {then[kind] / len(counted):.1f} a mission, now {now[kind] / len(counted):.1f}")
    saving, each = 1 - now.total() / then.total(), [1 - ours[0].total() / theirs[0].total() for ours, theirs in counted]
    print(f"{len(counted)} missions take {then.total()} taps at {revision}, and now {now.total()}: {saving:.1%} fewer")
    print(f"One mission takes from {min(each):.0%} to {max(each):.0%} fewer")
    by_hand = [taps.total() + sum(game[side][1] for game in counted) for side, taps in enumerate((now, then))]
    print(f"With every proposed discard picked by hand instead: {1 - by_hand[0] / by_hand[1]:.1%} fewer")
    request = move_requests(folders, scratch, len(counted) // 2)[0] if len(counted) > 1 else 0
    if request:
        print(f"A move's request takes {request:.2f} of the time at {revision}")
    return saving >= LEAST_SAVING and request <= 1


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        sys.exit(0 if main(temporary, *sys.argv[1:]) else 1)
