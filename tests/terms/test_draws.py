"""Numbered draws, counts among them, and ways of drawing."""

from fractions import Fraction
from itertools import product
from unittest.mock import patch

import pytest
from built import stops_in_time
from terms.formed import DIE, A, X, bad_input, ill_formed

from bayes_sym.language import InputError
from bayes_sym.terms import limits
from bayes_sym.terms.arithmetic import ONE, ZERO, Add, Alias, Num
from bayes_sym.terms.base import IllFormed
from bayes_sym.terms.draws import (
    FOLDS,
    TAKEN_OUT,
    Draw,
    Fold,
    Numbered,
    Occurrences,
    Sampling,
    Summary,
    Tally,
    Trials,
    Urn,
    at_draw,
    has_later_draws,
    numbers_of_draws,
    pair_of_draws,
    source_of,
)
from bayes_sym.terms.events import OMEGA, And, Compare, Count, In, Is, Named, Or, Value, Variable, conjunction
from bayes_sym.terms.functions import Greatest, Least
from bayes_sym.terms.statements import Group

FIRST, SECOND, _ = X.events


def test_a_draw_is_of_a_variable_that_is_no_draw():
    third = Draw(X, 3)
    assert (third.name, third.values, third.events[1], third.parts) == ("X[3]", X.values, Is(third, 1), ())
    assert (Draw(X, 1).proper, Draw(X, 2).proper, source_of(third), source_of(X)) == (X, Draw(X, 2), X, X)
    assert Draw(A.variable, 2).events[1] is ~Is(Draw(A.variable, 2), 0)
    assert [has_later_draws(term) for term in (FIRST & third.events[0], Draw(X, 1).events[0])] == [True, False]
    ill_formed(Draw, X, 0)
    ill_formed(Draw, third, 1)


def test_what_a_term_says_about_one_draw():
    draw = Draw(DIE, 2)
    term = Or(Named("low", In(DIE, (0, 1))), Compare("<", Alias("t", Value(DIE)), ONE), Compare("=", DIE, DIE))
    low = Numbered("low", 2, In(draw, (0, 1)))
    assert low.draw is draw and at_draw(term.parts[0], Draw(DIE, 1)).draw is Draw(DIE, 1)
    assert at_draw(term, draw) is Or(low, Compare("<", Value(draw), ONE), Compare("=", draw, draw))


def test_a_count_is_of_an_event_about_one_variable():
    count = Occurrences(2, 3, ~FIRST)
    assert count.variable is Draw(X, 3) and count.events == [~Draw(X, index).events[0] for index in (2, 3)]
    assert Occurrences(1, 1, FIRST).events == [Draw(X, 1).events[0]]
    for fields in [(0, 2, FIRST), (3, 2, FIRST), (1, 2, OMEGA), (1, 2, FIRST & A), (1, 2, Draw(X, 2).events[0])]:
        ill_formed(Occurrences, *fields)


def test_a_tally_counts_every_draw():
    tally = Tally((2, 0), FIRST, SECOND)
    wanted = [(FIRST, 2), (SECOND, 0), (~Or(FIRST, SECOND), 0)]
    assert tally.meaning is And(*(Compare("=", Occurrences(1, 2, event), Num(count)) for event, count in wanted))
    assert tally.variable is Tally((2,), FIRST).variable is Draw(X, 2)
    for counts in [(1,), (0, 0), (3, -1), (1, 0.5)]:
        ill_formed(Tally, counts, FIRST, SECOND)
    ill_formed(Tally, (1, 1), FIRST, A)


def test_an_urn_has_a_count_for_each_value():
    urn = Urn(X, A, Group(DIE), TAKEN_OUT, ONE, ZERO, Value(DIE))
    assert isinstance(urn, Sampling) and isinstance(Trials(X, Group()), Sampling)
    assert urn.contents == (ONE, ZERO, Value(DIE)) and TAKEN_OUT.value == -1
    ill_formed(Urn, X, A, Group(), ONE, ONE, ONE)
    for other in (X, A, Draw(DIE, 2)):
        ill_formed(Urn, X, A, Group(other), ONE, ONE, ONE, ONE)


def test_a_fold_is_of_a_number_about_one_variable():
    three = range(1, 4)
    assert Fold("distinct", three, X).variable is Draw(X, 3)
    for fields in [("mean", three, Value(DIE)), ("sum", three, X), ("distinct", three, FIRST), ("sum", three, ONE)]:
        ill_formed(Fold, *fields)
    for draws in (range(2), range(2, 2), range(3, 1, -1)):
        ill_formed(Fold, "sum", draws, Value(DIE))


def test_a_statistic_of_fewer_draws():
    total, largest, count = (
        Fold("sum", range(2, 9), Value(DIE)),
        Fold("max", range(2, 9), Value(DIE)),
        Occurrences(2, 9, A),
    )
    assert total.up_to(3) is Fold("sum", range(2, 4), Value(DIE)) and count.up_to(3) is Occurrences(2, 3, A)
    assert total.up_to(1) is count.up_to(0) is ZERO
    for statistic, last in [(largest, 1), (Fold("min", range(2, 9), Value(DIE)), 1), (total, Fraction(5, 2))]:
        with pytest.raises(IllFormed):
            statistic.up_to(last)
    assert total.up_to(3).in_parts is Add(Value(Draw(DIE, 2)), Value(Draw(DIE, 3))) and largest.in_parts is None


def test_the_values_that_a_statistic_can_take():
    for name, scores in product(FOLDS, [(3, 1, 2, 2), (-1, 0), (0, 1, 5), (Fraction(1, 2), Fraction(3, 2)), (4,)]):
        function = {"sum": sum, "max": max, "min": min, "distinct": lambda own: len(set(own))}[name]
        for draws in (1, 2, 4):
            numbers = Fold(name, range(2, draws + 2), Value(DIE)).numbers_from(scores)
            assert list(numbers) == sorted(set(map(function, product(scores, repeat=draws))))
    many = Fold("sum", range(1, 100_001), Value(DIE))
    assert len(many.numbers_from((0, 1))) == 100_001
    with patch.object(limits, "VALUES", 9):
        assert len(many.up_to(3).numbers_from((0, 1, 10))) == 10
        for statistic, scores in [(many, (0, 1, 10)), (many.up_to(10), (0, 1))]:
            with pytest.raises(InputError):
                statistic.numbers_from(scores)
    stops_in_time(many.numbers_from, (0, 2))


def test_a_statistic_as_a_variable():
    count = Occurrences(2, 5, FIRST)
    variable = Summary(count, range(5))
    assert (source_of(variable), variable.values, variable.parts) == (X, tuple("01234"), ())
    assert variable.events[3] is Compare("=", count, Num(3)) and variable.name
    assert list(map(numbers_of_draws, (X, Draw(X, 3), variable))) == [range(1, 2), range(3, 4), range(2, 6)]
    low, high, middle = Compare("<=", count, ONE), Compare(">=", count, Num(3)), variable.events[2]
    assert [variable.among(own) for own in ([0, 1, 3, 4], [2], [0])] == [Or(low, high), middle, variable.events[0]]
    assert variable.among([1, 2]) is And(Compare(">=", count, ONE), Compare("<=", count, Num(2)))
    ill_formed(Summary, count, ())


def test_two_draws_of_one_variable_are_a_pair():
    second, fifth = Draw(DIE, 2), Draw(DIE, 5)
    assert pair_of_draws(fifth, second) is Fold("distinct", range(2, 6, 3), DIE)
    assert pair_of_draws(Value(DIE), Value(second)) is Fold("distinct", range(1, 3), Value(DIE))
    total = Summary(Fold("sum", range(1, 3), Value(DIE)), range(13))
    for sides in [
        (DIE, Draw(DIE, 1)),
        (X, second),
        (Value(DIE), ONE),
        (ONE, Value(DIE)),
        (total, fifth),
        (fifth, total),
    ]:
        assert pair_of_draws(*sides) is None


def test_a_statistic_in_single_draws():
    first, second, third = (Value(Draw(DIE, index)) for index in (1, 2, 3))
    assert Fold("max", range(1, 3), Value(DIE)).spelled_out is Greatest(first, second)
    assert Fold("min", range(1, 3), Value(DIE)).spelled_out is Least(first, second)
    new = [And(Compare("!=", second, first)), And(Compare("!=", third, first), Compare("!=", third, second))]
    assert Fold("distinct", range(1, 4), Value(DIE)).spelled_out is Add(ONE, Count(*new))
    assert Fold("distinct", range(2, 3), Value(DIE)).spelled_out is ONE
    assert Fold("sum", range(1, 9, 2), Value(DIE)).up_to(5) is Fold("sum", range(1, 6, 2), Value(DIE))
    assert Occurrences(1, 2, A).name == "sum" and Occurrences(1, 2, A).over(range(2, 6)) is Occurrences(2, 5, A)


def test_the_values_of_a_sum_rise_and_have_a_limit():
    total = Fold("sum", range(1, 3), Value(DIE))
    assert total.numbers_from([2, 3]) == range(4, 7) and total.numbers_from([8, -1]) == (-2, 7, 16)
    with patch.object(limits, "VALUES", 4):
        assert total.numbers_from([0, 1, 2]) == range(5)
        bad_input("too many values; the limit is 4", total.numbers_from, [0, 1, 3])


def test_counts_in_the_next_draws():
    def counts(last, *pairs):
        return conjunction(Compare("=", Occurrences(3, last, event), Num(count)) for count, event in pairs)

    a, b, c = X.events
    assert Tally((2, 1), a, b).after(2) is counts(5, (2, a), (1, b))
    assert Tally((2, 1, 4), a, b, c).after(2) is counts(9, (2, a), (1, b))
    assert Tally((2, 1), *A.variable.events).after(2) is counts(5, (2, A))
    (only,) = Variable("One", ["only"]).events
    assert Tally((2,), only).after(2) is counts(4, (2, only))


def test_what_is_no_pair_of_draws():
    draw, summary = Value(Draw(DIE, 2)), Summary(Fold("sum", range(1, 3), Value(DIE)), range(2, 7))
    assert [pair_of_draws(*pair) for pair in [(draw, ONE), (ONE, draw), (draw, summary)]] == [None] * 3
    statistic = summary.statistic
    assert summary.among([1, 2, 3]) is conjunction([Compare(">=", statistic, Num(3)), Compare("<=", statistic, Num(5))])


def test_an_urn_cannot_be_among_its_own_others():
    ill_formed(Urn, DIE, OMEGA, Group(X, DIE), TAKEN_OUT, ONE, ONE, ONE)
