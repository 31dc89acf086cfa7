"""The only maker of outcomes. `assume` alone proves anything, so a theorem is not yet an answer.

For each outcome this checks that the claim is the task, that each hypothesis is a fact or one of the task's own
conditions, that every line to be printed has a meaning, and that a witness shows that the facts can hold.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, NoReturn

from ..terms.base import Term
from ..terms.events import OMEGA, Event, Family, Variable
from ..terms.quantities import Parameter, Prob, Quantity, free_indices, instance, parameters, probabilities
from ..terms.statements import ForEvery, Independence, Relation, Statement, conditions, possible
from .evaluator import Distribution
from .independence import defining_triples, product_equation
from .polynomial import Poly
from .reals import limit, sign
from .refusal import Refusal
from .theorem import Theorem, genuine, hypotheses, is_about, signed


class _Constants(Distribution):
    """Evaluates terms that have the same value in every distribution."""

    def probability(self, event: Event) -> NoReturn:
        raise Refusal("a constant", Prob(event))


CONSTANTS = _Constants({}, [])


class Facts:
    """The statements of a problem, with the conditions that they need in order to have a meaning."""

    def __init__(self, statements: Iterable[Statement]) -> None:
        self.stated = tuple(statements)
        self.statements = frozenset(self.stated).union(*map(conditions, self.stated))
        self._witnesses: set[Distribution] = set()

    def hold_in(self, witness: Distribution) -> bool:
        # A statement does not hold where it has no meaning, so the conditions need no check of their own.
        if witness in self._witnesses or all(map(witness.holds, self.stated)):
            self._witnesses.add(witness)
            return True
        return False


class Working(NamedTuple):
    """The theorems to be printed, and theorems that their conditions and denominators are not zero.

    A line in `supposed` is printed under a supposition, as in a proof by contradiction. A definition
    P(…) = x gives a probability a new letter for a while. Any theorem may rest on it, but no outcome has the letter.
    """

    lines: Sequence[Theorem] = ()
    guards: Sequence[Theorem] = ()
    supposed: Sequence[Theorem] = ()
    definitions: Sequence[Relation] = ()


class Bound(NamedTuple):
    """`task >= b` or `task <= b`, strict if b is never reached, or None. The witness attains b or tends to it."""

    theorem: Theorem | None
    witness: Distribution


class Outcome:
    """A checked verdict. Only this package makes one."""

    status: str
    by: str
    assumes: tuple[Statement, ...] = ()
    values: tuple[Quantity, ...] = ()
    bounds: tuple[Quantity | None, ...] = ()
    reached: tuple[bool, ...] = ()
    counterexample: Distribution | None = None
    conflict: frozenset[Statement] = frozenset()

    def __new__(cls, *args: object, **keywords: object) -> "Outcome":
        raise Refusal("an outcome made by certify", "a call of Outcome()")

    def __init_subclass__(cls) -> NoReturn:
        raise Refusal("an outcome made by certify", "a subclass of Outcome")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise Refusal("an outcome as certify made it", f"a change to its {name}")


def _outcome(status: str, by: str = "proof", **details: Any) -> Outcome:
    outcome = object.__new__(Outcome)
    outcome.__dict__.update(details, status=status, by=by)
    return outcome


def own_conditions(task: Iterable[Term]) -> list[Relation]:
    """What may be assumed for a task: that its conditions and denominators are not zero."""
    found: dict[Relation, None] = {}
    for term in task:
        found.update(dict.fromkeys(conditions(term)))
        if isinstance(term, Independence) and term.given is not OMEGA:
            found[possible(term.given)] = None
    return list(found)


def solved(
    facts: Facts, task: Sequence[Quantity], theorems: Sequence[Theorem], witness: Distribution, working: Working
) -> Outcome:
    """Each quantity has one value: a number, or a formula in the parameters wherever it has a meaning."""
    values, task, theorems = [], tuple(task), tuple(theorems)
    for quantity, theorem in zip(task, theorems, strict=True):
        claim = genuine(theorem).claim
        if not (isinstance(claim, Relation) and claim.sign == "=" and claim.left is quantity):
            raise Refusal(f"a value for {quantity}", theorem)
        if probabilities(claim.right) or quantity in parameters(claim.right):
            raise Refusal("a number, or a formula in other parameters", claim.right)
        values.append(claim.right)
    allowed = own_conditions([*task, *values])
    _witnessed(facts, allowed, witness)
    return _outcome("solved", values=tuple(values), assumes=_checked(facts, allowed, theorems, working))


def proved(
    facts: Facts, task: Sequence[Statement], theorems: Sequence[Theorem], witness: Distribution, working: Working
) -> Outcome:
    task, theorems = tuple(task), tuple(theorems)
    allowed = own_conditions(task)
    _witnessed(facts, allowed, witness)
    _covered(task, theorems)
    return _outcome("proved", assumes=_checked(facts, allowed, theorems, working))


def derived(
    facts: Facts, theorems: Sequence[Theorem], provided: Sequence[Statement], witness: Distribution, working: Working
) -> Outcome:
    """Theorems under provisos that are printed with them. The witness reads each family as a variable."""
    _witnessed(facts, [case for statement in provided for case in _instances(statement)], witness)
    return _outcome("proved", assumes=_checked(facts, provided, theorems, working))


def refuted(facts: Facts, task: Sequence[Statement], counterexample: Distribution) -> Outcome:
    _witnessed(facts, own_conditions(task), counterexample)
    if all(map(counterexample.holds, task)):
        raise Refusal("a distribution in which the claim fails", "one in which it holds")
    return _outcome("refuted", "counterexample", counterexample=counterexample)


def bounded(facts: Facts, task: Quantity, low: Bound, high: Bound, working: Working) -> Outcome:
    allowed = own_conditions([task])
    bounds, reached = zip(*(_tight(facts, task, bound, side) for bound, side in ((low, 1), (high, -1))), strict=True)
    if None not in bounds and sign(CONSTANTS.value(bounds[1]) - CONSTANTS.value(bounds[0])) <= 0:
        raise Refusal("two different bounds", bounds)
    theorems = [bound.theorem for bound in (low, high) if bound.theorem]
    return _outcome("bounded", bounds=bounds, reached=reached, assumes=_checked(facts, allowed, theorems, working))


def _tight(facts: Facts, task: Quantity, bound: Bound, side: int) -> tuple[Quantity | None, bool]:
    _witnessed(facts, own_conditions([task]), bound.witness, may_be_family=True)
    value = bound.witness.value(task)
    if bound.theorem is None:
        if limit(value) is not None or sign(value) != -side:
            raise Refusal("a family on which the task grows without bound", value)
        return None, False
    claim = genuine(bound.theorem).claim
    weak, strict = (">=", ">") if side > 0 else ("<=", "<")
    if not (isinstance(claim, Relation) and claim.left is task and claim.sign in (weak, strict)):
        raise Refusal(f"{task} {weak} a constant", claim)
    attained = value if claim.sign == weak else limit(value)
    if attained is None or sign(attained - CONSTANTS.value(claim.right)):
        raise Refusal(f"a witness for the bound {claim.right}", value)
    return claim.right, claim.sign == weak


def inconsistent(facts: Facts, absurd: Theorem, working: Working) -> Outcome:
    _false(absurd)
    _checked(facts, [], [absurd], working)
    return _outcome("inconsistent", conflict=frozenset(hypotheses(absurd)))


def undefined(facts: Facts, task: Sequence[Term], absurd: Theorem, witness: Distribution, working: Working) -> Outcome:
    """The facts can hold, but not together with the task's own conditions."""
    _false(absurd)
    _witnessed(facts, [], witness)
    _checked(facts, own_conditions(task), [absurd], working)
    return _outcome("undefined", conflict=frozenset(hypotheses(absurd) - facts.statements))


def _false(theorem: Theorem) -> None:
    if genuine(theorem).signs:
        raise Refusal("a contradiction", theorem)


def _witnessed(facts: Facts, more: Iterable[Statement], witness: Distribution, may_be_family: bool = False) -> None:
    if type(witness).__module__.rpartition(".")[0] != __package__ or (witness.is_family and not may_be_family):
        raise Refusal("one distribution, of a kind that the kernel evaluates", type(witness).__name__)
    if not (facts.hold_in(witness) and all(map(witness.holds, more))):
        raise Refusal("a witness that satisfies every fact and condition", "one that does not")


def _covered(task: Iterable[Statement], theorems: Iterable[Theorem]) -> None:
    claims = {genuine(theorem).claim for theorem in theorems}
    for statement in task:
        needed = [statement]
        if isinstance(statement, Independence) and statement not in claims:
            needed = [product_equation(*triple[:3]) for triple in defining_triples(statement)]
        if not claims.issuperset(needed):
            raise Refusal(f"a proof of {statement}", "none")


def _checked(
    facts: Facts, allowed: Sequence[Statement], theorems: Sequence[Theorem], working: Working
) -> tuple[Statement, ...]:
    """Check the hypotheses and the meaning of every line. Return what was assumed beyond the facts."""
    assumed = hypotheses(*theorems, *working.lines, *working.guards) - facts.statements
    if working.definitions:
        _new_letters(working.definitions, [*facts.stated, *allowed, *(theorem.claim for theorem in theorems)])
        assumed = assumed.difference(working.definitions)
    if stray := assumed.difference(allowed):
        raise Refusal("hypotheses among the facts and the task's own conditions", stray.pop())
    guards: dict[Poly, list[Theorem]] = {}
    for guard in working.guards:
        guards.setdefault(guard.poly, []).append(guard)
    for line in (*theorems, *working.lines, *map(genuine, working.supposed)):
        if isinstance(line.claim, Statement):
            for condition in conditions(line.claim):
                if condition not in facts.statements:
                    _guarded(condition, guards)
    return tuple(statement for statement in dict.fromkeys(allowed) if statement in assumed)


def _new_letters(definitions: Sequence[Relation], others: Iterable[Term]) -> None:
    """Naming a probability assumes nothing, as long as the name means nothing else."""
    taken = {parameter for term in others for parameter in parameters(term)}
    for sign_, prob, letter in (definition.fields for definition in definitions):
        if sign_ != "=" or not isinstance(prob, Prob) or not isinstance(letter, Parameter) or letter in taken:
            raise Refusal("a probability, set equal to a new letter", letter)
        taken.add(letter)


def _guarded(condition: Relation, guards: dict[Poly, list[Theorem]]) -> None:
    poly, signs = signed(condition)
    if not probabilities(condition) and not parameters(condition) and CONSTANTS.holds(condition):
        return
    for guard in guards.get(poly, ()):
        # A condition inside a sum must hold for every index, so its guard may assume nothing about one.
        is_general = not any(is_about(claim, each) for each in free_indices(condition) for claim in hypotheses(guard))
        if guard.signs <= signs and is_general:
            return
    raise Refusal(f"a theorem that {condition}", "none")


def finite(family: Family) -> Variable:
    """A variable that is one instance of the family."""
    return Variable(family.name, ["1", "2"])


def _instances(statement: Statement) -> list[Statement]:
    """The statement for every value of its indices, with each family read as its finite instance."""
    found = [statement.body if isinstance(statement, ForEvery) else statement]
    for each in free_indices(found[0]):
        found = [instance(body, each, case) for body in found for case in finite(each.over).events]
    return found
