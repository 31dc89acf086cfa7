"""The values of a number in many outcomes at once, against its value in each."""

import random
from contextlib import suppress
from fractions import Fraction

from plain import amount, occurs, outcomes_of, random_event, random_number, refused

from bayes_sym.evaluator.distribution import CONSTANTS
from bayes_sym.evaluator.laws import Law, column, outcomes_at, scope_of, size_of
from bayes_sym.kernel.diagram import summary
from bayes_sym.terms.arithmetic import Add, Mul
from bayes_sym.terms.draws import Draw, Fold, Occurrences
from bayes_sym.terms.events import Compare, Count, Each, Value, Variable, events
from bayes_sym.terms.means import Mean
from bayes_sym.terms.quantities import Sum
from bayes_sym.terms.random_numbers import Unlisted

X, Y, COIN = Variable("X", [2, -1, 0]), Variable("Y", [1, 3]), Variable("Coin", ["heads", "tails"])
(A,), x, y = events("A"), Value(X), Value(Y)


def values_of(term, scope):
    size = size_of(scope)
    return column(term, outcomes_at(scope, range(size)), size, CONSTANTS.value)


def test_the_last_variable_of_a_table_changes_fastest():
    scope = [X, Y, COIN]
    assert size_of(scope) == 12
    assert outcomes_at(scope, range(12)) == {v: [outcome[v] for outcome in outcomes_of(scope)] for v in scope}
    assert outcomes_at([X, Y], [5, 2]) == {X: [2, 1], Y: [1, 0]}


def test_numbers_and_events_against_enumeration():
    chance, outcomes = random.Random(1), outcomes_of([X, Y])
    for _ in range(25):
        number, event = random_number(chance, [X, Y]), random_event(chance, [X, Y])
        assert values_of(event, [X, Y]) == [occurs(event, outcome) for outcome in outcomes]
        with suppress(ZeroDivisionError):
            assert values_of(number, [X, Y]) == [amount(number, outcome) for outcome in outcomes]
    assert values_of(Count(), [Y]) == [0, 0] and values_of(1 / x, [X]) == [Fraction(1, 2), -1, 0]
    assert values_of(Value(Draw(Y, 1)), [Y]) == [1, 3]


def test_a_statistic_of_one_draw_is_that_draw():
    third, both = Fold("sum", range(3, 4), y * y), Fold("sum", range(1, 3), y)
    assert scope_of(x + third) == [X, Draw(Y, 3)] and values_of(third, [Draw(Y, 3)]) == [1, 9]
    assert scope_of(both) == [summary(both)] and values_of(both, [summary(both)]) == [2, 4, 6]


def test_the_scope_is_what_fixes_the_number():
    count = Occurrences(1, 2, A)
    assert scope_of(y + Value(Draw(X, 1)) * y + Count(A) + count) == [Y, X, A.variable, summary(count)]
    assert scope_of(x + Mean(y) + Sum(Each("", COIN), y)) == [X]
    assert scope_of(Compare("=", 0 * x + y, y * y)) == [Y]


def test_a_number_that_no_outcome_fixes_is_refused():
    refused(values_of, Value(COIN), [COIN])
    refused(values_of, Unlisted("Z"), [X])


def test_laws_add_as_mixtures_and_multiply_as_independent_parts():
    first, second = Law(Add(x, y), {0: 2, 1: 3}), Law(Add(x, y), {1: 5, 2: 7})
    assert sum([first, second]).weights == {0: 2, 1: 8, 2: 7} and first.weights == {0: 2, 1: 3}
    assert (first * second).weights == {1: 10, 2: 29, 3: 21}
    assert (first * 3).weights == (3 * first).weights == {0: 6, 1: 9} and (0 * first).weights == {}
    assert (Law(Mul(x, y), {0: 2, 3: 1}) * second).weights == {0: 24, 3: 5, 6: 7}
    assert {law.operation for law in (first + second, first * second, first * 3)} == {Add(x, y)}
