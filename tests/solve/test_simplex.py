import random
from unittest.mock import patch

import highspy
import pytest
import z3

from bayes_sym.solve.algebra import programs
from bayes_sym.solve.algebra.programs import solve_program
from bayes_sym.solve.algebra.simplex import Unbounded


@pytest.mark.parametrize(("seed", "size"), [*((seed, 4) for seed in range(60)), *((seed, 40) for seed in range(3))])
def test_agrees_with_z3(seed, size):
    chance = random.Random(seed)
    columns = [{row: chance.randint(-3, 3) for row in chance.sample(range(size), 3)} for _ in range(2 * size)]
    right = {row: chance.randint(-2, 4) for row in range(size)}
    cost, free = {at: chance.randint(-1, 9) for at in range(1, len(columns))}, [0]
    x = z3.RealVector("x", len(columns))
    solver = z3.Solver()
    solver.add(*(unknown >= 0 for unknown in x[1:]))
    solver.add(*(z3.Sum([c.get(row, 0) * v for c, v in zip(columns, x, strict=True)]) == right[row] for row in right))
    total = z3.Sum([weight * x[at] for at, weight in cost.items()])
    try:
        found = solve_program(columns, right, cost, free)
    except Unbounded:
        assert solver.check(total < -(10**9)) == z3.sat
        return
    if found is None:
        assert solver.check() == z3.unsat
    else:
        assert solver.check(*(unknown == z3.RealVal(found.get(at, 0)) for at, unknown in enumerate(x))) == z3.sat
        assert solver.check(total < z3.RealVal(sum(cost.get(at, 0) * value for at, value in found.items()))) == z3.unsat


LARGE = [{at % 60: 1, (at + 1) % 60: at // 60} for at in range(120)], dict.fromkeys(range(60), 1), {}, []


def test_highs_neither_meets_nor_sets_the_thread_count_of_its_caller():
    def run_with(threads):
        highs = highspy.Highs()
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", threads)
        highs.addVariable(0, 1)
        return highs.run()

    with patch.object(programs, "RESCUE_SECONDS", -1):
        found = solve_program(*LARGE) is not None, run_with(3), solve_program(*LARGE) is not None
    assert found == (True, highspy.HighsStatus.kOk, True)


def test_a_failure_of_highs_is_not_taken_for_no_solution(monkeypatch):
    monkeypatch.setattr(highspy.Highs, "run", lambda self: highspy.HighsStatus.kError)
    assert solve_program(*LARGE) is not None
