"""What is left of a node after one draw says of the later draws what the node said of all."""

import random
from fractions import Fraction
from itertools import product
from math import inf

from bayes_sym.evaluator.residuals import (
    Among,
    At,
    Clock,
    Delay,
    Ends,
    Gain,
    Junction,
    Race,
    Residue,
    Timer,
    Total,
    Until,
    after,
    holds,
    in_the_end,
    is_bounded,
    junction,
    settled,
    timed,
)
from bayes_sym.kernel.theorem import SIGNS

ZERO, ONE, NOT_ONE = Among(1), Among(2), Among(5)
A, B = Until(ZERO), Until(ONE)
PATHS = [tuple(random.Random(seed).choices(range(3), k=14)) for seed in range(14)]


def both(*parts):
    return Junction(True, frozenset(parts))


def either(*parts):
    return Junction(False, frozenset(parts))


def sign(number):
    return (number > 0) - (number < 0)


def passes(test, seen):
    if isinstance(test, Among):
        return bool(test.mask & 2 ** seen[-1])
    if isinstance(test, Junction):
        return (all if test.is_all else any)(passes(part, seen) for part in test.parts)
    gap = sum(test.scores[own] for own in seen[test.skipped :]) - test.bound
    return sign(gap % test.modulus if test.modulus else gap) in test.signs


def length(wait, path):
    match wait:
        case Until(test):
            return next((at for at in range(1, len(path) + 1) if passes(test, path[:at])), inf)
        case Delay(inner, draws):
            return length(inner, path) + draws
        case Junction(is_all, parts):
            return (max if is_all else min)(length(part, path) for part in parts)
    return wait.draws


def followed(node, path):
    """How it is decided, and at which draw."""
    for at, outcome in enumerate(path, 1):
        if isinstance(node := after(node, outcome), bool):
            return node, at
    return None, inf


TESTS = [
    *(ZERO, NOT_ONE, both(NOT_ONE, Total(SIGNS[">"], (0, 1, 0), 0)), either(ONE, Total(SIGNS["="], (1, 0, 0), 2))),
    *(Total(SIGNS[relation], (1, -1, 0), 1) for relation in ("=", "<", ">=")),
    *(Total(SIGNS[">"], (1, 2, 0), 2, skipped) for skipped in (1, 2)),
    Total(SIGNS["="], (1, 2, 0), 0, 1),
    *(Total(SIGNS[relation], (1, 2, 0), 2, 0, 3) for relation in ("=", "!=")),
]


def test_a_wait_ends_at_its_draw():
    waits = [*(Until(test) for test in TESTS), Timer(1), Timer(3), Delay(A, 2), both(A, B), either(A, Timer(2))]
    for wait, path in product(waits, PATHS):
        if (end := length(wait, path)) <= len(path):
            assert followed(wait, path) == (True, end) == followed(Ends(wait, True), path)
            assert followed(Ends(wait, False), path) == (False, end)
            assert followed(Residue(wait, 3, frozenset({1})), path) == (end % 3 == 1, end)
            assert followed(Residue(wait, 1, frozenset({0})), path) == (True, end)
        else:
            assert followed(wait, path) == (None, inf)
    assert after(Clock(2), 0) == Clock(2) and after(A, 1) == A


def test_races_and_tests_at_a_draw():
    for path in PATHS:
        for signs, other in product(SIGNS.values(), (B, Timer(2))):
            first, second = length(A, path), length(other, path)
            assert followed(Race(signs, A, other), path) == (sign(first - second) in signs, min(first, second))
        for test, draws in product(TESTS, (1, 2, 4)):
            assert followed(At(Timer(draws), test), path)[0] is passes(test, path[:draws])
    assert after(At(Clock(0), Total(SIGNS[">"], (1, 0, 0), 0)), 0) is True and holds(True, 0) and not holds(False, 0)


def test_a_total_is_settled_just_when_no_draws_can_change_it():
    for signs, scores, bound in product(SIGNS.values(), [(0, 1), (0, -1), (1, -1), (0, 0)], (-1, 0, 1)):
        total = Total(signs, scores, bound)
        found = {sign(score * draws - bound) in signs for score in scores for draws in range(3)}
        assert settled(total) == (total if len(found) > 1 else found.pop())
    assert settled(Total(SIGNS["="], (Fraction(1, 2),), 1)) is not False
    assert settled(Total(SIGNS["="], (1,), -1, 0, 3)).bound == 2


def test_a_junction_is_as_short_as_can_be():
    for truth in (True, False):
        assert junction(truth, []) is junction(truth, [truth]) is junction(not truth, [A, truth]) is truth
        assert junction(truth, [A, truth, A]) == A and junction(truth, [A, B]) == Junction(truth, frozenset({A, B}))


def test_each_clock_can_be_set():
    def events(wait):
        race = Race(SIGNS["<"], Delay(wait, 1), either(wait, A))
        return both(race, At(wait, ONE), Residue(wait, 2, frozenset({0})), Ends(wait, True))

    assert timed(events(Clock(1)), 3) == events(Timer(4))


def test_how_an_event_comes_out_if_no_test_ever_holds():
    waits = {
        A: inf,
        Timer(2): 2,
        Delay(Timer(1), 2): 3,
        Delay(A, 1): inf,
        both(A, Timer(1)): inf,
        either(A, Timer(1)): 1,
    }
    for (left, first), (right, second), signs in product(waits.items(), waits.items(), SIGNS.values()):
        assert in_the_end(Race(signs, left, right)) is ((first > second) - (first < second) in signs)
    for wait, end in waits.items():
        assert is_bounded(wait) is in_the_end(Ends(wait, True)) is (end < inf) is not in_the_end(Ends(wait, False))
    yes, no, unknown = Ends(A, False), Ends(A, True), Residue(A, 2, frozenset({0}))
    pairs = [(yes, Ends(B, False)), (yes, unknown), (yes, no), (no, unknown), (no, Ends(B, True))]
    assert [in_the_end(both(*pair)) for pair in pairs] == [True, None, False, False, False]
    assert [in_the_end(either(*pair)) for pair in pairs] == [True, True, True, None, False]
    assert [in_the_end(own) for own in (True, False, unknown)] == [True, False, None]


def test_a_gain_adds_up_its_scores():
    scores, last = (1, 10, 100), (2, 20, 200)
    for path, skipped in product(PATHS, (0, 1, 2)):
        gain, total = Gain(Timer(4), scores, last, *[skipped] * bool(skipped)), 0
        for outcome in path[:4]:
            brought, gain = gain.after(outcome)
            total += brought
        assert gain is None and total == sum(scores[own] for own in path[skipped:3]) + last[path[3]]


def test_nodes_of_two_classes_are_never_equal():
    classes = [Among, Total, Until, Timer, Clock, Delay, Race, At, Residue, Ends, Junction]
    assert [own._field_defaults["kind"] for own in classes] == [own.__name__.lower() for own in classes]
