"""One sheet of an xlsx file."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, time
from decimal import Decimal
from itertools import islice, product
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from ....language import InputError, Joined, Place, Text
from ...syntax.line import suggestion
from ..numbers import read_amount, stored_number
from .grid import Grid, TextRow

MOST_UNPACKED = 50_000_000  # bytes
MOST_SHEET_ROWS = 1_048_576
MOST_SHEET_CELLS = 20_000_000  # blank ones included
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_NOT_CALCULATED = re.compile(rb'<[\w:]*[cC]alcPr [^>]*(?:fullCalcOnLoad="(?:1|true)"|calcCompleted="(?:0|false)")')
_LITERALS = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')


class Worksheet(Grid):
    def __init__(self, path: Path, name: str, wanted: str | None) -> None:
        super().__init__(str(path), name=name)
        self.path, self._cells = path, 0
        with self._guarded(), zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise self._too_large(Text("the limit is {limit} bytes unpacked; save it as CSV", limit=MOST_UNPACKED))
            with self._book() as book:
                sheet = self._chosen(book, wanted)
                # openpyxl lists no merged cells when it reads a row at a time, and invents the flag if it is absent.
                xml = archive.read(sheet._worksheet_path)
                settings = [archive.read(part) for part in archive.namelist() if part.endswith("workbook.xml")]
                rows = self._read(sheet, is_stale=any(map(_NOT_CALCULATED.search, [*settings, xml])))
            self._spread(rows, [range_boundaries(span.decode()) for span in _MERGED.findall(xml)])
        self._rows = [TextRow(number, rows.get(number, [""])) for number in range(1, max(rows, default=0) + 1)]
        if self.merged:
            self.remarks.append(Text("A merged cell counts for each cell that it covers."))

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        except InputError:
            raise
        except Exception:  # openpyxl has no error class of its own for a damaged file
            cause = Text("this file is not an xlsx workbook, or is damaged")
            raise InputError(cause, Text("save it as CSV, TSV, Markdown or xlsx"), Place(self.file)) from None

    def _too_large(self, hint: Text) -> InputError:
        return InputError(Text("this workbook is too large"), hint, Place(self.file))

    @contextmanager
    def _book(self, values: bool = False) -> Iterator[Any]:
        with (
            self.path.open("rb") as file,
            closing(openpyxl.load_workbook(file, read_only=True, data_only=values, keep_links=False)) as book,
        ):
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # the size that a file declares is often wrong
            yield book

    def _chosen(self, book: Any, wanted: str | None) -> Any:
        sheets = {sheet.title.strip(): sheet for sheet in book.worksheets}
        if wanted is not None and wanted not in sheets:
            raise InputError(Text("there is no sheet {name}", name=wanted), suggestion(wanted, sheets))
        if wanted is None:
            used = [
                title
                for title, sheet in sheets.items()
                if sheet.sheet_state == "visible"
                and any(value is not None for row in islice(sheet.values, 1000) for value in row)
            ]
            wanted, *others = used or list(sheets)
            if others:
                self.remarks.append(Text("Sheets not read: {names}.", names=Joined(others)))
        self.remarks.insert(0, Text("The sheet is {name}.", name=wanted))
        return sheets[wanted]

    def _count(self, cells: int, row: int) -> None:
        self._cells += cells
        if row > MOST_SHEET_ROWS or self._cells > MOST_SHEET_CELLS:
            raise self._too_large(Text("the limit is {limit} cells; save it as CSV", limit=MOST_SHEET_CELLS))

    def _read(self, sheet: Any, is_stale: bool) -> dict[int, list[str]]:
        rows, results = {}, None
        with ExitStack() as stack:
            for number, row in enumerate(sheet.rows, 1):
                self._count(len(row), number)
                if any(cell.data_type == "f" for cell in row):
                    results = results or enumerate(stack.enter_context(self._book(values=True))[sheet.title].rows, 1)
                    row = self._worked_out(row, next(found for at, found in results if at == number), is_stale)
                cells = [text_of(cell.value, cell.number_format) if cell.value is not None else "" for cell in row]
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    rows[number] = cells
        return rows

    def _worked_out(self, formulas: Any, results: Any, is_stale: bool) -> Any:
        for formula, result in zip(formulas, results, strict=True):
            if formula.data_type == "f" and (is_stale or (result.value is None and result.data_type == "n")):
                hint = Text("open the file in a spreadsheet program, recalculate it and save it")
                place = Place(self.file, formula.row, formula.column)
                raise InputError(Text("this cell's formula has not been calculated"), hint, place)
        return results

    def _spread(self, rows: dict[int, list[str]], merged: list[tuple[int, int, int, int]]) -> None:
        """Copy each merged cell to those that it covers, unless it is a title, or only makes its column wider."""
        used = {at for cells in rows.values() for at, cell in enumerate(cells) if cell} if merged else set()
        alone = {number for number, cells in rows.items() if sum(map(bool, cells)) == 1}
        for left, top, right, bottom in merged:
            text = "".join(rows.get(top, [])[left - 1 : left])
            if not text or (right > left and top in alone):
                continue
            self._count(right * (bottom - top + 1), bottom)
            for number, at in product(range(top, bottom + 1), used.intersection(range(left - 1, right))):
                if (number, at) != (top, left - 1):
                    cells = rows.setdefault(number, [])
                    cells += [""] * (at + 1 - len(cells))
                    cells[at] = text
                    self.merged.add(Place(self.file, number, at + 1))


def text_of(value: object, number_format: str | None) -> str:
    """A cell's stored value. Its format chooses the spelling only where that loses nothing."""
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    plain, shape = stored_number(value), _LITERALS.sub("", number_format or "").partition(";")[0]
    if re.search(r"[?#0]/[?#\d]", shape) and (figure := read_amount(plain, False)):
        return figure.value.text or str(figure.value.value)
    if not (fixed := re.fullmatch(r"[#,0]*0(?:\.(0*)(#*))?\s*(%?)[_) ]*", shape)):
        return plain
    number, places = Decimal(plain).scaleb(2 if fixed[3] else 0), len(fixed[1] or "")
    spellings = (f"{number:.{count}f}" for count in range(places, places + len(fixed[2] or "") + 1))
    return next((text + fixed[3] for text in spellings if Decimal(text) == number), plain)
