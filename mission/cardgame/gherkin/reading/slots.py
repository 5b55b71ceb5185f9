"""The parts of frames, and the tables, that the card game's meanings share."""

ANY = "(name number count only order owner among states facts every another piece)"
MISSION = "mission|escape"
NUMBERS = {
    "health": "Health",
    "wound": "Wounds",
    "action": "Actions",
    "xp": "XP",
    "suppress": "Suppress",
    "cover": "Cover",
}
FOE = "hostile|target"
WEAPON = "gun|explosive(another order count owner)"
RESULT = "hit|explosion-hit|suppress(count only)"
AN_ATTACK = "attempt(count owner order another)"
GROUP = "soldier|hostile|target(count bound only states facts among every)"
CONDITIONS = {  # For each kind, the manual's word for each state or verb.
    "soldier": {
        **dict.fromkeys(("exist", "present", "left", "standing"), "in play"),
        **{"downed": "Downed", "collapse": "Downed", "kia": "KIA", "removed": "Removed", "suppressed": "suppressed"},
    },
    "hostile": {
        **dict.fromkeys(("exist", "present", "left", "standing", "alive", "survive"), "in play"),
        **dict.fromkeys(("killed", "destroyed", "die"), "eliminated"),
        **{"marked": "marked", "suppressed": "suppressed", "drawn": "drawn", "arrive": "drawn"},
    },
    "target": {
        **dict.fromkeys(("present", "left", "standing", "alive", "survive"), "in play"),
        **dict.fromkeys(("killed", "destroyed", "collapse"), "destroyed"),
        "damaged": "damaged",
    },
}
STATES = "|".join(dict.fromkeys(state for some in CONDITIONS.values() for state in some))
