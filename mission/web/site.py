"""What every request shares: the templates, each module's pages and the open games."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemBytecodeCache, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from cards.names import plural
from mission.core import registry
from mission.web.judge import Judge
from mission.web.open_games import OpenGames
from mission.web.pages import Pages

FOLDER = Path(__file__).parent


class Site:
    def __init__(self, packs: Sequence[str] = (), extra: Sequence[Pages] = ()) -> None:
        self.packs = tuple(packs)
        self.games = OpenGames()
        self.judge = Judge(packs)
        named = dict.fromkeys(module.pages for module in registry.modules())
        self._loaded: dict[str | None, Pages] = {name: resolve_name(name)() if name else Pages() for name in named}
        self.pages = [*self._loaded.values(), *extra]
        self.folders = {pages.name: pages.folder for pages in self.pages if pages.folder}
        own = {name: FileSystemLoader(folder / "templates") for name, folder in self.folders.items()}
        self.templates = Environment(
            loader=ChoiceLoader([PrefixLoader(own), FileSystemLoader(FOLDER / "templates")]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=FileSystemBytecodeCache(pattern="mission-%s.cache"),
        )
        names: dict[str, Any] = self.templates.globals
        names.update(plural=plural, links=[link for pages in self.pages for link in pages.links])
        for pages in self.pages:
            names.update({**pages.helpers, **pages.game.helpers})

    def pages_of(self, module: str) -> Pages:
        return self._loaded[registry.module(module).pages]

    def render(self, template: str, context: Mapping[str, object]) -> Markup:
        return Markup(self.templates.get_template(template).render(context))
