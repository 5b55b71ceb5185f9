"""The view model as named numbers. It has only what a player sees, so no seed and no order of a pile."""

from collections.abc import Iterator, Sequence

from cards.kinds import ActionCard, Gear, LocationCard
from mission.cardgame.rules.game import CardGame
from mission.cardgame.view.model import Board, SoldierPiece

UNDERWAY = ("attack", "entering", "redrawing", "attack-step", "incoming", "demand", "retain", "event", "choice")
STAGES = ("before-roll", "after-roll", "wounds")
SOLDIER = ("space", "health", "actions", "suppress", "xp", "cover", "movement")
HOSTILE = ("space", "value", "active", "suppressed", "marked", "cover", "in_reach")
MOST_METERS = 4

Number = tuple[str, float | None]


def feature_names(crowd: CardGame) -> list[str]:
    """Returns the name of every number that `numbers` can give for this set-up."""
    state, cards = crowd.state, crowd.setup.cards.values()
    team = [soldier.name for soldier in state.soldiers]
    held = [card.id for card in cards if isinstance(card, ActionCard | LocationCard)]
    gear = [card.id for card in cards if isinstance(card, Gear)]
    names = ["turn", "timer", "resources", "escaping", "goals left", "objective active", "due", "die 1", "die 2"]
    names += [f"underway {kind}" for kind in (*UNDERWAY, *STAGES)]
    names += [f"meter {number + 1}" for number in range(MOST_METERS)]
    for space in state.route:
        names += _named(f"space {space.number}", ("laid", "entrance", "hostile value", "events", "underway"))
    for name in team:
        names += _named(f"soldier {name}", ("in play", "underway", *SOLDIER))
        names += [f"soldier {name} {verb} {card}" for card in held for verb in ("holds", "retains")]
        names += [f"soldier {name} {verb} {card}" for card in gear for verb in ("carries", "counters", "empty")]
    for name in state.foe_names():
        names += _named(f"foe {name}", (*HOSTILE, "screened", "hits left", "underway"))
        names += [f"foe {name} targets {soldier}" for soldier in team]
    return names


def _named(owner: str, parts: Sequence[str]) -> list[str]:
    return [f"{owner} {part}" for part in parts]


def numbers(board: Board) -> Iterator[Number]:
    """Yields each number with its name. Any that is left out is 0."""
    yield from (("turn", board.turn), ("timer", board.timer), ("resources", board.resources))
    yield from (("escaping", board.escaping), ("goals left", sum(not goal.done for goal in board.goals)))
    yield "objective active", board.route[-1].objective != "inactive"
    yield from ((f"meter {number}", meter.value) for number, meter in enumerate(board.meters[:MOST_METERS], 1))
    for space in board.route:
        owner = f"space {space.number}"
        yield from ((f"{owner} laid", space.card is not None), (f"{owner} entrance", space.entrance))
        yield f"{owner} hostile value", space.hostile_value
        yield f"{owner} events", sum(event.space == space.number for event in board.events)
    for soldier in board.soldiers:
        yield from _soldier_numbers(soldier)
    for hostile in board.hostiles:
        owner = f"foe {hostile.name}"
        yield from ((f"{owner} {part}", getattr(hostile, part)) for part in HOSTILE)
        yield from ((f"{owner} screened", bool(hostile.screened_by)), (f"{owner} targets {hostile.target}", 1))
    for target in board.targets:
        owner = f"foe {target.name}"
        yield from ((f"{owner} space", target.space), (f"{owner} cover", target.cover))
        yield f"{owner} hits left", (target.hits or 0) - target.hits_taken
        yield f"{owner} screened", bool(target.screened_by)
    if underway := board.underway:
        yield from ((f"underway {underway.kind}", 1), (f"underway {underway.stage}", 1), ("due", underway.due))
        yield from ((f"die {number}", face) for number, face in enumerate(underway.dice[:2], 1))
        for owner in (f"soldier {underway.soldier}", f"foe {underway.foe}", f"space {underway.space}"):
            yield f"{owner} underway", 1


def _soldier_numbers(soldier: SoldierPiece) -> Iterator[Number]:
    owner = f"soldier {soldier.name}"
    yield f"{owner} in play", soldier.status == "in play"
    yield from ((f"{owner} {part}", getattr(soldier, part)) for part in SOLDIER)
    yield from ((f"{owner} holds {held.card.id}", held.copies) for held in soldier.hand)
    yield from ((f"{owner} retains {held.card.id}", held.copies) for held in soldier.retained)
    for gear in soldier.gear:
        yield f"{owner} carries {gear.card.id}", 1
        yield f"{owner} counters {gear.card.id}", gear.counters
        yield f"{owner} empty {gear.card.id}", gear.empty
