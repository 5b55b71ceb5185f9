"""The outlines of Hostiles. A figure has its feet at the origin, stands about 52 high, and faces left."""

from typing import NamedTuple


class Pose(NamedTuple):
    head: tuple[int, int]
    trunk: str  # Paths: this one is drawn thickest,
    limbs: str  # then the arms and legs,
    tools: str = ""  # and the thinnest is for a gun's barrel, a pole or a blade.
    solid: str = ""  # Filled shapes, such as a cape or a shield.
    lit: str = ""  # What shines.


STANCE = "M0-24l-5 11-3 13M1-24l5 11 3 13"
STRIDE = "M1-23l-9 9-1 14M2-23l5 11 10 7"
KNEEL = "M3-15l-10 1 1 14M4-15l2 13 11 1"

AIMING = Pose((-2, -46), "M0-37l1 12", f"{STANCE}M0-38l-8 5-7-6M1-38l-1 6-6-6", "M0-40h-30", "M3-42h-20v3l8 1 10 2z")
ADVANCING = Pose((-5, -43), "M-2-34l3 10", f"{STRIDE}M-2-35l-6 7-7-2M0-35l4 7-7 1", "M4-26l-31-7", "M3-37h7v11H4z")
SHOULDERED = Pose((0, -47), "M0-38v13", "M-1-24l-2 24M2-24l3 24M-1-38l-5 9 5-1M2-38l4 13", "M-4-28l17-28")
KNEELING = Pose((-1, -35), "M1-26l2 10", f"{KNEEL}M0-27l-8 7-6-8", "M2-29h-34", "M4-31h-20v3l8 1 11 2z")
WATCHING = Pose((0, -46), "M1-37v12", f"{STANCE}M0-38l-9 3 1-9", "", "M-3-49l-13-2v7l13-1z", "M-17-50h2v5h-2z")
PRONE = Pose(
    (-8, -27),
    "M-1-20l17 3",
    "M16-17l15 1 12-3M16-16l13 3 13 1M-2-20l-6 6-9-7",
    "M-6-23h-44M-36-23l-4 9M-36-23l3 9",
    "M-30-30h15v4h-15zM-24-27h3v4h-3zM-2-25h-24v4l22 2zM-62 0l10-11 22-3 50 1 28 3 14 10z",
    "M-32-37l1.5 7.5 7.5 1.5-7.5 1.5-1.5 7.5-1.5-7.5-7.5-1.5 7.5-1.5z",
)
LEADING = Pose(
    (0, -48),
    "M0-39l1 12",
    "M0-26l-9 6v12M2-26l4 12 2 10M-1-40l-10-2-8-5M2-39l8 6 7-3",
    "M-19-47l-20-8M18-2l-1-55",
    "M1-43q14 8 17 30l-7-3-5 3zM-26 0l10-9 20 3 20 1 8 5zM17-57q9-3 15 1t15 0l-7 7 8 7q-9 4-16 0t-15-1z",
)
SIGNALLING = Pose(
    (-3, -36),
    "M0-27l3 11",
    f"{KNEEL}M-1-27l-8 3 1-9",
    "M12-30q1-12 6-21",
    "M5-32h12v18H6zM-11-39h4v10h-4z",
    "M24-57q6 6 0 13l2 1q7-8 0-15zM30-61q10 10 0 21l2 1q11-12 0-23zM12-57q-6 6 0 13l-2 1q-7-8 0-15z",
)
TENDING = Pose(
    (4, -35),
    "M8-27l5 11M-18-8l-13 1",
    "M13-15l-9 1 1 14M14-15l2 13 11 1M7-27l-9 8-10 4M8-27l-11-4-4-9M-18-7l9-5 7 9",
    "M-8-44q-14 10-16 30",
    "M-43-9a5 5 0 1 1 0 1zM-11-52h7v10h-7zM17-40h20v20H17z",
    "M25-37h4v5h5v4h-5v5h-4v-5h-5v-4h5z",
)
THROWING = Pose(
    (1, -44),
    "M3-35l-2 11",
    "M0-23l-10 9-4 14M2-23l8 9 7 14M2-36l-11-3-9-5M4-36l10-2 5-10",
    "",
    "M16-52a4 4 0 1 1 0 1z",
    "M23-62l1.5 4 4-1-2.5 3.5 3 3-4.5-.5-1.5 4-1-4.5-4.5-.5 4-2.5z",
)
LOBBING = Pose(
    (5, -35),
    "M5-26l-1 10",
    f"{KNEEL}M4-27l-9-1-6-8",
    "",
    "M-7-25l4-3-15-20-6 4z",
    "M-22-47q-8-9-19-11q9 5 17 13zM-46-64l2 5 5 1-4 3v5l-4-3-5 1 2-5-3-4h5z",
)
CHARGING = Pose(
    (-9, -41),
    "M-5-33l6 10",
    "M1-22l-12 5 2 16M2-22l9 9 12-2M-5-34l-9 6-7-3M-3-34l9-4 1-9",
    "M7-46l13-9",
    "M14-54l9-7 5 6-10 4z",
)
LURKING = Pose(
    (-5, -32),
    "M-1-25l7 8",
    "M6-16l-8 4 3 12M-2-25l-9 4-7-6",
    "M-18-27l-14-16M-32-43q-12 2-8 10t8-10",
    "M-26 0l2-13 5 4 2-10 5 8 4-7 3 8 6-6 2 7 7-8 1 8 6-4 3 17z",
)
SHIELDED = Pose((0, -44), "M2-35l1 11", STRIDE, "M-4-36l-23-2", "M-16-48q6-3 12 0v42q-6 3-12 0z", "M-14-42h7v2h-7z")
LADEN = Pose((-6, -40), "M-2-32l3 9", f"{STRIDE}M-3-33l-6 8M0-33l7-3-2-8", "", "M-3-47l17-6 6 17-17 6z")
RIDING = Pose(
    (1, -50),
    "M2-42v9M-9-24h22M-11-25l-6-11",
    "M1-42l-7 6M2-32l-4 7 2 7M-17-38l-9 6M-11-22l-9 6 3 7M-9-21l1 21M14-22l4 9-3 13M15-23l10 9 3 12",
    "M17-26q9-2 12 7M-17-40l1-5M6-34l9-21",
)
RIOTING = (
    Pose((0, -40), "M0-31v10", f"{STANCE}M-1-32l-7-3-2-9", "M-9-30l-2-20M-15-58v7h8l1-7M-11-51v-8"),
    Pose((0, -38), "M0-29v9", f"{STRIDE}M1-30l7-4 1-8", "M9-40l1-9", "", "M10-48q-7-4-1-13q0 4 4 5t-3 8z"),
    Pose((-1, -41), "M0-32v10", f"{STANCE}M-1-33l-8-4-1-9M2-33l7-3 1-9"),
)
HOUND = Pose(
    (0, 0),
    "",
    "",
    solid="M-34-34l10-4 4-5 3-8 4 8 8 8 26 1 13-12 1 3-9 13 3 12 6 8-1 10h-5l1-8-10-9-5-3h-18l-4 7-1 13h-7"
    "l3-14-10 9-4-3 9-12-1-8-12-1z",
    lit="M-22-39h3v2h-3z",
)
