"""A teacher's own Markdown, Quarto or LaTeX file, with the working in place of each problem."""

import re
from collections.abc import Iterator
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from ..api.problem import Problem
from ..api.result import Report
from ..api.saving import Figures, ending_of, refuse_inputs, require_ending, save
from ..clock import DEFAULT_TIMEOUT
from ..language import InputError, Place, Text
from ..language.errors import cannot_read, choices_are
from ..printing.pages.model import Document
from ..printing.pages.options import Options
from ..printing.writers import latex, markdown
from ..printing.writers.preamble import lacking
from ..reading.decoding import encoding_of, not_text_in

MARKDOWN, QUARTO, LATEX = (".md", ".markdown"), (".qmd", ".rmd"), (".tex", ".ltx")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_FENCE = re.compile(r"(?P<margin>[ \t>]*(?:(?:[-+*]|[0-9]+[.)]) +)?)(?P<fence>`{3,}(?!.*`)|~{3,})(?P<info>.*)")
_IS_BAYES = re.compile(r"\s*(?:\{\s*\.?)?bayes(?:[\s,}]|$)", re.IGNORECASE)
_ITEM = re.compile(r"[ \t>]*(?:[-+*]|[0-9]+[.)]) ")
# What TeX does not read as LaTeX comes first, so that an environment inside it is passed over.
_IN_LATEX = re.compile(
    r"""%[^\r\n]* | \\verb\*?(?P<bar>[^\sA-Za-z*])[^\r\n]*?(?P=bar)
    | \\begin\{(?P<raw>[Vv]erbatim\*?|lstlisting|minted|comment)\}.*?\\end\{(?P=raw)\}
    | (?P<open>\\begin\{bayes\})(?:(?P<source>.*?)\\end\{bayes\})? | \\.""",
    re.VERBOSE | re.DOTALL,
)


class _Embedded(NamedTuple):
    """A problem in the text. `first` is the margin of its first line, and `margin` that of the others."""

    start: int
    end: int
    source: str
    line: int  # on which the source starts
    first: str = ""
    margin: str = ""


class Woven(NamedTuple):
    content: bytes
    reports: list[Report]  # one for each problem
    warnings: list[Text]


def weave(
    path: str | PathLike[str],
    output: str | PathLike[str] | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    **options: Any,
) -> Woven:
    """Each problem stands on its own. With `output` the file is saved, and Markdown's figures go beside it."""
    source, target, chosen = Path(path), None if output is None else Path(output), Options(**options)
    is_latex = _is_latex(source, target)
    text, encoding = _read(source)
    places = list((_environments if is_latex else _fenced_blocks)(text, str(source)))
    reports = [_solved(place, source, timeout) for place in places]
    figures, newline = Figures(target) if target else None, "\r\n" if "\r\n" in text else "\n"
    pieces, at = [], 0
    for place, report in zip(places, reports, strict=True):
        document: Document = report.document(replace(chosen, fragment=True))
        if is_latex:
            working = latex.write(document) + "\\par{}"
        else:
            tex = markdown.NotebookLatex() if ending_of(source) in QUARTO else None
            working = _set_apart(markdown.write(document, figures, tex), place, text)
        pieces += [text[at : place.start], working.replace("\n", newline)]
        at = place.end
    warnings = [] if places else [Text("{file} has no bayes block, so it is copied as it is", file=str(source))]
    if is_latex and (packages := lacking(text, "".join(pieces[1::2]))):
        warnings.append(Text("the working needs this in the preamble: {line}", line=f"\\usepackage{{{packages}}}"))
    content = _encoded("".join([*pieces, text[at:]]), encoding, source)
    if target and figures:
        save({**figures.files, target: content}, [source, *(each for report in reports for each in report.inputs)])
    return Woven(content, reports, warnings)


def _is_latex(source: Path, target: Path | None) -> bool:
    """The output is of the input's own kind."""
    endings = LATEX if ending_of(source) in LATEX else MARKDOWN + QUARTO
    if ending_of(source) not in endings:
        hint = choices_are(MARKDOWN + QUARTO + LATEX)
        raise InputError(Text("only Markdown, Quarto and LaTeX files can be woven"), hint, Place(str(source)))
    if target:
        refuse_inputs([target], [source])
        require_ending(target, source.suffix, *endings)
    return endings is LATEX


def _read(path: Path) -> tuple[str, str]:
    """With any byte-order mark left in the text, so that it is written back."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise cannot_read(path, error) from None
    encoding = encoding_of(data)
    if encoding == "UTF-16":
        encoding += "-BE" if data.startswith(b"\xfe") else "-LE"
    try:
        return data.decode(encoding), encoding
    except UnicodeError:
        raise not_text_in(encoding, Place(str(path))) from None


def _encoded(text: str, encoding: str, path: Path) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError as error:
        cause = Text("{encoding} lacks the character {character}", encoding=encoding, character=text[error.start])
        raise InputError(cause, Text("save it again with the encoding UTF-8"), Place(str(path))) from None


def _solved(place: _Embedded, path: Path, timeout: float) -> Report:
    """Blank lines stand for all above it, so that a message has the file's own line."""
    try:
        return Problem.parse("\n" * (place.line - 1) + place.source, str(path), path.parent).report(timeout)
    except InputError as error:
        raise error.at(Place(str(path), place.line)) from None


def _never_closed(file: str, line: int, end: str) -> InputError:
    return InputError(Text("this block is never closed"), Text("write {choices}", choices=end), Place(file, line))


def _environments(text: str, file: str) -> Iterator[_Embedded]:
    for found in _IN_LATEX.finditer(text):
        if found["open"]:
            line = len(_LINE.findall(text, 0, found.end("open")))
            if found["source"] is None or found["open"] in found["source"]:
                raise _never_closed(file, line, r"\end{bayes}")
            yield _Embedded(found.start(), found.end(), found["source"], line)


def _fenced_blocks(text: str, file: str) -> Iterator[_Embedded]:
    """Also in a list or a quotation, but not in a comment or in other code."""
    lines = enumerate(_LINE.finditer(text, text.startswith("\ufeff")), 1)
    is_in_list = is_in_comment = False
    for number, line in lines:
        opening = None if is_in_comment else _FENCE.match(line[0])
        if line[0].strip() and not line[0].startswith((" ", "\t")):
            is_in_list = False
        is_in_list = is_in_list or bool(_ITEM.match(line[0]))
        if not opening or (opening["margin"].expandtabs(4).startswith("    ") and not is_in_list):
            is_in_comment = (is_in_comment or line[0].lstrip().startswith("<!--")) and "-->" not in line[0]
            continue
        margin, fence = re.sub(r"[^\s>]", " ", opening["margin"]), opening["fence"]
        is_bayes, inside = _IS_BAYES.match(opening["info"]), list[str]()
        for _, other in lines:
            if re.fullmatch(rf"[ \t>]*{fence}{fence[0]}*\s*", other[0]):
                if is_bayes:
                    yield _Embedded(line.start(), other.end(), "".join(inside), number + 1, opening["margin"], margin)
                break
            inside.append(other[0].removeprefix(margin if other[0].startswith(margin) else margin.rstrip()))
        else:
            if is_bayes:
                raise _never_closed(file, number, fence)


def _set_apart(working: str, place: _Embedded, text: str) -> str:
    """A fence may touch a paragraph, but the working would become part of it."""
    above = text[max(0, place.start - 200) : place.start].lstrip("\ufeff").splitlines()[-1:]
    below = text[place.end : place.end + 200].splitlines()[:1]
    lines = working.splitlines()
    if "".join(above).strip(" \t>") and place.first == place.margin:
        lines.insert(0, "")
    if "".join(below).strip(" \t>"):
        lines.append("")
    margins = [place.first, *[place.margin] * len(lines)]
    return "".join((margin + line).rstrip() + "\n" for margin, line in zip(margins, lines, strict=False))
