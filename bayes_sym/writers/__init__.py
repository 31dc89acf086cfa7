"""One writer for each format. Each is imported only when it is asked for."""

from importlib import import_module

from ..document.model import Document

FORMATS = ("text", "latex", "json")


def write(document: Document, format_: str) -> str:
    return import_module(f".{format_}", __package__).write(document)
