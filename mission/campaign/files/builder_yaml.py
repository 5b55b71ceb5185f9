"""Translates the squad builder's YAML campaigns into the data of a TOML campaign."""

from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from cards.errors import BadInput, did_you_mean
from mission.campaign.rules.plan import Carry
from mission.core.options import SWITCHES

MOST_LETTERS = 200_000  # The builder's own limit.
MOST_EXPANDED = 5 * MOST_LETTERS  # This limit holds once every alias is written out.
MOST_VALUES = 20_000
DEEPEST = 20
FORMAT = "warfighter-campaign/1"
STANDARD = "tag:yaml.org,2002:"
PLAIN_TAGS = ("str", "int", "float", "bool", "null", "timestamp", "seq", "map", "merge", "value")
BACKGROUND = ("theater", "period", "enemy", "author")
KEYS = (
    *("format", "name", "summary", "intro", "nation", "flow", "force", "persistence", "rules", "scoring"),
    *("outcomes", "missions", "language", *BACKGROUND),
)
FORCE = {"squad_size": "Squad size", "restrictions": "Restrictions", "replacements": "Replacements"}
TEXTS = ("code", "title", "briefing", "debrief", "mission", "objective", "situation")
PROSE = ("requirements", "setup", "victory", "rewards")
NUMBERS = {"rp": ("resources", 1, 300), "time": ("time", 1, 50), "loadout": ("loadout", -10, 10)}
WHENS = ("success", "failure", "always", "choice")


class _Shallow(yaml.SafeLoader):
    def fetch_more_tokens(self) -> None:
        """Limits the open brackets, because the scanner's time grows with the square of their number."""
        if self.flow_level > DEEPEST:
            raise RecursionError
        super().fetch_more_tokens()


def parse_yaml(text: str, path: Path) -> dict[str, Any]:
    """Reads every scalar as text. It builds only the file's nodes, never an object that a tag names."""
    if len(text) > MOST_LETTERS:
        raise BadInput(f"{path}: longer than the limit of {MOST_LETTERS:,} characters.")
    text = text.replace("\u00a0", " ")  # Text copied from a web page has no-break spaces.
    try:
        root = yaml.compose(text, _Shallow)
    except yaml.MarkedYAMLError as error:
        number = error.problem_mark.line if error.problem_mark else 0
        line = "".join(text.splitlines()[number : number + 1]).strip()[:200]
        tab = " Indent with spaces, not tabs." if "'\\t'" in str(error.problem) else ""
        raise BadInput(
            f"{path}: not valid YAML on line {number + 1}: {error.problem}.{tab} The line is: {line}"
        ) from None
    except yaml.YAMLError as error:
        raise BadInput(f"{path}: not valid YAML: {str(error).splitlines()[0]}.") from None
    except (ValueError, OverflowError):  # The scanner does not check the numbers that it reads.
        raise BadInput(f"{path}: not valid YAML: a \\U escape or a version number in it is out of range.") from None
    except RecursionError:
        raise BadInput(f"{path}: nested too deeply.") from None
    data = _Expander(path).value(root, 0) if root else None
    if not isinstance(data, dict):
        raise BadInput(f"{path}: not a campaign, which is a mapping with keys such as name and missions.")
    return data


class _Expander:
    def __init__(self, path: Path) -> None:
        self.path, self.letters, self.values = path, 0, 0

    def value(self, node: yaml.Node, depth: int) -> Any:
        place = f"{self.path}: line {node.start_mark.line + 1}"
        self.values += 1
        self.letters += len(node.value)
        if node.tag.removeprefix(STANDARD) not in PLAIN_TAGS:
            raise BadInput(f"{place}: the tag {node.tag.replace(STANDARD, '!!')[:80]} is not allowed in a campaign.")
        if depth > DEEPEST:
            raise BadInput(f"{place}: nested too deeply.")
        if self.values > MOST_VALUES or self.letters > MOST_EXPANDED:
            raise BadInput(f"{self.path}: with its aliases written out, it is past the limit of a campaign's size.")
        if isinstance(node, yaml.ScalarNode):
            return None if node.tag == f"{STANDARD}null" else node.value.encode(errors="replace").decode()
        if isinstance(node, yaml.SequenceNode):
            return [self.value(each, depth + 1) for each in node.value]
        pairs = {str(self.value(key, depth + 1)): self.value(each, depth + 1) for key, each in node.value}
        merged = [each for each in _listed(pairs.pop("<<", None)) if isinstance(each, dict)]
        return {key: each for mapping in (*reversed(merged), pairs) for key, each in mapping.items()}


def _listed(value: Any) -> list[Any]:
    """A single value may stand for a list of one."""
    return [each for each in (value if isinstance(value, list) else [value]) if each is not None]


class Translation:
    """One translated file. As in the builder, what cannot be read gives only a warning."""

    def __init__(self, written: Mapping[str, Any]) -> None:
        self.warnings: list[str] = []
        top = self._mapping(written, KEYS, "")
        if (stated := self._text(top, "format", "")) not in ("", FORMAT):
            self.warnings.append(f"format: '{stated[:40]}' is unknown; it is read as {FORMAT}.")
        self.flow = self._one_of(top, "flow", ("linear", "branching", "free"), "")
        flags = self._mapping(top.get("persistence"), Carry.__struct_fields__, "persistence.")
        self.ids: set[str] = set()
        self.data: dict[str, Any] = {
            "title": self._text(top, "name", ""),
            **{key: self._text(top, key, "") for key in ("summary", "enemy", "scoring")},
            "intro": self._intro(top),
            "flow": self.flow,
            "carry": {key: self._switch(flags, key, "persistence.", getattr(Carry(), key)) for key in flags},
            "rules": list(self._rules(top)),
            "grades": [self._grade(each, f"outcomes[{n}].") for n, each in enumerate(_listed(top.get("outcomes")), 1)],
            "missions": [self._stage(each, n) for n, each in enumerate(_listed(top.get("missions")), 1)],
        }
        if nation := self._text(top, "nation", ""):
            self.data["nation"] = nation

    def _mapping(self, value: Any, keys: tuple[str, ...], place: str) -> dict[str, Any]:
        if not isinstance(value, dict):
            if value is not None:
                self.warnings.append(f"{place.rstrip('.')}: must be a mapping, and is left out.")
            return {}
        for key in (key for key in value if key not in keys):
            self.warnings.append(f"{place}{key[:80]}: unknown key.{did_you_mean(key, keys)}")
        return {key: each for key, each in value.items() if key in keys and each is not None}

    def _text(self, mapping: Mapping[str, Any], key: str, place: str) -> str:
        parts = _listed(mapping.get(key))
        if not all(isinstance(part, str) for part in parts):
            self.warnings.append(f"{place}{key}: must be text, and is left out. Text with ': ' in it needs quotes.")
            return ""
        return "\n".join(parts).strip().replace("[[", "").replace("]]", "")

    def _one_of(self, mapping: Mapping[str, Any], key: str, words: tuple[str, ...], place: str) -> str:
        word = self._text(mapping, key, place).lower() or words[0]
        if word not in words:
            self.warnings.append(f"{place}{key}: '{word[:40]}' is read as {words[0]}.{did_you_mean(word, words)}")
        return word if word in words else words[0]

    def _switch(self, mapping: Mapping[str, Any], key: str, place: str, default: bool) -> bool:
        word = self._text(mapping, key, place).lower()
        if word and word not in SWITCHES:
            self.warnings.append(f"{place}{key}: must be true or false, not '{word[:40]}'.")
        return SWITCHES.get(word, default)

    def _intro(self, top: Mapping[str, Any]) -> str:
        background = [f"{key.title()}: {text}." for key in BACKGROUND if (text := self._text(top, key, ""))]
        return "\n\n".join(filter(None, (self._text(top, "intro", ""), " ".join(background))))

    def _rules(self, top: Mapping[str, Any]) -> Iterator[dict[str, str]]:
        force = self._mapping(top.get("force"), tuple(FORCE), "force.")
        yield from ({"title": FORCE[key], "body": self._text(force, key, "force.")} for key in force)
        for number, rule in enumerate(_listed(top.get("rules")), 1):
            place = f"rules[{number}]."
            parts = self._mapping({"body": rule} if isinstance(rule, str) else rule, ("title", "body"), place)
            yield {key: self._text(parts, key, place) for key in parts}

    def _grade(self, written: Any, place: str) -> dict[str, str]:
        keys = ("label", "condition", "epilogue")
        parts = self._mapping({"label": written} if isinstance(written, str) else written, keys, place)
        grade = {key: self._text(parts, key, place) for key in keys}
        return grade | {"label": grade["label"] or "The end", "condition": grade["condition"] or "As you judge."}

    def _stage(self, written: Any, number: int) -> dict[str, Any]:
        place = f"missions[{number}]."
        parts = self._mapping(written, ("id", "entry", "next", *TEXTS, *PROSE, *NUMBERS), place)
        stage: dict[str, Any] = {key: text for key in TEXTS if (text := self._text(parts, key, place))}
        stage["id"] = self._text(parts, "id", place) or f"m{number}"
        if stage["id"] in self.ids:
            free = next(f"m{each}" for each in count(number) if f"m{each}" not in self.ids)
            self.warnings.append(f"{place}id: '{stage['id'][:40]}' is taken, so this mission is {free}.")
            stage["id"] = free
        self.ids.add(stage["id"])
        stage["entry"] = self._switch(parts, "entry", place, False)
        stage["prose"] = {key: self._text(parts, key, place) for key in PROSE}
        for key, (name, low, high) in NUMBERS.items():
            text = self._text(parts, key, place).removeprefix("+")
            if len(text) < 9 and text.removeprefix("-").isdecimal() and low <= int(text) <= high:
                stage[name] = int(text)
            elif text:
                self.warnings.append(f"{place}{key}: must be a whole number from {low} to {high}, not '{text[:40]}'.")
        links = _listed(parts.get("next"))
        if self.flow == "branching":
            stage["next"] = [self._link(link, f"{place}next[{n}].") for n, link in enumerate(links, 1)]
        elif links:
            self.warnings.append(f"{place}next: only a branching campaign follows links.")
        return stage

    def _link(self, written: Any, place: str) -> dict[str, str]:
        parts = self._mapping({"to": written} if isinstance(written, str) else written, ("to", "when", "label"), place)
        when = self._one_of(parts, "when", WHENS, place)
        return {"to": self._text(parts, "to", place), "when": when, "label": self._text(parts, "label", place)}
