"""The games that pages are using. Any number of pages may share one; a save that none uses is let go."""

import contextlib
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from threading import Lock
from zlib import crc32

from markupsafe import Markup

from mission.core.errors import BadInput
from mission.core.game import Setup
from mission.core.scenarios import create_game
from mission.play.controller import Controller
from mission.play.stops import own_stops
from mission.session.lock import InUse
from mission.session.record import Told
from mission.session.saves import remember_latest
from mission.session.session import Session
from mission.web.saved_games import find_save, game_id
from mission.web.seats import Seating, keep_seating, read_seating

GRACE_SECONDS = 3.0  # Long enough for a reload.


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
        self.users = 0  # Requests under way, and pages that listen.
        self.last_used = time.monotonic()
        self.listeners: dict[Callable[[], object], str | None] = {}  # Each with its device.
        self.seating = Seating()
        self.last_page: tuple[object, bytes] | None = None  # As scripts get it, with what it was drawn from.
        self.revision = 0  # As last announced. It may be read without the lock.
        self.drawn: dict[int, tuple[Told, Markup]] = {}  # The log's lines, by the index of their move.
        self.thinking: defaultdict[str, Lock] = defaultdict(Lock)  # By the name of a slow part.
        self.thought: dict[str, tuple[object, bytes]] = {}  # The last of each such part, with what it was for.

    def take(self, session: Session) -> None:
        try:
            self.controller = Controller(session, own_stops())
        except BaseException:
            session.close()
            raise
        self.seating = read_seating(session.id)
        self.is_open, self.revision = True, session.revision

    def announce(self) -> None:
        """Tell every page that listens, if the game has moved on."""
        if self.revision != self.controller.session.revision:
            self.revision = self.controller.session.revision
            self.wake_pages()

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
        return set(filter(None, tuple(self.listeners.values())))

    def seats_stamp(self) -> int:
        """It changes with what pages show of the seats. It may be read without the lock."""
        seating, present = self.seating, self.present()
        away = sorted(set(seating.claims.values()) - present)
        return crc32(repr((seating.claims, sorted(seating.ready), away, len(present) > 1)).encode())

    def close(self) -> None:
        if self.is_open:
            self.controller.session.close()
            self.is_open = False


class OpenGames:
    def __init__(self) -> None:
        self._games: dict[str, OpenGame] = {}
        self._lock = Lock()  # Held only for a moment, and never while waiting for a game's own.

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

    def close_unused(self, grace: float = GRACE_SECONDS) -> None:
        """A game whose last moves could not be saved stays open, since they are nowhere else."""
        with self._lock:
            for game in list(self._games.values()):
                unused = not game.users and time.monotonic() - game.last_used >= grace
                if unused and not game.controller.session.save_error:
                    game.close()
                    del self._games[game.id]

    def close_all(self) -> None:
        for game in list(self._games.values()):
            with game.lock:
                if game.is_open and game.controller.session.save_error:
                    game.controller.session.keep()  # A last try.
                game.close()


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
