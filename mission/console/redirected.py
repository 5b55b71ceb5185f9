"""Standard input that comes from a file."""

import io
import sys
from pathlib import Path

from cards.files import decode, read_limited

NAME = Path("standard input")


def decode_redirected_input() -> None:
    """A file is read like any other that a person saved. A pipe could keep us waiting, so it stays UTF-8."""
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.seekable() and not sys.stdin.isatty():
        sys.stdin = io.StringIO(decode(NAME, read_limited(NAME, sys.stdin.buffer)))
