"""`by METHOD`: the first step is the user's choice."""

from collections.abc import Iterator
from contextlib import suppress

from ...kernel.diagram import diagram
from ...kernel.independence import one_value
from ...kernel.polynomial import normal
from ...kernel.theorem import Theorem, joined, rewrite
from ...language import Text
from ...terms.arithmetic import Add, Div, Mul, Num, equation
from ...terms.defined import Odds
from ...terms.draws import Draw
from ...terms.events import OMEGA, Event, conjuncts, opposite, variables
from ...terms.means import Moment
from ...terms.quantities import Prob
from ...theory.bayes import from_odds, odds_form
from ...theory.tools.algebra import restate
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown, substituted_in
from ...verdict.evidence import Proof
from ...verdict.tasks import Ask
from ..proofs import continued
from .counting import by_counting
from .means import by_its_method
from .moves import by_bayes, by_definition, by_independence, by_products
from .rewriter import Move, Rewriter
from .splitting import Cases, by_total, cases_of, splits_of


def by_method(solver: Rewriter, question: Ask) -> Proof | None:
    quantity = question.quantity
    with suppress(NotShown):
        match quantity.meaning if isinstance(quantity, Odds) else quantity:
            case Prob() as prob:
                return solver.by_move(prob, _moves(solver, prob, question))
            case Moment() as moment:
                return solver.by_move(moment, by_its_method(solver, moment, question))
            case Div(Prob() as top, Prob() as bottom) if top.given is bottom.given is not OMEGA:
                return _posterior_odds(solver, top, bottom) if question.method == "odds-form" else None
    return None


def _moves(solver: Rewriter, prob: Prob, question: Ask) -> Iterator[Move]:
    match question.method:
        case "counting":
            yield from by_counting(solver, prob)
        case "definition":
            yield from by_definition(solver, prob)
        case "product-rule":
            yield from sorted(by_products(solver, prob, question.first), key=lambda move: move.rule != "product-rule")
        case "bayes":
            yield from by_bayes(solver, prob, forced=True)
        case "total-probability":
            yield from (by_total(solver, prob, cases) for cases in splits_for(solver, prob, question))
        case "odds-form" if prob.given is not OMEGA:
            yield from _odds(solver, prob)


def splits_for(solver: Rewriter, prob: Prob, question: Ask) -> Iterator[Cases]:
    """The one that was asked for. Or else those that the facts suggest, the draw before, and then any."""
    if question.over:
        yield cases_of(*question.over)
        return
    yield from splits_of(solver, prob)
    own = variables(prob)
    earlier = [Draw(draw.source, draw.index - 1) for draw in own if isinstance(draw, Draw)]
    others = (variable for statement in solver.index.facts.statements for variable in variables(statement))
    is_one_case = one_value(diagram(prob.event)) is not None  # which its own variable does not split
    for other in dict.fromkeys([*earlier, *others, *own]):
        if not (is_one_case and (other.proper,) == own):
            yield cases_of(other)


def _ratio(solver: Rewriter, ratio: Div, name: Text) -> Proof | None:
    """Its value, with its name for a reason."""
    if (known := solver.evaluate(ratio)) is None:
        return None
    before, chain = continued(known, ratio)
    chain.steps[0] = chain.steps[0]._replace(reason=name)
    return chain.proof(*before)


def _ratio_of_each(solver: Rewriter, evidence: Event, first: Event, second: Event) -> Proof | None:
    """The likelihood ratios of independent observations multiply."""
    parts, products = conjuncts(evidence), []
    for likelihood in (Prob(evidence, first), Prob(evidence, second)):
        move = next(by_independence(solver, likelihood, list(parts)), None)
        if move is None or len(move.needs) < len(parts) or (made := move.make()) is None:
            return None
        products.append(made[0])
    chain = Chain(Div(Prob(evidence, first), Prob(evidence, second)))
    chain.then("independence", substituted_in(chain.current, products, solver), Text("conditional independence"))
    ratios = [Div(Prob(part, first), Prob(part, second)) for part in parts]
    known = list(filter(None, map(solver.evaluate, ratios)))
    if len(known) < len(ratios):
        return None
    chain.then("algebra", solver.identity(equation(chain.current, Mul(*ratios))), Text("rearranging"))
    return solver.substituted(chain, known)


def _posterior_odds(solver: Rewriter, prob: Prob, against: Prob) -> Proof | None:
    first, second, evidence = prob.event, against.event, prob.given
    prior = _ratio(solver, Div(Prob(first), Prob(second)), Text("prior odds"))
    likelihoods = Div(Prob(evidence, first), Prob(evidence, second))
    ratio = _ratio(solver, likelihoods, Text("likelihood ratio")) or _ratio_of_each(solver, evidence, first, second)
    if prior is None or ratio is None:
        return None
    theorem = odds_form(prob / against, solver.context, first=first, second=second, evidence=evidence)
    chain = Chain(theorem.left).then("odds-form", theorem, Text("prior odds × likelihood ratio = posterior odds"))
    chain.written(Mul(prior.theorem.left, ratio.theorem.left))
    return solver.substituted(chain, [prior, ratio], is_routine=True)


def from_its_odds(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    """An earlier task has found them."""
    if (
        solver.shown
        and prob.given is not OMEGA
        and normal(prob / Prob(opposite(prob.event), prob.given)) in solver.shown
    ):
        with suppress(NotShown):
            yield from _odds(solver, prob)


def _odds(solver: Rewriter, prob: Prob) -> Iterator[Move]:
    against = Prob(opposite(prob.event), prob.given)
    if odds := _posterior_odds(solver, prob, against):

        def make() -> tuple[Theorem, Text]:
            theorem, reason = from_odds(prob, against, solver.context), Text("a probability from its odds")
            if not isinstance(odds.value, Num):
                return theorem, reason
            top, bottom = map(Num, odds.value.value.as_integer_ratio())
            with_numbers = joined(theorem, rewrite(theorem.right, [odds.theorem]))
            return restate(equation(prob, Div(top, Add(top, bottom))), with_numbers), reason

        yield Move("odds-form", [], make, ready=[odds], is_routine=not isinstance(odds.value, Num))
