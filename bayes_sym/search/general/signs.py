"""The sign of a quantity, where the axioms and the facts about parameters alone show it."""

from collections.abc import Iterable
from contextlib import suppress

from ...kernel.theorem import Theorem, meet
from ...lemmas.guards import NotShown
from ...terms.base import Term
from ...terms.events import variables
from ...terms.quantities import ZERO, Quantity
from ...terms.statements import Relation, conditions
from ..textbook.solver import Textbook
from .prover import prove
from .regions import TooLarge
from .system import System


def sign_from_parameters(solver: Textbook, quantity: Quantity, signs: Iterable[str]) -> Theorem | None:
    plain = [
        s for s in solver.knowledge.statements if isinstance(s, Relation) and not variables(s) and not conditions(s)
    ]
    with suppress(TooLarge, NotShown):
        system = System(solver, plain, [quantity], keep_parameters=True)
        for sign in signs:
            if proof := prove(system, Relation(sign, quantity, ZERO), 0):
                return proof.theorem
    return None


def settle_denominators(solver: Textbook, term: Term) -> None:
    """An inequality multiplied by a denominator of unknown sign doubles in degree, so try to learn the sign."""
    for condition in conditions(term):
        if condition.sign == "!=" and len((nonzero := solver.show(condition)).signs) > 1:
            known = solver.knowledge.shared.setdefault((sign_from_parameters, solver), set())
            if condition not in known:
                known.add(condition)
                if weak := sign_from_parameters(solver, condition.left, (">=", "<=")):
                    solver.learn(meet(nonzero, weak))
