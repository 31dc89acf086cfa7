"""A derivation's items as blocks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import cast

from ...explain.items import Cell, Piece, Shown, Table
from ...language import Text
from ...problem.spelling import Spelling
from ...terms.arithmetic import Num, Parameter, Quantity, Relation
from ...terms.base import Term, find, replace
from ...terms.numerals import exact_decimal
from ...terms.quantities import Prob, probabilities
from ...terms.statements import ForEvery
from ..formulas.chinese import notation_for
from .decimals import cut_off, other_form, with_decimal
from .grids import grid, lying_down, with_decimals
from .measure import columns
from .model import Block, Formula, Formulas, Paragraph
from .options import Options
from .packing import Row, packed, right_of

LONGEST_ANSWER = 10**13  # denominator, of an answer that is left as its arithmetic
LONG_VALUE = 2000  # denominator, of a value on the way that has its decimal beside it


def working_blocks(
    items: Iterable[Piece], spelling: Spelling, options: Options, is_packed: bool = False
) -> list[Block]:
    return list(_gathered(_blocks(items, spelling, options, is_packed), spelling))


def _blocks(items: Iterable[Piece], spelling: Spelling, options: Options, is_packed: bool) -> Iterator[Block]:
    run: list[Shown] = []
    for item in (*items, None):
        if run and not (isinstance(item, Shown) and (item.label or _continues(item, run))):
            yield Formulas(list(_chain(run, spelling, options, is_packed)), spelling)
            run = []
        if isinstance(item, Shown):
            run.append(item)
        elif isinstance(item, Table):
            table = with_decimals(item, options.digits)
            yield grid(lying_down(table) if options.lang == "zh" else table, spelling)
        elif item is not None:
            yield Paragraph(item, spelling)


def _continues(step: Shown, run: Sequence[Shown]) -> bool:
    return _start(step) is _start(run[-1]) or _follows_an_inequality(step, run)


def _follows_an_inequality(step: Shown, run: Sequence[Shown]) -> bool:
    """From there on, each line is stated against the one before."""
    last = run[-1].line.claim
    return isinstance(last, Relation) and _start(step) is last.right and not all(map(_is_equation, run))


def _is_equation(step: Shown) -> bool:
    return isinstance(step.line.claim, Relation) and step.line.claim.sign == "="


def _gathered(blocks: Iterable[Block], spelling: Spelling) -> Iterator[Block]:
    """Formulas of one line each stand together."""
    for is_single, run in groupby(blocks, lambda block: isinstance(block, Formulas) and len(block.lines) == 1):
        if is_single:
            yield Formulas([block.lines[0] for block in run if isinstance(block, Formulas)], spelling)
        else:
            yield from run


def _start(step: Shown) -> Term:
    claim = step.line.claim
    return claim.left if isinstance(claim, Relation) else claim


def formula(statement: Term, reason: Text | None = None) -> Formula:
    if isinstance(statement, ForEvery):
        every = Text("for every {index}", index=index_of(statement))
        return formula(statement.body, Text("{first}, {second}", first=reason, second=every) if reason else every)
    if isinstance(statement, Relation):
        return Formula(statement.left, statement.sign, statement.right, reason=reason)
    return Formula(statement, reason=reason)


def index_of(statement: ForEvery) -> Term:
    return Parameter(statement.each.index)


def _chain(steps: list[Shown], spelling: Spelling, options: Options, is_packed: bool) -> Iterator[Formula]:
    """A line leaves out its left side only where it reads rightly against either side above."""
    if is_packed and all(map(_is_equation, steps)):
        steps = _readable(steps, options.digits)
    if is_packed and len(steps) > 1 and all(map(_is_equation, steps)):
        rows = _packed(steps, spelling, options)
    else:
        rows = [[step] for step in steps]
    for at, (first, *rest) in enumerate(rows):
        line, last = formula(first.line.claim, first.line.reason), (rest or [first])[-1]
        also: list[tuple[str, Term]] = [("=", right_of(step)) for step in rest]
        if last.is_answer and (other := other_form(right_of(last), options.digits)):
            # The line before is as exact as a number that is too long to read.
            also = [*also[:-1], other] if rest and other[0] == "≈" and _is_too_long(right_of(last)) else [*also, other]
        before = [row[-1] for row in rows[:at]]
        is_left_out = at and not first.label and (_follows_an_inequality(first, before) or _is_equation(before[-1]))
        yield line._replace(
            left=None if is_left_out else line.left, also=also, label=f"({first.label})" if first.label else ""
        )


def _readable(steps: list[Shown], digits: int) -> list[Shown]:
    """On the way to an answer a very long number is cut off, and a value that is a long fraction has its decimal."""
    *stages, last = steps
    if not last.is_answer and isinstance(value := right_of(last), Num) and not _is_too_long(value):
        return [*(_cut_off(step, digits) for step in stages), last._replace(is_answer=_is_long(value))]
    return [step if step.is_answer else _cut_off(step, digits) for step in steps]


def _cut_off(step: Shown, digits: int) -> Shown:
    claim = cast(Relation, step.line.claim)
    long = filter(_is_too_long, find(claim.right, Num, stop=Prob))
    right = replace(claim.right, {each: cut_off(each, digits + 2) for each in long}, stop=Prob)
    return step._replace(line=step.line._replace(claim=Relation(claim.sign, claim.left, right)))


def _is_long(value: Num) -> bool:
    return not value.text and value.value.denominator >= LONG_VALUE and exact_decimal(value.value, 6) is None


def _packed(steps: list[Shown], spelling: Spelling, options: Options) -> list[Row]:
    notation = notation_for(spelling, options.lang)

    def width(item: Term | Text) -> int:
        return columns(notation.plain(item))

    last, margin = steps[-1], columns("解：") if options.lang == "zh" else 0
    if not (last.is_answer and (other := other_form(right_of(last), options.digits))):
        return packed(steps, width, margin)
    if not _is_too_long(right_of(last)) or probabilities(right_of(steps[-2])):
        return packed(steps, width, margin, 3 + width(other[1]))
    rows = packed([step for step in steps if step.line.rule != "arithmetic"], width, margin)
    return [*rows[:-1], [*rows[-1], last]]


def _is_too_long(value: Quantity) -> bool:
    if not isinstance(value, Num):
        return False
    return value.bottom >= LONGEST_ANSWER or (value.text.isascii() and len(value.text) > len(str(LONGEST_ANSWER)))


def stated_answer(answer: Shown, digits: int) -> Cell:
    claim = cast(Relation, answer.line.claim)
    is_too_long = answer.line.rule == "arithmetic" and _is_too_long(claim.right)
    is_rounded = (other_form(claim.right, digits) or ("=",))[0] == "≈"
    return with_decimal(claim.left if is_too_long and is_rounded else claim, claim.right, digits)
