"""Sums, maxima and different values of many draws, beside icepool and Lea.

We start from the text of the problem, and each side ends at exact values, which are compared. Nothing is kept from
one repeat to the next: terms live only while something refers to them, and each peer's objects are made anew.
"""

import gc
from fractions import Fraction

import icepool
import lea

from bayes_sym import Problem

from .measure import Measure, medians


def ours(faces, *tasks):
    text = "\n".join([f"X in {{1..{faces}}}", "uniform: X", "trials: X", *(f"{task} = ?" for task in tasks)])

    def work():
        results = Problem.parse(text).run()
        return [value for result in results for value in (result.values or {"": result.value}).values()]

    return work


def die(faces):
    return icepool.Die(range(1, faces + 1))


def lea_die(faces):
    return lea.interval(1, faces, prob_type="r")


def icepool_different(faces, draws):
    """As a chain on how many values have been seen, which is far quicker than its pools."""
    return icepool.Die([0]).map(lambda seen: icepool.Die({seen: seen, seen + 1: faces - seen}), repeat=draws)


def lea_different(faces, draws):
    seen = lea.vals(0, prob_type="r")
    for _ in range(draws):
        steps = {count: lea.pmf({count: count, count + 1: faces - count}, prob_type="r") for count in seen.support()}
        seen = seen.switch(steps).new()
    return seen


def moments(total):
    return [total.mean(), total.variance()]


def lea_moments(total):
    """Its own are floats."""
    pairs = total.pmf_tuple()
    mean = sum(value * chance for value, chance in pairs)
    return [mean, sum(value * value * chance for value, chance in pairs) - mean * mean]


# Lea takes a thousand times as long as icepool over the largest of many dice, so it is left out there.
WORK = [
    (
        "the mean and variance of 100 dice",
        ours(6, "E(sum(X[1..100]))", "Var(sum(X[1..100]))"),
        lambda: moments(100 @ die(6)),
        lambda: lea_moments(lea_die(6).times(100)),
    ),
    (
        "the distribution of their sum",
        ours(6, "P(sum(X[1..100]))"),
        lambda: (100 @ die(6)).probabilities(),
        lambda: lea_die(6).times(100).ps(),
    ),
    (
        "the largest of 300 dice with 1,000 faces: one probability",
        ours(1000, "P(max(X[1..300]) >= 995)"),
        lambda: [die(1000).highest(300).probability(">=", 995)],
        None,
    ),
    (
        "the same: its mean",
        ours(1000, "E(max(X[1..300]))"),
        lambda: [die(1000).highest(300).mean()],
        None,
    ),
    (
        "the same: its distribution",
        ours(1000, "P(max(X[1..300]))"),
        lambda: die(1000).highest(300).probabilities(),
        None,
    ),
    (
        "60 birthdays",
        ours(365, "P(distinct(X[1..60]) < 60)"),
        lambda: [1 - icepool_different(365, 60).probability(60)],
        lambda: [1 - lea_different(365, 60).p(60)],
    ),
    (
        "all ten values in 50 draws",
        ours(10, "P(distinct(X[1..50]) = 10)"),
        lambda: [icepool_different(10, 50).probability(10)],
        lambda: [lea_different(10, 50).p(10)],
    ),
]


def exact(values):
    return [Fraction(int(value.numerator), int(value.denominator)) for value in values]


def run():
    gc.freeze()
    for work, own, by_icepool, by_lea in WORK:
        peers = {"icepool": by_icepool, "Lea": by_lea} if by_lea else {"icepool": by_icepool}
        assert all(exact(peer()) == exact(own()) for peer in peers.values()), work
        _, taken, *others = medians(gc.collect, own, *peers.values(), repeats=15)
        yield Measure(work, taken, list(peers)[others.index(min(others))], min(others), 0.5)
    rare = "trials: hit; P(hit) = 0.001; P(count(hit[1..10000]) <= 2) = ?"
    value, page = medians(lambda: Problem.parse(rare).run()[0].value, lambda: str(Problem.parse(rare).run()))
    yield Measure("at most 2 successes in 10,000 trials", value)
    yield Measure("the same, with its working printed", page)
