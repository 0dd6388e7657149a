"""Where a guard keeps its records."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

Query: TypeAlias = Callable[[str, Sequence[str | bytes]], Iterable[Any]]

_CREATE = "CREATE TABLE IF NOT EXISTS cursorprint (key TEXT PRIMARY KEY, value BYTEA NOT NULL)"
_GET = "SELECT value FROM cursorprint WHERE key = ?"
_KEYS = "SELECT key FROM cursorprint WHERE key > ? ORDER BY key LIMIT 1000"
_INSERT = "INSERT INTO cursorprint VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING key"
_UPDATE = "UPDATE cursorprint SET value = ? WHERE key = ? AND value = ? RETURNING key"
_DELETE = "DELETE FROM cursorprint WHERE key = ? AND value = ? RETURNING key"
# The two mark a statement's values differently. SQLite cuts a fraction off, and PostgreSQL rounds.
_WHICH = "SELECT CAST(0.9 AS INTEGER)"


class Store(Protocol):
    """Bytes by key. `sql_store` makes one, and anything with these three calls serves."""

    def get(self, key: str) -> bytes | memoryview | None:
        """What a key holds."""

    def swap(self, key: str, expected: bytes | None, value: bytes | None) -> bool:
        """Atomically writes `value`, if the key still holds `expected`. None is an absent key."""

    def keys(self) -> Iterable[str]:
        """Every key."""


def sql_store(query: Query) -> Store:
    """A store in the table `cursorprint` of an SQLite or a PostgreSQL database. It makes the table.

    `query(sql, values)` runs one statement, commits it, and gives its rows. Values are marked `?`
    for SQLite and `%s` for PostgreSQL, as `sqlite3` and psycopg take them.
    """
    return _SqlStore(query)


class _SqlStore:
    def __init__(self, query: Query) -> None:
        self._query = query
        try:
            query(_CREATE, ())
        except Exception:
            # Another server may have just made the table, or this role may only use it.
            query("SELECT key FROM cursorprint LIMIT 0", ())
        self._mark = "?"
        if self._column(_WHICH) == [1]:
            self._mark = "%s"

    def _column(self, sql: str, *values: str | bytes) -> list[Any]:
        rows = self._query(sql.replace("?", self._mark), values)
        return [next(iter(row.values() if isinstance(row, Mapping) else row)) for row in rows]

    def get(self, key: str) -> bytes | None:
        return next(map(bytes, self._column(_GET, key)), None)

    def swap(self, key: str, expected: bytes | None, value: bytes | None) -> bool:
        if expected is None:
            return (
                self.get(key) is None if value is None else bool(self._column(_INSERT, key, value))
            )
        if value is None:
            return bool(self._column(_DELETE, key, expected))
        return bool(self._column(_UPDATE, value, key, expected))

    def keys(self) -> Iterator[str]:
        page = [""]
        while page := self._column(_KEYS, page[-1]):
            yield from page
