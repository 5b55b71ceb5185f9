"""The basic SVG shapes from which every picture is made."""

import re
from collections.abc import Mapping
from math import cos, sin, tau
from random import Random
from typing import NamedTuple, TypeVar

WIDTH, HEIGHT = 160, 90
T = TypeVar("T")


class Subject(NamedTuple):
    """The facts about a card that decide its picture."""

    kind: str
    id: str
    words: str  # Its name and traits, in lower case.
    group: str  # Its region or Hostile deck.
    deeds: tuple[str, ...]  # The kinds of its effects.
    figures: int
    role: str = ""  # What a Hostile does, which gives its outline.


def named(words: str, table: Mapping[str, T]) -> T | None:
    """Returns the first entry whose pattern matches the start of one of the card's words."""
    return next((entry for pattern, entry in table.items() if re.search(rf"\b(?:{pattern})", words)), None)


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (theirs - own) * share) for own, theirs in pairs).hex()


def fill(path: str, colour: str, opacity: float = 1) -> str:
    faded = f' opacity="{opacity}"' if opacity < 1 else ""
    return f'<path d="{path}" fill="{colour}"{faded}/>' if path else ""


def stroke(path: str, colour: str, width: float = 1, opacity: float = 1) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" opacity="{opacity}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def disc(x: float, y: float, radius: float, colour: str, opacity: float = 1) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius}" fill="{colour}" opacity="{opacity}"/>'


def at(x: float, y: float, scale: float, body: str, mirrored: bool = False) -> str:
    return (
        f'<g transform="translate({x:.0f} {y:.0f}) scale({-scale if mirrored else scale:.2f} {scale:.2f})">{body}</g>'
    )


def sky(top: str, bottom: str, horizon: int = 60, bands: int = 8) -> str:
    """Draws the sky in flat bands. A gradient would need an id, which must be unique on the page."""
    return "".join(
        fill(f"M0 {horizon * band // bands}H{WIDTH}V{HEIGHT}H0z", mix(top, bottom, band / (bands - 1)))
        for band in range(bands)
    )


def sun(x: float, y: float, radius: int, colour: str) -> str:
    return disc(x, y, radius * 2.4, colour, 0.1) + disc(x, y, radius * 1.6, colour, 0.18) + disc(x, y, radius, colour)


def hills(chance: Random, level: int, rise: int, colour: str) -> str:
    heights = [level - chance.randint(0, rise) for _ in range(5)]
    curves = "".join(f"S{40 * step - 18} {y} {40 * step} {y}" for step, y in enumerate(heights[1:], 1))
    return fill(f"M0 {HEIGHT}V{heights[0]}{curves}V{HEIGHT}z", colour)


def rays(colour: str, opacity: float = 0.1) -> str:
    """A sunburst from the middle."""
    points = [f"{80 + 120 * cos(tau * step / 28):.0f} {45 + 120 * sin(tau * step / 28):.0f}" for step in range(28)]
    return fill("".join(f"M80 45L{points[step]} {points[step + 1]}z" for step in range(0, 28, 2)), colour, opacity)
