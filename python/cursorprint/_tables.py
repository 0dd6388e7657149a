"""Anybody's table as Arrow's, and its columns as the readers take them."""

import json
from collections.abc import Mapping, Sized
from itertools import islice
from typing import Any, Protocol, TypeAlias
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc

from ._errors import ReadError


class ArrowStream(Protocol):
    """A table of pandas, Polars, pyarrow, DuckDB or whatever else has Arrow's C interface."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Table: TypeAlias = ArrowStream | Mapping[str, Any]

_MS_IN = {"s": 1e3, "ms": 1.0, "us": 1e-3, "ns": 1e-6}
_FIRST_CELLS = 100
_EXACT_IN_FLOAT = 2**53


def is_table(data: object) -> bool:
    return hasattr(data, "__arrow_c_stream__") or isinstance(data, Mapping) or _is_pandas(data)


def _is_pandas(data: object) -> bool:
    # Before 2.2, its frames lack Arrow's interface.
    return hasattr(data, "iloc") and hasattr(data, "columns")


class Columns:
    """A table's columns, each converted only when it is asked for."""

    def __init__(self, data: Any) -> None:
        if not is_table(data):
            raise TypeError(f"expected a path or a table, not {type(data).__name__}")
        # Converting a whole table would copy every column, and fail on one of mixed objects.
        self._columns: list[Any]
        if _is_pandas(data):
            named = [it for it in data.index.names if it is not None and it not in data.columns]
            pairs = list((data.reset_index(named) if named else data).items())
        elif isinstance(data, Mapping):
            pairs = list(data.items())
        elif hasattr(data, "get_columns"):
            pairs = [(series.name, series) for series in data.get_columns()]
        else:
            table = pa.table(data)
            pairs = list(zip(table.column_names, table.columns, strict=True))
        self.names, self._columns = [str(it[0]) for it in pairs], [it[1] for it in pairs]
        self.rows = max((len(it) for it in self._columns if isinstance(it, Sized)), default=0)

    def column(self, name: str) -> pa.ChunkedArray:
        given = self._columns[self.names.index(name)]
        if hasattr(given, "to_arrow"):
            # Polars would export its objects as their addresses.
            given = given.to_list() if given.dtype.is_object() else given.to_arrow()
        if not isinstance(given, pa.Array | pa.ChunkedArray):
            given = _to_arrow(given)
        column = given if isinstance(given, pa.ChunkedArray) else pa.chunked_array([given])
        if len(column) != self.rows:
            raise pa.ArrowInvalid(f"column {name} is shorter than the others")
        return _uuids_as_text(column)

    def decode(self, name: str, is_needed: bool) -> tuple[Any, Any] | None:
        """Numbers and whether they are dates, or codes and their texts; None if it is neither."""
        try:
            return _decode(self.column(name))
        except (pa.ArrowException, ArithmeticError, TypeError, ValueError) as error:
            if not is_needed:
                return None
            problem = "must hold only numbers, only dates or only text, in every row"
            raise ReadError(f"table: column `{name}` {problem}") from error


def _to_arrow(values: Any) -> Any:
    kind = getattr(getattr(values, "dtype", None), "kind", "O")
    if kind == "O" and any(isinstance(it, UUID) for it in islice(values, _FIRST_CELLS)):
        values = [str(it) if isinstance(it, UUID) else it for it in values]
    # NaN is how the readers take a missing number, so floats need no copy that marks them.
    return pa.array(values, from_pandas=kind != "f")


def _uuids_as_text(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if column.type not in (pa.uuid(), pa.binary(16)):
        return column
    coded = column.cast(pa.binary(16)).combine_chunks().dictionary_encode()
    texts = pa.array([str(UUID(bytes=it)) for it in coded.dictionary.to_pylist()], pa.string())
    return pa.chunked_array([pa.DictionaryArray.from_arrays(coded.indices, texts)])


def _decode(column: pa.ChunkedArray) -> tuple[Any, Any]:
    kind = column.type
    if pa.types.is_dictionary(kind):
        column = column.combine_chunks()
        if _is_text(kind.value_type) and not column.dictionary.null_count:
            return _coded(column)
        column, kind = column.dictionary_decode(), kind.value_type
    if pa.types.is_timestamp(kind) or pa.types.is_duration(kind) or pa.types.is_time(kind):
        ticks = column.cast(pa.int32() if pa.types.is_time32(kind) else pa.int64())
        return _floats(ticks) * _MS_IN[kind.unit], True
    if pa.types.is_floating(kind) or (pa.types.is_integer(kind) and _is_exact(column)):
        return _floats(column), False
    if pa.types.is_nested(kind):
        cells = (None if it is None else json.dumps(it, default=str) for it in column.to_pylist())
        column = pa.array(cells, pa.large_string())
    text = column if _is_text(column.type) else column.cast(pa.large_string())
    coded = text.dictionary_encode()
    return _coded(coded.combine_chunks() if isinstance(coded, pa.ChunkedArray) else coded)


def _is_text(kind: pa.DataType) -> bool:
    return kind in (pa.string(), pa.large_string(), pa.string_view())


def _is_exact(integers: pa.ChunkedArray) -> bool:
    """Longer integers go as text, since identifiers that were rounded would merge people."""
    return all(abs(end or 0) <= _EXACT_IN_FLOAT for end in pc.min_max(integers).as_py().values())


def _floats(column: pa.ChunkedArray) -> Any:
    return column.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)


def _coded(column: pa.DictionaryArray) -> tuple[Any, list[str]]:
    codes = column.indices.cast(pa.uint32()).fill_null(len(column.dictionary))
    return codes.to_numpy(), column.dictionary.to_pylist()
