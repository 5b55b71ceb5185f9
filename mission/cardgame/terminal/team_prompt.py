"""The prompt of `mission team`."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import TypeVar

import click

from cards.errors import BadInput
from cards.kinds import Card, MissionCard, ObjectiveCard
from cards.wording.rules_text import effect_lines
from mission.cardgame.teams.builder import GAMES, TeamBuilder
from mission.console.escapes import printable
from mission.console.output import say, wrapped
from mission.console.progress_bar import progress
from mission.core.errors import Crash
from mission.core.parsing import pick_name

HELP = {
    "list [KIND]": "What can be had: soldiers, weapons, equipment, skills or situations.",
    "show CARD": "Draw a card.",
    "add SOLDIER": "Add a Soldier, and select them.",
    "select SOLDIER": "Buy for another Soldier, by name or number.",
    "buy [N] CARD": "Gear or a skill for the selected Soldier.",
    "sell [N] CARD": "Take it back.",
    "ammo [WEAPON] N": "Set the extra ammo counters, or a launcher's shots.",
    "situation CARD": "Take a Situation, or 'none'.",
    "dismiss [SOLDIER]": "Take a Soldier off the team.",
    "auto": "Start again from an automatic team.",
    "chance [GAMES]": "Estimate the team's chance, by the bot's games.",
    "swap": "Make the swap that would help most.",
    "undo": "Take back the last change.",
    "save [FILE]": "Save the team, and finish. A .txt file gets a squad list.",
    "quit": "Finish without saving.",
}
VERBS = ("help", *(usage.split()[0] for usage in HELP))
SYNONYMS = {"?": "help", "exit": "quit", "remove": "dismiss", "odds": "chance"}

RouteT = TypeVar("RouteT", MissionCard, ObjectiveCard)


class PromptEnded(BadInput):
    """The input ended while the prompt was waiting for an answer."""


def show(lines: Iterable[str], err: bool = False) -> None:
    say(*(wrapped(line, 2) for line in lines), err=err)


def _read(prompt: str) -> str:
    typed = sys.stdin.isatty()
    if typed:
        with contextlib.suppress(ImportError):  # A Windows console edits lines by itself.
            import_module("readline")
    try:
        line = input(printable(prompt)).strip()
    except EOFError:
        raise PromptEnded("\nThe input ended, and no team was saved.") from None
    if not typed:
        say(line)
    return line


def _agrees(question: str) -> bool:
    return _read(f"{question} [y/N]> ").lower() in ("y", "yes")


def _gist(card: MissionCard | ObjectiveCard) -> str:
    if isinstance(card, ObjectiveCard):
        return " ".join(effect_lines(card))
    return ", ".join(filter(None, (card.region, f"Resources {card.resources}", f"Time {card.time}")))


def choose(cards: Sequence[RouteT], what: str) -> RouteT:
    if not cards:
        raise BadInput(f"There is no {what} to choose.")
    numbered = {str(number): card for number, card in enumerate(cards, 1)}
    say(*(wrapped(f"{number:>3} {card.name}: {_gist(card)}", len(number) + 3) for number, card in numbered.items()))
    names = [card.name for card in cards]
    named = {card.name if names.count(card.name) == 1 else card.id: card for card in cards}
    while True:
        answer = _read(f"{what} [1]> ") or "1"
        if answer.lower() in ("quit", "exit"):
            raise click.exceptions.Exit
        try:
            return numbered.get(answer) or named[pick_name(answer, named, what)]
        except BadInput as error:
            show([f"{error} Give a number or a name, or 'quit'."])


def converse(builder: TeamBuilder, out: Path, force: bool, save: Callable[[Path], None]) -> None:
    _help()
    show_team(builder)
    at_first = list(builder.team)
    while True:
        word, _, text = _read("team> ").partition(" ")
        if not word:
            continue
        try:
            verb = _verb(word)
            if verb == "save":
                return save(_destination(builder, text.strip(" '\""), out, force))
            if verb != "quit":
                obey(builder, verb, text.strip())
            elif builder.team == at_first or not sys.stdin.isatty() or _agrees("The team is not saved. Quit?"):
                return None
        except PromptEnded:
            raise
        except BadInput as error:
            show(str(error).splitlines())


def _help() -> None:
    show(f"{usage:18} {does}" for usage, does in HELP.items())


def _verb(word: str) -> str:
    try:
        return SYNONYMS.get(word.lower()) or pick_name(word, VERBS, "command")
    except BadInput as error:
        raise BadInput(f"{error} 'help' lists the commands.") from None


def _destination(builder: TeamBuilder, text: str, out: Path, force: bool) -> Path:
    if faults := builder.faults():
        raise BadInput("\n  ".join(["The team is not legal yet:", *faults]))
    try:
        path = Path(text).expanduser() if text else out
        taken = path.exists()
    except (OSError, RuntimeError) as error:
        raise BadInput(f"{text}: cannot be written: {error}.") from None
    if taken and not force and not _agrees(f"{path} exists. Overwrite it?"):
        raise BadInput("Not saved; 'save FILE' gives another name.")
    return path


def obey(builder: TeamBuilder, verb: str, text: str) -> None:
    if verb == "help":
        _help()
    elif verb == "list":
        show(builder.shelf(text))
    elif verb == "show":
        from mission.cardgame.terminal.cards import draw_card
        from mission.console.console import make_console

        make_console().print(draw_card(builder.find(Card, text), builder.cards))
    elif verb == "chance":
        _chance(builder, text)
    else:
        builder.change(verb, text)
        show_team(builder)


def show_team(builder: TeamBuilder) -> None:
    show(builder.lines())
    if swap := builder.best_swap():
        show([f"Best swap: {swap.text}. 'swap' makes it; 'chance' tries the team out."])


def _chance(builder: TeamBuilder, text: str) -> None:
    if text and not (text.isdecimal() and len(text) < 6 and int(text)):
        raise BadInput("Give a number of games from 1 to 99999, as in 'chance 200'.")
    games = int(text or GAMES)
    try:
        with progress(games * (2 if builder.best_swap() else 1)) as advance:
            advice = builder.chance(games, advance=advance)
    except KeyboardInterrupt:
        raise BadInput("Interrupted; 'chance 20' is quicker.") from None
    except Crash as crash:
        raise BadInput(str(crash)) from None
    show([f"Chance of success against {against(builder)}: {advice.rate}."])
    if advice.swap:
        show([f"If you {advice.swap.text}: {advice.swapped}."])


def against(builder: TeamBuilder) -> str:
    return ", ".join(builder.briefing.decks(builder.team))
