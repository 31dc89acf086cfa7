"""A derivation down to the axioms: every use of a rule of the kernel, numbered."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from ..kernel.theorem import Claim, Signed, Theorem, combine, signed
from ..language import Joined, Text
from ..terms.arithmetic import Relation, Statement
from ..terms.statements import Row
from ..theory.tools.algebra import restate
from ..theory.tools.writing import SIGN_OF, written_claim
from ..verdict.working import Line
from .items import Piece, Shown

KERNEL_RULES = {
    "assume": Text("hypothesis"),
    "non-negativity": Text("axiom: no probability is negative"),
    "certainty": Text("axiom: the sample space has probability 1"),
    "additivity": Text("axiom: additivity"),
    "definition": Text("definition of conditional probability"),
    "independence": Text("definition of independence"),
    "expectation": Text("definition of the mean"),
    "indicators": Text("a count is the sum of its indicators"),
    "reciprocal": Text("a non-zero number over itself"),
    "substitute": Text("substituting"),
    "contradiction": Text("by contradiction"),
    "signs": Text("the sign of a product"),
    "square": Text("no square is negative"),
    "both": Text("both at once"),
    "sum": Text("summing over the index"),
    "multinomial": Text("axiom: the multinomial formula"),
    "hypergeometric": Text("axiom: the hypergeometric formula"),
    "fold": Text("axiom: the sequences of draws, counted by their totals"),
    "series": Text("the whole series of draws is independent"),
    "trials": Text("the draws are alike and independent"),
    "d-separation": Text("independence, read from the graph"),
    "evaluation": Text("exact evaluation"),
    "square-root": Text("the definition of a square root"),
    "root": Text("the only root in this range"),
    "naming": Text("the letter was only a name"),
    "specialise": Text("for this index"),
    "whole": Text("a property of whole numbers"),
    "induction": Text("by induction"),
    "instance": Text("putting a value for the letter"),
    "powers": Text("a law of powers"),
    "markov": Text("axiom: the Markov property"),
    "first-step": Text("axiom: conditioning on the next step"),
    "binomial": Text("axiom: the binomial formula"),
    "exchangeable": Text("axiom: each draw is like the first"),
    "implies": Text("axiom: one bound implies the other"),
}
MOST_CITED = 8
MOST_CARRIED = 2

Node = TypeVar("Node")


class Inference(NamedTuple):
    rule: str
    claim: Statement
    premises: tuple[int, ...]
    respells: bool  # whether it says just what its one premise does


class Inferences(NamedTuple):
    """Premises come first. `of_lines` has the place of the inference for each line of an outcome."""

    listed: Sequence[Inference]
    of_lines: Sequence[int]


def inferences_of(theorems: Sequence[Theorem]) -> Inferences:
    listed, place, first = list[Inference](), dict[Theorem, int](), dict[tuple[str, Claim, tuple[int, ...]], int]()
    for theorem in _premises_first(theorems, lambda theorem: theorem.premises, set()):
        premises = tuple(map(place.__getitem__, theorem.premises))
        place[theorem] = first.setdefault((theorem.rule, theorem.claim, premises), len(listed))
        if place[theorem] == len(listed):
            claims = [theorem.claim, *(premise.claim for premise in theorem.premises)]
            are_signs = len(claims) == 2 and all(isinstance(claim, Relation | Row | Signed) for claim in claims)
            respells = len(claims) == 2 and (
                claims[0] is claims[1] or (are_signs and len(set(map(signed, claims))) == 1)
            )
            listed.append(Inference(theorem.rule, _in_terms(theorem), premises, respells))
    return Inferences(listed, list(map(place.__getitem__, theorems)))


def _in_terms(theorem: Theorem) -> Statement:
    """The kernel checks the writing of a polynomial too."""
    if not isinstance(theorem.claim, Signed):
        return theorem.claim
    claim = written_claim(theorem.claim)
    return (restate(claim, theorem) if theorem.signs in SIGN_OF else combine(claim, [(0, theorem)])).relation


def _premises_first(
    ends: Iterable[Node], premises: Callable[[Node], Sequence[Node]], seen: set[Node]
) -> Iterator[Node]:
    stack = [(end, False) for end in reversed(list(ends))]
    while stack:
        current, is_ready = stack.pop()
        if is_ready:
            yield current
        elif current not in seen:
            seen.add(current)
            stack += [(current, True), *((premise, False) for premise in reversed(premises(current)))]


def unfolded(pieces: Iterable[Piece], inferences: Inferences) -> Iterator[Piece]:
    """Each line, after all that it rests on. One that is left out is cited by the lines that it comes from."""
    listed, seen, numbers, printed = inferences.listed, set[int](), dict[int, set[int]](), list[Statement]()
    halfway = _halfway(inferences)
    for piece in pieces:
        if not isinstance(piece, Shown):
            yield piece
        elif piece.line.number is None:
            printed.append(piece.line.claim)
            yield Shown(piece.line._replace(reason=_reason(piece.line.rule, [])), piece.is_answer, label=len(printed))
        else:
            goal = inferences.of_lines[piece.line.number]
            for at in _premises_first([goal], lambda at: listed[at].premises, seen):
                rule, claim, premises, respells = listed[at]
                cited = numbers[at] = {number for premise in premises for number in numbers[premise]}
                if respells and (at != goal or any(claim is printed[number - 1] for number in cited)):
                    continue
                if at in halfway and len(cited) <= MOST_CARRIED:
                    continue
                printed.append(claim)
                numbers[at] = {len(printed)}
                line = Line(rule, claim, _reason(rule, sorted(cited)))
                yield Shown(line, piece.is_answer and at == goal, label=len(printed))


def _halfway(inferences: Inferences) -> set[int]:
    """Algebra and substitutions that serve only one further line of algebra."""
    uses, listed = Counter(inferences.of_lines), inferences.listed
    uses.update(premise for inference in listed for premise in inference.premises)
    algebra = {at for at, inference in enumerate(listed) if inference.rule not in KERNEL_RULES}
    served = (premise for at in algebra if not listed[at].respells for premise in listed[at].premises)
    return {at for at in served if uses[at] == 1 and (at in algebra or listed[at].rule == "substitute")}


def _reason(rule: str, numbers: Sequence[int]) -> Text:
    reason, cited = KERNEL_RULES.get(rule, Text("algebra")), [f"({number})" for number in numbers]
    if len(cited) > MOST_CITED:
        cited = [*cited[:3], "…", cited[-1]]
    return Text("{reason}, from {lines}", reason=reason, lines=Joined(cited)) if cited else reason
