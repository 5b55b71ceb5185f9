"""Makes a game's code, and opens one. Neither writes any file."""

import contextlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from cards.errors import BadInput
from cards.loading.locate import SCENARIOS, pack_name
from mission.core import registry
from mission.core.game import Setup
from mission.core.home import pack_folder
from mission.core.module import Request
from mission.core.scenarios import create_game, prepare, scenario_files
from mission.session.codes.checks import deal_check, setup_check
from mission.session.codes.moves import MovesDiffer, WrittenMoves, read_moves, write_moves
from mission.session.codes.packing import Contents, Unpacked, pack, unpack
from mission.session.codes.recipes import recipes_of
from mission.session.codes.spelling import DamagedCode, spell, unspell
from mission.session.session import Session

SAME_RELEASE = "Use the same release of Mission as the friend who sent it."


class SharedGame(NamedTuple):
    code: str  # As Mission spells it, however it was pasted.
    setup: Setup
    seed: int
    played: Session | None  # The whole game, with no file, if the code has its moves.

    def without_real_dice(self) -> Setup:
        return replace(self.setup, physical=tuple(part for part in self.setup.physical if part != "dice"))


def make_code(session: Session, with_moves: bool = False, packs: Sequence[str] = ()) -> str:
    """Raises BadInput, with the reason, if the game cannot be shared. Undone moves are left out."""
    try:
        code = spell(pack(_write(session, with_moves, packs)))
        open_code(code, packs)
    except BadInput as error:
        raise BadInput(f"This {'game' if with_moves else 'deal'} cannot be shared. {error}") from None
    return code


def _write(session: Session, with_moves: bool, packs: Sequence[str]) -> Unpacked:
    setup, seed = session.game.setup, session.game.state.seed
    recipes = recipes_of(registry.module(setup.module))
    if refusal := recipes.refusal(session.game, with_moves):
        raise BadInput(refusal)
    contents = _as_scenario(recipes.scenario_of(setup), setup, seed, packs) or Contents(
        module=setup.module,
        recipe=recipes.write(setup, packs),
        options=_changed_options(setup, registry.module(setup.module).options_type()()),
        physical=setup.physical,
    )
    setup = _set_up(contents, seed, packs)
    if not with_moves:
        return Unpacked(contents, seed, deal_check(setup, seed))
    if not session.moves:
        raise BadInput("No move has been made yet.")
    if not all(session.replayed_moves()):
        raise BadInput("Its moves were made under earlier rules, and no longer replay. Share the deal alone.")
    moves = write_moves(create_game(setup, seed), session.moves)
    contents = replace(contents, written=moves.written, answers=moves.answers)
    return Unpacked(contents, seed, deal_check(setup, seed), moves.check, moves.picks)


def _as_scenario(scenario: str | None, setup: Setup, seed: int, packs: Sequence[str]) -> Contents | None:
    """Returns None unless that scenario, with some house rules, gives exactly this set-up."""
    if scenario is None or (path := scenario_files(packs).get(scenario)) is None:
        return None
    is_loose = path.parent in (registry.module(setup.module).scenarios, pack_folder() / SCENARIOS)
    holder = "" if is_loose else pack_name(path.parent.parent)
    contents = Contents(scenario=scenario, pack=holder, physical=setup.physical)
    with contextlib.suppress(BadInput):
        contents = replace(contents, options=_changed_options(setup, _options(_set_up(contents, seed, packs))))
        if setup_check(_set_up(contents, seed, packs)) == setup_check(setup):
            return contents
    return None


def _options(setup: Setup) -> Struct | None:
    return getattr(setup, "options", None)


def _changed_options(setup: Setup, usual: Struct | None) -> dict[str, Any]:
    given = asdict(options) if (options := _options(setup)) else {}
    return {name: value for name, value in given.items() if value != getattr(usual, name, None)}


def _set_up(contents: Contents, seed: int, packs: Sequence[str]) -> Setup:
    request = Request(seed=seed, options=contents.options, physical=contents.physical)
    if contents.recipe:
        module = registry.module(contents.module)
        module.check_physical(contents.physical)
        return recipes_of(module).read(contents.recipe, replace(request, packs=tuple(packs)))
    # The id is looked up, and never tried as a path. No pack is added, whatever this player usually adds.
    if (path := scenario_files(packs).get(contents.scenario)) is None:
        source = f" of the pack '{contents.pack}'" if contents.pack else ""
        raise BadInput(f"This code needs the scenario '{contents.scenario}'{source}, which you do not have.")
    return prepare(replace(request, scenario=str(path)))


def open_code(pasted: str, packs: Sequence[str] = ()) -> SharedGame:
    """Gives the very game that was shared, or raises BadInput with the cause."""
    data = unspell(pasted)
    code = unpack(data)
    moves = WrittenMoves(code.picks, code.contents.written, code.contents.answers, code.moves_check)
    try:
        setup = _set_up(code.contents, code.seed, packs)
        if refusal := recipes_of(registry.module(setup.module)).refusal(create_game(setup, code.seed), False):
            raise BadInput(f"This code cannot be opened. {refusal}")
        dealt = deal_check(setup, code.seed)
    except (BadInput, OSError):
        raise
    except Exception as error:  # A set-up that no player could make may trip the rules in any way.
        raise DamagedCode(f"its set-up cannot be played ({type(error).__name__})") from error
    if dealt != code.deal_check:
        raise BadInput(f"This code would give another deal here. {_suspects(code.contents, setup)}")
    try:
        played = read_moves(create_game(setup, code.seed), moves) if code.picks else None
    except MovesDiffer:
        raise BadInput(
            f"This code's moves would give another game here, since a rule differs. {SAME_RELEASE}"
        ) from None
    return SharedGame(spell(data), setup, code.seed, played)


def _suspects(contents: Contents, setup: Setup) -> str:
    if contents.pack:
        return f"Your scenario '{contents.scenario}', of the pack '{contents.pack}', differs from your friend's."
    if contents.recipe:  # A recipe has checked its packs already.
        return f"The rules of its set-up differ. {SAME_RELEASE}"
    packs = dict(setup.sources()).get("Packs")
    cards = f"its cards (in the pack {packs}), " if packs else ""
    return f"The scenario '{contents.scenario}', {cards}or the rules of its set-up differ. {SAME_RELEASE}"


def facts(shared: SharedGame) -> list[tuple[str, str]]:
    """Says what a code holds, as pairs of a label and a text."""
    setup, module = shared.setup, registry.module(shared.setup.module)
    changed = _changed_options(setup, module.options_type()())
    lines = [
        *recipes_of(module).team(setup),
        *setup.sources(),
        ("House rules", ", ".join(f"{name} = {str(value).lower()}" for name, value in changed.items())),
        ("On a real table", ", ".join(setup.physical)),
        ("Seed", str(shared.seed)),
    ]
    return [(label, text) for label, text in lines if text]
