"""The time limit needs no thread and no signal, and holds inside SymPy."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from math import inf

import pytest
import sympy

from bayes_sym import Problem, Variable
from bayes_sym.api import session
from bayes_sym.clock import OutOfTime, seconds_left, tick, time_limit
from bayes_sym.evaluator.reals import exact, sign
from bayes_sym.kernel.diagram import diagram
from bayes_sym.kernel.workspace import Workspace
from bayes_sym.terms.tabled import uniform

ROOTS = "sqrt(2)/3 + sqrt(3)/7 + sqrt(5)/11 + sqrt(7)/13 - sqrt(11)/17"
SLOW = [f"P(A) = {ROOTS}", "P(B | A) = sqrt(13)/5", "P(B | not A) = sqrt(17)/19"]


def slow_zero():
    """Its minimal polynomial takes SymPy hours."""
    roots = sum(sympy.sqrt(prime) for prime in (2, 3, 5, 7, 11, 13, 17))
    return exact(sympy.sqrt((roots**2).expand()) - roots)


def test_an_inner_limit_cannot_outlast_an_outer_one():
    with time_limit(5), time_limit(50):
        assert seconds_left() <= 5
    with pytest.raises(OutOfTime), time_limit(-1), time_limit(50):
        tick()
    assert seconds_left() == inf


def test_a_value_and_its_derivation_share_one_limit(monkeypatch):
    def endless(*_):
        while True:
            tick()

    left = []
    monkeypatch.setattr(session, "of_a_network", endless)
    monkeypatch.setattr(session, "time_limit", lambda seconds: left.append(seconds) or time_limit(seconds))
    Problem("P(A) = 1/2").solve("P(not A)", timeout=0.1)
    assert len(left) == 2 and sum(left) <= 0.1001


@pytest.mark.parametrize("work", [lambda die: uniform(die).rows, lambda die: diagram(die.events[0])])
def test_work_that_grows_with_a_variable_looks_at_the_clock(work):
    with pytest.raises(OutOfTime), Workspace(), time_limit(-1):
        work(Variable("Timed", range(6)))


def test_sympy_is_stopped_and_nothing_comes_later():
    zero, threads, tracer = slow_zero(), threading.active_count(), sys.gettrace()
    with pytest.raises(OutOfTime) as caught, time_limit(0.2):
        sign(zero)
    assert any("sympy" in str(entry.path) for entry in caught.traceback)
    assert (threading.active_count(), sys.gettrace()) == (threads, tracer)
    time.sleep(0.05)
    assert sympy.factor(sympy.Symbol("x") ** 2 - 1).is_Mul and sign(exact(sympy.sqrt(2) - 1)) == 1


def test_a_search_that_is_inside_sympy_ends_unknown():
    with ThreadPoolExecutor() as pool:
        assert "stopped after" in str(pool.submit(Problem(*SLOW).solve, "P(A | B)", timeout=0.3).result())


PROGRAM = f"""
import threading
from bayes_sym import Problem, prove
try:
    threading.Thread().start()
except RuntimeError:
    print(Problem(*{SLOW}).solve("P(A | B)", timeout=0.3).status)
    print(Problem("independent: A, B", "P(A) = P(B)", "P(A or B) = 0.5").solve("P(A)").status)
    print(prove("P(A or B or C or D or E or F or G) <= " + " + ".join(f"P({{e}})" for e in "ABCDEFG")).status)
    print("z3" in __import__("sys").modules, "highspy" in __import__("sys").modules)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits on a process")
def test_all_works_where_no_thread_can_start():
    def with_no_room_for_a_stack():
        import resource

        resource.setrlimit(resource.RLIMIT_STACK, (2**36, resource.RLIM_INFINITY))
        resource.setrlimit(resource.RLIMIT_AS, (2**35, 2**35))

    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM],
        env=environment,
        preexec_fn=with_no_room_for_a_stack,
        capture_output=True,
        text=True,
    )
    assert done.stdout.split() == ["unknown", "solved", "proved", "True", "True"], done.stderr
