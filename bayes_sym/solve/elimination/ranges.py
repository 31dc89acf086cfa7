"""Bounds where one letter is left open: find its range, and follow the quantity over that."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...evaluator.distribution import Points, Undefined
from ...evaluator.reals import Number, sign
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, assume, combine
from ...language import Joined, Text
from ...terms.arithmetic import Neg, Parameter, Pow, Quantity, Relation, total
from ...terms.base import replace
from ...terms.events import variables
from ...terms.quantities import parameters, probabilities
from ...theory.tools.algebra import transitive
from ...theory.tools.chain import Chain
from ...theory.tools.writing import scaled
from ...verdict.evidence import Item, Proof, Step
from ..algebra.line import between, bound_sign, close_to, numbers, real_roots, slope_of, value_at
from ..algebra.polynomials import as_fraction
from ..proofs import continued_in_letters
from ..search import Search
from .equations import Equations
from .sides import Sides
from .unknowns import cheapest, unnamed


class End(NamedTuple):
    """A value of the letter that the facts allow, or that they allow it to come as close to as one likes."""

    point: Number
    is_allowed: bool
    outside: dict[int, Number]  # on each side where the facts allow nothing next to it, such a value


def bounds_in_letters(
    search: Search, quantity: Quantity, is_best: Callable[[Proof, int], bool], most_letters: int
) -> Sequence[Proof | None]:
    """The lower and the upper bound. They are the best only if the letter can take every value not ruled out."""

    def attempt(equations: Equations) -> list[Proof | None] | None:
        # A letter for a compound event that is asked about would explain nothing.
        if quantity in equations.board.meanings.values() and len(variables(quantity)) > 1:
            return None
        if (known := equations.board.formula(quantity)) is None:
            return None
        before, chain = continued_in_letters(known, quantity)
        uses = equations.finish(chain)
        if len(letters := parameters(chain.current)) != 1:
            return None
        # An equation that is left with other letters in it may limit this one in ways that are not followed.
        if any(len(parameters(equations.found[at].theorem.relation)) > 1 for at in equations.open):
            return None
        own = Range(equations, letters[0], chain, [] if known.fact else before, uses, known.fact is not None)
        # It is quicker to find a witness for a bound than to prove it.
        claims = {side: claim for side in (1, -1) if (claim := own.claim(side))}
        if not all(is_best(Proof(assume(claim)), side) for side, (claim, _) in claims.items()):
            return None
        found = [own.bound(*claims[side], side) if side in claims else None for side in (1, -1)]
        return found if any(found) else None

    stated = (prob.joint for fact in search.relevant for prob in probabilities(fact))
    return cheapest(search, [quantity, *stated], attempt, most_letters) or (None, None)


class Range:
    """`chain` gives the quantity as a formula in the letter."""

    def __init__(
        self, equations: Equations, letter: Parameter, chain: Chain, before: list[Item], uses: list[int], is_named: bool
    ) -> None:
        self.equations, self.letter, self.chain, self.write = equations, letter, chain, equations.write
        self.uses = uses
        self.working: list[Item] = [] if is_named and chain.current is letter else [*before, *chain.steps]
        self.open = [at for at in equations.open if parameters(equations.found[at].theorem.relation) == [letter]]
        self.stated = [equations.found[at].theorem for at in self.open]
        self.limits = equations.limits_on(letter)
        self.relations = [theorem.relation for theorem in (*self.stated, *self.limits)]
        self.slope = slope_of(*as_fraction(chain.current))
        self.ends = self._ends()

    def _at(self, point: Number) -> Points:
        return Points([(1, {})], {self.letter: point})

    def _allows(self, point: Number) -> bool:
        return all(map(self._at(point).holds, self.relations))

    def _ends(self) -> list[End]:
        """Of the range, and also where the quantity turns."""
        polys = [poly for relation in self.relations for poly in as_fraction(relation.left - relation.right)]
        cuts = real_roots([self.slope, *polys])
        gaps = [between(low, high) for low, high in zip([None, *cuts], [*cuts, None], strict=True)]
        self.inside = [gap for gap in gaps if self._allows(gap)]
        ends = []
        for point, left, right in zip(cuts, gaps, gaps[1:], strict=False):
            outside = {side: gap for side, gap in ((1, left), (-1, right)) if gap not in self.inside}
            if (is_allowed := self._allows(point)) or len(outside) < 2:
                ends.append(End(point, is_allowed, outside))
        return ends

    def claim(self, side: int) -> tuple[Relation, End] | None:
        """The bound on the formula, and where it is met."""
        formula, values = self.chain.current, []
        for end in self.ends:
            try:
                values.append((self._at(end.point).value(formula), end))
            except Undefined:
                continue
        if not values:
            return None
        values.sort(key=lambda pair: not pair[1].is_allowed)
        value, end = min(values, key=lambda pair: side * close_to(pair[0]))
        return Relation(bound_sign(side, end.is_allowed), formula, self.write.number(value)), end

    def bound(self, claim: Relation, end: End, side: int) -> Proof | None:
        if (theorem := self.equations.shown(claim, self.stated)) is None:
            return None
        uses, items, links = self._lines(end, side, theorem)
        first, *rest = links
        whole = unnamed(transitive(self.chain.theorem, theorem), self.equations.board)
        if first.reason or not uses:
            items += [first._replace(theorem=transitive(self.chain.theorem, first.theorem)), *rest]
        block = self.equations.board.closed([*self.equations.working(self.uses + uses), *items])
        return Proof(whole, block)

    def _lines(self, end: End, side: int, theorem: Theorem) -> tuple[list[int], list[Item], list[Step]]:
        """The places of the inequalities that are solved, the quantity's formula, and the steps on from that."""
        formula, letter, point = self.chain.current, self.letter, self.write.number(end.point)
        slopes = {sign(value_at(self.slope, gap)) for gap in self.inside}
        if not self.inside:
            roots = Joined((self.write.number(each.point) for each in self.ends), Text(" or "))
            reason = Text("as {letter} is {roots}", letter=letter, roots=roots)
            return self.open, list(self.working), [Step("algebra", theorem, reason)]
        if len(slopes) == 1 and (way := side * slopes.pop()) in end.outside:
            uses = self._limit(end, way)
            if formula is letter:
                return uses, list(self.working), [Step("algebra", theorem)]
            reason = Text("as it increases with {letter}", letter=letter)
            if way != side:
                reason = Text("as it decreases with {letter}", letter=letter)
            return uses, list(self.working), self._through(replace(formula, {letter: point}), theorem, reason)
        poly = normal(formula)
        if poly.degree == 2 and poly.atoms == normal(letter).atoms and not sign(value_at(self.slope, end.point)):
            square = scaled(numbers(poly)[0], [Pow(2, self.write.expanded(normal(letter) - end.point))])
            rest = [theorem.right] if normal(theorem.right).terms else []
            completed = total([*rest, square] if isinstance(square, Neg) else [square, *rest])
            chain = Chain(self.chain.start).then("algebra", self.chain.theorem)
            chain.rearranged("algebra", self.write.styled(completed), Text("completing the square"))
            return [], [*self.working, chain.steps[-1]], [Step("algebra", theorem, Text("no square is negative"))]
        uses = [
            at
            for way, own in ((1, self.ends[0]), (-1, self.ends[-1]))
            if way in own.outside
            for at in self._limit(own, way)
        ]
        reason = Text("it is least where {letter} is {point}", letter=letter, point=point)
        if side < 0:
            reason = Text("it is greatest where {letter} is {point}", letter=letter, point=point)
        return uses, list(self.working), [Step("algebra", theorem, reason)]

    def _through(self, middle: Quantity, theorem: Theorem, reason: Text) -> list[Step]:
        """The formula at the end of the range, and then its value."""
        if normal(middle) != normal(theorem.right):
            return [Step("algebra", theorem, reason)]
        first = combine(Relation(theorem.relation.sign, theorem.left, middle), [(1, theorem)])
        return [Step("algebra", first, reason), Step("arithmetic", combine(Relation("=", middle, theorem.right)))]

    def _limit(self, end: End, way: int) -> list[int]:
        """Solve the inequality that makes this the end of the range."""
        equations, letter = self.equations, self.letter
        beyond = [*equations.breached(letter, end.outside[way])]
        if not end.is_allowed:
            at_the_end = [limit for limit, _ in equations.breached(letter, end.point)]
            beyond.sort(key=lambda pair: pair[0] not in at_the_end)
        goal = Relation(bound_sign(way, end.is_allowed), letter, self.write.number(end.point))
        if not beyond or (theorem := equations.shown(goal, self.stated)) is None:
            return self.open
        stated = beyond[0][0].stated
        at = equations.put_in(equations.add(stated.theorem, stated.items))
        sides = Sides(equations.found[at].theorem, equations.means)
        if sides.relation.mirrored is goal:
            stated_step = equations.found[at].items[-1]
            if isinstance(stated_step, Step):
                items = [*equations.found[at].items[:-1], stated_step._replace(theorem=theorem)]
                return [equations.add(theorem, items, *equations.found[at].uses, is_sequel=False)]
        sides.solve(letter)
        if sides.relation.left is not letter or sides.relation.sign != goal.sign:
            sides.then(theorem, self._solving(goal, sides.theorem))
        return [equations.add(sides.theorem, sides.steps, at)]

    def _solving(self, goal: Relation, inequality: Theorem) -> Text:
        """With the other limit that it takes, if one will do."""
        reason = Text("solving the inequality")
        if not self.equations.shown(goal, [inequality], is_alone=True):
            for other in self.limits:
                if self.equations.shown(goal, [inequality, other], is_alone=True):
                    return Text("{reason}, as {dropped}", reason=reason, dropped=other)
        return reason
