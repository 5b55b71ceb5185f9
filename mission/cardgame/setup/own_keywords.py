"""The pack of keywords that a player has taught (KEY-7)."""

from typing import cast

from msgspec.structs import replace

from cards.errors import BadInput
from cards.importer.printed import with_printed_text
from cards.keywords import by_name
from cards.kinds import KeywordCard, SkillCard
from cards.names import slug
from cards.pack import check_packs
from cards.terms import Timing
from cards.writing import edit_pack
from mission.cardgame.setup.own_cards import keyword_pack_path


def keyword_from(name: str, text: str, moment: str | None) -> KeywordCard:
    """The text is read as a skill's. Unless all of it stands or triggers by itself, it is a reminder."""
    keyword = KeywordCard(id=f"keyword-{slug(name)}", name=name)
    read = with_printed_text(SkillCard(id=keyword.id, name=name), text)
    runs = replace(keyword, always=read.always, triggers=read.triggers)
    if read == SkillCard(id=keyword.id, name=name, always=read.always, triggers=read.triggers) and runs != keyword:
        return runs
    return replace(keyword, manual=(" ".join(text.split()),), recall=(cast(Timing, moment),) if moment else read.recall)


def teach_keyword(keyword: KeywordCard) -> None:
    """It takes the place of an earlier meaning. All else in the file stays."""
    path, old = keyword_pack_path(), None
    if path.exists():
        pack, faults = check_packs([path])
        if faults:
            raise BadInput(f"{faults[0]} Nothing is taught until that is mended.")
        old = by_name(pack.cards).get(slug(keyword.name))
    edit_pack(path, [(old, replace(keyword, id=old.id) if old else keyword)])
