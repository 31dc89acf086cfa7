"""PDF, and the picture of a figure, both set by Typst."""

import re
from functools import cache
from typing import Any

import typst

from ...language import InputError, Text
from ...language.characters import CHINESE
from ..formulas.notation import Notation
from ..pages.model import Document, Drawing
from . import typst as source

PIXELS_PER_INCH = 300


def write(document: Document) -> bytes:
    return _set(source.write(document))[1]


def png(drawing: Drawing, notation: Notation) -> bytes:
    compiler, _ = _set(text := source.figure(drawing, notation))
    return compiler.compile(text.encode("utf-8", "replace"), format="png", ppi=PIXELS_PER_INCH)


@cache
def _compiler(has_system_fonts: bool) -> Any:
    return typst.Compiler(ignore_system_fonts=not has_system_fonts)


def _set(text: str) -> tuple[Any, bytes]:
    """The compiler that has all its characters, and the PDF/A. In any other output a missing character is silent.

    Looking through the system's fonts takes longer than setting a page, so Typst's own come first.
    """
    for has_system_fonts in (True,) if re.search(CHINESE, text) else (False, True):
        try:
            compiler = _compiler(has_system_fonts)
            return compiler, compiler.compile(text.encode("utf-8", "replace"), format="pdf", pdf_standards="a-2b")
        except typst.TypstError as error:
            if not (missing := re.search(r'the text `?"(.*?)"`? could not be displayed', error.message)):
                raise
    assert missing
    character = re.sub(r"\\u\{(\w+)\}", lambda code: f"U+{code[1].upper()}", missing[1])
    hint = Text(
        "install a font that has it, such as one of the Noto fonts; on Debian or Ubuntu: {command}",
        command="sudo apt install fonts-noto-cjk fonts-noto-core fonts-noto-color-emoji",
    )
    raise InputError(Text("no font on this computer has the character {character}", character=character), hint)
