"""Draws a Location, Mission or Objective: a sky, the region's land and plants, and a landmark to suit its name."""

from random import Random
from typing import NamedTuple

from mission.cardgame.web.art import desert, landmarks
from mission.cardgame.web.art.brush import Subject, at, fill, hills, mix, named, sky, stroke, sun


class Light(NamedTuple):
    top: str
    horizon: str
    sun: str
    dark: str


class Land(NamedTuple):
    colour: str
    plant: str
    peaks: bool = False
    wet: bool = False
    dry: bool = False


NIGHT = Light("#101a3a", "#4a6496", "#eef0dc", "#090d1c")
DAWN = Light("#5a6aa0", "#ffcf9e", "#fff4d6", "#221f36")
DUSK = Light("#5c2a4a", "#ffa04d", "#ffe9b0", "#22101c")
DAY = Light("#5b9fc4", "#e4f0dc", "#fffdf0", "#14282a")
GOLD = Light("#5f9c9a", "#fbe6a2", "#fffbe6", "#1c2618")
MIST = Light("#7c949e", "#e4e8de", "#fafaf0", "#1e2a30")
GLARE = Light("#3f8fc0", "#fdf0cf", "#ffffff", "#3a1e14")
HAZE = Light("#d08a4a", "#ffe8b0", "#fffaf0", "#3a1a10")
LIGHTS = {"night|dark|moon|cold": NIGHT, "dawn|morning": DAWN, "winter|ice|snow|fog|mist|rain": MIST}

MARSH = Land("#5c8048", "reed", wet=True)
HIGHLANDS = Land("#587a68", "pine", peaks=True)
JUNGLE = Land("#2c7a48", "palm")
DESERT = Land("#e6ac5c", "scrub", dry=True)
SNOW = Land("#dbe8f0", "pine", peaks=True)
FIELDS = Land("#7a9448", "tree")
LANDS = {
    "winter|ice|snow|arctic|frozen": SNOW,
    "marsh|swamp|fen|delta": MARSH,
    "highland|mountain|alp|afghan": HIGHLANDS,
    "jungle|pacific|vietnam|island|south america": JUNGLE,
    "desert|drylands|middle east|africa|dune": DESERT,
}
PLANTS = {
    "reed": "M0 0q-1-9-6-15q5 4 7 10q0-10-1-15h-1v-6h2.5v6L2-5q2-8 7-12Q4-9 3 0z",
    "pine": "M-1 0v-3h-7l5-7h-3l4-7h-2l4-10 4 10H2l4 7H3l5 7H1v3z",
    "palm": "M-1 0q3-10 1-19q-6-2-10 4q1-7 8-6q-4-4-9-2q6-5 11 0q3-6 10-4q-6 1-8 5q8-1 10 7q-5-6-10-4q2 10 0 19z",
    "scrub": "M0 0l-7-6 6 3-3-7 5 6 2-7v7l6-4-5 8z",
    "tree": "M-1 0v-7a6 6 0 0 1-7-8a6 6 0 0 1 4-8a6 6 0 0 1 10 1a6 6 0 0 1 3 8a6 6 0 0 1-8 7v7z",
}
WOODS = {"wood|forest|carr|holt|grove|orchard|jungle|trees|thicket": True}


def landscape(subject: Subject, chance: Random) -> str:
    land = named(f"{subject.words} {subject.group}", LANDS) or Random(subject.group).choice((FIELDS, HIGHLANDS))
    skies = (GLARE, HAZE, DAWN, GLARE) if land.dry else (DAY, GOLD, DAWN, MIST, DAY, GOLD)
    usual = DUSK if subject.kind == "objective" else chance.choice(skies)
    light = named(subject.words, LIGHTS) or usual
    landmark = named(subject.words, desert.BY_NAME | landmarks.BY_NAME if land.dry else landmarks.BY_NAME)
    ground = mix(land.colour, light.dark, 0.55 if light in (NIGHT, DUSK) else 0.15)
    far, near = mix(ground, light.horizon, 0.55), mix(ground, light.horizon, 0.25)
    sun_x = chance.choice((chance.randint(44, 56), chance.randint(112, 140)))
    parts = [
        sky(light.top, light.horizon, 54),
        _weather(chance, light),
        sun(sun_x, chance.randint(24, 34), 7, light.sun),
    ]
    if land.dry:
        parts += [desert.mesas(chance, mix(far, "#b0604a", 0.4)), desert.dunes(chance, near)]
    else:
        parts.append(_peaks(chance, mix(far, light.top, 0.35), light.sun) if land.peaks else hills(chance, 54, 13, far))
        parts.append(hills(chance, 60, 9, near))
    if named(subject.words, WOODS):
        tree = "tree" if land.plant in ("reed", "scrub") else land.plant
        parts += [_plants(chance, tree, range(0, 165, 11), 62, 1.1, mix(ground, light.dark, 0.2))]
        parts += [_plants(chance, tree, range(8, 165, 24), 70, 1.7, mix(ground, light.dark, 0.55))]
    if (landmark and landmark.afloat) or (land.wet and not landmark):
        parts.append(_water(chance, light, sun_x))
    else:
        parts.append(hills(chance, 66, 3, ground))
    if landmark:
        parts.append(at(chance.randint(76, 88), 67, 0.92, built(landmark, light.dark, near), sun_x < 80))
    if subject.group == "drylands":
        parts.append(desert.railway(mix(ground, light.dark, 0.8)))
    front = mix(ground, light.dark, 0.78)
    edges = [*range(2, 30, 8), *range(134, 162, 8)] if landmark or land.plant != "reed" else [*range(2, 162, 9)]
    parts += [hills(chance, 85, 8, front), _plants(chance, land.plant, edges, 84, 1.15, front)]
    return "".join(parts)


def built(landmark: landmarks.Landmark, dark: str, light: str) -> str:
    return (
        fill(landmark.shade, mix(dark, light, 0.1))
        + fill(landmark.lit, mix(dark, light, 0.5))
        + stroke(landmark.lines, dark, 1.1)
        + fill(landmark.lamps, "#ffd772", 0.92)
    )


def _weather(chance: Random, light: Light) -> str:
    if light is NIGHT:
        stars = "".join(f"M{chance.randint(2, 158)} {chance.randint(2, 42)}h.1" for _ in range(26))
        return stroke(stars, light.sun, 0.9, 0.8)
    clouds = "".join(
        f"M{chance.randint(-10, 140)} {y}h{chance.randint(16, 34)}m-12 3h{chance.randint(12, 24)}" for y in (13, 22, 33)
    )
    x, y = chance.randint(60, 120), chance.randint(14, 22)
    birds = f"M{x} {y}q2-2 3 1q1-3 3-1m4 4q1.5-1.5 2 1q1-2.5 2.5-1"
    return stroke(clouds, light.sun, 3, 0.28) + stroke(birds, light.dark, 0.6, 0.7)


def _peaks(chance: Random, colour: str, snow: str) -> str:
    parts = []
    for middle in chance.sample((8, 46, 84, 122, 156), 5):
        x, y = middle + chance.randint(-8, 8), chance.randint(18, 38)
        parts.append(fill(f"M{x} {y}l48 52h-96z", colour))
        parts.append(fill(f"M{x} {y}l9 10-5-2-3 4-4-4-6 2z", snow, 0.85))
        parts.append(fill(f"M{x} {y}l48 52h-40l-10-30 4-8z", "#000000", 0.12))
    return "".join(parts)


def _water(chance: Random, light: Light, sun_x: int) -> str:
    ripples = "".join(f"M{chance.randint(0, 150)} {y}h{chance.randint(8, 22)}" for y in range(65, 84, 3))
    glitter = "".join(f"M{sun_x - half} {y}h{2 * half}" for y, half in ((64, 9), (67, 5), (70, 7), (74, 3)))
    return (
        fill("M0 61h160v29H0z", mix(light.top, light.horizon, 0.5))
        + fill("M0 72h160v18H0z", light.top, 0.35)
        + stroke(ripples, light.dark, 0.6, 0.3)
        + stroke(glitter, light.sun, 1, 0.8)
    )


def _plants(chance: Random, plant: str, places: range | list[int], foot: int, size: float, colour: str) -> str:
    shape = f'<path d="{PLANTS[plant]}"/>'
    drawn = (
        at(x + chance.randint(-3, 3), foot + chance.randint(0, 3), size * chance.uniform(0.7, 1.25), shape, x % 3 == 0)
        for x in places
    )
    return f'<g fill="{colour}">{"".join(drawn)}</g>'
