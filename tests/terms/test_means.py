"""Means, what is defined by them, and what they need in order to have a meaning."""

from plain import eq, ne
from terms.formed import DIE, A, B, ill_formed, x

from bayes_sym.terms.arithmetic import ONE, Sqrt
from bayes_sym.terms.events import OMEGA, Compare, Each, Family, Value, Variable
from bayes_sym.terms.formulas import Distributed, ForEach
from bayes_sym.terms.means import OUTCOMES, At, Covariance, Deviation, Mean, Values, Variance
from bayes_sym.terms.quantities import P, Sum, is_constant, measures
from bayes_sym.terms.statements import Provided, Row, conditions

U, V = Variable("U", [0, 1]), Variable("V", [0, 1])
u, v = Value(U), Value(V)


def test_the_definitions():
    assert Variance(u, A).meaning is Mean((u - Mean(u, A)) ** 2, A)
    assert Deviation(u, A).meaning is Sqrt(Variance(u, A))
    assert Covariance(u, v, A).meaning is Mean((u - Mean(u, A)) * (v - Mean(v, A)), A)
    assert (Covariance(u, v, A).numbers, Covariance(u, v, A).condition) == ((u, v), A)
    assert {each.condition for each in (Mean(u), Variance(u), Deviation(u), Covariance(u, v))} == {OMEGA}
    assert OUTCOMES is Family("ω", "n")


def test_the_values_of_a_number_do_not_depend_on_an_index():
    ill_formed(Values, "x", "k", u * P(Each("i", OUTCOMES)))


def test_the_measures_of_a_term():
    each = Each("", V)
    term = Mean(u - P(A)) + Sum(each, Variance(u, each)) * P(B)
    assert measures(term) == [Mean(u - P(A)), Variance(u, V.events[0]), Variance(u, V.events[1]), P(B)]
    assert not is_constant(Mean(ONE))


def test_a_denominator_matters_only_under_the_condition():
    u_zero, v_zero, doubtful = U.events[0], V.events[0], Compare("<", 1 / v, ONE)
    assert conditions(Deviation(u)) == () and conditions(Mean(u / x, A)) == (ne(x, 0), P(A) > 0)
    assert conditions(Mean(1 / u, A)) == (eq(P(u_zero & A), 0), P(A) > 0)
    assert conditions(Covariance(1 / u, 1 / v)) == (eq(P(u_zero), 0), eq(P(v_zero), 0))
    assert conditions(Mean(1 / u, doubtful)) == (eq(P(v_zero), 0), eq(P(u_zero & doubtful), 0), P(doubtful) > 0)
    assert conditions(Mean(u - Mean(v, B))) == (P(B) > 0,)
    assert conditions(Row(P(doubtful | A), x)) == (eq(P(v_zero & A), 0),)


def test_a_fact_that_is_provided_needs_no_condition_to_be_possible():
    fact = Provided("<=", Mean(u, A), 1 / x)
    assert (fact.relation, conditions(fact)) == (Mean(u, A) * P(A) <= 1 / x * P(A), (ne(x, 0),))
    assert all(Provided(sign, P(B | A), x).given is A for sign in ("=", "<=", ">="))
    ill_formed(Provided, "<", Mean(u, A), x)
    ill_formed(Provided, "=", At(u, Each("i", OUTCOMES)), x)


def test_facts_as_they_were_typed():
    assert ForEach(eq(P(A), x), U, V).letters == (U, V)
    assert Distributed("Binomial", (), DIE, A, u, x).arguments == (u, x)
