"""Points that satisfy linear constraints, and products made linear by fixing some of their factors."""

import random
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from ...kernel.polynomial import Atom, Poly, Rational
from ...kernel.theorem import IS_ZERO, SIGNS, Signed
from ...theory.tools.algebra import of_atom, substituted
from ..algebra.programs import solve_program
from ..algebra.simplex import Solution
from ..certificates.regions import Regions
from .assembly import Point

_TRIAL_VALUES = list(map(Fraction, ["1/2", "1/3", "2/3", "1/4", "3/4", "1/5", "2/5"]))
UNIT = ()  # the column that stands for the number 1


class Cone:
    """Linear constraints in coordinates, with the number 1 as one more unknown. Strict ones are met by a margin."""

    def __init__(self, constraints: Sequence[Signed], regions: Regions) -> None:
        self.regions = regions
        self.columns: dict[Hashable, dict[Hashable, Rational]] = {UNIT: {}, "margin": {}}
        self.right: dict[Hashable, Rational] = {}
        self.columns |= {(atom,): {} for atom in regions.unknowns}
        rows = [*(Signed(total - 1, IS_ZERO) for total in regions.totals), *constraints]
        for row, (poly, signs) in enumerate(rows):
            if signs != SIGNS["!="]:
                self.add(row, poly)
                if signs != IS_ZERO:
                    self.columns["slack", row] = {row: -1 if 1 in signs else 1}
                if 0 not in signs:
                    self.columns["margin"][row] = -1 if 1 in signs else 1

    def add(self, row: Hashable, poly: Poly, equals: Rational = 0) -> None:
        self.right[row] = equals
        for monomial, weight in self.regions.lowered(poly).terms.items():
            self.columns[monomial][row] = weight

    def minimise(self, cost: Mapping[Any, Rational]) -> dict[Hashable, Fraction] | None:
        names = {name: position for position, name in enumerate(self.columns)}
        free = [names[atom,] for atom in self.regions.loose]
        found: Solution | None = solve_program(
            list(self.columns.values()), self.right, {names[n]: c for n, c in cost.items()}, free
        )
        return (
            None if found is None else {name: found[position] for name, position in names.items() if position in found}
        )


def coordinates_of(solution: dict[Hashable, Fraction]) -> dict[Atom, Fraction]:
    return {name[0]: value for name, value in solution.items() if isinstance(name, tuple) and len(name) == 1}


def linear_point(constraints: Sequence[Signed], regions: Regions) -> Point | None:
    cone = Cone(constraints, regions)
    cone.add("unit", Poly.of(1), 1)
    cone.columns["margin"]["cap"], cone.columns["slack", "cap"], cone.right["cap"] = 1, {"cap": 1}, 1
    solution = cone.minimise({"margin": -1})
    if not solution or "margin" not in solution:
        return None
    point = coordinates_of(solution)
    for position, (poly, signs) in enumerate(constraints):
        if signs == SIGNS["!="] and not regions.value_at(poly, point):
            sides = (
                [*constraints[:position], Signed(poly, SIGNS[side]), *constraints[position + 1 :]] for side in "><"
            )
            return next((found for choice in sides if (found := linear_point(choice, regions)) is not None), None)
    return point


def _share(atom: Atom, regions: Regions) -> Fraction:
    """An event's share of the regions. Single events have the most, and fixing them leaves the rest most free."""
    if atom not in regions.forms or not (parts := regions.forms[atom].atoms):
        return Fraction(1)
    return Fraction(len(parts), next(len(block) for block in regions.blocks if parts[0] in block))


def linearised_points(constraints: Sequence[Signed], regions: Regions, trials: int, seed: int = 0) -> Iterator[Point]:
    """Fix one factor after another at a value that the linear constraints allow, until no product is left."""
    for trial in range(trials):
        chance, rest = random.Random(seed + trial), list(constraints)
        while counts := Counter(a for poly, _ in rest for m in poly.terms if len(m) > 1 for a in m):
            atom = max(
                counts, key=lambda a: (_share(a, regions), counts[a] * (chance.uniform(0.5, 1.5) if trial else 1))
            )
            linear = [constraint for constraint in rest if constraint.poly.degree <= 1]
            value = chance.choice(_TRIAL_VALUES) if seed + trial else min(_share(atom, regions), Fraction(1, 2))
            if seed:
                value += Fraction(chance.randint(-9, 9), 101)
            if linear_point([*linear, Signed(of_atom(atom) - value, IS_ZERO)], regions) is None:
                if (point := linear_point(linear, regions)) is None:
                    break
                value = Fraction(regions.value_at(of_atom(atom), point))
            rest = [Signed(substituted(poly, {atom: Poly.of(value)}), signs) for poly, signs in rest]
            rest.append(Signed(of_atom(atom) - value, IS_ZERO))
        else:
            if (point := linear_point(rest, regions)) is not None:
                yield point
