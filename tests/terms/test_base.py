"""A term cannot be ill-formed or changed, and equal terms are one object."""

import copy
import gc
import pickle
import weakref
from functools import partial

import pytest
import sympy
from terms.formed import A, B, C, X, bad_input, ill_formed, x, y

from bayes_sym.terms import base
from bayes_sym.terms.arithmetic import ONE, Add, Div, Mul, Neg, Num, Parameter, Pow, Relation, Statement
from bayes_sym.terms.base import IllFormed, find, replace, subterms
from bayes_sym.terms.draws import Draw
from bayes_sym.terms.events import OMEGA, And, Event, In, Is, Value, Variable, YesNo
from bayes_sym.terms.quantities import P, Prob


def test_a_term_has_just_its_fields_and_each_of_its_type():
    for kind, *fields in [
        (Event,),
        (Statement,),
        (Prob,),
        (Prob, A, B, C),
        (Prob, x),
        (Prob, A, None),
        (Neg, A),
        (Neg, 1),
        (Div, x),
        (Add, x, A),
        (Add, x, y, 1),
        (And, A, x),
        (Parameter, 1),
        (Relation, "=", x, 1),
        (Relation, "=", A, B),
        (Is, A, 0),
    ]:
        ill_formed(kind, *fields)
    assert (Prob(A).fields, Num(3).fields, Num(3, 4).fields) == ((A, OMEGA), (3, 1, ""), (3, 4, ""))


def test_a_term_cannot_be_changed():
    term = Num(1, 3)
    for name in ("top", "fields", "parts", "value", "another"):
        with pytest.raises(AttributeError, match=name):
            setattr(term, name, 9)
        with pytest.raises(AttributeError, match=name):
            delattr(term, name)
    assert term.fields == (1, 3, "")


def test_sympy_may_keep_its_own_notes_on_a_term():
    term = Parameter("noted")
    assert term.is_positive is None and term._mhash is None
    term._assumptions, term._mhash = {"positive": None}, 1
    assert (term._assumptions, term._mhash, Parameter("other")._mhash) == ({"positive": None}, 1, None)


def test_no_other_package_makes_a_kind_of_term():
    for module in ("bayes_sym.solve.mine", "bayes_sym.termsmine"):
        with pytest.raises(IllFormed, match="Mine"):
            type("Mine", (Num,), {"__module__": module})


def test_equal_terms_are_one_object():
    terms = [x + y, y + x, x * y, Num(1, 2), Num(2, 4), Num(1, 2, "0.5"), P(A | B), X.events[0], X.events[1], X, A]
    for term in terms:
        assert pickle.loads(pickle.dumps(term)) is copy.deepcopy(term) is term.with_parts(*term.parts) is term
        assert [other for other in terms if other == term] == [term]
        assert sum(other != term for other in terms) == len(terms) - 1
    assert In(X, (0, 2)) is In(X, tuple(range(0, 3, 2))) and Draw(X, 1000) is Draw(X, int("1000"))
    assert len(set(terms)) == len(terms) and ONE != 1


def test_a_term_that_nothing_holds_is_forgotten():
    while gc.collect():  # what one pass frees may let go of more
        pass
    before, variable = len(base._interned), Variable("Passing", ["u", "v"])
    assert Variable.existing("Passing", ("u", "v")) is variable and Is.existing(variable, 0) is None
    assert variable.events[0] is Is.existing(variable, 0)
    assert YesNo("passing").events
    watcher = weakref.ref(variable)
    del variable
    gc.collect()
    assert watcher() is Variable.existing("Passing", ("u", "v")) is None and len(base._interned) == before


def test_a_dead_entry_gives_way_and_takes_no_living_one_with_it():
    key, dead = (Parameter, ("revived",)), base._Reference(set())
    dead.key, base._interned[key] = key, dead
    term = Parameter("revived")
    base._forget(dead)
    assert Parameter("revived") is term and term.name == "revived"


def test_data_and_parts():
    assert [(term.data, term.parts) for term in (Pow(2, x), x + y, X.events[1], x)] == [
        ((2,), (x,)),
        ((), (x, y)),
        ((X, 1), ()),
        (("x",), ()),
    ]
    assert Value(X).parts == ()
    assert Pow(2, x).with_parts(y) is Pow(2, y) and (x + y).args == (x, y)


def test_walks():
    term = x * P(A | B) + x
    assert list(subterms(term)) == [term, x * P(A | B), x, P(A | B), A, B, x]
    assert list(subterms(term, stop=Mul)) == [term, x * P(A | B), x]
    assert (find(term, Parameter), find(term, Event), find(term, Event, stop=Prob)) == ([x], [A, B], [])
    assert replace(term, {x: y, y: x, B: C}) is y * P(A | C) + y
    assert (
        replace(term, {x: y, B: C}, stop=Prob) is y * P(A | B) + y and replace(term, {P(A | B): y}, Prob) is x * y + x
    )


def test_a_term_prints_in_the_notation():
    term = P(A | B) / x
    assert str(term) == repr(term) == sympy.sstr(term) == sympy.srepr(term) == sympy.pretty(term) == "P(A | B) / x"
    assert (
        sympy.latex(term) == r"\frac{P(A \mid B)}{x}" and term._repr_latex_() == rf"$\displaystyle {sympy.latex(term)}$"
    )
    assert str(sympy.Pow(-P(A), 2)) == "(-P(A))**2" and str(sympy.Pow(P(A), 2)) == "P(A)**2"
    assert str(sympy.Mul(sympy.Symbol("p"), P(A) + 1)) == "p*(P(A) + 1)"
    assert sympy.latex(sympy.Pow(-P(A), 2)) == r"\left(-P(A)\right)^{2}"


def test_sympy_sees_the_symbols_in_a_term():
    p = sympy.Symbol("p")
    term = p * P(A | B)
    assert isinstance(term, Mul) and term.has(p) and term.free_symbols == {p, A, B} and not term.is_number
    assert term.subs(p, 2) is 2 * P(A | B) and term.subs(B, C) is p * P(A | C) and term.is_commutative
    assert term.subs(P(A | B), 2) is p * Num(2) and term.default_assumptions["commutative"]
    assert Num(1).compare(Num(2)) == -1 == P(A).compare(P(B))
    bad_input("P(A | B); to_sympy()", P(A | B).subs, B, p)


def test_sympy_works_on_the_ordinary_expression_or_refuses():
    p, a = sympy.Symbol("p"), P(A).to_sympy()
    term = p * P(A) * p
    assert (term.diff(p), sympy.simplify(term / p), sympy.factor(term + p)) == (2 * p * a, p * a, p * (p * a + 1))
    assert (term.series(p, 0, 3), term.coeff(P(A)), term.coeff(p, n=2)) == (p**2 * a, p**2, a)
    assert sympy.integrate(term, (p, 0, 3), (P(A), 0, 2)) == 18
    assert (str((ONE / 3).evalf(3)), str((ONE / 3).n(2)), float(ONE / 4)) == ("0.333", "0.33", 0.25)
    assert sympy.lambdify(p, sympy.Pow(2, x.subs(sympy.Symbol("x"), p) + 1), "math")(2) == 8
    assert sympy.lambdify(p, p / Num(2), "numpy")(1) == 0.5 and str(sympy.exp(ONE / 3).evalf(3)) == "1.40"
    bad_input("SymPy cannot take; to_sympy()", term.as_independent, p)
    for function in (sympy.expand, sympy.cancel, partial(sympy.diff, p), partial(sympy.solveset, symbol=p)):
        bad_input("SymPy cannot take; to_sympy()", function, term)
    bad_input("SymPy cannot take; to_sympy()", sympy.solve, term - 1, P(A))


def test_the_symbol_for_a_probability():
    symbol, alike = P(X.events[0]).to_sympy(), P(Variable("Y", X.values).events[0]).to_sympy()
    assert symbol.name == alike.name == "P(a)" and symbol != alike
    assert pickle.loads(pickle.dumps(symbol)) == symbol and symbol.term is P(X.events[0])
    assert (symbol + alike).subs(symbol.term, 1) == 1 + alike
