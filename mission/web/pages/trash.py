"""The trash page lists what was removed or replaced, and can restore it."""

from starlette.responses import Response

from mission.session.trash import delete_for_good, find_trashed, restore, trash_folder, trashed
from mission.web.server.requests import PageRequest, get, go_to, post


def show(request: PageRequest) -> Response:
    return request.page("trash.html", here="/record", items=trashed(), folder=trash_folder())


def put_back(request: PageRequest) -> Response:
    item = find_trashed(request.path["id"])
    displaced = restore(item, {kind: each for pages in request.site.pages for kind, each in pages.restorers.items()})
    swapped = " The one that had taken its place is now in the trash." if displaced else ""
    request.tell(f"The {item.kind} '{item.title}' is back.{swapped}")
    return go_to(request.came_from or "/trash")


def delete(request: PageRequest) -> Response:
    item = find_trashed(request.path["id"])
    delete_for_good(item)
    request.tell(f"The {item.kind} '{item.title}' was deleted for good.")
    return go_to("/trash")


ROUTES = (get("/trash", show), post("/trash/{id}/restore", put_back), post("/trash/{id}/delete", delete))
