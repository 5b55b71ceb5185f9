"""Standard input is read ahead only when it is a file."""

import io
import os
import sys

from mission.console.redirected import decode_redirected_input


class WindowsPipe(io.TextIOWrapper):
    def seekable(self):
        return True


def test_a_pipe_that_claims_to_be_seekable_is_not_read_ahead(monkeypatch):
    reading, writing = os.pipe()
    os.write(writing, b"begin\n")
    os.close(writing)
    with WindowsPipe(io.FileIO(reading), encoding="utf-8") as pipe:
        monkeypatch.setattr(sys, "stdin", pipe)
        decode_redirected_input()
        assert sys.stdin is pipe and pipe.readline() == "begin\n"


def test_a_file_is_decoded_as_it_was_saved(monkeypatch, tmp_path):
    (tmp_path / "moves.txt").write_text("move Zoë 2\n", encoding="utf-16")
    with (tmp_path / "moves.txt").open(encoding="utf-8") as file:
        monkeypatch.setattr(sys, "stdin", file)
        decode_redirected_input()
        assert sys.stdin.readline().strip() == "move Zoë 2"
