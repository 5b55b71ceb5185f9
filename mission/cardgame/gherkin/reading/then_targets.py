"""What Thens say of targets and their Hits."""

from functools import partial

from mission.cardgame.gherkin.reading.attacks import MISS, toughness
from mission.cardgame.gherkin.reading.card_scene import CardScene
from mission.rulebook.checking.common_steps import NOT_SO, TRIED
from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.meaning import find
from mission.rulebook.checking.reading.parts import NotRead, Phrase, whole
from mission.rulebook.checking.reading.scene import Mention

MEANINGS = Meanings()
then = partial(MEANINGS.of, "then")


@then("target(only states order number piece) destroyed|damaged")
def only_that_target(scene: CardScene, target: Phrase) -> None:
    if not target.only or target.plural:
        raise NotRead
    [piece] = find(scene, target._replace(only=False))
    scene.say(f"{piece} is destroyed" if scene.clause.verb == "destroyed" else f"{NOT_SO}{piece} has 0 Hits")
    scene.say(f"1 target is {scene.clause.verb}")


def _spills(scene: CardScene, spills: bool) -> None:
    attacked = [each for each in scene.all("target") if "attacked" in each.states]
    if not attacked or attacked == scene.all("target") or not all(each.gone for each in attacked):
        raise NotRead("No attack has Hits to spare and another target to pass them to.")
    scene.say(f"{'more than' if spills else 'at most'} {len(attacked)} targets are damaged")


@then(*(f"spare-hit|hit(count) {no}spill|move [to target(order states another every piece)]" for no in ("", "not ")))
def hits_spill(scene: CardScene, hits: Phrase, onto: Phrase | None) -> None:
    if hits.count or (onto and (onto.order == 1 or set(onto.states) - {"next"})):
        raise NotRead
    _spills(scene, scene.clause.negated == (hits.count == 0))


@then("- waste suppress()")
def suppress_is_ignored(scene: CardScene, result: Phrase) -> None:
    suppress_counts(scene, result, None)
    scene.steps[-1] = scene.steps[-1]._replace(text=scene.steps[-1].text.removeprefix(NOT_SO))


@then("target have cover", "attempt() use|spend cover", "- use|spend cover")
def has_cover(scene: CardScene, *slots: Mention | Phrase | int) -> None:
    if "cover" not in scene.targets:
        raise NotRead("Say in a Given what Cover the target has.")
    scene.say(f"{slots[0] if isinstance(slots[0], Mention) else 'target 1'} has {slots[-1]} Cover")


@then(*(f"action-card {no}can attack|hit target|objective()" for no in ("", "not ")))
def card_can_attack(scene: CardScene, card: Mention, _: Phrase) -> None:
    last = max((at for at, step in enumerate(scene.steps) if step.keyword == "when"), default=None)
    if last is None or f"plays {card} on target" not in scene.steps[last].text:
        raise NotRead
    scene.steps[last] = scene.steps[last]._replace(text=TRIED + scene.steps[last].text.removeprefix(TRIED))
    scene.say(f"the attempt is {'refused' if scene.clause.negated else 'allowed'}")


@then("target(count) exist +to-destroy", "team have target(count) +to-destroy [+left]")
@then(
    "target(count) left +to-destroy", "- destroy target(count) +must", "objective have target(count) +left +to-destroy"
)
def are_still_to_destroy(scene: CardScene, *slots: Mention | Phrase | bool) -> None:
    targets = next(each for each in slots if isinstance(each, Phrase))
    if not all(scene.may_be_called(each, targets.word) for each in scene.all("target")):
        raise NotRead
    if scene.clause.verb == "destroy" and "still" not in scene.text:
        raise NotRead
    scene.say(f"{whole(targets)} targets are in play")


@then("spare-hit|hit(count) lost", "- waste|lose spare-hit|hit(count)")
def hits_are_lost(scene: CardScene, hits: Phrase) -> None:
    spare = sum(max(0, each.notes.get("hits", 0) - toughness(scene, each)) for each in scene.all("target"))
    if not spare or hits.count not in (spare, None if hits.kind == "spare hit" else spare):
        raise NotRead
    _spills(scene, False)


def check_one_attack(scene: CardScene, target: Mention) -> None:
    """What a target "takes" is all that it has only if it began unharmed and there was one attack."""
    attacks = sum(" attacks " in step.text or " plays " in step.text for step in scene.steps if step.keyword == "when")
    if attacks > 1 or any(step.text.startswith(f"{target} has") for step in scene.steps if step.keyword == "given"):
        raise NotRead("Say how many Hits the target has taken in all.")


def _the_target(scene: CardScene) -> Mention:
    attacked = [each for each in scene.all("target") if "attacked" in each.states]
    if len(attacked) != 1:
        raise NotRead
    check_one_attack(scene, attacked[0])
    return attacked[0]


@then(
    *(
        f"{who} score|give|take|use hit|explosion-hit(count only) [{link} target]"
        for who in ("-", "attempt|gun|explosive|suppress()")
        for link in ("to", "in")
    ),
    "hit|explosion-hit(count only) count",
)
def hits_count(scene: CardScene, *slots: Phrase | Mention | None) -> None:
    hits = next(each for each in slots if isinstance(each, Phrase) and "hit" in each.kind)
    target = _the_target(scene)
    if any(isinstance(each, Mention) and each is not target for each in slots):
        raise NotRead
    scene.say(f"{target} has {whole(hits)} Hits")


@then(
    "suppress() count [as hit(count)]",
    "suppress() be hit(count)",
    "suppress() hit target()",
    "- count suppress() [as hit(count)]",
)
def suppress_counts(scene: CardScene, _: Phrase, hits: Phrase | None) -> None:
    if (hits and hits.count not in (None, 1)) or not any(step.text.endswith("Suppress") for step in scene.steps):
        raise NotRead
    scene.say(f"{NOT_SO}{_the_target(scene)} has 0 Hits")


@then("attempt|suppress|gun() score|give nothing()")
def does_nothing(scene: CardScene, what: Phrase, nothing: Phrase) -> None:
    if nothing.word != "nothing":
        raise NotRead
    has_no_effect(scene, what)


@then("attempt|suppress|gun() have effect(count)", "nothing() happen")
def has_no_effect(scene: CardScene, what: Phrase, effect: Phrase | None = None) -> None:
    if effect and effect.count != 0:
        raise NotRead
    whens = [step for step in scene.steps if step.keyword == "when"]
    if len(whens) == 1 and whens[0].text.startswith(TRIED) and " attacks " not in whens[0].text:
        return scene.say("the attempt is refused")
    return scene.say(f"{_the_target(scene)} has 0 Hits")


@then("reticle(count) exist")
def there_are_reticles(scene: CardScene, reticles: Phrase) -> None:
    count_as_reticles(scene, Phrase("objective"), reticles)


@then("- need hit(count) [+to-destroy]")
def are_needed(scene: CardScene, hits: Phrase, to_destroy: bool) -> None:
    needs_hits(scene, find(scene, Phrase("target", "target", "the"))[0], hits, to_destroy)


@then("target damaged")
def target_is_damaged(scene: CardScene, target: Mention) -> None:
    scene.say(f"{NOT_SO}{target} has 0 Hits")


@then("target intact")
def is_intact(scene: CardScene, target: Mention) -> None:
    undamaged = not scene.suppose("'Intact' means undamaged.", "'Intact' means not destroyed.")
    scene.say(f"{target} has 0 Hits" if undamaged else f"{target} is in play")


@then(
    "target need hit|explosion-hit(count only) [+to-destroy]",
    "target have hit|health(count only) +left",
    "target have hit(count only) +to-go",
)
def needs_hits(scene: CardScene, target: Mention, hits: Phrase, _: bool) -> None:
    is_the_total = target.notes.get("hits") and whole(hits) == scene.targets.get("hits") and scene.clause.verb == "need"
    if is_the_total and hits.word != "more hit" and "still" not in scene.text:
        raise NotRead("Say how many more Hits it needs.")
    scene.say(f"{target} has {whole(hits)} Hits to go")


@then(
    "target|objective|space|hostile(every) have|be reticle(count)",
    "target|objective(every) be hostile(count facts)",
)
def count_as_reticles(scene: CardScene, what: Phrase, reticles: Phrase) -> None:
    """Against an Action card, each standing target is one reticle (OBJ-12)."""
    if reticles.kind == "hostile":
        fact = reticles.facts[0] if len(reticles.facts) == 1 else None
        if not fact or fact.verb != "have" or fact.negated or fact.manners or not fact.object:
            raise NotRead
        reticles = fact.object
    is_the_card = "targets as a card" in scene.said and what.article in ("the", "that") and not what.plural
    if reticles.kind != "reticle" or reticles.extras() != {"count"} or not scene.all("target"):
        raise NotRead
    if not (is_the_card or what.kind == "objective" or (what.kind == "target" and what.plural)):
        raise NotRead
    if scene.all("action card") and MISS in scene.choices and not scene.instead:
        scene.choices.pop(MISS)  # The claim is about the moment of the attack.
    scene.say(f"{whole(reticles)} targets are left standing")
