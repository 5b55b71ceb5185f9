"""Parses how a verb is said: its tense, its mood and any denial."""

from collections.abc import Iterator
from typing import NamedTuple

from mission.rulebook.checking.reading.parts import NOT_ALL
from mission.rulebook.checking.reading.things import PhraseParser, remembered

FINITE = ("base", "present", "past")


class VerbGroup(NamedTuple):
    """How a verb is said, as in "should not have been"."""

    forms: tuple[str, ...] = FINITE  # The forms that the next verb may have.
    negated: bool = False
    mood: str = ""
    manners: frozenset[str] = frozenset()  # Those before the verb, which may include "must" and "only".
    copula: bool = False  # Whether the last word was "is" or the like, so that a state or a passive follows.


class VerbGroupParser(PhraseParser):
    @remembered
    def verb_group(self, at: int, group: VerbGroup) -> Iterator[tuple[VerbGroup, int]]:
        yield group, at
        steps = [(group, end) for end in self.after(at, "just")]
        every = group.manners | {NOT_ALL if group.negated else "all"}
        steps += [(group._replace(manners=every), end) for end in self.after(at, "all")]
        manners = [
            (sense.meaning, end)
            for sense, end in self.take(at, "manner")
            if group != VerbGroup() or sense.meaning == "each"
        ]
        manners += [("only", end) for end in self.after_word(at, "only", "merely")]
        steps += [(group._replace(manners=group.manners | {each}), end) for each, end in manners]
        if "base" in group.forms and not (group.negated or group.mood):
            steps += [(VerbGroup(("base",), manners=group.manners | {"must"}), end) for end in self.after(at, "must")]
        if not group.negated and group.mood != "try":
            steps += [(group._replace(negated=True), end) for end in self.after(at, "not")]
        if group.forms == FINITE:
            steps += [(group._replace(forms=("base",)), end) for end in self.after(at, "will")]
            steps += [(group._replace(forms=("base",), mood="can"), end) for end in self.after(at, "can")]
        if group.copula and "ing" in group.forms:
            steps += [(group._replace(forms=()), end) for end in self.after_word(at, "being")]
        if "base" in group.forms or "participle" in group.forms:
            steps += [(group._replace(forms=("ing",), copula=True), end) for end in self.after(at, "is")]
        for sense, end in self.take(at, "verb"):
            if sense.form in group.forms and sense.meaning == "be" and not sense.word:
                steps.append((group._replace(forms=(), copula=True), end))
        for sense, end in self.take(at, "start"):
            if sense.form in group.forms and not sense.word:
                steps.append((group._replace(forms=(), copula=True, manners=group.manners | {"at the start"}), end))
        if "base" in group.forms:
            steps += [(group._replace(forms=("participle",)), e) for e in self.after_word(at, "has", "have", "had")]
        if group.copula and not group.mood:
            steps += [(VerbGroup(("base",), group.negated, "can"), end) for end in self.after(at, "able")]
            steps += [(VerbGroup(("base",), not group.negated, "can"), end) for end in self.after(at, "unable")]
        if group == VerbGroup():
            steps += [(VerbGroup(("base",), True, "can"), end) for end in self.after(at, "fails to")]
        for sense, end in self.take(at, "try") if not (group.mood or group.negated) else ():
            if sense.form in group.forms:
                steps.append((VerbGroup(("base", "ing"), False, sense.meaning), end))
        for later, end in steps:
            yield from self.verb_group(end, later)
