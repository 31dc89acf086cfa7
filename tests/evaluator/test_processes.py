"""How trials, urns and chains start and move, and the statements that are none of them."""

from unittest.mock import patch

import pytest
from plain import eq, refused, urn_of

from bayes_sym.evaluator import processes
from bayes_sym.evaluator.processes import MissingRow, Move, Process, Reaction, completed, process_of
from bayes_sym.evaluator.schemes import Scheme
from bayes_sym.evaluator.translation import Translation
from bayes_sym.terms.arithmetic import ONE, Add, Neg, Num, Parameter
from bayes_sym.terms.draws import Draw, Trials, WholeSeries
from bayes_sym.terms.events import OMEGA, And, Compare, Not, Or, Value, Variable, events
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.terms.statements import Group, Independence
from bayes_sym.terms.steps import ChainStep, Markov, TransitionEntry
from bayes_sym.terms.waiting import First

DIE, (A, B, C), p = Variable("Die", [1, 2, 3]), events("A B C"), Parameter("p")
(X, Y, Z), (a, b, c), HALF = DIE.events, (own.variable for own in (A, B, C)), Num(1, 2)
START, MARKOV = ChainStep(DIE, "", 0), Markov(0, DIE)
TRIALS = [Trials(a, Group()), Trials(b, Group())]


def apart(*groups, given=OMEGA, each=()):
    return WholeSeries(Independence(given, Group(*each), *(Group(*group) for group in groups)))


def moves(process, place, left, *told_apart, is_final=False):
    """`left` is what each outcome leaves."""
    translation = Translation(process.series, process.first)
    for event in told_apart:
        translation.wait(First(event))
    found = list(process.moves(place, lambda at: Reaction(left[at], is_final), translation))
    return [move._replace(reaction=move.reaction.left) for move in found]


def test_trials_stay_in_their_case():
    trials = Trials(DIE, Group(C))
    process = process_of(P(X & C), [*TRIALS, trials, P(C) > 0])
    assert (process.series, process.first, process.used, process.cases) == ((DIE,), 1, [trials], [(C, C), (~C, ~C)])
    assert moves(process, C, "xyx") == [Move(Prob(~Y, C), "x", C, ~Y), Move(Prob(Y, C), "y", C, Y)]
    assert moves(process, C, "xxx") == [Move(ONE, "x", C, OMEGA)]
    assert [process.is_cause(event) for event in (C, X, C & Draw(DIE, 2).events[0])] == [True, False, False]
    with pytest.raises(NotImplementedError):
        Process().moves(None, None, None)


def test_independent_series_are_drawn_side_by_side():
    statement = apart([a], [c], [b])
    process = process_of(P(A & B), [*TRIALS, P(A) > 0, statement])
    assert (process.series, process.used) == ((a, b), [*TRIALS, statement])
    for left, seen in [
        ("xyyy", [And(A, B), Not(And(A, B))]),
        ("xyxy", [B, ~B]),
        ("xyyx", [Or(A & B, ~A & ~B), Or(A & ~B, ~A & B)]),
    ]:
        assert [(move.weight, move.seen) for move in moves(process, OMEGA, left)] == [(P(own), own) for own in seen]
    for wrong in (
        statement.independence,
        apart([a, b], [c]),
        apart([a], [c]),
        apart([a], [a]),
        apart([a], [b], given=C),
        apart([a], [b], each=[c]),
    ):
        refused(process_of, P(A & B), [*TRIALS, wrong])
    refused(process_of, P(A & B), [TRIALS[0], Trials(b, Group(c)), statement])
    with patch.object(processes, "MOST_OUTCOMES", 4):
        assert process_of(P(A & B), [*TRIALS, statement]).series == (a, b)
        refused(process_of, P(A & X), [*TRIALS, Trials(DIE, Group()), apart([a], [DIE])])


def test_an_urn_gives_up_its_balls():
    urns = [urn_of((0, 1, 2), DIE, C), urn_of((2, 0, 1), DIE, ~C)]
    process, first, second = process_of(P(X), urns), Scheme((0, 1, 2), -1), Scheme((2, 0, 1), -1)
    assert (process.series, process.used, process.cases) == ((DIE,), urns, [(C, first), (~C, second)])
    assert moves(process, first, "xyz", Z) == [
        Move(Num(1, 3), "y", first.after(1), ~Z),
        Move(Num(2, 3), "z", first.after(2), Z),
    ]
    assert moves(process, first, "xyz", X) == [Move(Num(3, 3), "y", first.after(1), ~X)]
    size = Variable("Size", [1, 2])
    counted = [urn_of((Value(size), 1, 1), DIE, case) for case in size.events]
    for wrong in (urns[:1], [*urns, urn_of((1, 1, 1), DIE, C)], [urn_of((0, 0, 0), DIE)], counted):
        refused(process_of, P(X), wrong)


def test_a_chain_moves_by_its_rows():
    entries = [TransitionEntry(0, 1, DIE, HALF), TransitionEntry(0, 2, DIE, HALF), TransitionEntry(1, 0, DIE, HALF)]
    process = process_of(P(START.next.events[0]), [*entries, TransitionEntry(0, 0, a, ONE), MARKOV])
    assert (process.series, process.first, process.used) == ((DIE,), 0, [MARKOV, *entries])
    assert moves(process, 0, "xyz") == [Move(HALF, "x", 1, Y), Move(HALF, "x", 2, Z)]
    assert moves(process, 2, "xyz", is_final=True) == [Move(ONE, "z", None, OMEGA)]
    for place in (1, 2):
        with pytest.raises(MissingRow, match="row") as caught:
            moves(process, place, "xyz")
        assert caught.value.value is caught.value.args[1] is DIE.events[place]
    waiting = Compare("=", First(START.events[0]), ONE)
    assert all(map(process.is_cause, (C, START.events[0])))
    assert not any(map(process.is_cause, (START.next.events[0], waiting)))


def test_a_chain_starts_only_where_the_facts_let_it():
    first, second, third = START.events
    known = [eq(P(third), HALF), eq(P(first), HALF)]
    process = process_of(P(first), [MARKOV, eq(P(second), 0), *known])
    assert (process.cases, process.used) == ([(first, 0), (third, 2)], [MARKOV, *known])
    for other in (P(START.next.events[0]), P(first | C), P(~second)):
        for fact in (eq(other, HALF), eq(P(first), p)):
            process = process_of(P(first), [MARKOV, fact, eq(P(second), HALF)])
            assert (process.cases, process.used) == ([(first, 0), (second, 1), (third, 2)], [MARKOV])


def test_what_is_left_of_a_row():
    tenth, rest = Num(1, 10, "0.1"), Add(ONE, Neg(p), Neg(HALF))
    for row in ({0: HALF, 2: HALF}, {1: ONE}, {0: p, 1: 1 - p}):
        assert completed(row, 3) == (row, None)
    assert completed({0: HALF, 2: tenth}, 3) == ({0: HALF, 2: tenth, 1: Num(2, 5, "0.4")}, None)
    assert completed({0: p, 1: HALF}, 3) == ({0: p, 1: HALF, 2: rest}, None)
    assert completed({0: Num(1, 4)}, 3) == ({0: Num(1, 4)}, Num(3, 4))


def test_there_is_one_process():
    urn, other = urn_of((1, 1), a), urn_of((1, 1), b)
    for statements in (
        [],
        [TRIALS[0], urn],
        [TRIALS[0], other, apart([a], [b])],
        [urn_of((1, 1), a, C), urn_of((1, 1), b, ~C)],
        [Markov(0, a), Markov(0, b)],
        [TRIALS[0], Trials(a, Group()), apart([a], [a])],
    ):
        refused(process_of, P(A & B), statements)
