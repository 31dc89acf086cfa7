"""Theorems that conditions and denominators are not zero."""

from collections.abc import Iterable, Iterator, Sequence

from ..kernel.axioms import additivity, certain, definition, nonnegative
from ..kernel.diagram import TRUE, Diagram, diagram
from ..kernel.polynomial import Poly, normal
from ..kernel.theorem import (
    SIGNS,
    Signed,
    Theorem,
    assume,
    by_contradiction,
    combine,
    meet,
    multiply,
    named,
    reciprocal,
    rewrite,
    signed,
)
from ..terms.base import Term, subterms
from ..terms.events import OMEGA, Event, Minus, conjuncts
from ..terms.quantities import ONE, Alias, Div, Mul, Neg, Num, Pow, Prob, Quantity, Sum, parameters, probabilities
from ..terms.statements import Relation, Statement, conditions, equation, nonzero, possible
from .algebra import absurd, atom_of, constant, divide_out, eliminate, scale

MOST_COMPARED = 50


class NotShown(Exception):
    """A lemma needs a condition for which there is no theorem."""

    def __init__(self, condition: Relation) -> None:
        super().__init__(condition)
        self.condition = condition


def joint_form(prob: Prob, condition: Theorem) -> Theorem:
    """P(A and B) = P(B) P(A | B): the definition, multiplied out."""
    given = Prob(prob.given)
    weighted = [(-normal(given), definition(prob, condition)), (-normal(prob.joint), reciprocal(given, condition))]
    return combine(equation(prob.joint, Mul(given, prob)), weighted)


def monotone(part: Event, whole: Event) -> Theorem:
    """P(part) ≤ P(whole)."""
    rest = Minus(whole, part)
    weighted = [(-1, additivity(whole, [part, rest])), (-1, nonnegative(rest))]
    return named("monotonicity", combine(Relation("<=", Prob(part), Prob(whole)), weighted))


class Guards:
    """Keeps what is known not to be zero, and draws the plain consequences. A subclass may know more ways."""

    def __init__(self, known: Iterable[Theorem] = ()) -> None:
        self.known: dict[Poly, Theorem] = {}
        self._possible: dict[Diagram, Theorem] = {}
        self._within: dict[Diagram, Theorem] = {}  # for each conjunct of a possible event
        for theorem in known:
            self.learn(theorem)

    def learn(self, theorem: Theorem) -> Theorem:
        """Keep a theorem that a quantity is not zero, or that a radicand is not negative."""
        before = self.known.get(theorem.poly)
        if before is theorem:
            return theorem
        if before is None or theorem.signs < before.signs:
            self.known[theorem.poly] = theorem
        claim = theorem.claim
        if isinstance(claim, Relation) and isinstance(claim.left, Prob) and claim is possible(claim.left.event):
            self._possible.setdefault(diagram(claim.left.event), theorem)
            for part in conjuncts(claim.left.event):
                self._within.setdefault(diagram(part), theorem)
        elif isinstance(claim, Relation) and isinstance(claim.left, Prob) and claim is nonzero(claim.left):
            condition = self._possible.get(diagram(claim.left.given))
            if condition:
                weighted = [(1, multiply(theorem, condition)), (1, joint_form(claim.left, condition))]
                self.learn(combine(possible(claim.left.joint.event), weighted))
        return theorem

    def otherwise(self, condition: Relation) -> Theorem:
        raise NotShown(condition)

    def show(self, condition: Relation) -> Theorem:
        """A theorem for one of `conditions(term)`."""
        if condition.sign == ">=":
            if normal(condition.left) in self.known and -1 not in self.known[normal(condition.left)].signs:
                return self.known[normal(condition.left)]
            value = signed(condition).poly.constant
            return self.otherwise(condition) if value is None else constant(value)
        return self.nonzero(condition.left)

    def possible(self, event: Event) -> Theorem:
        """P(event) > 0."""
        shape = diagram(event)
        if shape in self._possible:
            return self._possible[shape]
        if shape is TRUE:
            return combine(possible(event), [(1, certain(event))])
        own = normal(Prob(event))
        for poly, factor in ((own, 1), (-own, -1)):
            if poly in self.known and 0 not in self.known[poly].signs:
                return self.learn(positive(event, scale(self.known[poly], factor)))
        few = self._possible.values() if len(self._possible) <= MOST_COMPARED else ()
        for theorem in (*few, *filter(None, [self._within.get(shape)])):
            if diagram(theorem.claim.left.event) <= shape:
                weighted = [(1, theorem), (-1, monotone(theorem.claim.left.event, event))]
                return self.learn(combine(possible(event), weighted))
        return self.learn(self.otherwise(possible(event)))

    def nonzero(self, quantity: Quantity) -> Theorem:
        """That the quantity is not zero, with its sign where that is plain."""
        poly = normal(quantity)
        if poly.constant:
            return constant(poly.constant)
        if isinstance(quantity, Prob) and quantity.given is OMEGA:
            return self.possible(quantity.event)
        if poly in self.known and 0 not in self.known[poly].signs:
            return self.known[poly]
        if -poly in self.known and 0 not in self.known[-poly].signs:
            return scale(self.known[-poly], -1)
        try:
            found = self._by_parts(quantity)
        except NotShown:
            found = None
        return self.learn(found or self.otherwise(nonzero(quantity)))

    def _by_parts(self, quantity: Quantity) -> Theorem | None:
        match quantity:
            case Prob(_, given):
                joint = self.possible(quantity.joint.event)
                form = joint_form(quantity, self.possible(given))
                product = combine(Signed(normal(form.claim.right), SIGNS[">"]), [(1, joint), (-1, form)])
                return divide_out(nonzero(quantity), self.possible(given), product)
            case Mul() | Pow():
                found = constant(1)
                for factor in quantity.args * (quantity.exponent if isinstance(quantity, Pow) else 1):
                    found = multiply(found, self.nonzero(factor))
                return found
            case Div(top, bottom):
                return multiply(self.nonzero(top), self.inverse(bottom))
            case Neg(operand):
                return scale(self.nonzero(operand), -1)
            case Alias(_, meaning):
                return self.nonzero(meaning)
        return None

    def inverse(self, quantity: Quantity) -> Theorem:
        """1/x has the sign of x."""
        own, inverse = self.nonzero(quantity), normal(Div(ONE, quantity))
        one = combine(Signed(inverse * own.poly, SIGNS[">"]), [(1, reciprocal(quantity, own))])
        return divide_out(Signed(inverse, own.signs), own, one)

    def for_lines(self, lines: Iterable[Theorem]) -> list[Theorem]:
        """The theorems that `certify` needs to see that these lines have a meaning."""
        needed = (c for line in lines if isinstance(line.claim, Statement) for c in conditions(line.claim))
        return [self.show(c) for c in dict.fromkeys(needed) if probabilities(c) or parameters(c)]

    def clear(self, theorem: Theorem, written: Term) -> Theorem:
        """The theorem multiplied through by every denominator and condition in `written`."""
        for part in _fractions(written):
            if isinstance(part, Prob):
                atom, below = atom_of(normal(part)), self.possible(part.given)
                if diagram(part.given) is not TRUE and atom in theorem.poly.atoms:
                    theorem = eliminate(theorem, atom, scale(joint_form(part, below), -1), below)
            elif normal(part.bottom).constant in (None, 0):
                below = self.nonzero(part.bottom)
                theorem = eliminate(
                    theorem, atom_of(normal(Div(ONE, part.bottom))), reciprocal(part.bottom, below), below
                )
        return theorem

    def identity(self, goal: Relation) -> Theorem:
        """An equation that holds by the definition and the algebra of fractions alone."""
        if signed(goal).poly.constant == 0:
            return combine(goal)
        falsehood = absurd(self.clear(assume(signed(goal).negation), goal))
        if falsehood is None:
            raise NotShown(goal)
        return by_contradiction(goal, falsehood)


def _fractions(term: Term) -> list[Div | Prob]:
    """Quotients and then conditional probabilities, each before all that stand inside it."""

    def inner_first(term: Term) -> Iterator[Div | Prob]:
        for part in subterms(term, stop=(Div, Prob, Sum)):
            if isinstance(part, Sum) and not part.is_open:
                yield from inner_first(part.written_out)
            elif isinstance(part, Div):
                yield from (*inner_first(part.top), *inner_first(part.bottom), part)
            elif isinstance(part, Prob) and part.given is not OMEGA:
                yield part

    outer_first = list(dict.fromkeys(inner_first(term)))[::-1]
    return sorted(outer_first, key=lambda part: isinstance(part, Prob))


class Assuming(Guards):
    """Assumes what it cannot show, for work that prints its provisos."""

    def otherwise(self, condition: Relation) -> Theorem:
        return assume(condition)


def carry_denominators(guards: Guards, formula: Quantity, equations: Sequence[Theorem]) -> None:
    """A denominator that is not zero stays so when equals are put for its parts."""
    for part in subterms(formula, stop=Prob):
        if isinstance(part, Div) and not isinstance(part.bottom, Num):
            change = rewrite(part.bottom, equations)
            if not (after := normal(change.claim.right)).constant:
                before = guards.nonzero(part.bottom)
                guards.learn(combine(Signed(after, before.signs), [(1, before), (-1, change)]))


def positive(event: Event, not_zero: Theorem) -> Theorem:
    """P(A) > 0, from P(A) ≠ 0."""
    return combine(possible(event), [(1, meet(nonnegative(event), not_zero))])
