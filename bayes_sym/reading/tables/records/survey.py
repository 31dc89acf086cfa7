"""What has been counted so far in some observations, so that they are read as few times as can be."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ....language import InputError, Text
from .observations import Groups, Observations

MOST_VALUES = 20_000  # distinct cells in a column that a task uses
MOST_KEPT = 200_000  # cells in the keys of one grouping that is kept


class Survey:
    def __init__(self, rows: Observations) -> None:
        self.rows = rows
        self.cells: dict[str, Counter[str] | InputError] = dict(rows.faults)
        self._kept: list[tuple[Sequence[str], Counter[tuple[str, ...]]]] = []

    def cover(self, columns: Iterable[str]) -> None:
        """Find each column's distinct cells: all in one reading if their groups are few, and otherwise by halves."""
        wanted = [name for name in dict.fromkeys(columns) if not isinstance(self.cells.get(name), InputError)]
        if all(name in self.cells for name in wanted):
            return
        most = MOST_VALUES if len(wanted) == 1 else MOST_KEPT // len(wanted)
        counts: Counter[tuple[str, ...]] = Counter()
        for batch in self.rows.groups(wanted, most):
            for key, count in batch:
                counts[key] += count
            if max(len(counts), len(batch)) > most:
                break
        else:
            self._keep(wanted, counts)
            return
        if len(wanted) == 1:
            self.cells[wanted[0]] = _too_many_values(wanted[0])
        else:
            self._cover_apart([name for name in wanted if name not in self.cells], wanted, counts)

    def _cover_apart(self, left: list[str], tried: Sequence[str], counts: Counter[tuple[str, ...]]) -> None:
        """The column with the most distinct cells so far is the likely cause."""
        spread = dict(zip(tried, map(len, map(set, zip(*counts, strict=True))), strict=True))
        left.sort(key=spread.__getitem__)
        cut = len(left) - 1 if len(left) < 16 else len(left) // 2
        self.cover(left[:cut])
        self.cover(left[cut:])

    def _keep(self, columns: Sequence[str], counts: Counter[tuple[str, ...]]) -> None:
        self._kept = [*self._kept[-3:], (columns, counts)]
        for at, name in enumerate(columns):
            cells: Counter[str] = Counter()
            for key, count in counts.items():
                cells[key[at]] += count
            self.cells[name] = cells if len(cells) <= MOST_VALUES else _too_many_values(name)

    def groups(self, columns: Sequence[str]) -> Iterator[Groups]:
        for kept, counts in self._kept:
            if set(kept).issuperset(columns):
                places = list(map(kept.index, columns))
                return iter([[(tuple(key[at] for at in places), count) for key, count in counts.items()]])
        return iter(self.rows.groups(columns))


def _too_many_values(name: str) -> InputError:
    hint = Text("the limit is {limit}; round the column, or group its values", limit=MOST_VALUES)
    return InputError(Text("the column {name} has too many distinct values", name=name), hint)
