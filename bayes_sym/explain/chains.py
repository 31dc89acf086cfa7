"""What is said of a chain of working."""

from collections.abc import Iterator, Sequence

from ..language import Joined, Text
from ..terms.arithmetic import Num, Relation
from ..terms.statements import conditions
from ..verdict.chains import moves_of
from ..verdict.outcome import Outcome
from ..verdict.rounding import Transition, is_cut_off, numerals
from ..verdict.tasks import Check
from .distributions import both_sides, distribution_table
from .items import Diagnosis, Piece, Remark, Shown
from .verdicts import forced


def _as_written(move: Transition) -> Relation | Text:
    return Text("{before} ≈ {after}", before=move.before, after=move.after) if move.sign == "≈" else move.exactly


def _was_cut_off(move: Transition) -> bool:
    return any(map(is_cut_off, numerals(move.after)))


def passed_steps(outcome: Outcome, question: Check) -> Iterator[Piece]:
    for (move, checked), (_, _, line) in zip(outcome.passed, question.links, strict=False):
        if checked:
            yield Shown(checked._replace(reason=Text("line {line}", line=line)))
        elif _was_cut_off(move):
            yield Text("Line {line} is right as far as it goes: {step}.", line=line, step=_as_written(move))
        else:
            yield Text(
                "Line {line} is rightly rounded: {before} ≈ {after}.", line=line, before=move.before, after=move.after
            )


def remarks_on(outcome: Outcome, question: Check, diagnosis: Diagnosis) -> dict[Remark, Text]:
    found, earlier = {}, set(conditions(question.start))
    for at, ((move, checked), (_, after, line)) in enumerate(zip(outcome.passed, question.links, strict=False)):
        if assumed := [each for each in conditions(after) if each in outcome.assumes and each not in earlier]:
            earlier.update(assumed)
            found[Remark(line, "assumes")] = Text(
                "Line {line} assumes {conditions}, which the facts do not say.", line=line, conditions=Joined(assumed)
            )
        if not checked and move.sign == "=" and not _was_cut_off(move):
            found[Remark(line, "rounded")] = Text("Line {line} is rounded, so it should have ≈ for =.", line=line)
        if mistake := diagnosis.coincidences.get(at):
            found[Remark(line, "coincidence")] = Text(
                "Line {line} holds only for these numbers. It looks as if {mistake}.", line=line, mistake=mistake
            )
    return found


def is_rounded_too_soon(outcome: Outcome, question: Check) -> bool:
    """Whether each step follows, but the number at the end is not the answer."""
    return outcome.failed is not None and outcome.failed[:3] != moves_of(question)[outcome.position][:3]


def wrong_step(outcome: Outcome, question: Check, diagnosis: Diagnosis, example: Sequence[Relation]) -> Iterator[Piece]:
    (_, value, line), move = question.links[outcome.position], outcome.failed
    if move is None:
        yield Text("Wrong at line {line}: it divides by zero, as {zero}.", line=line, zero=forced(outcome, [value]))
        return
    if is_rounded_too_soon(outcome, question):
        yield Text(
            "Wrong at line {line}: an earlier rounding lost too much for {value} to be the answer.",
            line=line,
            value=value,
        )
    else:
        yield Text("Wrong at line {line}: {step} does not follow.", line=line, step=_as_written(move))
    if not diagnosis.has_fixed_sides:
        yield from (Text("The facts allow this distribution:"), *distribution_table(example))
    if not (isinstance(move.before, Num) and isinstance(move.after, Num)):
        yield both_sides(outcome.witnesses[0], move.before, move.after)
    if diagnosis.description:
        yield Text("The likely mistake: {mistake}.", mistake=diagnosis.description)
    if diagnosis.corrected:
        yield Text("Corrected: {step}.", step=_as_written(diagnosis.corrected))
