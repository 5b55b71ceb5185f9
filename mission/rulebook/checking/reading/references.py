"""Finds the pieces that words such as "a soldier", "the last hut" or "she" mean, and makes those that are new."""

from collections.abc import Callable
from itertools import takewhile

from mission.rulebook.checking.reading.parts import ITSELF, NotRead, Phrase, Statement
from mission.rulebook.checking.reading.scene import Mention, Scene

MOST_IN_A_GROUP = 20
PRONOUNS = ("he", "it", "they")
Describe = Callable[[Scene, Statement], None]


def bound(scene: Scene, piece: Mention) -> Phrase:
    return Phrase(piece.kind, piece.word, piece=scene.place_of(piece))


def antecedent(scene: Scene, pronoun: str, kinds: frozenset[str], taken: tuple[int, ...] = ()) -> tuple[int, ...]:
    """The pieces of these kinds that were last spoken of. Two in one step make the pronoun unclear."""

    def fits(group: tuple[int, ...]) -> bool:
        kind = scene.pieces[group[0]].kind
        if kind not in kinds or group == taken or (len(group) > 1 and pronoun != "they"):
            return False
        return kind in scene.people if pronoun == "he" else pronoun != "it" or kind not in scene.never_it

    fitting = [(source, group) for source, group in scene.recent if group and fits(group)]
    if scene.keyword == "when":  # One who has left play does nothing more.
        fitting = [each for each in fitting if not scene.pieces[each[1][0]].gone] or fitting
    if pronoun == "they":
        fitting = [each for each in fitting if len(each[1]) > 1] or fitting
    last = list(dict.fromkeys(group for source, group in fitting if source == fitting[-1][0]))
    if not last and pronoun == "it" and len(kinds) == 1 and kinds <= set(scene.single):
        return (scene.place_of(scene.the(*kinds)),)
    if not last and pronoun == "it" and kinds <= set(scene.never_it):
        return antecedent(scene, "he", kinds, taken)
    if not last:
        raise NotRead
    if len(last) > 1:
        said = (f"'{pronoun}' is {' and '.join(scene.pieces[at].name for at in group)}." for group in last[::-1])
        return last[::-1][scene.suppose(*(each[0] + each[1].upper() + each[2:] for each in said))]
    return last[0]


class References:
    def __init__(self, scene: Scene, describe: Describe) -> None:
        self.scene, self.describe = scene, describe

    def find(self, thing: Phrase, kinds: frozenset[str]) -> list[Mention]:
        scene = self.scene
        thing = scene.restate(thing)
        if thing.piece is not None:
            pieces = [scene.pieces[thing.piece]]
        elif thing.bound or thing.more:
            raise NotRead
        elif thing.but:
            pieces = self._all_but(thing._replace(but=None), thing.but, kinds)
        elif thing.article == "same":
            pieces = [scene.pieces[at] for at in scene.subjects]
        elif thing.article in ("I", "we"):
            pieces = scene.speaker(thing.article, kinds)
        elif thing.article in PRONOUNS:
            pieces = [scene.pieces[at] for at in antecedent(scene, thing.article, kinds)]
        else:
            pieces = self._described(thing, kinds)
        if not pieces or any(piece.kind not in kinds for piece in pieces):
            raise NotRead
        scene.mention(*pieces)
        return pieces

    def _all_but(self, group: Phrase, spared: Phrase, kinds: frozenset[str]) -> list[Mention]:
        scene = self.scene
        left = self.find(spared, frozenset([group.kind])) if spared.count is None else []
        count = int(spared.count or 0)
        if group.facts or (count and (scene.keyword == "then" or count >= MOST_IN_A_GROUP)):
            raise NotRead("Say how many it is true of.")
        if len(scene.all(group.kind)) <= count + len(left):
            for _ in range(
                self._several(group._replace(plural=True)) - 1 + count + len(left) - len(scene.all(group.kind))
            ):
                self._new(group, None, 1)
        pieces = [each for each in self.find(group, kinds) if all(each is not other for other in left)]
        if count and any(each.singled_out for each in pieces):
            raise NotRead("Say which of them it is true of.")
        for each in pieces[: len(pieces) - count]:
            each.singled_out = True
        return pieces[: len(pieces) - count]

    def _described(self, thing: Phrase, kinds: frozenset[str]) -> list[Mention]:
        scene, before = self.scene, len(self.scene.pieces)
        owner = self._owner(thing)
        if thing.name or thing.number is not None:
            if thing.count is not None or thing.order or thing.among:
                raise NotRead
            known = scene.names.get(thing.name)
            pieces = [scene.named(thing, kinds) if known is None else scene.pieces[known]]
            if thing.kind not in ("", pieces[0].kind) or (owner and pieces[0].owner != owner.name):
                raise NotRead
        elif thing.kind in scene.single:
            if owner or thing.plural or thing.extras() & {"count", "order", "among", "another"}:
                raise NotRead
            pieces = scene.all(thing.kind)
        else:
            pieces = self._chosen(thing._replace(kind=thing.kind or self._last_kind(thing, kinds)), owner)
        for piece in pieces:
            piece.singled_out |= len(pieces) == 1
            states = [state for state in thing.states if state not in piece.states]
            if (
                (states or thing.facts)
                and scene.place_of(piece) < before
                and (scene.keyword == "then" or (scene.started and scene.keyword != "given"))
            ):
                if states or not self._is_known(piece, thing.facts):
                    raise NotRead(f"Say what is true of {piece} in a step of its own.")
                continue
            piece.states.update(states)
            told = [Statement(ITSELF, each.removeprefix("not "), negated=each.startswith("not ")) for each in states]
            for fact in (*told, *thing.facts):
                self.describe(scene, said_of(fact, bound(scene, piece)))
        return pieces

    def _owner(self, thing: Phrase) -> Mention | None:
        if thing.owner is None:
            return None
        owners = self.find(thing.owner, frozenset(self.scene.grammar.lexicon.kinds) - {thing.kind})
        if len(owners) > 1:
            raise NotRead
        return owners[0]

    def _last_kind(self, thing: Phrase, kinds: frozenset[str]) -> str:
        """The kind that "the first" or "a marked one" leaves out."""
        scene = self.scene
        if thing.among:
            return scene.pieces[antecedent(scene, "they", kinds)[0]].kind
        spoken = [scene.pieces[group[0]].kind for _, group in scene.recent if group]
        if not (spoken := [kind for kind in spoken if kind in kinds and kind not in scene.single]):
            raise NotRead
        return spoken[-1]

    def _chosen(self, thing: Phrase, owner: Mention | None) -> list[Mention]:
        scene = self.scene
        count = thing.count
        if count is not None and (count != int(count) or not 0 < count <= MOST_IN_A_GROUP):
            raise NotRead
        group = [each for each in scene.all(thing.kind) if not owner or each.owner == owner.name]
        group = [each for each in group if scene.may_be_called(each, thing.word)]
        if thing.among:
            group = self.find(thing.among, frozenset([thing.kind]))
        elif alike := [each for each in group if each.word == thing.word]:
            group = alike if thing.word != thing.kind else group
        fitting = [each for each in group if each.states >= set(thing.states)]
        if not fitting and thing.states:  # A piece of which nothing has been said may be the one.
            opposites = {each[4:] if each.startswith("not ") else f"not {each}" for each in thing.states}
            fitting = [each for each in group if not each.states & opposites and not scene.started]
            fitting = [each for each in fitting if thing.article in ("the", "that") or not each.singled_out]
        fitting = [each for each in fitting if self._may_be(each, thing.facts)]
        if thing.article in ("the", "that", "every", "other"):
            return self._definite(thing, owner, fitting)
        if scene.keyword == "then":
            raise NotRead
        wanted = int(count or self._several(thing))
        free = [each for each in fitting if not each.gone and (thing.among or not scene.is_other_than(thing, each))]
        if scene.keyword == "given" or thing.article == "another" or thing.order > 1:
            free = [each for each in free if not each.singled_out]
            if count and count > 1 and not thing.among and len(free) < count:
                free = free if scene.keyword != "given" else []
        elif wanted == 1 and len(free) > 1 and any(each.singled_out for each in free):
            free = [free[scene.suppose(*(f"The {thing.word or thing.kind} meant is {each}." for each in free))]]
        chosen = free[:wanted]
        if thing.among and len(chosen) < wanted and thing.among.article == "they":
            raise NotRead
        for piece in chosen:
            piece.singled_out |= len(group) > wanted
        return chosen + self._new(thing, owner, wanted - len(chosen))

    def _may_be(self, piece: Mention, facts: tuple[Statement, ...]) -> bool:
        """Whether the facts agree with what is known, so that "the Hostile in space 2" is not the one in space 3."""
        branch = self.scene.branch() if facts else self.scene
        try:
            for fact in facts:
                self.describe(branch, said_of(fact, bound(self.scene, piece)))
        except NotRead:
            return False
        return True

    def _is_known(self, piece: Mention, facts: tuple[Statement, ...]) -> bool:
        """Whether each fact repeats a Given about a piece that has not acted, and so only says which is meant."""
        given = set(map(str, self.scene.steps))
        for fact in facts:
            branch = self.scene.branch()
            self.describe(branch, said_of(fact, bound(self.scene, piece)))
            said = set(map(str, branch.steps[len(self.scene.steps) :]))
            if not (said and said <= given):
                return False
        return not self.scene.has_acted(piece)

    def _several(self, thing: Phrase) -> int:
        if not thing.plural:
            return 1
        return 2 + self.scene.suppose(*(f"There are {count} {thing.word or thing.kind}s." for count in (2, 3)))

    def _definite(self, thing: Phrase, owner: Mention | None, fitting: list[Mention]) -> list[Mention]:
        scene = self.scene
        many = thing.plural or thing.article == "every"
        if thing.order > 0:
            if many or thing.count is not None:
                raise NotRead
            return [(fitting + self._new(thing, owner, thing.order - len(fitting)))[thing.order - 1]]
        if thing.article == "other":
            known = fitting
            last = next((group for _, group in reversed(scene.recent) if self._is_part(group, fitting)), ())
            fitting = [each for each in fitting if scene.place_of(each) not in last]
            if not last and len(known) == 1 and known[0].singled_out and scene.keyword == "given":
                fitting = []  # "The other Soldiers" are new if only one has been spoken of.
            elif not (last and fitting):
                raise NotRead
        if thing.order < 0 or thing.only:
            fitting = [each for each in fitting if not each.gone] or fitting[-1:] * (scene.keyword == "then")
        if thing.order < 0 and len(fitting) > 1 and not many and scene.keyword != "then":
            fitting = scene.last_of(fitting)
        if not fitting:
            fitting = self._new(thing, owner, int(thing.count or self._several(thing._replace(plural=many))))
        if (thing.order < 0 or thing.only) and not thing.states and thing.article != "other":
            scene.complete.add(thing.kind)
        if thing.count not in (None, len(fitting)):
            raise NotRead(f"The scenario has {len(fitting)} of them, not {thing.count}.")
        if many or len(fitting) == 1:
            return fitting
        places = [scene.place_of(each) for each in fitting]
        since = takewhile(lambda group: len(group) < 2 or set(group) != set(places), (g for _, g in scene.recent[::-1]))
        alone = list(dict.fromkeys(group[0] for group in since if len(group) == 1 and group[0] in places))
        if alone and not (thing.order or thing.only) and (thing.article == "that" or len(alone) == 1):
            return [scene.pieces[alone[0]]]
        raise NotRead(f"'The {thing.word or thing.kind}' could be {' or '.join(map(str, fitting))}.")

    def _is_part(self, group: tuple[int, ...], pieces: list[Mention]) -> bool:
        return bool(group) and set(group) < {self.scene.place_of(each) for each in pieces}

    def _new(self, thing: Phrase, owner: Mention | None, count: int) -> list[Mention]:
        scene = self.scene
        if count > 0 and scene.keyword == "then" and not scene.may_introduce_late(thing):
            raise NotRead(f"No earlier step speaks of such a {thing.word or thing.kind}.")
        if count > 0 and thing.kind in scene.complete:
            raise NotRead(f"An earlier step says that there is no other {thing.word or thing.kind}.")
        return [scene.introduce(thing, owner) for _ in range(count)]


def said_of(fact: Statement, piece: Phrase) -> Statement:
    """Puts the piece in ITSELF's place."""

    def put(thing: Phrase | None) -> Phrase | None:
        if thing is not None and thing.owner == ITSELF:
            return thing._replace(owner=piece)
        return piece if thing == ITSELF else thing

    return fact._replace(subject=put(fact.subject), object=put(fact.object))
