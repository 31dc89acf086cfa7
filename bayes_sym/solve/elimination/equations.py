"""Solves a few equations in a few letters as at school: combine, substitute, factor, and say why a root is rejected."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from math import prod
from typing import NamedTuple

from ...evaluator.distribution import CONSTANTS, Points, Undefined
from ...evaluator.reals import Number, sign
from ...kernel.polynomial import Poly, Rational, normal
from ...kernel.theorem import IS_ZERO, SIGNS, Signed, Theorem, assume, by_contradiction, combine, signed
from ...language import Joined, Text
from ...terms.arithmetic import ZERO, Num, Parameter, Quantity, Relation, Root, Sqrt, equation
from ...terms.base import replace, subterms
from ...terms.quantities import parameters
from ...theory.tools.algebra import absurd, atom_of, coefficients, restate, with_sides
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown, substituted_in
from ...verdict.evidence import Item, Proof, Step
from ..algebra.formulas import Formulas
from ..algebra.isolation import by_isolation
from ..algebra.line import clash, real_roots
from ..algebra.polynomials import as_fraction, factors
from ..rewriting.arithmetic import work_out
from .board import Board, Limit
from .sides import Means, Sides

MOST_REJECTED = 3  # roots, each with its reason


class Found(NamedTuple):
    """A relation between the letters, with the lines that lead to it from those at the places `uses`."""

    theorem: Theorem
    items: Sequence[Item]
    uses: Sequence[int] = ()
    is_sequel: bool = False  # of the first that it uses


class Equations:
    """`formulas` has the place of each solved letter's last equation. `open` lists those that leave several roots."""

    def __init__(self, board: Board) -> None:
        self.board, self.solver = board, board.solver
        self.write = Formulas(board.search.relevant, is_negative=self._is_negative)
        self.means = Means(self.solver, self.write, self.shown)
        self.found = [Found(proof.theorem, proof.items) for proof in board.equations]
        self.formulas: dict[Quantity, int] = {}
        self.open: list[int] = []
        self._values: dict[int, Proof] = {}
        self._unsubstituted: dict[int, int] = {}
        self._limits: dict[int, list[tuple[Limit, Theorem]]] = {}
        self._solve(list(range(len(self.found))))

    def _is_negative(self, poly: Poly) -> bool:
        example, meanings = self.board.search.example, self.board.meanings
        values = {atom: example.value(replace(atom.term, meanings)) for atom in poly.atoms}
        return sign(sum(weight * prod(map(values.__getitem__, m)) for m, weight in poly.terms.items())) < 0

    def add(self, theorem: Theorem, items: Sequence[Item], *uses: int, is_sequel: bool = True) -> int:
        self.found.append(Found(theorem, items, uses, is_sequel))
        return len(self.found) - 1

    def working(self, places: Iterable[int]) -> list[Item]:
        """The lines that these rest on, in the order in which they were written. A value is a proof of its own."""
        needed, covered = self._before(places), set[int]()
        for at in sorted(needed & self._values.keys(), reverse=True):
            covered |= set() if at in covered else self._before([at]) - {at}
        items, last = list[Item](), None
        for at in sorted(needed - covered):
            items += [self._values[at]] if at in self._values else self._after(last, self.found[at])
            last = at
        return items

    def _after(self, last: int | None, found: Found) -> Sequence[Item]:
        """Working that does not go on from the line above says which it goes on from."""
        match found.uses[:1], found.items:
            case [source], [Step(reason=Text() as how) as first, *rest] if found.is_sequel and source != last:
                reason = Text("{reason} in {equation}", reason=how, equation=self.found[source].theorem)
                return [first._replace(reason=reason), *rest]
        return found.items

    def _before(self, places: Iterable[int]) -> set[int]:
        return {earlier for at in places for earlier in (at, *self._before(self.found[at].uses))}

    def value(self, letter: Quantity) -> Proof:
        at = self.formulas[letter]
        return self._values.get(at) or Proof(self.found[at].theorem, self.working([at]))

    def _solve(self, pending: list[int]) -> None:
        order: list[Parameter] = []
        while pending := [at for at in pending if self._top(at).degree]:
            pending.sort(key=lambda at: (len(self._top(at).atoms) > 1, self._top(at).degree))
            source, letter, solved = self._next(pending)
            pending.remove(source)
            if letter is None:
                (self.open if solved == source else pending).append(solved)
                continue
            self._take(letter, solved)
            order.append(letter)
            pending = [self.put_in(at) for at in pending]
        for letter in reversed(order):
            formula = self.found[self.formulas[letter]].theorem
            chain = Chain(letter).then("algebra", formula)
            if uses := self.finish(chain):
                self._take(
                    letter, self.add(chain.theorem, chain.steps[1:], self.formulas[letter], *uses, is_sequel=False)
                )

    def _take(self, letter: Parameter, at: int) -> None:
        self.formulas[letter] = at
        if not parameters(self.found[at].theorem.right):
            self._values[at] = Proof(self.found[at].theorem, self.working([at]))

    def _top(self, at: int) -> Poly:
        relation = self.found[at].theorem.relation
        return as_fraction(relation.left - relation.right)[0]

    def _next(self, pending: Sequence[int]) -> tuple[int, Parameter | None, int]:
        """The equation to use up, the letter that it gives, if any, and the equation that it becomes."""
        first, letters = pending[0], self.board.letters[::-1]
        if len(own := parameters(self.found[first].theorem.relation)) == 1:
            solved, is_single = self._for_one(first, own[0])
            return (first, own[0], solved) if is_single else (first, None, self._left_open(pending, solved))
        options = [(at, letter) for letter in letters for at in pending if len(self._parts(at, letter)) == 2]
        options.sort(key=self._rank)
        plain = [(at, letter) for at, letter in options if self._parts(at, letter)[1].constant]
        for at in () if options else pending:
            sides = Sides(self.found[at].theorem, self.means)
            if sides.clear_denominators() and sides.steps:
                return at, None, self.add(sides.theorem, sides.steps, at)
        if not plain and (combined := self._combined(pending)):
            return combined[0], None, combined[1]
        for at, letter in plain or sorted(options, key=self._rank_by_lead):
            with suppress(NotShown):
                sides = Sides(self.found[at].theorem, self.means)
                sides.clear_denominators()
                lead = coefficients(sides.theorem.poly, atom_of(normal(letter)))[1]
                sides.isolate(letter, None if lead.constant else self._nonzero(lead, sides.theorem, letter))
                return at, letter, self.add(sides.theorem, sides.steps, at)
        return first, None, first

    def _rank(self, option: tuple[int, Parameter]) -> tuple[bool, bool]:
        """A new letter goes first, and so does an equation of the first degree."""
        return option[1] not in self.board.meanings, self._top(option[0]).degree > 1

    def _rank_by_lead(self, option: tuple[int, Parameter]) -> tuple[bool, int]:
        """Formulas that are all in the first letter need not be put into each other."""
        lead = self._parts(*option)[1]
        return lead.atoms != normal(self.board.letters[0]).atoms, len(lead.terms)

    def _left_open(self, pending: Sequence[int], solved: int) -> int:
        self.found[pending[0]] = self.found[pending[0]]._replace(
            theorem=self.found[solved].theorem, items=[*self.found[pending[0]].items, *self.found[solved].items]
        )
        return pending[0]

    def _parts(self, at: int, letter: Parameter) -> list[Poly]:
        return coefficients(self._top(at), atom_of(normal(letter)))

    def _nonzero(self, lead: Poly, theorem: Theorem, letter: Parameter) -> Theorem:
        """In lead × letter + rest = 0, the lead is not 0: as the rest then would be, or as the facts say."""
        goal, rest = Signed(lead, SIGNS["!="]), coefficients(theorem.poly, atom_of(normal(letter)))[0]
        denial = assume(goal.negation)
        vanishes = combine(Signed(rest, IS_ZERO), [(1, theorem), (-normal(letter), denial)])
        if falsehood := absurd(vanishes) or clash([denial, vanishes]):
            return by_contradiction(goal, falsehood)
        written = self.write.expanded(lead)
        return restate(goal, self.shown(Relation("!=", written, ZERO), []) or self.solver.nonzero(written))

    def _combined(self, pending: Sequence[int]) -> tuple[int, int] | None:
        """Two equations whose products cancel, as in x y = 0.12 and x + y - x y = 0.58."""
        for first, second in combinations(pending, 2):
            one, other = sorted((first, second), key=lambda at: len(self.found[at].theorem.poly.terms))
            kept, spent = self.found[one].theorem, self.found[other].theorem
            highest = max(kept.poly.terms, key=len)
            weight = -Fraction(spent.poly.terms.get(highest, 0), kept.poly.terms[highest])
            rest = spent.poly + kept.poly * weight
            if rest.degree == 1 and all(isinstance(atom.term, Parameter) for atom in rest.atoms):
                turn = 1 if any(own > 0 for monomial, own in rest.terms.items() if monomial) else -1
                number = rest.terms.get((), 0)
                claim = equation(self.write.expanded((rest - number) * turn), self.write.number(-number * turn))
                theorem = combine(claim, [(turn, spent), (turn * weight, kept)])
                reasons: dict[Rational, Text] = {
                    1: Text("adding the equations"),
                    -1: Text("subtracting one equation from the other"),
                }
                reason = reasons.get(weight) or Text("eliminating {term}", term=self.write.expanded(Poly({highest: 1})))
                return other, self.add(theorem, [Step("algebra", theorem, reason)], one, other, is_sequel=False)
        return None

    def _substituted(self, theorem: Theorem) -> tuple[Theorem, list[Quantity]]:
        """With the formulas put in, and the letters that are gone."""
        gone = []
        for letter, at in self.formulas.items():
            if letter in parameters(relation := theorem.relation):
                sides = (substituted_in(side, [self.found[at].theorem], self.solver) for side in relation.parts)
                theorem = with_sides(theorem, *sides)
                gone.append(letter)
        return theorem, gone

    def put_in(self, at: int) -> int:
        """Substitutions that follow each other share a line."""
        if self.formulas.keys().isdisjoint(parameters(self.found[at].theorem.relation)):
            return at
        at = self._unsubstituted.get(at, at)
        theorem, gone = self._substituted(self.found[at].theorem)
        step = Step("substitute", theorem, Text("substituting for {letter}", letter=Joined(gone)))
        self._unsubstituted[len(self.found)] = at
        return self.add(theorem, [step], at, *(self.formulas[letter] for letter in gone))

    def finish(self, chain: Chain) -> list[int]:
        """Put the solved letters into the last line of a chain. Returns the places of their formulas."""
        gone = [letter for letter in parameters(chain.current) if letter in self.formulas]
        if gone:
            change = substituted_in(chain.current, [self.found[self.formulas[x]].theorem for x in gone], self.solver)
            chain.then("substitute", change, Text("substituting for {letter}", letter=Joined(gone)))
            work_out(chain, self.solver)
            if isinstance(chain.current, Num):
                chain.written(self.write.styled(chain.current))
        return [self.formulas[letter] for letter in gone]

    @property
    def limits(self) -> list[tuple[Limit, Theorem]]:
        """Each with the formulas put in."""
        if len(self.found) not in self._limits:
            found = self._limits[len(self.found)] = []
            for limit in self.board.limits:
                with suppress(NotShown):
                    found.append((limit, self._substituted(limit.stated.theorem)[0]))
        return self._limits[len(self.found)]

    def limits_on(self, letter: Parameter) -> list[Theorem]:
        return [theorem for _, theorem in self.limits if parameters(theorem.relation) == [letter]]

    def shown(self, goal: Relation, more: Sequence[Theorem], is_alone: bool = False) -> Theorem | None:
        """A relation in one letter, from these theorems and, unless `is_alone`, from the limits on that letter."""
        if any(isinstance(part, Sqrt | Root) for part in subterms(goal.right)):
            return by_isolation(goal, lambda claim, supposed: self.shown(claim, [*more, *supposed], is_alone))
        if not (letters := parameters(goal)):
            return combine(goal) if CONSTANTS.holds(goal) else None
        limits = [] if is_alone or letters[1:] else self.limits_on(letters[0])
        with suppress(NotShown):
            known = [self.solver.clear(assume(signed(goal).negation), goal)]
            known += [self.solver.clear(theorem, theorem.relation) for theorem in (*more, *limits)]
            known += [own for own in self.solver.known.values() if own.poly.atoms == [atom_of(normal(letters[0]))]]
            if falsehood := clash(known):
                return by_contradiction(goal, falsehood)
        return None

    def breached(self, letter: Parameter, point: Number) -> Iterator[tuple[Limit, Theorem]]:
        """The limits that this value of the letter would break. Those that it gives no meaning come last."""
        at, meaningless = Points([(1, {})], {letter: point}), []
        for limit, theorem in self.limits:
            if parameters(theorem.relation) == [letter] and not at.holds(theorem.relation):
                try:
                    at.value(theorem.left - theorem.right)
                except Undefined:
                    meaningless.append((limit._replace(breach=Text("make a denominator 0")), theorem))
                else:
                    yield limit, theorem
        yield from meaningless

    def _for_one(self, at: int, letter: Parameter) -> tuple[int, bool]:
        """The equation as far as it is solved, and whether one root is left."""
        sides = Sides(self.found[at].theorem, self.means)
        if sides.solve(letter):
            return self.add(sides.theorem, sides.steps, at), True
        if len(sides.theorem.poly.atoms) > 1:  # a square root is one too
            raise NotShown(self.found[at].theorem.relation)
        roots = real_roots([sides.theorem.poly])
        breaches = [next(self.breached(letter, root), None) for root in roots]
        kept = [root for root, breach in zip(roots, breaches, strict=True) if breach is None]
        theorem = self.shown(equation(letter, self.write.number(kept[0])), [sides.theorem]) if len(kept) == 1 else None
        if theorem:
            rejected = [
                Text("the root {root} would {breach}", root=self.write.number(root), breach=breach[0].breach)
                for root, breach in zip(roots, breaches, strict=True)
                if breach
            ]
            sides.then(theorem, _root_reason(sides, rejected))
        return self.add(sides.theorem, sides.steps, at), bool(theorem)


def _root_reason(sides: Sides, rejected: Sequence[Text]) -> Text:
    if len(rejected) > MOST_REJECTED:
        return Text("no other root fits the facts")
    why = Text("{reasons}", reasons=Joined(rejected, Text(", "))) if rejected else Text("the only real root")
    if [factor.degree for factor, _ in factors(sides.theorem.poly)] == [2] and not sides.is_power:
        return Text("quadratic formula; {reason}", reason=why)
    return why
