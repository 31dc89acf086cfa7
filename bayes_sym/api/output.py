"""Printing, for everything that can be shown as a document."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from ..printing import writers
from ..printing.pages.model import Document
from ..printing.pages.options import Options
from .collector import collecting_seldom


class Printable:
    """The options of every method are those of the command line: `lang`, `detail`, `digits` and `fragment`."""

    inputs: Sequence[Path] = ()  # the files that it was made from, which `save` does not overwrite

    def document(self, options: Options) -> Document:
        raise NotImplementedError

    def document_in(self, format_: str, options: Options) -> Document:
        return self.document(options)

    @collecting_seldom()
    def render(self, format: str = "text", **options: Any) -> str:
        return writers.write(self.document_in(format, Options(**options)), format)

    def to_text(self, **options: Any) -> str:
        return self.render("text", **options)

    def to_latex(self, **options: Any) -> str:
        return self.render("latex", **options)

    def to_markdown(self, **options: Any) -> str:
        return self.render("markdown", **options)

    def to_html(self, **options: Any) -> str:
        return self.render("html", **options)

    def save(self, path: str | PathLike[str], format: str | None = None, **options: Any) -> None:
        """Write a file, by default in the format that its ending names, such as .pdf, .docx or .tex."""
        from .saving import document_files, format_of, save

        format = format or format_of(Path(path))
        save(document_files(self.document_in(format, Options(**options)), Path(path), format), self.inputs)

    def view(self, **options: Any) -> "Printable":
        """The same, to print or display with other options."""
        return View(self.document(Options(**options)), self.inputs)

    def __str__(self) -> str:
        return self.to_text().rstrip("\n")

    __repr__ = __str__

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_markdown_(self) -> str:
        from ..printing.writers.jupyter import as_markdown

        return as_markdown(self.document(Options()))

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from ..printing.writers.jupyter import outputs

        for bundle in outputs(self.document(Options())):
            display(bundle, raw=True)


class View(Printable):
    """A document whose options are settled."""

    def __init__(self, document: Document, inputs: Sequence[Path]) -> None:
        self._document, self.inputs = document, inputs

    def document(self, options: Options) -> Document:
        return self._document
