"""The page of what was removed or replaced."""

from starlette.responses import Response

from mission.session.trash import delete_for_good, find_trashed, restore, trash_folder, trashed
from mission.web.server.requests import Visit, get, go_to, post


def show(visit: Visit) -> Response:
    return visit.page("trash.html", here="/record", items=trashed(), folder=trash_folder())


def put_back(visit: Visit) -> Response:
    item = find_trashed(visit.path["id"])
    displaced = restore(item, {kind: each for pages in visit.site.pages for kind, each in pages.restorers.items()})
    swapped = " The one that had taken its place is now in the trash." if displaced else ""
    visit.tell(f"The {item.kind} '{item.title}' is back.{swapped}")
    return go_to(visit.came_from or "/trash")


def delete(visit: Visit) -> Response:
    item = find_trashed(visit.path["id"])
    delete_for_good(item)
    visit.tell(f"The {item.kind} '{item.title}' was deleted for good.")
    return go_to("/trash")


ROUTES = (get("/trash", show), post("/trash/{id}/restore", put_back), post("/trash/{id}/delete", delete))
