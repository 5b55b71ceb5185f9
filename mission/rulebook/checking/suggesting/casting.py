"""Gives the parts in a worked example to the people of the writer's scenario."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from mission.rulebook.checking.suggesting.gist import FIRST_PERSON, OPPONENT, SPEAKER
from mission.rulebook.checking.suggesting.plainer import possessive
from mission.rulebook.checking.suggesting.sentence import Sentence

PART = re.compile("<(.*?)>")
THIRD_PERSON = frozenset(["he", "him", "his", "she", "her", "hers", "they", "their"])
SPEAKERS_VERBS = {" has": " have", " is": " am", " does": " do", " goes": " go", " tries": " try"}
LIKELY = 0.9  # How far "she" or "the enemy" is trusted to be a given person.
UNNAMED, SOMEONE_ELSE = 0.25, 1.1  # What a person costs whom the step does not speak of there.


class Casting(NamedTuple):
    people: Mapping[str, str]  # By part.
    credit: Mapping[int, float]
    cost: float


def with_people(text: str, people: Mapping[str, str]) -> str:
    """Fills the parts, and makes the words around them agree."""

    def said(found: re.Match[str]) -> str:
        who, owns, after = people.get(found[1], found[1]), found[2], found[3] or ""
        if owns:
            is_again = after == " own" and who != SPEAKER and found.start() > text.index(f"<{found[1]}>")
            return ("their" if is_again and who == OPPONENT else possessive(who)) + after
        if who != SPEAKER:
            return who + after
        if found.start() and not text[: found.start()].endswith(("and ", "only ")):
            return "me" + after
        return who + SPEAKERS_VERBS.get(after, after.removesuffix("s"))

    filled = re.sub(r"<(.*?)>('s)?( \w+)?", said, text)
    return filled.replace(" and rolls ", " and roll ") if filled.startswith("I ") else filled


def _mentions(sentence: Sentence, who: str, people: Sequence[str]) -> dict[int, float]:
    """The places at which the step speaks of someone, each with how sure that is."""
    foes = {each.start for each in sentence.heard.get("enemy", ())}
    unnamed = next((each for each in people if each.endswith(" opponent")), None)
    found = {}
    for at, word in enumerate(sentence.words):
        if at + 1 + (sentence.text_at(at + 1) == "'s") in foes:  # "My opponent" does not speak of me.
            continue
        if word.text == who.lower().split()[-1] or (who == SPEAKER and word.text in FIRST_PERSON):
            found[at] = 1.0
        elif who != SPEAKER:
            is_the_foe = at in foes and unnamed in (None, who)
            if is_the_foe or (word.text in THIRD_PERSON and (who != unnamed or SPEAKER in people)):
                found[at] = LIKELY
    return found


def castings(sentence: Sentence, people: Sequence[str], wording: str, anchor: int) -> Iterator[Casting]:
    """Yields who may take each part. `anchor` is the place in the step of what the wording says of them."""
    parts = list(dict.fromkeys(PART.findall(wording)))
    if not parts or len(people) < len(parts):
        yield Casting({}, {}, UNNAMED * bool(parts and people))
        return
    mentions = {who: _mentions(sentence, who, people) for who in people}
    everyone = {at for some in mentions.values() for at in some}
    # What is said is most likely of the last one to be spoken of before it, unless that one was only an object.
    before = [at for at in everyone if at <= anchor and not _is_an_object(sentence, at)]
    opener = min(everyone, default=-1)
    subject = max(before) if before and (len(parts) == 1 or wording.count("#") > 1) else opener
    for chosen in permutations(people, len(parts)):
        first = mentions[chosen[0]]
        if first or not everyone or len(parts) > 1:
            credit = {at: trust for who in chosen[1:] for at, trust in list(mentions[who].items())[:1]}
            credit |= {subject: first[subject]} if subject in first else {}
            cost = 0 if subject in first else SOMEONE_ELSE if everyone else UNNAMED * (chosen[0] != people[0])
            yield Casting(dict(zip(parts, chosen, strict=True)), credit, cost)


def _is_an_object(sentence: Sentence, at: int) -> bool:
    """As in "he beats me", and in "I kill the enemy leader and hold the hill"."""
    clause = sentence.clause
    start = clause.index(clause[at])
    is_told_of = sentence.text_at(at - 1) == "with" or (sentence.text_at(at - 1) == "my" and at - 1 <= start + 1)
    has_a_verb_before = any(sentence.may_be_a_verb(each) for each in range(start, at))
    is_a_subject = sentence.text_at(at) in ("i", "he", "she", "they")
    return has_a_verb_before and not is_told_of and not is_a_subject
