"""“Let x = P(…)”: a value that is already proved, derived again as a textbook would, with a letter for what is open."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from ...derivation.steps import Chain, Item, Step, without_repeats
from ...kernel.axioms import nonnegative
from ...kernel.evaluator import Distribution, Undefined
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import SIGNS, Signed, Theorem, combine, only_root, reciprocal, rewrite, signed
from ...language import Joined, Text
from ...lemmas.additive import complement
from ...lemmas.algebra import atom_of, coefficients, divide_out, restate, transitive
from ...lemmas.conditional import Weighted
from ...lemmas.guards import NotShown, carry_denominators
from ...lemmas.writing import written, written_claim
from ...problem.facts import Fact
from ...terms.conversion import as_quantity, to_sympy
from ...terms.events import OMEGA, opposite, variables
from ...terms.quantities import Div, Mul, Parameter, Prob, parameters, probabilities
from ...terms.statements import Relation, equation
from ..inquiry import Inquiry
from ..knowledge import Knowledge, key_of
from ..tasks.counterexample import as_value
from .known import Known, fact_reason
from .solver import Textbook

MOST_FACTS = 12
MOST_TRIES = 16


class Retold(NamedTuple):
    items: list[Item]
    definitions: list[Relation]
    solver: Textbook


def with_unknowns(inquiry: Inquiry, theorem: Theorem, witness: Distribution) -> Retold | None:
    statements = inquiry.general.relevant
    if len(statements) > MOST_FACTS:
        return None
    quantity, plain = theorem.claim.left, inquiry.textbook
    equations = [s for s in statements if isinstance(s, Relation) and s.sign == "="]
    mentioned = [prob for s in equations for prob in reversed(probabilities(s))]
    priors = [Prob(variable.events[0]) for s in (quantity, *statements) for variable in variables(s)]
    open_ = [prob for prob in dict.fromkeys([*mentioned, *priors]) if not plain.value(prob)]
    taken = {thing.name for term in (quantity, *statements) for thing in (*variables(term), *parameters(term))}
    letters = [Parameter(name) for name in "xyzuvw" if name not in taken]
    ratios = [s.left.bottom for s in equations if isinstance(s.left, Div) and s.left.bottom in open_]
    plans = [([prob], left_out) for prob in open_[:3] for left_out in (None, *reversed(equations))]
    for chosen, left_out in islice(
        [(ratios, None)] * (1 < len(ratios) <= len(letters)) + plans, MOST_TRIES if letters else 0
    ):
        definitions = [equation(prob, letter) for prob, letter in zip(chosen, letters, strict=False)]
        with suppress(NotShown, Refusal, Undefined):
            if found := _retold(inquiry, theorem, witness, definitions, left_out):
                return found
    return None


def _retold(
    inquiry: Inquiry, theorem: Theorem, witness: Distribution, definitions: list[Relation], left_out: Relation | None
) -> Retold | None:
    """The fact that is left out is the equation for the letter."""
    knowledge, letters = inquiry.knowledge, {definition.right for definition in definitions}
    facts = [knowledge.source[s]._replace(statements=(s,)) for s in inquiry.general.relevant if s is not left_out]
    solver = Textbook(Knowledge([Fact(0, tuple(definitions)), *facts]), inquiry.textbook.assumed)
    for guard in inquiry.textbook.known.values():
        solver.learn(guard)
    _take_ratios(solver)
    quantity = theorem.claim.left
    known = solver.evaluate(quantity)
    if known is None or letters.isdisjoint(parameters(known.value)) != (left_out is None):
        return None
    items: list[Item] = [Text("Let {definitions}.", definitions=Joined(d.mirrored for d in definitions))]
    shown: set[Known] = set()
    chain = Chain(quantity)
    if left_out is not None:
        sides = [solver.evaluate(side) for side in left_out.args]
        if None in sides:
            return None
        items += [step for side in sides if side for step in side.from_the_ground(shown)]
        values = [side.as_value_of(term) for side, term in zip(sides, left_out.args, strict=True) if side]
        claim = equation(*(value.claim.right for value in values))
        stated = combine(claim, [(1, knowledge.theorem(left_out)), (-1, values[0]), (1, values[1])])
        lines = list(_solving(solver, stated, definitions[0], witness))
        items += [Step("substitute", stated, Text("as {null}", null=left_out)), *lines]
    items += [step for child in known.children for step in child.from_the_ground(shown)]
    for step in known.steps if known.fact is None else ():
        chain.steps.append(step._replace(theorem=restate(equation(quantity, step.theorem.claim.right), step.theorem)))
    if left_out is not None:
        carry_denominators(solver, known.value, [lines[-1].theorem])
        put = rewrite(known.value, [lines[-1].theorem])
        chain.steps.append(Step("substitute", transitive(known.as_value_of(quantity), put), Text("from above")))
    items += [
        *(step for step in chain.steps if step.theorem.claim is not theorem.claim),
        Step("algebra", theorem, final=True),
    ]
    marked = [
        item._replace(supposed=True)
        if isinstance(item, Step) and letters & set(parameters(item.theorem.claim))
        else item
        for item in items
    ]
    return Retold(without_repeats(marked), definitions, solver)


def _take_ratios(solver: Textbook) -> None:
    """Solve each fact such as a / b = 20 or a = 2 b for the one probability in it that has no value yet."""
    for statement in solver.knowledge.statements * 2:
        probs = probabilities(statement)
        if not isinstance(statement, Relation) or statement.sign != "=" or len(probs) != 2:
            continue
        theorem = solver.knowledge.theorem(statement)
        if isinstance(ratio := statement.left, Div) and list(ratio.args) == probs:
            top, bottom = probs
            weighted: Weighted = [(bottom, theorem), (-normal(top), reciprocal(bottom, solver.nonzero(bottom)))]
            theorem = combine(equation(top, Mul(statement.right, bottom)), weighted)
        open_ = [prob for prob in probs if not solver.value(prob)]
        parts = coefficients(theorem.poly, atom_of(normal(open_[0]))) if len(open_) == 1 else []
        if len(parts) == 2 and (lead := parts[1].constant):
            spelled = {atom: atom.term for atom in parts[0].atoms} | {atom_of(normal(prob)): prob for prob in probs}
            value = written(parts[0] * Fraction(-1, lead), spelled.__getitem__)
            reason = fact_reason(solver.knowledge.source[statement])
            chain = Chain(open_[0]).then("substitute", restate(equation(open_[0], value), theorem), reason)
            if known := solver.substituted(chain):
                solver.solved[key_of(open_[0])] = known


def _solving(solver: Textbook, stated: Theorem, definition: Relation, witness: Distribution) -> Iterator[Step]:
    """From an equation in the letter to its value."""
    prob, letter = definition.args
    cleared = solver.clear(stated, stated.claim)
    parts = coefficients(cleared.poly, atom_of(normal(letter)))
    if len(parts) == 2:
        lead, value = (
            written(parts[1]),
            as_quantity((-to_sympy(written(parts[0])) / to_sympy(written(parts[1]))).factor()),
        )
        difference = solver.identity(equation(Mul(lead, letter - value), written(cleared.poly)))
        product = combine(Signed(normal(difference.claim.left), cleared.signs), [(1, difference), (1, cleared)])
        yield Step(
            "algebra",
            divide_out(equation(letter, value), solver.nonzero(lead), product),
            Text("solving for {letter}", letter=letter),
        )
        return
    numbers = [part.constant for part in reversed(parts) if part.constant is not None]
    if len(parts) < 3 or len(numbers) < len(parts) or prob.given is not OMEGA:
        raise NotShown(definition)
    tidy = restate(written_claim(signed(cleared.claim)), cleared)
    if tidy.claim.left is not stated.claim.left:
        yield Step("algebra", tidy, Text("multiplying out"))
    defined, margin = solver.knowledge.theorem(definition), Fraction(1, 10**6)
    rest = complement(Prob(opposite(prob.event)), solver, [prob.event])
    above = combine(Signed(normal(letter) + margin, SIGNS[">"]), [(1, nonnegative(prob.event)), (-1, defined)])
    weighted = [(-1, nonnegative(opposite(prob.event))), (1, rest), (-1, defined)]
    below = combine(Signed(normal(letter) - 1 - margin, SIGNS["<"]), weighted)
    root = only_root(equation(letter, as_value(witness.value(prob))), numbers, cleared, above, below)
    yield Step("algebra", root, Text("the only root from 0 to 1"))
