"""From a question's form to its answer."""

from mission.core.errors import BadInput
from mission.core.questions import Answer, Dice, Pick, PickSome
from mission.play.controller import Controller
from mission.play.frames import Ask
from mission.web.game.typed_line import LONGEST_LINE
from mission.web.server.field_faults import BadFields
from mission.web.server.requests import Visit


def answer_from(visit: Visit, controller: Controller) -> Answer:
    waiting, text = controller.frame().waiting, visit.text("answer")[:LONGEST_LINE]
    if not isinstance(waiting, Ask):
        return controller.read(text)  # It says why not.
    question, wanted = waiting.question, visit.text("do")
    if wanted == "roll":
        return controller.read(f"roll {_modifier(visit)}" if isinstance(question, Dice) else "")
    if (own := visit.site.pages_of(controller.module.name).game.answer(question, visit.fields)) is not None:
        return own
    if isinstance(question, Pick) and "pick" in visit.fields:
        return visit.fields["pick"]
    if isinstance(question, PickSome):
        return tuple(visit.fields.getlist("picked"))
    if isinstance(question, Dice):
        return controller.read(" ".join([*_faces(visit, question), _modifier(visit), text]))
    if question.stream and not text:  # An empty line would leave it to the seed.
        raise BadFields({"answer": "Choose one, or type its name."}, visit.fields)
    try:
        return controller.read(f"new {text}" if wanted == "answer-new" else text)
    except BadInput as error:
        raise BadFields({"answer": str(error)}, visit.fields) from None


def _modifier(visit: Visit) -> str:
    amount = visit.number("modifier", 0)
    return f"{amount:+}" if amount else ""


def _faces(visit: Visit, dice: Dice) -> list[str]:
    faces, faults = [], {}
    for number, sides in enumerate(dice.group):
        name = f"die-{number}"
        face = "10" if (visit.text(name), sides) == ("0", 10) else visit.text(name)
        if not face:
            faults[name] = "Give the face of every die."
        elif face not in map(str, range(1, sides + 1)):
            faults[name] = f"A d{sides} cannot show {face[:20]}."
        faces.append(face)
    if faults:
        raise BadFields(faults, visit.fields)
    return faces
