"""The facts in letters, as a textbook sets them up: “Let x = P(…)”, or the problem's own parameters.

Some facts give each probability a formula. Those that say more than that become equations and inequalities.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from math import inf, prod
from typing import NamedTuple

from ...kernel import axioms
from ...kernel.independence import defining_triples
from ...kernel.polynomial import normal
from ...kernel.theorem import Signed, Theorem, assume, combine, reciprocal
from ...language import Text
from ...terms.arithmetic import ONE, Div, Mul, Num, Quantity, Relation, Statement, equation, total
from ...terms.events import Is, conjunction, variables
from ...terms.quantities import Prob, measures, parameters, probabilities
from ...terms.statements import Independence, conditions
from ...terms.steps import Whole
from ...theory.addition import at_least_zero, at_most_one, complement
from ...theory.tools.algebra import Weighted, atom_of, coefficients, restate, unchanged, with_sides
from ...theory.tools.chain import Chain
from ...theory.tools.guards import NotShown
from ...theory.tools.reasons import is_slight
from ...theory.tools.venn import tiles
from ...theory.tools.writing import size, written
from ...verdict.evidence import Item, Proof, Step
from ...verdict.facts import Fact
from ..certificates.vocabulary import cited
from ..facts.index import key_of
from ..facts.means import without_a_root
from ..proofs import continued, cost, value_of, worked
from ..rewriting.rewriter import Rewriter, TooLong
from ..rewriting.substitution import fact_reason
from ..search import Search, Solver

MOST_GOALS = 40  # that the rewriter may meet on the way to one formula
MOST_CELLS = 8
DEFINING = 20  # a cost, for a fact that is there to say what a letter or a probability is
LAST = 1000  # a cost, for an independence, which gives formulas wherever another fact can give the equation


class Condition(NamedTuple):
    """A relation between probabilities that can become one between letters. Its fact then gives no formula."""

    theorem: Theorem
    reason: Text
    facts: Sequence[Statement] = ()


class Limit(NamedTuple):
    """What the letters have to satisfy besides the equations. `breach` says what a root that does not would do."""

    stated: Proof
    breach: Text


class Board:
    def __init__(self, search: Search, namings: Sequence[Relation] = ()) -> None:
        self.search, self.namings = search, namings
        self.meanings = {naming.right: naming.left for naming in namings}
        own = {letter: None for term in (*search.relevant, *search.terms) for letter in parameters(term)}
        self.letters = [*own, *(letter for naming in namings for letter in parameters(naming))]

    def may_give(self, wanted: Iterable[Quantity]) -> bool:
        """A quick test, as there are no fewer formulas before any fact is spent on an equation."""
        solver = self._solver([])
        return all(_evaluated(solver, quantity) for quantity in wanted)

    @cached_property
    def solver(self) -> Rewriter:
        return self._solver(fact for condition in self.conditions for fact in condition.facts)

    def _solver(self, without: Iterable[Statement]) -> Rewriter:
        spent = set(without)
        facts = self.search.index.facts
        # No event ties chains and whole letters to the other facts, so they are not among the relevant ones.
        offered = dict.fromkeys([*self.search.relevant, *facts.chains, *map(Whole, facts.wholes)])
        kept = (statement for statement in offered if statement not in spent)
        solver = Solver(self.search.index.only(kept, Fact(0, tuple(self.namings), "let")), self.search.rewriter.assumed)
        for guard in self.search.rewriter.known.values():
            solver.learn(guard)
        _take_ratios(solver)
        return solver

    def wholes(self) -> Iterator[Condition]:
        """Facts whose probabilities add up to 1, as they cover all cases."""
        index = self.search.index.only(self.search.relevant, Fact(0, tuple(self.namings)))
        groups: dict[object, list[Prob]] = {}
        for entry in index.givens:
            groups.setdefault((key_of(entry.prob)[1], frozenset(variables(entry.prob.event))), []).append(entry.prob)
        for own in groups.values():
            given = key_of(own[0])[1]
            if cases := tiles(given, given, [prob.event for prob in own]):
                if all(isinstance(case, Is) for case in cases):
                    cases.sort(key=lambda case: case.data)
                probs = [Prob(case, own[0].given) for case in cases]
                with suppress(NotShown):
                    rest = complement(probs[0], self.search.rewriter.context, rest=cases[1:])
                    yield Condition(restate(equation(total(probs), ONE), rest), Text("the probabilities add up to 1"))

    @cached_property
    def conditions(self) -> list[Condition]:
        """Take out one fact after another that the rest give a formula for, the plainest first."""
        found = list(self.wholes())
        summed = {normal(prob) for whole in found for prob in probabilities(whole.theorem.relation)}
        # The sum stands in for the facts that give its terms, unless a term is given twice.
        twice = (own[0].prob for own in self.search.index.by_key.values() if own[0].is_direct and own[1:])
        summed.difference_update(map(normal, twice))
        candidates = [
            each
            for each in reversed(list(_equations(self.search)))
            if normal(each.theorem.left) not in summed or isinstance(each.facts[0], Independence)
        ]
        spent = list[Statement]()
        while candidates:
            costs = [self._cost(candidate, spent) for candidate in candidates]
            if min(costs) == inf:
                break
            found.append(best := candidates[costs.index(min(costs))])
            spent += best.facts
            candidates = [c for c, own in zip(candidates, costs, strict=True) if own < inf and c is not best]
        places = {statement: at for at, statement in enumerate(self.search.relevant)}
        return sorted(found, key=lambda condition: [places[fact] for fact in condition.facts])

    def _cost(self, candidate: Condition, spent: Sequence[Statement]) -> float:
        solver = self._solver([*spent, *candidate.facts])
        found = []
        for side in candidate.theorem.relation.parts:
            if (known := _evaluated(solver, side)) is None:
                return inf
            found.append(known)
        relation = candidate.theorem.relation
        is_defining = bool(parameters(relation) and measures(relation)) or is_a_multiple(relation)
        penalty = LAST if isinstance(candidate.facts[0], Independence) else DEFINING * is_defining
        return cost(*found) + sum(size(side.value) for side in found) / 5 + penalty

    def formula(self, quantity: Quantity) -> Proof | None:
        return _evaluated(self.solver, quantity)

    def stated(self, theorem: Theorem, reason: Text) -> Proof | None:
        """The relation in letters. Beside a number, that line takes the place of the one that puts in the values."""
        relation, items, values = theorem.relation, list[Item](), []
        substeps = list[Item]()
        is_one_sided = not all(map(measures, relation.parts))
        for side in relation.parts:
            if not measures(side):
                values.append(unchanged(side))
            elif (known := self.formula(side)) is None:
                return None
            elif is_one_sided and known.fact is None:
                before, chain = continued(known, side)
                cut = next(at for at, step in enumerate(chain.steps) if not measures(step.theorem.right))
                if chain.steps[cut].rule != "substitute":
                    cut = len(chain.steps) - 1
                last = chain.steps[cut]
                is_plain = last.rule == "substitute" and is_slight(last.reason)
                shown = (
                    0 if is_plain and all(is_slight(step.reason) for step in chain.steps[:cut]) else cut + 1 - is_plain
                )
                items += [*before, *chain.steps[:shown]]
                substeps += chain.steps[shown : cut + 1]
                values.append(last.theorem)
            else:
                items += worked([known])
                values.append(value_of(known, side))
        found = with_sides(theorem, *values)
        return Proof(found, [*items, Step("algebra", found, reason, substeps)])

    @cached_property
    def equations(self) -> list[Proof]:
        found = (self.stated(condition.theorem, condition.reason) for condition in self.conditions)
        return [proof for proof in found if proof and parameters(proof.theorem.relation)]

    @cached_property
    def limits(self) -> list[Limit]:
        """The stated inequalities, that no probability is negative or above 1, and that no denominator is 0."""
        found: dict[Signed, Limit] = {}
        for theorem, reason, breach in self._inequalities():
            with suppress(NotShown):
                if (stated := self.stated(theorem, reason)) and parameters(stated.theorem.relation):
                    found.setdefault(Signed(stated.theorem.poly, stated.theorem.signs), Limit(stated, breach))
        return list(found.values())

    def _inequalities(self) -> Iterator[tuple[Theorem, Text, Text]]:
        relevant, guards = self.search.relevant, self.search.rewriter
        for fact in relevant:
            if isinstance(fact, Relation) and fact.sign != "=":
                yield assume(fact), cited(fact), Text("contradict {fact}", fact=fact)
        for prob in self._probabilities():
            if (known := self.formula(prob)) and parameters(known.value):
                said = prob if known.value in self.meanings else value_of(known, prob)
                negative, large = Text("make {value} negative", value=said), Text("make {value} exceed 1", value=said)
                with suppress(NotShown):
                    yield at_least_zero(prob, self.solver), Text("no probability is negative"), negative
                    yield at_most_one(prob, self.solver), Text("a probability is at most 1"), large
        for term in (*relevant, *self.search.terms):
            for condition in conditions(term):
                needs = next((prob for prob in probabilities(term) if condition in conditions(prob)), None)
                reason = Text("{prob} needs {condition}", prob=needs, condition=condition) if needs else None
                theorem = restate(condition, guards.show(condition))
                breach = Text("make {value} zero", value=condition.left)
                yield theorem, reason or Text("a denominator is not 0"), breach

    def _probabilities(self) -> list[Prob]:
        """Those that the problem speaks of, and then every outcome, if there are few."""
        terms = (*self.namings, *self.search.relevant, *self.search.terms)
        named = list({variable: None for term in terms for variable in variables(term)})
        found = [prob for term in terms for prob in probabilities(term)]
        found += [Prob(case) for variable in named if len(variable.values) <= MOST_CELLS for case in variable.events]
        if prod(len(variable.values) for variable in named) <= MOST_CELLS:
            found += [Prob(conjunction(cases)) for cases in product(*(variable.events for variable in named))]
        return list(dict.fromkeys(found))

    def closed(self, items: Sequence[Item]) -> Sequence[Item]:
        """The working, under its “Let”."""
        return [self.solver.supposing("let", self.namings, items)] if self.namings else items


def is_a_multiple(fact: Relation) -> bool:
    """As P(A) = 3 P(B) is."""
    match fact:
        case Relation("=", Prob(), Mul(parts=(Num(), Prob()))):
            return True
    return False


def _evaluated(solver: Rewriter, quantity: Quantity) -> Proof | None:
    solver.most_goals = solver.goals + MOST_GOALS
    try:
        return solver.evaluate(quantity)
    except (TooLong, NotShown):
        return None
    finally:
        solver.most_goals = inf


def _equations(search: Search) -> Iterator[Condition]:
    for statement in search.relevant:
        if isinstance(statement, Relation) and statement.sign == "=":
            yield Condition(without_a_root(statement, search.rewriter), cited(statement), [statement])
        elif isinstance(statement, Independence) and len(triples := list(islice(defining_triples(statement), 2))) == 1:
            yield Condition(axioms.independence(assume(statement), *triples[0]), Text("independence"), [statement])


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
        open_ = [prob for prob in probs if not _evaluated(solver, prob)]
        parts = coefficients(theorem.poly, atom_of(normal(open_[0]))) if len(open_) == 1 else []
        if len(parts) == 2 and (lead := parts[1].constant):
            spelled = {atom: atom.term for atom in parts[0].atoms} | {atom_of(normal(prob)): prob for prob in probs}
            value = written(parts[0] * Fraction(-1, lead), spelled.__getitem__)
            reason = fact_reason(solver.index.facts.source[statement])
            chain = Chain(open_[0]).then("substitute", restate(equation(open_[0], value), theorem), reason)
            if known := solver.substituted(chain):
                solver.record(open_[0], known)
