"""A certificate as one chain from side to side, in which each line has a named rule or a fact for its reason."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ...kernel import axioms
from ...kernel.polynomial import Monomial, Poly, Rational, normal
from ...kernel.theorem import IS_ZERO, SIGNS, Signed, Theorem, combine, symmetric
from ...language import Text
from ...terms.arithmetic import MIRRORED, Add, Num, Quantity, Relation, equation, number
from ...terms.events import OMEGA
from ...terms.quantities import Prob, probabilities
from ...terms.statements import Row
from ...theory.addition import within_null
from ...theory.tools.algebra import ratio, restate, transitive, unchanged, with_sides
from ...theory.tools.guards import Guards, event_of
from ...theory.tools.reasons import together
from ...theory.tools.writing import scaled, signed_total
from ...verdict.evidence import Item, Step
from .basis import Basis, with_nulls
from .identity import Terms
from .named_steps import BONFERRONI, BOOLE, ESTIMATES, NULL, Move, Part, Sum, Venn, named_steps
from .polynomial_system import PolynomialSystem
from .premise import Premise
from .regions import Regions

MOST_LINKS = 5  # beyond which a rule and the estimate after it share a line


class Use(NamedTuple):
    """A fact, and how many times the claim takes it."""

    weight: Poly
    theorem: Theorem
    premise: Premise


def by_named_steps(
    system: PolynomialSystem, regions: Regions, sides: tuple[Quantity, Quantity], poly: Poly, terms: Terms
) -> list[Item] | None:
    """`poly` is a multiple of the difference between the sides, and is the sum of the terms."""
    factor = ratio(poly, normal(sides[0]) - normal(sides[1]))
    weights: dict[int, tuple[Poly, Premise]] = {}
    for weight, (premises, monomial, square) in terms:
        if square or len(premises) > 1 or len(monomial) > 1 or any(-1 in p.theorem.signs for p in premises):
            return None
        for premise in premises:
            earlier = weights.get(id(premise), (Poly.of(0),))[0]
            weights[id(premise)] = earlier + Poly({monomial: weight / abs(Fraction(factor or 1))}), premise
    if not factor:
        return None
    chain = NamedChain(system, regions, 1 if factor > 0 else -1)
    return chain.lines(sides, [Use(weight, premise.theorem, premise) for weight, premise in weights.values()])


class NamedChain:
    """`way` is 1 if the lines may get smaller, and -1 if larger. Each step relates one line to the next."""

    def __init__(self, system: PolynomialSystem, regions: Regions, way: int) -> None:
        self.system, self.regions, self.way = system, regions, way
        self.before: list[Item] = []
        self.spelled: dict[Poly, Quantity] = {}

    def lines(self, sides: tuple[Quantity, Quantity], uses: list[Use]) -> list[Item] | None:
        self.spelled = {normal(prob): prob for side in reversed(sides) for prob in probabilities(side)}
        gap = (normal(sides[0]) - normal(sides[1])) * self.way
        first: list[Step] = []
        last: list[Step] = []
        if (gap - _given(uses)).degree > 1 or any(use.weight.degree for use in uses):
            basis = Basis(self.system, self.regions, [use.theorem.poly for use in uses], gap)
            if None in (rewritten := [self._in_basis(use, basis) for use in uses]):
                return None
            uses = list(filter(None, rewritten))
            first, last = (self._opened(side, basis) for side in sides)
        start, end = (
            steps[-1].theorem.right if steps else side for steps, side in zip((first, last), sides, strict=True)
        )
        polys = normal(start), normal(end), _given(uses)
        events = [term.event for poly in polys for atom in poly.atoms if isinstance(term := self._spell((atom,)), Prob)]
        venn = Venn.of(events, list(map(event_of, self.regions.nulls)))
        if venn is None or ((polys[0] - polys[1]) * self.way - polys[2]).degree > 1:
            return None
        if venn.whole in map(venn.mask, events):  # a sum has no other way to write it than as 1
            return None
        self.venn = venn
        sums = list(map(self._sum, polys))
        if (moves := named_steps(venn, sums[0], sums[1], sums[2], self.way)) is None:
            return None
        first += self._taken(start, sums[0], moves[0], self.way)
        last += self._taken(end, sums[1], moves[1], -self.way)
        start, end = (
            steps[-1].theorem.right if steps else side for steps, side in zip((first, last), sides, strict=True)
        )
        if (middle := self._by_facts(start, end, uses)) is None:
            return None
        first = _shortened(first)
        if first and middle and first[-1].theorem.relation.sign != "=" and _puts_in_numbers(middle[0].theorem.relation):
            first[-1] = first[-1]._replace(theorem=transitive(first[-1].theorem, middle.pop(0).theorem))
        steps = [*first, *middle, *map(_backwards, reversed(last))]
        return [*self.before, *_chained(_shortened(steps))]

    def _in_basis(self, use: Use, basis: Basis) -> Use | None:
        weight = basis.written(use.weight) if use.weight.degree else use.weight
        if weight is None or (weight.degree and use.theorem.signs != IS_ZERO):
            return None
        stated = self.system.in_words(use.theorem)
        steps = [basis.step(side) for side in stated.relation.parts]
        if not any(steps):
            return use._replace(weight=weight)
        left, right = (
            s.theorem if s else unchanged(side) for s, side in zip(steps, stated.relation.parts, strict=True)
        )
        put = with_sides(stated, left, right)
        theorem = restate(Signed(basis.of(use.theorem.poly), use.theorem.signs), put)
        self.before += [
            next(filter(None, steps))._replace(theorem=put),
            Step("algebra", self.system.in_words(theorem), Text("multiplying out")),
        ]
        return Use(weight, theorem, use.premise._replace(rule="algebra"))

    def _opened(self, side: Quantity, basis: Basis) -> list[Step]:
        if (step := basis.step(side)) is None:
            return []
        expanded = self.system.total(normal(step.theorem.right))
        if str(expanded) == str(step.theorem.right):
            return [step]
        return [step, Step("algebra", combine(equation(step.theorem.right, expanded)), Text("multiplying out"))]

    def _spell(self, monomial: Monomial) -> Quantity:
        own = Poly({monomial: 1})
        return self.spelled.get(own) or self.system.written(own)

    def _sum(self, poly: Poly) -> Sum:
        parts = []
        for monomial, weight in poly.terms.items():
            term = self._spell(monomial) if monomial else Prob(OMEGA)
            parts.append(self.venn.part(weight, term.event) if isinstance(term, Prob) else Part(weight, monomial))
        return tuple(parts)

    def _written(self, line: Sum) -> Quantity:
        terms = []
        for weight, key, event in sorted(line, key=lambda part: part.key == self.venn.whole and part.weight < 0):
            if isinstance(key, tuple):
                terms.append(scaled(weight, [self._spell(key)]))
            else:
                terms.append(scaled(weight, [] if event is None or key == self.venn.whole else [Prob(event)]))
        return self.system.styled(signed_total(terms))

    def _taken(self, current: Quantity, line: Sum, moves: Sequence[Move], way: int) -> list[Step]:
        steps = []
        for move in moves:
            line = move.after(line)
            is_estimate = move.rule in ESTIMATES
            sign = "=" if not is_estimate else ">=" if way > 0 else "<="
            theorem = self._in_regions(Relation(sign, current, self._written(line)))
            reason = with_nulls(None if move.rule == NULL[0] else move.reason, self.regions.nulls, theorem)
            steps.append(Step(move.rule, theorem, reason))
            current = theorem.right
        return steps

    def _in_regions(self, claim: Relation) -> Theorem:
        """A linear claim that holds in each region that is possible."""
        venn, poly = self.venn, normal(claim.left) - normal(claim.right)
        parts = self._sum(poly)
        weighted: list[tuple[Rational, Theorem]] = [(-poly.terms.get((), 0), axioms.certain())]
        for weight, key, event in parts:
            if isinstance(key, int) and event is not None:
                inside = [region for at, region in enumerate(venn.cut) if key >> at & 1]
                weighted.append((weight, axioms.additivity(event, inside)))
        for region, weight in zip(venn.cut, venn.values(parts, venn.whole), strict=True):
            if weight:
                null = next((n for n in self.regions.nulls if not venn.mask(region) & ~venn.mask(event_of(n))), None)
                is_right = claim.sign != "=" and (weight > 0) == (claim.sign == ">=")
                own = within_null(Prob(region), null, Guards()) if null and not is_right else axioms.nonnegative(region)
                weighted.append((weight, own))
        return combine(claim, weighted)

    def _by_facts(self, start: Quantity, end: Quantity, uses: Sequence[Use]) -> list[Step] | None:
        """All facts in one line, with each value in the place of what it is the value of, and then the arithmetic."""
        steps, current = [], start
        if uses:
            line = {
                monomial: scaled(w, [self._spell(monomial)] if monomial else [])
                for monomial, w in normal(start).terms.items()
            }
            if all(self._put_in(line, use, normal(start)) for use in uses):
                current = signed_total(line.values())
                current = end if normal(current).degree and normal(current) == normal(end) else current
            elif all(_cancels(use, normal(start) - normal(end), self.way, uses) for use in uses):
                current = self.system.total(normal(start) - _given(uses) * self.way)
                current = end if normal(current) == normal(end) else current
            else:
                return None
            signs = {use.theorem.signs for use in uses}
            sign = ">" if SIGNS[">"] in signs else ">=" if SIGNS[">="] in signs else "="
            claim = Relation(sign if self.way > 0 else MIRRORED[sign], start, current)
            theorem = combine(claim, [(use.weight * self.way, use.theorem) for use in uses])
            steps.append(Step("substitute", theorem, sources([use.premise for use in uses])))
        value = normal(current).constant
        if normal(current) != normal(end) and value is not None and not isinstance(current, Num):
            steps.append(Step("arithmetic", combine(equation(current, current := self.system.styled(number(value))))))
        if str(current) != str(end):
            sign = "=" if normal(current) == normal(end) else ">" if self.way > 0 else "<"
            reason = Text("rearranging") if sign == "=" and normal(end).degree else None
            if reason and steps:
                steps[-1] = steps[-1]._replace(
                    theorem=restate(Relation(steps[-1].theorem.relation.sign, start, end), steps[-1].theorem)
                )
            elif not (reason and isinstance(end, Add) and isinstance(current, Add)):
                steps.append(Step("arithmetic", combine(Relation(sign, current, end)), reason))
        return steps

    def _put_in(self, line: dict[Monomial, Quantity], use: Use, start: Poly) -> bool:
        """If one side of the fact is a term of the line, the other takes its place."""
        typed = (t.claim for t in (use.theorem, *use.theorem.premises[:1]) if isinstance(t.claim, Relation))
        stated = next(
            (claim for claim in typed if ratio(normal(claim.left) - normal(claim.right), use.theorem.poly)),
            row.relation if isinstance(row := use.theorem.claim, Row) else self.system.in_words(use.theorem).relation,
        )
        for own, other in (stated.parts, stated.parts[::-1]):
            for monomial, weight in normal(own).terms.items() if len(normal(own).terms) == 1 else ():
                times = Fraction(start.terms.get(monomial, 0), weight)
                change = (normal(own) - normal(other)) * times
                if monomial and times and change == use.theorem.poly * use.weight * self.way:
                    line[monomial] = scaled(times, [other])
                    return True
        return False


def _puts_in_numbers(line: Relation) -> bool:
    return line.sign == "=" and isinstance(line.right, Add) and not probabilities(line.right)


def _given(uses: Sequence[Use]) -> Poly:
    return Poly.sum((1, use.theorem.poly * use.weight) for use in uses)


def _cancels(use: Use, gap: Poly, way: int, uses: Sequence[Use]) -> bool:
    """Whether a reader can see where the fact goes: it takes a whole term away, or follows on from another fact."""
    own = use.theorem.poly * use.weight * way
    others = [other.theorem.poly * other.weight * -way for other in uses if other is not use]
    return any(
        monomial and poly.terms.get(monomial) == w for monomial, w in own.terms.items() for poly in (gap, *others)
    )


def sources(premises: Sequence[Premise]) -> Text:
    printed = [bool(premise.rule or premise.items) for premise in premises]
    if len(premises) == 1 and premises[0].is_condition:
        return Text("as {null}", null=premises[0].source)
    return Text("from above") if all(printed) else Text("given, and from above") if any(printed) else Text("given")


def _backwards(step: Step) -> Step:
    claim = step.theorem.relation
    is_expansion = step.reason is not None and step.reason.template == "multiplying out"
    theorem = symmetric(step.theorem) if claim.sign == "=" else restate(claim.mirrored, step.theorem)
    return Step(step.rule, theorem, Text("factoring") if is_expansion else step.reason)


def _shortened(steps: Sequence[Step]) -> list[Step]:
    """Estimates of one kind share a line. In a long chain, so do the addition rule and the estimate after it."""
    found = list(steps[:1])
    for step in steps[1:]:
        last, is_estimate = found[-1], step.rule in ESTIMATES
        if is_estimate and str(last.reason) == str(step.reason) and step.reason not in (BOOLE[1], BONFERRONI[1]):
            found[-1] = step._replace(theorem=transitive(last.theorem, step.theorem))
        elif is_estimate and last.rule == "addition" and len(steps) > MOST_LINKS and len(found) > 2:
            reason = together([last.reason, step.reason])
            found[-1] = Step(step.rule, transitive(last.theorem, step.theorem), reason)
        else:
            found.append(step)
    return found


def _chained(steps: Sequence[Step]) -> list[Step]:
    """Up to the first estimate, each line is set against the start, as in any chain of equations."""
    found = list(steps[:1])
    for at, step in enumerate(steps[1:], 1):
        is_whole = all(earlier.theorem.relation.sign == "=" for earlier in steps[:at])
        found.append(step._replace(theorem=transitive(found[-1].theorem, step.theorem)) if is_whole else step)
    return found
