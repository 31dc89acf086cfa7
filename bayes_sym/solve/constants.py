"""Whether a quantity is constant: a witness suggests its value, which is then proved or refuted."""

from collections.abc import Iterator, Sequence
from functools import partial

from ..conversion import as_value
from ..evaluator.reals import Real
from ..kernel.induction import power_order
from ..kernel.polynomial import normal
from ..kernel.theorem import Theorem, assume, by_contradiction, hypotheses, signed
from ..language import Text
from ..terms.arithmetic import ONE, Parameter, Quantity, Relation, Statement, equation, number
from ..terms.base import find
from ..terms.functions import Power
from ..terms.quantities import Measure, measures, parameters
from ..terms.steps import Whole
from ..theory.tools.algebra import contradict, unchanged, with_sides
from ..verdict.evidence import Proof, Step
from .algebra.isolation import by_isolation
from .carrying import Carried, as_a_fact, resting_on
from .claims import Decision, proof_of, prove_or_refute
from .elimination.board import Board
from .elimination.unknowns import with_unknowns
from .facts.means import binomials
from .proofs import concluded
from .rewriting.rewriter import Rewriter
from .search import Search, plain_rewriter
from .witnesses.fixed_letters import facts_in_letters
from .witnesses.points import EFFORTS

MOST_ROWS = 200  # facts, among which a table's total is looked for


def constant_value(search: Search, quantity: Quantity, efforts: range = EFFORTS) -> Decision:
    """A proof that the quantity always has the witness's value, or a distribution in which it has another."""
    if isinstance(quantity, Parameter) and (
        proof := with_unknowns(search, quantity)
        or _from_facts_in_letters(search, quantity)
        or _as_an_exponent(search, quantity, efforts)
    ):
        return proof
    value = search.example.value(quantity)
    if isinstance(value, Real):
        return _algebraic(search, quantity, value, efforts)
    return prove_or_refute(search, equation(quantity, number(value)), efforts)


def _from_facts_in_letters(search: Search, letter: Parameter) -> Proof | None:
    """However large the model is, the equations that its further facts come to are few."""
    solver = plain_rewriter(search.index)
    stated = [own for own in (*_totals(search, solver), *facts_in_letters(solver)) if parameters(own.theorem.relation)]
    if not stated:
        return None
    plain: list[Statement] = [own for own in search.relevant if isinstance(own, Relation | Whole) and not measures(own)]
    # That the entries at the ends of a table are not negative is what keeps a chance between 0 and 1.
    entries = [own.statement for own in search.index.givens if own.is_direct and letter in parameters(own.value)]
    plain += [*entries[1:2], *entries[-2:-1]]
    lemmas = [own.theorem for own in stated]
    small = Search(search.index.only(plain, *map(as_a_fact, lemmas)), [letter])
    small.witness = search.example
    if (found := with_unknowns(small, letter)) is None:
        return None
    used = hypotheses(found.theorem)
    working = [item for own in stated if own.theorem.claim in used for item in own.items]
    found = Carried(partial(resting_on, lemmas), search.index.facts, {}).of(found)
    return Proof(found.theorem, [*working, *found.items])


def _totals(search: Search, solver: Rewriter) -> Iterator[Proof]:
    """That a table in letters adds up to 1. A named distribution does so for any value of its own."""
    is_named = bool(binomials(search.index.facts))
    for whole in () if is_named or len(search.relevant) > MOST_ROWS else Board(search).wholes():
        if (known := solver.evaluate(whole.theorem.left)) and parameters(known.value):
            theorem = with_sides(whole.theorem, known.theorem, unchanged(ONE))
            yield Proof(theorem, [Step("algebra", theorem, whole.reason)])


def _as_an_exponent(search: Search, letter: Parameter, efforts: range) -> Proof | None:
    """n = 5, from (1/2)^n = 1/32."""
    for power in (own for statement in search.relevant for own in find(statement, Power, stop=Measure)):
        base = normal(power.base).constant or 0
        if base <= 0 or base == 1 or (normal(power.exponent) - normal(letter)).constant is None:
            continue
        if proof := proof_of(search, equation(power, number(search.example.value(power))), efforts):
            goal = equation(letter, number(search.example.value(letter)))
            apart = power_order(Power(power.base, letter - goal.right), assume(signed(goal).negation))
            theorem = by_contradiction(goal, contradict(apart, proof.theorem))
            return Proof(theorem, [concluded(proof), Step("algebra", theorem, Text("comparing the exponents"))])
    return None


def _algebraic(search: Search, quantity: Quantity, value: Real, efforts: range) -> Decision:
    decisions: list[Decision] = []

    def prove(claim: Relation, supposed: Sequence[Theorem]) -> Theorem | None:
        decisions.append(found := prove_or_refute(search, claim, efforts))
        return found.theorem if isinstance(found, Proof) else None

    if (theorem := by_isolation(equation(quantity, as_value(value)), prove)) is None:
        return decisions[-1]
    proofs = [concluded(proof) for proof in decisions if isinstance(proof, Proof)]
    return concluded(Proof(theorem, proofs), Text("the only root between those bounds"))
