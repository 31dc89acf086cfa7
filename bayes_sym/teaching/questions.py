"""What a problem asks of a student, and the verdict on one chain of working for it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, cast

import sympy

from ..api.problem import Problem
from ..api.result import Result
from ..api.session import Session
from ..kernel.polynomial import normal
from ..kernel.workspace import in_a_new_workspace
from ..language import InputError, Place, Text
from ..printing.formulas.notation import Notation
from ..problem.sheet import Part
from ..terms.arithmetic import Num, Quantity
from ..terms.quantities import measures, parameters
from ..terms.steps import LeastWhole
from ..verdict.rounding import EQUALITIES, significant_digits, unsigned
from ..verdict.tasks import Ask, Check, Link, Task

HALF = Fraction(1, 2)
SLIPS = ("arithmetic", "rounding", "wrong-value")


class Question(NamedTuple):
    """One value that a task asks for. `result` is the task's own."""

    part: Part
    text: str
    quantity: Quantity
    value: Quantity
    out_of: Fraction
    result: Result

    @in_a_new_workspace
    def is_about(self, quantity: Quantity | None) -> bool:
        """The spelling may differ, as that of P(A, B) and P(B and A) does."""
        return isinstance(quantity, type(self.quantity)) and normal(quantity) == normal(self.quantity)


def questions_of(result: Result, part: Part) -> list[Question]:
    """None, unless the task asks for values and the facts fix them."""
    task, outcome = cast(Task, result.answer.task), result.answer.outcome
    out_of = part.wording(task).out_of
    if result.status != "solved" or not isinstance(task.question, Ask):
        return []
    if not outcome.labels:
        return [Question(part, task.text, task.question.quantity, result.terms[0], out_of, result)]
    notation, share = Notation(part.spelling), out_of / len(outcome.labels)
    pairs = zip(outcome.quantities, result.terms, strict=True)
    return [
        Question(part, f"{notation.show(quantity)} = ?", quantity, value, share, result) for quantity, value in pairs
    ]


class Verdict(NamedTuple):
    """`share` is the part of the marks that is earned, or None for the teacher to decide."""

    status: str
    share: Fraction | None = None
    line: int | None = None
    mistake: str | None = None
    check: Result | None = None
    is_bare: bool = False  # the answer comes with no step before it
    is_coarse: bool = False  # all that is wrong is that it shows one digit


class Paper:
    """One variant of a problem, solved."""

    def __init__(self, problem: Problem, timeout: float, only: str | None) -> None:
        self.problem, self.timeout, self.session = problem, timeout, Session()
        self.unmarked: list[str] = []  # the tasks that no chain can answer
        self.report = problem.run(timeout, only)
        self.questions = list(self._questions())
        if not self.questions:
            hint = Text("a chain of working answers a task such as P(A | B) = ? that the facts solve")
            raise InputError(Text("there is no task to mark"), hint, Place(problem.sheet.file))
        self._verdicts: dict[tuple[str | None, Check], Verdict] = {}

    def _questions(self) -> Iterator[Question]:
        parts = self.problem.sheet.by_label
        for result in self.report:
            # No chain of working ends in a least n, so that is for the teacher.
            questions = [
                own for own in questions_of(result, parts[result.part]) if type(own.quantity) is not LeastWhole
            ]
            if not questions:
                self.unmarked.append(cast(Task, result.answer.task).text)
            yield from questions

    def check(self, working: Check, part: Part) -> Result:
        return self.problem.answer(Task(working), part, self.timeout, self.session)

    def verdict(self, working: Check, question: Question) -> Verdict:
        """Many students write the same working, which is judged once."""
        key = question.part.label, working
        verdict = self._verdicts.get(key) or self._judge(working, question)
        if verdict.share is not None:
            self._verdicts[key] = verdict
        return verdict

    def _checked(self, working: Check, question: Question) -> Result:
        """Plain arithmetic can be checked against the key's value, however hard that was to find."""
        if not question.is_about(working.start) or any(measures(link.quantity) for link in working.links):
            return self.check(working, question.part)
        by_value = self.check(working._replace(start=question.value), question.part)
        # Only the working as it was written can show what the mistake is, or that it is right by coincidence.
        if by_value.status == "correct" and question.result.by == "evaluation":
            return by_value
        written = self.check(working, question.part)
        return by_value if (written.status, by_value.status) == ("unknown", "correct") else written

    def _judge(self, working: Check, question: Question) -> Verdict:
        check = self._checked(working, question)
        if check.status == "wrong":
            return Verdict("wrong", self._share(working, check, question), check.line, check.mistake, check)
        if check.status != "correct":
            return Verdict("undefined", Fraction(0), check=check) if check.status == "undefined" else Verdict("unknown")
        # In `= 0.16 < 0.5`, the answer is given before the remark on it.
        end = next((at for at, link in enumerate(working.links) if link.sign not in EQUALITIES), len(working.links))
        if not (links := working.links[:end]):
            return Verdict("unfinished", HALF, check=check)
        if end < len(working.links):
            return self._judge(working._replace(links=links), question)
        if _ends_in_the_answer(links, question.value):
            return Verdict("correct", Fraction(1), check=check, is_bare=_is_bare(links))
        if unsigned(links[-1].quantity) is not None:
            return Verdict("wrong", HALF, links[-1].line, "rounding", check, is_coarse=True)
        return Verdict("unfinished", HALF, check=check)

    def _share(self, working: Check, check: Result, question: Question) -> Fraction | None:
        """Half for one slip, if all else follows from what was written. A lone wrong number is a guess, not a slip."""
        start, links = working
        is_guess = check.mistake == "wrong-value" and unsigned(links[0].quantity) is not None and _is_bare(links)
        if check.mistake not in SLIPS or is_guess:
            return Fraction(0)
        slip, *others = (at for at, link in enumerate(links) if link.line == check.line)
        if others:
            by_position = Check(start, tuple(link._replace(line=at) for at, link in enumerate(links)))
            if (found := self.check(by_position, question.part).line) is None:
                return None
            slip = found
        steps = (Check(links[at - 1].quantity, (links[at],)) for at in range(slip + 1, len(links)))
        statuses = {self.check(step, question.part).status for step in steps}
        return Fraction(0) if "wrong" in statuses else HALF if statuses <= {"correct"} else None


def _ends_in_the_answer(links: Sequence[Link], answer: Quantity) -> bool:
    """Of a chain that is correct, so that its last number is right to the digits that it shows."""
    last = links[-1].quantity
    if (size := unsigned(last)) is None:
        # A rational answer is one numeral. A surd or a formula may be written in any equal form.
        if measures(last) or isinstance(answer, Num) or not set(parameters(last)) <= set(parameters(answer)):
            return False
        return sympy.simplify(last.to_sympy() - answer.to_sympy()) == 0
    # One digit is too few, unless the exact answer was written too.
    numerals = (link.quantity for link in links if unsigned(link.quantity) is not None)
    is_exact = any(numeral.to_sympy() == answer.to_sympy() for numeral in numerals)
    return is_exact or significant_digits(size) > 1 or (size.bottom == 1 and abs(size.top) > 9)


def _is_bare(links: Sequence[Link]) -> bool:
    """One number, in one form or several. The 6/36 of `6/36 = 1/6` shows a count, and so is a step."""
    first = unsigned(links[0].quantity)
    if len(links) == 1:
        return True
    is_reduced = first is not None and first.value.denominator == first.bottom
    return is_reduced and all(unsigned(link.quantity) is not None for link in links)
