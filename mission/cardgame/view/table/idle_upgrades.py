"""Finds the upgrades that would spend XP and change nothing. The table leaves them out, but they can be typed."""

from collections.abc import Sequence

from msgspec.structs import replace

from cards import effects as fx
from mission.cardgame.odds.attacks import attack_odds, is_attack
from mission.cardgame.rules.effects.playing_cards import is_wasted
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import CardMove, UpgradeBonus
from mission.cardgame.rules.turn.timing import present_moment
from mission.cardgame.view.previews import Prospect, Reaction, after_reaction, card_used, preview, prospect, reactions
from mission.core.faces import Choice
from mission.core.moves import Move


def worth_offering(game: CardGame, choices: Sequence[Choice]) -> list[Choice]:
    idle = idle_upgrades(game) if choices else ()
    return [choice for choice in choices if choice.move not in idle]


def idle_upgrades(game: CardGame) -> set[str]:
    moves = reactions(game.moves())
    upgrades = [move for move in moves if isinstance(move, UpgradeBonus) or move.upgraded]
    idle: set[Move] = {move for move in upgrades if isinstance(move, CardMove) and _does_no_more(game, move, moves)}
    if upgrades and game.state.pending and (before := prospect(game)).words:
        seen = {move: preview(game, move, before) for move in moves if move not in idle}
        futile = [move for move in upgrades if move in seen and not seen[move].changes]
        for move in seen.keys() & upgrades:
            # Against an attack on several Soldiers, the card may do as much on one who needs no upgrade.
            plain = [
                seen[each] for each in seen.keys() - upgrades if (each.soldier, each.card) == (move.soldier, move.card)
            ]
            is_matched = seen[move].whole and seen[move] in plain
            if not _adds_up(game, move, futile, before) if move in futile else is_matched:
                idle.add(move)
    return {str(move) for move in idle}


def _adds_up(game: CardGame, first: Reaction, futile: Sequence[Reaction], before: Prospect) -> bool:
    """Whether upgrades that do nothing alone do something together. If so, one of them must be offered first."""
    trial, count = after_reaction(game, first), 1
    for move in (*futile, *futile):  # A hand may hold several copies.
        if trial and move in trial.moves():
            trial, count = after_reaction(trial, move), count + 1
    return count > 1 and (trial is None or prospect(trial).exact != before.exact)


def _does_no_more(game: CardGame, move: CardMove, legal: Sequence[Reaction]) -> bool:
    """Whether the upgraded card would do nothing, or just what it does without its upgrade."""
    card, plain = card_used(game, move), replace(move, upgraded=False)
    if card.manual:
        return False
    if is_wasted(game, move, present_moment(game)):
        return True
    if plain not in legal:
        return False
    if not any(map(fx.has_brackets, fx.walk(card.effects))):  # The upgrade only lets it serve more Soldiers.
        return True
    if is_attack(game, move) and len(card.effects) == 1:
        return _same_chances(game, move, plain)
    upgraded, played = after_reaction(game, move), after_reaction(game, plain)
    if upgraded is None or played is None or card.aimed:
        return False
    for soldier, twin in zip(upgraded.state.soldiers, played.state.soldiers, strict=True):
        if soldier.xp > twin.xp or any(isinstance(each, fx.GainXp) for each in fx.walk(card.effects)):
            return False
        soldier.xp = twin.xp
    return upgraded.state == played.state


def _same_chances(game: CardGame, move: CardMove, plain: CardMove) -> bool:
    """More dice or Hits can kill more at the same chance of a first Kill, so only a sure finish counts."""
    odds = attack_odds(game, plain)
    return odds is not None and odds.finish == 1 and attack_odds(game, move) == odds
