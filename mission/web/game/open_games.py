"""The games that pages are using. Several pages may share a game, which is closed when none uses it."""

import contextlib
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import mkdtemp
from threading import Lock
from zlib import crc32

from markupsafe import Markup

from mission.core.errors import BadInput
from mission.core.game import Setup
from mission.core.scenarios import create_game
from mission.core.shell import quoted
from mission.play.controller import Controller
from mission.play.stops import own_stops
from mission.session.game_names import game_id
from mission.session.lock import InUse, is_held
from mission.session.record import ReplayedMove
from mission.session.saves import remember_latest
from mission.session.session import Session
from mission.web.game.saved_games import find_save
from mission.web.game.seats import Seating, keep_seating, read_seating

GRACE_SECONDS = 3.0  # An unused game stays open this long, so that it survives a page's reload.
LOG = logging.getLogger(__name__)


class NoSuchGame(BadInput):
    def __init__(self) -> None:
        super().__init__("There is no such saved game. It may have been moved or removed.")


class OpenGame:
    """A game that the server has open. Hold `lock` while you use its controller."""

    controller: Controller

    def __init__(self, id: str) -> None:
        self.id = id
        self.lock = Lock()
        self.is_open = False
        self.users = 0  # This counts the requests that are using the game.
        self.last_used = time.monotonic()
        self.listeners: dict[Callable[[], object], str | None] = {}  # Maps a page's wake-up callback to its device.
        self.polled: dict[str, float] = {}  # Maps a device that polls, instead of streaming, to its last poll's time.
        self.unsaved: tuple[str, ...] = ()  # The save errors that pages were last told of. Reading needs no lock.
        self.seating = Seating()
        self.last_page: tuple[object, bytes] | None = None  # The cache key and body of the last page sent to a script.
        self.revision = 0  # The revision that pages were last told of. Reading needs no lock.
        self.drawn: dict[int, tuple[ReplayedMove, Markup]] = {}  # The log's lines, by the index of their move.
        self.part_locks: defaultdict[str, Lock] = defaultdict(Lock)  # Each slow part of the page has its own lock.
        self.part_cache: dict[str, tuple[object, bytes]] = {}  # Holds each slow part's last cache key and HTML.

    def take(self, session: Session) -> None:
        try:
            self.controller = Controller(session, own_stops())
        except BaseException:
            session.close()
            raise
        self.seating = read_seating(session.id)
        self.is_open = True
        self.announce()

    @property
    def title(self) -> str:
        setup: Setup = self.controller.game.setup
        return setup.title or setup.scenario

    def announce(self) -> None:
        """Tell every page that listens, if the game has moved on, or its saving has failed or recovered."""
        revision, unsaved = self.controller.session.revision, self.controller.saving.errors
        if unsaved and not self.unsaved:
            LOG.warning("%s is not saved: %s Mission keeps trying.", self.title, " ".join(unsaved))
        elif self.unsaved and not unsaved:
            LOG.warning("%s has now been saved.", self.title)
        if (revision, unsaved) != (self.revision, self.unsaved):
            self.revision, self.unsaved = revision, unsaved
            self.wake_pages()

    def retry_saving(self) -> None:
        with self.lock:
            if self.is_open and self.controller.saving.errors:
                self.controller.saving.retry()
                self.announce()

    def wake_pages(self) -> None:
        for wake in tuple(self.listeners):
            wake()

    def seat(self, seating: Seating) -> None:
        if seating != self.seating:
            self.seating = seating
            keep_seating(self.controller.session.id, seating)
            self.wake_pages()

    def present(self) -> set[str]:
        """Returns the devices that are showing a page of this game."""
        polling = (device for device, at in self.polled.copy().items() if time.monotonic() - at < GRACE_SECONDS)
        return {*filter(None, tuple(self.listeners.values())), *polling}

    def seats_stamp(self) -> int:
        """Returns a checksum of the seats and save errors that pages show. Calling it needs no lock."""
        seating, present = self.seating, self.present()
        away = sorted(set(seating.claims.values()) - present)
        return crc32(repr((seating.claims, sorted(seating.ready), away, len(present) > 1, self.unsaved)).encode())

    def close(self) -> None:
        if self.is_open:
            self.controller.session.close()
            self.is_open = False


class OpenGames:
    def __init__(self) -> None:
        self._games: dict[str, OpenGame] = {}
        self.lost: list[str] = []
        self._lock = Lock()  # Never take this on the event loop, or hold it while waiting for a game's lock.

    def start(self, setup: Setup, seed: int) -> str:
        """Begins and saves a new game, and returns its id."""
        session = Session(create_game(setup, seed))
        with self._lock:  # If the save folder is read-only, two new games can get the same file name.
            session.move_home()
            assert session.path is not None
            new = game_id(session.path)
            game = OpenGame(f"{new}-{session.id}" if new in self._games else new)
            game.users, self._games[game.id] = 1, game
        try:
            with game.lock:
                game.take(session)
        finally:
            self.leave(game)
        remember_latest(session.path)
        return game.id

    def join(self, id: str) -> OpenGame:
        """Returns the game, opening it if need be. It stays open until each `join` is matched by a `leave`."""
        with self._lock:
            game = self._games.get(id) or self._games.setdefault(id, OpenGame(id))
            game.users += 1
        try:
            if not game.is_open:
                with game.lock:
                    _open(game)
        except BaseException:
            self.leave(game)
            raise
        return game

    def leave(self, game: OpenGame) -> None:
        with self._lock:
            game.users -= 1
            game.last_used = time.monotonic()
            if not game.users and not game.is_open:
                del self._games[game.id]

    @contextlib.contextmanager
    def using(self, id: str) -> Iterator[OpenGame]:
        game = self.join(id)
        try:
            yield game
        finally:
            self.leave(game)

    def holds(self, id: str) -> bool:
        return id in self._games

    def is_current(self, game: OpenGame) -> bool:
        return self._games.get(game.id) is game

    @contextlib.contextmanager
    def removing(self, id: str, path: Path) -> Iterator[None]:
        """Locks the game while the `with` block removes its file, and then tells its pages that it is gone."""
        if not self.holds(id):
            if is_held(path):
                raise BadInput("This game is in use at the prompt, or in another server. Quit that first.")
            yield
            return
        with self.using(id) as game, game.lock:
            yield
            game.controller.session.path = None  # A request that was already waiting must not write it again.
            game.close()
        game.wake_pages()

    def streams_of(self, device: str) -> int:
        return sum(tuple(game.listeners.values()).count(device) for game in tuple(self._games.values()))

    def all_open(self) -> list[OpenGame]:
        return [game for game in tuple(self._games.values()) if game.is_open]

    def unsaved(self) -> list[OpenGame]:
        return [game for game in self.all_open() if game.unsaved]

    def retry_saving(self) -> None:
        for game in self.unsaved():
            game.retry_saving()

    def close_unused(self, grace: float = GRACE_SECONDS) -> None:
        """A game whose last moves could not be saved stays open, since they are nowhere else."""
        with self._lock:
            for game in list(self._games.values()):
                unused = not (game.users or game.listeners) and time.monotonic() - game.last_used >= grace
                if unused and not game.unsaved:
                    game.close()
                    del self._games[game.id]

    def close_all(self) -> None:
        """Tries once more to save each game, and closes it. Games that are still unsaved are listed in `lost`."""
        for game in list(self._games.values()):
            game.retry_saving()
            with game.lock:
                if game.is_open and game.unsaved:
                    self.lost.append(f"{game.title} is not saved: {' '.join(game.unsaved)}{_rescue(game)}")
                game.close()


def _rescue(game: OpenGame) -> str:
    """Tries to save a copy in the temporary folder, whose disk may have room. Returns a sentence for the player."""
    if not game.controller.session.save_error:
        return ""
    try:
        with game.controller.session.detached() as copy, copy.unsaved():
            copy.save_as(path := Path(mkdtemp(prefix="mission-"), f"{game.id}.json"))
    except (BadInput, OSError):
        return " Its latest moves are lost."
    return f" A copy has all its moves: mission resume {quoted(path)}"


def _open(game: OpenGame) -> None:
    if game.is_open:
        return
    path = find_save(game.id)
    if path is None:
        raise NoSuchGame
    try:
        game.take(Session.open(path))
    except InUse:
        raise InUse(
            "This game is in use at the prompt, or in another server. Quit that, and it goes on here."
        ) from None
