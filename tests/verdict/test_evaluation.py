"""An outcome by evaluation needs facts that hold in the network and leave no other distribution."""

import random
from fractions import Fraction
from functools import partial
from unittest.mock import patch

from built import assert_outcome, facts_of, network_of, stops_in_time
from plain import (
    amount,
    chance_of,
    eq,
    graph_of,
    random_event,
    random_parents,
    random_tables,
    refused,
    rows_of,
    urn_of,
    world_of,
)

from bayes_sym.conversion import as_quantity
from bayes_sym.evaluator.belief import Observed, prior_belief
from bayes_sym.evaluator.distribution import Points
from bayes_sym.terms.arithmetic import Add, Div, Num, Parameter, Sqrt, number
from bayes_sym.terms.draws import Draw, Trials
from bayes_sym.terms.events import OMEGA, And, Compare, Count, Each, Or, Variable, events
from bayes_sym.terms.quantities import P, Prob
from bayes_sym.terms.random_numbers import Tabulated
from bayes_sym.terms.statements import Group, Row, possible
from bayes_sym.verdict.certify import certify
from bayes_sym.verdict.evaluation import false_fact, stages_of
from bayes_sym.verdict.evidence import Evaluation, Formula
from bayes_sym.verdict.tasks import Ask, Latest, Prove, Update, quantities_of

A, B, C = events("A B C")
a, b, c = (event.variable for event in (A, B, C))
BOX, p, HALF = Variable("Box", ["one", "two", "three"]), Parameter("p"), Num(1, 2)
EVEN, HALVES = network_of({a: ((), (1, 1), 2), b: ((), (1, 1), 2)}, {p: 1}), [eq(P(A), HALF), eq(P(B), HALF)]
FORK = random_tables(random.Random(1), {BOX: (), a: (BOX,), b: (BOX,)}, zeros=False)


def stating(tables, *more):
    return facts_of(graph_of({variable: table[0] for variable, table in tables.items()}), *rows_of(tables), *more)


def evaluated(question, *facts, network=EVEN):
    return certify(facts_of(*facts), question, Evaluation(network))


def test_values_and_updates_against_enumeration():
    chance, statuses = random.Random(1), []
    for _ in range(15):
        parents = chance.choice(
            [random_parents(chance, chance.sample([a, b, c, BOX], 4)), {BOX: (), a: (BOX,), b: (BOX,), c: (a,)}]
        )
        tables = random_tables(chance, parents)
        facts, evidence, world = stating(tables), Evaluation(network_of(tables)), world_of(tables)
        seen = (chance.choice([A, ~A]), chance.choice([B, C, random_event(chance, list(parents), 1)]))
        given = And(*seen)
        for question in (
            Ask(Prob(Each("", BOX), given)),
            Ask(1 - Prob(Each("", BOX), given)),
            Update(BOX, seen),
            Update(Or(A, C), seen),
        ):
            statuses.append((outcome := certify(facts, question, evidence)).status)
            if chance_of(given, world):
                values = tuple(number(amount(each, {}, world)) for each in quantities_of(question))
                assert_outcome(outcome, "solved", "evaluation", values=values)
                assert outcome.model.network is evidence.network
            else:
                assert_outcome(outcome, "undefined", "evaluation")
                assert amount(outcome.failing.left, {}, world) == 0
    assert 3 < statuses.count("undefined") < 40


def test_the_condition_that_fails_is_named():
    sure = partial(evaluated, network=network_of({a: ((), (1, 0))}))
    for question in (Ask(P(A | A) / P(A | ~A)), Ask(P(a | ~A)), Prove((P(A | A) > 0, P(A | ~A) > 0))):
        assert_outcome(sure(question, eq(P(A), 1)), "undefined", "evaluation", failing=P(~A) > 0)
    assert sure(Update(A, (~A, A)), eq(P(A), 1)).failing is (P(~A & A) > 0)


def test_no_outcome_for_what_is_open_or_from_a_network_that_does_not_fit():
    for quantity in (P(A & B), p * P(A), Sqrt(P(A))):
        refused(evaluated, Ask(quantity), *HALVES)
        refused(evaluated, Prove((P(A) > 0, quantity > 0)), *HALVES)
    refused(evaluated, Ask(P(a | B)), *HALVES)
    refused(evaluated, Update(A, (B,)), *HALVES)
    refused(evaluated, Ask(P(A)), eq(P(A), Num(1, 3)))
    refused(partial(evaluated, network=Points([(1, {})], {})), Ask(P(A)), eq(P(A), 0))


def test_a_claim_is_proved_or_refuted():
    assert_outcome(evaluated(Prove((P(A) > 0, P(A) < 1)), *HALVES), "proved", "evaluation", failing=None)
    assert_outcome(evaluated(Prove((P(A) > 0, P(A) > 1)), *HALVES), "refuted", "evaluation", failing=P(A) > 1)


def test_a_broken_fact_is_a_conflict_only_about_what_is_fixed():
    false = P(A) > HALF
    outcome = evaluated(Ask(P(A)), P(A & B) > HALF, *HALVES, false)
    assert_outcome(
        outcome, "inconsistent", "evaluation", failing=false, conflict={false, HALVES[0]}, conflict_lines=(2, 4)
    )
    for fact in (P(A & B) > HALF, P(A) > p, urn_of((1, 2), a, OMEGA)):
        refused(evaluated, Ask(P(A)), *HALVES, fact)
    stops_in_time(false_fact, outcome.model)


def test_a_run_of_draws_is_not_evaluated_from_its_start_each_time():
    facts, evidence = stating(FORK, Trials(a, Group(BOX))), Evaluation(network_of(FORK))
    with patch.object(facts.model(evidence.network).distribution, "value", None):
        assert certify(facts, Update(BOX, (A, Draw(a, 2).events[0])), evidence).status == "solved"
    stops_in_time(list, stages_of(facts.model(evidence.network), Update(BOX, (A,))))


def test_a_belief_is_from_these_facts_after_these_observations():
    facts, network, observed = stating(FORK), network_of(FORK), Observed(A, None)
    belief, question = prior_belief(facts.model(network), BOX).after(observed), Latest(BOX, observed)
    values = tuple(number(amount(P(case | A), {}, world_of(FORK))) for case in BOX.events)
    assert_outcome(certify(facts, question, belief), "solved", "evaluation", values=values)
    refused(certify, facts, Latest(BOX, Observed(~A, None)), belief)
    refused(certify, facts, Latest(a, observed), belief)
    refused(certify, facts_of(*facts.stated[1:]), question, belief)
    never = {**FORK, a: ((BOX,), (0, 1) * 3)}
    belief = prior_belief((facts := stating(never)).model(network_of(never)), BOX).after(observed)
    assert_outcome(certify(facts, question, belief), "undefined", "evaluation")


CHAIN = graph_of({a: (), b: (a,), c: (b,)})
STEPS = [Row(Prob(B, A), Num(3, 4)), Row(Prob(B, ~A), Num(1, 4)), Row(Prob(C, B), HALF), Row(Prob(C, ~B), Num(0))]
WALK = network_of({a: ((), (1, 1), 2), b: ((a,), (3, 1, 1, 3), 4), c: ((b,), (1, 1, 0, 2), 2)}, {p: Fraction(1, 2)})


def test_an_open_row_bounds_the_first_value_that_depends_on_it():
    outcome = evaluated(Ask(P(C)), CHAIN, *STEPS, network=WALK)
    assert_outcome(
        outcome, "bounded", "evaluation", bounds=(P(C) >= Num(1, 8), P(C) <= Num(3, 8)), position=0, assumes=()
    )
    assert [witness.value(P(A)) for witness in outcome.witnesses] == [0, 1] and outcome.model.network is WALK
    assert evaluated(Ask(P(C | A)), CHAIN, *STEPS, network=WALK).assumes == (possible(A),)
    assert evaluated(Ask(P(C | A)), CHAIN, *STEPS, possible(A), network=WALK).assumes == ()
    assert evaluated(Ask(P(C | B)), CHAIN, *STEPS, network=WALK).assumes == ()
    assert evaluated(Ask(Prob(C, A & ~A)), CHAIN, *STEPS, network=WALK).status == "undefined"
    same = evaluated(Ask(P(B | A & C)), CHAIN, *STEPS[:2], STEPS[3], network=WALK)
    assert_outcome(same, "solved", "evaluation", values=(Num(1),), asides=(eq(P(B | A & C), 1),))
    assert same.assumes == (possible(A & C),) and same.model.network is WALK
    boxes = network_of({BOX: ((), (1, 1, 1), 3), a: ((BOX,), (0, 2, 1, 1, 1, 1), 2)})
    rows = [Row(Prob(A, case), value) for case, value in zip(BOX.events, (Num(0), HALF, HALF), strict=True)]
    outcome = evaluated(Ask(Prob(Each("", BOX), A)), *rows, network=boxes)
    assert_outcome(outcome, "bounded", "evaluation", position=1, assumes=(possible(A),))


def test_a_bound_has_to_be_reached_within_all_the_facts():
    refused(partial(evaluated, network=WALK), Ask(P(C)), CHAIN, *STEPS, P(A) >= Num(1, 4))
    refused(partial(evaluated, network=WALK), Ask(2 * P(C)), CHAIN, *STEPS)
    refused(partial(evaluated, network=WALK), Ask(P(C)), *STEPS)


def test_a_row_that_can_happen_has_to_add_up():
    def false(*values, given=A, network=WALK):
        rows = [Row(Prob(event, given), Num(value, 10)) for event, value in zip(BOX.events, values, strict=False)]
        whole = network_of({**network.tables, BOX: ((a,), (1,) * 6, 3)})
        return false_fact(facts_of(*rows, eq(P(A), Num(int(network.value(P(A)) * 2), 2))).model(whole)), rows

    for values in [(3, 3, 3), (4, 4, 3), (6, 5)]:
        (claim, basis), rows = false(*values)
        assert claim is eq(Add(*(row.prob for row in rows)), Add(*(row.value for row in rows)))
        assert basis == [*rows, eq(P(A), HALF)]
    for values in [(3, 3, 4), (3, 3), (5, 5)]:
        assert false(*values)[0] is None
    assert false(3, 3, 3, given=B)[0] is None
    assert false(3, 3, 3, network=network_of({a: ((), (0, 1), 1)}))[0] is None


def test_a_formula_is_checked_against_the_tables():
    def formula(prob, *parts, more=()):
        formulas = (Formula(*map(as_quantity, parts[at : at + 4])) for at in range(0, len(parts), 4))
        return certify(facts_of(CHAIN, *STEPS, eq(P(A), p), *more), Ask(prob), Evaluation(WALK, list(formulas)))

    joint, whole, value = 3 * p / 8, (2 * p + 1) / 8, 3 * p / (2 * p + 1)
    outcome = formula(P(A | C), joint, whole, value, Num(1, 8))
    assert_outcome(outcome, "solved", "evaluation", values=(value,), assumes=(possible(C),))
    assert outcome.asides == (eq(P(A & C), joint), eq(P(C), whole), eq(P(A | C), value))
    assert outcome.model.network is WALK
    assert formula(P(A | C), joint, whole, value, Num(1, 8), more=[eq(P(B | C), 1)]).assumes == ()
    assert formula(Prob(A, Or(C, ~C)), p, 1, p, 1).assumes == ()
    assert formula(Prob(A, A), p, p, 1, p).assumes == (possible(A),)
    for wrong in [(p, whole, value, Num(1, 8)), (joint, p, value, Num(1, 8)), (joint, whole, p, Num(1, 8))]:
        refused(formula, P(A | C), *wrong)
    refused(formula, P(A | C), joint, whole, value, 1)
    refused(formula, P(A), p, 1, p, 1, p, 1, p, 1)
    refused(formula, 2 * P(A), p, 1, p, 1)
    for sly in (p + P(B) - P(B), p + 1 / p - 1 / p):
        for wrong in [(p, 1, sly, 1), (p, 1, Div(p, sly - p + 1), 1)]:
            refused(formula, P(A), *wrong)
    # A line that may have no meaning is not shown.
    assert formula(P(A | C), joint + 1 / p - 1 / p, whole, value, Num(1, 8)).asides == outcome.asides[1:]
    refused(partial(formula, more=[eq(p, 1)]), P(A), p, 1, p, 1)
    refused(formula, P(A | C & ~B), 0, 0, 1, 0)


def test_only_what_may_be_zero_is_assumed():
    def assumes(quantity, *facts):
        return evaluated(Ask(quantity), CHAIN, *facts, network=WALK).assumes

    assert assumes(P(B | A) / (P(C | B) + 1), *STEPS) == (possible(A),)
    with patch("bayes_sym.evaluator.corners.MOST_CORNERS", 1):
        assert assumes(P(C | B), *STEPS) == (possible(B),)
    assert assumes(Prob(C, A & ~A) + P(C | B), *STEPS) == ()


def test_a_false_row_is_made_of_single_numbers_and_can_happen():
    network = network_of({**WALK.tables, BOX: ((a, b), (1,) * 12, 3)}, {p: 1})
    one, two, three = BOX.events

    def false(*rows, network=network):
        return false_fact(facts_of(CHAIN, *STEPS, eq(P(A), network.value(P(A))), eq(p, 2), *rows).model(network))

    rows = [Row(Prob(one, B & A), Num(3, 5)), Row(Prob(two, A & B), Num(3, 5))]
    assert false(*rows)[0] is eq(Prob(one, A & B) + Prob(two, A & B), Num(3, 5) + Num(3, 5))
    assert false(*rows, network=network_of(network.tables | {a: ((), (0, 1), 1)}, {p: 1})) is None
    assert false(rows[0], Row(Prob(~three, A & B), Num(3, 5))) is None
    assert false(rows[0], Row(Prob(two, A & B), p)) is None


def test_the_table_of_a_number():
    def table(numbers, random_number, given):
        return certify(stating(FORK), Ask(Prob(Each("", Tabulated(numbers, random_number)), given)), evidence)

    evidence, world = Evaluation(network_of(FORK)), world_of(FORK)
    count, given = Count(A, B), ~BOX.events[0]
    wanted = [amount(Prob(Compare("=", count, Num(value)), given), {}, world) for value in range(4)]
    assert table((0, 1, 2, 3), count, given).values == tuple(map(number, wanted))
    assert table((1,), 1 / Count(A), A).values == (Num(1),)
    assert table((1,), Count(A), A).values == (Num(1),)
    assert table((0, 1), Count(A), Compare("=", 1 / Count(B), Num(1))).status == "undefined"
    assert table((1,), 1 / Count(A), B).status == "undefined"
