"""Writes a file whole or not at all, and never over an input."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from os.path import exists
from pathlib import Path

from ..language import InputError, Place, Text
from ..language.errors import cannot_write
from ..printing import writers
from ..printing.pages.model import Document

_TASK = re.compile(r"[=＝] *[?？] *(?:\r?$|by |#)|^(?:check|prove|derive|update):", re.MULTILINE)
USUAL_ENDINGS = (".pdf", ".docx", ".html", ".tex", ".typ", ".md", ".txt", ".json")


def ending_of(path: Path) -> str:
    """`notes.2024` and `quiz.v2` have none."""
    ending = path.suffix.lower()
    return "" if re.fullmatch(r"\.v?[0-9]+", ending) else ending


def format_of(path: Path | None, otherwise: str | None = None) -> str:
    """The format that the ending names. Plain text in `x.pptx` would only look like a broken file."""
    ending = ending_of(path) if path else ""
    if ending in writers.ENDINGS:
        return writers.ENDINGS[ending]
    if ending and not otherwise:
        hint = Text("the endings are {endings}; for any other, name the format", endings=" ".join(USUAL_ENDINGS))
        raise InputError(Text("{ending} files cannot be written", ending=ending), hint, Place(str(path)))
    return otherwise or "text"


def require_ending(path: Path, ending: str, *others: str) -> None:
    """For an output that has one format."""
    if ending_of(path) not in (ending, *others, ".txt", ""):
        hint = Text("give it the ending {ending}", ending=ending)
        raise InputError(Text("{ending} files cannot be written", ending=path.suffix), hint, Place(str(path)))


class Figures:
    """GitHub shows no picture that is inside a Markdown file, so each figure gets a file beside it."""

    def __init__(self, page: Path) -> None:
        self.page, self.files = page, dict[Path, bytes]()

    def __call__(self, svg: str) -> str:
        """Takes a figure, and gives its address."""
        from urllib.parse import quote

        from ..printing.writers.svg import OPENING

        path = self.page.with_name(f"{self.page.stem}-figure-{len(self.files) + 1}.svg")
        refuse_foreign(path, OPENING.encode())
        self.files[path] = svg.encode()
        return quote(path.name)


def document_files(document: Document, path: Path, format_: str) -> dict[Path, bytes]:
    if format_ == "slides" and ending_of(path) == ".pdf":
        hint = Text("give it the ending {ending}", ending=".tex")
        raise InputError(Text("slides are a LaTeX document, for your TeX to set"), hint, Place(str(path)))
    if format_ != "markdown":
        return {path: writers.encoded(document, format_)}
    from ..printing.writers.markdown import write

    content = write(document, figures := Figures(path)).encode("utf-8", "replace")
    return {**figures.files, path: content}


def refuse_inputs(paths: Iterable[Path], inputs: Iterable[Path]) -> None:
    listed = list(inputs)
    for path in paths:
        if _is_input(path, listed):
            cause = Text("this is an input file, so it is not overwritten")
            raise InputError(cause, Text("give the output another name"), Place(str(path)))


def _is_input(path: Path, inputs: Sequence[Path]) -> bool:
    with suppress(OSError):
        if not path.is_file():
            return False
        if ".bayes" in (path.suffix.lower(), path.resolve().suffix.lower()):
            return True
        if any(exists(other) and path.samefile(other) for other in inputs):
            return True
        # A shell turns `-o *.txt` into the first problem as the output, and the rest as the inputs.
        if any(other.suffix == path.suffix for other in inputs) and path.suffix.lower() != ".csv":
            with path.open("rb") as file:
                return bool(_TASK.search(file.read(100_000).decode(errors="replace")))
    return False


def refuse_foreign(path: Path, opening: bytes) -> None:
    """Where the user may not have meant this file, it is replaced only if it starts as an earlier output does."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(len(opening) + len(BOM_UTF8)).removeprefix(BOM_UTF8)
            if start and not start.startswith(opening):
                cause = Text("bayes-sym did not write this file, so it is not overwritten")
                raise InputError(cause, Text("give the output another name"), Place(str(path)))


def save(files: Mapping[Path, bytes], inputs: Iterable[Path]) -> None:
    """Every file is written out beside its place before any takes that place."""
    refuse_inputs(files, inputs)
    staged: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # a device or a pipe
            else:
                _stage(path.resolve(), content, staged)
        for path, temporary in staged.items():
            temporary.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from None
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
