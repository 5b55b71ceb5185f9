"""The card game's own prompt commands: odds, show and deck."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group
from rich.text import Text

from cards.names import plural, slug
from mission.cardgame.odds.attacks import percent
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import STATUS_WORDS
from mission.cardgame.terminal import hostile_lines
from mission.cardgame.terminal.lines import joined, number
from mission.cardgame.terminal.route_lines import space_notes
from mission.cardgame.terminal.side_decks import side_deck_lines, side_summary
from mission.cardgame.terminal.team_lines import condition_cells, gear_cell, health, held_name
from mission.cardgame.view import queries
from mission.cardgame.view.board import board_of
from mission.cardgame.view.card_faces import card_text
from mission.cardgame.view.lasting import copies_of
from mission.cardgame.view.model import Board, CardFace, HostilePiece, RouteSpace, SoldierPiece
from mission.cardgame.view.query_results import AttackOdds, CardCount, Danger, PileContents
from mission.console.hanging_indent import Hanging
from mission.core.faces import Drawing


def odds(game: CardGame, words: Sequence[str]) -> Drawing:
    rows = [(row.name, *_cells(row.odds)) for row in queries.odds(game, words).attacks]
    lines = _table(("Attack", "Kill/Hit", "all", "Suppress", "empty"), rows)
    lines = lines if rows else [Text("No attack can be made now.")]
    return Text("\n").join(lines if words else [*lines, *_danger(queries.danger(game))])


def _cells(chances: AttackOdds | None) -> list[str]:
    if chances is None:
        return ["?"] * 4
    return [percent(each) if each else "-" for each in (chances.kill, chances.finish, chances.suppress, chances.empty)]


def _danger(danger: Danger) -> list[Text]:
    if danger.risks is None:
        return [Text("The danger is not known until the Hostiles' numbers are.")]
    if not (danger.is_floor or any(risk.wounded or risk.suppressed for risk in danger.risks.values())):
        return [Text("Nothing can harm a Soldier if you end the turn now.")]
    rows = [
        (name, *map(danger.chance, (each.wounded, each.downed, each.suppressed)), f"{each.wounds:.2f}")
        for name, each in danger.risks.items()
    ]
    lines = _table(("Danger if you end the turn", "wounded", "Downed", "suppressed", "mean Wounds"), rows)
    uncounted = ["your cards", *["reinforcements"] * (not danger.reinforcements)]
    return [*lines, Text(f"Not counted: {', '.join(uncounted)}.", "dim")]


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Text]:
    widths = [max(len(row[column]) for row in (head, *rows)) for column in range(len(head))]
    return [
        Text("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]), "bold" if row is head else "")
        for row in (head, *rows)
    ]


def show(game: CardGame, words: Sequence[str]) -> Drawing:
    from mission.cardgame.terminal.cards import draw_card

    board = board_of(game)
    if slug(" ".join(words)) in ("hand", "hands"):
        return _hung(line for soldier in _team(board) for line in _hand(board, soldier))
    found = queries.show(game, words)
    if found.soldier:
        lines = _soldier(board, found.soldier)
    elif found.hostile:
        lines = _hostile(found.hostile)
    elif found.space:
        lines = _space(board, found.space)
    else:
        lines = _whereabouts(board, found.card)
    return Group(draw_card(found.card.printed, game.known_cards()), _hung(lines))


def _hung(lines: Iterable[Text]) -> Drawing:
    return Group(*(Hanging(line, hang=4) for line in lines))


def _team(board: Board) -> list[SoldierPiece]:
    return [soldier for soldier in board.soldiers if soldier.status == "in play"]


def _hostile(hostile: HostilePiece) -> Iterator[Text]:
    facts = [f"{hostile.active} active", f"{hostile.suppressed} suppressed", *(["marked"] if hostile.marked else [])]
    reach = {True: ", in reach", False: ", out of reach", None: ""}[hostile.in_reach]
    yield Text(f"{hostile.name}, in space {hostile.space}: {', '.join(facts)}; targets {hostile.target}{reach}.")
    yield Text(f"Now: Cover {hostile_lines.cover(hostile)}; attack {hostile_lines.attack(hostile)}.")
    if hostile.effects:
        yield Text(f"On it: {', '.join(hostile.effects)}.")
    if hostile.screened_by:
        yield Text(f"Screened from {', '.join(hostile.screened_from)} by {', '.join(hostile.screened_by)}.")


def _space(board: Board, space: RouteSpace) -> Iterator[Text]:
    facts = [f"Entrance cost {number(space.entrance)}", *space_notes(board, space)]
    yield Text(f"Space {space.number}: {', '.join(facts)}.")
    here = [*space.soldiers, *(each.name for each in board.hostiles if each.space == space.number)]
    for target in (each for each in board.targets if each.space == space.number):
        left = "?" if target.hits is None else plural(target.hits - target.hits_taken, "Hit")
        here.append(f"{target.name} ({'destroyed' if target.destroyed else f'{left} to go'})")
    if here:
        yield Text(f"Here: {', '.join(here)}.")
    if space.objective and not board.over:
        undone = "; ".join(goal.text for goal in board.goals if not goal.done)
        yield Text(f"To win: {undone}. 'rule {board.objective_rule}' explains it.")


def _soldier(board: Board, soldier: SoldierPiece) -> Iterator[Text]:
    if soldier.status != "in play":
        yield Text(f"{soldier.name} is {STATUS_WORDS[soldier.status]}, with {soldier.xp} XP.")
        return
    actions = "? Actions" if soldier.actions is None else plural(soldier.actions, "Action")
    facts = [f"Health {health(soldier)}", actions, f"{soldier.xp} XP", f"Cover {number(soldier.cover)}"]
    yield Text.assemble(
        f"{soldier.name}, in space {soldier.space}: ", joined([*facts, *condition_cells(board, soldier)])
    )
    if soldier.gear:
        yield Text.assemble("Gear: ", joined(map(gear_cell, soldier.gear)))
    for held in soldier.skills + soldier.retained:
        yield Text(f"{held.card.name}: {card_text(held.card.printed)}")
    if soldier.hand:
        yield from _hand(board, soldier)


def _hand(board: Board, soldier: SoldierPiece) -> Iterator[Text]:
    if soldier.kind == "player":
        real = ", on the table" if "hands" in board.physical else ""
        yield Text(f"{soldier.name} holds {plural(soldier.hand_count, 'card')}{real}", "bold")
    for held in soldier.hand:
        yield Text.assemble("  ", held_name(held), f": {card_text(held.card.printed)}")


def _whereabouts(board: Board, card: CardFace) -> Iterator[Text]:
    for event in (each for each in board.events if each.card.id == card.id):
        hostile = next((each.name for each in board.hostiles if each.id == event.hostile), None)
        yield Text(f"It stays with {hostile or (f'space {event.space}' if event.space else 'the team')}.")
    for soldier in _team(board):
        if any(held.card.id == card.id for held in soldier.hand):
            yield Text(f"In {soldier.name}'s hand.")
        for held in soldier.skills + soldier.retained:
            if held.card.id == card.id:
                yield Text(f"In play for {soldier.name}{', and used this turn' if held.used else ''}.")
        if carried := [gear_cell(gear) for gear in soldier.gear if gear.card.id == card.id]:
            yield Text.assemble(f"{soldier.name} carries ", joined(carried), ".")


def deck(game: CardGame, words: Sequence[str]) -> Drawing:
    if words and words[0].lower() == "side":
        return _hung(side_deck_lines(game, " ".join(words[1:])))
    piles = [line for pile in queries.deck(game, words).piles for line in _pile(pile, asked=bool(words))]
    return _hung([*piles, *([] if words else side_summary(game))])


def _pile(pile: PileContents, asked: bool) -> Iterator[Text]:
    if pile.note:
        yield Text(pile.note)
    elif pile.name == "cup":
        counters = ", ".join(f"{each.name} x{each.copies}" for each in pile.cards)
        yield Text.assemble(("Cup: ", "bold"), counters or "empty; it gets a new set at the next draw")
    else:
        left, gone = (sum(each.copies for each in cards) for cards in (pile.cards, pile.discards))
        title = f"{pile.name.capitalize()} deck, {plural(left, 'card')} ({gone} discarded): "
        yield Text.assemble((title, "bold"), _counted(pile.cards))
        if asked and gone:
            yield Text.assemble(("Discarded: ", "bold"), _counted(pile.discards))


def _counted(cards: Sequence[CardCount]) -> str:
    return ", ".join(sorted(copies_of(_name(each), each.copies) for each in cards)) or "none"


def _name(counted: CardCount) -> str:
    card = counted.card
    if card and card.kind == "hostile":
        return f"{card.name} ({dict(card.figures)['Value']})"
    return f"<{card.name}>" if card and card.kind == "location" else counted.name
