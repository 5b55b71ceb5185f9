"""The work of `mission team`: it makes a team by hand, from a file, automatically or by a search, and saves it."""

import sys
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import click

from cards.errors import BadInput
from cards.files import output_file, read_bytes, writing
from cards.kinds import MissionCard, ObjectiveCard, SituationCard
from cards.names import plural
from mission.cardgame.rules.team.legality import pairing_refusals, team_refusals
from mission.cardgame.setup.briefing import Briefing
from mission.cardgame.setup.catalog import WantedCard, route_wanted
from mission.cardgame.setup.chosen_packs import LoadedPacks, load_game_packs
from mission.cardgame.setup.pool import CardPool
from mission.cardgame.setup.scenario import find_deck, pairings
from mission.cardgame.setup.scenario_and_team_files import TeamFile, cards_wanted, find_team, read_file, team_text
from mission.cardgame.teams.builder import TeamBuilder
from mission.cardgame.teams.squad_lists.packs import read_with_its_packs
from mission.cardgame.teams.squad_lists.reading import Squad
from mission.cardgame.teams.squad_lists.writing import squad_text
from mission.cardgame.terminal.team_prompt import against, choose, converse, show
from mission.console.escapes import command_line
from mission.console.output import say, warn
from mission.console.progress_bar import progress
from mission.session.standing_packs import with_standing_packs

MOST_PAIRS = 1000  # At most this many Missions and Objectives are tried, to find a pair that suits a team.
INTERRUPTED = 130


class TeamFlags(NamedTuple):
    mission: str | None
    objective: str | None
    hostiles: str | None
    actions: str | None
    situation: str | None
    auto: bool
    effort: int | None
    squad_file: Path | None
    out: Path | None
    as_text: bool
    force: bool
    seed: int
    team: Path | None
    jobs: int | None
    cluster: str | None
    packs: Sequence[str]


def make_team(flags: TeamFlags) -> None:
    mission, objective, situation, team, out = flags.mission, flags.objective, flags.situation, flags.team, flags.out
    asks = not (flags.auto or flags.squad_file or (flags.as_text and team))
    if out and not asks:
        with writing(out):
            if out.exists() and not flags.force:
                raise BadInput(f"{out} exists already; --force overwrites it.")
    wanted = route_wanted(flags._asdict())
    wanted.append(WantedCard(SituationCard, situation or ""))
    loaded, squad = _start(with_standing_packs(flags.packs), wanted, flags.squad_file, team)
    pack = loaded.pack
    warn([*loaded.warnings, *squad.warnings])
    squad.mission = pack.find(MissionCard, mission) if mission else squad.mission
    squad.objective = pack.find(ObjectiveCard, objective) if objective else squad.objective
    squad.situation = pack.find(SituationCard, situation) if situation else squad.situation
    deck = find_deck(pack, flags.hostiles) if flags.hostiles else None
    first, second = _route(loaded, squad, None if asks else flags.seed, keep_team=not flags.auto)
    pool = CardPool(loaded, first.id, flags.actions or "")
    builder = TeamBuilder(Briefing(pool, first, second, deck, squad.situation), squad.team)
    printing = not (asks or out)
    say(f"A team for {first.name}, with the Objective {second.name}.", err=printing)

    def written(path: Path | None) -> bytes:
        """Returns the team's file as UTF-8, whatever the console's encoding."""
        if flags.as_text or (asks and path and path.suffix.lower() == ".txt"):
            return squad_text(builder.briefing, builder.team, squad.name).encode()
        return team_text(builder.team, builder.briefing.situation).encode()

    def save(path: Path) -> None:
        with output_file(path) as file:
            file.write(data := written(path))
        words = [word for name in flags.packs for word in ("--pack", name)]
        if data.startswith(b"Squad"):
            say(f"Saved. Read it back with: {command_line('team', *words, '--from', path)}")
            return
        words += ["--mission", first.id, "--objective", second.id, *(["--hostiles", deck] if deck else [])]
        words += ["--actions", flags.actions] if flags.actions else []
        say(f"Saved. Play it with: {command_line('play', *words, '--team', path)}")

    if asks:
        converse(builder, out or (Path("squad.txt") if flags.as_text else team or Path("team.toml")), flags.force, save)
        return
    report: list[str] = []
    status = 0
    if flags.effort is not None:
        report, status = _search(builder, flags.effort, flags)
    elif flags.auto:
        builder.auto()
    if builder.faults() and sys.stdin.isatty() and sys.stdout.isatty():
        say("The team is not legal. Mend it, then 'save'.")
        converse(builder, out or Path("team.toml"), flags.force, save)
        return
    if faults := builder.faults():
        raise BadInput("\n  ".join([f"{flags.squad_file or team}: This team is not legal:", *faults]))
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
    """Returns the packs to build from, and the team to begin with."""
    if squad_file:
        return read_with_its_packs(packs, None, wanted, read_bytes(squad_file), str(squad_file))
    if not team:
        return load_game_packs(packs, None, wanted), Squad()
    written = read_file(team, TeamFile)
    loaded = load_game_packs(packs, None, [*wanted, *cards_wanted(written.soldier, written.situation)])
    saved = find_team(loaded.pack, team, written)
    return loaded, Squad(situation=saved.situation, team=list(saved.soldiers))


def _search(builder: TeamBuilder, effort: int, flags: TeamFlags) -> tuple[list[str], int]:
    """Gives the builder the best team found. Returns what to say of it, and the exit status."""
    from mission.cardgame.teams.search import TOO_FEW, TeamSearch
    from mission.cardgame.teams.trials import Trials
    from mission.headless.simulation import CutShort

    search, report, status = TeamSearch(Trials(builder.briefing, flags.jobs, flags.cluster), effort, flags.seed), [], 0
    try:
        with progress(effort) as advance:
            search.run(advance)
    except KeyboardInterrupt:
        report, status = [f"Interrupted after {search.played} of {effort} games; this is the best so far."], INTERRUPTED
    except CutShort as error:
        report, status = [f"{error} This is the best after {search.played} of {effort} games."], 1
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
    """Chooses any Mission or Objective that is not named: by the seed, or with no seed by asking the user."""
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
