"""Points with small whole weights, tried by the thousand. They make the counterexamples that are easiest to check."""

import random
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise, product, repeat
from math import prod
from operator import add, itemgetter, mul, truediv

from ...evaluator.distribution import Points, happens
from ...kernel.diagram import Diagram, diagram
from ...kernel.independence import product_equations
from ...kernel.polynomial import Atom, Poly, normal
from ...kernel.theorem import Signed, signed
from ...terms.arithmetic import Div, Relation, Statement
from ...terms.base import Term
from ...terms.events import OMEGA, Event, Variable, YesNo, variables
from ...terms.quantities import Prob
from ...terms.statements import Independence, conditions
from ...terms.steps import is_unending
from ..certificates.regions import Regions
from ..sizes import FEW_FACTS, FEW_REGIONS, listed
from .assembly import Point

SAMPLES = 2000
BATCHES = (0, 24, 300, SAMPLES)  # most searches end in the first
FEW_ROWS, MANY_ROWS = 10, 60  # that fit the facts, after which a claim is left to algebra
ROUNDING = 1e-12
_PARAMETER_VALUES = (0, 1, 2, -1, 3, 0.5, 0.25, 0.75)
_WEIGHTS = ((0, 1), (0, 0, 1), (1, 2), (0, 1, 2), (0, 0, 1, 2), (1, 2, 3), (0, 0, 1, 2, 3), range(6), range(1, 10))

Row = tuple[float, ...]  # the share of each region, and then the value of each parameter
Column = Iterable[float]


@lru_cache(16)
def _rows(sizes: tuple[int, ...], loose: int) -> list[Row]:
    """For diagrams with so many regions. The lightest weights come first."""
    chance, found = random.Random(0), dict[Row, int]()
    for weights in (chance.choices(_WEIGHTS[at % len(_WEIGHTS)], k=sum(sizes)) for at in range(SAMPLES)):
        blocks = [weights[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
        if all(map(any, blocks)):
            shares = [share for block in blocks for share in map(truediv, block, repeat(sum(block)))]
            # In a small diagram, a counterexample convinces more if every region can happen.
            penalty = 3 * weights.count(0) if sum(sizes) <= 8 else 0
            found.setdefault((*shares, *chance.choices(_PARAMETER_VALUES, k=loose)), sum(weights) + penalty)
    return sorted(found, key=found.__getitem__)


def _exact(value: float) -> Fraction:
    return Fraction(value).limit_denominator(10 * FEW_REGIONS)


def _total(places: Sequence[int], rows: Sequence[Row]) -> Column:
    if len(places) < 2:
        return map(itemgetter(*places), rows) if places else repeat(0.0, len(rows))
    return map(sum, map(itemgetter(*places), rows))


def _values(poly: Poly, rows: Sequence[Row], column: Callable[[Atom, Sequence[Row]], Column]) -> Column:
    columns = {atom: list(column(atom, rows)) for atom in poly.atoms}
    found: Column = repeat(0.0, len(rows))
    for monomial, weight in poly.terms.items():
        term: Column = repeat(float(weight))
        for atom in monomial:
            term = map(mul, term, columns[atom])
        found = list(map(add, found, term))
    return found


def _fitting(
    constraints: Iterable[Signed], rows: Sequence[Row], column: Callable[[Atom, Sequence[Row]], Column]
) -> Sequence[Row]:
    for poly, signs in constraints:
        if not rows:
            break
        scale = max((max(weight, -weight) for weight in poly.terms.values()), default=1)
        values = _values(poly if scale == 1 else poly * Fraction(1, scale), rows, column)
        rows = [row for row, v in zip(rows, values, strict=True) if (v > ROUNDING) - (v < -ROUNDING) in signs]
    return rows


def small_point(constraints: Sequence[Signed], regions: Regions) -> Point | None:
    if len(regions.coordinates) > FEW_REGIONS or not all(regions.blocks):
        return None
    atoms = [*(atom for block in regions.blocks for atom in block), *regions.loose]
    place = {atom: at for at, atom in enumerate(atoms)}

    def column(atom: Atom, rows: Sequence[Row]) -> Column:
        return _total([place[part] for part in ([atom] if atom in place else regions.forms[atom].atoms)], rows)

    rows = _rows(tuple(map(len, regions.blocks)), len(regions.loose))
    # An equation leaves the fewest rows for the rest.
    ordered = sorted(constraints, key=lambda constraint: (len(constraint.signs) > 1, 0 not in constraint.signs))
    for start, end in pairwise(BATCHES):
        if found := _fitting(ordered, rows[start:end], column):
            return dict(zip(atoms, map(_exact, found[0]), strict=True))
    return None


class Unsampled(Exception):
    """A term is not made of probabilities alone."""


class Samples:
    """Distributions on the outcomes of a few variables. They are tried on statements as they stand, with no algebra."""

    def __init__(self, statements: Sequence[Statement] = (), terms: Sequence[Term] = ()) -> None:
        named = list({variable: None for term in (*statements, *terms) for variable in variables(term)})
        is_plain = all(type(variable) in (Variable, YesNo) for variable in named)
        is_small = bool(named) and is_plain and prod(len(variable.values) for variable in named) <= FEW_REGIONS
        ways = product(*(range(len(variable.values)) for variable in named)) if is_small else ()
        self.outcomes = [dict(zip(named, way, strict=True)) for way in ways]
        self.statements = statements
        self._places: dict[Diagram, list[int]] = {}  # of the outcomes in each event
        self._fitting: dict[int, Sequence[Row]] = {}  # by the start of each batch

    def first(self, more: Sequence[Relation]) -> Points | None:
        """In which the statements hold, and these too."""
        # An equation that can fail at all fails nearly everywhere.
        tried, enough = 0, FEW_ROWS if all(claim.sign == "!=" for claim in more) else MANY_ROWS
        with suppress(Unsampled, ArithmeticError):
            for start, end in pairwise(BATCHES) if self.outcomes else ():
                if start not in self._fitting:
                    rows = _rows((len(self.outcomes),), 0)[start:end]
                    self._fitting[start] = _fitting(_constraints(self.statements), rows, self._column)
                for row in _fitting(_constraints(more, self.statements), self._fitting[start], self._column)[:1]:
                    return Points([(_exact(own), way) for own, way in zip(row, self.outcomes, strict=True) if own], {})
                tried += len(self._fitting[start])
                if tried >= enough:
                    break
        return None

    def _column(self, atom: Atom, rows: Sequence[Row]) -> Column:
        match atom.term:
            case Prob(event, given) if given is OMEGA:
                return self._probability(event, rows)
            case Prob(_, given) as prob:
                return map(truediv, self._probability(prob.joint.event, rows), self._probability(given, rows))
            case Div(_, bottom):
                return map(truediv, repeat(1.0), _values(normal(bottom), rows, self._column))
        raise Unsampled

    def _probability(self, event: Event, rows: Sequence[Row]) -> Column:
        if (shape := diagram(event)) not in self._places:
            if is_unending(event) or not self.outcomes[0].keys() >= set(variables(event)):
                raise Unsampled
            self._places[shape] = [at for at, outcome in enumerate(self.outcomes) if happens(shape, outcome)]
        return _total(self._places[shape], rows)


def _constraints(statements: Iterable[Statement], met: Container[Statement] = ()) -> Iterator[Signed]:
    """A statement's conditions come before it, so that nothing is divided by 0."""
    for statement in statements:
        if isinstance(statement, Relation):
            yield from map(signed, (*(each for each in conditions(statement) if each not in met), statement))
        elif isinstance(statement, Independence) and (equations := listed(product_equations(statement), FEW_FACTS)):
            yield from map(signed, equations)
        else:
            raise Unsampled
