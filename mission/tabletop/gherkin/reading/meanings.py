"""All the tabletop meanings, in the order in which their frames are tried."""

from mission.tabletop.gherkin.reading import (
    given_battle,
    given_objectives,
    given_pieces,
    given_places,
    given_sites,
    then_fog,
    then_pieces,
    then_result,
    then_scores,
    then_traps,
    when_battle,
    when_epic,
    when_pieces,
)

GIVENS = (given_battle, given_pieces, given_objectives, given_places, given_sites)
WHENS = (when_battle, when_pieces, when_epic)
THENS = (then_scores, then_result, then_pieces, then_traps, then_fog)
MEANINGS = [part.MEANINGS for part in (*GIVENS, *WHENS, *THENS)]
