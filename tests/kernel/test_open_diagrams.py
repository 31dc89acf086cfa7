"""The diagrams of comparisons with a wait, and with a count that ends at a random draw."""

from bayes_sym.kernel.diagram import among, diagram
from bayes_sym.terms.arithmetic import ONE, Alias, Num
from bayes_sym.terms.draws import Occurrences, UpTo
from bayes_sym.terms.events import And, Compare, Not, Or, Value, Variable, events
from bayes_sym.terms.waiting import First

(A,) = events("A")


def test_a_comparison_with_a_wait_is_the_denial_of_its_opposite_and_of_nothing_else():
    wait, three = First(A), Num(3)
    shapes = {sign: diagram(Compare(sign, wait, three)) for sign in ("=", "!=", "<", ">=", "<=", ">")}
    assert len(set(shapes.values())) == 6
    for sign, opposite in [("=", "!="), ("<", ">="), ("<=", ">")]:
        assert shapes[sign] is among(Compare(sign, wait, three), 1)
        assert diagram(Not(Compare(sign, wait, three))) is shapes[opposite]
        assert diagram(Compare(sign, Alias("X", wait), three)) is shapes[sign]


def test_a_count_up_to_a_random_draw_is_taken_case_by_case():
    last = Variable("N", [1, 2])
    cases = (And(case, Compare("=", Occurrences(1, end, A), ONE)) for end, case in enumerate(last.events, 1))
    count, wanted = UpTo(Occurrences(1, 2, A), Value(last)), diagram(Or(*cases))
    assert diagram(Compare("=", count, ONE)) is wanted
    assert diagram(Compare("=", ONE, count)) is wanted
