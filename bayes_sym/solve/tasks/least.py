"""`least n:` tries 1, 2, 3, … in a formula for each side, or else works each of them out."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil, floor
from typing import cast

from ...clock import tick
from ...evaluator.unending import Continued
from ...kernel.induction import instantiate, whole
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import (
    SIGNS,
    Theorem,
    assume,
    by_contradiction,
    combine,
    cut,
    hypotheses,
    joined,
    rewrite,
    sign_of,
)
from ...language import Text
from ...terms.arithmetic import ZERO, Num, Parameter, Quantity, Relation, decimal_if_exact, equation
from ...terms.events import variables
from ...terms.means import Mean
from ...terms.quantities import Prob, is_constant, measures
from ...terms.steps import ChainStep, LeastWhole, all_letters, with_letter
from ...theory.tools.algebra import contradict
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown
from ...theory.tools.powers import at_least
from ...verdict.evidence import Evidence, FirstToHold, Item, NotFound, Proof, Step
from ...verdict.tasks import Ask
from ..facts.index import index_of
from ..proofs import concluded, value_of, worked
from ..rewriting.rewriter import Rewriter
from ..search import Search, plain_rewriter
from ..sequences.first_step import walked
from ..sequences.letters import with_values
from ..sequences.signs import in_formulas
from .query import Query

MOST_TRIED = 20_000


def first_to_hold(query: Query[Ask]) -> Evidence | None:
    if not isinstance(task := query.question.quantity, LeastWhole):
        return None
    solver, used = plain_rewriter(query.index), dict[Proof, None]()
    if (search := Search(query.index, measures(task.relation), [])).witness is None:
        return None
    try:
        formulas = [cut(with_values(solver, side, used)) for side in task.relation.parts]
    except (NotShown, Refusal):
        formulas, used = [], {}
    with suppress(NotShown):
        if formulas and (never := in_formulas(solver, task.relation.negation)):
            items = [concluded(never)]
            return FirstToHold([never.theorem], items, search.example, solver.for_lines(items), is_never=True)
    cases, shown = list[Theorem](), deque[tuple[int, Sequence[Theorem]]](maxlen=2)
    for number in range(1, MOST_TRIED):
        tick()
        try:
            theorem, sides = _case(solver, task, number, formulas)
        except (NotShown, Refusal):
            terms = [formula.right for formula in formulas] or list(task.relation.parts)
            has_others = any(letter is not task.letter for term in terms for letter in all_letters(term))
            return NotFound("letters" if has_others else "sequence")
        cases.append(theorem)
        shown.append((number, sides))
        if theorem.relation.sign == task.relation.sign:
            break
    else:
        return NotFound("size")
    fixed = Search(index_of(query.facts.with_one_more(equation(task.letter, Num(number)))), [], [])
    if fixed.witness is None:
        return NotFound("witness")
    listed: list[Item] = [*worked(used), *(item for case in shown for item in _lines(solver, task, *case))]
    if cases[2:]:
        listed.append(Text("Each smaller {letter} has been tried, and fails too.", letter=task.letter))
    return FirstToHold(
        cases, listed, Continued(fixed.example, (*query.facts.stated, *query.facts.chains)), solver.for_lines(listed)
    )


def _case(
    solver: Rewriter, task: LeastWhole, number: int, formulas: Sequence[Theorem]
) -> tuple[Theorem, list[Theorem]]:
    """The relation or its denial at this n, and the value of each side."""
    letter, value = task.letter, Num(number)
    claim, fixed = with_letter(task.relation, letter, value), assume(equation(letter, value))
    if more := at_least(solver, letter, number + 1):
        return by_contradiction(
            claim.negation, contradict(combine(Relation(">", letter, value), [(1, more)]), fixed)
        ), []
    if formulas:
        sides = [_put_in(formula, fixed) for formula in formulas]
    else:
        sides = [_worked_out(solver, side) for side in claim.parts]
    gap = (normal(sides[0].right) - normal(sides[1].right)).constant
    if gap is None:
        raise NotShown(claim)
    return combine(
        claim if sign_of(gap) in SIGNS[claim.sign] else claim.negation, [(1, sides[0]), (-1, sides[1])]
    ), sides


def _put_in(formula: Theorem, fixed: Theorem) -> Theorem:
    letter, value = cast(Parameter, fixed.left), fixed.right
    if letter not in all_letters(formula.left):
        return joined(formula, rewrite(formula.right, [fixed]))
    found = instantiate(formula, letter, value)
    ranges = (own for own in hypotheses(found) if isinstance(own, Relation) and is_constant(own))
    return cut(found, whole(value, []), *map(combine, ranges))


def _worked_out(solver: Rewriter, side: Quantity) -> Theorem:
    is_of_a_chain = any(isinstance(own, ChainStep) for own in variables(side))
    proofs = [
        walked(solver, own) if is_of_a_chain and isinstance(own, Prob | Mean) else solver.evaluate(own)
        for own in measures(side)
    ]
    if None in proofs:
        raise NotShown(equation(side, ZERO))
    return rewrite(side, list(map(value_of, filter(None, proofs), measures(side))))


def _lines(solver: Rewriter, task: LeastWhole, number: int, sides: Sequence[Theorem]) -> list[Item]:
    if not sides:
        return []
    left, right = sides
    chain = Chain(left.left).then("substitute", left)
    value = Fraction(normal(left.right).constant or 0)
    if not isinstance(chain.current, Num) and value.denominator < 10**6:
        chain.rearranged("arithmetic", decimal_if_exact(value))
    steps, bound, last = list(chain.steps), normal(right.right).constant or 0, chain.current
    side = "=" if value == bound else ">" if value > bound else "<"
    # A long fraction is compared through a decimal that lies between it and the other side.
    for places in range(4, 30) if value.denominator >= 10**6 and value != bound else ():
        near = Fraction((floor if value > bound else ceil)(value * 10**places), 10**places)
        if near not in (bound, value) and (near > bound) == (value > bound):
            last = decimal_if_exact(near)
            steps.append(Step("arithmetic", combine(Relation(side, left.left, last), [(1, left)])))
            break
    if last is not right.right:
        is_first = not steps or steps[-1].theorem.relation.sign == "="
        steps.append(
            Step(
                "arithmetic",
                combine(Relation(side, left.left if is_first else last, right.right), [(int(is_first), left)]),
            )
        )
    return [solver.supposing("at", [equation(task.letter, Num(number))], steps)]
