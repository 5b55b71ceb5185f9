"""The key that lets a browser in. It is stored, so that an open page still works after the server restarts."""

import contextlib
import re
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

from cards.files import move_into_place, writing
from mission.core.home import home

KEY = re.compile(rb"[\w-]{32}")


def load_key(renew: bool = False) -> str:
    """The user's key, from a file that only they can read. A new one shuts every browser out."""
    path = home() / "browser-key"
    with writing(path):
        if not renew and path.is_file() and KEY.fullmatch(kept := path.read_bytes().strip()):
            with contextlib.suppress(OSError):  # The folder may be read-only.
                path.chmod(0o600)
            return kept.decode()
        key = secrets.token_urlsafe(24)
        path.parent.mkdir(parents=True, exist_ok=True)
        # A temporary file is private to its owner, and the old key stays until the new one is fully written.
        with NamedTemporaryFile("w", dir=path.parent, prefix=".key", delete=False) as draft:
            draft.write(f"{key}\n")
        move_into_place(Path(draft.name), path)
        return key
