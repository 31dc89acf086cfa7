"""One observation at a time, against conditioning on all of them at once."""

import random
from fractions import Fraction
from unittest.mock import patch

from kernel.built import assert_outcome, network_of, stops_in_time
from kernel.plain import (
    amount,
    chance_of,
    draws_of,
    graph_of,
    random_event,
    random_tables,
    refused,
    rows_of,
    with_trials,
    with_urns,
    world_of,
)

from bayes_sym.kernel.belief import Evidence, hypothesis_variable, predictions, updated
from bayes_sym.kernel.model import Model
from bayes_sym.terms.draws import Draw, Trials, Urn
from bayes_sym.terms.events import OMEGA, And, In, Or, Variable, events
from bayes_sym.terms.quantities import Prob, number
from bayes_sym.terms.statements import Group

BOX, BALL = Variable("Box", ["one", "two", "three"]), Variable("Ball", ["white", "black", "red"])
(ONE, TWO, THREE), (WHITE, BLACK, RED), (A, B, C) = BOX.events, BALL.events, events("A B C")
a, b, c = (event.variable for event in (A, B, C))
PARENTS = {BOX: (), BALL: (BOX,), a: (BOX,), b: (BOX,), c: (a,)}
TRIALS, CONTENTS = Trials(BALL, Group(BOX)), [(2, 1, 0), (1, 2, 2), (1, 1, 2)]
URNS = [Urn(contents, BALL, box) for contents, box in zip(CONTENTS, BOX.events, strict=True)]
BOXES = {
    BOX: ((), [Fraction(n, 6) for n in (1, 2, 3)]),
    BALL: ((BOX,), [Fraction(n, sum(row)) for row in CONTENTS for n in row]),
}
TABLES = {**random_tables(random.Random(1), PARENTS, zeros=False), **BOXES}


def model_of(tables, *more, graph=True):
    graphs = [graph_of({variable: table[0] for variable, table in tables.items()})] * graph
    return Model([*graphs, *rows_of(tables), *more], network_of(tables))


def prior(*drawings, tables=TABLES, graph=True):
    return Evidence(model_of(tables, *drawings, graph=graph), BOX).prior


def draw(index, position=0):
    return Draw(BALL, index).events[position]


def assert_updates(model, world, hypothesis, observations):
    outcome, seen = updated(model, hypothesis, observations), [And(*observations[:at]) for at in range(4)]
    if not chance_of(seen[-1], world):
        return assert_outcome(outcome, "undefined", "evaluation")
    values = [amount(Prob(case, given), {}, world) for given in seen[1:] for case in hypothesis.cases]
    assert_outcome(outcome, "solved", "evaluation", values=tuple(map(number, values)))
    chances = [amount(Prob(event, seen[at]), {}, world) for at, event in enumerate(observations)]
    for wanted in ([0, 2], [1]):
        assert list(predictions(model, hypothesis, observations, wanted)) == [chances[at] for at in wanted]


def test_observations_of_other_variables():
    chance = random.Random(2)
    for _ in range(14):
        tables = random_tables(chance, PARENTS, zeros=chance.random() < 0.3)
        observed = chance.choice([[BALL, a, b], [b, BALL, a], chance.choices(list(PARENTS), k=3)])
        observations = [chance.choice([*v.events * 2, ~v.events[0], random_event(chance, [v, c], 1)]) for v in observed]
        assert_updates(model_of(tables), world_of(tables), chance.choice([BOX, BOX, ~TWO, Or(ONE, A)]), observations)


def test_draws_with_and_without_replacement():
    chance, first = random.Random(3), world_of(BOXES)
    for drawings, world in [([TRIALS], with_trials(first, BALL, 3, [BOX])), (URNS, with_urns(first, 3, URNS))]:
        model = model_of(BOXES, *drawings)
        for _ in range(12):
            order = draws_of(BALL, 3)[:: chance.choice([1, 1, 1, -1])]
            assert_updates(model, world, BOX, [chance.choice([*v.events * 2, ~v.events[1]]) for v in order])
        assert_updates(model, world, BOX, [draw(index, 2) for index in (1, 2, 3)])
        assert_updates(model, world, BOX, [draw(index) for index in (1, 2, 3)])


def test_a_belief_takes_in_each_leaf_once():
    belief = prior().after(A).after(~WHITE).after(B)
    assert belief.shares([~ONE]) == [amount(Prob(~ONE, A & ~WHITE & B), {}, world_of(TABLES))]
    for event in (A, BLACK, B):
        assert belief.after(event) is None
    for event in (C, ONE, A & B, A & Or(B, C), OMEGA, draw(2)):
        assert prior().after(event) is None
    assert prior(graph=False).after(A) is None and prior().after_next(BALL, 1) is None
    shared = {**TABLES, c: ((BOX, a), [Fraction(1, 2)] * 12)}
    assert prior(tables=shared).after(C) is None and prior(tables=shared).after(A)


def test_a_belief_takes_in_the_draws_of_one_variable_in_order():
    for drawings in ([TRIALS], URNS):
        belief = prior(*drawings, Trials(a, Group(BOX)))
        assert belief.after(WHITE).after(draw(2)).after(draw(3, 1)).draws == 3
        assert belief.after(draw(2)) is None and belief.after(B).after(WHITE) is None
        assert all(belief.after(WHITE).after(event) is None for event in (WHITE, draw(3), B, Draw(a, 2).events[0]))
    assert prior(*URNS).after(~WHITE) is None and prior(TRIALS).after(~WHITE)
    assert prior(*URNS).after(WHITE).after(draw(2)).after(draw(3, 1)).after(draw(4)) is None
    assert prior(*URNS).after(WHITE).after(draw(2)).after(draw(3)).shares([ONE]) is None


def test_draws_whose_condition_is_not_just_the_hypothesis_are_left_to_the_evaluator():
    same = {**TABLES, BALL: ((BOX,), [Fraction(1, 3)] * 9), a: ((BOX,), [1, 0] * 3)}
    urn = (1, 1, 1)
    for drawings in [
        [Trials(BALL, Group(BOX, a))],
        [Trials(BALL, Group())],
        [Urn(urn, BALL, ONE), Urn(urn, BALL, ~ONE)],
        [Urn(urn, BALL, box & A) for box in BOX.events],
        [Urn(urn, BALL, ONE & A), Urn(urn, BALL, TWO), Urn(urn, BALL, THREE)],
    ]:
        assert prior(*drawings, tables=same).after_next(BALL, 1) is None
    two = {**BOXES, BOX: ((), (Fraction(1, 2), Fraction(1, 2), 0))}
    belief = prior(*URNS[:2], tables=two)
    assert belief.after_next(BALL, 1) is None and belief.after(WHITE).shares([ONE]) == [Fraction(10, 13)]
    assert Evidence(Model([*list(rows_of(BOXES))[:2], TRIALS], network_of(BOXES)), BOX).prior.after(WHITE) is None


def test_a_run_of_draws_is_not_evaluated_from_its_start_each_time():
    model, observations = model_of(BOXES, TRIALS), [draw(index) for index in (1, 2)]
    wanted = model.distribution.value(Prob(observations[1], WHITE))
    with patch.object(model.distribution, "value", None):
        assert updated(model, BOX, observations).status == "solved"
        assert list(predictions(model, BOX, observations, [1])) == [wanted]


def test_the_variable_of_a_hypothesis():
    assert [hypothesis_variable(hypothesis) for hypothesis in (BOX, In(BOX, (0, 2)), ~A)] == [BOX, BOX, a]
    others = [A & B, Or(A, B), A & Or(B, C), OMEGA, Draw(BALL, 2), Variable("Only", ["it"])]
    others += [A & Or(A, B), Or(A, B) & Or(A, ~B), ~(Or(A, B) & Or(A, ~B))]
    assert [hypothesis_variable(other) for other in others] == [None] * len(others)


def test_no_update_on_what_the_facts_leave_open():
    loose = model_of(TABLES, graph=False)
    refused(updated, loose, BOX, [A, B])
    refused(list, predictions(loose, BOX, [A, B], [1]))
    refused(Evidence, loose, c)
    refused(Evidence, model_of(BOXES, Prob(ONE) > 1), BOX)
    stops_in_time(updated, model_of(BOXES), BOX, [WHITE])
