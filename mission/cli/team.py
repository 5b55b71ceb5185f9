"""mission team"""

from collections.abc import Sequence
from pathlib import Path

import click

from cards.errors import BadInput
from cards.files import write_atomically
from cards.kinds import MissionCard, ObjectiveCard
from cards.loading.locate import real
from mission.cardgame.rules.team import pairing_refusals
from mission.cardgame.setup.pool import Collection, Pool, load_collection
from mission.cardgame.setup.scenario import pairings
from mission.cardgame.setup.team_builder import TeamBuilder
from mission.cardgame.setup.team_files import read_team, team_text
from mission.cli.flags import pack_flag
from mission.cli.output import say
from mission.cli.team_prompt import choose, converse, show
from mission.console.escapes import command_line


@click.command("team")
@click.option("--mission", metavar="CARD", help="The Mission card.")
@click.option("--objective", metavar="CARD", help="The Objective card.")
@click.option("--auto", is_flag=True, help="Make a sensible team without asking; print it unless --out is given.")
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="Where to save it.")
@click.option("--force", is_flag=True, help="Overwrite that file if it exists.")
@click.option("--seed", default=0, metavar="N", help="With --auto, chooses the Mission or Objective that is not named.")
@click.option("--team", type=click.Path(path_type=Path), metavar="FILE", help="Start from this saved team.")
@pack_flag
def command(
    mission: str | None,
    objective: str | None,
    auto: bool,
    out: Path | None,
    force: bool,
    seed: int,
    team: Path | None,
    packs: Sequence[str],
) -> None:
    """Build a team, and save it for --team."""
    collection = load_collection(packs)
    say(*collection.warnings, err=True)
    saved = read_team(collection.pack, team) if team else ()
    first, second = _route(collection, mission, objective, seed if auto else None)
    builder = TeamBuilder(Pool(collection, first.id), first, second, saved)
    say(f"A team for {first.name}, with the Objective {second.name}.", err=auto and not out)

    def save(path: Path) -> None:
        write_atomically(real(path), team_text(builder.team).encode())
        flags = [word for pack in packs for word in ("--pack", pack)]
        play = command_line("play", *flags, "--mission", first.id, "--objective", second.id, "--team", path)
        say(f"Saved. Play it with: {play}")

    if not auto:
        converse(builder, out or team or Path("team.toml"), force, save)
        return
    builder.auto()
    if out and out.exists() and not force:
        raise BadInput(f"{out} exists already; --force overwrites it.")
    show(builder.lines(), err=not out)
    if out:
        save(out)
    else:
        click.echo(team_text(builder.team).encode(), nl=False)  # A file, so UTF-8 whatever the console's encoding.


def _route(
    collection: Collection, mission: str | None, objective: str | None, seed: int | None
) -> tuple[MissionCard, ObjectiveCard]:
    """What is not named is chosen by the seed, or without one by the user."""
    pack = collection.pack
    first = pack.find(MissionCard, mission) if mission else None
    second = pack.find(ObjectiveCard, objective) if objective else None
    if seed is None and not first:
        missions = [each for each, _ in pairings(collection, None, second, 0)] if second else pack.all(MissionCard)
        missions.sort(key=lambda card: (pack.origin(card.id) not in collection.given, card.region, card.name))
        first = choose(missions, "Mission")
    if seed is None and not second:
        objectives = [each for _, each in pairings(collection, first, None, 0)]
        second = choose(sorted(objectives, key=lambda card: card.name), "Objective")
    pair = next(pairings(collection, first, second, seed or 0), None)
    if pair is None or (faults := list(pairing_refusals(*pair))):
        raise BadInput("\n".join(map(str, faults)) if pair else "No Mission and Objective suit each other.")
    return pair
