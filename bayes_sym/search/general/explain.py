"""A certificate turned into a theorem, and into lines that a student can follow."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from string import ascii_lowercase

from ...derivation.steps import Chain, Item, Step, Table
from ...kernel.axioms import additivity, nonnegative
from ...kernel.diagram import diagram, union
from ...kernel.polynomial import Poly, Rational, normal
from ...kernel.theorem import NOUGHT, SIGNS, Signed, Theorem, combine, hypotheses, multiply, square
from ...language import Joined, Text
from ...lemmas.algebra import absurd, constant, divide_out, modulo, of_atom, positive_square, ratio
from ...lemmas.venn import paths
from ...lemmas.writing import SIGN_OF, scaled, signed_total, written, written_claim
from ...terms.base import Term, replace
from ...terms.events import Event, variables
from ...terms.quantities import (
    ONE,
    ZERO,
    Add,
    Mul,
    Num,
    Parameter,
    Pow,
    Prob,
    Quantity,
    number,
    parameters,
    probabilities,
    product,
)
from ...terms.statements import MIRRORED, Relation, equation
from ..textbook.arithmetic import size
from .certificate import Certificate, Product
from .premise import Premise, Proof
from .regions import Regions
from .system import System

Terms = Sequence[tuple[Rational, Product]]
MOST_LETTERS = 32


def sum_theorem(terms: Terms, regions: Regions) -> Theorem:
    """The sign of a weighted sum of products."""
    weighted: list[tuple[Rational | Poly, Theorem]] = []
    for weight, (premises, monomial, squared) in terms:
        if premises and premises[0].is_equation:
            weighted.append((Poly({monomial: weight}), premises[0].theorem))
            continue
        theorem = square(squared.base) if squared else constant(1)
        for premise in premises:
            theorem = multiply(
                theorem, positive_square(premise.theorem) if -1 in premise.theorem.signs else premise.theorem
            )
        for atom in dict.fromkeys(monomial):
            term, power = regions.terms[atom], monomial.count(atom)
            for factor in (
                [nonnegative(term.event)] * power if isinstance(term, Prob) else [square(of_atom(atom) ** (power // 2))]
            ):
                theorem = multiply(theorem, factor)
        weighted.append((weight, theorem))
    signs = {theorem.signs for _, theorem in weighted}
    known = SIGNS[">"] if SIGNS[">"] in signs else SIGNS[">="] if signs - {NOUGHT} else NOUGHT
    return combine(Signed(Poly.sum((1, theorem.poly * weight) for weight, theorem in weighted), known), weighted)


class Explainer:
    def __init__(self, system: System, certificate: Certificate) -> None:
        self.system, self.certificate, self.regions = system, certificate, certificate.regions

    def _by_regions(self, goal: Relation | Signed, start: Theorem | None = None) -> Theorem:
        poly = (goal.poly if isinstance(goal, Signed) else normal(goal.left) - normal(goal.right)) - (
            start.poly if start else 0
        )
        return modulo(goal, self.regions.equations(poly), start)

    def theorem(self, goal: Signed) -> Theorem:
        """The goal. With no multiplier, the premises clash, and this is falsehood."""
        rest = sum_theorem(self.certificate.terms, self.regions)
        if not self.certificate.multiplier:
            nought = self._by_regions(Signed(Poly.of(0), rest.signs), rest)
            return absurd(nought) or nought
        factor = sum_theorem(self.certificate.multiplier, self.regions)
        return divide_out(goal, factor, self._by_regions(Signed(factor.poly * goal.poly, rest.signs), rest))

    def proof(self, goal: Signed) -> Proof:
        multiplier, terms, _ = self.certificate
        is_linear = all(len(p.premises) + len(p.monomial) <= 1 and not p.square for _, p in terms)
        is_linear = is_linear and all(p == Product() for _, p in multiplier) and goal.poly.degree <= 1
        is_bare_identity = not terms and len(self.regions.coordinates) <= MOST_LETTERS and self.regions.blocks
        if not multiplier:
            lines = self._clash(terms) if is_linear else self._with_letters(None)
        elif is_linear and not is_bare_identity:
            lines = self._linear(goal.poly, terms)
        else:
            lines = self._with_letters(goal)
        earlier = [
            item
            for premise in (*self.certificate.premises, *self._null_premises(goal))
            for item in self.system.working(premise)
        ]
        return Proof(self.theorem(goal), [*earlier, *lines])

    def _null_premises(self, goal: Signed) -> list[Premise]:
        """The premises P(A) = 0 that the identity leans on, by leaving out regions."""
        nulls = (
            [premise for premise in self.system.premises if self.system.as_null(premise)] if self.regions.nulls else []
        )
        used = hypotheses(self.theorem(goal)) if nulls else set()
        return [premise for premise in nulls if hypotheses(premise.theorem) <= used]

    def _venn_reason(self, identity: Theorem) -> Text:
        used = hypotheses(identity)
        nulls = [null.claim for null in self.regions.nulls if hypotheses(null) <= used]
        reason = Text("adding up the regions of the Venn diagram")
        return Text("{reason}, as {dropped}", reason=reason, dropped=Joined(nulls[:3])) if nulls else reason

    # Linear certificates: the quantity is a combination of the given ones, and of regions that can only add to it.

    def _linear(self, poly: Poly, terms: Terms) -> list[Item]:
        """Lines that show the sign of a polynomial that equals the sum of the terms."""
        offset = poly.terms.get((), 0)
        weights = list((poly - offset).terms.values())
        unit = Fraction(1, weights[0]) if len(weights) == 1 else -1 if all(weight < 0 for weight in weights) else 1
        start, bound = self.system.written((poly - offset) * unit), -offset * unit
        given, values, signs, rest = [], [], set(), bound
        for weight, premise in ((weight * unit, p.premises[0]) for weight, p in terms if p.premises):
            quantity, value, factor = self._sides(premise)
            given.append(scaled(weight * factor, [quantity]))
            values += [scaled(weight * factor, [value])] if value.top else []
            signs.add(premise.theorem.signs)
            rest -= weight * factor * value.value
        rest += sum(weight * unit for weight, p in terms if p == Product())
        slack, numbers = list(self._gathered(terms, unit)), [scaled(rest, [])] if rest else []
        used = [(weight, p) for weight, p in terms if p.premises]
        chain, style = Chain(start), self.system.styled
        line = style(signed_total([*given, *numbers, *(scaled(weight, [prob]) for weight, prob, _ in slack)]))
        identity = self._spliced(equation(start, line), slack)
        is_plain = normal(start) == normal(line)
        chain.then("algebra" if is_plain else "additivity", identity, None if is_plain else self._venn_reason(identity))
        if given:
            line = style(signed_total([*values, *numbers, *(scaled(weight, [prob]) for weight, prob, _ in slack)]))
            known = sum_theorem(used, self.regions)
            sources = Joined({str(p.premises[0].source): p.premises[0].source for _, p in used}.values())
            step = combine(Relation(_turned(SIGN_OF[known.signs], unit), chain.current, line), [(unit, known)])
            chain.then(
                "substitute", step, Text("from {origins}", origins=sources) if len(sources.items) < 4 else Text("given")
            )
        total = normal(chain.current) - Poly.sum((weight, normal(prob)) for weight, prob, _ in slack)
        if slack:
            claim = Relation(_turned(">=", unit), chain.current, style(self.system.written(total)))
            step = combine(claim, [(weight, nonnegative(prob.event)) for weight, prob, _ in slack])
            chain.then("non-negativity", step, Text("no probability is negative"))
        elif not isinstance(chain.current, Num):
            chain.rearranged("arithmetic", self.system.written(total))
        return list(chain.steps)

    def _sides(self, premise: Premise) -> tuple[Quantity, Num, Rational]:
        """A quantity, a number and a factor, with premise = factor × (quantity - number). Typed numbers stay as typed."""
        poly = premise.theorem.poly
        for theorem in (premise.theorem, *premise.theorem.premises[:1]):
            claim = theorem.claim
            if isinstance(claim, Relation) and isinstance(claim.right, Num) and (factor := ratio(poly, theorem.poly)):
                return claim.left, claim.right, factor
        offset = poly.terms.get((), 0)
        weights = list((poly - offset).terms.values())
        factor = weights[0] if len(weights) == 1 else 1
        return self.system.written((poly - offset) * Fraction(1, factor)), number(Fraction(-offset, factor)), factor

    def _gathered(self, terms: Terms, unit: Rational) -> Iterator[tuple[Rational, Prob, list[Event]]]:
        """Regions with the same weight, as one event where that is shorter."""
        by_weight: dict[Rational, list[Event]] = {}
        for weight, part in terms:
            if part.monomial:
                by_weight.setdefault(weight * unit, []).append(self.regions.terms[part.monomial[0]].event)
        for weight, events in by_weight.items():
            boxes = list(islice(paths(union(map(diagram, events))), 2)) if len(self.regions.blocks) == 1 else []
            if len(boxes) == 1 and len(events) > 1:
                yield weight, Prob(boxes[0]), events
            else:
                yield from ((weight, Prob(event), [event]) for event in events)

    def _spliced(self, goal: Relation, slack: Sequence[tuple[Rational, Prob, list[Event]]]) -> Theorem:
        joins = [(-weight, additivity(prob.event, parts)) for weight, prob, parts in slack if len(parts) > 1]
        start = combine(Signed(Poly.sum((weight, theorem.poly) for weight, theorem in joins), NOUGHT), joins)
        return self._by_regions(goal, start)

    def _clash(self, terms: Terms) -> list[Item]:
        """The terms add up to 0, and one is positive. So the others give one of them a value that it cannot have."""
        slack = [(weight, p) for weight, p in terms if p.monomial]
        stated = [(weight, p) for weight, p in terms if p.premises]
        conditions = [pair for pair in stated if pair[1].premises[0].source.template == "{claim}"]
        if slack and not conditions:
            poly = Poly.sum((-weight, Poly({p.monomial: 1})) for weight, p in slack)
            lines = self._linear(poly, [pair for pair in terms if not pair[1].monomial])
            return [*lines, Text("But no probability is negative.")]
        weight, last = (conditions or stated)[-1]
        premise = last.premises[0]
        lines = (
            self._linear(premise.theorem.poly * -weight, [pair for pair in terms if pair[1] is not last])
            if premise.theorem.poly.degree
            else []
        )
        quantity, value, factor = self._sides(premise) if premise.theorem.poly.degree else (None, None, 1)
        claim = (
            premise.theorem.claim
            if quantity is None
            else Relation(_turned(SIGN_OF[premise.theorem.signs], factor), quantity, value)
        )
        return [*lines, Text("But that contradicts {claim}.", claim=self.system.styled(written_claim(claim)))]

    # Other certificates: a letter for each region, and a few lines of algebra.

    def _letters(self) -> dict[Term, str]:
        regions = self.regions
        if len(regions.blocks) != 1 or not 2 < len(regions.blocks[0]) <= MOST_LETTERS:
            return {}
        taken = {thing.name for term in regions.terms.values() for thing in (*variables(term), *parameters(term))}
        taken |= {value for term in regions.terms.values() for variable in variables(term) for value in variable.values}
        names = [letter for letter in ascii_lowercase if letter not in taken and letter not in "lo"]
        if len(names) < len(regions.blocks[0]):
            names = [name for position in range(1, 2 * MOST_LETTERS) if (name := f"r{position}") not in taken]
        return {regions.terms[atom]: name for atom, name in zip(regions.blocks[0], names, strict=False)}

    def _with_letters(self, goal: Signed | None) -> list[Item]:
        system, regions, letters = self.system, self.regions, self._letters()
        order = {term: position for position, term in enumerate(letters)}

        def lettered(poly: Poly) -> Quantity:
            ranked = sorted(poly.terms, key=lambda m: sorted(order.get(regions.terms[atom], -1) for atom in m))
            return system.styled(written(Poly({m: poly.terms[m] for m in ranked}), regions.terms.__getitem__, order))

        items: list[Item] = []
        if letters:
            items += [Text("Give each region of the Venn diagram a letter. The letters add up to 1.")]
            items += [
                Text(
                    "The other regions have probability 0, as {facts}.",
                    facts=Joined(null.claim for null in regions.nulls[:3]),
                )
            ] * bool(regions.nulls)
            items += [
                Table(
                    [Text("letter"), Text("probability")], [(Parameter(name), term) for term, name in letters.items()]
                )
            ]
        forms: dict[int, Quantity] = {}
        for premise in self.certificate.premises:
            poly = premise.theorem.poly
            forms[id(premise)] = form = lettered(regions.homogeneous(poly) if letters else poly)
            if letters:
                theorem = self._by_regions(Relation(SIGN_OF[premise.theorem.signs], form, ZERO), premise.theorem)
                items.append(
                    Step("algebra", theorem, Text("{source}, in regions", source=premise.source), letters=letters)
                )

        def total(terms: Terms) -> Quantity:
            """Terms that differ only in their monomial share a bracket."""
            grouped: dict[tuple[Quantity, ...], Poly] = {}
            for weight, (premises, monomial, squared) in terms:
                factors = [Pow(2, forms[id(p)]) if -1 in p.theorem.signs else forms[id(p)] for p in premises]
                key = (*factors, *([Pow(2, lettered(squared.base))] if squared else []))
                grouped[key] = grouped.get(key, Poly.of(0)) + Poly({monomial: weight})
            parts = []
            for factors_, poly in grouped.items():
                if factors_ and len(poly.terms) == 1:
                    ((monomial, weight),) = poly.terms.items()
                    parts.append(scaled(weight, [*([lettered(Poly({monomial: 1}))] if monomial else []), *factors_]))
                else:
                    parts += [product([lettered(poly), *factors_])] if factors_ else _summands(lettered(poly))
            return system.styled(signed_total(parts))

        rest = sum_theorem(self.certificate.terms, regions)
        if goal is None:
            start = total(self.certificate.terms)
            steps = [Step("algebra", self._by_regions(equation(start, ZERO)), Text("multiplying out"), letters=letters)]
            return [*items, *steps, Text("But no term of that sum is negative, and one is positive.")]
        return [
            *items,
            *self._chain(
                goal, total(self.certificate.multiplier), total(self.certificate.terms), rest, letters, lettered
            ),
        ]

    def _chain(
        self,
        goal: Signed,
        factor: Quantity,
        terms: Quantity,
        rest: Theorem,
        letters: dict[Term, str],
        lettered: Callable[[Poly], Quantity],
    ) -> list[Item]:
        regions, difference = self.regions, self.system.written(goal.poly)
        chain, lines = Chain(difference), []
        if letters:
            sums = {prob: lettered(regions.lowered(normal(prob))) for prob in probabilities(difference)}
            chain.then(
                "additivity", self._by_regions(equation(difference, replace(difference, sums))), Text("in regions")
            )
            expanded = lettered(regions.homogeneous(goal.poly))
            if size(expanded) <= 3 * size(chain.current):
                chain.then("algebra", self._by_regions(equation(chain.current, expanded)), Text("multiplying out"))
        if factor is not ONE:
            lines, chain = chain.steps, Chain(Mul(factor, chain.current))
        chain.then("algebra", self._by_regions(equation(chain.current, terms)), Text("rearranging"))
        if terms is not ZERO:
            reason = (
                Text("each term is 0")
                if rest.signs == NOUGHT
                else Text("no term is negative")
                if 0 in rest.signs
                else Text("no term is negative, and one is positive")
            )
            chain.then("algebra", self._by_regions(Relation(SIGN_OF[rest.signs], terms, ZERO), rest), reason)
        items: list[Item] = [step._replace(letters=letters) for step in (*lines, *chain.steps)]
        if factor is not ONE:
            is_positive = 0 not in sum_theorem(self.certificate.multiplier, regions).signs
            items.append(
                Text("The first factor is positive, so it can be divided out.")
                if is_positive
                else Text("The first factor is not negative, so the second is positive.")
            )
        return items


def _summands(term: Quantity) -> list[Quantity]:
    return list(term.args) if isinstance(term, Add) else [term]


def _turned(sign: str, factor: Rational) -> str:
    return sign if factor > 0 else MIRRORED[sign]
