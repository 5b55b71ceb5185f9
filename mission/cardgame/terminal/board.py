"""The board: the route, the team and what is left to do, as tight as it must be to fit a small screen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.text import Text

from cards.kinds import EquipmentCard, LocationCard, WeaponCard
from cards.names import plural
from cards.wording.stats import is_untold, shown
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.movement import entrance_cost
from mission.cardgame.rules.objective import still_needed
from mission.cardgame.rules.setup import TERRAIN
from mission.cardgame.rules.state import STATUS_WORDS, CardState, Hostile, Item, Soldier, Space, Target

ROOMY, PACKED, FOLDED, TIGHT = range(4)
Cell = Text | str


def draw_board(game: CardGame, width: int, height: int) -> Text:
    """The roomiest layout that fits. The tightest still holds every piece, even if it runs over."""
    for squeeze in (ROOMY, PACKED, FOLDED, TIGHT):
        lines = [
            *_header(game, width),
            *_route(game, width, squeeze),
            *_team(game, width, squeeze),
            *_goal(game, width),
        ]
        if len(lines) <= height:
            break
    return Text("\n").join(lines)


def fill(start: Cell, cells: Iterable[Cell], width: int, gap: str = ", ", indent: int = 5) -> list[Text]:
    """Lines that begin with `start` and break between cells, or between words where a cell is too long."""
    lines, joint = [Text.assemble(start)], ""
    for cell in cells:
        whole = Text.assemble(cell)
        for part in whole.split(" ") if whole.cell_len >= width - indent else [whole]:
            if lines[-1].plain.strip() and lines[-1].cell_len + len(joint) + part.cell_len >= width:
                lines[-1].append(joint.strip(" |"))
                lines.append(Text(" " * indent))
                joint = ""
            lines[-1].append(joint).append(part)
            joint = " "
        joint = gap
    for line in lines:
        line.rstrip()
    return lines


def _header(game: CardGame, width: int) -> list[Text]:
    state = game.state
    cells = [
        Text(f"Turn {state.turn}", "bold"),
        Text(f"Timer {state.timer}", "bold red" if state.timer <= 2 else "bold"),
    ]
    if state.escaping:
        cells.append(Text("ESCAPE", "bold yellow"))
    if state.hostiles:
        cells.append(Text("o active  s suppressed  x killed  * marked  > targets", "dim"))
    return fill("", cells, width, " | " if not state.escaping else "  ")


def _route(game: CardGame, width: int, squeeze: int) -> Iterator[Text]:
    state = game.state
    names = min(22, max(len(space.card.name) for space in state.route if space.card))

    def look(space: Space) -> str:
        if space.card is None:
            return "noted" if _route_notes(game, space) else "empty"
        near = any(abs(soldier.space - space.number) <= (squeeze < TIGHT) for soldier in state.team)
        busy = near or state.hostiles_in(space.number) or space.number == state.objective_space
        return "full" if squeeze < FOLDED or busy else "quiet"

    for kind, run in groupby(state.route, look):
        spaces = list(run)
        if kind == "empty":
            yield Text(f"{_span(spaces):>2} (empty)", "dim")
        elif kind == "noted":
            for notes, alike in groupby(spaces, lambda space: _route_notes(game, space)):
                yield from fill(Text(f"{_span(list(alike)):>2} (empty) ", "dim"), notes, width)
        elif kind == "quiet" and len(spaces) > 1:
            costs = ", ".join(_entrance(state, space) for space in spaces)
            notes = [f"{space.number}: {note}" for space in spaces for note in _route_notes(game, space)]
            yield from fill(f"{_span(spaces):>2} (clear) ", [f"enter {costs}", *notes], width, "; ")
        else:
            for space in spaces:
                yield from _space(game, space, names, width, squeeze)


def _span(spaces: Sequence[Space]) -> str:
    return str(spaces[0].number) if len(spaces) == 1 else f"{spaces[0].number}-{spaces[-1].number}"


def _entrance(state: CardState, space: Space) -> str:
    assert space.card is not None
    return shown(space.card, "entrance", entrance_cost(state, space.number))


def _space(game: CardGame, space: Space, names: int, width: int, squeeze: int) -> Iterator[Text]:
    state, card = game.state, space.card
    assert card is not None
    start = Text.assemble(
        f"{space.number:>2} ", (card.name.ljust(names), "bold"), f"  enter {_entrance(state, space)}  "
    )
    cells: list[Cell] = [Text(f"@{soldier.name}", "bold cyan") for soldier in state.soldiers_in(space.number)]
    if notes := space_notes(game, space, terse=squeeze >= FOLDED):
        cells += [Text(f"{note},", "dim") for note in notes[:-1]] + [Text(notes[-1], "dim")]
    foes = list(_targets(state, [target for target in state.targets if target.space == space.number]))
    foes += [hostile_cell(hostile, squeeze) for hostile in state.hostiles_in(space.number)]
    if squeeze == TIGHT:
        start = Text.assemble(f"{space.number:>2} ", (card.name, "bold"), f", enter {_entrance(state, space)} ")
        yield from fill(start, [*cells, *(Text.assemble("| ", foe) for foe in foes)], width, " ")
        return
    yield from fill(start, cells, width, " ")
    for row in [[foe] for foe in foes] if squeeze == ROOMY else [foes] if foes else []:
        yield from fill("     ", row, width, " | ")


def _route_notes(game: CardGame, space: Space) -> list[str]:
    """Terrain, and what the route rules have to say."""
    printed = [rule.replace("-", " ") for rule in space.card.rules if rule in TERRAIN] if space.card else []
    return printed + [note for rule in game.setup.hooked["notes"] for note in rule.notes(game, space)]


def space_notes(game: CardGame, space: Space, terse: bool = False) -> list[str]:
    state, card = game.state, space.card
    assert card is not None
    notes = []
    if space.number == state.objective_space:
        phase = state.objective.phase
        notes.append(f"Objective: {'Inactive' if phase == 'inactive' else phase}")
    elif space.number == 1 and state.escaping:
        notes.append("the way out")
    notes += _route_notes(game, space) + ["shielded"] * space.shielded
    if not terse:
        if card.reinforce is not None:
            notes.append(f"reinforce {shown(card, 'reinforce', card.reinforce)}")
        for bonus in space.bonuses:
            if bonus.stat in ("cover", "attack") and bonus.when is None:
                whose = {"soldiers": "our ", "hostiles": "their ", "both": ""}[bonus.side]
                notes.append(f"{whose}{bonus.stat} {bonus.amount:+}")
    return notes


def _targets(state: CardState, targets: Sequence[Target]) -> Iterator[Text]:
    card = state.objective.card
    if not targets or card.targets is None:
        return
    hits = shown(card, "targets", card.targets.hits)
    parts = [
        f"{target.name} {card.targets.hits - target.hits_left}/{hits}"
        if target.hits_left
        else f"{target.name} destroyed"
        for target in targets
    ]
    covers = [shown(card, "targets", card.targets.cover + target.extra_cover) for target in targets]
    cover = covers[0] if len(set(covers)) == 1 else "/".join(covers)
    yield Text(f"Hits: {', '.join(parts)} (cover {cover})", "yellow")


def reticles(hostile: Hostile) -> str:
    if is_untold(hostile.card, "reticles"):
        return "[?]"
    counts = {"o": hostile.active, "s": hostile.suppressed}
    counts["x"] = hostile.card.reticles - sum(counts.values())
    if hostile.card.reticles > 8:
        return f"[{' '.join(f'{count}{sign}' for sign, count in counts.items() if count)}]"
    return f"[{''.join(sign * count for sign, count in counts.items())}]"


def hostile_cell(hostile: Hostile, squeeze: int = ROOMY) -> Text:
    card = hostile.card
    cell = Text(f"{'*' * hostile.marked}{hostile.name} {reticles(hostile)}", "red" if hostile.active else "yellow")
    cell = Text.assemble(cell, f" > {hostile.target}")
    if squeeze == ROOMY:
        facts = [f"cover {shown(card, 'cover', card.cover + hostile.extra_cover)}"]
        facts.append(f"range {shown(card, 'range', card.range)}")
        keywords = {
            "fearless": card.fearless,
            "inspires": card.inspire,
            "pins": card.pins,
            "screens": card.screens is not None,
            "screened": card.screened_by is not None,
            "reinforces": card.reinforce is not None,
        }
        cell.append("  " + ", ".join(facts + [word for word, has in keywords.items() if has]), "dim")
    return cell


def _team(game: CardGame, width: int, squeeze: int) -> Iterator[Text]:
    state = game.state
    names = max(len(soldier.name) for soldier in state.soldiers)
    shared: list[Cell] = []  # Those who share a line.
    for soldier in state.soldiers:
        if soldier.status != "in play":
            shared.append(Text(f"{soldier.name}: {STATUS_WORDS[soldier.status]}", "dim"))
            continue
        gear = gear_cells(soldier, only_empty=squeeze == TIGHT)
        if squeeze == TIGHT and not soldier.hand:
            parts = [*vitals(game, soldier, terse=True), *gear]
            shared.append(Text.assemble((soldier.name, "bold cyan"), " ", Text(" ").join(parts)))
            continue
        start = Text.assemble((soldier.name.ljust(names), "bold cyan"), "  ")
        cells = vitals(game, soldier, terse=squeeze >= FOLDED)
        hand = hand_cells(soldier)
        if hand:
            hand[0] = Text.assemble(("hand: ", "dim"), hand[0])
        if squeeze == TIGHT:
            yield from fill(start, [*cells, *gear, *hand], width)
        else:
            yield from fill(start, [*cells, *gear], width)
            yield from fill("     ", hand, width) if hand else ()
    if shared:
        yield from fill("", shared, width, " | ", indent=0)


def vitals(game: CardGame, soldier: Soldier, terse: bool = False) -> list[Text]:
    card = soldier.card
    health = f"{soldier.health}/{card.health}" if not is_untold(card, "health") else "?"
    actions = shown(card, "by_health", soldier.actions, soldier.health)
    cells = [
        Text(f"{'H' if terse else 'Health '}{health}", "red" if soldier.health * 2 <= card.health else ""),
        Text(
            f"A{actions}" if terse else f"{actions} Action{'' if actions == '1' else 's'}",
            "" if soldier.actions else "dim",
        ),
    ]
    if soldier.xp:
        cells.append(Text(f"{soldier.xp} XP"))
    if soldier.suppress:
        cells.append(Text(f"SUPPRESS {soldier.suppress}", "bold yellow"))
    cells += [Text(_copies(f"free {action}", count), "green") for action, count in Counter(soldier.grants).items()]
    cells += [Text(f"retains {retained.name}") for retained in soldier.retained]
    cells += [Text(f"{source} ready") for source in dict.fromkeys(bonus.source for bonus in soldier.readied)]
    if game.setup.hidden_hands and card.kind == "player":
        cells.append(Text(plural(soldier.unseen, "card")))
    elif card.kind == "player" and not soldier.hand:
        cells.append(Text("no cards"))
    return cells


def _copies(name: str, count: int) -> str:
    return name if count == 1 else f"{name} x{count}"


def gear_cells(soldier: Soldier, only_empty: bool = False) -> list[Text]:
    expended: Counter[str] = Counter()
    cells = []
    for item in soldier.gear:
        if isinstance(item.card, WeaponCard) and item.card.expended:
            expended[item.card.name] += item.counters
        elif item.empty:
            spare = f" ({shown(item.card, 'ammo', item.counters - 1)} spare)" if item.card.counters else ""
            cells.append(Text(f"{item.card.name} EMPTY{spare}", "bold yellow"))
        elif not only_empty:
            cells.append(Text(item.card.name + _counters(item)))
    return cells if only_empty else cells + [Text(_copies(name, count)) for name, count in expended.items()]


def _counters(item: Item) -> str:
    field = "counters" if isinstance(item.card, EquipmentCard) else "ammo"
    return f" ({shown(item.card, field, item.counters)})" if item.counters or is_untold(item.card, field) else ""


def hand_cells(soldier: Soldier) -> list[Text]:
    """Locations come first, in angle brackets."""
    places = Counter(f"<{card.name}>" for card in soldier.hand if isinstance(card, LocationCard))
    actions = Counter(card.name for card in soldier.hand if not isinstance(card, LocationCard))
    return [Text(_copies(name, count), "green") for name, count in sorted(places.items())] + [
        Text(_copies(name, count)) for name, count in sorted(actions.items())
    ]


def _goal(game: CardGame, width: int) -> list[Text]:
    if game.result:
        return []
    words = "; ".join(still_needed(game)).split()
    return fill(Text("To win: ", "bold"), words, width, " ")
