"""Numbers built from variables, and where they have no value."""

import random
from fractions import Fraction

from plain import amount, occurs, outcomes_of, random_number
from terms.formed import DIE, A, B, ill_formed, x

from bayes_sym.terms.arithmetic import ONE, ZERO, Alias, Letter, Num, Sqrt
from bayes_sym.terms.events import And, Compare, Count, Each, Minus, Not, Or, Value, Variable
from bayes_sym.terms.means import Mean
from bayes_sym.terms.quantities import P, Sum, is_random
from bayes_sym.terms.random_numbers import Choice, Tabulated, Unlisted, gap, is_listed, takes, unaliased

U, V = Variable("U", [0, -1, 2]), Variable("V", [0, 1])
u, v = Value(U), Value(V)


def test_a_number_in_the_place_of_a_variable():
    assert Tabulated((-1, Fraction(1, 2)), u + v).cases == (
        Compare("=", u + v, Num(-1)),
        Compare("=", u + v, Num(1, 2)),
    )
    for numbers in ((), (1, 1), (1, 3, 2), (0.5,)):
        ill_formed(Tabulated, numbers, u + v)


def test_a_variable_s_own_event_says_that_it_takes_a_value():
    assert (takes(u, 0), takes(u, 2), takes(u, 1)) == (U.events[0], U.events[2], Compare("=", u, ONE))
    twice = Value(Variable("T", ["1", "1.0"]))
    assert takes(twice, 1) is Compare("=", twice, ONE)


def test_which_numbers_are_listed():
    assert all(map(is_listed, (ONE, u, u * Count(A) / 2, Choice(A, u, ONE))))
    others = x, Unlisted("X"), P(A), Sqrt(ONE), u + x, Choice(A, x, ONE), Choice(A, ONE, x)
    assert not any(map(is_listed, others))


def test_which_numbers_are_random():
    assert all(map(is_random, (u, x * Unlisted("X"), Choice(A, ONE, ZERO), 1 + Count(A))))
    each = Each("", Tabulated((0, 1), v + 0))
    assert not any(map(is_random, (x, Mean(u), P(Compare("<", u, v)), Sum(each, P(each)))))


def test_only_a_name_from_let_is_looked_through():
    assert (unaliased(Alias("a", Alias("b", u))), unaliased(Letter("a", u))) == (u, Letter("a", u))


def test_a_number_is_the_sum_of_its_parts():
    for number in (Choice(U.events[0], v + 3, u + 5), Count(U.events[0], V.events[0])):
        assert all(amount(number.in_parts, outcome) == amount(number, outcome) for outcome in outcomes_of([U, V]))
    assert u.in_parts is Count(A).in_parts is Count().in_parts is None


def has_value(number, outcome):
    try:
        amount(number, outcome)
    except ZeroDivisionError:
        return False
    return True


def happens(event, outcome):
    """None where it has no value."""
    if isinstance(event, And | Or):
        parts = {happens(part, outcome) for part in event.parts}
        decisive = isinstance(event, Or)
        return decisive if decisive in parts else None if None in parts else not decisive
    return occurs(event, outcome) if not isinstance(event, Compare) or has_value(event.left, outcome) else None


def test_the_gap_of_a_number_is_where_it_has_no_value():
    chance, some = random.Random(1), 0
    for _ in range(300):
        number = random_number(chance, [U, V])
        for outcome in outcomes_of([U, V]):
            is_inside = gap(number) is not None and happens(gap(number), outcome)
            assert is_inside is not has_value(number, outcome)
            some += is_inside
    assert some > 100 and gap(1 / x) is gap(Mean(1 / u)) is gap(Value(DIE) / 2) is None and gap(x / (u + x)) is not None


def test_a_part_with_no_value_does_not_matter_where_the_others_decide():
    doubtful, zero = Compare("<", 1 / u, v), U.events[0]
    assert gap(doubtful) is gap(Not(doubtful)) is zero
    assert (gap(doubtful & A), gap(Or(A, doubtful, B))) == (zero & A, And(zero, ~A, ~B))
    assert (gap(Minus(A, doubtful)), gap(Minus(doubtful, A))) == (zero & A, zero & ~A)
    assert gap(doubtful & Compare("<", 1 / v, u)) is Or(zero, V.events[0])
    assert gap(ONE / (ONE - ONE)) is Compare("=", ONE - ONE, ZERO)
    assert gap(Choice(doubtful, u, v)) is gap(Count(A, doubtful)) is zero
