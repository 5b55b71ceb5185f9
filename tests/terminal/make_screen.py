"""Makes docs/screen.svg from a real game: python -m tests.terminal.make_screen"""

import io
import os
import re
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

from mission.console.console import SafeConsole
from mission.play.hints import suggest
from mission.terminal.prompt import Prompt
from mission.terminal.screen import Screen
from tests.session.games import begun

TARGET = Path(__file__).parents[2] / "docs" / "screen.svg"
SEED = 7
WIDTH = 120


def capture():
    """The bot plays until it has an attack to make; that line is typed, and what follows is the picture."""
    session = begun(scenario="first-contact", seed=SEED)
    console = SafeConsole(file=io.StringIO(), width=WIDTH, height=40, force_terminal=True, color_system="standard")
    console.no_color = False
    while (move := suggest(session.game, len(session.moves)).move).verb != "attack" or session.game.turn < 2:
        session.play(move)
    prompt = Prompt(session, Screen(console, keys=lambda *_: ""))
    prompt.narrator.asker.tips.switch(on=False)
    console.print(Text(f"> {move}"))
    prompt.do(str(move))
    while prompt.view.situation(session.game):
        prompt.present()
        console.print(Text("> pass"))
        prompt.do("pass")
    prompt.screen.unread = 0
    prompt.present()
    return console.file.getvalue() + ">"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["MISSION_HOME"] = scratch
        shown = capture()
    picture = Console(file=io.StringIO(), width=WIDTH, record=True)
    picture.print(Text.from_ansi(shown))
    svg = picture.export_svg(title=f"mission play first-contact --seed {SEED}", unique_id="mission")
    # A picture in the docs should fetch nothing, so it goes by the reader's own fixed-width font.
    svg = re.sub(r"@font-face \{.*?\}\s*|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code", "Menlo, Consolas, DejaVu Sans Mono")
    TARGET.write_text(svg, encoding="utf-8")
    print(Text.from_ansi(shown).plain)
