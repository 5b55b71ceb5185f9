"""What every request shares: the templates, each module's pages and the open games."""

import contextlib
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from zlib import crc32

from jinja2 import ChoiceLoader, Environment, FileSystemBytecodeCache, FileSystemLoader, PrefixLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup
from platformdirs import user_cache_path
from starlette.requests import Request
from starlette.responses import Response

from cards.names import plural
from mission.core import registry
from mission.core.scenarios import Listing
from mission.web.game.open_games import OpenGames
from mission.web.pages import Cover, Pages
from mission.web.pages.judge import Judge
from mission.web.server.notices import PageMessages
from mission.web.server.repeated_forms import TOKEN_INPUT, FormTokens, Submissions
from mission.web.server.slow_work import Work

FOLDER = Path(__file__).parents[1]


class TemplateCache(FileSystemBytecodeCache):
    """This cache only saves time, so it ignores a folder that is full or has been deleted."""

    def __init__(self) -> None:
        # Jinja notices a change in a template, but not in what FormTokens adds to it.
        super().__init__(str(user_cache_path("mission", appauthor=False)), f"{crc32(TOKEN_INPUT.encode()):x}-%s.cache")

    def load_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with contextlib.suppress(OSError):
            Path(self.directory).mkdir(mode=0o700, parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of mappings is slow, and every import in a template reads it whole."""
        return {**self.globals, **(d or {})}


class Site:
    on_device = False  # It is true where the pages run in the browser itself, with no server.

    def __init__(self, packs: Sequence[str] = (), extra: Sequence[Pages] = ()) -> None:
        self.packs = tuple(packs)
        self.key = ""
        self.lan_hosts: Sequence[str] = ()  # Other devices reach the server at these, if they have the key.
        self.games = OpenGames()
        self.judge = Judge(packs)
        self.submissions = Submissions()
        self.notices = PageMessages()
        self.work: dict[str, Work] = {}  # Holds the running handlers, by the name that each page's script sent.
        self.is_stopping: Callable[[], bool] = lambda: False  # `make_server` replaces this with the real check.
        named = dict.fromkeys(module.pages for module in registry.modules())
        self._loaded: dict[str | None, Pages] = {name: resolve_name(name)() if name else Pages() for name in named}
        self.pages = [*self._loaded.values(), *extra]
        self.folders = {pages.name: pages.folder for pages in self.pages if pages.folder}
        own = {name: FileSystemLoader(folder / "templates") for name, folder in self.folders.items()}
        self.templates = Templates(
            loader=ChoiceLoader([PrefixLoader(own), FileSystemLoader(FOLDER / "templates")]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            extensions=[FormTokens],
            bytecode_cache=TemplateCache(),
        )
        names: dict[str, Any] = self.templates.globals
        names.update(
            plural=plural,
            notice=None,
            on_device=self.on_device,
            unsaved_games=self.games.unsaved,
            links=[link for pages in self.pages for link in pages.links],
        )
        for pages in self.pages:
            names.update({**pages.helpers, **pages.game.helpers})

    async def run(self, http: Request, handle: Callable[[], Response]) -> Response:
        return await Work(self.is_stopping).run(http, handle)

    def covers(self, pages: Pages, listings: Sequence[Listing]) -> Mapping[str, Cover]:
        return pages.covers(self, listings)

    def static_folders(self) -> dict[str, Path]:
        """Returns each folder of static files, by the NAME in /static/NAME/."""
        folders = {name: folder / "static" for name, folder in {"web": FOLDER, **self.folders}.items()}
        return {name: folder for name, folder in folders.items() if folder.is_dir()}

    def pages_of(self, module: str) -> Pages:
        return self._loaded[registry.module(module).pages]

    def render(self, template: str, context: Mapping[str, object]) -> Markup:
        return Markup(self.templates.get_template(template).render(context))
