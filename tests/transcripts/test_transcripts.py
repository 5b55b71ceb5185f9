import gzip
import json

import pytest

from mission.core import registry
from tests.transcripts.games import FOLDER, differences, messages, run


def typed_games(kind):
    return pytest.mark.parametrize("typed", sorted(FOLDER.glob(f"{kind}/*.in")), ids=lambda path: path.stem)


def stored_messages(typed):
    return map(json.loads, gzip.decompress(typed.with_suffix(".jsonl.gz").read_bytes()).splitlines())


@pytest.mark.slow
@typed_games("prompt")
def test_a_game_at_the_prompt_prints_what_is_stored(typed):
    assert run(typed).splitlines() == typed.with_suffix(".txt").read_text(encoding="utf-8").splitlines()


@typed_games("stdio")
def test_a_program_still_gets_every_documented_field_with_its_value(typed):
    for number, (before, now) in enumerate(zip(stored_messages(typed), messages(typed), strict=True), 1):
        assert list(differences(before, now)) == [], f"line {number}"
    assert now["type"] == "result"


def test_every_module_has_a_whole_game():
    openings = (next(stored_messages(typed)) for typed in FOLDER.glob("stdio/*.in"))
    assert {opening["setup"]["module"] for opening in openings} == {module.name for module in registry.modules()}
