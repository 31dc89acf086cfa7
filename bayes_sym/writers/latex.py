"""LaTeX: a whole document."""

from collections.abc import Iterator, Sequence

from ..document.model import Block, Document, Formula, Formulas, Grid, Heading, Inline, Paragraph
from ..language.text import pieces
from ..terms.base import Term
from ..terms.latex import Latex, escape

LONGEST_ROW = 150  # characters of LaTeX


def write(document: Document) -> str:
    body = "\n\n".join("\n".join(_block(block, document.options.lang)) for block in document.blocks)
    if document.title:
        body = f"\\section*{{{escape(document.title)}}}\n\n{body}"
    is_chinese = any(character >= "\u2e80" for character in body)
    preamble = [r"\documentclass{ctexart}" if is_chinese else r"\documentclass{article}", r"\tracinglostchars=3"]
    preamble += [
        r"\usepackage[margin=2.5cm]{geometry}",
        r"\usepackage{amsmath,amssymb,booktabs}",
        r"\setlength{\parindent}{0pt}",
    ]
    return "\n".join([*preamble, r"\begin{document}", body, r"\end{document}", ""])


def inline(item: Inline, latex: Latex, lang: str) -> str:
    return "".join(
        f"${latex.show(piece)}$" if isinstance(piece, Term) else escape(piece) for piece in pieces(item, lang)
    )


def _block(block: Block, lang: str) -> Iterator[str]:
    latex = Latex(block.spelling, elide=True)
    match block:
        case Heading(level, text):
            yield f"\\{'sub' * level}section*{{{inline(text, latex, lang)}}}"
        case Paragraph(text):
            yield inline(text, latex, lang)
        case Formulas(lines):
            yield from [r"\begin{align*}", " \\\\\n".join(aligned_rows(lines, latex, lang)), r"\end{align*}"]
        case Grid(heads, rows, foot):
            table = [
                " & ".join(f"{{{inline(cell, latex, lang)}}}" for cell in row) + r" \\"
                for row in (heads, *rows, foot)
                if row
            ]
            yield from [
                r"\begin{center}",
                rf"\begin{{tabular}}{{l{'c' * (len(heads) - 1)}}}",
                r"\toprule",
                table[0],
                r"\midrule",
            ]
            yield from [*table[1 : len(rows) + 1], *([r"\midrule", table[-1]] if foot else [])]
            yield from [r"\bottomrule", r"\end{tabular}", r"\end{center}"]


def aligned_rows(lines: Sequence[Formula], latex: Latex, lang: str) -> Iterator[str]:
    for line in lines:
        row = (
            (rf"{line.label}\quad " if line.label else "") + ("" if line.left is None else latex.show(line.left)) + " &"
        )
        if line.right is not None:
            row += latex.SIGNS.get(line.sign, r"\approx") + " "
            for piece in latex.pieces(line.right):
                if len(row + piece) > LONGEST_ROW and not row.endswith(" "):
                    yield row
                    row = r"&\qquad"
                row += piece
        if line.also:
            row += " " + latex.SIGNS.get(line.also[0], r"\approx") + " " + latex.show(line.also[1])
        yield row + (rf" && \text{{{inline(line.reason, latex, lang)}}}" if line.reason else "")
