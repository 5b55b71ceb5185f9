"""Chooses the dice that give an attack the outcome that a step states."""

import re
from typing import NamedTuple

from cards.errors import BadInput
from mission.cardgame.gherkin.step_patterns import N, number, roll_text
from mission.cardgame.rules.combat.soldier_attacks import terms_of
from mission.cardgame.rules.combat.wounds import wound
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import Declared, Hostile
from mission.core.events import Note
from mission.core.questions import Roll

OUTCOME = (
    rf" and (?P<outcome>scores {N} (?:Hit|Kill|Suppress(?:es)?)s?|misses|(?:eliminates|destroys) it)"
    r"(?P<falls> and is Downed in the same Action)?"
)


class StatedOutcome(NamedTuple):
    soldier: str
    words: str  # As in "scores 3 Hits".
    falls: bool


def choose_dice(game: CardGame, declared: Declared, stated: StatedOutcome) -> Roll:
    """Takes the highest dice that give the outcome, since a low die may also empty the weapon."""
    terms, foe = terms_of(game.state, declared), game.state.foe(declared.foe)
    assert foe is not None
    kills, suppresses = 0, None
    if found := re.fullmatch(r"scores (\S+) (\w+)", stated.words.lower()):
        kills, suppresses = (0, number(found[1])) if found[2].startswith("suppress") else (number(found[1]), None)
    elif stated.words.lower() != "misses":
        kills = foe.active + foe.suppressed if isinstance(foe, Hostile) else foe.hits_left
    size = terms.shot.dice
    rolls = [
        (*(10,) * high, *(low,) * (size - high), cover)
        for high in range(size + 1)
        for low in range(10, 0, -1)
        for cover in range(6, 0, -1)
    ]
    results = ((terms.results(*terms.faces(faces)), faces) for faces in rolls)
    fitting = [(got[1], faces) for got, faces in results if got[0] == kills and suppresses in (None, got[1])]
    best = min(fitting, key=lambda each: each[0], default=None)
    if best is None or (stated.words.lower() == "misses" and best[0]):
        raise BadInput(
            f"No dice make it true that {stated.soldier} {stated.words}, with {terms.shot.name} in "
            f"{terms.shot.mode.title()} mode against Cover {terms.cover}."
        )
    roll = Roll(best[1])
    game.record(Note(f"Dice chosen so that {stated.soldier} {stated.words}: {roll_text(roll, True)}", rule="ATK-2"))
    if stated.falls:
        soldier = game.state.soldier(declared.soldier)
        wound(game, soldier, soldier.health, "the same Action", "WND-1")
    return roll
