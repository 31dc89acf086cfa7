"""One observation at a time, against conditioning on all of them at once."""

import random
from fractions import Fraction

from built import network_of, undefined
from plain import (
    amount,
    chance_of,
    draws_of,
    graph_of,
    random_event,
    random_tables,
    refused,
    rows_of,
    urn_of,
    with_trials,
    with_urns,
    world_of,
)

from bayes_sym.evaluator.belief import Observed, prior_belief
from bayes_sym.evaluator.model import Model
from bayes_sym.terms.draws import Draw, Trials
from bayes_sym.terms.events import OMEGA, And, In, Or, Variable, events
from bayes_sym.terms.quantities import Prob
from bayes_sym.terms.statements import Group

BOX, BALL = Variable("Box", ["one", "two", "three"]), Variable("Ball", ["white", "black", "red"])
(ONE, TWO, THREE), (WHITE, BLACK, RED), (A, B, C) = BOX.events, BALL.events, events("A B C")
a, b, c = (event.variable for event in (A, B, C))
PARENTS = {BOX: (), BALL: (BOX,), a: (BOX,), b: (BOX,), c: (a,)}
TRIALS, CONTENTS = Trials(BALL, Group(BOX)), [(2, 1, 0), (1, 2, 2), (1, 1, 2)]
URNS = [urn_of(contents, BALL, box) for contents, box in zip(CONTENTS, BOX.events, strict=True)]
BOXES = {
    BOX: ((), [Fraction(n, 6) for n in (1, 2, 3)]),
    BALL: ((BOX,), [Fraction(n, sum(row)) for row in CONTENTS for n in row]),
}
TABLES = {**random_tables(random.Random(1), PARENTS, zeros=False), **BOXES}


def model_of(tables, *more, graph=True):
    graphs = [graph_of({variable: table[0] for variable, table in tables.items()})] * graph
    return Model([*graphs, *rows_of(tables), *more], network_of(tables))


def prior(*drawings, tables=TABLES, graph=True):
    return prior_belief(model_of(tables, *drawings, graph=graph), BOX)


def after(belief, *events, is_next_draw=False):
    for event in events:
        belief = belief and belief.after(Observed(event, belief.observed, is_next_draw))
    return belief


def draw(index, position=0):
    return Draw(BALL, index).events[position]


def assert_updates(model, world, hypothesis, observations):
    """As far as there is a belief, which is how far this returns."""
    belief = prior_belief(model, hypothesis)
    for count, event in enumerate(observations):
        if (belief := after(belief, event)) is None:
            return count
        earlier, seen = And(*observations[:count]), And(*observations[: count + 1])
        if chance_of(seen, world):
            assert belief.shares(hypothesis.cases) == [amount(Prob(case, seen), {}, world) for case in hypothesis.cases]
            assert belief.prediction == amount(Prob(event, earlier), {}, world)
        else:
            undefined(belief.shares, hypothesis.cases)
    return len(observations)


def test_observations_of_other_variables():
    chance, taken = random.Random(2), 0
    for _ in range(14):
        tables = random_tables(chance, PARENTS, zeros=chance.random() < 0.3)
        observed = chance.choice([[BALL, a, b], [b, BALL, a], chance.choices(list(PARENTS), k=3)])
        observations = [chance.choice([*v.events * 2, ~v.events[0], random_event(chance, [v, c], 1)]) for v in observed]
        hypothesis = chance.choice([BOX, BOX, ~TWO, Or(ONE, A)])
        taken += assert_updates(model_of(tables), world_of(tables), hypothesis, observations)
    assert taken > 10


def test_draws_with_and_without_replacement():
    chance, first = random.Random(3), world_of(BOXES)
    for drawings, world in [([TRIALS], with_trials(first, BALL, 3, [BOX])), (URNS, with_urns(first, 3, URNS))]:
        model = model_of(BOXES, *drawings)
        for _ in range(12):
            order = draws_of(BALL, 3)[:: chance.choice([1, 1, 1, -1])]
            assert_updates(model, world, BOX, [chance.choice([*v.events * 2, ~v.events[1]]) for v in order])
        for positions in ((2, 2, 2), (0, 0, 0), (1, 0, 2)):
            assert assert_updates(model, world, BOX, list(map(draw, (1, 2, 3), positions))) == 3


def test_a_belief_takes_in_each_leaf_once():
    belief = after(prior(), A, ~WHITE, B)
    assert belief.shares([~ONE]) == [amount(Prob(~ONE, A & ~WHITE & B), {}, world_of(TABLES))]
    for event in (A, BLACK, B):
        assert after(belief, event) is None
    for event in (C, ONE, A & B, A & Or(B, C), OMEGA, draw(2)):
        assert after(prior(), event) is None
    assert after(prior(graph=False), A) is None and after(prior(), WHITE, is_next_draw=True) is None
    shared = {**TABLES, c: ((BOX, a), [Fraction(1, 2)] * 12)}
    assert after(prior(tables=shared), C) is None and after(prior(tables=shared), A)


def test_a_belief_goes_on_only_from_its_own_observations():
    assert prior().after(Observed(A, Observed(B, None))) is None
    assert after(prior(), B).after(Observed(A, None)) is None and prior().after(Observed(A, None))


def test_a_belief_takes_in_the_draws_of_one_variable_in_order():
    for drawings in ([TRIALS], URNS):
        belief = prior(*drawings, Trials(a, Group(BOX)))
        numbered, unnumbered = (
            after(belief, WHITE, draw(2), draw(3, 1)),
            after(belief, WHITE, WHITE, BLACK, is_next_draw=True),
        )
        assert numbered.observed.event is draw(3, 1) and numbered.observed.earlier.event is draw(2)
        assert numbered.draws == 3 and numbered.shares(BOX.events) == unnumbered.shares(BOX.events)
        assert after(belief, draw(2)) is after(belief, B, WHITE) is after(belief, draw(2), is_next_draw=True) is None
        assert all(after(belief, WHITE, event) is None for event in (WHITE, draw(3), B, Draw(a, 2).events[0]))
    assert after(prior(*URNS), ~WHITE) is None and after(prior(TRIALS), ~WHITE)
    assert after(prior(*URNS), WHITE, draw(2), draw(3, 1), draw(4)) is None
    undefined(after(prior(*URNS), WHITE, draw(2), draw(3)).shares, [ONE])


def test_draws_whose_condition_is_not_just_the_hypothesis_are_left_to_the_evaluator():
    same = {**TABLES, BALL: ((BOX,), [Fraction(1, 3)] * 9), a: ((BOX,), [1, 0] * 3)}
    urn = (1, 1, 1)
    for drawings in [
        [Trials(BALL, Group(BOX, a))],
        [Trials(BALL, Group())],
        [urn_of(urn, BALL, ONE), urn_of(urn, BALL, ~ONE)],
        [urn_of(urn, BALL, box & A) for box in BOX.events],
        [urn_of(urn, BALL, ONE & A), urn_of(urn, BALL, TWO), urn_of(urn, BALL, THREE)],
    ]:
        assert after(prior(*drawings, tables=same), WHITE, is_next_draw=True) is None
    two = {**BOXES, BOX: ((), (Fraction(1, 2), Fraction(1, 2), 0))}
    belief = prior(*URNS[:2], tables=two)
    assert after(belief, WHITE).shares([ONE]) == [Fraction(10, 13)]
    assert after(prior_belief(Model([*list(rows_of(BOXES))[:2], TRIALS], network_of(BOXES)), BOX), WHITE) is None


def test_the_variable_of_a_hypothesis():
    model = model_of(TABLES, TRIALS)
    assert [prior_belief(model, each).likelihoods.hypothesis for each in (BOX, In(BOX, (0, 2)), ~A)] == [BOX, BOX, a]
    assert prior_belief(model, BOX).shares(BOX.events) == BOXES[BOX][1]
    others = [A & B, Or(A, B), A & Or(B, C), OMEGA, Draw(BALL, 2), Variable("Only", ["it"])]
    others += [A & Or(A, B), Or(A, B) & Or(A, ~B), ~(Or(A, B) & Or(A, ~B))]
    assert [prior_belief(model, other) for other in others] == [None] * len(others)


def test_no_belief_about_what_the_facts_leave_open():
    refused(prior_belief, model_of(TABLES, graph=False), c)
    refused(prior_belief, model_of(BOXES, Prob(ONE) > 1), BOX)
