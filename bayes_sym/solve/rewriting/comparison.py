"""A claim whose sides have values is settled by working out both and comparing them."""

from collections.abc import Iterator
from itertools import combinations, product

from ...kernel.independence import cells
from ...kernel.theorem import combine, sign_of, signed
from ...language import Text
from ...terms.arithmetic import Mul, Relation, equation
from ...terms.events import conjunction
from ...terms.quantities import Prob, measures
from ...terms.statements import Independence
from ...theory.tools.algebra import from_sides
from ...theory.tools.writing import in_one_style
from ...verdict.evidence import Proof, Step
from ..proofs import continued, value_of
from .arithmetic import lowest_terms
from .rewriter import Rewriter

_FOUND = {-1: "<", 0: "=", 1: ">"}


def compared(solver: Rewriter, claim: Relation) -> Proof | None:
    """A proof of the claim, or of how the sides compare instead. Equal formulas count as equal values."""
    sides, values = [], []
    for side in claim.parts:
        if (known := solver.evaluate(side)) is None:
            return None
        if known.items and (measures(side) or len(known.items) > 1):
            before, chain = continued(known, side)
            lowest_terms(chain)
            sides.append(known := chain.proof(*before))
        values.append(value_of(known, side))
    plain = Relation(claim.sign, *(value.right for value in values))
    poly, signs = signed(plain)
    if poly.constant is None and claim.sign != "=":
        return None
    if poly.constant is not None and sign_of(poly.constant) not in signs:
        sign = "!=" if claim.sign == "=" else _FOUND[sign_of(poly.constant)]
        claim, plain = Relation(sign, *claim.parts), Relation(sign, *plain.parts)
    numbers = solver.identity(plain) if poly.constant is None else combine(in_one_style(plain))
    theorem = from_sides(claim, numbers, *values)
    return Proof(theorem, [*sides, Step("comparison", theorem, Text("hence"), [Step("arithmetic", numbers)])])


def textbook_equations(statement: Independence) -> Iterator[Relation]:
    """P(A and B) = P(A) P(B) and its like, for each choice of the groups. A group's last case follows from the rest."""
    groups = [list(cells(group.members))[:-1] for group in statement.groups]
    for way in cells(statement.each.members):
        given = conjunction([statement.given, way])
        for chosen in (chosen for size in range(2, len(groups) + 1) for chosen in combinations(groups, size)):
            for events in product(*chosen):
                yield equation(Prob(conjunction(events), given), Mul(*(Prob(event, given) for event in events)))


def in_passing(proof: Proof) -> Proof:
    """For a comparison that a board has no need of."""
    *sides, last = proof.items
    assert isinstance(last, Step)
    return Proof(proof.theorem, [last._replace(substeps=[*sides, *last.substeps])])
