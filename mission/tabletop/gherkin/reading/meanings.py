"""All the tabletop meanings, in the order in which their frames are tried."""

from mission.tabletop.gherkin.reading import (
    given_battle,
    given_objectives,
    given_pieces,
    given_places,
    then_battle,
    then_pieces,
    when_battle,
    when_pieces,
)

PARTS = (given_battle, given_pieces, given_objectives, given_places, when_battle, when_pieces, then_battle, then_pieces)
MEANINGS = [part.MEANINGS for part in PARTS]
