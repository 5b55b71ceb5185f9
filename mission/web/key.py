"""The key that lets a browser in. It is kept, so that an open page outlives a restart."""

import os
import re
import secrets

from cards.files import writing
from mission.core.home import home

KEY = re.compile(rb"[\w-]{32}")


def load_key(renew: bool = False) -> str:
    """The user's key, from a file that only they can read. A new one shuts every browser out."""
    path = home() / "browser-key"
    with writing(path):
        if not renew and path.is_file() and KEY.fullmatch(kept := path.read_bytes().strip()):
            path.chmod(0o600)
            return kept.decode()
        key = secrets.token_urlsafe(24)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as file:
            file.write(f"{key}\n")
        return key
