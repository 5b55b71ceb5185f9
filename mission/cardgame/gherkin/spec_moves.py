"""Puts a move into the words of the manual's steps, and lists the moves that a person might try."""

from collections.abc import Iterator

from cards.kinds import WeaponCard
from mission.cardgame.gherkin.move_phrases import MOVE_PHRASES
from mission.cardgame.gherkin.spec_layout import SPARE
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.game import CardGame
from mission.core.gherkin_names import quote
from mission.core.moves import Move

TRIED_VERBS = (
    *("activate", "move", "attack", "play", "use", "place", "reload", "recover", "redraw"),
    *("do", "deploy", "engage", "evade", "remove", "drop", "give"),
)
TACTICS = ("deploy", "engage", "evade")
FIXED_PHRASES: dict[type[Move], tuple[str, str]] = {
    m.Activate: ("activate", " the Objective"),
    m.Recover: ("remove", " a Suppress"),
    m.Redraw: ("begin", " a Discard and Draw"),
    m.Remove: ("be", " Removed"),
}


def plain(name: str) -> str:
    """Quotes a name unless it is capitalised words and numbers, which no step would take for its own."""
    words = name.split(" ")
    return name if all(word.isalnum() and (word.istitle() or word.isdecimal()) for word in words) else quote(name)


def phrase_of(game: CardGame, move: Move) -> tuple[str, str] | None:
    """Returns the verb and the rest, as they follow "Ada cannot". It is None if the move has no such step."""
    known = game.known_cards()
    card = plain(known[card_id].name) if (card_id := getattr(move, "card", "")) in known else "a card"
    match move:
        case m.Walk():
            return "move", f" to space {move.space}"
        case m.Attack():
            weapon = known.get(move.weapon)
            mode = f" in {move.mode.title()} mode" if isinstance(weapon, WeaponCard) and len(weapon.modes) > 1 else ""
            arm = f" with {plain(weapon.name)}" if weapon else " unarmed" if move.weapon == "unarmed" else ""
            return "attack", f" {plain(move.foe)}{arm}{mode}"
        case m.CardMove():
            aim = f" on space {move.on}" if move.on.isdecimal() else f" on {plain(move.on)}" if move.on else ""
            return move.verb, f" {card}{' upgraded' * move.upgraded}{aim}"
        case m.Place() | m.Discard() | m.Drop() | m.Deploy() | m.UpgradeBonus():
            return move.verb, f" {card}"
        case m.Reload():
            return "reload", f" {plain(known[move.weapon].name)}"
        case m.Give():
            return "pass", f"{' ammo for' * move.ammo} {card} to {plain(move.to)}"
        case m.Engage() | m.Evade():
            return move.verb, f" {plain(move.foe)}"
        case m.Deed():
            return "do", f" the deed {plain(move.deed)}"
    return FIXED_PHRASES.get(type(move))


def when_step(game: CardGame, move: Move) -> str | None:
    if isinstance(move, m.SoldierMove) and (phrase := phrase_of(game, move)):
        verbs = next(each.verbs for each in MOVE_PHRASES if each.verb == phrase[0])
        return f"{plain(move.soldier)} {verbs}{phrase[1]}"
    if isinstance(move, m.ChooseOption):
        return f"the choice is {quote(move.label)}"
    return {m.EndTurn: "the Soldier turn ends", m.Pay: "the XP is paid"}.get(type(move))


def cannot_step(game: CardGame, move: Move, rule: str) -> str | None:
    if isinstance(move, m.SoldierMove) and (phrase := phrase_of(game, move)):
        return f"{plain(move.soldier)} cannot {''.join(phrase)}" + (f" because of {rule}" if rule else "")
    return None


def moves_to_try(game: CardGame) -> Iterator[tuple[m.SoldierMove, str]]:
    """Yields each well-formed move of a Soldier, legal or not, with its label."""
    for verb in TRIED_VERBS:
        for move in dict.fromkeys(game.candidates(verb)):
            if isinstance(move, m.SoldierMove) and _is_worth_trying(game, move) and (phrase := phrase_of(game, move)):
                yield move, (phrase[0].capitalize() + phrase[1]).replace('"', "")


def mishaps(game: CardGame) -> Iterator[tuple[str, m.Fix, str]]:
    """Yields what a person may say has befallen a piece: the row that it goes in, its correction and its label."""
    found = [(each.name, m.Fix("health", each.name, "", 0), "Is Downed") for each in game.state.team]
    for each in game.state.hostiles:
        found.append(("The Hostiles", m.Fix("remove", each.name), f"{each.name} leaves play"))
    return (each for each in found if game.refusal(each[1]) is None)


def _is_worth_trying(game: CardGame, move: m.SoldierMove) -> bool:
    """Leaves out the refusals that nobody would ask about, which would bury the others."""
    if isinstance(move, m.Play) and move.card == SPARE.id:
        return False
    if game.refusal(move) is None:
        return True
    if isinstance(move, m.Walk):
        return move.space != game.state.soldier(move.soldier).space
    if isinstance(move, m.CardMove):
        card = game.known_cards()[move.card]
        return bool(card.effects) and not move.upgraded and not game.setup.hidden_hands
    return move.verb not in TACTICS or game.setup.has_tactics
