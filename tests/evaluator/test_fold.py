"""Folding the draws, against the list of all sequences."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb, perm, prod
from unittest.mock import patch

import pytest
from built import stops_in_time

from bayes_sym.evaluator import fold
from bayes_sym.evaluator.fold import Block, Measure, TooLong, folded
from bayes_sym.evaluator.schemes import Scheme

FUNCTIONS = {"sum": sum, "max": max, "min": min, "distinct": lambda scores: len(set(scores))}


def listed(scheme, blocks, measures):
    owners, table, whole = [b for b, block in enumerate(blocks) for _ in range(block.size)], Counter(), 0
    for shown in product(range(len(scheme.weights)), repeat=len(owners)):
        weight = prod(max(0, scheme.weights[v] + scheme.added * shown[:at].count(v)) for at, v in enumerate(shown))
        is_possible = all(scheme.weights[value] for value in shown)
        whole += weight * is_possible
        if (
            weight
            and is_possible
            and all(blocks[b].allowed >> value & 1 for b, value in zip(owners, shown, strict=True))
        ):
            pairs = list(zip(owners, shown, strict=True))
            own = ([m.scores[value] for b, value in pairs if m.blocks >> b & 1] for m in measures)
            table[tuple(FUNCTIONS[m.name](scores) for m, scores in zip(measures, own, strict=True))] += weight
    return dict(table), whole


def test_any_measures_of_any_blocks():
    chance = random.Random(1)
    for _ in range(500):
        size, sizes = chance.randint(2, 4), chance.choice([(1,), (4,), (1, 1), (2, 1), (1, 3), (2, 2), (1, 1, 2)])
        weights = tuple(chance.choices(chance.choice([[2], [0, 1, 1, 4], [1, 2, 3]]), k=size - 1))
        scheme = Scheme((*weights, max(2, 4 - sum(weights))), chance.choice([-1, 0, 0, 2]))
        blocks = [Block(own, chance.choice([-1, -1, chance.randrange(1 << size)])) for own in sizes]
        pools = [range(size), chance.choices([0, 1], k=size), chance.choices([-2, Fraction(1, 2), 4, 7], k=size)]
        measures = [
            Measure(chance.choice(list(FUNCTIONS)), chance.randrange(1, 1 << len(sizes)), tuple(chance.choice(pools)))
            for _ in range(chance.choice([0, 1, 1, 2, 2, 3]))
        ]
        assert folded(scheme, blocks, measures) == listed(scheme, blocks, measures), (scheme, blocks, measures)


def test_like_values_are_taken_together():
    for added, covered, weights in product((-1, 0, 1), (1, 2, 3), [(2,) * 5, (1, 1, 3, 3, 3), (1, 1, 1, 1, 2)]):
        case = Scheme(weights, added), [Block(3, -1), Block(2, -1)], [Measure("distinct", covered, tuple(range(5)))]
        assert folded(*case) == listed(*case)


def one(name, faces, draws, added=0, scores=None):
    return folded(
        Scheme((1,) * faces, added), [Block(draws, -1)], [Measure(name, 1, scores or tuple(range(1, faces + 1)))]
    )


def test_many_draws_agree_with_the_closed_forms():
    def sums(faces, draws, total):
        return sum(
            (-1) ** k * comb(draws, k) * comb(total - faces * k - 1, draws - 1)
            for k in range((total - draws) // faces + 1)
        )

    for faces, draws in [(6, 100), (1000, 10)]:
        table, whole = one("sum", faces, draws)
        assert sum(table.values()) == whole == faces**draws and table[350,] == sums(faces, draws, 350)
    assert one("max", 1000, 300)[0] == {(k,): k**300 - (k - 1) ** 300 for k in range(1, 1001)}
    assert one("min", 49, 6, -1)[0] == {(k,): comb(49 - k, 5) * 720 for k in range(1, 45)}
    assert one("distinct", 365, 60)[0][60,] == perm(365, 60)
    assert one("sum", 3, 4, scores=(0, 1, 10**9))[0][10**9 + 1,] == 12


def test_sums_of_dice_that_are_fair_in_stretches():
    for weights in [(2, *[1] * 11), (*[1] * 8, 2, *[3] * 8)]:
        case = Scheme(weights), [Block(3, -1)], [Measure("sum", 1, tuple(range(len(weights))))]
        assert folded(*case) == listed(*case)


def test_too_much_work_is_refused_before_it_is_done():
    with pytest.raises(TooLong) as raised:
        one("sum", 6, 20_000)
    assert raised.value.args[0] > raised.value.args[1] == 10_000_000
    both = [Measure(name, 1, tuple(range(3000))) for name in ("max", "min")]
    for case in [("sum", 400, 200, -1), ("distinct", 10_000, 10_000), ("max", 50_000, 50_000)]:
        with pytest.raises(TooLong):
            one(*case)
    with pytest.raises(TooLong):
        folded(Scheme((1,) * 3000), [Block(5, -1)], both)
    with pytest.raises(TooLong), patch.object(fold, "MOST_STEPS", 5000):
        folded(Scheme((1,) * 6), [Block(20, -1)] * 2, [Measure("sum", at, tuple(range(6))) for at in (1, 2)])
    stops_in_time(one, "sum", 6, 3)


def estimates(*case):
    """What the fold says that it needs, each time that it is allowed just what it asked for before."""
    found = [0]
    while True:
        try:
            with patch.object(fold, "MOST_STEPS", found[-1]):
                folded(*case)
            return found[1:]
        except TooLong as error:
            assert error.args[0] > found[-1]
            found.append(error.args[0])


def test_the_limit_falls_where_it_did():
    def of(names, weights, sizes, added=0, scores=(1, 2, 3, 4, 5, 6, 7, 8, 9)):
        measures = [Measure(name, (1 << len(sizes)) - 1, scores[: len(weights)]) for name in names.split()]
        found = estimates(Scheme(weights, added), [Block(size, -1) for size in sizes], measures)
        return len(found), found[0], found[-1]

    assert [
        of("sum", (1,) * 9, [158]),
        of("sum", (1, 2, 4), [3, 4], scores=(0, 1, 50)),
        of("sum", (2, 3, 3), [2, 3], -1),
        of("distinct", (1,) * 8 + (2,), [9]),
        of("distinct distinct", (1, 1, 2), [2, 1], 1),
        of("max min sum", (1, 2, 3), [4]),
        of("max", (1, 2, 3), [2, 2]),
        of("sum", (1, 2, 3), [1, 9], scores=(0, 3, 6)),
        of("sum", (3, 4), [300], 1),
    ] == [
        (3, 220, 12870),
        (5, 50, 285),
        (3, 50, 1139),
        (7, 110, 396),
        (3, 50, 512),
        (9, 30, 382),
        (1, 30, 30),
        (4, 50, 167),
        (3, 200, 41585),
    ]
