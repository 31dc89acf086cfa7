"""The laws of the mean and the variance, against enumeration."""

import random
from contextlib import suppress
from itertools import islice

import pytest
from plain import amount, outcomes_of, random_event, random_number, random_row

from bayes_sym.kernel.diagram import FALSE, diagram
from bayes_sym.kernel.theorem import assume, hypotheses
from bayes_sym.terms.arithmetic import ZERO, Parameter
from bayes_sym.terms.events import OMEGA, Value, Variable, events
from bayes_sym.terms.means import Covariance, Mean, Variance
from bayes_sym.terms.quantities import P
from bayes_sym.terms.random_numbers import Unlisted
from bayes_sym.terms.statements import possible
from bayes_sym.theory.expectation import expectation, linearity, times_its_condition, total_expectation
from bayes_sym.theory.tools.chain import Context
from bayes_sym.theory.tools.guards import Guards, NotShown
from bayes_sym.theory.variance import cauchy_schwarz, not_negative, variance, variance_of_sum

(A,), U, V, a = events("A"), Variable("U", [2, -1, 0]), Variable("V", [0, 1]), Parameter("a")
X, Y = Unlisted("X"), Unlisted("Y")


class Assuming(Guards):
    def otherwise(self, condition):
        return assume(condition)


@pytest.mark.parametrize("rule", [expectation, linearity, total_expectation, variance, variance_of_sum], ids=repr)
def test_a_law_holds_wherever_it_applies(rule):
    chance, outcomes, used = random.Random(1), outcomes_of([U, V, A.variable]), 0
    world = list(zip(random_row(chance, len(outcomes), zeros=False), outcomes, strict=True))
    for _ in range(20):
        first, second = (random_number(chance, [U, V], [a]) for _ in "ab")
        given = chance.choice([OMEGA, random_event(chance, [U, V], 1)])
        terms = Mean(first, given), Variance(first, given), Covariance(first, second, given)
        for term in terms if diagram(given) is not FALSE else ():
            context = Context(Assuming(), [A])
            for arguments in islice(rule.ways(term, context), 2):
                with suppress(ZeroDivisionError):
                    value, theorem = amount(term, {a: 3}, world), rule(term, context, **arguments)
                    assert all(claim.right is ZERO and claim.sign == ">" for claim in hypotheses(theorem))
                    assert theorem.left is term and amount(theorem.right, {a: 3}, world) == value
                    used += 1
    assert used > 5


def test_the_inequalities_need_only_a_possible_condition():
    assert not hypotheses(not_negative(Variance(X), Guards()), cauchy_schwarz(Covariance(X, Y), Guards()))
    assert hypotheses(cauchy_schwarz(Covariance(X, Y, A), Assuming())) == {possible(A)}
    with pytest.raises(NotShown):
        not_negative(Variance(X, A), Guards())


def test_a_mean_times_its_condition_needs_nothing():
    assert not hypotheses(times_its_condition(Mean(Value(U), A)), times_its_condition(P(V.events[0] | A)))
