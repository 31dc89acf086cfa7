"""Whole numbers, induction, and powers with a letter in the exponent.

b^e is |b|^e, with the sign of b if the whole part of e is odd. So the rules on powers hold whether or not e is whole.
"""

from collections.abc import Iterable, Sequence

from ..terms.arithmetic import ONE, ZERO, Add, Mul, Num, Parameter, Pow, Quantity, Relation, Statement, equation
from ..terms.functions import Power
from ..terms.steps import Whole, all_letters, shifted, with_letter
from .polynomial import normal
from .refusal import Refusal
from .theorem import (
    SIGNS,
    Claim,
    Signed,
    Theorem,
    admit,
    genuine,
    hypotheses,
    product_signs,
    require,
    sign_of,
    terms_of,
)


def whole(number: Quantity, letters: Iterable[Theorem]) -> Theorem:
    """Sums and products of integers are integers."""
    premises, poly = tuple(letters), normal(number)
    known = {normal(claim.number) for claim in (genuine(own).claim for own in premises) if isinstance(claim, Whole)}
    if any(weight % 1 for weight in poly.terms.values()) or not known.issuperset(normal(a.term) for a in poly.atoms):
        raise Refusal("a polynomial in whole letters, with whole coefficients", number)
    return admit(Whole(number), "whole", premises)


def require_whole(theorem: Theorem, number: Quantity) -> None:
    if not (isinstance(claim := genuine(theorem).claim, Whole) and normal(claim.number) == normal(number)):
        raise Refusal(f"a theorem that {number} is whole", theorem)


def next_whole(number: Quantity, below: int, is_whole: Theorem, is_above: Theorem) -> Theorem:
    """n ≥ k + 1, from n > k."""
    require_whole(is_whole, number)
    require(is_above, normal(number) - normal(Num(below)), SIGNS[">"], f"a theorem that {number} is above {below}")
    return admit(Relation(">=", number, Num(below + 1)), "whole", [is_whole, is_above])


def mentions(claim: Claim, letter: Parameter) -> bool:
    return any(letter in all_letters(term) for term in terms_of(claim))


def induction(letter: Parameter, start: int, claims: Sequence[Relation], proofs: Sequence[Theorem]) -> list[Theorem]:
    """The claims for every whole n ≥ start. The proofs are of each at the start, and then of each at n + 1.

    The latter may assume the claims at n, and that n is whole and at least the start. Nothing else may mention n.
    """
    claims, proofs, in_range = tuple(claims), tuple(proofs), {Whole(letter), Relation(">=", letter, Num(start))}
    wanted = [with_letter(claim, letter, value) for value in (Num(start), shifted(letter, 1)) for claim in claims]
    if wanted != [genuine(proof).claim for proof in proofs]:
        raise Refusal(f"proofs of {wanted}", list(proofs))
    rest = hypotheses(*proofs[: len(claims)]) | (hypotheses(*proofs[len(claims) :]) - in_range - set(claims))
    if any(mentions(claim, letter) for claim in rest):
        raise Refusal("a letter that no hypothesis mentions", letter)
    return [admit(claim, "induction", proofs, frozenset(rest | in_range)) for claim in claims]


def instantiate(theorem: Theorem, letter: Parameter, value: Quantity) -> Theorem:
    """A theorem holds at all values of its letters, so one may be put in, in its hypotheses too."""

    def put(claim: Claim) -> Claim:
        if isinstance(claim, Statement):
            return with_letter(claim, letter, value) if mentions(claim, letter) else claim
        if mentions(claim, letter):
            raise Refusal("a claim with two sides", claim)
        return claim

    return admit(put(genuine(theorem).claim), "instance", [theorem], frozenset(map(put, hypotheses(theorem))))


def power_step(power: Power, more: int, reason: Theorem) -> Theorem:
    """b^(e + k) = b^k b^e, given that b ≠ 0 or that e ≥ 0."""
    base, exponent = _parts(power)
    if genuine(reason).poly != normal(base) or 0 in reason.signs:
        require(reason, normal(exponent), SIGNS[">="], "a base that is not zero, or an exponent that is not negative")
    return admit(equation(Power(base, shifted(exponent, more)), Mul(Pow(more, base), power)), "powers", [reason])


def power_sum(power: Power, other: Quantity, signs: Sequence[Theorem]) -> Theorem:
    """b^(e + f) = b^e b^f, given that none of b, e and f is negative."""
    base, exponent = _parts(power)
    for part, theorem in zip((base, exponent, other), signs := tuple(signs), strict=True):
        require(theorem, normal(part), SIGNS[">="], f"a theorem that {part} is not negative")
    return admit(equation(Power(base, Add(exponent, other)), Mul(power, Power(base, other))), "powers", signs)


def power_sign(power: Power, of_base: Theorem) -> Theorem:
    """A power of a positive number is positive, and no power of another is 0 unless that is."""
    require(of_base, normal(_parts(power)[0]), SIGNS["!="], "a theorem that the base is not zero")
    return admit(Relation(">" if of_base.signs <= SIGNS[">"] else "!=", power, ZERO), "powers", [of_base])


def power_order(power: Power, of_exponent: Theorem) -> Theorem:
    """For a positive number b, b^e - 1 has the sign of (b - 1) e."""
    base, exponent = _parts(power)
    if (value := normal(base).constant) is None or value <= 0 or genuine(of_exponent).poly != normal(exponent):
        raise Refusal("a positive number for a base, and the sign of the exponent", power)
    signs = product_signs(of_exponent.signs, frozenset({sign_of(value - 1)}))
    return admit(Signed(normal(power) - normal(ONE), signs), "powers", [of_exponent])


def _parts(power: Power) -> tuple[Quantity, Quantity]:
    if type(power) is not Power:
        raise Refusal("a power", power)
    return power.base, power.exponent
