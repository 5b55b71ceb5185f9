"""Buildings and other landmarks. Each has the middle of its base at the origin, and is at most 90 by 50."""

from typing import NamedTuple


class Landmark(NamedTuple):
    shade: str  # Paths: the whole silhouette, the faces that catch the light, lamps, and thin lines.
    lit: str = ""
    lamps: str = ""
    lines: str = ""
    afloat: bool = False


COTTAGE = Landmark(
    "M-22 0v-15h-3l9-13h19v-6h4v6h6l9 13h-3v4h11l4 5v6z",
    "M-25-15l9-13h29l-9 13zM19-11h11l4 5H19z",
    "M-16-11h4v5h-4zM-5-11h4v5h-4zM11-20h3v4h-3zM10-9h5v9h-5z",
)
VILLAGE = Landmark(
    "M-44 0v-12l9-9 9 9v2h5v-11l5-9h18l6 9v7h4v-16l8-10 8 10v19h4l4-6h11l4 6V0z",
    "M-21-21l5-9H2l-5 9zM32-11l4-6h11l4 6zM20-40l8 10V0h-8zM-35-21l9 9V0h-9z",
    "M-41-10h3v4h-3zM-17-16h3v5h-3zM-9-16h3v5h-3zM15-27h3v5h-3zM37-8h3v4h-3zM1-8h4v8H1z",
)
MARKET = Landmark(
    "M-40 0v-16h-3l6-9h23l6 9h-3V0h-2v-15h-25v8h25v7zM0 0v-19h-3l7-10h28l7 10h-3V0h-2v-18H2v10h32v8z",
    "M-43-16l6-9h5l-3 9zM-29-16l1-9h5l1 9zM-16-16l-3-9h5l6 9z"
    "M-3-19l7-10h5l-3 10zM14-19l1-10h6l1 10zM30-19l-3-10h5l7 10z",
    "M-27-14h3v4h-3zM10-17h3v4h-3zM24-17h3v4h-3z",
)
CHURCH = Landmark(
    "M-24 0v-29l7-19 7 19v7h30l7 10V0z",
    "M-17-48l7 19V0h-7zM-10-22h30l7 10h-37z",
    "M-22-24q2-4 4 0v4h-4zM-3-8q2-4 4 0v5h-4zM7-8q2-4 4 0v5H7zM17-8q2-4 4 0v5h-4z",
    "M-17-48v-5m-2 2h4",
)
WINDMILL = Landmark(
    "M-11 0l5-29q6-9 12 0l5 29h3v-7l6-5 7 5v7zM-3-34l-16-16-5 5 15 12zM3-35l16-15 4 6-15 11z"
    "M3-29l17 15 4-6-16-11zM-3-29l-16 16-5-5 15-13z",
    "M1-27h5l5 27H3z",
    "M-4-18h3v4h-3zM-5-7h4v7h-4z",
    "M-19-50L20-14M19-50l-38 37",
)
FORT = Landmark(
    "M-42 0l2-30h4v3h3v-3h4v3h3v-3h4v14h11v-24h4v3h5v-3h4v3h5v-3h4v24h11v-11h4v3h3v-3h4v3h3v-3h4L42 0z",
    "M2-37h5v-3h4V0H2zM-29-27h3v-3h4V0h-7zM33-24h3v-3h4L42 0h-9z",
    "M-6-30h2v6h-2zM-35-21h2v5h-2zM26-18h2v5h-2zM-7 0v-7q3-6 7 0v7z",
    "M0-40v-11l9 2-9 3",
)
BRIDGE = Landmark(
    "M-80 4v-28H80V4H66v-12q-11-19-22 0V4h-7v-12q-11-19-22 0V4H8v-12q-11-19-22 0V4h-7v-12q-11-19-22 0V4h-7v-12"
    "q-11-19-22 0V4z",
    "M-80-26H80v3H-80z",
    "M-19-35h3v3h-3zM39-35h3v3h-3z",
    "M-17.5-26v-7M40.5-26v-7",
    afloat=True,
)
SPAN = Landmark(
    "M-80 8v-32l26 2 8 8-3 9 8 13zM80 8v-34l-25 3-9 10 4 9-7 12z",
    "M-80-24l26 2 8 8-34-5zM80-26l-25 3-9 10 34-8z",
    "",
    "M-54-22v-16Q0-10 55-39v16Q0-6-54-22M-36-30v12M-18-26v11M0-24v10M18-26v11M36-31v12",
    afloat=True,
)
SLUICE = Landmark(
    "M-46 3v-12h22v-22h6v4h36v-4h6v22h22V3H18v-25H3V3h-6v-25h-15V3z",
    "M-17-18h13V0h-13zM4-18h13V0H4zM-46-11h22v3h-22zM24-11h22v3H24z",
    "M-22-35h2v3h-2zM20-35h2v3h-2z",
    "M0-27v-11m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0h10",
    afloat=True,
)
BOAT = Landmark(
    "M-40-15l12 3H8v-12h18v12h16L34 2h-62zM13-24v-8h5v8z",
    "M-40-15l12 3h70l-2 3h-69zM6-26h22v3H6z",
    "M11-20h4v4h-4zM19-20h4v4h-4z",
    "M-12-12v-33l-26 30M-12-45L8-24M-12-20h16",
    afloat=True,
)
TANKS = Landmark(
    "M-42 0v-20q14-7 28 0V0h4v-28q16-8 32 0V0h4v-14q9-5 18 0V0z",
    "M-24-23q5 0 10 3V0h-10zM10-32q6 0 12 4V0H10zM37-16l7 2V0h-7z",
    "M-42-13h28v2h-28zM-10-19h32v2h-32z",
    "M-14-7h4M22-7h4M-4-31v-10h3v10",
)
MAST = Landmark(
    "M12 0v-11l10-5 10 5V0z",
    "M22-16l10 5V0H22z",
    "M15-9h4v4h-4zM-8-52h4v4h-4z",
    "M-16 0l10-48L4 0l-18-10H2l-14-10H0l-10-10h8l-6-9M-6-40L-42 0M-15-55q-4 5 0 10M3-55q4 5 0 10",
)
BEACON = Landmark(
    "M-22 0l7-6h6l4-29h-3v-2h3v-8l5-5 5 5v8h3v2H5l4 29h7l8 6z",
    "M0-35h5l4 29H1z",
    "M-3-44h6v6h-6zM7-42l38-7v14zM-7-42l-30-5v11z",
)
TUNNEL = Landmark(
    "M-62 0l20-22 18-8 14-10 22 4 16 12 18 8L64 0z",
    "M-19 0v-14q19-26 38 0V0h-5v-13q-14-20-28 0V0zM12-36l16 12 18 8L64 0 30-14z",
    "M-3 0v-4q3-5 6 0v4z",
)
CLIFFS = Landmark(
    "M-80 6v-54l24 3 12 12 10 3 4 16L-16 6zM80 6v-58l-22 6-14 14-8 2-6 18L14 6z",
    "M-56-45l12 12 10 3 4 16L-16 6h-14l-12-22zM80-52l-22 6-14 14 36-10z",
)
ROCKS = Landmark(
    "M-46 0l6-12 12-3 6 7 8-18 16-6 14 14 3 10 9-5 12 4 5 9z",
    "M2-32l14 14 3 10L6-4zM-28-15l6 7-7 6zM28-13l12 4 5 9H32z",
)
PLANE = Landmark(
    "M-40-6l-5-20h7l9 13 44-5q20 0 24 12L36 0h-40zM2-14l-22-26h9l29 24zM4-4l-18 10h14L18-3z",
    "M-20-40h9l29 24h-8zM-29-13l44-5 6 1-49 7z",
    "M22-15q8 0 12 6H22z",
)
TRUCK = Landmark(
    "M-34-6v-18q0-4 4-4H6v18h3v-14h13l6 9h8v9h-4a6 6 0 0 1-12 0h-32a6 6 0 0 1-12 0z",
    "M-34-24q0-4 4-4H6v14h-40z",
    "M12-22h9l4 7H12zM34-13h3v3h-3z",
)
CANNON = Landmark(
    "M-36 0l26-13-4-13 14-2 4 5 36-17 2 4-34 20 2 7a10 10 0 1 1-19 2L-28 0z",
    "M-14-26l14-2 6 12-15 2zM-4-6a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
)
BUNKER = Landmark(
    "M-42 0l10-8 4-14q28-12 56 0l4 14 10 8z",
    "M-28-22q28-12 56 0l1 4h-58z",
    "M-18-15h14v3h-14zM4-15h14v3H4z",
    "M-56 0l8-10m0 10l-8-10M48 0l8-10m0 10l-8-10",
)
TENTS = Landmark(
    "M-36 0l14-20h20L12 0zM14 0l10-14h12L46 0z",
    "M-22-20h20L12 0H-8zM24-14h12L46 0H34z",
    "M-26 0l4-11 4 11z",
    "M-44 0v-32l11 3-11 4",
)
SIGNPOST = Landmark(
    "M-1 0v-34h3V0zM2-32h16l4 3-4 3H2zM-1-24h-15l-4 3 4 3h15z",
    "M-5-2H6l34 30h-70z",
    "",
    "M26 0v-8m12 10v-9m14 12v-11M26-6l26 1M-22 0v-7m-13 9v-9M-22-5l-13 1",
)

BY_NAME = {
    r"wind|\w*mill": WINDMILL,
    "church|chapel|temple|mosque|shrine|abbey": CHURCH,
    "wire bridge|rope|gorge|ravine|chasm": SPAN,
    "bridge|viaduct|causeway|culvert|aqueduct|crossing": BRIDGE,
    "sluice|dam|weir|gate": SLUICE,
    r"boat|barge|hulk|ferry|ship|dock|harbou?r|staithe|skiff|river|\w*boat": BOAT,
    "depot|oil|fuel|refinery|factory|silo": TANKS,
    "radio|mast|radar|antenna|comm|tower": MAST,
    "beacon|light|buoy": BEACON,
    "tunnel|mine|cave": TUNNEL,
    "quarry|pass|canyon|cliff|valley": CLIFFS,
    "scree|ridge|rock|boulder|rubble|ruin": ROCKS,
    r"glider|plane|landing|air|helicopter|chopper|crash": PLANE,
    "battery|artillery|howitzer|mortar|cannon|punt gun|launcher": CANNON,
    "bunker|pillbox|nest|trench": BUNKER,
    "fort|redoubt|castle|prison|compound|base|strong": FORT,
    "market|bazaar|store|moot": MARKET,
    "village|town|street|city|alley|building": VILLAGE,
    "camp|outpost|patrol": TENTS,
    r"road|ways|track|trail|\w*path|hairpin|march|highway": SIGNPOST,
    "convoy|truck|car\\b|tank|technical|vehicle": TRUCK,
    "structure|house|hut|farm": COTTAGE,
}
