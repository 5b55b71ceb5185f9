"""The card game's implementation of `Game`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from cards.effects import Bonus
from cards.kinds import AnyCard
from mission.cardgame.parsing import candidates
from mission.cardgame.parsing.corrections import read_fix
from mission.cardgame.parsing.side_moves import read_side_move
from mission.cardgame.rules import legal
from mission.cardgame.rules.moves import CardMove, NewCard, PaidBy, PlayNew, UpgradeBonus
from mission.cardgame.rules.real_cards.new_cards import new_card_refusal, play_new, read_new_card
from mission.cardgame.rules.state import invariants
from mission.cardgame.rules.state.game_state import CardState, Declared, Incoming
from mission.cardgame.rules.state.setup import CardSetup, CardT, asks_of_the_past, with_abilities
from mission.cardgame.rules.state.state_json import to_plain, with_cards
from mission.cardgame.rules.turn.flow import TURN_FLOW
from mission.cardgame.rules.turn.result import TEAM
from mission.cardgame.rules.turn.sequence import play_on
from mission.cardgame.rules.turn.soldier_turn import lay_out
from mission.cardgame.rules.turn.xp_payers import split_payer
from mission.core.errors import AmbiguousMove, IllegalMove, Refusal, UnreadableMove
from mission.core.game import Game
from mission.core.moves import Move
from mission.core.parsing import pick_move, pick_name, unreadable
from mission.core.questions import Roll
from mission.core.result import Casualty

CARD_VERBS = ("play", "use", "upgrade")


class CardGame(Game[CardSetup, CardState]):
    setup_type = CardSetup
    state_type = CardState
    flow = TURN_FLOW
    verbs = candidates.VERBS
    payer: str | None = None  # The move that is being applied names this Soldier to pay its XP.

    @property
    def sides(self) -> Sequence[str]:
        return (TEAM,)

    @property
    def actor(self) -> str:
        return TEAM

    def new_state(self, seed: int) -> CardState:
        return lay_out(self.setup, seed)

    def begin(self) -> None:
        play_on(self)

    def list_moves(self) -> Iterable[Move]:
        return legal.list_moves(self)

    def check_move(self, move: Move) -> Refusal | None:
        return legal.check_move(self, move)

    def apply(self, move: Move) -> Sequence[Move] | None:
        legal.apply(self, move)
        return play_on(self)

    def faults(self) -> Iterable[str]:
        return invariants.faults(self)

    def candidates(self, verb: str) -> Iterable[Move]:
        return candidates.candidates(self, verb)

    def read(self, verb: str, words: Sequence[str]) -> Move:
        if verb == "fix":
            return read_fix(self, words)
        if verb == "side":
            return read_side_move(self, words)
        if split := split_payer(verb, words):
            payer = pick_name(split[1], [soldier.name for soldier in self.state.team], "Soldier in play called")
            return PaidBy(self.read(verb, split[0]), payer)
        if verb == "choose" and (numbered := [move for move in self.moves() if str(move).split()[1:2] == list(words)]):
            return numbered[0]
        from_real_hand = verb in ("place", "play") and self.setup.hidden_hands
        try:
            return self._pick(verb, " ".join(words), list(self.candidates(verb)))
        except UnreadableMove as error:
            if not from_real_hand or isinstance(error, AmbiguousMove):
                raise
            if new := read_new_card(self, verb, words):
                return new
            raise unreadable(f"{error} For a card that no pack holds: {verb} SOLDIER new NAME.") from None

    def _pick(self, verb: str, text: str, candidates: Sequence[Move]) -> Move:
        """A trailing + upgrades a card, and "target 2" is the Objective's second target."""
        words = sorted(text.replace("+", " upgraded ").split(), key=lambda word: word == "upgraded")
        printed = self.state.objective.card.targets
        names = {card.id: card.name for card in self.known_cards().values()}
        try:
            return pick_move(verb, words, candidates, self.refusal, names)
        except UnreadableMove as error:
            if printed is None or isinstance(error, AmbiguousMove) or "target" not in text.lower():
                raise
        numbered = r"\btarget\b" if printed.count > 1 else r"\btarget\b([ -]1\b)?"
        named = re.sub(numbered, lambda _: printed.name, " ".join(words), count=1, flags=re.IGNORECASE)
        return pick_move(verb, named.split(), candidates, self.refusal, names)

    def dump(self) -> dict[str, Any]:
        return dict(to_plain(self.state, self.setup.cards))

    def load(self, dumped: dict[str, Any]) -> None:
        super().load(with_cards(dumped, self.setup.cards))

    def summary(self) -> dict[str, Any]:
        """There are no victory points: only each Soldier's outcome and XP, for a campaign to use (END-7)."""
        soldiers = [{"name": each.name, "status": each.status, "xp": each.xp} for each in self.state.soldiers]
        return {**super().summary(), "soldiers": soldiers}

    def casualties(self) -> Sequence[Casualty]:
        return [
            Casualty(each.name, each.wounded_by) for each in self.state.soldiers if each.status in ("downed", "kia")
        ]

    def known_cards(self) -> Mapping[str, AnyCard]:
        """The set-up's cards and their abilities, and those that the player has described since."""
        learned = self.state.learned
        return with_abilities(self.setup.cards | {card.id: card for card in learned}) if learned else self.setup.known

    def tracks_hostiles(self) -> bool:
        return self.setup.tracks_hostiles or any(map(asks_of_the_past, self.state.learned))

    def awaits(self, moment: str) -> bool:
        """Whether a known card acts at this moment. Play takes an extra step at such a moment only if one does."""
        return moment in self.setup.moments and any(moment in card.moments for card in self.known_cards().values())

    def card(self, kind: type[CardT], card_id: str) -> CardT:
        card = self.known_cards()[card_id]
        assert isinstance(card, kind)
        return card

    def amend(self, roll: Roll) -> None:
        """Apply what a person added to an attack's dice line: a modifier, and cards from a real hand."""
        waiting = self.state.pending[0]
        if roll.modifier and isinstance(waiting, Declared | Incoming):
            bonus = Bonus(
                "by hand",
                "attack",
                roll.modifier,
                side="soldiers" if isinstance(waiting, Declared) else "hostiles",
            )
            self.state.revise(replace(waiting, bonuses=(*waiting.bonuses, bonus)))
        for text in roll.cards:
            words = text.split()
            verbs = [words.pop(0).lower()] if words and words[0].lower() in CARD_VERBS else CARD_VERBS
            if self.setup.hidden_hands and (new := read_new_card(self, "play", words)):
                self._play_new(new)
                continue
            named = [move for verb in verbs for move in self.candidates(verb)]
            move = self._pick("play", " ".join(words), named)
            if refusal := self.check_move(move):
                raise IllegalMove(refusal)
            assert isinstance(move, CardMove | UpgradeBonus)
            legal.react(self, move)

    def _play_new(self, move: NewCard) -> None:
        """A real card that the game does not know yet is described when it is played as a reaction."""
        soldier = self.state.soldier(move.soldier)
        if refusal := new_card_refusal(self, soldier, move):
            raise IllegalMove(refusal)
        assert isinstance(move, PlayNew)
        play_new(self, soldier, move)
