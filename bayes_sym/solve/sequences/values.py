"""The ways to a probability that no fixed number of draws settles, in the order in which a teacher would try them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import permutations
from typing import cast

from ...evaluator.draws import is_case
from ...evaluator.first_steps import implied, transitions
from ...kernel.diagram import constraints, positions
from ...kernel.independence import cells
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import SIGNS, Signed, Theorem
from ...language import Text
from ...terms.arithmetic import Mul, Relation, equation
from ...terms.draws import Trials, source_of
from ...terms.events import OMEGA, Compare, Event, conjuncts, variables
from ...terms.quantities import Prob, measures
from ...terms.statements import Row
from ...terms.steps import ChainStep, is_unending
from ...terms.waiting import Never
from ...theory.tools.algebra import by_its_value, constant, restate
from ...theory.tools.guards import NotShown
from ...theory.tools.powers import at_least, not_negative
from ...verdict.evidence import Proof
from ..rewriting.moves import by_bayes, by_complement, by_definition, by_sum
from ..rewriting.rewriter import Move, Rewriter
from ..rewriting.splitting import by_total
from .counts import like_the_first, of_a_count
from .first_step import tried, walked
from .forward import at_step_n, chain_of
from .letters import horizon, with_values
from .means import ending
from .signs import strict_sign


def probability_of(solver: Rewriter, prob: Prob) -> Proof | None:
    with suppress(NotShown):
        solver.possible(prob.given)
        return (
            solver.by_move(prob, _moves(solver, prob))
            or tried(solver, at_step_n, prob)
            or _by_values(solver, prob)
            or tried(solver, walked, prob)
        )
    return None


def _by_values(solver: Rewriter, prob: Prob) -> Proof | None:
    """An event about one step is some of its values."""
    single = constraints(prob.event).single
    if prob.given is not OMEGA or not single or type(single[0]) is not ChainStep or single[1].bit_count() < 2:
        return None
    step, inside = single[0], positions(single[1])
    if len(inside) == len(step.values) - 1:
        (other,) = set(range(len(step.values))).difference(inside)
        return solver.by_move(prob, [by_complement(solver, prob, step.events[other])])
    return solver.by_move(prob, [by_sum(solver, prob, [step.events[at] for at in inside])])


def _moves(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    drawings = [own for source in variables(prob) for own in solver.index.drawings.get(source_of(source), ())]
    trials = drawings[0] if len(drawings) == 1 and isinstance(drawings[0], Trials) else None
    yield from like_the_first(solver, prob)
    if is_unending(prob.given):
        yield from _row(solver, prob)
        yield from () if is_unending(prob.event) else by_bayes(solver, prob)
        yield from by_definition(solver, prob)
    elif trials and is_case(trials, prob.given):
        yield from of_a_count(solver, prob, trials)
        yield from _of_the_later(solver, prob)
    elif trials and prob.given is OMEGA and variables(prob) == (trials.source,):
        yield by_total(solver, prob, list(cells(trials.each.members)))
    else:
        yield from _two_steps(solver, prob)


def _entry(solver: Rewriter, later: Event, now: Event) -> Theorem | None:
    """The row that says P(later | now), if these are values at one step and the next."""
    after, before = constraints(later).single, constraints(now).single
    if not (after and before and type(step := before[0]) is ChainStep and after[0] is step.next):
        return None
    facts, first = chain_of(solver, step)
    if after[1].bit_count() > 1 or before[1].bit_count() > 1:
        return None
    return transitions(facts, step, before[1].bit_length() - 1, horizon(solver, step.number, first)).get(
        after[1].bit_length() - 1
    )


def _row(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    if entry := _entry(solver, prob.event, prob.given):
        value = solver.from_row(entry)
        yield Move("substitute", [], lambda: (restate(equation(prob, value.right), value), Text("given")))


def _two_steps(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    for later, now in _pairs(prob):
        yield Move("product-rule", [], partial(_as_a_row, solver, prob, later, now))


def _as_a_row(solver: Rewriter, prob: Prob, later: Event, now: Event) -> tuple[Theorem, Text] | None:
    if (entry := _entry(solver, later, now)) is None:
        return None
    return restate(equation(prob, Mul(Prob(now), cast(Row, entry.claim).value)), entry), Text("product rule")


def _of_the_later(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """X > m + n and X > m is just the first."""
    for first, second in _pairs(prob):
        if isinstance(first, Compare) and isinstance(second, Compare):
            yield Move("implies", [], partial(_as_the_first, solver, prob, first, second))


def _as_the_first(solver: Rewriter, prob: Prob, first: Compare, second: Compare) -> tuple[Theorem, Text] | None:
    with suppress(Refusal):
        gap = normal(first.fields[2]) - normal(second.fields[2])
        if order := not_negative(solver, Signed(gap, SIGNS[">"])) or not_negative(solver, Signed(gap, SIGNS[">="])):
            theorem = restate(equation(prob, Prob(first)), implied(first, second, OMEGA, order))
            return theorem, Text("one implies the other")
    return None


def _pairs(prob: Prob) -> Iterable[tuple[Event, ...]]:
    """The two events that it joins, in each order."""
    return permutations(parts) if len(parts := conjuncts(prob.event)) == 2 and prob.given is OMEGA else ()


def shown(solver: Rewriter, condition: Relation) -> Theorem | None:
    """A condition that the general rewriter would not see the reason for."""
    quantity = condition.left
    if condition.sign == "=":
        is_of_a_wait = isinstance(quantity, Prob) and isinstance(conjuncts(quantity.event)[0], Never)
        return ending(solver, condition) if is_of_a_wait else None
    if condition.sign == ">=" and is_unending(quantity):
        value = with_values(solver, quantity, {})
        sign = solver.nonzero(value.right) if normal(value.right).terms else constant(0)
        return solver.learn(by_its_value(value, sign))
    if measures(quantity) or not normal(quantity).atoms:
        return None
    return at_least(solver, quantity) if condition.sign == ">=" else strict_sign(solver, quantity)
