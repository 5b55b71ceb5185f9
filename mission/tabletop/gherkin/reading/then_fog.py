"""What Thens say of the fog."""

import re
from functools import partial

from mission.rulebook.checking.reading.grammar import Meanings
from mission.rulebook.checking.reading.parts import NotRead, Phrase
from mission.rulebook.checking.reading.scene import Mention
from mission.tabletop.gherkin.reading.missions import (
    FOG,
)
from mission.tabletop.gherkin.reading.table_scene import TableScene

MEANINGS = Meanings()
then = partial(MEANINGS.of, "then")


@then("quarter(count bound every only states) foggy|linger|exist", "fog be|linger in quarter(count every only states)")
def quarters_are_foggy(scene: TableScene, *slots: Mention | Phrase) -> None:
    some = slots[-1]
    assert isinstance(some, Phrase)
    _count_quarters(scene, some, True)


@then(
    "quarter(count bound every only states) not foggy",
    "quarter(count bound every only states) clear",
    "fog clear in quarter(count every only states)",
    "fog clear from quarter(count every only states)",
    "fog not foggy in quarter(count every only states)",
)
def quarters_are_clear(scene: TableScene, *slots: Mention | Phrase) -> None:
    some = slots[-1]
    assert isinstance(some, Phrase)
    _count_quarters(scene, some, False)


def _count_quarters(scene: TableScene, some: Phrase, foggy: bool) -> None:
    count = 2 if some.count is None and (some.article == "every" or some.plural) else some.count
    if scene.clause.verb == "exist" and not re.search("fog|mist", scene.text.lower()):
        raise NotRead
    if (
        count not in (0, 1, 2)
        or some.bound
        or set(some.states) - {"neutral", *(["foggy"] * (scene.clause.verb in ("exist", "linger")))}
    ):
        raise NotRead
    left = count if foggy else 2 - count
    scene.claim(f"{left} quarter{' is' if left == 1 else 's are'} fogged")


@then("quarter foggy|linger|exist", "fog be|linger in quarter", "quarter have fog")
def quarter_is_foggy(scene: TableScene, *pieces: Mention) -> None:
    scene.claim(f"fog lies in the {next(each for each in pieces if each.kind == 'quarter')}")


@then("quarter clear|removed", "fog clear in quarter", "fog clear from quarter", "fog removed from quarter")
def quarter_clears(scene: TableScene, *pieces: Mention) -> None:
    scene.claim(f"fog lies in the {pieces[-1]}", False)


def _fog(scene: TableScene, lies: bool, everywhere: bool = False) -> None:
    """After a roll for one quarter, "the fog" is that quarter's."""
    foggy = [each for each in scene.all("quarter") if "foggy" in each.states]
    meant = [each for each in foggy if "rolled" in each.notes] or [each for each in foggy if each.singled_out]
    if len(meant) == 1 and not everywhere:
        return scene.claim(f"fog lies in the {meant[0]}", lies)
    is_any = len(foggy) > 1 and not everywhere and scene.suppose("'The fog' is all of it.", "'The fog' is any of it.")
    if len(foggy) > 1 and not everywhere and lies != bool(is_any):
        return scene.claim("2 quarters are fogged", lies)
    return scene.claim("0 quarters are fogged", not lies)


@then("fog(every count) clear|removed", "fog(every count) not foggy")
def fog_clears(scene: TableScene, fog: Phrase) -> None:
    if fog.count == 0:
        return scene.claim("2 quarters are fogged")
    return _fog(scene, False, fog.article == "every")


@then("fog(count) exist|linger|foggy", "fog(count) be|linger in table")
def fog_lingers(scene: TableScene, fog: Phrase, _: Mention | None = None) -> None:
    _fog(scene, fog.count != 0, fog.article != "the")


@then("fog not clear")
def fog_stays(scene: TableScene, _: Mention) -> None:
    _fog(scene, True)


@then(
    "night-fight(count) use|in-use",
    "night-fight(count) use to shot|unit",
    "[side|unit|shot] use|need|gain night-fight(count) [+must]",
    "shot be night-fight(count)",
)
def night_fight(scene: TableScene, *slots: Mention | Phrase | bool | None) -> None:
    scene.needs("Night Fight", FOG)
    rules = next(each for each in slots if isinstance(each, Phrase))
    scene.claim("the last shot was a Night Fight", rules.count != 0)


@then("[side|unit|shot] not use|need night-fight [+must]")
def no_night_fight(scene: TableScene, *_: Mention | bool | None) -> None:
    scene.needs("Night Fight", FOG)
    scene.claim("the last shot was a Night Fight", False)
