"""The review in the debrief. Each request takes it a little further, so it stops when no page is looking."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from starlette.responses import Response

from mission.cardgame.review import words
from mission.cardgame.review.review import Findings, Review
from mission.headless.workers import count_cores
from mission.session.record import RecordedMove
from mission.web.game.open_games import OpenGame
from mission.web.server.requests import PageRequest

TASKS_A_CORE = 2  # Tasks for each core in one request. The progress bar moves after each request.

_reviews: WeakKeyDictionary[OpenGame, tuple[Sequence[RecordedMove], Review]] = WeakKeyDictionary()


class Mark(NamedTuple):
    """A point of the chart, in percent from its top left."""

    label: str
    text: str
    x: float
    y: float
    top: float
    bottom: float
    tone: str


def show(request: PageRequest) -> Response:
    with request.site.games.using(request.path["id"]) as game, game.part_locks["/review"]:
        with game.lock:
            session = game.controller.session.detached()
        moves, review = _reviews.get(game, ((), None))
        if review is None or moves != session.moves:
            review = Review(session)
            _reviews[game] = session.moves, review
        else:
            cores = count_cores()
            review.advance(TASKS_A_CORE * cores, jobs=cores)
        found, done = review.findings(), review.share_done
    # The replay's step that shows the table before each choice.
    steps = {
        costly.move_number: max(1, sum(not played.joined for played in session.moves[1 : costly.move_number]))
        for costly in found.costliest
    }
    context = {
        "found": found,
        "done": done,
        "marks": _marks(found) if words.has_a_course(found) else [],
        "steps": steps,
        "words": words,
    }
    return request.page("cardgame/table/parts/review.html", url=f"/games/{game.id}", **context)


def _marks(found: Findings) -> list[Mark]:
    costly = {each.turn for each in found.costliest}
    points = [
        (str(each.turn), f"{each.chance:.0%}", each.chance, each.interval, "costly" if each.turn in costly else "plain")
        for each in found.chances
    ]
    if points and found.outcome:
        won = found.outcome == "success"
        points.append(("End", "Won" if won else "Lost", won, (won, won), found.outcome))
    return [
        Mark(label, text, 100 * (place + 0.5) / len(points), 100 - 100 * at, 100 - 100 * high, 100 - 100 * low, tone)
        for place, (label, text, at, (low, high), tone) in enumerate(points)
    ]
