"""Standard input that comes from a file."""

import io
import os
import stat
import sys
from pathlib import Path

from cards.files import decode, read_limited

NAME = Path("standard input")


def decode_redirected_input() -> None:
    """Detects the encoding of input that is redirected from a file. A pipe could block, so it stays UTF-8."""
    if isinstance(sys.stdin, io.TextIOWrapper) and _is_file(sys.stdin):
        sys.stdin = io.StringIO(decode(NAME, read_limited(NAME, sys.stdin.buffer)))


def _is_file(stream: io.TextIOWrapper) -> bool:
    """On Windows a pipe is seekable too, so only the kind of file tells them apart."""
    try:
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    except io.UnsupportedOperation:  # It is in memory.
        return stream.seekable()
