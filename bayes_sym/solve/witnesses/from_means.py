"""A parameter that a given mean fixes, as E(X) = 2 does the p of Binomial(100, p), however long the table is."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from ...evaluator.distribution import Distribution
from ...evaluator.network import Network
from ...evaluator.repeated import extended
from ...kernel.polynomial import normal
from ...kernel.theorem import assume, combine
from ...kernel.workspace import remembered
from ...language import Text
from ...terms.arithmetic import Parameter, Relation, equation, number
from ...terms.base import Term, replace
from ...terms.quantities import parameters
from ...theory.tools.algebra import restate
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Proof, Step
from ..facts.means import given_moments
from ..facts.tree import Tree
from ..proofs import value_of
from ..rewriting.rewriter import Rewriter


@remembered
def fixed_by_means(solver: Rewriter) -> dict[Parameter, Proof]:
    """Those of which a given mean is a linear function."""
    index, found = solver.index, dict[Parameter, Proof]()
    has_letters = given_moments(index.facts) and any(map(parameters, index.facts.stated))
    for moment, value, fact, _ in given_moments(index.facts).values() if has_letters else ():
        if isinstance(fact, Relation):
            with suppress(NotShown):
                rest = type(solver)(index.only(other for other in index.facts.statements if other is not fact))
                if known := rest.evaluate(moment):
                    given = restate(equation(moment, value), assume(fact))
                    stated = combine(equation(known.value, value), [(1, given), (-1, value_of(known, moment))])
                    found |= _solved(Proof(stated, [known, Step("algebra", stated, Text("given"))]))
    return found


def _solved(stated: Proof) -> dict[Parameter, Proof]:
    poly = stated.theorem.poly
    if poly.degree != 1 or len(poly.atoms) != 1 or not isinstance(letter := poly.atoms[0].term, Parameter):
        return {}
    root = restate(
        equation(letter, number(Fraction(-poly.terms.get((), 0), poly.terms[poly.atoms[0],]))), stated.theorem
    )
    return {letter: Proof(root, [*stated.items, Step("algebra", root, Text("solving for {letter}", letter=letter))])}


def with_those_values(solver: Rewriter, terms: Sequence[Term]) -> Distribution | None:
    """A witness to try, in which those parameters have their values."""
    if not (values := {letter: proof.value for letter, proof in fixed_by_means(solver).items()}):
        return None
    tree = Tree([replace(statement, values) for statement in solver.index.facts.stated])
    extra = tuple(thing for thing in tree.lacking(terms) if thing not in values)
    if (network := tree.network(0, extra)) is None:
        return None
    numbers = {letter: Fraction(normal(value).constant or 0) for letter, value in values.items()}
    return extended(Network(network.tables, network.parameters | numbers), solver.index.facts.stated)
