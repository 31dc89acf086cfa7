"""Moodle XML. Its formulas are LaTeX, for the MathJax that Moodle ships with."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...language import InputError, Text
from ...language.characters import for_xml
from ...language.maths import Maths, as_text
from ..formulas.notation import Notation
from ..pages.model import Block, Document, Formulas, Heading, QuizQuestion
from ..pages.options import Options
from . import html, markdown
from .display import displays

PAGE_EMS = 36
# MathJax would read these as the start of a formula, and Moodle puts the answer's box at a run of underscores.
_ACTIVE = re.compile(r"[\\$]|_(?=_)")
_LATEX = markdown.NotebookLatex()


def write(document: Document) -> str:
    quiz, category = Element("quiz"), ""
    for question, notation in document.with_notation():
        if not isinstance(question, QuizQuestion):
            raise InputError(Text("only a worksheet can be a Moodle quiz"), Text("use the command worksheet"))
        # One slash parts two names, and two stand for one.
        path = " / ".join(notation.plain(name).replace("/", "//") for name in question.category)
        if path != category:
            _text(SubElement(SubElement(quiz, "question", type="category"), "category"), category := path)
        quiz.append(_question(question, notation, document.options))
    indent(quiz)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(quiz, "unicode")}\n'


def _text(parent: Element, text: str) -> None:
    SubElement(parent, "text").text = for_xml(text)


def _question(question: QuizQuestion, notation: Notation, options: Options) -> Element:
    def add_page(parent: Element, tag: str, blocks: Sequence[Block]) -> None:
        chunks = (_Writer(own).block(block) for block, own in Document(blocks, options).with_notation())
        _text(SubElement(parent, tag, format="html"), "\n".join(chunk for each in chunks for chunk in each))

    element = Element("question", type="numerical" if question.responses else "essay")
    _text(SubElement(element, "name"), notation.plain(question.name))
    add_page(element, "questiontext", question.problem)
    add_page(element, "generalfeedback", question.solution)
    SubElement(element, "defaultgrade").text = f"{float(question.marks):.7f}"
    for response in question.responses:
        answer = SubElement(element, "answer", fraction="100" if response.is_right else "0")
        _text(answer, response.value)
        add_page(answer, "feedback", [response.feedback])
        SubElement(answer, "tolerance").text = response.tolerance
    if not question.responses:
        add_page(element, "graderinfo", question.solution)
    return element


class _Writer(html.Writer):
    table_tag = '<table class="table table-bordered table-sm" style="width:auto">'

    def block(self, block: Block) -> Iterator[str]:
        if isinstance(block, Heading):
            yield f"<p><strong>{self.inline(block.text)}</strong></p>"
        elif isinstance(block, Formulas):
            for display in displays(block, PAGE_EMS, self.notation):
                yield rf"<p>\({escape(markdown.aligned(display, self.notation, _LATEX), quote=False)}\)</p>"
        else:
            yield from super().block(block)

    def piece(self, piece: str | Maths, is_display: bool) -> str:
        (piece,) = as_text([piece])
        if isinstance(piece, str):
            return _ACTIVE.sub(r"<span>\g<0></span>", escape(piece, quote=False))
        return rf"\({escape(_LATEX.show(piece), quote=False)}\)"
