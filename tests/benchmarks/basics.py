"""The weather problem, beside sympy.stats and beside SymPy's import."""

import sys

from .measure import COMMAND, Measure, fresh, medians, process, processor_time

OURS = '''
import time
import bayes_sym.printing.writers.text
from bayes_sym import Problem
start = time.process_time()
text = str(Problem.parse("""
Weather in {rain, wind, sun}
P(rain) = 20/100
P(wind) = 30/100
P(sun) = 50/100
P(run | rain) = 4/20
P(run | wind) = 27/30
P(run | sun) = 30/50
P(rain | run) = ?
""").run())
seconds = time.process_time() - start
assert "4/61" in text
print(seconds)
'''
SYMPY_STATS = """
import time
from sympy import Eq, Or, Rational
from sympy.stats import FiniteRV, P
start = time.process_time()
day = FiniteRV("day", {
    2 * weather + ran: prior * (rate if ran else 1 - rate)
    for weather, (prior, rate) in enumerate([
        (Rational(20, 100), Rational(4, 20)),
        (Rational(30, 100), Rational(27, 30)),
        (Rational(50, 100), Rational(30, 50))
    ])
    for ran in (0, 1)
})
answer = P(day < 2, Or(Eq(day, 1), Eq(day, 3), Eq(day, 5)))
seconds = time.process_time() - start
assert answer == Rational(4, 61)
print(seconds)
"""


def run():
    work = "Weather problem: parsing, proof and text, first call"
    yield Measure(work, fresh(OURS, 9), "sympy.stats, the number alone", fresh(SYMPY_STATS, 9), 0.5)
    ours, peer = medians(
        process(*COMMAND, "example", "weather"),
        process(sys.executable, "-c", "import sympy"),
        repeats=15,
        clock=processor_time,
    )
    yield Measure("`bayes-sym example weather`, whole process", ours, "`import sympy`", peer, 1.2)
