"""Finds packs by name or path, and lists the files that each may read."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from cards.errors import BadInput, did_you_mean, unknown
from cards.files import MAX_BYTES
from cards.loading.watch import digest

SHIPPED = Path(__file__).parents[1] / "packs"
SCENARIOS = "scenarios"
CAMPAIGNS = "campaigns"
MAX_FILES = 1000
# The error for each kind of file that people mistake for a pack.
NOT_PACKS = {
    **dict.fromkeys((".csv", ".tsv", ".xlsx"), "a spreadsheet is not a pack; make one with 'mission cards import'."),
    **dict.fromkeys((".zip", ".gz", ".tgz", ".tar", ".7z", ".rar"), "an archive is not a pack; unpack it first."),
}


def pack_name(place: Path) -> str:
    return place.stem if place.suffix.lower() == ".toml" else real(place).name


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~", "__")))
    except OSError as error:
        raise BadInput(f"{folder}: cannot be read: {error.strerror}.") from None


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 - Path.is_dir raises on a name that is too long.


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110


def _is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and not _is_folder(path)


def user_packs(folder: Path | None) -> list[Path]:
    """The packs in a folder of packs, which need not exist."""
    if folder is None or not _is_folder(folder):
        return []
    return [
        path
        for path in _entries(folder)
        if _is_toml(path) or (_is_folder(path) and path.name != SCENARIOS and any(map(_is_toml, _entries(path))))
    ]


def skipped_entries(folder: Path) -> Iterator[tuple[Path, str]]:
    """Yields whatever is in a folder of packs but is not read as one, with the reason."""
    packs = user_packs(folder)
    for path in _entries(folder) if _is_folder(folder) else ():
        if path in packs:
            if _exists(SHIPPED / pack_name(path)):
                yield path, "a shipped pack has that name. Rename it."
        elif _is_folder(path):
            if path.name not in (SCENARIOS, CAMPAIGNS) and (inner := user_packs(path)):
                yield path, f"its cards lie one folder too deep. Move '{inner[0].name}' up beside it."
        elif reason := NOT_PACKS.get(path.suffix.lower()):
            yield path, reason
        elif path.stem.lower().endswith(".toml") and path.suffix.lower() == ".txt":
            yield path, "a pack's name must end in .toml. Take the .txt off."


def _by_name(places: Sequence[Path]) -> dict[str, Path]:
    return {pack_name(place): place for place in places}


def find_pack(name: str | Path, user_folder: Path | None) -> Path:
    """Returns the path if it exists, or else the shipped or the user's pack of that name."""
    if isinstance(name, Path) and _exists(name):
        if not _is_folder(name) and (reason := NOT_PACKS.get(name.suffix.lower())):
            raise BadInput(f"{name}: {reason}")
        return name
    named = _by_name([*user_packs(user_folder), *user_packs(SHIPPED)])
    if str(name) in named:
        return named[str(name)]
    if isinstance(name, Path):
        raise BadInput(f"{name}: no such pack.{did_you_mean(name.stem, named)}")
    raise unknown("pack", name, named)


def find_base(name: str, place: Path, beside: Sequence[Path], user_folder: Path | None) -> Path:
    """The pack that `place` extends: a shipped one, one within its folder, one loaded with it, or the user's."""
    folder = place if _is_folder(place) else place.parent
    named = _by_name([*user_packs(user_folder), *beside])
    shipped = _by_name(user_packs(SHIPPED))
    if name in shipped:
        return shipped[name]
    if (
        "\0" in name
        or name.startswith(("/", "\\"))
        or ":" in name
        or not real(folder / name).is_relative_to(real(folder))
    ):
        raise BadInput(f"'{name}' is outside the pack's folder. Name a pack that is in your pack folder instead.")
    for path in (folder / name, folder / f"{name}.toml") if name else ():
        if _exists(path) and real(path) != real(place) and (_is_folder(path) or not _is_folder(place)):
            _keep_within(path, folder)
            return path
    if name not in named:
        raise unknown("pack", name, named | shipped)
    return named[name]


def _keep_within(path: Path, folder: Path) -> None:
    if not real(path).is_relative_to(real(folder)):
        raise BadInput(f"{path}: links to a place outside the pack's folder.")


def pack_files(place: Path) -> list[Path]:
    files = [place]
    if _is_folder(place):
        files = [path for path in _entries(place) if _is_toml(path)]
        scenarios = _entries(place / SCENARIOS) if _is_folder(place / SCENARIOS) else []
        for path in (*files, place / SCENARIOS, *scenarios):
            _keep_within(path, place)
    if len(files) > MAX_FILES:
        raise BadInput(f"{place}: has more than the limit of {MAX_FILES} files.")
    for path in files:
        if not path.is_file():  # Reading a pipe or a device might never end.
            raise BadInput(f"{path}: not an ordinary file.")
    if sum(path.stat().st_size for path in files) > MAX_BYTES:
        raise BadInput(f"{place}: larger than the limit of {MAX_BYTES // 2**20} MB.")
    return files


def fingerprint(place: Path) -> str:
    return " ".join(f"{path.name!a} {digest(str(path))}" for path in pack_files(place))
