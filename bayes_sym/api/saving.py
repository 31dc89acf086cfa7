"""Writes a file whole or not at all, and never over an input."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from .. import writers
from ..document.model import Document
from ..language import InputError, Place, Text
from ..language.errors import system_reason


def format_of(path: Path | None) -> str:
    return writers.ENDINGS.get(path.suffix.lower(), "text") if path else "text"


def encoded(document: Document, format_: str) -> bytes:
    if format_ == "pdf":
        from ..writers.pdf import write

        return write(document)
    return writers.write(document, format_).encode("utf-8", "replace")


def document_files(document: Document, path: Path, format_: str) -> dict[Path, bytes]:
    """GitHub shows no picture that is inside a Markdown file, so each figure gets a file beside it."""
    if format_ != "markdown":
        return {path: encoded(document, format_)}
    from urllib.parse import quote

    from ..writers.markdown import write

    files: dict[Path, bytes] = {}

    def image(svg: str) -> str:
        name = f"{path.stem}-figure-{len(files) + 1}.svg"
        files[path.with_name(name)] = svg.encode()
        return quote(name)

    content = write(document, image).encode("utf-8", "replace")
    return {**files, path: content}


def save_document(document: Document, path: Path, format_: str, inputs: Iterable[Path]) -> None:
    save(document_files(document, path, format_), inputs)


def refuse_inputs(paths: Iterable[Path], inputs: Iterable[Path]) -> None:
    listed = list(inputs)
    for path in paths:
        is_problem = path.suffix.lower() == ".bayes" and path.exists()
        if is_problem or (path.is_file() and any(other.exists() and path.samefile(other) for other in listed)):
            cause = Text("this is an input file, so it is not overwritten")
            raise InputError(cause, Text("give the output another name"), Place(str(path)))


def save(files: Mapping[Path, bytes], inputs: Iterable[Path]) -> None:
    """Every file is written out beside its place before any takes that place."""
    staged: dict[Path, Path] = {}
    path = Path()
    try:
        for path in files:
            refuse_inputs([path], inputs := list(inputs))
        for path, content in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # a device or a pipe
            else:
                _stage(path.resolve(), content, staged)
        for path, temporary in staged.items():
            temporary.replace(path)
    except OSError as error:
        cause = Text("this file cannot be written: {why}", why=system_reason(error))
        raise InputError(cause, place=Place(str(path))) from None
    finally:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink()


def _stage(target: Path, content: bytes, staged: dict[Path, Path]) -> None:
    if target.exists():
        target.open("ab").close()  # renaming would replace even a read-only file
    temporary = staged[target] = target.with_name(f".bayes-sym-{os.urandom(6).hex()}.tmp")
    with temporary.open("xb") as file:
        if target.exists():
            temporary.chmod(target.stat().st_mode & 0o777)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
