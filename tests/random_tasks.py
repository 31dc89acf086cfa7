"""Random `= ?` tasks on two or three events, most with independence.

`python -m tests.random_tasks 2000 3000` makes the long run, and prints each task that ends `unknown`.
"""

import random
import statistics
import sys
import time
from collections import Counter

from bayes_sym import Problem, clock

VALUES = ["0.1", "0.2", "0.25", "0.3", "0.4", "0.5", "0.6", "0.75", "0.8", "0.9"]
INDEPENDENCES = {
    2: [[], ["A, B"], ["A, B"], ["A, B"]],
    3: [[], ["A, B"], ["A, B"], ["A, B", "A, C"], ["A, B, C"], ["A, B | C"], ["A, B | each C"]],
}


def random_task(seed):
    """The facts, and the quantity."""
    chance = random.Random(seed)
    names = "ABC"[: chance.choice([2, 3, 3])]

    def event(among):
        chosen = chance.sample(among, min(len(among), chance.choice([1, 1, 2, 2, 2, 3])))
        return chance.choice([" and ", " or "]).join("not " * (chance.random() < 0.25) + name for name in chosen)

    def probability():
        if chance.random() < 0.55:
            return f"P({event(names)})"
        own = event(chance.sample(names, len(names) - 1))
        others = [name for name in names if name not in own]
        return f"P({own} | {event(others if chance.random() < 0.75 else names)})"

    facts = [f"independent: {events}" for events in chance.choice(INDEPENDENCES[len(names)])]
    given = {probability(): None for _ in range(chance.choice([1, 2] if len(names) == 2 else [2, 3, 3]))}
    facts += [f"{quantity} = {chance.choice(VALUES)}" for quantity in given]
    while True:
        asked = probability()
        if asked not in given and all(name in "".join(facts) for name in names if name in asked):
            return facts, asked


if __name__ == "__main__":
    clock.monotonic = time.process_time  # so that a busy machine gives the same count
    tally, seconds = Counter(), []
    for seed in range(*map(int, sys.argv[1:])):
        facts, asked = random_task(seed)
        start = time.process_time()
        result = Problem(*facts).solve(asked)
        seconds.append(time.process_time() - start)
        tally[result.status] += 1
        if result.status == "unknown":
            cause = result.answer.rejection or result.answer.outcome.cause
            print(seed, f"{seconds[-1]:.1f} s", "; ".join([*facts, f"{asked} = ?"]), cause, flush=True)
    deciles = statistics.quantiles(seconds, n=10)
    print(dict(tally), f"median {deciles[4]:.2f} s, nine in ten within {deciles[8]:.2f} s")
