"""Renames a game, or removes it together with its entries in the history."""

from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from starlette.responses import Response

from mission.core import registry
from mission.core.errors import BadInput
from mission.session.game_names import game_id, give_name, name_file, name_of
from mission.session.history import history_files
from mission.session.series import series_of
from mission.session.trash import move_to_trash
from mission.web.game.open_games import NoSuchGame
from mission.web.game.saved_games import SavedGame, describe_save, find_save
from mission.web.server.requests import PageRequest, go_to, post


class StoredGame(NamedTuple):
    """A finished game may have an entry in the history and no save."""

    id: str
    title: str
    save: SavedGame | None
    entries: list[Path]


def _stored(wanted: str) -> StoredGame:
    entries = {path: entry for path, entry in history_files().items() if game_id(Path(entry.save)) == wanted}
    save = describe_save(path) if (path := find_save(wanted)) else None
    titles = [save.title] if save else [entry.title or entry.scenario for entry in entries.values()]
    if not titles:
        raise NoSuchGame
    return StoredGame(wanted, name_of(wanted, titles[0]), save, list(entries))


def _is_in_a_series(save: SavedGame) -> bool:
    return any(game_id(path) == save.id for module in registry.modules() for path in series_of(module).saves())


def rename(request: PageRequest) -> Response:
    game, name = _stored(request.path["id"]), " ".join(request.text("name").split())
    give_name(game.id, name)
    request.tell(f"The game is now called '{name}'.")
    return go_to(request.came_from or "/record")


def remove(request: PageRequest) -> Response:
    game = _stored(request.path["id"])
    save = game.save
    if save and not (save.result or save.fault) and _is_in_a_series(save):
        raise BadInput("A campaign is waiting for this game. Finish or concede it, or remove the campaign's run.")
    with request.site.games.removing(game.id, save.path) if save else nullcontext():
        removed = move_to_trash("game", game.title, [*([save.path] if save else []), *game.entries, name_file(game.id)])
    request.tell(f"The game '{game.title}' is in the trash.", undo=removed)
    return go_to(request.came_from or "/record")


ROUTES = (post("/games/{id}/rename", rename), post("/games/{id}/remove", remove))
