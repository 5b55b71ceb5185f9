"""Words a move as the table does, but leaves out its odds and its card's text."""

from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat.soldier_attacks import ready_weapons
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.side_decks import SideMove
from mission.cardgame.view.choices import choices_of
from mission.core.moves import Move, Pass


def move_words(game: CardGame, move: Move) -> str:
    """`game` is the position before the move."""
    state, cards = game.state, game.known_cards()
    match move:
        case m.PaidBy():
            return f"{move_words(game, move.move)}, paid by {move.payer}"
        case m.Attack():
            weapon = ready_weapons(state.soldier(move.soldier))[move.weapon]
            mode = f" in {move.mode.title()} mode" if len(weapon.modes) > 1 else ""
            return f"{move.soldier} attacks {move.foe} with {weapon.name}{mode}"
        case m.Walk():
            return f"{move.soldier} moves to space {move.space}"
        case m.Activate():
            return f"{move.soldier} activates {state.objective.card.name}"
        case m.Engage():
            return f"{move.soldier} engages {move.foe}"
        case m.CardMove():
            on = f" on {'space ' * move.on.isdigit()}{move.on}" if move.on else ""
            return f"{move.soldier} {move.verb}s {cards[move.card].name}{on}{', upgraded' * move.upgraded}"
        case m.Place() | m.UpgradeBonus() | m.Discard() | m.Drop() if move.card:
            return f"{move.soldier} {move.verb}s {cards[move.card].name}"
        case m.Give():
            return f"{move.soldier} gives {'ammo for ' * move.ammo}{cards[move.card].name} to {move.to}"
        case m.Remove():
            return f"Remove {move.soldier} from the mission"
        case SideMove():
            what = f"from {move.subject}" if move.action == "draw" else cards[move.subject].name
            return f"{move.action.capitalize()} {what}"
        case m.Concede() | Pass():
            return move.verb.capitalize()
    return next((choice.label for choice in choices_of(game) if choice.move == str(move)), str(move))
