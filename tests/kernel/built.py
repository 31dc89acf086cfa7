"""The kernel's distributions for plain worlds and tables, and the check that the two agree."""

from fractions import Fraction

import pytest
from kernel.plain import amount, chance_of, occurs, outcomes_of

from bayes_sym.clock import OutOfTime, time_limit
from bayes_sym.kernel.diagram import constraints
from bayes_sym.kernel.evaluator import Undefined
from bayes_sym.kernel.network import Network, Table
from bayes_sym.terms.quantities import Prob


def network_of(tables, parameters=()):
    return Network({variable: Table(*table) for variable, table in tables.items()}, parameters)


def undefined(function, *arguments):
    with pytest.raises(Undefined):
        function(*arguments)


def stops_in_time(function, *arguments):
    with pytest.raises(OutOfTime), time_limit(-1):
        function(*arguments)


def assert_outcome(outcome, status, by="proof", **details):
    assert vars(outcome) == {"status": status, "by": by, **details}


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
