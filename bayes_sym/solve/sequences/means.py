"""The mean and the variance of a wait, or of a number about step n."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from ...evaluator.draws import is_case
from ...kernel import axioms
from ...kernel.expectation import members_of
from ...kernel.polynomial import Poly, normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, joined, symmetric
from ...kernel.workspace import remembered
from ...language import Text
from ...problem.waits import by_its_wait
from ...terms.arithmetic import ONE, Add, Mul, Quantity, Relation, equation, total
from ...terms.draws import Trials
from ...terms.events import OMEGA, conjunction, conjuncts, variables
from ...terms.means import Covariance, Deviation, Mean, Moment, Spread, Variance
from ...terms.quantities import Prob
from ...terms.random_numbers import unaliased
from ...terms.steps import ChainStep
from ...terms.waiting import Never, is_open_ended
from ...theory.expectation import DEFINITION, linearity
from ...theory.tools.algebra import restate
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown
from ...theory.tools.outcomes import expanded, weighted_total
from ...theory.variance import OF_A_MULTIPLE, formula_for, in_means
from ...verdict.evidence import Proof, Step
from ..algebra.exponentials import factored
from ..proofs import extended, value_of, worked
from ..rewriting.arithmetic import work_out
from ..rewriting.rewriter import Rewriter
from .counts import MOST_VALUES, count_in, like_the_first
from .first_step import analysis, tried, walked
from .letters import with_values


def mean_of(solver: Rewriter, moment: Moment) -> Proof | None:
    with suppress(NotShown):
        if moment not in (known := _means(solver)):
            solver.possible(moment.condition)
            if found := tried(solver, _moment, moment):
                known[moment] = found
        return known.get(moment)
    return None


@remembered
def _means(solver: Rewriter) -> dict[Moment, Proof]:
    return {}


def _moment(solver: Rewriter, moment: Moment) -> Proof | None:
    is_of_one_step = [type(own) for own in variables(moment)] == [ChainStep] and not is_open_ended(moment)
    if isinstance(moment, Mean) and is_of_one_step and moment.given is OMEGA:
        theorem = axioms.expectation(moment, members_of(moment.number))
        chain = Chain(moment).then("expectation", theorem, DEFINITION)
        terms = cast(Sequence[Quantity], theorem.right.parts) if isinstance(theorem.right, Add) else [theorem.right]
        return solver.substituted(chain.written(total(term for term in terms if normal(term).terms)))
    is_binomial = isinstance(moment, Mean | Variance) and count_in(moment.number) and _is_a_case(solver, moment)
    if (
        isinstance(moment, Mean)
        and not is_binomial
        and (found := solver.by_move(moment, like_the_first(solver, moment)))
    ):
        return found
    if isinstance(moment, Deviation):
        return _from_formula(
            solver, Chain(moment).rearranged("definition", moment.meaning, Text("definition of the standard deviation"))
        )
    hidden = walked(solver, moment if isinstance(moment, Mean) else cast(Mean, cast(Spread, moment).meaning))
    value = value_of(hidden, moment)
    if is_binomial:
        reason = Text("binomial mean") if isinstance(moment, Mean) else Text("binomial variance")
        value = joined(value, solver.identity(equation(value.right, factored(value.right))))
        return Proof(value, [Step("binomial", value, reason, hidden.items)])
    formula, rule = _usual_formula(solver, moment)
    found = _from_formula(solver, Chain(formula)) if formula is not None else None
    if formula is None or found is None:
        return Proof(value, hidden.items)
    # The formula is true as both sides have the same value.
    same = joined(joined(value, solver.identity(equation(value.right, found.value))), symmetric(found.theorem))
    return extended(Chain(moment).then("variance" if isinstance(moment, Spread) else "expectation", same, rule), found)


def _is_a_case(solver: Rewriter, moment: Moment) -> bool:
    ways = solver.index.drawings.get(variables(moment)[0], ())
    return any(isinstance(own, Trials) and is_case(own, moment.condition) for own in ways)


def _usual_formula(solver: Rewriter, moment: Moment) -> tuple[Quantity | None, Text | None]:
    scaled = _of_a_multiple(moment) if isinstance(moment, Mean | Variance) else None
    if isinstance(moment, Variance | Covariance):
        return scaled or (in_means(moment), formula_for(moment))
    facts = solver.index.facts
    cases = by_its_wait(moment.numbers[0], (*facts.stated, *facts.chains))
    if not 0 < len(cases) <= MOST_VALUES:
        return scaled or (None, None)
    return total(Mul(term, Prob(case, moment.condition)) for term, case in cases), DEFINITION


def _of_a_multiple(moment: Mean | Variance) -> tuple[Quantity, Text] | None:
    """E(aX + b) = a E(X) + b, and Var(aX + b) = a^2 Var(X)."""
    terms = expanded(unaliased(moment.number) if len(expanded(moment.number)) == 1 else moment.number)
    shift = terms.get((), Poly.of(0))
    match [(own, weight) for own, weight in terms.items() if own]:
        case [((number,), weight)] if shift.terms or weight.constant != 1:
            if isinstance(moment, Variance):
                return weighted_total([(weight * weight, Variance(number, moment.given))]), OF_A_MULTIPLE
            parts = [(weight, Mean(number, moment.given)), *([(shift, ONE)] if shift.terms else [])]
            return weighted_total(parts), linearity.title
    return None


def _from_formula(solver: Rewriter, chain: Chain) -> Proof | None:
    used: dict[Proof, None] = {}
    chain.then("substitute", with_values(solver, chain.current, used))
    work_out(chain, solver)
    return chain.proof(*worked(used))


def ending(solver: Rewriter, condition: Relation) -> Theorem | None:
    """That a wait surely ends."""
    never, *given = conjuncts(cast(Prob, condition.left).event)
    with suppress(Refusal):
        if ends := analysis((solver, Mean(cast(Never, never).wait, conjunction(given)))).steps.ends:
            return solver.learn(restate(condition, ends))
    return None
