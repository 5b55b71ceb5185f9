"""A picture for any card, drawn from its data. The same card always gets the same picture."""

from functools import lru_cache
from random import Random

from markupsafe import Markup

from cards import kinds as k
from cards.effects import Add, Effect, walk
from cards.wording.stats import group_of
from mission.cardgame.web.art import emblems, gear, hostiles, landscapes, portraits
from mission.cardgame.web.art.brush import HEIGHT, WIDTH, Subject


def picture(card: k.Card) -> Markup:
    """Inline SVG that fills any box. It holds none of the card's text, no id and no style."""
    deeds = map(_deed, walk((*card.effects, *card.always)))
    words = " ".join((card.name, *card.traits)).lower()
    count = card.reticles if isinstance(card, k.HostileCard) else 1
    if isinstance(card, k.SoldierCard) and card.kind == "squad":
        count = 2
    kind = str(card.__struct_config__.tag)
    role = hostiles.role_of(card, words) if isinstance(card, k.HostileCard) else ""
    return _drawn(Subject(kind, card.id, words, group_of(card).lower(), tuple(deeds), count, role))


def _deed(effect: Effect) -> str:
    if isinstance(effect, Add):
        return "cover" if effect.side == "hostiles" and effect.to == "attack" else effect.to
    return str(effect.__struct_config__.tag)


@lru_cache(maxsize=2048)
def _drawn(subject: Subject) -> Markup:
    painters = {
        "mission": landscapes.landscape,
        "location": landscapes.landscape,
        "objective": landscapes.landscape,
        "hostile": hostiles.hostile,
        "soldier": portraits.portrait,
        "weapon": gear.weapon,
        "equipment": gear.equipment,
    }
    body = painters.get(subject.kind, emblems.emblem)(subject, Random(subject.id))
    return Markup(
        f'<svg class="art" viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="xMidYMid slice" '
        f'aria-hidden="true">{body}</svg>'
    )
