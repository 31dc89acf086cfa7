"""Random claims, each both in the notation and as a direct z3 encoding that shares no code with the product.

`python tests/direct_z3.py 5000` makes the long comparison.
"""

import operator
import random
import sys
from collections import Counter
from itertools import product

import z3

SIGNS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Encoding:
    """One unknown for each outcome. A quantity is a numerator and a denominator, with the conditions that it needs."""

    def __init__(self, outcomes):
        self.weights = {outcome: z3.Real(f"w{position}") for position, outcome in enumerate(outcomes)}
        self.axioms = [*(weight >= 0 for weight in self.weights.values()), z3.Sum(*self.weights.values()) == 1]
        self.everything = frozenset(self.weights)

    def mass(self, event):
        return z3.Sum(z3.RealVal(0), *(weight for outcome, weight in self.weights.items() if outcome in event))

    def verdict(self, facts, conditions, claim, seconds):
        def check(*constraints):
            solver = z3.SolverFor("QF_NRA")
            solver.set("timeout", int(seconds * 1000))
            solver.add(*self.axioms, *constraints)
            return solver.check()

        if (denial := check(*facts, *conditions, z3.Not(claim))) != z3.unsat:
            return "refuted" if denial == z3.sat else "unknown"
        if (both := check(*facts, *conditions)) != z3.unsat:
            return "proved" if both == z3.sat else "unknown"
        return {"sat": "undefined", "unsat": "inconsistent"}.get(str(check(*facts)), "unknown")


class RandomClaim(Encoding):
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.names = "ABCD"[: self.chance.choice([2, 2, 3, 3, 3, 4])]
        super().__init__(product([True, False], repeat=len(self.names)))
        self.lines, self.facts = [], []
        for _ in range(self.chance.randint(0, 3)):
            text, constraints = self.fact()
            self.lines.append(text)
            self.facts += constraints
        self.claim, self.formula, self.conditions = self.relation()

    def event(self, depth=1):
        if depth == 0 or self.chance.random() < 0.55:
            position, truth = self.chance.randrange(len(self.names)), self.chance.random() < 0.75
            return "not " * (not truth) + self.names[position], frozenset(
                o for o in self.weights if o[position] == truth
            )
        (left, a), (right, b) = self.event(depth - 1), self.event(depth - 1)
        return (f"({left} and {right})", a & b) if self.chance.random() < 0.6 else (f"({left} or {right})", a | b)

    def probability(self):
        text, event = self.event()
        if self.chance.random() < 0.65:
            return f"P({text})", self.mass(event), z3.RealVal(1), []
        other, given = self.event()
        return f"P({text} | {other})", self.mass(event & given), self.mass(given), [self.mass(given) > 0]

    def side(self):
        text, top, bottom, needs = self.probability()
        if self.chance.random() < 0.75:
            return text, top, bottom, needs
        other, above, below, more = self.probability()
        sign = self.chance.choice("+-*")
        joined = {"+": top * below + above * bottom, "-": top * below - above * bottom, "*": top * above}[sign]
        return f"{text} {sign} {other}", joined, bottom * below, needs + more

    def relation(self, signs=("=", "<", "<=", "<=", ">", ">=", ">=", "!=")):
        left, top, bottom, needs = self.side()
        number = self.chance.choice(["0", "1", "1/2", "1/3", "3/4", "1/5"])
        right, above, below, more = (number, z3.RealVal(number), 1, []) if self.chance.random() < 0.45 else self.side()
        sign = self.chance.choice(signs)
        return f"{left} {sign} {right}", SIGNS[sign](top * below, above * bottom), needs + more

    def fact(self):
        kind = self.chance.random()
        if kind > 0.3:
            text, formula, needs = self.relation(("=", "=", "=", "<", "<=", ">", ">="))
            return text, [formula, *needs]
        first, second = self.chance.sample(range(len(self.names)), 2)
        a, b = (frozenset(o for o in self.weights if o[position]) for position in (first, second))
        x, y = self.names[first], self.names[second]
        if kind < 0.15:
            return f"independent: {x}, {y}", [self.mass(a & b) == self.mass(a) * self.mass(b)]
        return (
            (f"exclusive: {x}, {y}", [self.mass(a & b) == 0])
            if kind < 0.22
            else (f"{x} implies {y}", [self.mass(a - b) == 0])
        )

    def expected(self, seconds=2):
        return self.verdict(self.facts, self.conditions, self.formula, seconds)


if __name__ == "__main__":
    from bayes_sym import prove

    tally = Counter()
    for seed in range(*map(int, sys.argv[1:])):
        case = RandomClaim(seed)
        result, expected = prove(case.claim, *case.lines), case.expected()
        kind = "agree" if result.status == expected != "unknown" else "DISAGREE"
        kind = "we say unknown" if result.status == "unknown" else "z3 says unknown" if expected == "unknown" else kind
        tally[kind] += 1
        if kind in ("DISAGREE", "we say unknown"):
            print(seed, result.status, expected, case.lines, case.claim, result.answer.rejection or "", flush=True)
    print(dict(tally))
