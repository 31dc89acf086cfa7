"""A typist saves random counts in the ways that people do. Each file gives the true value, or is refused."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from reading.tables.saving import as_csv, as_markdown, as_xlsx

from bayes_sym import InputError

WORDS = [
    (["Sky", "rain", "wind", "sun", "fog"], ["Day", "ran", "rested", "swam"]),
    (["天气", "下雨", "刮风", "晴天", "有雾"], ["活动", "跑步", "休息", "游泳"]),
]
TOTALS = ["Total", "Row Total", "Σ", "合计", "小计", "Overall", "All", "Sum", "base", "Everyone", "n", "大家"]
WEIGHTS = ["n", "Freq", "Counts", "size", "len", "count(*)", "人数", "数量", "march", "value", "Weight"]


def spelled(chance, count, total):
    """A count, or with a total its share."""
    if total is None:
        return chance.choice([count, count, f"{count}.0", f" {count} ", f"${count}$", f"{count:,}"])
    share = Fraction(count, total)
    return chance.choice(
        [
            f"{count}/{total}",
            f"$\\frac{{{count}}}{{{total}}}$",
            f"\\({count}/{total} = {float(share):.3f}\\)",
            f"{count}/{total} ≈ {float(share):.1%}",
            repr(float(share)),
        ]
    )


def two_way(chance, down, across, counts):
    total = chance.choice([None, None, counts.total()])
    grid = [[row, *(counts[row, column] for column in across[1:])] for row in down[1:]]
    header = [f"{down[0]}\\{across[0]}", *across[1:]]
    if chance.random() < 0.5:
        at, name = chance.choice([1, len(header)]), chance.choice(TOTALS)
        header.insert(at, name)
        grid = [[*row[:at], sum(row[1:]), *row[at:]] for row in grid]
    if chance.random() < 0.5:
        sums = map(sum, list(zip(*grid, strict=True))[1:])
        grid.insert(chance.choice([0, len(grid)]), [chance.choice(TOTALS), *sums])
    body = [[label, *(spelled(chance, count, total) for count in cells)] for label, *cells in grid]
    padding = [""] * (len(header) - 2)
    named = f"as {header[0]}"
    option, top = chance.choice(
        [
            ("", [header]),
            (named, [["", *header[1:]]]),
            (named, [header[1:]]),
            (named, [["Count of x", "Column Labels", *padding], ["Row Labels", *header[1:]]]),
            ("", [[down[0], across[0], *padding], ["", *header[1:]]]),
        ]
    )
    return f"table: {{}} {option}", [*top, *body]


def records(chance, down, across, counts):
    if chance.random() < 0.5:
        header, rows = [down[0], across[0]], [list(pair) for pair in counts.elements()]
        rows += [[chance.choice(["", "NA", "null", "#N/A", "nan"]), across[1]] for _ in range(chance.randint(0, 2))]
        if chance.random() < 0.5:
            header, rows = [*header, "Age"], [[*row, chance.randint(5, 90)] for row in rows]
        chance.shuffle(rows)
    else:
        total = chance.choice([None, None, counts.total()])
        header = [down[0], across[0], chance.choice(["proportion", "share", "x"] if total else WEIGHTS)]
        rows = [[*pair, spelled(chance, count, total)] for pair, count in counts.items()]
        if chance.random() < 0.2:
            above = ["", *(row[0] for row in rows)]
            rows = [["" if row[0] == label else row[0], *row[1:]] for row, label in zip(rows, above, strict=False)]
        if chance.random() < 0.3:
            rows.append([chance.choice(TOTALS), "", spelled(chance, counts.total(), total)])
    if chance.random() < 0.4:
        start = chance.randint(0, 1)
        header = [*chance.choice([["id"], [""], ["编号"], []]), *header]
        rows = [[at, *row] for at, row in enumerate(rows, start)]
    return "records: {}", [header, *rows]


def saved(chance, desk, line, rows):
    """The lines of a problem that reads these rows."""
    way = chance.choice(["csv", "csv", "tsv", "xlsx", "markdown", "pasted"])
    if way == "pasted":
        return [line.format(""), *("\t".join(map(str, row)) for row in rows)]
    if way == "markdown":
        return [line.format(""), as_markdown(rows)]
    rows = [*chance.choice([[], [], [["A survey"], []]]), *rows, *chance.choice([[], [], [[], ["Source: us"]]])]
    if way == "xlsx":
        desk.write(as_xlsx(rows), "t")
    else:
        text = as_csv(rows, delimiter="," if way == "csv" else "\t", quoting=chance.choice([0, 1]))
        desk.write(text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16", "gb18030"])), "t")
    return [line.format("t")]


def typed(desk, typist, seed):
    """Whether the file was read. If it was, the value is the true one."""
    chance = random.Random(seed)
    down, across = (names[: chance.randint(3, len(names))] for names in chance.choice(WORDS))
    most = chance.choice([6, 40, 40, 3000 if typist is two_way else 60])
    counts = Counter({pair: chance.randint(1, most) for pair in product(down[1:], across[1:])})
    line, rows = typist(chance, down, across, counts)
    row, column = down[1], across[-1]
    tasks = [f"P({row} | {column}) = ?", f"P({column} | {row}) = ?"]
    wholes = [sum(n for pair, n in counts.items() if label in pair) for label in (column, row)]
    lines = saved(chance, desk, line, rows)
    try:
        answers = desk.answers(*lines, *tasks)
    except InputError:
        return False
    assert answers == [str(Fraction(counts[row, column], whole)) for whole in wholes], (seed, lines, rows)
    return True


@pytest.mark.parametrize("seed", range(0, 200, 50))
@pytest.mark.parametrize("typist", [two_way, records])
def test_the_true_value_or_a_refusal(desk, typist, seed):
    assert sum(typed(desk, typist, own) for own in range(seed, seed + 50)) > 25
