"""`prove:`"""

from collections.abc import Iterator
from contextlib import suppress

from ...evaluator.distribution import Distribution
from ...evaluator.draws import separate_draws
from ...evaluator.separation import separation
from ...kernel.independence import defining_triples
from ...kernel.refusal import Refusal
from ...kernel.theorem import assume, combine, rewrite
from ...language import Text
from ...terms.arithmetic import Relation, Statement
from ...terms.draws import Trials
from ...terms.quantities import Prob, parameters, probabilities
from ...terms.statements import Graph, Independence
from ...theory.graphoid import Triple
from ...theory.independence import product_equation_of
from ...verdict.evidence import Counterexample, Evidence, NotFound, Proof, Step
from ...verdict.tasks import Prove
from ..claims import Decision, prove_or_refute
from ..elimination.unknowns import solved_for
from ..facts.index import FactIndex
from ..proofs import concluded
from ..rewriting.consequences import from_defining_equations
from ..rewriting.graphoid import Graphoid
from ..search import Search
from ..sizes import listed
from .query import Query


def proofs_or_counterexample(query: Query[Prove]) -> Evidence | None:
    if query.search.witness is None:
        return None
    proofs, undecided = list[Proof](), list[int]()
    for position, statement in enumerate(query.question.statements):
        for found in _attempts(query.search, statement):
            if isinstance(found, Distribution):
                return Counterexample(found)
            if found is None:
                undecided.append(position)
            else:
                proofs.append(concluded(found))
    return NotFound("claim", undecided[0]) if undecided else query.proofs(proofs)


def _attempts(search: Search, statement: Statement) -> Iterator[Decision]:
    """For each equation that has to be shown, what was found."""
    if isinstance(statement, Relation):
        yield (
            _as_independence(search, statement)
            or _by_parameters(search, statement)
            or prove_or_refute(search, statement)
        )
    elif not isinstance(statement, Independence):
        yield None
    elif step := _at_once(search.index, statement):
        yield Proof(step.theorem, [step])
    elif (triples := listed(defining_triples(statement))) is None:
        yield next((witness for witness in search.direct_witnesses() if not witness.holds(statement)), None)
    else:
        graphoid = Graphoid(search.index)
        for triple in (Triple(*defining[:3]) for defining in triples):
            yield _from_stated(search, graphoid, triple) or prove_or_refute(search, triple.equation)


def _at_once(index: FactIndex, statement: Independence) -> Step | None:
    if statement in index.facts.source:
        return Step("independence", assume(statement), Text("given"))
    for fact in index.facts.stated:
        with suppress(Refusal):
            if isinstance(fact, Graph):
                return Step("d-separation", separation(assume(fact), statement), Text("d-separation"))
            if isinstance(fact, Trials):
                theorem = separate_draws(assume(fact), statement)
                return Step("independence", theorem, Text("these are about different draws"))
    return None


def _from_stated(search: Search, graphoid: Graphoid, triple: Triple) -> Proof | None:
    """An independence, from those among the facts."""
    if split := search.index.split(*triple):
        theorem = product_equation_of(split)
        at_once = Proof(theorem, [Step("independence", theorem, Text("independence"))])
        return from_defining_equations(split, triple.equation, search.rewriter) or at_once
    return graphoid.prove(triple)


def _as_independence(search: Search, goal: Relation) -> Proof | None:
    match goal.right.parts:
        case (Prob(first, given), Prob(second)) if goal is (triple := Triple(first, second, given)).equation:
            return _from_stated(search, Graphoid(search.index), triple)
    return None


def _by_parameters(search: Search, goal: Relation) -> Proof | None:
    """A claim about parameters alone, from the numbers that the facts make them."""
    fixed = [] if probabilities(goal) else [solved_for(search, each) for each in parameters(goal)]
    proofs = list(filter(None, fixed))
    if not proofs or len(proofs) < len(fixed):
        return None
    left, right = (rewrite(side, [proof.theorem for proof in proofs]) for side in goal.parts)
    with suppress(Refusal):
        return Proof(combine(goal, [(1, left), (-1, right)]), proofs)
    return None
