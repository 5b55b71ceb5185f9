"""Weapons and equipment, laid out on canvas."""

from random import Random
from typing import NamedTuple

from mission.cardgame.web.art.brush import Subject, at, disc, fill, mix, named, sky, stroke


class Thing(NamedTuple):
    steel: str  # SVG paths, centred on the origin, and at most 130 wide and 56 high.
    wood: str = ""
    bright: str = ""


STOCK = "M-62-1l26-3 6-2h50v6h-46l-6 6-5-2-25 9z"
CARBINE = Thing("M-32-9h36v2h50v-4h2v4h4v3H4v4h-8l3 17-8 1-4-18h-5v6h-9v-2h7v-4h-12z", STOCK, "M-20-8h14v2h-14z")
RIFLE = Thing("M-30-8H62v-2h2v5H-30zM-26 0h11v6h-11V4h9V2h-9z", STOCK + "M20-6h22v4l-22 2z", "M-20-8h3v7h-3z")
SCOPED = RIFLE._replace(steel=RIFLE.steel + "M-32-17l10 1h18l12-2v8l-12-2v4h-3v-4h-12v4h-3v-4l-10 1z")
SHOTGUN = Thing("M-32-9h92v3H-8v1h68v3H-32zM-28 0h11v6h-11V4h9V2h-9z", STOCK, "M-30-8h16v6h-16z")
MACHINE_GUN = Thing(
    "M-36-11H6v2h32v2h20l6-2v7l-6-2H38v2l9 23h-2L36-1l-7 22h-2l6-23H6v3h-4v16h-18V1h-8l-3 13h-7l2-13h-4z",
    "M-62-8h26v8l-26 7z",
    "M10-7h3v3h-3zM17-7h3v3h-3zM24-7h3v3h-3zM31-7h3v3h-3zM-13 5h12v2h-12z",
)
SMALL_GUN = Thing(
    "M-22-12h46v3h16v4H24v4H12v26H5V-1h-14l-4 16h-8l3-16h-4v-5h-22v14h-3v-17h25z",
    "M-19 1h8l-3 13h-6z",
    "M-4-10h14v3H-4z",
)
PISTOL = Thing(
    "M-26-18h54v-2h3v2h2v11H4v10H-10V1H2v-8H-9l-6 28h-16l7-26-5-4z",
    "M-22-4h10l-5 22h-10z",
    "M-22-16h2v6h-2zM-18-16h2v6h-2z",
)
TUBE = Thing(
    "M-60-11l10 3h84l6-4h10l14 8-14 8H40l-6-4H12v15H6V0h-14v13h-6V0h-36l-10 3zM0-8v-8h4v8z",
    "M-40-9h24V1h-24z",
    "M42-12h3V4h-3z",
)
MORTAR = Thing(
    "M-22 20L14-26l9 7L6 3l16 22h-4L3 7l-15 18h8v3h-28v-3h10z", "M-10 3l9-11 9 7-9 11z", "M12-24l9 7-2 2-9-7z"
)
GRENADE = Thing(
    "M-5-24H7q12 6 14 32h-3Q14-14 6-18v5q10 6 10 19q0 18-16 18T-16 6q0-13 11-19z",
    "M-15-1h30v3h-30zM-15 10h30v3h-30zM-2-12h3v36h-3z",
    "M-6-21a7 7 0 1 0 0 .1h-2a5 5 0 1 1 0-.1z",
)
KEG = Thing(
    "M-20-12h40v4h-40zM-20 12h40v4h-40zM-1-20q0-10 14-9v2q-12-1-12 7z",
    "M-16-20h32q10 22 0 44h-32q-10-22 0-44z",
    "M16-35l2 5 5 1-5 2-1 5-2-5-5-1 5-2z",
)
BLADE = Thing("M-14-12h4v22h-4z", "M-48-6h34V4h-34q-4-5 0-10z", "M-10-6h46l18-4Q46 6 24 6h-34z")
FIST = Thing(
    "M-40-12h14v30h-14z",
    "M-26-10l14-8h26q8 0 8 5q5 1 4 7q4 3 1 8q3 5-2 8q1 8-8 9h-29l-14-4z",
    "M6-10h16v1H6zM6-1h20v1H6zM6 8h18v1H6z",
)
KIT = Thing("M-12-16v-8h24v8H8v-4H-8v4z", "M-28-16h56l3 4v32l-3 4h-56l-3-4v-32z", "M-4-8h8v8h8v8H4v8h-8V8h-8V0h8z")
VEST = Thing(
    "M-18 4h10v14h-10zM-5 4H5v14H-5zM8 4h10v14H8z",
    "M-18-26h9q9 14 18 0h9q0 16 6 18v34h-48V-8q6-2 6-18z",
    "M-8-8H8v3H-8z",
)
HOOK = Thing(
    "M-2-18h4v34q14 2 16-12h-4l7-9 4 10h-3Q20 24 0 24T-22 5h-3l4-10 7 9h-4q2 14 16 12z",
    "M0-22q30-10 50 14l-2 2Q28-27 1-19z",
    "M-5-21a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
)
OPTIC = Thing("M-42-9l18 3h36l16-6h14v24H28L12 6H8v10H2V6h-14v10h-6V6h-6l-18 3zM-8-6v-7h8v7z", "", "M40-10h4v20h-4z")
CAN = Thing(
    "M-12-14h24v38h-24zM-5-21H5v7H-5z", "M-12-2h24v12h-24z", "M4-24a7 7 0 0 1 10-6a9 9 0 0 1 17 0a6 6 0 0 1 2 11H12z"
)
PACK = Thing(
    "M-13-14h4v24h-4zM9-14h4v24H9zM-28 2h6v18h-6zM22 2h6v18h-6z",
    "M-22-12q0-12 22-12t22 12v36h-44z",
    "M-14 4h6v4h-6zM8 4h6v4H8z",
)
MAUL = Thing("M30-26l10-2v14h3v24h-3v16l-10-2V10h-3v-24h3z", "M-56-5H50v7H-56q-4-4 0-7z", "M33-12h4V8h-4z")
BURNER = Thing(
    "M-26-14q20-16 26 6h34l8-3v9l-8-3H-3q-5-18-21-7zM-44-24h10v6h-10z",
    "M-54-12q0-7 15-7t15 7v34h-30z",
    "M44-7q10-12 22-8q-6 3-2 8q-4 5 2 9q-12 3-22-9z",
)
REST = Thing("", "M-2 28V-8l-14-18 4-2L0-13l12-15 4 2L2-8v36z", "M-4-8h8v2h-8zM-4-4h8v2h-8z")
HAT = Thing("M-19-2h38l1 6h-40z", "M-48 10q10-8 28-8l4-20q16-6 32 0l4 20q18 0 28 8q-48 14-96 0z")
SKIN = Thing(
    "M14-20l8-7 6 6-7 8zM-24-4q8-34 38-16l-1 2q-28-16-35 15z",
    "M-30 4q4-14 24-12q12 0 19-12l8 8q-6 8-2 18q2 20-26 20T-30 4z",
    "M-22 6q8 12 28 10v1q-20 3-29-10z",
)

WEAPONS = {
    "maul|hammer": MAUL,
    "burner|flame": BURNER,
    "guard's gun": SHOTGUN,
    "launcher|rocket|rpg|bazooka|stovepipe|panzer": TUBE,
    "mortar": MORTAR,
    "unarmed": FIST,
    "grenade|thrown": GRENADE,
    "charge|keg|demo|explosive|satchel|mine": KEG,
    "melee|knife|bayonet|machete|sword": BLADE,
    "pistol|revolver": PISTOL,
    "sniper|long|scope": SCOPED,
    "shotgun|duck": SHOTGUN,
    "smg|sub|swift": SMALL_GUN,
    "machine|mg|gun": MACHINE_GUN,
    "rifle": RIFLE,
}
EQUIPMENT = {
    "rest|bipod": REST,
    "hat": HAT,
    "goatskin|water": SKIN,
    "medic|aid|bandage": KIT,
    "vest|armou?r|plate": VEST,
    "grapnel|hook|rope": HOOK,
    "optic|sight|scope|binocular": OPTIC,
    "smoke|pot|flare|canteen": CAN,
}


def weapon(subject: Subject, chance: Random) -> str:
    return _laid_out(named(subject.words, WEAPONS) or CARBINE, chance.choice(("#a8a07c", "#9aa484", "#b09c78")))


def equipment(subject: Subject, chance: Random) -> str:
    return _laid_out(named(subject.words, EQUIPMENT) or PACK, chance.choice(("#8ca4a0", "#94a0ac", "#98a890")))


def _laid_out(thing: Thing, canvas: str) -> str:
    weave = "".join(f"M{x} 0v90" for x in range(10, 160, 14)) + "".join(f"M0 {y}h160" for y in range(3, 90, 14))
    return (
        sky(canvas, mix(canvas, "#000000", 0.25), 90)
        + stroke(weave, "#000000", 0.4, 0.12)
        + disc(80, 45, 38, "#fff8e0", 0.25)
        + at(82, 48, 1.05, fill(thing.wood, "#000000", 0.2) + fill(thing.steel, "#000000", 0.2))
        + at(80, 45, 1.05, fill(thing.wood, "#7c4a28") + fill(thing.steel, "#252b2e") + fill(thing.bright, "#e8e4d4"))
    )
