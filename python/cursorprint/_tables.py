"""Anybody's table as Arrow's, and its columns as the readers take them."""

import json
from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

from ._errors import ReadError


class ArrowStream(Protocol):
    """A table of pandas, Polars, pyarrow, DuckDB or whatever else has Arrow's C interface."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Table: TypeAlias = ArrowStream | Mapping[str, Any]

_MS_IN = {"s": 1e3, "ms": 1.0, "us": 1e-3, "ns": 1e-6}
_EXACT_IN_FLOAT = 2**53


def is_table(data: object) -> bool:
    return hasattr(data, "__arrow_c_stream__") or isinstance(data, Mapping)


class Columns:
    """A table's columns, each converted only when it is asked for."""

    def __init__(self, data: Any) -> None:
        if not is_table(data):
            raise TypeError(f"expected a path or a table, not {type(data).__name__}")
        # pandas copies every column that it exports, and fails on one of mixed objects.
        self._is_pandas = hasattr(data, "iloc") and hasattr(data, "columns")
        if self._is_pandas:
            named = [it for it in data.index.names if it is not None and it not in data.columns]
            self._table = data.reset_index(named) if named else data
            self.names = [str(name) for name in self._table.columns]
        else:
            self._table = pa.table(data)
            self.names = self._table.column_names
        self.rows = len(self._table)

    def column(self, name: str) -> pa.ChunkedArray:
        place = self.names.index(name)
        if not self._is_pandas:
            return self._table[place]
        series = self._table.iloc[:, place]
        # NaN is how the readers take a missing number, so floats need no copy that marks them.
        column = pa.array(series, from_pandas=series.dtype.kind != "f")
        return column if isinstance(column, pa.ChunkedArray) else pa.chunked_array([column])

    def decode(self, name: str, is_needed: bool) -> tuple[Any, Any] | None:
        """Numbers and whether they are dates, or codes and their texts; None if it is neither."""
        try:
            return _decode(self.column(name))
        except (pa.ArrowException, OverflowError) as error:
            if not is_needed:
                return None
            problem = "must hold only numbers, only dates or only text"
            raise ReadError(f"table: column `{name}` {problem}") from error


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
