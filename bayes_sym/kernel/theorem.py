"""Theorems, and the rules of logic and algebra that make them. `axioms` has those about probability.

A theorem says that its claim is true in every distribution, and at all parameter values, where its hypotheses are.
There 1/0 and P(A | impossible) are some number of which nothing can be proved. That every printed line also has a
meaning is for `certify` to check.
"""

from collections.abc import Container, Iterable, Sequence
from functools import cache
from typing import NamedTuple, NoReturn

from ..terms.arithmetic import ONE, ZERO, Div, Parameter, Quantity, Relation, Sqrt, Statement, equation
from ..terms.base import Term, replace, subterms
from ..terms.events import Each, Family
from ..terms.quantities import Prob, Sum, free_indices, parameters
from ..terms.statements import ForEvery, Provided, Row
from .polynomial import Poly, Rational, normal, require_exact
from .refusal import Refusal
from .workspace import remembered

Signs = frozenset[int]
ANY = frozenset({-1, 0, 1})
SIGNS = {
    "=": frozenset({0}),
    "!=": frozenset({-1, 1}),
    "<": frozenset({-1}),
    "<=": frozenset({-1, 0}),
    ">": frozenset({1}),
    ">=": frozenset({0, 1}),
}
IS_ZERO = SIGNS["="]


class Signed(NamedTuple):
    """The claim that a polynomial has one of these signs. Every relation means one."""

    poly: Poly
    signs: Signs

    @property
    def negation(self) -> "Signed":
        return Signed(self.poly, ANY - self.signs)


Claim = Statement | Signed


def signed(claim: Claim) -> Signed:
    return claim if isinstance(claim, Signed) else _signed(claim)


@remembered
def _signed(statement: Statement) -> Signed:
    relation = statement.relation if isinstance(statement, Row | Provided) else statement
    if not isinstance(relation, Relation):
        raise Refusal("an equation or an inequality", statement)
    return Signed(normal(relation.left) - normal(relation.right), SIGNS[relation.sign])


class Theorem:
    """A claim, the rule that made it and that rule's premises. Only the rules and axioms make one."""

    __slots__ = ("_open", "claim", "premises", "rule")
    claim: Claim
    rule: str
    premises: tuple["Theorem", ...]
    _open: frozenset[Claim] | None  # the hypotheses, where they are not just those of the premises

    def __new__(cls, *args: object, **keywords: object) -> "Theorem":
        raise Refusal("a theorem made by a rule of the kernel", "a call of Theorem()")

    def __init_subclass__(cls) -> NoReturn:
        raise Refusal("a theorem made by a rule of the kernel", "a subclass of Theorem")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise Refusal("a theorem as the kernel made it", f"a change to its {name}")

    @property
    def relation(self) -> Relation:
        if not isinstance(self.claim, Relation):
            raise Refusal("a theorem with two sides", self)
        return self.claim

    @property
    def left(self) -> Quantity:
        return self.relation.left

    @property
    def right(self) -> Quantity:
        return self.relation.right

    @property
    def poly(self) -> Poly:
        return signed(self.claim).poly

    @property
    def signs(self) -> Signs:
        return signed(self.claim).signs

    def __repr__(self) -> str:
        return f"⊢ {self.claim}"


def admit(claim: Claim, rule: str, premises: Iterable[Theorem] = (), open_: frozenset[Claim] | None = None) -> Theorem:
    """For the rules and axioms alone. A test sees that no untrusted code calls it."""
    if isinstance(claim, Signed):
        require_exact(claim.poly)
    theorem = object.__new__(Theorem)
    put = object.__setattr__
    put(theorem, "claim", claim)
    put(theorem, "rule", rule)
    put(theorem, "premises", tuple(map(genuine, premises)))
    put(theorem, "_open", open_)
    return theorem


def genuine(theorem: Theorem) -> Theorem:
    if type(theorem) is not Theorem:
        raise Refusal("a theorem made by a rule of the kernel", type(theorem).__name__)
    return theorem


def hypotheses(*theorems: Theorem) -> set[Claim]:
    """What the theorems rest on. It is gathered on demand, as a set in each theorem would take quadratic space."""
    found: set[Claim] = set()
    seen = set(map(genuine, theorems))
    stack = list(seen)
    while stack:
        theorem = stack.pop()
        if theorem._open is not None:
            found |= theorem._open
            continue
        for premise in theorem.premises:
            if premise not in seen:
                seen.add(premise)
                stack.append(premise)
    return found


def require(theorem: Theorem, poly: Poly, signs: Signs, expected: str) -> None:
    found = signed(genuine(theorem).claim)
    if found.poly != poly or not found.signs <= signs:
        raise Refusal(expected, theorem)


def sign_of(number: Rational) -> int:
    return (number.numerator > 0) - (number.numerator < 0)


@cache
def product_signs(left: Signs, right: Signs) -> Signs:
    return frozenset({a * b for a in left for b in right})


@cache
def sum_signs(left: Signs, right: Signs) -> Signs:
    return ANY if -1 in product_signs(left, right) else frozenset({a or b for a in left for b in right})


# Logic


def assume(claim: Claim) -> Theorem:
    return admit(claim, "assume", open_=frozenset([claim]))


def named(rule: str, theorem: Theorem) -> Theorem:
    """The same theorem, marked as one use of a lemma."""
    return admit(theorem.claim, rule, [theorem])


def by_contradiction(goal: Claim, absurd: Theorem) -> Theorem:
    """The goal, from falsehood, without the hypothesis `signed(goal).negation`. Proofs by cases are made of this."""
    if genuine(absurd).signs:
        raise Refusal("a contradiction", absurd)
    return admit(goal, "contradiction", [absurd], frozenset(hypotheses(absurd) - {signed(goal).negation}))


def cut(theorem: Theorem, *lemmas: Theorem) -> Theorem:
    """The theorem, without the hypotheses that the lemmas prove."""
    rest = hypotheses(theorem) - {lemma.claim for lemma in lemmas}
    return admit(theorem.claim, "cut", [theorem, *lemmas], frozenset(rest | hypotheses(*lemmas)))


def conjoin(first: Theorem, second: Theorem) -> Theorem:
    """Two theorems on the sign of one polynomial: x ≥ 0 and x ≠ 0 give x > 0, and x > 0 and x ≤ 0 give falsehood."""
    require(second, first.poly, ANY, "a theorem on the same polynomial")
    return admit(Signed(first.poly, first.signs & second.signs), "both", [first, second])


def rewrite(term: Quantity, equations: Sequence[Theorem]) -> Theorem:
    """term = term with each equation's left side replaced by its right. Sums are not entered: they bind an index."""
    changes, premises = {}, tuple(equations)
    for theorem in premises:
        left, right = _sides(theorem)
        changes[left] = right
    return admit(equation(term, replace(term, changes, stop=Sum)), "substitute", premises)


def symmetric(theorem: Theorem) -> Theorem:
    """b = a, from a = b."""
    left, right = _sides(theorem)
    return admit(equation(right, left), "algebra", [theorem])


def joined(first: Theorem, second: Theorem) -> Theorem:
    """a = c, from a = b and b = c."""
    (start, middle), (same, end) = _sides(first), _sides(second)
    if middle is not same:
        raise Refusal(f"an equation that starts from {middle}", second)
    return admit(equation(start, end), "algebra", [first, second])


def _sides(theorem: Theorem) -> tuple[Quantity, Quantity]:
    if genuine(theorem).relation.sign != "=":
        raise Refusal("an equation", theorem)
    return theorem.relation.parts


def without_letter(theorem: Theorem, naming: Relation) -> Theorem:
    """Drop the hypothesis P(…) = x. Naming a probability assumes nothing, as long as the name means nothing else."""
    rest = hypotheses(theorem) - {naming}
    taken = {letter for claim in (theorem.claim, *rest) for term in terms_of(claim) for letter in parameters(term)}
    new_letter(naming, taken)
    return admit(theorem.claim, "naming", [theorem], frozenset(rest))


def new_letter(naming: Statement, taken: Container[Parameter]) -> Parameter:
    match naming:
        case Relation("=", Prob(), Parameter() as letter) if letter not in taken and not free_indices(naming):
            return letter
    raise Refusal("a probability, set equal to a new letter", naming)


def terms_of(claim: Claim) -> list[Term]:
    return [atom.term for atom in claim.poly.atoms] if isinstance(claim, Signed) else [claim]


# Algebra


def combine(goal: Claim, weighted: Sequence[tuple[Poly | Quantity | Rational, Theorem]] = ()) -> Theorem:
    """The goal, if it is a weighted sum of the premises plus a constant, and their signs give its sign.

    An equation takes any weight. Any other premise takes a rational one.
    """
    wanted = signed(goal)
    parts: list[tuple[Rational, Poly]] = [(1, wanted.poly)]
    signs, premises = IS_ZERO, []
    for weight, theorem in weighted:
        premises.append(theorem)
        poly, own = signed(theorem.claim)
        if isinstance(weight, int):
            factor: Rational | None = weight
        else:
            factor = (weight := require_exact(Poly.of(weight))).constant
        if factor is not None:
            parts.append((-factor, poly))
            if own != IS_ZERO:
                signs = sum_signs(signs, product_signs(own, frozenset({sign_of(factor)})))
        elif own == IS_ZERO:
            parts.append((-1, poly * weight))
        else:
            raise Refusal("a rational weight on an inequality", weight)
    rest = Poly.sum(parts)
    if rest.constant is None:
        raise Refusal(f"weights that leave a constant of {goal}", rest)
    if rest.constant:
        signs = sum_signs(signs, frozenset({sign_of(rest.constant)}))
    if not signs <= wanted.signs:
        raise Refusal(f"premises that give the sign of {goal}", f"the signs {sorted(signs)}")
    return admit(goal, "algebra", premises)


def multiply(first: Theorem, second: Theorem) -> Theorem:
    return admit(Signed(first.poly * second.poly, product_signs(first.signs, second.signs)), "signs", [first, second])


def square(poly: Poly) -> Theorem:
    return admit(Signed(poly * poly, SIGNS[">="]), "square")


def reciprocal(quantity: Quantity, nonzero: Theorem) -> Theorem:
    """x/x = 1, given that x ≠ 0."""
    require(nonzero, normal(quantity), SIGNS["!="], "a theorem that the denominator is not zero")
    return admit(equation(Div(quantity, quantity), ONE), "reciprocal", [nonzero])


def square_root(root: Sqrt, radicand: Theorem) -> tuple[Theorem, Theorem]:
    """sqrt(x)² = x and sqrt(x) ≥ 0, given that x ≥ 0."""
    if not isinstance(root, Sqrt):
        raise Refusal("a square root", root)
    require(radicand, normal(root.operand), SIGNS[">="], "a theorem that the radicand is not negative")
    claims = equation(root**2, root.operand), Relation(">=", root, ZERO)
    return admit(claims[0], "square-root", [radicand]), admit(claims[1], "square-root", [radicand])


# Indices


def sum_both_sides(theorem: Theorem, each: Each) -> Theorem:
    """Σ f = Σ g, from f = g for an index of which nothing is assumed. The same goes for ≤ and ≥."""
    claim = genuine(theorem).relation
    if 0 not in SIGNS[claim.sign]:
        raise Refusal("an equation or a weak inequality", theorem)
    if not isinstance(each.over, Family):
        raise Refusal("an index over a family", each)
    if any(is_about(hypothesis, each) for hypothesis in hypotheses(theorem)):
        raise Refusal("an index that no hypothesis mentions", each)
    return admit(Relation(claim.sign, Sum(each, claim.left), Sum(each, claim.right)), "sum", [theorem])


def exchange(first: Each, second: Each, body: Quantity) -> Theorem:
    """Σ_i Σ_j f = Σ_j Σ_i f."""
    return admit(equation(Sum(first, Sum(second, body)), Sum(second, Sum(first, body))), "sum")


def specialise(theorem: Theorem, each: Each) -> Theorem:
    """What holds for every member of a family holds for this one."""
    claim = theorem.claim
    if not (isinstance(claim, ForEvery) and claim.each.over is each.over):
        raise Refusal(f"a theorem about every member of {each.over}", theorem)
    if any(isinstance(part, Sum) for part in subterms(claim.body)):
        raise Refusal("a claim with no sum that could capture the index", claim)
    return admit(replace(claim.body, {claim.each: each}), "specialise", [theorem])


def is_about(claim: Claim, each: Each) -> bool:
    """Whether the index is free in the claim."""
    is_bound = isinstance(claim, ForEvery) and claim.each is each
    return not is_bound and any(each in free_indices(term) for term in terms_of(claim))
