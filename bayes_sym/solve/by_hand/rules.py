"""Steps that are no theorems of the course: putting in values, simplifying, and claims that the user has proved."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ...kernel.theorem import Theorem, assume
from ...language import Text
from ...terms.arithmetic import Num, Parameter, Quantity, Relation, equation
from ...terms.base import Term, replace
from ...terms.events import OMEGA, Event, Is, YesNo
from ...terms.quantities import Measure, Prob, measures
from ...theory.tools.chain import Arguments, Chain, Context, Rule
from ...theory.tools.guards import Guards, NotShown, substituted_in
from ...verdict.evidence import Step
from ...verdict.tasks import Ask
from ..claims import proof_of
from ..facts.index import FactIndex
from ..proofs import value_of
from ..rewriting.identities import one_fraction
from ..rewriting.methods import by_method
from ..search import Search, plain_rewriter


class Provided(Guards):
    """Proves from the facts what it can, and assumes the rest, which is then printed."""

    def __init__(self, index: FactIndex, known: Sequence[Theorem]) -> None:
        super().__init__(known)
        self.solver = plain_rewriter(index)

    def otherwise(self, condition: Relation) -> Theorem:
        with suppress(NotShown):
            return self.solver.show(condition)
        return assume(condition)


@dataclass(frozen=True)
class WithFacts(Context):
    guards: Provided


def _by(term: Quantity, context: Context, change: Callable[[], Theorem]) -> Chain:
    return Chain(term, context).then("algebra", change())


def _substitute(term: Quantity, context: WithFacts) -> Iterator[Arguments]:
    found = {prob: context.guards.solver.evaluate(prob) for prob in measures(term)}
    # Only what is given, or one complement away. To put in more would skip the derivation.
    equations = [
        value_of(known, prob)
        for prob, known in found.items()
        if known
        and (known.fact or (isinstance(first := known.items[0], Step) and first.rule in ("complement", "binomial")))
    ]
    if equations:
        yield {"change": partial(substituted_in, term, equations, context.guards)}


def _counting(prob: Prob, context: WithFacts) -> Iterator[Arguments]:
    if known := by_method(context.guards.solver, Ask(prob, "counting")):
        yield {"change": partial(value_of, known, prob)}


def _simplify(term: Quantity, context: Context) -> Iterator[Arguments]:
    is_plain = isinstance(term, Measure) or (isinstance(term, Num) and term.text)
    if not is_plain and str(simpler := one_fraction(term)) != str(term):
        yield {"change": partial(context.guards.identity, equation(term, simpler))}


def _proved(claim: Relation, context: WithFacts) -> Theorem:
    search = Search(context.guards.solver.index, [claim])
    if not (search.witness and (proof := proof_of(search, claim))):
        raise NotShown(claim)
    return proof.theorem


def _algebra(term: Quantity, context: WithFacts, to: Quantity | None = None) -> Iterator[Arguments]:
    if to is not None:
        yield {"change": partial(_proved, equation(term, to), context)}


substitute = Rule("substitute", Text("given"), Text("a probability that the facts give"), _substitute, _by, Quantity)
counting = Rule("counting", Text("counting"), Text("equally likely cases, or a table of counts"), _counting, _by)
simplify = Rule(
    "arithmetic", Text("simplifying"), Text("an expression that can be made simpler"), _simplify, _by, Quantity
)
algebra = Rule("algebra", Text("rearranging"), Text("the expression to go to, as to=…"), _algebra, _by, Quantity)


def rule_of(claim: Relation) -> Rule:
    """A proved equation as a rule, whose plain events and parameters stand for any. Each use is proved anew."""

    def where(term: Quantity, context: WithFacts) -> Iterator[Arguments]:
        bound: dict[Term, Term] = {}
        if _matches(claim.left, term, bound):
            yield {"change": partial(_proved, equation(term, replace(claim.right, bound)), context)}

    title = Text("in the pattern of {left} = {right}", left=claim.left, right=claim.right)
    return Rule("lemma", title, Text("an expression like {pattern}", pattern=claim.left), where, _by, Quantity)


def _matches(pattern: Term, term: Term, bound: dict[Term, Term]) -> bool:
    is_event = isinstance(pattern, Is) and isinstance(pattern.variable, YesNo) and isinstance(term, Event)
    if (is_event and term is not OMEGA) or (isinstance(pattern, Parameter) and isinstance(term, Quantity)):
        return bound.setdefault(pattern, term) is term
    return (
        type(pattern) is type(term)
        and pattern.data == term.data
        and len(pattern.parts) == len(term.parts)
        and all(_matches(part, other, bound) for part, other in zip(pattern.parts, term.parts, strict=True))
    )
