"""`… for k in {1..4}`: a fact for each value of a letter."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import prod

from ...clock import tick
from ...conversion import numeral
from ...language import InputError, Text
from ...language.errors import write_it_as
from ...terms.arithmetic import Num, Relation, Statement, number
from ...terms.events import OMEGA, Variable
from ...terms.formulas import ForEach
from ...terms.numerals import fraction_text
from ...terms.quantities import Measure, Prob, measures
from ...terms.random_numbers import Tabulated
from ...terms.statements import Provided, Row
from ...verdict.facts import Fact
from ..expressions.effort import require_few_rows
from ..expressions.resolver import Resolver
from ..expressions.rows import filler
from ..names.scope import Scope
from ..syntax.line import Line
from ..syntax.nodes import NAMES, Node
from ..syntax.parser import Parser
from ..syntax.splitting import FOR
from .facts import FactReader, RelationReader


def for_clause(line: Line, start: int) -> re.Match[str] | None:
    """The words before the letters, as `for` or the comma of `, k = 1, 2, 3`, outside all brackets."""
    text = line.folded
    if text.isascii() and "for" not in text.lower() and not ("=" in text and ("," in text or ".." in text)):
        return None
    for found in re.compile(rf'"[^"]*"|#.*|(?P<for>{FOR})').finditer(text, start):
        before = text[start : found.start()]
        if found["for"] and sum(map(before.count, "([{")) == sum(map(before.count, ")]}")) and before.strip():
            return found
    return None


def letters_in(line: Line, clause: re.Match[str]) -> tuple[list[tuple[Node, Node]], int]:
    """Each letter with what it runs over, and where they end."""
    parser, found = Parser(line, clause.end()), list[tuple[Node, Node]]()
    hint = write_it_as("for k in {1..4}")
    while not found or parser.accept(",") or parser.accept("and"):
        letter = parser.name(hint)
        if not parser.accept("="):
            parser.expect("in", hint)
        found.append((letter, parser.value_set() if parser.token.kind == "{" else parser.value_list()))
    if clause[0].startswith("("):
        parser.expect(")")
    return found, parser.finish(hint)


class FormulaReader(FactReader):
    """A letter with numbers for values is read as a variable, and filled in afterwards.

    Where it stands for something that has to be known while the line is read, as in `C(4, k)`, the line is read again
    for each value.
    """

    def __init__(self, line: Line, clause: re.Match[str], fact: FactReader) -> None:
        self.line, self.inner, self.kind = line, fact, fact.kind
        self.letters, self.end = letters_in(line, clause)

    def mention(self, scope: Scope) -> None:
        self.inner.mention(scope)
        for letter, over in self.letters:
            scope.note_words(letter)
            scope.note_words(over)

    def entries(self, scope: Scope) -> Iterable[Fact]:
        letters = [self._letter(name, over, scope) for name, over in self.letters]
        if len({letter.name for letter in letters}) < len(letters):
            raise InputError(Text("the same letter is listed twice"))
        require_few_rows(prod(len(letter.values) for letter in letters))
        self.formula: list[Statement] = []
        scope.running = {letter.name for letter in letters}
        statements = list(self._statements(scope, letters, is_whole=True))
        scope.running = set()
        fact = self.fact(statements)._replace(formula=tuple(ForEach(own, *letters) for own in self.formula))
        return [self.checked(fact, Resolver(self.line, scope))]

    def _letter(self, name: Node, over: Node, scope: Scope) -> Variable:
        resolver = Resolver(self.line, scope)
        if scope.is_declared(name.text) or name.text in scope.constants:
            raise resolver.error(name, Text("{name} already has a meaning", name=name.text))
        if name.text not in self.inner.line.folded:
            raise resolver.error(name, Text("{name} is not in this fact", name=name.text))
        (first, *others), is_set = over.children, self.line.folded[over.start] in "{\\"
        if is_set or others or first.kind not in NAMES:
            return resolver.values.declared(name.text, over)
        source = resolver.events.conditionable(first) if scope.is_declared(first.text) else None
        if isinstance(source, Tabulated):
            return Variable(name.text, map(fraction_text, source.numbers))
        if not isinstance(source, Variable):
            hint = Text("list the values in braces, as {example}", example="{1..4}")
            raise resolver.error(first, Text("{name} is not a variable", name=first.text), hint)
        return Variable(name.text, source.values)

    def _statements(self, scope: Scope, letters: Sequence[Variable], is_whole: bool = False) -> Iterable[Statement]:
        if not letters:
            return list(map(_as_row, self._read(scope)))
        if all(letter.numbers for letter in letters) and isinstance(self.inner, RelationReader):
            try:
                with _standing(scope.letters, {letter.name: letter for letter in letters}):
                    formula = self._read(scope)
            except InputError:
                pass
            else:
                self.formula = formula if is_whole else []
                return _filled(list(map(_as_row, formula)), letters)
        first = min(letters, key=lambda letter: bool(letter.numbers))
        found: list[Statement] = []
        for value in _numerals(first) or first.values:
            tick()
            with _standing(scope.constants if first.numbers else scope.labels, {first.name: value}):
                found += self._statements(scope, [letter for letter in letters if letter is not first])
        return found

    def _read(self, scope: Scope) -> list[Statement]:
        resolver = Resolver(self.line, scope)
        resolver.is_tidy = True
        return list(self.inner.statements(resolver))


@contextmanager
def _standing(table: dict, meanings: dict) -> Iterator[None]:
    table.update(meanings)
    try:
        yield
    finally:
        for name in meanings:
            del table[name]


def _numerals(letter: Variable) -> list[Num]:
    pairs = zip(letter.values, letter.numbers or (), strict=False)
    return [Num(value) if type(value) is int else numeral(label) or number(value) for label, value in pairs]


def _filled(formula: Sequence[Statement], letters: Sequence[Variable]) -> Iterator[Statement]:
    fillers = [filler(statement, letters) for statement in formula]
    for chosen in itertools.product(*map(_numerals, letters)):
        tick()
        values = dict(zip(letters, chosen, strict=True))
        yield from [fill(values) for fill in fillers]


def _as_row(statement: Statement) -> Statement:
    """Like the rows of a table, these facts make no condition possible."""
    if not isinstance(statement, Relation):
        return statement
    conditional = [own for own in measures(statement) if own.fields[-1] is not OMEGA]
    if not conditional:
        return statement
    sign, subject, value = (statement if isinstance(statement.left, Measure) else statement.mirrored).fields
    if conditional != [subject] or subject in measures(value) or sign not in ("=", "<=", ">="):
        cause = Text("with for, a condition may be impossible, so this would have no meaning")
        raise InputError(cause, Text("write it as {example}, or with = or <=", example="P(A | X = k) >= 0.1"))
    return Row(subject, value) if sign == "=" and isinstance(subject, Prob) else Provided(sign, subject, value)
