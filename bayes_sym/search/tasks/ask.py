"""`… = ?`"""

from collections.abc import Sequence
from contextlib import suppress

from ...derivation.answer import TRIED, Answer, unknown
from ...derivation.steps import Chain, Item, Step, without_repeats
from ...kernel import certify
from ...kernel.evaluator import Distribution
from ...language import InputError, Text
from ...lemmas.algebra import restate
from ...lemmas.guards import NotShown
from ...problem.tasks import METHODS, Ask
from ...terms.quantities import Prob, Quantity, parameters
from ...terms.statements import equation
from ..inquiry import Inquiry
from ..textbook.arithmetic import lowest_terms
from ..textbook.known import Known
from ..textbook.methods import by_method
from .every_value import Instances, tabulated


def by_textbook(inquiry: Inquiry, question: Ask, instances: Instances, witness: Distribution) -> Answer | None:
    before: list[Item] = []
    found = []
    for quantity in instances.quantities:
        known = _value(inquiry, quantity, question)
        if known is None or quantity in parameters(known.value):
            return None
        if parameters(known.value) and not inquiry.is_generic:
            from .general_value import with_fixed_parameters

            fixing, known = with_fixed_parameters(inquiry, known, witness)
            before += fixing
        found.append(finished(quantity, known))
    return _solved(inquiry, question, instances, before, found)


def _solved(
    inquiry: Inquiry, question: Ask, instances: Instances, before: Sequence[Item], found: Sequence[Known]
) -> Answer:
    items, columns = (
        tabulated(inquiry.textbook, question.quantity, instances, found)
        if instances.keys
        else (found[0].working(set()), {})
    )
    items, theorems = without_repeats([*before, *items]) if before else items, [known.theorem for known in found]
    outcome = certify.solved(
        inquiry.knowledge.certified, instances.quantities, theorems, inquiry.witness, inquiry.working(items, *theorems)
    )
    return Answer(outcome, items, quantities=instances.quantities, keys=instances.keys, columns=columns)


def in_general(inquiry: Inquiry, question: Ask, instances: Instances, witness: Distribution) -> Answer:
    from ..decide import concluded
    from ..general.regions import TooLarge
    from .bounds import bounds
    from .general_value import constant_value, formula_value

    before: list[Item] = []
    found = []
    for position, quantity in enumerate(instances.quantities):
        proof = constant_value(inquiry, quantity, witness)
        if isinstance(other := proof, Distribution):
            with suppress(TooLarge, NotShown):
                if formula := formula_value(inquiry, quantity, witness):
                    inquiry, proof = formula
                else:
                    answer = bounds(inquiry, quantity, [witness, other])
                    answer.keys = instances.keys[position : position + 1]
                    return answer
            if proof is other:
                return unknown(
                    Text(
                        "The facts do not fix {quantity}, and they are too many to find its bounds.", quantity=quantity
                    )
                )
        if proof is None:
            return unknown(Text("It was not found whether the facts fix {quantity}.", quantity=quantity), TRIED)
        *working, last = concluded(proof)
        before += working
        found.append(Known(proof.theorem, [last._replace(final=True)]))
    return _solved(inquiry, question, instances, before, found)


def _value(inquiry: Inquiry, quantity: Quantity, question: Ask) -> Known | None:
    solver = inquiry.textbook
    if question.method is None:
        with suppress(NotShown):
            return solver.evaluate(quantity)
        return None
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
