"""Reads the answer to a question from its form."""

from mission.core.errors import BadInput
from mission.core.questions import Answer, Dice, Pick, PickSome
from mission.play.controller import Controller
from mission.play.frames import Ask
from mission.web.game.typed_line import LONGEST_LINE
from mission.web.server.field_faults import BadFields
from mission.web.server.requests import PageRequest


def answer_from(request: PageRequest, controller: Controller) -> Answer:
    waiting, text = controller.frame().waiting, request.text("answer")[:LONGEST_LINE]
    if not isinstance(waiting, Ask):
        return controller.read(text)  # No question is open, so this raises an error that says so.
    question, wanted = waiting.question, request.text("do")
    if wanted == "roll":
        return controller.read(f"roll {_modifier(request)}" if isinstance(question, Dice) else "")
    if (own := request.site.pages_of(controller.module.name).game.answer(question, request.fields)) is not None:
        return own
    if isinstance(question, Pick) and "pick" in request.fields:
        return request.fields["pick"]
    if isinstance(question, PickSome):
        return tuple(request.fields.getlist("picked"))
    if isinstance(question, Dice):
        return controller.read(" ".join([*_faces(request, question), _modifier(request), text]))
    if question.stream and not text:  # An empty line would let the game draw at random.
        raise BadFields({"answer": "Choose one, or type its name."}, request.fields)
    try:
        return controller.read(f"new {text}" if wanted == "answer-new" else text)
    except BadInput as error:
        raise BadFields({"answer": str(error)}, request.fields) from None


def _modifier(request: PageRequest) -> str:
    amount = request.number("modifier", 0)
    return f"{amount:+}" if amount else ""


def _faces(request: PageRequest, dice: Dice) -> list[str]:
    faces, faults = [], {}
    for number, sides in enumerate(dice.group):
        name = f"die-{number}"
        face = "10" if (request.text(name), sides) == ("0", 10) else request.text(name)
        if not face:
            faults[name] = "Give the face of every die."
        elif face not in map(str, range(1, sides + 1)):
            faults[name] = f"A d{sides} cannot show {face[:20]}."
        faces.append(face)
    if faults:
        raise BadFields(faults, request.fields)
    return faces
