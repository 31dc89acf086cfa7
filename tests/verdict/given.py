"""What the tests of `certify` share: two events, two parameters, and short ways to hand in evidence."""

from fractions import Fraction

from built import facts_of
from plain import eq

from bayes_sym.evaluator.distribution import Points
from bayes_sym.kernel.theorem import combine
from bayes_sym.terms.arithmetic import ONE, Num, Parameter
from bayes_sym.terms.events import events
from bayes_sym.verdict.certify import certify
from bayes_sym.verdict.evidence import Proof, Proofs
from bayes_sym.verdict.facts import Facts
from bayes_sym.verdict.tasks import Prove

A, B = events("A B")
x, y = Parameter("x"), Parameter("y")
HALF, NO_FACTS = Num(1, 2), Facts()


def witness(*weights, **parameters):
    """Weights for A and B, A alone, B alone and neither."""
    outcomes = [{A.variable: a, B.variable: b} for a in (0, 1) for b in (0, 1)]
    points = [(Fraction(weight, sum(weights)), outcome) for weight, outcome in zip(weights, outcomes, strict=True)]
    return Points(points, {Parameter(name): value for name, value in parameters.items()})


def even(**parameters):
    return witness(1, 1, 1, 1, **parameters)


def same(quantity):
    return combine(eq(quantity, quantity))


def proofs(theorems, example, guards=(), asides=()):
    return Proofs(map(Proof, theorems), example, iter(guards), iter(asides))


def printing(*items, facts=(), guards=()):
    """The outcome of a true claim whose proof shows these items."""
    evidence = Proofs([Proof(combine(ONE > 0), items)], even(x=1, y=1), guards)
    return certify(facts_of(*facts), Prove((ONE > 0,)), evidence)
