"""What a scenario of the card game has said so far, and the pieces that it has brought into being."""

import itertools
import re
from collections.abc import Mapping
from typing import ClassVar

from cards.errors import BadInput
from mission.cardgame.gherkin.described_setup import THE_OBJECTIVE
from mission.cardgame.gherkin.move_phrases import MOVE_PHRASES, read_move_phrase
from mission.cardgame.gherkin.reading import idioms, manual_names, naming, rephrasing, timing, unsaid
from mission.cardgame.gherkin.reading.attacks import StatedAttack
from mission.cardgame.gherkin.reading.places import THE_MISSION, place_name
from mission.cardgame.gherkin.step_patterns import bare, key, number
from mission.core.gherkin import Keyword, StepDefinition
from mission.core.gherkin_names import QUOTED, quote
from mission.rulebook.checking.common_steps import TRIED
from mission.rulebook.checking.reading.grammar import Grammar
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement
from mission.rulebook.checking.reading.scene import ManualStep, Mention, Scene

SINGLE = (
    *("objective", "mission", "mission card", "timer", "team", "soldier turn", "hostile turn", "timer step", "setup"),
    *("result", "inactive counter", "escape", "fire", "activation", "check", "deck", "route"),
)
LISTING = ("exist", "have", "left", "need", "take", "present", "standing", "alive")
MOST_TARGETS = 20
USUAL = {"health": ("Health", (5, 9, 2)), "action": ("Actions", (2, 3)), "xp": ("XP", (0,))}  # The default first.


class CardScene(Scene):
    single: ClassVar[Mapping[str, str]] = {kind: f"the {kind.title()}" for kind in SINGLE}
    people = ("soldier", "hostile")
    name_groups = manual_names.PIECE_GROUPS
    never_it = ("soldier", "team")
    late_givens_are_whens = True

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self.keys: set[str] = set()  # Each of `names`, as steps compare them.
        self.said: set[str] = set()  # The topics that steps have settled or raised, for `unsaid` to go by.
        self.kind = self.phase = ""  # The Objective's, once a step has said them.
        self.targets: dict[str, object] = {}  # The columns of the targets' table.
        self.lists_targets = False  # Whether a step of the manual has described them.
        self.last_place = Phrase("objective", "objective", "the")  # What "there" means.
        self.repeated: Statement | None = None  # Several attacks, whose outcome the next clause gives.
        self.outermost = ""  # "front most" or "rear most", once a When has asked who that is.
        self.attack: StatedAttack | None = None  # The last one, while a later clause may still give its outcome.

    def declare(self, name: str) -> None:
        self.names.setdefault(name, None)
        self.keys.add(key(name))

    def called(self, text: str) -> Mention | None:
        wanted = key(bare(text))
        if wanted == "objective":
            return self.the("objective")
        if target := re.fullmatch("target-([0-9]+)", wanted):
            return next(iter(self.all("target")[int(target[1]) - 1 :]), None)
        return next(
            (self.pieces[at] for name, at in self.names.items() if at is not None and key(name) == wanted), None
        )

    def space_of(self, place: str) -> int:
        """Spaces count up from the Mission, which is 1, or down from the Objective, which is 0."""
        word = place.split()[-1].lower()
        try:
            return (
                {"mission": 1, "objective": THE_OBJECTIVE}[word] if word in ("mission", "objective") else number(word)
            )
        except ValueError:
            return 1  # The step itself reports this.

    def put(self, piece: Mention, space: int) -> None:
        is_amended = (
            {"listed", "declared"} & {*piece.notes} and self.clause.subject and self.clause.subject.name
        )  # As a later table would.
        if is_amended and self.keyword == "given":
            piece.notes["space"] = space
        if piece.notes.setdefault("space", space) != space:
            raise NotRead(f"An earlier step has put {piece} somewhere else.")
        piece.states |= {"adjacent", "nearest"} if space == -1 else {"elsewhere"} if space != THE_OBJECTIVE else set()
        if space < THE_OBJECTIVE:
            self.given(f"{piece} is {-space} space{'s' * (space < -1)} before the Objective")
        else:
            self.given(f"{piece} is in {place_name(space)}")

    def set_phase(self, phase: str) -> None:
        if self.phase not in ("", phase):
            raise NotRead(f"An earlier step says that the Objective is {self.phase}.")
        if not self.phase:
            self.given(f"the Objective is {phase}")
        self.phase = phase

    def set_kind(self, kind: str) -> None:
        if self.kind not in ("", kind):
            raise NotRead("An earlier step gives the Objective another kind.")
        if not self.kind:
            self.given(f"the Objective is {'Eliminate Hostiles' if kind == 'eliminate' else kind.title()}")
        self.kind = kind

    def set_targets(self, **cells: object) -> None:
        """All the targets share one row, so the cells that one step gives are gathered in one table."""
        if any(self.targets.get(name, cell) != cell for name, cell in cells.items() if name != "count"):
            raise NotRead("All the targets of an Objective have the same numbers.")
        self.targets |= cells
        for step in [each for each in self.steps if (each.text, each.source) == ("the targets have:", self.source)]:
            cells = dict(zip(*step.rows or (), strict=True)) | {name.replace("_", " "): cells[name] for name in cells}
            self.steps.remove(step)
        self.given("the targets have:", **cells)

    def list_targets(self, count: int, name: str) -> None:
        self.lists_targets = True
        self.complete.add("target")
        for at in range(len(self.all("target")), min(count, MOST_TARGETS)):
            self.add(Mention("target", f"target {at + 1}", name.lower() or "target"))

    def act(self, soldier: Mention, words: str, doubtful: bool = False) -> None:
        """Adds a Soldier's move. It is only tried if the scenario itself gives the rules cause to refuse it."""
        if "turn ended" in self.said and self.clause.mood and not {"listed", "declared"} & {*soldier.notes}:
            raise NotRead(
                "An earlier step ends the turn, and play runs on to the next Soldier turn. Say which is meant."
            )
        self.attack = None
        self.say(f"{TRIED * (doubtful or 'hostile turn' in self.said)}{soldier} {words}")

    def unless_said(self, soldier: Mention, quantity: str) -> None:
        """Makes sure that no verdict rests on the default of one of an unnamed Soldier's numbers."""
        if quantity in USUAL and quantity not in soldier.notes and not {"listed", "declared"} & {*soldier.notes}:
            word, amounts = USUAL[quantity]
            soldier.notes[quantity] = amounts[self.suppose(*(f"{soldier} has {each} {word}." for each in amounts))]
            if soldier.notes[quantity] != amounts[0]:
                self.given(f"{soldier} has {soldier.notes[quantity]} {word}")

    def unless_valued(self) -> None:
        """Makes sure that no verdict rests on the default value of an unnamed Hostile, which is its worth in XP."""
        if "earlier kills" in self.said:
            raise NotRead("The XP for a kill is given only if a When plays it.")
        for hostile in self.all("hostile"):
            is_open = hostile.gone and not {"value", "listed", "absent"} & set(hostile.notes)
            if is_open and self.suppose(f"{hostile} has value 1.", f"{hostile} has value 7."):
                self.given(f"{hostile} has 7 value")

    def anyone(self) -> Mention:
        """The Soldier who does something when the step does not say who."""
        able = [each for each in self.all("soldier") if not each.gone and each.word not in naming.WARDS]
        if len(able) > 1 and any(each.singled_out for each in able):
            return able[self.suppose(*(f"It is {each} who acts." for each in able))]
        return able[0] if able else self.introduce(Phrase("soldier", "soldier"), None)

    def introduce(self, thing: Phrase, owner: Mention | None) -> Mention:
        if thing.kind == "action card":
            return self.add(Mention(thing.kind, f'"Attack card {len(self.all(thing.kind)) + 1}"', thing.word))
        if owner or thing.kind not in ("soldier", "hostile", "target"):
            raise NotRead
        count = len(self.all(thing.kind)) + 1
        # "2 huts are destroyed" does not say that there are no others, and "only 2" says that there are.
        is_a_part = not thing.article and self.clause.verb not in LISTING
        if is_a_part and thing.only:
            self.said.add(f"another {thing.kind}")
        if thing.order > 0:
            self.said.add(f"a second {thing.kind}")
        if thing.kind == "target":
            return self._new_target(thing._replace(count=None) if is_a_part else thing, count)
        letters = (
            f"{thing.kind.title()} {chr(ord('A') + at % 26)}{at // 26 or ''}" for at in itertools.count(count - 1)
        )
        name = thing.name or next(each for each in letters if each not in self.names)
        is_apart = thing.word in naming.WARDS or (is_a_part and (thing.count or 0) > 1)
        is_a_group = thing.article == "every" or (thing.article == "the" and thing.plural)
        if thing.kind == "soldier" and (is_a_group or (self.keyword == "given" and count > 1 and not is_apart)):
            self.said.add("whole team")
        self.declare(name)
        piece = self.add(Mention(thing.kind, quote(name), thing.word or thing.kind), name)
        is_killed = self.clause.verb in ("kill", "killed") and thing.article in ("", "a")
        piece.notes["one of many"] = is_killed or (thing.article == "a" and self.keyword != "given")
        is_late = {"reinforcement", "not marked"} & set(thing.states)
        self.given(f"a {thing.kind.title()} named {piece}")
        if thing.kind == "hostile" and "activates" in self.said and not is_late:
            self.draw_on_activation(piece)
        return piece

    def has_acted(self, piece: Mention) -> bool:
        if piece.kind not in self.single:
            return super().has_acted(piece)
        return "turn ended" in self.said or (piece.kind == "objective" and "activates" in self.said)

    def take_from_play(self, hostile: Mention) -> None:
        """Undoes the Givens that put a Hostile in play, because it is dead already or is still to come."""
        if hostile.notes.get("listed") or self.has_acted(hostile):
            raise NotRead
        self.steps = [step for step in self.steps if hostile.name not in step.text]
        hostile.notes["absent"] = True

    def draw_on_activation(self, hostile: Mention) -> None:
        self.take_from_play(hostile)
        hostile.notes["drawn"] = True
        hostile.states |= {"objective hostile", "drawn"}

    def activate_first(self) -> None:
        """Plays the activation that a step takes for granted when it speaks of the Objective's draw."""
        if "activates" in self.said or self.kind == "escape":
            return
        if self.started or any(piece.notes.get("space") == THE_OBJECTIVE for piece in self.pieces):
            raise NotRead("No When activates the Objective, so no Hostile is drawn for it.")
        if self.phase != "active" and self.keyword == "then":
            raise NotRead("No When activates the Objective, so no Hostile is drawn for it.")
        self.steps = [step for step in self.steps if step.text.lower() != "the objective is active"]
        self.phase = "inactive"
        soldier = self.anyone()
        soldier.notes.setdefault("wish", -1)
        self.said.add("activates")
        self.assume(f"{soldier} activates the Objective as play begins.")
        self.say(f"{soldier} activates the Objective", "when")
        self.said.add("activation assumed")

    def _new_target(self, thing: Phrase, count: int) -> Mention:
        if count > MOST_TARGETS:
            raise NotRead(f"An Objective has at most {MOST_TARGETS} targets.")
        if not self.kind:
            self.set_kind("destroy")
        if thing.count or (thing.article in ("the", "every") and thing.order <= 0):
            self.said.add("all targets")
        self.set_targets(count=count, **({"name": thing.word.title()} if count == 1 and thing.word else {}))
        return self.add(Mention("target", f"target {count}", thing.word))

    def may_introduce_late(self, thing: Phrase) -> bool:
        if thing.kind == "action card":
            return not self.started and thing.word != "card"
        return thing.kind == "soldier" and not thing.states and not self.all("soldier") and not thing.plural

    def named(self, thing: Phrase, kinds: frozenset[str]) -> Mention:
        if thing.number is not None and thing.kind in ("target", "soldier", "hostile"):
            group = self.all(thing.kind)
            if 0 < thing.number <= len(group):
                return group[thing.number - 1]
            if thing.number == len(group) + 1 and self.keyword != "then" and thing.kind not in self.complete:
                return self.introduce(thing, None)
        elif piece := self.called(quote(thing.name)):
            return piece
        elif thing.kind == "target" and re.search(" [A-H]$", thing.name):
            return self.named(thing._replace(name="", number=ord(thing.name[-1]) - ord("A") + 1), kinds)
        elif self.keyword != "then" and thing.name and thing.name not in self.names:
            if thing.kind == "soldier" or (not thing.kind and "soldier" in kinds):
                return naming.new_soldier(self, thing)
            if thing.kind == "hostile":
                return self.introduce(thing, None)
        return super().named(thing, kinds)

    def may_be_called(self, piece: Mention, word: str) -> bool:
        return naming.may_be_called(piece, word)

    def is_other_than(self, thing: Phrase, piece: Mention) -> bool:
        if self.keyword != "when" or thing.kind != "hostile":
            return False
        is_late = "reinforcement" in thing.states and "reinforcement" not in piece.states
        return is_late or (self.clause.verb == "arrive" and not piece.notes.get("place"))

    def last_of(self, pieces: list[Mention]) -> list[Mention]:
        if self.clause.verb in ("move", "enter", "escape") and self.kind == "escape":
            away = [each for each in pieces if each.notes.get("at", each.notes.get("space")) != THE_MISSION]
            unplaced = [each for each in away[:-1] if "space" not in each.notes and not self.has_acted(each)]
            for each in unplaced:
                self.put(each, THE_MISSION)
            return [each for each in away if each not in unplaced] or pieces
        falls = self.clause.verb in ("down", "collapse", "kill", "destroy") and not self.started
        if not falls or any(each.singled_out for each in pieces[:-1]) or pieces[0].kind == "hostile":
            return pieces
        pieces[-1].notes["left"] = True
        return pieces[-1:]

    def speaker(self, pronoun: str, kinds: frozenset[str]) -> list[Mention]:
        if "team" in kinds:
            return [self.the("team")]
        if "soldier" not in kinds:
            raise NotRead
        team = self.all("soldier")
        if pronoun == "we":
            return [each for each in team if not each.gone] or [self.anyone()]
        me = next((each for each in team if each.notes.get("me")), None) or self.anyone()
        me.notes["me"] = me.singled_out = True
        return [me]

    def restate(self, thing: Phrase) -> Phrase:
        return rephrasing.restate(self, thing)

    def split(self, clause: Statement) -> list[tuple[Keyword, Statement]]:
        parts = (part for keyword, each in super().split(clause) for part in idioms.unfold(self, keyword, each))
        plain = ((keyword, rephrasing.plainly(self, keyword, each)) for keyword, each in parts)
        return [part for keyword, each in plain for part in timing.split(self, keyword, each)]

    def possible(self, step: str, negated: bool) -> str:
        verbs = {phrase.verbs: phrase.verb for phrase in MOVE_PHRASES}
        found = re.fullmatch(rf"({QUOTED}) (\w+)(.*)", step)
        if not found or found[2] not in verbs or not self.is_move(f"{verbs[found[2]]}{found[3]}", by_parts=True):
            raise NotRead
        return f"{found[1]} can{'not' * negated} {verbs[found[2]]}{found[3]}"

    def is_move(self, words: str, *, by_parts: bool = False) -> bool:
        try:
            parts = read_move_phrase(words)[1]
        except BadInput:
            return False
        strange = manual_names.strange_names(self, self.grammar.steps[0], parts)
        return all(by_parts and self.called(name) for name in strange)

    def is_literal(self, step: StepDefinition, groups: Mapping[str, str | None]) -> bool:
        return manual_names.is_literal(self, step, groups)

    def note(self, step: StepDefinition, groups: Mapping[str, str | None], written: ManualStep) -> None:
        self.attack = None
        manual_names.note(self, step, groups, written)

    def describes(self, step: StepDefinition, groups: Mapping[str, str | None]) -> bool:
        return manual_names.describes(self, step, groups)

    def unknown_names(self, step: StepDefinition, groups: Mapping[str, str | None]) -> list[str]:
        return manual_names.unknown_names(self, step, groups)

    def finish(self) -> None:
        unsaid.fill_in(self)
