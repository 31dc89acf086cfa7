"""A set of facts, and the questions that can be put to it."""

from collections import deque
from collections.abc import Iterable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import sympy

from ..derivation.answer import Answer
from ..language import InputError, Place, Text
from ..problem.facts import Fact
from ..problem.sheet import Part, Sheet
from ..problem.tasks import METHODS, THEOREMS, Ask, Derive, Prove, Task
from ..reading.line import Line
from ..reading.resolver import Resolver
from ..reading.scope import Scope
from ..reading.sheet import fill_part, lines_of
from ..reading.statements import Reader
from ..reading.statements.tasks import AskReader, CheckReader, ProveReader, require_stated
from ..reading.syntax import Parser
from ..search.judge import DEFAULT_TIMEOUT, judge, judge_value
from ..search.knowledge import Knowledge
from ..terms.base import Term
from ..terms.conversion import as_quantity, numeral
from ..terms.events import Conditionable, Event
from ..terms.quantities import Quantity, free_indices
from ..terms.statements import Relation, Statement, equation
from ..terms.tabled import tabled
from .result import Report, Result
from .template import Template

if TYPE_CHECKING:
    from .updating import Updating

PYTHON = "<python>"


class Problem:
    """Facts, from dicts such as `{P(rain): "20/100"}`, relations such as `P(A) > 0`, and lines of the notation."""

    def __init__(self, *facts: Any) -> None:
        self._load(*read_facts(facts))
        # A symbol with assumptions is not the plain one of its name. They are not used, but answers give it back.
        values = (value for fact in facts if isinstance(fact, Mapping) for value in fact.values())
        own = (symbol for value in values if isinstance(value, sympy.Expr) for symbol in value.atoms(sympy.Symbol))
        self._symbols = {sympy.Symbol(symbol.name): symbol for symbol in own}

    def _load(self, sheet: Sheet, scope: Scope) -> Self:
        self.sheet, self.scope = sheet, scope
        self._knowledge: dict[tuple[Any, ...], tuple[Knowledge, Any]] = {}
        self._symbols = {}
        return self

    def __getstate__(self) -> dict[str, Any]:
        """Only the kernel makes theorems, so a copy starts without those proved so far."""
        return {**vars(self), "_knowledge": {}}

    @classmethod
    def of_sheet(cls, sheet: Sheet, scope: Scope) -> Self:
        return cls.__new__(cls)._load(sheet, scope)

    @classmethod
    def parse(
        cls, text: str, file: str = "<text>", folder: str | PathLike[str] | None = ".", variant: int | None = None
    ) -> Self:
        """The text of a problem file. Its paths start from `folder`; with None, it may read no file."""
        return cls.of_sheet(*Template.of_text(text, file, None if folder is None else Path(folder)).read(variant))

    @classmethod
    def read(cls, path: str | PathLike[str], variant: int | None = None) -> Self:
        return cls.of_sheet(*Template.of_file(path).read(variant))

    def variant(self, number: int) -> Self:
        """The same problem, with the values of its `vary:` lines that a sheet of this number has."""
        other = self.of_sheet(*self.sheet.template.read(number))
        other._symbols = self._symbols
        return other

    @classmethod
    def from_table(cls, frame: Any, header: str | None = None, *facts: Any, **options: Any) -> Self:
        """A data frame read as `table:` would read a file. `header` is what would follow `as`."""
        from .frames import table_sheet

        return cls.of_sheet(*table_sheet(frame, header, *facts, **options))

    @classmethod
    def from_records(cls, frame: Any, *facts: Any, **options: Any) -> Self:
        """A data frame with one row for each observation. Only counts leave the frame's own engine."""
        from .frames import records_sheet

        return cls.of_sheet(*records_sheet(frame, *facts, **options))

    def update(self, hypothesis: Conditionable | str) -> "Updating":
        """The prior, ready to take one observation at a time by `after`."""
        from .updating import Updating

        return Updating(self, hypothesis)

    def run(self, timeout: float = DEFAULT_TIMEOUT, only: str | None = None) -> Report:
        """A result for each task, or for those of one part. `timeout` is in seconds for each task."""
        sheet = self.sheet if only is None else self.sheet.only(only)
        results = [self.answer(task, part, timeout) for part in sheet.parts for task in part.tasks]
        if not results:
            hint = Text("ask for something, as P(A | B) = ?, or add prove:, check: or derive:")
            raise InputError(Text("there is no task"), hint, Place(sheet.file))
        return Report(sheet, results, partial(self.answer, timeout=timeout))

    def solve(
        self,
        quantity: Quantity | str,
        by: str | None = None,
        first: Event | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> Result:
        """The value of a quantity. `by` names a method, and `first` the first factor of the product rule."""
        if isinstance(quantity, str):
            parser = Parser(Line(quantity, PYTHON), stop_words=("by",))
            task, part = self._read_task(AskReader(parser, parser.sum()))
        else:
            task, part = self._built_task(Ask(as_quantity(quantity)))
        if by is not None:
            if by not in METHODS:
                raise InputError(
                    Text("there is no such method"), Text("the choices are {names}", names=", ".join(METHODS))
                )
            task = task._replace(question=Ask(task.question.terms[0], by, first))
        return self.answer(task, part, timeout)

    def prove(self, claim: Statement | str, timeout: float = DEFAULT_TIMEOUT) -> Result:
        """Prove or refute a relation, or `independent(A, B | C)`."""
        if isinstance(claim, str):
            return self.answer(*self._read_task(ProveReader(Line(claim, PYTHON), 0, deque())), timeout)
        return self.answer(*self._built_task(Prove((_statement(claim),))), timeout)

    def check(self, working: str, timeout: float = DEFAULT_TIMEOUT) -> Result:
        """Check a chain of working, such as `P(A) = 1 - P(not A) = 0.3`, on one line or several."""
        first, *rest = lines_of(working.strip(), PYTHON, None)
        reader = CheckReader(first, 0, following := deque(rest))
        if following:
            raise following[0].error(Text("this line does not go on with the working"), Text("start it with ="))
        return self.answer(*self._read_task(reader), timeout)

    def expression(self, quantity: Any) -> Quantity:
        """A quantity, read with this problem's names if it is text."""
        if not isinstance(quantity, str):
            return as_quantity(quantity)
        return _read_quantity(quantity, self.scope.child())

    def _read_task(self, reader: Reader) -> tuple[Task, Part]:
        scope, part = self.scope.child(), Part()
        reader.mention(scope)
        fill_part(part, [reader], scope)
        return part.tasks[0], part

    def _built_task(self, question: Ask | Prove) -> tuple[Task, Part]:
        task, top = Task(question), self.sheet.parts[0]
        require_stated(task, self.scope)
        return task, Part(spelling=top.spelling, sources=top.sources)

    def answer(self, task: Task, part: Part, timeout: float = DEFAULT_TIMEOUT) -> Result:
        """Judge a task on the facts that hold everywhere, and those of its part."""
        knowledge, readings = self.knowledge(part, task.question.terms, task.place)
        tables = [*self.sheet.parts[0].readings, *(part.readings if part.label is not None else ())]

        def placed(answer: Answer) -> Answer:
            answer.part, answer.readings = part.label, readings
            if not isinstance(task.question, Derive):
                answer.spelling = part.spelling
            return answer

        def derived() -> Answer:
            return placed(judge(knowledge, task, timeout))

        if value := judge_value(knowledge, task, timeout):
            return Result(placed(value), tables, self._symbols, derived, self.sheet.inputs)
        return Result(derived(), tables, self._symbols, inputs=self.sheet.inputs)

    def knowledge(self, part: Part, terms: Iterable[Term], place: Place | None = None) -> tuple[Knowledge, list[Any]]:
        """The facts for a task on these terms, with how its sources were read."""

        def typed() -> list[Fact]:
            return [*self.sheet.parts[0].facts, *(part.facts if part.label is not None else ())]

        try:
            drawn = [source.facts_for(tuple(terms), typed()) for source in part.sources]
        except InputError as error:
            raise error.at(place) from None
        key = (part.label, *(id(facts) for facts, _ in drawn))
        if key not in self._knowledge:
            # The entry keeps `drawn` alive, so that no other facts get the same ids.
            self._knowledge[key] = Knowledge([*typed(), *(fact for facts, _ in drawn for fact in facts)]), drawn
        return self._knowledge[key][0], [reading for _, reading in drawn if reading]


def read_facts(facts: Iterable[Any], *first: Line) -> tuple[Sheet, Scope]:
    """What `Problem` takes, after any lines that are already made. Each fact counts as one line."""
    lines = list(first)
    built: list[Fact] = []
    for fact in _each_fact(facts):
        number = len(lines) + len(built) + 1
        if isinstance(fact, str):
            lines += (line._replace(number=line.number + number - 1) for line in lines_of(fact, PYTHON, Path()))
        else:
            built.append(Fact(number, (fact,), text="given"))
    return Template(lines, PYTHON, built).read()


def _each_fact(facts: Iterable[Any]) -> Iterable[Statement | str]:
    for fact in facts:
        if isinstance(fact, Mapping):
            yield from (_entry(left, right) for left, right in fact.items())
        elif isinstance(fact, list | tuple):
            yield from _each_fact(fact)
        else:
            yield fact if isinstance(fact, str) else _statement(fact)


def _entry(left: Any, right: Any) -> Statement | str:
    """One entry of a dict."""
    if isinstance(right, list | tuple):
        return tabled(left, right)
    if isinstance(left, str):
        return f"{left} = {right if isinstance(right, str) else as_quantity(right)}"
    if isinstance(right, str) and numeral(right.strip()) is None:
        scope = Scope()
        scope.adopt(left)
        right = _read_quantity(right, scope)
    return _statement(equation(as_quantity(left), as_quantity(right)))


def _read_quantity(text: str, scope: Scope) -> Quantity:
    parser = Parser(Line(text, PYTHON))
    node = parser.sum()
    parser.finish()
    scope.mention(node)
    return Resolver(parser.line, scope).quantity(node)


def _statement(thing: Any) -> Statement:
    if isinstance(thing, sympy.Rel):
        thing = Relation(thing.rel_op.replace("==", "="), as_quantity(thing.lhs), as_quantity(thing.rhs))
    if not isinstance(thing, Statement):
        hint = Text('`==` compares spellings: write an equation as "P(A) = 1/2", or a fact as a dict')
        raise InputError(Text("{thing} is not a statement", thing=repr(thing)), hint)
    for each in free_indices(thing):
        hint = Text("name one of its values, as {example}, or sum over it", example=each.over.cases[0])
        raise InputError(Text("{name} is a variable, not an event", name=each.over), hint)
    return thing


def derive(theorem: str) -> Result:
    """A theorem from the definition of conditional probability, such as "bayes" or "total-probability"."""
    name = theorem.lower().replace("_", "-").replace(" ", "-")
    if name not in THEOREMS:
        raise InputError(Text("there is no such theorem"), Text("the choices are {names}", names=", ".join(THEOREMS)))
    return Problem().answer(Task(Derive(name), f"derive: {name}"), Part())


def prove(claim: Statement | str, *given: Any, timeout: float = DEFAULT_TIMEOUT) -> Result:
    """Prove or refute a claim, from facts in any form that `Problem` takes."""
    lines = [f"prove: {claim}"] if isinstance(claim, str) else []
    problem = Problem(*given, *lines)
    return problem.run(timeout)[-1] if lines else problem.prove(claim, timeout)
