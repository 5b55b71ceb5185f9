"""The numbered menu: a few groups at the top, and no long list below them."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from cards.kinds import Card, Contested, LocationCard, Playable
from cards.names import plural, slug
from cards.wording.rules_text import effect_lines, one_line
from cards.wording.stats import is_untold, shown
from mission.cardgame.odds.attacks import Odds, attack_odds, declared_odds, is_attack
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.attacks import ready_weapons
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.hands import hand_size
from mission.cardgame.rules.hostiles import current_resources, hostile_value
from mission.cardgame.rules.movement import cards_to_enter
from mission.cardgame.rules.plays import bonuses_from
from mission.cardgame.rules.route import next_empty_space, placing_refusal
from mission.cardgame.rules.state import AttackStep, Declared, Demand, Incoming, Redrawing, Space, Upkeep
from mission.cardgame.rules.timing import present_moment
from mission.core.faces import Entry
from mission.core.moves import Move, Pass

LONGEST = 12  # A longer list is split into groups.
GROUPS: tuple[tuple[str, tuple[type[Move], ...]], ...] = (
    ("Attack", (m.Attack,)),
    ("Move", (m.Walk,)),
    ("Advance the mission", (m.Place, m.Activate, m.Deed)),
    ("Play or use a card", (m.CardMove, m.Upgrade)),
    ("Recover, reload or redraw", (m.Recover, m.Reload, m.Redraw)),
    ("Give, drop or remove", (m.Give, m.Drop, m.Remove)),
)
SIDE_VERBS = ("recover", "reload", "redraw", "give", "drop", "remove")
Key = Callable[[CardGame, Move], str]


def top_groups(game: CardGame) -> list[tuple[str, list[Move]]]:
    """Each line of the top menu, with its moves. One with no title is a move on its own."""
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
    if holder is None or game.result or game.state.pending:
        return ""
    who = slug(holder.name) + " [new]" * (game.setup.scenario == "blank")
    place = "" if placing_refusal(game) else f"'place {who} LOCATION' or "
    return f"From a real hand, type {place}'play {who} CARD'."


def build_menu(game: CardGame) -> list[Entry]:
    entries = []
    for title, moves in top_groups(game):
        keys = _keys(moves[0])
        moves.sort(key=lambda move: isinstance(move, m.Remove))
        # A small decision is shown whole. Losing gear or a Soldier is never a single keystroke away.
        if not title or (game.state.pending and len(game.moves()) <= LONGEST):
            entries += [Entry(label(game, move), move) for move in moves]
        elif len(moves) == 1 and not isinstance(moves[0], m.Remove | m.Drop | m.CardMove):
            entries.append(Entry(label(game, moves[0]), moves[0]))
        else:
            entries.append(Entry(_title(game, title, moves), entries=_grouped(game, moves, keys)))
    return entries


def _title(game: CardGame, title: str, moves: Sequence[Move]) -> str:
    if isinstance(moves[0], m.Place | m.Activate | m.Deed):
        words = {m.Place: "place a Location", m.Activate: "activate the Objective"}
        title = ", ".join(dict.fromkeys(words.get(type(move)) or _deed(move) for move in moves))
    elif isinstance(moves[0], m.Recover | m.Reload | m.Redraw | m.Give | m.Drop | m.Remove):
        title = ", ".join(verb for verb in SIDE_VERBS if any(move.verb == verb for move in moves))
    elif isinstance(moves[0], m.CardMove | m.Upgrade) and not any(isinstance(move, m.Play) for move in moves):
        title = "Use a card in play"
    return title[0].upper() + title[1:]


def _deed(move: Move) -> str:
    return move.deed.replace("-", " ") if isinstance(move, m.Deed) else ""


def _keys(move: Move) -> Sequence[Key]:
    if isinstance(move, m.Attack):
        return (_by_soldier, _by_foe)
    if isinstance(move, m.CardMove | m.Upgrade):
        return (_by_card, _by_soldier)
    return (_by_verb, _by_soldier, _by_card) if isinstance(move, m.Give | m.Drop | m.Remove) else (_by_soldier,)


def _by_soldier(game: CardGame, move: Move) -> str:
    return move.soldier if isinstance(move, m.SoldierMove) else ""


def _by_foe(game: CardGame, move: Move) -> str:
    return f"{move.soldier} attacks {move.foe}" if isinstance(move, m.Attack) else ""


def _by_verb(game: CardGame, move: Move) -> str:
    return move.verb.capitalize()


def _by_card(game: CardGame, move: Move) -> str:
    card = game.known_cards().get(getattr(move, "card", ""))
    if card is None:
        return ""
    return f"{card.name}: {card_text(card)}" if isinstance(move, m.CardMove | m.Upgrade) else card.name


def _grouped(game: CardGame, moves: Sequence[Move], keys: Sequence[Key], explained: bool = False) -> list[Entry]:
    groups: dict[str, list[Move]] = {}
    for move in moves:
        groups.setdefault(keys[0](game, move) if keys else "", []).append(move)
    # The ways to play one card share its text, so they are grouped sooner.
    by_card = bool(keys) and keys[0] is _by_card and isinstance(moves[0], m.CardMove | m.Upgrade)
    if not keys or len(moves) <= (4 if by_card else LONGEST):
        return [Entry(label(game, move, explained), move) for move in moves]
    if len(groups) == 1 and not by_card:
        return _grouped(game, moves, keys[1:], explained)
    return [
        Entry(label(game, held[0], explained), held[0])
        if len(held) == 1
        else Entry(title, entries=_grouped(game, held, keys[1:], explained or by_card))
        for title, held in groups.items()
    ]


def label(game: CardGame, move: Move, explained: bool = False) -> str:
    """The move in words, with what a player weighs in choosing it. `explained` leaves a card's text out."""
    state, cards = game.state, game.known_cards()
    match move:
        case m.Attack():
            return f"{attack_name(game, move)}: {attack_odds(game, move) or 'odds unknown'}"
        case m.Walk():
            return _walk(game, move)
        case m.Place() if isinstance(card := cards[move.card], LocationCard) and (space := next_empty_space(state)):
            facts = [f"enter {shown(card, 'entrance', card.entrance)}", *_arrival(game, space, card)]
            facts += [rule.replace("-", " ") for rule in card.rules]
            return f"{move.soldier} places {card.name}: {', '.join(facts)}"
        case m.Activate():
            facts = _arrival(game, state.route[-1], state.objective.card)
            return f"{move.soldier} activates {state.objective.card.name}: {', '.join(facts)}"
        case m.CardMove() | m.Upgrade():
            return _card_move(game, move, explained)
        case m.Discard():
            return f"{move.soldier} discards {_discarded(cards[move.card]) if move.card else 'a card'}"
        case m.Reload():
            return f"{move.soldier} reloads {cards[move.weapon].name}"
        case m.Recover():
            return f"{move.soldier} recovers from a Suppress"
        case m.Redraw():
            return f"{move.soldier} discards, and draws up to {hand_size(state, state.soldier(move.soldier))} cards"
        case m.Give():
            return f"{move.soldier} gives {'ammo for ' * move.ammo}{cards[move.card].name} to {move.to}"
        case m.Drop():
            return f"{move.soldier} drops {cards[move.card].name}"
        case m.Remove():
            return f"Remove {move.soldier} from the mission, for good"
        case m.Deed():
            return f"{move.soldier}: {_deed(move)}"
        case m.EndTurn():
            left = sum(soldier.actions for soldier in state.team)
            return f"End the turn ({plural(left, 'Action')} unused)" if left else "End the turn"
    return _answer(game, move)


def card_text(card: Card) -> str:
    """What it does, less what it cost to buy."""
    return " ".join(line.strip() for line in effect_lines(card)) if isinstance(card, Playable) else one_line(card)


def attack_name(game: CardGame, move: Move) -> str:
    if isinstance(move, m.CardMove):
        return f"{move.soldier} > {move.on}, {game.known_cards()[move.card].name}{'+' * move.upgraded}"
    assert isinstance(move, m.Attack)
    weapon = ready_weapons(game.state.soldier(move.soldier))[move.weapon]
    return f"{move.soldier} > {move.foe}, {weapon.name}{f' {move.mode}' if len(weapon.modes) > 1 else ''}"


def _walk(game: CardGame, move: m.Walk) -> str:
    soldier, card = game.state.soldier(move.soldier), game.state.space(move.space).card
    assert card is not None
    due = cards_to_enter(game.state, soldier, move.space)
    cost = f"discard {due}" if due else "free"
    if is_untold(card, "entrance") or is_untold(soldier.card, "movement"):
        cost = "discard ?"
    back = "back " if (move.space - soldier.space) * game.state.direction < 0 else ""
    return f"{move.soldier} moves {back}to {move.space}, {card.name}: {cost}"


def _arrival(game: CardGame, space: Space, card: Contested) -> list[str]:
    row = card.row(current_resources(game))
    price = [plural(card.pay.actions, "Action")] * bool(card.pay.actions) + [f"{card.pay.xp} XP"] * bool(card.pay.xp)
    facts = [f"Hostile value {shown(card, 'hostiles', max(0, hostile_value(game, space, card)), row)}"]
    return [*facts, f"costs {' and '.join(price)}"] if price else facts


def _discarded(card: Card) -> str:
    return f"<{card.name}>, a Location" if isinstance(card, LocationCard) else f"{card.name}: {card_text(card)}"


def _card_move(game: CardGame, move: m.CardMove | m.Upgrade, explained: bool) -> str:
    card = game.known_cards()[move.card]
    words = f"{move.soldier} {move.verb}s {card.name}"
    if isinstance(move, m.CardMove):
        words += f" on {'space ' * move.on.isdigit()}{move.on}" if move.on else ""
        words += ", upgraded" * move.upgraded
    if xp := bonuses_from(game, move, present_moment(game))[1]:
        words += f" ({xp} XP)"
    if odds := _odds_after(game, move) or (is_attack(game, move) and attack_odds(game, move)):
        words += f": {odds}"
        return (
            words
            if explained or isinstance(move, m.Upgrade) or not is_attack(game, move)
            else f"{words}. {card_text(card)}"
        )
    return words if explained else f"{words}: {card_text(card)}"


def _odds_after(game: CardGame, move: m.CardMove | m.Upgrade) -> Odds | None:
    """Those of the declared attack, once a card that only modifies it is played."""
    state = game.state
    if not state.pending or not isinstance(declared := state.pending[0], Declared):
        return None
    bonuses = bonuses_from(game, move, present_moment(game))[0]
    if not bonuses or (isinstance(move, m.CardMove) and len(bonuses) < len(game.known_cards()[move.card].effects)):
        return None
    return declared_odds(game, replace(declared, bonuses=(*declared.bonuses, *bonuses)))


def _answer(game: CardGame, move: Move) -> str:
    match game.state.pending[0] if game.state.pending else None, move:
        case Redrawing() as redrawing, m.DrawUp():
            soldier = game.state.soldier(redrawing.soldier)
            return f"Draw {plural(max(0, hand_size(game.state, soldier) - soldier.hand_count), 'card')}"
        case Demand() as demand, m.Pay():
            return f"Pay {demand.xp} XP"
        case Upkeep() as upkeep, m.Pay():
            return f"Pay {upkeep.card.retain} XP to keep it"
        case Demand(), Pass():
            return "Pass, and suffer it"
        case Upkeep(), Pass():
            return "Pass, and discard it"
        case Declared() | Incoming(stage="before-roll"), Pass():
            return "Pass, and roll"
        case Incoming() | AttackStep(), Pass():
            return "Pass"
    return str(move)
