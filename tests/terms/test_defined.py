"""Quantities that stand for their meaning."""

from terms.formed import A, B

from bayes_sym.terms.arithmetic import Num
from bayes_sym.terms.defined import Arrangements, Odds, all_arrangements, arrangements, odds
from bayes_sym.terms.quantities import P


def test_odds():
    assert odds(P(A | B)) is Odds("odds", P(A | B) / P(~A | B))


def test_arrangements():
    assert all_arrangements(4) is Arrangements("4!", Num(24))
    assert arrangements(5, 2, "P", is_between=True) is Arrangements("5P2", Num(20))
    assert arrangements(5, 2, "A", is_between=False) is Arrangements("A_5^2", Num(20))
