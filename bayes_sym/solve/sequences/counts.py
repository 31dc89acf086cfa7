"""The binomial formula with a letter for the number of draws, and the wait for the r-th success."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

from ...evaluator.first_steps import binomial, by_values, exchangeable
from ...kernel import axioms
from ...kernel.diagram import diagram
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, assume, combine, joined, symmetric
from ...language import Text
from ...terms.arithmetic import NEGATED, ONE, Add, Div, Mul, Neg, Num, Quantity, equation, product, total
from ...terms.base import Term
from ...terms.draws import Draw, Occurrences, Sampling, Trials, Urn, at_draw
from ...terms.events import OMEGA, Compare, Count, Event, Not, conjunction, opposite, variables
from ...terms.functions import Combinations, Power
from ...terms.means import Mean
from ...terms.quantities import Prob
from ...terms.random_numbers import unaliased
from ...terms.steps import NthDraw, shifted
from ...terms.waiting import First, SoFar, Through, is_open_ended
from ...theory.addition import complement
from ...theory.tools.algebra import restate
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown
from ...theory.tools.powers import at_least
from ...theory.tools.venn import unnamed
from ...theory.tools.writing import power_of, written
from ...verdict.evidence import Proof
from ..rewriting.moves import by_complement
from ..rewriting.rewriter import Move, Rewriter
from .letters import horizon, is_whole

MOST_VALUES = 12  # of a count or a wait, that are listed one by one


def count_in(number: Term) -> Through | None:
    through = unaliased(number) if isinstance(number, Quantity) else None
    return (
        through if isinstance(through, Through) and type(through.body) is Count and not through.is_of_a_chain else None
    )


def like_the_first(solver: Rewriter, measure: Prob | Mean) -> Iterator[Move]:
    subject, draw = unaliased(measure.fields[0]), variables(measure)[0]
    last = draw.number if isinstance(draw, NthDraw) else subject.last if isinstance(subject, Through) else None
    for way in solver.index.drawings.get(getattr(draw, "source", draw), ()) if last is not None else ():
        yield Move("exchangeable", [], partial(_exchanged, solver, measure, way, cast(Quantity, last)))


def _exchanged(solver: Rewriter, measure: Prob | Mean, way: Sampling, last: Quantity) -> tuple[Theorem, Text] | None:
    enough = at_least(solver, total(way.contents) - last) if isinstance(way, Urn) else None
    with suppress(Refusal):
        theorem = exchangeable(assume(way), measure, horizon(solver, last, 1), [enough] if enough else [])
        return theorem, Text("the draws are alike")
    return None


def of_a_count(solver: Rewriter, prob: Prob, trials: Trials) -> Iterator[Move]:
    event = unnamed(prob.event)
    if isinstance(event, Not):
        yield by_complement(solver, prob, event.operand)
    if not (isinstance(event, Compare) and (through := count_in(event.left)) and not variables(event.right)):
        return
    count, hit = cast(tuple[Quantity, Quantity], event.parts)
    bound, rate = normal(hit).constant, cast(Event, through.body.parts[0])
    if event.sign == "=":
        yield Move(
            "binomial",
            [Prob(rate, prob.given), Prob(opposite(rate), prob.given)],
            partial(_binomial, solver, prob, trials, count, hit),
            is_routine=True,
        )
    elif event.sign == "!=":
        yield by_complement(solver, prob, Compare("=", count, hit))
    elif bound is not None and 0 <= bound <= MOST_VALUES and not bound % 1:
        is_lower, most = event.sign in ("<", "<="), int(bound) - (event.sign in ("<", ">="))
        few = Compare(event.sign if is_lower else NEGATED[event.sign], count, hit)
        values = [Prob(Compare("=", count, Num(value)), prob.given) for value in range(most + 1)]
        yield Move("addition" if is_lower else "complement", values, partial(_by_few, solver, prob, few, values))


def _by_few(solver: Rewriter, prob: Prob, few: Compare, values: Sequence[Prob]) -> tuple[Theorem, Text]:
    given = prob.given
    condition, inverse = solver.possible(given), Div(ONE, Prob(given))
    if given is OMEGA:
        summed = by_values(few, given)
    else:
        definitions = [
            (1 if own is Prob(few, given) else -1, axioms.definition(own, condition))
            for own in (Prob(few, given), *values)
        ]
        summed = combine(equation(Prob(few, given), total(values)), [*definitions, (inverse, by_values(few, given))])
    if diagram(few) is diagram(prob.event):
        return restate(equation(prob, total(values)), summed), Text("sum over exclusive cases")
    other = complement(prob, solver.context, rest=[few])
    return combine(equation(prob, Add(ONE, *map(Neg, values))), [(1, other), (-1, summed)]), complement.title


def _binomial(solver: Rewriter, prob: Prob, trials: Trials, count: Quantity, hit: Quantity) -> tuple[Theorem, Text]:
    through = cast(Through, count_in(count))
    draws = shifted(through.last, 1 - through.first)
    missed = written(normal(draws) - normal(hit))
    proofs = [
        solver.possible(prob.given),
        is_whole(solver, draws),
        is_whole(solver, hit),
        horizon(solver, draws, 0).is_enough,
    ]
    if normal(hit).constant is None and normal(missed).constant is None:
        proofs.append(horizon(solver, missed, 0).is_enough)  # or the formula could have 0 to a negative power
    theorem = binomial(assume(trials), count, [hit, missed], prob.given, proofs)
    factors = [_plainly(part) for part in theorem.right.parts if normal(cast(Quantity, part)).constant != 1]
    reason = Text("binomial formula") if len(factors) > 1 else Text("independent draws")
    return restate(equation(prob, product(factors)), theorem), reason


def _plainly(factor: Any) -> Quantity:
    """Without a 1 in a power or a C( )."""
    return factor.parts[0] if normal(factor.parts[1]).constant == 1 else factor


def as_a_product(solver: Rewriter, prob: Prob, found: Proof) -> Proof | None:
    """The wait for the r-th success has a formula that a teacher writes down at once. The recurrence checks it."""
    event = unnamed(prob.event)
    if not (isinstance(event, Compare) and isinstance(wait := unaliased(cast(Quantity, event.left)), First)):
        return None
    last, success, times = cast(Quantity, event.right), unnamed(wait.event), 1
    match success:
        case Compare("=" | ">=", SoFar(Count(parts=(counted,))), Num(top, 1)) if top >= 1:
            success, times = counted, top
    drawn = [own for source in variables(prob) for own in solver.index.drawings.get(source, ())]
    if variables(last) or is_open_ended(success) or not drawn:
        return None
    hit, miss = Prob(success, prob.given), Prob(opposite(success), prob.given)
    reason = Text("independent draws") if times == 1 else Text("binomial formula, and then the last draw")
    if not all(isinstance(own, Trials) for own in drawn):
        if not (event.sign == "=" and isinstance(last, Num) and last.bottom == 1 < times < last.top):
            return None
        before = Compare("=", Occurrences(1, last.top - 1, success), Num(times - 1))
        then = Prob(at_draw(success, Draw(drawn[0].source, last.top)), conjunction([prob.given, before]))
        formula: Quantity = Mul(Prob(before, prob.given), then)
        reason = Text("the draws before, and then the last draw")
    elif event.sign == "=":
        ways = [] if times == 1 else [_plainly(Combinations(written(normal(last) - 1), Num(times - 1)))]
        formula = product([*ways, _plainly(Power(miss, written(normal(last) - times))), power_of(hit, times)])
    elif event.sign in (">", "<=") and times == 1:
        formula = Power(miss, last) if event.sign == ">" else Add(ONE, Neg(Power(miss, last)))
    else:
        return None
    with suppress(NotShown):
        if (known := solver.substituted(Chain(formula))) and (normal(last).constant or times) >= times:
            same = joined(
                joined(found.theorem, solver.identity(equation(found.value, known.value))), symmetric(known.theorem)
            )
            return solver.substituted(Chain(prob).then("binomial", same, reason).in_passing(found.items))
    return None
