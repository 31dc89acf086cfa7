"""Coordinates for a distribution: the probabilities of the regions of a Venn diagram."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import cast

from ...evaluator.reals import Number
from ...kernel import axioms
from ...kernel.diagram import FALSE, diagram, support
from ...kernel.polynomial import Atom, Poly, Rational, normal
from ...kernel.theorem import IS_ZERO, Signed, Theorem, combine
from ...terms.arithmetic import Quantity
from ...terms.base import subterms
from ...terms.events import OMEGA, Event, Named, disjunction, variables
from ...terms.quantities import Prob
from ...theory.addition import within_null
from ...theory.tools.algebra import atom_of, of_atom, substituted
from ...theory.tools.guards import Guards, event_of
from ...theory.tools.venn import in_order, paths, regions, within
from ..facts.index import connected
from ..sizes import FEW_REGIONS

MOST_REGIONS = 5000


class TooLarge(Exception):
    """The general methods would need more regions or equations than they can handle."""


class Regions:
    """One Venn diagram for each group of probabilities that share variables. Other atoms are their own coordinates.

    A region inside an event that `nulls` gives probability 0 is left out.
    """

    def __init__(self, terms: Mapping[Atom, Quantity], nulls: Sequence[Theorem] = ()) -> None:
        self.terms = dict(terms)
        self.nulls = nulls
        self.loose = [atom for atom, term in terms.items() if not isinstance(term, Prob)]
        self.blocks: list[list[Atom]] = []
        self._cut: dict[Atom, list[Event]] = {}
        self._theorems: dict[Event, Theorem] = {}
        events = {atom: term.event for atom, term in terms.items() if isinstance(term, Prob)}
        depends = {atom: support(diagram(event)) for atom, event in events.items()}
        self._cuts: list[list[Event]] = []
        mentioned = (variable for term in terms.values() for variable in variables(term))
        self.order = {variable: position for position, variable in enumerate(dict.fromkeys(mentioned))}
        for group in connected(depends):
            cut = regions((events[atom] for atom in group), MOST_REGIONS)
            if cut is None:
                raise TooLarge
            if len(cut) <= FEW_REGIONS:
                cut = sorted(map(self._tidied, cut), key=self._place)
            self._cuts.append(cut)
            self.terms |= {atom_of(normal(Prob(region))): Prob(region) for region in cut}
            self._cut.update(dict.fromkeys(group, cut))
            self.blocks.append([self._atom(region) for region in cut if not self._null_around(region)])
        self.coordinates = {atom: None for block in self.blocks for atom in block}

    @property
    def unknowns(self) -> list[Atom]:
        return [*self.coordinates, *self.loose]

    def event(self, atom: Atom) -> Event:
        return cast(Prob, self.terms[atom]).event

    def _tidied(self, region: Event) -> Event:
        boxes = [in_order(box, self.order) for box in islice(paths(diagram(region)), 4)]
        candidates = [in_order(region, self.order)]
        if len(boxes) < 4:
            candidates.insert(0, disjunction(boxes))
        return min(candidates, key=lambda event: sum(1 for _ in subterms(event, stop=Named)))

    def _place(self, region: Event) -> list[int]:
        """Sorts the regions as a truth table lists them."""
        shape = diagram(region)
        place: list[int] = []
        for variable in self.order:
            position = next(at for at, case in enumerate(variable.events) if shape & diagram(case) is not FALSE)
            shape, place = shape & diagram(variable.events[position]), [*place, position]
        return place

    def _atom(self, region: Event) -> Atom:
        atom = atom_of(normal(Prob(region)))
        self.terms.setdefault(atom, Prob(region))
        return atom

    def _null_around(self, region: Event) -> Theorem | None:
        return next((null for null in self.nulls if diagram(region) <= diagram(event_of(null))), None)

    def _sum(self, parts: Iterable[Event]) -> Poly:
        return Poly({(self._atom(part),): 1 for part in parts if not self._null_around(part)})

    @cached_property
    def forms(self) -> dict[Atom, Poly]:
        """Each probability as a sum of coordinates."""
        return {
            atom: of_atom(atom) if atom in self.coordinates else self._sum(within(self.event(atom), cut))
            for atom, cut in self._cut.items()
        }

    def lowered(self, poly: Poly) -> Poly:
        return substituted(poly, self.forms)

    def value_at(self, poly: Poly, point: Mapping[Atom, Number]) -> Rational:
        """At a rational point. A coordinate that is left out is 0."""
        lowered = self.lowered(poly)
        return substituted(lowered, {atom: Poly.of(point.get(atom, 0)) for atom in lowered.atoms}).constant or 0

    @property
    def totals(self) -> list[Poly]:
        return [Poly({(atom,): 1 for atom in block}) for block in self.blocks]

    def reduced(self, poly: Poly) -> Poly:
        """In coordinates, without the last of each diagram. Equal quantities give equal polynomials."""
        last = {
            block[-1]: of_atom(block[-1]) - total + 1
            for block, total in zip(self.blocks, self.totals, strict=True)
            if block
        }
        return substituted(self.lowered(poly), last)

    def homogeneous(self, poly: Poly) -> Poly:
        """In coordinates, with 1 written as their sum, so that P(AB) - P(A) P(B) becomes ad - bc."""
        lowered = self.lowered(poly)
        if len(self.blocks) != 1:
            return lowered
        parts: dict[int, dict] = {}
        for monomial, coefficient in lowered.terms.items():
            parts.setdefault(sum(atom in self.coordinates for atom in monomial), {})[monomial] = coefficient
        top = max(parts, default=0)
        raised = Poly.sum((1, Poly(terms) * self.totals[0] ** (top - degree)) for degree, terms in parts.items())
        return min(raised, lowered, key=lambda form: len(form.terms))

    def _split(self, event: Event, cut: Sequence[Event]) -> Theorem:
        parts = within(event, cut)
        zero = [(1, within_null(Prob(part), null, Guards())) for part in parts if (null := self._null_around(part))]
        return combine(
            Signed(normal(Prob(event)) - self._sum(parts), IS_ZERO), [(1, axioms.additivity(event, parts)), *zero]
        )

    def equations(self, poly: Poly) -> Iterator[tuple[Atom, Theorem]]:
        """The theorems behind `reduced`, each with the atom that it replaces."""
        for atom in poly.atoms:
            if atom in self._cut and atom not in self.coordinates:
                event = self.event(atom)
                if event not in self._theorems:
                    self._theorems[event] = self._split(event, self._cut[atom])
                yield atom, self._theorems[event]
        yield from self._wholes

    @cached_property
    def _wholes(self) -> list[tuple[Atom, Theorem]]:
        return [(block[-1], self.whole(position)) for position, block in enumerate(self.blocks) if block]

    def whole(self, position: int) -> Theorem:
        """The coordinates of one diagram add up to 1."""
        weighted = [(-1, self._split(OMEGA, self._cuts[position])), (1, axioms.certain())]
        return combine(Signed(self.totals[position] - 1, IS_ZERO), weighted)


class Plain(Regions):
    """No Venn diagram: each probability is an unknown of its own. A proof found so is one of plain algebra."""

    def __init__(self, terms: Mapping[Atom, Quantity]) -> None:
        super().__init__({})
        self.terms = dict(terms)
        self.loose = [atom for atom, term in terms.items() if not isinstance(term, Prob)]
        self.coordinates = {atom: None for atom, term in terms.items() if isinstance(term, Prob)}
