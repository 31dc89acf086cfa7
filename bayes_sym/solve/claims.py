"""Proves a relation or finds a counterexample: the most readable strategy first, and the costliest last."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from ..evaluator.distribution import Distribution
from ..kernel.theorem import combine, sign_of, signed
from ..terms.arithmetic import Relation
from ..terms.quantities import parameters, probabilities
from ..theory.tools.guards import NotShown
from ..verdict.evidence import Proof
from .certificates.prover import prove
from .certificates.regions import TooLarge
from .certificates.squaring import by_squaring
from .rewriting.comparison import compared
from .rewriting.identities import by_named_lemmas, by_the_definition
from .search import Search
from .witnesses.points import EFFORTS
from .witnesses.smt import NoPoint

Decision = Proof | Distribution | None  # None means that neither was found


def prove_or_refute(search: Search, goal: Relation, efforts: range = EFFORTS) -> Decision:
    """The search must have a witness."""
    for strategy in STRATEGIES:
        with suppress(TooLarge, NotShown):
            if found := strategy(search, goal, efforts):
                return found
    return None


def proof_of(search: Search, goal: Relation, efforts: range = EFFORTS) -> Proof | None:
    found = prove_or_refute(search, goal, efforts)
    return found if isinstance(found, Proof) else None


def _by_arithmetic(search: Search, goal: Relation, efforts: range) -> Decision:
    poly, signs = signed(goal)
    if poly.constant is None:
        return None
    return Proof(combine(goal)) if sign_of(poly.constant) in signs else search.example


def _by_values(search: Search, goal: Relation, efforts: range) -> Decision:
    """Work out both sides, where the facts fix them."""
    if probabilities(goal) and not search.index.has_values:
        return None
    found = compared(search.rewriter, goal)
    return search.example if found and found.theorem.claim is not goal else found


def _by_polynomials(search: Search, goal: Relation, efforts: range) -> Decision:
    # A claim about parameters reads best when they stay in it.
    if parameters(goal) and (kept := search.system([goal], keep_parameters=True)):
        for effort in efforts[:2]:
            if proof := prove(kept, goal, effort):
                return proof
    system = search.system([goal])
    denial = signed(system.negated(goal).theorem.claim)
    may_fail = True
    for effort in efforts:
        if effort == 0 and (proof := prove(system, goal, 0)):
            return proof
        # The last search for a point runs until the time is up, so the last search for a proof goes before it.
        if effort == EFFORTS[-1] and (proof := prove(system, goal, effort)):
            return proof
        try:
            for found in search.distributions(system, [denial], effort, small=True) if may_fail else ():
                if not found.holds(goal):
                    return found
        except NoPoint:
            may_fail = False
        if 0 < effort < EFFORTS[-1] and (proof := prove(system, goal, effort)):
            return proof
    return None


STRATEGIES: Sequence[Callable[[Search, Relation, range], Decision]] = (
    _by_arithmetic,
    lambda search, goal, _: by_named_lemmas(search.rewriter, goal),
    _by_values,
    lambda search, goal, _: by_the_definition(search.rewriter, goal),
    lambda search, goal, efforts: by_squaring(goal, partial(proof_of, search, efforts=efforts)),
    _by_polynomials,
    lambda search, goal, _: next(search.direct_witnesses([goal.negation]), None),
)
