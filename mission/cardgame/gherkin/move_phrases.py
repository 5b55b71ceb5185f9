"""The phrases for a Soldier's moves. One table serves "Ada moves", "Ada can move" and "Ada cannot move"."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, get_args

from cards.effects import Mode
from cards.errors import BadInput, did_you_mean, unknown
from cards.kinds import WeaponCard
from cards.names import slug
from cards.terms import FireMode
from mission.cardgame.gherkin.name_lookup import (
    card_named,
    foe_name,
    piece_named,
    place_number,
    soldier_named,
    space_named,
)
from mission.cardgame.gherkin.step_patterns import NAME, PLACE, bare, is_word, key
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat.soldier_attacks import ready_weapons
from mission.cardgame.rules.effects.modifiers import cards_in_play
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import Incoming, Soldier
from mission.core.gherkin_names import split_outside_quotes
from mission.core.moves import Move

CARD = rf"(?P<card>{NAME})"
CARD_USE = rf" {CARD}(?P<upgraded>,? upgraded,?)?(?: on (?P<on>{NAME}))?(?: against (?P<against>{NAME}))?"
IN_MODE = rf"(?: in (?P<mode>{'|'.join(get_args(Mode))}) mode)?"


class MovePhrase(NamedTuple):
    verb: str
    verbs: str  # As in "Ada moves".
    rest: str
    example: str
    make: Callable[..., Move | None]  # It returns None if this is not the moment that the step means.
    forms: tuple[str, ...] = ()


def _card_id(game: CardGame, soldier: Soldier, name: str) -> str:
    return card_named(game, name, (*soldier.hand, *cards_in_play(soldier))).id


def _foe_with_weapon(game: CardGame, words: str) -> tuple[str, str | None] | None:
    """Splits the words into a foe and a weapon, when the foe has "with" in its own name."""
    foes = [key(name) for name in game.state.foe_names()]
    parts = split_outside_quotes(words, " with ")
    for size in range(len(parts), 1, -2):
        if is_word(foe := "".join(parts[:size]), *foes):
            return foe, "".join(parts[size + 1 :]) or None
    return None


def _attack(
    game: CardGame, soldier: Soldier, foe: str, weapon: str | None, mode: str | None, shoots: bool = False
) -> Move:
    """Builds the attack. If the step names no weapon or mode, it takes the first that the rules allow."""
    if weapon and (split := _foe_with_weapon(game, f"{foe} with {weapon}")):
        foe, weapon = split
    carried = [item.card for item in soldier.gear if isinstance(item.card, WeaponCard)]
    own = [*carried, *ready_weapons(soldier).values()]
    if weapon:
        card = card_named(game, weapon, own)
        if not isinstance(card, WeaponCard):
            raise BadInput(f"{card.name} is no weapon. A card's attack is written: {soldier.name} plays CARD on {foe}.")
        own = [card]
    elif shoots and not (own := list(filter(_is_fired, own))):
        raise BadInput(
            f"{soldier.name} has nothing to shoot with. Give a weapon, or write: {soldier.name} attacks {foe}."
        )
    said, target = [each for each in get_args(Mode) if each == (mode or "").lower()], foe_name(game, foe)
    attacks = [m.Attack(soldier.name, target, card.id, each) for card in own for each in said or card.modes]
    return next((attack for attack in attacks if game.refusal(attack) is None), attacks[0])


def can_fire(soldier: Soldier) -> bool:
    carried = [item.card for item in soldier.gear if isinstance(item.card, WeaponCard)]
    return any(map(_is_fired, [*carried, *ready_weapons(soldier).values()]))


def _is_fired(weapon: WeaponCard) -> bool:
    return weapon.id != "unarmed" and not weapon.melee and not set(weapon.modes).isdisjoint(get_args(FireMode))


def _card_use(kind: type[m.CardMove]) -> Callable[..., Move | None]:
    def make(
        game: CardGame, soldier: Soldier, card: str, upgraded: str | None, on: str | None, against: str | None
    ) -> Move | None:
        names = [key(known.name) for known in game.known_cards().values()]
        if on and is_word(f"{card} on {on}", *names):
            card, on = f"{card} on {on}", None
        if against and not on and is_word(f"{card} against {against}", *names):
            card, against = f"{card} against {against}", None
        card_id = _card_id(game, soldier, card)
        aim = getattr(game.known_cards()[card_id], "aim", None)
        if aim == "foe" and not on:
            on, against = against, None
        waiting = game.state.pending[0] if game.state.pending else None
        if against and foe_name(game, against) != (waiting.hostile if isinstance(waiting, Incoming) else None):
            return None
        aimed = ""
        if on and (space := space_named(game.state, on)):
            aimed = str(space.number)
        elif on:
            piece = piece_named(game, on, foes_first=aim == "foe")
            aimed = piece if isinstance(piece, str) else piece.name
        if aimed == soldier.name and aim == "soldier":
            aimed = ""
        return kind(soldier.name, card_id, aimed, bool(upgraded))

    return make


def _with_card(kind: Callable[[str, str], Move]) -> Callable[..., Move]:
    return lambda game, soldier, card: kind(soldier.name, _card_id(game, soldier, card))


def _with_foe(kind: Callable[[str, str], Move]) -> Callable[..., Move]:
    return lambda game, soldier, foe: kind(soldier.name, foe_name(game, foe))


def _alone(kind: Callable[[str], Move]) -> Callable[..., Move]:
    return lambda game, soldier: kind(soldier.name)


def _walk(game: CardGame, soldier: Soldier, space: str) -> Move:
    return m.Walk(soldier.name, place_number(game.state, space))


def _discard(game: CardGame, soldier: Soldier, card: str) -> Move:
    if is_word(card, "card"):
        return m.Discard(soldier.name, soldier.hand[0].id if soldier.hand else "")
    return m.Discard(soldier.name, _card_id(game, soldier, card))


def _give(game: CardGame, soldier: Soldier, ammo: str | None, card: str, to: str) -> Move:
    return m.Give(soldier.name, _card_id(game, soldier, card), soldier_named(game.state, to).name, bool(ammo))


def _do(game: CardGame, soldier: Soldier, deed: str) -> Move:
    known = [each.deed for rule in game.setup.rules for each in rule.deeds(game, soldier)]
    meant = next((each for each in known if slug(each) == slug(bare(deed))), None)
    if meant is None:
        raise unknown("deed", bare(deed), known)
    return m.Deed(soldier.name, meant)


MOVE_PHRASES = (
    MovePhrase(
        "move",
        "moves",
        rf" (?:to|into) (?P<space>{PLACE})",
        " to space 2",
        _walk,
        (" into the Objective", " to the Mission"),
    ),
    MovePhrase(
        "attack",
        "attacks",
        rf" (?P<foe>{NAME})(?: (?:with |(?=unarmed))(?P<weapon>{NAME}))?{IN_MODE}",
        " Guards with rifle and rolls 9 with cover die 6",
        _attack,
        (
            ' "Man with Dog" with "rifle"',
            " Guards unarmed",
            *(f" Guards in {mode.title()} mode" for mode in get_args(Mode)),
        ),
    ),
    MovePhrase(
        "shoot",
        "shoots",
        rf"(?: at)?+ (?P<foe>{NAME})(?: with (?P<weapon>{NAME}))?{IN_MODE}",
        " at Guards with rifle and rolls 9 with cover die 6",
        partial(_attack, shoots=True),
        tuple(f" Guards in {mode.title()} mode" for mode in get_args(Mode)),
    ),
    MovePhrase(
        "throw",
        "throws",
        rf" (?P<weapon>{NAME}) at (?P<foe>{NAME}){IN_MODE}",
        " grenade at Guards",
        _attack,
        tuple(f" grenade at Guards in {mode.title()} mode" for mode in get_args(Mode)),
    ),
    MovePhrase("activate", "activates", " the Objective", " the Objective", _alone(m.Activate)),
    MovePhrase("place", "places", f" {CARD}", " Barn", _with_card(m.Place)),
    MovePhrase(
        "play",
        "plays",
        CARD_USE,
        " Patch Up upgraded on Bo",
        _card_use(m.Play),
        (" Snap Shot against Guards and rolls 7",),
    ),
    MovePhrase(
        "use",
        "uses",
        CARD_USE,
        " smoke against Sniper",
        _card_use(m.Use),
        (" Marksman upgraded on Guards and rolls 7",),
    ),
    MovePhrase("upgrade", "upgrades", f" {CARD}", " Marksman", _with_card(m.UpgradeBonus)),
    MovePhrase("deploy", "deploys", f" {CARD}", " rifle", _with_card(m.Deploy)),
    MovePhrase("engage", "engages", rf" (?P<foe>{NAME})", " Guards", _with_foe(m.Engage)),
    MovePhrase("evade", "evades", rf" (?P<foe>{NAME})", " Guards", _with_foe(m.Evade)),
    MovePhrase("reload", "reloads", f" {CARD}", " rifle", _with_card(m.Reload)),
    MovePhrase("remove", "removes", " (?:a|1|one) Suppress", " a Suppress", _alone(m.Recover), (" one Suppress",)),
    MovePhrase("begin", "begins", " a Discard and Draw", " a Discard and Draw", _alone(m.Redraw)),
    MovePhrase("discard", "discards", f" {CARD}", " Patch Up", _discard, (" a card",)),
    MovePhrase("drop", "drops", f" {CARD}", " rifle", _with_card(m.Drop)),
    MovePhrase(
        "pass",
        "passes",
        rf" (?P<ammo>ammo for )?{CARD} to (?P<to>{NAME})",
        " ammo for rifle to Bo",
        _give,
        (" rifle to Bo",),
    ),
    MovePhrase(
        "do", "does", rf" the deed (?P<deed>{NAME})", " the deed disarm", _do, (" the deed defuse and rolls 4",)
    ),
    MovePhrase("be", "is", " Removed", " Removed", _alone(m.Remove)),
)


def read_move_phrase(words: str) -> tuple[MovePhrase, dict[str, str | None]]:
    """Reads the words after "can" or "cannot"."""
    words = re.sub("(?i)^enter ", "move to ", re.sub("(?i)^fire at ", "shoot ", words))
    for phrase in MOVE_PHRASES:
        if found := re.fullmatch(phrase.verb + phrase.rest, words, re.IGNORECASE):
            return phrase, found.groupdict()
    known = [phrase.verb + phrase.example.partition(" and rolls")[0] for phrase in MOVE_PHRASES]
    raise BadInput(f"A Soldier cannot be asked to '{words}'.{did_you_mean(words, known)} Known: {'; '.join(known)}.")
