"""What trials, urns and chains say about any number of draws, as axioms."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, cast

from ..kernel.induction import require_whole
from ..kernel.polynomial import normal
from ..kernel.refusal import Refusal
from ..kernel.theorem import IS_ZERO, SIGNS, Theorem, admit, genuine, require
from ..terms.arithmetic import ZERO, Mul, Num, Quantity, Statement, equation, total
from ..terms.draws import TAKEN_OUT, Draw, Trials, Urn, at_draw
from ..terms.events import OMEGA, Compare, Event, Variable, conjunction, opposite, variables
from ..terms.functions import Combinations, Power
from ..terms.means import Mean
from ..terms.quantities import Prob, is_random
from ..terms.random_numbers import gap, unaliased
from ..terms.statements import Row, null
from ..terms.steps import NO_HORIZON, ChainStep, Markov, NthDraw, Onward, TransitionEntry, shifted
from ..terms.waiting import Never, Through, is_open_ended, waits_in
from .draws import is_case
from .processes import completed, rows_of
from .walks import State, Walk

Signs = Callable[[Quantity], Theorem | None]  # that a weight is 0, or that it is not


class Horizon(NamedTuple):
    """A number of draws, with theorems that it is whole and at least the least that the equations hold for."""

    number: Quantity
    is_whole: Theorem
    is_enough: Theorem


class FirstSteps(NamedTuple):
    start: Theorem  # the measure, in the unknowns
    equations: Mapping[State, Theorem]  # with a clock, one gives the unknown at h + 1 from those at h
    bases: Mapping[State, Theorem]  # and one gives it at the least h
    ends: Theorem | None  # for the mean of a wait: that it ends


def first_steps(
    facts: Sequence[Theorem],
    measure: Prob | Mean,
    signs: Signs,
    names: Callable[[Walk], Mapping[State, tuple[str, str]]],
    horizons: Callable[[Walk], tuple[Horizon, Horizon]],
) -> FirstSteps:
    """`horizons` gives that of the measure, and any other, for the equations."""
    stated = {own.claim: own for own in map(genuine, facts) if isinstance(own.claim, Statement)}
    shown: dict[Quantity, Theorem | None] = {}

    def vanishes(weight: Quantity) -> bool | None:
        if isinstance(weight, Num):
            return not weight.top
        if weight not in shown and (theorem := shown.setdefault(weight, signs(weight))) is not None:
            require(theorem, normal(weight), IS_ZERO if 0 in theorem.signs else SIGNS["!="], f"the sign of {weight}")
        return None if (theorem := shown[weight]) is None else 0 in theorem.signs

    walk = Walk(list(stated), measure, vanishes)
    if measure.given is not OMEGA and vanishes(Prob(measure.given)) is not False:
        raise Refusal("a theorem that the condition is possible", measure)
    named = dict(names(walk))
    if len(set(named.values())) < len(walk.states):
        raise Refusal("a name for each state", named)
    # One theorem stands for all that the equations rest on, or each of them would carry the whole table.
    basis = admit(
        equation(ZERO, ZERO), "first-step", [*map(stated.__getitem__, walk.process.used), *filter(None, shown.values())]
    )
    law, least = (walk.process.series, walk.process.first), walk.translation.least

    def unknown(horizon: Quantity) -> Callable[[State], Quantity]:
        return lambda state: Onward(*named[state], (law, state), horizon if state in walk.bases else NO_HORIZON)

    own: Quantity = NO_HORIZON
    other, in_range, for_start, bases = own, [basis], [basis], {}
    if least is not None:
        pair = tuple(horizons(walk))
        for number, is_whole, is_enough in pair:
            require_whole(is_whole, number)
            require(is_enough, normal(number) - least, SIGNS[">="], f"a theorem that {number} is at least {least}")
        (own, *for_own), (other, *for_other) = pair
        if normal(own) != walk.translation.horizon:
            raise Refusal("the letters of the measure's own numbers of draws", own)
        for_start, in_range = [basis, *for_own], [basis, *for_other]
        for state, base in walk.bases.items():
            bases[state] = admit(equation(unknown(Num(least))(state), unknown(ZERO)(base)), "first-step", [basis])
    now, later, equations = unknown(other), unknown(shifted(other, 1)), {}
    for state in walk.states:
        claim = equation(later(state), walk.right_side(state, now))
        equations[state] = admit(claim, "first-step", in_range if state in walk.bases else [basis])
    ends = None
    if isinstance(measure, Mean) and waits_in(measure.number) == [wait := unaliased(measure.number)]:
        ends = admit(null(conjunction([Never(wait), measure.given])), "first-step", for_start)
    return FirstSteps(
        admit(equation(measure, walk.start(unknown(own))), "first-step", for_start), equations, bases, ends
    )


def transitions(facts: Sequence[Theorem], step: ChainStep, before: int, horizon: Horizon) -> dict[int, Theorem]:
    """The entries of one row of a chain's table, at this step, as far as the facts give them."""
    claims = [genuine(own).claim for own in facts]
    markov = next((own for own in claims if isinstance(own, Markov) and own.source is step.source), None)
    if markov is None or type(step) is not ChainStep:
        raise Refusal(f"a chain of {step.source}", list(facts))
    require_whole(horizon.is_whole, step.number)
    require(horizon.is_enough, normal(step.number) - markov.first, SIGNS[">="], f"a theorem that there is a {step}")
    own = [c for c in claims if isinstance(c, TransitionEntry) and c.source is step.source and c.before == before]
    row, rest = completed(rows_of(own).get(before, {}), len(step.values))
    used = [*(fact for fact in facts if fact.claim is markov or fact.claim in own), horizon.is_whole, horizon.is_enough]
    return {
        after: admit(Row(Prob(event, step.events[before]), row.get(after, ZERO)), "markov", used)
        for after, event in enumerate(step.next.events)
        if rest is None or after in row
    }


def _counted(count: Quantity) -> tuple[Event, Quantity]:
    """What it counts, and among how many draws."""
    if not isinstance(through := unaliased(count), Through) or through.counted is None:
        raise Refusal("a count of draws", count)
    return through.counted, shifted(through.last, 1 - through.first)


def binomial(
    fact: Theorem, count: Quantity, hits: Sequence[Quantity], given: Event, proofs: Sequence[Theorem]
) -> Theorem:
    """P(count(A[1..n]) = k | H) = C(n, k) P(A | H)^k P(not A | H)^(n - k), for one case H of the trials.

    `hits` are k and n - k, as they are to be written. The proofs are that H is possible, that n and k are whole, and
    that n is not negative. C(n, k) is 0 unless 0 ≤ k ≤ n.
    """
    (event, draws), claim, (hit, missed), proofs = _counted(count), genuine(fact).claim, hits, tuple(proofs)
    if not (isinstance(claim, Trials) and variables(event) == (claim.source,) and is_case(claim, given)):
        raise Refusal(f"trials of {event}, of which {given} is one case", fact)
    if gap(event) is not None:
        raise Refusal("an event that has a meaning at every outcome", event)
    require(proofs[0], normal(Prob(given)), SIGNS["!="], "a theorem that the condition is possible")
    require_whole(proofs[1], draws)
    require_whole(proofs[2], hit)
    require(proofs[3], normal(draws), SIGNS[">="], "a theorem that the number of draws is not negative")
    if normal(hit) + normal(missed) != normal(draws):
        raise Refusal(f"two counts that add up to {draws}", hits)
    formula = Mul(
        Combinations(draws, hit if normal(missed).constant is None else missed),
        Power(Prob(event, given), hit),
        Power(Prob(opposite(event), given), missed),
    )
    return admit(equation(Prob(Compare("=", count, hit), given), formula), "binomial", [fact, *proofs])


def exchangeable(fact: Theorem, measure: Prob | Mean, number: Horizon, enough: Sequence[Theorem]) -> Theorem:
    """Each draw is like the first: P(A[n]) = P(A[1]), and the mean of a sum of n draws is n times that of one.

    The number is n. For an urn that balls are taken out of, `enough` has a theorem that it holds that many.
    """
    claim, premises = genuine(fact).claim, [fact, number.is_whole, number.is_enough, *enough]
    if not (
        isinstance(claim, Trials)
        or (isinstance(claim, Urn) and claim.given is OMEGA and variables(claim) == (claim.source,))
    ):
        raise Refusal("trials, or an urn that depends on nothing", fact)
    last, same = _like_the_first(measure, claim.source)
    require_whole(number.is_whole, last)
    require(number.is_enough, normal(last) - 1, SIGNS[">="], f"a theorem that {last} is at least 1")
    if isinstance(claim, Urn) and claim.added is TAKEN_OUT:
        require(premises[-1], normal(total(claim.contents) - last), SIGNS[">="], "a theorem that the urn holds enough")
    return admit(equation(measure, same), "exchangeable", premises)


def _like_the_first(measure: Prob | Mean, source: Variable) -> tuple[Quantity, Quantity]:
    (draw, *others), subject = variables(measure), unaliased(measure.fields[0])
    if measure.given is OMEGA and not others:
        if isinstance(subject, Through) and (subject.name, subject.first, draw) == ("sum", 1, source):
            one = Mean(cast(Quantity, subject.body)) if subject.counted is None else Prob(subject.counted)
            return subject.last, Mul(subject.last, one)
        if isinstance(draw, NthDraw) and draw.source is source and not is_open_ended(measure):
            return draw.number, measure.with_parts(at_draw(subject, Draw(source, 1)), OMEGA)
    raise Refusal(f"one draw of {source}, or a sum over its draws", measure)


def by_values(few: Compare, given: Event) -> Theorem:
    """A count that is at most k is one of 0, 1, …, k."""
    sign, count, bound = few.fields
    _counted(count)
    if sign not in ("<", "<=") or (most := normal(bound).constant) is None or most % 1:
        raise Refusal("a whole number that bounds it above", few)
    parts = (Prob(conjunction([Compare("=", count, Num(value)), given])) for value in range(int(most) + (sign == "<=")))
    return admit(equation(Prob(conjunction([few, given])), total(parts)), "additivity")


def implied(first: Compare, second: Compare, given: Event, order: Theorem) -> Theorem:
    """X > a, or X = a, leaves no room for X > b to fail if a is far enough above b."""
    (sign, number, high), (other, same, low) = first.fields, second.fields
    if number is not same or is_random(high) or is_random(low) or not {sign, other} <= {">", ">=", "="} or other == "=":
        raise Refusal("two lower bounds on one number", (first, second))
    is_weak = sign == ">" or other == ">="
    require(order, normal(high) - normal(low), SIGNS[">=" if is_weak else ">"], f"a theorem that {high} is above {low}")
    return admit(
        equation(Prob(conjunction([first, second, given])), Prob(conjunction([first, given]))), "implies", [order]
    )
