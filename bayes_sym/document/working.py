"""A derivation's items as blocks."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction

import sympy

from ..derivation.steps import Cell, Item, Step, Table
from ..derivation.unfold import ancestry
from ..kernel.theorem import Theorem
from ..language import Joined, Text
from ..lemmas.writing import written_claim
from ..terms.base import Term
from ..terms.conversion import to_sympy
from ..terms.numerals import exact_decimal, rounded
from ..terms.quantities import ONE, Num, Quantity, number, parameters, probabilities
from ..terms.spelling import Spelling
from ..terms.statements import Relation
from .model import Block, Formula, Formulas, Grid, Inline, Options, Paragraph

MOST_ROWS = 40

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
    "specialise": Text("for this index"),
}


def working_blocks(items: Iterable[Item], spelling: Spelling, options: Options) -> Iterator[Block]:
    run: list[Step] = []
    numbers: dict[Theorem, int] = {}
    for item in (*items, None):
        if isinstance(item, Step) and item.tabulated and options.detail != "axioms":
            continue
        if run and not (isinstance(item, Step) and _start(item) is _start(run[-1]) and item.letters == run[-1].letters):
            lines = _unfolded(run, numbers) if options.detail == "axioms" else _chain(run, options)
            yield Formulas(list(lines), spelling._replace(letters=run[0].letters))
            run = []
        if isinstance(item, Step):
            run.append(item)
        elif isinstance(item, Table):
            yield grid(item, spelling)
        elif item is not None:
            yield Paragraph(item, spelling)


def _start(step: Step) -> Term:
    claim = step.theorem.claim
    return claim.left if isinstance(claim, Relation) else claim


def formula(statement: Term, reason: Text | None = None) -> Formula:
    if isinstance(statement, Relation):
        return Formula(statement.left, statement.sign, statement.right, reason=reason)
    return Formula(statement, reason=reason)


def _chain(steps: list[Step], options: Options) -> Iterator[Formula]:
    """A line leaves out its left side only after an equation, so that it reads rightly against either side above."""
    continues = False
    for step in steps:
        line = formula(step.theorem.claim, step.reason)
        yield line._replace(
            left=None if continues else line.left, also=other_form(line.right, options.digits) if step.final else None
        )
        continues = line.sign == "="


def _unfolded(steps: list[Step], numbers: dict[Theorem, int]) -> Iterator[Formula]:
    """Every use of a kernel rule, numbered. A lemma's name is only a mark on its last line."""
    seen = set(numbers)
    for step in steps:
        for theorem in ancestry(step.theorem, seen):
            premises = theorem.premises
            if len(premises) == 1 and premises[0].claim is theorem.claim:
                numbers[theorem] = numbers[premises[0]]
                continue
            numbers[theorem] = max(numbers.values(), default=0) + 1
            reason = KERNEL_RULES.get(theorem.rule, Text("algebra"))
            if premises:
                reason = Text(
                    "{reason}, from {lines}", reason=reason, lines=Joined(f"({numbers[p]})" for p in premises)
                )
            yield formula(written_claim(theorem.claim), reason)._replace(label=f"({numbers[theorem]})")


def other_form(value: Quantity | None, digits: int) -> tuple[str, Term] | None:
    """A decimal beside a fraction or a surd, and the fraction beside a decimal."""
    if value is None or probabilities(value) or parameters(value):
        return None
    if not isinstance(value, Num):
        close = sympy.Rational(to_sympy(value).evalf(digits + 30))
        return "≈", _decimal(rounded(Fraction(int(close.p), int(close.q)), digits))
    if value.value.denominator == 1:
        return None
    if value.text and value.text.isascii():
        return "=", number(value.value)
    exact = exact_decimal(value.value)
    if exact and len(exact.replace(".", "").lstrip("-0")) <= digits:
        return "=", _decimal(exact)
    return "≈", _decimal(rounded(value.value, digits))


def _decimal(text: str) -> Quantity:
    *lead, digits = text.split(" ")
    numeral = number(Fraction(Decimal(digits)), digits)
    return numeral if not lead else ONE - numeral if lead[1] == "-" else ONE + numeral


def grid(table: Table, spelling: Spelling) -> Grid:
    def shown(cell: Cell) -> Inline:
        return cell.claim.right if isinstance(cell, Theorem) else cell

    rows = table.rows
    if len(rows) > MOST_ROWS:
        rows = [*rows[: MOST_ROWS // 4], ["…"] * len(table.heads), *rows[-2:]]
    return Grid(
        list(map(shown, table.heads)), [list(map(shown, row)) for row in rows], list(map(shown, table.foot)), spelling
    )
