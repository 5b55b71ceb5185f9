"""The positions that a question at the table starts from: a simple one, and one for trying each card."""

from collections.abc import Mapping
from functools import cache

from cards import kinds
from cards.errors import BadInput
from cards.kinds import AnyCard
from cards.loading.locate import SHIPPED
from cards.pack import Pack, load_packs
from mission.cardgame.gherkin.spec_layout import PositionEditor, built, described
from mission.cardgame.setup.catalog import STARTER
from mission.core.home import pack_folder
from mission.core.written_steps import WrittenGiven

HOSTILE_DECK = "smugglers"
DRAWN = ("slow-squeeze", "flat-down", "another-go", "unseen", "pine-wood", "ridge")


def _starter() -> Pack:
    return load_packs([SHIPPED / STARTER], pack_folder())


def _card(text: str, *card_ids: str) -> WrittenGiven:
    return WrittenGiven(text, [{"card": card_id} for card_id in card_ids])


@cache
def simple_position() -> tuple[WrittenGiven, ...]:
    """One armed Soldier stands next to an Inactive Objective."""
    givens = [
        WrittenGiven("turn 3 is under way"),
        _card("the Mission has:", "river-patrol"),
        _card("space 2 has:", "scree"),
        _card("space 3 has:", "osier-holt"),
        _card("the Objective has:", "ferry-post"),
        WrittenGiven("these Soldiers:", [{"card": "ada", "space": "3"}]),
        _card("Ada carries:", "heron-carbine", "tin-grenade"),
        WrittenGiven("Ada holds 5 cards"),
        _card("the Hostile deck starts with:", *_starter().ids(kinds.HostileCard, HOSTILE_DECK)),
        _card("the Action deck starts with:", *DRAWN),
    ]
    return tuple(described(built(givens)))


def position_for(card: AnyCard, pack: Mapping[str, AnyCard]) -> tuple[list[WrittenGiven], str]:
    """Returns a position with the card in it, and a sentence that says where it is."""
    starter = _starter().cards
    editor = PositionEditor(built(simple_position()), {**starter, **pack})
    state, name = editor.state, card.name
    if isinstance(card, kinds.Playable | kinds.HostileCard):
        _give_cause(editor, starter, foe=not isinstance(card, kinds.HostileCard))
    match card:
        case kinds.MissionCard():
            editor.mission(card)
            where = f"{name} is the Mission."
        case kinds.ObjectiveCard():
            editor.objective(card)
            where = f"{name} is the Objective."
        case kinds.HostileCard():
            editor.add_hostile(3, card)
            editor.add_to_deck(card)
            where = f"{name} is in Ada's space, and a copy is in the Hostile deck. End the turn to see it attack."
        case kinds.SoldierCard():
            editor.add_soldier(card)
            where = f"{state.soldiers[-1].name} is in the team."
        case kinds.LocationCard():
            editor.lay(3)
            editor.give(0, card)
            where = f"Ada holds {name}, and can place it in space 3."
        case kinds.SituationCard():
            editor.situation(card)
            where = f"{name} is the Situation."
        case kinds.EventCard():
            editor.add_event(card)
            if marked := [each for each in pack.values() if isinstance(each, kinds.HostileCard) and each.event]:
                editor.hostile_deck(marked)
            where = (
                f"{name} is the only Event in its deck. Activate the Objective to draw a Hostile with an Event mark."
            )
        case kinds.WeaponCard() | kinds.EquipmentCard() | kinds.SkillCard() | kinds.ActionCard():
            for needed in (*getattr(card, "needs", ())[:1], *getattr(card, "mounts", ())[:1]):
                if isinstance(other := editor.pack.get(needed), kinds.GearCard | kinds.SkillCard):
                    editor.give(0, other)
            editor.give(0, card)
            where = (
                f"Ada holds {name}."
                if isinstance(card, kinds.ActionCard)
                else f"Ada has {name}, under Gear and skills."
            )
        case _:
            raise BadInput(f"{name} is a keyword. To try it, try a card that has it.")
    return editor.givens(), where


def _give_cause(editor: PositionEditor, starter: Mapping[str, AnyCard], foe: bool) -> None:
    """Gives most cards something to do: XP to spend, a wounded and suppressed team-mate, and a Hostile in range."""
    mate, rifle, hostile = starter["bo"], starter["heron-carbine"], starter["lookouts"]
    assert isinstance(mate, kinds.SoldierCard) and isinstance(rifle, kinds.WeaponCard)
    editor.add_soldier(mate)
    editor.give(1, rifle)
    ada, bo = editor.state.soldiers
    ada.xp, ada.health, bo.health, bo.suppress = 3, ada.health - 1, bo.health - 1, 1
    if foe and isinstance(hostile, kinds.HostileCard):
        editor.add_hostile(3, hostile)
