"""Step n of a chain beside sympy.stats, and the gambler's ruin beside Storm's exact engine.

Each side starts from its own statement of the problem and ends at an exact value, and those are compared. Ours has
its proof inside. SymPy's cache is cleared before each repeat, for both sides.
"""

import tempfile
from fractions import Fraction
from pathlib import Path

import stormpy
import sympy
from sympy.core.cache import clear_cache
from sympy.stats import DiscreteMarkovChain, P

from bayes_sym import Problem

from .measure import Measure, medians

TABLES = {
    "two": [["7/10", "3/10"], ["1/5", "4/5"]],
    "three": [["1/2", "1/4", "1/4"], ["1/2", "0", "1/2"], ["1/4", "1/4", "1/2"]],
}
RUIN = """Chips in {0..100}
chain: Chips
P(Chips[0] = 50) = 1
P(Chips[n+1] = k + 1 | Chips[n] = k) = 0.49 for k in {1..99}
P(Chips[n+1] = k - 1 | Chips[n] = k) = 0.51 for k in {1..99}
P(first(Chips = 100) < first(Chips = 0)) = ?"""
PRISM = """dtmc
module ruin
  k : [0..100] init 50;
  [] k > 0 & k < 100 -> 49/100 : (k' = k + 1) + 51/100 : (k' = k - 1);
  [] k = 0 | k = 100 -> true;
endmodule"""


def ours(text):
    clear_cache()
    return Problem.parse(text).run()[0].value


def step_n(table):
    rows = (
        f"P(X[n+1] = {after} | X[n] = {before}) = {entry}"
        for before, row in enumerate(table)
        for after, entry in enumerate(row)
    )
    return "\n".join([f"X in {{0..{len(table) - 1}}}", "chain: X", "P(X[0] = 0) = 1", *rows, "P(X[n] = 0) = ?"])


def by_sympy(table):
    clear_cache()
    chain = DiscreteMarkovChain("X", list(range(len(table))), sympy.Matrix(table).applyfunc(sympy.Rational))
    return P(sympy.Eq(chain[sympy.Symbol("n", integer=True, positive=True)], 0), sympy.Eq(chain[0], 0))


def by_storm(path):
    program = stormpy.parse_prism_program(str(path))
    (formula,) = stormpy.parse_properties("P=? [F k = 100]", program)
    model = stormpy.build_model[stormpy.Rational](program, [formula])
    return Fraction(str(stormpy.model_checking(model, formula)[model.initial_states[0]]).split()[0])


def at_seven(formula):
    return formula.subs(dict.fromkeys(formula.free_symbols, 7)).doit()


def run():
    for size, table in TABLES.items():
        text = step_n(table)
        assert at_seven(ours(text)) == at_seven(by_sympy(table))
        taken, other = medians(lambda: ours(text), lambda: by_sympy(table), repeats=9)  # noqa: B023
        yield Measure(f"step n of a chain of {size} states", taken, "sympy.stats", other, 0.5)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "ruin.prism").write_text(PRISM)
        assert ours(RUIN) == by_storm(path)
        taken, other = medians(lambda: ours(RUIN), lambda: by_storm(path), repeats=9)
        yield Measure("ruin with 100 chips", taken, "Storm", other, 0.5)
