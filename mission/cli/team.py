"""mission team"""

import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import click

from cards.errors import BadInput
from cards.files import output_file, read_bytes, writing
from cards.kinds import MissionCard, ObjectiveCard, SituationCard
from cards.names import plural
from mission.bots.playing import Crash
from mission.cardgame.rules.team.legality import pairing_refusals, team_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.catalog import WantedCard, route_wanted
from mission.cardgame.setup.chosen_packs import LoadedPacks, load_game_packs
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.setup.scenario import find_deck, pairings
from mission.cardgame.setup.scenario_and_team_files import TeamFile, cards_wanted, find_team, read_file, team_text
from mission.cardgame.teams.builder import TeamBuilder
from mission.cardgame.teams.squad_lists.packs import read_with_its_pack
from mission.cardgame.teams.squad_lists.reading import Squad
from mission.cardgame.teams.squad_lists.writing import squad_text
from mission.cardgame.terminal.team_prompt import against, choose, converse, show
from mission.cli.bot_flags import fail
from mission.cli.flags import actions_flag, pack_flag
from mission.console.escapes import command_line
from mission.console.output import say, warn
from mission.console.progress_bar import progress
from mission.session.standing_packs import with_standing_packs

MOST_PAIRS = 1000  # That are looked through for one that a given team is legal for.
FILE = click.Path(path_type=Path)
INTERRUPTED = 130


@click.command("team")
@click.option("--mission", metavar="CARD", help="The Mission card.")
@click.option("--objective", metavar="CARD", help="The Objective card.")
@click.option("--hostiles", metavar="DECK", help="The Hostile deck to build against (default: all that fit).")
@actions_flag
@click.option("--situation", metavar="CARD", help="A Situation for the team.")
@click.option("--auto", is_flag=True, help="Make a sensible team without asking; print it unless --out is given.")
@click.option("--effort", type=int, metavar="N", help="With --auto, search for the team in about N simulated games.")
@click.option(
    "--from", "squad_file", type=FILE, metavar="FILE", help="Read a squad list: text, CSV or Tabletop Simulator."
)
@click.option("--out", type=FILE, metavar="FILE", help="Where to save it.")
@click.option("--text", "as_text", is_flag=True, help="Write a squad list in the builder's text, not a team file.")
@click.option("--force", is_flag=True, help="Overwrite that file if it exists.")
@click.option(
    "--seed", default=0, metavar="N", help="Chooses the Mission or Objective that is not named; fixes a search."
)
@click.option("--team", type=FILE, metavar="FILE", help="Start from this saved team.")
@click.option("-j", "--jobs", type=int, metavar="J", help="Processes to search on (default: every core).")
@click.option("--cluster", metavar="ADDRESS", help="Search on this dask.distributed scheduler.")
@pack_flag
def command(
    mission: str | None,
    objective: str | None,
    hostiles: str | None,
    actions: str | None,
    situation: str | None,
    auto: bool,
    effort: int | None,
    squad_file: Path | None,
    out: Path | None,
    as_text: bool,
    force: bool,
    seed: int,
    team: Path | None,
    jobs: int | None,
    cluster: str | None,
    packs: Sequence[str],
) -> None:
    """Build a team, and save it for --team."""
    auto = auto or effort is not None
    if squad_file and (auto or team):
        raise click.UsageError("--from gives the team, so it takes no --auto, --effort or --team.")
    if effort is None and (jobs is not None or cluster is not None):
        raise click.UsageError("--jobs and --cluster are for a search; give --effort too.")
    asks = not (auto or squad_file or (as_text and team))
    if out and not asks:
        with writing(out):
            if out.exists() and not force:
                raise BadInput(f"{out} exists already; --force overwrites it.")
    wanted = route_wanted({"mission": mission, "objective": objective, "hostiles": hostiles, "actions": actions})
    wanted.append(WantedCard(SituationCard, situation or ""))
    loaded, squad = _start(with_standing_packs(packs), wanted, squad_file, team)
    pack = loaded.pack
    warn([*loaded.warnings, *squad.warnings])
    squad.mission = pack.find(MissionCard, mission) if mission else squad.mission
    squad.objective = pack.find(ObjectiveCard, objective) if objective else squad.objective
    squad.situation = pack.find(SituationCard, situation) if situation else squad.situation
    deck = find_deck(pack, hostiles) if hostiles else None
    first, second = _route(loaded, squad, None if asks else seed, keep_team=not auto)
    pool = CardPool(loaded, first.id, actions or "")
    builder = TeamBuilder(Briefing(pool, first, second, deck, squad.situation), squad.team)
    printing = not (asks or out)
    say(f"A team for {first.name}, with the Objective {second.name}.", err=printing)

    def written(path: Path | None) -> bytes:
        """UTF-8, whatever the console's encoding."""
        if as_text or (asks and path and path.suffix.lower() == ".txt"):
            return squad_text(builder.briefing, builder.team, squad.name).encode()
        return team_text(builder.team, builder.briefing.situation).encode()

    def save(path: Path) -> None:
        with output_file(path) as file:
            file.write(data := written(path))
        flags = [word for name in packs for word in ("--pack", name)]
        if data.startswith(b"Squad"):
            say(f"Saved. Read it back with: {command_line('team', *flags, '--from', path)}")
            return
        flags += ["--mission", first.id, "--objective", second.id, *(["--hostiles", deck] if deck else [])]
        flags += ["--actions", actions] if actions else []
        say(f"Saved. Play it with: {command_line('play', *flags, '--team', path)}")

    if asks:
        converse(builder, out or (Path("squad.txt") if as_text else team or Path("team.toml")), force, save)
        return
    report: list[str] = []
    status = 0
    if effort is not None:
        report, status = _search(builder, effort, seed, jobs, cluster)
    elif auto:
        builder.auto()
    if builder.faults() and sys.stdin.isatty() and sys.stdout.isatty():
        say("The team is not legal. Mend it, then 'save'.")
        converse(builder, out or Path("team.toml"), force, save)
        return
    if faults := builder.faults():
        raise BadInput("\n  ".join([f"{squad_file or team}: This team is not legal:", *faults]))
    show([*builder.lines(), *report], err=printing)
    if out:
        save(out)
    else:
        click.echo(written(None), nl=False)
    if status:
        raise click.exceptions.Exit(status)


def _start(
    packs: Sequence[str], wanted: Sequence[WantedCard], squad_file: Path | None, team: Path | None
) -> tuple[LoadedPacks, Squad]:
    """The packs to build from, and the team to begin with."""
    if squad_file:
        return read_with_its_pack(packs, None, wanted, read_bytes(squad_file), str(squad_file))
    if not team:
        return load_game_packs(packs, None, wanted), Squad()
    written = read_file(team, TeamFile)
    loaded = load_game_packs(packs, None, [*wanted, *cards_wanted(written.soldier, written.situation)])
    saved = find_team(loaded.pack, team, written)
    return loaded, Squad(situation=saved.situation, team=list(saved.soldiers))


def _search(
    builder: TeamBuilder, effort: int, seed: int, jobs: int | None, cluster: str | None
) -> tuple[list[str], int]:
    """Gives the builder the best team found. Returns what to say of it, and the exit status."""
    from mission.cardgame.teams.search import TOO_FEW, TeamSearch
    from mission.cardgame.teams.trials import Trials
    from mission.headless.simulation import CutShort

    search, report, status = TeamSearch(Trials(builder.briefing, jobs, cluster), effort, seed), [], 0
    try:
        with progress(effort) as advance:
            search.run(advance)
    except KeyboardInterrupt:
        report, status = [f"Interrupted after {search.played} of {effort} games; this is the best so far."], INTERRUPTED
    except CutShort as error:
        report, status = [f"{error} This is the best after {search.played} of {effort} games."], 1
    except Crash as crash:
        fail(crash)
    builder.team = list(search.best())
    report.append(f"Tried {plural(search.tried, 'team')} in {plural(search.played - search.fresh.games, 'game')}.")
    if not search.fresh.games:
        report.append("Its rate was not measured on fresh seeds.")
    else:
        report.append(f"On fresh seeds, its success against {against(builder)} is {search.fresh}.")
    if not (search.any_won or status):
        report.append("No team won a game, so this one is picked by the cards' numbers alone.")
    elif effort < TOO_FEW:
        report.append(f"An effort under {TOO_FEW} is too small to tell teams apart; try 600.")
    return report, status


def _route(loaded: LoadedPacks, squad: Squad, seed: int | None, keep_team: bool) -> tuple[MissionCard, ObjectiveCard]:
    """What is not named is chosen by the seed, or without one by the user."""
    pack, first, second = loaded.pack, squad.mission, squad.objective
    if seed is None and not first:
        missions = [each for each, _ in pairings(loaded, None, second, 0)] if second else pack.all(MissionCard)
        missions.sort(key=lambda card: (pack.origin(card.id) not in loaded.given, card.region, card.name))
        first = choose(missions, "Mission")
    if seed is None and not second:
        objectives = [each for _, each in pairings(loaded, first, None, 0)]
        second = choose(sorted(objectives, key=lambda card: card.name), "Objective")
    pairs = list(islice(pairings(loaded, first, second, seed or 0), MOST_PAIRS if keep_team else 1))
    legal = (pair for pair in pairs if not any(team_refusals(pack.cards, pair[0], squad.team, squad.situation)))
    pair = next(legal, pairs[0] if pairs else None)
    if pair and squad.team and keep_team and seed is not None and not (first and second):
        missing = " or ".join(role for role, card in (("Mission", first), ("Objective", second)) if not card)
        warn([f"No {missing} is named, so the seed chooses; --mission and --objective name them."])
    if pair is None or (faults := list(pairing_refusals(*pair))):
        raise BadInput("\n".join(map(str, faults)) if pair else "No Mission and Objective suit each other.")
    return pair
