"""The rows of a long CSV file, grouped by Polars. It judges none of them: a row stands for each group."""

import re
from collections.abc import Iterator, Sequence

import polars as pl

from .grid import Counted, TextRow

MOST_GROUPS = 100_000  # that are held at once


class Grouping:
    def __init__(self, separator: str, header: TextRow, width: int, first: int, keys: Sequence[int]) -> None:
        self.separator = separator
        self.names = [f"c{at}" for at in range(width)]
        self.groups: list[pl.DataFrame] = []
        cells = [pl.col(name) for name in self.names]
        named, last = header.filled, header.filled[-1]
        # What may be no record is kept apart: a cell alone, a cell under no name, or the header again.
        is_alone = pl.all_horizontal(True, *(_is_blank(cells[at]) for at in named if at > first))
        self.keys = [
            *(cells[at].alias(f"key{at}") for at in keys),
            pl.when(is_alone).then(cells[first].fill_null("")).alias("alone"),
            (cells[last] == header.cells[last]).alias("header"),
            *(_is_blank(cells[at]).alias(f"stray{at}") for at in range(width) if at != first and at not in named),
        ]

    def add(self, text: str) -> bool:
        """Count these rows, unless Polars and Python's reader could cut them differently."""
        if "\0" in text or self.separator == " " or (' "' in text and re.search(r'(?m)(?:^|[,;\t|]) +"', text)):
            return False
        data = f"{self.separator.join(self.names)}\n{text}".encode()
        try:
            rows = pl.read_csv(data, separator=self.separator, infer_schema=False)
        except pl.exceptions.PolarsError:
            return False
        self.groups = [self._merged(pl.concat([*self.groups, self._merged(rows, pl.len())]), pl.sum("rows"))]
        return True

    def _merged(self, rows: pl.DataFrame, count: pl.Expr) -> pl.DataFrame:
        merged = (
            rows.lazy().group_by(self.keys, maintain_order=True).agg(pl.last(*self.names), rows=count.cast(pl.Int64))
        )
        return merged.select(*self.names, "rows").collect()

    @property
    def is_full(self) -> bool:
        return self.groups[0].height > MOST_GROUPS

    def taken(self) -> Iterator[Counted]:
        while self.groups:
            groups = self.groups.pop()
            yield from zip(groups.select(self.names).fill_null("").iter_rows(), groups["rows"], strict=True)


def _is_blank(cell: pl.Expr) -> pl.Expr:
    return cell.fill_null("").str.strip_chars() == ""
