"""Full-text indexes in memory. SQLite's FTS5 does the stemming and the BM25 ranking."""

import math
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from threading import Lock

TOKENIZER = "porter unicode61 remove_diacritics 2"


def _filled(rows: Sequence[Sequence[str]], columns: int) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:", check_same_thread=False)
    names = ", ".join(f"part{number}" for number in range(columns))
    database.execute(f"CREATE VIRTUAL TABLE texts USING fts5({names}, content='', tokenize='{TOKENIZER}')")
    database.executemany(
        f"INSERT INTO texts(rowid, {names}) VALUES (?{', ?' * columns})", [(at, *row) for at, row in enumerate(rows)]
    )
    return database


def stems_of(texts: Sequence[str]) -> list[tuple[str, ...]]:
    stems: list[list[str]] = [[] for _ in texts]
    with closing(_filled([[text] for text in texts], 1)) as database:
        database.execute("CREATE VIRTUAL TABLE words USING fts5vocab(texts, instance)")
        for at, stem in database.execute("SELECT doc, term FROM words ORDER BY doc, offset"):
            stems[at].append(stem)
    return [tuple(each) for each in stems]


class Index:
    """A full-text index of rows, with a weight for each column. Threads may share it."""

    def __init__(self, rows: Sequence[Sequence[str]], weights: Sequence[float]) -> None:
        self._size = len(rows)
        self._database, self._lock = _filled(rows, len(weights)), Lock()
        self._query = f"SELECT rowid, -bm25(texts, {', '.join(map(str, weights))}) FROM texts WHERE texts MATCH ?"

    def matches(self, phrase: str) -> dict[int, float]:
        """How much each row is about the phrase, from 0 to 2.2.

        It is BM25 without the phrase's rarity, since a rare word for a common thing should count as common.
        """
        with self._lock:
            found = self._database.execute(self._query, ['"' + phrase.replace('"', " ") + '"']).fetchall()
        rarity = max(math.log((self._size - len(found) + 0.5) / (len(found) + 0.5)), 1e-6)  # As FTS5 has it.
        return {row: score / rarity for row, score in found}

    def rarity(self, count: float) -> float:
        """Returns the inverse document frequency of a phrase that is found in `count` rows."""
        return math.log(1 + (self._size - count + 0.5) / (count + 0.5))
