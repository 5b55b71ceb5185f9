"""Placing or playing a real card that the game does not know yet (CRD-10)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from cards.kinds import ActionCard, LocationCard
from cards.names import matching, slug
from mission.cardgame.rules.effects.playing_cards import aims, play_card, play_refusal
from mission.cardgame.rules.moves import NewCard, Place, PlaceNew, Play, PlayNew
from mission.cardgame.rules.real_cards.interview import RULE, Interview
from mission.cardgame.rules.real_cards.learn import introduce, learn, remember
from mission.cardgame.rules.real_cards.reminders import OF_A_HOSTILES_ROLL
from mission.cardgame.rules.route.locations import place, place_refusal, placing_refusal
from mission.cardgame.rules.state.game_state import Soldier
from mission.cardgame.rules.turn.hands import not_held
from mission.cardgame.rules.turn.timing import present_moment
from mission.core.errors import Refusal
from mission.core.events import Note
from mission.core.moves import Move
from mission.core.parsing import pick_name, unreadable

if TYPE_CHECKING:
    from mission.cardgame.rules.game import CardGame


def typed_name(text: str) -> str:
    """A card's name, without the marks that mean something else on a typed line. "sea-wall" is how a move spells it."""
    name = " ".join(re.sub(r"[^\w'\u2019.&()/!?-]", " ", text).split())
    return name.replace("-", " ") if name == slug(name) else name


def read_new_card(game: CardGame, verb: str, words: Sequence[str]) -> NewCard | None:
    """Reads a move such as `place ada new sea wall`. Gives None if the words name no new card."""
    lower = [word.lower() for word in words]
    if "new" not in lower[:2]:
        return None
    players = [soldier.name for soldier in game.state.team if soldier.card.kind == "player"]
    at = 1 if lower[:2] == ["new", "new"] and matching("new", players, whole=True) else lower.index("new")
    soldier = players[0] if not at and len(players) == 1 else pick_name(" ".join(words[:at]), players, "Player Soldier")
    name = typed_name(" ".join(words[at + 1 :]))
    if not slug(name):
        raise unreadable(f"Give the card's name: {verb} {slug(soldier)} new NAME.")
    return (PlaceNew if verb == "place" else PlayNew)(soldier, True, name)


def new_card_refusal(game: CardGame, soldier: Soldier, move: NewCard) -> Refusal | None:
    if not soldier.unseen:
        return not_held(soldier, "real card", RULE)
    known = game.known_cards().get(slug(move.name))
    if isinstance(known, LocationCard if isinstance(move, PlaceNew) else ActionCard):
        return Refusal(f"{known.name} is known already: leave out 'new'.", RULE)
    return placing_refusal(game) if isinstance(move, PlaceNew) else None


def place_new(game: CardGame, soldier: Soldier, move: PlaceNew) -> None:
    card = learn(game, introduce(game, LocationCard, move.name), "effects")
    placing = Place(soldier.name, card.id)
    if refusal := place_refusal(game, soldier, placing):
        _keep_in_hand(game, card.name, refusal)
    else:
        place(game, soldier, placing)


def play_new(game: CardGame, soldier: Soldier, move: PlayNew) -> None:
    card, moment = learn(game, introduce(game, ActionCard, move.name), "effects"), present_moment(game)
    # Text with no timing is taken to be for the present moment.
    if game.state.pending and card.timing == "turn" and not card.effects:
        card = replace(card, timing="attack" if "attack" in moment.timings else "after-roll")
        remember(game, card)
    plays = [Play(soldier.name, card.id, on) for on in aims(game, card) or [""]]
    legal = {play.on or soldier.name: play for play in plays if not play_refusal(game, soldier, play, moment)}
    if not legal:
        _keep_in_hand(game, card.name, play_refusal(game, soldier, plays[0], moment))
        return
    on = Interview(game.ask).choice(f"Play {card.name} on", list(legal)) if len(legal) > 1 else next(iter(legal))
    play_card(game, soldier, legal[on], moment)


def is_new_reaction(game: CardGame, move: Move) -> bool:
    """Whether the move introduced a card that, by its text, answers a Hostile's roll."""
    if not isinstance(move, PlayNew):
        return False
    card = next(each for each in reversed(game.state.learned) if isinstance(each, ActionCard))
    return card.timing in OF_A_HOSTILES_ROLL


def _keep_in_hand(game: CardGame, name: str, refusal: Refusal | None) -> None:
    """The card stays in the hand, because refusing the move now would lose the description that was just typed."""
    assert refusal is not None
    game.record(Note(f"{name} is noted, and stays in hand: {refusal.reason.rstrip('.')}", rule=refusal.rule))
