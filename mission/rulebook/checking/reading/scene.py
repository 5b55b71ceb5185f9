"""What a scenario has spoken of so far, and the manual's steps that it has been read as."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from mission.core.gherkin import Keyword, StepDefinition
from mission.rulebook.checking.common_steps import TRIED
from mission.rulebook.checking.reading.parts import NotRead, Phrase, Statement

if TYPE_CHECKING:
    from mission.rulebook.checking.reading.grammar import Grammar

Rows = Sequence[Sequence[str]]
MUTABLE = (list, dict, set)


class ManualStep(NamedTuple):
    keyword: Keyword
    text: str
    rows: Rows | None = None
    docstring: str | None = None
    source: int = -1  # The place of the written step that it comes from. It is -1 for what is assumed at the end.
    verb: str = ""  # The verb that it was read from.

    def __str__(self) -> str:
        return "\n".join(
            [f"{self.keyword.title()} {self.text}", *(f"| {' | '.join(row)} |" for row in self.rows or ())]
        )


@dataclass
class Mention:
    """A piece that the scenario has spoken of."""

    kind: str
    name: str  # As the manual's steps write it, with any quotes.
    word: str = ""  # The noun that first named it.
    owner: str = ""  # The name of the piece that it belongs to.
    states: set[str] = field(default_factory=set)  # Its adjectives. An opposite starts with "not ".
    notes: dict[str, Any] = field(default_factory=dict)  # For the module's own use. Values must not be mutable.
    gone: bool = False  # "A soldier" never means one who has left play.
    singled_out: bool = False  # Whether a step has spoken of it apart from its group.

    def __str__(self) -> str:
        return self.name


class Scene:
    """A module's subclass names its pieces, and fills in what a scenario leaves unsaid."""

    single: ClassVar[Mapping[str, str]] = {}  # The kinds of which there is always exactly one, with its name.
    people: ClassVar[Sequence[str]] = ()  # The kinds that "he" and "she" may mean.
    name_groups: ClassVar[Sequence[str]] = ()  # The groups of the manual's patterns that name a piece.
    never_it: ClassVar[Sequence[str]] = ()  # The kinds that "it" never means.
    late_givens_are_whens: ClassVar[bool] = False  # Whether a Given after one that tells of a move is read as a When.

    def __init__(self, grammar: "Grammar") -> None:
        self.grammar = grammar
        self.pieces = [Mention(kind, name, kind) for kind, name in self.single.items()]
        self.names: dict[str, int | None] = {}  # Each name that the scenario has given, with its piece if it has one.
        self.steps: list[ManualStep] = []
        self.assumed: list[str] = []
        self.choices: dict[str, tuple[str, ...]] = {}  # Each supposition, with the others that were possible.
        self.instead: Mapping[str, int] = {}  # A further reading takes these other suppositions.
        self.recent: list[tuple[int, tuple[int, ...]]] = []  # Each mention: its written step and its pieces.
        self.subjects: tuple[int, ...] = ()  # Those of the last clause.
        self.subject: Phrase | None = None  # The same, as it was said.
        self.borrowed = 0  # Readings of last resort: a When as a Given, a Given as a When, or "it" as nothing.
        self.last_clause: Statement | None = None
        self.complete: set[str] = set()  # The kinds of which the scenario has said that there are no others.
        self.told_of_play: int | None = None  # The written Given that tells of a move.
        self.source = -1  # The place of the step that is being read.
        self.text = ""  # That step as it is written.
        self.keyword: Keyword = "given"
        self.clause = Statement(None, "")
        self.loose_steps = 0  # The written steps so far that are not as the manual has them.
        self.applied = 1  # How many times the clause is being meant: once for each piece of a group, or for "twice".

    def branch(self) -> Self:
        """Returns a copy on which a reading can be tried."""
        twin = object.__new__(type(self))  # Every reading of every step branches, and `copy` is several times slower.
        vars(twin).update({name: each.copy() if type(each) in MUTABLE else each for name, each in vars(self).items()})
        twin.pieces = [
            Mention(**{**vars(piece), "states": piece.states.copy(), "notes": piece.notes.copy()})
            for piece in self.pieces
        ]
        return twin

    def adopt(self, branch: Self) -> None:
        """Takes over what a branch has read. The pieces keep their identity, since a meaning may hold them."""
        pieces = self.pieces
        for piece, later in zip(pieces, branch.pieces, strict=False):
            vars(piece).update(vars(later))
        vars(self).update(vars(branch), pieces=pieces + branch.pieces[len(pieces) :])

    @property
    def started(self) -> bool:
        return any(step.keyword != "given" for step in self.steps)

    @property
    def says_again(self) -> bool:
        return "again" in self.text or "second time" in self.text

    def has_acted(self, piece: Mention) -> bool:
        """Whether play may have changed the piece, so that a Given can no longer describe it."""
        played = [step.text for step in self.steps if step.keyword == "when"]
        return bool(played) and (piece.kind in self.single or any(piece.name in text for text in played))

    def say(self, text: str, keyword: Keyword | None = None, **row: object) -> None:
        """Adds a step of the manual, with a table of one row if cells are given. All Givens run before play starts."""
        rows = ([name.replace("_", " ") for name in row], [str(cell) for cell in row.values()]) if row else None
        self.steps.append(ManualStep(keyword or self.keyword, text, rows, None, self.source, self.clause.verb))

    def given(self, text: str, **row: object) -> None:
        self.say(text, "given", **row)

    def assume(self, sentence: str) -> None:
        """Lists a default that no verdict can depend on."""
        if sentence not in self.assumed:
            self.assumed.append(sentence)

    def suppose(self, *sentences: str) -> int:
        """Takes the first of several things that the writer may have meant, and returns its place.

        The scenario is also judged with each of the others, and gets no verdict if one of them reverses it.
        """
        self.choices[sentences[0]] = sentences
        chosen = self.instead.get(sentences[0], 0)
        self.assume(sentences[chosen])
        return chosen

    def forget(self, sentence: str) -> None:
        """Takes back a supposition, given by its first sentence, that a later clause has settled."""
        for each in self.choices.pop(sentence, ()):
            if each in self.assumed:
                self.assumed.remove(each)

    def tried(self) -> None:
        """Makes the last step an attempt."""
        self.steps[-1] = self.steps[-1]._replace(text=TRIED + self.steps[-1].text.removeprefix(TRIED))

    def all(self, kind: str) -> list[Mention]:
        return [piece for piece in self.pieces if piece.kind == kind]

    def the(self, kind: str) -> Mention:
        return self.all(kind)[0]

    def place_of(self, piece: Mention) -> int:
        return next(at for at, each in enumerate(self.pieces) if each is piece)

    def add(self, piece: Mention, *names: str) -> Mention:
        self.pieces.append(piece)
        self.names |= dict.fromkeys(names, len(self.pieces) - 1)
        return piece

    def mention(self, *pieces: Mention) -> None:
        """Lets a pronoun mean these pieces."""
        self.recent.append((self.source, tuple(map(self.place_of, pieces))))

    # A module overrides what follows.

    def introduce(self, thing: Phrase, owner: Mention | None) -> Mention:
        """Brings a piece of `thing.kind` into being, with `add`. Its states and facts are then read as Givens."""
        raise NotRead

    def may_introduce_late(self, thing: Phrase) -> bool:
        """Whether a Then may be the first to speak of this piece, because every game has one."""
        return False

    def named(self, thing: Phrase, kinds: frozenset[str]) -> Mention:
        """Finds a piece by a name or number that `names` lacks. It may introduce the piece."""
        raise NotRead(f"Nothing is called '{thing.name}'." if thing.name else "")

    def may_be_called(self, piece: Mention, word: str) -> bool:
        """Whether a noun of the piece's kind may mean it. "The truck" is never a piece that was called a hut."""
        return True

    def is_other_than(self, thing: Phrase, piece: Mention) -> bool:
        """Whether words such as "a Hostile" cannot mean this piece, as one that arrives is none that was there."""
        return False

    def last_of(self, pieces: list[Mention]) -> list[Mention]:
        """Picks "the last" of several pieces, and gives the others whatever fate that implies."""
        return pieces

    def speaker(self, pronoun: str, kinds: frozenset[str]) -> list[Mention]:
        """Says who "I" or "we" is, where one of these kinds is needed."""
        raise NotRead

    def restate(self, thing: Phrase) -> Phrase:
        """Puts a Phrase in the module's plainest terms, before any frame sees it."""
        return thing

    def split(self, clause: Statement) -> list[tuple[Keyword, Statement]]:
        """Splits a clause that says two things, such as one that ends with "at the end of the turn"."""
        if all(step.verb == "start" for step in self.steps if step.keyword == "when"):
            clause = clause._replace(manners=clause.manners - {"at the start"})
        return [(self.keyword, clause)]

    def possible(self, step: str, negated: bool) -> str:
        """Turns a When into the Then that says whether it can be done."""
        raise NotRead("Write it with 'tries to' in a When, and then 'Then the attempt is refused'.")

    def is_literal(self, step: StepDefinition, groups: Mapping[str, str | None]) -> bool:
        """Whether a step that fits a pattern of the manual has real names in it, and not words such as "a unit"."""
        return True

    def note(self, step: StepDefinition, groups: Mapping[str, str | None], written: ManualStep) -> None:
        """Learns from a step that was written as the manual has it."""

    def describes(self, step: StepDefinition, groups: Mapping[str, str | None]) -> bool:
        """Whether such a step, which could not be read by its parts, is unknown. If not, it runs as it stands."""
        return False

    def unknown_names(self, step: StepDefinition, groups: Mapping[str, str | None]) -> list[str]:
        """Reports each name in a step of the manual that the whole scenario has not given."""
        return []

    def finish(self) -> None:
        """Adds the Givens that were left unsaid. It runs only if some step was read by its parts."""
