"""Lays out displayed formulas for a page of a given width. LaTeX, Markdown and HTML all set these rows."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ...language.maths import Maths
from ...language.text import pieces
from ...problem.spelling import Spelling
from ...terms.arithmetic import Div
from ...terms.base import Term
from ..formulas.latex import Latex, upright
from ..formulas.notation import POWER, QUOTIENT, Printed
from ..pages.measure import ems
from ..pages.model import Formula, Formulas, Inline
from .breaking import Piece, broken
from .formulas import Tex, latex_ems, maths_ems

REASON_SIZE = 0.92
REASON_GAP = 1.0
SIGN_EMS = 1.4
NARROWEST = 14  # ems
MOST_ACROSS = 3
_JOINTS = re.compile(
    r"(?P<lock>\{|\\left\()|(?P<unlock>\}|\\right\))|(?P<open>\(|\\lbrace)|(?P<close>\)|\\rbrace)"
    r"|(?P<sum> [-+] )|(?P<equals> (?:=|\\approx) )|(?P<product> \\times |\\Big/)|(?P<beside>(?<=\))\\,)"
    r"|(?P<event>(?<=,) | \\(?:mid|cap|cup) |\\text(?=\{ (?:and|or) \}))|(?P<word>(?<= \})\\text)|\\."
)


class Row(NamedTuple):
    """`left` and `right` are LaTeX, and meet at the sign with which `right` starts."""

    left: str = ""
    right: str = ""
    reason: Inline | None = None
    label: str = ""
    splits_term: bool = False  # it starts in the middle of a product or a probability

    @property
    def is_reason_alone(self) -> bool:
        return not (self.left or self.right)


class Display(NamedTuple):
    """Rows that are aligned with each other. With `across` above 1, so many stand side by side."""

    rows: Sequence[Row]
    width: float  # in ems, with the reasons that stand beside their rows
    left: float  # the width of the left sides
    across: int = 1
    has_reason_column: bool = True  # or else a reason reaches in under a longer formula

    @property
    def is_labelled(self) -> bool:
        return any(row.label for row in self.rows)


class _Fitted(Latex):
    """Opens up the names, fractions and brackets that are too wide for a line, so that it can break inside them."""

    def __init__(self, spelling: Spelling, room: float) -> None:
        super().__init__(spelling, elide=True)
        self.room = room

    def name(self, name: str) -> str:
        return (
            "".join(map(upright, re.findall(r" *[^ ]+ *", name)))
            if ems(name) > max(self.room, 3) and name.strip()
            else super().name(name)
        )

    def brackets(self, text: str) -> str:
        return rf"\Bigl({text}\Bigr)" if latex_ems(text) + 2 > self.room else super().brackets(text)

    def _Div(self, term: Div) -> Printed:
        stacked = super()._Div(term)
        if latex_ems(stacked[0]) <= self.room:
            return stacked
        return rf"{self.within(term.top, POWER)}\Big/{self.within(term.bottom, POWER)}", QUOTIENT


def inline_ems(item: Inline, spelling: Spelling, lang: str) -> float:
    latex = Latex(spelling, elide=True)

    def width(piece: Any) -> float:
        if isinstance(piece, Term):
            return latex_ems(latex.show(piece))
        return ems(piece) if isinstance(piece, str) else maths_ems(piece)

    return sum(map(width, pieces(item, lang)))


def displays(block: Formulas, room: float, lang: str) -> Iterator[Display]:
    latex = Latex(block.spelling, elide=True)
    if not block.is_list:
        yield _display(block.lines, latex, room, lang)
        return
    for is_short, run in groupby(block.lines, key=lambda line: _is_short(line, latex, room)):
        lines = list(run)
        if not is_short:
            yield from (_display([line], latex, room, lang) for line in lines)
            continue
        single = _display(lines, latex, room, lang)
        most = min(MOST_ACROSS, int(room / (single.width + 2)))
        # Prefer a number of columns that leaves no row part empty.
        across = next((count for count in range(most, 1, -1) if len(lines) % count == 0), max(min(most, len(lines)), 1))
        yield single._replace(width=across * (single.width + 2) - 2, across=across)


def _is_short(line: Formula, latex: Latex, room: float) -> bool:
    if line.reason or line.left is None or line.right is None:
        return False
    return latex_ems(latex.show(line.left)) + latex_ems(latex.show(line.right)) < 0.7 * room


def _pieces(formula: str, room: float, indent: float = 0) -> list[Piece]:
    return broken(formula, _JOINTS, latex_ems, room, indent)


def formula_lines(formula: Term | Maths, spelling: Spelling, room: float) -> list[str]:
    """A formula in a sentence or a cell, in pieces of LaTeX between which a line may break."""
    latex = _Fitted(spelling, room).show(formula) if isinstance(formula, Term) else Tex().show(formula)
    return [piece.text for piece in _pieces(latex, room)]


def _lines(formula: str, room: float) -> list[Row]:
    first, *rest = _pieces(formula, room, 1.5)
    rows = [Row("", first.text)]
    for text, joint, depth in rest:
        # The empty group keeps a leading + or − from being set as the sign of a number.
        start = r"\quad " * (depth + 1) + "{}" + r"\times " * (joint == "beside")
        rows.append(Row("", start + text, splits_term=joint not in ("sum", "equals")))
    return rows


def _sign(sign: str) -> str:
    return Latex.SIGNS.get(sign, r"\approx")


def _display(lines: Sequence[Formula], latex: Latex, room: float, lang: str) -> Display:
    labels = max(ems(line.label) + 1 if line.label else 0 for line in lines)
    lefts = [
        latex_ems(latex.show(line.left)) if line.left is not None and line.right is not None else 0 for line in lines
    ]
    reason = max(_reason_ems(line.reason, latex, lang) for line in lines)
    layouts = []
    # A long left side may get a row of its own, and a sum may be broken to leave room for its reason.
    for left in dict.fromkeys(
        max((width for width in lefts if width <= most), default=0) for most in (0.7 * room, 0.25 * room)
    ):
        for rest in dict.fromkeys(
            [room - labels - left, max(room - labels - left - reason, min(NARROWEST, room - labels - left))]
        ):
            rows = _rows(lines, lefts, left, latex, rest)
            layouts.append(_with_reasons(rows, labels + left, latex, room, lang)._replace(left=left))
            if len(layouts[-1].rows) == len(lines) and layouts[-1].width <= room:
                return layouts[-1]
    return min(layouts, key=lambda layout: (max(layout.width, room), _awkwardness(layout)))


def _awkwardness(display: Display) -> float:
    return sum(1 + 1.5 * row.splits_term + row.is_reason_alone for row in display.rows)


def _rows(lines: Sequence[Formula], lefts: Sequence[float], left: float, latex: Latex, rest: float) -> list[Row]:
    fitted = _Fitted(latex.spelling, rest - 3)
    rows: list[Row] = []
    for line, width in zip(lines, lefts, strict=True):
        right = "" if line.right is None else fitted.show(line.right)
        right += f" {_sign(line.also[0])} {fitted.show(line.also[1])}" if line.also else ""
        own = [Row()]
        if line.left is not None and 0 < width <= left:
            own = [Row(latex.show(line.left))]
        elif line.left is not None:
            own = _lines(fitted.show(line.left), rest)
            own += [Row()] * bool(right and (len(lines) > 1 or latex_ems(own[-1].right + right) + SIGN_EMS > rest))
        if right:
            first, *others = _lines(right, rest - SIGN_EMS)
            own[-1:] = [own[-1]._replace(right=f"{own[-1].right} {_sign(line.sign)} {first.right}".lstrip()), *others]
        own[0] = own[0]._replace(label=line.label)
        own[-1] = own[-1]._replace(reason=line.reason)
        rows += own
    return rows


def _with_reasons(rows: Sequence[Row], start: float, latex: Latex, room: float, lang: str) -> Display:
    """A reason with no room beside its formula goes on a row of its own."""
    formulas = start + max(latex_ems(row.right) for row in rows)
    placed, width, column = [], formulas, 0.0
    for row in rows:
        reason = _reason_ems(row.reason, latex, lang)
        if not reason or (needed := start + latex_ems(row.right) + reason) <= room:
            placed.append(row)
            width, column = max(width, needed if reason else 0), max(column, reason)
        else:
            placed += [row._replace(reason=None), Row(reason=row.reason)]
    return Display(placed, width, 0, has_reason_column=formulas + column <= room or formulas > room)


def _reason_ems(reason: Inline | None, latex: Latex, lang: str) -> float:
    return REASON_GAP + REASON_SIZE * inline_ems(reason, latex.spelling, lang) if reason else 0
