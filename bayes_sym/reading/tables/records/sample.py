"""What the first rows show: which columns hold numbers, and which only name the rows."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, compress, pairwise
from math import prod

from ..cells import is_missing
from ..numbers import magnitude
from ..totals import Vector
from .observations import Groups, Observations

MANY_ROWS = 50  # in more, dates or codes that never repeat name the rows
_ID = re.compile(
    r"|(?:.*[ _.-])?(?:(?i:u?u?id|index|key|no\.?|name))|\w+[a-z]I[Dd]|(?i:#|nr\.?|row ?names?|unnamed: 0|obs)"
    r"|.*[编編序学學工座考账帳][号號]|.*姓名|名字"
)
_PERSON = re.compile(r"student|pupil|patient|person|subject|respondent|学生|患者", re.IGNORECASE)


class Sample(Observations):
    """Where it holds all the rows, and some were dropped, it is counted in their place."""

    def __init__(self, rows: Observations, missing: Collection[str]) -> None:
        self.rows, self.missing, self.faults = rows, missing, rows.faults
        self.cells = dict(rows.sample)
        self._numbers: dict[str, Vector | None] = {}
        self._ids: dict[str, bool] = {}
        self._worded: set[str] = set()

    def drop(self, rows: Collection[int]) -> None:
        if rows:
            kept = [at not in rows for at in range(len(self))]
            self.cells = {name: list(compress(cells, kept)) for name, cells in self.cells.items()}
            self._numbers, self._ids, self._worded = {}, {}, set()

    def groups(self, columns: Sequence[str], most: int | None = None) -> Iterable[Groups]:
        return [Counter(zip(*(self.cells[name] for name in columns), strict=True)).items()]

    def __len__(self) -> int:
        return len(next(iter(self.cells.values()), ()))

    def numbers(self, name: str) -> Vector | None:
        """The column's magnitudes, if most of it is numbers. A stray word, like a missing cell, is None."""
        if name not in self._numbers:
            cells = [cell for cell in set(self.cells[name]) if not is_missing(cell, self.missing)]
            found = {cell: magnitude(cell, self.rows.decimal_comma) for cell in cells if not cell[:1].isalpha()}
            numbers = list(map(found.get, self.cells[name]))
            words = {cell for cell in cells if found.get(cell) is None}
            is_numeric = len(numbers) - numbers.count(None) > sum(cell in words for cell in self.cells[name])
            self._numbers[name] = numbers if is_numeric else None
            if words:
                self._worded.add(name)
        return self._numbers[name]

    def has_words(self, name: str) -> bool:
        return not self.numbers(name) or name in self._worded

    def has_labels(self, name: str) -> bool:
        """Whether a word could be one of its values. 1st is a label as well as a number."""
        return self.has_words(name) or any(cell[:1].isdigit() and cell[-1].isalpha() for cell in self.cells[name])

    def has_a_number(self, name: str) -> bool:
        return bool(self.numbers(name)) or any(cell[:1].isdigit() for cell in self.cells[name])

    def is_code(self, name: str) -> bool:
        """Whether its values recur, as those of a class or a year do."""
        return 2 * len(set(self.cells[name])) <= len(self)

    def outline(self) -> str | None:
        """The first column, if blanks under each label seem to repeat it, as where merged cells were exported."""
        name, last = next((name for name in self.rows.columns if not self.is_id(name)), ""), self.rows.columns[-1]
        cells = self.cells[name] if name not in ("", last, *self.rows.nulls) else [""]
        labels = list(filter(None, cells))
        if not cells[0] or all(cells) or len(set(labels)) < 2 or any(a and a == b for a, b in pairwise(cells)):
            return None
        filled = [labels[count - 1] for count in accumulate(map(bool, cells))]
        others = [self.cells[other] for other in self.rows.columns if other != name and not self.numbers(other)]
        is_grouped = self.numbers(last) and others and len(set(zip(filled, *others, strict=True))) == len(self)
        is_sorted = len(labels) == len(set(labels)) and 3 * cells.count("") >= len(self)
        return name if is_grouped or is_sorted else None

    def rises(self, name: str) -> bool:
        numbers = [number for number in self.numbers(name) or () if number is not None]
        return len(numbers) > 2 and all(low < high for low, high in pairwise(numbers))

    def is_unique(self, names: Iterable[str]) -> bool:
        columns = (["" if is_missing(cell, self.missing) else cell for cell in self.cells[name]] for name in names)
        return len(set(zip(*columns, strict=True))) == len(self)

    def is_dense(self, names: Iterable[str]) -> bool:
        """Whether the rows have at least half of all the combinations of these columns' values."""
        return prod(len(set(self.cells[name])) for name in names) <= 2 * len(self)

    def runs(self, name: str) -> bool:
        """Whether the column runs 1, 2, 3, … or p1, p2, p3, …. A longer run may start anywhere."""
        cells = self.cells[name]
        if len(cells) < 3 or not (start := re.fullmatch(r"(\D*)(\d{1,18})(\.0|\D*)", cells[0])):
            return False
        before, first, after = start.groups()
        numbers = (str(int(first) + at) for at in range(len(cells)))
        is_run = all(
            cell in (before + number + after, before + number.zfill(len(first)) + after)
            for cell, number in zip(cells, numbers, strict=True)
        )
        return is_run and (int(first) < 2 or len(cells) > 5 or bool(before))

    def counts_up(self, name: str) -> bool:
        return self.runs(name) and self.cells[name][0] in ("0", "1")

    def is_named_id(self, name: str) -> bool:
        is_named = _ID.fullmatch(name) or (_PERSON.fullmatch(name) and not self.numbers(name))
        return bool(is_named) and self.is_unique([name])

    def is_id(self, name: str) -> bool:
        if name not in self._ids:
            is_code = len(self) > MANY_ROWS and not self.numbers(name) and re.search(r"\d", self.cells[name][0])
            self._ids[name] = self.is_named_id(name) or self.runs(name) or bool(is_code and self.is_unique([name]))
        return self._ids[name]
