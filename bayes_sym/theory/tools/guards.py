"""Theorems that conditions and denominators are not zero."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from ...kernel import axioms
from ...kernel.diagram import TRUE, Diagram, diagram
from ...kernel.induction import power_sign
from ...kernel.polynomial import Poly, normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import (
    SIGNS,
    Signed,
    Theorem,
    assume,
    by_contradiction,
    combine,
    conjoin,
    multiply,
    named,
    reciprocal,
    rewrite,
    signed,
)
from ...language import Joined, Text
from ...terms.arithmetic import ONE, ZERO, Alias, Div, Mul, Neg, Num, Pow, Quantity, Relation, Sqrt, Statement, equation
from ...terms.base import Term, find, subterms
from ...terms.events import OMEGA, Event, Minus, conjuncts
from ...terms.functions import Power
from ...terms.quantities import Measure, Prob, Sum, is_constant
from ...terms.statements import conditions, nonzero, possible
from ...verdict.evidence import Item, Proof, Step, Supposing
from .algebra import absurd, atom_of, constant, divide_out, eliminate, multiplied, scale
from .powers import lowered

MOST_COMPARED = 50


class NotShown(Exception):
    """A lemma needs a condition for which there is no theorem."""

    def __init__(self, condition: Relation) -> None:
        super().__init__(condition)
        self.condition = condition


def event_of(theorem: Theorem) -> Event:
    """The event whose probability is on the theorem's left."""
    if not isinstance(theorem.left, Prob):
        raise Refusal("a theorem about a probability", theorem)
    return theorem.left.event


def joint_form(prob: Prob, condition: Theorem) -> Theorem:
    """P(A and B) = P(B) P(A | B): the definition, multiplied out."""
    given = Prob(prob.given)
    weighted = [
        (-normal(given), axioms.definition(prob, condition)),
        (-normal(prob.joint), reciprocal(given, condition)),
    ]
    return combine(equation(prob.joint, Mul(given, prob)), weighted)


def monotone(part: Event, whole: Event) -> Theorem:
    """P(part) ≤ P(whole)."""
    rest = Minus(whole, part)
    weighted = [(-1, axioms.additivity(whole, [part, rest])), (-1, axioms.nonnegative(rest))]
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
        before = self.known.get(poly := theorem.poly)
        if before is theorem:
            return theorem
        if before is None or theorem.signs < before.signs:
            self.known[poly] = theorem
        match theorem.claim:
            case Relation(">", Prob(event, given) as prob, right) if right is ZERO:
                if given is OMEGA:
                    self._possible.setdefault(diagram(event), theorem)
                    for part in conjuncts(event):
                        self._within.setdefault(diagram(part), theorem)
                elif condition := self._possible.get(diagram(given)):
                    weighted = [(1, multiply(theorem, condition)), (1, joint_form(prob, condition))]
                    self.learn(combine(possible(prob.joint.event), weighted))
        return theorem

    def otherwise(self, condition: Relation) -> Theorem:
        raise NotShown(condition)

    def show(self, condition: Relation) -> Theorem:
        """A theorem for one of `conditions(term)`."""
        if condition.sign == "=":
            known = self.known.get(normal(condition.left))
            return known if known and known.signs == SIGNS["="] else self.otherwise(condition)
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
            return combine(possible(event), [(1, axioms.certain(event))])
        own = normal(Prob(event))
        for poly, factor in ((own, 1), (-own, -1)):
            if poly in self.known and 0 not in self.known[poly].signs:
                return self.learn(positive(event, scale(self.known[poly], factor)))
        few = self._possible.values() if len(self._possible) <= MOST_COMPARED else ()
        for theorem in (*few, *filter(None, [self._within.get(shape)])):
            if diagram(event_of(theorem)) <= shape:
                weighted = [(1, theorem), (-1, monotone(event_of(theorem), event))]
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
                product = combine(Signed(normal(form.right), SIGNS[">"]), [(1, joint), (-1, form)])
                return divide_out(nonzero(quantity), self.possible(given), product)
            case Mul() | Pow():
                times = quantity.exponent if isinstance(quantity, Pow) else 1
                return multiplied(map(self.nonzero, quantity.parts * times))
            case Div(top, bottom):
                return multiply(self.nonzero(top), self.inverse(bottom))
            case Power(base):
                return power_sign(quantity, self.nonzero(base))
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

    def for_lines(self, items: Iterable[Item | Theorem]) -> list[Theorem]:
        """The theorems that `certify` needs to see that all this has a meaning."""
        claims = (theorem.claim for theorem in theorems_in(items))
        needed = {c: None for claim in claims if isinstance(claim, Statement) for c in conditions(claim)}
        return [self.show(condition) for condition in needed if not is_constant(condition)]

    def supposing(self, kind: str, claims: Sequence[Statement], items: Sequence[Item]) -> Supposing:
        return Supposing(kind, claims, items, self.for_lines(items))

    def cancelled(self, goal: Relation, factor: Quantity) -> Theorem:
        """An equation whose left side is its right with the factor put in above and below."""
        left, right = goal.parts
        if isinstance(left, Div) and isinstance(right, Div):
            ones = [reciprocal(side.bottom, self.nonzero(side.bottom)) for side in (left, right)]
            return combine(goal, [(right, ones[0]), (-normal(left), ones[1])])
        return combine(goal, [(right, reciprocal(factor, self.nonzero(factor)))])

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

    def _if_nonzero(self, quantity: Quantity) -> Theorem | None:
        with suppress(NotShown):
            return self.nonzero(quantity) if normal(quantity).terms else None
        return None

    def identity(self, goal: Relation) -> Theorem:
        """An equation that holds by the definition and the algebra of fractions alone."""
        if signed(goal).poly.constant == 0:
            return combine(goal)
        denial = self.clear(assume(signed(goal).negation), goal)
        falsehood = absurd(denial) or (absurd(lowered(denial, self, self._if_nonzero)) if goal.sign == "=" else None)
        if falsehood is None:
            raise NotShown(goal)
        return by_contradiction(goal, falsehood)


def _fractions(term: Term) -> list[Div | Prob]:
    """Quotients and then conditional probabilities, each before all that stand inside it."""

    def inner_first(term: Term) -> Iterator[Div | Prob]:
        for part in subterms(term, stop=(Div, Measure, Sum)):
            if isinstance(part, Sum) and not part.is_open:
                yield from inner_first(part.written_out)
            elif isinstance(part, Div):
                yield from (*inner_first(part.top), *inner_first(part.bottom), part)
            elif isinstance(part, Prob) and part.given is not OMEGA:
                yield part

    outer_first = list(dict.fromkeys(inner_first(term)))[::-1]
    return sorted(outer_first, key=lambda part: isinstance(part, Prob))


def substituted_in(formula: Quantity, equations: Sequence[Theorem], guards: Guards) -> Theorem:
    """Put equals for parts of a formula. A denominator that is not zero stays so, and a radicand keeps its sign."""
    for part in find(formula, Div, stop=Measure):
        if not isinstance(part.bottom, Num) and (change := rewrite(part.bottom, equations)).right is not part.bottom:
            before, after = guards.nonzero(part.bottom), normal(change.right)
            if not after.constant:
                guards.learn(combine(Signed(after, before.signs), [(1, before), (-1, change)]))
    for root in find(formula, Sqrt, stop=Measure):
        if not is_constant((change := rewrite(root.operand, equations)).right) and change.right is not root.operand:
            before = guards.show(conditions(root)[-1])
            guards.learn(combine(Signed(normal(change.right), before.signs), [(1, before), (-1, change)]))
    return rewrite(formula, equations)


def theorems_in(items: Iterable[object]) -> Iterator[Theorem]:
    """Those of the lines and their reasons, but for what stands under a supposition."""
    stack, seen = list(items), set[Proof]()
    while stack:
        match item := stack.pop():
            case Theorem():
                yield item
            case Step():
                stack += (item.theorem, item.reason, *item.substeps)
            case Proof() if item not in seen:
                seen.add(item)
                stack += (item.theorem, *item.items)
            case Text():
                stack += item.holes.values()
            case Joined():
                stack += item.items


def positive(event: Event, not_zero: Theorem) -> Theorem:
    """P(A) > 0, from P(A) ≠ 0."""
    return combine(possible(event), [(1, conjoin(axioms.nonnegative(event), not_zero))])
