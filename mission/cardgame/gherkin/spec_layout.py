"""Lays out a position by taps. A counter is moved by its correction, and the rest is changed here.

A change is made roughly to a copy of the game, which is then written as Givens. The Givens build the real position.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from cards import kinds
from cards.errors import BadInput, unknown
from cards.kinds import AnyCard, cards_named, finds_gear
from mission.cardgame.gherkin.described_setup import SPARE_CARD
from mission.cardgame.gherkin.spec import givens_for
from mission.cardgame.gherkin.spec_givens import position_steps
from mission.cardgame.rules.game import CardGame
from mission.cardgame.rules.seam import objective_kind
from mission.cardgame.rules.state.game_state import Hostile, Item, Pile, Soldier, Space
from mission.cardgame.rules.state.setup import Recruit
from mission.cardgame.rules.team.legality import free_name, muster
from mission.cardgame.rules.turn.flow import OBJECTIVE_FLOW
from mission.cardgame.rules.turn.sequence import play_on
from mission.core.errors import IllegalMove, Refusal
from mission.core.gherkin_names import quote
from mission.core.questions import Unanswered
from mission.core.written_steps import WrittenGiven
from mission.rulebook.checking.written_scenarios import game_of

SPARE = kinds.ActionCard(id="spare-card", name=SPARE_CARD)
DETAILS = "these details:"
MOST_PIECES = 30
HELD = ("gear", "skills", "hand", "retained")


def described(game: CardGame) -> list[WrittenGiven]:
    """Returns the Givens of a position. A game that a scenario has halted first plays on to its next choice."""
    if not (game.state.step_done or game.state.pending):
        play_on(game := game.clone())
    if game.result:
        raise BadInput(f"The mission would be over: {game.result.reason}. Set the table as it is just before that.")
    return givens_for(game, None, (), ())


def built(givens: Sequence[WrittenGiven]) -> CardGame:
    game = game_of("cardgame", givens)
    assert isinstance(game, CardGame)
    return game


def corrected(game: CardGame, text: str) -> list[WrittenGiven]:
    try:
        game.play(text)
    except Unanswered as error:
        raise BadInput(f"That cannot be set here, since it asks: {error.question.subject}.") from None
    return described(game)


class PositionEditor:
    """Each public method but `givens` is one kind of tap. `pack` holds the cards that a new card may refer to."""

    def __init__(self, game: CardGame, pack: Mapping[str, AnyCard]) -> None:
        self.game, self.state, self.pack = game, game.state, pack
        self._details = [row for given in described(game) if given.text == DETAILS for row in given.table or ()]
        self._rules, self._was_inactive = {type(rule) for rule in game.setup.rules}, self._is_inactive

    def givens(self) -> list[WrittenGiven]:
        state = self.state
        if not state.team:
            raise BadInput("At least one Soldier must be in play.")
        if len(state.soldiers) + len(state.hostiles) > MOST_PIECES:
            raise BadInput(f"This table holds at most {MOST_PIECES} Soldiers and Hostiles.")
        for piece in self._pieces():
            piece.space = min(piece.space, len(state.route))
        for soldier in state.soldiers:
            while state.is_closed(soldier.space) or not state.has_card(soldier.space):
                soldier.space -= 1
        for hostile in state.hostiles:
            hostile.target = hostile.target if state.named((hostile.target,)) else state.team[0].name
        state.hostiles = [hostile for hostile in state.hostiles if state.has_card(hostile.space)]
        details = [WrittenGiven(DETAILS, self._details)] if self._details else []
        game = built([*position_steps(self.game, None, (), ()), *details])
        for rule in game.setup.rules:  # The Givens skip the set-up and the activation, at which a rule may prepare.
            is_new, escapes = type(rule) not in self._rules, game.setup.kind.escape
            if is_new and not (escapes and rule is game.setup.kind):  # The Givens do start an Escape.
                rule.on_setup(game)
            if (is_new or self._was_inactive) and not (self._is_inactive or escapes):
                rule.on_activation(game)
        return described(game)

    @property
    def _is_inactive(self) -> bool:
        return self.state.objective.phase == "inactive"

    def _pieces(self) -> list[Soldier | Hostile]:
        return [*self.state.soldiers, *self.state.hostiles]

    def _forget(self, *parts: str) -> None:
        """Drops the details of these parts of the state, which no longer hold."""
        self._details = [row for row in self._details if not row["of"].startswith(parts)]

    def _use(self, card: AnyCard) -> None:
        """Makes the card known to the game, with every card that it needs."""
        cards, wanted = dict(self.game.setup.cards), [card]
        for each in wanted:
            cards[each.id] = each
            gear = [other.id for other in self.pack.values() if finds_gear(each) and isinstance(other, kinds.Gear)]
            needed = [self.pack[card_id] for card_id in (*cards_named(each), *gear) if card_id not in cards]
            wanted += [other for other in needed if other not in wanted]
        self.game.setup = replace(self.game.setup, cards=cards)

    def _soldier(self, index: int) -> Soldier:
        soldier = self.state.soldiers[index]
        of = f"the Soldier {quote(soldier.name)}"
        self._details = [row for row in self._details if row["of"] != of or row["detail"] not in (*HELD, "points")]
        return soldier

    def add_soldier(self, card: kinds.SoldierCard) -> None:
        self._use(card)
        soldier = muster(self.game.setup.cards, [Recruit(card.id)])[0]
        soldier.name = free_name(card.name, [each.name for each in self.state.soldiers])
        soldier.space, soldier.actions = self.state.team[0].space, card.row(card.health).actions
        soldier.hand = (SPARE,) * 3 * (card.kind == "player")
        self._use(SPARE)
        self.state.soldiers.append(soldier)

    def remove_soldier(self, index: int) -> None:
        self._forget(f"the Soldier {quote(self.state.soldiers.pop(index).name)}")

    def revive(self, index: int) -> None:
        soldier = self.state.soldiers[index]
        soldier.status, soldier.health = "in play", max(soldier.health, 1)
        soldier.actions = soldier.card.row(soldier.health).actions

    def give(self, index: int, card: kinds.GearCard | kinds.SkillCard | kinds.HandCard) -> None:
        self._use(card)
        soldier = self._soldier(index)
        if isinstance(card, kinds.SkillCard):
            soldier.skills += (card,)
        elif isinstance(card, kinds.GearCard):
            soldier.gear += (Item(card, card.counters),)
        elif isinstance(card, kinds.HandCard):
            soldier.hand += (card,)

    def take(self, index: int, held: str, place: int) -> None:
        soldier = self._soldier(index)
        cards = list(getattr(soldier, HELD[HELD.index(held)]))
        del cards[place]
        setattr(soldier, held, tuple(cards))

    def spares(self, index: int, count: int) -> None:
        self._use(SPARE)
        soldier = self._soldier(index)
        soldier.hand = (*(card for card in soldier.hand if card.id != SPARE.id), *(SPARE,) * min(count, MOST_PIECES))

    def add_hostile(self, space: int, card: kinds.HostileCard) -> None:
        self._use(card)
        name, is_quarry = free_name(card.name, self.state.foe_names()), card.id == self.state.objective.card.quarry
        self.state.admit(Hostile(name, card, space, self.state.team[0].name, card.reticles, marked=is_quarry))

    def lay(self, space: int, card: kinds.LocationCard | None = None) -> None:
        if card:
            self._use(card)
        if not 1 < space < len(self.state.route):
            raise BadInput("A Location goes between the Mission and the Objective.")
        self.state.space(space).card = card
        self._forget(f"space {space}")

    def mission(self, card: kinds.MissionCard) -> None:
        """The Objective moves to the new Mission's last space, with all that stands in it."""
        self._use(card)
        state, last = self.state, card.objective_space
        places = [space.card for space in state.route[1:-1]]
        places = [*places, *places[-1:] * last, *[None] * last][: last - 2]
        for piece in self._pieces():
            piece.space = last if piece.space == len(state.route) else min(piece.space, last - 1)
        state.route = [Space(number, each) for number, each in enumerate((card, *places, state.objective.card), 1)]
        state.mission = card
        if state.objective.phase == "complete" and not card.raid:
            state.objective.phase = "active"
        self._forget("space ", "the target ")

    def objective(self, card: kinds.ObjectiveCard) -> None:
        self._use(card)
        state, was_escape = self.state, objective_kind(self.state.objective.card.kind).escape
        state.hostiles = [each for each in state.hostiles if not each.quarry or each.card.id == card.quarry]
        self._forget("the target ", "the Objective", f"space {len(state.route)}")
        if card.kind != state.objective.card.kind:
            self._forget("the route rules")
            self._rules -= set(map(type, self.game.setup.rules))
        state.objective.card = state.route[-1].card = card
        if objective_kind(card.kind).escape:
            for soldier in () if was_escape else state.soldiers:
                soldier.space, state.turn = len(state.route), 1
            self.phase("active")
        else:
            self.phase("inactive" if was_escape else state.objective.phase)

    def phase(self, phase: str) -> None:
        state, card = self.state, self.state.objective.card
        if phase not in OBJECTIVE_FLOW.phases:
            raise unknown("state of the Objective", str(phase), OBJECTIVE_FLOW.phases)
        if phase == "inactive" and objective_kind(card.kind).escape:
            raise IllegalMove(Refusal("An Escape Objective starts active.", "ESC-2"))
        if phase == "complete" and not state.mission.raid:
            raise IllegalMove(Refusal("Only a raid goes on once its Objective is complete.", "ESC-9"))
        state.objective.phase = phase
        self._forget("the Objective")
        self._details = [row for row in self._details if row["detail"] != "escaping"]
        if phase != "active":
            state.hostiles = [each for each in state.hostiles if not each.quarry]
        elif card.quarry and not any(each.card.id == card.quarry for each in state.hostiles):
            self.add_hostile(len(state.route), self.game.card(kinds.HostileCard, card.quarry))

    def reprint(self, field: str, value: str) -> None:
        """Changes one thing that the Objective's card prints. `field` may be "targets.hits", for example."""
        card = self.state.objective.card
        fields = msgspec.to_builtins(card)
        part, _, name = field.rpartition(".")
        words = [] if value == "any" else [value]
        (fields.setdefault(part, {}) if part else fields)[name] = words if name in ("attacks", "hostiles") else value
        kept = [row for row in self._details if row["of"].startswith("the target ")]
        self.objective(msgspec.convert(fields, kinds.ObjectiveCard, strict=False))
        self._details += kept if name not in ("count", "hits") else []

    def turn(self, number: int) -> None:
        self.state.turn = max(number, 1)

    def hostile_deck(self, cards: Sequence[kinds.HostileCard]) -> None:
        for card in cards:
            self._use(card)
        self.state.hostile_deck = Pile(tuple(card.id for card in cards for _ in range(card.copies or 1)))
        self.game.setup = replace(self.game.setup, hostile_deck=())

    def add_to_deck(self, card: kinds.HostileCard) -> None:
        self._use(card)
        self.state.hostile_deck.cards += (card.id,)

    def add_event(self, card: kinds.EventCard) -> None:
        self._use(card)
        self.state.event_deck.cards += (card.id,)

    def situation(self, card: kinds.SituationCard) -> None:
        self._use(card)
        self.game.setup = replace(self.game.setup, situation=card.id)


# Each tap's first word, with what it does and the kinds of card that it takes.
EDITS: dict[str, tuple[Callable[..., None], tuple[type, ...]]] = {
    "soldier": (PositionEditor.add_soldier, (kinds.SoldierCard,)),
    "dismiss": (PositionEditor.remove_soldier, ()),
    "revive": (PositionEditor.revive, ()),
    "give": (PositionEditor.give, (kinds.Bought, kinds.ActionCard, kinds.LocationCard)),
    "take": (PositionEditor.take, ()),
    "spares": (PositionEditor.spares, ()),
    "hostile": (PositionEditor.add_hostile, (kinds.HostileCard,)),
    "deck": (PositionEditor.add_to_deck, (kinds.HostileCard,)),
    "lay": (PositionEditor.lay, (kinds.LocationCard,)),
    "mission": (PositionEditor.mission, (kinds.MissionCard,)),
    "objective": (PositionEditor.objective, (kinds.ObjectiveCard,)),
    "phase": (PositionEditor.phase, ()),
    "reprint": (PositionEditor.reprint, ()),
    "turn": (PositionEditor.turn, ()),
}


def edited(game: CardGame, text: str, card: AnyCard | None, pack: Mapping[str, AnyCard]) -> list[WrittenGiven]:
    """`text` is a correction, or a key of EDITS with its arguments. `card` is the card that was picked, if any."""
    verb, *words = text.split() or [""]
    if verb == "fix":
        return corrected(game, text)
    editor = PositionEditor(game, pack)
    with suppress(LookupError, TypeError, ValueError, AttributeError):
        change, takes = EDITS[verb]
        if card is None or isinstance(card, takes):
            change(editor, *(int(word) if word.isdecimal() else word for word in words), *filter(None, [card]))
            return editor.givens()
    raise BadInput(f"The table cannot be changed by '{text[:60]}'.")
