"""Standard output and standard error, whatever is at their other end."""

import codecs
import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TextIO, TypeVar

from ..language import InputError, Text
from ..language.characters import for_a_terminal
from ..language.errors import system_reason

T = TypeVar("T")
_STAND_INS = {
    "×": "*",
    "≈": "~=",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "∩": "&",
    "∪": "or",
    "¬": "~",
    "Σ": "sum",
    "…": "...",
}
_STAND_INS |= {"Ω": "Omega", "∅": "{}", "−": "-", "∞": "oo", "ᶜ": "^c", "\u0304": "'", "→": "->", "∈": "in", "ε": "eps"}
_STAND_INS |= {"├": "+", "└": "`", "│": "|", "─": "-", "●": "*", "○": "o", "·": "."}
_STAND_INS |= {"■": "#", "█": "#", "□": "o", "▲": "^", "◆": "+"}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    return _STAND_INS.get(character) or character.encode("ascii", "backslashreplace").decode(), error.start + 1


codecs.register_error("bayes_sym", _stand_in)


def _for_console(text: str, stream: TextIO) -> str:
    encoding = stream.encoding or "utf-8"
    return text.encode(encoding, "bayes_sym").decode(encoding)


def say(output: str | bytes) -> None:
    """Text is for people, in the console's encoding. Bytes are a file's, and go out as they are."""
    if sys.stdout is None:
        return
    try:
        if isinstance(output, str):
            sys.stdout.write(_for_console(output, sys.stdout))
        else:
            sys.stdout.buffer.write(output)
        sys.stdout.flush()
    except OSError as error:
        # Python would try the same write again as it exits, and print that failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise
        raise InputError(Text("the output cannot be written: {why}", why=system_reason(error))) from None


def warn(message: str) -> None:
    """A message may quote a student's file."""
    if sys.stderr is not None:
        with suppress(OSError):
            print(_for_console(for_a_terminal(message), sys.stderr), file=sys.stderr)


def is_standard_input(path: Path) -> bool:
    with suppress(OSError, ValueError):
        return sys.stdin is not None and os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat())
    return False


def progress(total: int) -> Callable[[Iterable[T]], Iterable[T]]:
    """A bar on a terminal, once a run has taken a second."""

    def shown(items: Iterable[T]) -> Any:
        if not (sys.stderr and sys.stderr.isatty()):
            return items
        from tqdm import tqdm

        return tqdm(items, total=total, delay=1, leave=False, unit="")

    return shown
