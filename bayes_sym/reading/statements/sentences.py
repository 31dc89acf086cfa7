"""`A and B are independent`, `A与B相互独立` and `A，B互斥`."""

import re
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

from ...language import Joined, Text
from ...terms.arithmetic import ONE, Statement, equation
from ...terms.events import Or, variables
from ...terms.quantities import Prob
from ..expressions.resolver import Resolver
from ..names.letters import run_together
from ..names.mentions import mention
from ..names.scope import Scope
from ..syntax.keywords import PREDICATES
from ..syntax.line import Line
from ..syntax.nodes import Node, items
from ..syntax.parser import Parser
from .facts import FactReader, exclusion, independence, independences

_PREDICATE = PREDICATES.pattern(*PREDICATES.spellings)
_MAY_BE_ONE = re.compile(_PREDICATE, re.IGNORECASE)
_ENDING = r"[\s.。$]*(?:\#.*)?$"
_ENGLISH = rf"""(?xi)\s* (?:(?:the\ )?(?:events?|random\ variables?)\ )?
    (?P<subject>[^\#]+?) \s+ (?:are\s+|is\s+)? (?P<denied>not\s+)?
    (?:mutually\s+|(?P<pairwise>pairwise)\s+|conditionally\s+(?=.*\sgiven\s))?
    (?P<predicate>{_PREDICATE}) (?:\s+events)?
    (?:\s+(?:of|from)\s+(?P<object>[^\#]+?))? (?:\s+given\s+(?P<given>[^\#]+?))? {_ENDING}"""
_CHINESE = rf"""(?x)\s* (?P<subject>[^\#]+?) \s* (?P<asked>是否)? (?P<denied>不是?(?!相容))?
    (?:是|为|互为)? (?:[两三]个)? (?:相互|互相|彼此|(?P<pairwise>两两))?
    (?P<predicate>{_PREDICATE}) (?:的?(?:[两三]个)?事件|的)? \?? {_ENDING}"""
_BETWEEN = r'"[^"]*"|[(\[{]|[)\]}]|(?P<cut>,\s*and\b|,|\band\b|[与和及跟])'


class Sentence(NamedTuple):
    line: Line
    found: re.Match[str]

    @property
    def predicate(self) -> str:
        return PREDICATES.english(self.found["predicate"])

    def mention(self, scope: Scope) -> None:
        """Where a Chinese subject is cut depends on the file's names, so its other words are not noted."""
        for start, end in self._spans(Scope()):
            text = self.line.folded[start:end].strip()
            if text and (text.isascii() or run_together(text)):
                mention(scope, self._parsed(start, end), in_event=True)
        for node in self._conditions():
            mention(scope, node, in_event=True)

    def _parsed(self, start: int, end: int) -> Node:
        return Parser(self.line, start, end).all_as(Parser.commas)

    def _conditions(self) -> tuple[Node, ...]:
        return items(self._parsed(*self.found.span("given"))) if self.found.groupdict().get("given") else ()

    def _members(self, side: str, scope: Scope) -> list[tuple[int, int]]:
        """Where each member of the subject stands, or of the object if there is one."""
        if not self.found.groupdict().get(side):
            return []
        text, (start, end), depth = self.line.folded, self.found.span(side), 0
        # 参与 is one name, if the file has it.
        names = [name for name in (*scope.event_names, *scope.names) if name in text and not name.isascii()]
        marks = re.compile("|".join([*map(re.escape, sorted(names, key=len, reverse=True)), _BETWEEN]))
        spans = []
        for mark in marks.finditer(text, start, end):
            depth += (mark[0] in "([{") - (mark[0] in ")]}")
            if mark["cut"] and not depth:
                spans.append((start, mark.start()))
                start = mark.end()
        found = []
        for begin, stop in [*spans, (start, end)]:
            word = re.compile(r"\s*(?:(?:随机)?事件|随机变量)(?=.)").match(text, begin, stop)
            found.append((word.end() if word and text[begin:stop].strip() not in names else begin, stop))
        return found

    def _spans(self, scope: Scope) -> list[tuple[int, int]]:
        return self._members("subject", scope) + self._members("object", scope)

    def _refuse_a_side_of_several(self, scope: Scope) -> None:
        """`A and B are independent of C` and `A与B、C独立` say nothing of how one side's members go together."""
        sides = [self._members("subject", scope), self._members("object", scope)]
        if not sides[1]:
            joints = "".join(self.line.folded[end] for _, end in sides[0][:-1])
            if not (found := re.search("[与和及跟],", joints)):
                return
            sides = [sides[0][found.start() + 1 :]]
        if several := next((side for side in sides if len(side) > 1), None):
            members = [self.line.text[start:end].strip() for start, end in several]
            together = (", " if self.predicate == "independent" else " or ").join(members)
            cause = Text("this could be said of each of {members}, or of them together", members=Joined(members))
            hint = Text("write a statement for each, or {together}", together=f"({together})")
            raise self.line.error(cause, hint, several[0][0])

    def statements(self, resolver: Resolver, is_stated: bool = False) -> list[Statement]:
        scope, found = resolver.scope, self.found
        if found["denied"] or (self._conditions() and self.predicate != "independent"):
            hint = Text("state it as a relation, as {example}", example="P(A and B) != P(A) P(B)")
            raise self.line.error(Text("this sentence is not part of the notation"), hint, found.end("subject"))
        self._refuse_a_side_of_several(scope)
        nodes = [self._parsed(*span) for span in self._spans(scope)]
        for node in (node for node in nodes if resolver.unlisted(node) is None):
            for variable in variables(resolver.events.conditionable(node)):
                name = variable.name
                if not (
                    name.isascii()
                    or scope.is_event(name)
                    or scope.has(name)
                    or name.partition("[")[0] in scope.drawings
                ):
                    cause = Text("no fact or declaration mentions {name}", name=name)
                    raise resolver.error(node, cause, Text("state a fact about it first"))
        if self.predicate == "independent":
            conditions = [(node, False) for node in self._conditions()]
            groups = combinations(nodes, 2) if found["pairwise"] and len(nodes) > 2 else [nodes]
            if is_stated:
                return [own for group in groups for own in independences(resolver, group, conditions)]
            return [independence(resolver, group, conditions) for group in groups]
        events = list(map(resolver.event, nodes))
        whole = [equation(Prob(Or(*events)), ONE)] if self.predicate == "complementary" else []
        return [*exclusion(self.line, events), *whole]


def sentence_in(line: Line, start: int) -> Sentence | None:
    text = line.folded
    if len(text) > 2000 or not _MAY_BE_ONE.search(text, start):
        return None
    for pattern in (_ENGLISH, _CHINESE):
        if (found := re.compile(pattern).match(text, start)) and found["predicate"].isascii() == (pattern is _ENGLISH):
            # `P(A) = 独立` and `A implies independent` are about a name.
            is_relation = re.search(r"[=<>]\s*$|⊂|⊆|⇒|\bimplies\b|[Pp]r?\(", found["subject"])
            return Sentence(line, found) if not is_relation else None
    return None


class SentenceReader(FactReader):
    def __init__(self, line: Line, sentence: Sentence) -> None:
        self.line, self.sentence, self.end = line, sentence, len(line.text.partition("#")[0])
        self.kind = "given" if sentence.predicate == "complementary" else sentence.predicate
        if sentence.found.groupdict().get("asked") or "?" in line.folded[sentence.found.end("predicate") : self.end]:
            raise line.error(Text("this line neither states nor asks anything"), Text("put prove: before a claim"))

    def mention(self, scope: Scope) -> None:
        self.sentence.mention(scope)

    def statements(self, resolver: Resolver) -> Iterable[Statement]:
        return self.sentence.statements(resolver, is_stated=True)
