"""Line icons on a grid of 24, for the pages and for the cards' emblems."""

from functools import cache

from markupsafe import Markup

RING = "M12 3a9 9 0 1 0 .01 0"
PATHS = {
    "reticle": "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6",
    "suppress": "M3 9q3-4 6 0t6 0t6 0M3 16q3-4 6 0t6 0t6 0",
    "cross": "M6 6l12 12M18 6L6 18",
    "check": "M4 13l5 5L20 6",
    "box": "M5 5h14v14H5z",
    "shield": "M12 3l8 3v6q0 6-8 9q-8-3-8-9V6z",
    "range": "M3 12h18M7 8l-4 4 4 4M17 8l4 4-4 4",
    "heart": "M12 20Q3 14 3 9a4.5 4.5 0 0 1 9-1a4.5 4.5 0 0 1 9 1q0 5-9 11z",
    "bolt": "M13 2L5 14h6l-1 8 9-13h-6z",
    "star": "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4L12 17l-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
    "move": "M5 5l7 7-7 7M13 5l7 7-7 7",
    "arrow": "M4 12h16M14 6l6 6-6 6",
    "cards": "M9 3h11v15H9zM6 6L3 7l4 14 7-2",
    "ammo": "M5 21V9l2.5-6L10 9v12zM14 21V9l2.5-6L19 9v12zM5 17h5M14 17h5",
    "blast": "M12 2l2 6 6-3-3 6 5 3-6 1 1 7-5-5-5 5 1-7-6-2 5-3-2-6 5 4z",
    "clock": f"{RING}M12 7v5l4 2",
    "map": "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
    "flag": "M5 22V3M5 4h14l-3 4 3 4H5",
    "die": "M4 4h16v16H4zM8.5 8.5h.01M15.5 8.5h.01M12 12h.01M8.5 15.5h.01M15.5 15.5h.01",
    "aid": "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
    "cloud": "M7 17a4 4 0 0 1 0-8a5.5 5.5 0 0 1 10.5 1a3.5 3.5 0 0 1 0 7zM6 21h12",
    "stop": f"{RING}M6 6l12 12",
    "swerve": "M4 21v-7q0-6 7-6h9M15 3l5 5-5 5",
    "eye": "M2 12q10-13 20 0q-10 13-20 0zM12 9a3 3 0 1 0 .01 0",
    "warning": "M12 3l10 18H2zM12 10v5M12 18h.01",
    "mark": "M12 3l8 9-8 9-8-9z",
    "info": f"{RING}M12 11v6M12 7.5h.01",
    "skip": "M5 5l10 7-10 7zM19 5v14",
    "lock": "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
    "pack": "M5 21V10q0-4 7-4t7 4v11zM9 6V3h6v3M9 21v-6h6v6",
    "sound": "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9q2.5 3 0 6M18 6.5q5 5.5 0 11",
    "skull": "M8 21v-4q-4-1-4-6a8 8 0 0 1 16 0q0 5-4 6v4zM9 11v1M15 11v1M12 18v3",
}


@cache
def glyph(name: str) -> Markup:
    return Markup(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{PATHS[name]}"/></svg>')
