"""A derivation's items as blocks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import cast

from ...explain.items import Cell, Piece, Shown, Table
from ...language import Text
from ...problem.spelling import Spelling
from ...terms.arithmetic import Parameter, Quantity, Relation
from ...terms.base import Term
from ...terms.statements import ForEvery
from .decimals import other_form
from .model import Block, Formula, Formulas, Grid, Inline, Options, Paragraph

MOST_ROWS = 40
MOST_COLUMNS = 14


def working_blocks(items: Iterable[Piece], spelling: Spelling, options: Options) -> Iterator[Block]:
    return _gathered(_blocks(items, spelling, options), spelling)


def _blocks(items: Iterable[Piece], spelling: Spelling, options: Options) -> Iterator[Block]:
    run: list[Shown] = []
    for item in (*items, None):
        if isinstance(item, Shown) and item.is_folded:
            continue
        if run and not (isinstance(item, Shown) and (item.label or _start(item) is _start(run[-1]))):
            yield Formulas(list(_chain(run, options)), spelling)
            run = []
        if isinstance(item, Shown):
            run.append(item)
        elif item is not None:
            yield prose_block(item, spelling)


def prose_block(item: Table | Text, spelling: Spelling) -> Block:
    return grid(item, spelling) if isinstance(item, Table) else Paragraph(item, spelling)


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


def _chain(steps: list[Shown], options: Options) -> Iterator[Formula]:
    """A line leaves out its left side only after an equation, so that it reads rightly against either side above."""
    continues = False
    for step in steps:
        line = formula(step.line.claim, step.line.reason)
        also = other_form(cast(Quantity, line.right), options.digits) if step.is_answer else None
        yield line._replace(
            left=None if continues else line.left,
            also=[also] if also else [],
            label=f"({step.label})" if step.label else "",
        )
        continues = line.sign == "=" and not step.label


def grid(table: Table, spelling: Spelling) -> Grid:
    """A long or wide table loses its middle."""

    def shown(row: Sequence[Cell]) -> list[Inline]:
        return list(row) if len(row) <= MOST_COLUMNS else [*row[:6], "…", *row[-2:]]

    rows = table.rows
    if len(rows) > MOST_ROWS:
        rows = [*rows[: MOST_ROWS // 4], ["…"] * len(rows[0]), *rows[-2:]]
    return Grid(shown(table.heads), list(map(shown, rows)), shown(table.foot), spelling)
