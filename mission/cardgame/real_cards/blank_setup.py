"""Playing with real cards and no pack."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from cards.errors import BadInput
from cards.kinds import MissionCard, ObjectiveCard, SoldierCard, WeaponCard
from cards.names import slug
from mission.cardgame.real_cards.described_cards import UNNAMED, read_own_cards
from mission.cardgame.rules.real_cards.interview import RULE, CardT, Interview
from mission.cardgame.rules.real_cards.learn import new_card
from mission.cardgame.rules.state.setup import CardSetup, Options, Recruit
from mission.cardgame.setup.scenario_and_team_files import MOST_SOLDIERS
from mission.core.module import Request
from mission.core.options import read_options
from mission.core.questions import Answer, Question, Unanswered

MOST_SPENT = 999


def prepare_blank(request: Request) -> CardSetup:
    """Raises Unanswered until `request.answers` holds all that it asks."""
    if request.scenario or len(request.choices) > 1:
        raise BadInput("--blank asks for the whole set-up, so it takes no scenario, cards or team.")
    read_options(Options, request.options)  # A faulty house rule is refused before anything is asked.
    answers = SetupAnswers(request.answers)
    mission = answers.route_card(MissionCard, "time", "effects")
    objective = answers.route_card(ObjectiveCard, "kind")
    team: list[Recruit] = []
    while len(team) < MOST_SOLDIERS and (soldier := answers.soldier(len(team) + 1)):
        team.append(Recruit(soldier.id))
    return answers.set_up(request, mission, objective, team)


class SetupAnswers:
    """The answers that the player has given so far about the set-up."""

    def __init__(self, answers: Iterable[Answer]) -> None:
        self.answers = iter(answers)
        self.interview = Interview(self._answer)
        self.own = read_own_cards()
        self.cards = dict(self.own.cards)

    def _answer(self, question: Question) -> Answer:
        answer = next(self.answers, None)
        if answer is None:
            raise Unanswered(question, (), None)
        if fault := question.fault(answer):
            raise BadInput(f"{question.subject}: {fault} [{RULE}]")
        return answer

    def set_up(
        self, request: Request, mission: MissionCard, objective: ObjectiveCard, team: Sequence[Recruit]
    ) -> CardSetup:
        return CardSetup(
            scenario="blank",
            title=f"{mission.name}, {objective.name}",
            physical=tuple(dict.fromkeys((*request.physical, "hostiles", "hands"))),
            options=read_options(Options, request.options),
            cards=self.cards,
            mission=mission.id,
            objective=objective.id,
            team=tuple(team),
            warnings=self.own.warnings(),
        )

    def named(self, kind: type[CardT], name: str) -> CardT:
        same = (card for card in self.cards.values() if isinstance(card, kind) and slug(card.name) == slug(name))
        return next(same, None) or new_card(kind, name, self.cards)

    def _card(self, kind: type[CardT], name: str, *fields: str) -> CardT:
        return self.keep(self.interview.describe(self.named(kind, name), *fields))

    def keep(self, card: CardT) -> CardT:
        self.cards[card.id] = card  # type: ignore[assignment]
        return card

    def _known(self, kind: type[CardT]) -> str:
        names = [card.name for card in self.cards.values() if isinstance(card, kind)]
        return f" (known: {', '.join(names[-8:])})" if names else ""

    def route_card(self, kind: type[CardT], *fields: str) -> CardT:
        subject = f"Name of the {UNNAMED[kind].split()[1]}, to keep it for next time{self._known(kind)}"
        name = self.interview.words(subject, _name, default="none")
        return self._card(kind, UNNAMED[kind] if name.lower() == "none" else name, *fields)

    def soldier(self, number: int) -> SoldierCard | None:
        subject = f"Name of Soldier {number}{self._known(SoldierCard)}"
        name = self.interview.words(subject, _name, default="done" if number > 1 else None)
        if number > 1 and name.lower() == "done":
            return None
        card = self._card(SoldierCard, name, "kind", "effects")
        spent = self.interview.number(
            f"Resources spent on {card.name}, gear and skills too", 0, MOST_SPENT, card.cost or None
        )
        gear: tuple[str, ...] = ()
        if card.kind != "squad":
            last_time = ", ".join(self.cards[card_id].name for card_id in card.gear) or "none"
            names = self.interview.words(f"Weapons of {card.name}, as in 'carbine, 2 grenade'", _weapons, last_time)
            gear = tuple(self._card(WeaponCard, weapon, "modes").id for weapon in names)
        return self.keep(replace(card, cost=spent, gear=gear))


def _name(text: str) -> str:
    if not slug(text):
        raise ValueError("a name needs a letter or a digit")
    return text


def _weapons(text: str) -> list[str]:
    names: list[str] = []
    for part in text.split(",") if text.lower() != "none" else ():
        counted = re.fullmatch(r"(\d{1,2}) *x? +(.+)", part.strip())
        names += [_name(counted[2])] * int(counted[1]) if counted else [_name(part.strip())]
    return names
