"""Probabilities and sums."""

from terms.formed import DIE, A, B, C, X, bad_input, x, y

from bayes_sym.terms.arithmetic import ONE, Parameter, total
from bayes_sym.terms.events import OMEGA, Compare, Count, Each, Family, Or, Value
from bayes_sym.terms.quantities import (
    P,
    Prob,
    Sum,
    free_indices,
    instance,
    is_constant,
    is_random,
    parameters,
    probabilities,
)

EACH, OTHER, OPEN = Each("", X), Each("", DIE), Each("i", Family("H", "k"))


def test_the_bar_splits_the_arguments():
    assert (P(A), P(A, B | C, X), P(A | B).joint, P(A).joint) == (Prob(A, OMEGA), Prob(A & B, C & EACH), P(A & B), P(A))
    bad_input("second bar; Or(A, B)", P, A | B, B | C)
    bad_input("needs an event", P)


def test_a_finite_sum_is_written_out():
    whole, inner = Sum(EACH, x * P(EACH)), Sum(EACH, P(EACH))
    assert whole.written_out is total(x * P(case) for case in X.events) and not whole.is_open
    assert whole.to_sympy() == whole.written_out.to_sympy() and Sum(OPEN, x).to_sympy().is_Symbol
    first = X.events[0]
    assert instance(P(EACH) / inner + Sum(OTHER, P(EACH)), EACH, first) is P(first) / inner + Sum(OTHER, P(first))


def test_what_a_term_is_made_of():
    assert free_indices(P(OTHER) + Sum(EACH, P(EACH, OPEN))) == [OTHER, OPEN]
    assert free_indices(P(Each("", Or(A, EACH)))) == [Each("", Or(A, EACH))]
    term = P(A) * Sum(EACH, P(EACH)) + Sum(OPEN, P(OPEN)) - P(A)
    assert probabilities(term) == [P(A), *map(P, X.events), P(OPEN)]
    assert probabilities(outer := P(Compare("<", P(A), ONE))) == [outer]
    assert parameters(y * x + y + P(Compare("<", Parameter("z"), ONE))) == [y, x]
    assert [is_constant(term) for term in (ONE + 1, x, P(A))] == [True, False, False]
    assert [is_random(term) for term in (1 + Value(DIE), Count(A), P(Compare("<", Count(A), ONE)))] == [
        True,
        True,
        False,
    ]
