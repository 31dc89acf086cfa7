"""Putting values into a formula. A small step is taken inside that line, and keeps its own working as substeps."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ...kernel.theorem import Theorem
from ...language import Text
from ...terms.arithmetic import (
    ONE,
    ZERO,
    Add,
    Choose,
    Div,
    Mul,
    Neg,
    Num,
    Parameter,
    Pow,
    Quantity,
    decimal_if_exact,
    equation,
    number,
)
from ...terms.base import Term, find, replace, subterms
from ...terms.events import Each, Is, variables
from ...terms.formulas import Distributed
from ...terms.quantities import Measure, Prob, Sum, measures
from ...theory.tools.algebra import restate
from ...theory.tools.chain import Chain
from ...theory.tools.guards import Guards, substituted_in
from ...theory.tools.reasons import GIVEN, together
from ...theory.tools.writing import in_fractions, in_one_style
from ...verdict.evidence import Proof, Step
from ...verdict.facts import Fact
from ..proofs import value_of

MANY_TERMS = 4
FEW_NUMBERS = 10  # in a line that writes each complement out, as 1 - 0.3
MOST_NUMBERS = 40  # in a line that writes each product out


# The sizes of small steps. A sum takes any into its line. A quotient's two parts are what the question is about, so
# it takes only the least.
NUMBER, PRODUCT, FORMULA = range(3)
_TAKES = {"addition": FORMULA, "complement": FORMULA, "let": NUMBER}


@dataclass(frozen=True, eq=False, kw_only=True)
class Small(Proof):
    """A value that a teacher would work out in passing, such as a complement or a count."""

    numbers: Theorem  # the value with its arithmetic still to do
    reason: Text | None
    size: int


@dataclass(frozen=True, eq=False, kw_only=True)
class Renamed(Proof):
    """A probability that is another one, as when a condition is dropped. A formula is written with that other one."""

    step: Step
    reason: Text


def as_small_step(proof: Proof, first: Step, reason: Text) -> Proof:
    """The proof, marked as small if it is. `first` is its formula, and `reason` names that in a few words."""
    if isinstance(first.theorem.right, Measure):
        return Renamed(proof.theorem, proof.items, step=first, reason=reason)
    steps = [item for item in proof.items if isinstance(item, Step)]
    numbers = next(step for step in steps if not measures(step.theorem.right))
    inner = [item for item in numbers.substeps if isinstance(item, Small)]
    size = PRODUCT if isinstance(first.theorem.right, Mul | Pow) else NUMBER
    if find(first.theorem.right, Choose, stop=Measure):
        size = FORMULA
    is_long_sum = isinstance(first.theorem.right, Add) and first.rule != "complement"
    if is_long_sum or any(each.size >= min(size, PRODUCT) for each in inner):
        return proof
    reasons = together([reason, *(each.reason for each in inner)])
    return Small(proof.theorem, proof.items, numbers=numbers.theorem, reason=reasons, size=size)


def small_among(chain: Chain, new: Mapping[Quantity, Proof]) -> dict[Quantity, Small]:
    """Those that the line takes in. Of parallel cases, either all have lines of their own or none has."""
    most = _TAKES.get(chain.steps[-1].rule, PRODUCT) if chain.steps else NUMBER
    if isinstance(chain.current, Div) and isinstance(chain.current.top, Prob):
        most = NUMBER
    small = {term: known for term, known in new.items() if isinstance(known, Small) and known.size <= most}
    apart = {frozenset(variables(term)) for term, known in new.items() if term not in small and not known.fact}
    return {
        term: each for term, each in small.items() if each.size == NUMBER or frozenset(variables(term)) not in apart
    }


def rename(chain: Chain, renamed: Mapping[Quantity, Renamed], guards: Guards) -> None:
    """The last line, with the other probabilities in it."""
    others = [restate(equation(prob, each.step.theorem.right), each.step.theorem) for prob, each in renamed.items()]
    reason = together(each.reason for each in renamed.values())
    rule = chain.steps[-1].rule if chain.steps else None
    chain.then("independence", substituted_in(chain.current, others, guards), reason)
    chain.in_passing(each.step for each in renamed.values())
    if rule:
        chain.shortened(rule)


def put_in(chain: Chain, used: Mapping[Quantity, Proof], small: Mapping[Quantity, Small], guards: Guards) -> None:
    """One step that puts in every value. The small ones among them stand with their arithmetic, if there is room."""
    count = sum(_numbers_in(small[term].numbers.right) if term in small else 1 for term in used)
    equations = [
        restate(equation(term, _spelled(small[term].numbers.right, count)), small[term].numbers)
        if term in small and count <= MOST_NUMBERS and not _is_plain_complement(small[term].numbers.right)
        else value_of(known, term)
        for term, known in used.items()
    ]
    plain = [known for term, known in used.items() if term not in small]
    reason = together([_source(plain), *(each.reason for each in small.values())])
    divisor = used.get(chain.current.bottom) if isinstance(chain.current, Div) else None
    chain.then("substitute", substituted_in(chain.current, equations, guards), reason)
    # A quotient goes on in the style in which its divisor has just been worked.
    is_in_fractions = divisor is not None and _is_a_worked_fraction(divisor)
    line = in_fractions(chain.current) if is_in_fractions else in_one_style(chain.current)
    chain.written(_as_in_algebra(line)).in_passing(small.values())


def _is_a_worked_fraction(known: Proof) -> bool:
    value = known.value
    return (
        not (known.fact or isinstance(known, Small)) and isinstance(value, Num) and not value.text and value.bottom > 1
    )


def _is_plain_complement(term: Quantity) -> bool:
    """No one writes 1 - 0, or 1 - (1 - p)."""
    match term:
        case Add(parts=(first, Neg(rest))) if first is ONE:
            return rest in (ZERO, ONE) or (isinstance(rest, Add) and rest.parts[0] is ONE)
    return False


def _as_in_algebra(line: Quantity) -> Quantity:
    """p^2 for p p, and 0.3 p for p × 0.3."""
    tidied: dict[Term, Term] = {}
    for part in find(line, Mul, stop=Prob):
        match part.parts:
            case (Parameter() as letter, Num() as weight) if weight not in (ZERO, ONE):
                tidied[part] = Mul(weight, letter)
            case (Parameter(), *_):
                tidied[part] = _spelled(part, 0)
    return replace(line, tidied, stop=Prob)


def with_plain_fractions(line: Quantity) -> Quantity:
    """k/10 with 3 for k is the number 3/10, which takes no step to work out."""
    fractions: dict[Term, Term] = {}
    for part in find(line, Div):
        match part.parts:
            case (Num(bottom=1) as top, Num(bottom=1) as bottom) if top.top > 0 and bottom.top > 1:
                fractions[part] = Num(top.top, bottom.top)
    return replace(line, fractions)


def as_a_sum(step: Step) -> Step:
    """A long sum over the values of a variable, with Σ."""
    terms = step.theorem.right.parts if isinstance(step.theorem.right, Add) else ()
    if len(terms) < MANY_TERMS:
        return step
    for case in find(terms[0], Is):
        if case.variable.name and len(case.variable.values) == len(terms):
            each = Each("", case.variable)
            whole = Sum(each, replace(terms[0], {case: each}))
            if whole.written_out is step.theorem.right:
                return step._replace(theorem=restate(equation(step.theorem.left, whole), step.theorem))
    return step


def _numbers_in(term: Quantity) -> int:
    return sum(isinstance(part, Num) for part in subterms(term))


def _spelled(term: Quantity, count: int) -> Quantity:
    if isinstance(term, Mul) and len(set(term.parts)) == 1:
        return Pow(len(term.parts), term.parts[0])
    if count <= FEW_NUMBERS:
        return term
    return replace(term, dict(_complements(term)))


def _complements(term: Quantity) -> Iterable[tuple[Quantity, Num]]:
    for part in subterms(term):
        match part:
            case Add(parts=(first, Neg(Num() as rest))) if first is ONE:
                yield part, (decimal_if_exact if rest.text else number)(1 - rest.value)


def _source(used: Sequence[Proof]) -> Text | None:
    """Where the values are from, if they are all facts. What was worked out stands just above."""
    facts = [known.fact for known in used if known.fact]
    if not facts or len(facts) < len(used):
        return None
    if len({str(fact.origin) for fact in facts}) > 1 and all(fact.origin for fact in facts):
        return Text("from the table")
    if any(fact.kind in ("exclusive", "implies") for fact in facts):
        return together(map(fact_reason, facts))
    return fact_reason(facts[0]) if len({(fact.kind, bool(fact.origin)) for fact in facts}) == 1 else GIVEN


_KINDS = {
    "uniform": Text("equally likely"),
    "exclusive": Text("exclusive events"),
    "implies": Text("one implies the other"),
}


def fact_reason(fact: Fact) -> Text:
    if any(isinstance(stated, Distributed) and stated.family == "Binomial" for stated in fact.formula):
        return Text("binomial formula")
    return Text("from {origins}", origins=fact.origin) if fact.origin else _KINDS.get(fact.kind, GIVEN)
