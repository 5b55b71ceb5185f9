"""Starts or resumes a game at the prompt."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from mission.core import registry
from mission.core.errors import BadInput
from mission.core.game import Setup
from mission.core.module import Module, Request
from mission.core.questions import Pick
from mission.core.scenarios import create_game, list_scenarios
from mission.play.frames import Ask
from mission.play.setup_questions import SetupQuestions
from mission.session.saves import remember_latest
from mission.session.session import Session, refuse_existing
from mission.session.typed_answers import read_answer
from mission.terminal.menu import numbered
from mission.terminal.prompt import Prompt
from mission.terminal.questions import Asker, Back
from mission.terminal.screen import Leave, Screen, open_screen


def play(request: Request, path: Path | None) -> None:
    if path is not None:
        refuse_existing(path)  # This comes first, so that the player answers no questions in vain.
    screen, module = open_screen(), registry.module(request.module)
    try:
        if request.scenario is None and request.choices.keys().isdisjoint(module.whole_choices):
            request = replace(request, scenario=choose_scenario(screen, module, request.packs))
        setup = ask_setup(screen, request)
    except (Leave, KeyboardInterrupt):
        screen.say("No game was started.")
        return
    _begin(screen, setup, request.seed, path)


def play_code(code: str, packs: Sequence[str], path: Path | None) -> None:
    """Begins a friend's deal. A whole game is only retold, and is saved only if a file is named."""
    from mission.session.codes.game_codes import make_code, open_code
    from mission.terminal.past_games import show_replay

    shared, screen = open_code(code, packs), open_screen()
    if shared.played is None:
        _begin(screen, shared.setup, shared.seed, path)
        return
    if path is not None:
        with shared.played as session:
            session.save_as(path)
    show_replay(shared.played)
    screen.say("That was your friend's game, so it is not in your record. To play the same deal yourself:")
    screen.say(f"mission play --code {make_code(shared.played, packs=packs)}")


def _begin(screen: Screen, setup: Setup, seed: int, path: Path | None) -> None:
    with Session(create_game(setup, seed), path) as session:
        if path is None:
            session.move_home()
        screen.show(f"{setup.title or setup.scenario}, seed {seed}", "bold")
        if sources := setup.sources_line():
            screen.show(sources, "dim")
        for warning in setup.warnings:
            screen.show(f"Warning: {warning}", "yellow")
        _run(session, screen)


def resume(path: Path) -> None:
    with Session.open(path) as session:
        screen, game = open_screen(), session.game
        last = f", after '{session.moves[-1].move}'" if len(session.moves) > 1 else ""
        screen.show(f"{game.setup.title or game.setup.scenario}, resumed in turn {game.turn}{last}", "bold")
        _run(session, screen)


def _run(session: Session, screen: Screen) -> None:
    assert session.path is not None
    remember_latest(session.path)
    Prompt(session, screen).run()


def choose_scenario(screen: Screen, first_module: Module, packs: Sequence[str]) -> str:
    listings = sorted(
        list_scenarios(packs),
        key=lambda each: (each.module != first_module.name, each.id != first_module.first_scenario),
    )
    ids = [listing.id for listing in listings]
    lines, first = [], 1
    for of_first, group in groupby(listings, key=lambda each: each.module == first_module.name):
        labels = [f"{each.id} ({each.difficulty})" for each in group]
        lines += screen.lay_out(first_module.title if of_first else "Tabletop missions, and other modules", "bold")
        lines += numbered(screen, labels, first)
        first += len(labels)
    screen.page(lines)
    question = Pick(kind="", subject="Scenario", rule="", answers=ids, default=ids[0])
    while (line := screen.read(f"Scenario (Enter: {ids[0]}) > ", lambda before: ids)).lower() not in ("q", "quit"):
        try:
            return str(read_answer(question, line))
        except BadInput as error:
            screen.show(f"{error} Type a number, part of an id, or 'quit'.", "red")
    raise Leave


def ask_setup(screen: Screen, request: Request) -> Setup:
    """Builds the set-up, and asks the player any questions that it needs answered."""
    opening, asker = SetupQuestions(request), Asker(screen)
    while isinstance(opening.waiting, Ask):
        if not opening.request.answers and opening.waiting.question.kind:
            screen.show("Describe the set-up on your table. 'undo' goes back one answer.", "bold")
        reply = asker.ask(opening.waiting, opening.read)
        try:
            if isinstance(reply, Back):
                opening.undo()
            elif reply is not None:
                opening.answer(reply)
        except BadInput as error:
            screen.show(str(error), "red")
    return opening.waiting
