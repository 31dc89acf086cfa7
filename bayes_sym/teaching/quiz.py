"""A worksheet as a quiz: for each value that is asked for, a question on each variant."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import count
from pathlib import Path
from typing import cast

from ..api.result import Report, Result
from ..explain.mistakes import MISTAKES
from ..kernel.workspace import in_a_new_workspace
from ..language import Text
from ..printing.pages.answers import answer_blocks
from ..printing.pages.decimals import as_decimal, other_form
from ..printing.pages.model import Document, Paragraph, QuizQuestion, Response
from ..printing.pages.options import Options
from ..problem.facts import facts_of
from ..solve.facts.index import FactIndex
from ..terms.arithmetic import Num, Quantity, number
from ..terms.base import replace
from ..terms.events import variables
from ..terms.quantities import Measure, Prob, is_constant, measures
from ..verdict.facts import Fact
from ..verdict.tasks import Task
from .questions import Question, questions_of
from .sheets import StudentSheet

MOST_CAUSES = 3
FEWEST_DIGITS = 2  # as in marking


def quiz(variants: Sequence[Report], options: Options) -> Document:
    """The variants of one question share a category, from which a quiz draws one for each student."""
    by_variant = [list(_questions(report, options)) for report in variants]
    places = range(max(map(len, by_variant)))
    return Document([questions[at] for at in places for questions in by_variant if at < len(questions)], options)


def _questions(report: Report, options: Options) -> Iterator[QuizQuestion]:
    sheet, student, places = report.sheet, StudentSheet(report), count(1)
    digits = max(options.digits, FEWEST_DIGITS)
    for result in report:
        task, part = cast(Task, result.answer.task), student.parts[result.part]
        problem = list(student.task_alone(result, options))
        _heading, *solution = answer_blocks(result.answer, options)
        numeric = [each for each in questions_of(result, part) if is_constant(each.value)]
        is_numeric = len(numeric) == len(result.terms) > 0
        for question in numeric if is_numeric else [None]:
            name = Text("Question {number}", number=next(places))
            common = QuizQuestion(
                (sheet.title or Path(sheet.file).stem, name),
                Text("{title} (variant {number})", title=name, number=sheet.variant),
                part.wording(task).out_of,
                problem,
                solution,
            )
            if question is None:
                yield common
                continue
            prompt = Text(
                "Give {quantity} as a decimal, exact or to at least {digits} significant digits.",
                quantity=question.quantity if len(numeric) > 1 else Text("your answer"),
                digits=digits,
            )
            yield common._replace(
                marks=question.out_of,
                problem=[*problem, Paragraph(prompt, part.spelling)],
                responses=list(_responses(question, report, digits)),
            )


def _responses(question: Question, report: Report, digits: int) -> Iterator[Response]:
    """Moodle takes the first that fits, so a mistake that comes to the right number is left out."""
    right, spelling = _close(question.value), question.part.spelling
    tolerance = 0 if right.denominator == 1 else _half_unit(right, digits)
    correct = Paragraph(Text("Correct."))
    yield Response(_decimal(right), _decimal(tolerance), True, correct)
    taken = [(right, Fraction(tolerance))]
    for fewer in range(digits - 1, FEWEST_DIGITS - 1, -1):
        brief = _close(cast(Quantity, as_decimal(question.value, fewer)[1]))
        if tolerance and all(abs(brief - value) > within for value, within in taken):
            taken.append((brief, Fraction(0)))
            yield Response(_decimal(brief), "0", True, correct)
    for mistake, slipped, value in _slips(question, report):
        wrong = _close(value)
        if all(abs(wrong - other) > within for other, within in taken):
            taken.append((wrong, _half_unit(wrong, digits)))
            sign, decimal = other_form(number(wrong), digits) or ("=", value)
            holes = {"formula": slipped, "sign": sign, "value": decimal, "mistake": MISTAKES[mistake].description}
            words = Text("That is {formula} {sign} {value}: {mistake}.", **holes)
            yield Response(_decimal(wrong), _decimal(taken[-1][1]), False, Paragraph(words, spelling))


def _slips(question: Question, report: Report) -> Iterator[tuple[str, Quantity, Quantity]]:
    """What each named mistake makes of the probability, where the facts give that a value."""

    @cache
    def value_of(prob: Measure) -> Quantity | None:
        result: Result = report.ask(prob, question.part)
        return result.terms[0] if result.status == "solved" and is_constant(result.terms[0]) else None

    for name, slipped in _made(question.quantity, report.sheet.facts_in(question.part)):
        values = {prob: value_of(prob) for prob in measures(slipped)}
        if None not in values.values():
            with suppress(ZeroDivisionError):
                exact = replace(slipped, values, stop=Measure).to_sympy()
                if exact.is_Rational:
                    yield name, slipped, Num(int(exact.p), int(exact.q))


@in_a_new_workspace
def _made(quantity: Quantity, facts: Sequence[Fact]) -> list[tuple[str, Quantity]]:
    if not isinstance(quantity, Prob):
        return [(name, slipped) for name, mistake in MISTAKES.items() for slipped in mistake.made_with_means(quantity)]
    index = FactIndex(facts_of(facts))
    causes = list(index.ancestors(variables(quantity)))[:MOST_CAUSES]
    return [(name, slipped) for name, mistake in MISTAKES.items() for slipped in mistake.made(quantity, causes)]


def _close(value: Quantity) -> Fraction:
    return value.value if isinstance(value, Num) else Fraction(str(value.to_sympy().evalf(30)))


def _half_unit(value: Fraction, digits: int) -> Fraction:
    """How far a value moves at most, when it is rounded to so many significant digits."""
    place = (Decimal(value.numerator) / value.denominator).adjusted()
    return Fraction(10) ** (place - digits + 1) / 2 if value else Fraction(0)


def _decimal(value: Fraction | int) -> str:
    """With the digits that Moodle's floats keep."""
    return f"{Decimal(f'{Decimal(value.numerator) / value.denominator:.15g}').normalize():f}"
