"""`Problem.from_table` and `Problem.from_records`."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..problem.sheet import Sheet
from ..reading.names.scope import Scope
from ..reading.statements.tables import HeldLine
from ..reading.syntax.line import Line
from ..reading.tables.frames import FrameRows, frame_grid
from ..reading.tables.options import FRAME, Options
from .python_facts import read_facts


def table_sheet(
    frame: Any,
    header: str | None = None,
    *facts: Any,
    totals: bool | str | None = True,
    normalise: bool = False,
    transposed: bool = False,
) -> tuple[Sheet, Scope]:
    """`header` is what would follow `as`. The options are those of `table:`."""
    options = _options("table:", totals, normalise=normalise, transposed=transposed)
    if header is not None:
        options.take("as", header)
    return read_facts(facts, HeldLine(*options.line).holding(frame_grid(frame, is_table=True), options))


def records_sheet(
    frame: Any,
    *facts: Any,
    weight: bool | str | None = True,
    missing: Iterable[object] | str | None = None,
    totals: bool | str | None = True,
    transposed: bool = False,
) -> tuple[Sheet, Scope]:
    """The options are those of `records:`. A null is always missing."""
    options = _options("records:", totals, transposed=transposed)
    if weight is not True:
        options.weight = str(weight) if _is_on(weight) else ""
    if missing is not None:
        options.missing = ("", *map(str, [missing] if isinstance(missing, str) else missing))
    rows = frame_grid(frame, is_table=False) if transposed or isinstance(frame, Mapping) else FrameRows(frame)
    return read_facts(facts, HeldLine(*options.line).holding(rows, options))


def _options(keyword: str, totals: bool | str | None, **flags: Any) -> Options:
    options = Options(Line(keyword, FRAME), **flags)
    if totals is not True:
        options.take("totals", str(totals) if _is_on(totals) else "none")
    return options


def _is_on(option: bool | str | None) -> bool:
    return option is not None and option is not False and str(option).lower() != "none"
