"""The classes that a module extends to add its own pages. Every attribute and method has a default."""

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
from mission.web.game.friends_games import is_friends

if TYPE_CHECKING:
    from mission.web.sandbox import SandboxView
    from mission.web.server.requests import PageRequest
    from mission.web.server.site import Site


class ReplayStep(NamedTuple):
    """A place in a game that is being stepped through."""

    number: int  # Steps count from 1, which is the set-up.
    last: int
    turns: Mapping[int, int]  # The step at which each turn begins.
    played: int  # This many moves have been played by the end of the step.


class GamePosition(NamedTuple):
    """The moment of a game that a page draws. Drawing only reads it."""

    id: str
    frame: Frame
    game: AnyGame
    session: Session
    view: View[Any]
    replay: ReplayStep | None = None
    recent: Sequence[Event] = ()  # These events happened since the player's last choice.
    sandbox: "SandboxView | None" = None
    is_picture: bool = False  # Only the table is drawn, for another page to show.

    @property
    def url(self) -> str:
        return f"/ask/table/{self.id}" if self.sandbox else f"/games/{self.id}"

    @property
    def is_live(self) -> bool:
        """Whether this is the present moment of a real game."""
        return not (self.replay or self.sandbox or self.is_picture)

    @property
    def is_friends(self) -> bool:
        """Whether a friend shared the game, so that it can only be stepped through."""
        return is_friends(self.id)


class GamePage:
    template = "plain_game.html"  # It extends game.html.
    event_template = "event.html"  # This template draws `event` within its line of the log.
    event_styles: Sequence[str] = ()  # The addresses of the stylesheets that `event_template` needs.
    helpers: Mapping[str, object] = {}  # Names that any template may use.
    turn_ender = "end"  # The move that waits until every claimed seat is ready.

    def context(self, position: GamePosition) -> Mapping[str, object]:
        """Returns the template's variables, apart from those that every game's page gets."""
        from mission.web.game.plain_game import plain_context

        return plain_context(position) if self.template == GamePage.template else {}

    def part(
        self, name: str, game: AnyGame, view: View[Any], params: Mapping[str, str]
    ) -> tuple[str, Mapping[str, object]]:
        """The template and context of a slow part of the page. The game is a copy, so play goes on meanwhile."""
        raise BadInput(f"This game has no '{name}'.")

    def wording(self, event: Event, game: AnyGame) -> str:
        """The event's words, as the default `event_template` shows them."""
        return event.text()

    def answer(self, question: Question, fields: Mapping[str, str]) -> Answer | None:
        """Reads the answer from the module's own form. Returns None if the default form was used."""
        return None

    def seats(self, game: AnyGame) -> Sequence[str]:
        """The names that players who share the game may claim."""
        return ()

    def asked_seat(self, position: GamePosition) -> str | None:
        """Returns the seat that should answer the open question, or None if it is not for one seat alone."""
        return None


class Link(NamedTuple):
    label: str
    url: str
    icon: str


class WayIn(NamedTuple):
    """A panel on Home that leads to another way of using Mission."""

    label: str
    url: str
    icon: str
    about: str


class Way(NamedTuple):
    """A button that begins a scenario."""

    label: str
    icon: str = "play"
    physical: str = ""  # The part that it leaves to a real table, if any.


class Cover(NamedTuple):
    """How a list shows a scenario."""

    picture: Markup
    summary: str


class Pages:
    """A set of pages. A module names its own in `Module.pages`; any others are passed to `make_app`."""

    name = "plain"  # Its templates are "NAME/FILE", and its static files are under /static/NAME/.
    folder: Path | None = None  # Holds `templates` and `static`.
    game = GamePage()
    links: Sequence[Link] = ()  # These appear in the bar at the top of every page except a game's.
    ways_in: Sequence[WayIn] = ()
    scenarios_title = "Other games"  # It names the page that lists the scenarios, and Home's way in to it.
    scenarios_icon = "dice"
    styles: Sequence[str] = ()  # The addresses of the stylesheets that its covers and its part of Home need.
    helpers: Mapping[str, object] = {}  # Names that any template may use.
    ways: Sequence[Way] = (Way("Begin"),)
    restorers: Mapping[str, Callable[[str], object]] = {}  # Each restores one kind of text that `text_to_trash` stored.
    sandbox: str | None = None  # "package.module:name" of a SandboxKit, if its table can be set by tapping.
    first_scenario: str | None = None  # Where a newcomer should begin.
    first_seed: int | None = None  # This seed gives an easy deal for the player's first game of that scenario.

    def routes(self) -> Sequence[BaseRoute]:
        """Returns the routes of these pages. Make each with `requests.get` or `requests.post`."""
        return ()

    def home_section(self, request: "PageRequest") -> Markup | None:
        return None

    def scenarios_section(self, request: "PageRequest") -> Markup | None:
        """Returns what stands above the list of its scenarios."""
        return None

    def how_to_play(self, site: "Site") -> Markup | None:
        """Returns a lesson for the top of the rulebook."""
        return None

    def next_link(self, position: GamePosition) -> Link | None:
        """Returns the link to follow after a finished game, if the game is part of a campaign or the like."""
        return None

    def covers(self, site: "Site", listings: Sequence[Listing]) -> Mapping[str, Cover]:
        """Returns the covers by scenario id. A scenario need not have one."""
        return {}

    def briefing(self, request: "PageRequest", listing: Listing) -> Markup | None:
        """Returns what a scenario's page shows before play, inside the form that starts the game."""
        return None

    def choices(self, request: "PageRequest") -> Mapping[str, str]:
        """Reads a new game's `Request.choices` from its form. Never take a file path from the form."""
        return {}
