"""Printing, for everything that can be shown as a document."""

from typing import Any

from .. import writers
from ..document.model import Document, Options


class Printable:
    def document(self, options: Options) -> Document:
        raise NotImplementedError

    def render(self, format: str = "text", **options: Any) -> str:
        """The options are those of the command line: `lang`, `detail`, `digits` and `fragment`."""
        return writers.write(self.document(Options(**options)), format)

    def to_text(self, **options: Any) -> str:
        return self.render("text", **options)

    def to_latex(self, **options: Any) -> str:
        return self.render("latex", **options)

    def __str__(self) -> str:
        return self.to_text().rstrip("\n")

    __repr__ = __str__
