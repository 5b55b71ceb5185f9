"""Where a user's saves and packs live."""

import os
from pathlib import Path


def home() -> Path:
    """Returns the folder for the user's data, which may not exist yet."""
    if moved := os.environ.get("MISSION_HOME"):
        return Path(moved)
    from platformdirs import user_data_path

    return user_data_path("mission", appauthor=False)


def pack_folder() -> Path:
    return home() / "packs"
