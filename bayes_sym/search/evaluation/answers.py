"""Takes a question to the kernel's evaluator."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from math import prod

from ...derivation.answer import Answer
from ...derivation.steps import Item, Step
from ...kernel.certify import Outcome, own_conditions
from ...kernel.elimination import TooWide
from ...kernel.evaluator import Undefined
from ...kernel.independence import defining_triples, product_equation
from ...kernel.model import Model
from ...kernel.refusal import Refusal
from ...language import InputError, Joined, Text
from ...problem.tasks import Ask, Prove, Question
from ...terms.base import Term
from ...terms.events import Each, Variable, variables
from ...terms.quantities import Prob, Quantity, free_indices, probabilities
from ...terms.statements import Independence, Relation, Statement
from ..knowledge import Knowledge
from ..tasks.every_value import instances_of, key_of_case
from ..witness.tree import tree_of
from .deferred import Deferred, DeferredColumns
from .size import is_large, relevant
from .working import EXPLANATION, MOST_LINES, posterior_columns, posterior_working, value_working

FEWEST_OUTCOMES = 16  # in a model this small, the general solver gives a proof that can be printed


def model_of(knowledge: Knowledge) -> Model | None:
    if Model not in knowledge.shared:
        network = tree_of(knowledge).network(0)
        with refusing_wide():
            knowledge.shared[Model] = Model(knowledge.stated, network) if network and network.is_rational else None
    return knowledge.shared[Model]


@contextmanager
def refusing_wide() -> Iterator[None]:
    try:
        yield
    except TooWide as error:
        size, limit = error.args
        shown = f"{size:,}" if size < 10**15 else f"10^{int(size.bit_length() * 0.30103)}"
        cause = Text("this is too wide to work out exactly: it needs a table of {size} entries", size=shown)
        raise InputError(cause, Text("the limit is {limit}", limit=f"{limit:,}")) from None


def answer(knowledge: Knowledge, question: Question) -> Answer | None:
    if not isinstance(question, Ask | Prove) or (model := model_of(knowledge)) is None:
        return None
    large = is_large(knowledge, question)
    if not (
        large
        or knowledge.drawings
        or prod(len(v.values) for v in relevant(knowledge, question.terms)) > FEWEST_OUTCOMES
    ):
        return None
    with suppress(Refusal), refusing_wide():
        if model.broken:
            return inconsistent(knowledge, model) if large else None
        found = _asked(model, question.quantity) if isinstance(question, Ask) else _judged(model, question.statements)
        return found if large or found.status != "undefined" else None
    return None


def value(knowledge: Knowledge, question: Ask) -> Answer | None:
    with suppress(Refusal, TooWide):
        if (model := model_of(knowledge)) and (found := _asked(model, question.quantity)).status == "solved":
            return found
    return None


def _asked(model: Model, quantity: Quantity) -> Answer:
    if _is_posterior(quantity):
        variable, given = quantity.event.over, quantity.given
        outcome = model.every_value(variable, given)
        if outcome.status == "undefined":
            return undefined(model, outcome, [quantity])
        columns = DeferredColumns(lambda: posterior_columns(model, quantity, outcome.values))
        return Answer(
            outcome,
            Deferred(lambda: posterior_working(model, quantity, columns)),
            quantities=Deferred(lambda: (Prob(case, given) for case in variable.events)),
            keys=list(map(key_of_case, variable.events)) if len(variable.values) == 2 else variable.values,
            columns=columns,
        )
    instances = instances_of(quantity)
    outcome = model.solved(instances.quantities)
    if outcome.status == "undefined":
        return undefined(model, outcome, instances.quantities)
    name = ", ".join(map(str, instances.indices))
    return Answer(
        outcome,
        Deferred(lambda: value_working(model, quantity, instances, outcome.values)),
        quantities=instances.quantities,
        keys=instances.keys,
        columns={name: instances.keys, "probability": outcome.values} if instances.keys else {},
    )


def _is_posterior(quantity: Quantity) -> bool:
    is_whole = (
        isinstance(quantity, Prob) and isinstance(quantity.event, Each) and isinstance(quantity.event.over, Variable)
    )
    return is_whole and not free_indices(quantity.given)


def _judged(model: Model, statements: Sequence[Statement]) -> Answer:
    outcome = model.judged(statements)
    if outcome.status == "undefined":
        return undefined(model, outcome, statements)
    relations = (relation for statement in statements for relation in _relations(statement))
    if outcome.status == "proved":
        lines = [model.theorem(side) for relation in list(relations)[: MOST_LINES // 2] for side in _sides(relation)]
        verdict = Text("So {claim} holds.", claim=Joined(statements))
        return Answer(outcome, [EXPLANATION, *(Step("evaluation", line, final=True) for line in lines)], [verdict])
    false = next(relation for relation in relations if not model.distribution.holds(relation))
    steps: list[Item] = [Step("evaluation", model.theorem(side), final=True) for side in _sides(false)]
    verdict = Text("The facts fix these values, and {claim} is false of them.", claim=false)
    values = [model.theorem(prob).claim for prob in probabilities(false)]
    return Answer(outcome, [EXPLANATION, *steps], [verdict], counterexample=values)


def _relations(statement: Statement) -> Iterator[Relation]:
    if isinstance(statement, Independence):
        yield from (product_equation(*triple[:3]) for triple in defining_triples(statement))
    elif isinstance(statement, Relation):
        yield statement


def _sides(relation: Relation) -> list[Quantity]:
    return [side for side in relation.args if probabilities(side)] or [relation.left]


def undefined(model: Model, outcome: Outcome, terms: Sequence[Term]) -> Answer:
    """Conditions are listed innermost first, so the first that fails has a value."""
    zero = next(condition for condition in own_conditions(terms) if not model.distribution.holds(condition))
    step = Step("evaluation", model.theorem(zero.left))
    verdict = Text(
        "This is undefined: it needs {condition}, but the facts give {value}.", condition=zero, value=step.theorem.claim
    )
    return Answer(outcome, [EXPLANATION, step], [verdict])


def inconsistent(knowledge: Knowledge, model: Model) -> Answer | None:
    if (outcome := model.inconsistent()) is None:
        return None
    false = next(statement for statement in model.broken if statement in outcome.conflict)
    lines = sorted({fact.line for fact in knowledge.facts if not outcome.conflict.isdisjoint(fact.statements)})
    items: list[Item] = [EXPLANATION]
    for term in (*(condition.left for condition in own_conditions([false])), *probabilities(false)[:MOST_LINES]):
        with suppress(Undefined):
            items += [Step("evaluation", model.theorem(term))] if variables(term) else []
    verdict = Text(
        "The facts cannot all hold: the others fix the probabilities, and {claim} is false of them.", claim=false
    )
    return Answer(outcome, items, [verdict], conflict=lines)
