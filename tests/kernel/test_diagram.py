"""Decision diagrams against the sets of outcomes that they stand for."""

import itertools
import random
from contextlib import suppress

import pytest
from plain import (
    COMPARE,
    amount,
    draws_of,
    occurs,
    outcomes_of,
    random_comparison,
    random_event,
    random_number,
    refused,
)

from bayes_sym.conversion import as_quantity
from bayes_sym.evaluator.distribution import happens
from bayes_sym.kernel import diagram as diagrams
from bayes_sym.kernel.diagram import FALSE, TRUE, among, constraints, diagram, follow, intersection, restricted, support
from bayes_sym.terms.arithmetic import Alias, Num, Parameter
from bayes_sym.terms.draws import FOLDS, Draw, Fold, Occurrences, Tally, UpTo
from bayes_sym.terms.events import OMEGA, And, Compare, Count, Each, Family, In, Or, Value, Variable, events

A, B = events("A B")
X, Y, Z = Variable("X", [-1, 0, 2]), Variable("Y", [1, 2, 3, 5]), Variable("Z", [2, 0.5])
ONLY, COIN = Variable("Only", ["it"]), Variable("Coin", ["heads", "tails"])
HEADS, TAILS = COIN.events


def members(shape, variables):
    """Whether each outcome is inside, by a walk on which every variable comes later than the one before."""
    found = []
    for outcome in outcomes_of(variables):
        node = shape
        while node.branches:
            (child,) = [child for mask, child in node.branches if mask >> outcome[node.variable] & 1]
            assert node.rank < child.rank and child is follow(node, outcome[node.variable])
            node = child
        found.append({TRUE: True, FALSE: False}[node])
    return tuple(found)


def inside(event, variables):
    return tuple(occurs(event, outcome) for outcome in outcomes_of(variables))


def test_two_events_have_one_diagram_just_when_they_are_one_set():
    chance, variables, seen = random.Random(3), [A.variable, X, Y, ONLY], {}
    for _ in range(100):
        event = random_event(chance, variables, 3)
        assert members(diagram(event), variables) == (wanted := inside(event, variables))
        assert seen.setdefault(wanted, diagram(event)) is diagram(event)
    for first, second in zip(seen, list(seen)[1:], strict=False):
        assert (seen[first] <= seen[second]) == all(map(bool.__le__, first, second))
        assert members(seen[first] | seen[second], variables) == tuple(map(max, first, second))


def test_comparisons_against_their_outcomes():
    chance, variables = random.Random(4), [X, Y, Z]
    few, more = [Value(X), Value(Draw(Y, 1))], [Value(X), Value(Z), Value(Y), Count(X.events[0], ~Z.events[0])]
    for leaves in [few, more] * 40:
        event = random_comparison(chance, leaves)
        with suppress(ZeroDivisionError):
            assert members(diagram(event), variables) == inside(event, variables)
    assert members(diagram(Compare("=", X, Y)), [X, Y]) == inside(Compare("=", X, Y), [X, Y])
    assert diagram(Compare("=", 0 * Value(X) + Value(Y) + 0 * Value(Z), Num(4))) is FALSE


def test_each_value_of_a_number_against_its_outcomes():
    chance, variables = random.Random(5), [Variable(name, [-1, 0, 2]) for name in "UVW"]
    for some in [variables[:1], variables[:2], variables] * 40:
        number = random_number(chance, some)
        found = {value: members(shape, variables) for value, shape in diagrams.outcomes(number).items()}
        assert all(map(any, found.values())) and sum(map(sum, found.values())) == 27
        for value, shape in diagrams.outcomes(number).items():
            assert diagram(Compare("=", number, as_quantity(value))) is shape
        for outcome in outcomes_of(variables):
            with suppress(ZeroDivisionError):
                assert happens(diagrams.outcomes(number)[amount(number, outcome)], outcome)
    assert diagram(Compare("=", 2 * Value(X), Num(1, 7))) is FALSE
    with pytest.raises(TypeError):
        diagrams.outcomes(Value(X))[7] = TRUE


def test_what_has_no_value_counts_as_zero():
    assert diagrams.outcomes(1 / Count(A)) == {1: diagram(A), 0: ~diagram(A)}


def test_a_comparison_is_of_numbers_that_the_outcome_fixes():
    for side in (Parameter("p"), Value(COIN), Value(X) + Parameter("p"), Count(A) + Parameter("p")):
        refused(diagram, Compare("=", side, Num(1)))


def test_short_counts_are_spelled_out():
    draws = [Draw(COIN, index).proper for index in range(1, 7)]
    for event in (Compare(">", Occurrences(2, 4, HEADS), Num(1)), Tally((4, 2), HEADS, TAILS)):
        assert members(diagram(event), draws) == inside(event, draws)


def test_a_long_statistic_is_a_variable_of_its_own():
    long = Occurrences(2, 8, HEADS)
    variable = diagrams.summary(long)
    assert list(variable.numbers) == list(range(8))
    for (sign, holds), bound in itertools.product(COMPARE.items(), (Num(3), Num(5, 2), Num(-1), Num(9))):
        wanted = diagrams.among(variable, sum(1 << count for count in range(8) if holds(count, bound.value)))
        assert diagram(Compare(sign, Alias("K", long), bound)) is diagram(Compare(sign, long + 0, bound)) is wanted
    for mask in range(1, 255):
        assert diagram(diagrams.one_of(variable, mask)) is diagrams.among(variable, mask)
    assert diagrams.one_of(variable, 7) is Compare("<=", long, Num(2))
    assert set(support(diagram(Compare("=", long, Count(A))))) == {variable, A.variable}
    labels = Fold("distinct", range(1, 9), COIN)
    assert support(diagram(Compare("=", labels + 0, Num(1)))) == [diagrams.summary(labels)]
    refused(diagrams.scores, Fold("sum", range(1, 9), Value(COIN)))


def test_a_statistic_is_long_by_its_draws_and_their_values():
    die, wide = Variable("Die", range(1, 7)), Variable("Wide", range(37))
    short = [
        Occurrences(2, 7, wide.events[0]),
        Fold("sum", range(1, 5), Value(die)),
        Fold("max", range(1, 2), Value(wide)),
    ]
    long = [Occurrences(1, 7, HEADS), Fold("sum", range(1, 6), Value(die)), Fold("distinct", range(1, 3), wide)]
    assert not any(map(diagrams.is_long, short)) and all(map(diagrams.is_long, long))
    for sign, mask in [("=", 1), ("!=", 2)]:
        assert diagram(Compare(sign, Draw(wide, 2), wide)) is diagrams.among(diagrams.summary(long[2]), mask)
    assert support(diagram(Compare("<", Value(wide), Value(Draw(wide, 2))))) == [wide, Draw(wide, 2)]
    assert support(diagram(Compare("=", die, Draw(die, 2)))) == [die, Draw(die, 2)]


def test_a_short_statistic_is_spelled_out():
    draws = draws_of(X, 3)
    bodies = [Value(X), Value(X) * Value(X), Count(X.events[0]), Count(In(X, tuple(range(len(X.values)))))]
    for name, body, bound in itertools.product(FOLDS, bodies, (1, 2)):
        fold = Fold(name, range(1, 4), body)
        assert list(diagrams.scores(fold)) == [amount(body, outcome) for outcome in outcomes_of([X])]
        event = Compare(">=", fold, Num(bound))
        assert members(diagram(event), draws) == inside(event, draws)
    for event in (
        Compare("=", UpTo(Occurrences(1, 2, HEADS), Count(A, Draw(A.variable, 2).events[0])), Num(n)) for n in (0, 1, 2)
    ):
        variables = [*draws_of(A.variable, 2), *draws_of(HEADS.variable, 2)]
        assert members(diagram(event), variables) == inside(event, variables)


def test_a_member_of_a_family_is_a_yes_no_test():
    first, second = (Each(index, Family("H", "k")) for index in "ij")
    assert diagram(first).branches == ((1, TRUE), (2, FALSE))
    assert set(support(diagram(first & second))) == {first, second}
    assert constraints(first & A) == ({A.variable: 1}, (diagram(first),))


def test_support_and_restriction():
    chance, variables = random.Random(5), [A.variable, X, Y]
    outcomes = outcomes_of(variables)
    for _ in range(40):
        event, variable = random_event(chance, variables, 3), chance.choice(variables)
        at, shape = chance.randrange(len(variable.values)), diagram(event)
        assert members(restricted(shape, variable, at), variables) == tuple(
            occurs(event, {**outcome, variable: at}) for outcome in outcomes
        )
        used = {v for v in variables for o in outcomes if occurs(event, o) != occurs(event, {**o, v: 0})}
        assert support(shape) == sorted(used, key=lambda v: diagram(v.events[0]).rank)


def test_constraints_say_what_the_event_does():
    chance, variables = random.Random(6), [A.variable, X, Y, ONLY]
    for _ in range(100):
        event = And(*(random_event(chance, variables, chance.randint(0, 1)) for _ in range(chance.randint(1, 3))))
        found = constraints(event)
        assert intersection([*found.tests, *itertools.starmap(among, found.masks.items())]) is diagram(event)
        assert set(found.variables) >= set(support(diagram(event)))
        assert all(0 < mask < 2 ** len(variable.values) - 1 for variable, mask in found.masks.items())
    assert constraints(~X.events[0] & In(X, (0, 1, 1)) & Draw(Y, 1).events[3] & OMEGA) == ({X: 2, Y: 8}, ())
    assert constraints(Or(A, B) & Or(B, A)) == ({}, (diagram(Or(A, B)),))
    singles = [
        constraints(event).single
        for event in (~A, Or(X.events[0], X.events[2]), A & B, A & Or(B, A.variable.events[1], X.events[0]), OMEGA)
    ]
    assert singles == [(A.variable, 2), (X, 5), None, None, None]
    assert constraints(A & ~A & B) == constraints(A & Or()) == ({}, (FALSE,))


def test_positions():
    shapes = TRUE, FALSE, diagram(~X.events[1])
    assert [list(diagrams.values_in(X, shape)) for shape in shapes] == [[0, 1, 2], [], [0, 2]]
    for mask in range(70):
        assert diagrams.positions(mask) == [at for at in range(7) if mask & 2**at]


def test_a_set_of_values_is_written_in_its_shortest_form():
    assert [diagrams.one_of(Y, mask) for mask in (4, 11, 14, 6)] == [
        Y.events[2],
        ~Y.events[2],
        ~Y.events[0],
        In(Y, (1, 2)),
    ]
    assert [diagrams.one_of(Or(A, B), mask) for mask in (1, 2)] == [Or(A, B), ~Or(A, B)]
