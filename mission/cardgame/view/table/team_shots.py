"""The team-mates' attacks on a foe, which the attack panel offers beside the selected Soldier's weapons."""

from collections.abc import Sequence
from typing import NamedTuple

from mission.cardgame.odds.attacks import attack_odds
from mission.cardgame.rules.combat.soldier_attacks import ready_weapons
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.moves import Attack
from mission.cardgame.view.choices import shown_odds
from mission.cardgame.view.query_results import AttackOdds


class TeamShot(NamedTuple):
    move: str
    soldier: str
    weapon: str
    odds: AttackOdds | None


def team_shots(game: CardGame, moves: Sequence[str]) -> list[TeamShot]:
    """Describes those of the moves that are legal attacks."""
    shots = []
    for move in game.moves() if moves else ():
        if isinstance(move, Attack) and str(move) in moves:
            weapon = ready_weapons(game.state.soldier(move.soldier))[move.weapon]
            name = f"{weapon.name}, {move.mode.title()}" if len(weapon.modes) > 1 else weapon.name
            shots.append(TeamShot(str(move), move.soldier, name, shown_odds(attack_odds(game, move))))
    return shots
