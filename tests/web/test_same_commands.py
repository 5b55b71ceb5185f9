"""Each command of the table answers alike on every screen that offers it."""

import html
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mission.play.commands import COMMANDS
from tests.play.test_stdio import talk
from tests.terminal.typed import moves, play
from tests.web.browsing import command, start_game

FIRST = "fix timer 5"
ANSWERS = {
    "board": "Timer 5",
    "board now": "'board' takes no more words.",
    "hint now": "'hint' takes no more words.",
    "stops": "only when some option would change the odds or the result",
    "stops never": ": never",
    "stops a b c": "Type 'stops [KIND] always|never|default'.",
    "why": "Correction",
    "why zebra": "Nothing so far mentions 'zebra'",
    "rule cover": "'rule cover more' adds its examples",
    "rule cover more": "See also",
    "rule what does enfilade do": "Add 2[4] to your Cover rolls.",
    "rule ATK-3 more": "Given",
    "rule HOS-5 more": "Option miss_can_suppress (true or false; default false)",
    "log 1": "Correction",
    "log 9": "No move was made in turn '9'.",
    "options": "Seed 1.",
    "undo all": "Type 'undo' or 'undo turn'.",
    "redo": "There is nothing to redo.",
    "amend +2": "has rolled no dice",
    "help pass": "or a reaction. pass all Pass everything until the turn ends.",
    "help undoo": "Unknown command 'undoo'",
    "show ada": "Heron Carbine",
}
CHANGES = (["auto"], ["undo"], ["undo turn"], ["undo", "redo"])


def at_the_prompt(line):
    printed = play("stops default", FIRST, line, scenario="first-contact")  # A pipe starts with other stops.
    return printed.split(f"> {line} ")[-1].rsplit(" Saved. Go on", 1)[0]


def in_the_browser(client, *lines):
    game = start_game(client)
    return [command(client, game, line=line) for line in (FIRST, *lines)][-1]


def reply_of(response):
    reply = re.search(r'(?s)<div class="reply" id="reply".*?data-dismiss', response.text)[0] + ">"
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", reply)).split())


def test_every_shared_command_is_tried():
    tried = {line.split()[0] for lines in (ANSWERS, *CHANGES) for line in lines}
    assert tried >= {name for name, row in COMMANDS.items() if len(row.screens) > 1}


@pytest.mark.parametrize(("line", "expected"), ANSWERS.items())
def test_a_command_answers_alike(client, line, expected):
    printed, reply = at_the_prompt(line), reply_of(in_the_browser(client, line))
    assert expected in printed and expected in reply
    name = line.split()[0]
    if name in ("why", "rule"):  # Each screen lays a rule out in its own way.
        assert re.findall(r"[A-Z]{3}-\d+", printed)[:1] == re.findall(r"[A-Z]{3}-\d+", reply)[:1]
    elif name != "log":  # The prompt also gives each event's rule.
        assert printed.split() == reply.split()
    if name in COMMANDS and "stdio" in COMMANDS[name].screens:
        assert talk("first-contact", FIRST, line)[-1]["error"] == reply


@pytest.mark.parametrize("lines", CHANGES)
def test_a_command_changes_the_game_alike(client, lines):
    play(FIRST, "stops always", *lines, scenario="first-contact")
    played = moves()
    assert in_the_browser(client, "stops always", *lines).status_code == 200
    assert moves() == played
    assert (played == [FIRST]) == ("redo" in lines)
    if lines != ["auto"]:
        assert talk("first-contact", FIRST, *lines)[-1]["state"] == talk("first-contact", *played)[-1]["state"]


def test_every_screen_gives_the_same_hint(client):
    hint, response = talk("first-contact", FIRST, "hint")[-1], in_the_browser(client, "hint")
    assert f"Hint: {hint['move']} - {hint['reason']}" in at_the_prompt("hint")
    assert hint["reason"] in reply_of(response)
    assert f'value="{hint["move"]}"' in response.text


SERVE = """
import sys
from tests.web.browsing import ServerThread, command, start_game

server = ServerThread()
try:
    for scenario in ("first-contact", "slayer"):
        game = start_game(server.client, scenario)
        for line in ("help", "hint", "auto", "why", "undo", "concede"):
            assert command(server.client, game, line=line).status_code == 200, line
        for path in ("/", game, f"{game}/log", f"{game}/replay"):
            assert server.client.get(path).status_code == 200, path
finally:
    server.stop()
print(*sys.modules)
"""


def test_serving_games_loads_nothing_of_the_terminal():
    # The test's own client would load rich for its command line.
    script = f"import sys; sys.modules['httpx._main'] = None\n{SERVE}"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[2], text=True).split()
    assert {"mission.cardgame.view.view", "mission.tabletop.view.view"} <= set(loaded)
    assert [name for name in loaded if re.match(r"rich\b|mission\.(\w+\.)?terminal\b", name)] == []
