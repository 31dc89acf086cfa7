"""One writer for each format, named after it, with a `write(document)`. Each is imported only when it is asked for."""

from importlib import import_module

from ..pages.model import Document
from ..pages.options import require_choice

# Each format, and the endings that stand for it. JSON is written from results, and not from a document.
FORMATS = {
    "text": ".txt .text .out .log",
    "markdown": ".md .markdown",
    "latex": ".tex",
    "html": ".html .htm",
    "pdf": ".pdf",
    "typst": ".typ",
    "docx": ".docx",
    "slides": "",
    "moodle": ".xml",
    "json": ".json .jsonl",
}
BINARY = ("pdf", "docx")
FEEDBACK_FORMATS = [name for name in FORMATS if name not in ("slides", "moodle", "json")]
ENDINGS = {ending: name for name, endings in FORMATS.items() for ending in endings.split()}


def write(document: Document, format_: str) -> str:
    require_choice("format", format_, [name for name in FORMATS if name not in (*BINARY, "json")])
    return import_module(f".{format_}", __package__).write(document)


def encoded(document: Document, format_: str) -> bytes:
    if format_ in BINARY:
        return import_module(f".{format_}", __package__).write(document)
    return write(document, format_).encode("utf-8", "replace")
