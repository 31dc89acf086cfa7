"""Proves a relation from a system of premises, with as little machinery as will do."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy

from ...derivation.steps import Item, Step, without_repeats
from ...kernel.evaluator import markov_conditions
from ...kernel.independence import cells
from ...kernel.polynomial import Poly, normal
from ...kernel.theorem import NOUGHT, SIGNS, Signed, assume, by_contradiction, combine, meet, multiply, sign_of, signed
from ...language import Joined, Text
from ...lemmas.algebra import absurd, atom_of, coefficients, of_atom, ratio, restate, scale
from ...lemmas.guards import positive
from ...terms.events import OMEGA, Event, conjunction
from ...terms.quantities import ZERO, Prob
from ...terms.statements import MIRRORED, Graph, Relation, equation, possible
from .certificate import Certificate, Product, Search, affordable_degree, differences
from .explain import explained
from .factored import by_factors
from .premise import Premise, Proof
from .regions import Plain, Regions, TooLarge
from .system import System, in_products

MOST_CASES = 6
MOST_PLAIN_ATOMS = 8
MOST_SQUARED = 8
MOST_TRIED_TWICE = 40
ABSURDITY = Signed(Poly.of(0), SIGNS[">"])


def with_fixed_values(system: System) -> System:
    """The system, with each factor of a product replaced by its value where the linear equations fix one."""
    while not system.is_linear and any(
        p.is_equation and p.theorem.poly.degree == 1 and () in p.theorem.poly.terms for p in system.premises
    ):
        regions = system.regions()
        search, found = Search(system.premises, regions, 1), []
        for atom in dict.fromkeys(atom for premise in system.premises for atom in in_products(premise.theorem.poly)):
            value = search.best_bound(of_atom(atom), Poly.of(1), by_equations=True)
            goal = Signed(of_atom(atom) - (value or 0), NOUGHT)
            if value is not None and (certificate := search.prove(goal)) and certificate.multiplier:
                proof = explained(system, certificate, goal)
                found.append(
                    Premise(
                        proof.theorem, Text("{claim}", claim=system.in_words(proof.theorem).claim), items=proof.items
                    )
                )
        if not found:
            break
        system = system.supposing(*found)
    return system


def prove(system: System, goal: Relation, effort: int) -> Proof | None:
    """`effort` is how far the identity's degree may exceed the goal's. From 2 on, it also tries cases."""
    negated = system.negated(goal)
    cleared = signed(negated.theorem.claim).negation
    proof = _signed(system, cleared, effort) or (_by_cases(system, cleared, effort) if effort > 1 else None)
    if proof is None:
        return None
    if not proof.theorem.signs:
        return Proof(by_contradiction(goal, proof.theorem), proof.items)
    theorem = by_contradiction(goal, meet(negated.theorem, proof.theorem))
    items = list(proof.items)
    if negated.rule:
        aim = system.in_words(proof.theorem).claim
        aim = aim.mirrored if aim.sign == MIRRORED[goal.sign] != goal.sign else aim
        earlier = [item for premise in _other_premises(negated) for item in system.working(premise)]
        intent = _intent(negated, aim) if cleared.poly.terms else _plain_intent(negated)
        items = [*earlier, intent, *items]
    return Proof(theorem, without_repeats(items))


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
        "independence": Text("independence"),
        "substitute": Text("the given values"),
    }
    return Joined(reversed([names[rule] for rule in dict.fromkeys(stage.rule for stage in _stages(negated)) if rule]))


def _intent(negated: Premise, aim: Relation) -> Text:
    return Text("By {means}, what has to be shown is {aim}.", means=_means(negated), aim=aim)


def _plain_intent(negated: Premise) -> Text:
    return Text("By {means}, both sides come to the same expression.", means=_means(negated))


def refute(system: System, effort: int, exactly: bool = False) -> Proof | None:
    """Falsehood, if the premises clash."""
    for premise in system.premises:
        if falsehood := absurd(premise.theorem):
            return Proof(falsehood, [*system.working(premise), Text("That cannot be.")])
    regions = system.regions()
    if not all(regions.blocks):
        whole = regions.whole(regions.blocks.index([]))
        facts = Joined(null.claim for null in regions.nulls)
        return Proof(absurd(whole) or whole, [Text("Nothing is left that could happen, as {facts}.", facts=facts)])
    # A clash between the stated facts alone is the easier to follow.
    stated = [premise for premise in system.premises if not premise.is_condition]
    tries = [(stated, 1)] * (system.is_linear and len(stated) < len(system.premises) <= MOST_TRIED_TWICE)
    tries += [(system.premises, degree) for degree in range(1, 2 if system.is_linear else 2 + effort)]
    for premises, degree in tries:
        with suppress(TooLarge):
            if certificate := Search(premises, regions, degree, _squares(regions, degree)).prove(ABSURDITY, exactly):
                falsehood, items = explained(system, certificate._replace(multiplier=[]), ABSURDITY)
                return Proof(falsehood, without_repeats(items))
    for premise in system.premises:
        if premise.theorem.signs == SIGNS["!="]:
            others = copy(system)
            others.premises = [other for other in system.premises if other is not premise]
            if proof := _signed(others, Signed(premise.theorem.poly, NOUGHT), effort):
                denial = Text("But that contradicts {claim}.", claim=system.in_words(premise.theorem).claim)
                falsehood = meet(premise.theorem, proof.theorem) if proof.theorem.signs else proof.theorem
                return Proof(falsehood, [*system.working(premise), *proof.items, denial])
    return None


def _squares(regions: Regions, degree: int) -> list[Poly]:
    atoms = [atom for atom in regions.terms if atom in regions.coordinates] + regions.loose
    return differences(atoms) if degree > 1 and len(atoms) <= MOST_SQUARED else []


def _own_squares(goal: Signed) -> list[Poly]:
    """The goal, and its derivatives, whose squares are what completing the square gives."""
    if goal.signs == NOUGHT:
        return []
    found = [goal.poly]
    for atom in goal.poly.atoms[:MOST_SQUARED]:
        if len(parts := coefficients(goal.poly, atom)) == 3:
            found.append(parts[1] + parts[2] * of_atom(atom) * 2)
    return found


def _signed(system: System, goal: Signed, effort: int) -> Proof | None:
    """The goal, or falsehood if the search comes upon that first."""
    if goal.poly.constant is not None and sign_of(goal.poly.constant) in goal.signs:
        return Proof(combine(goal), [])
    if goal.signs in (SIGNS["<"], SIGNS["<="]):
        proof = _signed(system, Signed(-goal.poly, frozenset(-sign for sign in goal.signs)), effort)
        return proof and proof._replace(theorem=scale(proof.theorem, -1))
    if goal.signs == SIGNS["!="]:
        return _either_side(system, goal, effort)
    for premise in system.premises:
        factor = ratio(goal.poly, premise.theorem.poly)
        if factor and scale(premise.theorem, factor).signs <= goal.signs:
            return Proof(restate(goal, premise.theorem), list(system.working(premise)))
    proof = _by_certificate(system, goal, effort)
    if proof or goal.signs != NOUGHT:
        return proof or by_factors(system, goal, lambda factor: _signed(system, factor, effort))
    if effort and (squared := _by_certificate(system, Signed(goal.poly**2, NOUGHT), effort - 1)):
        denial = assume(goal.negation)
        theorem = by_contradiction(goal, meet(squared.theorem, multiply(denial, denial)))
        return Proof(theorem, [*squared.items, Text("Only 0 has the square 0.")])
    at_least = _signed(system, goal._replace(signs=SIGNS[">="]), effort)
    at_most = at_least and _signed(system, goal._replace(signs=SIGNS["<="]), effort)
    if not (at_least and at_most):
        return None
    if clashed := next((proof for proof in (at_least, at_most) if not proof.theorem.signs), None):
        return clashed
    both = Text("It is enough to show the two inequalities.")
    return Proof(meet(at_least.theorem, at_most.theorem), [both, *at_least.items, *at_most.items])


def _either_side(system: System, goal: Signed, effort: int) -> Proof | None:
    for sign in "><":
        if proof := _signed(system, goal._replace(signs=SIGNS[sign]), effort):
            return proof
    supposed = assume(goal.negation)
    claim = system.in_words(supposed).claim
    clashed = refute(system.supposing(Premise(supposed, Text("the supposition"))), effort)
    return clashed and Proof(
        by_contradiction(goal, clashed.theorem), [Text("Suppose that {claim}.", claim=claim), *_supposed(clashed.items)]
    )


def _supposed(items: Sequence[Item]) -> list[Item]:
    return [item._replace(supposed=True) if isinstance(item, Step) else item for item in items]


def _by_certificate(system: System, goal: Signed, effort: int) -> Proof | None:
    regions = system.regions([goal.poly])
    if not all(regions.blocks):
        return refute(system, 0)
    if goal.signs == NOUGHT and not regions.reduced(goal.poly).terms:
        return explained(system, Certificate([(1, Product())], [], regions), goal)
    least = max(goal.poly.degree, 1)
    mentioned = {atom: None for poly in (goal.poly, *(p.theorem.poly for p in system.premises)) for atom in poly.atoms}
    is_small = least + effort > 1 and len(mentioned) <= MOST_PLAIN_ATOMS
    for coordinates in [Plain({atom: system.spell(atom) for atom in mentioned})] * is_small + [regions]:
        degree = affordable_degree(coordinates, least, effort)
        if degree is None or (effort and degree == affordable_degree(coordinates, least, effort - 1)):
            continue
        bases = _own_squares(goal) + (_squares(regions, degree) if coordinates is regions else [])
        with suppress(TooLarge):
            if certificate := Search(system.premises, coordinates, degree, bases).prove(goal):
                return explained(system, certificate, goal)
    return None


def _doubtful_conditions(system: System) -> list[Event]:
    """The conditions of independences, which the facts may leave at probability 0."""
    found = []
    for structure in system.structures:
        for statement in markov_conditions(structure) if isinstance(structure, Graph) else [structure]:
            found += [conjunction([statement.given, way]) for way in cells(statement.each.members)]
    settled = {p.theorem.poly for p in system.premises if len(p.theorem.poly.terms) == 1}
    return [
        e
        for e in dict.fromkeys(found)
        if e is not OMEGA and normal(Prob(e)) not in settled and atom_of(normal(Prob(e))) not in system.values
    ]


def _by_cases(system: System, goal: Signed, effort: int) -> Proof | None:
    """Dividing by a condition's probability needs it to be positive, so the case where it is 0 goes first."""
    doubtful = _doubtful_conditions(system)
    if not 0 < len(doubtful) <= MOST_CASES:
        return None
    prob = Prob(doubtful[0])
    is_null = Signed(normal(prob), NOUGHT)
    supposed, source = assume(is_null), Text("this case")
    null = _escalating(system.supposing(Premise(supposed, source)), goal, effort)
    if null is None:
        return None
    denial = assume(goal.negation)
    not_null = by_contradiction(is_null.negation, meet(denial, null.theorem) if null.theorem.signs else null.theorem)
    rest = _escalating(system.supposing(Premise(positive(prob.event, not_null), source)), goal, effort)
    if rest is None:
        return None
    theorem = by_contradiction(goal, meet(denial, rest.theorem) if rest.theorem.signs else rest.theorem)
    first, second = (
        Text("First let {case}.", case=equation(prob, ZERO)),
        Text("From here on let {case}.", case=possible(prob.event)),
    )
    return Proof(theorem, [first, *_supposed(null.items), second, *_supposed(rest.items)])


def _escalating(system: System, goal: Signed, effort: int) -> Proof | None:
    for level in range(effort + 1):
        if level == 1 and (proof := _by_cases(system, goal, effort)):
            return proof
        if proof := _signed(system, goal, level):
            return proof
    return None
