"""Where each legal move goes on the page. A move that has no place of its own becomes a plain button.

A piece's key names it to the scripts: s0 is a Soldier, h3 a Hostile, t0 a target, p2 a space, and s0-4 a card.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from cards.kinds import WeaponCard
from cards.names import slug
from mission.cardgame.rules.combat.soldier_attacks import ready_weapons
from mission.cardgame.rules.state.effect_steps import Choosing
from mission.cardgame.rules.state.game_state import CardState
from mission.cardgame.view.model import Board, CardFace, GearPiece, SoldierPiece
from mission.core.faces import Choice
from mission.session.record import RecordedMove

HANDLING = ("give", "drop", "remove")
RECALLED = 200  # How many recent moves are searched for the weapon that a Soldier last used.


@dataclass
class CardTile:
    """One of a Soldier's cards, with each way to play it."""

    key: str
    owner: SoldierPiece
    card: CardFace
    place: str  # "hand", "retained" or "kit".
    copies: int = 1
    gear: GearPiece | None = None
    used: bool = False
    hostile_value: int | None = None
    ways: list[Choice] = field(default_factory=list)
    handling: list[Choice] = field(default_factory=list)
    discard: Choice | None = None
    at_once: Choice | None = None  # One tap plays the card in this way.

    @property
    def at_once_words(self) -> str:
        assert self.at_once is not None
        on = self.at_once.parts.get("on", "")
        return self.at_once.verb.capitalize() + (f" on {'space ' * on.isdigit()}{on}" if on else "")


@dataclass
class Arm:
    """A weapon in one mode, with its attack on each foe."""

    card: WeaponCard
    mode: str
    attacks: dict[str, Choice] = field(default_factory=dict)

    @property
    def is_unarmed(self) -> bool:
        return self.card.id == "unarmed"


@dataclass
class Orders:
    """What one Soldier may do."""

    key: str
    soldier: SoldierPiece
    tiles: list[CardTile]
    arms: dict[tuple[str, str], Arm] = field(default_factory=dict)
    ready: dict[str, Choice] = field(default_factory=dict)  # By foe: the attack that one more tap makes.
    at_once: set[str] = field(default_factory=set)  # The foes whose ready attack spends nothing, and takes one tap.
    against: dict[str, list[Choice]] = field(default_factory=dict)  # By foe: what else may be done about it.
    walks: dict[int, Choice] = field(default_factory=dict)
    activate: Choice | None = None
    redraw: Choice | None = None
    others: list[Choice] = field(default_factory=list)

    @property
    def can_act(self) -> bool:
        return bool(self.soldier.actions or self.arms or self.walks or self.redraw or self.others)


@dataclass
class TableLayout:
    team: dict[str, Orders]
    keys: dict[str, str]  # The key of each Soldier, foe and space, by its name in a move.
    end: Choice | None = None
    answers: list[Choice] = field(default_factory=list)  # Moves that belong to no one Soldier, such as pass and pay.

    @property
    def tiles(self) -> list[CardTile]:
        return [tile for orders in self.team.values() for tile in orders.tiles]


def piece_keys(board: Board) -> dict[str, str]:
    return {
        **{str(space.number): f"p{space.number}" for space in board.route},
        **{target.name: f"t{target.id}" for target in board.targets},
        **{hostile.name: f"h{hostile.id}" for hostile in board.hostiles},
        **{soldier.name: f"s{soldier.id}" for soldier in board.soldiers},
    }


def lay_out(
    board: Board,
    choices: Sequence[Choice],
    state: CardState,
    played: Sequence[RecordedMove],
    wasted: Container[str] = (),
) -> TableLayout:
    team = {soldier.name: Orders(f"s{soldier.id}", soldier, _tiles(soldier)) for soldier in board.soldiers}
    layout = TableLayout(team, piece_keys(board))
    for choice in choices:
        orders = team.get(choice.parts.get("soldier", ""))
        if choice.verb == "end":
            layout.end = choice
        elif tile := _discarded_tile(layout, choice, state):
            tile.discard = choice
        elif orders and _goes_on_a_card(orders, choice, open_turn=board.underway is None):
            continue
        elif orders and board.underway is None:
            _assign(orders, choice, layout.keys, state)
        else:
            layout.answers.append(choice)
    for orders in team.values():
        _make_ready(orders, played)
    for tile in layout.tiles if board.underway is None else ():
        if not (tile.gear and tile.gear.weapon):  # A weapon's numbers leave no room for the button.
            tile.at_once = _usual_way([way for way in tile.ways if way.move not in wasted])
    return layout


def _usual_way(ways: Sequence[Choice]) -> Choice | None:
    """The way that buys no upgrade, if it is the only one, or the one that serves the card's own holder."""
    plain = [way for way in ways if way.verb != "upgrade" and not way.parts.get("upgraded")]
    return plain[0] if len(plain) == 1 else next((way for way in plain if not way.parts.get("on")), None)


def _tiles(soldier: SoldierPiece) -> list[CardTile]:
    tiles = [
        CardTile("", soldier, held.card, "hand", held.copies, hostile_value=held.hostile_value) for held in soldier.hand
    ]
    tiles += [CardTile("", soldier, held.card, "retained", held.copies, used=held.used) for held in soldier.retained]
    tiles += [CardTile("", soldier, gear.card, "kit", gear=gear) for gear in soldier.gear]
    tiles += [CardTile("", soldier, held.card, "kit", held.copies, used=held.used) for held in soldier.skills]
    tiles.append(CardTile("", soldier, soldier.card, "kit"))
    for place, tile in enumerate(tiles):
        tile.key = f"s{soldier.id}-{place}"
    return tiles


def _discarded_tile(layout: TableLayout, choice: Choice, state: CardState) -> CardTile | None:
    """Finds the card that a choice would discard, so that a Support cost is paid by tapping cards."""
    if choice.verb != "choose" or not isinstance(waiting := state.pending[0], Choosing):
        return None
    discarded = waiting.options[choice.parts["option"] - 1].discarded
    held = (tile for tile in layout.tiles if tile.place == "hand")
    return next((tile for tile in held if (tile.owner.name, tile.card.id) == discarded), None)


def _goes_on_a_card(orders: Orders, choice: Choice, open_turn: bool) -> bool:
    card_id = orders.soldier.card.id if choice.verb == "remove" else choice.parts.get("card")
    # A card may be both in hand and retained.
    from_hand = choice.verb in ("play", "place", "discard")
    fitting = [tile for tile in orders.tiles if tile.card.id == card_id]
    tile = next((each for each in fitting if (each.place == "hand") == from_hand), fitting[0] if fitting else None)
    if tile is None and choice.verb == "use":  # An ability gets a tile of its own.
        tile = CardTile(f"{orders.key}-{len(orders.tiles)}", orders.soldier, choice.facts["card"], "kit")
        orders.tiles.append(tile)
    if tile is None:
        return False
    if choice.verb == "discard":
        tile.discard = choice
    elif choice.verb in HANDLING and open_turn:
        tile.handling.append(choice)
    else:
        tile.ways.append(choice)
    return True


def _assign(orders: Orders, choice: Choice, keys: dict[str, str], state: CardState) -> None:
    parts, foe = choice.parts, keys.get(choice.parts.get("foe", ""))
    weapon = ready_weapons(state.soldier(orders.soldier.name)).get(parts["weapon"]) if "weapon" in parts else None
    if choice.verb == "attack" and foe and weapon:
        orders.arms.setdefault((weapon.id, parts["mode"]), Arm(weapon, parts["mode"])).attacks[foe] = choice
        orders.against.setdefault(foe, [])
    elif foe:
        orders.against.setdefault(foe, []).append(choice)
    elif choice.verb == "move":
        orders.walks[parts["space"]] = choice
    elif choice.verb == "activate":
        orders.activate = choice
    elif choice.verb == "redraw":
        orders.redraw = choice
    else:
        orders.others.append(choice)


def _make_ready(orders: Orders, played: Sequence[RecordedMove]) -> None:
    """Preselects the weapon last used, or else the likeliest to kill. One that is used up comes last."""
    start = f"attack {slug(orders.soldier.name)} "
    last = next((each.move for each in reversed(played[-RECALLED:]) if each.move.startswith(start)), "")

    for foe in orders.against:
        able = [(arm.card, arm.attacks[foe]) for arm in orders.arms.values() if foe in arm.attacks]
        if able:
            weapon, orders.ready[foe] = max(able, key=lambda pair: _preference(pair[0], pair[1], last))
            if not _spends(weapon, orders.ready[foe]):
                orders.at_once.add(foe)


def _spends(weapon: WeaponCard, attack: Choice) -> bool:
    return weapon.expended or weapon.spends_singly or attack.parts["mode"] == "throw" or "xp" in attack.facts


def _preference(weapon: WeaponCard, attack: Choice, last: str) -> tuple[bool, bool, float]:
    odds = attack.facts.get("odds")
    was_last = attack.move.split()[3:] == last.split()[3:] and weapon.id != "unarmed"
    return not _spends(weapon, attack), was_last, odds.kill if odds else 0
