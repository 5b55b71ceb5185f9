"""The games that pages are using. Any number of pages may share one; a save that none uses is let go."""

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
from mission.session.lock import InUse, is_held
from mission.session.record import ReplayedMove
from mission.session.saves import remember_latest
from mission.session.session import Session
from mission.web.game.saved_games import find_save, game_id
from mission.web.game.seats import Seating, keep_seating, read_seating

GRACE_SECONDS = 3.0  # Long enough for a reload.
LOG = logging.getLogger(__name__)


class NoSuchGame(BadInput):
    def __init__(self) -> None:
        super().__init__("There is no such saved game. It may have been moved or removed.")


class OpenGame:
    """Its controller is used only under its lock."""

    controller: Controller

    def __init__(self, id: str) -> None:
        self.id = id
        self.lock = Lock()
        self.is_open = False
        self.users = 0  # Requests under way.
        self.last_used = time.monotonic()
        self.listeners: dict[Callable[[], object], str | None] = {}  # Each with its device.
        self.polled: dict[str, float] = {}  # When each device that has no stream to spare last asked.
        self.unsaved: tuple[str, ...] = ()  # Why, as last announced. It may be read without the lock.
        self.seating = Seating()
        self.last_page: tuple[object, bytes] | None = None  # As scripts get it, with what it was drawn from.
        self.revision = 0  # As last announced. It may be read without the lock.
        self.drawn: dict[int, tuple[ReplayedMove, Markup]] = {}  # The log's lines, by the index of their move.
        self.part_locks: defaultdict[str, Lock] = defaultdict(Lock)  # By the name of a slow part.
        self.part_cache: dict[str, tuple[object, bytes]] = {}  # The last of each such part, with what it was for.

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
        """The devices that have a page of it in sight."""
        polling = (device for device, at in self.polled.copy().items() if time.monotonic() - at < GRACE_SECONDS)
        return {*filter(None, tuple(self.listeners.values())), *polling}

    def seats_stamp(self) -> int:
        """It changes with what pages show of the seats and of saving. It may be read without the lock."""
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
        self._lock = Lock()  # Never taken on the event loop, nor held while waiting for a game's own.

    def start(self, setup: Setup, seed: int) -> str:
        """Begin and save a new game. Gives its id."""
        session = Session(create_game(setup, seed))
        with self._lock:  # Where the folder cannot be written to, no file keeps two games' names apart.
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
        """The game, opened if need be. It stays open until as many have left."""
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
        """Nothing plays the game while the block takes its file away. Its pages then learn that it is gone."""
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

    def unsaved(self) -> list[OpenGame]:
        return [game for game in tuple(self._games.values()) if game.is_open and game.unsaved]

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
        """After a last try at saving. What is still unsaved is named in `lost`."""
        for game in list(self._games.values()):
            game.retry_saving()
            with game.lock:
                if game.is_open and game.unsaved:
                    self.lost.append(f"{game.title} is not saved: {' '.join(game.unsaved)}{_rescue(game)}")
                game.close()


def _rescue(game: OpenGame) -> str:
    """The temporary folder may be on a disk that has room. Says where the game can be found."""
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
