"""The sentences that state an outcome, which are printed even without its working."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import cast

from ..conversion import as_value
from ..evaluator.distribution import CONSTANTS
from ..evaluator.entries import entry_of
from ..language import Joined, Text
from ..terms import limits
from ..terms.arithmetic import ZERO, Num, Relation, Statement, decimal_if_exact, equation
from ..terms.base import Term, find
from ..terms.events import Each, variables
from ..terms.quantities import Prob, is_constant, probabilities
from ..terms.statements import own_conditions
from ..terms.steps import LeastWhole, Whole
from ..terms.waiting import Never
from ..verdict.outcome import Outcome
from ..verdict.tasks import Check, Prove
from .claims import by_comparison, comparisons
from .distributions import both_sides, distribution_table
from .hints import unrelated_series
from .items import Piece

MOST_NAMED = 8
TRIED = Text(
    "Tried: the named lemmas, the values of both sides, and identities of low degree in the regions of the Venn "
    "diagram; for a counterexample, small whole weights, linear programs and z3."
)
MORE_TIME = Text("To allow more time, use --timeout, or timeout= in Python.")


def when_refuted(outcome: Outcome, statements: Sequence[Statement], example: Sequence[Relation]) -> Iterator[Piece]:
    false = outcome.failing
    if outcome.model:
        yield Text("The facts fix these values, and {claim} is false of them.", claim=false)
        return
    if compared := comparisons(outcome):
        yield by_comparison(outcome, statements, compared)
        return
    yield Text("Refuted. This distribution satisfies the facts, and not the claim:")
    yield from distribution_table([fact for fact in example if not is_constant(fact)])
    if isinstance(false, Relation) and false not in statements:
        left, right = (equation(side, as_value(outcome.witnesses[0].value(side))) for side in false.parts)
        yield Text("Here {left}, but {right}.", left=left, right=right)
    elif isinstance(false, Relation) and not all(isinstance(side, Num) for side in false.parts):
        yield both_sides(outcome.witnesses[0], *false.parts)


def when_undefined(outcome: Outcome, terms: Sequence[Term]) -> Text:
    if isinstance(task := outcome.question.terms[0], LeastWhole):
        return Text(
            "Undefined: {claim} for every {letter}, so there is no least one.",
            claim=task.relation.negation,
            letter=task.letter,
        )
    if any(isinstance(own, Term) and find(own, Never) for own in outcome.conflict):
        return Text("Undefined: the wait may never end, so it has no mean.")
    if isinstance(zero := outcome.failing, Relation):
        value = outcome.evaluated(zero.left).claim
        return Text("This is undefined: it needs {condition}, but the facts give {value}.", condition=zero, value=value)
    if any(condition.sign == "=" for condition in own_conditions(terms) if condition in outcome.conflict):
        return Text("Undefined: a denominator can be 0, as the facts force {claim}.", claim=forced(outcome, terms))
    return Text("Undefined: the facts force {zeros}, and one cannot divide by that.", zeros=forced(outcome, terms))


def forced(outcome: Outcome, terms: Sequence[Term]) -> Joined:
    """The conditions of these terms cannot all hold, so at least one of these does."""
    needed = (condition for condition in own_conditions(terms) if condition in outcome.conflict)
    return Joined(
        (equation(each.left, ZERO) if each.sign not in (">=", "=") else each.negation for each in needed), Text(" or ")
    )


def when_inconsistent(outcome: Outcome) -> Iterator[Text]:
    lines = outcome.conflict_lines
    if isinstance(row := outcome.failing, Relation) and row not in outcome.facts.stated:
        yield _false_row(outcome, row)
        return
    if outcome.model:
        yield Text(
            "The facts cannot all hold: the others fix the probabilities, and {claim} is false of them.",
            claim=outcome.failing,
        )
        return
    if len(lines) == 1:
        yield Text("Inconsistent: line {line} cannot hold.", line=lines[0])
        return
    if len(lines) == 2:
        yield Text("Inconsistent: lines {lines} cannot both hold.", lines=Joined(lines))
    else:
        yield Text("Inconsistent: lines {lines} cannot all hold.", lines=Joined(lines))
    stated = [each for each in outcome.facts.statements if each in outcome.conflict]
    if 0 < len(stated) <= MOST_NAMED and not any(isinstance(each, Whole) for each in stated):
        yield Text("They say that {facts}.", facts=Joined(stated))


def _false_row(outcome: Outcome, row: Relation) -> Text:
    first = probabilities(row)[0]
    (variable,) = variables(first.event)
    stated = outcome.conflict - {row}
    entries = (own for own in stated if (entry := entry_of(cast(Statement, own))) and entry.variable is variable)
    lines = Joined(outcome.facts.lines_of(entries), Text(", "))
    if row.left is first:
        return Text("Inconsistent: no probability is above 1, but {row} (lines: {lines}).", row=row, lines=lines)
    return Text(
        "Inconsistent: {name} has to add up to 1, but {row} = {total} (lines: {lines}).",
        name=Prob(Each("", variable), first.given),
        row=row,
        total=decimal_if_exact(Fraction(CONSTANTS.value(row.right))),
        lines=lines,
    )


def when_unknown(outcome: Outcome, timeout: float) -> list[Text]:
    at = outcome.position
    match outcome.cause, outcome.question:
        case "time", question:
            stopped = Text("The search was stopped after {seconds} s.", seconds=f"{timeout:g}")
            return [stopped, TRIED if isinstance(question, Prove | Check) else MORE_TIME]
        case "size", _:
            return [Text("The events have too many parts to be worked out exactly.")]
        case "row", _:
            return [Text("The chain can come to a value whose row of the table is not given in full.")]
        case "start", _:
            return [Text("The chances of the first draw or step were not found. Give numbers or letters for them.")]
        case "states", _:
            return [Text("Too many states can come before this is decided: the limit is {limit}.", limit=limits.STATES)]
        case "sequence", _:
            return [
                Text(
                    "No first-step equations with a single solution were found, "
                    "nor a closed form with rational or quadratic roots."
                )
            ]
        case "letters", _:
            return [Text("Each value is tried in turn, which needs a number for every other letter.")]
        case "witness", _:
            return [Text("No distribution was found in which the facts hold, and no contradiction between them.")]
        case "meaning", _:
            return [Text("No distribution was found in which the task has a meaning, and no proof that there is none.")]
        case "value", _:
            cause = Text("It was not found whether the facts fix {quantity}.", quantity=outcome.quantities[at])
            return [cause, next(unrelated_series(outcome), TRIED)]
        case "claim", Prove(statements):
            return [Text("Neither a proof nor a counterexample was found for {claim}.", claim=statements[at]), TRIED]
        case "step", Check(_, links):
            return [Text("It was not found whether line {line} follows.", line=links[at].line), TRIED]
        case "bounds", _ if outcome.witnesses:
            return list(_outer_bounds(outcome))
    return [Text("The search came to an answer that the kernel did not accept.")]


def _outer_bounds(outcome: Outcome) -> Iterator[Text]:
    quantity = outcome.quantities[outcome.position]
    yield Text(
        "The facts do not fix {quantity}: they allow {values}. Its exact bounds were not found.",
        quantity=quantity,
        values=Joined(as_value(witness.value(quantity)) for witness in outcome.witnesses),
    )
    if bounds := [bound for bound in outcome.bounds if bound is not None]:
        yield Text("It is proved that {bounds}.", bounds=Joined(bounds))
