"""What the axioms about draws, the witnesses and the evaluator must refuse."""

import random
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from bayes_sym.kernel import draws
from bayes_sym.kernel.belief import updated
from bayes_sym.kernel.elimination import Factor, sum_of_product
from bayes_sym.kernel.model import Model
from bayes_sym.kernel.network import Network, Table
from bayes_sym.kernel.refusal import Refusal
from bayes_sym.kernel.repeated import extended
from bayes_sym.kernel.theorem import assume
from bayes_sym.terms.draws import Draw, Trials, Urn
from bayes_sym.terms.events import OMEGA, Variable, events
from bayes_sym.terms.quantities import Num, Prob
from bayes_sym.terms.statements import Group, Independence, equation, possible

BALL, BOX = Variable("Ball", ["white", "black"]), Variable("Box", ["one", "two", "three"])
(WHITE, _), (ONE, TWO, THREE), (RAIN,) = BALL.events, BOX.events, events("rain")
SECOND, THIRD = (Draw(BALL, index).events[0] for index in (2, 3))
TRIALS, URN = Trials(BALL, Group(BOX)), Urn((1, 1), BALL, ONE)


def network(*rates):
    rows = [weight for rate in rates for weight in (rate, 4 - rate)]
    return Network({BOX: Table((), [1, 1, 1], 3), BALL: Table((BOX,), rows, 4)}, {})


@pytest.mark.parametrize(
    ("fact", "event", "given"),
    [
        (TRIALS, SECOND, OMEGA),
        (TRIALS, SECOND, ~ONE),
        (TRIALS, SECOND, ONE & RAIN),
        (TRIALS, SECOND, ONE & WHITE),
        (TRIALS, SECOND & RAIN, ONE),
        (URN, SECOND, ONE),
    ],
    ids=range(6),
)
def test_the_multinomial_axiom_is_about_draws_in_one_case(fact, event, given):
    with pytest.raises(Refusal):
        draws.multinomial(assume(fact), Prob(event, given), assume(possible(given)))


def test_the_multinomial_axiom_needs_its_case_to_be_possible():
    assert draws.multinomial(assume(TRIALS), Prob(SECOND, ONE), assume(possible(ONE))).rule == "multinomial"
    with pytest.raises(Refusal):
        draws.multinomial(assume(TRIALS), Prob(SECOND, ONE), assume(possible(TWO)))


@pytest.mark.parametrize(
    ("fact", "event", "given"),
    [(URN, SECOND, TWO), (URN, SECOND, OMEGA), (URN, THIRD, ONE), (URN, SECOND & RAIN, ONE), (TRIALS, SECOND, ONE)],
    ids=range(5),
)
def test_the_hypergeometric_axiom_is_about_draws_from_its_urn(fact, event, given):
    with pytest.raises(Refusal):
        draws.hypergeometric(assume(fact), Prob(event, given))


@pytest.mark.parametrize(
    ("fact", "given", "first", "second"),
    [
        (TRIALS, OMEGA, WHITE, SECOND),
        (TRIALS, ONE, WHITE, Draw(BALL, 1)),
        (TRIALS, ONE, WHITE & SECOND, SECOND & THIRD),
        (TRIALS, ONE, RAIN, SECOND),
        (URN, ONE, WHITE, SECOND),
    ],
    ids=range(5),
)
def test_only_different_trials_in_one_case_are_independent(fact, given, first, second):
    with pytest.raises(Refusal):
        draws.separate_draws(assume(fact), Independence(given, Group(), Group(first), Group(second)))


def test_a_witness_must_have_the_urn_s_first_draw():
    assert extended(network(2, 1, 1), [URN]).holds(URN)
    assert not extended(network(3, 2, 2), [URN]).holds(URN)
    with pytest.raises(Refusal):
        network(2, 1, 1).holds(URN)


def test_a_witness_pools_the_rows_of_one_case():
    witness = extended(network(1, 1, 3), [Trials(BALL, Group(ONE))])
    assert witness.value(Prob(WHITE & SECOND, ~ONE)) == Fraction(1, 4)
    assert witness.value(Prob(SECOND, TWO)) == Fraction(1, 2)


PRIORS = [equation(Prob(case), Num(1, 3)) for case in (ONE, TWO)]
RATES = [equation(Prob(WHITE, case), Num(rate, 4)) for case, rate in zip(BOX.events, (2, 1, 3), strict=True)]


def test_a_model_that_the_facts_fix_is_evaluated():
    model = Model([*PRIORS, *RATES, TRIALS], network(2, 1, 3))
    assert model.solved([Prob(ONE, WHITE & SECOND)]).values == (Num(2, 7),)


@pytest.mark.parametrize(
    ("facts", "proposed"),
    [
        ([*PRIORS, *RATES, TRIALS], network(2, 1, 1)),
        ([*PRIORS[:1], *RATES, TRIALS], network(2, 1, 3)),
        ([*PRIORS, *RATES[:2], TRIALS], network(2, 1, 3)),
        ([*PRIORS, *RATES], network(2, 1, 3)),
        ([*PRIORS, *RATES, URN], network(2, 1, 3)),
        (
            [*PRIORS, equation(Prob(WHITE), Num(1, 2)), TRIALS],
            Network({BOX: Table((), [1, 1, 1], 3), BALL: Table((), [1, 1], 2)}, {}),
        ),
    ],
    ids=["a wrong row", "a prior left open", "a row left open", "no trials", "one urn of three", "a missing arrow"],
)
def test_any_other_network_gives_no_outcome(facts, proposed):
    model = Model(facts, proposed)
    with pytest.raises(Refusal):
        model.solved([Prob(ONE, WHITE & SECOND)])
    with pytest.raises(Refusal):
        updated(model, BOX, [WHITE, SECOND])


@pytest.mark.parametrize("entries", [[1, 1, 2], [4, -1, 0], [3, 0]])
def test_a_network_s_rows_are_distributions(entries):
    with pytest.raises(Refusal):
        Network({BOX: Table((), entries, 3)}, {})


@pytest.mark.parametrize("seed", range(30))
def test_elimination_against_the_plain_sum(seed):
    chance = random.Random(seed)
    sizes = {name: chance.randint(1, 4) for name in "abcdef"}
    domains = {
        name: sorted(chance.sample(range(size), chance.randint(max(1, size - 1), size))) for name, size in sizes.items()
    }
    scopes = [tuple(chance.sample(list(sizes), chance.randint(0, 5))) for _ in range(4)] + [(name,) for name in sizes]
    tables = [{at: chance.randint(0, 9) for at in product(*(range(sizes[name]) for name in scope))} for scope in scopes]
    kept = chance.sample(list(sizes), chance.randint(0, 2))
    wanted = dict.fromkeys(product(*map(domains.get, kept)), 0)
    for values in product(*domains.values()):
        value = dict(zip(domains, values, strict=True)).get
        wanted[tuple(map(value, kept))] += prod(t[tuple(map(value, s))] for s, t in zip(scopes, tables, strict=True))
    factors = [Factor(s, tuple(map(sizes.get, s)), list(t.values())) for s, t in zip(scopes, tables, strict=True)]
    assert sum_of_product(factors, domains, kept) == list(wanted.values())
