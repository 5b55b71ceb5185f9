"""The Whens that state what happened. The real rules carry out all that follows from it."""

from cards.errors import BadInput
from cards.kinds import HostileCard
from mission.cardgame.gherkin.name_lookup import card_named, piece_named, place_number, soldier_named, space_named
from mission.cardgame.gherkin.scenario_game import CardWorld
from mission.cardgame.gherkin.step_patterns import PLACE, N, number
from mission.cardgame.gherkin.whens import SUBJECT, soldier_turn_ends, turn_ends
from mission.cardgame.rules.combat.hostile_moves import is_immobile, move_hostile
from mission.cardgame.rules.combat.hostiles import announce_exit, bring_in
from mission.cardgame.rules.combat.wounds import suppress, wound
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.state.game_state import Hostile
from mission.cardgame.rules.state.log_events import TimerMoved
from mission.cardgame.rules.turn.piles import discard_hostile, without
from mission.core.gherkin import Untrue, Vocabulary, expect

STEPS = Vocabulary("cardgame", CardWorld)
CAUSE = "the scenario"


@STEPS.when(
    rf"{SUBJECT} (?:is Downed|takes (?P<count>{N}) (?:Wounds?|(?P<pinned>Suppress)))",
    "Ada is Downed",
    *("Ada takes 2 Wounds", "Ada takes 1 Suppress"),
)
def is_hurt(world: CardWorld, who: str, count: str | None, pinned: str | None) -> None:
    def hurt(game: CardGame) -> None:
        soldier = soldier_named(game.state, who)
        expect(soldier.status == "in play", f"{soldier.name} is not in play.")
        if pinned:
            suppress(game, soldier, number(count or ""), f"by {CAUSE}", "HOS-5")
        else:
            wound(game, soldier, number(count) if count else soldier.health, CAUSE, "WND-1")

    world.happen(hurt)


def _space(game: CardGame, place: str) -> int:
    space = place_number(game.state, place)
    space_named(game.state, f"space {space}")
    expect(game.state.has_card(space), f"Space {space} is empty.")
    expect(not game.state.is_closed(space), "The Objective is still Inactive. [OBJ-1]")
    return space


def send_in(game: CardGame, card: HostileCard, space: int) -> bool:
    """Places a Hostile that was drawn for the space. If a rule keeps it out, it is discarded and this is False."""
    if not any(rule.turns_away(game, card) for rule in game.setup.rules) and bring_in(game, card, space, "HOS-3"):
        return True
    discard_hostile(game, card)
    return False


@STEPS.when(rf"{SUBJECT} is drawn to reinforce (?P<place>{PLACE})", "Guards is drawn to reinforce space 2",
            "Guards is drawn to reinforce the Objective", "Guards is drawn to reinforce the Mission")  # fmt: skip
def reinforces(world: CardWorld, who: str, place: str) -> None:
    def draw(game: CardGame) -> None:
        card, deck, space = card_named(game, who), game.state.hostile_deck, _space(game, place)
        if not isinstance(card, HostileCard) or card.id not in deck.cards:
            raise BadInput(f"{card.name} is not in the Hostile deck.")
        deck.cards = without(deck.cards, card.id)
        if not send_in(game, card, space) and world.trying:
            raise Untrue(str(game.events[-1]))

    world.happen(draw)


@STEPS.when(rf"{SUBJECT} closes range into (?P<place>{PLACE})", "Guards closes range into space 2",
            "Guards closes range into the Objective", "Guards closes range into the Mission")  # fmt: skip
def closes_range(world: CardWorld, who: str, place: str) -> None:
    def move(game: CardGame) -> None:
        hostile, space = piece_named(game, who, foes_first=True), _space(game, place)
        if not isinstance(hostile, Hostile):
            raise Untrue(f"{who} is no Hostile in play.")
        left = hostile.space
        expect(abs(space - left) == 1, f"{hostile.name} is in space {left}, and moves one space at a time. [HOS-7]")
        expect(bool(hostile.active) and not is_immobile(game.state, hostile), f"{hostile.name} cannot move. [HOS-7]")
        target = game.state.soldier(hostile.target).space
        move_hostile(game, hostile, space - left, "toward" if abs(target - space) < abs(target - left) else "away from")
        announce_exit(game, left)

    world.happen(move)


@STEPS.when(r"the timer advances", "the timer advances")
def timer_advances(world: CardWorld) -> None:
    """Plays on until the timer has moved. If the step before ended the turn, it means that turn's timer step."""
    _ = world.game
    is_new = world.ended is None or (world.ended == "turn" and world.half_told != "turn")
    if is_new:
        since = len(world.events)
        world.end_turn("turn")
        result = world.game.result
        if result and not any(isinstance(event, TimerMoved) for event in world.events[since:]):
            raise BadInput(f"The mission ends before the timer advances: {result.reason} [{result.rule}]")
    world.ended, world.half_told = "turn", "timer" if is_new else None


@STEPS.when(
    r"the (?P<what>Soldier turn ends|turn ends|timer advances), unless the mission is over",
    *(f"the {what}, unless the mission is over" for what in ("turn ends", "Soldier turn ends", "timer advances")),
)
def time_passes(world: CardWorld, what: str) -> None:
    if world.game.result is None and what.lower().startswith("soldier"):
        soldier_turn_ends(world, None)
    elif world.game.result is None:
        (turn_ends if what.lower().startswith("turn") else timer_advances)(world)


@STEPS.when(r"(?:turn (?P<turn>[0-9]{1,3})|the next turn) begins", "turn 3 begins", "the next turn begins")
def turn_begins(world: CardWorld, turn: str | None) -> None:
    now = world.game.state.turn
    wanted = int(turn) if turn else now + (world.ended is None)
    if wanted < now:
        raise BadInput(f"It is turn {now} already.")
    while world.game.result is None and world.game.state.turn < wanted:
        world.end_turn("turn")
    if result := world.game.result:
        raise BadInput(f"The mission ends before that turn begins: {result.reason} [{result.rule}]")
    world.ended = None
