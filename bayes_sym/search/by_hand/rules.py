"""The steps that are not lemmas: putting in values, simplifying, and claims that the user has proved."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from ...kernel.theorem import Theorem, rewrite
from ...language import Text
from ...lemmas.guards import NotShown, carry_denominators
from ...terms.base import Term, replace
from ...terms.conversion import as_quantity
from ...terms.events import OMEGA, Event, Is, YesNo
from ...terms.quantities import Num, Parameter, Prob, Quantity, probabilities
from ...terms.statements import Relation, equation
from ..decide import decide
from ..general.premise import Proof
from ..inquiry import Inquiry
from ..named_lemmas import one_fraction
from ..rules import Context, Rule, Way
from ..textbook.methods import by_method
from ..textbook.solver import Textbook


def _solver(context: Context) -> Textbook:
    return Inquiry(context.knowledge, []).plain_textbook


def _substitute(term: Quantity, context: Context) -> Iterator[Way]:
    found = {prob: _solver(context).value(prob) for prob in probabilities(term)}
    # Only what is given, or one complement away. To put in more would skip the derivation.
    equations = [
        known.as_value_of(prob)
        for prob, known in found.items()
        if known and (known.fact or (known.steps[0].rule == "complement" and all(c.fact for c in known.children)))
    ]

    def put_in() -> Theorem:
        carry_denominators(context.guards, term, equations)
        return rewrite(term, equations)

    if equations:
        yield put_in


def _counting(term: Quantity, context: Context) -> Iterator[Way]:
    if isinstance(term, Prob) and (known := by_method(_solver(context), term, "counting")):
        yield partial(known.as_value_of, term)


def _simplify(term: Quantity, context: Context) -> Iterator[Way]:
    if (
        not isinstance(term, Prob)
        and str(simpler := one_fraction(term)) != str(term)
        and (not isinstance(term, Num) or not term.text)
    ):
        yield partial(context.guards.identity, equation(term, simpler))


def _proved(claim: Relation, context: Context) -> Theorem:
    inquiry = Inquiry(context.knowledge, [claim])
    proof = inquiry.witness and decide(inquiry, claim)
    if not isinstance(proof, Proof):
        raise NotShown(claim)
    return proof.theorem


def _algebra(term: Quantity, context: Context, to: Any = None) -> Iterator[Way]:
    if to is not None:
        yield partial(_proved, equation(term, as_quantity(to)), context)


substitute = Rule("substitute", Text("given"), Text("a probability that the facts give"), _substitute)
counting = Rule("counting", Text("counting"), Text("equally likely cases, or a table of counts"), _counting)
simplify = Rule("arithmetic", Text("simplifying"), Text("an expression that can be made simpler"), _simplify)
algebra = Rule("algebra", Text("rearranging"), Text("the expression to go to, as to=…"), _algebra)


def rule_of(claim: Relation) -> Rule:
    """A proved equation as a rule, whose plain events and parameters stand for any. Each use is proved anew."""

    def ways(term: Quantity, context: Context) -> Iterator[Way]:
        bound: dict[Term, Term] = {}
        if _matches(claim.left, term, bound):
            yield partial(_proved, equation(term, replace(claim.right, bound)), context)

    return Rule("lemma", Text("as {null}", null=claim), Text("an expression like {pattern}", pattern=claim.left), ways)


def _matches(pattern: Term, term: Term, bound: dict[Term, Term]) -> bool:
    is_event = isinstance(pattern, Is) and isinstance(pattern.variable, YesNo) and isinstance(term, Event)
    if (is_event and term is not OMEGA) or (isinstance(pattern, Parameter) and isinstance(term, Quantity)):
        return bound.setdefault(pattern, term) is term
    return (
        type(pattern) is type(term)
        and pattern.fields[: pattern._plain] == term.fields[: term._plain]
        and len(pattern.args) == len(term.args)
        and all(_matches(part, other, bound) for part, other in zip(pattern.args, term.args, strict=True))
    )
