"""The cards that a choice is about, so that its panel can show them whole."""

from cards import effects as fx
from cards.kinds import AnyCard, LocationCard
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Attack
from mission.cardgame.rules.real_cards.reminders import recall_for_attack, recall_for_defence, texts_before
from mission.cardgame.rules.route.locations import next_empty_space
from mission.cardgame.rules.state.effect_steps import Choosing, Offer, Unfolding, Window
from mission.cardgame.rules.state.game_state import Declared, Demand, Incoming, Space, Upkeep
from mission.cardgame.view.card_faces import face_of
from mission.cardgame.view.model import HeldCard
from mission.cardgame.view.pieces import value_drawn

Reminders = list[tuple[str, str]]  # Each is a card's name, and words that the player must apply.
OF_A_PLACE = ("placed", "activated", "entered", "cleared", "vacated")


def subject_of(game: CardGame) -> AnyCard | None:
    """The card that has been drawn, that demands something, or that offers the choice."""
    state = game.state
    match state.pending[0] if state.pending else None:
        case Unfolding(card=event):
            return event
        case Upkeep(card=retained):
            return retained
        case Window(timing="event"):
            return next((each.card for each in state.pending if isinstance(each, Unfolding)), None)
        case Window() as window if window.timing in OF_A_PLACE and window.space:
            return state.space(window.space).card
        case Window() as window if hostile := state.hostile_with(window.subject):
            return hostile.card
        case Demand() as demand:
            return _named(game, demand.source)
        case Choosing() as choosing if not any(option.discarded for option in choosing.options):
            return _named(game, choosing.cause.source)
    return None


def _named(game: CardGame, name: str) -> AnyCard | None:
    """An ability's name starts with its card's."""
    if hostile := game.state.hostile(name):
        return hostile.card
    cards = [card for card in game.known_cards().values() if card.id == getattr(card, "printed_on", card.id)]
    return next((card for wanted in (name, name.partition(": ")[0]) for card in cards if card.name == wanted), None)


def option_cards(game: CardGame) -> dict[int, HeldCard]:
    """The card that each option of a choice stands for, by the option's number."""
    state = game.state
    if not (state.pending and isinstance(choosing := state.pending[0], Choosing)):
        return {}
    space, cards = next_empty_space(state) or Space(0), game.known_cards()
    return {
        number: HeldCard(
            card=face_of(card, cards),
            hostile_value=value_drawn(game, space, card) if isinstance(card, LocationCard) else 0,
        )
        for number, option in enumerate(choosing.options, 1)
        if (card := _option_card(game, option))
    }


def _option_card(game: CardGame, option: Offer) -> AnyCard | None:
    if hostile := game.state.hostile(option.label):
        return hostile.card
    if not option.steps or not (picked := option.steps[0].cause.picked):
        return None
    effect = option.steps[0].effect
    names_a_card = isinstance(effect, fx.FetchLocation | fx.Exchange) or (
        isinstance(effect, fx.Find) and not picked[1:]
    )
    return game.known_cards().get(picked[-1]) if names_a_card else None


def roll_reminders(game: CardGame) -> Reminders:
    """The text that the player must apply to the roll that is being decided."""
    state = game.state
    if not state.pending:  # Most frames have no roll, and need no copy of the game.
        return []
    trial = game.clone()
    match state.pending[0]:
        case Declared() as declared if foe := state.foe(declared.foe):
            recall_for_attack(trial, state.soldier(declared.soldier), declared.shot.weapon, foe)
        case Incoming() as incoming if hostile := state.hostile(incoming.hostile):
            recall_for_defence(trial, state.soldier(incoming.target), hostile)
    return texts_before(trial.events)


def attack_reminders(game: CardGame, attack: str) -> Reminders:
    """The same, for an attack that is not yet declared."""
    move, trial = game.parse(attack), game.clone()
    if isinstance(move, Attack) and (foe := game.state.foe(move.foe)):
        recall_for_attack(trial, game.state.soldier(move.soldier), move.weapon, foe)
    return texts_before(trial.events)
