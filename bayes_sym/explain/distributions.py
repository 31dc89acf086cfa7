"""A distribution, written out for a reader and as facts."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import prod

from ..conversion import as_value
from ..evaluator.distribution import Distribution
from ..evaluator.reals import Number, Real, sign
from ..evaluator.unlisted import WithUnlisted
from ..kernel.diagram import TRUE, diagram, union
from ..language import Text
from ..solve.facts.index import FactIndex, index_of
from ..solve.facts.means import unlisted
from ..terms.arithmetic import ZERO, Num, Quantity, Relation, Statement, equation
from ..terms.base import Term
from ..terms.draws import Draw, source_of
from ..terms.events import OMEGA, Event, Variable, conjunction, variables
from ..terms.means import Mean, Variance
from ..terms.numerals import fraction_text
from ..terms.quantities import Prob, measures, parameters, probabilities
from ..terms.random_numbers import Unlisted
from ..terms.steps import all_letters
from ..theory.tools.venn import regions
from ..theory.tools.writing import are_decimals, in_decimals, over_one_denominator
from ..verdict.facts import Facts
from .items import Piece, Table

MOST_CELLS = 64
MOST_COMMON = 200  # denominator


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
    if witness.is_endless:
        every = (own for term in (*facts.stated, *terms) for own in all_letters(term))
        wanted = dict.fromkeys([*every, *(own for term in terms for own in measures(term))])
        return [equation(own, as_value(witness.value(own))) for own in wanted]
    index = index_of(facts)
    relevant, _ = index.related(terms)
    letters = {parameter: None for term in (*relevant, *terms) for parameter in parameters(term)}
    cells, table = _cells(index, relevant, terms), list[Relation]()
    quantities: list[Quantity] = [Prob(cell) for cell in cells if cell is not OMEGA]
    free = list({variable: None for term in (*terms, *relevant) for variable in unlisted(term)})
    if free and isinstance(witness, WithUnlisted):
        table = _with_listed_values(witness, free, cells)
        quantities = [] if table else [*quantities, *(kind(each) for each in free for kind in (Mean, Variance))]
    return [*table, *(equation(each, as_value(witness.value(each))) for each in (*quantities, *letters))]


def _with_listed_values(witness: WithUnlisted, free: Sequence[Unlisted], cells: Sequence[Event]) -> list[Relation]:
    """The joint table, with each unlisted variable as one that lists the values it takes here, if those are plain."""
    table = defaultdict[tuple[tuple[Number, ...], Event], Number](int)
    for cell in cells:
        for values, chance in witness.rows(free, cell):
            table[values, cell] += chance
    if len(table) > MOST_CELLS or any(isinstance(value, Real) for values, _ in table for value in values):
        return []
    columns = zip(*(values for values, _ in table), strict=True)
    listed = [
        Variable(each.name, map(fraction_text, sorted(set(own)))) for each, own in zip(free, columns, strict=True)
    ]
    return [
        equation(Prob(conjunction([*map(Variable.equals, listed, map(fraction_text, values)), cell])), as_value(chance))
        for (values, cell), chance in sorted(table.items(), key=lambda row: row[0][0])
        if sign(chance)
    ]


def possible_ones(facts: Sequence[Relation]) -> list[Relation]:
    return [fact for fact in facts if not (isinstance(fact.left, Prob) and fact.right is ZERO)]


def distribution_table(facts: Sequence[Relation]) -> list[Piece]:
    """Where there are many outcomes, those of probability 0 go in one remark."""
    outcomes = (diagram(fact.left.event) for fact in facts if isinstance(fact.left, Prob))
    if len(facts) > 4 and len(kept := possible_ones(facts)) < len(facts) and union(outcomes) is TRUE:
        return [_table(kept), Text("Every other outcome has probability 0.")]
    return [_table(facts)] if facts else []


def shares_alike(shares: Iterable[Quantity]) -> dict[Quantity, Num]:
    """The shares of one whole over one denominator, where a small one serves for all."""
    numerals = [share for share in shares if isinstance(share, Num)]
    return dict(over_one_denominator(numerals, MOST_COMMON).items())


def _table(facts: Sequence[Relation]) -> Table:
    alike = shares_alike(fact.right for fact in facts if isinstance(fact.left, Prob))
    rows = [
        (fact.left, alike.get(fact.right, fact.right) if isinstance(fact.left, Prob) else fact.right) for fact in facts
    ]
    return Table([Text("quantity"), Text("value")], rows)


def both_sides(witness: Distribution, left: Quantity, right: Quantity) -> Text:
    first, second = (as_value(witness.value(side)) for side in (left, right))
    if are_decimals([left, right]):
        first, second = in_decimals(first), in_decimals(second)
    return Text("The left side is {left}, and the right side is {right}.", left=first, right=second)
