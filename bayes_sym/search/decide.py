"""Proves a relation or finds a counterexample: the most readable method first, and the costliest last."""

from contextlib import suppress

from ..derivation.steps import Item, without_repeats
from ..kernel.evaluator import Distribution
from ..kernel.theorem import combine, sign_of, signed
from ..lemmas.guards import NotShown
from ..terms.quantities import parameters, probabilities
from ..terms.statements import Relation
from .general.premise import Proof
from .general.prover import prove
from .general.regions import TooLarge
from .inquiry import Inquiry
from .named_lemmas import by_named_lemmas, by_the_definition
from .squaring import by_squaring
from .textbook.known import Known
from .witness.points import EFFORTS
from .witness.smt import NoPoint


def decide(inquiry: Inquiry, goal: Relation, efforts: range = EFFORTS) -> Proof | Distribution | None:
    """The inquiry must have a witness. None means that neither was found."""
    poly, signs = signed(goal)
    if poly.constant is not None:
        return Proof(combine(goal), []) if sign_of(poly.constant) in signs else inquiry.example
    if goal.sign == "=" and (proof := by_named_lemmas(inquiry.textbook, goal)):
        return proof
    if found := _by_values(inquiry, goal):
        return found
    if goal.sign == "=" and (proof := by_the_definition(inquiry.textbook, goal)):
        return proof
    if proof := by_squaring(goal, lambda claim: _proof(inquiry, claim, efforts)):
        return proof
    try:
        found = _in_general(inquiry, goal, efforts)
    except (TooLarge, NotShown):
        found = None
    return found or next(inquiry.direct_witnesses([goal.negation]), None)


def _proof(inquiry: Inquiry, goal: Relation, efforts: range) -> Proof | None:
    found = decide(inquiry, goal, efforts)
    return found if isinstance(found, Proof) else None


def _by_values(inquiry: Inquiry, goal: Relation) -> Proof | Distribution | None:
    """Work out both sides, where the facts fix them."""
    solver = inquiry.textbook
    if probabilities(goal) and not any(given.is_direct for given in inquiry.knowledge.givens):
        return None
    sides: list[Known] = []
    for side in goal.args:
        if (known := solver.evaluate(side)) is None:
            return None
        sides.append(known)
    compared = Relation(goal.sign, *(side.value for side in sides))
    poly, signs = signed(compared)
    if poly.constant is not None and sign_of(poly.constant) not in signs:
        return inquiry.example
    with suppress(NotShown):
        if poly.constant is not None or goal.sign == "=":
            plain = combine(compared) if poly.constant is not None else solver.identity(compared)
            values = [known.as_value_of(side) for known, side in zip(sides, goal.args, strict=True)]
            shown: set[Known] = set()
            items: list[Item] = [step for known in sides for step in known.working(shown)]
            return Proof(combine(goal, [(1, plain), (1, values[0]), (-1, values[1])]), without_repeats(items))
    return None


def _in_general(inquiry: Inquiry, goal: Relation, efforts: range) -> Proof | Distribution | None:
    # A claim about parameters reads best when they stay in it.
    if parameters(goal) and (kept := inquiry.general.system([goal], keep_parameters=True)):
        for effort in efforts[:2]:
            if proof := prove(kept, goal, effort):
                return proof
    system = inquiry.general.system([goal])
    denial = signed(system.negated(goal).theorem.claim)
    may_fail = True
    for effort in efforts:
        if effort == 0 and (proof := prove(system, goal, 0)):
            return proof
        # The last search for a point runs until the time is up, so the last search for a proof goes before it.
        if effort == EFFORTS[-1] and (proof := prove(system, goal, effort)):
            return proof
        try:
            for found in inquiry.general.distributions(system, [denial], effort, small=True) if may_fail else ():
                if not found.holds(goal):
                    return found
        except NoPoint:
            may_fail = False
        if 0 < effort < EFFORTS[-1] and (proof := prove(system, goal, effort)):
            return proof
    return None
