"""A distribution, written out for a reader and as facts."""

from collections.abc import Sequence
from itertools import product
from math import lcm, prod

import sympy

from ...derivation.steps import Item, Table
from ...kernel.evaluator import Distribution
from ...kernel.reals import EPSILON, Number, exact, expression_of, has_epsilon, sign
from ...language import Text
from ...lemmas.venn import regions
from ...terms.base import Term
from ...terms.conversion import as_quantity
from ...terms.draws import Draw, source_of
from ...terms.events import OMEGA, Event, conjunction, variables
from ...terms.quantities import Div, Num, Prob, Quantity, Root, parameters, probabilities
from ...terms.statements import Relation, equation
from ..inquiry import Inquiry

MOST_CELLS = 64


def as_value(number: Number) -> Quantity:
    """With square roots where they will do, and otherwise as a root of its polynomial."""
    expression = expression_of(number)
    top, bottom = sympy.fraction(expression)
    if has_epsilon(number) and bottom.subs(EPSILON, 0).is_negative:
        return Div(as_quantity(-top), as_quantity(-bottom))
    if all(power.exp.q <= 2 for power in expression.atoms(sympy.Pow)) and not expression.has(sympy.CRootOf):
        return as_quantity(expression)
    polynomial = sympy.minimal_polynomial(expression, polys=True)
    position = next(at for at, root in enumerate(polynomial.real_roots()) if not sign(exact(root) - number))
    return Root(tuple(map(int, polynomial.all_coeffs())), position)


def _cells(inquiry: Inquiry, terms: Sequence[Term]) -> list[Event]:
    """The outcomes of all variables that bear on the task, or, where they are too many, coarser events.

    The facts say how later draws follow from the first, so only the first is listed.
    """
    drawn = inquiry.knowledge.drawings
    for scope in ((*inquiry.general.relevant, *terms), terms):
        mentioned = list({source_of(variable): None for term in scope for variable in variables(term)})
        if prod(len(variable.values) for variable in mentioned) <= MOST_CELLS:
            cases = [(Draw(variable, 1) if variable in drawn else variable).events for variable in mentioned]
            return list(map(conjunction, product(*cases)))
    events = [event for term in terms for prob in probabilities(term) for event in (prob.joint.event, prob.given)]
    return regions(events, MOST_CELLS) or events


def as_facts(inquiry: Inquiry, witness: Distribution, terms: Sequence[Term]) -> list[Relation]:
    unknowns = {parameter: None for term in (*inquiry.general.relevant, *terms) for parameter in parameters(term)}
    quantities = [*(Prob(cell) for cell in _cells(inquiry, terms) if cell is not OMEGA), *unknowns]
    return [equation(quantity, as_value(witness.value(quantity))) for quantity in quantities]


def shown(facts: Sequence[Relation]) -> list[Item]:
    """The facts as a table, or as a sentence if they are few. Outcomes of probability 0 go in one remark."""
    if len(facts) > 4 and any(sign(fact.right.top) == 0 for fact in facts if isinstance(fact.right, Num)):
        kept = [
            fact
            for fact in facts
            if not (isinstance(fact.left, Prob) and isinstance(fact.right, Num) and not fact.right.top)
        ]
        return [_table(kept), Text("Every other outcome has probability 0.")]
    return [_table(facts)] if facts else []


def _table(facts: Sequence[Relation]) -> Table:
    numerals = [fact.right for fact in facts if isinstance(fact.left, Prob) and isinstance(fact.right, Num)]
    common = lcm(*(numeral.bottom for numeral in numerals))
    alike = {n: Num(n.top * common // n.bottom, common) for n in numerals if n.top and 1 < common <= 100}
    rows = [
        (fact.left, alike.get(fact.right, fact.right) if isinstance(fact.left, Prob) else fact.right) for fact in facts
    ]
    return Table([Text("quantity"), Text("value")], rows)


def both_sides(witness: Distribution, left: Quantity, right: Quantity) -> Text:
    first, second = (as_value(witness.value(side)) for side in (left, right))
    return Text("The left side is {left}, and the right side is {right}.", left=first, right=second)
