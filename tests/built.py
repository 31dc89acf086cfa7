"""The kernel's distributions for plain worlds and tables, and the check that the two agree."""

from fractions import Fraction

import pytest
from plain import amount, chance_of, occurs, outcomes_of

from bayes_sym.clock import OutOfTime, time_limit
from bayes_sym.evaluator.distribution import Undefined
from bayes_sym.evaluator.network import ConditionalTable, Network
from bayes_sym.kernel.diagram import constraints
from bayes_sym.kernel.workspace import Workspace
from bayes_sym.terms.quantities import Prob
from bayes_sym.verdict.facts import Fact, Facts


@pytest.fixture(autouse=True)
def workspace():
    """For the inner folders alone: the public API has to open its own."""
    with Workspace():
        yield


def network_of(tables, parameters=()):
    return Network({variable: ConditionalTable(*table) for variable, table in tables.items()}, parameters)


def undefined(function, *arguments):
    with pytest.raises(Undefined):
        function(*arguments)


def stops_in_time(function, *arguments):
    with pytest.raises(OutOfTime), time_limit(-1):
        function(*arguments)


def facts_of(*statements):
    """Each on a line of its own."""
    return Facts(Fact(line, (statement,)) for line, statement in enumerate(statements, 1))


def assert_outcome(outcome, status, by="proof", **details):
    assert (outcome.status, outcome.by) == (status, by)
    assert {name: getattr(outcome, name) for name in details} == details


def assert_value(distribution, term, world, known=()):
    try:
        wanted = amount(term, known, world)
    except ZeroDivisionError:
        undefined(distribution.value, term)
    else:
        assert distribution.value(term) == wanted and type(distribution.value(term)) in (int, Fraction)


def assert_agrees(distribution, world, event, given, over):
    """Every way to ask a distribution, against the world that it should be."""
    assert_value(distribution, Prob(event), world)
    assert_value(distribution, Prob(event, given), world)
    inside = [(weight, outcome) for weight, outcome in world if occurs(given, outcome)]
    wanted = [sum(w for w, outcome in inside if cell.items() <= outcome.items()) for cell in outcomes_of(over)]
    weights, scale = distribution.joint(over, constraints(given))
    assert [Fraction(weight, scale) for weight in weights] == wanted
    relative = distribution.relative(over, given)
    assert [weight * sum(wanted) for weight in relative] == [weight * sum(relative) for weight in wanted]
    assert min(relative) >= 0 and (sum(relative) > 0) == (chance_of(given, inside) > 0)
