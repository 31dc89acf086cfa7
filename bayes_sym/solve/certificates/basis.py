"""Writes the probabilities in products in a few plain ones, so that what is left to show is ordinary algebra."""

from collections.abc import Iterable, Sequence

from ...kernel.polynomial import Atom, Poly, normal
from ...kernel.theorem import Theorem, hypotheses, rewrite
from ...language import Joined, Text
from ...terms.arithmetic import Quantity, equation
from ...terms.base import subterms
from ...terms.events import Minus, Not, Or
from ...terms.quantities import Prob, probabilities
from ...theory.tools.algebra import atom_of, of_atom, restate, substituted
from ...verdict.evidence import Step
from ..algebra.simplex import combination
from .identity import by_regions
from .named_steps import ADDITION, COMPLEMENT, DIFFERENCE, EXCLUSIVE
from .polynomial_system import PolynomialSystem, in_products
from .regions import Regions


class Basis:
    """`sums` has each probability in a product that others add up to. The facts' own are kept, if they all can be."""

    def __init__(self, system: PolynomialSystem, regions: Regions, facts: Sequence[Poly], goal: Poly) -> None:
        self.system, self.regions = system, regions
        stated = {atom: None for poly in facts for atom in poly.atoms}
        multiplied = {atom for poly in (*facts, goal) for atom in in_products(poly)}
        atoms = sorted({**stated, **dict.fromkeys(goal.atoms)}, key=self._intricacy)
        self._choose(sorted(atoms, key=lambda atom: (atom not in stated, atom not in multiplied)), multiplied)
        if not stated.keys().isdisjoint(self.sums):
            self._choose(atoms, multiplied)

    def _intricacy(self, atom: Atom) -> int:
        return sum(isinstance(part, Not | Or | Minus) for part in subterms(self.system.spell(atom)))

    def _choose(self, atoms: Iterable[Atom], multiplied: set[Atom]) -> None:
        self.kept, self.sums = [Poly.of(1)], dict[Atom, Poly]()
        for atom in atoms:
            if (found := self.written(of_atom(atom))) is None:
                self.kept.append(of_atom(atom))
            elif atom in multiplied:
                self.sums[atom] = found

    def written(self, poly: Poly) -> Poly | None:
        """A sum of probabilities, in those that are kept."""
        weights = combination(list(map(self.regions.reduced, self.kept)), self.regions.reduced(poly))
        return None if weights is None else Poly.sum((weights[at], self.kept[at]) for at in sorted(weights))

    def of(self, poly: Poly) -> Poly:
        return substituted(poly, self.sums)

    def step(self, side: Quantity) -> Step | None:
        """From a formula to the same one in the probabilities that are kept."""
        sums = {prob: self.sums[atom] for prob in probabilities(side) if (atom := atom_of(normal(prob))) in self.sums}
        if not sums:
            return None
        theorems = [self._theorem(prob, poly) for prob, poly in sums.items()]
        rules = dict(_rule(poly) for poly in sums.values())
        reason = with_nulls(
            Text("{reasons}", reasons=Joined(rules.values(), Text(", "))), self.regions.nulls, *theorems
        )
        return Step(next(iter(rules)), rewrite(side, theorems), reason)

    def _theorem(self, prob: Prob, poly: Poly) -> Theorem:
        terms = sorted(poly.terms.items(), key=lambda term: (bool(term[0]), term[1] < 0))
        written = self.system.total(Poly(dict(terms)))
        return restate(equation(prob, written), by_regions(self.regions, equation(prob, written)))


def _rule(poly: Poly) -> tuple[str, Text]:
    weights = sorted(weight for monomial, weight in poly.terms.items() if monomial)
    if weights == [-1] and poly.terms.get(()) == 1:
        return COMPLEMENT
    if () not in poly.terms and set(weights) == {1}:
        return EXCLUSIVE
    if () not in poly.terms and weights in ([-1, 1], [-1, 1, 1]):
        return DIFFERENCE if len(weights) == 2 else ADDITION
    return "additivity", Text("by the Venn diagram")


def with_nulls(reason: Text | None, nulls: Sequence[Theorem], *theorems: Theorem) -> Text:
    """The reason, and that some events have probability 0, as far as the theorems rest on that."""
    used = hypotheses(*theorems) if nulls else set()
    needed = [null for null in nulls if hypotheses(null) <= used][:3]
    if reason is None:
        return Text("as {null}", null=Joined(needed))
    return Text("{reason}, as {dropped}", reason=reason, dropped=Joined(needed)) if needed else reason
