"""Proves a relation or finds a counterexample: the most readable strategy first, and the costliest last."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import cast

from ..evaluator.distribution import Distribution
from ..kernel.polynomial import normal
from ..kernel.theorem import Signed, combine, rewrite, sign_of, signed
from ..language import Text
from ..terms.arithmetic import ONE, ZERO, Div, Mul, Relation, equation
from ..terms.events import OMEGA
from ..terms.means import Moment
from ..terms.quantities import Prob, measures, parameters, probabilities
from ..terms.steps import is_unending
from ..theory.definition import definition
from ..theory.tools.algebra import Weighted, divide_out, transitive, unchanged
from ..theory.tools.guards import NotShown, joint_form
from ..verdict.evidence import Proof, Step
from .algebra.formulas import Formulas
from .algebra.polynomials import as_fraction
from .certificates.polynomial_system import PolynomialSystem
from .certificates.prover import prove
from .certificates.regions import TooLarge
from .certificates.squaring import by_squaring
from .elimination.comparison import by_difference
from .elimination.unknowns import MOST_FACTS
from .facts.means import moments, unlisted
from .proofs import Worded, value_of, worked
from .rewriting.comparison import compared
from .rewriting.identities import by_named_lemmas, by_the_definition
from .rewriting.laws import by_the_laws
from .search import Search
from .witnesses.points import EFFORTS
from .witnesses.smt import NoPoint

Decision = Proof | Distribution | None  # None means that neither was found


def prove_or_refute(search: Search, goal: Relation, efforts: range = EFFORTS) -> Decision:
    """The search must have a witness."""
    # Rewriting reads best, but is slow to give up. Where nothing is printed, a small linear program goes first.
    is_small = len(search.relevant) <= MOST_FACTS and not (search.index.structures or search.index.drawings)
    for strategy in (_by_polynomials, *STRATEGIES) if is_small and not search.is_printed else STRATEGIES:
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


def _by_formulas(search: Search, goal: Relation, efforts: range) -> Decision:
    """With a whole letter, the witness may refute a claim, and formulas in that letter prove it."""
    if not (search.index.facts.wholes or is_unending(goal)):
        return None
    from .sequences.signs import in_formulas

    return in_formulas(search.rewriter, goal) if search.example.holds(goal) else search.example


def _by_the_axioms(search: Search, goal: Relation, efforts: range) -> Decision:
    """What holds of any events holds at step n, with no need of a formula."""
    if not is_unending(goal) or any(isinstance(own, Moment) for own in measures(goal)):
        return None
    return prove(PolynomialSystem(search.rewriter, [], [goal]), goal, 0)


def _by_values(search: Search, goal: Relation, efforts: range) -> Decision:
    """Work out both sides, where the facts fix them."""
    if measures(goal) and not search.index.has_values:
        return None
    if found := compared(search.rewriter, goal):
        return found if found.theorem.claim is goal else search.example
    if goal.sign in ("=", "!=") or len(search.relevant) > MOST_FACTS:
        return None
    return by_difference(search, goal, partial(_proof_with_parameters, search, efforts=EFFORTS[:1]))


def _proof_with_parameters(search: Search, goal: Relation, efforts: range) -> Proof | None:
    kept = search.system([goal], keep_parameters=True)
    return next(filter(None, (prove(kept, goal, effort) for effort in efforts[:2])), None)


def _by_the_joint(search: Search, goal: Relation, efforts: range) -> Decision:
    """For P(A | B) against something with no condition: settle P(A and B), and then divide."""
    prob, solver = goal.left, search.rewriter
    if (
        not isinstance(prob, Prob)
        or prob.given is OMEGA
        or any(p.given is not OMEGA for p in probabilities(goal.right))
    ):
        return _by_polynomials(search, goal, efforts)
    defined, condition = definition(prob, solver.context), solver.possible(prob.given)
    joint, given = cast(Div, defined.right).parts
    known = solver.value(Prob(prob.given)) if not probabilities(goal.right) else None
    divisor = known.value if known else given
    top, bottom = as_fraction(Mul(goal.right, divisor))
    if bottom.degree:
        return _by_polynomials(search, goal, efforts)
    bound = Formulas(search.relevant).expanded(top) if known else goal.right * given
    bound = bound if goal.right not in (ZERO, ONE) or known else Formulas([]).expanded(top)
    found = _by_polynomials(search, Relation(goal.sign, joint, bound), efforts)
    if not isinstance(found, Proof):
        return found
    value = value_of(known, given) if known else unchanged(given)
    same = solver.identity(equation(Mul(goal.right, divisor), bound))
    weighted: Weighted = [
        (1, found.theorem),
        (-1, joint_form(prob, condition)),
        (-1, same),
        (-normal(goal.right), value),
    ]
    poly, signs = signed(goal)
    theorem = divide_out(goal, condition, combine(Signed(poly * condition.poly, signs), weighted))
    line = transitive(defined, rewrite(defined.right, [value])) if known else defined
    steps = [
        Step("definition", line, definition.title),
        Step("algebra", theorem, Text("dividing by {factor}", factor=divisor)),
    ]
    return Proof(theorem, Worded(lambda: [*(worked([known]) if known else []), *found.items, *steps]))


def _by_plain_moments(search: Search, goal: Relation, efforts: range) -> Decision:
    """What follows from the laws of the mean reads better without the table."""
    return prove(search.system([goal], by_tables=False), goal, 0) if moments(goal) else None


def _by_polynomials(search: Search, goal: Relation, efforts: range) -> Decision:
    # A claim about parameters reads best when they stay in it.
    if parameters(goal) and (proof := _proof_with_parameters(search, goal, efforts)):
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


def _by_a_direct_witness(search: Search, goal: Relation, efforts: range) -> Decision:
    return next(search.direct_witnesses([goal.negation]), None)


def _by_plain_values(search: Search, goal: Relation, efforts: range) -> Decision:
    """A solver's values for a `variable:` are hard to read. Plain ones may do, if the first witness had such."""
    return _by_a_direct_witness(search, goal, efforts) if search.is_generic and unlisted(goal) else None


STRATEGIES: Sequence[Callable[[Search, Relation, range], Decision]] = (
    _by_arithmetic,
    lambda search, goal, _: search.sampled(goal.negation),
    lambda search, goal, _: by_named_lemmas(search.rewriter, goal),
    _by_the_axioms,
    _by_values,
    _by_formulas,
    lambda search, goal, _: by_the_laws(search.rewriter.context, goal),
    _by_plain_moments,
    lambda search, goal, _: by_the_definition(search.rewriter, goal),
    lambda search, goal, efforts: by_squaring(goal, partial(proof_of, search, efforts=efforts)),
    _by_plain_values,
    _by_the_joint,
    _by_a_direct_witness,
)
