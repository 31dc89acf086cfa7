"""PDF, through the user's TeX."""

import re
import shutil
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from ...language import InputError, Text
from ..pages.model import Document
from . import latex
from .preamble import needs_xelatex

LONGEST_RUN = 600  # seconds
_BASE = "texlive-latex-recommended texlive-pictures lmodern"
_UNICODE = "texlive-xetex texlive-lang-chinese fonts-noto-cjk fonts-dejavu-core"


def write(document: Document) -> bytes:
    source = latex.write(document._replace(options=replace(document.options, fragment=False)))
    engines = ["xelatex"] if needs_xelatex(source) else ["pdflatex", "xelatex"]
    packages = f"{_BASE} {_UNICODE}" if needs_xelatex(source) else _BASE
    hint = Text(
        "install TeX Live, MacTeX or MiKTeX; on Debian or Ubuntu: {command}", command=f"sudo apt install {packages}"
    )
    program = next(filter(None, map(shutil.which, engines)), None)
    if program is None:
        raise InputError(Text("a PDF needs the program {program}, which was not found", program=engines[0]), hint)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "notes.tex").write_text(source, encoding="utf-8")
        command = [program, "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "notes.tex"]
        try:
            run = subprocess.run(
                command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=LONGEST_RUN
            )
        except subprocess.TimeoutExpired:
            raise InputError(Text("TeX was stopped after {seconds} s", seconds=LONGEST_RUN), _WRITE_LATEX) from None
        if run.returncode or not (folder / "notes.pdf").exists():
            raise _failure((run.stdout + run.stderr).decode("utf-8", "replace"), hint)
        return (folder / "notes.pdf").read_bytes()


_WRITE_LATEX = Text("write LaTeX with -o notes.tex, and compile that yourself")


def _failure(log: str, install: Text) -> InputError:
    if found := re.search(r"File [`']([^']+)' not found", log):
        return InputError(Text("TeX lacks the file {name}", name=found[1]), install)
    if found := re.search(r"Missing character: There is no (\S+)|Unicode character (\S+)", log):
        hint = Text(
            "for Chinese, Greek or Cyrillic, install fonts (on Debian or Ubuntu: {command}); otherwise write HTML",
            command="sudo apt install fonts-noto-cjk fonts-dejavu-core",
        )
        return InputError(Text("TeX has no font with the character {character}", character=found[1] or found[2]), hint)
    if found := re.search(r'The font "([^"]+)" cannot be|Font \S+=(\S+) .*not loadable', log):
        return InputError(Text("TeX lacks the font {name}", name=found[1] or found[2]), install)
    found = re.search(r"^! (.*)", log, re.MULTILINE)
    return InputError(Text("TeX stopped: {message}", message=found[1] if found else log.strip()[-200:]), _WRITE_LATEX)
