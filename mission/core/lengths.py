"""Reads lengths as people write them in answers, moves, files and Gherkin scenarios."""

import re

CM_IN = {"cm": 1.0, "mm": 0.1, "in": 2.54}
UNIT = r"cm|mm|inches|inch|ins|in|\"|''|\u201d|\u2033"
FRACTION = r"(?P<over>\d{1,2})/(?P<under>[1-9]\d?)"
LENGTH = re.compile(
    rf"(?P<sign>[+-]?)(?=[.\d])(?P<whole>\d{{1,9}}(?:[.,]\d*)?|\.\d+)?(?:(?(whole)\s+){FRACTION})?\s*(?P<unit>{UNIT})?",
    re.IGNORECASE,
)
SPELT_OUT = str.maketrans({"\u00bc": " 1/4", "\u00bd": " 1/2", "\u00be": " 3/4", "\u2212": "-"})


def convert(length: float, given: str, wanted: str) -> float:
    return round(length * CM_IN[given] / CM_IN[wanted], 7)


def length_in(text: str, measure: str | None) -> float | None:
    """Converts text such as `12`, `4,5in`, `5 1/2"` or `50 mm` to the unit `measure`, or returns None.

    If `measure` is None, the text must be a number with no unit.
    """
    found = LENGTH.fullmatch(text.translate(SPELT_OUT).strip())
    if not found or not (found["whole"] or found["over"]):
        return None
    number = float((found["whole"] or "0").replace(",", ".")) + int(found["over"] or 0) / int(found["under"] or 1)
    number = -number if found["sign"] == "-" else number
    if not measure:
        return None if found["unit"] else number
    given = (found["unit"] or measure).lower()
    return convert(number, given if given in CM_IN else "in", measure if measure in CM_IN else "in")
