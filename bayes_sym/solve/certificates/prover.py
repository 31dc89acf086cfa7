"""Proves a relation from a system of premises, with as little machinery as will do."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from fractions import Fraction
from functools import partial

from ...kernel import axioms
from ...kernel.independence import cells
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import (
    IS_ZERO,
    SIGNS,
    Signed,
    Theorem,
    assume,
    by_contradiction,
    combine,
    conjoin,
    sign_of,
    signed,
)
from ...language import Joined, Text
from ...terms.arithmetic import MIRRORED, ZERO, Relation, equation
from ...terms.events import OMEGA, Event, conjunction
from ...terms.quantities import Prob
from ...terms.statements import possible
from ...theory.tools.algebra import absurd, atom_of, coefficients, from_its_square, of_atom, ratio, restate, scale
from ...verdict.evidence import Item, Legend, Proof
from ..proofs import Worded
from ..sizes import FEW_ATOMS, FEW_FACTS
from .argument import Sides, argued
from .certificate import Certificate, Product, Program, affordable_degree, differences
from .factored import by_factors
from .independence import independences
from .polynomial_system import PolynomialSystem, in_products
from .premise import Premise
from .regions import Plain, TooLarge

MOST_CASES = 6
ABSURDITY = Signed(Poly.of(0), SIGNS[">"])


def with_fixed_values(system: PolynomialSystem) -> PolynomialSystem:
    """The system, with each factor of a product replaced by its value where the linear equations fix one."""
    while not system.is_linear and any(
        p.is_equation and p.theorem.poly.degree == 1 and () in p.theorem.poly.terms for p in system.premises
    ):
        regions = system.regions()
        search, found = Program(system.premises, regions, 1), []
        for atom in dict.fromkeys(atom for premise in system.premises for atom in in_products(premise.theorem.poly)):
            value = search.best_bound(of_atom(atom), Poly.of(1), by_equations=True)
            goal = Signed(of_atom(atom) - (value or 0), IS_ZERO)
            if value is not None and (certificate := search.prove(goal)) and certificate.multiplier:
                proof = argued(system, certificate, goal)
                source = Text("{claim}", claim=system.in_words(proof.theorem))
                found.append(Premise(proof.theorem, source, items=proof.items))
        if not found:
            break
        system = system.supposing(*found)
    return system


def prove(system: PolynomialSystem, goal: Relation, effort: int) -> Proof | None:
    """`effort` is how far the identity's degree may exceed the goal's. From 2 on, it also tries cases."""
    negated = system.negated(goal)
    cleared = signed(negated.theorem.claim).negation
    sides = goal.parts
    if negated.rule and cleared.poly.terms:
        stated = system.in_words(assume(cleared)).relation
        sides = stated.parts[::-1] if stated.sign == MIRRORED[goal.sign] != goal.sign else stated.parts
    proof = _signed(system, cleared, effort, sides) or (_by_cases(system, cleared, effort) if effort > 1 else None)
    if proof is None:
        return None
    if not proof.theorem.signs:
        return Proof(by_contradiction(goal, proof.theorem), proof.items)
    theorem = by_contradiction(goal, conjoin(negated.theorem, proof.theorem))
    return Proof(theorem, Worded(partial(_with_its_aim, system, goal, negated, proof)) if negated.rule else proof.items)


def _with_its_aim(system: PolynomialSystem, goal: Relation, negated: Premise, proof: Proof) -> list[Item]:
    aim, means = system.in_words(proof.theorem), _means(negated)
    if aim.relation.sign == MIRRORED[goal.sign] != goal.sign:
        aim = restate(aim.relation.mirrored, aim)
    if negated.theorem.poly.terms:
        intent = Text("By {means}, it is enough to show that {aim}.", means=means, aim=aim)
    else:
        intent = Text("By {means}, both sides come to the same expression.", means=means)
    earlier = (item for premise in _other_premises(negated) for item in system.working(premise))
    return [*earlier, intent, *proof.items]


def _stages(negated: Premise) -> Iterator[Premise]:
    """The forms that the goal went through, last first."""
    yield negated
    if negated.uses:
        yield from _stages(negated.uses[0])


def _other_premises(negated: Premise) -> list[Premise]:
    return [used for stage in _stages(negated) for used in stage.uses[1:]]


def _means(negated: Premise) -> Joined:
    names = {
        "definition": Text("the definition"),
        "algebra": Text("multiplying out"),
        "expectation": Text("the laws of the mean"),
        "independence": Text("independence"),
        "substitute": Text("the given values"),
    }
    return Joined(reversed([names[rule] for rule in dict.fromkeys(stage.rule for stage in _stages(negated)) if rule]))


def refute(system: PolynomialSystem, effort: int, exactly: bool = False) -> Proof | None:
    """Falsehood, if the premises contradict each other."""
    for premise in system.premises:
        if falsehood := absurd(premise.theorem):
            return Proof(falsehood, [*system.working(premise), Text("That cannot be.")])
    regions = system.regions()
    if not all(regions.blocks):
        whole = regions.whole(regions.blocks.index([]))
        facts = Joined(regions.nulls)
        return Proof(absurd(whole) or whole, [Text("Nothing is left that could happen, as {facts}.", facts=facts)])
    # A contradiction between the stated facts alone is the easier to follow.
    stated = [premise for premise in system.premises if not premise.is_condition]
    tries = [(system.premises, degree) for degree in range(1, 2 if system.is_linear else 2 + effort)]
    if system.is_linear and len(stated) < len(system.premises) <= FEW_FACTS:
        tries.insert(0, (stated, 1))
    for premises, degree in tries:
        with suppress(TooLarge):
            if certificate := Program(premises, regions, degree, differences(regions) if degree > 1 else ()).prove(
                ABSURDITY, exactly
            ):
                return argued(system, certificate._replace(multiplier=[]), ABSURDITY)
    for premise in system.premises:
        if premise.theorem.signs == SIGNS["!="]:
            others = copy(system)
            others.premises = [other for other in system.premises if other is not premise]
            if proof := _signed(others, Signed(premise.theorem.poly, IS_ZERO), effort):
                denial = Text("But that contradicts {claim}.", claim=system.in_words(premise.theorem))
                falsehood = conjoin(premise.theorem, proof.theorem) if proof.theorem.signs else proof.theorem
                return Proof(falsehood, [*system.working(premise), *proof.items, denial])
    return None


def _own_squares(goal: Signed) -> list[Poly]:
    """The goal, and its derivatives, whose squares are what completing the square gives."""
    if goal.signs == IS_ZERO:
        return []
    found = [goal.poly]
    for atom in goal.poly.atoms[:FEW_ATOMS]:
        if len(parts := coefficients(goal.poly, atom)) == 3:
            found.append((parts[1] + parts[2] * of_atom(atom) * 2) * Fraction(1, 2 * (parts[2].constant or 1)))
    return found


def _signed(system: PolynomialSystem, goal: Signed, effort: int, sides: Sides | None = None) -> Proof | None:
    """The goal, or falsehood if the search comes upon that first."""
    if goal.poly.constant is not None and sign_of(goal.poly.constant) in goal.signs:
        return Proof(combine(goal), [])
    if goal.signs in (SIGNS["<"], SIGNS["<="]):
        proof = _signed(system, Signed(-goal.poly, frozenset(-sign for sign in goal.signs)), effort, sides)
        return proof and Proof(scale(proof.theorem, -1), proof.items)
    if goal.signs == SIGNS["!="]:
        return _either_side(system, goal, effort)
    for premise in system.premises:
        factor = ratio(goal.poly, premise.theorem.poly)
        if factor and scale(premise.theorem, factor).signs <= goal.signs:
            return Proof(restate(goal, premise.theorem), list(system.working(premise)))
    proof = _by_certificate(system, goal, effort, sides)
    if goal.signs != IS_ZERO:
        if goal.poly.degree > 1 and (proof is None or any(isinstance(item, Legend) for item in proof.items)):
            return by_factors(system, goal, lambda factor: _signed(system, factor, effort)) or proof
        return proof
    if proof:
        return proof
    if effort and (squared := _by_certificate(system, Signed(goal.poly**2, IS_ZERO), effort - 1)):
        return Proof(from_its_square(goal, squared.theorem), [*squared.items, Text("Only 0 has the square 0.")])
    at_least = _signed(system, goal._replace(signs=SIGNS[">="]), effort, sides)
    at_most = at_least and _signed(system, goal._replace(signs=SIGNS["<="]), effort, sides)
    if not (at_least and at_most):
        return None
    if false := next((proof for proof in (at_least, at_most) if not proof.theorem.signs), None):
        return false
    both = Text("It is enough to show the two inequalities.")
    return Proof(conjoin(at_least.theorem, at_most.theorem), [both, *at_least.items, *at_most.items])


def _either_side(system: PolynomialSystem, goal: Signed, effort: int) -> Proof | None:
    for sign in "><":
        if proof := _signed(system, goal._replace(signs=SIGNS[sign]), effort):
            return proof
    supposed = assume(goal.negation)
    if (refuted := refute(system.supposing(Premise(supposed, Text("the supposition"))), effort)) is None:
        return None
    block = system.solver.supposing("suppose", [system.in_words(supposed).relation], refuted.items)
    return Proof(by_contradiction(goal, refuted.theorem), [block])


def _by_certificate(system: PolynomialSystem, goal: Signed, effort: int, sides: Sides | None = None) -> Proof | None:
    regions = system.regions([goal.poly])
    if not all(regions.blocks):
        return refute(system, 0)
    if goal.signs == IS_ZERO and not regions.reduced(goal.poly).terms:
        return argued(system, Certificate([(1, Product())], [], regions), goal, sides)
    least = max(goal.poly.degree, 1)
    mentioned = {atom: None for poly in (goal.poly, *(p.theorem.poly for p in system.premises)) for atom in poly.atoms}
    is_small = least + effort > 1 and len(mentioned) <= FEW_ATOMS
    for coordinates in (Plain({atom: system.spell(atom) for atom in mentioned}), regions) if is_small else [regions]:
        degree = affordable_degree(coordinates, least, effort)
        if degree is None or (effort and degree == affordable_degree(coordinates, least, effort - 1)):
            continue
        bases = _own_squares(goal) + (differences(regions) if coordinates is regions and degree > 1 else [])
        with suppress(TooLarge):
            program = Program(system.premises, coordinates, degree, bases)
            if certificate := program.prove(goal):
                may_have_slack = system.is_printed and degree == 1 and goal.signs != IS_ZERO and certificate.premises
                return argued(system, (may_have_slack and _by_the_best(program, goal)) or certificate, goal, sides)
    return None


def _by_the_best(program: Program, goal: Signed) -> Certificate | None:
    """A teacher shows the best bound and then compares numbers, where a program would spread the slack about."""
    slack = program.best_bound(goal.poly, Poly.of(1))
    found = program.prove(Signed(goal.poly - slack, SIGNS[">="])) if slack and slack > 0 else None
    if found is None or slack is None or list(found.multiplier) != [(1, Product())]:
        return None
    return found._replace(terms=[*found.terms, (slack, Product())])


def _doubtful_conditions(system: PolynomialSystem) -> list[Event]:
    """The conditions of independences, which the facts may leave at probability 0."""
    statements = (statement for structure in system.structures for statement in independences(structure))
    found = [conjunction([stated.given, way]) for stated in statements for way in cells(stated.each.members)]
    settled = {p.theorem.poly for p in system.premises if len(p.theorem.poly.terms) == 1}
    return [
        e
        for e in dict.fromkeys(found)
        if e is not OMEGA and normal(Prob(e)) not in settled and atom_of(normal(Prob(e))) not in system.values
    ]


def _by_cases(system: PolynomialSystem, goal: Signed, effort: int) -> Proof | None:
    """Dividing by a condition's probability needs it to be positive, so the case where it is 0 goes first."""
    doubtful = _doubtful_conditions(system)
    if not 0 < len(doubtful) <= MOST_CASES:
        return None
    denial, blocks, excluded = assume(goal.negation), list[Item](), list[Theorem]()
    for case in (equation(Prob(doubtful[0]), ZERO), possible(doubtful[0])):
        proof = _escalating(system.supposing(Premise(assume(signed(case)), Text("this case"))), goal, effort)
        if proof is None:
            return None
        falsehood = conjoin(denial, proof.theorem) if proof.theorem.signs else proof.theorem
        excluded.append(by_contradiction(signed(case).negation, falsehood))
        blocks.append(system.solver.supposing("case", [case], proof.items))
    return Proof(by_contradiction(goal, conjoin(conjoin(*excluded), axioms.nonnegative(doubtful[0]))), blocks)


def _escalating(system: PolynomialSystem, goal: Signed, effort: int) -> Proof | None:
    for level in range(effort + 1):
        if level == 1 and (proof := _by_cases(system, goal, effort)):
            return proof
        if proof := _signed(system, goal, level):
            return proof
    return None
