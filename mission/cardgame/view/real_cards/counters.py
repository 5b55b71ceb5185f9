"""Each piece's counters, with the corrections that move them (CRD-7)."""

from collections.abc import Iterator

from cards.kinds import AnyCard, Card, WeaponCard
from mission.cardgame.rules.corrections.cards import WHOLE, described
from mission.cardgame.rules.corrections.numbers import SUBJECTS, Piece, addable, kind_of, pieces, present_value
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Fix
from mission.cardgame.rules.real_cards.form import entries
from mission.cardgame.rules.state.game_state import Hostile, Soldier, Space
from mission.core.trays import Counter, Tray


def trays(game: CardGame, keys: dict[str, str]) -> list[Tray]:
    state = game.state
    return [
        *(_soldier(game, each, keys[each.name]) for each in state.team),
        *(_hostile(game, each) for each in state.hostiles),
        *(Tray(keys[each.name], each.name, [_counter(game, "Hits", "hits", each)], []) for each in state.targets),
        Tray("timer", "Timer", [_counter(game, "Turns left", "timer")], []),
        *(_space(game, each, each.card) for each in state.route if each.card),
    ]


def _text(game: CardGame, fix: Fix) -> str | None:
    return None if game.refusal(fix) else str(fix)


def _counter(game: CardGame, label: str, what: str, piece: Piece | int | None = None, detail: str = "") -> Counter:
    """If `piece` is a number, it means that space of the route."""
    subject, whose = "" if piece is None else str(piece), ""
    if isinstance(piece, Piece):
        subject = piece.name
        if len(SUBJECTS[what]) > 1 and sum(each.name == subject for each in pieces(game.state, what)) > 1:
            whose = kind_of(piece)
    value = present_value(game.state, Fix(what, subject, detail, whose=whose))
    less, more = (_text(game, Fix(what, subject, detail, value + step, whose=whose)) for step in (-1, 1))
    return Counter(label, value, less, more)


def _allowed(game: CardGame, labelled: list[tuple[str, Fix]]) -> list[tuple[str, str]]:
    return [(label, text) for label, fix in labelled if (text := _text(game, fix))]


def _edit(card: Card) -> tuple[str, Fix]:
    return f"Edit {card.name}", Fix("card", card.id, WHOLE)


def _soldier(game: CardGame, soldier: Soldier, key: str) -> Tray:
    labels = {"health": "Health", "suppress": "Suppress", "xp": "XP", "actions": "Actions", "space": "Space"}
    if game.setup.hidden_hands and soldier.card.kind == "player":
        labels["hand"] = "Cards in hand"
    counters = [_counter(game, label, what, soldier) for what, label in labels.items()]
    others = [_edit(soldier.card)]
    for item in {item.card.id: item for item in soldier.gear}.values():
        if item.card.counters:
            counters.append(_counter(game, item.card.name, "ammo", soldier, item.card.id))
        if isinstance(item.card, WeaponCard):
            what = "loaded" if item.empty else "empty"
            others += [(f"{item.card.name} is {what}", Fix(what, soldier.name, item.card.id)), _edit(item.card)]
    return Tray(key, soldier.name, counters, _allowed(game, others))


def _hostile(game: CardGame, hostile: Hostile) -> Tray:
    name, active, suppressed = hostile.name, hostile.active, hostile.suppressed

    def reticles(to_active: int, to_suppressed: int) -> str | None:
        if (active + to_active, suppressed + to_suppressed) == (0, 0):
            return _text(game, Fix("remove", name))
        return _text(game, Fix("reticles", name, "", active + to_active, suppressed + to_suppressed))

    counters = [
        Counter("Killed", hostile.killed, reticles(1, 0), reticles(-1, 0) if active else reticles(0, -1)),
        Counter("Suppressed", suppressed, reticles(1, -1), reticles(-1, 1)),
        _counter(game, "Space", "space", hostile),
    ]
    targets = [each.name for each in game.state.team if each.name != hostile.target]
    others = [
        *((f"Targets {each}", Fix("target", name, each)) for each in targets),
        ("Unmark", Fix("mark", name, "off")) if hostile.marked else ("Mark", Fix("mark", name, "on")),
        ("Remove", Fix("remove", name)),
        _edit(hostile.card),
    ]
    return Tray(f"h{hostile.id}", name, counters, _allowed(game, others))


def _space(game: CardGame, space: Space, card: Card) -> Tray:
    counters = [] if "entrance" in card.unknown else [_counter(game, "Entrance cost", "entrance", space.number)]
    return Tray(f"p{space.number}", f"{space.number} {card.name}", counters, _allowed(game, [_edit(card)]))


def editable(game: CardGame) -> Iterator[tuple[AnyCard, str]]:
    """The cards that the player has described, with the move that opens each one's form."""
    cards = game.known_cards()
    for card in (cards[card_id] for card_id in described(game)):
        if entries(card):
            yield card, str(Fix("card", card.id, WHOLE))


def additions(game: CardGame, space: int) -> Iterator[tuple[AnyCard, str]]:
    cards = game.known_cards()
    for card_id in dict.fromkeys(addable(game)):
        yield cards[card_id], str(Fix("add", card_id, value=space))
