"""What `trials:` and `urn:` say: the multinomial and the hypergeometric formula, as axioms."""

from fractions import Fraction

from ..kernel.diagram import constraints, diagram, one_of
from ..kernel.independence import cells, is_one_way
from ..kernel.polynomial import normal
from ..kernel.refusal import Refusal
from ..kernel.theorem import SIGNS, Theorem, admit, require
from ..terms.arithmetic import Num, Pow, equation, number, product, total
from ..terms.draws import Trials, Urn
from ..terms.events import OMEGA, conjunction
from ..terms.quantities import Prob
from ..terms.statements import Independence, Row
from .schemes import WithoutReplacement
from .sequences import spans, ways


def multinomial(fact: Theorem, prob: Prob, nonzero: Theorem) -> Theorem:
    """P(E | H) = Σ (sequences in E with these totals) × P(white | H)^whites × …, for one case H of the trials."""
    claim = fact.claim
    if not (isinstance(claim, Trials) and is_one_way(Independence(OMEGA, claim.each), prob.given)):
        raise Refusal(f"trials, of which {prob.given} is one case", fact)
    require(nonzero, normal(Prob(prob.given)), SIGNS["!="], "a theorem that the condition is possible")
    found = ways(claim.source, constraints(prob.event))
    rates = [Prob(one_of(claim.source, kind), prob.given) for kind in found.kinds]
    terms = (
        product([Num(count), *(Pow(power, rate) for power, rate in zip(totals, rates, strict=True) if power)])
        for totals, count in found.counts.items()
    )
    return admit(equation(prob, total(terms)), "multinomial", [fact, nonzero])


def hypergeometric(fact: Theorem, prob: Prob) -> Theorem:
    """P(E | H) = (ordered draws in E) / (all ordered draws), if the urn's condition H is possible at all."""
    claim = fact.claim
    if not (isinstance(claim, Urn) and diagram(claim.given) is diagram(prob.given)):
        raise Refusal(f"an urn for {prob.given}", fact)
    event, size = constraints(prob.event), sum(claim.contents)
    if any(last > size for _, last in spans(claim.source, event)):
        raise Refusal(f"at most {size} draws", prob.event)
    share = Fraction(*WithoutReplacement(claim.contents).chance(ways(claim.source, event)))
    return admit(Row(prob, number(share)), "hypergeometric", [fact])


def separate_draws(fact: Theorem, statement: Independence) -> Theorem:
    """Events about different draws are independent, in each case of the trials."""
    claim = fact.claim
    givens = (conjunction([statement.given, way]) for way in cells(statement.each.members))
    if not (isinstance(claim, Trials) and all(is_one_way(Independence(OMEGA, claim.each), given) for given in givens)):
        raise Refusal(f"trials, with a case for each condition of {statement}", fact)
    taken: set[int] = set()
    for group in statement.groups:
        events = [case for member in group.members for case in member.cases]
        stretches = {span for event in events for span in spans(claim.source, constraints(event))}
        own = {index for first, last in stretches for index in range(first, last + 1)}
        if own & taken:
            raise Refusal("events about different draws", group)
        taken |= own
    return admit(statement, "trials", [fact])
