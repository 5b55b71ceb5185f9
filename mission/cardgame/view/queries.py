"""What a player may ask about the game. No query changes it, or looks at its dice."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product

from msgspec import Struct

from cards.errors import BadInput, did_you_mean
from cards.kinds import AnyCard, LocationCard, Playable, WeaponCard
from cards.names import matching, slug
from mission.cardgame.odds.attacks import attack_odds, declared_odds, is_attack
from mission.cardgame.odds.danger import MOST_POSITIONS, forecast
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat.soldier_attacks import declaration, declare, ready_weapons, weapon_shot
from mission.cardgame.rules.combat.targeting import shot_refusal
from mission.cardgame.rules.effects.modifiers import cards_in_play
from mission.cardgame.rules.effects.playing_cards import aims
from mission.cardgame.rules.effects.using_cards import usable_now
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import Declared, Foe, Hostile, Pile, Soldier, Space
from mission.cardgame.rules.turn.costs import spend_action
from mission.cardgame.view import query_results as a
from mission.cardgame.view.board import goals, meters, route_space
from mission.cardgame.view.card_faces import face_of
from mission.cardgame.view.choices import attack_name, payer_choices, payments, shown_odds, shown_terms
from mission.cardgame.view.pieces import hostile_piece, soldier_piece
from mission.cardgame.view.previews import Prospect, after_reaction, preview, prospect, reactions, without_dice
from mission.core.errors import IllegalMove, Refusal
from mission.core.moves import Move
from mission.core.parsing import pick_name
from mission.core.questions import Unanswered

PILES = ("action", "location", "hostile", "event", "cup")
QUICK_POSITIONS = 60  # The bound on a forecast that is drawn with every board.
Thing = Soldier | Hostile | Space | AnyCard


def odds(game: CardGame, words: Sequence[str] = ()) -> a.AllOdds:
    """The odds of every legal attack, or of those whose names contain the words."""
    state = game.state
    if game.result:
        raise BadInput("The game is over.")
    rows = [
        a.AttackRow(name=attack_name(game, move), move=str(move), odds=shown_odds(attack_odds(game, move)))
        for move in game.moves()
        if is_attack(game, move)
    ]
    if state.pending and isinstance(declared := state.pending[0], Declared):
        name = f"{declared.soldier} > {declared.foe}, {declared.shot.name}"
        rows.insert(0, a.AttackRow(name=name, move=None, odds=shown_odds(declared_odds(game, declared))))
    rows = [row for row in rows if all(matching(word, [row.name]) for word in words if slug(word))]
    if words and not rows:
        raise BadInput(f"No legal attack fits '{' '.join(words)}'; 'odds' alone lists them all.")
    return a.AllOdds(attacks=tuple(rows))


def danger(game: CardGame, words: Sequence[str] = ()) -> a.Danger:
    return _danger(game, MOST_POSITIONS)


def risk(game: CardGame, words: Sequence[str] = ()) -> a.Danger:
    """As `danger`, but quick: it turns to an estimate in a smaller fight."""
    return _danger(game, QUICK_POSITIONS)


def _danger(game: CardGame, most_positions: int) -> a.Danger:
    found = forecast(game, most_positions)
    if found is None:
        return a.Danger(risks=None)
    risks = {
        name: a.Risk(
            wounded=float(each.wounded),
            downed=float(each.downed),
            suppressed=float(each.suppressed),
            wounds=float(each.wounds),
        )
        for name, each in found.dangers.items()
    }
    return a.Danger(risks=risks, estimated=found.estimated, reinforcements=found.reinforcements)


def boosts(game: CardGame, words: Sequence[str]) -> a.Boosts:
    """The words are moves: an attack with a weapon, then any boosts that are chosen already."""
    return boosts_on(with_attack_declared(game, words))


def asks_before_boosts(game: CardGame, attack: str) -> bool:
    """Whether a choice, such as a discard for Bolt Action, comes between the attack and its boosts."""
    trial = without_dice(game)
    try:
        trial.play(_legal(game, attack))
    except Unanswered:
        return False
    return bool(trial.state.pending) and not isinstance(trial.state.pending[0], Declared)


def with_attack_declared(game: CardGame, words: Sequence[str]) -> CardGame:
    attack = _legal(game, words[0]) if words else None
    if not isinstance(attack, m.Attack):
        raise BadInput("Name an attack with a weapon.")
    trial = game.clone()
    soldier = trial.state.soldier(attack.soldier)
    spend_action(soldier, "attack")
    declare(trial, soldier, attack.foe, declaration(trial.state, attack).shot)
    trial.restore(trial.state)
    for text in words[1:]:
        move = _legal(trial, text)
        plain, payer = (move.move, move.payer) if isinstance(move, m.PaidBy) else (move, None)
        boosted = after_reaction(trial, plain, payer) if isinstance(plain, m.CardMove | m.UpgradeBonus) else None
        if boosted is None:
            raise BadInput(f"The odds after '{text}' are not known until it is played.")
        trial = boosted
    return trial


def boosts_on(trial: CardGame) -> a.Boosts:
    before = prospect(trial)
    declared = next((each for each in trial.state.pending if isinstance(each, Declared)), None)
    return a.Boosts(
        odds=shown_odds(before.odds),
        terms=shown_terms(trial, declared) if declared and before.odds else None,
        boosts=tuple(_boost(trial, move, before) for move in reactions(trial.moves())),
    )


def _boost(game: CardGame, move: m.CardMove | m.UpgradeBonus, before: Prospect) -> a.Boost:
    seen, payers, cards = preview(game, move, before), payments(game, move), game.known_cards()
    return a.Boost(
        move=str(move),
        soldier=move.soldier,
        card=face_of(cards[move.card], cards),
        upgraded=isinstance(move, m.UpgradeBonus) or move.upgraded,
        xp=sum(payer.xp for payer in payers),
        payers=payers,
        other_payers=payer_choices(game, move),
        odds=shown_odds(seen.after.odds),
        matters=seen.changes,
    )


def _legal(game: CardGame, text: str) -> Move:
    move = game.parse(text)
    if refusal := game.refusal(move):
        raise IllegalMove(refusal)
    return move


def why_not(game: CardGame, words: Sequence[str]) -> a.WhyNot:
    """The words are a Soldier's name, and a card's id, a foe's name or a space's number."""
    soldier = next((each for each in game.state.soldiers if words and each.name == words[0]), None)
    tries = _tries(game, soldier, words[1]) if soldier and len(words) == 2 else []
    if not tries:
        raise BadInput("Name a Soldier, and one of their cards, a Hostile or a space.")
    refusals = [game.refusal(move) for move in tries]
    if not all(refusals):
        return a.WhyNot(reason=None)
    found = [each for each in refusals if each]
    if soldier and (foe := game.state.foe(words[1])) and isinstance(tries[0], m.Attack) and len(set(found)) > 1:
        found = _nearest_refusals(game, soldier, foe) or found[:1]
    else:
        found = found[:1]
    return a.WhyNot(reason=" ".join(dict.fromkeys(each.reason for each in found)), rule=found[0].rule)


def _weapons(soldier: Soldier) -> list[WeaponCard]:
    carried = [item.card for item in soldier.gear if isinstance(item.card, WeaponCard)]
    return [*carried, *ready_weapons(soldier).values()]


def _nearest_refusals(game: CardGame, soldier: Soldier, foe: Foe) -> list[Refusal]:
    """Says what stops each weapon that could hurt the foe. If none could, that is the reason, whatever the range."""
    stopped: dict[str, Refusal] = {}
    unfit = []
    for weapon in _weapons(soldier):
        for mode, distance in product(weapon.modes, list(weapon.reach)[:1]):
            if refusal := shot_refusal(game, soldier, foe, weapon_shot(weapon, mode, distance), None):
                unfit.append(refusal)
            elif refusal := game.refusal(m.Attack(soldier.name, foe.name, weapon.id, mode)):
                stopped.setdefault(weapon.id, refusal)
    armed = [refusal for weapon_id, refusal in stopped.items() if weapon_id != "unarmed"]
    return armed or list(stopped.values()) or unfit[:1]


def _tries(game: CardGame, soldier: Soldier, named: str) -> list[Move]:
    """The moves that could do what was asked about, the simplest first."""
    name, held = soldier.name, next((card for card in soldier.hand if card.id == named), None)
    if isinstance(held, LocationCard):
        return [m.Place(name, named)]
    card = held or next((card for card in cards_in_play(soldier) if card.id == named), None)
    powers = [power for power in usable_now(game, soldier).values() if named in (power.id, power.printed_on)]
    if powers and not (card and card.effects):
        return [way for power in powers for way in _ways(game, m.Use, name, power)]
    if card:
        ways = _ways(game, m.Play if held else m.Use, name, card)
        return ways if card.effects else [m.UpgradeBonus(name, named), *ways]
    if game.state.foe(named):
        return [m.Attack(name, named, weapon.id, mode) for weapon in _weapons(soldier) for mode in weapon.modes]
    return [m.Walk(name, int(named))] if named.isdecimal() and len(named) < 4 else []


def _ways(game: CardGame, kind: type[m.CardMove], soldier: str, card: Playable) -> list[Move]:
    return [kind(soldier, card.id, on, upgraded) for upgraded in (False, True) for on in aims(game, card) or [""]]


def score(game: CardGame, words: Sequence[str] = ()) -> a.MissionProgress:
    xp = {soldier.name: soldier.xp for soldier in game.state.soldiers}
    return a.MissionProgress(goals=goals(game), meters=meters(game), timer=game.state.timer, xp=xp)


def show(game: CardGame, words: Sequence[str]) -> a.Lookup:
    """Looks up a card, a Soldier, a Hostile or a space's number."""
    state, typed = game.state, slug(" ".join(words))
    if not typed:
        raise BadInput("Name a card, a Soldier, a Hostile or a space's number; or 'show hands'.")
    number = typed.removeprefix("space-")
    if number.isdecimal() and (len(number) > 3 or not state.has_card(int(number))):
        raise BadInput(f"Space {number} holds no card.")
    thing = state.space(int(number)) if number.isdecimal() else _find(game, typed)
    card = thing.card if isinstance(thing, Soldier | Hostile | Space) else thing
    assert card is not None
    return a.Lookup(
        card=face_of(card, game.known_cards()),
        soldier=soldier_piece(game, thing) if isinstance(thing, Soldier) else None,
        hostile=hostile_piece(game, thing) if isinstance(thing, Hostile) else None,
        space=route_space(game, thing) if isinstance(thing, Space) else None,
    )


def _find(game: CardGame, typed: str) -> Thing:
    """A piece in play comes before the card that it is a copy of."""
    state = game.state
    near: dict[str, Thing] = {}
    for soldier in state.team:
        held: list[AnyCard] = [*soldier.hand, *soldier.skills, *soldier.retained, *(item.card for item in soldier.gear)]
        near |= {slug(card.name): card for card in held}
    near |= {slug(space.card.name): space for space in state.route if space.card}
    near |= {slug(target.name): state.space(target.space) for target in state.targets}
    near |= {slug(hostile.name): hostile for hostile in state.hostiles}
    near |= {slug(soldier.name): soldier for soldier in state.soldiers}
    cards = game.known_cards().values()
    known = {
        "mission": state.route[0],
        "objective": state.route[-1],
        **{slug(card.name): card for card in cards},
    } | near
    if typed in known:
        return known[typed]
    if by_id := next((card for card in cards if slug(card.id) == typed), None):
        return by_id
    for among in (near, known):
        fitting = matching(typed, among)
        if fitting and all(name.startswith(min(fitting, key=len) + "-") for name in sorted(fitting, key=len)[1:]):
            return among[min(fitting, key=len)]
        if fitting:
            return among[pick_name(typed, fitting, "card")]
    raise BadInput(f"This game has no card '{typed}'.{did_you_mean(typed, known)}")


def deck(game: CardGame, words: Sequence[str] = ()) -> a.Decks:
    """What the named piles, or all of them, still hold."""
    names = [pick_name(word.lower().removesuffix("s") or word, PILES, "pile") for word in words]
    in_use = {"location": game.setup.location_deck is not None, "event": game.state.event_deck != Pile()}
    every = [name for name in PILES if in_use.get(name, True)]
    return a.Decks(piles=tuple(_pile(game, name) for name in names or every))


def _pile(game: CardGame, name: str) -> a.PileContents:
    state = game.state
    if name == "cup":
        counters = tuple(a.CardCount(name=soldier, copies=count) for soldier, count in Counter(state.cup).items())
        return a.PileContents(name=name, cards=counters)
    if name == "location" and game.setup.location_deck is None:
        return a.PileContents(name=name, note="The Locations are in the Action deck.")
    if name in ("action", "location") and game.setup.hidden_hands:
        return a.PileContents(name=name, note=f"The {name.capitalize()} deck is on your table, and is not tracked.")
    pile: Pile = getattr(state, f"{name}_deck")
    discards = pile.discards + (state.played if name == "action" else ())
    return a.PileContents(name=name, cards=_counted(game, pile.cards), discards=_counted(game, discards))


def _counted(game: CardGame, card_ids: Sequence[str]) -> tuple[a.CardCount, ...]:
    cards = game.known_cards()
    counted = [
        a.CardCount(name=cards[card_id].name, copies=count, card=face_of(cards[card_id], cards))
        for card_id, count in Counter(card_ids).items()
    ]
    return tuple(sorted(counted, key=lambda each: each.name))


QUERIES: dict[str, Callable[[CardGame, Sequence[str]], Struct]] = {
    "odds": odds,
    "danger": danger,
    "risk": risk,
    "boosts": boosts,
    "why-not": why_not,
    "score": score,
    "show": show,
    "deck": deck,
}
