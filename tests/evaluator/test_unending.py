"""Values in a distribution that goes on without end, against those worked out on paper."""

from fractions import Fraction

import pytest
from built import network_of, undefined
from plain import eq, refused, urn_of

from bayes_sym.evaluator.reals import EPSILON, exact, square_root
from bayes_sym.evaluator.repeated import extended
from bayes_sym.evaluator.unending import Continued
from bayes_sym.evaluator.walks import MayNotEnd
from bayes_sym.kernel.diagram import constraints
from bayes_sym.terms.arithmetic import ONE, Num, Parameter
from bayes_sym.terms.draws import Trials
from bayes_sym.terms.events import OMEGA, Compare, Count, Variable, events
from bayes_sym.terms.functions import Remainder
from bayes_sym.terms.means import Mean, Variance
from bayes_sym.terms.quantities import P
from bayes_sym.terms.statements import Group
from bayes_sym.terms.steps import ChainStep, Markov, NthDraw, TransitionEntry
from bayes_sym.terms.waiting import First, Never, Through

(A,), n, p = events("A"), Parameter("n"), Parameter("p")
a, WAIT, THIRD, ROOT = A.variable, First(A), Fraction(1, 3), square_root(Fraction(1, 2))
TRIALS = Trials(a, Group())


def tossed(rate=THIRD, statement=TRIALS, **letters):
    network = network_of({a: ((), (rate, 1 - rate))}, {Parameter(name): value for name, value in letters.items()})
    return Continued(extended(network, [statement]), [P(A) >= 0, statement])


def test_a_wait_for_a_success():
    coin, late = tossed(n=2), Compare(">", WAIT, n)
    assert [coin.value(term) for term in (Mean(WAIT), Variance(WAIT), P(late), Mean(WAIT, late))] == [
        3,
        6,
        4 * THIRD**2,
        5,
    ]
    assert coin.holds(eq(Mean(WAIT) * P(A), 1)) and not coin.holds(eq(Mean(WAIT), n)) and coin.holds(TRIALS)
    assert coin.joint([a], constraints(OMEGA)) == ([1, 2], 3) and coin.is_endless and not coin.is_family
    assert tossed(exact(EPSILON)).is_family


def test_a_wait_that_cannot_end():
    never = tossed(0)
    assert [never.value(P(event)) for event in (Never(WAIT), ~Never(WAIT))] == [1, 0]
    undefined(never.value, Mean(WAIT))
    undefined(tossed().value, P(A | Never(WAIT)))
    with pytest.raises(MayNotEnd) as caught:
        never.value(P(Compare("=", Remainder(WAIT, Num(2)), ONE)))
    assert caught.value.doubted == ()


def test_a_letter_numbers_the_draws():
    count = Through("sum", 1, False, Count(A), n)
    assert [tossed(n=last).value(Mean(count)) for last in (0, 2)] == [0, 2 * THIRD]
    assert tossed(n=2).value(Mean(count + WAIT)) == 3 + 2 * THIRD
    assert tossed(ROOT, n=2).holds(eq(P(NthDraw(a, "n", 0).events[0] & A), Num(1, 2)))
    for value in (THIRD, ROOT):
        refused(tossed(n=value).value, Mean(count))
    refused(tossed(n=THIRD).value, P(Compare(">", WAIT, n) & NthDraw(a, "n", 0).events[0]))
    refused(tossed(ROOT).value, Mean(WAIT))


def test_an_urn_in_letters():
    assert tossed(statement=urn_of((1, n), a), n=2, p=ROOT).value(Mean(WAIT)) == 2


def test_a_chain_is_followed_past_the_steps_of_the_base():
    state = Variable("State", ["on", "off"])
    start, last = ChainStep(state, "", 0), ChainStep(state, "n", 0)
    table = [Markov(0, state), TransitionEntry(0, 0, state, p), TransitionEntry(1, 0, state, ONE)]
    chain = Continued(network_of({start: ((), (1, 0))}, {n: 2, p: THIRD}), table)
    assert chain.value(P(last.events[0])) == Fraction(7, 9)
    assert chain.value(Variance(Count(last.events[0]))) == Fraction(14, 81)
    assert chain.value(Mean(First(state.events[1]))) == Fraction(3, 2)
