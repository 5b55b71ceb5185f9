"""A `--blank` save of the first release, which left `Hot 3` and `Commander` for the player to apply."""

from pathlib import Path

from mission.session.session import Session

SAVE = Path(__file__).parents[1] / "data" / "reread-save.json"


def test_its_cards_keep_their_reading_and_only_the_turn_that_typed_them_is_undone_whole():
    session = Session.open(SAVE, to_play=False)
    end = session.game.dump()
    assert session.game.known_cards()["sniper"].manual == ("Sniper", "Commander")
    assert {played.turn for played, told in zip(session.moves, session.replayed_moves(), strict=True) if not told} == {
        1
    }
    assert [session.undo().exact for _ in range(7)] == [True] * 6 + [False]
    assert (session.game.turn, len(session.moves)) == (1, 1)
    while session.undone:
        session.redo()
    assert session.game.dump() == end
