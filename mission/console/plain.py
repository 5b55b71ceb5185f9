"""Turns a terminal drawing into plain text for a web page."""

import io

from mission.core.faces import Drawing

WIDTH = 80


def as_text(drawing: Drawing) -> str:
    from mission.console.console import make_console

    file = io.StringIO()
    make_console(file, width=WIDTH).print(drawing)
    return "\n".join(line.rstrip() for line in file.getvalue().splitlines())
