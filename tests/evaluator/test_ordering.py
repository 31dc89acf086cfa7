"""An order sums each variable out once, says truly what that costs, and is greedy."""

import random
from itertools import combinations
from math import inf, prod
from unittest.mock import patch

from built import stops_in_time

from bayes_sym.evaluator import ordering
from bayes_sym.evaluator.ordering import best_order


def replayed(scopes, sizes, kept, order):
    """The size of each table that the order makes, and of the smallest that could have been left at each step."""
    scopes, tables, slack = [{name} for name in sizes] + list(map(set, scopes)), [prod(map(sizes.get, kept))], []

    def around(name):
        return set().union(*(scope for scope in scopes if name in scope)) - {name}

    for at, name in enumerate(order):
        left = [prod(map(sizes.get, around(other))) for other in order[at:]]
        tables.append(left[0] * sizes[name])
        slack.append(left[0] - min(left))
        scopes = [scope for scope in scopes if name not in scope] + [around(name)]
    return tables, slack


def random_scopes(chance, count, scopes):
    sizes = {f"v{at}": chance.randint(2, 4) for at in range(count)}
    return [chance.sample(list(sizes), chance.randint(1, 3)) for _ in range(scopes)], sizes


def test_an_order_is_whole_and_its_cost_is_true():
    chance, improved = random.Random(1), 0
    for count in [3, 5, 8, 30] * 10:
        scopes, sizes = random_scopes(chance, count, count * 2)
        kept = chance.sample(list(sizes), chance.randint(0, 2))
        work, widest, order = best_order(scopes, sizes, kept)
        assert sorted([*order, *kept]) == sorted(sizes)
        tables, slack = replayed(scopes, sizes, kept, order)
        assert (work, widest) == (sum(tables), max(tables))
        assert count > 5 or not any(slack)
        with patch.object(ordering, "WORTH_A_SECOND_TRY", inf):
            first_try = best_order(scopes, sizes, kept).work
        assert work <= first_try
        improved += work < first_try
    assert improved > 2


def test_a_star_is_summed_from_its_tips():
    sizes = dict.fromkeys(range(100), 2)
    assert best_order([(0, tip) for tip in range(1, 100)], sizes, []).widest == 4


def test_a_dense_graph_ends_when_the_time_is_up():
    stops_in_time(best_order, list(combinations(range(12), 2)), dict.fromkeys(range(12), 2), [])
