"""Step n of a chain: total probability over step n gives step n + 1."""

from collections.abc import Mapping, Sequence
from typing import cast

from ...evaluator.first_steps import transitions
from ...evaluator.processes import MissingRow
from ...kernel import axioms
from ...kernel.diagram import constraints
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, assume, combine, rewrite
from ...kernel.workspace import remembered
from ...terms.arithmetic import ONE, ZERO, Add, Mul, Neg, Num, Quantity, equation, total
from ...terms.events import OMEGA, And
from ...terms.quantities import Prob, parameters
from ...terms.statements import Row
from ...terms.steps import ChainStep, Markov, with_letter
from ...theory.tools.algebra import Weighted, atom_of, restate
from ...theory.tools.chain import Chain
from ...theory.tools.writing import are_decimals, in_decimals, written
from ...theory.total_probability import total_probability
from ...verdict.evidence import Item, Proof, Step
from ..proofs import worked
from ..rewriting.rewriter import Rewriter, fixed_parameters
from .letters import with_values
from .recurrences import MOST_SEQUENCES, Recurrences, spare_letter, supposed


def at_step_n(solver: Rewriter, prob: Prob) -> Proof | None:
    """The probability of one value, or of all but one."""
    single = constraints(prob.event).single
    if (
        prob.given is not OMEGA
        or single is None
        or type(step := single[0]) is not ChainStep
        or single[1].bit_count() != 1
    ):
        return None
    if len(step.values) > MOST_SEQUENCES:
        return None
    wanted = single[1].bit_length() - 1
    solved = _solved((solver, step))
    if not any(wanted in own[0] for own in solved):
        solved.append(_recurrences(solver, step, wanted))
    place, recurrences, first = next(own for own in solved if wanted in own[0])
    own = first if wanted == place[0] else _closed(recurrences, place.index(wanted), step, [first])
    return Proof(restate(equation(prob, own.value), own.theorem), own.items)


def chain_of(solver: Rewriter, step: ChainStep) -> tuple[list[Theorem], int]:
    """The facts about the step's chain, and the number of its first step."""
    facts = [assume(own) for own in solver.index.facts.chains if own.parts[0] is step.source]
    return facts, next(fact.claim.first for fact in facts if isinstance(fact.claim, Markov))


def _closed(recurrences: Recurrences, position: int, step: ChainStep, before: Sequence[Item]) -> Proof:
    theorem = recurrences.from_earlier(recurrences.unknowns[position], step.number)
    return Proof(theorem, [*before, recurrences.induction_step(theorem, step.number)])


@remembered
def _solved(key: tuple[Rewriter, ChainStep]) -> list[tuple[tuple[int, ...], Recurrences, Proof]]:
    """Each system so far: the values that it is about, and the working for the first of them."""
    return []


def _recurrences(solver: Rewriter, step: ChainStep, wanted: int) -> tuple[tuple[int, ...], Recurrences, Proof]:
    facts, first = chain_of(solver, step)
    letter, used = spare_letter(solver, step), dict[Proof, None]()
    now, size = cast(ChainStep, step.at(letter)), len(step.values)
    rows = [transitions(facts, now, before, supposed(letter, first)) for before in range(size)]
    needed, steps, lines = [wanted], list[Theorem](), list[Step]()
    for after in needed:
        own = _one_step(solver, now, after, rows, used)
        steps.append(own[-1].theorem)
        lines += own
        needed += [
            at
            for at in range(size)
            if at not in needed and atom_of(normal(Prob(now.events[at]))) in steps[-1].poly.atoms
        ]
    unknowns = [Prob(now.events[at]) for at in needed]
    starts = [with_values(solver, with_letter(own, letter, Num(first)), used) for own in unknowns]
    recurrences = Recurrences(solver, letter, first, unknowns, steps, starts)
    shown = [Step(line.rule, recurrences.shown(line.theorem, step.number), line.reason) for line in lines]
    items = [*worked(used), *shown, *recurrences.working(step.number)]
    return tuple(needed), recurrences, _closed(recurrences, 0, step, items)


def _one_step(
    solver: Rewriter, now: ChainStep, after: int, rows: Sequence[Mapping[int, Theorem]], used: dict[Proof, None]
) -> list[Step]:
    """Where every other value leads to this one alike, they go together as its complement."""
    if missing := [at for at, row in enumerate(rows) if after not in row]:
        raise MissingRow(now.source.events[missing[0]])
    event, entries = now.next.events[after], [row[after] for row in rows]
    values = [cast(Row, entry.claim).value for entry in entries]
    parts = axioms.additivity(event, [And(event, case) for case in now.events])
    terms = [_weighted(value, Prob(case)) for value, case in zip(values, now.events, strict=True) if value is not ZERO]
    theorem = combine(equation(Prob(event), total(terms)), [(1, parts), *((1, entry) for entry in entries)])
    own, others = Prob(now.events[after]), {normal(value): value for at, value in enumerate(values) if at != after}
    if len(others) == 1 and (other := others.popitem()[1]) is not ZERO:
        kept = [] if values[after] is ZERO else [_weighted(values[after], own)]
        certain: Weighted = [(other, axioms.certain()), (-normal(other), axioms.additivity(OMEGA, now.events))]
        theorem = combine(
            equation(Prob(event), total([*kept, _weighted(other, Add(ONE, Neg(own)))])), [(1, theorem), *certain]
        )
    chain = Chain(Prob(event)).then("total-probability", theorem, total_probability.title)
    if fixed := [
        fixed_parameters(solver.index)[own]
        for own in parameters(chain.current)
        if own in fixed_parameters(solver.index)
    ]:
        used.update(dict.fromkeys(fixed))
        chain.then("substitute", rewrite(chain.current, [proof.theorem for proof in fixed])).shortened()
    if len(normal(chain.current).atoms) == 1 or fixed:
        plain = written(normal(chain.current))
        if str(plain := in_decimals(plain) if are_decimals([chain.current]) else plain) != str(chain.current):
            chain.rearranged("arithmetic", plain)
    return chain.steps


def _weighted(weight: Quantity, term: Quantity) -> Quantity:
    return term if weight is ONE else Mul(weight, term)
