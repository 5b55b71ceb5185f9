"""Lays an Opening out on the table (CMP-2, CMP-6, CMP-7)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cards.kinds import ActionCard, EventCard, HostileCard, LocationCard
from cards.names import plural
from cards.wording.rules_text import one_line
from mission.cardgame.rules.combat.hostiles import arrive, draw_hostiles, show_manual_text
from mission.cardgame.rules.effects.modifiers import lay_bonus
from mission.cardgame.rules.effects.staying_events import raise_obstacle
from mission.cardgame.rules.seam import RouteRule
from mission.cardgame.rules.state.effect_log_events import EventDrawn
from mission.cardgame.rules.state.effect_steps import Unfolding
from mission.cardgame.rules.state.game_state import Soldier
from mission.cardgame.rules.state.opening import Opening
from mission.cardgame.rules.turn.piles import draw_cards, without
from mission.core.events import Note

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


class OpeningRule(RouteRule):
    def __init__(self, opening: Opening) -> None:
        self.opening = opening

    def on_setup(self, game: CardGame) -> None:
        for soldier in game.state.soldiers:
            if wounds := min(self.opening.wounds.get(soldier.card.id, 0), soldier.health - 1):
                soldier.health -= wounds
                game.record(Note(f"{soldier.name} starts with {plural(wounds, 'Wound')}", rule="CMP-2"))
        for laid in self.opening.locations:
            self._lay(game, game.card(LocationCard, laid.card), laid.space)
        leader = next(soldier for soldier in game.state.soldiers if soldier.card.kind == "player")
        for card_id in self.opening.hand:
            self._give(game, leader, game.card(ActionCard, card_id))
        draw_cards(game, leader, self.opening.recon, "CMP-6", locations=True)

    def _lay(self, game: CardGame, card: LocationCard, space: int) -> None:
        state = game.state
        if not game.setup.hidden_hands:
            pile = state.action_deck if game.setup.location_deck is None else state.location_deck
            pile.cards = without(pile.cards, card.id)
        state.space(space).card = card
        game.record(Note(f"{card.name} starts in space {space}", rule="CMP-7"))
        for modifier in card.always:
            lay_bonus(state, space, card.name, modifier)
        raise_obstacle(game, card, space)
        show_manual_text(game, card)

    def _give(self, game: CardGame, soldier: Soldier, card: ActionCard) -> None:
        if game.setup.hidden_hands:
            soldier.unseen += 1
        else:
            game.state.action_deck.cards = without(game.state.action_deck.cards, card.id)
            soldier.hand += (card,)
        game.record(Note(f"{soldier.name} starts with {card.name} in hand", rule="CMP-6"))

    def on_turn_start(self, game: CardGame) -> None:
        state = game.state
        if state.turn > 1:
            return
        for laid in self.opening.hostiles:
            if laid.card in game.setup.hostile_deck:
                state.hostile_deck.cards = without(state.hostile_deck.cards, laid.card)
            defends = laid.space == state.objective_space
            arrive(game, game.card(HostileCard, laid.card), laid.space, "CMP-7", marked=defends)
        for laid in self.opening.events:
            card = game.card(EventCard, laid.card)
            state.event_deck.cards = without(state.event_deck.cards, card.id)
            game.record(EventDrawn(card.name, card.id, laid.space, one_line(card, game.known_cards()), rule="CMP-7"))
            state.due += (Unfolding(card, laid.space),)
        self.on_entered(game, state.team[0])

    def on_entered(self, game: CardGame, soldier: Soldier) -> None:
        """A Location that starts on the route draws its Hostiles when a Soldier comes next to it."""
        for laid in self.opening.locations:
            seen = f"opening.seen.{laid.space}"
            if not laid.clear and abs(laid.space - soldier.space) <= 1 and seen not in game.state.memory:
                game.state.memory[seen] = 1
                draw_hostiles(game, game.state.space(laid.space), "CMP-7")
