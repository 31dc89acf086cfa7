"""Data frames, through narwhals. Records are grouped on the frame's engine, and only a sample and counts come back."""

import struct
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from numbers import Number
from typing import Any

import narwhals as nw

from ...conversion import as_quantity
from ...language import InputError, Place, Text
from ...problem.spelling import quoted
from .cells import label_of, tidy
from .grids.grid import Grid, TextRow
from .grids.headers import require_distinct
from .options import FRAME
from .records.observations import Groups, Observations, sample_size
from .summaries.body import MOST_ROWS

_UNKNOWN = "__UNKNOWN_CATEGORIES__"  # Dask's only category, where it has not looked for them


class _Frame:
    """A frame whose columns are known by their places, as an engine may misread a name with a dot in it."""

    frame: Any

    def __init__(self, native: Any) -> None:
        native = _flattened(native)
        frame = nw.from_native(native, pass_through=True)
        if not isinstance(frame, nw.DataFrame | nw.LazyFrame):
            hint = Text("pass a pandas, Polars, DuckDB or Dask frame; for a file, use a table: or records: line")
            raise InputError(Text("{kind} is not a data frame", kind=type(native).__name__), hint)
        self.names = frame.collect_schema().names()
        own = {name: f"c{at}" for at, name in enumerate(self.names)}
        if frame.implementation is nw.Implementation.DUCKDB:
            self.frame = nw.from_native(native.project(", ".join(f"{quoted(name)} AS {own[name]}" for name in own)))
        else:
            self.frame = frame.rename(own)
        dtypes = self.frame.collect_schema().dtypes()
        if frame.implementation.is_pandas_like() or frame.implementation.is_dask():
            # Their own dtypes also know the categories that are in no order, and what type those have.
            dtypes = list(native.dtypes)
        self.categories = [getattr(dtype, "categories", ()) for dtype in dtypes]
        self.kinds = [str(getattr(c, "dtype", dtype)).lower() for c, dtype in zip(self.categories, dtypes, strict=True)]

    def fetched(self, frame: Any, places: Iterable[int]) -> list[list[Any]]:
        """The rows of a frame that starts with these columns."""
        if frame.implementation is nw.Implementation.DUCKDB:
            rows = frame.to_native().fetchall()  # collecting would need pyarrow
        else:
            rows = (frame.collect() if isinstance(frame, nw.LazyFrame) else frame).iter_rows()
        kinds = [*(self.kinds[at] for at in places), ""]
        return [list(map(_exact, row, kinds)) for row in rows]

    def head(self, count: int) -> list[list[Any]]:
        return self.fetched(self.frame.head(count), range(len(self.names)))


def _flattened(native: Any) -> Any:
    """A pandas frame with the labels of its index as columns, and text for the names of its columns."""
    if nw.dependencies.is_pandas_like_series(native):
        is_sizes = native.name is None and None not in native.index.names and native.dtype.kind in "iu"
        native = native.to_frame("counts") if is_sizes else native.to_frame()  # as groupby().size() gives them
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


def _exact(value: Any, kind: str = "") -> Any:
    """A float as the shortest decimal that its own precision gives, and None for every kind of null."""
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, Number) and value != value:
        return None
    if isinstance(value, Number) and kind == "float32":
        shorter = (float(f"{value:.{digits}g}") for digits in range(1, 10))
        return next(short for short in shorter if struct.pack("f", short) == struct.pack("f", value))
    return value


def _text(value: Any) -> str:
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0")
    return "" if value is None else str(value)


def frame_grid(native: Any, is_table: bool) -> Grid:
    """A small frame, or a dict of columns, as rows of text."""
    if isinstance(native, Mapping):
        if len(set(map(len, native.values()))) > 1:
            raise InputError(Text("these columns have different lengths"))
        names, rows = list(map(str, native)), [list(map(_exact, row)) for row in zip(*native.values(), strict=True)]
    else:
        frame = _Frame(native)
        names, rows = frame.names, frame.head(MOST_ROWS + 1)
        if nw.dependencies.is_pandas_like_dataframe(native) and names and (across := native.columns.name) is not None:
            names[0] = f"{names[0].strip()}\\{across}"  # as `crosstab` and `pivot` name their two variables
    if len(rows) > MOST_ROWS:
        hint = Text("the limit is {limit} rows", limit=MOST_ROWS)
        raise InputError(Text("this table is too large"), hint, Place(FRAME, MOST_ROWS + 2))
    listed = [TextRow(1, names, is_ruled=True)]
    for number, row in enumerate(rows, 2):
        for column, value in enumerate(row[1:] if is_table else (), 2):
            if isinstance(value, float):
                try:
                    as_quantity(float(value))
                except InputError as error:
                    raise error.at(Place(FRAME, number, column)) from None
        listed.append(TextRow(number, list(map(_text, row))))
    grid = Grid(FRAME, listed)
    grid.has_nulls = any(value is None for row in rows for value in row)
    return grid


class FrameRows(Observations):
    def __init__(self, native: Any) -> None:
        self.name = Text("the data frame")
        self._frame = frame = _Frame(native)
        names = [label_of(tidy(name)) for name in frame.names]
        require_distinct((name, Place(FRAME, 1, at)) for at, name in enumerate(names, 1) if name)
        self._places = {name: at for at, name in enumerate(names)}
        self.columns = list(filter(None, names))
        self.nulls: set[str] = set()
        self.faults: dict[str, InputError] = {}
        self.categories = {
            name: [_text(_exact(value, frame.kinds[at])) for value in frame.categories[at] if value != _UNKNOWN]
            for name, at in self._places.items()
        }
        rows = frame.head(sample_size(len(names)))
        for name, at in self._places.items():
            if any(isinstance(row[at], Collection) and not isinstance(row[at], str | bytes | tuple) for row in rows):
                cause = Text("the column {name} holds lists or records, not single values", name=name)
                self.faults[name] = InputError(cause, Text("give each value a row or a column of its own"))
        self.is_whole = len(rows) < sample_size(len(names))
        self.sample = {name: [tidy(self._cell(name, row[at])) for row in rows] for name, at in self._places.items()}

    def _cell(self, name: str, value: Any) -> str:
        if value is None:
            self.nulls.add(name)
        return _text(value)

    def groups(self, columns: Sequence[str], most: int | None = None) -> Iterator[Groups]:
        places = [self._places[name] for name in columns]
        keys = [f"c{at}" for at in places]
        grouped = self._frame.frame.select(*keys).group_by(*keys, drop_null_keys=False).agg(nw.len().alias("count"))
        rows = self._frame.fetched(grouped if most is None else grouped.head(most + 1), places)
        yield sorted((tuple(map(self._cell, columns, row)), int(row[-1])) for row in rows)  # engines keep no order
