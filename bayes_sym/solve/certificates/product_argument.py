"""An argument with products: in the probabilities themselves where that will do, else with a letter for each region."""

from collections.abc import Iterator
from string import ascii_lowercase

from ...kernel.polynomial import Atom, Poly, normal
from ...kernel.theorem import IS_ZERO, Signed
from ...language import Joined, Text
from ...terms.arithmetic import ONE, ZERO, Add, Letter, Mul, Pow, Quantity, Relation, equation, product
from ...terms.base import replace
from ...terms.quantities import probabilities
from ...theory.tools.algebra import atom_of
from ...theory.tools.chain import Chain
from ...theory.tools.writing import SIGN_OF, scaled, signed_total, size, written
from ...verdict.evidence import Item, Legend, Step
from ..facts.index import mentioned
from ..sizes import FEW_REGIONS
from .basis import Basis
from .certificate import Certificate
from .identity import Terms, by_regions, sum_theorem
from .polynomial_system import PolynomialSystem
from .regions import Plain


class ProductLines:
    def __init__(self, system: PolynomialSystem, certificate: Certificate) -> None:
        self.system, self.certificate, self.regions = system, certificate, certificate.regions
        self.letters: dict[Atom, Letter] = {}
        self.rest = sum_theorem(certificate.terms, self.regions)

    def showing(self, goal: Signed) -> list[Item]:
        factor = sum_theorem(self.certificate.multiplier, self.regions)
        chain = Chain(self.system.difference(goal.poly))
        basis = self._basis(goal.poly)
        if basis and basis.of(goal.poly) * factor.poly == self.rest.poly:
            items: list[Item] = []
            if step := basis.step(chain.start):
                chain.then(*step[:3])
        else:
            items = list(self._legend())
            if self.letters:
                self._put(chain, self.regions.forms, Text("in regions"))
                if size(expanded := self._form(goal.poly)) <= 3 * size(chain.current):
                    self._equal(chain, expanded, Text("multiplying out"))
        if (multiplier := self._total(self.certificate.multiplier)) is not ONE:
            items, chain = [*items, *chain.steps], Chain(Mul(multiplier, chain.current))
        self._equal(chain, total := self._total(self.certificate.terms), Text("rearranging"))
        if total is not ZERO:
            claim = Relation(SIGN_OF[self.rest.signs], total, ZERO)
            chain.then("algebra", by_regions(self.regions, claim, self.rest), self._sign_reason())
        items += chain.steps
        if multiplier is not ONE and 0 not in factor.signs:
            items.append(Text("The first factor is positive, so it can be divided out."))
        elif multiplier is not ONE:
            items.append(Text("The first factor is not negative, so the second is positive."))
        return items

    def contradiction(self) -> list[Item]:
        items = list(self._legend())
        zero = by_regions(self.regions, equation(self._total(self.certificate.terms), ZERO))
        ending = Text("But no term of that sum is negative, and one is positive.")
        return [*items, Step("algebra", zero, Text("multiplying out")), ending]

    def _sign_reason(self) -> Text:
        terms = self.certificate.terms
        if len({id(premise) for _, p in terms for premise in p.premises}) == 1 and len(terms) == 1:
            return Text("from above")
        if self.rest.signs == IS_ZERO:
            reason = Text("each term is 0")
        elif 0 in self.rest.signs:
            reason = Text("no term is negative")
        else:
            reason = Text("no term is negative, and one is positive")
        unsaid = [p.source for p in self.certificate.premises if not (self.letters or p.rule or p.items)]
        return Text("{reason}, as {dropped}", reason=reason, dropped=Joined(unsaid)) if 0 < len(unsaid) < 4 else reason

    def _equal(self, chain: Chain, quantity: Quantity, reason: Text) -> None:
        chain.then("algebra", by_regions(self.regions, equation(chain.current, quantity)), reason)

    def _put(self, chain: Chain, sums: dict[Atom, Poly], reason: Text) -> None:
        atoms = {prob: atom_of(normal(prob)) for prob in probabilities(chain.current)}
        changes = {prob: self._written(sums[atom]) for prob, atom in atoms.items() if atom in sums}
        self._equal(chain, replace(chain.current, changes), reason)

    def _basis(self, goal: Poly) -> Basis | None:
        """Where the goal may be plain algebra in the premises' own probabilities."""
        terms, polys = self.certificate.terms, [premise.theorem.poly for premise in self.certificate.premises]
        is_plain = isinstance(self.regions, Plain) or not any(product.monomial for _, product in terms)
        return (
            Basis(self.system, self.regions, polys, goal)
            if is_plain and len(self.regions.coordinates) <= FEW_REGIONS
            else None
        )

    def _legend(self) -> Iterator[Item]:
        """Name the regions, and restate the premises with those names."""
        regions = self.regions
        if len(regions.blocks) != 1 or not 2 < len(regions.blocks[0]) <= FEW_REGIONS:
            return
        things = [thing for term in self.system.terms.values() for thing in mentioned(term)]
        taken = {name for thing in things for name in (thing.name, *getattr(thing, "values", ()))}
        names = [letter for letter in ascii_lowercase if letter not in taken and letter not in "elo"]
        if len(names) < len(regions.blocks[0]):
            names = [name for position in range(1, 2 * FEW_REGIONS) if (name := f"r{position}") not in taken]
        self.letters = {a: Letter(name, regions.terms[a]) for a, name in zip(regions.blocks[0], names, strict=False)}
        yield Text("Give each region of the Venn diagram a letter. The letters add up to 1.")
        if regions.nulls:
            nulls = Joined(regions.nulls[:3])
            yield Text("The other regions have probability 0, as {facts}.", facts=nulls)
        yield Legend(tuple(self.letters.values()))
        for premise in self.certificate.premises:
            claim = Relation(SIGN_OF[premise.theorem.signs], self._form(premise.theorem.poly), ZERO)
            reason = Text("{source}, in regions", source=premise.source)
            yield Step("algebra", by_regions(regions, claim, premise.theorem), reason)

    def _written(self, poly: Poly) -> Quantity:
        if not self.letters:
            return self.system.difference(poly)
        order = {atom: position for position, atom in enumerate(self.letters)}
        ranked = sorted(poly.terms, key=lambda monomial: sorted(order.get(atom, -1) for atom in monomial))
        term = written(
            Poly({monomial: poly.terms[monomial] for monomial in ranked}),
            lambda atom: self.letters.get(atom) or self.regions.terms[atom],
            {letter: position + 1 for position, letter in enumerate(self.letters.values())},
        )
        return self.system.styled(term)

    def _form(self, poly: Poly) -> Quantity:
        return self._written(self.regions.homogeneous(poly) if self.letters else poly)

    def _total(self, terms: Terms) -> Quantity:
        """Terms that differ only in their monomial share a bracket."""
        grouped: dict[tuple[Quantity, ...], Poly] = {}
        for weight, (premises, monomial, squared) in terms:
            forms = [(self._form(p.theorem.poly), -1 in p.theorem.signs) for p in premises]
            forms += [(self._form(squared.base), True)] if squared else []
            key = tuple(Pow(2, form) if is_squared else form for form, is_squared in forms)
            grouped[key] = grouped.get(key, Poly.of(0)) + Poly({monomial: weight})
        parts: list[Quantity] = []
        for factors, poly in grouped.items():
            if not factors:
                parts += own.parts if isinstance(own := self._written(poly), Add) else [own]
            elif len(poly.terms) == 1:
                ((monomial, weight),) = poly.terms.items()
                parts.append(scaled(weight, [*([self._written(Poly({monomial: 1}))] if monomial else []), *factors]))
            elif max(poly.terms.values(), default=0) < 0:
                parts.append(scaled(-1, [self._written(-poly), *factors]))
            else:
                parts.append(product([self._written(poly), *factors]))
        return self.system.styled(signed_total(parts))
