"""The Givens that describe a piece in a sentence instead of a table, such as "a Soldier named Ada"."""

import re

from cards.errors import BadInput
from mission.cardgame.gherkin.card_rows import HOSTILE_STATE, SOLDIER_STATE, CardRow, described, read_row
from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE, GivenFacts
from mission.cardgame.gherkin.scenario_game import CardWorld
from mission.cardgame.gherkin.step_patterns import NAME, PLACE, WHO, N, listed, named, number
from mission.core.gherkin import Vocabulary

STEPS = Vocabulary("cardgame", CardWorld)
COLUMNS = {"wound": "wounds", "xp": "xp now", "action": "actions", "reticle": "reticles"}
# Unquoted text like "two Soldiers" or "Ada with a rifle" is a description, not a name.
NO_NAME = re.compile(
    rf"(?i:^(?:{N}|nobody|every\w*|all|both|some\w*)\b(?!$)|^(?:the )?(?:nobody|every\w+|team|Soldiers|Hostiles)$)"
    r"| (?:with|in|at|on|who|that|carrying|holding) (?![A-Z])"
)


def _standing_in(place: str | None) -> dict[str, int]:
    if place is None:
        return {}
    word = place.split()[-1].lower()
    if word == "objective":
        return {"space": THE_OBJECTIVE}
    return _row("soldier", {"space": "1" if word == "mission" else str(number(word))}).state


def _row(kind: str, cells: dict[str, str]) -> CardRow:
    return read_row(cells, (kind,), SOLDIER_STATE if kind == "soldier" else HOSTILE_STATE)


def _amend(facts: GivenFacts, who: str, cells: dict[str, str], **state: int) -> None:
    for kind, rows in (("soldier", facts.soldiers), ("hostile", facts.hostiles)):
        if row := named(who, rows, CardRow.name):
            row_now = row.amended(_row(kind, cells))
            rows[rows.index(row)] = row_now._replace(state=row_now.state | state)
            return
    raise BadInput(f"Say first who {who} is: 'Given a Soldier named {who}', or 'Given a Hostile named {who}'.")


@STEPS.given(
    rf"(?:an? |the )?(?P<kind>Soldier|Hostile)s? (?:named|called) (?P<names>{NAME})(?: in (?P<place>{PLACE}))?",
    "a Soldier named Ada",
    *(
        "Soldiers named Ada and Bo in space 2",
        "a Soldier called Cy in the Mission",
        "a Hostile named Guards in the Objective",
    ),
)
def pieces(world: CardWorld, kind: str, names: str, place: str | None) -> None:
    facts, kind = world.facts, kind.lower()
    if odd := next((name for name in listed(names) if '"' not in name and NO_NAME.search(name)), None):
        raise BadInput(
            f"'{odd}' does not read as a name. Put a name in quotes, and give each fact a step of its own, as in: "
            f"Given a {kind.title()} named Ada in space 2"
        )
    rows = [_row(kind, {"name": name})._replace(state=_standing_in(place)) for name in listed(names)]
    (facts.soldiers if kind == "soldier" else facts.hostiles).extend(rows)


@STEPS.given(
    rf"{WHO} is in (?P<place>{PLACE})", "Ada is in space 2", "Ada is in the Mission", "the Objective is in space 4"
)
def stands(world: CardWorld, who: str, place: str) -> None:
    if who.lower() == "the objective":
        world.facts.places.append(described("mission", objective_space=_standing_in(place)["space"]))
    elif not (world.facts.soldiers or world.facts.hostiles or _is_in_a_deck(world.facts, who)):
        # A game needs a Soldier, so the first unknown name is taken to be one.
        pieces(world, "soldier", who, place)
    else:
        _amend(world.facts, who, {}, **_standing_in(place))


@STEPS.given(rf"{WHO} is (?P<count>{N}) spaces? before the Objective", "Ada is 1 space before the Objective")
def stands_before(world: CardWorld, who: str, count: str) -> None:
    _amend(world.facts, who, {}, space=THE_OBJECTIVE - number(count))


@STEPS.given(
    rf"{WHO} (?:is|are) (?P<word>Downed|KIA|Removed|marked|suppressed)",
    "Ada is Downed",
    "Ada is KIA",
    "Ada is Removed",
    "Guards are marked",
    "Guards are suppressed",
)
def is_in_condition(world: CardWorld, who: str, word: str) -> None:
    if word.lower() == "suppressed":
        hostile = named(who, world.facts.hostiles, CardRow.name)
        cells = {"suppressed": str(hostile.fields.get("reticles", 1))} if hostile else {"suppress": "1"}
        return _amend(world.facts, who, cells)
    return _amend(world.facts, who, {"marked": "yes"} if word.lower() == "marked" else {"status": word})


@STEPS.given(
    rf"target (?P<target>[0-9]{{1,2}}) (?:is destroyed|has (?P<count>{N}) Hits?)",
    "target 1 has 2 Hits",
    "target 1 is destroyed",
)
def is_damaged(world: CardWorld, target: str, count: str | None) -> None:
    world.facts.hits[int(target)] = number(count) if count else None


def _is_in_a_deck(facts: GivenFacts, who: str) -> bool:
    rows = (row for rows in facts.piles.values() for row in rows)
    return named(who, rows, CardRow.name) is not None


@STEPS.given(
    rf"{WHO} (?:has|have) (?P<count>{N}) "
    r"(?P<what>Health|Wound|XP|Suppress|Action|Cover|reticle|value)s?(?P<left> left)?",
    "Ada has 2 XP",
    *("Ada has 4 Health", "Ada has 2 Health left", "Ada has 1 Wound", "Ada has 1 Suppress", "Ada has 1 Action left"),
    *("Guards have 3 Cover", "Guards have 2 reticles", "Guards have 2 value"),
)
def has(world: CardWorld, who: str, count: str, what: str, left: str | None) -> None:
    """ "Health" sets the number on the card, and "Health left" sets what remains after Wounds."""
    if left and what.lower() == "wound":
        raise BadInput(f"Write '{who} has {count} Health left', or '{who} has {count} Wounds'.")
    if left and what.lower() == "health" and named(who, world.facts.soldiers, CardRow.name):
        _amend(world.facts, who, {}, health_left=number(count))
    else:
        _amend(world.facts, who, {COLUMNS.get(what.lower(), what): str(number(count))})
