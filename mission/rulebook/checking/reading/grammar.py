"""A vocabulary whose steps may also be read by their parts."""

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from mission.core.gherkin import Vocabulary, World
from mission.rulebook.checking.reading import english
from mission.rulebook.checking.reading.frames import VerbFrame, read_frame
from mission.rulebook.checking.reading.lexicon import Lexicon

if TYPE_CHECKING:
    from mission.rulebook.checking.reading.scene import Scene

MeaningFunction = TypeVar("MeaningFunction", bound=Callable[..., None])


class Meanings:
    """Says what clauses mean, in the manual's steps. Frames are tried in the order in which they are added."""

    def __init__(self) -> None:
        self.listed: list[tuple[str, str, Callable[..., None]]] = []

    def of(self, keywords: str, *frames: str) -> Callable[[MeaningFunction], MeaningFunction]:
        """The function gets the Scene, and then what fills each slot. It may raise NotRead to pass the clause on."""

        def add(mean: MeaningFunction) -> MeaningFunction:
            self.listed += [(keyword, frame, mean) for keyword in keywords.split() for frame in frames]
            return mean

        return add

    def say(self, keywords: str, frame: str, step: str) -> None:
        """Adds a meaning that is one step, in which {0} and {1} are the slots and {verb} is the verb."""

        def mean(scene: "Scene", *slots: Any) -> None:
            scene.say(step.format(*slots, verb=scene.clause.verb))

        self.of(keywords, frame)(mean)


class Grammar(Vocabulary):
    def __init__(
        self,
        name: str,
        new_world: Callable[[], World],
        lexicon: Lexicon,
        new_scene: "Callable[[Grammar], Scene]",
        *meanings: Meanings,
    ) -> None:
        super().__init__(name, new_world)
        self.lexicon, self.new_scene = lexicon, new_scene
        self.frames: dict[tuple[str, str], list[VerbFrame]] = defaultdict(list)  # By keyword and verb.
        for keyword, text, mean in (each for some in meanings for each in some.listed):
            frame = read_frame(text, {*english.LINKS, *english.SMALL_WORDS["if"], *lexicon.links}, mean)
            for verb in frame.verbs:
                self.frames[keyword, verb].append(frame)
