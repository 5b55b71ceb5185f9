"""The Thens. When one is false, its message says what is true instead."""

import re
from collections import Counter
from collections.abc import Iterable

from cards.errors import BadInput
from cards.kinds import Card, ObjectiveCard
from cards.names import plural, slug
from mission.cardgame.gherkin import piece_checks
from mission.cardgame.gherkin.move_phrases import read_move_phrase
from mission.cardgame.gherkin.name_lookup import card_named, piece_named, place_number, soldier_named, space_named
from mission.cardgame.gherkin.scenario_game import CardWorld
from mission.cardgame.gherkin.step_patterns import (
    BECAUSE,
    NAME,
    NO_GROUP,
    PAIRED,
    PLACE,
    QUOTED_SUBJECT,
    WHO,
    N,
    key,
    listed,
    mentions,
    number,
)
from mission.cardgame.rules.route.objective import still_needed
from mission.cardgame.rules.state.game_state import Hostile, Soldier
from mission.cardgame.rules.team.legality import setup_refusals
from mission.cardgame.setup.briefing import team_warnings
from mission.core.errors import Refusal
from mission.core.gherkin import Untrue, Vocabulary, expect
from mission.core.gherkin_names import QUOTED, unquote

STEPS = Vocabulary("cardgame", CardWorld)

IN_SPACE = rf" (?:is|are) (?P<no>not )?in (?P<space>{PLACE})"
IN_CONDITION = rf" (?:is|are) (?P<no>not )?(?P<word>{'|'.join(piece_checks.ADJECTIVES)})"
ALIVE_OR_GONE = rf" (?:is|are) (?P<no>not )?(?P<word>{'|'.join(piece_checks.SURVIVAL_WORDS)})"
HAS = rf" (?:has|have) (?:(?P<count>{N}) (?P<what>{NAME})|(?!{N} )(?P<label>{NAME}) (?P<value>[0-9]{{1,4}}))"
# "Jerry Can is destroyed" is not about what Jerry can do, and "Ada can play Hold Targets Down" has one verb.
_STATEMENT = re.sub(r"\?P<\w+>", "?:", f"{IN_SPACE}|{IN_CONDITION}|{ALIVE_OR_GONE}|{HAS}| (?:is|are) left standing")
SUBJECT = (
    rf"{PAIRED}{NO_GROUP}(?!{NAME}(?:{_STATEMENT})$)"
    rf'(?P<who>{QUOTED_SUBJECT}|(?:(?! (?:can(?! [0-9])|cannot|holds|carries|retains|targets) )[^"])+?)'
)


@STEPS.then(
    WHO + IN_SPACE,
    "Flankers is in space 2",
    'the Hostile "Guards" are not in space 2',
    "Ada is in the Objective",
    "Ada is in the Mission",
)
def in_space(world: CardWorld, who: str, no: str | None, space: str) -> None:
    game = world.game
    piece = piece_named(game, who)
    at = place_number(game.state, space)
    space_named(game.state, f"space {at}")
    expect((piece_checks.whereabouts(piece) == at) != bool(no), piece_checks.condition_of(game, who, "in play")[1])


@STEPS.then(
    WHO + IN_CONDITION,
    "Guards is not in play",
    *("Guards are marked", "Guards are suppressed", "target 1 is destroyed"),
    *("Ada is Downed", "Ada is KIA", "Ada is Removed", "Ada's rifle is empty", "space 2 is empty"),
    *("the Objective is inactive", "the Objective is active", "the Objective is complete"),
)
def in_condition(world: CardWorld, who: str, no: str | None, word: str) -> None:
    holds, actual = piece_checks.condition_of(world.game, who, word.lower())
    expect(holds != bool(no), actual)


@STEPS.then(
    WHO + ALIVE_OR_GONE,
    "Guards are eliminated",
    *("Guards are not gone", "Sniper is killed", "Ada is dead", "Ada is alive"),
)
def alive_or_gone(world: CardWorld, who: str, no: str | None, word: str) -> None:
    holds, actual = piece_checks.survival_of(world, who, word.lower())
    expect(holds != bool(no), actual)


@STEPS.then(
    WHO + HAS,
    "Ada has 2 Actions left",
    *("Ada has Health 4", "Ada has no Wounds", "Ada has 2 XP", "Ada has 1 Suppress", "Ada has 3 cards"),
    *("Ada has 4 counters in the cup", "Ada has 2 ammo for rifle", "Ada has 1 counter on smoke"),
    *("Guards have 2 active reticles", "Guards have 1 suppressed reticle", "target 1 has 2 Hits"),
    *("space 2 has Entrance cost 3", "space 2 has 2 Hostiles"),
    *("the Action deck has 5 cards", "the Hostile deck has 1 discard", "the Event deck has 1 discard"),
)
def has(world: CardWorld, who: str, count: str | None, what: str | None, label: str | None, value: str | None) -> None:
    amount, actual = piece_checks.amount_of(world.game, who, what or label or "")
    expect(amount == number(count or value or ""), actual)


@STEPS.then(rf"{SUBJECT} targets (?P<soldier>{NAME})", "Sniper targets Bo")
def targets(world: CardWorld, who: str, soldier: str) -> None:
    game = world.game
    hostile, name = piece_named(game, who, foes_first=True), soldier_named(game.state, soldier).name
    if not isinstance(hostile, Hostile):
        raise Untrue(f"{who} is no Hostile in play.")
    expect(hostile.target == name, f"{hostile.name} targets {hostile.target}.")


@STEPS.then(
    rf"{SUBJECT} (?P<how>holds|carries|retains) (?P<cards>{NAME})",
    "Ada holds Patch Up and Barn",
    *("Ada holds 2 cards", "Ada carries nothing", "Ada retains Overwatch", "space 2 holds Barn"),
)
def holds_exactly(world: CardWorld, who: str, how: str, cards: str) -> None:
    """Checks for exactly these cards, or for "nothing". A space holds its Location."""
    game, how = world.game, how.lower()
    held: list[Card]
    if space := space_named(game.state, who):
        held = [space.card] if space.card else []
    else:
        soldier = soldier_named(game.state, who)
        if how == "holds" and (soldier.unseen or re.fullmatch(rf"{N} cards?", cards, re.IGNORECASE)):
            return _holds_so_many(soldier, cards)
        gear = [item.card for item in soldier.gear]
        held = [*(soldier.hand if how == "holds" else soldier.retained if how == "retains" else gear)]
    names = listed(cards, [card.name for card in game.known_cards().values()])
    wanted = Counter(card_named(game, name, held).name for name in names)
    return expect(wanted == Counter(card.name for card in held), f"{who} {how} {_joined(c.name for c in held)}.")


def _holds_so_many(soldier: Soldier, cards: str) -> None:
    count = re.fullmatch(rf"({N}) cards?|nothing", cards, re.IGNORECASE)
    if count is None:
        raise BadInput("The game knows only how many cards a real hand holds.")
    expect(soldier.hand_count == number(count[1] or "0"), f"{soldier.name} holds {plural(soldier.hand_count, 'card')}.")


def _joined(things: Iterable[str], between: str = ", ") -> str:
    return between.join(things) or "nothing"


@STEPS.then(
    rf"{SUBJECT} can(?P<no>not)? (?![0-9])(?P<words>{NAME}){BECAUSE}",
    "Ada cannot move to space 3 because of OBJ-1",
    "Ada can attack Guards with rifle",
    "Ada cannot enter the Objective",
)
def can(world: CardWorld, who: str, no: str | None, words: str, rule: str | None) -> None:
    """Checks whether a move is legal, either now or in a reaction window that the last When left open."""
    if rule and not no:
        raise BadInput("Only 'cannot' takes 'because of'.")
    phrase, parts = read_move_phrase(words)
    refusals: list[Refusal] = []
    for game in world.choices():
        move = phrase.make(game, soldier_named(game.state, who), **parts)
        if move and (refusal := game.refusal(move)):
            refusals.append(refusal)
        elif move:
            expect(not no, f"{who} can {words}.")
            return world.keep_open() if game.state.pending else None
    why = refusals[-1] if refusals else "that moment never comes."
    if rule and refusals and phrase.verb in ("play", "use", "upgrade"):
        # A card is refused at several moments, and the step may mean any of them.
        why = next((refusal for refusal in refusals if refusal.rule == rule.upper()), why)
    cited = not rule or (isinstance(why, Refusal) and why.rule == rule.upper())
    return expect(bool(no) and cited, f"{who} cannot {words}{', but for another reason' if no else ''}: {why}")


@STEPS.then(
    rf"(?P<count>{N}) targets? (?:is|are) left standing", "3 targets are left standing", "1 target is left standing"
)
def standing(world: CardWorld, count: str) -> None:
    state = world.game.state
    if not state.targets:
        raise BadInput("The Objective has no targets.")
    left = [target.name for target in state.standing()]
    expect(len(left) == number(count), f"Left standing: {_joined(left)}.")


@STEPS.then(r"the timer shows (?P<timer>[0-9]{1,3})", "the timer shows 4")
def timer_shows(world: CardWorld, timer: str) -> None:
    expect(world.game.state.timer == int(timer), f"The timer shows {world.game.state.timer}.")


@STEPS.then(
    rf"the mission (?P<outcome>is in progress|succeeds|fails){BECAUSE}",
    "the mission fails because of END-3",
    "the mission succeeds",
    "the mission is in progress",
)
def outcome_is(world: CardWorld, outcome: str, rule: str | None) -> None:
    if rule and slug(outcome) == "is-in-progress":
        raise BadInput("Only 'succeeds' and 'fails' take 'because of'.")
    game = world.game
    if game.result is None:
        needs = _joined(still_needed(game), "; ")
        return expect(slug(outcome) == "is-in-progress", f"The mission is in progress. To do: {needs}.")
    verb = "succeeds" if game.result.outcome == "success" else "fails"
    holds = outcome.lower() == verb and (rule or game.result.rule).upper() == game.result.rule
    return expect(holds, f"The mission {verb}: {game.result.reason} [{game.result.rule}]")


@STEPS.then(
    rf"the set-up is (?P<verdict>legal|refused){BECAUSE}",
    "the set-up is refused because of SET-2",
    "the set-up is legal",
)
def set_up_is(world: CardWorld, verdict: str, rule: str | None) -> None:
    faults = setup_refusals(world.scenario_cards().setup)
    actual = f"The set-up is refused: {' '.join(map(str, faults))}" if faults else "The set-up is legal."
    cited = not rule or any(fault.rule == rule.upper() for fault in faults)
    expect(bool(faults) == (verdict.lower() == "refused") and cited, actual)
    world.expects_refusal = bool(faults)


@STEPS.then(rf"the set-up gets (?P<how_many>a|no) warning{BECAUSE}", "the set-up gets a warning because of TEM-5")
def set_up_warns(world: CardWorld, how_many: str, rule: str | None) -> None:
    if rule and how_many.lower() == "no":
        raise BadInput("Only 'a warning' takes 'because of'.")
    setup = world.scenario_cards().setup
    warnings = team_warnings(setup.cards, setup.team, setup.card(ObjectiveCard, setup.objective))
    cited = [warning for warning in warnings if not rule or f"[{rule.upper()}]" in warning]
    expect(bool(cited) == (how_many.lower() == "a"), " ".join(warnings) or "The set-up gets no warning.")


@STEPS.then(
    r"(?P<where>the log|the list of needs|the result|space [0-9]{1,4}) (?:says|(?P<no>does not say)) "
    rf'(?P<words>{QUOTED}|".+?")(?: before (?P<later>".+"))?',
    'the log says "Guards eliminated"',
    'the log says "Ada attacks" before "Guards eliminated"',
    'the list of needs does not say "activate"',
    'the result says "Ada: KIA"',
    'space 2 says "fog"',
)
def says(world: CardWorld, where: str, no: str | None, words: str, later: str | None) -> None:
    """Searches the log, the list of needs, the Soldiers' results, or the notes shown on a space."""
    game, words, later = world.game, unquote(words), later and unquote(later)
    if space := space_named(game.state, where):
        lines = [note for rule in game.setup.rules for note in rule.notes(game, space)]
    elif key(where) == "log":
        lines = [str(event) for event in world.events]
    elif key(where) == "result":
        soldiers = game.summary()["soldiers"] if game.result else []
        lines = [f"{each['name']}: {each['status']}, {each['xp']} XP" for each in soldiers]
    else:
        lines = list(still_needed(game))
    if later:
        lines = lines[: max((at for at, line in enumerate(lines) if mentions(line, later)), default=0)]
    found = [line for line in lines if mentions(line, words)]
    if later or (key(where) == "log" and not found):
        claim = f'"{words}" before "{later}"' if later else f'"{words}"'
        return expect(bool(found) != bool(no), f"{where.capitalize()} {'says' if found else 'does not say'} {claim}.")
    return expect(bool(found) != bool(no), f"{where.capitalize()} says: {_joined(found or lines, '; ')}.")
