"""A move in a few words. A choice's label adds its odds, its price and its card's text."""

from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat.soldier_attacks import ready_weapons
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.side_decks import SideMove
from mission.cardgame.rules.turn.hands import hand_size
from mission.cardgame.rules.turn.xp_payers import who_pays
from mission.cardgame.view.previews import card_used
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
            return f"{move.soldier} {move.verb}s {card_used(game, move).name}{on}{', upgraded' * move.upgraded}"
        case m.Place() | m.UpgradeBonus() | m.Discard() | m.Drop() if move.card:
            return f"{move.soldier} {move.verb}s {cards[move.card].name}"
        case m.Discard():
            return f"{move.soldier} discards a card"
        case m.Redraw():
            return f"{move.soldier} discards, and draws up to {hand_size(state, state.soldier(move.soldier))} cards"
        case m.Reload():
            return f"{move.soldier} reloads {cards[move.weapon].name}"
        case m.Recover():
            return f"{move.soldier} recovers from a Suppress"
        case m.Deploy():
            return f"{move.soldier} deploys {cards[move.card].name}"
        case m.Evade():
            return f"{move.soldier} evades {move.foe}"
        case m.ChooseOption():
            return move.label
        case m.Deed():
            return f"{move.soldier}: {move.deed.replace('-', ' ')}"
        case m.EndTurn():
            return "End the turn"
        case m.Give():
            return f"{move.soldier} gives {'ammo for ' * move.ammo}{cards[move.card].name} to {move.to}"
        case m.Remove():
            return f"Remove {move.soldier} from the mission"
        case SideMove():
            what = f"from {move.subject}" if move.action == "draw" else cards[move.subject].name
            return f"{move.action.capitalize()} {what}"
        case m.Pay():
            return f"Pay {sum(who_pays(game, move).values())} XP"
        case m.Concede() | m.DrawUp() | Pass():
            return move.verb.capitalize()
    return str(move)
