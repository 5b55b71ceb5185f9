"""Builds the numbered menu. Moves are put in groups and subgroups, so that no list is long."""

from collections.abc import Callable, Mapping, Sequence

from cards.names import slug
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.locations import placing_refusal
from mission.cardgame.rules.state.effect_steps import Window
from mission.cardgame.view.card_faces import face_of
from mission.core.faces import Choice, Entry
from mission.core.moves import Move

LONGEST = 12  # A longer list is split into groups.
GROUPS: tuple[tuple[str, tuple[type[Move], ...]], ...] = (
    ("Attack", (m.Attack, m.Engage, m.Evade)),
    ("Move", (m.Walk,)),
    ("Advance the mission", (m.Place, m.Activate, m.Deed)),
    ("Play or use a card", (m.CardMove, m.UpgradeBonus)),
    ("Recover, reload or redraw", (m.Recover, m.Reload, m.Deploy, m.Redraw)),
    ("Give, drop or remove", (m.Give, m.Drop, m.Remove)),
)
SIDE_VERBS = ("recover", "reload", "deploy", "redraw", "give", "drop", "remove")
Key = Callable[[CardGame, Move], str]


def top_groups(game: CardGame) -> list[tuple[str, list[Move]]]:
    """Returns the title and moves of each line of the top menu. A single ungrouped move has an empty title."""
    moves = game.moves()
    kinds = (("Discard", (m.Discard,)), GROUPS[3]) if game.state.pending else GROUPS
    groups = [(title, [move for move in moves if isinstance(move, kind)]) for title, kind in kinds]
    groups = [(title, held) for title, held in groups if held]
    grouped = {move for _, held in groups for move in held}
    alone = [("", [move]) for move in moves if move not in grouped]
    return alone + groups if game.state.pending else groups + alone


def real_cards_note(game: CardGame) -> str:
    """The menu cannot list what is in a real hand, so this says how to name it."""
    holder = next((soldier for soldier in game.state.team if soldier.unseen), None)
    if holder is None or game.result or (game.state.pending and not isinstance(game.state.pending[0], Window)):
        return ""
    who = slug(holder.name) + " [new]" * (game.setup.scenario == "blank")
    place = "" if game.state.pending or placing_refusal(game) else f"'place {who} LOCATION' or "
    return f"From a real hand, type {place}'play {who} CARD'."


def build_menu(game: CardGame, choices: Sequence[Choice]) -> list[Entry]:
    entries, by_move = [], dict(zip(game.moves(), choices, strict=True))
    for title, moves in top_groups(game):
        keys = _keys(moves[0])
        moves.sort(key=lambda move: isinstance(move, m.Remove))
        # A pending decision with few options is not grouped. A move that loses gear or a Soldier stays in a submenu.
        if not title or (game.state.pending and len(game.moves()) <= LONGEST):
            entries += [Entry(by_move[move].label, move) for move in moves]
        elif len(moves) == 1 and not isinstance(moves[0], m.Remove | m.Drop | m.Evade | m.CardMove):
            entries.append(Entry(by_move[moves[0]].label, moves[0]))
        else:
            entries.append(Entry(_title(game, title, moves), entries=_grouped(game, by_move, moves, keys)))
    return entries


def _title(game: CardGame, title: str, moves: Sequence[Move]) -> str:
    if isinstance(moves[0], m.Place | m.Activate | m.Deed):
        words = {m.Place: "place a Location", m.Activate: "activate the Objective"}
        title = ", ".join(dict.fromkeys(words.get(type(move)) or _deed(move) for move in moves))
    elif isinstance(moves[0], m.Recover | m.Reload | m.Deploy | m.Redraw | m.Give | m.Drop | m.Remove):
        title = ", ".join(verb for verb in SIDE_VERBS if any(move.verb == verb for move in moves))
    elif isinstance(moves[0], m.Attack | m.Engage | m.Evade):
        title = ", ".join(sorted({move.verb for move in moves}))
    elif isinstance(moves[0], m.CardMove | m.UpgradeBonus) and not any(isinstance(move, m.Play) for move in moves):
        title = "Use a card in play"
    return title[0].upper() + title[1:]


def _deed(move: Move) -> str:
    return move.deed.replace("-", " ") if isinstance(move, m.Deed) else ""


def _keys(move: Move) -> Sequence[Key]:
    if isinstance(move, m.Attack | m.Engage | m.Evade):
        return (_by_soldier, _by_foe)
    if isinstance(move, m.CardMove | m.UpgradeBonus):
        return (_by_card, _by_soldier)
    return (_by_verb, _by_soldier, _by_card) if isinstance(move, m.Give | m.Drop | m.Remove) else (_by_soldier,)


def _by_soldier(game: CardGame, move: Move) -> str:
    return move.soldier if isinstance(move, m.SoldierMove) else ""


def _by_foe(game: CardGame, move: Move) -> str:
    return f"{move.soldier} > {move.foe}" if isinstance(move, m.Attack | m.Engage | m.Evade) else ""


def _by_verb(game: CardGame, move: Move) -> str:
    return move.verb.capitalize()


def _by_card(game: CardGame, move: Move) -> str:
    card = game.known_cards().get(getattr(move, "card", ""))
    if card is None:
        return ""
    return (
        f"{card.name}: {face_of(card, game.known_cards()).brief}"
        if isinstance(move, m.CardMove | m.UpgradeBonus)
        else card.name
    )


def _grouped(
    game: CardGame, by_move: Mapping[Move, Choice], moves: Sequence[Move], keys: Sequence[Key], explained: bool = False
) -> list[Entry]:
    groups: dict[str, list[Move]] = {}
    for move in moves:
        groups.setdefault(keys[0](game, move) if keys else "", []).append(move)
    # The ways to play one card share its text, so even a short list of them is grouped by card.
    by_card = bool(keys) and keys[0] is _by_card and isinstance(moves[0], m.CardMove | m.UpgradeBonus)
    if not keys or len(moves) <= (4 if by_card else LONGEST):
        return [Entry(_label(by_move[move], explained), move) for move in moves]
    if len(groups) == 1 and not by_card:
        return _grouped(game, by_move, moves, keys[1:], explained)
    return [
        Entry(_label(by_move[held[0]], explained), held[0])
        if len(held) == 1
        else Entry(title, entries=_grouped(game, by_move, held, keys[1:], explained or by_card))
        for title, held in groups.items()
    ]


def _label(choice: Choice, explained: bool) -> str:
    """If the heading already gives the card's text (`explained`), the label leaves that text out."""
    return str(choice.facts.get("brief", choice.label)) if explained else choice.label
