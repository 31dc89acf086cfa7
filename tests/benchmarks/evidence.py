"""Draws, naive Bayes, hidden chains and networks, beside Lea, icepool, pgmpy and pyAgrum.

Each side starts from the same Python lists and ends at the final value, and the values are compared. Terms are kept
only while something refers to them, so every repeat builds its own.
"""

import gc
import itertools
import os
import random
import warnings
from fractions import Fraction
from functools import partial
from pathlib import Path

import icepool
import lea

from bayes_sym import P, Problem, Variable, events
from bayes_sym.terms.events import OMEGA, conjunction
from bayes_sym.terms.statements import Graph, Group, Independence

from .measure import Measure, medians, once

NETWORKS = os.environ.get("BAYES_SYM_NETWORKS")  # a folder of BIF files
QUERIES = 10
SERIAL = itertools.count()


def fraction(value):
    return Fraction(int(value.numerator), int(value.denominator))


def percents(chance, count):
    return [Fraction(chance.randint(1, 99), 100) for _ in range(count)]


def coin(probability):
    return icepool.coin(probability.numerator, probability.denominator)


def lea_coin(probability):
    return lea.pmf({True: probability, False: 1 - probability}, prob_type="r")


# Each model is a prior over states, a way to move on (or none), and observations with their rate in each state.


def by_lea(prior, observations, moves=None):
    belief = lea.pmf(prior, prob_type="r")
    for rates, seen in observations:
        if moves:
            belief = belief.switch({state: lea_coin(rate) for state, rate in moves.items()})
        belief = belief.given(belief.switch({state: lea_coin(rate) for state, rate in rates.items()}) == seen).new()
    return fraction(belief.p(next(iter(prior))))


def by_icepool(prior, observations, moves=None):
    whole = max(share.denominator for share in prior.values())
    belief = icepool.Die({state: int(share * whole) for state, share in prior.items()})
    for rates, seen in observations:
        if moves:
            belief = belief.map(lambda state: coin(moves[state]))
        joint = belief.map(lambda state, rates=rates: icepool.tupleize(state, coin(rates[state])))
        belief = joint.filter(lambda pair, seen=seen: pair[1] == seen, star=False, depth="inf").marginals[0]
    return belief.probability(next(iter(prior)))


def draws(chance):
    balls = ["white" if chance.random() < 0.7 else "black" for _ in range(10_000)]
    rates = {"A": Fraction(7, 10), "B": Fraction(3, 10)}

    def ours():
        problem = Problem(
            "Bucket in {A, B}\nBall in {white, black}\nuniform: Bucket\ntrials: Ball | Bucket",
            "P(white | A) = 7/10\nP(white | B) = 3/10",
        )
        belief = problem.update("Bucket")
        for ball in balls:
            belief = belief.after(ball)
        return belief.values["A"]

    return ours, (dict.fromkeys("AB", Fraction(1, 2)), [(rates, ball == "white") for ball in balls])


def naive_bayes(chance):
    rows = list(zip(percents(chance, 200), percents(chance, 200), chance.choices([True, False], k=200), strict=True))

    def ours():
        run = next(SERIAL)
        spam, words = Variable("Spam", ["yes", "no"]), events([f"w{run}_{at}" for at in range(len(rows))])
        tables = {P(word | spam): [yes, no] for word, (yes, no, _) in zip(words, rows, strict=True)}
        problem = Problem({P(spam): ["2/5", "3/5"]}, tables, Independence(OMEGA, Group(spam), *map(Group, words)))
        seen = conjunction(word if row[2] else ~word for word, row in zip(words, rows, strict=True))
        return problem.solve(P(spam.events[0] | seen)).value

    lines = ["P(spam) = 2/5", f"independent: {', '.join(f'w{at}' for at in range(len(rows)))} | each spam"]
    for at, (yes, no, _) in enumerate(rows):
        lines += f"P(w{at} | spam) = {yes}", f"P(w{at} | not spam) = {no}"
    seen = (f"w{at}" if row[2] else f"not w{at}" for at, row in enumerate(rows))
    prior = {True: Fraction(2, 5), False: Fraction(3, 5)}
    typed = [*lines, f"P(spam | {', '.join(seen)}) = ?"]
    return ours, (prior, [({True: yes, False: no}, seen) for yes, no, seen in rows]), typed


def chain_as_typed(seen):
    days = range(1, len(seen) + 1)
    lines = ["graph: " + ", ".join(f"R{day - 1} -> R{day} -> U{day}" for day in days), "P(R0) = 1/2"]
    for day in days:
        lines += f"P(R{day} | R{day - 1}) = 0.7", f"P(R{day} | not R{day - 1}) = 0.3"
        lines += f"P(U{day} | R{day}) = 0.9", f"P(U{day} | not R{day}) = 0.2"
    observed = (f"U{day}" if carried else f"not U{day}" for day, carried in zip(days, seen, strict=True))
    return [*lines, f"P(R{days[-1]} | {', '.join(observed)}) = ?"]


def hidden_chain(chance):
    seen = chance.choices([True, False], k=1000)
    moves, rates = {True: Fraction(7, 10), False: Fraction(3, 10)}, {True: Fraction(9, 10), False: Fraction(1, 5)}

    def ours():
        run = next(SERIAL)
        rain, umbrella = (
            [Variable(f"{name}{run}_{day}", ["yes", "no"]) for day in range(len(seen) + 1)] for name in "RU"
        )
        tables, edges = {P(rain[0]): ["1/2", "1/2"]}, []
        step, sign = ([[rate, 1 - rate] for rate in table.values()] for table in (moves, rates))
        for before, today, carried in zip(rain, rain[1:], umbrella[1:], strict=False):
            tables[P(today | before)], tables[P(carried | today)] = step, sign
            edges += (before, today), (today, carried)
        problem = Problem(tables, Graph(tuple(edges), *rain, *umbrella[1:]))
        given = conjunction(
            day.equals("yes" if carried else "no") for day, carried in zip(umbrella[1:], seen, strict=True)
        )
        return problem.solve(P(rain[-1].equals("yes") | given)).value

    return (
        ours,
        (dict.fromkeys([True, False], Fraction(1, 2)), [(rates, day) for day in seen], moves),
        chain_as_typed(seen),
    )


def hypotheses(chance):
    rates = dict(enumerate(percents(chance, 10_000)))
    prior = dict.fromkeys(rates, Fraction(1, len(rates)))

    def ours():
        cause, (sign,) = Variable(f"H{next(SERIAL)}", rates), events("sign")
        problem = Problem({P(cause): list(prior.values()), P(sign | cause): list(rates.values())})
        return problem.solve(P(cause.equals(0) | sign)).value

    return ours, (prior, [(rates, True)])


def exact_peers():
    gc.freeze()  # or each side would pay for collecting among the objects of the others' imports
    for work, model, target in [
        ("10,000 draws, one at a time", draws, 0.5),
        ("naive Bayes with 200 features", naive_bayes, 0.5),
        ("a hidden chain of 1,000 steps", hidden_chain, 0.5),
        ("10,000 hypotheses", hypotheses, 1),
    ]:
        ours, lists, *typed = model(random.Random(5))
        sides = [ours, partial(by_lea, *lists), partial(by_icepool, *lists)]
        assert len({fraction(side()) for side in sides}) == 1, work
        _, own, *peers = medians(gc.collect, *sides, repeats=3 if model is draws else 9)
        yield Measure(work, own, ["Lea", "icepool"][peers.index(min(peers))], min(peers), target)
        for lines in typed:
            waiting = []
            parse, solve = (
                lambda lines=lines, waiting=waiting: waiting.append(Problem.parse("\n".join(lines))),
                lambda waiting=waiting: waiting[-1].run()[0].value,
            )
            parse()
            assert fraction(solve()) == fraction(ours())
            _, _, _, own, *peers = medians(waiting.clear, parse, gc.collect, solve, *sides[1:], repeats=9)
            yield Measure(
                f"{work}, from a parsed file", own, ["Lea", "icepool"][peers.index(min(peers))], min(peers), target
            )


def sampled(tables, chance):
    """One outcome of the network, so that observations taken from it are possible."""
    outcome = {}
    while len(outcome) < len(tables):
        for table in tables:
            if table.variable not in outcome and all(parent in outcome for parent in table.parents):
                row, size = 0, len(table.variable.values)
                for parent in table.parents:
                    row = row * len(parent.values) + outcome[parent]
                weights = [weight / table.scale for weight in table.weights[row * size : (row + 1) * size]]
                outcome[table.variable] = chance.choices(range(size), weights)[0]
    return outcome


def queries(tables, share, chance):
    found = []
    for _ in range(QUERIES):
        outcome = sampled(tables, chance)
        count = min(3, len(tables) - 1) if share is None else int(len(tables) * share)
        asked, *seen = chance.sample([table.variable for table in tables], count + 1)
        found.append((asked.name, {variable.name: variable.values[outcome[variable]] for variable in seen}))
    return found


def by_us(problem, asked, seen):
    named = problem.scope.variables
    given = conjunction(named[name].equals(value) for name, value in seen.items())
    return list(problem.solve(P(named[asked] | given), timeout=60).values.values())


def by_pgmpy(model, listed):
    from pgmpy.inference import VariableElimination

    engine = VariableElimination(model)
    return [engine.query([asked], evidence=seen, show_progress=False).values for asked, seen in listed]


def by_agrum(gum, network, asked, seen):
    engine = gum.LazyPropagation(network)
    engine.setEvidence(seen)
    engine.addTarget(asked)
    return engine.posterior(asked).tolist()


def each(answer, listed):
    return [answer(*query) for query in listed]


def networks():
    warnings.simplefilter("ignore")
    import pyagrum as gum
    from pgmpy.readwrite import BIFReader

    gc.freeze()
    for path in sorted(Path(NETWORKS).glob("*.bif"), key=lambda path: path.stat().st_size):
        load = partial(Problem, f'network: "{path}"')
        own, peer = medians(load, lambda path=path: BIFReader(str(path)).get_model(), repeats=1)
        yield Measure(f"{path.stem}: loading", own, "pgmpy", peer, 0.1)
        model, problem = BIFReader(str(path)).get_model(), load()
        tables = problem.sheet.parts[0].facts[0].statements[1:]
        try:
            network = gum.loadBN(str(path))
        except gum.GumException:
            network = None
        for name, share in [("3 observations", None), ("half observed", 0.5)]:
            listed = queries(tables, share, random.Random(path.stem))
            sides = [
                lambda listed=listed, load=load: each(partial(by_us, load()), listed),
                partial(by_pgmpy, model, listed),
            ]
            for exact, floats in zip(*(side() for side in sides), strict=True):
                assert all(abs(a - b) < 1e-5 for a, b in zip(exact, floats, strict=True)), path
            # A fresh problem or engine each time, so that nothing is remembered and each side checks its model.
            own = min(once(partial(each, partial(by_us, load()), listed)) for _ in range(3)) / QUERIES
            work = f"{path.stem}: a query, {name}"
            yield Measure(work, own, "pgmpy", min(once(sides[1]) for _ in range(3)) / QUERIES, 0.5)
            if network:
                peer = min(once(partial(each, partial(by_agrum, gum, network), listed)) for _ in range(3))
                yield Measure(work, own, "pyAgrum", peer / QUERIES)


def apart():
    """What the comparisons leave out: reading the notation, and making and printing the steps."""
    lines = chain_as_typed([True] * 1000)
    made = []
    yield Measure(
        "the chain as a file of 4,003 lines: parsing", once(lambda: made.append(Problem.parse("\n".join(lines))))
    )
    yield Measure("the same: solving", once(lambda: made.append(made[0].run())))
    yield Measure("the same: its steps, as text", once(lambda: str(made[1])))


def with_gaps():
    """From the text to the page, beside the same chain with every row in numbers."""

    def page(status, steps, start="P(R0) = 0.5", stays="0.9"):
        rows = (f"P(R{at + 1} | R{at}) = {stays}; P(R{at + 1} | not R{at}) = 0.3" for at in range(steps))
        graph = "graph: " + " -> ".join(f"R{at}" for at in range(steps + 1))
        text = "\n".join([graph, start, *rows, f"P(R1 | R{steps}) = ?"])

        def work():
            report = Problem.parse(text).run()
            assert report[0].status == status and str(report)

        return work

    for work, own, steps in [
        ("a row that adds up to 0.94", page("inconsistent", 20, "P(R0) = 0.5; P(not R0) = 0.44"), 20),
        ("no starting distribution", page("bounded", 20, ""), 20),
        ("a parameter", page("solved", 5, stays="p"), 5),
    ]:
        taken, whole = medians(own, page("solved", steps))
        yield Measure(f"a chain of {steps} with {work}", taken, "the same with no gap", whole)


def run():
    yield from exact_peers()
    yield from with_gaps()
    yield from apart()
    if NETWORKS:
        yield from networks()
