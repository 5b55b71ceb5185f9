"""A cache of what follows from a Soldier's cards. It is rebuilt when those cards change."""

from __future__ import annotations

from cards.effects import Bonus, Mode
from cards.kinds import ActionCard, HandCard, LocationCard, MissionCard, Playable, WeaponCard
from mission.cardgame.rules.moves import Drop, Give, Reload
from mission.cardgame.rules.state.game_state import Shot, Soldier
from mission.cardgame.rules.team.buying import weight


class Kit:
    __slots__ = (
        *("bonuses", "card", "cards", "drops", "fed", "gear", "gear_has_bonuses", "gifts", "raisable", "retained"),
        *("cx", "has_received", "key", "reloads", "room"),
        *("shared", "shots", "skills", "stats", "timings", "usable", "weapons", "weight"),
    )

    def __init__(self, soldier: Soldier) -> None:
        self.card, self.skills, self.gear, self.retained = soldier.card, soldier.skills, soldier.gear, soldier.retained
        self.cards: list[Playable] = [soldier.card, *soldier.skills, *soldier.retained]
        self.bonuses = [bonus for card in self.cards for bonus in card.bonuses]  # These leave out the bonuses of gear.
        self.weapons: dict[str, WeaponCard] = {}  # Only loaded weapons are here.
        self.drops: dict[str, Drop] = {}
        self.fed: set[str] = set()  # Weapons with a counter of ammo to spare.
        self.weight = 0
        self.gear_has_bonuses = self.has_received = False
        self.cx = soldier.card.cx + sum([skill.cx for skill in soldier.skills])
        self.reloads: dict[str, Reload] = {}  # Each empty weapon has one, with or without ammo.
        for item in soldier.gear:
            card = item.card
            self.cards.append(card)
            if item.counters > 1 and item.takes_ammo:
                self.fed.add(card.id)
            self.cx += card.cx
            if item.received or item.received_ammo:
                self.has_received = True
            if item.empty:
                self.reloads[card.id] = Reload(soldier.name, card.id)
            if card.always:
                self.gear_has_bonuses = True
            self.drops[card.id] = Drop(soldier.name, card.id)
            self.weight += weight(item)
            if not item.empty and isinstance(card, WeaponCard) and (item.counters or not card.spends_singly):
                self.weapons[card.id] = card
        self.usable: dict[str, Playable] = {}
        self.raisable: dict[str, Playable] = {}  # These cards have a standing bonus in brackets.
        self.timings: set[str] = set()  # A usable or raisable card can be used at these timings.
        self.shared: list[tuple[str, Bonus]] = []  # Bonuses for team-mates too.
        self.stats: set[str] = set()  # Its cards have a standing bonus to each of these.
        for held in self.cards:
            if held.always:
                self.stats.update([bonus.stat for bonus in held.bonuses])
                self.shared += held.shared_bonuses
            for power in held.powers if held.abilities else ():
                self.usable[power.id] = power
                self.timings |= power.timings
            if held.effects or held.manual:
                self.usable[held.id] = held
                self.timings |= held.timings
            if held.always and held.raises:
                self.raisable[held.id] = held
                self.timings.update(held.raises)
        self.shots: dict[tuple[int, int], list[tuple[Shot, Mode]]] = {}  # By Health and range.
        self.room: tuple[MissionCard, int] | None = None  # The Loadout that is free.
        self.key: str | None = None  # The search bot uses this to tell positions apart.
        self.gifts: dict[str, tuple[Kit, MissionCard, list[Give]]] = {}  # What a team-mate with that kit can take.


class Hand:
    """The different cards of a hand: its Locations, and its Action cards by when they are played."""

    __slots__ = ("by_timing", "cards", "locations")

    def __init__(self, cards: tuple[HandCard, ...]) -> None:
        self.cards = cards
        self.locations: dict[str, LocationCard] = {}
        self.by_timing: dict[str, dict[str, ActionCard]] = {}
        for card in cards:
            if type(card) is ActionCard:
                for timing in card.timings:
                    if timing in self.by_timing:
                        self.by_timing[timing][card.id] = card
                    else:
                        self.by_timing[timing] = {card.id: card}
            elif isinstance(card, LocationCard):
                self.locations[card.id] = card


def hand_of(soldier: Soldier) -> Hand:
    hand: Hand | None = soldier.__dict__.get("sorted hand")
    if hand is None or hand.cards is not soldier.hand:
        hand = soldier.__dict__["sorted hand"] = Hand(soldier.hand)
    return hand


def kit_of(soldier: Soldier) -> Kit:
    # Every change to these fields makes a new tuple, so identity shows whether the kit is current.
    kit: Kit | None = soldier.__dict__.get("kit")
    if (
        kit is None
        or kit.gear is not soldier.gear
        or kit.retained is not soldier.retained
        or kit.skills is not soldier.skills
        or kit.card is not soldier.card
    ):
        kit = soldier.__dict__["kit"] = Kit(soldier)
    return kit
