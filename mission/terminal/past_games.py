"""Games that have been played: a replay, and the history."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec
from rich.table import Table
from rich.text import Text

from cards.errors import unknown
from cards.names import plural
from mission.console.console import make_console
from mission.console.terminal_view import terminal_view_of
from mission.core import registry
from mission.core.scenarios import scenario_files
from mission.play.explain import log
from mission.session.history import FinishedGame, results_by_game
from mission.session.session import Session
from mission.terminal.event_lines import tell
from mission.terminal.screen import Screen


def show_replay(session: Session) -> None:
    screen, game = Screen(make_console()), session.game
    screen.show(f"{game.setup.title or game.setup.scenario}, seed {game.state.seed}", "bold")
    tell(screen, log(session))
    if game.result:
        screen.show(terminal_view_of(registry.module(game.setup.module)).debrief(game))
    else:
        screen.show(f"The game is not over: it stands in turn {game.turn}.")


def replay_json(session: Session) -> dict[str, Any]:
    story = session.replayed_moves()
    moves = [
        {
            "move": played.move,
            "turn": played.turn,
            "answers": msgspec.to_builtins([given.answer for given in played.answers]),
            "events": [event.to_json() for event in replayed.events] if replayed else None,
        }
        for played, replayed in zip(session.moves, story, strict=True)
    ]
    return {**session.game.summary(), "replays": all(story), "moves": moves}


def games_of(scenario: str, games: Sequence[FinishedGame]) -> list[FinishedGame]:
    known = dict.fromkeys((*(game.scenario for game in games), *scenario_files()))
    if scenario.lower() not in map(str.lower, known):
        raise unknown("scenario", scenario, known)
    return [game for game in games if game.scenario.lower() == scenario.lower()]


def show_history(games: Sequence[FinishedGame], each: bool) -> None:
    screen = Screen(make_console())
    if not games:
        screen.show("No game has been finished yet.")
    elif each:
        for game in games:
            turns = plural(game.turns, "turn")
            screen.show(f"{game.finished:%Y-%m-%d %H:%M}  {game.verdict}: {game.reason} ({turns}, seed {game.seed})")
            screen.say(f"  {game.title}: {game.save}", "dim")
    else:
        table = Table("SCENARIO", "GAMES", "RESULTS", "LAST PLAYED", "TITLE", box=None, pad_edge=False)
        for column in table.columns:
            column.overflow = "fold"
        for (scenario, title), played in sorted(results_by_game(games).items()):
            counts = Counter(game.verdict for game in played).most_common()
            results = ", ".join(f"{verdict} {count}" for verdict, count in counts)
            table.add_row(
                Text(scenario), str(len(played)), Text(results), f"{played[-1].finished:%Y-%m-%d}", Text(title)
            )
        screen.show(table)
