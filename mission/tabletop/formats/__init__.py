"""The formats of the tabletop missions' saves, and the upgrade from each to the next."""

from pathlib import Path

from mission.session.upgrades import Data, Formats, Upgrade


def _setup_to_2(setup: Data) -> None:
    """A battle goes on under the rule that it began with."""
    if setup["module"] in ("assault", "slayer"):
        setup["options"]["limit_checked"] = "phase"


def _state_to_3(state: Data, setup: Data) -> None:
    """Fog of War's bonuses join the battle points, and a game that was conceded or declared gets its points."""
    if setup["module"] != "fog-of-war":
        return
    state["sheet"] += _lines_of_early_end(state, setup)
    for line in state["sheet"]:
        if line["tally"] == "bonus":
            line["tally"] = ""
    for side in state["scores"]:
        state["scores"][side] = sum(
            line["points"] for line in state["sheet"] if (line["side"], line["tally"]) == (side, "")
        )


def _lines_of_early_end(state: Data, setup: Data) -> list[Data]:
    result = state["result"]
    if not result or result["reason"] not in ("concession", "declared"):
        return []
    winner, conceded = result["winner"], result["reason"] == "concession"
    grade, place = ("massacre", 0) if conceded else ("minor victory", 2) if winner else ("tie", 3)
    won, lost = map(int, setup["options"]["battle_points"].split(",")[place].split("-"))
    awards = [
        (side, won, grade, "FOG-14") if winner in (None, side) else (side, lost, f"lost to a {grade}", "FOG-14")
        for side in (army["side"] for army in setup["armies"])
    ]
    if conceded:
        awards.append((winner, 4, "every bonus, since the enemy conceded", "FOG-10"))
    return [
        {"turn": state["turn"], "side": side, "points": points, "reason": reason, "rule": rule, "tally": "", "unit": ""}
        for side, points, reason, rule in awards
        if points
    ]


FORMATS = Formats(Path(__file__).parent, [Upgrade(setup=_setup_to_2), Upgrade(state=_state_to_3)])
