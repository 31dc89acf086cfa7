"""What may be taken as given, and where it came from."""

import pytest
from built import facts_of
from plain import eq, ne, refused, urn_of
from verdict.given import HALF, A, B, even, witness, x

from bayes_sym.terms.draws import Trials
from bayes_sym.terms.means import Mean
from bayes_sym.terms.quantities import P
from bayes_sym.terms.statements import Group
from bayes_sym.terms.steps import Markov, Whole
from bayes_sym.terms.tabled import Tabled
from bayes_sym.terms.waiting import First
from bayes_sym.verdict.facts import Fact, Facts, Population

TABLE, CONDITIONAL = Tabled((1, 1), 2, A.variable), eq(P(A | B), 1 / x)
LISTED = (Fact(3, (TABLE, x > 0)), Fact(5, (CONDITIONAL, x > 0)), Fact(8, (P(B) > 0, P(~A | B) > 0)))


def test_a_table_stands_for_its_rows():
    facts = Facts(iter(LISTED))
    assert (facts.listed, facts.stated) == (LISTED, (TABLE, x > 0, CONDITIONAL, P(B) > 0, P(~A | B) > 0))
    assert facts.statements == (*TABLE.rows, *facts.stated[1:])
    assert facts.assumable == {*facts.statements, ne(x, 0)}


def test_a_claim_comes_from_the_first_line_that_states_it_or_else_needs_it():
    facts = Facts(LISTED)
    assert [facts.lines_of([claim]) for claim in (TABLE.rows[1], x > 0, ne(x, 0), P(B) > 0)] == [(3,), (3,), (5,), (8,)]
    assert facts.lines_of([P(B) > 0, x > 0, TABLE.rows[0]]) == (3, 8) and facts.conditions[P(B) > 0].line == 5


def test_the_search_cannot_change_the_facts():
    facts = Facts(LISTED)
    refused(setattr, facts, "stated", ())
    for mapping in (facts.source, facts.conditions):
        with pytest.raises(TypeError):
            mapping[x < 0] = LISTED[0]
    assert facts.with_one_more(x < 9).listed == (*LISTED, Fact(0, (x < 9,))) and facts.listed == LISTED


def test_facts_hold_only_where_all_of_them_do():
    facts = Facts([Fact(1, (eq(P(A), HALF), P(A | B) > 0))])
    assert facts.hold_in(even()) is True
    assert facts.hold_in(witness(0, 1, 0, 1)) is facts.hold_in(witness(1, 0, 0, 0)) is False


def test_a_plain_fact():
    assert Fact(1, ())[2:] == ("given", "", None, None, None, ()) and Population(frozenset(), 1).preferred is False


def test_whole_letters_and_facts_about_waits():
    assert facts_of(Whole(x + 1), Whole(x), x > 0).wholes == (x,)
    wait, trials = Mean(First(A)) > 1, Trials(A.variable, Group())
    for drawing in (trials, urn_of((1, 1), A.variable), Markov(0, A.variable)):
        assert facts_of(drawing, wait).has_waits and not facts_of(drawing, x > 0).has_waits
    assert not facts_of(wait).has_waits
