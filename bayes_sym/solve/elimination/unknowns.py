"""Turns facts into equations in letters, as a textbook would: “Let x = P(…)”, or the problem's own parameters."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import combinations, islice
from typing import Any, NamedTuple

from ...evaluator.distribution import Undefined
from ...kernel import axioms
from ...kernel.independence import defining_triples
from ...kernel.polynomial import normal
from ...kernel.refusal import Refusal
from ...kernel.theorem import Theorem, assume, combine, reciprocal, without_letter
from ...language import Text
from ...terms.arithmetic import ONE, ZERO, Div, Mul, Num, Parameter, Quantity, Relation, Statement, equation, total
from ...terms.events import variables
from ...terms.quantities import Prob, parameters, probabilities
from ...terms.statements import Independence
from ...theory.addition import complement
from ...theory.tools.algebra import Weighted, atom_of, coefficients, restate
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown, theorems_in
from ...theory.tools.venn import tiles
from ...theory.tools.writing import written
from ...verdict.evidence import Proof, Step
from ...verdict.facts import Fact
from ..claims import proof_of
from ..facts.index import mentioned
from ..proofs import continued, value_of, worked
from ..rewriting.rewriter import Rewriter, fact_reason
from ..search import Search, Solver
from ..witnesses.points import EFFORTS
from .equations import Equations

MOST_FACTS = 12
MOST_LETTERS = 3
MOST_TRIES = 24
DEAD_ENDS = (NotShown, Refusal, Undefined)


class _Condition(NamedTuple):
    """An equation between probabilities that can become one between letters. Its fact then gives no values."""

    theorem: Theorem
    reason: Text
    fact: Statement | None = None


def with_unknowns(search: Search, quantity: Quantity, proved: Theorem | None) -> Proof | None:
    """A value, by new letters for what is open. If it is `proved` already, the working ends in that form of it."""
    statements = search.relevant
    if len(statements) > MOST_FACTS:
        return None
    conditions = _conditions(search)
    equations = [s for s in statements if isinstance(s, Relation) and s.sign == "="]
    in_equations = [prob for s in equations for prob in reversed(probabilities(s))]
    priors = [Prob(variable.events[0]) for s in (quantity, *statements) for variable in variables(s)]
    open_ = [prob for prob in dict.fromkeys([*in_equations, *priors]) if not search.rewriter.value(prob)]
    taken = {thing.name for term in (quantity, *search.index.facts.stated) for thing in mentioned(term)}
    letters = [Parameter(name) for name in "xyzuvw" if name not in taken]
    ratios = [s.left.bottom for s in equations if isinstance(s.left, Div) and s.left.bottom in open_]
    several = [prob for prob in open_ if prob in priors]
    plans: Iterable[tuple[Sequence[Quantity], Sequence[_Condition]]] = itertools.chain(
        [(ratios, ())] if len(ratios) > 1 else [],
        (([prob], used) for prob in open_[:3] for used in ((), *zip(conditions))),
        ((several, used) for used in combinations(conditions, len(several)) if 1 < len(several) <= MOST_LETTERS),
    )
    for chosen, used in islice((plan for plan in plans if len(plan[0]) <= len(letters)), MOST_TRIES):
        with suppress(*DEAD_ENDS):
            definitions = [equation(prob, letter) for prob, letter in zip(chosen, letters, strict=False)]
            if found := _Board(search, definitions, used).value(quantity, proved):
                return found
    return None


def solved_for(search: Search, parameter: Parameter) -> Proof | None:
    """The number that the facts make a parameter."""
    statements = search.relevant
    letters = list({letter: None for term in (parameter, *statements) for letter in parameters(term)})
    if len(statements) > MOST_FACTS or len(letters) > MOST_LETTERS:
        return None
    conditions = _conditions(search)
    sizes = dict.fromkeys([1, len(letters)])
    plans = ((letters[:size], used) for size in sizes for used in combinations(conditions, size))
    for chosen, used in islice(plans, MOST_TRIES):
        with suppress(*DEAD_ENDS):
            board = _Board(search, [], used)
            items = list(board.solving(chosen))
            theorem = board.equations.values[parameter]
            if not parameters(theorem.right):
                for guard in board.solver.known.values():
                    search.rewriter.learn(guard)
                end = max(at for at, item in enumerate(items) if item.theorem is theorem)
                return Proof(theorem, items[: end + 1])
    return None


def _conditions(search: Search) -> list[_Condition]:
    """The likeliest first: a problem ends with the fact to be solved, and those with parameters say what they are."""
    relevant = search.relevant
    found = [
        _Condition(assume(statement), Text("as {null}", null=statement), statement)
        for statement in sorted(relevant, key=lambda statement: not parameters(statement))[::-1]
        if isinstance(statement, Relation) and statement.sign == "="
    ]
    for statement in relevant:
        if isinstance(statement, Independence) and len(triples := list(islice(defining_triples(statement), 2))) == 1:
            theorem = axioms.independence(assume(statement), *triples[0])
            found.append(_Condition(theorem, Text("independence"), statement))
    return [*_wholes(search), *found]


def _wholes(search: Search) -> Iterator[_Condition]:
    """Given formulas that add up to 1, as they cover all cases."""
    seen = set()
    for (given, _), listed in search.index.by_condition.items():
        own = [entry for entry in listed if entry.statement in search.relevant]
        cases = tiles(given, given, [entry.prob.event for entry in own])
        if cases and tuple(cases) not in seen and any(parameters(entry.value) for entry in own):
            seen.add(tuple(cases))
            probs = [Prob(case, own[0].prob.given) for case in cases]
            with suppress(NotShown):
                theorem = restate(
                    equation(total(probs), ONE), complement(probs[0], search.rewriter.context, rest=cases[1:])
                )
                yield _Condition(theorem, Text("the probabilities add up to 1"))


class _Board:
    """One attempt, with these new letters and these conditions."""

    def __init__(self, search: Search, definitions: list[Relation], used: Sequence[_Condition]) -> None:
        self.search, self.definitions, self.used = search, definitions, used
        self.meanings: dict[Any, Quantity] = {naming.right: naming.left for naming in definitions}
        spent = {condition.fact for condition in used}
        index = search.index.only((s for s in search.relevant if s not in spent), Fact(0, tuple(definitions)))
        self.solver = Solver(index, search.rewriter.assumed)
        for guard in search.rewriter.known.values():
            self.solver.learn(guard)
        _take_ratios(self.solver)
        self.equations = Equations(self.solver, self._limits, lambda x: search.example.value(self.meanings.get(x, x)))

    def _limits(self, letter: Parameter) -> tuple[Theorem, Theorem]:
        meaning, found = self.meanings.get(letter, letter), []
        naming = [] if meaning is letter else [(-1, assume(equation(meaning, letter)))]
        for sign, limit in ((">=", ZERO), ("<=", ONE)):
            if (proof := proof_of(self.search, Relation(sign, meaning, limit), EFFORTS[:1])) is None:
                raise NotShown(Relation(sign, letter, limit))
            found.append(combine(Relation(sign, letter, limit), [(1, proof.theorem), *naming]))
        return found[0], found[1]

    def solving(self, letters: Sequence[Parameter]) -> Iterator[Step | Proof]:
        stated: list[Step] = []
        for theorem, reason, _ in self.used:
            values = []
            for side in theorem.relation.parts:
                if (known := self.solver.evaluate(side)) is None:
                    raise NotShown(theorem.relation)
                yield from worked([known])
                values.append(value_of(known, side))
            claim = equation(*(value.right for value in values))
            stated.append(Step("substitute", combine(claim, [(1, theorem), (-1, values[0]), (1, values[1])]), reason))
        if stated:
            yield from (*stated, *self.equations.solve([step.theorem for step in stated], letters))

    def value(self, quantity: Quantity, proved: Theorem | None) -> Proof | None:
        known = self.solver.evaluate(quantity)
        if known is None or self.meanings.keys().isdisjoint(parameters(known.value)) == bool(self.used):
            return None
        solving = list(self.solving(list(self.meanings)))
        before, own = continued(known, quantity)
        skipped = len(own.steps) if known.fact or known.theorem in theorems_in(solving) else 0
        self.equations.finish(own)
        if proved is None and parameters(own.current):
            return None
        theorem = proved or reduce(without_letter, self.definitions, own.theorem)
        is_ended = isinstance(own.current, Num) or own.theorem.claim is theorem.claim
        items = [*solving, *before, *own.steps[skipped : -1 if is_ended else None]]
        return Proof(theorem, [self.solver.supposing("let", self.definitions, items), Step("algebra", theorem)])


def _take_ratios(solver: Rewriter) -> None:
    """Solve each fact such as a / b = 20 or a = 2 b for the one probability in it that has no value yet."""
    for statement in solver.index.facts.statements * 2:
        probs = probabilities(statement)
        if not isinstance(statement, Relation) or statement.sign != "=" or len(probs) != 2:
            continue
        theorem = assume(statement)
        if isinstance(ratio := statement.left, Div) and list(ratio.parts) == probs:
            top, bottom = probs
            weighted: Weighted = [(bottom, theorem), (-normal(top), reciprocal(bottom, solver.nonzero(bottom)))]
            theorem = combine(equation(top, Mul(statement.right, bottom)), weighted)
        open_ = [prob for prob in probs if not solver.value(prob)]
        parts = coefficients(theorem.poly, atom_of(normal(open_[0]))) if len(open_) == 1 else []
        if len(parts) == 2 and (lead := parts[1].constant):
            spelled = {atom: atom.term for atom in parts[0].atoms} | {atom_of(normal(prob)): prob for prob in probs}
            value = written(parts[0] * Fraction(-1, lead), spelled.__getitem__)
            reason = fact_reason(solver.index.facts.source[statement])
            chain = Chain(open_[0]).then("substitute", restate(equation(open_[0], value), theorem), reason)
            if known := solver.substituted(chain):
                solver.record(open_[0], known)
