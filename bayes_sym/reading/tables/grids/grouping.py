"""The rows of a long CSV file, grouped by Polars. It judges none of them: one real row stands for each group."""

import re
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TextIO

import polars as pl

from .grid import Counted, TextRow

PIECE = 1 << 21  # characters
TAIL = 1 << 14  # left in order, as a note or a total is told by standing at the end
WORKERS = 2
MOST_GROUPS = 100_000  # that are held back, to be merged with those of later pieces
_PADDED_QUOTE = re.compile(r' "(?<![^,;\t|\n ] ")')  # Python skips the space before it, and Polars does not


class Grouping:
    """Plain rows are grouped by `keys`. A blank row, a note or a second header is odd, and grouped by all its cells."""

    def __init__(self, separator: str, header: TextRow, start: Sequence[TextRow], keys: Sequence[int]) -> None:
        self.separator, self.keys = separator, list(map(str, keys))
        self.names = list(map(str, range(max(len(row.cells) for row in (header, *start)))))
        named, first = header.filled, min(row.filled[0] for row in (header, *start) if row.filled)
        # An odd row shows in any column but the first, so the one with the fewest blanks is watched.
        fullness = {at: (sum(bool(row.cell(at)) for row in start), at in keys) for at in named if at > first}
        watched = max(fullness, key=fullness.__getitem__, default=first)
        cells = [pl.col(name).fill_null("").str.strip_chars() for name in self.names]
        strays = [cell != "" for at, cell in enumerate(cells) if at != first and at not in named]
        self.is_odd = pl.any_horizontal(cells[watched].is_in(["", header.cells[watched].strip()]), *strays)
        self.shows_in_groups = watched in keys and not strays

    def counted(self, text: str, file: TextIO) -> Generator[Counted, None, str]:
        """The groups of this text and of the file after it. Returns the text that is left to be read row by row."""
        pending: deque[tuple[str, Future[pl.DataFrame | None]]] = deque()
        held: list[pl.DataFrame] = []
        with ThreadPoolExecutor(WORKERS) as pool:
            while True:
                while len(pending) <= WORKERS and (end := _end_of_rows(text)):
                    piece, text = text[:end], text[end:] + file.read(PIECE)
                    pending.append((piece, pool.submit(self._grouped, piece)))
                if not pending or (groups := pending[0][1].result()) is None:
                    break
                pending.popleft()
                held.append(groups)
                if sum(map(len, held)) > 2 * MOST_GROUPS:
                    held = [self._merged(held)]
                    if len(held[0]) > MOST_GROUPS:
                        yield from self._rows(held.pop())
        if held:
            yield from self._rows(self._merged(held))
        return "".join(piece for piece, _ in pending) + text

    def _grouped(self, text: str) -> pl.DataFrame | None:
        """None if Polars and Python's reader could cut these rows differently."""
        if "\0" in text or self.separator == " " or ('"' in text and _PADDED_QUOTE.search(text)):
            return None
        data = f"{self.separator.join(self.names)}\n{text}".encode()
        try:
            rows = pl.read_csv(data, separator=self.separator, infer_schema=False).lazy().with_columns(rows=1)
        except pl.exceptions.PolarsError:
            return None
        if self.shows_in_groups and (groups := self._by(rows, self.keys).collect()).filter(self.is_odd).is_empty():
            return groups
        return self._merged([rows])

    def _merged(self, frames: Sequence[pl.DataFrame | pl.LazyFrame]) -> pl.DataFrame:
        rows = pl.concat(frame.lazy().cast({"rows": pl.Int64}) for frame in frames)
        plain, odd = self._by(rows.filter(~self.is_odd), self.keys), self._by(rows.filter(self.is_odd), self.names)
        return pl.concat([plain, odd]).collect()

    def _by(self, rows: pl.LazyFrame, keys: Sequence[str]) -> pl.LazyFrame:
        others = [pl.col(name).first() for name in self.names if name not in keys]
        return rows.group_by(keys).agg(*others, pl.sum("rows")).select(*self.names, "rows")

    def _rows(self, groups: pl.DataFrame) -> Iterator[Counted]:
        groups = groups.sort(self.keys)  # so that values come in the same order each time
        return zip(groups.select(self.names).fill_null("").iter_rows(), groups["rows"], strict=True)


def _end_of_rows(text: str) -> int:
    """Where the last whole row before the tail ends."""
    end = text.rfind("\n", 0, -TAIL) + 1
    quotes = text.count('"', 0, end) if '"' in text else 0
    while quotes % 2:
        before, end = end, text.rfind("\n", 0, text.rfind('"', 0, end)) + 1
        quotes -= text.count('"', end, before)
    return end
