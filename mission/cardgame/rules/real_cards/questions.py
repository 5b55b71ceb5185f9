"""The questions about a real card. Each takes its own answer, or else the card's whole form (CRD-10)."""

from typing import NamedTuple

from cards.kinds import Card
from mission.core.questions import Answer, Number, Pick, Words


class About(NamedTuple):
    card: Card
    needed: tuple[str, ...]  # The fields that a rule waits for. With none, the card is being corrected.

    def fault(self, form: tuple[str, ...]) -> str | None:
        from mission.cardgame.rules.real_cards.form import form_fault

        return form_fault(self.card, self.needed, form)


class CardNumber(Number, frozen=True, kw_only=True):
    about: About | None

    def fault(self, answer: Answer) -> str | None:
        return self.about.fault(answer) if self.about and isinstance(answer, tuple) else super().fault(answer)


class CardPick(Pick, frozen=True, kw_only=True):
    about: About | None

    def fault(self, answer: Answer) -> str | None:
        return self.about.fault(answer) if self.about and isinstance(answer, tuple) else super().fault(answer)


class CardWords(Words, frozen=True, kw_only=True):
    about: About | None

    def fault(self, answer: Answer) -> str | None:
        return self.about.fault(answer) if self.about and isinstance(answer, tuple) else super().fault(answer)


CardQuestion = CardNumber | CardPick | CardWords
