"""Numbered draws, counts among them, and ways of drawing."""

from terms.formed import DIE, A, X, ill_formed

from bayes_sym.terms.arithmetic import ONE, Alias, Num
from bayes_sym.terms.draws import (
    Draw,
    Numbered,
    Occurrences,
    Sampling,
    Tally,
    Trials,
    Urn,
    at_draw,
    has_later_draws,
    source_of,
)
from bayes_sym.terms.events import OMEGA, And, Compare, In, Is, Named, Or, Value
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
    assert isinstance(Urn((1, 0, 2), X, A), Sampling) and isinstance(Trials(X, Group()), Sampling)
    for contents in [(1, 2), (0, 0, 0), (1, -1, 2), (1, 0.5, 2)]:
        ill_formed(Urn, contents, X, A)
