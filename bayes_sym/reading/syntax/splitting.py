"""A line cut into its statements: after a label, at `;` and `。`, and at a comma between two equations.

A line is cut only when its turn comes, so the rows under a table reach the table's reader as they were typed.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...language import Text
from .keywords import CLAUSES, PREDICATES
from .line import Line
from .openings import Vocabulary, label_end, opening
from .tokens import without_delimiters

LABEL = "label"  # stands for the keyword of a piece that is a part's label
PROSE = ("title", "note", "story", "ask", "where")  # what follows one of these is never cut
PATHS = ("table", "records", "network")  # a path may have a semicolon in it, before its ending

# As most lines are.
_IS_PLAIN = re.compile(
    r'\s*(?:P\([^()"#]*\)\s*=(?:(?!and|[Ff]ind)[\w\s./%?()*+|^-])*|[A-Z][a-z]* in \{[\w ,.]*\}|#.*)?', re.ASCII
)
_MEASURE = r"\s*\$?(?:[Pp]r?|odds|几率|E|D|Var|SD|Cov)[({]"
_RUNS_OVER = r"(?=[^\W\d]\w{0,40}?\s*(?:\bin\b|∈|\\in\b|属于|=\s*[-0-9{]))"
# Before the letters of a fact for each value: `for k in {1..4}`, or a textbook's `, k = 1, 2, 3`.
FOR = (
    rf"(?:,\s*|(?<![A-Za-z0-9_]))(?i:for\s+(?:(?:each|every|all)\s+)?){_RUNS_OVER}"
    rf"|[,\s]\s*(?:{'|'.join(CLAUSES.spellings['for'])})\s*{_RUNS_OVER}"
    r"|[,(]\s*(?=[a-z]\s*=\s*-?[0-9]+\s*(?:\.\.|,\s+-?[0-9]+[\s).。]*$|,\s*-?[0-9]+\s*,)[^=]*$)"
)
_MARKS = rf"""(?x)
      (?P<rows> {FOR} ) | (?P<named> (?:[~∼]|\\sim\b|服从) (?=\s*\w+\s*[({{]) ) | (?P<bar> \| ) |
      (?P<skip> "[^"]*" | \\[,;] | -> | \.\.+ ) | (?P<open> [(\[{{] ) | (?P<close> [)\]}}] ) | (?P<comment> \# )
    | (?P<stop> ; | (?<![0-9])。 | 。(?![0-9]) | \.(?=\s+[Ff]ind\b) )
    | (?P<comma> ,(?!\s*(?:by\b|利?用)) | (?:\band\b|并?且|和|及) (?={_MEASURE}) (?![^#]*\belse\b) )
    | (?P<less> <=? | ≤ | \\le(?:q|qslant)?\b ) | (?P<more> >=? | ≥ | \\ge(?:q|qslant)?\b )
    | (?P<sign> [=≠∈⊂⊆⇒] | \bin\b | \bimplies\b | \\neq?\b | \\subset | 属于 )
    | (?P<first> \s(?:{CLAUSES.pattern("from", "over")})\s )"""


class _Extent(NamedTuple):
    """A statement past its keyword. `signs` are its relations outside all brackets, and `cut` is what ends it."""

    start: int
    end: int
    signs: list[re.Match[str]]
    cut: str


def split_line(line: Line, vocabulary: Vocabulary) -> list[Line]:
    """Each statement and each label, with its keyword if it has one."""
    if line.keyword is not None or _IS_PLAIN.fullmatch(line.folded):
        return [line]
    return list(_Splitter(line, vocabulary).statements())


class _Splitter:
    def __init__(self, line: Line, vocabulary: Vocabulary) -> None:
        self.line, self.vocabulary, self.text = line, vocabulary, without_delimiters(line.folded)
        self.at = 0
        self.before = ""  # the keyword of the last statement, which the next may stand under
        self.is_labelled = False

    def _next_is(self, pattern: str, at: int) -> bool:
        return bool(re.compile(pattern).match(self.text, at))

    def _piece(self, end: int, keyword: str) -> Line:
        return self.line._replace(
            text=self.line.text[self.at : end], indent=self.line.indent + self.at, keyword=keyword
        )

    def statements(self) -> Iterator[Line]:
        text, last = self.text, None
        while not self._next_is(r"[\s$]*(?:#|$)", self.at):
            if end := label_end(self.line, text, self.at, self.vocabulary):
                yield self._piece(end, LABEL)
                self.at, self.is_labelled, last = end, True, None
                self.before = "find"
                continue
            keyword, start = opening(text, self.at, self.vocabulary)
            if self._only_leads(keyword, start):
                self.at, self.before = start, keyword
                continue
            if keyword in PROSE or (keyword == "part" and self._next_is(r"[^#;]*:", start)):
                yield self._piece(len(text), keyword)
                return
            extent = self._extent(start, keyword)
            keyword = keyword or self._inherited(extent)
            if last and last.cut == ",":
                self._check_shared_bounds(last, extent)
            yield self._piece(extent.end if extent.cut else len(text), keyword)
            if not extent.cut:
                return
            self.at, self.before, last = extent.end + len(extent.cut), keyword, extent

    def _only_leads(self, keyword: str, start: int) -> bool:
        """Whether the word can be left out: `求` before a label, `if` within a part, or `then` before a task."""
        if keyword in ("given", "find"):
            return self._next_is(r"\s*$", start) or bool(label_end(self.line, self.text, start, self.vocabulary))
        if keyword not in ("if", "then"):
            return False
        rest = self.text[start : self._extent(start, "").end]
        is_task = "?" in rest or "__" in rest or opening(self.text, start, self.vocabulary)[0] == "find"
        if self.before in ("if", "then") or not (self.is_labelled if keyword == "if" else is_task):
            word = self.text[self.at : start].strip()
            cause = Text("{word} does not say whether a fact or a claim follows, nor for which tasks", word=word)
            raise self.line.error(cause, Text("leave it out for a fact, or write prove: for a claim"), self.at)
        return True

    def _inherited(self, extent: _Extent) -> str:
        """An expression alone is asked for, after `find` or a label."""
        is_sentence = re.compile(PREDICATES.pattern(*PREDICATES.spellings)).search(self.text, extent.start, extent.end)
        if self.before == "find" and not (extent.signs or is_sentence):
            return "find"
        is_fact = (extent.signs or is_sentence) and "?" not in self.text[extent.start : extent.end]
        if self.before in ("prove", "check") and is_fact and not self._next_is(r"\s*[=<>≈≠≤≥]", extent.start):
            cause = Text("after {keyword}: this could be a fact, or more of the same", keyword=self.before)
            hint = Text("give it its own {keyword}:, or its own line", keyword=self.before)
            raise self._piece(extent.end, "").error(cause, hint)
        return ""

    def _extent(self, start: int, keyword: str) -> _Extent:
        depth, signs = 0, list[re.Match[str]]()
        cuts_at_commas = keyword in ("", "given", "find")
        for mark in re.compile(_MARKS).finditer(self.text, start):
            kind, end = mark.lastgroup, mark.start()
            depth += (kind == "open" or mark[0].startswith("(")) - (kind == "close")
            if kind == "comment":
                return _Extent(start, end, signs, "")
            if depth > 0:
                continue
            if kind in ("less", "more", "sign", "named"):
                signs.append(mark)
            elif kind in ("first", "rows") or (kind == "bar" and signs and signs[0].lastgroup == "named"):
                cuts_at_commas = False  # as in `by product-rule from A, B`
            elif kind == "stop" and (keyword not in PATHS or re.compile(r"\.\w{2,5}\b").search(self.text, start, end)):
                return _Extent(start, end, signs, mark[0])
            elif kind == "comma" and cuts_at_commas and not self._is_in_a_number(end):
                is_asked = (keyword or self.before) == "find" and self.text[start:end].rstrip(" $").endswith((")", "}"))
                if signs or is_asked or keyword == "find" or self._is_sentence(start, end):
                    return _Extent(start, end, signs, mark[0])
        return _Extent(start, len(self.text), signs, "")

    def _is_in_a_number(self, at: int) -> bool:
        """`0,5` and `1,000`."""
        before, after = self.text[max(at - 20, 0) : at], self.text[at + 1 : at + 2]
        return after.isdigit() and bool(re.search(r"(?<![\w.])[0-9]+$", before))

    def _is_sentence(self, start: int, end: int) -> bool:
        ending = rf"(?i:{PREDICATES.pattern(*PREDICATES.spellings)})(?: events|的?事件| of \w+)?[\s.]*$"
        return bool(re.compile(ending).search(self.text, max(start, end - 40), end))

    def _check_shared_bounds(self, first: _Extent, second: _Extent) -> None:
        """`0 < P(A), P(B) < 1`."""
        if not (first.signs and second.signs):
            return
        text, lower, upper = self.line.text, first.signs[-1], second.signs[0]
        if lower.lastgroup != upper.lastgroup or lower.lastgroup not in ("less", "more"):
            return
        low, left = text[first.start : lower.end()].strip(), text[lower.end() : first.end].strip()
        right, high = text[second.start : upper.start()].strip(), text[upper.start() : second.end].strip(" .")
        if left == right or not all(re.search(r"[^\W\d]", side) for side in (left, right)):
            return
        others = re.split(r"[,，](?![^()]*\))\s*", right)
        both = "; ".join(f"{low} {own} {high}" for own in (left, *others))
        apart = "; ".join([f"{low} {left}", *(f"{own} {high}" for own in others)])
        cause = Text(
            "in {found}, each bound could hold for both or for one", found=text[first.start : second.end].strip()
        )
        raise self.line.two_readings(first.start, cause, both, apart)
