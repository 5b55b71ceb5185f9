"""Renders the log. Each move's lines are cached, so a page costs the same at any point of a game."""

from collections.abc import Iterable, Sequence
from functools import partial

from markupsafe import Markup

from mission.core import registry
from mission.core.events import Event
from mission.play.frames import Frame, News, Notice
from mission.session.record import ReplayedMove
from mission.session.session import Session
from mission.web.server.site import Site

MOST_LINES = 60  # This many lines are shown beside the table. The whole log has a page of its own.


class Log:
    def __init__(
        self, site: Site, game_id: str | None, session: Session, drawn: dict[int, tuple[ReplayedMove, Markup]]
    ) -> None:
        """With no `game_id`, the lines have no link that asks about their move."""
        self.site, self.session, self.drawn = site, session, drawn
        self.game_id, self.has_specs = game_id, registry.module(session.game.setup.module).spec is not None
        page = site.pages_of(session.game.setup.module).game
        self.event_template, self.wording = page.event_template, partial(page.wording, game=session.game)

    def lines(self, key: str, news: Iterable[News], ask: str | None = None) -> Markup:
        """`key` gives a line the same id in every frame, so that a screen reader announces only new lines.

        `ask` is the address at which to ask about the move.
        """
        items = [(item, isinstance(item, Event)) for item in news]
        drawing = {"event_template": self.event_template, "wording": self.wording}
        return self.site.render("log_lines.html", {"key": key, "items": items, "ask": ask, **drawing})

    def start_before(self, end: int) -> int:
        """The index of the first move that is shown beside the table."""
        start, room = end, MOST_LINES
        while start and room > 0:
            start -= 1
            replayed = self.session.replayed_move(start)
            room -= max(len(replayed.events), 1) if replayed else 1
        return start

    def of_moves(self, start: int, end: int) -> Markup:
        return Markup("".join(map(self._of_move, range(start, end))))

    def _of_move(self, index: int) -> Markup:
        replayed = self.session.replayed_move(index)
        if replayed is None:  # The record no longer replays here.
            return self.lines(str(index), [Notice(self.session.moves[index].move, "move")])
        if index not in self.drawn or self.drawn[index][0] is not replayed:
            ask = f"/games/{self.game_id}/ask?move={index}" if index and self.game_id and self.has_specs else None
            self.drawn[index] = replayed, self.lines(str(index), replayed.events, ask)
        return self.drawn[index][1]

    def of_present(self, frame: Frame, recent: Sequence[Event]) -> Markup:
        """Renders what is not yet recorded: the events of an unfinished move, and the controller's notices."""
        session, lines = self.session, Markup()
        if session.unfinished:
            since = (session.replayed_move(index) for index in range(session.last_choice(), len(session.moves)))
            recorded = {id(event) for replayed in since if replayed for event in replayed.events}
            lines += self.lines(str(len(session.moves)), (each for each in recent if id(each) not in recorded))
        if notices := [item for item in frame.news if isinstance(item, Notice) and item.kind != "move"]:
            # At the prompt a notice introduces its events. Here it follows them, so it loses its colon.
            closed = (Notice(each.text.removesuffix(":"), each.kind) for each in notices)
            lines += self.lines(f"note-{frame.revision}", closed)
        return lines
