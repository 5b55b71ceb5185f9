"""What a module brings to the browser. Every part has a plain default."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup
from starlette.routing import BaseRoute

from mission.core.errors import BadInput
from mission.core.events import Event
from mission.core.faces import View
from mission.core.game import AnyGame
from mission.core.questions import Answer, Question
from mission.core.scenarios import Listing
from mission.play.frames import Frame
from mission.session.session import Session

if TYPE_CHECKING:
    from mission.web.server.requests import PageRequest
    from mission.web.server.site import Site


class ReplayStep(NamedTuple):
    """A place in a game that is being stepped through."""

    number: int  # From 1, the set-up.
    last: int
    turns: Mapping[int, int]  # The step at which each turn begins.


class GamePosition(NamedTuple):
    """The moment of a game that a page draws. Drawing only reads it."""

    id: str
    frame: Frame
    game: AnyGame
    session: Session
    view: View[Any]
    replay: ReplayStep | None = None
    recent: Sequence[Event] = ()  # Since the player's last choice.

    @property
    def url(self) -> str:
        return f"/games/{self.id}"


class GamePage:
    template = "plain_game.html"  # It extends game.html.
    event_template = "event.html"  # Draws `event`, within its line of the log.
    event_styles: Sequence[str] = ()  # The addresses of the stylesheets that it needs.
    helpers: Mapping[str, object] = {}  # Names that any template may use.
    turn_ender = "end"  # The move that waits until every claimed seat is ready.

    def context(self, position: GamePosition) -> Mapping[str, object]:
        """What the template gets besides the frame."""
        from mission.web.game.plain_game import plain_context

        return plain_context(position) if self.template == GamePage.template else {}

    def part(
        self, name: str, game: AnyGame, view: View[Any], params: Mapping[str, str]
    ) -> tuple[str, Mapping[str, object]]:
        """The template and context of a slow part of the page. The game is a copy, so play goes on meanwhile."""
        raise BadInput(f"This game has no '{name}'.")

    def answer(self, question: Question, fields: Mapping[str, str]) -> Answer | None:
        """The answer that a form of its own gives, or None if the form is the plain one."""
        return None

    def seats(self, game: AnyGame) -> Sequence[str]:
        """The names that players who share the game may claim."""
        return ()

    def asked_seat(self, position: GamePosition) -> str | None:
        """The seat whose player should answer what is open, if it is one's alone."""
        return None


class Link(NamedTuple):
    label: str
    url: str
    icon: str


class Way(NamedTuple):
    """A button that begins a scenario."""

    label: str
    icon: str = "play"
    physical: str = ""  # The part that it leaves to a real table, if any.


class Cover(NamedTuple):
    """How Home shows a scenario."""

    picture: Markup
    summary: str


class Pages:
    """Named by `Module.pages`, or given to `make_app` by what is no module."""

    name = "plain"  # Its templates are "NAME/FILE", and its static files are under /static/NAME/.
    folder: Path | None = None  # Holds `templates` and `static`.
    game = GamePage()
    links: Sequence[Link] = ()  # For the bar above every page but the game's.
    styles: Sequence[str] = ()  # The addresses of the stylesheets that its covers and its part of Home need.
    helpers: Mapping[str, object] = {}  # Names that any template may use.
    ways: Sequence[Way] = (Way("Begin"),)
    restorers: Mapping[str, Callable[[str], object]] = {}  # By kind, for what `text_to_trash` has kept.
    first_scenario: str | None = None  # Where a newcomer should begin.
    first_seed: int | None = None  # A gentle deal, for the very first game of that scenario.

    def routes(self) -> Sequence[BaseRoute]:
        """Each is made by `requests.get` or `requests.post`."""
        return ()

    def home_section(self, request: "PageRequest") -> Markup | None:
        return None

    def next_link(self, position: GamePosition) -> Link | None:
        """Where a finished game leads, if it is part of something longer."""
        return None

    def covers(self, site: "Site", listings: Sequence[Listing]) -> Mapping[str, Cover]:
        """By id, for those of its scenarios that have one."""
        return {}

    def briefing(self, request: "PageRequest", listing: Listing) -> Markup | None:
        """What a scenario's page shows before play. It stands within the form that starts the game."""
        return None

    def choices(self, request: "PageRequest") -> Mapping[str, str]:
        """A new game's `Request.choices`, from its form. A path must never be taken from the form."""
        return {}
