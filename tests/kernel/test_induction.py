"""Induction, instances and the laws of powers: what they prove, and the proofs that must fail."""

import random
from fractions import Fraction

import pytest

from bayes_sym.evaluator.distribution import Points
from bayes_sym.kernel.induction import (
    induction,
    instantiate,
    mentions,
    next_whole,
    power_order,
    power_sign,
    power_step,
    power_sum,
    whole,
)
from bayes_sym.kernel.polynomial import normal
from bayes_sym.kernel.refusal import Refusal
from bayes_sym.kernel.theorem import SIGNS, assume, combine, cut, hypotheses, signed
from bayes_sym.terms.arithmetic import ONE, ZERO, Num, Parameter, Relation, equation, number
from bayes_sym.terms.events import YesNo
from bayes_sym.terms.functions import Combinations, Power
from bayes_sym.terms.quantities import Prob
from bayes_sym.terms.steps import ChainStep, Whole, with_letter

n, m, p = map(Parameter, "nmp")
TWO = Num(2)
GROWS = Relation(">=", Power(TWO, n), ONE)


def at(claim, value):
    return with_letter(claim, n, value)


def proofs():
    return [combine(at(GROWS, ZERO)), combine(at(GROWS, n + 1), [(2, assume(GROWS))])]


def test_induction_leaves_only_the_range_of_its_letter():
    (theorem,) = induction(n, 0, [GROWS], proofs())
    assert theorem.claim is GROWS
    assert hypotheses(theorem) == {Whole(n), Relation(">=", n, ZERO)}


def test_a_wrong_base_case():
    with pytest.raises(Refusal):
        induction(n, 1, [GROWS], proofs())
    false = Relation(">=", Power(TWO, n), TWO)
    step = combine(at(false, n + 1), [(2, assume(false))])
    with pytest.raises(Refusal):
        combine(at(false, ZERO))
    with pytest.raises(Refusal):
        induction(n, 0, [false], [combine(at(false, ONE)), step])
    assert at(false, ZERO) in hypotheses(*induction(n, 0, [false], [assume(at(false, ZERO)), step]))


def test_a_base_case_may_not_assume_the_claim_or_the_range():
    base, step = proofs()
    for hypothesis in (GROWS, Relation(">=", n, ZERO)):
        with pytest.raises(Refusal, match="no hypothesis mentions"):
            induction(n, 0, [GROWS], [combine(base.claim, [(0, assume(hypothesis))]), step])


def test_a_step_that_assumes_its_goal():
    false = equation(Power(TWO, n), ONE)
    with pytest.raises(Refusal, match="no hypothesis mentions"):
        induction(n, 0, [false], [combine(at(false, ZERO)), assume(at(false, n + 1))])


def test_induction_on_a_letter_that_a_fact_mentions():
    base, step = proofs()
    rain = Prob(ChainStep(YesNo("rain"), "n", 0).events[0])
    for fact in [n <= 5, Relation(">=", n, ONE), equation(rain, ONE), signed(Relation("<=", n, ONE))]:
        with pytest.raises(Refusal, match="no hypothesis mentions"):
            induction(n, 0, [GROWS], [base, combine(step.claim, [(1, step), (0, assume(fact))])])


def test_an_instance_changes_the_hypotheses_too():
    other = Relation(">", p, ZERO)
    (theorem,) = induction(n, 0, [GROWS], proofs())
    found = instantiate(combine(GROWS, [(1, theorem), (0, assume(other))]), n, m + 1)
    assert found.claim is Relation(">=", Power(TWO, m + 1), ONE)
    assert hypotheses(found) == {Whole(m + 1), Relation(">=", m + 1, ZERO), other}
    assert hypotheses(cut(found, whole(m + 1, [assume(Whole(m))]))) == {Whole(m), Relation(">=", m + 1, ZERO), other}
    assert instantiate(assume(signed(other)), n, m).claim == signed(other)
    with pytest.raises(Refusal):
        instantiate(assume(signed(GROWS)), n, m)


def test_what_is_not_whole():
    for term in [n / 2, n + p, n + Num(1, 2), Power(TWO, n)]:
        with pytest.raises(Refusal):
            whole(term, [assume(Whole(n)), assume(Relation(">", p, ZERO))])


def test_the_next_whole_number():
    is_whole = assume(Whole(n))
    found = next_whole(n, 3, is_whole, assume(Relation(">", n, Num(3))))
    assert found.claim is Relation(">=", n, Num(4)) and len(hypotheses(found)) == 2
    for wrong in [(is_whole, Relation(">=", n, Num(3))), (assume(Whole(m)), Relation(">", n, Num(3)))]:
        with pytest.raises(Refusal):
            next_whole(n, 3, wrong[0], assume(wrong[1]))


def test_the_laws_of_powers_hold_wherever_their_premises_do():
    def signs(term):
        return [assume(Relation(sign, term, ZERO)) for sign in SIGNS]

    uses = [(power_step, Power(p, n), 2, reason) for reason in [*signs(p), *signs(n), *signs(m)]]
    uses += [(power_sign, Power(p, n), reason) for reason in [*signs(p), *signs(n)]]
    uses += [(power_sum, Power(p, n), m, [a, b, c]) for a in signs(p) for b in signs(n) for c in signs(m)[3:]]
    bases = [number(Fraction(top, 2)) for top in range(-2, 5)]
    uses += [(power_order, Power(base, n), reason) for base in [*bases, p] for reason in [*signs(n), *signs(m)]]
    worlds = [
        Points([(1, {})], {p: Fraction(a, 2), n: b, m: c}) for a in (-3, 0, 1) for b in (-1, 0, 1, 2) for c in (-1, 1)
    ]
    made = 0
    for rule, *arguments in uses:
        try:
            theorem = rule(*arguments)
        except Refusal:
            continue
        made += 1
        poly, allowed = signed(theorem.claim)
        for world in (world for world in worlds if all(map(world.holds, hypotheses(theorem)))):
            value = value_of(poly, world)
            assert (value > 0) - (value < 0) in allowed, theorem
    assert made == 6 + 3 + 18 + 24


def value_of(poly, world):
    total = 0
    for atoms, weight in poly.terms.items():
        for atom in atoms:
            weight *= world.value(atom.term)
        total += weight
    return total


def test_the_normal_form_of_a_power_keeps_its_value():
    chance = random.Random(0)
    for _ in range(150):
        base = Fraction(chance.choice([-6, -1, 1, 2, 12, 101 * 103, 970]), chance.choice([1, 2, 9, 101]))
        exponent = chance.randint(-2, 2) * n + chance.randint(0, 2) * m + chance.randint(-2, 2)
        term = chance.choice([Power(number(base), exponent), Combinations(n + m, Num(chance.randint(-1, 3)))])
        world = Points([(1, {})], {n: chance.randint(0, 3), m: chance.randint(0, 3)})
        assert value_of(normal(term), world) == world.value(term)


def test_powers_of_numbers_have_one_form():
    assert normal(Power(Num(1, 2), n) * 6) == normal(3 / Power(TWO, n) * 2) == normal(3 * Power(Num(1, 2), n - 1))
    assert normal(Power(Num(6), m + n)) == normal(Power(TWO, m + n) * Power(Num(3), m) * Power(Num(3), n))
    assert normal(Power(Num(-1), m + n)) != normal(Power(Num(-1), m) * Power(Num(-1), n))
    assert normal(Power(p, n + 1)) != normal(p * Power(p, n))
    assert normal(Power(p, TWO)) == normal(p * p)


def test_each_rule_is_named():
    power, is_whole, positive = Power(p, n), assume(Whole(n)), assume(Relation(">", p, ZERO))
    above = assume(Relation(">", n, ZERO))
    made = {
        "whole": [whole(n + 1, [is_whole]), next_whole(n, 0, is_whole, above)],
        "induction": induction(n, 0, [GROWS], proofs()),
        "instance": [instantiate(above, n, m)],
        "powers": [
            power_step(power, 1, positive),
            power_sum(power, n, [positive, above, above]),
            power_sign(power, positive),
            power_order(Power(TWO, n), above),
        ],
    }
    assert all(theorem.rule == rule for rule, theorems in made.items() for theorem in theorems)


def test_one_term_with_the_letter_is_a_mention():
    assert mentions(signed(Relation("<=", n, p)), n) and not mentions(signed(Relation("<=", m, p)), n)


def test_a_power_is_positive_just_where_its_base_is():
    for sign, found in [(">", ">"), ("<", "!="), ("!=", "!=")]:
        assert power_sign(Power(p, n), assume(Relation(sign, p, ZERO))).claim is Relation(found, Power(p, n), ZERO)
    with pytest.raises(Refusal, match="a power"):
        power_sign(Combinations(p, n), assume(Relation(">", p, ZERO)))


def test_a_sum_of_exponents_needs_all_three_signs():
    with pytest.raises(ValueError, match="shorter"):
        power_sum(Power(p, n), m, [assume(Relation(">", p, ZERO))])
