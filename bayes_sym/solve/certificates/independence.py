"""Independence as polynomial equations."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from ...evaluator.separation import markov_conditions
from ...kernel import axioms
from ...kernel.diagram import diagram, support
from ...kernel.independence import defining_triples
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import IS_ZERO, Signed, Theorem, assume, combine
from ...language import Text
from ...terms.base import Term
from ...terms.events import OMEGA, Event, Not, Variable, as_event, conjunction, conjuncts, variables
from ...terms.quantities import Prob, probabilities
from ...terms.statements import Graph, Independence
from ...theory.addition import complement
from ...theory.independence import independent_product, product_equation_of
from ...theory.tools.algebra import divide_out, eliminate, with_positive_sign
from ...theory.tools.chain import Split
from ...theory.tools.guards import NotShown, joint_form
from ...theory.tools.venn import paths
from ..facts.index import connected
from ..sizes import listed
from .premise import Premise
from .regions import TooLarge
from .vocabulary import Vocabulary


def independences(structure: Independence | Graph) -> list[Independence]:
    return markov_conditions(structure) if isinstance(structure, Graph) else [structure]


def independence_premises(
    system: Vocabulary, structure: Independence | Graph, goals: Sequence[Term]
) -> Iterator[Premise]:
    """Equations that say all that the structure does, and before them any that bear directly on a goal."""
    fact, source = assume(structure), system.source(structure)
    triples = listed(triple for statement in independences(structure) for triple in defining_triples(statement))
    if triples is None:
        raise TooLarge
    for split in (*_direct_splits(system, fact, goals), *(Split(fact, *triple) for triple in triples)):
        theorem = product_equation_of(split)
        system.note(theorem.relation)
        premise = Premise(theorem, source, "independence", source)
        yield _with_conditional_value(system, premise, split) or premise


def _direct_splits(system: Vocabulary, fact: Theorem, goals: Sequence[Term]) -> Iterator[Split]:
    for prob in (prob for goal in goals for prob in probabilities(goal)):
        parts = conjuncts(prob.joint.event)
        for cut in range(1, min(len(parts), 5)):
            split = system.index.split(conjunction(parts[:cut]), conjunction(parts[cut:]), OMEGA)
            if split and split.fact.claim is fact.claim:
                yield split


def _with_conditional_value(system: Vocabulary, premise: Premise, split: Split) -> Premise | None:
    """P(A and B and C) = v P(A and C), which is linear, where P(B | C) is known to be v."""
    for first, second in (split[1:3], split[2:0:-1]) if split.given is not OMEGA else ():
        with suppress(NotShown):
            prob, condition = Prob(second, split.given), system.solver.possible(split.given)
            if known := system.known(prob):
                value = system.from_known(known, prob)
                theorem = in_proportion(premise.theorem, first, condition, value.theorem)
                reason = Text("{reason}, as {dropped}", reason=premise.reason, dropped=value.theorem)
                return premise._replace(theorem=theorem, reason=reason, uses=[value])
    return None


def in_proportion(product: Theorem, other: Event, condition: Theorem, value: Theorem) -> Theorem:
    """P(A and B and C) = v P(A and C), from the product equation of A and B given C, and from P(B | C) = v."""
    prob = cast(Prob, value.left)
    rest = normal(Prob(other, prob.given).joint)
    goal = Signed(normal(Prob(conjunction([other, *prob.parts]))) - rest * normal(value.right), IS_ZERO)
    weighted = [(Poly.of(1), product), (rest, joint_form(prob, condition)), (rest * condition.poly, value)]
    return divide_out(goal, condition, combine(Signed(goal.poly * condition.poly, IS_ZERO), weighted))


def conditional_splits(structures: Sequence[Independence | Graph]) -> Iterator[Split]:
    for structure in structures:
        triples = (triple for statement in independences(structure) for triple in defining_triples(statement))
        yield from (Split(assume(structure), *triple) for triple in triples if triple[2] is not OMEGA)


class Factoring:
    """Where independence lets every probability be written in those of the separate groups, it needs no equations."""

    def __init__(self, system: Vocabulary, statements: Sequence[Independence]) -> None:
        self.system = system
        self.groupings = [
            {variable: position for position, group in enumerate(statement.groups) for variable in variables(group)}
            for statement in statements
        ]

    @classmethod
    def of(cls, system: Vocabulary, structures: Sequence[Any]) -> "Factoring | None":
        if not structures or not all(map(_is_about_whole_variables, structures)):
            return None
        factoring = cls(system, structures)
        pieces: list[tuple[Variable, ...]] = []
        for term in system.terms.values():
            if isinstance(term, Prob):
                pieces += factoring._pieces(term.event) or [tuple(support(diagram(term.event)))]
        for block in connected({piece: piece for piece in pieces}):
            for grouping in factoring.groupings:
                if len({grouping[variable] for piece in block for variable in piece if variable in grouping}) > 1:
                    return None
        return factoring

    def _pieces(self, event: Event) -> list[tuple[Variable, ...]]:
        """The event's variables by group, if they all lie in two or more groups of one statement."""
        mentioned = support(diagram(event))
        for grouping in self.groupings:
            groups = {grouping.get(variable): None for variable in mentioned}
            if len(groups) > 1 and None not in groups:
                return [tuple(variable for variable in mentioned if grouping[variable] == group) for group in groups]
        return []

    def applied(self, premise: Premise) -> Premise:
        theorem, system = premise.theorem, self.system
        for atom in theorem.poly.atoms:
            if isinstance(prob := system.spell(atom), Prob) and self._pieces(prob.event):
                theorem = eliminate(theorem, atom, self._expansion(prob))
        if theorem is premise.theorem:
            return premise
        theorem = system.cancelled(theorem)
        for atom in theorem.poly.atoms:
            prob = system.spell(atom)
            if isinstance(prob, Prob) and isinstance(prob.event, Not) and len(variables(prob)) == 1:
                system.note(Prob(prob.event.operand))
                theorem = eliminate(theorem, atom, complement(prob, system.solver.context, rest=[prob.event.operand]))
        reason = Text("{source}, by independence", source=premise.source)
        return Premise(with_positive_sign(theorem), premise.source, "independence", reason, uses=[premise])

    def _expansion(self, prob: Prob) -> Theorem:
        pieces, index = self._pieces(prob.event), self.system.index
        if (boxes := listed(paths(diagram(prob.event)))) is None:
            raise TooLarge
        weighted = [(1, axioms.additivity(prob.event, boxes))]
        for box in boxes:
            parts = [conjunction(part for part in conjuncts(box) if variables(part)[0] in piece) for piece in pieces]
            parts = [part for part in parts if part is not OMEGA]
            splits = [index.split(part, conjunction(parts[at + 1 :]), OMEGA) for at, part in enumerate(parts[:-1])]
            if splits:
                weighted.append((1, independent_product(Prob(box), list(filter(None, splits)), self.system.solver)))
            for part in parts:
                self.system.note(Prob(part))
        return combine(Signed(Poly.sum((1, theorem.poly) for _, theorem in weighted), IS_ZERO), weighted)


def _is_about_whole_variables(structure: Independence | Graph) -> bool:
    if not isinstance(structure, Independence) or structure.given is not OMEGA or structure.each.members:
        return False
    members = [member for group in structure.groups for member in group.members]
    mentioned = [variable for member in members for variable in variables(member)]
    is_whole = all(
        isinstance(m, Variable)
        or (len(variables(m)) == 1 and len(variables(m)[0].values) == 2 and diagram(as_event(m)).branches)
        for m in members
    )
    return is_whole and len(set(mentioned)) == len(mentioned)
