import pickle
import signal
import subprocess
import sys
import time
from fractions import Fraction

import pytest
import sympy

from bayes_sym import InputError, P, Problem, Variable, derive, events, prove
from bayes_sym.verdict.theorems import THEOREMS

A, B = events("A B")
HARD = [
    *(f"independent: {a}, {b} | each {c}" for a, b, c in ("ABC", "BCD", "CDE", "DEA", "EAB")),
    "P(A | B) > P(A)",
    "P(C | D) > P(C)",
    "P(A, B, C, D, E) = P(A | E) P(B | D) P(C)",
]
HARD_CLAIM = "P(A | C) P(B | D) P(E | A, B) != 1/7 + P(A, D)^2"


def test_dicts_and_lines_share_their_names():
    rain, wind, sun = Variable("Weather", ["rain", "wind", "sun"]).events
    (run,) = events("run")
    facts = {P(rain): "20/100", P(wind): Fraction(3, 10), P(sun): "50/100", P(run | rain): "4/20", P(run | wind): 0.9}
    weather = Problem(facts, "P(run | sun) = 60%")
    assert weather.solve(P(rain | run)).value == weather.solve("P(rain | run)").value == sympy.Rational(4, 61)
    assert weather.solve("P(Weather | run)").table["joint"] == [Fraction(4, 100), Fraction(27, 100), Fraction(30, 100)]
    assert "definition" in [step.rule for step in weather.solve(P(rain | run), by="definition").steps]


def test_symbols_are_parameters():
    p = sympy.Symbol("p")
    assert Problem({P(A): p, P(B | A): "1 - p"}).solve(P(A & B)).value.expand() == p - p**2


def test_an_answer_has_the_user_s_own_symbols():
    p = sympy.Symbol("p", positive=True)
    assert Problem({P(A): p}).solve(P(~A)).value == 1 - p


def test_sympy_s_relations_are_facts_and_claims():
    p = sympy.Symbol("p")
    problem = Problem(sympy.Eq(P(A), p), p > sympy.Rational(1, 2), p < P(B))
    assert problem.prove(sum([P(A), P(B)]) > 1).status == "proved"
    assert problem.prove(sympy.Eq(P(A), P(B))).status == "refuted"


def test_a_problem_pickles_after_use():
    problem = Problem({P(A): 0.5, P(B | A): 0.2})
    assert problem.solve("P(A and B) by product-rule").value == Fraction(1, 10)
    assert pickle.loads(pickle.dumps(problem)).solve(P(A & B)).value == Fraction(1, 10)


@pytest.mark.parametrize("name", THEOREMS)
def test_each_theorem_unfolds_to_the_axioms(name):
    result = derive(name)
    assert (result.status, result.by) == ("proved", "proof")
    assert any(
        word in result.to_text(detail="axioms")
        for word in ("axiom", "definition of conditional probability", "definition of the mean")
    )


def test_a_counterexample_refutes_the_claim_when_stated():
    result = prove("P(A | B) = P(B | A)")
    assert prove("P(A | B) != P(B | A)", *result.counterexample).status == "proved"


def test_prove_takes_relations():
    assert prove(P(A & B) <= P(A)).status == "proved"
    assert prove(P(A) < P(B), {P(A): 0.2, P(B): 0.1}).status == "refuted"
    with pytest.raises(InputError):
        derive("fermat")


def test_the_timeout_ends_a_search_with_what_was_tried():
    result = prove(HARD_CLAIM, *HARD, timeout=0.2)
    assert (result.status, result.by) == ("unknown", None)
    assert "Tried" in str(result)


def test_a_value_that_runs_out_of_time_says_how_to_allow_more():
    result = Problem("P(A) = 0.3").solve("P(not A)", timeout=1e-9)
    assert result.status == "unknown"
    assert "--timeout" in str(result)
    assert "counterexample" not in str(result)


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_a_search():
    # A shell's background job would inherit an order to ignore the signal.
    code = "import signal, bayes_sym as b; signal.signal(signal.SIGINT, signal.default_int_handler); "
    code += f"b.prove('1 = 1'); print(flush=True); b.prove({HARD_CLAIM!r}, *{HARD!r}, timeout=600)"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as search:
        search.stdout.readline()
        time.sleep(3)
        search.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in search.communicate(timeout=120)[1]


def test_a_method_is_named_as_in_a_file():
    problem = Problem("W in {wet, dry}; P(wet) = 0.2; P(A | wet) = 0.1; P(A | dry) = 0.5")
    for quantity, options, method in [
        ("P(A)", {"by": "total probability", "over": "W"}, "total-probability over W"),
        ("P(A)", {"over": "W"}, "total-probability over W"),
        ("P(wet and A)", {"first": "A"}, "product-rule from A"),
        ("P(wet | A)", {"by": "贝叶斯公式"}, "bayes"),
    ]:
        assert str(problem.solve(quantity, **options)) == str(problem.solve(f"{quantity} = ? by {method}"))
    assert str(derive("Bayes' theorem")) == str(derive("bayes"))
