"""One writer for each format. Each is imported only when it is asked for."""

from importlib import import_module

from ..pages.model import Document, require_choice

TEXT_FORMATS = ("text", "markdown", "latex", "html")
FORMATS = (*TEXT_FORMATS, "pdf", "json")
ENDINGS = {".md": "markdown", ".markdown": "markdown", ".tex": "latex", ".html": "html", ".htm": "html"}
ENDINGS |= {".pdf": "pdf", ".json": "json", ".jsonl": "json"} | dict.fromkeys([".txt", ".text", ".out", ".log"], "text")


def write(document: Document, format_: str) -> str:
    require_choice("format", format_, TEXT_FORMATS)
    return import_module(f".{format_}", __package__).write(document)
