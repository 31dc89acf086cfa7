"""A derivation's items as blocks."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ..derivation.steps import Cell, Item, Step, Table
from ..kernel.theorem import Theorem
from ..language import Text
from ..lemmas.writing import written_claim
from ..terms.base import Term
from ..terms.quantities import Parameter
from ..terms.spelling import Spelling
from ..terms.statements import ForEvery, Relation
from .decimals import other_form
from .model import Block, Formula, Formulas, Grid, Inline, Options, Paragraph

MOST_ROWS = 40
MOST_COLUMNS = 14


def working_blocks(items: Iterable[Item], spelling: Spelling, options: Options) -> Iterator[Block]:
    if options.detail == "axioms":
        from .unfolding import unfolded_blocks

        return unfolded_blocks(items, spelling, options)
    return _gathered(_blocks(items, spelling, options), spelling)


def _blocks(items: Iterable[Item], spelling: Spelling, options: Options) -> Iterator[Block]:
    run: list[Step] = []
    for item in (*items, None):
        if isinstance(item, Step) and item.tabulated:
            continue
        if run and not (isinstance(item, Step) and _start(item) is _start(run[-1])):
            yield Formulas(list(_chain(run, options)), spelling)
            run = []
        if isinstance(item, Step):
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


def _start(step: Step) -> Term:
    claim = step.theorem.claim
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


def _chain(steps: list[Step], options: Options) -> Iterator[Formula]:
    """A line leaves out its left side only after an equation, so that it reads rightly against either side above."""
    continues = False
    for step in steps:
        line = formula(written_claim(step.theorem.claim), step.reason)
        also = other_form(line.right, options.digits) if step.final else None
        yield line._replace(left=None if continues else line.left, also=also)
        continues = line.sign == "="


def grid(table: Table, spelling: Spelling) -> Grid:
    """A long or wide table loses its middle."""

    def shown(row: Sequence[Cell]) -> list[Inline]:
        cells = row if len(row) <= MOST_COLUMNS else [*row[:6], "…", *row[-2:]]
        return [cell.claim.right if isinstance(cell, Theorem) else cell for cell in cells]

    rows = table.rows
    if len(rows) > MOST_ROWS:
        rows = [*rows[: MOST_ROWS // 4], ["…"] * len(rows[0]), *rows[-2:]]
    return Grid(shown(table.heads), list(map(shown, rows)), shown(table.foot), spelling)
