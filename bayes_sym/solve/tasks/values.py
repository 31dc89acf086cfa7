"""`… = ?`: the strategies for one value, and the choice among their derivations."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple, cast

from ...evaluator.distribution import Distribution
from ...evaluator.reals import Real
from ...kernel.theorem import rewrite
from ...language import InputError, Text
from ...terms.arithmetic import ONE, ZERO, Div, Quantity, equation, number
from ...terms.events import OMEGA
from ...terms.means import Mean, Moment
from ...terms.quantities import Measure, Prob, parameters, probabilities
from ...theory.tools.guards import NotShown
from ...theory.tools.venn import both
from ...verdict.evidence import Proof, Step
from ...verdict.tasks import METHODS, Ask
from ..certificates.prover import prove
from ..certificates.regions import TooLarge
from ..claims import Decision, proof_of
from ..constants import constant_value
from ..elimination.formula import guess_formula
from ..elimination.unknowns import with_unknowns
from ..facts.means import moments
from ..proofs import concluded, continued, continued_in_letters, cost, value_of
from ..rewriting.arithmetic import lowest_terms, work_out
from ..rewriting.identities import by_definitions
from ..rewriting.methods import by_method, splits_for
from ..rewriting.rewriter import Rewriter
from ..search import Search
from ..sizes import FEW_EVENTS
from ..witnesses.points import EFFORTS
from .query import Query

SHORT = 16  # the cost of a derivation that is not worth trying to better
MUCH_SHORTER = 0.6
MOST_TO_COMPARE = 20  # facts


def by_rewriting(query: Query[Any], quantity: Quantity) -> Proof | None:
    search, question = query.search, query.question
    known = None
    if isinstance(question, Ask) and question.method:
        known = _by_chosen_method(query, question._replace(quantity=quantity))
    else:
        with suppress(NotShown):
            known = search.rewriter.evaluate(quantity)
        if known is None and query.index.has_ratios:
            known = by_method(search.rewriter, Ask(quantity, "odds-form"))
    return None if known is None or quantity in parameters(known.value) else with_fixed_parameters(search, known)


def _by_chosen_method(query: Query[Any], question: Ask) -> Proof:
    solver, quantity = query.search.rewriter, question.quantity
    if known := by_method(solver, question):
        return known
    # The method may need values that only equations give.
    for needed in _needed(solver, question):
        if fill_in(query, needed) and (known := by_method(query.search.rewriter, question)):
            return known
    if usable := [other for other in METHODS if by_method(solver, Ask(quantity, other))]:
        hint = Text("the methods that do are {methods}", methods=", ".join(usable))
    elif question.method == "total-expectation" and isinstance(quantity, Mean) and not question.over:
        hint = Text("say what to sum over, as by total-expectation over X")
    elif question.method == "total-probability" and not question.over:
        hint = Text("say what to sum over, as by total-probability over X")
    else:
        hint = Text("no named method does: leave it out")
    method = question.method if question.first is None else f"{question.method} from {question.first}"
    method = f"{method} over {', '.join(map(str, question.over))}" if question.over else method
    raise InputError(Text("{method} does not give {quantity} from these facts", method=method, quantity=quantity), hint)


def _needed(solver: Rewriter, question: Ask) -> Iterator[list[Prob]]:
    """The probabilities in each formula that the method might start from."""
    if not isinstance(prob := question.quantity, Prob):
        return
    if question.method == "total-probability":
        for cases in islice(splits_for(solver, prob, question), FEW_EVENTS):
            yield [Prob(case, prob.given) for case in cases] + [Prob(prob.event, both(prob.given, c)) for c in cases]
    elif question.method == "bayes" and prob.given is not OMEGA:
        yield [Prob(prob.event), Prob(prob.given), Prob(prob.given, prob.event)]
    elif question.method == "definition":
        yield [Prob(prob.given), prob.joint]


def fill_in(query: Query[Any], probs: Iterable[Measure]) -> bool:
    """Whether the facts make each a number. The rewriter is told those that it cannot find by itself."""
    solver = query.search.rewriter
    for prob in probs:
        try:
            solver.possible(prob.condition if isinstance(prob, Moment) else cast(Prob, prob).given)
        except NotShown:
            return False
        if not solver.evaluate(prob):
            own = Query(query.index, Ask(prob))
            own.search = query.search
            found = _by_unknowns(own, prob) if (known := _decided(own, prob)) is None else None
            if isinstance(known, Proof) and not parameters(known.value):
                found = best_derivation(own, prob)
            if found is None or own.search is not query.search or parameters(found.value):
                return False
            solver.record(prob, found)
    return True


def with_fixed_parameters(search: Search, known: Proof) -> Proof:
    """Put into a formula the parameters that the facts fix."""
    if search.is_generic or not parameters(known.value):
        return known
    fixed = [constant_value(search, parameter, EFFORTS[:2]) for parameter in parameters(known.value)]
    proofs = [proof for proof in fixed if isinstance(proof, Proof)]
    before, chain = continued_in_letters(known, known.theorem.left)
    at = len(chain.steps)
    if proofs:
        chain.then("substitute", rewrite(known.value, [proof.theorem for proof in proofs]), Text("from above"))
        work_out(chain, search.rewriter)
    if parameters(chain.current) and isinstance(proof := constant_value(search, chain.current, EFFORTS[:2]), Proof):
        proofs.append(proof)
        chain.then("substitute", proof.theorem, Text("from above"))
    # A value that is only quoted stands beside the line that uses it.
    quoted = [concluded(proof) for proof in proofs if search.rewriter.is_shown(proof)]
    worked = [concluded(proof) for proof in proofs if not search.rewriter.is_shown(proof)]
    return Proof(chain.theorem, [*worked, *before, *chain.steps[:at], *quoted, *chain.steps[at:]])


def _decided(query: Query[Any], quantity: Quantity, efforts: range = EFFORTS[:2]) -> Decision:
    """A proof that the quantity is a number or a formula in the parameters, or a distribution that shows it to vary."""
    if quantity not in query.decisions or (query.decisions[quantity] is None and efforts == EFFORTS):
        found = constant_value(query.search, quantity, efforts)
        query.decisions[quantity] = (_formula(query, quantity) or found) if isinstance(found, Distribution) else found
    return query.decisions[quantity]


def _formula(query: Query[Any], quantity: Quantity) -> Proof | None:
    """A formula in the parameters. From then on the search also assumes that its denominators are not zero."""
    search = query.search
    if not any(map(parameters, search.relevant)):
        return None
    with suppress(TooLarge, NotShown):
        system = search.system([quantity], keep_parameters=True)
        generic = search.generic_distributions(system)
        tried: list[Quantity | None] = [None]
        # A witness on the edge of what the facts allow can mislead the guess, so a few are tried.
        for guide in (*islice(generic, 2), search.example):
            if (formula := guess_formula(system, quantity, guide)) is not None and formula not in tried:
                tried.append(formula)
                wider = Search(search.index, [*search.terms, formula])
                if wider.witness and (proof := proof_of(wider, equation(quantity, formula))):
                    query.search = wider
                    return proof
    return None


def _by_unknowns(query: Query[Any], quantity: Quantity) -> Proof | None:
    if len(query.quantities) > 1 or not isinstance(quantity, Prob | Div) or moments(quantity):
        return None
    with suppress(NotShown):
        # An irrational value is far quicker to solve for than to confirm.
        is_irrational = quantity not in query.decisions and isinstance(query.search.example.value(quantity), Real)
        if is_irrational and _is_all_in_letters(query.search) and (found := with_unknowns(query.search, quantity)):
            query.decisions[quantity] = found
            return found
        if isinstance(known := _decided(query, quantity), Distribution):
            return None
        # That an event is certain or impossible is seen from its regions, with no letters.
        if known and known.value in (ZERO, ONE) and not query.index.structures:
            return None
        return with_unknowns(query.search, quantity, known.theorem if known else None)
    return None


def _is_all_in_letters(search: Search) -> bool:
    """Whether a letter for each of some independent events gives every probability."""
    with suppress(TooLarge):
        return search.system([]).factoring is not None
    return False


def _by_unknowns_on_a_tree(query: Query[Any], quantity: Quantity) -> Proof | None:
    """With independence, conditionals or proportions, a teacher would name the unknown even if all is linear."""
    index = query.index
    calls_for_it = index.structures or any(index.parents.values()) or not all(given.is_direct for given in index.givens)
    return _by_unknowns(query, quantity) if calls_for_it else None


def _by_parts(query: Query[Any], quantity: Quantity) -> Proof | None:
    """By the definition, where a linear argument fixes each joint probability and each condition on its own."""
    if parameters(quantity) or moments(quantity) or isinstance(_decided(query, quantity), Distribution):
        return None
    search, used, is_new = query.search, list[Proof](), False
    with suppress(TooLarge, NotShown):
        chain = by_definitions(quantity, search.rewriter)
        for prob in probabilities(chain.current):
            if isinstance(value := search.example.value(prob), Real):
                return None
            system = search.system([prob])
            linear = prove(system, equation(prob, system.styled(number(value))), 0)
            rewritten = search.rewriter.value(prob)
            ways = [way for way in (rewritten, linear and concluded(linear)) if way]
            if not ways or parameters((best := min(ways, key=cost)).value):
                return None
            used.append(Proof(value_of(best, prob), best.items, best.fact))
            is_new |= best is not rewritten
        if not is_new:
            return None
        # An identity that no rule names is harder to follow than an equation in a letter.
        is_unnamed = any(isinstance(item, Step) and item.rule == "additivity" for way in used for item in way.items)
        if is_unnamed and (found := _by_unknowns(query, quantity)):
            return found
        if chain.current is quantity and isinstance(quantity, Prob):
            return used[0]
        return search.rewriter.substituted(chain, used)
    return None


def _by_certificate(query: Query[Any], quantity: Quantity) -> Proof | None:
    found = _decided(query, quantity, EFFORTS)
    return concluded(found) if isinstance(found, Proof) else None


class Strategy(NamedTuple):
    find: Callable[[Query[Any], Quantity], Proof | None]
    may_read_better: bool = False  # than a long derivation that is already in hand


STRATEGIES = (
    Strategy(by_rewriting),
    Strategy(_by_unknowns_on_a_tree, may_read_better=True),
    Strategy(_by_parts, may_read_better=True),
    Strategy(_by_unknowns),
    Strategy(_by_certificate),
)


def best_derivation(query: Query[Any], quantity: Quantity) -> Proof | None:
    """An earlier strategy reads better line for line, so a later one has to be much shorter."""
    best = None
    for strategy in STRATEGIES:
        if best and not (strategy.may_read_better and _may_be_bettered(query, best)):
            break
        proof = strategy.find(query, quantity)
        if proof and (best is None or cost(proof) <= MUCH_SHORTER * cost(best)):
            best = proof
    return best and as_answer(quantity, best)


def _may_be_bettered(query: Query[Any], found: Proof) -> bool:
    """Where the facts fill in a tree, rewriting has gone the straight way, however long that is."""
    is_free = isinstance(query.question, Ask) and not query.question.method and len(query.quantities) == 1
    if not is_free or (query.search.is_generic and not query.decisions) or parameters(found.value):
        return False
    return cost(found) > SHORT and len(query.search.relevant) <= MOST_TO_COMPARE


def as_answer(quantity: Quantity, known: Proof) -> Proof:
    """The working, about the quantity as it was asked, and ending in lowest terms."""
    before, chain = continued(known, quantity)
    lowest_terms(chain)
    return chain.proof(*before)
