"""The states of a task and their equations, against those worked out on paper."""

from unittest.mock import patch

import pytest
from plain import eq, refused, urn_of

from bayes_sym.evaluator.elimination import TooManyStates
from bayes_sym.evaluator.walks import MayNotEnd, Walk
from bayes_sym.kernel.polynomial import normal
from bayes_sym.terms import limits
from bayes_sym.terms.arithmetic import ONE, ZERO, Add, Div, Mul, Num, Parameter
from bayes_sym.terms.draws import Draw, Trials
from bayes_sym.terms.events import OMEGA, Compare, Count, Or, Variable, events
from bayes_sym.terms.functions import Least, Remainder
from bayes_sym.terms.means import Mean
from bayes_sym.terms.quantities import P
from bayes_sym.terms.statements import Group
from bayes_sym.terms.steps import ChainStep, Markov, TransitionEntry
from bayes_sym.terms.waiting import First, Never, SoFar, Through

(A, C, D), n, HALF = events("A C D"), Parameter("n"), Num(1, 2)
a, WAIT, TWICE = A.variable, First(A), First(Compare("=", SoFar(Count(A)), Num(2)))
TRIALS, CASES = [Trials(a, Group())], [Trials(a, Group(C))]
x, y, z = UNKNOWNS = [Parameter(name) for name in "xyz"]
STATE = Variable("State", ["start", "goal", "trap"])
START, GOAL, TRAP = STATE.events


def walked(statements, measure, zero=(), doubted=()):
    return Walk(statements, measure, lambda weight: None if weight in doubted else weight in zero or weight is ZERO)


def equations(walk):
    """The measure, and then the right side for each state."""
    unknown = dict(zip(walk.states, UNKNOWNS, strict=False)).__getitem__
    return [walk.start(unknown), *(walk.right_side(state, unknown) for state in walk.states)]


def assert_equations(walk, *wanted):
    assert list(map(normal, equations(walk))) == list(map(normal, wanted))


def chain(*entries):
    rows = [TransitionEntry(before, after, STATE, value) for before, after, value in entries]
    return [Markov(0, STATE), eq(P(ChainStep(STATE, "", 0).events[0]), 1), *rows]


def test_the_equations_of_a_mean_are_written_as_in_a_book():
    walk = walked(TRIALS, Mean(TWICE))
    assert equations(walk) == [x, Add(Mul(P(A), 1 + y), Mul(P(~A), 1 + x)), Add(P(A), Mul(P(~A), 1 + y))]
    first, _ = walk.states
    assert list(walk.states.values()) == [(None, OMEGA), (first, A)] and not walk.bases and not walk.stuck


def test_products_are_multiplied_out():
    square = P(A) + P(~A) * (x + 2 * y + 1)
    assert_equations(walked(TRIALS, Mean(n * WAIT**2 / 2 + 3)), n * x / 2 + 3, square, P(A) + P(~A) * (y + 1))
    early = Compare("<=", WAIT, Num(2))
    assert_equations(walked(TRIALS, Mean(Count(early) * WAIT)), x, P(A) + P(~A) * (y + z), P(A), P(A))
    total = Through("sum", 2, False, Count(A), Num(2))
    assert_equations(walked(TRIALS, Mean(total)), x, y, P(A))
    both = walked(TRIALS, Mean(Through("sum", 1, False, Count(A), Num(2))))
    assert [seen for _, seen in both.states.values()] == [OMEGA, A]


def test_conditions_on_the_case_and_on_the_draws():
    first, late = Compare("=", WAIT, ONE), Compare(">", WAIT, ONE)
    assert equations(walked(CASES, P(first))) == [Add(P(C) * x, P(~C) * y), P(A | C), P(A | ~C)]
    assert equations(walked(CASES, P(first | ~C))) == [x, P(A | ~C)]
    assert equations(walked(CASES, P(~C | late))) == [Div(P(~C) * x, P(late)), P(~A | ~C)]
    assert equations(walked(CASES, P(first), zero=[P(C)])) == [P(~C) * x, P(A | ~C)]
    assert equations(walked([Trials(a, Group(C, D))], P(first & D | C))) == [P(C & D | C) * x, P(A | C & D)]
    assert equations(walked(TRIALS, P(Compare(">", WAIT, ZERO)), doubted=[P(OMEGA)])) == [ONE]
    assert equations(walked(TRIALS, P(Compare("<", WAIT, ZERO)))) == [ZERO]
    refused(walked, CASES, P(first), (), [P(C)])
    assert equations(walked(CASES, P(late | late & C))) == [Div(x, P(late | C)), P(~A | C)]
    refused(walked, CASES, P(first | D))
    refused(walked, TRIALS, Mean(WAIT * Count(Compare("=", 1 / Count(A), ONE))))
    urns = [urn_of((1, 1), a, C), urn_of((1, 2), a, ~C)]
    assert equations(walked(urns, P(first), doubted=[P(C)])) == [Add(P(C) * x, P(~C) * y), HALF, Num(1, 3)]
    refused(walked, urns, P(Compare(">", WAIT, n)))


def test_a_state_with_a_clock_has_a_base_at_the_least_horizon():
    walk = walked(TRIALS, P(Compare(">", WAIT, n)))
    clocked, base = walk.states
    assert equations(walk) == [x, P(~A) * x, P(~A)] and walk.bases == {clocked: base}
    assert walk.states[base] == (clocked, OMEGA)
    walk = walked(TRIALS, Mean(Through("sum", 1, False, 2 * Count(A), n)))
    assert_equations(walk, x, P(A) * (2 + x) + P(~A) * x, 2 * P(A))
    assert walked(TRIALS, Mean(Least(WAIT, n)), zero=[P(A)]).bases
    walk = walked(TRIALS, Mean(Through("sum", 2, False, Count(A), n)))
    assert [walk.right_side(base, None) for base in walk.bases.values()] == [ZERO, P(A)]


def test_a_state_that_no_draws_decide_gets_its_value_outright():
    table = chain((0, 1, HALF), (0, 2, HALF), (2, 2, ONE), (2, 1, ZERO))
    for event, reached, trapped in [(Never(First(GOAL)), ZERO, ONE), (~Never(First(GOAL)), ONE, ZERO)]:
        assert_equations(walked(table, P(event)), P(table[1].left.event) * x, y / 2 + z / 2, reached, trapped)
    # Nothing says how a remainder comes out, and a state that leads to another answer has none of its own.
    assert not walked(TRIALS, P(Compare("=", Remainder(WAIT, Num(2)), ONE)), zero=[P(A)]).stuck
    # Nor has a state whose clock will run out, or that has something still to gain.
    assert not walked(TRIALS, P(Compare(">", WAIT, n)), zero=[P(A)]).stuck
    walk = walked(TRIALS, Mean(Count(Never(WAIT)) * Least(WAIT, Num(2))), zero=[P(A)])
    assert [state.gains for state in walk.stuck] == [()]
    later = First(Compare("=", SoFar(Count(A)), Num(-1)))
    walk = walked(TRIALS, P(Or(~Never(WAIT) & Never(later), ~Never(later))))
    assert equations(walk)[1] not in (ZERO, ONE) and set(walk.stuck.values()) == {True}


def test_a_mean_has_equations_only_if_its_wait_can_end_from_every_state():
    table = chain((0, 1, HALF), (0, 2, HALF), (2, 2, ONE))
    for arguments, doubted in [
        ((table, Mean(First(GOAL))), []),
        ((TRIALS, Mean(WAIT), [P(A)]), []),
        ((TRIALS, Mean(WAIT * Least(WAIT, Num(2))), [P(A)]), []),
        ((TRIALS, Mean(WAIT), (), [P(A)]), [P(A)]),
        ((TRIALS, Mean(WAIT), (), [P(A), P(~A)]), [P(A)]),
        (([urn_of((1, 1), a)], Mean(TWICE)), []),
        (([urn_of((1, 1), a)], P(Draw(a, 3).events[0])), []),
    ]:
        with pytest.raises(MayNotEnd, match="wait") as caught:
            walked(*arguments)
        assert list(caught.value.doubted) == doubted
    assert_equations(walked(TRIALS, Mean(WAIT), doubted=[P(~A)]), x, P(A) + P(~A) * (x + 1))
    assert len(walked(TRIALS, Mean(Least(WAIT, Num(2))), zero=[P(A)]).states) == 2
    assert len(walked(TRIALS, Mean(Least(WAIT, Num(2))), doubted=[P(A), P(~A)]).states) == 2
    assert equations(walked([urn_of((1, 0), a)], P(Never(TWICE))))[-1] is ONE


def test_there_is_a_limit_to_the_states():
    with patch.object(limits, "STATES", 2):
        assert len(walked(TRIALS, Mean(TWICE)).states) == 2
        with pytest.raises(TooManyStates):
            walked(TRIALS, Mean(TWICE + Least(WAIT, ONE)))
