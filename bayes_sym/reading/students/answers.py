"""A student's answer file. Its working and its `let` lines count. It states no fact, and opens no other file."""

import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import cast
from unicodedata import numeric

from ...clock import tick
from ...language import InputError, Text
from ...problem.sheet import Part
from ...terms.arithmetic import Quantity
from ...verdict.tasks import Ask, Check, Task
from ..names.scope import Scope
from ..names.stated import require_stated
from ..sheet import fill_part
from ..statements import Reader
from ..statements.declarations import LetReader
from ..statements.tasks import CheckReader
from ..syntax.line import Line, placed
from .drafts import Draft, Drafts

NAME_IT = Text("add the line variant 7, with the number on the sheet")
_LET = re.compile(r"(?:\blet\s+|(?<!\w)[令设记]\s*)(?=(?:\w+|\"[^\"]*\")\s*=)", re.IGNORECASE)
_NEXT_NAME = re.compile(r"[,;]\s*(?=\w+\s*=(?!\s*[0-9]))")
_CHECK = re.compile(r"^\s*(?:check|检查|验算)\s*[:：]", re.IGNORECASE)
_NOT_TEXT = re.compile(r"\A(?:\{\\rtf|%PDF|<!DOCTYPE|<\?xml|<html)|[\x00-\x08]", re.IGNORECASE)
_VARIANT = re.compile(
    r"\b(?:variant|version)\s*(?:no\.?|number)?[\s:#]*([0-9]{1,30})\b|第\s*(\w{1,30}?)\s*套|^\s*variant[\s:]+(\w+)\s*$",
    re.IGNORECASE,
)


def variant_in(lines: Sequence[Line]) -> tuple[int, Line] | None:
    """The number in `variant 7` or `第 7 套`, which may stand in a heading that was copied from the sheet."""
    found: tuple[int, Line] | None = None
    for line in lines:
        for match in _VARIANT.finditer(line.folded):
            text = match[match.lastindex or 0]
            if len(text) > 30 or not (text.isdecimal() or (len(text) == 1 and text in "一二三四五六七八九十")):
                raise line.error(Text("there is no variant {number}", number=text), NAME_IT, match.start())
            number = int(text) if text.isdecimal() else int(numeric(text))
            if found and found[0] != number:
                raise line.error(Text("line {line} names another variant", line=found[1].number), offset=match.start())
            found = number, line
    return found


class Answers:
    """The chains of one file. A chain's names mean what they do in the teacher's part that it is read in."""

    def __init__(self, lines: Sequence[Line], parts: Sequence[Part]) -> None:
        for line in lines:
            if _NOT_TEXT.search(line.text):
                raise line.error(Text("this file is not plain text"), Text("save it as a .txt file"))
        self._lets: list[LetReader] = []
        plain, defining = list[Line](), dict[int, str]()
        for line in lines:
            text = _CHECK.sub(lambda word: " " * len(word[0]), line.text)
            if (found := _LET.search(line.folded)) and (lets := _lets(line, found.end())):
                self._lets += lets
                text, defining[line.number] = text[: found.start()], text[found.end() :]
            plain.append(line._replace(text=text))
        names = {let.name.text for let in self._lets}
        names.update(name for part in parts for name in (*part.scope.parameter_names, *part.scope.definitions))
        drafts = Drafts(plain, [part.label for part in parts if part.label is not None], names)
        self.chains, self.prose = drafts.chains, drafts.prose | defining
        self._scopes: dict[str | None, Scope] = {}
        self._read: dict[tuple[str | None, tuple[Line, ...]], Check | InputError] = {}

    def working(self, chain: Draft, part: Part) -> Check:
        return self._check(chain.lines, part)

    def start(self, chain: Draft, part: Part) -> Quantity | None:
        """What the chain works out, if that can be told. The rest of it need not be readable."""
        for lines in (chain.lines, [chain.start, chain.start._replace(text="= 0")]):
            with suppress(InputError):
                return self._check(lines, part).start
        return None

    def working_for(self, quantity: Quantity, chain: Draft, part: Part) -> Check:
        """`P = 3/10` or `0.3 × 0.4 = 0.12`, as if it started with this quantity."""
        is_numeric = re.match(r"\s*[0-9.(\\]", chain.start.text)
        first = [chain.start._replace(text="= " + chain.start.text)] if is_numeric else []
        return self._check([chain.start._replace(text="0"), *first, *chain.steps], part)._replace(start=quantity)

    def _check(self, lines: Sequence[Line], part: Part) -> Check:
        tick()
        if (key := (part.label, tuple(lines))) not in self._read:
            try:
                with placed(lines[0]):
                    self._read[key] = self._resolved(CheckReader(lines[0], 0, deque(lines[1:])), part)
            except InputError as error:
                self._read[key] = error
        if isinstance(found := self._read[key], InputError):
            raise found
        return found

    def _resolved(self, reader: CheckReader, part: Part) -> Check:
        (task,) = _read_in(self._scope(part), reader).tasks
        # A name of the student's own would be a new event, about which nothing follows.
        for term in (working := cast(Check, task.question)).terms:
            require_stated(Task(Ask(cast(Quantity, term)), place=task.place), part.scope)
        return working

    def _scope(self, part: Part) -> Scope:
        """With each of the student's new names that has a meaning there."""
        if part.label not in self._scopes:
            scope = part.scope
            for let in self._lets:
                if let.name.text not in (*scope.names, *scope.constants):
                    with suppress(InputError):
                        scope = _read_in(scope, let).scope
            self._scopes[part.label] = scope
        return self._scopes[part.label]


def _lets(line: Line, start: int) -> list[LetReader]:
    """The names in `let A = rain, B = late`. None, if the rest of the line has anything else, such as working."""
    text = line.folded.rstrip(" .。,;")
    cuts = list(_NEXT_NAME.finditer(text, start))
    spans = zip([start, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)], strict=True)
    with suppress(InputError):
        lets = [LetReader(line._replace(text=line.text[:end], folder=None), begin, deque()) for begin, end in spans]
        if not re.search(r"P\s*\(.*=", text[start:]):
            return lets
    return []


def _read_in(outer: Scope, reader: Reader) -> Part:
    scope, part = outer.child(), Part()
    reader.mention(scope)
    fill_part(part, [reader], scope)
    return part
