"""Seeded random tests: the three ways to give data agree, and no file gives a traceback."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest

from bayes_sym import Problem
from bayes_sym.language import InputError


def random_event(chance, rows, columns):
    """An event in the notation, with its test on a row of records."""
    some_rows, some_columns = (chance.sample(labels, chance.randint(1, len(labels) - 1)) for labels in (rows, columns))
    first, second = f"R in {{{', '.join(some_rows)}}}", f"C in {{{', '.join(some_columns)}}}"
    return chance.choice(
        [
            (f"R = {some_rows[0]}", lambda r, c: r == some_rows[0]),
            (second, lambda r, c: c in some_columns),
            (f"{first} and not {second}", lambda r, c: r in some_rows and c not in some_columns),
            (f"{first} or {second}", lambda r, c: r in some_rows or c in some_columns),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_records_their_table_and_typed_facts_give_one_answer(desk, seed):
    chance = random.Random(seed)
    tall = 15 if seed % 8 == 0 else chance.randint(2, 4)
    rows, columns = [f"r{i}" for i in range(tall)], [f"c{i}" for i in range(chance.randint(2, 4))]
    records = [(r, chance.choice(columns)) for r in rows] + [(chance.choice(rows), c) for c in columns]
    records += chance.choices(records, k=chance.randint(0, 30))
    chance.shuffle(records)
    counts, tasks, expected = Counter(records), [], []
    for _ in range(4):
        (event, inside), (given, holds) = (random_event(chance, rows, columns) for _ in range(2))
        tasks.append(f"P({event} | {given}) = ?")
        cases = [record for record in records if holds(*record)]
        expected.append(str(Fraction(sum(inside(*case) for case in cases), len(cases))) if cases else "undefined")
    desk.write("R,C\n" + "".join(f"{r},{c}\n" for r, c in records), "records.csv")
    gap = chance.choice(rows), chance.choice(columns)
    lines = [
        [r, *("?" if (r, c) == gap else counts[r, c] for c in columns), sum(counts[r, c] for c in columns)]
        for r in rows
    ]
    desk.write("\n".join(",".join(map(str, line)) for line in [["R\\C", *columns, "Total"], *lines]), "table.csv")
    typed = [f"R in {{{', '.join(rows)}}}", f"C in {{{', '.join(columns)}}}"]
    typed += [f"P({r}, {c}) = {counts[r, c]}/{len(records)}" for r in rows for c in columns]
    for facts in (["records: records.csv"], [f"table: table.csv totals not {', not '.join([*rows, *columns])}"], typed):
        assert desk.answers(*facts, *tasks) == expected, facts[0]


SEEDS = [
    ("table:", "W,N(W),N(run, W)\nrain,20,4\nwind,30 d,27\nsun,?,30\nTotal,100,61\n"),
    ("table:", "W;P(W);P(run | W);P(not run | W)\nrain;0,2;20%;?\nwind;0,8;1/2;0,5\nAll;1;;\n"),
    ("table:", "Title\n\nW\\D,run,rest,Total\nrain,4,16,20\nwind,27,?,30\nTotal,31,19,50\n"),
    ("table:", "W\\D\trun\trest\tAll\nrain\t0.9\t0.1\t1\nwind\t0.2\t0.8\t1\nAll\t0.5\t0.5\t1\n"),
    ("table:", "| W | run | rest | Sum |\n|---|---|---|---|\n| rain | .5 | .1 | .6 |\n| wind | .5 | .9 | 1.4 |\n"),
    ("records:", 'W,run,km,n\nrain,x,1.5,2\nwind,,NA,1\n"rain",,3,4\nsun,x,3,1\n'),
    ("table:", "Count of x,D,,\nRow Labels,run,rest,Sum\nrain,4,,4\nwind,27,3,30\nSubtotal,31,3,34\n"),
    ("table:", "W,rain,wind\n$P(W = w)$,$\\frac{1}{5}$,4/5 = 0.8\n"),
    ("table:", "W,days,share,ran\nrain,20,0.4,4\nwind,30,0.6,27\n"),
    ("records:", '"W" "km" "size"\n"1" "rain" 1 4\n"2" "wind" 3 9\n"3" "Total" NA 13\n'),
    ("records:", ",a,b,c\nW,rain,wind,rain\nrun,true,false,\nkm,1,2,3\n"),
]
PIECES = [
    *',;\t|\n\n"\\()?%/.- 0019',
    "Total",
    "$",
    "=",
    "null",
    "P(W)",
    "N(",
    "_",
    "W",
    "rain",
    "not run",
    "1e999",
    "\0",
    "９",
    "²",
    "𝟙",
]
OPTIONS = ["", "", "", "", "transposed", "totals none", "totals rain"]
MORE = {
    "table:": ["", "", "normalise", "as W\\D", "as W, N(W), _", "as W, P(W), P(run | W), Total", "as \\", "as ,"],
    "records:": ["", "", "weight km", "weight none", 'missing "3"'],
}
TASKS = ["P(rain | run) = ?", "P(W) = ?", "P(W = rain) = ? by counting", "P(km > 2) = ?"]


def mutated(chance, text):
    for _ in range(chance.randint(0, 3)):
        at, lines = chance.randrange(len(text) + 1), text.split("\n")
        lines.insert(chance.randrange(len(lines)), chance.choice(lines))
        text = chance.choice(
            [
                text[:at] + chance.choice(PIECES) + text[at:],
                text[:at] + chance.choice(PIECES) + text[at + chance.randint(1, 4) :],
                text[:at] + text[at + chance.randint(1, 12) :],
                "\n".join(lines),
                "\n".join(line for line in text.split("\n") if chance.random() < 0.8),
            ]
        )
    return text


def fuzz(folder, seed):
    """A damaged file gives an answer or an InputError, and nothing else."""
    chance = random.Random(seed)
    keyword, text = chance.choice(SEEDS)
    (folder / "t.csv").write_text(mutated(chance, text), encoding=chance.choice(["utf-8", "utf-8", "utf-16"]))
    line = f"{keyword} t.csv {chance.choice(OPTIONS)} {chance.choice(MORE[keyword])}"
    line = mutated(chance, line) if chance.random() < 0.1 else line
    with suppress(InputError):
        return Problem.parse(f"{line}\n{chance.choice(TASKS)}", folder=folder).run().to_text()


@pytest.mark.parametrize("seed", range(0, 1500, 300))
def test_damaged_files_give_an_answer_or_a_clear_error(tmp_path, seed):
    answered = [fuzz(tmp_path, own) is not None for own in range(seed, seed + 300)]
    assert 20 < sum(answered) < 280
