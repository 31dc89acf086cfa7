"""`Problem.from_table` and `Problem.from_records`."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..problem.sheet import Sheet
from ..reading.scope import Scope
from ..reading.tables.cells import MISSING
from ..reading.tables.frames import FRAME, FrameRows, frame_grid
from ..reading.tables.options import Options
from ..reading.tables.statements import HeldLine
from .problem import read_facts


def table_sheet(
    frame: Any,
    header: str | None = None,
    *facts: Any,
    totals: bool | str | None = True,
    normalise: bool = False,
    transposed: bool = False,
) -> tuple[Sheet, Scope]:
    """`header` is what would follow `as`. The options are those of `table:`."""
    options = Options(header=header, has_totals=_is_on(totals), normalise=normalise, transposed=transposed)
    return read_facts(facts, HeldLine("table:", FRAME).holding(frame_grid(frame), options))


def records_sheet(
    frame: Any,
    *facts: Any,
    weight: bool | str | None = True,
    missing: Iterable[object] | str = MISSING,
    totals: bool | str | None = True,
    transposed: bool = False,
) -> tuple[Sheet, Scope]:
    """The options are those of `records:`. A null is always missing."""
    options = Options(
        weight=None if weight is True else str(weight) if _is_on(weight) else "",
        missing=("", *map(str, [missing] if isinstance(missing, str) else missing)),
        has_totals=_is_on(totals),
        transposed=transposed,
    )
    rows = frame_grid(frame, exact_floats=False) if transposed or isinstance(frame, Mapping) else FrameRows(frame)
    return read_facts(facts, HeldLine("records:", FRAME).holding(rows, options))


def _is_on(option: bool | str | None) -> bool:
    return option is not None and option is not False and str(option).lower() != "none"
