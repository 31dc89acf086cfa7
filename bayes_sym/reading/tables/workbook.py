"""One sheet of an xlsx file."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime, time
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from ...language import InputError, Joined, Place, Text
from ..line import suggestion
from .cells import stored_number
from .grid import Grid, TextRow

MOST_UNPACKED = 50_000_000  # bytes
MOST_SHEET_ROWS = 1_048_576
MOST_SHEET_CELLS = 20_000_000  # blank ones included
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="(([A-Z]{1,3})\d{1,7}:\2\d{1,7})"')
_LITERALS = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]')


class Sheet(Grid):
    has_gaps = True

    def __init__(self, path: Path, name: str, wanted: str | None) -> None:
        super().__init__(str(path), name=name)
        self.path = path
        with self._guarded(), zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise self._too_large(Text("the limit is {limit} bytes unpacked; save it as CSV", limit=MOST_UNPACKED))
            with self._book() as book:
                sheet = self._chosen(book, wanted)
                # A workbook that is read a row at a time does not list its merged cells.
                merged = _MERGED.findall(archive.read(sheet._worksheet_path))
                self._rows = list(self._read(sheet, [range_boundaries(span.decode()) for span, _ in merged]))
        if merged:
            self.remarks.append(Text("A cell that is merged down several rows counts for each."))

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

    def _read(self, sheet: Any, merged: list[tuple[int, int, int, int]]) -> Iterator[TextRow]:
        starts: dict[int, list[tuple[int, int]]] = {}
        for column, top, _, bottom in merged:
            starts.setdefault(top, []).append((column - 1, bottom))
        carried: dict[int, tuple[str, int]] = {}
        count, results = 0, None
        with ExitStack() as stack:
            for number, row in enumerate(sheet.rows, 1):
                count += len(row) + (max(carried) if carried else 0)
                if number > MOST_SHEET_ROWS or count > MOST_SHEET_CELLS:
                    raise self._too_large(Text("the limit is {limit} cells; save it as CSV", limit=MOST_SHEET_CELLS))
                if any(cell.data_type == "f" for cell in row):
                    results = results or enumerate(stack.enter_context(self._book(values=True))[sheet.title].rows, 1)
                    row = self._worked_out(row, next(found for at, found in results if at == number))
                cells = [text_of(cell.value, cell.number_format) if cell.value is not None else "" for cell in row]
                carried = {at: held for at, held in carried.items() if held[1] >= number}
                for at, (text, _) in carried.items():
                    cells += [""] * (at + 1 - len(cells))
                    cells[at] = text
                carried.update((at, (cells[at], end)) for at, end in starts.get(number, ()) if at < len(cells))
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    yield TextRow(number, cells)

    def _worked_out(self, formulas: Any, results: Any) -> Any:
        for formula, result in zip(formulas, results, strict=True):
            if formula.data_type == "f" and result.value is None and result.data_type == "n":
                hint = Text("open the file in a spreadsheet program and save it")
                place = Place(self.file, formula.row, formula.column)
                raise InputError(Text("this cell's formula has no stored value"), hint, place)
        return results


def text_of(value: object, number_format: str | None) -> str:
    """A cell's stored value. Its format chooses the spelling only where that loses nothing."""
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    plain, shape = stored_number(value), _LITERALS.sub("", number_format or "").partition(";")[0]
    if not (fixed := re.fullmatch(r"[#,0]*0(?:\.(0*)(#*))?\s*(%?)[_) ]*", shape)):
        return plain
    number, places = Decimal(plain).scaleb(2 if fixed[3] else 0), len(fixed[1] or "")
    spellings = (f"{number:.{count}f}" for count in range(places, places + len(fixed[2] or "") + 1))
    return next((text + fixed[3] for text in spellings if Decimal(text) == number), plain)
