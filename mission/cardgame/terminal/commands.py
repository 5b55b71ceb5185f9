"""The card game's own prompt commands: odds, show and deck."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich.console import Group
from rich.text import Text

from cards.errors import BadInput, did_you_mean
from cards.kinds import AnyCard, HostileCard, LocationCard
from cards.names import matching, plural, slug
from cards.wording.stats import shown
from mission.cardgame.odds.attacks import Odds, attack_odds, declared_odds, is_attack, percent
from mission.cardgame.rules.bonuses import bonus_to
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.hostile_attacks import can_reach
from mission.cardgame.rules.movement import entrance_cost
from mission.cardgame.rules.objective import still_needed
from mission.cardgame.rules.state import STATUS_WORDS, Declared, Hostile, Pile, Soldier, Space
from mission.cardgame.terminal.board import gear_cells, space_notes, vitals
from mission.cardgame.view.choices import attack_name
from mission.cardgame.view.faces import card_text
from mission.console.hanging import Hanging
from mission.core.faces import Command, Drawing
from mission.core.parsing import pick_name

PILES = ("action", "location", "hostile", "cup")


def odds(game: CardGame, words: Sequence[str]) -> Drawing:
    state = game.state
    if game.result:
        raise BadInput("The game is over.")
    rows = [(attack_name(game, move), attack_odds(game, move)) for move in game.moves() if is_attack(game, move)]
    if state.pending and isinstance(declared := state.pending[0], Declared):
        rows.insert(0, (f"{declared.soldier} > {declared.foe}, {declared.shot.name}", declared_odds(game, declared)))
    if words:
        rows = [row for row in rows if all(matching(word, row[:1]) for word in words if slug(word))]
        if not rows:
            raise BadInput(f"No legal attack fits '{' '.join(words)}'; 'odds' alone lists them all.")
    lines = _table(("Attack", "Kill/Hit", "all", "Suppress", "empty"), [(name, *_cells(each)) for name, each in rows])
    lines = lines if rows else [Text("No attack can be made now.")]
    return Text("\n").join(lines if words else [*lines, *_danger(game)])


def _cells(chances: Odds | None) -> list[str]:
    if chances is None:
        return ["?"] * 4
    return [percent(each) if each else "-" for each in (chances.kill, chances.finish, chances.suppress, chances.empty)]


def _danger(game: CardGame) -> list[Text]:
    from mission.cardgame.odds.danger import forecast

    found = forecast(game)
    if found is None:
        return [Text("The danger is not known until the Hostiles' numbers are.")]
    if not any(danger.wounded or danger.suppressed for danger in found.dangers.values()):
        return [Text("No Hostile in play can harm a Soldier in this turn's attack step.")]
    rows = [
        (name, percent(each.wounded), percent(each.downed), percent(each.suppressed), f"{float(each.wounds):.2f}")
        for name, each in found.dangers.items()
    ]
    lines = _table(("Danger in the attack step", "wounded", "Downed", "suppressed", "mean Wounds"), rows)
    uncounted = "reinforcements and your cards" if found.retargets else "reinforcements, your cards and new targets"
    return [*lines, Text(f"Not counted: {uncounted}.", "dim")]


def _table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Text]:
    widths = [max(len(row[column]) for row in (head, *rows)) for column in range(len(head))]
    return [
        Text("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]), "bold" if row is head else "")
        for row in (head, *rows)
    ]


def show(game: CardGame, words: Sequence[str]) -> Drawing:
    from mission.cardgame.terminal.cards import draw_card

    state, typed = game.state, slug(" ".join(words))
    if not typed:
        raise BadInput("Name a card, a Soldier, a Hostile or a space's number; or 'show hands'.")
    if typed in ("hand", "hands"):
        return _hung(line for soldier in state.team for line in _hand(game, soldier))
    number = typed.removeprefix("space-")
    if number.isdecimal():
        if len(number) > 3 or not state.has_card(int(number)):
            raise BadInput(f"Space {number} holds no card.")
        thing: Soldier | Hostile | Space | AnyCard = state.space(int(number))
    else:
        thing = _find(game, typed)
    if isinstance(thing, Soldier | Hostile | Space):
        assert thing.card is not None
        return Group(draw_card(thing.card, game.known_cards()), _hung(_present_state(game, thing)))
    return Group(draw_card(thing, game.known_cards()), *_whereabouts(game, thing))


def _hung(lines: Iterable[Text]) -> Drawing:
    return Group(*(Hanging(line, hang=4) for line in lines))


def _find(game: CardGame, typed: str) -> Soldier | Hostile | Space | AnyCard:
    """A piece in play comes before the card that it is a copy of."""
    state = game.state
    near: dict[str, Soldier | Hostile | Space | AnyCard] = {}
    for soldier in state.team:
        held: list[AnyCard] = [*soldier.hand, *soldier.skills, *soldier.retained, *(item.card for item in soldier.gear)]
        near |= {slug(card.name): card for card in held}
    near |= {slug(space.card.name): space for space in state.route if space.card}
    near |= {slug(target.name): state.route[-1] for target in state.targets}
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


def _present_state(game: CardGame, thing: Soldier | Hostile | Space) -> Iterator[Text]:
    state = game.state
    if isinstance(thing, Soldier):
        yield from _soldier_state(game, thing)
    elif isinstance(thing, Hostile):
        reach = "in" if can_reach(game, thing, state.soldier(thing.target)) else "out of"
        facts = [f"{thing.active} active", f"{thing.suppressed} suppressed", *["marked"] * thing.marked]
        facts += [f"Cover {thing.extra_cover:+} by a correction"] * bool(thing.extra_cover)
        yield Text(f"{thing.name}, in space {thing.space}: {', '.join(facts)}; targets {thing.target}, {reach} reach.")
    elif thing.card:
        facts = [f"Entrance cost {shown(thing.card, 'entrance', entrance_cost(state, thing.number))}"]
        yield Text(f"Space {thing.number}: {', '.join(facts + space_notes(game, thing))}.")
        here = [each.name for each in state.soldiers_in(thing.number)]
        here += [each.name for each in state.hostiles_in(thing.number)]
        for target in state.targets if thing is state.route[-1] else ():
            here.append(
                f"{target.name} ({plural(target.hits_left, 'Hit') + ' to go' if target.hits_left else 'destroyed'})"
            )
        if here:
            yield Text(f"Here: {', '.join(here)}.")
        if thing is state.route[-1] and not game.result:
            yield Text(f"To win: {'; '.join(still_needed(game))}. 'rule {game.setup.kind.rule}' explains it.")


def _soldier_state(game: CardGame, soldier: Soldier) -> Iterator[Text]:
    if soldier.status != "in play":
        yield Text(f"{soldier.name} is {STATUS_WORDS[soldier.status]}, with {soldier.xp} XP.")
        return
    cover = soldier.card.cover + soldier.extra_cover + bonus_to(game.state, soldier, "cover")
    facts = [*vitals(game, soldier), Text(f"Cover {shown(soldier.card, 'cover', cover)}")]
    yield Text.assemble(f"{soldier.name}, in space {soldier.space}: ", Text(", ").join(facts))
    if soldier.gear:
        yield Text.assemble("Gear: ", Text(", ").join(gear_cells(soldier)))
    for card in soldier.skills + soldier.retained:
        yield Text(f"{card.name}: {card_text(card)}")
    if soldier.hand:
        yield from _hand(game, soldier)


def _hand(game: CardGame, soldier: Soldier) -> Iterator[Text]:
    if soldier.card.kind == "player":
        real = ", on the table" if game.setup.hidden_hands else ""
        yield Text(f"{soldier.name} holds {plural(soldier.hand_count, 'card')}{real}", "bold")
    for card in {card.id: card for card in soldier.hand}.values():
        copies = soldier.hand.count(card)
        yield Text(f"  {_name(card)}{f' x{copies}' * (copies > 1)}: {card_text(card)}")


def _name(card: AnyCard) -> str:
    if isinstance(card, HostileCard):
        return f"{card.name} ({shown(card, 'value', card.value)})"
    return f"<{card.name}>" if isinstance(card, LocationCard) else card.name


def _whereabouts(game: CardGame, card: AnyCard) -> Iterator[Text]:
    for soldier in game.state.team:
        if card in soldier.hand:
            yield Text(f"In {soldier.name}'s hand.")
        if card in soldier.skills or card in soldier.retained:
            yield Text(f"In play for {soldier.name}{', and used this turn' * (card.id in soldier.used)}.")
        if any(item.card == card for item in soldier.gear):
            cells = [cell for cell in gear_cells(soldier) if cell.plain.startswith(card.name)]
            yield Text.assemble(f"{soldier.name} carries ", Text(", ").join(cells), ".")


def deck(game: CardGame, words: Sequence[str]) -> Drawing:
    names = [pick_name(word.lower().removesuffix("s") or word, PILES, "pile") for word in words] or PILES
    return _hung(line for name in names for line in _pile(game, name, asked=bool(words)))


def _pile(game: CardGame, name: str, asked: bool) -> Iterator[Text]:
    state = game.state
    if name == "cup":
        counters = ", ".join(f"{soldier} x{count}" for soldier, count in Counter(state.cup).items())
        yield Text.assemble(("Cup: ", "bold"), counters or "empty; it gets a new set at the next draw")
    elif name == "location" and game.setup.location_deck is None:
        yield from [Text("The Locations are in the Action deck.")] * asked
    elif name != "hostile" and game.setup.hidden_hands:
        yield Text(f"The {name.capitalize()} deck is on your table, and is not tracked.")
    else:
        pile: Pile = getattr(state, f"{name}_deck")
        discards = pile.discards + (state.played if name == "action" else ())
        title = f"{name.capitalize()} deck, {plural(len(pile.cards), 'card')} ({len(discards)} discarded): "
        yield Text.assemble((title, "bold"), _counted(game, pile.cards))
        if asked and discards:
            yield Text.assemble(("Discarded: ", "bold"), _counted(game, discards))


def _counted(game: CardGame, card_ids: Sequence[str]) -> str:
    cards = game.known_cards()
    counts = sorted(Counter(_name(cards[card_id]) for card_id in card_ids).items())
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in counts) or "none"


COMMANDS = (
    Command("odds", "odds [NAME...]", "Each attack's chances, and the danger to each Soldier.", odds),
    Command("show", "show NAME|SPACE|hands", "A card, with its present state if it is in play.", show),
    Command("deck", "deck [action|location|hostile|cup]", "What a pile still holds.", deck),
)
