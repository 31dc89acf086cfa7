"""`by METHOD`: the first step is the user's choice."""

from collections.abc import Iterator
from contextlib import suppress

from ...derivation.steps import Chain
from ...kernel.theorem import Theorem
from ...language import Text
from ...lemmas import conditional
from ...lemmas.guards import NotShown
from ...terms.events import OMEGA, Event, opposite, variables
from ...terms.quantities import Div, Prob, Quantity
from .counting import by_counting
from .known import Known
from .moves import Move
from .solver import Textbook


def by_method(solver: Textbook, quantity: Quantity, method: str, first: Event | None = None) -> Known | None:
    with suppress(NotShown):
        match quantity:
            case Prob():
                return solver.by_move(quantity, _moves(solver, quantity, method, first))
            case Div(Prob() as top, Prob() as bottom) if top.given is bottom.given is not OMEGA:
                return _posterior_odds(solver, top, bottom) if method == "odds-form" else None
    return None


def _moves(solver: Textbook, prob: Prob, method: str, first: Event | None) -> Iterator[Move]:
    moves = solver.moves
    match method:
        case "counting":
            yield from by_counting(prob, moves.solver)
        case "definition":
            yield from moves.definition(prob)
        case "product-rule":
            yield from sorted(moves.products(prob, first), key=lambda move: move.rule != method)
        case "bayes":
            yield from moves.bayes(prob, forced=True)
        case "total-probability":
            others = {variable: None for statement in solver.knowledge.statements for variable in variables(statement)}
            yield from (
                moves.total(prob, cause) for cause in (*moves.causes(prob), *others) if cause.cases != prob.event.cases
            )
        case "odds-form" if prob.given is not OMEGA:
            yield from _odds(solver, prob)


def _posterior_odds(solver: Textbook, prob: Prob, against: Prob) -> Known | None:
    theorem = conditional.odds_form(prob.event, against.event, prob.given, solver)
    reason = Text("posterior odds = likelihood ratio × prior odds")
    return solver.substituted(Chain(theorem.claim.left).then("odds-form", theorem, reason))


def _odds(solver: Textbook, prob: Prob) -> Iterator[Move]:
    against = Prob(opposite(prob.event), prob.given)
    if odds := _posterior_odds(solver, prob, against):

        def make() -> tuple[Theorem, Text]:
            return conditional.from_odds(prob, against, solver), Text("a probability from its odds")

        yield Move("odds-form", [], make, ready=[odds])
