"""Finds the chains of working in a student's file, among its prose and across its lines."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from unicodedata import numeric

from ..syntax.line import Line
from .prose import Piece, Sentence, rewritten, starts_a_chain

NUMBER_WORDS = re.compile(r"(?i:\b(?:half|thirds?|quarters?|fifths?|sixths?|tenths?|hundred|thousand)\b)|分之|一半")
_STARTS_WITH_SIGN = re.compile(r"\s*[-+*/×·÷=≈]")
_BULLET = re.compile(r"\s*[-*+·]\s+")
_CLAUSE = re.compile(r"\s*\([0-9./% ]+\)|\s*[,;.:]\s*\.?[0-9]|[^,;.:。(#]*")
_RUN_TOGETHER = re.compile(r"[=≈]\s*[0-9./%]+(\s+)(?=[Pp]r?\s*\()")


@dataclass(eq=False)
class Draft:
    """A chain that is not yet parsed. Each of its lines is blank but for the chain's own text."""

    label: str | None  # of the part that it stands under
    start: Line
    steps: list[Line] = field(default_factory=list)  # each starts with a relation sign
    is_doubtful: bool = False  # something beside it may belong to it, or something in it may not

    @property
    def lines(self) -> list[Line]:
        return [self.start, *self.steps]

    @property
    def text(self) -> str:
        return " ".join(line.text.strip() for line in self.lines).strip()

    def extend(self, text: str) -> None:
        longer = self.lines[-1]._replace(text=f"{self.lines[-1].text} {text}")
        self.start, *self.steps = *self.lines[:-1], longer


class Drafts:
    """`chains` have a relation sign. `prose` has all else but the labels, by the number of its line."""

    def __init__(self, lines: Sequence[Line], labels: Collection[str], names: Collection[str]) -> None:
        self.labels, self.names = labels, names
        self.prose: dict[int, str] = {}
        self._label: str | None = None
        self._worded: set[int] = set()  # the numbers of the lines with words
        self._found: list[Draft] = []
        self._above: Draft | None = None  # the one that the line above ends with
        texts = [(line, text) for line in lines if (text := rewritten(line.folded)).strip()]
        for at, (line, text) in enumerate(texts):
            goes_on = at + 1 < len(texts) and bool(_STARTS_WITH_SIGN.match(texts[at + 1][1]))
            self._take(line._replace(text=text, folder=None), goes_on)
        self.chains = []
        for draft in self._found:
            # Nothing follows the sign in `P(A) = ?`.
            draft.steps = [line._replace(text=text) for line in draft.steps if (text := line.text.rstrip("=≈ "))]
            if draft.steps or "=" in draft.start.text:
                self.chains.append(draft)
                continue
            self._note(draft.start, draft.text)
            if self.chains and self._follows(draft, self.chains[-1]):
                self.chains[-1].is_doubtful = True

    def _follows(self, expression: Draft, chain: Draft) -> bool:
        """With no word between, as the foot of a fraction does that is typed over three lines."""
        last, number = chain.lines[-1].number, expression.start.number
        return last < number <= last + 2 and not any(at in self._worded for at in range(last + 1, number + 1))

    def _note(self, line: Line, words: str) -> None:
        self.prose[line.number] = f"{self.prose.get(line.number, '')} {words}"

    def _take(self, line: Line, goes_on: bool) -> None:
        if (bullet := _BULLET.match(line.text)) and self._is_bullet(line.text[bullet.end() :]):
            line = line._replace(text=" " * bullet.end() + line.text[bullet.end() :])
        pieces = list(Sentence(line.text, self.names, goes_on))
        above, self._above = self._above, None
        has_words = False
        for is_maths, group in groupby(_split(pieces, line.text), lambda piece: piece.is_maths):
            run = list(group)
            if is_maths:
                draft = self._add(line, run, above, has_words)
                clause = _CLAUSE.match(line.text, run[-1].end)
                draft.is_doubtful |= bool(clause and (re.search("[0-9!]", clause[0]) or NUMBER_WORDS.search(clause[0])))
                is_alone = draft.steps or not has_words or any(piece.kind == "call" for piece in run)
                self._above = draft if is_alone and not line.text[run[-1].end :].partition("#")[0].strip() else None
                above, has_words = None, not draft.steps
                continue
            for piece in run:
                if piece.kind == "label":
                    self._label, above = self._part(piece.text), None
                else:
                    has_words |= piece.kind == "word"
            if any(piece.kind == "word" for piece in run):
                above = None
                self._worded.add(line.number)
                self._note(line, " ".join(piece.text for piece in run if piece.kind == "word"))
        if comment := line.text.partition("#")[2]:
            self._note(line, comment)

    def _is_bullet(self, rest: str) -> bool:
        """`- P(B) = 0.3` goes on from `P(A or B)` or `= 1`, but not from a finished chain."""
        if self._above is None:
            return True
        is_finished = re.search(r"[=≈]\s*(?!1\s*$)[0-9./%…]+\s*$", self._above.text)
        return bool(is_finished) and not re.match(r"[0-9.(]", rest)

    def _part(self, typed: str) -> str | None:
        """A label that is no part of the problem leaves what follows under none."""
        if len(typed) == 1 and typed.isnumeric() and typed not in self.labels:
            typed = str(int(numeric(typed)))
        same = (label for label in self.labels if label.casefold() == typed.casefold())
        return typed if typed in self.labels else next(same, None)

    def _add(self, line: Line, run: Sequence[Piece], above: Draft | None, has_words: bool) -> Draft:
        """Start a chain with this run of mathematics, or go on with one."""
        end = run[-1].end
        sign = next((piece.start for piece in run if piece.kind == "relation"), end)
        start = line._replace(text=" " * run[0].start + line.text[run[0].start : sign])
        waits = above is not None and above.text.endswith(tuple("=≈+-*/×·÷"))
        is_new = above is not None and above.text.endswith(("=", "≈")) and starts_a_chain(line.text[run[0].start :])
        draft = above if (waits and not is_new) or run[0].kind in ("relation", "operator") else None
        if draft is None and run[0].kind == "relation" and not has_words:
            draft = next((each for each in reversed(self._found) if each.steps), None)
        if draft is None or draft.label != self._label:
            self._found.append(draft := Draft(self._label, start))
        elif start.text.strip():
            draft.extend(start.text.strip())
        if sign < end:
            draft.steps.append(line._replace(text=" " * sign + line.text[sign:end]))
        draft.is_doubtful |= any(_joins(line.text, sign, end))
        return draft


def _joins(text: str, start: int, end: int) -> list[re.Match[str]]:
    """The spaces in `= 0.3 P(B) = 0.4`, which may be a product or the gap between two chains."""
    return [found for found in _RUN_TOGETHER.finditer(text, start, end) if starts_a_chain(text[found.end() :])]


def _split(pieces: list[Piece], text: str) -> list[Piece]:
    """A wide gap is no product."""
    gaps = [Piece("stop", *found.span(1), " ") for found in _joins(text, 0, len(text)) if len(found[1]) > 1]
    return sorted([*pieces, *gaps], key=lambda piece: piece.start)
