"""A value by naming unknowns: which probabilities get letters, and what follows once those are solved for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations, islice
from typing import TypeVar

from ...evaluator.distribution import Undefined
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, assume, combine, without_letter
from ...language import Text
from ...terms.arithmetic import Div, Quantity, Relation, equation
from ...terms.events import Variable, variables
from ...terms.quantities import Prob, parameters, probabilities
from ...terms.statements import Independence
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown
from ...verdict.evidence import Proof, Step
from ..facts.index import Key, key_of, spare_letters
from ..proofs import continued_in_letters, cost
from ..search import Search
from .board import Board, is_a_multiple
from .equations import Equations

MOST_FACTS = 14
MOST_LETTERS = 4
MOST_PLANS = 5  # with the same number of letters
DEAD_ENDS = (NotShown, Refusal, Undefined)

Result = TypeVar("Result", bound=Sequence[Proof | None])


def cheapest(
    search: Search,
    wanted: Sequence[Quantity],
    attempt: Callable[[Equations], Result | None],
    most_letters: int = MOST_LETTERS,
) -> Result | None:
    """What reads best, with as few new letters as give formulas for the `wanted` quantities."""
    if len(search.relevant) > MOST_FACTS:
        return None
    for plans in islice(_plans(search), most_letters + 1):
        found = []
        for namings in plans:
            with suppress(*DEAD_ENDS):
                board = Board(search, namings)
                if board.letters and board.may_give(wanted) and (result := attempt(Equations(board))):
                    found.append(result)
        if found:
            return min(found, key=lambda result: (list(result).count(None), cost(*filter(None, result))))
    return None


def _plans(search: Search) -> Iterator[list[list[Relation]]]:
    yield [[]]
    facts = [statement for statement in search.relevant if isinstance(statement, Relation)]
    # In the order of the facts, so that every task of a page has the same letters.
    named = {variable: None for term in (*search.relevant, *search.terms) for variable in variables(term)}
    priors = [_first_open(search, variable) for variable in named]
    candidates: dict[Key, Prob] = {}
    for prob in (
        *(fact.left.bottom for fact in facts if isinstance(fact.left, Div) and isinstance(fact.left.bottom, Prob)),
        *sorted(priors, key=lambda prob: search.index.depth(prob.event)),
        *(prob for fact in facts for prob in probabilities(fact)),
        *(prob for term in search.terms for prob in probabilities(term)),
        *(prob.joint for fact in facts for prob in probabilities(fact)),
    ):
        candidates.setdefault(key_of(prob), prob)
    # Where P(A) = 3 P(B), the letter stands for P(B).
    multiples = {key_of(probabilities(fact)[0]) for fact in facts if is_a_multiple(fact)}
    open_ = [prob for key, prob in candidates.items() if key not in multiples and not search.rewriter.value(prob)]
    letters = spare_letters((*search.terms, *search.index.facts.stated))
    # Events that are all independent have a letter each, unless one letter serves for all.
    together = (variables(fact) for fact in search.relevant if isinstance(fact, Independence) and fact.groups[2:])
    independent = max((sum(Prob(own.events[0]) in open_ for own in group) for group in together), default=0)
    independent = independent if independent <= MOST_LETTERS else 0
    for count in range(1, min(MOST_LETTERS, len(letters)) + 1):
        # Beside other letters, one for a compound event that is asked about is of no use.
        useful = [prob for prob in open_ if count == 1 or prob not in search.terms or len(variables(prob.event)) == 1]
        chosen = islice(combinations(useful, count), 0 if 1 < count < independent else MOST_PLANS if count < 3 else 1)
        yield [[equation(*pair) for pair in zip(probs, letters, strict=False)] for probs in chosen]


def _first_open(search: Search, variable: Variable) -> Prob:
    cases = [Prob(case) for case in variable.events[:MOST_PLANS]]
    return next((prob for prob in cases[:-1] if not search.rewriter.is_at_hand(prob, or_shown=False)), cases[0])


def with_unknowns(search: Search, quantity: Quantity, proved: Theorem | None = None) -> Proof | None:
    """A number, or the value that is `proved` already, by solving equations."""
    if search.index.has_powers:
        return None

    def attempt(equations: Equations) -> list[Proof] | None:
        found = _from_the_letters(equations, quantity) or _in_letters(equations, quantity)
        if found is None or (proved is None and parameters(found.value)):
            return None
        if proved is not None and normal(found.value) != normal(proved.right):
            equations.solver.identity(equation(found.value, proved.right))
        if not equations.board.namings or parameters(found.value):
            for guard in equations.solver.known.values():
                with suppress(Refusal):
                    search.rewriter.learn(unnamed(guard, equations.board))
        return [found]

    best = cheapest(search, [quantity], attempt)
    return best[0] if best else None


def unnamed(theorem: Theorem, board: Board) -> Theorem:
    return reduce(without_letter, board.namings, theorem)


def _closed(value: Proof, board: Board) -> Proof:
    """The value of one of the problem's own letters, which may have been found with the help of new ones."""
    if not board.namings:
        return value
    theorem, (before, chain) = unnamed(value.theorem, board), continued_in_letters(value, value.theorem.left)
    *steps, last = chain.steps
    return Proof(theorem, [*board.closed([*before, *steps]), last._replace(theorem=theorem, substeps=())])


def _from_the_letters(equations: Equations, quantity: Quantity) -> Proof | None:
    """Solve for the letters first, and then go on with their numbers as with given ones."""
    board = equations.board
    values = {letter: equations.value(letter) for letter in equations.formulas}
    if quantity in values and not parameters(values[quantity].value):
        return _closed(values[quantity], board)
    if not values or any(parameters(value.value) for value in values.values()) or board.meanings.keys() - values.keys():
        return None
    solver = board.search.rewriter.afresh()
    named = {}
    for naming in board.namings:
        value = values[naming.right]
        theorem = unnamed(combine(equation(naming.left, value.value), [(1, assume(naming)), (1, value.theorem)]), board)
        named[naming.left] = theorem
    if named:
        first = next(iter(named.values()))
        block = board.closed(equations.working(equations.formulas[letter] for letter in board.meanings))
        common = Proof(first, [*block, Step("algebra", first)])
        for prob, theorem in named.items():
            own = Proof(theorem, [common, Step("substitute", theorem)])
            solver.record(probabilities(prob)[0], common if theorem is first else own)
    for given in board.search.index.givens:
        if given.is_direct and parameters(given.value) and not named and given.statement in board.search.relevant:
            with suppress(NotShown):
                chain = Chain(given.prob).then("substitute", solver.stated(given), Text("given"))
                equations.finish(chain)
                used = [values[letter] for letter in parameters(given.value) if letter in values]
                solver.record(given.prob, chain.proof(*used))
    found = None if parameters(quantity) else solver.evaluate(quantity)
    for guard in solver.known.values():
        board.search.rewriter.learn(guard)
    return found if found and not parameters(found.value) else None


def _in_letters(equations: Equations, quantity: Quantity) -> Proof | None:
    """Where the equations leave some letters open, the quantity may still be free of them."""
    board = equations.board
    sides = (c.theorem for c in board.conditions if quantity in c.theorem.relation.parts)
    if (known := board.formula(quantity)) is None:
        return None
    before, chain = continued_in_letters(known, quantity)
    for theorem in sides:
        # The quantity is a side of an equation that was solved, and the other side may be the letter itself.
        other = board.formula(theorem.left if theorem.right is quantity else theorem.right)
        if other and other.value in equations.formulas:
            same = combine(
                equation(quantity, other.value), [(1 if theorem.left is quantity else -1, theorem), (1, other.theorem)]
            )
            before, chain = [], Chain(quantity).then("substitute", same, Text("given"))
    uses = equations.finish(chain)
    if not chain.steps or not board.meanings.keys().isdisjoint(parameters(chain.current)):
        return None
    if not uses and all(board.meanings.keys().isdisjoint(parameters(step.theorem.right)) for step in chain.steps):
        return None
    *steps, last = chain.steps
    theorem = unnamed(last.theorem, board)
    items = board.closed([*equations.working(uses), *before, *steps])
    return Proof(theorem, [*items, last._replace(theorem=theorem, substeps=())])
