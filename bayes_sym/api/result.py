"""What a task gives back."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import sympy

from ..explain.answer import Answer
from ..explain.page import Page
from ..kernel.refusal import Refusal
from ..printing.formulas.notation import Notation
from ..printing.pages.answers import answer_blocks, counterexample_lines
from ..printing.pages.compose import Entry, sheet_blocks
from ..printing.pages.givens import reading_blocks
from ..printing.pages.model import Block, Document, Inline
from ..printing.pages.options import Options
from ..problem.facts import Reading
from ..problem.sheet import Figure, Note, Part, Sheet
from ..terms.arithmetic import Quantity
from ..verdict.outcome import SUCCESSES
from ..verdict.tasks import Ask, Task
from ..verdict.working import Line
from .notes import Judge, blank_value, note_paragraph
from .output import Printable


class Result(Printable):
    """The outcome of one task, with its derivation. What the outcome does not have is None or empty."""

    def __init__(
        self,
        answer: Answer,
        readings: Sequence[Reading] = (),
        symbols: Mapping[sympy.Symbol, sympy.Symbol] | None = None,
        derived: Callable[[], Answer] | None = None,
        inputs: Sequence[Path] = (),
    ) -> None:
        """`derived` gives the same value with its derivation, and is called only when someone reads that."""
        self._first, self._derived, self._symbols = answer, derived, symbols
        self._readings = readings  # of the sheet's tables, which a result on its own must also account for
        self.inputs = inputs
        self.status = answer.status
        self.part, self.line, self.mistake = answer.part, answer.line, answer.diagnosis.mistake
        self.conflict, self.remarks = list(answer.outcome.conflict_lines), list(answer.remarks)

    @cached_property
    def answer(self) -> Answer:
        derived = self._derived and self._derived()
        if not derived or derived.status != self.status:
            return self._first
        if [value.to_sympy() for value in derived.outcome.values] != [value.to_sympy() for value in self._values]:
            raise Refusal("the same values by proof as by evaluation", derived.outcome.values)
        return derived

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "answer": self.answer, "_derived": None}

    @property
    def succeeded(self) -> bool:
        return self.status in SUCCESSES

    @property
    def by(self) -> str | None:
        return self.answer.outcome.by

    @property
    def terms(self) -> Sequence[Quantity]:
        """The values as they print, where `value` and `values` have them as SymPy numbers."""
        return self.answer.outcome.values

    def _exact(self, term: Quantity) -> sympy.Expr:
        return term.to_sympy().xreplace(self._symbols) if self._symbols else term.to_sympy()

    @property
    def _values(self) -> Sequence[Quantity]:
        return self._first.outcome.values

    @property
    def value(self) -> sympy.Expr | None:
        return self._exact(self._values[0]) if self._values and not self._first.outcome.labels else None

    @property
    def posteriors(self) -> list[dict[str, sympy.Expr]]:
        """For `update:`, the distribution after each observation."""
        keys, values = self._first.outcome.labels, self._values
        starts = range(0, len(values), len(keys)) if keys else ()
        return [dict(zip(keys, map(self._exact, values[start : start + len(keys)]), strict=True)) for start in starts]

    @property
    def values(self) -> dict[str, sympy.Expr] | None:
        keys, values = self._first.outcome.labels, self._values
        return dict(zip(keys, map(self._exact, values[-len(keys) :]), strict=True)) if keys and values else None

    @property
    def table(self) -> dict[str, list[Any]] | None:
        """Columns of exact values, which `pandas.DataFrame` takes."""
        columns = self.answer.columns.items()
        return {
            head: [self._exact(c) if isinstance(c, Quantity) else c for c in cells] for head, cells in columns
        } or None

    def _bound(self, side: int) -> sympy.Expr | None:
        if self.status != "bounded":
            return None
        bound = self.answer.outcome.bounds[side]
        return (-sympy.oo, sympy.oo)[side] if bound is None else self._exact(bound.right)

    @property
    def low(self) -> sympy.Expr | None:
        return self._bound(0)

    @property
    def high(self) -> sympy.Expr | None:
        return self._bound(1)

    @property
    def low_reached(self) -> bool | None:
        return self.answer.outcome.reached[0] if self.status == "bounded" else None

    @property
    def high_reached(self) -> bool | None:
        return self.answer.outcome.reached[1] if self.status == "bounded" else None

    @property
    def assumes(self) -> list[str]:
        """What was assumed and not proved, as lines of the notation."""
        return self._lines(self.answer.outcome.assumes)

    @property
    def counterexample(self) -> list[str] | None:
        """Lines of the notation that fix one distribution in which the claim fails."""
        return counterexample_lines(self.answer, Notation(self.answer.spelling.in_words)) or None

    def _lines(self, statements: Sequence[Any]) -> list[str]:
        return list(map(Notation(self.answer.spelling.in_words).assumption, statements))

    @property
    def steps(self) -> list[Line]:
        return [step.line for step in self.answer.steps]

    def to_dict(self, lang: str = "en") -> dict[str, Any]:
        """The result as `--format json` gives it."""
        from ..printing.writers.json import result

        return result(self.answer, lang, self._readings)

    def document(self, options: Options) -> Document:
        read = (block for reading in self._readings for block in reading_blocks(reading, self.answer.spelling))
        return Document([*read, *answer_blocks(self.answer, options)], options)


class Report(Printable, list[Result]):
    """A result for each task of a problem. It prints as the whole worked sheet."""

    def __init__(self, sheet: Sheet, results: Sequence[Result], judge: Judge) -> None:
        super().__init__(results)
        self.sheet, self.inputs, self._judge = sheet, sheet.inputs, judge
        self.blank_values = {
            blank: blank_value(blank, sheet, part, judge)
            for part in sheet.parts
            for note in part.of_kind(Note)
            for blank in note.blanks
        }

    @property
    def succeeded(self) -> bool:
        return all(result.succeeded for result in self)

    def ask(self, quantity: Quantity, part: Part) -> Result:
        """One more value, on the facts of one of its parts."""
        return self._judge(Task(Ask(quantity)), part)

    def document(self, options: Options) -> Document:
        return Document(self.blocks(options), options)

    def blocks(self, options: Options, title: Inline | None = None) -> list[Block]:
        answers = {result.answer.task: result.answer for result in self}
        earlier = {second.answer.task: first.answer.readings for first, second in pairwise(self)}
        page = Page()

        def blocks_of(entry: Entry, part: Part) -> Iterable[Block]:
            if isinstance(entry, Note):
                return [note_paragraph(entry, part, self.blank_values.__getitem__)]
            if isinstance(entry, Figure):
                from ..printing.pages.figures import figure_blocks

                answer, facts = answers[entry.task], self.sheet.facts_in(part)
                return figure_blocks(entry.kind, answer, facts, lambda prob: self.ask(prob, part).answer, options)
            return answer_blocks(answers[entry], options, earlier.get(entry, ()), page)

        return list(sheet_blocks(self.sheet, blocks_of, options, title))

    def to_json(self, lang: str = "en") -> str:
        from ..printing.writers.json import write_results

        return write_results(self.sheet, [result.answer for result in self], lang)
