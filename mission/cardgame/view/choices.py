"""Each legal move in words, with the facts that a player weighs in choosing it."""

from collections import Counter

from cards.kinds import Contested, LocationCard
from cards.names import plural
from cards.wording.stats import shown
from mission.cardgame.odds.attacks import Odds, attack_odds, is_attack
from mission.cardgame.rules import moves as m
from mission.cardgame.rules.combat.soldier_attacks import declaration, needs_discard, ready_weapons, terms_of
from mission.cardgame.rules.combat.tactics import engage_cost
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.route.locations import next_empty_space
from mission.cardgame.rules.state.effect_steps import Unfolding
from mission.cardgame.rules.state.game_state import CardState, Declared, Demand, Incoming, Redrawing, Space, Upkeep
from mission.cardgame.rules.turn.hands import hand_size
from mission.cardgame.rules.turn.xp_payers import other_payers, who_pays
from mission.cardgame.view.board import discards_due
from mission.cardgame.view.card_faces import face_of
from mission.cardgame.view.move_words import move_words
from mission.cardgame.view.pieces import value_drawn
from mission.cardgame.view.previews import Prospect, card_used, preview, prospect
from mission.cardgame.view.query_results import AttackOdds, AttackTerms, Facts, OtherPayer, Payment
from mission.core.faces import Choice
from mission.core.moves import Move, Pass

GRANTED = {
    m.Attack: "attack",
    m.Walk: "move",
    m.Reload: "reload",
    m.Redraw: "redraw",
    m.Recover: "recover",
    m.Deploy: "deploy",
}


def choices_of(game: CardGame) -> list[Choice]:
    before = prospect(game)
    return [_choice(game, move, before) for move in game.moves()]


def shown_odds(odds: Odds | None) -> AttackOdds | None:
    if odds is None:
        return None
    return AttackOdds(
        kill=float(odds.kill),
        suppress=float(odds.suppress),
        finish=float(odds.finish),
        empty=float(odds.empty),
        on_target=odds.on_target,
        text=str(odds),
    )


def shown_terms(game: CardGame, declared: Declared) -> AttackTerms | None:
    state = game.state
    if (foe := state.foe(declared.foe)) is None:
        return None
    terms = terms_of(state, declared)
    return AttackTerms(
        dice=terms.shot.dice,
        hit=terms.shot.hit,
        modifiers=terms.changes,
        cover=terms.cover,
        cover_modifiers=terms.cover_changes,
        range=abs(foe.space - state.soldier(declared.soldier).space),
        fixed=terms.fixed_die,
        fixed_cover=terms.fixed_cover_die,
    )


def payer_choices(game: CardGame, move: Move) -> tuple[OtherPayer, ...]:
    return tuple(OtherPayer(soldier=each.payer, move=str(each)) for each in other_payers(game, move))


def unused_actions(state: CardState) -> str:
    """What ending the turn now would waste, such as "1 Action and 1 free attack". It is empty if nothing would be."""
    actions = sum(soldier.actions for soldier in state.team)
    free = Counter(action for soldier in state.team for action in soldier.grants)
    counts = {"Action": actions, **{f"free {action}": count for action, count in free.items()}}
    return " and ".join(plural(count, name) for name, count in counts.items() if count)


def payments(game: CardGame, move: Move) -> tuple[Payment, ...]:
    return tuple(Payment(soldier=name, xp=xp) for name, xp in who_pays(game, move).items())


def attack_name(game: CardGame, move: Move) -> str:
    if isinstance(move, m.CardMove):
        return f"{move.soldier} > {move.on}, {game.known_cards()[move.card].name}{'+' if move.upgraded else ''}"
    assert isinstance(move, m.Attack)
    weapon = ready_weapons(game.state.soldier(move.soldier))[move.weapon]
    return f"{move.soldier} > {move.foe}, {weapon.name}{f' {move.mode}' if len(weapon.modes) > 1 else ''}"


def _choice(game: CardGame, move: Move, before: Prospect) -> Choice:
    state, facts = game.state, _costs(game, move)
    match move:
        case m.Attack():
            label = _attack(game, move, facts)
        case m.Walk():
            label = _walk(game, move, facts)
        case m.Place() if space := next_empty_space(state):
            card = game.card(LocationCard, move.card)
            about = [f"enter {shown(card, 'entrance', card.entrance)}", *_arrival(game, space, card, facts)]
            about += [rule.replace("-", " ") for rule in card.rules]
            label = f"{move_words(game, move)}: {', '.join(about)}"
        case m.Activate():
            about = _arrival(game, state.route[-1], state.objective.card, facts)
            label = f"{move_words(game, move)}: {', '.join(about)}"
        case m.CardMove() | m.UpgradeBonus():
            label = _card_move(game, move, before, facts)
        case m.Engage():
            facts["actions"] = engage_cost(state, state.soldier(move.soldier))
            label = f"{move_words(game, move)}: {plural(facts['actions'], 'Action')}"
        case m.Pay() | m.DrawUp() | Pass() if state.pending:
            label = _answer(game, move, before, facts)
        case _:
            label = _plain_label(game, move) + _price(facts)
    return Choice.of(move, label, facts)


def _costs(game: CardGame, move: Move) -> Facts:
    facts: Facts = {}
    if isinstance(move, m.SoldierMove) and (action := GRANTED.get(type(move))):
        facts["actions"] = 0 if action in game.state.soldier(move.soldier).grants else 1
    if card := game.known_cards().get(getattr(move, "card", "")):
        facts["card"] = face_of(card, game.known_cards())
    if payers := payments(game, move):
        facts["xp"], facts["payers"] = sum(payer.xp for payer in payers), payers
        facts["other_payers"] = payer_choices(game, move)
    return facts


def _paid(facts: Facts) -> str:
    """Who pays the XP, such as "1 XP from Ada"."""
    return ", ".join(f"{payer.xp} XP from {payer.soldier}" for payer in facts["payers"])


def _price(facts: Facts) -> str:
    return f" ({_paid(facts)})" if "payers" in facts else ""


def _attack(game: CardGame, move: m.Attack, facts: Facts) -> str:
    state = game.state
    odds = facts["odds"] = shown_odds(attack_odds(game, move))
    if odds and (foe := state.foe(move.foe)):
        declared = declaration(state, move)
        facts["terms"] = shown_terms(game, declared)
        soldier = state.soldier(move.soldier)
        if needs_discard(state, soldier, foe, ready_weapons(soldier)[move.weapon], declared.shot):
            facts["discards"] = 1
    bolt = " (1 discard)" if "discards" in facts else ""
    return f"{attack_name(game, move)}{_price(facts)}{bolt}: {odds.text if odds else 'odds unknown'}"


def _walk(game: CardGame, move: m.Walk, facts: Facts) -> str:
    soldier, space = game.state.soldier(move.soldier), game.state.space(move.space)
    assert space.card is not None
    due = facts["discards"] = discards_due(game, soldier, space)
    cost = "discard ?" if due is None else f"discard {due}" if due else "free"
    back = "back " if (move.space - soldier.space) * game.state.direction < 0 else ""
    return f"{move.soldier} moves {back}to {move.space}, {space.card.name}: {cost}"


def _arrival(game: CardGame, space: Space, card: Contested, facts: Facts) -> list[str]:
    value = facts["hostile_value"] = value_drawn(game, space, card)
    facts["space"], facts["actions"] = space.number, card.pay.actions
    facts["entrance"] = None if "entrance" in card.unknown else card.entrance
    price = [plural(card.pay.actions, "Action")] if card.pay.actions else []
    if "payers" in facts:
        price.append(_paid(facts))
    about = [f"Hostile value {'?' if value is None else value}"]
    return [*about, f"costs {' and '.join(price)}"] if price else about


def _card_move(game: CardGame, move: m.CardMove | m.UpgradeBonus, before: Prospect, facts: Facts) -> str:
    card, words = card_used(game, move), move_words(game, move)
    is_retained = isinstance(move, m.Use) and card.__struct_config__.tag == "action"  # It is paid for already.
    if isinstance(move, m.CardMove) and not is_retained:
        facts["actions"], facts["discards"] = card.pay.actions, card.pay.support
    words += _price(facts)
    result, whole = None, False
    if is_attack(game, move):
        odds = facts["odds"] = shown_odds(attack_odds(game, move))
        result = odds.text if odds else None
    elif game.state.pending and before.words:
        seen = preview(game, move, before)
        facts |= {"before": before.words, "after": seen.after.words, "matters": seen.changes}
        if seen.after.odds:
            facts["odds"] = shown_odds(seen.after.odds)
        if seen.after.words and (seen.after.exact != before.exact or not seen.changes):
            result = facts["change"] = _change(before, seen.after)
            whole = seen.whole
    facts["brief"] = f"{words}: {result}" if result else words
    if whole:
        return facts["brief"]
    return f"{words}: {result}. {facts['card'].brief}" if result else f"{words}: {facts['card'].brief}"


def _change(before: Prospect, after: Prospect) -> str:
    if after.exact == before.exact:
        return "no change by itself"
    if isinstance(after.exact, int):
        return f"{before.words} to {after.exact}"
    if len(before.harms) > 1:  # Of an attack on several Soldiers, only what changes is said.
        left = dict(after.harms)
        changed = [
            f"{name}: {harm} to {left.get(name, 'no harm')}" for name, harm in before.harms if left.get(name) != harm
        ]
        return "; ".join(changed) if left and changed else str(after.words)
    # Odds are long, and those without the card are on the line of `pass`.
    return f"{before.words} to {after.words}" if before.certain else str(after.words)


def _answer(game: CardGame, move: Move, before: Prospect, facts: Facts) -> str:
    state = game.state
    if before.words:
        facts["before"] = facts["after"] = before.words
    result = f": {before.words}" if before.words else ""
    match state.pending[0], move:
        case Redrawing() as redrawing, m.DrawUp():
            soldier = state.soldier(redrawing.soldier)
            return f"Draw {plural(max(0, hand_size(state, soldier) - soldier.hand_count), 'card')}"
        case Demand(), m.Pay():
            return f"Pay {_paid(facts)}" if "payers" in facts else "Pay nothing"
        case Upkeep(), m.Pay():
            return f"Pay {_paid(facts)} to keep it" if "payers" in facts else "Keep it, for no XP"
        case Unfolding(), m.Pay():
            return f"Evade it{_price(facts)}"
        case Demand() | Unfolding(), Pass():
            return "Pass, and suffer it"
        case Upkeep(), Pass():
            return "Pass, and discard it"
        case Declared(faces=()) | Incoming(stage="before-roll"), Pass():
            return f"Pass, and roll{result}"
        case _, Pass():
            return f"Pass{result}"
    return str(move)


def _plain_label(game: CardGame, move: Move) -> str:
    words, cards = move_words(game, move), game.known_cards()
    match move:
        case m.Discard() if move.card and isinstance(cards[move.card], LocationCard):
            return f"{move.soldier} discards <{cards[move.card].name}>, a Location"
        case m.Discard() if move.card:
            face = face_of(cards[move.card], cards)
            return f"{words}: ({face.when}) {face.brief}"
        case m.Remove():
            return f"{words}, for good"
        case m.EndTurn() if left := unused_actions(game.state):
            return f"{words} ({left} unused)"
    return words
