"""Where a sandbox starts. Its id says so, and it therefore needs no file until the first tap."""

import os
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode

from starlette.exceptions import HTTPException

from mission.core import registry
from mission.core.errors import BadInput
from mission.core.game import AnyGame
from mission.web.game.replay import game_after, session_named
from mission.web.pages.rulebook import modules_with_table, rule_named
from mission.web.sandbox import Givens, SandboxKit
from mission.web.sandbox.store import SandboxMoment, StoredSandbox
from mission.web.server.site import Site

FIELDS = ("module", "card", "pack", "rule", "game", "moves")


def new_id(fields: Mapping[str, str]) -> str:
    start = urlencode({name: fields[name][:200] for name in FIELDS if fields.get(name)})
    return f"{os.urandom(4).hex()}-{urlsafe_b64encode(start.encode()).decode().rstrip('=')}".rstrip("-")


def kit_of(site: Site, module: str) -> SandboxKit[Any]:
    if kit := site.pages_of(module).sandbox:
        return cast(SandboxKit[Any], resolve_name(kit)())
    raise BadInput(f"The table of {registry.module(module).title} cannot be set by tapping.")


def started(site: Site, sandbox_id: str) -> StoredSandbox:
    """Returns the sandbox as it is before the first tap."""
    fields: dict[str, str] = {}
    with suppress(ValueError):
        fields = dict(parse_qsl(urlsafe_b64decode(sandbox_id.partition("-")[2] + "===").decode()))
    if "game" in fields:
        return _of_game(site, fields["game"], _whole(fields, "moves"))
    if "rule" in fields:
        return _of_rule(site, fields["rule"])
    if not fields.keys() & {"module", "card"}:
        raise HTTPException(404, "This table is not kept here. To pass a question on, share its scenario.")
    module = registry.module(fields.get("module", "cardgame")).name
    kit = kit_of(site, module)
    blank = kit.blank(module)
    if "card" not in fields:
        return _stored(module, blank, setting=True)
    givens, note = kit.with_card(fields["card"], fields.get("pack", ""), site.packs)
    return _stored(module, givens, note=note, scenery=blank)


def _whole(fields: Mapping[str, str], name: str) -> int | None:
    text = fields.get(name)
    if text is not None and not (text.isdecimal() and len(text) < 10):
        raise BadInput(f"The {name} must be a whole number, not '{text[:40]}'.")
    return None if text is None else int(text)


def _stored(
    module: str,
    givens: Givens,
    *,
    setting: bool = False,
    note: str = "",
    back: tuple[str, str] = ("Rules", "/rules"),
    scenery: Givens | None = None,
) -> StoredSandbox:
    moments = (SandboxMoment(tuple(givens), setting),)
    return StoredSandbox(module=module, scenery=tuple(scenery or givens), back=back, note=note, moments=moments)


def of_position(site: Site, game: AnyGame, note: str, back: tuple[str, str], setting: bool = False) -> StoredSandbox:
    module = game.setup.module
    return _stored(module, kit_of(site, module).givens_of(game), setting=setting, note=note, back=back)


def _of_game(site: Site, game_id: str, played: int | None) -> StoredSandbox:
    """A finished game gives the moment before its last move."""
    session = session_named(site, game_id)
    played = len(session.moves) if played is None else played
    if not 0 < played <= len(session.moves):
        raise BadInput("This game has no such moment. It may have been undone, or the set-up may not be finished.")
    game = game_after(session, played)
    if game and game.result:
        game = game_after(session, played - 1)
    if game is None or not game.state.begun:
        raise BadInput("That moment of the game no longer replays.")
    return of_position(site, game, "This is a copy. Nothing here changes your game.", ("Game", f"/games/{game_id}"))


def _of_rule(site: Site, rule_id: str) -> StoredSandbox:
    """Takes the first of the rule's examples that describes a table, or else its game's simple position."""
    from mission.rulebook.checking.walkthrough import opening_game

    rule = rule_named(rule_id)
    back, modules = (rule.id, f"/rules/{rule.id}"), modules_with_table(site, rule)
    if not modules:
        raise BadInput(f"{rule.id} is not played on a table that can be set by tapping.")
    kit = kit_of(site, modules[0].name)
    for scenario in rule.scenarios if kit.opens_examples else ():
        with suppress(BadInput):
            if game := opening_game(rule.as_feature(scenario)):
                note = f'This is the table of the example "{scenario.name}".'
                return of_position(site, game, note, back, setting=True)
    return _stored(modules[0].name, kit.blank(modules[0].name), setting=True, back=back)
