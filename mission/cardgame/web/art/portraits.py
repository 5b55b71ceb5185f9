"""Soldiers, who face the player. Each feature is drawn by lot from the card's id, so two are seldom alike."""

from random import Random

from mission.cardgame.web.art.brush import Subject, at, disc, fill, mix, rays, sky, stroke

SKINS = ("#f6d4b8", "#e8b890", "#d09c68", "#b07a4c", "#8a5636", "#613c28", "#ecbf9c")
HAIRS = ("#241a16", "#4a2e1c", "#a84a1c", "#dcbc68", "#d0d0c8", "#121216", "#7a3418")
COATS = ("#55623c", "#2f5650", "#8a7444", "#34466a", "#6a4430", "#4a4a50", "#7a3430")
CLOTHS = ("#b03a30", "#2c5c9a", "#d8a030", "#2c7a5a", "#e4dcc4", "#6a3c84", "#2a2a30")
BACKDROPS = ("#3d8a90", "#b0923e", "#4a6fb0", "#6e9448", "#b4664c", "#8060a8", "#b05878", "#708898")

# A head is centred on the origin, and is about 26 wide.
FACES = (
    "M-12-13h24V3Q9 17 0 17T-12 3z",
    "M-13-13h26V8l-6 9H-7l-6-9z",
    "M-10-13h20V3Q7 20 0 20T-10 3z",
    "M-12-13h24q3 12 2 17Q11 17 0 17T-14 4q-1-5 2-17z",
    "M-13-13h26V0L3 18h-6L-13 0z",
)
HAIRCUTS = (  # Each is what lies behind the face, and what falls over it.
    ("M-14 0q-3-21 14-21t14 21z", "M-13-2v-12h26v12l-3-7q-10 1-20 0z"),
    ("M-17 22q-5-43 17-43t17 43z", "M-14 4v-19h28V4Q11-7 3-11Q-8-8-14 4z"),
    ("M-15 4q-5-25 15-25t15 25q9 12 3 28q-8-10-7-28z", "M-13-3v-12h26v12Q2-5-5-11z"),
    ("M-17 12q-3-33 17-33t17 33z", "M-14-4v-11h28v11z"),
    ("M-13-6q0-13 13-13t13 13z", "M-12-8v-6h24v6q-12-4-24 0z"),
)
TALL_HAIRCUTS = (  # No hat fits over these.
    ("M-14 8a10 10 0 0 1-5-17a12 12 0 0 1 19-15a12 12 0 0 1 19 15a10 10 0 0 1-5 17z", "M-13-6v-9h26v9q-13-7-26 0z"),
    ("M-13-4l-3-13 6 2 1-9 6 5 4-7 4 7 7-4-1 8 5-1-3 12z", "M-13-4v-10h26v10l-5-6-4 3-4-4-5 4-3-3z"),
    ("M-14 0q-2-20 14-20t14 20zM-6-24a6 6 0 1 1 0 1z", "M-13-2v-12h26v12Q8-10 0-11Q-8-10-13-2z"),
)
HEADGEAR = (  # Each is a crown, its band or brim, and whether it is of coloured cloth.
    ("M-17-5q-1-19 17-19t17 19z", "M-19-7h38l1 3h-40z", False),
    ("M-14-8q-6-12 10-15q22-3 24 13l-6 3z", "M-14-10q14-3 28 0v3q-14-3-28 0z", True),
    ("M-13-9l2-13q11-3 22 0l2 13z", "M-25-5q5-6 25-6t25 6q-25-4-50 0z", False),
    ("M-14-8q0-17 14-17t14 17zM-4-27a4 4 0 1 1 0 1z", "M-15-12q15-3 30 0v6q-15-3-30 0z", True),
    ("M-14-9l1-11q13-4 26 0l1 11z", "M-14-10h28l3 5q-17-4-34 0z", False),
    ("M-14-12q14-4 28 0v5q-14-3-28 0z", "M13-11l9 3-3 4-3-3 1 8-4-1z", True),
    ("M-18 10v-22q2-12 18-12t18 12v22l-5 2V-7h-26v19z", "M-13-15h26v8h-26z", False),
    ("", "", False),
    ("", "", False),
    ("", "", False),
)
MARKS = (  # Each is lines on the face, with their colour and width.
    ("M-9 1a3.7 3.7 0 1 1 0 .1M1.6 1a3.7 3.7 0 1 1 0 .1M-1.6 0h3.2", "#201a18", 1.1),
    ("M-12-7L12 2M4 1h3v1.5H4z", "#161214", 2),
    ("M6 3l3 8M5 7l4-1", "#8a3830", 0.9),
    ("M-8 6h.1M-6 7.5h.1M-4 6h.1M8 6h.1M6 7.5h.1M4 6h.1", "#7a3c1c", 1.1),
    ("M-8 5h4M8 5H4", "#26301c", 2),
    ("M-9 4q3 2 5 0M9 4q-3 2-5 0M-5 8l-1 4M5 8l1 4", "#5a3424", 0.5),
    ("M-13 7v3M13 7v3", "#f0c850", 2),
    ("", "", 0),
    ("", "", 0),
)
NECKWEAR = ("M-10 15q10 7 20 0l3 7q-13 9-26 0zM4 24l8 0 2 14h-8z", "M-8 18h16L0 31z", "M-24 22l5-2 36 24H7z", "")


def portrait(subject: Subject, chance: Random) -> str:
    backdrop = chance.choice(BACKDROPS)
    parts = [sky(mix(backdrop, "#000000", 0.3), backdrop, 90), rays("#ffffff", 0.07), disc(80, 44, 36, "#fff3d0", 0.2)]
    if subject.figures > 1:
        return "".join((*parts, *(at(x, y, 0.95, _bust(chance)) for x, y in ((52, 42), (108, 42), (80, 56)))))
    return "".join((*parts, at(80, 44, 1.32, _bust(chance))))


def _bust(chance: Random) -> str:
    skin, hair, coat, cloth = (chance.choice(each) for each in (SKINS, HAIRS, COATS, CLOTHS))
    crown, band, is_cloth = chance.choice(HEADGEAR)
    behind, fringe = chance.choice(HAIRCUTS if crown else (*HAIRCUTS, *TALL_HAIRCUTS, *TALL_HAIRCUTS))
    shadow, hat = mix(skin, "#40180c", 0.3), cloth if is_cloth else mix(chance.choice(COATS), "#000000", 0.1)
    mark, brow, smile = chance.choice(MARKS), chance.choice((-1.2, 0, 0.6, 1.6)), chance.choice((-1, 0.5, 2, 3.5))
    head = (
        fill("M-15 1a3 4 0 1 1 0 1zM9 1a3 4 0 1 1 0 1z", shadow),
        fill(chance.choice(FACES), skin),
        fill(chance.choice(("M0 0l2 7h-4z", "M0 2l3.5 5h-7z", "M0-1l3 9-4-1z")), shadow),
        stroke(f"M-8.5-3l5.5 {brow}M8.5-3l-5.5 {brow}", mix(hair, "#000000", 0.4), chance.choice((1, 1.8))),
        stroke("M-5.5 1v.4M5.5 1v.4", "#1c1412", 2.2),
        stroke(f"M-3.5 11q3.5 {smile} 7 0", mix(skin, "#501010", 0.7), 1.2),
        stroke(*mark) if mark[0] else "",
        fill(fringe, hair),
        fill(crown, hat) + fill(band, mix(hat, "#000000", 0.3)) if crown else "",
    )
    tilt = f'<g transform="rotate({chance.randint(-7, 7)} 0 14)">'
    return "".join(
        (
            f"{tilt}{fill(behind, hair)}</g>",
            fill("M-32 54q0-29 12-31l14-5h12l14 5q12 2 12 31z", coat),
            fill("M-6 10h12v11L0 28l-6-7z", shadow),
            fill("M-7 17l7 11-6 4-7-11zM7 17L0 28l6 4 7-11z", mix(coat, "#ffffff", 0.2)),
            fill(chance.choice(NECKWEAR), cloth),
            f"{tilt}{''.join(head)}</g>",
        )
    )
