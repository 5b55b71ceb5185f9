"""The pack of keywords that a player has taught (KEY-7)."""

from collections.abc import Iterable
from typing import cast

from msgspec.structs import replace

from cards.errors import BadInput
from cards.keywords import by_name, without_number
from cards.kinds import Card, KeywordCard, SkillCard
from cards.names import slug
from cards.pack import check_packs
from cards.terms import Timing
from cards.writing import edit_pack
from mission.cardgame.setup.catalog import keyword_pack_path


def prints(card: Card, name: str) -> bool:
    """Whether a keyword that is taught under this name would be the card's."""
    return any(slug(name) in (slug(keyword), slug(without_number(keyword))) for keyword in card.keywords)


def keyword_from(name: str, text: str, moment: str | None, printed_on: Iterable[Card] = ()) -> KeywordCard:
    """The text is run if it stands or triggers by itself, and means the same on each kind of card that prints it.

    Otherwise it is a reminder: "your Attack rolls" on a Hostile must not become the Hostile's own rolls.
    """
    from cards.importer.making.card_from_text import with_printed_text  # The grammar is slow to load.

    keyword = KeywordCard(id=f"keyword-{slug(name)}", name=name)
    samples = {type(card): card for card in printed_on}.values() or [SkillCard(id=keyword.id, name=name)]
    readings = []
    for sample in samples:
        plain = replace(sample, always=(), triggers=(), manual=(), recall=())
        read = with_printed_text(plain, text)
        is_whole = read == replace(plain, always=read.always, triggers=read.triggers)
        readings.append(replace(keyword, always=read.always, triggers=read.triggers) if is_whole else keyword)
    if readings[0] != keyword and all(each == readings[0] for each in readings):
        return readings[0]
    return replace(keyword, manual=(" ".join(text.split()),), recall=(cast(Timing, moment),) if moment else ())


def teach_keyword(keyword: KeywordCard) -> None:
    """Writes the keyword in place of any earlier meaning. The rest of the file is unchanged."""
    path, old = keyword_pack_path(), None
    if path.exists():
        pack, faults = check_packs([path])
        if faults:
            raise BadInput(f"{faults[0]} Nothing is taught until that is mended.")
        old = by_name(pack.cards).get(slug(keyword.name))
    edit_pack(path, [(old, replace(keyword, id=old.id) if old else keyword)])
