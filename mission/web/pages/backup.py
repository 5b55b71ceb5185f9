"""The page that downloads a backup, and restores one."""

from datetime import date
from pathlib import Path

from starlette.responses import HTMLResponse, Response

from mission.session.backup.archive import MOST_ZIP_BYTES
from mission.web.game.open_games import OpenGames
from mission.web.server.requests import PageRequest, get
from mission.web.server.uploads import upload


def _open_saves(games: OpenGames) -> tuple[dict[Path, bytes], list[Path]]:
    """Returns the saves of the open games that are not on disk, and the files of all the open games."""
    unsaved: dict[Path, bytes] = {}
    paths = []
    for game in games.all_open():
        with game.lock:
            session = game.controller.session
            if game.is_open and (path := session.path):
                if session.save_error or not path.exists():
                    # If the folder is read-only, two new games can have one path.
                    unsaved[path.with_stem(game.id) if path in paths else path] = session.encoded()
                paths.append(path)
    return unsaved, paths


def show(request: PageRequest) -> Response:
    return request.page("backup.html", here="/record", most_bytes=MOST_ZIP_BYTES)


def download(request: PageRequest) -> Response:
    from mission.session.backup.whole_home import make_backup

    backup = make_backup(_open_saves(request.site.games)[0])
    headers = {"Content-Disposition": f'attachment; filename="mission-backup-{date.today()}.zip"'}
    return Response(backup.data, media_type="application/zip", headers=headers)


def restore(request: PageRequest, data: bytes) -> Response:
    from mission.session.backup.whole_home import NOTHING_NEW, restore_backup, result_lines

    request.site.games.close_unused(grace=0)  # The player may have left a game only a moment ago.
    notes = restore_backup(data, request.text("name")[:100] or "The file", *_open_saves(request.site.games))
    return HTMLResponse(request.site.render("restored.html", {"result": result_lines(notes), "nothing": NOTHING_NEW}))


ROUTES = (get("/backup", show), get("/backup/download", download), upload("/backup/restore", restore, MOST_ZIP_BYTES))
