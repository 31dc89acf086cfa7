"""A linear argument: the quantity is a combination of the given ones, and of regions that can only add to it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from ...kernel import axioms
from ...kernel.diagram import diagram, union
from ...kernel.polynomial import Poly, Rational, normal
from ...kernel.theorem import IS_ZERO, Signed, Theorem, combine
from ...language import Text
from ...terms.arithmetic import MIRRORED, Num, Quantity, Relation, equation, number
from ...terms.events import Event
from ...terms.quantities import Prob
from ...theory.tools.algebra import ratio, restate
from ...theory.tools.chain import Chain
from ...theory.tools.venn import in_order, paths
from ...theory.tools.writing import SIGN_OF, scaled, signed_total
from ...verdict.evidence import Item
from .basis import with_nulls
from .certificate import Product
from .identity import Terms, by_regions, sum_theorem
from .named_argument import by_named_steps, sources
from .polynomial_system import PolynomialSystem
from .premise import Premise
from .regions import Regions


class _Slack(NamedTuple):
    weight: Rational
    prob: Prob
    parts: Sequence[Event]


class LinearLines:
    def __init__(self, system: PolynomialSystem, regions: Regions) -> None:
        self.system, self.regions = system, regions

    def showing(self, poly: Poly, terms: Terms) -> list[Item]:
        """Lines that show the sign of a polynomial that equals the sum of the terms."""
        offset, unit = _offset_and_unit(poly)
        used = [(weight, product) for weight, product in terms if product.premises]
        given, values = [], []
        rest = unit * (sum(weight for weight, product in terms if product == Product()) - offset)
        for weight, product in used:
            quantity, value, factor = self._sides(product.premises[0])
            given.append(scaled(weight * unit * factor, [quantity]))
            values += [scaled(weight * unit * factor, [value])] if value.top else []
            rest -= weight * unit * factor * value.value
        slack = list(self._gathered(terms, unit))

        def line(parts: list[Quantity]) -> Quantity:
            regions = (scaled(weight, [prob]) for weight, prob, _ in slack)
            return self.system.styled(signed_total([*parts, *([scaled(rest, [])] if rest else []), *regions]))

        # x, and then 0.9 y, reads better than (x - 0.9 y) + 0.9 y.
        swaps = [at for at, (_, product) in enumerate(used) if _is_proportion(product.premises[0])]
        collected = Poly.sum((1, normal(part)) for part in given)
        is_swapped = swaps and len(collected.terms) < sum(len(normal(part).terms) for part in given)
        first = line([self.system.written(Poly(dict([t]))) for t in collected.terms.items()] if is_swapped else given)
        chain = Chain(self.system.difference((poly - offset) * unit))
        identity = self._spliced(equation(chain.start, first), slack)
        if normal(chain.start) != normal(first):
            chain.then("additivity", identity, with_nulls(Text("by the Venn diagram"), self.regions.nulls, identity))
        elif not is_swapped and len(given) + len(slack) > 1:
            chain.then("algebra", identity, Text("rearranging"))
        if is_swapped:
            kept = [part for at, part in enumerate(given) if at not in swaps]
            self._put_in(chain, [used[at] for at in swaps], line(kept), unit)
            used = [term for at, term in enumerate(used) if at not in swaps]
        if used:
            self._put_in(chain, used, line(values), unit)
        total = self.system.written(normal(chain.current) - Poly.sum((s.weight, normal(s.prob)) for s in slack))
        if slack:
            weighted = [(weight, axioms.nonnegative(prob.event)) for weight, prob, _ in slack]
            step = combine(Relation(_turned(">=", unit), chain.current, total), weighted)
            chain.then("non-negativity", step, Text("no probability is negative"))
        elif not isinstance(chain.current, Num):
            chain.rearranged("arithmetic", total)
        return list(chain.steps)

    def of_a_multiple(self, poly: Poly, terms: Terms) -> list[Item]:
        """Where a fact makes the quantity a multiple of another, the lines are about that other."""
        for weight, product in terms if len(poly.atoms) == 1 else ():
            if product.premises and _is_proportion(premise := product.premises[0]):
                rest = poly - premise.theorem.poly * weight
                if len(rest.atoms) == 1 and rest.atoms != poly.atoms:
                    return self._valued(rest, [term for term in terms if term[1] is not product])
        return []

    def _put_in(self, chain: Chain, used: Terms, line: Quantity, unit: Rational) -> None:
        known = sum_theorem(used, self.regions)
        step = combine(Relation(_turned(SIGN_OF[known.signs], unit), chain.current, line), [(unit, known)])
        chain.then("substitute", step, sources([product.premises[0] for _, product in used]))

    def contradiction(self, terms: Terms) -> list[Item]:
        """The terms add up to 0, and one is positive. So the others give one of them a value that it cannot have."""
        least = min((weight for weight, product in terms if product.monomial), default=1)
        terms = [(Fraction(weight, least), product) for weight, product in terms]
        slack = [(-weight, Poly({product.monomial: 1})) for weight, product in terms if product.monomial]
        stated = [(weight, product) for weight, product in terms if product.premises]
        conditions = [(weight, product) for weight, product in stated if product.premises[0].is_condition]
        if slack and not conditions:
            lines = self._valued(Poly.sum(slack), [term for term in terms if not term[1].monomial])
            return [*lines, Text("But no probability is negative.")]
        weight, last = (conditions or stated)[-1]
        premise = last.premises[0]
        others = [(Fraction(w, max(weight, -weight)), product) for w, product in terms if product is not last]
        lines = self._valued(premise.theorem.poly * (-1 if weight > 0 else 1), others)
        quantity, value, factor = self._sides(premise)
        claim = Relation(_turned(SIGN_OF[premise.theorem.signs], factor), quantity, value)
        return [
            *lines,
            Text("But that contradicts {claim}.", claim=restate(self.system.styled(claim), premise.theorem)),
        ]

    def _valued(self, poly: Poly, terms: Terms) -> list[Item]:
        """What the terms make of a quantity, by named steps if there are some."""
        offset, unit = _offset_and_unit(poly)
        rest = sum(weight for weight, product in terms if product == Product())
        sides = self.system.difference((poly - offset) * unit), self.system.styled(number((rest - offset) * unit))
        named = by_named_steps(self.system, self.regions, sides, poly - rest, terms)
        return self.showing(poly, terms) if named is None else named

    def _sides(self, premise: Premise) -> tuple[Quantity, Num, Rational]:
        """A quantity, a number and a factor, with premise = factor × (quantity - number). Typed numbers stay so."""
        poly = premise.theorem.poly
        for theorem in (premise.theorem, *premise.theorem.premises[:1]):
            claim = theorem.claim
            if isinstance(claim, Relation) and isinstance(claim.right, Num) and (factor := ratio(poly, theorem.poly)):
                return claim.left, claim.right, factor
        offset, unit = _offset_and_unit(poly)
        return self.system.written((poly - offset) * unit), number(-offset * unit), 1 / unit

    def _gathered(self, terms: Terms, unit: Rational) -> Iterator[_Slack]:
        """Regions with the same weight, as one event where that is a plain intersection."""
        by_weight: dict[Rational, list[Event]] = {}
        for weight, product in terms:
            if product.monomial:
                by_weight.setdefault(weight * unit, []).append(self.regions.event(product.monomial[0]))
        for weight, events in by_weight.items():
            may_join = len(events) > 1 and len(self.regions.blocks) == 1
            boxes = list(islice(paths(union(map(diagram, events))), 2)) if may_join else []
            if len(boxes) == 1:
                yield _Slack(weight, Prob(in_order(boxes[0], self.regions.order)), events)
            else:
                yield from (_Slack(weight, Prob(event), [event]) for event in events)

    def _spliced(self, goal: Relation, slack: Sequence[_Slack]) -> Theorem:
        joins = [(-weight, axioms.additivity(prob.event, parts)) for weight, prob, parts in slack if len(parts) > 1]
        start = combine(Signed(Poly.sum((weight, theorem.poly) for weight, theorem in joins), IS_ZERO), joins)
        return by_regions(self.regions, goal, start)


def _is_proportion(premise: Premise) -> bool:
    terms = premise.theorem.poly.terms
    return premise.is_equation and len(terms) > 1 and () not in terms


def _offset_and_unit(poly: Poly) -> tuple[Rational, Fraction]:
    """The polynomial's number, and the factor that makes the rest of it plainest."""
    weights = [weight for monomial, weight in poly.terms.items() if monomial]
    unit = Fraction(1, weights[0]) if len(weights) == 1 else Fraction(-1 if max(weights, default=1) < 0 else 1)
    return poly.terms.get((), 0), unit


def _turned(sign: str, factor: Rational) -> str:
    return sign if factor > 0 else MIRRORED[sign]
