"""All the card game's meanings. Those of groups come before those of single pieces, which take what is left."""

from mission.cardgame.gherkin.reading import (
    given_mission,
    given_pieces,
    given_places,
    given_targets,
    objective_terms,
    route_ends,
    then_groups,
    then_mission,
    then_pieces,
    then_targets,
    when_attacks,
    when_hostiles,
    when_soldiers,
    when_turns,
)

PARTS = (
    *(objective_terms, route_ends),
    *(given_mission, given_targets, given_pieces, given_places),
    *(when_turns, when_soldiers, when_attacks, when_hostiles),
    *(then_mission, then_groups, then_targets, then_pieces),
)
MEANINGS = [part.MEANINGS for part in PARTS]
