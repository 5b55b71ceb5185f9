"""Makes one save of each module: python -m tests.session.make_fixtures [--again]

Every later release must open them, so those that exist are kept unless --again is given.
"""

import sys
from pathlib import Path

from mission.core import registry
from mission.core.scenarios import list_scenarios
from tests.session.games import PATROL, begun, play_at_random

FIXTURES = Path(__file__).parent / "fixtures"


def make(module, path):
    """A game in its second turn, with a move to redo."""
    shipped = (listing.id for listing in list_scenarios() if listing.module == module)
    session = begun(scenario=PATROL if module == "cardgame" else next(shipped))
    while session.game.turn < 2 and session.game.result is None:
        play_at_random(session, 1, seed=len(session.moves))
    play_at_random(session, 3)
    session.undo()
    with session:
        session.save_as(path)


if __name__ == "__main__":
    for each in registry.modules():
        fixture = FIXTURES / f"{each.name}.json"
        if "--again" in sys.argv:
            fixture.unlink(missing_ok=True)
        if not fixture.exists():
            make(each.name, fixture)
            print(f"Made {fixture}")
