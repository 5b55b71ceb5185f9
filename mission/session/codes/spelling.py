"""Spells a code's bytes in letters that survive being read out, typed and pasted."""

import binascii
import re
import unicodedata
from base64 import b32decode, b32encode
from textwrap import wrap
from urllib.parse import unquote

from cards.errors import BadInput

FORMAT = 1
MOST_LETTERS = 30_000
GROUPED_UP_TO = 60  # Nobody types a longer code, so it needs no hyphens.
LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32, in which no two letters look alike.
USUAL_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
LOOKALIKES = str.maketrans("OIL", "011")


class DamagedCode(BadInput):
    def __init__(self, fault: str = "a letter is wrong, missing or extra") -> None:
        super().__init__(f"This code is damaged: {fault}. Check it, or ask for it again.")


def _letters(data: bytes) -> str:
    whole = data + binascii.crc_hqx(data, 0xFFFF).to_bytes(2)
    return b32encode(whole).decode().rstrip("=").translate(str.maketrans(USUAL_LETTERS, LETTERS))


def spell(data: bytes) -> str:
    letters = _letters(data)
    if len(letters) > MOST_LETTERS:
        raise BadInput(f"Its code would have {len(letters):,} letters, and the limit is {MOST_LETTERS:,}.")
    return "-".join([f"M{FORMAT}", *(wrap(letters, 4) if len(letters) <= GROUPED_UP_TO else [letters])])


def unspell(pasted: str) -> bytes:
    """Reads a code, or a link that ends in one. Either may stand in a sentence."""
    try:
        return _read(pasted)
    except DamagedCode:
        if word := re.search(rf"\bM{FORMAT}-\S+", pasted, re.IGNORECASE):
            return _read(word[0])
        raise


def _read(pasted: str) -> bytes:
    if len(pasted) > 2 * MOST_LETTERS or len(text := _bare(pasted)) > MOST_LETTERS + 2:
        raise BadInput(f"This is too long for a game code, which has at most {MOST_LETTERS:,} letters.")
    if re.match("M[2-9]", text):
        raise BadInput(
            f"This code has format {text[1]}, and this release reads format {FORMAT}. "
            "A newer release made it, so upgrade Mission."
        )
    if not text.startswith(f"M{FORMAT}"):
        raise BadInput(f"This is not a Mission game code. A code begins with M{FORMAT}, and a link ends in one.")
    letters = text[2:]
    usual = letters.translate(str.maketrans(LETTERS, USUAL_LETTERS))
    try:
        data = b32decode(usual + "=" * (-len(usual) % 8))[:-2]
    except ValueError:
        raise DamagedCode from None
    if _letters(data) != letters:
        raise DamagedCode
    return data


def _bare(pasted: str) -> str:
    """Returns the code's own letters, without what a person, a link or a chat app has put around and among them."""
    text = unicodedata.normalize("NFKC", unquote(unquote(pasted))).upper()
    if start := re.search(r"(?<![A-Z0-9])M[1-9]-", text := text.rpartition("#")[2]):
        text = text[start.start() :]
    return re.sub(r"[\W_]", "", re.split("[?&]", text)[0]).translate(LOOKALIKES)
