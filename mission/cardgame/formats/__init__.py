"""The formats of the card game's saves, and the upgrade from each to the next."""

from pathlib import Path

from mission.session.upgrades import Data, Formats, Upgrade


def _state_to_2(state: Data, setup: Data) -> None:
    for number, hostile in enumerate(state["hostiles"], 1):
        hostile["id"] = number
    state["hostiles_seen"] = len(state["hostiles"])


def _state_to_3(state: Data, setup: Data) -> None:
    _flags_to_lasting(state)
    _uses_to_gear(state)


def _flags_to_lasting(state: Data) -> None:
    """Format 1 had only flags for these two effects. Format 2 had them in `lasting` too."""
    flags = [("shield", space["number"], space.pop("shielded", False)) for space in state["route"]]
    flags.append(("no-reinforcements", None, state.pop("reinforcements_stopped", False)))
    for what, space, is_set in flags:
        if is_set and not any((each["what"], each["space"]) == (what, space) for each in state["lasting"]):
            state["lasting"].append({"source": "a card", "what": what, "space": space})


def _uses_to_gear(state: Data) -> None:
    """Each piece of gear takes its own uses out of the state's list."""
    gear = [(soldier["name"], item) for soldier in state["soldiers"] for item in soldier["gear"]]
    kept = []
    for key in state["spent"]:
        card_id, *rest = key.split(" ", 2)
        if not rest:  # A use of gear, under the id of the card or of its ability. Who used it was not recorded.
            copies = [item for _, item in gear if f"{key}-".startswith(f"{_card_id(item)}-")]
            if item := min(copies, key=lambda item: (-len(_card_id(item)), len(item.get("spent", ()))), default=None):
                item.setdefault("spent", []).append(key)
            continue
        for name, item in gear:
            if _card_id(item) == card_id and len(rest) == 2 and rest[1].startswith(f"{name} "):  # A trigger.
                item.setdefault("spent", []).append(f"{rest[0]} {rest[1].removeprefix(f'{name} ')}")
                break
        else:
            kept.append(key)
    state["spent"] = kept


def _card_id(item: Data) -> str:
    return str(item["card"].get("card_id") or item["card"]["id"])


GUESSED_IN_2 = ("id", "hostiles_seen", "lasting", "chained", "entries", "subject")
GUESSED_IN_3 = ("chained_draws", "spent", "situation")
UPGRADES = [Upgrade(state=_state_to_2, guessed=GUESSED_IN_2), Upgrade(state=_state_to_3, guessed=GUESSED_IN_3)]
FORMATS = Formats(Path(__file__).parent, UPGRADES)
