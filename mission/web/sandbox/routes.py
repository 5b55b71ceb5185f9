"""A sandbox's addresses. Its page is the game's own, with other controls at the side."""

from threading import Lock

from msgspec.structs import replace
from starlette.responses import Response

from mission.core import registry
from mission.core.errors import BadInput
from mission.play.frames import Choose, StaleFrame
from mission.play.stops import ALWAYS
from mission.web.game import replies
from mission.web.game.log import Log
from mission.web.game.page import draw
from mission.web.pages import GamePosition
from mission.web.pages.asking import packed, walked
from mission.web.sandbox import SandboxView
from mission.web.sandbox.house_rules import house_rules
from mission.web.sandbox.sandbox import Sandbox
from mission.web.sandbox.starts import FIELDS, new_id, of_position, started
from mission.web.sandbox.store import keep_sandbox
from mission.web.server.requests import PageRequest, get, go_to, post

_changing = Lock()  # Two taps that arrive together must not both be made on the same revision.


def begin(request: PageRequest) -> Response:
    if not any(map(request.text, FIELDS)):
        modules = [each for each in registry.modules() if request.site.pages_of(each.name).sandbox]
        return request.page("sandbox/games.html", here="/rules", modules=modules)
    sandbox_id = new_id(request.fields)
    started(request.site, sandbox_id)  # A wrong card or rule is reported at the address that named it.
    return go_to(f"/ask/table/{sandbox_id}")


def begin_at_step(request: PageRequest) -> Response:
    """Starts from a step of a verdict. A scenario is too long for an address, so this sandbox gets its file at once."""
    game = walked(request).game()
    if game is None or game.result:
        raise BadInput("No game is in play after that step. Choose an earlier one.")
    stored = of_position(request.site, game, "This is the table after that step of your scenario.", ("Rules", "/rules"))
    keep_sandbox(sandbox_id := new_id({}), stored)
    return go_to(f"/ask/table/{sandbox_id}")


def _draw(request: PageRequest, sandbox: Sandbox, reply: replies.Reply | None = None, status: int = 200) -> Response:
    controller, stored, setting = sandbox.controller, sandbox.stored, sandbox.stored.now.setting
    session, game, frame = controller.session, controller.visible_game, controller.frame()
    frame = replace(
        frame,
        revision=stored.revision,
        waiting=Choose(game.actor, ()) if setting else frame.waiting,
        can_undo=stored.shown > 0,
        can_redo=stored.shown + 1 < len(stored.moments),
    )
    trays = {tray.key: tray for tray in (*sandbox.kit.trays(game), house_rules(game))} if setting else {}
    can_go_on = bool(session.moves) and isinstance(frame.waiting, Choose)
    is_answered = session.moves and not session.unfinished
    summary = sandbox.kit.summary(sandbox.start, sandbox.played, session.game) if is_answered else ()
    has_outcomes = bool(sandbox.outcome_rows())
    view = SandboxView(setting, trays, stored.back, stored.note, sandbox.refused(), can_go_on, summary, has_outcomes)
    position = GamePosition(sandbox.id, frame, game, session, controller.view, recent=controller.recent, sandbox=view)
    log = Log(request.site, None, session, {})
    lines = log.of_moves(0, len(session.moves)) + log.of_present(frame, controller.recent)
    return draw(request, position, lines, False, ALWAYS, reply, status)


def show(request: PageRequest) -> Response:
    return _draw(request, Sandbox(request))


def command(request: PageRequest) -> Response:
    with _changing:
        sandbox = Sandbox(request)
        try:
            sandbox.command()
        except BadInput as error:
            status = 409 if isinstance(error, StaleFrame) else 400
            return _draw(request, Sandbox(request), replies.refusal(error), status)
    return _draw(request, sandbox) if request.from_script else go_to(f"/ask/table/{sandbox.id}")


def _scenario(sandbox: Sandbox) -> str:
    session, stored, played = sandbox.controller.session, sandbox.stored, sandbox.played
    # With no move made, nothing shows what matters, so the whole position is kept.
    scenery = stored.scenery if played or stored.now.tried else ()
    return sandbox.kit.scenario(sandbox.start, played, session.game, stored.now.tried, scenery)


def part(request: PageRequest) -> Response:
    sandbox, name = Sandbox(request), request.path["name"]
    controller = sandbox.controller
    if name == "scenario":
        text = _scenario(sandbox)
        return request.page("sandbox/scenario.html", text=text, fragment=packed(text), url=f"/ask/table/{sandbox.id}")
    if name == "tries":
        outcomes = sandbox.outcome_rows()
        rows = [each for each in outcomes or sandbox.kit.tries(controller.game) if each.buttons]
        chosen = [each for each in rows if each.label == request.text("selected")]
        folded = [each for each in rows if each not in chosen] if chosen else []
        return request.page("sandbox/tries.html", rows=chosen or rows, folded=folded, of_outcomes=bool(outcomes))
    if name == "picker":
        template, context = sandbox.kit.picker(request.fields, request.site.packs)
    else:
        page = request.site.pages_of(sandbox.stored.module).game
        template, context = page.part(name, controller.visible_game, controller.view, request.fields)
    return request.page(template, **context)


def download(request: PageRequest) -> Response:
    headers = {"Content-Disposition": 'attachment; filename="question.feature"'}
    return Response(_scenario(Sandbox(request)).encode(errors="replace"), headers=headers, media_type="text/plain")


ROUTES = (
    get("/ask/table", begin),
    post("/ask/table", begin_at_step),
    get("/ask/table/{id}", show),
    post("/ask/table/{id}", command, once=False),  # The revision check already refuses a repeated or late form.
    get("/ask/table/{id}/parts/{name}", part),
    get("/ask/table/{id}/question.feature", download),
)
