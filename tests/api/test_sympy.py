"""SymPy's own functions give on a term what they give on its ordinary expression, or point to `to_sympy()`."""

import pickle

import pytest
import sympy

from bayes_sym import InputError, P, Problem, Variable, events, prove
from bayes_sym.conversion import as_quantity
from bayes_sym.terms.arithmetic import Quantity

A, B = events("A B")
n, THIRD = sympy.Symbol("n", integer=True, positive=True), sympy.Rational(1, 3)
SYMBOLS = {"plain": sympy.Symbol("p"), "positive": sympy.Symbol("p", positive=True), "dummy": sympy.Dummy("p")}

# Each takes an expression, a symbol in it, and a probability in it.
FUNCTIONS = {
    "has": lambda e, p, a: (e.has(p), e.has(a), e.has(n), p in e.free_symbols),
    "subs": lambda e, p, a: (e.subs(p, 2), e.subs(a, THIRD), e.subs({p: n, a: 2})),
    "solve for a symbol": lambda e, p, a: sympy.solve(e - THIRD, p),
    "solve for a probability": lambda e, p, a: sympy.solve(e, a),
    "solve for anything": lambda e, p, a: bool(sympy.solve(e - THIRD)),
    "solve an equation": lambda e, p, a: sympy.solve(sympy.Eq(e, THIRD), a),
    "solve a system": lambda e, p, a: sympy.solve([e - THIRD], [p]),
    "solveset": lambda e, p, a: sympy.solveset(e - THIRD, p),
    "solveset for a probability": lambda e, p, a: sympy.solveset(e - THIRD, a),
    "integrate": lambda e, p, a: sympy.integrate(e, (p, 1, 2)),
    "antiderivative": lambda e, p, a: sympy.integrate(e, p),
    "integrate over a probability": lambda e, p, a: sympy.integrate(e, (a, 0, 1)),
    "integrate up to it": lambda e, p, a: sympy.integrate(n, (n, 0, e)),
    "limit": lambda e, p, a: sympy.limit(e, p, 0),
    "limit at infinity": lambda e, p, a: sympy.limit(e, p, sympy.oo),
    "limit of a probability": lambda e, p, a: sympy.limit(e, a, 0),
    "summation": lambda e, p, a: sympy.summation(e, (p, 1, 3)),
    "summation to n": lambda e, p, a: sympy.summation(e, (p, 1, n)),
    "series": lambda e, p, a: sympy.series(e, p, 0, 2),
    "series in a probability": lambda e, p, a: sympy.series(e, a, 0, 2),
    "simplify": lambda e, p, a: sympy.simplify(e),
    "factor": lambda e, p, a: sympy.factor(e),
    "cancel": lambda e, p, a: sympy.cancel(e),
    "expand": lambda e, p, a: sympy.expand(e),
    "together": lambda e, p, a: sympy.together(e),
    "diff": lambda e, p, a: sympy.diff(e, p),
    "diff twice": lambda e, p, a: sympy.diff(e, p, 2),
    "diff by a probability": lambda e, p, a: sympy.diff(e, a),
    "solve what was simplified": lambda e, p, a: sympy.solve(sympy.simplify(e) - THIRD, a),
    "subs in a derivative": lambda e, p, a: sympy.diff(e, p).subs(a, THIRD),
    "evalf": lambda e, p, a: e.evalf(5, subs={p: 2}),
    "evalf of a number": lambda e, p, a: e.subs({p: 2, a: THIRD}).evalf(5),
    "float": lambda e, p, a: float(e.subs({p: 2, a: THIRD})),
    "lambdify": lambda e, p, a: sympy.lambdify([p, a], e, "math")(2, 0.25),
    "lambdify for NumPy": lambda e, p, a: sympy.lambdify([p], e.subs(a, THIRD), "numpy")(2.0),
}
NEVER_REFUSED = ("has", "subs", "diff", "integrate", "series", "simplify", "factor", "evalf", "lambdify for NumPy")
FORMS = {
    "product": lambda p, a: p * a,
    "linear": lambda p, a: 2 * a - 1,
    "alone": lambda p, a: a,
    "power": lambda p, a: a * (1 - p) ** 2,
    "posterior": lambda p, a: a * p / (p * a + 1 - p),
    "common factor": lambda p, a: (a**2 - p**2) / (a - p),
    "sum of a quotient": lambda p, a: a / p + p,
    "itself over itself": lambda p, a: (p + a) / (p + a),
    "inside a function": lambda p, a: sympy.exp(p * a),
    "inside SymPy's sum": lambda p, a: sympy.Add(p, sympy.Mul(2, p * a)),
}


def ordinary(thing):
    if isinstance(thing, list | tuple):
        return list(map(ordinary, thing))
    if isinstance(thing, dict):
        return {ordinary(key): ordinary(value) for key, value in thing.items()}
    if isinstance(thing, sympy.Basic):
        return thing.xreplace({term: term.to_sympy() for term in thing.atoms(Quantity)})
    return thing


def are_alike(first, second):
    if isinstance(first, list):
        return len(first) == len(second) and all(map(are_alike, first, second))
    if isinstance(first, float):
        return first == pytest.approx(second)
    return first == second or (isinstance(first, sympy.Expr) and sympy.simplify(first - second) == 0)


@pytest.mark.parametrize("kind", SYMBOLS)
@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_right_result_or_a_pointer(name, kind):
    function, p, a, compared = FUNCTIONS[name], SYMBOLS[kind], P(A | B), 0
    for form in FORMS.values():
        term = form(p, a)
        if name == "has" and ordinary(term) == 1:
            continue
        try:
            found = function(term, p, a)
        except Exception as error:
            if "to_sympy()" not in str(error):
                with pytest.raises(type(error)):
                    function(ordinary(term), p, a.to_sympy())
        else:
            assert are_alike(ordinary(found), ordinary(function(ordinary(term), p, a.to_sympy()))), term
            compared += 1
    assert compared or name not in NEVER_REFUSED


@pytest.mark.parametrize("function", [sympy.simplify, sympy.factor, sympy.cancel, sympy.expand])
def test_a_new_form_is_not_just_the_old_one(function):
    term = (P(A) ** 2 - P(B) ** 2) * (P(A) + 1) / (P(A) - P(B))
    try:
        assert function(term) == function(term.to_sympy())
    except InputError as error:
        assert "to_sympy()" in str(error)


def test_a_constant_term_has_its_number():
    third = as_quantity(1) / 3
    assert (str(sympy.N(third, 3)), float(third)) == ("0.333", 1 / 3)


def test_the_symbol_for_a_probability_is_no_parameter():
    square = sympy.factor(P(A) * P(A))
    assert prove(square <= 1).status == "proved"
    assert Problem({P(A): "1/3"}).solve(pickle.loads(pickle.dumps(square))).value == THIRD**2


def test_probabilities_that_print_alike_have_different_symbols():
    first, second = (P(Variable(name, ["high", "low"]).events[0]) for name in ("Pulse", "Pressure"))
    assert str(first) == str(second) and (first - second).to_sympy() != 0


def test_sympy_prints_a_term_in_brackets():
    p = SYMBOLS["plain"]
    assert str(sympy.Pow(P(A) / p, 2)) == "(P(A)/p)**2"
    assert sympy.latex(sympy.Pow(-P(A), 2)) == r"\left(-P(A)\right)^{2}"
    assert sympy.srepr(p * P(A)) == "p P(A)"
