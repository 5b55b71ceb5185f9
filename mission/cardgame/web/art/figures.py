"""People: Soldiers face the player, and Hostiles stand against a red sky."""

from random import Random

from mission.cardgame.web.art import landmarks
from mission.cardgame.web.art.brush import Subject, at, disc, fill, hills, mix, named, rays, sky, stroke, sun
from mission.cardgame.web.art.landscapes import built

INK = "#1a0c10"
SKINS = ("#f2c9a5", "#e0ac82", "#c68b5e", "#9c6642", "#74492f", "#ecbf9c")
HAIRS = ("#241a16", "#4a2e1c", "#8a4a22", "#c9a55a", "#9a9a94", "#161616")
COATS = ("#55623c", "#3f5648", "#6b6444", "#44525c", "#5c4e38")
BACKDROPS = ("#3d6a70", "#7a6a3e", "#4a5f86", "#5e7448", "#7a5648", "#5c5478")

# A head is centred on the origin, and is 26 wide.
HAIRCUTS = (
    "M-14 0q-3-20 14-20t14 20l-3-9q-11-2-22 0z",
    "M-17 17q-5-37 17-37t17 37l-8 2V0H-9v19z",
    "M-15 4q-5-24 15-24t15 24q8 10 2 24q-6-8-6-24z",
    "M-15 4a9 9 0 0 1-1-16a10 10 0 0 1 16-9a10 10 0 0 1 16 9a9 9 0 0 1-1 16z",
)
HEADGEAR = (  # Each with its band or brim.
    ("M-17-5q-1-19 17-19t17 19z", "M-19-7h38l1 3h-40z"),
    ("M-14-8q-6-12 10-15q22-3 24 13l-6 3z", "M-14-10q14-3 28 0v3q-14-3-28 0z"),
    ("M-13-9l2-13q11-3 22 0l2 13z", "M-23-5q5-6 23-6t23 6q-23-4-46 0z"),
    ("M-14-8q0-17 14-17t14 17z", "M-15-12q15-3 30 0v6q-15-3-30 0z"),
    ("M-14-9l1-11q13-4 26 0l1 11z", "M-14-10h28l3 5q-17-4-34 0z"),
)
# A figure has its feet at the origin, is 58 high, and faces left.
POSES = (
    "M-11 0l4-15 2-12-1-9-6 1-6-6-15-1v-2l20-1 10-1 2-2h6l4 5 1 14-2 5 3 11 4 13h-7L5-12 1-20l-3 8-3 12z",
    "M-9 0l2-16 1-11-2-8-4-3-12-13 2-2 13 12 3-5 5-2h5l5 4 3 12-2 4 4 5-3 2-4-3 1 10L10 0H3L2-14 0-20l-1 8-1 12z",
    "M-16 0l4-16 7-10-1-8-7 2-5-4-14 1v-3l19-2 7-5 5-3h5l4 4 5 2v11l-5 2 2 13 10 10-3 6-13-12-4-7-7 7-2 12z",
)
HATS = (
    "M-10-53h6l1-5h7l1 5h6v2h-21z",
    "M-6-52q0-8 6-8t7 8l1 2h-15z",
    "M-5-52q-1-8 6-8l7 5-1 8-4 2z",
    "M-9-53l4-1v-4l10-1v7z",
)
HATS_BY_NAME = {"bailiff|receiver": "M-9-55q2 2 4 1q-1-9 5-9t5 9q2 1 4-1q0 3-9 3t-9-3z"}
HOUND = (
    "M-26-24l8-3 3-4 2-6 3 6 6 6 20 1 10-9 1 2-7 10 2 9 5 6-1 6h-4l1-5-8-7-4-2-14 0-3 5-1 9h-5"
    "l2-10-8 7-3-2 7-9-1-6-9-1z"
)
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


def portrait(subject: Subject, chance: Random) -> str:
    backdrop = chance.choice(BACKDROPS)
    parts = [sky(mix(backdrop, "#000000", 0.3), backdrop, 90), rays("#ffffff", 0.07), disc(80, 44, 36, "#fff3d0", 0.2)]
    if subject.figures > 1:
        parts += [at(x, 52, 0.95, _bust(chance)) for x in (38, 122)]
    return "".join((*parts, at(80, 42, 1.25, _bust(chance))))


def _bust(chance: Random) -> str:
    skin, hair, coat = chance.choice(SKINS), chance.choice(HAIRS), chance.choice(COATS)
    shadow, hat = mix(skin, "#40180c", 0.3), mix(chance.choice(COATS), "#000000", 0.15)
    crown, band = chance.choice(HEADGEAR)
    smile = chance.choice((0, 1, 2))
    return "".join(
        (
            fill(chance.choice(HAIRCUTS), hair),
            fill("M-32 44q0-19 12-21l14-5h12l14 5q12 2 12 21z", coat),
            fill("M-6 10h12v11L0 28l-6-7z", shadow),
            fill("M-7 17l7 11-6 4-7-11zM7 17L0 28l6 4 7-11z", mix(coat, "#ffffff", 0.2)),
            fill("M-22 24l5-2 3 22h-5zM22 24l-5-2-3 22h5z", mix(coat, "#000000", 0.4)),
            fill("M-12-10h24V0q3-1 2 3l-3 3Q8 17 0 17T-11 6l-3-3q-1-4 2-3z", skin),
            fill("M6-10h6V0q3-1 2 3l-3 3Q8 17 0 17q8-7 6-27zM0 0l2 7h-4z", shadow, 0.55),
            fill("M-13-1v-10h26v10l-3-5q-10 1-20 0z", hair),
            stroke("M-8-2.5l5 .5M8-2.5l-5 .5", mix(hair, "#000000", 0.4), 1.2),
            stroke("M-5.5 1v.4M5.5 1v.4", "#1c1412", 2),
            stroke(f"M-3 11q3 {smile} 6 0", mix(skin, "#601818", 0.6), 1.1),
            fill(crown, hat),
            fill(band, mix(hat, "#000000", 0.35)),
        )
    )


def hostile(subject: Subject, chance: Random) -> str:
    deck = Random(subject.group)
    glow = deck.choice(("#f08a3c", "#e8663c", "#f0a850"))
    parts = [
        sky("#4a1420", glow, 70),
        sun(chance.randint(82, 100), 42, 22, mix(glow, "#fff4d0", 0.55)),
        hills(chance, 64, 12, mix(glow, "#4a1420", 0.62)),
    ]
    if machine := named(subject.words, MACHINES):
        parts.append(at(88, 68, 1.05, built(machine, INK, "#9a4030"), mirrored=True))
    else:
        count = min(subject.figures, 4)
        hat = named(f"{subject.group} {subject.words}", HATS_BY_NAME) or deck.choice(HATS)
        for index in range(count):
            if named(subject.words, {"hound|dog|wol": True}):
                body = fill(HOUND, INK)
            else:
                body = fill(chance.choice(POSES), INK) + disc(0, -51, 4.5, INK) + fill(hat, INK)
            size = (1.05 if count == 1 else 0.95) + chance.uniform(-0.07, 0.07)
            parts.append(at(92 + (index - (count - 1) / 2) * 26, 79 if count == 1 else 76, size, body))
    return "".join((*parts, hills(chance, 69 if machine else 75, 3, INK)))
