"""Which terms go on without end, and which waits a number needs."""

from terms.formed import DIE, A, B, x

from bayes_sym.terms.arithmetic import ONE, Sqrt
from bayes_sym.terms.events import Compare, Count, Value
from bayes_sym.terms.functions import Least
from bayes_sym.terms.means import Mean
from bayes_sym.terms.random_numbers import Choice, is_listed
from bayes_sym.terms.waiting import First, Through, has_wait, is_open_ended, waits_in

WAIT, OTHER, COUNT = First(A), First(B), Through("sum", 1, False, Count(A), x)


def test_a_wait_inside_an_event_or_a_mean_is_none_of_the_number_s_own():
    terms = [x, x + 1, COUNT + 1, Count(Compare("<", WAIT, ONE)), Mean(WAIT), WAIT + 1]
    for _ in "12":
        assert [is_open_ended(term) for term in terms] == [False, False, True, True, True, True]
    assert [has_wait(term) for term in terms] == [False] * 5 + [True]
    assert is_listed(WAIT) is False


def test_the_waits_that_have_to_end():
    assert waits_in(2 * WAIT + Least(WAIT, OTHER) + Least(x, ONE) + Mean(OTHER)) == [WAIT, Least(WAIT, OTHER)]
    assert waits_in(COUNT) == waits_in(Sqrt(x)) == waits_in(Choice(B, WAIT, ONE)) == []


def test_only_the_sum_of_one_indicator_counts_an_event():
    others = [("max", Count(A)), ("sum", Count(A, ~A)), ("sum", Value(DIE)), ("sum", -Count(A))]
    assert COUNT.counted is A and {Through(name, 1, False, body, x).counted for name, body in others} == {None}
