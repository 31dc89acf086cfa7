"""Turns facts into equations in letters, as a textbook would: “Let x = P(…)”, or the problem's own parameters."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, combinations, islice
from typing import NamedTuple

from ...derivation.steps import Chain, Item, Step, without_repeats
from ...kernel.axioms import independence
from ...kernel.evaluator import Distribution, Undefined
from ...kernel.independence import defining_triples
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, combine, reciprocal
from ...language import Joined, Text
from ...lemmas.additive import complement
from ...lemmas.algebra import atom_of, coefficients, restate
from ...lemmas.conditional import Weighted
from ...lemmas.guards import NotShown
from ...lemmas.venn import tiles
from ...lemmas.writing import written
from ...problem.facts import Fact
from ...terms.events import variables
from ...terms.quantities import ONE, ZERO, Div, Mul, Num, Parameter, Prob, Quantity, parameters, probabilities, total
from ...terms.statements import Independence, Relation, Statement, equation
from ..decide import decide
from ..general.premise import Proof
from ..inquiry import Inquiry
from ..knowledge import Knowledge, key_of
from ..witness.points import EFFORTS
from .equations import Equations
from .known import Known, fact_reason
from .solver import Textbook

MOST_FACTS = 12
MOST_LETTERS = 3
MOST_TRIES = 24
DEAD_ENDS = (NotShown, Refusal, Undefined)


class Lettered(NamedTuple):
    theorem: Theorem
    items: list[Item]
    definitions: list[Relation]
    solver: Textbook


class _Condition(NamedTuple):
    """An equation between probabilities that can become one between letters. Its fact then gives no values."""

    theorem: Theorem
    reason: Text
    fact: Statement | None = None


def with_unknowns(
    inquiry: Inquiry, quantity: Quantity, witness: Distribution, proved: Theorem | None
) -> Lettered | None:
    """A value, by new letters for what is open. If it is `proved` already, the working ends in that form of it."""
    statements = inquiry.general.relevant
    if len(statements) > MOST_FACTS:
        return None
    conditions = _conditions(inquiry)
    equations = [s for s in statements if isinstance(s, Relation) and s.sign == "="]
    mentioned = [prob for s in equations for prob in reversed(probabilities(s))]
    priors = [Prob(variable.events[0]) for s in (quantity, *statements) for variable in variables(s)]
    open_ = [prob for prob in dict.fromkeys([*mentioned, *priors]) if not inquiry.textbook.value(prob)]
    taken = {thing.name for term in (quantity, *statements) for thing in (*variables(term), *parameters(term))}
    letters = [Parameter(name) for name in "xyzuvw" if name not in taken]
    ratios = [s.left.bottom for s in equations if isinstance(s.left, Div) and s.left.bottom in open_]
    several = [prob for prob in open_ if prob in priors]
    plans = chain(
        [(ratios, ())] * (len(ratios) > 1),
        (([prob], used) for prob in open_[:3] for used in ((), *zip(conditions))),
        ((several, used) for used in combinations(conditions, len(several)) if 1 < len(several) <= MOST_LETTERS),
    )
    for chosen, used in islice((plan for plan in plans if len(plan[0]) <= len(letters)), MOST_TRIES):
        with suppress(*DEAD_ENDS):
            definitions = [equation(prob, letter) for prob, letter in zip(chosen, letters, strict=False)]
            if found := _Board(inquiry, witness, definitions, used).value(quantity, proved):
                return found
    return None


def solved_for(inquiry: Inquiry, parameter: Parameter, witness: Distribution) -> Proof | None:
    """The number that the facts make a parameter."""
    statements = inquiry.general.relevant
    letters = list({letter: None for term in (parameter, *statements) for letter in parameters(term)})
    if len(statements) > MOST_FACTS or len(letters) > MOST_LETTERS:
        return None
    conditions = _conditions(inquiry)
    sizes = dict.fromkeys([1, len(letters)])
    plans = ((letters[:size], used) for size in sizes for used in combinations(conditions, size))
    for chosen, used in islice(plans, MOST_TRIES):
        with suppress(*DEAD_ENDS):
            board = _Board(inquiry, witness, [], used)
            items = list(board.solving(chosen))
            theorem = board.equations.values[parameter]
            if not parameters(theorem.claim.right):
                for guard in board.solver.known.values():
                    inquiry.textbook.learn(guard)
                end = max(at for at, step in enumerate(items) if step.theorem is theorem)
                return Proof(theorem, without_repeats(items[: end + 1]))
    return None


def _conditions(inquiry: Inquiry) -> list[_Condition]:
    """The likeliest first: a problem ends with the fact to be solved, and those with parameters say what they are."""
    knowledge, relevant = inquiry.knowledge, inquiry.general.relevant
    found = [
        _Condition(knowledge.theorem(statement), Text("as {null}", null=statement), statement)
        for statement in sorted(relevant, key=lambda statement: not parameters(statement))[::-1]
        if isinstance(statement, Relation) and statement.sign == "="
    ]
    for statement in relevant:
        if isinstance(statement, Independence) and len(triples := list(islice(defining_triples(statement), 2))) == 1:
            theorem = independence(knowledge.theorem(statement), *triples[0])
            found.append(_Condition(theorem, Text("independence"), statement))
    return [*_wholes(inquiry), *found]


def _wholes(inquiry: Inquiry) -> Iterator[_Condition]:
    """Given formulas that add up to 1, as they cover all cases."""
    seen = set()
    for (given, _), listed in inquiry.knowledge.by_condition.items():
        own = [entry for entry in listed if entry.statement in inquiry.general.relevant]
        cases = tiles(given, given, [entry.prob.event for entry in own])
        if cases and tuple(cases) not in seen and any(parameters(entry.value) for entry in own):
            seen.add(tuple(cases))
            probs = [Prob(case, own[0].prob.given) for case in cases]
            with suppress(NotShown):
                theorem = restate(equation(total(probs), ONE), complement(probs[0], inquiry.textbook, cases[1:]))
                yield _Condition(theorem, Text("the probabilities add up to 1"))


class _Board:
    """One attempt, with these new letters and these conditions."""

    def __init__(
        self, inquiry: Inquiry, witness: Distribution, definitions: list[Relation], used: Sequence[_Condition]
    ) -> None:
        self.inquiry, self.definitions, self.used = inquiry, definitions, used
        self.meanings: dict[Parameter, Quantity] = {definition.right: definition.left for definition in definitions}
        source, spent = inquiry.knowledge.source, {condition.fact for condition in used}
        facts = [source[s]._replace(statements=(s,)) for s in inquiry.general.relevant if s not in spent]
        self.solver = Textbook(Knowledge([Fact(0, tuple(definitions)), *facts]), inquiry.textbook.assumed)
        for guard in inquiry.textbook.known.values():
            self.solver.learn(guard)
        _take_ratios(self.solver)
        self.equations = Equations(self.solver, self._limits, lambda x: witness.value(self.meanings.get(x, x)))
        self.shown: set[Known] = set()

    def _limits(self, letter: Parameter) -> tuple[Theorem, Theorem]:
        meaning, found = self.meanings.get(letter, letter), []
        naming = [(-1, self.solver.knowledge.theorem(equation(meaning, letter)))] * (meaning is not letter)
        for sign, limit in ((">=", ZERO), ("<=", ONE)):
            if not isinstance(proof := decide(self.inquiry, Relation(sign, meaning, limit), EFFORTS[:1]), Proof):
                raise NotShown(Relation(sign, letter, limit))
            found.append(combine(Relation(sign, letter, limit), [(1, proof.theorem), *naming]))
        return found[0], found[1]

    def solving(self, letters: Sequence[Parameter]) -> Iterator[Step]:
        stated: list[Step] = []
        for theorem, reason, _ in self.used:
            values = []
            for side in theorem.claim.args:
                if (known := self.solver.evaluate(side)) is None:
                    raise NotShown(theorem.claim)
                yield from known.from_the_ground(self.shown)
                values.append(known.as_value_of(side))
            claim = equation(*(value.claim.right for value in values))
            stated.append(Step("substitute", combine(claim, [(1, theorem), (-1, values[0]), (1, values[1])]), reason))
        if stated:
            yield from (*stated, *self.equations.solve([step.theorem for step in stated], letters))

    def value(self, quantity: Quantity, proved: Theorem | None) -> Lettered | None:
        known = self.solver.evaluate(quantity)
        if known is None or self.meanings.keys().isdisjoint(parameters(known.value)) == bool(self.used):
            return None
        opening = Text("Let {definitions}.", definitions=Joined(d.mirrored for d in self.definitions))
        steps = list(self.solving(list(self.meanings)))
        steps += [step for child in known.children for step in child.from_the_ground(self.shown)]
        own = known.as_chain(quantity)
        skipped = len(own.steps) if known.fact or known in self.shown else 0
        self.equations.finish(own)
        if proved is None and parameters(own.current):
            return None
        theorem = proved or own.theorem
        is_ended = isinstance(own.current, Num) or own.theorem.claim is theorem.claim
        steps += own.steps[skipped : len(own.steps) - is_ended]
        marked = [step._replace(supposed=bool(self.meanings.keys() & parameters(step.theorem.claim))) for step in steps]
        items = without_repeats([opening, *marked, Step("algebra", theorem, final=True)])
        return Lettered(theorem, items, self.definitions, self.solver)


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
