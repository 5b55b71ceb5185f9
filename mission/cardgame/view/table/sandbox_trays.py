"""The trays that lay out a position: each piece's corrections, with the changes that no correction makes."""

from collections.abc import Iterable, Iterator, Sequence

from cards.kinds import Card, ObjectiveCard
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import STATUS_WORDS, Soldier, Space
from mission.cardgame.view.board import board_of
from mission.cardgame.view.real_cards.counters import trays
from mission.cardgame.view.table.move_buttons import piece_keys
from mission.cardgame.view.table.sandbox_answer import PURSUIT
from mission.core.events import Note
from mission.core.trays import ButtonRow, Counter, Tray, TrayButton, alternatives, counter, numbers, switch

SPARE_ID = "spare-card"
# A card of each printed kind of Objective, from the starter pack.
KINDS = {
    "eliminate": ("Eliminate Hostiles", "ferry-post"),
    "destroy": ("Destroy targets", "oil-depot"),
    "kill": ("Kill a named Hostile", "counting-house"),
    "keep-clear": ("Keep Clear", "landing-strip"),
    "escape": ("Escape", "wrecked-convoy"),
}
ATTACKS = {"any": "Any", "explosion": "Explosion", "ranged": "Ranged", "unarmed": "Unarmed"}
DEFENDERS = {"ignored": "Nothing", "suppressed": "Suppress the defenders", "eliminated": "Eliminate them"}
MARKS = {"Mark": "Mark as an Objective Hostile", "Unmark": "Remove its Objective mark", "Remove": "Take off the table"}
ON_FOOT = Note("During an escape no Hostile is placed on the Mission, but one can move there.", rule="ESC-7")


def sandbox_trays(game: CardGame) -> Iterator[Tray]:
    state, keys = game.state, piece_keys(board_of(game))
    corrections = {tray.key: _without_edits(tray) for tray in trays(game, keys)}
    on_foot = ON_FOOT if state.escaping else None
    for index, soldier in enumerate(state.soldiers):
        yield _soldier(game, index, soldier, corrections.get(keys[soldier.name]))
    for hostile in state.hostiles:
        tray = corrections[f"h{hostile.id}"]
        others = [(MARKS.get(label, label), move) for label, move in tray.others]
        yield tray._replace(others=others, note=on_foot if hostile.space == 1 else None)
    for target in state.targets:
        objective = _objective(game, corrections[f"p{target.space}"])
        tray = corrections[keys[target.name]]
        hits = [each._replace(label="Hits taken") for each in tray.counters]
        yield tray._replace(counters=[*hits, *objective.counters[:3]], rows=[objective.rows[1], *objective.rows[3:]])
    timer = corrections["timer"]
    left = _at_a_tap(timer.counters[0], range(1, max(state.timer + 1, 7) + 1))
    yield Tray(
        timer.key,
        timer.name,
        rows=[*left, numbers("This is turn", "turn", range(1, max(state.turn + 2, 8)), state.turn)],
        note=PURSUIT if game.setup.kind.escape else None,
    )
    for space in state.route[:-1]:
        yield _space(space, corrections.get(f"p{space.number}"))._replace(note=on_foot if space.number == 1 else None)
    yield _objective(game, corrections[f"p{len(state.route)}"])
    spaces = [each for each in state.route if each.card]
    where = ButtonRow("Where", list(map(_adds_hostile, spaces)))
    yield Tray("hostiles", "Add a Hostile", rows=[where, _deck_row()], note=on_foot)


def _command(counter: Counter) -> str:
    """Returns what the counter's buttons send before the number. It is empty if neither can be tapped."""
    return (counter.less or counter.more or "").rpartition(" ")[0]


def _at_a_tap(counter: Counter, values: Iterable[int]) -> list[ButtonRow]:
    command = _command(counter)
    return [numbers(counter.label, command, values, int(counter.value))] if command else []


def _without_edits(tray: Tray) -> Tray:
    """Describing a real card again asks questions, which belong to play."""
    return tray._replace(others=[(label, move) for label, move in tray.others if not move.startswith("fix card ")])


def _adds_hostile(space: Space) -> TrayButton:
    name = space.card.name if space.card else ""
    return TrayButton(f"Space {space.number}, {name}", f"hostile {space.number}", picks="hostile")


def _deck_row() -> ButtonRow:
    return ButtonRow("Or to be drawn later", [TrayButton("In the Hostile deck", "deck", picks="hostile")])


def _soldier(game: CardGame, index: int, soldier: Soldier, tray: Tray | None) -> Tray:
    dismiss = [("Take off the table", f"dismiss {index}")] if len(game.state.soldiers) > 1 else []
    if tray is None:
        name = f"{soldier.name}, {STATUS_WORDS[soldier.status]}"
        return Tray(f"s{index}", name, others=[("Back in play", f"revive {index}"), *dismiss])
    counters, adds = list(tray.counters), [TrayButton("A weapon", f"give {index}", picks="weapon")]
    adds.append(TrayButton("Equipment or a skill", f"give {index}", picks="equipment skill"))
    if soldier.card.kind == "player":
        adds.append(TrayButton("An Action card", f"give {index}", picks="action"))
        adds.append(TrayButton("A Location card", f"give {index}", picks="location"))
    if soldier.card.kind == "player" and not game.setup.hidden_hands:
        spares = sum(card.id == SPARE_ID for card in soldier.hand)
        counters.append(counter("Cards to discard", spares, f"spares {index}", most=12))
    held: dict[str, Sequence[Card]] = {"gear": [item.card for item in soldier.gear], "skills": soldier.skills}
    held |= {"hand": soldier.hand, "retained": soldier.retained}
    takes = [
        TrayButton(card.name, f"take {index} {where} {place}")
        for where, cards in held.items()
        for place, card in enumerate(cards)
        if card.id != SPARE_ID
    ]
    # The Space counter stops short of an Inactive Objective without saying why, so a row takes its place.
    as_rows = {each.label: each for each in counters if each.label in ("Space", "Health")}
    step = _command(as_rows["Space"])
    spaces = {str(each.number): str(each.number) for each in game.state.route if each.card}
    spaces[str(len(game.state.route))] += ", the Objective"
    rows = [alternatives("Stands in space", step, spaces, soldier.space)] if step else []
    rows += _at_a_tap(as_rows["Health"], range(soldier.card.health + 1))
    rows += [ButtonRow("Give", adds), ButtonRow("Take away", takes)]
    return Tray(
        tray.key, tray.name, [each for each in counters if each.label not in as_rows], [*tray.others, *dismiss], rows
    )


def _space(space: Space, tray: Tray | None) -> Tray:
    number = space.number
    if tray is None:
        lays = ButtonRow("This space is empty", [TrayButton("Lay a Location", f"lay {number}", picks="location")])
        return Tray(f"p{number}", f"Space {number}", rows=[lays])
    buttons = [TrayButton("Add a Hostile here", f"hostile {number}", picks="hostile")]
    if number == 1:
        buttons.append(TrayButton("Another Mission", "mission", picks="mission"))
    else:
        buttons += [
            TrayButton("Another Location", f"lay {number}", picks="location"),
            TrayButton("Empty it", f"lay {number}"),
        ]
    return tray._replace(rows=[ButtonRow("", buttons)])


def _objective(game: CardGame, tray: Tray) -> Tray:
    state, card = game.state, game.state.objective.card
    present = "kill" if card.kind == "destroy" and not card.targets else card.kind
    kinds = [TrayButton(label, f"objective @{id}@starter", present == kind) for kind, (label, id) in KINDS.items()]
    phases = {"inactive": "Inactive", "active": "Active", **({"complete": "Complete"} if state.mission.raid else {})}
    counters = [
        counter("Actions to activate", card.pay.actions, "reprint pay.actions", most=9),
        counter("XP to activate", card.pay.xp, "reprint pay.xp", most=9),
        *tray.counters,
    ]
    if card.kind == "keep-clear":
        counters.insert(0, counter("Turns to keep clear", card.turns, "reprint turns", 1, 9))
    rows = [
        ButtonRow("Its kind", [*kinds, TrayButton("Another card", "objective", picks="objective")]),
        alternatives("The Objective is", "phase", phases, state.objective.phase),
        ButtonRow("", [TrayButton("Add a Hostile here", f"hostile {len(state.route)}", picks="hostile")]),
        *_target_rows(card),
        switch("A Soldier must be on site", "reprint on_site", card.on_site),
    ]
    if targets := card.targets:
        counters[:0] = [
            counter("Targets", targets.count, "reprint targets.count", 1, 8),
            counter("Hits each needs", targets.hits, "reprint targets.hits", 1, 20),
            counter("Their Cover", targets.cover, "reprint targets.cover", most=9),
        ]
    return Tray(tray.key, f"The Objective: {card.name}", counters, rows=rows)


def _target_rows(card: ObjectiveCard) -> Iterator[ButtonRow]:
    if targets := card.targets:
        attacks = " ".join(targets.attacks).lower() or "any"
        yield alternatives("Attacks that can hurt the targets", "reprint targets.attacks", ATTACKS, attacks)
        yield alternatives("What must be done first", "reprint targets.defenders", DEFENDERS, targets.defenders)
        yield switch("A Suppress result counts as a Hit", "reprint targets.suppress_damages", targets.suppress_damages)
