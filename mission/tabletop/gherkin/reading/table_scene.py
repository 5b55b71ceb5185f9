"""What a tabletop scenario has said so far, and the pieces that it has brought into being."""

from collections.abc import Mapping
from typing import ClassVar

from mission.core.gherkin import Keyword, StepDefinition
from mission.core.gherkin_names import quote, unquote
from mission.rulebook.checking.common_steps import NOT_SO
from mission.rulebook.checking.reading.grammar import Grammar
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement
from mission.rulebook.checking.reading.scene import ManualStep, Mention, Scene
from mission.tabletop.gherkin.reading import manual_names, naming, plainer, rephrasing, turns, unsaid
from mission.tabletop.gherkin.reading.missions import OBJECTIVES, SIDELESS, TITLES, enemy
from mission.tabletop.rules.missions.fog_of_war_table import QUARTERS

SINGLE = (
    *("battle", "result", "winner", "fog", "setup", "initiative", "night fight", "variant", "blast", "table", "shot"),
    *("cover", "open", "circle", "between", "log"),
)
LETTERS = "PQRSTUVWXYZIJKLMNO"  # A writer's own "objective A" keeps its name.


class TableScene(Scene):
    single: ClassVar[Mapping[str, str]] = {kind: f"the {kind}" for kind in SINGLE}
    people = ("side", "unit")
    never_it = ("side",)

    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar)
        self.pieces += [Mention("side", side, "side") for side in ("red", "blue")]
        self.pieces += [Mention("quarter", name, "quarter", states={name, "neutral", "foggy"}) for name in QUARTERS]
        self.complete |= {"side", "quarter"}
        self.missions = frozenset(OBJECTIVES)  # Those that fit all that has been said.
        self.said: set[str] = set()  # The topics that steps have settled or raised, for `unsaid` to go by.
        self.aliases: dict[str, str] = {}  # What the writer calls each side.
        self.actor = ""  # The side of the clause's subject, if it has one.
        self.actor_is_the_enemy = False  # Whether the subject is "an enemy unit" or the like.
        self.speaker_side = ""  # Who "I" is, once a step says "I".
        self.verb_at = -1  # The last written step that had a clause with a verb.
        self.both_at = -1  # The written step whose subject is both sides.
        self.turn = 0  # It is 0 until a step says it.
        self.turns_ended = 0  # Since then.
        self.last_zone = ""  # Whose zone "that zone" is.
        self.owed = ""  # A moment that a step takes for granted. It is played before the next Then.
        self.rolls: tuple[str, ...] = ()  # What each stated die is for.
        self.counted = "points"  # What the last amount was of.

    @property
    def mission(self) -> str:
        """It is empty while several fit."""
        return next(iter(self.missions)) if len(self.missions) == 1 else ""

    @property
    def loose(self) -> bool:
        """A writer who lays out the table in the manual's steps is held to the manual's defaults."""
        return "laid out" not in self.said

    def hint(self, *missions: str) -> None:
        self.missions = self.missions & set(missions) or self.missions

    def needs(self, what: str, *missions: str) -> None:
        if not self.missions & set(missions):
            raise NotRead(f"Only {' or '.join(TITLES[each] for each in missions)} has {what}.")
        self.hint(*missions)
        self.said |= {"fog known"} if what == "fog" and self.keyword != "then" else set()

    def side(self, name: str) -> Mention:
        return self.pieces[len(SINGLE) + (name != "red")]

    def side_of(self, thing: Phrase | None) -> str:
        """The side that a restated Phrase is or belongs to, if that is known."""
        if thing is None or thing.piece is None:
            return self.side_of(thing.owner) if thing else ""
        piece = self.pieces[thing.piece]
        return piece.name if piece.kind == "side" else piece.owner

    def last(self, kind: str) -> Mention:
        """The piece that a step means when it names none: the only one, or else the last that was spoken of."""
        busy = {unit.notes["busy"] for unit in self.all("unit") if "busy" in unit.notes}
        if kind == "marker" and len(busy) == 1:  # It is the trap that a unit has gone to.
            return next(each for each in self.all(kind) if each.name in busy)
        spoken = [group for _, group in self.recent if self.pieces[group[0]].kind == kind]
        if len(self.all(kind)) > 1 and (not spoken or len(spoken[-1]) > 1):
            raise NotRead(f"Say which {'objective' if kind == 'marker' else kind} is meant.")
        if spoken:
            return self.pieces[spoken[-1][0]]
        return self.all(kind)[0] if self.all(kind) else self.introduce(Phrase(kind), None)

    def army(self, side: str) -> list[Mention]:
        return [unit for unit in self.all("unit") if unit.owner == side]

    def new_unit(self, side: str, title: str = "Unit") -> Mention:
        """Adds a unit that the rules need and that the writer has not spoken of."""
        unit = self.introduce(Phrase("unit", title), self.side(side))
        unit.singled_out = True
        return unit

    def unit_of(self, who: Mention) -> Mention:
        """The unit that acts when a step says that a side does."""
        if who.kind == "unit":
            return who
        able = [unit for unit in self.army(who.name) if not unit.gone]
        acting = [unit for unit in able if "attacker" in unit.states] or able
        if len(acting) > 1:
            return acting[self.suppose(*(f"It is {unit} that acts." for unit in acting))]
        return acting[0] if acting else self.new_unit(who.name)

    def spare_name(self, title: str) -> str:
        taken = {piece.name for piece in self.pieces}
        for letter in LETTERS:
            if quote(f"{title} {letter}") not in taken:
                return f"{title} {letter}"
        raise NotRead(f"At most {len(LETTERS)} such pieces can be left unnamed.")

    def introduce(self, thing: Phrase, owner: Mention | None) -> Mention:
        if thing.kind not in ("unit", "marker") or (owner and owner.kind != "side"):
            raise NotRead
        title = "Objective" if thing.kind == "marker" else (thing.word or "unit").title()
        piece = Mention(thing.kind, quote(thing.name or self.spare_name(title)), thing.kind)
        piece.notes |= {"named": bool(thing.name), "spot": "spot" in thing.states}
        self.declare(piece)
        if thing.kind == "unit":
            piece.owner, piece.notes["any side"] = owner.name if owner else "red", not owner
            self.given(f"{piece.owner} has {piece}")
        else:
            self.given(f"the marker {piece}")
            if owner:
                self.set_side(piece, owner.name)
        return piece

    def declare(self, piece: Mention) -> None:
        name = unquote(piece.name)
        self.add(piece)
        if piece.notes.get("named"):
            self.names[name] = None if name in self.names else len(self.pieces) - 1

    def set_side(self, piece: Mention, side: str) -> None:
        if piece.kind == "unit" and piece.notes.get("any side"):
            old, new = f"{piece.owner} has {piece}", f"{side} has {piece}"
            self.steps = [step._replace(text=new) if step.text == old else step for step in self.steps]
            piece.owner, piece.notes["any side"] = side, False
        elif piece.owner not in ("", side):
            raise NotRead(f"{piece} is {piece.owner}'s own {'unit' if piece.kind == 'unit' else 'objective'}.")
        elif not piece.owner and "centre" not in piece.states:
            piece.owner = side
            if not self.missions <= set(SIDELESS):
                self.tell(piece, side=side)

    def oppose(self, who: Mention | None, unit: Mention) -> str:
        """Puts a unit and its attacker on opposite sides, and returns the attacker's."""
        if who is None or who.notes.get("any side"):
            if who and unit.notes.get("any side"):
                self.set_side(unit, "blue")
            if who:
                self.set_side(who, enemy(unit.owner))
            return enemy(unit.owner)
        side = who.name if who.kind == "side" else who.owner
        self.set_side(unit, enemy(side))
        return side

    def tell(self, piece: Mention, **facts: object) -> None:
        """Gives a piece the facts that it lacks. One that contradicts an earlier step is refused."""
        if clash := next((key for key, value in facts.items() if piece.notes.get(key, value) != value), None):
            raise NotRead(f"An earlier step gives {piece} another value for '{clash}'.")
        if new := [f"{key} {value}" for key, value in facts.items() if key not in piece.notes]:
            is_shared = sum(each.name == piece.name for each in self.pieces) > 1
            name = quote(f"{piece.owner} {unquote(piece.name)}") if is_shared else piece.name
            self.given(f"the piece {name} has {', '.join(new)}")
        piece.notes |= facts

    def claim(self, text: str, true: bool = True) -> None:
        self.say(f"{NOT_SO * (not true)}{text}", "then")

    def has_acted(self, piece: Mention) -> bool:
        played = (step.text for step in self.steps if step.keyword == "when" and " assaults the " not in step.text)
        return piece.kind in ("unit", "marker") and any(piece.name in text for text in played)

    def may_introduce_late(self, thing: Phrase) -> bool:
        return thing.kind == "marker" and self.mission == "slayer" and not self.all("marker")

    def named(self, thing: Phrase, kinds: frozenset[str]) -> Mention:
        return naming.find_named(self, thing, kinds)

    def split(self, clause: Statement) -> list[tuple[Keyword, Statement]]:
        clause = plainer.score_in_a_list(self, clause)
        if self.verb_at == self.source and plainer.describes_the_last_unit(self, clause):
            return []
        is_a_piece = (
            clause.subject and clause.subject.kind not in ("size", "side") and clause.subject.name not in self.aliases
        )
        if clause.verb == "exist" and is_a_piece and self.verb_at == self.source and "there" not in self.text.lower():
            raise NotRead  # In "Red holds A and B", B is held too.
        self.borrowed += clause.verb == "exist" and bool(is_a_piece) and " and " in self.text
        if clause.verb != "exist" and not (clause.subject and clause.subject.piece is not None):
            self.verb_at = self.source
        if self.keyword == "then":
            turns.settle(self)
        return rephrasing.split(self, super().split(clause)[0][1])

    def possible(self, step: str, negated: bool) -> str:
        if step.startswith(("the battle", "the score")):
            raise NotRead
        return f"{NOT_SO * negated}this can be done: {step}"

    def is_literal(self, step: StepDefinition, groups: Mapping[str, str | None]) -> bool:
        return manual_names.is_literal(self, step, groups)

    def note(self, step: StepDefinition, groups: Mapping[str, str | None], written: ManualStep) -> None:
        manual_names.note(self, step, groups, written)

    def finish(self) -> None:
        unsaid.fill_in(self)
