"""A derivation down to the axioms: every use of a kernel rule, numbered."""

from collections.abc import Iterable, Iterator
from itertools import count

from ..derivation.steps import Item, Step
from ..derivation.unfold import ancestry
from ..kernel.theorem import Claim, Signed, Theorem, signed
from ..language import Joined, Text
from ..lemmas.writing import written_claim
from ..terms.spelling import Spelling
from ..terms.statements import Relation, Row
from .decimals import other_form
from .model import Block, Formula, Formulas, Options
from .working import formula, prose_block

KERNEL_RULES = {
    "assume": Text("hypothesis"),
    "non-negativity": Text("axiom: no probability is negative"),
    "certainty": Text("axiom: the sample space has probability 1"),
    "additivity": Text("axiom: additivity"),
    "definition": Text("definition of conditional probability"),
    "independence": Text("definition of independence"),
    "reciprocal": Text("a non-zero number over itself"),
    "substitute": Text("substituting"),
    "contradiction": Text("by contradiction"),
    "signs": Text("the sign of a product"),
    "square": Text("no square is negative"),
    "both": Text("both at once"),
    "sum": Text("summing over the index"),
    "multinomial": Text("axiom: the multinomial formula"),
    "hypergeometric": Text("axiom: the hypergeometric formula"),
    "trials": Text("the draws are alike and independent"),
    "d-separation": Text("independence, read from the graph"),
    "evaluation": Text("exact evaluation"),
    "square-root": Text("the definition of a square root"),
    "root": Text("the only root in this range"),
    "specialise": Text("for this index"),
}
MOST_CITED = 8


def unfolded_blocks(items: Iterable[Item], spelling: Spelling, options: Options) -> Iterator[Block]:
    numbering, lines = _Numbering(), list[Formula]()
    for item in (*items, None):
        if isinstance(item, Step):
            lines += numbering.lines(item, options)
            continue
        if lines:
            yield Formulas(lines, spelling)
            lines = []
        if item is not None:
            yield prose_block(item, spelling)


class _Numbering:
    def __init__(self) -> None:
        self.seen: set[Theorem] = set()
        self.numbers: dict[Theorem, int] = {}
        self.printed: dict[int, Claim] = {}
        self.hypotheses: dict[Claim, int] = {}
        self.counter = count(1)

    def lines(self, step: Step, options: Options) -> Iterator[Formula]:
        for theorem in ancestry(step.theorem, self.seen):
            is_goal = theorem is step.theorem
            if (earlier := self._earlier(theorem, is_goal)) is not None:
                self.numbers[theorem] = earlier
                continue
            number = self.numbers[theorem] = next(self.counter)
            self.printed[number] = theorem.claim
            if theorem.rule == "assume":
                self.hypotheses[theorem.claim] = number
            line = formula(written_claim(theorem.claim), self._reason(theorem))
            also = other_form(line.right, options.digits) if is_goal and step.final else None
            yield line._replace(label=f"({number})", also=also)

    def _earlier(self, theorem: Theorem, is_goal: bool) -> int | None:
        """The line that says this already. Only a step of the derivation itself is worth respelling."""
        if theorem.rule == "assume":
            return self.hypotheses.get(theorem.claim)
        if len(theorem.premises) != 1:
            return None
        number = self.numbers[theorem.premises[0]]
        claims = theorem.claim, self.printed[number]
        if claims[0] is claims[1]:
            return number
        are_relations = all(isinstance(claim, Relation | Row | Signed) for claim in claims)
        return number if are_relations and not is_goal and signed(claims[0]) == signed(claims[1]) else None

    def _reason(self, theorem: Theorem) -> Text:
        reason = KERNEL_RULES.get(theorem.rule, Text("algebra"))
        cited = [f"({number})" for number in sorted({self.numbers[premise] for premise in theorem.premises})]
        if len(cited) > MOST_CITED:
            cited = [*cited[:3], "…", cited[-1]]
        return Text("{reason}, from {lines}", reason=reason, lines=Joined(cited)) if cited else reason
