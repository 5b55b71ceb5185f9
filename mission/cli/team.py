"""mission team"""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from cards.errors import BadInput
from cards.files import write_atomically
from cards.kinds import Card, MissionCard, ObjectiveCard
from cards.pack import CardT
from mission.cardgame.faces.pool import Pool, load_collection
from mission.cardgame.faces.scenario import pairings
from mission.cardgame.faces.team_builder import TeamBuilder
from mission.cardgame.faces.team_files import read_team, team_text
from mission.cardgame.rules.team import pairing_faults
from mission.cli.flags import pack_flag, team_flag
from mission.core.parsing import pick_name
from mission.core.plain import printable

HELP = {
    "list": "list [soldiers|weapons|equipment|skills]  What can be had.",
    "show": "show CARD           Draw a card.",
    "add": "add SOLDIER         Add a Soldier, and select them.",
    "select": "select SOLDIER      Buy for another Soldier, by name or number.",
    "buy": "buy [N] CARD        Gear or a skill for the selected Soldier.",
    "sell": "sell CARD           Take one back.",
    "ammo": "ammo [WEAPON] N     Set the extra ammo counters.",
    "dismiss": "dismiss [SOLDIER]   Take a Soldier off the team.",
    "auto": "auto                Start again from an automatic team.",
    "save": "save [FILE]         Save the team, and finish.",
    "quit": "quit                Finish without saving.",
    "help": "help",
}


@click.command("team")
@click.option("--mission", metavar="CARD", help="The Mission card.")
@click.option("--objective", metavar="CARD", help="The Objective card.")
@click.option("--auto", is_flag=True, help="Make a sensible team without asking; print it unless --out is given.")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="Where to save it.")
@click.option("--force", is_flag=True, help="Overwrite that file if it exists.")
@click.option("--seed", default=0, metavar="N", help="Chooses the Mission or Objective that is not named.")
@team_flag
@pack_flag
def command(
    mission: str | None,
    objective: str | None,
    auto: bool,
    out: Path | None,
    force: bool,
    seed: int,
    team: str | None,
    packs: Sequence[str],
) -> None:
    """Build a team, and save it for --team."""
    collection = load_collection(packs)
    pack = collection.pack
    _say(collection.warnings, err=True)
    first = pack.find(MissionCard, mission) if mission else None
    second = pack.find(ObjectiveCard, objective) if objective else None
    if not (auto or first):
        first = _choose(pack.all(MissionCard), "Mission")
    if not (auto or second):
        second = _choose(sorted((each for _, each in pairings(collection, first, None, 0)), key=_name), "Objective")
    pair = next(pairings(collection, first, second, seed), None)
    if pair is None or (faults := list(pairing_faults(*pair))):
        raise BadInput("\n".join(map(str, faults)) if pair else "No Mission and Objective suit each other.")
    builder = TeamBuilder(Pool(collection, pair[0].id), *pair, read_team(pack, Path(team)) if team else ())
    _say([f"A team for {pair[0].name}, with the Objective {pair[1].name}."], err=auto and not out)
    if not auto:
        _converse(builder, out or Path("team.toml"), force)
        return
    builder.auto()
    if out and out.exists() and not force:
        raise BadInput(f"{out} exists already; --force overwrites it.")
    _say(builder.lines(), err=not out)
    if out:
        _save(builder, out)
    else:
        click.echo(team_text(builder.team), nl=False)


def _name(card: Card) -> str:
    return card.name


def _say(lines: Iterable[str], err: bool = False) -> None:
    for line in lines:
        click.echo(printable(line), err=err)


def _read(prompt: str) -> str:
    click.echo(printable(prompt), nl=False)
    line = sys.stdin.readline()
    if not line:
        raise BadInput("\nThe input ended, and no team was saved.")
    if not sys.stdin.isatty():
        click.echo(printable(line.strip()))
    return line.strip()


def _choose(cards: Sequence[CardT], what: str) -> CardT:
    if not cards:
        raise BadInput(f"There is no {what} to choose.")
    _say(f"{number:>3} {card.name}" for number, card in enumerate(cards, 1))
    numbered, named = {str(n): card for n, card in enumerate(cards, 1)}, {card.name: card for card in cards}
    while True:
        answer = _read(f"{what} [1]> ") or "1"
        try:
            return numbered.get(answer) or named[pick_name(answer, named, what)]
        except BadInput as error:
            _say([str(error)])


def _converse(builder: TeamBuilder, out: Path, force: bool) -> None:
    _say([*list(HELP.values())[:-1], *builder.lines()])
    while True:
        word, _, text = _read("team> ").partition(" ")
        try:
            if word and _obey(builder, pick_name(word, HELP, "command"), text.strip(), out, force):
                return
        except BadInput as error:
            _say([str(error)])


def _obey(builder: TeamBuilder, verb: str, text: str, out: Path, force: bool) -> bool:
    """True when the conversation is over."""
    if verb == "save":
        path = Path(text.strip("'\"")).expanduser() if text else out
        if faults := builder.faults():
            raise BadInput("\n  ".join(["The team is not legal yet:", *faults]))
        if path.exists() and not force and _read(f"{path} exists. Overwrite it? [y/N]> ").lower() not in ("y", "yes"):
            raise BadInput("Not saved; 'save FILE' gives another name.")
        _save(builder, path)
    elif verb == "help":
        _say(list(HELP.values())[:-1])
    elif verb == "list":
        _say(builder.shelf(text))
    elif verb == "show":
        from cards.drawing import draw_card
        from mission.core.terminal import make_console

        make_console().print(draw_card(builder.find(Card, text), builder.cards))
    elif verb != "quit":
        getattr(builder, verb)(text)
        _say(builder.lines())
    return verb in ("save", "quit")


def _save(builder: TeamBuilder, path: Path) -> None:
    write_atomically(path, team_text(builder.team).encode())
    cards = f"--mission {builder.mission.id} --objective {builder.objective.id}"
    _say([f"Saved. Play it with: mission play {cards} --team {path}"])
