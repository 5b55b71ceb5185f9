"""The cards that may be in a real hand or pile, the likeliest first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from cards.errors import BadInput
from cards.kinds import ActionCard, AnyCard, LocationCard, Playable
from cards.names import slug, unaccented
from mission.cardgame.rules.game import CARD_VERBS, CardGame
from mission.cardgame.rules.moves import CardMove, Place, PlaceNew, Play, PlayNew, UpgradeBonus, Use
from mission.cardgame.rules.real_cards.new_cards import typed_name
from mission.cardgame.rules.real_cards.reminders import OF_A_HOSTILES_ROLL
from mission.cardgame.rules.route.locations import placing_refusal
from mission.cardgame.rules.state.game_state import Soldier
from mission.cardgame.view.card_faces import face_of
from mission.cardgame.view.model import CardFace
from mission.cardgame.view.real_cards.counters import additions, editable
from mission.core.questions import Pick

MOST_TILES = 48
FromHand = Place | CardMove | UpgradeBonus


class CardPlay(NamedTuple):
    label: str
    line: str  # The command that plays the card, as a player would type it.


class RealCardTile(NamedTuple):
    card: CardFace
    ways: list[CardPlay]
    why_not: str | None = None


class Drawn(NamedTuple):
    answer: str
    card: AnyCard | None  # None for a target's counter.
    copies: int | None  # None where the pile is not counted.


def drawn_tiles(game: CardGame, question: Pick) -> list[Drawn]:
    """Lists what may have been drawn, most copies first. Described cards are ordered by how many are in play."""
    copies, cards = Counter(question.answers), {} if question.stream == "cup" else game.known_cards()
    in_play = Counter(hostile.card.id for hostile in game.state.hostiles)
    is_counted = {answer: question.stream != "hostile deck" or answer in game.setup.hostile_deck for answer in copies}
    order = sorted(copies, key=lambda answer: (-copies[answer], -in_play[answer], answer))
    return [Drawn(answer, cards.get(answer), copies[answer] if is_counted[answer] else None) for answer in order]


def found_cards(game: CardGame, params: Mapping[str, str]) -> Mapping[str, object]:
    """Finds the cards to offer. The parameter `for` is "place", "play", "attack", "defence", "add" or "edit".
    For "attack" and "defence", `roll` is the roll's number and `about` is the Soldier whom it concerns."""
    purpose, name, team = params.get("for", ""), " ".join(params.get("q", "")[:60].split()), game.state.team
    if not team:
        raise BadInput("No Soldier is in play.")
    about = params.get("about", "")
    prefix = f"amend #{params.get('roll', '')[:3]} " if purpose in ("attack", "defence") else ""
    # A Soldier with no hand may still have gear or a skill for a roll.
    holders = [each for each in team if each.unseen or (prefix and any(_moves(game, each, purpose, about)))]
    likeliest = sorted(holders, key=lambda each: (not _has_way(game, each, purpose, about, prefix), each.name != about))
    soldier = next((each for each in holders if each.name == params.get("holder")), (likeliest or team)[0])
    refusal, new = placing_refusal(game) if purpose == "place" else None, None
    offers: list[tuple[AnyCard, list[CardPlay], str | None]]
    if purpose in ("add", "edit"):
        listed = editable(game) if purpose == "edit" else additions(game, _space_in(params))
        offers = [(card, [CardPlay(purpose.capitalize(), line)], None) for card, line in listed]
        holders = []
    else:
        offers = _offers(game, _moves(game, soldier, purpose, about), prefix)
        if soldier.unseen and not refusal:
            new = prefix + str((PlaceNew if purpose == "place" else PlayNew)(soldier.name, True, typed_name(name)))
    fitting = [each for each in offers if unaccented(name) in unaccented(" ".join([each[0].name, *each[0].numbers]))]
    is_known = any(slug(card.name) == slug(name) for card, _, _ in fitting)
    return {
        "tiles": [
            RealCardTile(face_of(card, game.known_cards()), ways, why) for card, ways, why in fitting[:MOST_TILES]
        ],
        "more": len(fitting[MOST_TILES:]),
        "holders": [each.name for each in holders],
        "soldier": soldier.name,
        "refusal": refusal,
        "name": name,
        "takes_new": new is not None,
        "new": new if slug(name) and not is_known else None,
    }


def _has_way(game: CardGame, soldier: Soldier, purpose: str, about: str, prefix: str) -> bool:
    """In the open turn any hand will do. At a stop or a roll, only some Soldiers' cards can answer."""
    if not (prefix or game.state.pending):
        return True
    return (
        bool(soldier.unseen)
        if prefix
        else any(not game.refusal(move) for move in _moves(game, soldier, purpose, about))
    )


def can_place(game: CardGame) -> bool:
    return not placing_refusal(game)


def can_answer_from_hand(game: CardGame) -> bool:
    """Whether the game has stopped for something that a card in a real hand could answer."""
    holders = (soldier for soldier in game.state.team if soldier.unseen)
    return bool(game.state.pending) and any(_has_way(game, soldier, "play", "", "") for soldier in holders)


def _space_in(params: Mapping[str, str]) -> int:
    text = params.get("space", "")
    return int(text) if text.isdecimal() and len(text) < 3 else 1


def _offers(game: CardGame, moves: Iterable[FromHand], prefix: str) -> list[tuple[AnyCard, list[CardPlay], str | None]]:
    """Lists the cards with the ways to play each. Playable cards come first, then those with the most unseen copies."""
    state, cards = game.state, game.known_cards()
    left = Counter(game.setup.action_deck + (game.setup.location_deck or ()))
    left.update(card.id for card in state.learned)
    left.subtract(space.card.id for space in state.route if space.card)
    left.subtract(card.id for each in state.team for card in each.retained)
    ways: dict[str, list[CardPlay]] = {}
    reasons: dict[str, str] = {}
    for move in dict.fromkeys(moves):
        ways.setdefault(move.card, [])
        if not prefix and (refusal := game.refusal(move)):
            reasons.setdefault(move.card, refusal.reason)
        else:
            ways[move.card].append(CardPlay(_label(move), prefix + str(move)))
    order = sorted(ways, key=lambda card_id: (not ways[card_id], -left[card_id], cards[card_id].name))
    return [(cards[card_id], ways[card_id], None if ways[card_id] else reasons[card_id]) for card_id in order]


def _moves(game: CardGame, soldier: Soldier, purpose: str, about: str) -> Iterator[FromHand]:
    """Yields moves that might fit. A card for a past roll is matched by its timing, and judged when it is played."""
    cards, moments = game.known_cards(), {"attack": ("attack",), "defence": OF_A_HOSTILES_ROLL}.get(purpose)
    for verb in ("place",) if purpose == "place" else CARD_VERBS if moments else ("play",):
        for move in game.candidates(verb):
            if not isinstance(move, FromHand) or move.soldier != soldier.name:
                continue
            card = cards[move.card]
            if isinstance(card, LocationCard) or (isinstance(card, Playable) and _suits(card, move, moments, about)):
                yield move


def _suits(card: Playable, move: FromHand, moments: tuple[str, ...] | None, about: str) -> bool:
    if isinstance(move, UpgradeBonus):
        return move.soldier == about and not card.raises.keys().isdisjoint(moments or ())
    if not isinstance(move, Play | Use) or (move.upgraded and not card.upgradable):
        return False
    if moments is None:
        return isinstance(card, ActionCard)
    if card.timings.isdisjoint(moments) or (move.soldier != about and card.serves(move.upgraded) == "you"):
        return False
    if card.aim == "soldier":
        return (move.on or move.soldier) == about
    return card.aim != "redirect" or move.on != about


def _label(move: FromHand) -> str:
    if not isinstance(move, CardMove):
        return move.verb.capitalize()
    verb = "Upgrade" if move.upgraded else move.verb.capitalize()
    return f"{verb} on {'space ' if move.on.isdigit() else ''}{move.on}" if move.on else verb
