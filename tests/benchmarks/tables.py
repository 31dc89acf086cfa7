"""Five million records beside pandas, and a table of 1,000 hypotheses beside one of 3. Each is a whole process."""

import random
import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

from .measure import COMMAND, Measure, medians, process

ROWS = 5_000_000
TASK = "P(Weather = rain | Day = ran)"
PEER = "pandas.read_csv with crosstab"
PANDAS = """
import sys, pandas
days = pandas.read_csv(sys.argv[1])
counts = pandas.crosstab(days.Weather, days.Day)
print(f"{counts.ran.rain}/{counts.ran.sum()}")
"""
POLARS = f"""
import sys, polars
from bayes_sym import Problem
print(Problem.from_records(polars.scan_csv(sys.argv[1])).solve("{TASK}").value)
"""
BARE = """
import sys, polars, sympy
print(polars.scan_csv(sys.argv[1]).group_by("Weather", "Day").len().collect())
"""
# A child's peak includes that of the process that started it, so a small one stands between.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
"""
SHAPES = {
    "an id, two labels and a number": ("Id,Weather,Day,Km", "{0},{1},{2},{4:.3f}"),
    "3 columns of labels": ("Weather,Day,City", "{1},{2},{3}"),
    "3 columns of quoted labels": ('"Weather","Day","City"', '"{1}","{2}","{3}"'),
}


def write_records(path, header, row, count):
    chance, cities = random.Random(1), [f"city{n}" for n in range(20)]
    with path.open("w") as file:
        print(header, file=file)
        for start in range(0, count, 100_000):
            labels = (
                chance.choices(kinds, k=100_000) for kinds in (["rain", "wind", "sun"], ["ran", "rested"], cities)
            )
            lengths = (chance.random() * 40 for _ in range(100_000))
            print("\n".join(map(row.format, range(start, start + 100_000), *labels, lengths)), file=file)


def output(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout


def records(folder, shape):
    data, problem = folder / "days.csv", folder / "days.bayes"
    write_records(data, *SHAPES[shape], ROWS)
    problem.write_text(f"records: days.csv\n{TASK} = ?\n")
    ours, scan, peer = (
        [*COMMAND, "solve", problem],
        [sys.executable, "-c", POLARS, data],
        [sys.executable, "-c", PANDAS, data],
    )
    answer = str(Fraction(output(*peer).strip()))
    if answer not in output(*ours) or answer not in output(*scan):
        raise RuntimeError(f"the answers differ from {answer}")
    bare = process(sys.executable, "-c", BARE, data)
    streamed, scanned, least, theirs = medians(process(*ours), process(*scan), bare, process(*peer))
    yield Measure(f"`records:` on 5 million rows, {shape}", streamed, PEER, theirs, 1)
    yield Measure("`from_records` on a Polars scan of them", scanned, PEER, theirs, 0.5)
    yield Measure("Only importing Polars and SymPy, and that group-by", least, PEER, theirs)
    peak = float(output(sys.executable, "-c", PEAK, *ours))
    write_records(data, *SHAPES[shape], ROWS // 2)
    yield Measure(
        "Peak memory of `records:`", peak, "half the rows", float(output(sys.executable, "-c", PEAK, *ours)), 1.1, "MB"
    )


def hypotheses(folder, count, task):
    chance, path = random.Random(count), folder / f"{count}.bayes"
    sizes = [chance.randint(10, 999) for _ in range(count)]
    rows = "".join(f"h{at},{size},{chance.randint(1, size)}\n" for at, size in enumerate(sizes))
    path.with_suffix(".csv").write_text(f'H,N(H),"N(E, H)"\n{rows}')
    path.write_text(f"table: {count}.csv\n{task} = ?\n")
    return process(*COMMAND, "solve", path)


def run():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for task in ("P(h1 given E)", "P(H given E)"):
            many, few = medians(hypotheses(folder, 1000, task), hypotheses(folder, 3, task))
            yield Measure(f"`{task}` from a table of 1,000 hypotheses", many, "a table of 3", few, 3)
        for shape in SHAPES:
            yield from records(folder, shape)
