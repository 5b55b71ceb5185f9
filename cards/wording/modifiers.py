"""Each modifier as the sentence that a card would print. An `owner` is "your", "its" or "Soldiers'"."""

from msgspec.structs import replace

from cards import effects as fx
from cards.notation import figure
from cards.wording.conditions import card_words, condition, unless
from cards.wording.terms import SPACES

STAT_WORDS = {
    "attack": "Attack rolls",
    "cover-roll": "Cover rolls",
    "cover": "Cover",
    "movement": "Movement",
    "actions": "Actions",
    "hand-size": "hand size",
    "healing": "Healing",
    "entrance": "Entrance cost",
    "hostile-value": "Hostile value",
    "dice": "Attack dice",
    "engage": "Actions to engage",
    "retain": "Retain costs",
    "support": "Support costs",
    "loadout": "Loadout",
    "reinforcements": "reinforcement draws",
    **{roll: f"{roll.title()} rolls" for roll in ("environ", "pick", "shadow", "hack")},
    "moves": "limit of Moves in a turn",
    "reload-number": "Reload numbers",
    "reload-cost": "Actions to Reload",
    "attack-cost": "XP price to attack",
    "xp": "XP for eliminating a Hostile",
    "environ-rolls": "number of Environ steps",
    "environ-wounds": "Wounds for a failed Environ roll",
    "incoming": "Attack rolls",
    "move-cost": "Actions to Move",
    "place-cost": "Actions to place",
    "hostile-multiple": "multiplier of the printed Hostile value",
}
OF_NO_PLACE = ("moves", "move-cost", "reload-number", "reload-cost", "attack-cost", "xp", "environ-rolls")
AGAINST_IT = {"attack-cost": "the XP price to attack it", "xp": "the XP for eliminating it"}
IGNORED = {
    "screening": "screening",
    "penalties": "Hostiles' Entrance penalties",
    "reload": "Reload results",
    "bolt-action": "the discard for Bolt Action",
    "cover": "Cover",
    "suppress": "Suppress",
}
ADDED = {
    "hostile": " for each Hostile card there",
    "killed": " for each killed reticle",
    "soldier": " for each Soldier there",
    "wound": " for each Wound that the Soldier has",
    "space": ", times the Location's number",
}
EACH_TURN = ", times the number of the turn"
HOW_LONG = {"once": ", the next time only this turn", "turn": " this turn", "mission": " for the rest of the mission"}
SHARERS = {
    "team": "all Soldiers",
    "here": "your Location's Soldiers",
    "others": "the other Soldiers",
    "others-here": "your Location's other Soldiers",
}


def _aura(whom: str) -> str:
    return " in its Location" if whom.endswith("here") else " everywhere"


def addition(add: fx.Add, owner: str) -> str:
    times = EACH_TURN if add.per == "turn" else ADDED.get(add.per or "", "")
    instead = ", in place of the usual penalty" if add.to == "environ-wounds" else ""
    return f"{_change(add)} {_changed(add, owner)}{times}{HOW_LONG.get(add.lasts, '')}{instead}."


def _change(add: fx.Add) -> str:
    values = add.amount if isinstance(add.amount, tuple) else (add.amount,)
    if min(values) < 0 and max(values) <= 0:
        lessened = -add.amount if isinstance(add.amount, int) else tuple(-value for value in values)
        return f"Subtract {figure(lessened)} from"
    return f"Add {figure(add.amount)} to"


def _changed(add: fx.Add, owner: str) -> str:
    stat, when = STAT_WORDS[add.to], add.when
    located = {"attack": "into", "cover-roll": "into", "movement": "to enter", "entrance": "to enter"}.get(add.to, "in")
    if add.to == "incoming":
        if owner == "its":
            return f"Hostiles' {stat} against Soldiers{_aura(add.whom)}{condition(when)}"
        is_own = owner == "your" and add.where == "this"
        whom = SHARERS.get(add.whom, "you") if is_own else f"Soldiers in {SPACES[add.where]}"
        return f"Hostiles' {stat} against {whom}{condition(when)}"
    if owner == "its" and add.whom != "holder":
        other = "other " * add.whom.startswith("others")
        sides = {"soldiers": "Soldiers'", "hostiles": f"{other}Hostiles'", "both": f"Soldiers' and {other}Hostiles'"}
        whose = "the" if add.to in ("entrance", "reinforcements") else sides[add.side]
        return f"{whose} {stat}{_aura(add.whom)}{condition(when, located)}"
    if owner == "its" and add.to == "entrance":
        return f"its Entrance penalty{condition(when)}"
    if owner == "its" and add.to in AGAINST_IT:
        return AGAINST_IT[add.to] + condition(when)
    if add.whom != "holder":
        owner = f"{SHARERS[add.whom]}'"
    if add.to in ("hostile-value", "hostile-multiple", "place-cost") or (
        add.to == "entrance" and (owner != "your" or add.where != "this")
    ):
        only = f" that is {when.location}" if when and when.location else ""
        of = "" if add.to == "place-cost" else " of"
        return f"the {stat}{of} {SPACES[add.where]}{only}{condition(when and replace(when, location=''))}"
    laid = owner == "Soldiers'" or add.where != "this"
    sides = {"soldiers": "Soldiers'" if laid else owner, "hostiles": "Hostiles'", "both": "Soldiers' and Hostiles'"}
    whose = owner if owner == "its" else sides[add.side]
    # A condition says which Locations, and some numbers have nothing to do with a place.
    is_narrowed = add.where == "every" and bool(add.to in OF_NO_PLACE or (when and when.location))
    where = f" in {SPACES[add.where]}" if laid and not is_narrowed else ""
    return f"{whose} {stat}{where}{condition(when, located)}"


def switch(modifier: fx.Ignore | fx.Spray | fx.SuppressKills | fx.Ban, owner: str) -> str:
    whom, where = fx.sharing_of(modifier), fx.reach_of(modifier)
    if owner == "its":
        who = "It" if whom == "holder" else f"Soldiers{_aura(whom)}"
    elif whom != "holder":
        who = SHARERS[whom][0].upper() + SHARERS[whom][1:]
    elif owner == "Soldiers'" or where != "this":
        who = "Soldiers" if where == "every" else f"Soldiers in {SPACES[where]}"
    else:
        who = "You"
    if isinstance(modifier, fx.Ban):
        words = _ban(modifier, who, _aura(whom)[4:] if owner == "its" and whom.endswith("here") else SPACES[where])
    elif isinstance(modifier, fx.SuppressKills):
        inflict = {"It": "on it", "You": "that you inflict"}.get(who, f"from {who}")
        words = f"Each Suppress {inflict} is a Kill{condition(modifier.when)}"
    else:
        verb, what = ("ignore", IGNORED[modifier.what]) if isinstance(modifier, fx.Ignore) else ("gain", "Spray")
        start = verb.title() if who == "You" else f"Its attacks {verb}" if who == "It" else f"{who} {verb}"
        words = f"{start} {what}{condition(modifier.when)}"
    return f"{words}{HOW_LONG.get(fx.duration_of(modifier), '')}."


def _ban(ban: fx.Ban, who: str, place: str) -> str:
    when = ban.when or fx.Condition()
    is_negated, name = unless(when.card)
    cards = f"anything but {card_words(name)}" if is_negated else f"{card_words(name)} cards".strip()
    priced = "" if when.cost is None else f" that cost {when.cost}"
    place = place.replace("every ", "any ")
    match ban.what:
        case "buy":
            return f"The team cannot buy {cards}{priced}"
        case "buy-ammo":
            return "The team cannot buy extra ammo" + (f" for {cards}{priced}" if ban.when else "")
        case "play":
            return f"{who} cannot play {cards if name else 'Action cards'}{condition(when)}"
        case "place":
            kind = f" that is {when.location}" if when.location else ""
            after = " next" * (ban.where == "next") + condition(replace(when, location=""))
            return f"You cannot place {cards if name else 'a Location'}{kind}{after}"
        case "activate":
            return f"The Objective cannot be activated{f' from {cards}' if name else ''}{condition(when, 'from')}"
        case "enter":
            return f"Soldiers cannot enter {place}{condition(when)}"
        case "attack-into":
            return f"Soldiers cannot attack {'it' if who == 'It' else f'into {place}'}{condition(when)}"
    return f"{who} cannot {ban.what}{condition(when)}"
