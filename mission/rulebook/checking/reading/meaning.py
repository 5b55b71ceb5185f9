"""Gives a clause its meaning. How it is said is dealt with here, so that a module's meanings need not know."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod

from mission.core.gherkin import Keyword
from mission.rulebook.checking.common_steps import NOT_SO, TRIED
from mission.rulebook.checking.reading.forms import plainer_forms
from mission.rulebook.checking.reading.frames import Slot, VerbFrame
from mission.rulebook.checking.reading.grammar import Grammar
from mission.rulebook.checking.reading.parts import DITTO, NOT_ALL, THE_SAME, NotRead, Phrase, Statement
from mission.rulebook.checking.reading.references import PRONOUNS, References, antecedent, bound
from mission.rulebook.checking.reading.scene import Mention, Scene
from mission.rulebook.checking.reading.things import TOO_LONG

MOST_TIMES = 50
STATIVE = ("be", "have", "left", "need")


def find(scene: Scene, thing: Phrase, *kinds: str) -> list[Mention]:
    """Finds the pieces that a Phrase means. A meaning that takes the Phrase itself may need this."""
    return References(scene, describe).find(thing, frozenset(kinds or [thing.kind]))


def describe(scene: Scene, clause: Statement) -> None:
    """Reads a clause as a Given, whatever kind of step it stands in."""
    outer = scene.keyword, scene.clause, scene.subjects, scene.subject
    scene.keyword = "given"
    mean(scene, clause)
    scene.keyword, scene.clause, scene.subjects, scene.subject = outer


def mean(scene: Scene, clause: Statement) -> None:
    """Adds the clause's steps to the scene, by the first frame that takes all of it. Otherwise it raises NotRead."""
    if clause.subject == THE_SAME and not scene.subjects and scene.subject:
        clause = clause._replace(subject=scene.subject)
    if clause.verb == DITTO:
        clause = _filled_in(scene, clause)
    scene.subject = clause.subject
    scene.borrowed += clause.dummy
    links = dict(clause.links)
    order = next((each for each in ("after", "before") if each in links and links[each].kind == "clause"), None)
    if order and scene.keyword == "when":
        rest, other = (
            clause._replace(links=tuple(link for link in clause.links if link[0] != order)),
            links[order].facts,
        )
        parts: list[tuple[Keyword, Statement]] = [
            ("when", each) for each in ((*other, rest) if order == "after" else (rest, *other))
        ]
    else:
        parts = scene.split(clause)
    written = scene.keyword
    for keyword, part in parts:
        scene.keyword = keyword
        (_mean_one if len(parts) == 1 else mean)(scene, part)
    scene.keyword, scene.last_clause = written, clause


def _filled_in(scene: Scene, clause: Statement) -> Statement:
    """ "He cannot" judges the attempt, and "the other has not" denies the clause before it."""
    last = scene.last_clause
    if clause.mood == "can" and scene.keyword == "then":
        return Statement(Phrase("attempt", "attempt"), "refused", negated=not clause.negated)
    if clause.mood or last is None or last.negated or last.mood or last.subject is None:
        raise NotRead
    return last._replace(subject=clause.subject, negated=True)


def _denied(scene: Scene, clause: Statement) -> None:
    before = len(scene.steps)
    _mean_one(scene, clause._replace(manners=clause.manners - {NOT_ALL}))
    if scene.keyword != "then":
        raise NotRead
    _wrap(scene, before, "then", "", True)


def _alone(scene: Scene, clause: Statement, subject: Phrase) -> None:
    """Reads "only Ada gains 2 XP" as a claim about Ada, and its denial about each of the others."""
    [piece, *more] = find(scene, subject._replace(only=False), *scene.grammar.lexicon.kinds - set(scene.single))
    others = [each for each in scene.all(piece.kind) if each is not piece]
    if more or not others or piece.kind not in scene.people:
        raise NotRead("Say it of each piece, or say how many it is true of.")
    for each in (*others, piece):
        _mean_one(scene, clause._replace(subject=bound(scene, each), negated=each is not piece))


def _is_about_one_alone(scene: Scene, clause: Statement) -> bool:
    subject = clause.subject
    if (
        not (subject and subject.only and subject.kind not in _amounts(scene) and scene.keyword == "then")
        or clause.negated
        or subject.count is not None
    ):
        return False
    return bool(subject.name) or subject.article in ("the", "that", "he")


def _mean_one(scene: Scene, clause: Statement) -> None:
    if NOT_ALL in clause.manners:
        return _denied(scene, clause)
    if clause.times != 1:
        if scene.keyword != "when" or clause.mood or not 0 < clause.times <= MOST_TIMES:
            raise NotRead
        before = len(scene.steps)
        _mean_one(scene, clause._replace(times=1))
        once = [step for step in scene.steps[before:] if step.keyword == "when"]
        if len(once) * clause.times > 2 * MOST_TIMES:
            raise NotRead(TOO_LONG)
        scene.steps += once * (clause.times - 1)
        scene.applied = clause.times
        return None
    if _judges_attempt(scene, clause):
        return None
    reason = NotRead()
    for form in plainer_forms(scene, _restated(scene, clause)):
        for keyword, frame in _fitting(scene.grammar, scene.keyword, _outline(form)):
            branch = scene.branch()
            try:
                _apply(branch, _with_pronouns_found(branch, form), keyword, frame)
            except NotRead as error:
                reason = reason if str(reason) else error
            else:
                return scene.adopt(branch)
    if clause.subject and _is_about_one_alone(scene, clause):
        return _alone(scene, clause, clause.subject)
    raise reason


def _restated(scene: Scene, clause: Statement) -> Statement:
    subject, thing = (each and scene.restate(each) for each in (clause.subject, clause.object))
    links = tuple((link, scene.restate(each)) for link, each in clause.links)
    return clause._replace(subject=subject, object=thing, links=links)


def _outline(clause: Statement) -> Statement:
    """Keeps only what decides which frames take the clause."""
    subject = clause.subject and Phrase(clause.subject.kind, count=0 if clause.subject.count == 0 else None)
    links = tuple((link, Phrase(each.kind)) for link, each in clause.links)
    thing = clause.object and Phrase(clause.object.kind)
    return Statement(subject, clause.verb, thing, links, clause.manners, clause.negated, clause.mood)


@lru_cache(maxsize=4096)
def _fitting(grammar: Grammar, keyword: Keyword, outline: Statement) -> tuple[tuple[Keyword, VerbFrame], ...]:
    return tuple(each for each in _frames(grammar, keyword, outline) if each[1].fill(outline) is not None)


def _frames(grammar: Grammar, keyword: Keyword, clause: Statement) -> Iterator[tuple[Keyword, VerbFrame]]:
    """Yields the frames that are written for this way of saying it, and then those that it can be built from."""
    frames = grammar.frames
    own = frames.get((keyword, clause.verb), [])
    yield from ((keyword, each) for each in own if (each.negated, each.mood) == (clause.negated, clause.mood))
    plain: Keyword | None = None
    if (keyword, clause.mood) == ("then", "can") or (keyword, clause.mood, clause.negated) == ("when", "try", False):
        plain = "when"
    elif keyword == "then" and not clause.mood and (clause.negated or (clause.subject and clause.subject.count == 0)):
        plain = "then"
    if plain:
        yield from ((plain, each) for each in frames.get((plain, clause.verb), []) if not (each.negated or each.mood))
    other: Keyword | None = None
    if (
        keyword == "when"
        and not clause.mood
        and (clause.negated or clause.verb in STATIVE or clause.verb not in grammar.lexicon.verbs)
    ):
        other = "given"  # As in "When the timer is at 1".
    elif keyword == "given" and not (clause.mood or clause.negated):
        other = "when"  # As in "Given a soldier has scored 1 Hit".
    for each in frames.get((other, clause.verb), []) if other else ():
        if other and (each.negated, each.mood) == (clause.negated, ""):
            yield other, each


def _with_pronouns_found(scene: Scene, clause: Statement) -> Statement:
    """Settles "he" and "it" among all the kinds that the verb takes, so that the order of frames plays no part."""
    taken = scene.subjects if clause.subject and clause.subject.article == "same" else ()

    def found(place: str, thing: Phrase | None) -> Phrase | None:
        nonlocal taken
        if thing is None or thing.article not in PRONOUNS[:2]:
            taken = taken or ((thing.piece,) if thing and thing.piece is not None else ())
            return thing
        frames = (frame for _, frame in _fitting(scene.grammar, scene.keyword, _outline(clause)))
        slots = (slot for each in frames for slot in each.slots if slot.place == place)
        kinds = frozenset(
            kind for slot in slots if slot.extras is None or "piece" in slot.extras for kind in slot.kinds
        )
        taken = antecedent(scene, thing.article, kinds, taken)
        return Phrase(scene.pieces[taken[0]].kind, piece=taken[0])

    subject, thing = found("subject", clause.subject), found("object", clause.object)
    links = tuple((link, found(link, each) or each) for link, each in clause.links)
    return clause._replace(subject=subject, object=thing, links=links)


def _apply(scene: Scene, clause: Statement, keyword: Keyword, frame: VerbFrame) -> None:
    if (filled := frame.fill(clause)) is None:
        raise NotRead
    written, negated = scene.keyword, clause.negated and not frame.negated
    mood = "" if frame.mood else clause.mood
    values = []
    scene.keyword, scene.clause = keyword, clause
    for slot, value in zip(frame.slots, filled, strict=True):
        if isinstance(value, Phrase) and slot.extras is None and value.kind not in _amounts(scene):
            if value.count == 0 and written == "then" and not clause.negated and not negated:
                value, negated = value._replace(count=None, article="every"), True  # "No soldier is Downed".
            elif written == "then" and (value.only or (clause.negated and value.article == "every")):
                raise NotRead("Say it of each piece, or say how many it is true of.")
        scene.clause = clause
        values.append(slot_values(scene, slot, value))
    pieces = [each for some in values for each in some if isinstance(each, Mention)]
    is_late = written == "when" or scene.told_of_play not in (None, scene.source)
    if prod(map(len, values)) > MOST_TIMES:
        raise NotRead(TOO_LONG)
    if keyword == "given" and is_late and any(map(scene.has_acted, pieces)):
        raise NotRead
    scene.borrowed += {written, keyword} == {"given", "when"}
    if (written, keyword) == ("given", "when"):
        scene.told_of_play = scene.source
    subject_place = "subject" if clause.subject else "object"  # That of a passive is the object.
    grammatical = next(
        (some for slot, some in zip(frame.slots, values, strict=True) if slot.place == subject_place), []
    )
    known = len(scene.pieces)
    for arguments in product(*values):
        before = len(scene.steps)
        scene.clause, scene.keyword, scene.applied = clause, keyword, prod(map(len, values))
        frame.mean(scene, *arguments)
        if negated or mood:
            _wrap(scene, before, keyword, mood, negated)
    scene.keyword = written
    if clause.subject is None or clause.subject.article != "same":
        scene.subjects = tuple(scene.place_of(each) for each in grammatical if isinstance(each, Mention))
        if clause.subject and keyword == "given" and not scene.subjects and len(scene.pieces) > known:
            # In "a hut that needs 2 Hits and has Cover 3", the second half must not bring another hut into being.
            groups = (group for _, group in reversed(scene.recent) if group and max(group) >= known)
            scene.subjects = next((each for each in groups if scene.pieces[each[0]].kind == clause.subject.kind), ())


def _amounts(scene: Scene) -> set[str]:
    return {"number", "point", "rule", "clause", *scene.grammar.lexicon.quantities}


def slot_values(scene: Scene, slot: Slot, value: Phrase | bool | None) -> list[object]:
    """Gives a meaning its pieces one at a time, a number for an amount, or the Phrase itself if the frame asks."""
    if not isinstance(value, Phrase):
        return [value]
    if slot.extras is not None:
        unnamed = not value.kind and not (value.name and "name" in slot.extras)
        if value.extras() - slot.extras or unnamed or (value.piece is not None and "piece" not in slot.extras):
            raise NotRead
        return [value]
    if value.kind in ("point", "rule") and value.extras() == {"name"}:
        return [value.name]
    if value.kind in _amounts(scene):
        if value.extras() - {"only"} != {"count"}:
            raise NotRead
        return [value.count]
    return list(find(scene, value, *slot.kinds))


def _wrap(scene: Scene, before: int, keyword: Keyword, mood: str, negated: bool) -> None:
    added = [at for at in range(before, len(scene.steps)) if scene.steps[at].keyword != "given"]
    if not added or (len(added) > 1 and mood != "try"):
        raise NotRead
    step = scene.steps[added[-1]]
    if step.keyword != keyword:
        raise NotRead
    last = next((each.text for each in reversed(scene.steps[:before]) if each.keyword == "when"), "")
    if mood == "can" and last.removeprefix(TRIED).startswith(step.text.removeprefix(TRIED)) and not scene.says_again:
        if not last.startswith(TRIED):
            raise NotRead("It has just been done. Write 'Then the attempt is allowed', or ask about doing it 'again'.")
        step = step._replace(keyword="then", text=f"the attempt is {'refused' if negated else 'allowed'}")
    elif mood == "can":
        step = step._replace(keyword="then", text=scene.possible(step.text.removeprefix(TRIED), negated))
    elif mood:
        step = step._replace(text=TRIED + step.text.removeprefix(TRIED))
    else:
        step = step._replace(
            text=step.text.removeprefix(NOT_SO) if step.text.startswith(NOT_SO) else NOT_SO + step.text
        )
    scene.steps[added[-1]] = step


def _judges_attempt(scene: Scene, clause: Statement) -> bool:
    """Reads "the move is refused", which makes an attempt of the last When."""
    subject, links = clause.subject, dict(clause.links)
    if not subject or scene.keyword != "then" or clause.verb != "refused" or clause.mood or clause.manners:
        return False
    attempts = scene.grammar.lexicon.attempts.items()
    verbs = [verb for some, nouns in attempts if subject.word in nouns.split(", ") for verb in some.split("|")]
    own = subject.extras() == {"owner"} and subject.owner in [Phrase(article=each) for each in ("I", "we", "he")]
    if not (subject.kind == "attempt" or subject.word == "action" or subject.article == "it") or (
        subject.extras() and not own
    ):
        return False
    rule = links.pop("because of", None)
    last = max((at for at, step in enumerate(scene.steps) if step.keyword == "when"), default=None)
    if links or (rule and (rule.kind != "rule" or clause.negated)) or last is None:
        return False
    step = scene.steps[last]
    if sum(each.source == step.source and each.text.startswith(TRIED) for each in scene.steps) > 1:
        raise NotRead("The last When tries several things. Give each a step of its own.")
    if verbs and step.verb and step.verb not in verbs:
        raise NotRead(f"The last When is no {subject.word}.")
    scene.steps[last] = step._replace(text=TRIED + step.text.removeprefix(TRIED))
    scene.say(
        f"the attempt is {'allowed' if clause.negated else 'refused'}{f' because of {rule.name}' if rule else ''}"
    )
    return True
