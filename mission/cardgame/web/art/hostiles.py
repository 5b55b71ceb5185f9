"""Hostiles, as silhouettes. The deck gives the light and the hats, and what the card does gives the outline."""

from random import Random
from typing import NamedTuple

from cards import effects as fx
from cards.kinds import HostileCard
from cards.notation import numbers
from mission.cardgame.web.art import landmarks, poses
from mission.cardgame.web.art.brush import Subject, at, disc, fill, hills, mix, named, rays, sky, stroke, sun
from mission.cardgame.web.art.landscapes import PLANTS, built


class DeckLook(NamedTuple):
    top: str
    glow: str
    ink: str
    hat: str  # Drawn about the middle of the head.
    scenery: str  # A shape that stands along the horizon.


CAP = "M-5 0q-1-8 6-7l6 4-1 3zM-9-1h6v-2z"
WIDE_HAT = "M-11-2h6l1-6h8l1 6h6v2h-22z"
HELMET = "M-6 0q0-8 6-8t7 8l1 2H-7zM-1-8l1-4 1 4z"
BOWLER = "M-8-3q2 1 3 0q-1-8 5-8t5 8q1 1 3 0q0 3-8 3t-8-3z"
KEPI = "M-9-2l4-1v-5l10-1v7z"
POLE = "M-1 0v-27h2V0zM-7-26H7v1.5H-7zM-7-22H7v1.5H-7zM0-12L7 0H5.5L0-9z"
STAKES = "M-9 0L7-15l2 1L-6 0zM9 0L-7-15l-2 1L6 0z"
MOONLIGHT = DeckLook("#0c2c44", "#5cc4c0", "#04121a", CAP, PLANTS["reed"])
FIRELIGHT = DeckLook("#4a1420", "#f08a3c", "#1a0a0c", WIDE_HAT, PLANTS["pine"])
STEEL = DeckLook("#2c3458", "#c4d0e8", "#0c0e1c", HELMET, STAKES)
GLARE = DeckLook("#9a6a1c", "#fbe88a", "#22140a", BOWLER, POLE)
LOOKS = (
    MOONLIGHT,
    FIRELIGHT,
    STEEL,
    GLARE,
    DeckLook("#16381c", "#b4d864", "#08140a", KEPI, PLANTS["palm"]),
    DeckLook("#38205c", "#f09ab8", "#140a1e", HELMET, PLANTS["tree"]),
    DeckLook("#34302c", "#d8c0a0", "#120e0c", KEPI, STAKES),
    DeckLook("#0c1c50", "#6c9cf0", "#050a1c", CAP, PLANTS["pine"]),
)
LOOKS_BY_DECK = {"smuggler": MOONLIGHT, "brigand": FIRELIGHT, "legion": STEEL, "bailiff": GLARE}
NAMED_GLOWS = ("#d8304c", "#a040d0", "#e0601c", "#c83090")

MACHINES = {
    r"skiff|\w*boat|ship": landmarks.BOAT,
    "bunker|pillbox|nest|structure": landmarks.BUNKER,
    "howitzer|mortar|artillery|cannon|punt gun": landmarks.CANNON,
    "plane|air|helicopter|drone": landmarks.PLANE,
    "vehicle|truck|tank|technical": landmarks.TRUCK,
    r"\w*wire|mines?\b|trap|ied": landmarks.Landmark(
        "M-12 0q0-10 12-10t12 10zM-2-10v-4h4v4z", "", "M-1-7h2v2h-2z", "M-46 0v-20M46 0v-20M-46-16L0-13l46-3"
    ),
}
ROLES_BY_NAME = {
    "hound|dog|wol": "hound",
    "medic|doctor|surgeon|corpsman|stretcher": "medic",
    "sniper|marksm|sharpshooter": "sniper",
    "officer|sergeant|captain|leader|commissar": "leader",
    r"\w*rider|cavalry|horse": "rider",
    "grenad|sapper|bomb": "thrower",
    "lookout|spotter|observer|scout": "lookout",
}
# The first pose is the figure in front, and the others stand behind it in turn.
POSES = {
    "hound": (poses.HOUND,),
    "medic": (poses.TENDING, poses.SHOULDERED),
    "sniper": (poses.PRONE, poses.WATCHING),
    "leader": (poses.LEADING, poses.SHOULDERED),
    "signaller": (poses.SIGNALLING, poses.SHOULDERED),
    "rider": (poses.RIDING,),
    "thrower": (poses.THROWING,),
    "lobber": (poses.LOBBING,),
    "lookout": (poses.WATCHING, poses.KNEELING),
    "mob": poses.RIOTING,
    "shield": (poses.SHIELDED,),
    "lurker": (poses.LURKING,),
    "brawler": (poses.CHARGING,),
    "carrier": (poses.LADEN, poses.ADVANCING),
    "hunter": (poses.KNEELING,),
    "sentry": (poses.SHOULDERED,),
    "rifles": (poses.AIMING, poses.ADVANCING, poses.KNEELING),
}
# A named foe is seen close to, from the shoulders up. The head is about the origin.
COLLARS = (
    "M-46 44q2-20 26-25l-4-17 15 11h18l15-11-4 17q24 5 26 25z",
    "M-48 44l4-22 16-5 18-5h20l18 5 16 5 4 22zM-47 17h22v5h-22zM25 17h22v5H25z",
    "M-44 44q0-16 12-20a9 9 0 0 1 12-12h40a9 9 0 0 1 12 12q12 4 12 20z",
)
GREAT_HATS = (
    "M-30-9q14 3 18-3l2-15h20l2 15q4 6 18 3q-6 7-30 7t-30-7z",
    "M-20-8h8l-2-22h28l-2 22h8v4h-40z",
    "M-13-9l-7-11q20-12 40 0l-7 11 3 6h-32z",
    "M-32-6q12-4 18-16q14-10 28 0q6 12 18 16zM8-24q8-12 20-8q-12 2-16 10z",
)


def role_of(card: HostileCard, words: str) -> str:
    """What sets the card apart most, as a key of POSES, or "named"."""
    low, high = min(numbers(card.range)), max(numbers(card.range))
    done = fx.walk((*card.effects, *(effect for trigger in card.triggers for effect in trigger.effects)))
    by_rules = {
        "leader": card.inspire or card.commander,
        "signaller": card.reinforce is not None,
        "mob": card.reticles >= 4,
        "medic": any(isinstance(effect, fx.Regain) for effect in done),
        "lobber": card.indirect,
        "sniper": card.reticles == 1 and low >= 1,
        "thrower": card.leaves,
        "shield": card.screens is not None,
        "lurker": card.pins or card.ambush,
        "brawler": high == 0,
        "carrier": card.entrance,
        "hunter": high >= 2,
        "sentry": card.value == 0,
    }
    if not card.deck and card.copies == 1 and card.value >= 3:
        return "named"
    return named(words, ROLES_BY_NAME) or next((role for role, holds in by_rules.items() if holds), "rifles")


def hostile(subject: Subject, chance: Random) -> str:
    look = named(subject.group, LOOKS_BY_DECK) or Random(subject.group).choice(LOOKS)
    machine = named(subject.words, MACHINES)
    if subject.role == "named" and not machine:
        return _close_up(chance)
    far, bright = mix(look.glow, look.top, 0.55), mix(look.glow, "#ffffff", 0.6)
    scenery = (
        at(x + chance.randint(-8, 8), 66, chance.uniform(0.8, 1.2), fill(look.scenery, far)) for x in (14, 34, 148)
    )
    parts = [
        sky(look.top, look.glow, 62),
        sun(chance.randint(60, 125), chance.randint(30, 48), chance.randint(11, 20), bright),
        *scenery,
        hills(chance, 67, 7, far),
    ]
    if machine:
        parts.append(at(88, 68, 1.05, built(machine, look.ink, far), mirrored=True))
    else:
        parts += _figures(subject, look)
    return "".join((*parts, hills(chance, 69 if machine else 73, 2, look.ink)))


def _figures(subject: Subject, look: DeckLook) -> list[str]:
    """Draws a figure for each reticle, from the back. A mob fills the picture."""
    stances = POSES[subject.role]
    count = 9 if subject.role == "mob" else min(subject.figures, 4)
    step = 16 if subject.role == "mob" else 44 if count == 2 else 31
    drawn = []
    for place in reversed(range(count)):
        pose = stances[place % len(stances)] if place < len(stances) or count > 4 else stances[-1]
        is_behind = subject.role == "mob" and place % 2
        body = _figure(pose, mix(look.ink, look.top, 0.6) if is_behind else look.ink, look.hat)
        drawn.append(
            at(88 + (place - (count - 1) / 2) * step, 70 if is_behind else 74, 0.8 if count > 4 else 0.95, body)
        )
    return drawn


def _figure(pose: poses.Pose, ink: str, hat: str) -> str:
    lines = (
        stroke(path, ink, width) for path, width in ((pose.trunk, 9.5), (pose.limbs, 4.6), (pose.tools, 1.7)) if path
    )
    head = at(*pose.head, 1, disc(0, 0, 4.6, ink) + fill(hat, ink)) if pose.trunk else ""
    return "".join((*lines, head, fill(pose.solid, ink), fill(pose.lit, "#fff6d8")))


def _close_up(chance: Random) -> str:
    ink, glow = "#10040a", chance.choice(NAMED_GLOWS)
    face = "M-11-10h22v14q-2 13-11 14q-9-1-11-14z"
    eyes = chance.choice(("M-9-1l7 2-1 2-5-1zM9-1L2 1l1 2 5-1z", "M-9-1l7 2-1 2-5-1zM2 1a3.5 3.5 0 1 1 0 1z"))
    body = fill(chance.choice(COLLARS), ink) + fill(face, ink) + fill(chance.choice(GREAT_HATS), ink)
    chain = stroke("M-15 23q15 14 30 0", "#e8c060", 1.4) + disc(0, 32, 3, "#e8c060")
    return "".join(
        (
            sky(mix(glow, ink, 0.8), glow, 90),
            rays("#ffd8a0", 0.13),
            sun(88, 42, 27, "#ffb070"),
            at(88, 46, 1.05, body + fill(eyes, "#fff0b0") + chain),
        )
    )
