"""`… = ?`"""

from collections.abc import Sequence
from contextlib import suppress

from ...derivation.answer import TRIED, Answer, unknown
from ...derivation.steps import Item, Step, without_repeats
from ...kernel import certify
from ...kernel.evaluator import Distribution
from ...kernel.theorem import Theorem
from ...language import InputError, Text
from ...lemmas.guards import NotShown
from ...problem.tasks import METHODS, Ask
from ...terms.quantities import Div, Prob, Quantity, parameters
from ..inquiry import Inquiry, working_of
from ..textbook.arithmetic import lowest_terms
from ..textbook.known import Known
from ..textbook.methods import by_method
from .every_value import Columns, Instances, tabulated

LONG = 16  # steps, past which a textbook derivation may have gone a long way round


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
        elif not (inquiry.is_generic or question.method or instances.keys) and len(known.working(set())) > LONG:
            from .general_value import shorter

            known = shorter(inquiry, quantity, known, witness)
        found.append(finished(quantity, known))
    return _solved(inquiry, question, instances, before, found, witness)


def _solved(
    inquiry: Inquiry,
    question: Ask,
    instances: Instances,
    before: Sequence[Item],
    found: Sequence[Known],
    witness: Distribution,
) -> Answer:
    items: list[Item]
    columns: Columns = {}
    if instances.keys:
        items, columns = tabulated(inquiry.textbook, question.quantity, instances, found)
    else:
        items = [*found[0].working(set())]
    items, theorems = without_repeats([*before, *items]), [known.theorem for known in found]
    working = inquiry.working(items, *theorems)
    outcome = certify.solved(inquiry.knowledge.certified, instances.quantities, theorems, witness, working)
    return Answer(outcome, items, quantities=instances.quantities, keys=instances.keys, columns=columns)


def in_general(inquiry: Inquiry, question: Ask, instances: Instances, witness: Distribution) -> Answer:
    from ..general.regions import TooLarge
    from ..witness.points import EFFORTS
    from .bounds import bounds
    from .general_value import by_parts, constant_value, formula_value

    before: list[Item] = []
    found, knowledge = [], inquiry.knowledge
    for position, quantity in enumerate(instances.quantities):
        proof = constant_value(inquiry, quantity, witness, EFFORTS[:2])
        if proof is None and not instances.keys and (lettered := _with_unknowns(inquiry, quantity, witness, None)):
            return lettered
        proof = proof or constant_value(inquiry, quantity, witness)
        if isinstance(proof, Distribution):
            try:
                formula = formula_value(inquiry, quantity, witness)
                if formula is None:
                    answer = bounds(inquiry, quantity, [witness, proof])
                    answer.keys = instances.keys[position : position + 1]
                    return answer
            except (TooLarge, NotShown):
                return unknown(
                    Text(
                        "{quantity} varies, but the facts are too many to find its formula or its bounds.",
                        quantity=quantity,
                    )
                )
            inquiry, proof, witness = formula
        if proof is None:
            return unknown(Text("It was not found whether the facts fix {quantity}.", quantity=quantity), TRIED)
        known = by_parts(inquiry, quantity, witness)
        # With independence or conditionals, a teacher would name the unknown even if a linear argument gives it.
        wants_letter = not instances.keys and (known is None or knowledge.structures or any(knowledge.parents.values()))
        lettered = _with_unknowns(inquiry, quantity, witness, proof.theorem) if wants_letter else None
        if lettered and (known is None or len(lettered.steps) <= 2 * len(known.working(set())) + 6):
            return lettered
        if known:
            found.append(finished(quantity, known))
            continue
        *working, last = proof.concluded()
        before += working
        found.append(Known(proof.theorem, [Step("algebra", proof.theorem, getattr(last, "reason", None), final=True)]))
    return _solved(inquiry, question, instances, before, found, witness)


def _with_unknowns(
    inquiry: Inquiry, quantity: Quantity, witness: Distribution, proved: Theorem | None
) -> Answer | None:
    from ..textbook.unknowns import with_unknowns

    with suppress(NotShown):
        if isinstance(quantity, Prob | Div) and (found := with_unknowns(inquiry, quantity, witness, proved)):
            theorem, items, definitions, solver = found
            working = working_of(items, solver, [theorem])._replace(definitions=definitions)
            outcome = certify.solved(inquiry.knowledge.certified, [quantity], [theorem], witness, working)
            return Answer(outcome, items, quantities=[quantity])
    return None


def _value(inquiry: Inquiry, quantity: Quantity, question: Ask) -> Known | None:
    solver = inquiry.textbook
    if question.method is None:
        with suppress(NotShown):
            return solver.evaluate(quantity)
        return None
    if known := by_method(solver, quantity, question.method, question.first):
        return known
    usable = [method for method in METHODS if by_method(solver, quantity, method)]
    hint = (
        Text("the methods that do are {methods}", methods=", ".join(usable))
        if usable
        else Text("no named method does: leave it out")
    )
    method = question.method if question.first is None else f"{question.method} from {question.first}"
    raise InputError(Text("{method} does not give {quantity} from these facts", method=method, quantity=quantity), hint)


def finished(quantity: Quantity, known: Known) -> Known:
    """The working as an answer: about the quantity as it was asked, in lowest terms, and with its last step marked."""
    chain = known.as_chain(quantity)
    lowest_terms(chain)
    last = chain.steps.pop() if chain.steps else Step("arithmetic", chain.theorem)
    return Known(last.theorem, [*chain.steps, last._replace(final=True)], known.children)
