"""The one way to write any name in a Gherkin step: between double quotes, with TOML's backslash escapes."""

import re

QUOTED = r'"(?:[^"\\]|\\.)*+"'  # A step's pattern uses this to match a quoted name as a whole.
ESCAPE = re.compile(r'\\(["\\]|u[0-9a-fA-F]{4}|U00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})')

# Editors substitute these typographic characters. Reading a feature file turns them back into plain ones.
TYPOGRAPHY = {
    **dict.fromkeys(map(ord, "\u201c\u201d\u201e\u201f\u00ab\u00bb"), '"'),
    **dict.fromkeys(map(ord, "\u2018\u2019\u201a\u201b"), "'"),
    **dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2212"), "-"),
    **dict.fromkeys(map(ord, "\u00a0\u202f"), " "),
    **dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff\x1a"), ""),
}


def escaped(text: str) -> str:
    """Escapes each character that a terminal would obey, or that reading the file would change."""
    return "".join(each if each.isprintable() and ord(each) not in TYPOGRAPHY else _escape(each) for each in text)


def _escape(character: str) -> str:
    return f"\\u{ord(character):04x}" if ord(character) <= 0xFFFF else f"\\U{ord(character):08x}"


def quote(text: str) -> str:
    inside = escaped(text.replace("\\", "\\\\").replace('"', '\\"'))
    return '"' + re.sub("(?<= ) ", lambda _: _escape(" "), inside) + '"'


def is_quoted(text: str) -> bool:
    return len(text) > 1 and text[0] == text[-1] == '"'


def unescaped(text: str) -> str:
    """Replaces each escape with its character. A backslash that starts no known escape is kept."""
    return ESCAPE.sub(lambda found: chr(int(found[1][1:], 16)) if found[1][0] in "uU" else found[1], text)


def unquote(text: str) -> str:
    """Removes the quotes and escapes from quoted text. Other text is returned unchanged."""
    return unescaped(text[1:-1]) if is_quoted(text) else text


def split_outside_quotes(text: str, separator: str) -> list[str]:
    """Splits at each separator that is outside quotes. Every second part of the result is a separator."""
    parts, start = [], 0
    for found in re.finditer(f"{QUOTED}|(?P<separator>{separator})", text, re.IGNORECASE):
        if found["separator"]:
            parts += [text[start : found.start()], found[0]]
            start = found.end()
    return [*parts, text[start:]]


def text_block(text: str) -> str:
    """Wraps TOML or JSON in a Gherkin text block. Three escaped quotes are recoded, or Gherkin would alter them."""
    lines = (escaped(line).replace('\\"' * 3, _escape('"') * 3) for line in text.split("\n"))
    return "\n".join(['"""', *lines, '"""'])
