"""P(A) P(B | A), with the prior first, as Chinese textbooks write it."""

from collections.abc import Iterable, Iterator

from ..kernel.diagram import diagram
from ..kernel.theorem import combine
from ..terms.arithmetic import Add, Div, Mul, Num, Parameter, Quantity, Relation, equation
from ..terms.events import OMEGA
from ..terms.quantities import Prob, Sum
from ..verdict.working import Checked, Line

RULES = ("total-probability", "product-rule", "bayes")


def with_priors_first(items: Iterable[Checked]) -> Iterator[Checked]:
    """The lines under a formula follow it, so that its numbers stand in the same order."""
    formula: Relation | None = None
    for item in items:
        if isinstance(item, Line) and isinstance(claim := item.claim, Relation):
            if item.rule.startswith(RULES):
                formula = claim
            if formula is not None and formula.left is claim.left and item.rule != "algebra":
                turned = combine(equation(claim.right, _turned(formula.right, claim.right))).right
                item = item._replace(claim=Relation(claim.sign, claim.left, turned))
        yield item


def _turned(formula: Quantity, term: Quantity) -> Quantity:
    """The term, with its factors changed round wherever the formula has a likelihood and then its prior."""
    match formula, term:
        case Mul(parts=(Prob() as likelihood, Prob() as prior)), Mul(parts=(first, second)):
            is_backwards = likelihood.given is not OMEGA and diagram(likelihood.given) <= diagram(prior.event)
            is_a_multiple = isinstance(first, Num) and first.value not in (0, 1) and isinstance(second, Parameter)
            return Mul(second, first) if is_backwards and not is_a_multiple else term
        case Sum(), Sum():
            return Sum(term.each, _turned(formula.body, term.body))
        case Sum(), Add():
            return Add(*(_turned(formula.body, part) for part in term.parts))
        case (Add(parts=own), Add(parts=parts)) | (Div(parts=own), Div(parts=parts)) if len(own) == len(parts):
            return term.with_parts(*map(_turned, own, parts))
    return term
