"""Which spaces of the route the table may shrink, to give their room to the fight."""

from mission.cardgame.view.model import Board


def quiet_spaces(board: Board) -> set[int]:
    """The spaces that no Soldier can step into and no fire crosses, apart from the Objective and the way out."""
    team = [space.number for space in board.route if space.soldiers]
    foes = [piece.space for piece in board.hostiles]
    engaged = range(min(team + foes), max(team + foes) + 1) if team and foes else range(0)
    steps = {number + step for number in team for step in (-1, 0, 1)}
    marked = {*foes, *(piece.space for piece in board.targets), *([1] if board.escaping else [])}
    return {
        space.number for space in board.route if not space.objective and space.number not in (*engaged, *steps, *marked)
    }
