"""What `trials:`, `urn:` and the independence of whole series say, as axioms."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from ..kernel.diagram import constraints, diagram, one_of, support
from ..kernel.independence import cells, is_one_way
from ..kernel.polynomial import normal
from ..kernel.refusal import Refusal
from ..kernel.theorem import IS_ZERO, SIGNS, Theorem, admit, genuine, require
from ..terms.arithmetic import Div, Num, Pow, Quantity, equation, number, product, total
from ..terms.draws import TAKEN_OUT, Trials, Urn, WholeSeries, source_of
from ..terms.events import OMEGA, Event, Variable, conjunction
from ..terms.quantities import Prob
from ..terms.statements import Group, Independence, Row
from .schemes import Scheme
from .sequences import spans, ways
from .series import Chances
from .urns import counts_given, scheme_given


def is_case(statement: Trials | Urn, given: Event) -> bool:
    """Whether the statement says how the draws go under this condition."""
    if isinstance(statement, Trials):
        return is_one_way(Independence(OMEGA, statement.each), given)
    shape, others = diagram(given), set(statement.others.members)
    is_within = shape <= diagram(statement.given) and others.issuperset(map(source_of, support(shape)))
    return is_within or shape is diagram(statement.given)


def _trials(fact: Theorem, given: Event, nonzero: Theorem) -> Trials:
    if not (isinstance(claim := genuine(fact).claim, Trials) and is_case(claim, given)):
        raise Refusal(f"trials, of which {given} is one case", fact)
    require(nonzero, normal(Prob(given)), SIGNS["!="], "a theorem that the condition is possible")
    return claim


def _urn(fact: Theorem, given: Event) -> Urn:
    if not (isinstance(claim := genuine(fact).claim, Urn) and is_case(claim, given)):
        raise Refusal(f"an urn for {given}", fact)
    return claim


def multinomial(fact: Theorem, prob: Prob, nonzero: Theorem) -> Theorem:
    """P(E | H) = Σ (sequences in E with these totals) × P(white | H)^whites × …, for one case H of the trials."""
    claim = _trials(fact, prob.given, nonzero)
    found = ways(claim.source, constraints(prob.event))
    rates = [Prob(one_of(claim.source, kind), prob.given) for kind in found.kinds]
    terms = (
        product([Num(count), *(Pow(power, rate) for power, rate in zip(totals, rates, strict=True) if power)])
        for totals, count in found.counts.items()
    )
    return admit(equation(prob, total(terms)), "multinomial", [fact, nonzero])


def folded(fact: Theorem, prob: Prob, nonzero: Theorem, rates: Sequence[Theorem]) -> Theorem:
    """P(E | H) as a number, for one case H of the trials. Each rate gives the probability of a value under H."""
    claim, rates, weights = _trials(fact, prob.given, nonzero), tuple(rates), []
    for event, rate in zip(claim.source.events, rates, strict=True):
        weights.append(normal(rate.right).constant or 0)
        require(
            rate, normal(Prob(event, prob.given)) - weights[-1], IS_ZERO, f"a number for the probability of {event}"
        )
    if min(weights) < 0 or sum(weights) != 1:
        raise Refusal("probabilities that are not negative and add up to 1", weights)
    return admit(
        equation(prob, _chance(claim.source, prob.event, Scheme.alike(weights))), "fold", [fact, nonzero, *rates]
    )


def hypergeometric(fact: Theorem, prob: Prob) -> Theorem:
    """P(E | H) = (ordered draws in E) / (all ordered draws), if H is possible at all."""
    claim = _urn(fact, prob.given)
    if (scheme := scheme_given(claim, diagram(prob.given), {})) is None:
        raise Refusal("whole numbers of balls", fact)
    return admit(Row(prob, _chance(claim.source, prob.event, scheme)), "hypergeometric", [fact])


def _chance(source: Variable, event: Event, scheme: Scheme) -> Num:
    (top,), bottom = Chances(source, (), constraints(event)).under(scheme)
    return number(Fraction(top, bottom))


def hypergeometric_in_letters(fact: Theorem, prob: Prob, enough: Theorem) -> Theorem:
    """The same, one fraction for each draw, given that the urn holds enough: one ball, unless they are taken out."""
    claim, event = _urn(fact, prob.given), constraints(prob.event)
    added, *counts = counts_given(claim, diagram(prob.given))
    size, found = total(counts), ways(claim.source, event)
    last = max((span[-1] for span in spans(claim.source, event.variables) if added is TAKEN_OUT), default=1)
    require(enough, normal(size) - last, SIGNS[">="], f"a theorem that the urn holds at least {last}")
    balls, terms = [total(counts[at] for at in values) for values in found.values], list[Quantity]()
    for totals, count in found.counts.items():
        tops = [own + before * added for own, share in zip(balls, totals, strict=True) for before in range(share)]
        terms.append(product([Num(count), *(Div(top, size + before * added) for before, top in enumerate(tops))]))
    return admit(Row(prob, total(terms)), "hypergeometric", [fact, enough])


def more_draws(fact: Theorem, draws: Iterable[Variable]) -> Theorem:
    """The independence of whole series, with each of these draws and statistics in the group of its variable."""
    if not isinstance(claim := genuine(fact).claim, WholeSeries):
        raise Refusal("an independence of whole series", fact)
    stated, listed = claim.independence, list(draws)
    groups = (Group(*group.members, *(v for v in listed if source_of(v) in group.members)) for group in stated.groups)
    return admit(Independence(stated.given, stated.each, *groups), "series", [fact])


def separate_draws(fact: Theorem, statement: Independence) -> Theorem:
    """Events about different draws are independent, in each case of the trials."""
    claim = fact.claim
    givens = (conjunction([statement.given, way]) for way in cells(statement.each.members))
    if not (isinstance(claim, Trials) and all(is_case(claim, given) for given in givens)):
        raise Refusal(f"trials, with a case for each condition of {statement}", fact)
    taken: set[int] = set()
    for group in statement.groups:
        events = [case for member in group.members for case in member.cases]
        stretches = {span for event in events for span in spans(claim.source, constraints(event).variables)}
        own = set().union(*stretches)
        if own & taken:
            raise Refusal("events about different draws", group)
        taken |= own
    return admit(statement, "trials", [fact])
