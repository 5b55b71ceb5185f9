"""Quoting, for the commands that Mission prints."""

import os
import re
import shlex


def quoted(word: object) -> str:
    """Quotes the word so that this system's shell reads it as one argument."""
    text = str(word)
    if os.name != "nt":
        return shlex.quote(text)
    if re.fullmatch(r"[\w.:=+/\\-]+", text):
        return text
    # Double quotes suit both cmd and PowerShell. A backslash before one must be doubled.
    return '"' + re.sub(r'(\\*)("|$)', r"\1\1\2\2", text) + '"'
