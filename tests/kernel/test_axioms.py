"""The axioms of probability: each right use, beside the wrong ones that must fail."""

import random

from plain import assert_made, eq, occurs, outcomes_of, random_event, refused

from bayes_sym.kernel import axioms
from bayes_sym.kernel.theorem import assume, combine
from bayes_sym.terms.events import EMPTY, OMEGA, Each, Family, Or, Variable, events
from bayes_sym.terms.quantities import P, Sum
from bayes_sym.terms.statements import Graph, Group, Independence

A, B, C = events("A B C")
WEATHER = Variable("Weather", ["rain", "wind", "sun"])
RAIN, WIND, SUN = WEATHER.events
H_I, H_J = (Each(index, Family("H", "k")) for index in "ij")
CHAIN = Graph(((A.variable, B.variable), (B.variable, C.variable)), A.variable, B.variable, C.variable)


def test_non_negativity_and_certainty():
    assert_made(axioms.nonnegative(A), P(A) >= 0, "non-negativity")
    assert_made(axioms.certain(), eq(P(OMEGA), 1), "certainty")
    assert axioms.certain(Or(RAIN, WIND, SUN)).claim is eq(P(Or(RAIN, WIND, SUN)), 1)
    for event in (A, EMPTY, Or(RAIN, WIND), Or(H_I, H_J)):
        refused(axioms.certain, event)


def test_additivity_needs_a_partition():
    assert_made(axioms.additivity(A, [A & B, A - B]), eq(P(A), P(A & B) + P(A - B)), "additivity")
    assert axioms.additivity(A, iter([A & B, A - B])).claim is eq(P(A), P(A & B) + P(A - B))
    assert axioms.additivity(RAIN & SUN, []).claim is eq(P(RAIN & SUN), 0)
    refused(axioms.additivity, OMEGA, [RAIN, WIND])
    refused(axioms.additivity, OMEGA, [RAIN, WIND, SUN, RAIN])
    refused(axioms.additivity, Or(A, B), [A, B])
    refused(axioms.additivity, A, [B, ~B])
    refused(axioms.additivity, Or(H_I, H_J), [H_I, H_J])


def test_additivity_takes_just_the_partitions():
    chance, variables, accepted = random.Random(1), [A.variable, WEATHER], 0
    for _ in range(120):
        parts = [random_event(chance, variables, 1) for _ in range(chance.randint(1, 3))]
        whole = chance.choice([Or(*parts), random_event(chance, variables, 1)])
        if all(sum(occurs(part, at) for part in parts) == occurs(whole, at) for at in outcomes_of(variables)):
            accepted += axioms.additivity(whole, parts).left is P(whole)
        else:
            refused(axioms.additivity, whole, parts)
    assert 20 < accepted < 100


def test_additivity_over_a_family_captures_no_index():
    assert_made(axioms.additivity_over(B, H_I), eq(P(B), Sum(H_I, P(B & H_I))), "additivity")
    assert axioms.additivity_over(H_J, H_I).claim is eq(P(H_J), Sum(H_I, P(H_J & H_I)))
    refused(axioms.additivity_over, B & H_I, H_I)
    refused(axioms.additivity_over, B, Each("", WEATHER))


def test_the_definition_needs_its_condition_to_be_possible():
    possible = assume(P(B) > 0)
    assert_made(axioms.definition(P(A | B), possible), eq(P(A | B), P(A & B) / P(B)), "definition", possible)
    refused(axioms.definition, P(A | B), axioms.nonnegative(B))
    refused(axioms.definition, P(B | A), possible)
    refused(combine, eq(P(A | B), P(A & B) / P(B)))


def test_independence_needs_a_fact_that_covers_the_events():
    stated = assume(Independence(B, Group(), Group(A), Group(C)))
    claim = eq(P(A & C & B) * P(B), P(A & B) * P(C & B))
    assert_made(axioms.independence(stated, A, C, B, [0]), claim, "independence", stated)
    refused(axioms.independence, stated, A, C, ~B, [0])
    refused(axioms.independence, stated, A, C, OMEGA, [0])
    refused(axioms.independence, stated, A, ~A, B, [0])
    refused(axioms.independence, stated, A, C, B, [1])
    refused(axioms.independence, assume(CHAIN), A, C, B, [0])
    refused(axioms.independence, assume(claim), A, C, B, [0])
