"""A beamer document that uncovers a step at a time. What would make a frame too full goes on to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import ceil

from ...language.maths import NOTHING, Maths
from ..formulas.notation import Notation
from ..pages.measure import inline_ems, maths_height
from ..pages.model import Block, Document, Drawing, Formulas, Grid, Heading, Inline, NewPage, Paragraph
from .display import Display, Row, displays
from .latex import INDENT_EMS, Writer, figure
from .preamble import slides_preamble

# In ems, of a frame of 16 by 9 cm at 11 pt.
WIDE, HIGH = 36.0, 21.5
LINE, TITLE_LINE, AROUND_DISPLAY, AROUND_TABLE = 1.25, 1.7, 0.8, 2.0
TITLE_SIZE = 1.45
MOST_TITLE_LINES = 2


@dataclass
class _Frame:
    title: str = ""
    room: float = HIGH
    body: list[str] = field(default_factory=list)
    steps: int = 0


class _Deck:
    def __init__(self) -> None:
        self.frames: list[_Frame] = []
        self.title, self.part, self.room = "", "", HIGH

    @property
    def frame(self) -> _Frame:
        return self.frames[-1]

    def turn(self) -> None:
        if self.frames and not self.frame.body:
            self.frames.pop()
        self.frames.append(_Frame(self.title, self.room))

    def make_room(self, height: float) -> None:
        if height > self.frame.room and self.frame.body:
            self.turn()

    def add(self, latex: str, height: float) -> None:
        """As one step."""
        self.make_room(height)
        self.frame.steps += 1
        self.frame.body.append(f"\n\\begin{{uncoverenv}}<{self.frame.steps}->{latex}\\end{{uncoverenv}}\n")
        self.frame.room -= height


def write(document: Document) -> str:
    deck = _Deck()
    deck.turn()
    for block, notation in document.with_notation():
        _Slides(notation, deck).place(block)
    body = "\n".join(_frame(frame) for frame in deck.frames if frame.body)
    return f"{slides_preamble(body)}\\begin{{document}}\n\n{body}\n\\end{{document}}\n"


def _frame(frame: _Frame) -> str:
    """Beamer scales down the one thing that is taller than any frame."""
    return (
        f"\\begin{{frame}}[t{',shrink' if frame.room < 0 else ''}]\n{frame.title}{''.join(frame.body)}\\end{{frame}}\n"
    )


class _Slides(Writer):
    def __init__(self, notation: Notation, deck: _Deck) -> None:
        super().__init__(notation, is_fragment=False)
        self.deck, self.room, self.lines = deck, WIDE, (deck.room - AROUND_TABLE) / LINE
        self.steps: dict[int, int] = {}  # the step of the frame at which each line of a display appears

    def lines_of(self, text: Inline, size: float = 1) -> int:
        width = size * inline_ems(self.notation.pieces(text))
        return 1 if width <= WIDE else ceil(width / (WIDE - 3))

    def height(self, text: Inline) -> float:
        return self.lines_of(text) * LINE + 0.8

    def place(self, block: Block) -> None:
        deck = self.deck
        match block:
            case Heading():
                self.start(block)
            case Paragraph(text):
                deck.add(self.block(block), self.height(text))
            case Formulas():
                for display in displays(block, WIDE - INDENT_EMS, self.notation):
                    self.uncover(display, is_one_step=block.is_list)
            case Grid():
                for table, lines in self.tables(block, is_flat=True):
                    deck.add(table, lines * LINE + AROUND_TABLE)
            case Drawing():
                caption = self.height(block.caption) + AROUND_TABLE
                share = min(1, WIDE / (block.width + 1), (deck.room - caption) / (block.height + 1))
                drawn = rf"\scalebox{{{share:.3f}}}{{{figure(block, self.notation)}}}"
                deck.add(self.captioned(drawn, block.caption), min(share * (block.height + 1) + caption, deck.room))
            case NewPage():
                deck.turn()

    def start(self, heading: Heading) -> None:
        """A title has a frame to itself, and heads the opening words. A part's heading stands under each task's."""
        deck, text = self.deck, self.inline(heading.text)
        lines = self.lines_of(heading.text, TITLE_SIZE)
        deck.part = text if heading.level == 1 else deck.part if heading.level else ""
        deck.title, deck.room = "", HIGH
        if not heading.level:
            deck.turn()
            deck.add(rf"\vspace{{6em}}\centering\LARGE\usebeamercolor[fg]{{title}}{text}\par", HIGH)
        if lines <= MOST_TITLE_LINES:
            below = deck.part if heading.level == 2 else ""
            deck.title = f"\\frametitle{{{text}}}\n" + (f"\\framesubtitle{{{below}}}\n" if below else "")
            deck.room = HIGH - 1 - lines * TITLE_LINE - (LINE if below else 0)
        deck.turn()
        if heading.level and not deck.title:
            deck.add(f"\n{{\\usebeamercolor[fg]{{frametitle}}{text}}}\n\n", self.height(heading.text))

    def uncover(self, display: Display, is_one_step: bool) -> None:
        """A chain is cut only if no frame could hold it whole."""
        deck, rows = self.deck, display.rows
        steps = [list(step) for _, step in groupby(rows, lambda row: (row.line - rows[0].line) // display.across)]
        heights = [self.rows_height(step, display.across) for step in steps]
        if sum(heights) + AROUND_DISPLAY <= deck.room:
            deck.make_room(sum(heights) + AROUND_DISPLAY)
        at = 0
        while at < len(steps):
            deck.make_room(heights[at] + AROUND_DISPLAY)
            frame, shown = deck.frame, list[Row]()
            frame.room -= AROUND_DISPLAY
            while at < len(steps) and (not shown or heights[at] <= frame.room):
                frame.steps += not (is_one_step and frame.steps)
                self.steps |= dict.fromkeys((row.line for row in steps[at]), frame.steps)
                shown, frame.room, at = shown + steps[at], frame.room - heights[at], at + 1
            if shown[0].left is NOTHING and shown[0].right.starts_with_sign:
                shown[0] = shown[0]._replace(left=self.left_side(rows, shown[0]))
            # A display that starts a frame would have an empty line above it.
            frame.body.append(
                ("" if frame.body else "\\vspace{-\\baselineskip}\n") + self.display(display._replace(rows=shown))
            )
            if at < len(steps):
                deck.turn()

    def left_side(self, rows: Sequence[Row], first: Row) -> Maths:
        """For a chain that goes on from the frame before, if its left side stood beside it."""
        above = [row for row in rows if row.line < first.line and not row.is_reason_alone]
        return next(
            (row.left for row in reversed(above) if not (row.left is NOTHING and row.right.starts_with_sign)), NOTHING
        )

    def rows_height(self, rows: Sequence[Row], across: int) -> float:
        def heights() -> Iterator[float]:
            for row in rows:
                reason = self.lines_of(row.reason or "") * LINE if row.is_reason_alone else 0
                yield max(reason, LINE, maths_height(row.left), maths_height(row.right)) + 0.45

        return max(heights()) if across > 1 else sum(heights())

    def cell(self, latex: str, row: Row) -> str:
        step = self.steps[row.line]
        return rf"\uncover<{step}->{{{{}}{latex}}}" if latex and step > 1 else latex

    def row_end(self, display: Display, following: Row) -> str:
        return r" \\"
