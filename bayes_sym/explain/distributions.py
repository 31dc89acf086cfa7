"""A distribution, written out for a reader and as facts."""

import itertools
from collections.abc import Sequence
from math import lcm, prod

from ..conversion import as_value
from ..evaluator.distribution import Distribution
from ..kernel.diagram import TRUE, diagram, union
from ..language import Text
from ..solve.facts.index import FactIndex, index_of
from ..terms.arithmetic import ZERO, Num, Quantity, Relation, Statement, equation
from ..terms.base import Term
from ..terms.draws import Draw, source_of
from ..terms.events import OMEGA, Event, conjunction, variables
from ..terms.quantities import Prob, parameters, probabilities
from ..theory.tools.venn import regions
from ..verdict.facts import Facts
from .items import Piece, Table

MOST_CELLS = 64


def _cells(index: FactIndex, relevant: Sequence[Statement], terms: Sequence[Term]) -> list[Event]:
    """The outcomes of all variables that bear on the task, or, where they are too many, coarser events.

    The facts say how later draws follow from the first, so only the first is listed.
    """
    drawn = index.drawings
    for scope in ((*relevant, *terms), terms):
        named = list({source_of(variable): None for term in scope for variable in variables(term)})
        if prod(len(variable.values) for variable in named) <= MOST_CELLS:
            cases = [(Draw(variable, 1) if variable in drawn else variable).events for variable in named]
            return list(map(conjunction, itertools.product(*cases)))
    events = [event for term in terms for prob in probabilities(term) for event in (prob.joint.event, prob.given)]
    return regions(events, MOST_CELLS) or events


def as_facts(facts: Facts, witness: Distribution, terms: Sequence[Term]) -> list[Relation]:
    index = index_of(facts)
    relevant, _ = index.related(terms)
    letters = {parameter: None for term in (*relevant, *terms) for parameter in parameters(term)}
    quantities = [*(Prob(cell) for cell in _cells(index, relevant, terms) if cell is not OMEGA), *letters]
    return [equation(quantity, as_value(witness.value(quantity))) for quantity in quantities]


def possible_ones(facts: Sequence[Relation]) -> list[Relation]:
    return [fact for fact in facts if not (isinstance(fact.left, Prob) and fact.right is ZERO)]


def distribution_table(facts: Sequence[Relation]) -> list[Piece]:
    """Where there are many outcomes, those of probability 0 go in one remark."""
    outcomes = (diagram(fact.left.event) for fact in facts if isinstance(fact.left, Prob))
    if len(facts) > 4 and len(kept := possible_ones(facts)) < len(facts) and union(outcomes) is TRUE:
        return [_table(kept), Text("Every other outcome has probability 0.")]
    return [_table(facts)] if facts else []


def _table(facts: Sequence[Relation]) -> Table:
    numerals = [fact.right for fact in facts if isinstance(fact.left, Prob) and isinstance(fact.right, Num)]
    common = lcm(*(numeral.bottom for numeral in numerals))
    alike: dict[Quantity, Num] = {
        n: Num(n.top * common // n.bottom, common) for n in numerals if n.top and 1 < common <= 100
    }
    rows = [
        (fact.left, alike.get(fact.right, fact.right) if isinstance(fact.left, Prob) else fact.right) for fact in facts
    ]
    return Table([Text("quantity"), Text("value")], rows)


def both_sides(witness: Distribution, left: Quantity, right: Quantity) -> Text:
    first, second = (as_value(witness.value(side)) for side in (left, right))
    return Text("The left side is {left}, and the right side is {right}.", left=first, right=second)
