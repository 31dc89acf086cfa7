"""`prove:`"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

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
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Counterexample, Evidence, NotFound, Proof, Step
from ...verdict.tasks import Prove
from ..claims import Decision, prove_or_refute
from ..elimination.unknowns import with_unknowns
from ..facts.index import FactIndex
from ..proofs import concluded
from ..rewriting.comparison import compared, in_passing, textbook_equations
from ..rewriting.consequences import from_defining_equations
from ..rewriting.graphoid import Graphoid
from ..search import Search
from ..sizes import listed
from .query import Query
from .values import fill_in

MOST_COMPARED = 40  # equations of an independence


def proofs_or_counterexample(query: Query[Prove]) -> Evidence | None:
    if query.search.witness is None:
        return None
    proofs, undecided = list[Proof](), list[int]()
    for position, statement in enumerate(query.question.statements):
        if refutation := _refuted_by_values(query, statement):
            guards = query.proofs([refutation]).guards
            return Counterexample(query.search.example, [refutation], guards)
        for found in _attempts(query.search, statement):
            if isinstance(found, Distribution):
                return Counterexample(found)
            if found is None:
                undecided.append(position)
            else:
                proofs.append(concluded(found))
    return NotFound("claim", undecided[0]) if undecided else query.proofs(proofs)


def _equations(statement: Statement) -> list[Relation]:
    """What a teacher would test."""
    if isinstance(statement, Independence):
        return listed(textbook_equations(statement), MOST_COMPARED) or list(islice(textbook_equations(statement), 1))
    return [statement] if isinstance(statement, Relation) else []


def _refuted_by_values(query: Query[Prove], statement: Statement) -> Proof | None:
    """An equation that the witness breaks, if the facts fix its sides. That about the most events is tried first."""
    search = query.search
    if not query.index.has_values:
        return None
    holds = search.example.holds(statement)
    for claim in sorted(_equations(statement), key=lambda claim: -len(claim.right.parts)):
        with suppress(NotShown):
            # Where the claim holds, its proof will use these values too.
            if (holds or not search.example.holds(claim)) and not _is_stated(search, statement):
                if not fill_in(query, probabilities(claim)):
                    return None
                if not holds and (found := compared(search.rewriter, claim)):
                    return found
    return None


def _is_stated(search: Search, statement: Statement) -> bool:
    if not isinstance(statement, Independence):
        return False
    triples = islice(defining_triples(statement), MOST_COMPARED)
    return _at_once(search.index, statement) is not None or all(search.index.split(*each[:3]) for each in triples)


def _proved_by_values(search: Search, statement: Independence, triples: Sequence[Triple]) -> list[Proof]:
    """The equations that a teacher would test, and in passing those that define the independence."""
    wanted = listed(textbook_equations(statement), MOST_COMPARED) or []
    hidden = [triple.equation for triple in triples if triple.equation not in wanted]
    proofs = []
    for claim in (*wanted, *hidden) if wanted and search.index.has_values else ():
        try:
            found = compared(search.rewriter, claim)
        except NotShown:
            return []
        if found is None or found.theorem.claim is not claim:
            return []
        proofs.append(found if claim in wanted else in_passing(found))
    return proofs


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
        graphoid, needed = Graphoid(search.index), [Triple(*defining[:3]) for defining in triples]
        if not _is_stated(search, statement) and (proofs := _proved_by_values(search, statement, needed)):
            yield from proofs
            return
        for triple in needed:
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
    fixed = [] if probabilities(goal) else [with_unknowns(search, each) for each in parameters(goal)]
    proofs = list(filter(None, fixed))
    if not proofs or len(proofs) < len(fixed):
        return None
    left, right = (rewrite(side, [proof.theorem for proof in proofs]) for side in goal.parts)
    with suppress(Refusal):
        return Proof(combine(goal, [(1, left), (-1, right)]), proofs)
    return None
