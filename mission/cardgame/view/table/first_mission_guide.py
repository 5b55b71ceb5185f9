"""The first mission's guide: what is worth learning in the position as it stands, most pressing first.

A lesson that asks for a move lasts until the player has made one. The page skips any that was dismissed.
"""

from collections.abc import Container, Iterator, Sequence, Set
from typing import NamedTuple

from cards.names import plural
from mission.cardgame.odds.attacks import percent
from mission.cardgame.view.model import Board, Underway
from mission.cardgame.view.table.move_buttons import Orders, TableLayout
from mission.session.record import RecordedMove


class Lesson(NamedTuple):
    id: str
    title: str
    text: str
    points_at: tuple[str, ...] = ()  # Pieces' keys, or parts of the page.
    soldier: str | None = None  # The key of the Soldier to select for it.
    asks: bool = False  # Whether the lesson asks the player to make a move.


def lessons(board: Board, layout: TableLayout, played: Sequence[RecordedMove], wasted: Container[str]) -> list[Lesson]:
    verbs = {each.move.partition(" ")[0] for each in played}
    if board.underway:
        return list(_while_deciding(board.underway))
    return [*_opening(board, verbs), *_moves_to_try(board, layout, verbs), *_warnings(board, layout, verbs, wasted)]


def _opening(board: Board, verbs: Set[str]) -> Iterator[Lesson]:
    if "end" in verbs:
        return
    yield Lesson(
        "goal",
        "Your mission",
        f"Lead the team along the route to {board.objective.name}, and clear it of Hostiles. "
        f"You have {plural(board.timer, 'turn')}. The line above says what to do next.",
        (f"p{len(board.route)}", "goals"),
    )
    yield Lesson(
        "team",
        "Your Soldiers",
        "Each has a few Actions a turn, and they act in any order. Tap one to see their cards: "
        "whatever they can do lights up in gold. Undo takes anything back.",
        ("team",),
    )


def _moves_to_try(board: Board, layout: TableLayout, verbs: Set[str]) -> Iterator[Lesson]:
    team = list(layout.team.values())
    places = [(orders, tile) for orders in team for tile in orders.tiles if tile.card.kind == "location" and tile.ways]
    for orders in team:
        for choice in orders.others:
            if choice.verb == "recover" and "recover" not in verbs:
                text = f"{orders.soldier.name} is pinned down by fire, and must spend an Action to Recover first."
                yield Lesson("recover", "Suppressed", text, ("orders",), orders.key, asks=True)
            if choice.verb == "reload" and "reload" not in verbs:
                text = f"A low roll has emptied {orders.soldier.name}'s weapon. To Reload takes an Action."
                yield Lesson("reload", "Out of ammo", text, ("orders",), orders.key, asks=True)
    if "attack" not in verbs:
        yield from _attack(layout)
    else:
        text = (
            "The ten-sided die must hit, and the six-sided die must defeat Cover. Both make a Kill. "
            "Only one makes a Suppress, which silences that enemy for a turn. Kill them all to earn XP."
        )
        yield Lesson("dice", "Reading the dice", text)
    if places and "place" not in verbs:
        orders, tile = min(places, key=lambda pair: pair[1].ways[0].facts.get("hostile_value") or 0)
        text = (
            f"The route is built from Locations in hand. Tap {orders.soldier.name}'s {tile.card.name}, "
            "then Place. Its Hostile value says how much trouble is waiting there."
        )
        yield Lesson("place", "Lay the route", text, (tile.key,), orders.key, asks=True)
    if "move" not in verbs and (mover := next((each for each in team if _ahead(each)), None)):
        text = (
            f"Tap space {mover.soldier.space + 1}, or drag {mover.soldier.name}'s token there. A Move takes an Action "
            "and some cards from hand, and each Soldier can make one a turn."
        )
        yield Lesson("move", "Move up", text, (f"p{mover.soldier.space + 1}",), mover.key, asks=True)
    if "activate" not in verbs and (scout := next((each for each in team if each.activate), None)):
        text = (
            f"{scout.soldier.name} is next to {board.objective.name}, and can activate it. "
            "Its defenders appear at once, so bring the others up and keep Actions to fight them."
        )
        yield Lesson("activate", "The Objective", text, (f"p{len(board.route)}",), scout.key, asks=True)
    drawer = min((each for each in team if each.redraw), key=lambda each: each.soldier.hand_count, default=None)
    no_location = any(space.card is None for space in board.route) and not any(
        held.card.kind == "location" for soldier in board.soldiers for held in soldier.hand
    )
    if "redraw" not in verbs and drawer and (no_location or drawer.soldier.hand_count < 3):
        why = "Nobody holds a Location." if no_location else "Hands never refill by themselves."
        text = f"{why} For an Action, Discard and Draw takes {drawer.soldier.name}'s hand back up to their Health."
        yield Lesson("redraw", "More cards", text, ("redraw",), drawer.key, asks=True)


def _ahead(orders: Orders) -> bool:
    return orders.soldier.space + 1 in orders.walks


def _attack(layout: TableLayout) -> Iterator[Lesson]:
    shots = [
        (choice.facts["odds"].kill, foe, choice.parts["foe"], orders)
        for orders in layout.team.values()
        for foe, choice in orders.ready.items()
        if choice.facts.get("odds")
    ]
    if shots:
        chance, foe, name, orders = max(shots, key=lambda shot: shot[0])
        text = (
            f"Each red circle on a Hostile card is an enemy. {orders.soldier.name} has a {percent(chance)} chance "
            f"to kill one of {name}. Tap the card to choose a weapon, or its odds to attack at once."
        )
        yield Lesson("attack", "Contact!", text, (foe,), orders.key, asks=True)


def _warnings(board: Board, layout: TableLayout, verbs: Set[str], wasted: Container[str]) -> Iterator[Lesson]:
    if "end" not in verbs:
        text = (
            "Spend what Actions you like, then End turn: Hostiles attack the Soldier whose letter they show, "
            "and the timer runs down. Each Soldier's card tells their risk. Hint suggests a move at any time."
        )
        yield Lesson("end", "Ending the turn", text, ("end",), asks=True)
    if marked := [f"h{hostile.id}" for hostile in board.hostiles if hostile.marked]:
        text = (
            "Eliminate every Hostile with a diamond. Then end the turn with no Hostile in the Objective, and you win."
        )
        yield Lesson("marked", "The defenders", text, tuple(marked))
    actions = (tile for tile in layout.tiles if tile.card.kind == "action")
    playable = next((tile for tile in actions if any(way.move not in wasted for way in tile.ways)), None)
    if playable and "play" not in verbs:
        text = (
            f"{playable.card.name} can be played now, and most cards cost no Action. The dim ones wait for their "
            "moment, and are offered when it comes. 1 XP buys what stands beside a star."
        )
        yield Lesson("cards", "Action cards", text, (playable.key,), f"s{playable.owner.id}")
    if board.timer <= 2:
        yield Lesson("timer", "Time is short", "When the timer reaches 0, the mission fails.", ("timer",))


def _while_deciding(underway: Underway) -> Iterator[Lesson]:
    if underway.kind == "entering":
        text = "Tap the cards that you can spare. Keep a Location, if the route still needs one."
        yield Lesson("pay", "Entering costs cards", text, ("dock",))
    elif underway.kind == "redrawing":
        yield Lesson("discard", "Discard, then draw", "Tap any cards that you don't want, then Draw.", ("dock",))
    elif underway.kind in ("incoming", "attack-step"):
        text = "The game waits only when a card could change the result. Play it, or pass and keep it."
        yield Lesson("react", "You can answer this", text, ("dock",))
    elif underway.kind in ("demand", "retain"):
        yield Lesson("xp", "Spending XP", "XP comes from eliminating Hostiles. Pay, or pass and save it.", ("dock",))
