"""Data frames, through narwhals. For records, only a group-by runs on the frame's engine, and only counts come back."""

import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import narwhals as nw

from ...language import InputError, Place, Text
from ...terms.conversion import as_quantity
from .body import MOST_ROWS
from .cells import label_of
from .grid import Grid, TextRow, require_distinct, tidy
from .observations import Groups

FRAME = "<frame>"
_TEXT = (nw.String, nw.Categorical, nw.Enum)


def _flattened(native: Any) -> Any:
    """A pandas frame with the labels of its index as columns, and text for the names of its columns."""
    if nw.dependencies.is_pandas_like_series(native):
        native = native.to_frame()
    if not nw.dependencies.is_pandas_like_dataframe(native):
        return native
    if native.columns.nlevels > 1:
        raise InputError(Text("this frame has two rows of column names"), Text("give each column one name"))
    index, native = native.index, native.rename(columns=str)
    require_distinct((name, Place(FRAME, 1, at)) for at, name in enumerate(native.columns, 1))
    is_labelled = any(name is not None for name in index.names) or index.dtype.kind not in "iu"
    if not is_labelled or any(name in native.columns for name in index.names):
        return native
    return native.reset_index(
        names=[" " * (at + 1) if name is None else str(name) for at, name in enumerate(index.names)]
    )


def _wrapped(native: Any) -> Any:
    frame = nw.from_native(_flattened(native), pass_through=True)
    if not isinstance(frame, nw.DataFrame | nw.LazyFrame):
        hint = Text("pass a pandas, Polars, DuckDB or Dask frame; for a file, use a table: or records: line")
        raise InputError(Text("{kind} is not a data frame", kind=type(native).__name__), hint)
    return frame


def _fetched(frame: Any) -> Iterable[tuple[Any, ...]]:
    if frame.implementation is nw.Implementation.DUCKDB:
        return frame.to_native().fetchall()  # collecting would need pyarrow
    return (frame.collect() if isinstance(frame, nw.LazyFrame) else frame).iter_rows()


def _exact(value: Any, dtype: Any) -> Any:
    """A float as the shortest decimal that its own precision gives, and None for every kind of null."""
    if isinstance(value, float) and dtype == nw.Float32 and value == value:
        stored = struct.pack("f", value)
        return next(
            short for digits in range(1, 10) if struct.pack("f", short := float(f"{value:.{digits}g}")) == stored
        )
    is_null = value is None or type(value).__name__ in ("NAType", "NaTType") or value != value
    return None if is_null else value


def _text(value: Any) -> str:
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0")
    return "" if value is None else str(value)


def frame_grid(native: Any, exact_floats: bool = True) -> Grid:
    """A small frame, or a dict of columns, as rows of text."""
    rows: Iterable[tuple[Any, ...]]
    if isinstance(native, Mapping):
        if len(set(map(len, native.values()))) > 1:
            raise InputError(Text("these columns have different lengths"))
        names, dtypes, rows = list(map(str, native)), [None] * len(native), zip(*native.values(), strict=True)
    else:
        frame = _wrapped(native)
        schema = frame.collect_schema()
        names, dtypes, rows = schema.names(), schema.dtypes(), _fetched(frame.head(MOST_ROWS + 1))
        if nw.dependencies.is_pandas_like_dataframe(native) and names and (across := native.columns.name) is not None:
            names[0] = f"{names[0].strip()}\\{across}"  # as `crosstab` and `pivot` name their two variables
    listed = [TextRow(1, names, is_ruled=True)]
    for number, row in enumerate(rows, 2):
        if number > MOST_ROWS + 1:
            hint = Text("the limit is {limit} rows", limit=MOST_ROWS)
            raise InputError(Text("this table is too large"), hint, Place(FRAME, number))
        values = list(map(_exact, row, dtypes))
        for column, value in enumerate(values[1:] if exact_floats else (), 2):
            if isinstance(value, float):
                try:
                    as_quantity(float(value))
                except InputError as error:
                    raise error.at(Place(FRAME, number, column)) from None
        listed.append(TextRow(number, list(map(_text, values))))
    return Grid(FRAME, listed)


class FrameRows:
    decimal_comma = False
    blank_rows = 0

    def __init__(self, native: Any) -> None:
        self.name: Text | str = Text("the data frame")
        self.frame = _wrapped(native)
        schema = self.frame.collect_schema()
        named = [(label_of(tidy(own)), own) for own in schema if tidy(own)]
        require_distinct((name, Place(FRAME, 1, at)) for at, (name, _) in enumerate(named, 1))
        self._own = dict(named)
        self._dtypes = {name: schema[own] for name, own in named}
        self.columns: Sequence[str] = list(self._own)

    def groups(self, columns: Sequence[str], most: int | None = None) -> Iterator[Groups]:
        keys, dtypes = [self._own[name] for name in columns], [self._dtypes[name] for name in columns]
        count = nw.generate_temporary_column_name(8, keys)
        grouped = self.frame.select(*keys).group_by(*keys, drop_null_keys=False).agg(nw.len().alias(count))
        rows = _fetched(grouped if most is None else grouped.head(most + 1))
        found = [(tuple(map(_text, map(_exact, row, dtypes))), int(row[-1])) for row in rows]
        yield sorted(found)  # engines return groups in any order

    def has_labels(self, column: str) -> bool:
        return self._dtypes[column] in (*_TEXT, nw.Boolean, nw.Object)

    def has_figures(self, column: str) -> bool:
        return bool(self._dtypes[column].is_numeric())

    def is_text(self, column: str) -> bool:
        return self._dtypes[column] in _TEXT

    def place(self, column: str, cell: str) -> Place | None:
        return None

    def remarks(self) -> list[Text]:
        return []

    def whole(self) -> Sequence[Sequence[str]]:
        return ()
