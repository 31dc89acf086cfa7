"""Exact evaluation, for models that the facts fix and that are too large to print line by line."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import prod
from typing import Any, cast
from weakref import WeakKeyDictionary

import sympy

from ...clock import watched
from ...conversion import as_quantity
from ...evaluator.elimination import TooWide
from ...evaluator.fold import TooLong
from ...evaluator.letters import in_letters
from ...evaluator.model import Model
from ...evaluator.network import Network
from ...evaluator.series import TooFew
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.workspace import Workspace, in_a_new_workspace
from ...language import InputError, Text
from ...terms.arithmetic import ONE, Div, Num, product
from ...terms.draws import Trials, Urn
from ...terms.quantities import Prob
from ...terms.statements import Graph, Independence
from ...terms.steps import is_unending
from ...terms.tabled import Tabled
from ...verdict.evaluation import by_evaluation, by_formulas, false_fact, false_row
from ...verdict.evidence import Evaluation, Formula
from ...verdict.facts import Facts
from ...verdict.tasks import Ask, Prove, Question, Update
from ..algebra.formulas import Formulas
from ..facts.tree import TRIALS, tree_of
from .query import Query
from .size import involved_in, is_large, is_short

MANY_FACTS = 100
FEWEST_OUTCOMES = 16  # in a model this small, the other strategies give a proof that can be printed
MOST_MONOMIALS = 20  # in a formula whose derivation is worth looking for


# The one thing that outlasts a session. What it has at hand from earlier tasks changes which diagrams get made, and so
# the order of their variables: that is why it is used only in workspaces of its own.
_networks: WeakKeyDictionary[Facts, Network | None] = WeakKeyDictionary()


def model_of(facts: Facts) -> Model | None:
    if facts not in _networks:
        _networks[facts] = tree_of(facts).network(0)
    network = _networks[facts]
    return facts.model(network) if network and network.is_rational else None


@contextmanager
def refusing_wide() -> Iterator[None]:
    try:
        yield
    except TooFew as error:
        cause = Text(
            "the urn may hold only {size}, and then there is no draw {index}", size=error.balls, index=error.draws
        )
        raise InputError(cause, Text("add a condition under which it holds enough")) from None
    except TooWide as error:
        size, limit = error.args
        shown = f"{size:,}" if size < 10**15 else f"10^{int(size.bit_length() * 0.30103)}"
        cause = Text("this is too wide to work out exactly: it needs a table of {size} entries", size=shown)
        if isinstance(error, TooLong):
            cause = Text("there are too many draws to work this out exactly: it needs over {size} steps", size=shown)
        raise InputError(cause, Text("the limit is {limit}", limit=f"{limit:,}")) from None


def of_a_network(facts: Facts, question: Question) -> Evaluation | None:
    """For the value alone, which is hundreds of times quicker to find than its derivation."""
    if (
        isinstance(question, Ask)
        and not question.method
        and not is_unending(question.quantity)
        and _has_a_network(facts)
    ):
        return _evaluation(facts, question)
    return None


def _has_a_network(facts: Facts) -> bool:
    kinds = set(map(type, facts.stated))
    return bool(kinds & {Graph, Tabled, Trials, Urn}) or (Independence in kinds and len(facts.stated) > MANY_FACTS)


def of_a_large_model(query: Query[Ask | Prove | Update]) -> Evaluation | None:
    """Also of a middling graph whose tables have a fault or a gap, which rewriting is slow to give up on."""
    if any(isinstance(statement, Graph) for statement in query.facts.stated):
        if found := _in_letters(query):
            is_long = any(len(normal(own.whole).terms) > MOST_MONOMIALS for own in found.formulas)
            return found if is_long or not is_short(query.index, cast(Prob, query.quantities[0])) else None
        if _outcomes(query) > FEWEST_OUTCOMES:
            with Workspace():
                if found := _conflict(query.facts) or _with_open_rows(query.facts, query.question):
                    return found
    if not is_large(query.index, query.question):
        is_suspect = len(query.facts.stated) > MANY_FACTS and next(query.search.direct_witnesses(), None) is None
        return in_a_new_workspace(_false_row)(query.facts) if is_suspect else None
    with Workspace():
        return _conflict(query.facts) or _evaluation(query.facts, query.question)


def of_any_model(query: Query[Ask | Prove | Update]) -> Evaluation | None:
    """The last resort: a proof reads better, also of a conflict or of a condition that is zero."""
    if not (query.index.drawings or _outcomes(query) > FEWEST_OUTCOMES or isinstance(query.question, Update)):
        return None
    with refusing_wide():
        return in_a_new_workspace(_evaluation)(query.facts, query.question)


def _outcomes(query: Query[Ask | Prove | Update]) -> int:
    return prod(len(variable.values) for variable in involved_in(query.index, query.question.terms))


def _conflict(facts: Facts) -> Evaluation | None:
    with suppress(Refusal), refusing_wide():
        if (model := model_of(facts)) and false_fact(model):
            return Evaluation(model.network)
    return None


def _false_row(facts: Facts) -> Evaluation | None:
    with suppress(Refusal, TooWide):
        if (model := model_of(facts)) and false_row(model):
            return Evaluation(model.network)
    return None


def _evaluation(facts: Facts, question: Question) -> Evaluation | None:
    with suppress(Refusal):
        if (model := model_of(facts)) and model.can_evaluate(question.terms):
            return Evaluation(model.network)
    return None


def _with_open_rows(facts: Facts, question: Question) -> Evaluation | None:
    """Bounds, where the answer depends on rows that the facts leave out."""
    if not (isinstance(question, Ask) and isinstance(question.quantity, Prob)) or question.method:
        return None
    with suppress(Refusal):
        model = model_of(facts)
        if (
            model
            and not model.broken
            and not model.fixes(question.terms)
            and (rows := model.open_rows(question.quantity))
        ):
            try:
                by_evaluation(facts, question, model.network)
            except TooWide:
                lacking = Text(
                    "{prob} has no value, and nor have {count} more rows that this needs",
                    prob=model.entry(rows[0], rows[0].free[0]),
                    count=len(rows) - 1,
                )
                raise InputError(
                    lacking, Text("fill in the tables; with a few rows missing, the answer is bounded")
                ) from None
            return Evaluation(model.network)
    return None


def _in_letters(query: Query[Any]) -> Evaluation | None:
    """A derivation through rows with parameters has to divide by what may be zero, and often cannot go on."""
    question, facts = query.question, query.facts
    if (
        not (isinstance(question, Ask) and isinstance(question.quantity, Prob) and tree_of(facts).unknowns)
        or question.method
    ):
        return None
    with suppress(Refusal):
        models = (
            facts.model(found)
            for trial in range(TRIALS)
            if (found := tree_of(facts).network(trial)) and found.is_rational
        )
        model = next((own for own in models if not own.broken), None)
        if model and not model.fixes(question.terms):
            formulas = [_formula(model, cast(Prob, prob)) for prob in query.quantities]
            by_formulas(facts, question, model.network, formulas)
            return Evaluation(model.network, formulas)
    return None


@watched
def _formula(model: Model, prob: Prob) -> Formula:
    write = Formulas(model.stated).expanded
    joint, whole = (write(in_letters(model, event)) for event in (prob.joint.event, prob.given))
    if normal(whole).constant == 0:
        raise Refusal("a condition that can happen", prob)
    ratio = sympy.cancel(joint.to_sympy() / whole.to_sympy())
    top, bottom = sympy.fraction(ratio) if sympy.denom(ratio).free_symbols else (ratio, sympy.S.One)
    sides = top, bottom, sympy.cancel(whole.to_sympy() / bottom)
    above, below, cancelled = (write(normal(as_quantity(side))) for side in sides)
    if below is not ONE:
        return Formula(joint, whole, Div(above, below), cancelled)
    is_product = not (isinstance(above, Num) or isinstance(cancelled, Num))
    return Formula(product([cancelled, above]) if is_product else joint, whole, above, cancelled)
