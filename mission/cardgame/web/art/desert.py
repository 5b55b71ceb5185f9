"""Dry country: mesas, dunes, a railway, and landmarks that need no water."""

from random import Random

from mission.cardgame.web.art import landmarks
from mission.cardgame.web.art.brush import fill, mix, stroke
from mission.cardgame.web.art.landmarks import Landmark

WELL = Landmark(
    "M-16 0v-12h32V0zM-14-12v-22h3v22zM11-12v-22h3v22zM-20-33l20-10 20 10zM24 0v-6h24v6z",
    "M4-12h12V0H4zM0-43l20 10H0zM24-7h24v2H24z",
    "M-3-10h6v6h-6z",
    "M-12-27h30v5M0-27v9M-2-10q2-5 4 0",
)
WATER_TOWER = Landmark(
    "M-15-26v-17l15-8 15 8v17z",
    "M0-51l15 8v17H5v-17z",
    "",
    "M-13-26l-5 26M13-26l5 26M-13-26l28 13-33 13M13-26l-28 13 33 13M15-31h12v9",
)
TRAIN = Landmark(
    "M8-4v-26h14v8h16v-10h-2v-3h9v3h-2v10h4v12l6 8H46a4 4 0 0 1-8 0h-4a6 6 0 0 1-12 0h-2a6 6 0 0 1-12-2z"
    "M-22-7q-5-8 0-15H1q5 7 0 15h6v3H1a4 4 0 0 1-8 0h-7a4 4 0 0 1-8 0h-7a4 4 0 0 1-8 0h-7a4 4 0 0 1-8 0v-3"
    "q-5-8 0-15h23q5 7 0 15z",
    "M-23-21H2l1 4h-27zM-53-21h25l1 4h-27zM22-22h25v4H22z",
    "M11-26h7v7h-7zM47-19h2v4h-2z",
    "M-70 0H70M-13-23h5M-43-23h5",
)
RAILCAR = Landmark(
    "M-36-5v-17q0-4 5-4h58q7 0 9 10v11h-6a5 5 0 0 1-10 0h-40a5 5 0 0 1-10 0z",
    "M-36-12h72v3h-72zM-31-28h56v2h-56z",
    "M-30-22h8v7h-8zM-18-22h8v7h-8zM-6-22h8v7h-8zM6-22h8v7H6zM22-22h7l3 7H22z",
    "M-70 0H70",
)
HALT = Landmark(
    "M-40 0v-3h12v-17h-4l4-7H4l22 8v2H2v14h34v3zM34-3v-37h2v37zM36-39l12-4 1 3-13 4z",
    "M-32-20l4-7H4l22 8z",
    "M-23-15h5v6h-5zM-11-15h6v12h-6zM31-36h3v3h-3z",
    "M22-17v14M7-7h11M8-7v4M17-7v4",
)
SHED = Landmark(
    "M-40 0v-22l16-12v-4h8v3l4-3 28 16h26l4 8V0z",
    "M-12-38l28 16h26l4 8H8zM-33 0v-14q8-10 16 0V0zM-12 0v-14q8-10 16 0V0z",
    "M20-10h5v5h-5zM32-10h5v5h-5z",
    "M-29 0l-8 7M-21 0l-2 7M-8 0l2 7M0 0l8 7",
)
TRESTLE = Landmark(
    "M-90 8v-34h34L-38 8zM90 8v-34H56L38 8zM-60-27H60v3H-60z",
    "M-90-26h34l3 5h-37zM90-26H56l-3 5h37z",
    "",
    "M-36-24V6l18-30V6L0-24V6l18-30V6l18-30V6M-46-9h92M-36-24l18 30M-18-24L0 6M0-24L18 6M18-24L36 6",
)
DERRICK = Landmark(
    "M14 0v-12h18V0zM-46 0v-5h24v5z",
    "M25-12h7V0h-7zM-46-6h24v2h-24z",
    "M17-9a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "M-14 0l9-48h6l9 48M-12-10H8l-18-12H6l-14-12H4l-9-14M-2-48V0M8-6h6M-14-8h-12v3",
)
OFFICE = Landmark(
    "M-42 0v-20h24v-10l18-10 18 10v10h24V0z",
    "M-18-30l18-10 18 10zM-14-27h3V0h-3zM-6-27h3V0h-3zM3-27h3V0H3zM11-27h3V0h-3zM-44-22h26v2h-26zM18-22h26v2H18z",
    "M-37-15h4v7h-4zM-28-15h4v7h-4zM24-15h4v7h-4zM33-15h4v7h-4z",
    "M0-40v-11l9 2-9 3",
)
ROOFTOPS = Landmark(
    "M-52 0l6-4v-12h18v7h6v-17h20v12h5v-8q9-14 18 0v12h6v-7h17v13l10 4z",
    "M-9-26h7v18h-7zM12-29q5 0 9 7v14h-9zM-60 1q22-14 44-5q26-12 44-2q14-2 30 7z",
    "M-41-13h3v4h-3zM-18-21h3v5h-3zM32-14h3v4h-3z",
)
PALMS = Landmark(
    "M-19 0q6-20 2-36q-10-4-18 6q2-12 15-10q-7-7-15-4q10-8 19 1q6-10 17-6q-10 2-13 8q13-1 16 12q-8-10-17-7q4 18-1 36z"
    "M18 0q-3-14 2-25q-8-2-13 5q1-9 11-8q-4-6-11-4q8-5 14 1q5-7 13-4q-7 1-10 6q10 0 12 9q-6-7-13-5q-4 11-1 25z",
    "M-34 3q34-9 68 0q-34 8-68 0z",
)
STRANDED = landmarks.BOAT._replace(afloat=False, lamps="")

# These are tried before the usual landmarks, some of which stand in water.
BY_NAME = {
    "well|cistern": WELL,
    "water tower|water run": WATER_TOWER,
    "train": TRAIN,
    "railcar": RAILCAR,
    "stop|station|halt|line": HALT,
    "shed": SHED,
    "trestle": TRESTLE,
    "bore|derrick": DERRICK,
    "office": OFFICE,
    "town|village": ROOFTOPS,
    "palm|oasis": PALMS,
    "river|wadi": STRANDED,
    "cutting": landmarks.CLIFFS,
}


def mesas(chance: Random, colour: str) -> str:
    parts = []
    for middle in chance.sample((14, 58, 104, 146), 3):
        x, y, top = middle + chance.randint(-10, 10), chance.randint(36, 46), chance.randint(8, 24)
        parts.append(fill(f"M{x - 17} 60l14-9 2 {y - 51}h{top}l2 {51 - y} 14 9z", colour))
        parts.append(fill(f"M{x + top - 5} {y}h4l2 {51 - y} 14 9h-14z", "#000000", 0.1))
    return "".join(parts) + fill("M0 56h160v34H0z", colour)


def dunes(chance: Random, colour: str) -> str:
    """Draws dunes, each with a sharp crest and a slope in shadow."""
    parts = []
    for middle in chance.sample((16, 80, 140), 3):
        x, y = middle + chance.randint(-14, 14), chance.randint(47, 54)
        parts.append(fill(f"M{x - 56} 68Q{x - 22} {y + 6} {x} {y}Q{x + 18} {y + 12} {x + 48} 68z", colour))
        lee = f"M{x} {y}q-4 7 4 10t-4 {58 - y}h48Q{x + 18} {y + 12} {x} {y}z"
        parts.append(fill(lee, mix(colour, "#6a2c1c", 0.35)))
    return "".join(parts)


def railway(colour: str) -> str:
    """Draws a railway and its telegraph poles along the bottom of the picture."""
    sleepers = "".join(f"M{x} 71l-3 5" for x in range(4, 166, 6))
    poles = "".join(f"M{x} 71v-22m-3 2h6" for x in (12, 148))
    return stroke(sleepers, colour, 1.2, 0.5) + stroke(f"M0 72h160M0 75h160{poles}", colour, 0.8, 0.9)
