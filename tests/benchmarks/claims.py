"""The published claims that end `proved` or `refuted`, beside a direct z3 encoding with an unknown for each outcome."""

import math
import statistics
import time
import tomllib
from itertools import product
from pathlib import Path

import highspy  # noqa: F401  (imports are outside the timing)
import z3

from bayes_sym import Problem, prove
from bayes_sym.evaluator.distribution import happens
from bayes_sym.kernel.diagram import diagram
from bayes_sym.kernel.independence import defining_triples, product_equation
from bayes_sym.kernel.workspace import Workspace
from bayes_sym.terms.arithmetic import Add, Div, Mul, Neg, Num, Pow
from bayes_sym.terms.events import OMEGA, variables
from bayes_sym.terms.quantities import Prob
from bayes_sym.terms.statements import Independence, conditions

from ..direct_z3 import SIGNS, Encoding
from .measure import Measure

CASES = Path(__file__).parents[1] / "acceptance" / "claims.toml"
Z3_SECONDS = 20


class Translated(Encoding):
    """The product's reader supplies the statements. Only z3's own work on them is timed."""

    def __init__(self, facts, claim):
        self.variables = list({variable: None for statement in (*facts, claim) for variable in variables(statement)})
        super().__init__(product(*(range(len(variable.values)) for variable in self.variables)))
        needed = [condition for statement in (*facts, claim) for condition in conditions(statement)]
        self.given, self.claim = list(map(self.formula, [*facts, *needed])), self.formula(claim)

    def event(self, event):
        return {o for o in self.weights if happens(diagram(event), dict(zip(self.variables, o, strict=True)))}

    def number(self, term):
        match term:
            case Num():
                return z3.RealVal(term.value)
            case Prob(_, given):
                joint = self.mass(self.event(term.joint.event))
                return joint if given is OMEGA else joint / self.mass(self.event(given))
            case Add() | Mul():
                return (sum if isinstance(term, Add) else math.prod)(map(self.number, term.parts))
            case Neg(operand):
                return -self.number(operand)
            case Div(top, bottom):
                return self.number(top) / self.number(bottom)
            case Pow(exponent, base):
                return math.prod([self.number(base)] * exponent)

    def formula(self, statement):
        if isinstance(statement, Independence):
            return z3.And([self.formula(product_equation(*triple[:3])) for triple in defining_triples(statement)])
        return SIGNS[statement.sign](self.number(statement.left), self.number(statement.right))

    def decide(self):
        solver = z3.SolverFor("QF_NRA")
        solver.set("timeout", Z3_SECONDS * 1000)
        solver.add(*self.axioms, *self.given, z3.Not(self.claim))
        return solver.check()


def timed(work):
    """The CPU time of three runs, or of one that is long. A few milliseconds on the clock are mostly noise."""
    found = []
    while len(found) < 3 and sum(found) < 1:
        start = time.process_time()
        work()
        found.append(time.process_time() - start)
    return found


def measured(text, position, expected):
    """Our times, z3's times, and whether z3 was stopped. Each of our runs has facts that were read afresh."""
    problems, verdicts = [Problem.parse(text) for _ in range(3)], []
    part = problems[0].sheet.parts[0]
    with Workspace():
        facts = [statement for fact in part.facts for statement in fact.statements]
        encoding = Translated(facts, *part.tasks[position].question.statements)

    def ours():
        problem = problems.pop()
        own = problem.sheet.parts[0]
        check(problem.answer(own.tasks[position], own, 60), expected)

    return timed(ours), timed(lambda: verdicts.append(encoding.decide())), z3.unknown in verdicts


def run():
    for warming in ("P(U) P(V) >= P(U or V) P(U and V)", "P(U | V) = P(V | U)"):
        str(prove(warming))
    rows = [
        measured(case["text"], position, expected)
        for case in tomllib.loads(CASES.read_text(encoding="utf-8"))["case"]
        for position, expected in enumerate(case["expect"])
        if expected["status"] in ("proved", "refuted")
    ]
    ours, theirs = ([statistics.median(row[side]) for row in rows] for side in (0, 1))
    first = [statistics.median(row[side][0] for row in rows) for side in (0, 1)]
    stopped = f"z3, stopped on {sum(row[2] for row in rows)}"
    yield Measure(f"All {len(ours)} claims, with checked proofs", sum(ours), stopped, sum(theirs), 0.5)
    yield Measure("The median claim", statistics.median(ours), "z3's bare verdict", statistics.median(theirs), 1)
    yield Measure("The median claim, on its first run", first[0], "z3's bare verdict", first[1])
    yield Measure("The slowest claim", max(ours), "the limit", 5, 1)


def check(result, expected):
    assert result.status == expected["status"]
