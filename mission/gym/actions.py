"""Every move that a set-up could ever list, each with an index of its own."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from cards import kinds
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.effects.playing_cards import aims
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.objective import targets_of
from mission.cardgame.rules.state.game_state import Hostile, Soldier
from mission.cardgame.rules.team.legality import free_name
from mission.core.moves import Move, Pass

MOST_OPTIONS = 64  # The most options that a card can offer in one choice.


def crowded(game: CardGame) -> CardGame:
    """Returns a copy of the game with a foe under every possible name, so that every possible move can be listed."""
    crowd = game.clone()
    state, setup = crowd.state, game.setup
    copies = Counter((*setup.hostile_deck, *setup.event_deck))
    cards = [card for card in setup.cards.values() if isinstance(card, kinds.HostileCard)]
    names = [card.name for card in cards for _ in range(copies[card.id] + 1)]  # One more may be named by a card.
    for card in setup.cards.values():
        if isinstance(card, kinds.EventCard) and card.target:
            names += [card.name] * (copies[card.id] + 1)
    names += [target.name for target in targets_of(state.objective.card, state.objective_space)]
    state.hostiles, state.targets, state.obstacles = [], [], []
    stand_in = cards[0] if cards else kinds.HostileCard(id="", name="", value=0)
    for name in names:
        state.hostiles.append(Hostile(free_name(name, state.foe_names()), stand_in, 1, state.soldiers[0].name, 1))
    return crowd


def action_table(crowd: CardGame) -> list[Move]:
    moves: list[Move] = [m.EndTurn(), Pass(), m.Pay(), m.DrawUp()]
    moves += [m.ChooseOption(number + 1, "") for number in range(MOST_OPTIONS)]
    for soldier in crowd.state.soldiers:
        moves += _moves_of(crowd, soldier)
    return list(dict.fromkeys(moves))


def as_in_table(move: Move) -> Move:
    """Returns the move as the table of actions has it. There, an option has a number but no label."""
    return replace(move, label="") if isinstance(move, m.ChooseOption) else move


def _moves_of(crowd: CardGame, soldier: Soldier) -> Iterator[Move]:
    state, name, cards = crowd.state, soldier.name, list(crowd.setup.cards.values())
    gear = [card for card in cards if isinstance(card, kinds.Gear)]
    weapons = [card for card in gear if isinstance(card, kinds.WeaponCard)]
    yield from (kind(name) for kind in (m.Recover, m.Redraw, m.Activate, m.Remove))
    yield from (m.Walk(name, space.number) for space in state.route)
    yield from (m.Reload(name, weapon.id) for weapon in weapons)
    for foe in state.foe_names():
        for weapon in (*weapons, *soldier.card.squad_fire.values(), soldier.card.fists):
            yield from (m.Attack(name, foe, weapon.id, mode) for mode in weapon.modes)
        if crowd.setup.has_tactics:
            yield from (m.Engage(name, foe), m.Evade(name, foe))
    for card in gear:
        yield from (m.Drop(name, card.id), m.Deploy(name, card.id))
        for mate in state.soldiers:
            if mate is not soldier:
                yield from (m.Give(name, card.id, mate.name, ammo) for ammo in (False, True))
    for rule in crowd.setup.rules:
        yield from rule.deeds(crowd, soldier)

    in_play: list[kinds.Playable] = [
        soldier.card,
        *gear,
        *(card for card in cards if isinstance(card, kinds.SkillCard)),
    ]
    if soldier.card.kind == "player":
        actions = [card for card in cards if isinstance(card, kinds.ActionCard)]
        places = [card for card in cards if isinstance(card, kinds.LocationCard)]
        in_play += [card for card in actions if card.retain is not None]
        yield from (m.Discard(name, card.id) for card in (*actions, *places))
        yield from (m.Place(name, card.id) for card in places)
        yield from _ways(crowd, m.Play, name, actions)
    yield from (m.UpgradeBonus(name, card.id) for card in in_play if card.raises)
    usable = [card for card in in_play if card.effects or card.manual]
    yield from _ways(crowd, m.Use, name, [*usable, *(power for card in cards for power in card.powers)])


def _ways(crowd: CardGame, kind: type[m.CardMove], soldier: str, cards: Sequence[kinds.Playable]) -> Iterator[Move]:
    for card in cards:
        for upgraded in (False, True) if card.upgradable else (False,):
            yield from (kind(soldier, card.id, on, upgraded) for on in ("", *aims(crowd, card)))
