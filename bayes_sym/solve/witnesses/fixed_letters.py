"""A parameter that one fact fixes, as E(X) = 2 does the p of Binomial(100, p), however large the model is."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from ...conversion import as_value
from ...evaluator.distribution import Distribution
from ...evaluator.network import Network
from ...evaluator.reals import Number, sign
from ...evaluator.repeated import extended
from ...kernel.refusal import Refusal
from ...kernel.workspace import remembered
from ...language import Text
from ...terms.arithmetic import Parameter, Relation
from ...terms.base import Term, replace
from ...terms.quantities import measures, parameters
from ...theory.tools.algebra import with_sides
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Proof, Step
from ...verdict.facts import Facts
from ..algebra.line import real_roots
from ..facts.means import moments, without_a_root
from ..facts.tree import Tree, trees
from ..proofs import value_of, worked
from ..rewriting.rewriter import Rewriter, TooLong

MOST_FURTHER = 12
MOST_GOALS = 250


@remembered
def facts_in_letters(solver: Rewriter) -> list[Proof]:
    """Facts with the formulas that the other facts give for their sides."""
    index, found = solver.index, list[Proof]()
    if not any(map(parameters, index.facts.stated)):
        return found
    for fact in _further_facts(index.facts):
        rest = type(solver)(index.only(other for other in index.facts.statements if other is not fact))
        with suppress(NotShown, TooLong), rest.within(MOST_GOALS):
            theorem = without_a_root(fact, rest)
            left, right = map(rest.evaluate, theorem.relation.parts)
            if left and right:
                stated = with_sides(theorem, value_of(left, theorem.left), value_of(right, theorem.right))
                sides = [known for known, side in ((left, theorem.left), (right, theorem.right)) if measures(side)]
                found.append(Proof(stated, [*worked(sides), Step("algebra", stated, Text("given"))]))
    return found


def _further_facts(facts: Facts) -> list[Relation]:
    """The equations that do more than fill in a tree: given means, and those that fail for trial values."""
    trial = next(trees(facts, []), None)
    equations = (own for own in facts.stated if isinstance(own, Relation) and own.sign == "=" and measures(own))
    with suppress(Refusal):
        return [own for own in equations if moments(own) or (trial and not trial.holds(own))][:MOST_FURTHER]
    return []


def with_those_values(solver: Rewriter, terms: Sequence[Term]) -> Iterator[Distribution]:
    """Witnesses to try, in which each letter that has an equation to itself is a root of that."""
    roots: dict[Parameter, list[Number]] = {}
    for poly in (stated.theorem.poly for stated in facts_in_letters(solver)):
        if len(poly.atoms) == 1 and isinstance(letter := poly.atoms[0].term, Parameter):
            roots[letter] = sorted(real_roots([poly]), key=lambda root: sign(root) < 0 or sign(root - 1) > 0)
    stated = solver.index.facts.stated
    for chosen in islice(product(*roots.values()), MOST_FURTHER if roots else 0):
        numbers = dict(zip(roots, chosen, strict=True))
        values = {letter: as_value(value) for letter, value in numbers.items()}
        tree = Tree([replace(statement, values) for statement in stated])
        extra = tuple(thing for thing in tree.lacking(terms) if thing not in values)
        if network := tree.network(0, extra):
            yield extended(Network(network.tables, network.parameters | numbers), stated)
