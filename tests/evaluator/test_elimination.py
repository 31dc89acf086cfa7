"""Variable elimination against the plain sum over every assignment."""

import random
from itertools import combinations, product
from math import prod
from unittest.mock import patch

import pytest
from built import stops_in_time

from bayes_sym.evaluator import elimination
from bayes_sym.evaluator.elimination import Factor, TooWide, sum_of_product

PAIR = Factor(("a", "b"), (2, 3), [1, 2, 3, 4, 5, 6])
DOMAINS = {"a": range(2), "b": range(3), "c": [1]}


def test_elimination_against_the_plain_sum():
    chance = random.Random(1)
    for _ in range(50):
        sizes = {name: chance.randint(1, 4) for name in "abcde"}
        domains = {name: sorted(chance.sample(range(n), chance.randint(max(1, n - 1), n))) for name, n in sizes.items()}
        scopes = [tuple(chance.sample(list(sizes), chance.randint(0, 4))) for _ in range(4)] + [(n,) for n in sizes]
        tables = [{at: chance.randint(0, 9) for at in product(*(range(sizes[n]) for n in scope))} for scope in scopes]
        kept = chance.sample(list(sizes), chance.randint(0, 3))
        wanted = dict.fromkeys(product(*map(domains.get, kept)), 0)
        for values in product(*domains.values()):
            value = dict(zip(domains, values, strict=True)).get
            entries = (table[tuple(map(value, scope))] for scope, table in zip(scopes, tables, strict=True))
            wanted[tuple(map(value, kept))] += prod(entries)
        factors = [Factor(s, tuple(map(sizes.get, s)), list(t.values())) for s, t in zip(scopes, tables, strict=True)]
        assert sum_of_product(factors, domains, kept) == list(wanted.values())


def test_a_kept_variable_needs_no_factor():
    assert sum_of_product([], DOMAINS) == [1]
    assert sum_of_product([], DOMAINS, ["b", "c"]) == [1, 1, 1]
    assert sum_of_product([Factor(("a",), (2,), [5, 7])], DOMAINS, ["b", "a"]) == [5, 7] * 3
    assert not PAIR.is_positive


def test_the_log_is_told_each_table_that_is_left():
    seen = []
    assert sum_of_product([PAIR], DOMAINS, ["b"], lambda *step: seen.append(step)) == [5, 7, 9]
    assert seen == [("a", ["b"], [5, 7, 9])]


def test_a_table_past_the_limit_is_not_made():
    with patch.object(elimination, "WIDEST_TABLE", 6):
        assert sum_of_product([PAIR], DOMAINS) == [21]
    names = range(23)
    with pytest.raises(TooWide) as raised:
        sum_of_product([Factor(pair, (2, 2), [1] * 4) for pair in combinations(names, 2)], dict.fromkeys(names, (0, 1)))
    assert raised.value.args == (2**23, 5_000_000)
    stops_in_time(sum_of_product, [PAIR], DOMAINS)
