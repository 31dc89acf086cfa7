"""A set of facts, and the questions that can be put to it."""

from collections import deque
from collections.abc import Iterable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from time import monotonic
from typing import Any, Self, cast

import sympy

from ..clock import DEFAULT_TIMEOUT
from ..conversion import as_quantity, with_parameters
from ..explain.answer import Answer
from ..kernel.workspace import Workspace, in_a_new_workspace
from ..language import InputError, Place, Text
from ..problem.facts import Reading, facts_of
from ..problem.sheet import Part, Sheet
from ..problem.spelling import Spelling
from ..reading.decoding import lines_of
from ..reading.expressions.resolver import Resolver
from ..reading.names.scope import Scope
from ..reading.names.stated import require_stated
from ..reading.sheet import fill_part
from ..reading.statements import Reader
from ..reading.statements.tasks import AskReader, CheckReader, ProveReader, method_named, theorem_named
from ..reading.syntax.line import Line
from ..reading.syntax.parser import Parser
from ..terms.arithmetic import Quantity, Statement
from ..terms.base import Term
from ..terms.events import Conditionable, Event
from ..terms.means import Moment
from ..verdict.facts import Fact, Facts
from ..verdict.tasks import Ask, Derive, Prove, Task
from .collector import collecting_seldom
from .possible import for_possible_values
from .python_facts import PYTHON, as_statement, parsed, read_facts, read_quantity
from .result import Report, Result
from .session import Session
from .template import Template
from .updating import Updating

IN_SETS = Spelling("∩", "∪", "^c")


class Problem:
    """Facts, from dicts such as `{P(rain): "20/100"}`, relations such as `P(A) > 0`, and lines of the notation."""

    @collecting_seldom()
    def __init__(self, *facts: Any) -> None:
        self._load(*read_facts(facts))
        # A symbol with assumptions is not the plain one of its name. They are not used, but answers give it back.
        values = (value for fact in facts if isinstance(fact, Mapping) for value in fact.values())
        own = (symbol for value in values if isinstance(value, sympy.Expr) for symbol in value.atoms(sympy.Symbol))
        self._symbols = {sympy.Symbol(symbol.name): symbol for symbol in own}

    def _load(self, sheet: Sheet, scope: Scope) -> Self:
        self.sheet, self.scope = sheet, scope
        self._facts: dict[tuple[Any, ...], tuple[Facts, Any]] = {}
        self._symbols = {}
        return self

    def __getstate__(self) -> dict[str, Any]:
        """The facts are kept by ids, which mean nothing in a copy."""
        return {**vars(self), "_facts": {}}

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
        """A data frame with one row for each observation. Its own engine does the counting."""
        from .frames import records_sheet

        return cls.of_sheet(*records_sheet(frame, *facts, **options))

    def update(self, hypothesis: Conditionable | str) -> Updating:
        """The prior, ready to take one observation at a time by `after`."""
        return Updating(self, hypothesis)

    def run(self, timeout: float = DEFAULT_TIMEOUT, only: str | None = None) -> Report:
        """A result for each task, or for those of one part. `timeout` is in seconds for each task."""
        if not (report := self.report(timeout, only)):
            hint = Text("ask for something, as P(A | B) = ?, or add prove:, check: or derive:")
            raise InputError(Text("there is no task"), hint, Place(self.sheet.file))
        return report

    @collecting_seldom()
    def report(self, timeout: float = DEFAULT_TIMEOUT, only: str | None = None) -> Report:
        """As `run`, for a cell or a block of notes, which may only state facts."""
        sheet = self.sheet if only is None else self.sheet.only(only)
        session = Session()
        results = [self.answer(task, part, timeout, session) for part in sheet.parts for task in part.tasks]
        return Report(sheet, results, partial(self.answer, timeout=timeout, session=Session()))

    def interact(self, timeout: float = DEFAULT_TIMEOUT, only: str | None = None, **options: Any) -> Any:
        """For Jupyter: a slider for each `vary:` line, above the worked problem. It takes the options of `view`."""
        from .sliders import Sliders

        return Sliders(self.sheet, lambda number: self.variant(number).run(timeout, only), options)

    def solve(
        self,
        quantity: Quantity | str,
        by: str | None = None,
        first: Event | str | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        over: Conditionable | str | None = None,
    ) -> Result:
        """The value of a quantity. `by` names a method, `first` the first factor of the product rule, and `over` what
        total probability is to sum over."""
        if isinstance(quantity, str):
            parser = Parser(Line(quantity, PYTHON), stop_words=("by",))
            task, part = self._read_task(AskReader(parser, parser.sum()))
        else:
            task, part = self._built_task(Ask(self.expression(quantity)))
        if by is not None or first is not None or over is not None:
            task = task._replace(question=self._with_method(cast(Ask, task.question).quantity, by, first, over))
        return self.answer(task, part, timeout)

    @in_a_new_workspace
    def _with_method(
        self, quantity: Quantity, by: str | None, first: Event | str | None, over: Term | str | None
    ) -> Ask:
        """With no `by`, `first` or `over` shows which method is meant."""
        if isinstance(first, str):
            first = Resolver.event(*parsed(first, self.scope.child(), Parser.commas))
        if isinstance(over, str):
            over = Resolver.cause(*parsed(over, self.scope.child(), Parser.union))
        if by is None and first is not None:
            by = "product-rule"
        elif by is None:
            by = "total-expectation" if isinstance(quantity, Moment) else "total-probability"
        return Ask(quantity, method_named(by), first, () if over is None else (over,))

    def prove(self, claim: Statement | str, timeout: float = DEFAULT_TIMEOUT) -> Result:
        """Prove or refute a relation, or `independent(A, B | C)`."""
        if isinstance(claim, str):
            return self.answer(*self._read_task(ProveReader(Line(claim, PYTHON), 0, deque())), timeout)
        return self.answer(*self._built_task(Prove((as_statement(claim),))), timeout)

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
            return with_parameters(as_quantity(quantity))
        return read_quantity(quantity, self.scope.child())

    def _read_task(self, reader: Reader) -> tuple[Task, Part]:
        scope, part = self.scope.child(), Part()
        reader.mention(scope)
        fill_part(part, [reader], scope)
        return part.tasks[0], part

    def _built_task(self, question: Ask | Prove) -> tuple[Task, Part]:
        task, top = Task(question), self.sheet.parts[0]
        require_stated(task, self.scope)
        return task, Part(spelling=top.spelling, sources=top.sources)

    @collecting_seldom()
    def answer(
        self, task: Task, part: Part, timeout: float = DEFAULT_TIMEOUT, session: Session | None = None
    ) -> Result:
        """Answer a task on the facts that hold everywhere, and those of its part."""
        session = session or Session()
        facts, readings = self.facts_for(part, task.question.terms, task.place)
        tables = [*self.sheet.parts[0].readings, *(part.readings if part.label is not None else ())]

        def placed(answer: Answer) -> Answer:
            answer.part, answer.readings = part.label, readings
            answer.spelling = IN_SETS if isinstance(task.question, Derive) else part.spelling
            return answer

        start = monotonic()
        if value := session.evaluated(facts, task, timeout):
            derived = session.later(facts, task, timeout)
            return Result(placed(value), tables, self._symbols, lambda: placed(derived()), self.sheet.inputs)
        answer = session.answer(facts, task, timeout, monotonic() - start)
        if answer.status == "undefined" and (
            fewer := for_possible_values(task.question, lambda prob: self.answer(Task(Ask(prob)), part, timeout))
        ):
            answer = session.answer(facts, task._replace(question=fewer), timeout)
            answer.task = task
        return Result(placed(answer), tables, self._symbols, inputs=self.sheet.inputs)

    def facts_for(self, part: Part, terms: Iterable[Term], place: Place | None = None) -> tuple[Facts, list[Reading]]:
        """The facts for a task on these terms, with how its sources were read."""
        # A task from Python has a part with no label. Its only facts say that an urn holds enough for its draws.
        own = part.facts if part is not self.sheet.parts[0] else []

        def typed() -> list[Fact]:
            return [*self.sheet.parts[0].facts, *own]

        try:
            with Workspace():
                drawn = [source.facts_for(tuple(terms), typed()) for source in part.sources]
        except InputError as error:
            raise error.at(place) from None
        # Parts with no facts of their own share their working.
        key = ((part.label or tuple(own)) if own else None, *(id(facts) for facts, _ in drawn))
        if key not in self._facts:
            # The entry keeps `drawn` alive, so that no other facts get the same ids.
            self._facts[key] = facts_of([*typed(), *(fact for facts, _ in drawn for fact in facts)]), drawn
        return self._facts[key][0], [reading for _, reading in drawn if reading]


def derive(theorem: str) -> Result:
    """A theorem from the definition of conditional probability, such as "bayes" or "total-probability"."""
    name = theorem_named(theorem)
    return Problem().answer(Task(Derive(name), f"derive: {name}"), Part())


def prove(claim: Statement | str, *given: Any, timeout: float = DEFAULT_TIMEOUT) -> Result:
    """Prove or refute a claim, from facts in any form that `Problem` takes."""
    lines = [f"prove: {claim}"] if isinstance(claim, str) else []
    problem = Problem(*given, *lines)
    return problem.run(timeout)[-1] if lines else problem.prove(claim, timeout)
