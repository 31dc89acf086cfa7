"""What a fact that events are exclusive, or that one implies another, saves in working."""

from collections.abc import Iterator
from itertools import combinations
from typing import cast

from ...kernel.diagram import diagram
from ...kernel.theorem import Theorem, assume, joined, rewrite
from ...language import Text
from ...terms.arithmetic import Relation, equation, total
from ...terms.events import OMEGA, And, Event, Minus, Or, conjunction, disjunction, variables
from ...terms.quantities import Prob, probabilities
from ...theory.addition import MOST_IN_A_UNION, addition, additivity, null_joint, within_null
from ...theory.tools.algebra import restate
from ...theory.tools.venn import both, unnamed
from ..facts.index import GivenValue, key_of
from ..sizes import FEW_EVENTS
from .rewriter import Move, Rewriter
from .substitution import fact_reason


def by_exclusion(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """The probabilities of events that are said to be exclusive just add up."""
    union = unnamed(prob.event)
    if not (solver.index.nulls and isinstance(union, Or) and len(union.parts) <= MOST_IN_A_UNION):
        return
    stated = [null for null in solver.index.nulls if null.fact.kind == "exclusive"]

    def null_over(event: Event) -> GivenValue | None:
        return next((null for null in stated if diagram(event) <= diagram(null.prob.event)), None)

    def make() -> tuple[Theorem, Text]:
        rule, zeros = addition(prob, solver.context, events=union.parts), []
        for term in probabilities(rule.right):
            if term not in terms and (null := null_over(term.event)):
                zeros.append(within_null(term, null_joint(null.prob, assume(null.statement), solver), solver))
        theorem = joined(rule, rewrite(rule.right, zeros))
        return restate(equation(prob, total(terms)), theorem), Text("sum over exclusive cases")

    terms = [Prob(part, prob.given) for part in union.parts]
    if all(null_over(And(*pair)) for pair in combinations(union.parts, 2)):
        yield Move("addition", terms, make)


def by_inclusion(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """Where A implies B, "A and B" is as likely as A, and "A or B" as B."""
    event = unnamed(prob.event)
    if not (solver.index.nulls and isinstance(event, And | Or) and len(event.parts) <= FEW_EVENTS):
        return
    for part in event.parts:
        others = [other for other in event.parts if other is not part]
        rest = conjunction(others) if isinstance(event, And) else disjunction(others)
        if isinstance(event, And) and key_of(Prob(rest, both(prob.given, part))) in solver.index.by_key:
            continue  # the product rule gives it
        whole, inner = (rest, event) if isinstance(event, And) else (event, rest)
        for null in solver.index.nulls:
            if null.fact.kind in ("implies", "exclusive") and diagram(Minus(whole, inner)) <= diagram(null.prob.event):
                yield _but_for(solver, equation(prob, Prob(rest, prob.given)), whole, inner, null)


def within_its_cause(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """Where A implies B and P(A | B) is given, P(A) = P(B and A), which is a product."""
    implied = [null for null in solver.index.nulls if null.fact.kind == "implies"]
    for null in implied if prob.given is OMEGA and len(variables(prob.event)) == 1 else ():
        for cause in solver.index.conditions_on.get(variables(prob.event)[0], ()):
            is_given = key_of(Prob(prob.event, cause)) in solver.index.by_key
            if is_given and diagram(Minus(prob.event, cause)) <= diagram(null.prob.event):
                joint = both(cause, prob.event)
                yield _but_for(solver, equation(prob, Prob(joint)), prob.event, joint, null)._replace(in_passing=None)


def _but_for(solver: Rewriter, goal: Relation, whole: Event, inner: Event, null: GivenValue) -> Move:
    """The goal, as the whole is its inner part but for what cannot happen."""
    reason, given = fact_reason(null.fact), cast(Prob, goal.left).given
    gap = Prob(Minus(whole, inner), given)

    def make() -> tuple[Theorem, Text]:
        split = additivity(Prob(whole, given), solver.context, parts=[inner, gap.event])
        zero = within_null(gap, null_joint(null.prob, assume(null.statement), solver), solver)
        return restate(goal, joined(split, rewrite(split.right, [zero]))), reason

    return Move("addition", probabilities(goal.right), make, in_passing=reason)
