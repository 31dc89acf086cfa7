"""The rules of logic and algebra: each right use, beside the wrong ones that must fail."""

import copy
import pickle
from fractions import Fraction
from itertools import combinations, product
from types import SimpleNamespace

import numpy
import pytest
from plain import COMPARE, assert_made, eq, ne, refused

from bayes_sym.kernel import theorem as rules
from bayes_sym.kernel.polynomial import Poly, normal
from bayes_sym.kernel.refusal import Refusal
from bayes_sym.kernel.theorem import SIGNS, Signed, Theorem, assume, combine, cut, hypotheses, signed
from bayes_sym.terms.arithmetic import ONE, ZERO, Neg, Num, Parameter, Relation, Sqrt
from bayes_sym.terms.events import Each, Family, Variable, events
from bayes_sym.terms.quantities import P, Sum
from bayes_sym.terms.statements import ForEvery, Graph, Row

A, B = events("A B")
x, y = Parameter("x"), Parameter("y")
FAMILY = Family("H", "k")
H_I, H_J, G_I = Each("i", FAMILY), Each("j", FAMILY), Each("i", Family("G", "n"))
SETS_OF_SIGNS = [frozenset(some) for size in range(4) for some in combinations((-1, 0, 1), size)]


def signs_of(numbers):
    return {(number > 0) - (number < 0) for number in numbers}


def test_only_the_rules_make_a_theorem():
    true = assume(x > 0)
    refused(Theorem, x < 0, "assume")
    refused(type, "Mine", (Theorem,), {})
    refused(setattr, true, "claim", x < 0)
    refused(copy.copy, true)
    refused(pickle.loads, pickle.dumps(true))


def test_no_rule_takes_a_look_alike():
    true = assume(eq(x, 1))
    fake = SimpleNamespace(claim=true.claim, poly=true.poly, signs=true.signs, premises=(), _open=None)
    refused(combine, eq(x, 1), [(1, fake)])
    refused(rules.named, "bayes", fake)
    refused(rules.rewrite, x, [fake])
    refused(rules.multiply, fake, true)
    refused(rules.conjoin, fake, true)
    refused(rules.conjoin, true, fake)
    refused(hypotheses, fake)


def test_a_refusal_shows_the_theorem():
    with pytest.raises(Refusal, match=r"^expected a contradiction, found ⊢ x > 0$"):
        rules.by_contradiction(y > 0, assume(x > 0))


def test_a_relation_is_the_sign_of_a_difference():
    for sign, compare in COMPARE.items():
        assert signed(Relation(sign, x, y)) == (normal(x - y), {s for s in (-1, 0, 1) if compare(s, 0)})
        assert signed(Relation(sign, x, y)).negation == signed(Relation(sign, x, y).negation)
    assert signed(Row(P(A | B), x)) == signed(eq(P(A & B), x * P(B)))
    refused(signed, Graph(()))
    assert [rules.sign_of(n) for n in (-2, -1, Fraction(-1, 9), 0, Fraction(1, 9), 1, 2)] == [-1, -1, -1, 0, 1, 1, 1]


def test_the_signs_of_sums_and_products_are_just_those_that_occur():
    for left, right in product(SETS_OF_SIGNS, repeat=2):
        pairs = list(product(*([sign * size for sign in side for size in (1, 2)] for side in (left, right))))
        assert rules.sum_signs(left, right) == signs_of(a + b for a, b in pairs)
        assert rules.product_signs(left, right) == signs_of(a * b for a, b in pairs)


def test_a_theorem_rests_on_all_that_its_premises_do():
    first, second = assume(x > 0), assume(y > 0)
    assert_made(first, x > 0, "assume")
    both = rules.multiply(first, rules.named("lemma", second))
    assert_made(both.premises[1], y > 0, "lemma", second)
    assert hypotheses(both) == hypotheses(first, second) == {x > 0, y > 0}
    assert hypotheses(rules.square(normal(x))) == set()
    for _ in range(80):  # 2⁸⁰ paths lead down from here
        both = rules.conjoin(both, both)
    assert hypotheses(both) == {x > 0, y > 0}


def test_premises_from_a_generator_are_kept():
    fact = assume(eq(x, 1))
    assert hypotheses(combine(x > 0, ((1, premise) for premise in [fact]))) == {fact.claim}
    assert hypotheses(rules.rewrite(x + y, iter([fact]))) == {fact.claim}


def test_contradiction_discharges_the_denial_and_nothing_else():
    absurd = rules.conjoin(assume(x > 0), assume(signed(x >= 0).negation))
    proof = rules.by_contradiction(x >= 0, absurd)
    assert_made(proof, x >= 0, "contradiction", absurd)
    assert hypotheses(proof) == hypotheses(rules.named("lemma", proof)) == {x > 0}
    assert hypotheses(rules.by_contradiction(x > 0, absurd)) == hypotheses(absurd)
    refused(rules.by_contradiction, x > 0, assume(x <= 0))


def test_signs_meet_only_on_one_polynomial():
    weak, nonzero = assume(x >= 0), assume(ne(x, 0))
    assert_made(rules.conjoin(weak, nonzero), signed(x > 0), "both", weak, nonzero)
    refused(rules.conjoin, weak, assume(ne(y, 0)))
    refused(rules.conjoin, weak, assume(ne(-x, 0)))


def test_rewriting_takes_equations_and_stays_out_of_sums():
    fact, general = assume(eq(x, 2)), assume(eq(P(H_I), y))
    assert_made(rules.rewrite(x * y + x, [fact]), eq(x * y + x, 2 * y + 2), "substitute", fact)
    whole = Sum(H_I, P(H_I))
    assert rules.rewrite(P(H_I) / whole, [general]).claim is eq(P(H_I) / whole, y / whole)
    for claim in (x >= 2, signed(eq(x, 2)), Row(P(A | B), x)):
        refused(rules.rewrite, x, [assume(claim)])


def test_combining_accepts_just_what_follows():
    """Every pair of signs, with each kind of weight and constant, against the values that x and y may take."""
    samples = [-10, Fraction(-1, 2), Fraction(-1, 10), 0, Fraction(1, 10), Fraction(1, 2), 10]
    for (first, holds), weight, constant in product(COMPARE.items(), (-2, 0, Fraction(2)), (-1, 0, 1)):
        premise = assume(Relation(first, x, ZERO))
        for second, compare in COMPARE.items():
            goal = Relation(second, weight * x + constant, ZERO)
            if all(compare(weight * value + constant, 0) for value in samples if holds(value, 0)):
                assert_made(combine(goal, [(weight, premise)]), goal, "algebra", premise)
            else:
                refused(combine, goal, [(weight, premise)])


def test_combining_several_premises():
    weak, strict, same = assume(x >= 0), assume(y > 0), assume(eq(P(A), x))
    weighted = [(Num(1, 2), strict), (1, same), (3, weak)]
    assert_made(combine(y / 2 + P(A) + 2 * x > 0, weighted), y / 2 + P(A) + 2 * x > 0, "algebra", strict, same, weak)
    refused(combine, y - x > 0, [(1, strict), (-1, weak)])
    assert_made(
        combine(eq((x + y) ** 2, x**2 + 2 * x * y + y**2)), eq((x + y) ** 2, x**2 + 2 * x * y + y**2), "algebra"
    )


def test_a_wrong_weight_fails():
    same, positive = assume(eq(x, 1)), assume(x > 0)
    assert hypotheses(combine(eq(x * y, y), [(y, same)])) == {same.claim}
    refused(combine, eq(x * y, y), [(x, same)])
    refused(combine, eq(2 * x, 2), [(3, same)])
    refused(combine, x * y > 0, [(y, positive)])
    refused(combine, x * y >= 0, [(y, positive)])
    refused(combine, ONE > 0, [(y, positive)])
    refused(combine, eq(x, y))


def test_a_weight_that_rounds_or_overflows_fails():
    third = assume(eq(x, Fraction(1, 3)))
    refused(combine, eq(2 * x, Fraction(2, 3) + Fraction(1, 10**30)), [(2.0, third)])
    refused(combine, eq(2**32 * x, 0), [(numpy.int64(2**32), assume(eq(x, 2**32)))])
    refused(rules.square, normal(x) - 0.1)
    refused(combine, Signed(normal(x) * 0.5, SIGNS[">"]), [(Fraction(1, 2), assume(x > 0))])


def test_products_and_squares():
    first, second = assume(x > 1), assume(y <= 0)
    assert_made(rules.multiply(first, second), signed((x - 1) * y <= 0), "signs", first, second)
    assert_made(rules.square(normal(x - y)), signed((x - y) ** 2 >= 0), "square")


def test_nothing_cancels_without_its_side_condition():
    refused(combine, eq(x / x, 1))
    refused(combine, eq(ZERO / ZERO, 1))
    for claim in (ne(x, 0), x > 0, x < 0):
        nonzero = assume(claim)
        assert_made(rules.reciprocal(x, nonzero), eq(x / x, 1), "reciprocal", nonzero)
    for claim in (x >= 0, ne(y, 0), ne(x, 1)):
        refused(rules.reciprocal, x, assume(claim))


def test_a_square_root_needs_its_radicand_not_to_be_negative():
    radicand = assume(x >= 0)
    squared, sign = rules.square_root(Sqrt(x), radicand)
    assert_made(squared, eq(Sqrt(x) ** 2, x), "square-root", radicand)
    assert_made(sign, Sqrt(x) >= 0, "square-root", radicand)
    refused(rules.square_root, Sqrt(x), assume(ne(x, 0)))
    refused(rules.square_root, Sqrt(y), radicand)
    refused(rules.square_root, Neg(x), radicand)


def test_an_equation_turns_round_and_joins_another():
    first, second = assume(eq(x, y)), assume(eq(y, 2))
    assert_made(rules.symmetric(first), eq(y, x), "algebra", first)
    assert_made(rules.joined(first, second), eq(x, 2), "algebra", first, second)
    refused(rules.joined, second, first)
    for other in map(assume, (y > 2, signed(eq(y, 2)))):
        refused(rules.symmetric, other)
        refused(rules.joined, first, other)
        refused(rules.joined, other, assume(eq(2, x)))


def test_a_naming_is_dropped_only_where_the_letter_means_nothing_else():
    naming, fact = eq(P(A), x), eq(P(A), y)

    def using(goal, *claims):
        return combine(goal, [(0, assume(claim)) for claim in claims])

    proof = using(ONE > 0, naming, fact)
    assert_made(dropped := rules.without_letter(proof, naming), ONE > 0, "naming", proof)
    assert hypotheses(dropped) == {fact}
    for theorem in (assume(naming), using(ONE > 0, naming, x > 0), using(ONE > 0, naming, signed(1 / x > 0))):
        refused(rules.without_letter, theorem, naming)
    for other in (P(A) > x, eq(y**2, x), eq(P(A), 1), eq(x, P(A)), eq(P(H_I), x)):
        refused(rules.without_letter, using(ONE > 0, other), other)


def test_a_sum_needs_an_index_of_which_nothing_is_assumed():
    general = assume(ForEvery(H_J, eq(P(H_J), x)))
    each = rules.specialise(general, H_I)
    assert_made(each, eq(P(H_I), x), "specialise", general)
    assert_made(rules.sum_both_sides(each, H_I), eq(Sum(H_I, P(H_I)), Sum(H_I, x)), "sum", each)
    for claim in (eq(P(H_J), x), eq(Sum(H_I, P(H_I)), x)):
        assert rules.sum_both_sides(assume(claim), H_I).claim is eq(Sum(H_I, claim.left), Sum(H_I, x))
    refused(rules.sum_both_sides, assume(eq(P(H_I), x)), H_I)
    refused(rules.sum_both_sides, combine(eq(P(H_I), x), [(1, assume(signed(eq(P(H_I), x))))]), H_I)
    refused(rules.sum_both_sides, rules.specialise(assume(ForEvery(H_J, eq(P(H_J), P(H_I)))), H_J), H_I)
    two = [(1, assume(eq(P(H_I), y))), (1, assume(eq(y, x)))]
    refused(rules.sum_both_sides, combine(eq(P(H_I), x), two), H_I)
    refused(rules.sum_both_sides, assume(x > 0), H_I)
    refused(rules.sum_both_sides, assume(signed(eq(x, 0))), H_I)
    refused(rules.sum_both_sides, assume(eq(x, 0)), Each("", Variable("V", ["a", "b"])))


def test_where_an_index_is_free():
    assert rules.is_about(signed(1 / P(H_I) > 0), H_I)
    assert not rules.is_about(signed(P(H_J) > 0), H_I)
    assert not rules.is_about(ForEvery(H_I, P(H_I) > 0), H_I)
    assert not rules.is_about(Signed(Poly.of(1), SIGNS[">"]), H_I)


def test_specialising_captures_no_index_and_keeps_to_the_family():
    refused(rules.specialise, assume(ForEvery(H_I, eq(Sum(H_J, P(H_I & H_J)), P(H_I)))), H_J)
    refused(rules.specialise, assume(ForEvery(H_I, P(H_I) > 0)), G_I)
    refused(rules.specialise, assume(P(H_I) > 0), H_J)


def test_a_cut_trades_a_hypothesis_for_those_of_its_proof():
    first, second = (Parameter(name) > 0 for name in "ab")
    theorem, lemma = assume(first), combine(first, [(1, assume(first)), (0, assume(second))])
    assert_made(cut(theorem, lemma), first, "cut", theorem, lemma)
    assert hypotheses(cut(theorem, lemma)) == {first, second}
