"""The definition of the mean and the rules for its sums, against plain enumeration, and their wrong uses."""

import random
from contextlib import suppress

from built import stops_in_time
from plain import amount, assert_made, eq, random_event, random_number, random_world, refused

from bayes_sym.kernel import axioms
from bayes_sym.kernel.expectation import members_of, valued_cases
from bayes_sym.kernel.independence import depends_on, is_made_of
from bayes_sym.kernel.polynomial import Poly, normal
from bayes_sym.kernel.theorem import SIGNS, Signed, assume, combine, exchange, signed, sum_both_sides
from bayes_sym.terms.arithmetic import ONE, ZERO, Add, Alias, Mul, Num, Parameter, Relation, Sqrt
from bayes_sym.terms.draws import Draw, Occurrences
from bayes_sym.terms.events import OMEGA, Compare, Count, Each, Family, Value, Variable, events
from bayes_sym.terms.functions import Absolute, Greatest, Least, Remainder
from bayes_sym.terms.means import OUTCOMES, At, Covariance, Deviation, Mean, Values, Variance
from bayes_sym.terms.quantities import P, Sum
from bayes_sym.terms.random_numbers import Choice, Tabulated, Unlisted
from bayes_sym.terms.statements import Group, Independence, IndependentNumbers, Provided
from bayes_sym.terms.waiting import First

A, B = events("A B")
U, V, W = Variable("U", [2, -1, 0]), Variable("V", [0, 1]), Variable("W", [1, 3])
u, v, w, x, y, a = Value(U), Value(V), Value(W), Unlisted("X"), Unlisted("Y"), Parameter("a")
I, J = Each("i", OUTCOMES), Each("j", OUTCOMES)  # noqa: E741
X_I, Y_J = Each("i", Values("x", "m", x)), Each("j", Values("y", "n", y))


def test_the_definition_against_enumeration():
    chance, checked = random.Random(2), 0
    for _ in range(150):
        world, number = random_world(chance, [U, V, W]), random_number(chance, [U, V, W], [a, Mean(v)])
        mean = Mean(number, random_event(chance, [U, V, W], 1))
        for theorem in (axioms.expectation(mean, members_of(number)), axioms.of_parts(mean)):
            with suppress(ZeroDivisionError):
                assert amount(theorem.left, {a: 7}, world) == amount(theorem.right, {a: 7}, world)
                checked += 1
    assert checked > 150


def test_a_sum_over_the_values_that_the_condition_leaves():
    low, zero, high = (U.events[at] for at in (1, 2, 0))
    table = Add(Mul(Num(-1), P(low)), Mul(ZERO, P(zero)), Mul(Num(2), P(high)))
    assert_made(axioms.expectation(Mean(u), iter([u])), eq(Mean(u), table), "expectation")
    assert axioms.expectation(Mean(u + a, high), [u]).right is Mul(Num(2) + a, P(high | high))
    assert axioms.expectation(Mean(Choice(A, a, ONE)), [A]).right is Add(Mul(a, P(A)), Mul(ONE, P(~A)))
    assert axioms.expectation(Mean(a), []).right is Mul(a, P(OMEGA))
    stops_in_time(valued_cases, Mean(u), [u])


def test_each_case_has_to_fix_the_number():
    for number, over in ((u, []), (u + v, [u]), (Choice(A, a, ONE), [B]), (x, [x]), (Sqrt(u), [u]), (u, [U.events[0]])):
        refused(axioms.expectation, Mean(number), over)
    refused(axioms.expectation, Mean(v + Occurrences(1, 2, Compare(">", v, ZERO))), [v])  # which is about V[2] too


def test_a_mean_inside_keeps_its_variable():
    assert axioms.expectation(Mean(v - Mean(v)), [v]).right.parts[0] is Mul(ZERO - Mean(v), P(V.events[0]))


def test_a_name_does_not_stand_for_one_value():
    assert axioms.expectation(Mean(Alias("T", v + a)), [v]).right.parts[0] is Mul(ZERO + a, P(V.events[0]))


def test_a_choice_within_a_choice():
    number = Alias("T", Choice(A, Choice(B, a, ONE), Choice(B, ZERO, a + 1)))
    assert [value for value, _ in valued_cases(Mean(number), [A, B])] == [a, ONE, ZERO, a + 1]


def test_a_wait_has_no_finite_sum():
    refused(axioms.expectation, Mean(First(A) + 1), [I])
    assert axioms.expectation(Mean(v + Mean(First(A))), [v])


def test_a_sum_over_an_index():
    assert axioms.expectation(Mean(x + u, A), [I]).right is Sum(I, Mul(At(x + u, I), P(I | A)))
    both = Mul(Mul(At(x, X_I), At(y, Y_J)), P(X_I & Y_J))
    assert axioms.expectation(Mean(x * y), [X_I, Y_J]).right is Sum(X_I, Sum(Y_J, both))
    refused(axioms.expectation, Mean(x * y), [X_I])
    refused(axioms.expectation, Mean(x), [Each("i", Family("H", "k"))])
    refused(axioms.expectation, Mean(a), [Each("i", Family("H", "k"))])
    refused(axioms.expectation, Mean(x), [I, I])
    refused(axioms.expectation, Mean(x, I), [I])


def test_a_count_is_a_sum_of_indicators():
    mean = Mean(2 * Count(A, B) + u - Mean(Count(A, B)), A)
    apart = Mean(2 * Add(Count(A), Count(B)) + u - Mean(Count(A, B)), A)
    assert_made(axioms.of_parts(mean), eq(mean, apart), "indicators")


def test_what_a_mean_is_summed_over():
    assert (members_of(a), members_of(u**2 + u + a), members_of(2 * (u + v))) == ([], [u], [u + v])
    assert members_of(u + v + a) == [u, v] and members_of(Choice(A, u, v)) == [Choice(A, u, v)]
    assert members_of(Choice(A, ONE, ZERO)) == [Choice(A, ONE, ZERO)]
    assert members_of(Choice(A, a * u, x)) == [A, u, x]


def test_a_mean_is_an_unknown_of_its_own():
    unknowns = [Mean(u), Mean(u, A), Mean(v), Mean(u + 0), Variance(u), Deviation(u), Covariance(u, v)]
    unknowns += [At(u, I), At(u, J), At(v, I), At(Count(A), I), At(Count(B), I)]
    unknowns += [Greatest(a, ONE), Least(a, ONE), Greatest(a, ZERO), Remainder(ONE, ZERO), At(Absolute(u), I)]
    assert len({atom for term in unknowns for atom in normal(term).atoms}) == len(unknowns)
    assert all(normal(atom.term) == normal(term) for term in unknowns for atom in normal(term).atoms)
    assert normal(Mean(u, ~~A)) == normal(Mean(u, A)) and normal(Variance(u)) == normal(Variance(u).meaning)
    assert normal(Greatest(ONE, a - a + 3)) == Poly.of(3)


def test_at_one_outcome_arithmetic_is_arithmetic():
    assert normal(At((x + a) ** 2, I)) == normal((At(x, I) + a) ** 2) and normal(At(Mean(u), I)) == normal(Mean(u))
    assert normal(At(Value(Draw(U, 1)), I)) == normal(At(u, I)) != normal(At(Value(Draw(U, 2)), I))
    refused(normal, x)


def test_a_sum_over_an_index_is_linear():
    one, share = Sum(I, ONE), Sum(I, At(x, I) * P(I))
    assert normal(Sum(I, 2 * a * At(x, I) * P(I) + P(J) - 3)) == normal(2 * a * share + (P(J) - 3) * one)
    assert normal(Sum(I, At(x, I) * P(I))) != normal(Sum(I, At(x, I)) * Sum(I, P(I)))
    assert normal(Sum(I, P(I))) != normal(Sum(J, P(J)))


def test_weak_inequalities_are_summed():
    for sign in ("<=", ">="):
        theorem = combine(Relation(sign, P(I), P(I)))
        assert_made(sum_both_sides(theorem, I), Relation(sign, Sum(I, P(I)), Sum(I, P(I))), "sum", theorem)
    for sign in ("!=", ">"):
        refused(sum_both_sides, combine(Relation(sign, P(I) + 1, P(I))), I)


def test_two_sums_change_places():
    assert_made(exchange(I, X_I, a), eq(Sum(I, Sum(X_I, a)), Sum(X_I, Sum(I, a))), "sum")


def test_a_provided_fact_is_multiplied_by_its_condition():
    assert signed(Provided(">=", Mean(u, A), a)) == Signed(normal((Mean(u, A) - a) * P(A)), SIGNS[">="])


def test_the_values_of_a_number_are_settled_by_all_that_it_is_built_from():
    def settled(number, *members):
        return is_made_of(Each("i", Values("x", "k", number)), members)

    total = Tabulated((1, 2, 3, 4), v + w)
    assert settled(a * u + Mean(v), U) and settled(x * u, X_I.over, U) and settled(Choice(A, x, a), A, X_I.over)
    assert settled(v + w, total) and settled(Count(A, B), A.variable, B.variable) and settled(2 * (v + w) + a, total)
    assert not any([settled(u + v, U), settled(x * y, X_I.over), settled(Choice(A, x, a), X_I.over)])
    assert not any([settled(u, total), settled(v + w, Tabulated((1,), v + w)), is_made_of(I, [U, X_I.over])])
    assert is_made_of(Compare(">", v + w, Num(2)), [total]) and not is_made_of(U.events[0], [total])
    assert depends_on(total) == {V, W}


def test_unlisted_variables_are_independent_only_by_a_fact():
    fact = assume(IndependentNumbers(Independence(OMEGA, Group(), Group(X_I.over), Group(Y_J.over))))
    assert axioms.independence(fact, X_I, Y_J, OMEGA, [0]).claim is eq(P(X_I & Y_J), P(X_I) * P(Y_J))
    refused(axioms.independence, fact, X_I, Each("j", X_I.over), OMEGA, [0])
    refused(axioms.independence, fact, X_I, J, OMEGA, [0])
