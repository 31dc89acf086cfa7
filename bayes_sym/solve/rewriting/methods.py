"""`by METHOD`: the first step is the user's choice."""

from collections.abc import Iterator
from contextlib import suppress

from ...kernel.theorem import Theorem
from ...language import Text
from ...terms.arithmetic import Div, Quantity
from ...terms.events import OMEGA, Event, opposite, variables
from ...terms.quantities import Prob
from ...theory.bayes import from_odds, odds_form
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Proof
from .counting import by_counting
from .moves import by_bayes, by_definition, by_products, by_total, causes_of
from .rewriter import Move, Rewriter


def by_method(solver: Rewriter, quantity: Quantity, method: str, first: Event | None = None) -> Proof | None:
    with suppress(NotShown):
        match quantity:
            case Prob():
                return solver.by_move(quantity, _moves(solver, quantity, method, first))
            case Div(Prob() as top, Prob() as bottom) if top.given is bottom.given is not OMEGA:
                return _posterior_odds(solver, top, bottom) if method == "odds-form" else None
    return None


def _moves(solver: Rewriter, prob: Prob, method: str, first: Event | None) -> Iterator[Move]:
    match method:
        case "counting":
            yield from by_counting(solver, prob)
        case "definition":
            yield from by_definition(solver, prob)
        case "product-rule":
            yield from sorted(by_products(solver, prob, first), key=lambda move: move.rule != method)
        case "bayes":
            yield from by_bayes(solver, prob, forced=True)
        case "total-probability":
            others = {
                variable: None for statement in solver.index.facts.statements for variable in variables(statement)
            }
            yield from (
                by_total(solver, prob, cause)
                for cause in (*causes_of(solver, prob), *others)
                if cause.cases != prob.event.cases
            )
        case "odds-form" if prob.given is not OMEGA:
            yield from _odds(solver, prob)


def _posterior_odds(solver: Rewriter, prob: Prob, against: Prob) -> Proof | None:
    theorem = odds_form(prob / against, solver.context, first=prob.event, second=against.event, evidence=prob.given)
    reason = Text("posterior odds = likelihood ratio × prior odds")
    return solver.substituted(Chain(theorem.left).then("odds-form", theorem, reason))


def _odds(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    against = Prob(opposite(prob.event), prob.given)
    if odds := _posterior_odds(solver, prob, against):

        def make() -> tuple[Theorem, Text]:
            return from_odds(prob, against, solver.context), Text("a probability from its odds")

        yield Move("odds-form", [], make, ready=[odds])
