"""Exact evaluation, for models that the facts fix and that are too large to print line by line."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from math import prod
from weakref import WeakKeyDictionary

from ...evaluator.elimination import TooWide
from ...evaluator.model import Model
from ...evaluator.network import Network
from ...kernel.refusal import Refusal
from ...kernel.workspace import Workspace, in_a_new_workspace
from ...language import InputError, Text
from ...terms.statements import Graph
from ...terms.tabled import Tabled
from ...verdict.evaluation import false_fact
from ...verdict.evidence import Evaluation
from ...verdict.facts import Facts
from ...verdict.tasks import Ask, Prove, Question, Update
from ..facts.tree import tree_of
from .query import Query
from .size import involved_in, is_large

FEWEST_OUTCOMES = 16  # in a model this small, the other strategies give a proof that can be printed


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
    except TooWide as error:
        size, limit = error.args
        shown = f"{size:,}" if size < 10**15 else f"10^{int(size.bit_length() * 0.30103)}"
        cause = Text("this is too wide to work out exactly: it needs a table of {size} entries", size=shown)
        raise InputError(cause, Text("the limit is {limit}", limit=f"{limit:,}")) from None


def of_a_network(facts: Facts, question: Question) -> Evaluation | None:
    """For the value alone, which is hundreds of times quicker to find than its derivation."""
    if isinstance(question, Ask) and not question.method and any(isinstance(s, Graph | Tabled) for s in facts.stated):
        return _evaluation(facts, question)
    return None


def of_a_large_model(query: Query[Ask | Prove | Update]) -> Evaluation | None:
    if not is_large(query.index, query.question):
        return None
    with Workspace():
        with suppress(Refusal), refusing_wide():
            if (model := model_of(query.facts)) and false_fact(model):
                return Evaluation(model.network)
        return _evaluation(query.facts, query.question)


def of_any_model(query: Query[Ask | Prove | Update]) -> Evaluation | None:
    """Facts that conflict and conditions that are zero are left to be shown by a proof."""
    outcomes = prod(len(variable.values) for variable in involved_in(query.index, query.question.terms))
    if not (query.index.drawings or outcomes > FEWEST_OUTCOMES or isinstance(query.question, Update)):
        return None
    with refusing_wide():
        return in_a_new_workspace(_evaluation)(query.facts, query.question) if query.search.witness else None


def _evaluation(facts: Facts, question: Question) -> Evaluation | None:
    with suppress(Refusal):
        if (model := model_of(facts)) and model.can_evaluate(question.terms):
            return Evaluation(model.network)
    return None
