"""A whole table as one statement."""

from terms.formed import A, B, X, ill_formed

from bayes_sym.terms.arithmetic import Num
from bayes_sym.terms.draws import Draw
from bayes_sym.terms.quantities import Prob
from bayes_sym.terms.tabled import Tabled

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
