"""A whole table as one statement."""

from terms.formed import A, B, X, ill_formed

from bayes_sym.terms.arithmetic import Num, equation
from bayes_sym.terms.draws import Draw
from bayes_sym.terms.quantities import Prob
from bayes_sym.terms.tabled import Tabled, Uniform, common_scale, uniform

a, b = A.variable, B.variable


def test_a_table_says_its_rows():
    table = Tabled((1, 5, 3, 3, 0, 6, 6, 0), 6, a, b, Draw(a, 2))
    givens = [first & second for first in b.events for second in Draw(a, 2).events]
    assert [row.prob for row in table.rows] == [Prob(event, given) for given in givens for event in a.events]
    assert [row.value for row in table.rows[:3]] == [Num(1, 6), Num(5, 6), Num(1, 2, "0.5")]
    assert Tabled((1, 0, 0), 1, X).parents == ()


def test_a_table_is_full_and_exact():
    for fields in [((1, 1), 2, X), ((0, 0), 0, a), ((0.5, 0.5), 1, a), ((1, 1) * 2, 2, a, a)]:
        ill_formed(Tabled, *fields)


def test_rows_over_their_own_totals():
    table = Tabled((1, 0, 2, 6), 0, a, b)
    assert [4 * table.share(place) for place in range(4)] == [4, 0, 1, 3]
    for weights, scale in [((0, 0, 1, 1), 0), ((1, 1, 1), 0), ((1, 1, 1, 1), -1)]:
        ill_formed(Tabled, weights, scale, a, b)


def test_a_common_scale_unless_it_is_long():
    assert [common_scale(own) for own in ([], [3], [4, 6, 4])] == [1, 3, 12]
    assert common_scale([1, 2**5000]) == 2**5000
    assert common_scale([3**3500, 2**5001 - 1, 5**2250]) == 0


def test_a_scale_goes_before_the_totals():
    assert 4 * Tabled((1, 1), 4, a).share(0) == 1


def test_a_uniform_table():
    assert uniform(X).rows == tuple(equation(Prob(event), Num(1, 3)) for event in X.events)
    for fields in [((1, 2, 0), 3, X), ((1,) * 4, 4, a, b), ((1, 1), 2, X)]:
        ill_formed(Uniform, *fields)
