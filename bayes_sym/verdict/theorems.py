"""What each theorem of `derive:` states. Its proof, in `theory`, has to arrive at just this."""

from typing import NamedTuple

from ..language import Text
from ..terms.arithmetic import ONE, Num, Parameter, Relation, Statement, equation
from ..terms.events import Each, Family, Or, Variable, events
from ..terms.means import OUTCOMES, Mean, Variance
from ..terms.quantities import P, Sum, free_indices, instance
from ..terms.random_numbers import Unlisted
from ..terms.statements import ForEvery, possible


class NamedTheorem(NamedTuple):
    title: Text
    statement: Relation
    provided: tuple[Statement, ...] = ()
    setting: Text | None = None  # what its letters stand for


A, B, C = events("A B C")
HYPOTHESES = Family("A", "k")
A_I, A_J = Each("i", HYPOTHESES), Each("j", HYPOTHESES)
X, Y = Unlisted("X"), Unlisted("Y")
DIE = Variable("Die", range(1, 7))

_EVERY_HYPOTHESIS_POSSIBLE = ForEvery(A_J, possible(A_J))
_A, _B = Parameter("a"), Parameter("b")
_PARTITION = Text("Exactly one of {events} happens.", events=HYPOTHESES)
_TOTAL = Sum(A_J, P(B | A_J) * P(A_J))

THEOREMS = {
    "complement": NamedTheorem(Text("The complement rule"), equation(P(~A), ONE - P(A))),
    "addition": NamedTheorem(Text("The addition rule"), equation(P(Or(A, B)), P(A) + P(B) - P(A & B))),
    "counting": NamedTheorem(
        Text("Counting equally likely cases"),
        equation(P(Or(*DIE.events[:2])), Num(2, 6)),
        tuple(equation(P(case), P(DIE.events[0])) for case in DIE.events[1:]),
        Text("The argument is the same for any number of equally likely cases. Here there are six."),
    ),
    "product-rule": NamedTheorem(Text("The product rule"), equation(P(A & B), P(A) * P(B | A)), (possible(A),)),
    "chain-rule": NamedTheorem(
        Text("The chain rule"), equation(P(A & B & C), P(A) * P(B | A) * P(C | A & B)), (possible(A & B),)
    ),
    "total-probability": NamedTheorem(
        Text("The law of total probability"), equation(P(B), _TOTAL), (_EVERY_HYPOTHESIS_POSSIBLE,), _PARTITION
    ),
    "bayes-two-events": NamedTheorem(
        Text("Bayes' theorem for two events"),
        equation(P(A | B), P(B | A) * P(A) / (P(B | A) * P(A) + P(B | ~A) * P(~A))),
        (possible(A), possible(~A), possible(B)),
    ),
    "bayes": NamedTheorem(
        Text("Bayes' theorem"),
        equation(P(A_I | B), P(B | A_I) * P(A_I) / _TOTAL),
        (_EVERY_HYPOTHESIS_POSSIBLE, possible(B)),
        _PARTITION,
    ),
    "odds-form": NamedTheorem(
        Text("The odds form of Bayes' theorem"),
        equation(P(A | B) / P(~A | B), P(B | A) / P(B | ~A) * (P(A) / P(~A))),
        (possible(A), possible(~A & B)),
    ),
    "bayes-background": NamedTheorem(
        Text("Bayes' theorem with background evidence"),
        equation(P(A | B & C), P(C | B & A) * P(A | B) / P(C | B)),
        (possible(B & C), possible(A & B)),
    ),
    "linearity": NamedTheorem(
        Text("Linearity of the mean"),
        equation(Mean(_A * X + _B * Y), _A * Mean(X) + _B * Mean(Y)),
        setting=Text("The outcomes are {events}.", events=OUTCOMES),
    ),
    "variance": NamedTheorem(Text("The variance formula"), equation(Variance(X), Mean(X**2) - Mean(X) ** 2)),
    "total-expectation": NamedTheorem(
        Text("The law of total expectation"),
        equation(Mean(X), Sum(A_J, Mean(X, A_J) * P(A_J))),
        (_EVERY_HYPOTHESIS_POSSIBLE,),
        Text("Exactly one of {events} happens, and the outcomes are {outcomes}.", events=HYPOTHESES, outcomes=OUTCOMES),
    ),
}


def finite(family: Family) -> Variable:
    """A variable that is one instance of the family."""
    return Variable(family.name, ["1", "2"])


def finite_instances(statement: Statement) -> list[Statement]:
    """The statement for every value of its indices, with each family read as its finite instance."""
    found = [statement.body if isinstance(statement, ForEvery) else statement]
    for each in free_indices(found[0]):
        over = finite(each.over) if isinstance(each.over, Family) else each.over
        found = [instance(body, each, case) for body in found for case in over.cases]
    return found
