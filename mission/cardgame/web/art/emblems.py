"""Action cards, skills and Events: a badge for what the card does, over a far horizon."""

from random import Random

from mission.cardgame.web.art.brush import Subject, at, disc, fill, hills, mix, rays, sky, stroke
from mission.cardgame.web.icons import PATHS

FIRE, GUARD, GROUND, SUPPLY, OMEN = "#b8502c", "#34689a", "#3c8058", "#a8802c", "#6a3c84"
BY_EFFECT = {
    "attack": ("reticle", FIRE),
    "cover-roll": ("eye", FIRE),
    "ignore": ("eye", GROUND),
    "fix-roll": ("die", FIRE),
    "hits": ("blast", FIRE),
    "suppress": ("suppress", FIRE),
    "cover": ("shield", GUARD),
    "cancel": ("stop", GUARD),
    "spare": ("stop", GUARD),
    "redirect": ("swerve", GUARD),
    "shield": ("cloud", GUARD),
    "heal": ("aid", GUARD),
    "healing": ("aid", GUARD),
    "remove-suppress": ("heart", GUARD),
    "stop-reinforcements": ("lock", GUARD),
    "movement": ("move", GROUND),
    "entrance": ("move", GROUND),
    "lower-entrance": ("flag", GROUND),
    "fetch-location": ("map", GROUND),
    "timer": ("clock", GROUND),
    "grant": ("bolt", SUPPLY),
    "actions": ("bolt", SUPPLY),
    "draw": ("cards", SUPPLY),
    "hand-size": ("cards", SUPPLY),
    "gain-ammo": ("ammo", SUPPLY),
    "gain-xp": ("star", SUPPLY),
    "roll": ("die", SUPPLY),
    "environ": ("cloud", GUARD),
    "counter": ("heart", GUARD),
    "prevent": ("shield", GUARD),
    "hold": ("stop", GUARD),
    "discard-hostile": ("skip", GROUND),
    "test": ("lock", SUPPLY),
    "spray": ("blast", FIRE),
    "hazard": ("skull", FIRE),
    "wound": ("skull", FIRE),
    "take-suppress": ("suppress", FIRE),
}


def emblem(subject: Subject, chance: Random) -> str:
    plain = ("warning", OMEN) if subject.kind == "event" else ("star", SUPPLY)
    sign, colour = next((BY_EFFECT[deed] for deed in subject.deeds if deed in BY_EFFECT), plain)
    colour = mix(OMEN if subject.kind == "event" else colour, chance.choice((FIRE, GUARD, GROUND, SUPPLY)), 0.14)
    dark, pale = mix(colour, "#000000", 0.62), mix(colour, "#fff6dc", 0.88)
    if subject.kind == "skill":
        badge = fill("M80 19l23 7v22q0 16-23 25q-23-9-23-25V26z", pale) + fill(
            "M80 22l20 6v20q0 14-20 22q-20-8-20-22V28z", dark
        )
    else:
        badge = disc(80, 45, 21, pale) + disc(80, 45, 19, dark)
    return (
        sky(mix(colour, "#000000", 0.25), mix(colour, "#ffe9b8", 0.45), 70)
        + rays("#fff6dc", 0.13)
        + hills(chance, 62, 14, mix(colour, "#000000", 0.25))
        + hills(chance, 74, 12, dark)
        + badge
        + at(67, 32, 1.08, stroke(PATHS[sign], pale, 2))
    )
