"""An outcome by evaluation needs facts that hold in the network and leave no other distribution."""

import random
from fractions import Fraction
from itertools import islice

from built import network_of, undefined
from plain import (
    amount,
    chance_of,
    eq,
    graph_of,
    outcomes_of,
    random_event,
    random_parents,
    random_row,
    random_tables,
    refused,
    rows_of,
    urn_of,
    world_of,
)

from bayes_sym.evaluator.distribution import Points
from bayes_sym.evaluator.model import Model, whole_variable
from bayes_sym.evaluator.reals import square_root
from bayes_sym.terms.arithmetic import Div, Num, Parameter, Root, Sqrt, number
from bayes_sym.terms.draws import Draw, Occurrences, Trials, WholeSeries
from bayes_sym.terms.events import OMEGA, And, Compare, Count, Each, In, Or, Value, Variable, events, variables
from bayes_sym.terms.means import Covariance, Deviation, Mean
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.terms.statements import Group, Independence
from bayes_sym.terms.tabled import Tabled
from bayes_sym.terms.waiting import First

A, B, C, D = events("A B C D")
a, b, c, d = (event.variable for event in (A, B, C, D))
BOX, p, HALF = Variable("Box", ["one", "two", "three"]), Parameter("p"), Num(1, 2)
ONE, TWO, THREE = BOX.events
A2, B2 = (Draw(variable, 2).events[0] for variable in (a, b))


def even(parents):
    """Tables in which every statement of independence is true, so that only what the facts give can matter."""
    return {v: (above, [Fraction(1, len(v.values))] * len(outcomes_of([*above, v]))) for v, above in parents.items()}


def modelled(parents, *more):
    return Model([*rows_of(even(parents)), *more], network_of(even(parents), {p: Fraction(1, 2)}))


def stated(each, *groups, given=OMEGA):
    return Independence(given, Group(*each), *(Group(*group) for group in groups))


def test_a_model_that_the_facts_fix_has_the_enumerated_values():
    chance = random.Random(1)
    for _ in range(15):
        parents = random_parents(chance, chance.sample([a, b, c, BOX], 4))
        tables = random_tables(chance, parents)
        model, world = Model([graph_of(parents), *rows_of(tables)], network_of(tables)), world_of(tables)
        given = random_event(chance, list(parents), 1)
        task = [Prob(event, given) for event in (*BOX.events, random_event(chance, list(parents)))]
        for prob in task:
            try:
                wanted = number(amount(prob, {}, world))
            except ZeroDivisionError:
                undefined(model.value, prob)
            else:
                assert model.value(prob) is wanted


def test_an_entry_left_open_leaves_its_variable_and_all_below_it_open():
    chance = random.Random(2)
    for _ in range(15):
        parents = random_parents(chance, chance.sample([a, b, c, BOX], 4))
        tables = random_tables(chance, parents, zeros=False)
        rows = list(rows_of(tables))
        loose = set(variables(rows.pop(chance.randrange(len(rows))).prob.event))
        model = Model([graph_of(parents), *rows], network_of(tables))
        for variable, above in parents.items():
            loose |= {variable} if loose & set(above) else set()
            assert model.fixes([variable]) == (variable not in loose)


def test_the_facts_that_give_a_row():
    def fixes(entries, *facts):
        return Model(facts, network_of({BOX: ((), entries, 4)}, {p: Fraction(1, 2)})).fixes([BOX])

    quarter = eq(P(THREE), Num(1, 4))
    assert fixes((2, 1, 1), eq(P(ONE), 1 - HALF), quarter) and fixes((0, 4, 0), eq(P(TWO), 1))
    assert fixes((2, 1, 1), Tabled((2, 1, 1), 4, BOX)) and fixes((2, 1, 1), urn_of((2, 1, 1), BOX, OMEGA))
    for other in (eq(P(ONE), p), eq(P(~THREE), Num(3, 4)), P(ONE) >= HALF, eq(P(ONE), 1), eq(P(ONE | ~TWO), Num(2, 3))):
        assert not fixes((2, 1, 1), other, quarter)
    assert not fixes((2, 1, 1), Tabled((1, 2, 1), 4, BOX))
    tables = {a: ((), (1, 1), 2), BOX: ((a,), (1, 0, 0, 0, 0, 1))}
    facts = [eq(P(A), HALF), eq(P(ONE | A), 1), eq(P(THREE | ~A), 1)]
    assert Model(facts, network_of(tables)).fixes([BOX])
    for other in (eq(P(ONE | ~A), 0), eq(P(THREE), HALF), Tabled((1, 0, 1), 2, BOX)):
        assert not Model([*facts[:2], other], network_of(tables)).fixes([BOX])
    loose = network_of(even({a: (), b: (a,), c: ()}))
    for given in (OMEGA, A & Or(A, C) & Or(~A, C)):
        assert not Model([eq(P(A), HALF), urn_of((1, 1), b, given), urn_of((1, 1), b, ~A)], loose).fixes([b])


def test_a_graph_gives_the_factorisation_as_far_as_it_agrees():
    chain = {a: (), b: (a,), c: (b,), d: (c,)}
    assert modelled(chain).fixes([b]) and not modelled(chain).fixes([c])
    assert modelled(chain, graph_of(chain)).fixes([d])
    for parents in ({a: (), b: (a,), c: (b,)}, {**chain, d: (a, c)}):
        assert modelled(chain, graph_of(parents)).fixes([c]) and not modelled(chain, graph_of(parents)).fixes([d])
    # Here a descends from c, so the graph does not make c independent of it.
    assert not modelled(chain, graph_of({b: (), c: (b,), a: (c,)})).fixes([c])


def test_independence_gives_the_factorisation_of_its_members():
    fork, flat = {a: (), b: (a,), c: (a,)}, dict.fromkeys([a, b, c], ())
    assert modelled(fork, stated([A], [B], [c])).fixes([b, c])
    assert modelled({**fork, d: (a, b)}, stated([a], [b, d], [c])).fixes([c, d])
    assert modelled(flat, stated([], [A], [B], [C])).fixes([a, b, c])
    assert modelled(flat, stated([], [A], [B]), stated([], [A, B], [C])).fixes([a, b])
    for parents, statement in [
        (fork, stated([], [B], [C])),
        (fork, stated([], [B], [C], given=A)),
        (fork, stated([A], [B], [C], given=A)),
        (fork, stated([A], [B], [Or(A, C)])),
        (flat, stated([], [A], [B], [C], given=Or(A, B) & ~A & ~B)),
        (flat, stated([], [A, B], [C])),
        (flat, stated([], [B], [C])),
        (flat, stated([A], [B], [C])),
        ({**fork, d: (a,)}, stated([a], [b, d], [c])),
        ({BOX: (), b: (BOX,), c: (BOX,)}, stated([ONE], [B], [C])),
        ({BOX: (), b: ()}, stated([], [ONE], [B])),
    ]:
        assert not modelled(parents, statement).fixes(list(parents))
    members = [Draw(BOX, 1), ~A, ONE, A & B, A & Or(B, C), OMEGA, In(a, (0, 1))]
    assert list(map(whole_variable, members)) == [BOX, a, None, None, None, None, None]


def test_the_basis_is_the_facts_that_are_needed():
    fork, table = {a: (), b: (a,), c: (a,), d: ()}, Tabled((1, 1), 2, a)
    rows, apart = list(rows_of(even(fork)))[1:], stated([A], [B], [C])
    facts = [*rows, table, P(A) > 0, stated([], [A], [D]), apart, graph_of(fork), Trials(b, Group(a))]
    model = Model(facts, network_of({**even(fork), a: ((), (1, 1), 2)}))
    assert model.basis([b]) == [table, *rows[:2]]
    assert model.basis([c, b]) == [apart, table, *rows[:4]]
    assert model.basis([Draw(b, 2)]) == [facts[-1], table, *rows[:2]]
    urn = urn_of((1, 1), a, OMEGA)
    assert set(Model([urn], model.network).basis([a])) == {urn}
    assert model.basis([BOX]) is None and not model.fixes([a, BOX])


def test_later_draws_are_fixed_only_along_with_their_condition():
    parents = {BOX: (), b: (BOX,), c: (b,)}
    graph, urns = graph_of(parents), [urn_of((n, n), b, box) for n, box in enumerate(BOX.events, 1)]
    for drawings, wanted in [([Trials(b, Group(BOX))], Num(1, 4)), (urns, Num(11, 90))]:
        model = modelled(parents, graph, *drawings)
        assert (model.value(P(B & B2)), model.value(P(B2 | ONE))) == (wanted, HALF) and model.drawings == drawings
        assert model.fixes([c]) and not model.fixes([B2, c]) and not model.fixes([Draw(c, 2)])
    for drawings in ([], urns[:2], [urns[0], urn_of((1, 1), b, ~ONE)], [Trials(b, Group(ONE))]):
        assert not modelled(parents, graph, *drawings).fixes([B2])
    assert not modelled(parents, graph, *urns[:2], urn_of((1, 2), b, THREE)).fixes([B2])
    tables = {BOX: ((), (Fraction(1, 2), Fraction(1, 2), 0)), b: ((BOX,), (1, 0) * 3)}
    assert Model([*rows_of(tables), urn_of((2, 0), b, ONE), urn_of((3, 0), b, TWO)], network_of(tables)).fixes([B2])
    assert not Model([*rows_of(tables), urn_of((2, 0), b, ONE)], network_of(tables)).fixes([B2])


def test_the_condition_of_the_draws_must_be_fixed_too():
    flat = {a: (), b: ()}
    assert modelled(flat, Trials(b, Group(a)), stated([], [A], [B])).fixes([B2])
    assert modelled(flat, Trials(b, Group(a))).fixes([b]) and not modelled(flat, Trials(b, Group(a))).fixes([B2])


def test_nothing_relates_the_later_draws_of_two_variables():
    for drawings in ([Trials(a, Group()), Trials(b, Group(a))], [Trials(a, Group(b)), Trials(b, Group(a))]):
        model = modelled({a: (), b: (a,)}, *drawings)
        assert model.fixes([A2]) and model.fixes([B2]) and not model.fixes([A2 & B2])


def test_each_variable_s_draws_have_their_own_condition():
    model = modelled({a: (), b: (a,), c: (a, b)}, Trials(a, Group()), Trials(b, Group(c)))
    assert model.fixes([B2, c]) and not model.fixes([A2, c])


def test_nothing_is_evaluated_that_is_open_or_from_a_broken_model():
    model, broken = modelled({a: (), b: ()}), modelled({a: ()}, P(A) > HALF)
    model.require([P(A), 1 + P(A) > 0])
    for unfit, quantity in [(model, P(A & B)), (model, p * P(A)), (model, Sqrt(P(A))), (model, Root((1, 0), 0))]:
        refused(unfit.require, [P(A), quantity])
    refused(broken.require, [P(A)])
    root = square_root(Fraction(1, 2))
    refused(Model, [], network_of({a: ((), (root, 1 - root))}))
    refused(Model, [], Points([(1, {})], {}))


def test_a_value_rests_on_the_true_facts():
    model = modelled({a: (), b: ()}, P(A & B) > HALF, P(A) > HALF)
    assert model.broken == [P(A & B) > HALF, P(A) > HALF] and model.value(1 + P(A)) is Num(3, 2)
    for quantity in (P(A & B), p, Sqrt(P(A))):
        refused(model.value, quantity)


def test_a_deviation_is_the_root_of_a_rational():
    spread, size = Variable("S", [1, 2, 4]), Value(Variable("T", [0, 3]))
    model = modelled({spread: (), size.variable: ()})
    assert model.can_evaluate([Deviation(size)]) and not model.can_evaluate([2 * Deviation(size)])
    assert (model.value(Deviation(size)), model.value(Deviation(Value(spread)))) == (Num(3, 2), Sqrt(Num(14, 9)))


def test_a_count_of_the_first_draw_alone():
    assert modelled({a: ()}).value(Mean(Occurrences(1, 1, A) * 3)) is Num(3, 2)


def refilled(chance, tables, rows, zeros):
    found = {variable: (above, list(entries)) for variable, (above, entries) in tables.items()}
    for variable, start in rows:
        found[variable][1][start : start + len(variable.values)] = random_row(chance, len(variable.values), zeros)
    return found


def test_a_missing_row_that_is_not_open_changes_nothing():
    chance, spared = random.Random(3), 0
    for _ in range(60):
        parents = random_parents(chance, chance.sample([a, b, c, BOX], 4))
        tables = random_tables(chance, parents)
        every = [(v, start) for v, (_, entries) in tables.items() for start in range(0, len(entries), len(v.values))]
        missing, facts = chance.sample(every, 2), rows_of(tables)
        stated = [fact for v, start in every for fact in islice(facts, len(v.values) - 1) if (v, start) not in missing]
        tables = refilled(chance, tables, missing, zeros=False)
        model, seen = (
            Model([graph_of(parents), *stated], network_of(tables)),
            chance.choice([A, ~B, ONE, ~ONE, A & TWO]),
        )
        given = chance.choice([OMEGA, seen, seen, random_event(chance, list(parents), 1)])
        prob = Prob(random_event(chance, list(parents), 1), given)
        assert {(row.variable, row.start) for v in parents for row in model.blank_rows(v)} == set(missing)
        needless = set(missing) - {(row.variable, row.start) for row in model.open_rows(prob)}
        assert model.fixes([prob]) == (len(needless) == 2)
        spared += len(needless)
        for _ in range(3):
            one = refilled(chance, tables, missing, zeros=True)
            worlds = world_of(one), world_of(refilled(chance, one, sorted(needless, key=every.index), zeros=False))
            if chance_of(given, worlds[0]):
                assert amount(prob, {}, worlds[0]) == amount(prob, {}, worlds[1])
    assert spared > 40


def test_which_missing_rows_are_open():
    parents = {BOX: (), a: (BOX,), b: (a,)}
    rows = [row for row in rows_of(even(parents)) if row.prob.given is not And(THREE) and row.prob.event is not TWO]
    model, first, last = Model([graph_of(parents), *rows], network_of(even(parents))), (BOX, 0, (1, 2)), (a, 4, (0, 1))
    assert model.open_rows(P(B)) == model.open_rows(Prob(B, ~ONE)) == [first, last]
    assert model.open_rows(Prob(B, TWO)) == model.open_rows(Prob(B, A)) == []
    assert model.open_rows(P(TWO & B)) == model.open_rows(Prob(Each("", BOX))) == [first]
    assert model.open_rows(Prob(B, THREE)) == [last]
    assert model.open_rows(Mean(Count(B & TWO), OMEGA)) == [first, last]
    assert model.fixes([P(B | A) + P(B | TWO) > 0]) and not model.fixes([P(B | A) + P(B)])
    assert not model.fixes([P(B | A), stated([], [B], [BOX], given=A)])
    divided = Compare("=", Div(Num(1), Count(B)), Num(1))
    for other in (P(C), P(A2), Prob(B, Each("", BOX)), Prob(divided, A), Mean(P(B) * Count(B), A)):
        assert model.open_rows(other) is None
    lopsided = network_of(even(parents) | {BOX: ((), (1, 2, 0), 3)})
    assert Model([graph_of(parents), *rows], lopsided).open_rows(Prob(B, A)) is None


def test_nothing_is_open_in_a_row_that_has_nothing_left():
    model = Model([eq(P(TWO), 1)], network_of({BOX: ((), (0, 1, 0), 1)}))
    assert model.blank_rows(BOX) == [] and model.value(P(ONE)) is Num(0)


def test_later_draws_are_not_linear_in_a_row():
    model = Model([Trials(a, Group())], network_of(even({a: ()})))
    assert model.open_rows(P(A)) == [(a, 0, (0, 1))] and model.open_rows(P(A & A2)) is None


def test_each_measure_of_a_term_may_be_fixed_in_its_own_way():
    parents = {a: (), b: (a,), c: ()}
    rows = [row for row in rows_of(even(parents)) if row.prob.event is not A]
    model = Model([graph_of(parents), Trials(c, Group()), *rows], network_of(even(parents)))
    assert model.fixes([P(Draw(c, 2).events[0]) + P(B | A)])
    assert model.open_rows(Covariance(P(A) * Count(B), Count(B), A)) is None


def test_a_wait_is_more_than_the_tables_fix():
    model = modelled({a: ()}, Trials(a, Group()))
    assert model.fixes([P(A)]) and not model.fixes([P(A), Mean(First(A))])


def test_a_whole_table_has_no_blank_row():
    model = Model([Tabled((1, 1), 2, a)], network_of({a: ((), (1, 1), 2)}))
    assert len(model.blank_rows(a)) == 0 and model.open_rows(P(A)) == []


def test_a_true_fact_that_is_no_row_is_no_part_of_the_basis():
    chain = {a: (), b: (a,)}
    assert modelled(chain, eq(P(B), HALF), urn_of((1, 1), b)).basis([b]) == list(rows_of(even(chain)))


def test_each_urn_gives_its_own_row():
    network = network_of({a: ((), (1, 1), 2), b: ((a,), (1, 3, 2, 2), 4)})
    urns = [urn_of((1, 3), b, A), urn_of((1, 1), b, ~A)]
    assert Model([eq(P(A), HALF), *urns], network).value(P(B)) is Num(3, 8)
    assert [Model([urn], network).blank_rows(b) for urn in urns] == [[(b, 2, (0, 1))], [(b, 0, (0, 1))]]


def test_an_urn_that_is_false_in_one_case_says_nothing_of_another():
    parents, false = {BOX: (), b: (BOX,)}, urn_of((2, 2), b, ~TWO)
    urns = [urn_of((1, 1), b, ONE), urn_of((1, 1), b, TWO), false]
    assert modelled(parents, *urns).broken == [false] and not modelled(parents, *urns).fixes([B2])
    assert Model(urns, network_of(even(parents))).blank_rows(b) == [(b, 4, (0, 1))]


def test_later_draws_go_with_nothing_but_their_condition():
    model = modelled({a: (), b: (a,)}, Trials(b, Group()))
    assert model.fixes([B2]) and not model.fixes([B2, a])


def test_whole_series_may_be_said_to_be_independent():
    flat, drawings, apart = {a: (), b: ()}, [Trials(a, Group()), Trials(b, Group())], stated([], [a], [b])
    assert modelled(flat, *drawings, WholeSeries(apart)).value(P(A2 & B2)) is Num(1, 4)
    assert not modelled(flat, *drawings, apart).fixes([A2 & B2])
    assert not modelled(flat, *drawings, WholeSeries(stated([], [A], [b]))).fixes([A2 & B2])
    assert modelled(flat, drawings[0], urn_of((1, 1), b, others=[a])).value(P(A2 & B & B2)) is Num(0)


def test_urns_give_the_factorisation_if_each_is_the_same_whatever_came_before():
    parents, apart = {c: (), a: (), b: (c,)}, stated([], [C], [A])
    urns = [urn_of((1, 1), b, case, others=[a, c]) for case in (C, ~C)]
    assert {apart, *urns} <= set(modelled(parents, apart, *urns).basis([a, b]))
    for fewer in (urns[:1], [urns[0], urn_of((1, 1), b, ~C, others=[c])]):
        assert not modelled(parents, apart, *fewer).fixes([a, b])
    assert not modelled(parents | {b: (a,)}, apart, *urns).fixes([b, c])


def test_a_later_draw_that_is_a_node_has_its_table_from_the_way_of_drawing():
    second = Draw(b, 2)
    parents = {b: (), second: (b,), c: (second,)}
    assert Model([Trials(b, Group())], network_of(even(parents))).blank_rows(second) == []
    assert not modelled(parents, Trials(b, Group(c))).fixes([c])


def test_an_urn_in_letters_gives_no_row():
    assert not Model([urn_of((p, 1), a)], network_of(even({a: ()}), {p: 1})).fixes([a])


def test_one_urn_gives_several_rows_if_it_is_the_same_whatever_the_causes_do():
    parents, first = {BOX: (), b: (BOX,)}, urn_of((1, 1), b, ONE)
    assert modelled(parents, first, urn_of((2, 2), b, ~ONE, others=[BOX])).value(P(B & B2 | TWO)) is Num(1, 6)


def test_nothing_is_said_of_two_series_in_one_group():
    drawings = [Trials(a, Group()), Trials(b, Group(a)), WholeSeries(stated([], [a, b], [c]))]
    assert not modelled({a: (), b: (a,), c: ()}, *drawings).fixes([A2 & B2])
