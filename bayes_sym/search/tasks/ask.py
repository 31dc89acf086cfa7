"""`… = ?`"""

from ...derivation.answer import Answer, unknown
from ...derivation.steps import Chain, Step
from ...kernel import certify
from ...kernel.evaluator import Distribution
from ...language import InputError, Text
from ...lemmas.algebra import restate
from ...problem.tasks import METHODS, Ask
from ...terms.quantities import Prob, Quantity
from ...terms.statements import equation
from ..inquiry import Inquiry
from ..textbook.arithmetic import lowest_terms
from ..textbook.known import Known
from ..textbook.methods import by_method
from .every_value import Instances, tabulated


def ask(inquiry: Inquiry, question: Ask, instances: Instances, witness: Distribution) -> Answer:
    values = [_value(inquiry, quantity, question) for quantity in instances.quantities]
    if None in values:
        return unknown(Text("The textbook rules do not reach it."))
    found = [finished(quantity, known) for quantity, known in zip(instances.quantities, values, strict=True)]
    if instances.keys:
        items, columns = tabulated(inquiry.textbook, question.quantity, instances, found)
    else:
        items, columns = found[0].working(set()), {}
    theorems = [known.theorem for known in found]
    outcome = certify.solved(
        inquiry.knowledge.certified, instances.quantities, theorems, witness, inquiry.working(items)
    )
    return Answer(outcome, items, quantities=instances.quantities, keys=instances.keys, columns=columns)


def _value(inquiry: Inquiry, quantity: Quantity, question: Ask) -> Known | None:
    solver = inquiry.textbook
    if question.method is None:
        return solver.evaluate(quantity)
    if isinstance(quantity, Prob) and (known := by_method(solver, quantity, question.method, question.first)):
        return known
    usable = [method for method in METHODS if isinstance(quantity, Prob) and by_method(solver, quantity, method)]
    hint = (
        Text("the methods that do are {methods}", methods=", ".join(usable))
        if usable
        else Text("no named method does: leave it out")
    )
    method = question.method if question.first is None else f"{question.method} from {question.first}"
    raise InputError(Text("{method} does not give {quantity} from these facts", method=method, quantity=quantity), hint)


def finished(quantity: Quantity, known: Known) -> Known:
    """The working as an answer: about the quantity as it was asked, in lowest terms, and with its last step marked."""
    chain = Chain(quantity)
    for step in known.steps:
        theorem = restate(equation(quantity, step.theorem.claim.right), step.theorem)
        chain.steps.append(step._replace(theorem=theorem))
    chain.current = known.value
    lowest_terms(chain)
    last = chain.steps.pop() if chain.steps else Step("arithmetic", chain.theorem)
    return Known(last.theorem, [*chain.steps, last._replace(final=True)], known.children)
