"""What may be said of chains and waits, which shows only once a line, or all of a part, has been read."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from ...evaluator.entries import entry_of
from ...kernel.diagram import FALSE, diagram
from ...kernel.polynomial import Rational, normal
from ...language import InputError, Text
from ...language.errors import write_it_as
from ...problem.chains import with_chains
from ...problem.steps import Steps
from ...problem.waits import values_of
from ...terms.arithmetic import Num, Parameter, Quantity, Relation, Statement, decimal_if_exact, equation, number
from ...terms.base import Term, replace
from ...terms.draws import WholeSeries
from ...terms.events import Compare, Each, variables
from ...terms.quantities import Prob, free_indices, parameters
from ...terms.random_numbers import Tabulated
from ...terms.statements import Row
from ...terms.steps import ChainStep, TransitionEntry, all_letters
from ...terms.waiting import is_open_ended
from ...theory.tools.writing import are_decimals
from ...verdict.facts import Fact
from ...verdict.tasks import Ask, Task
from ..expressions.unnumbered import any_step, unnumbered
from ..names.scope import Scope


def as_transitions(fact: Fact) -> Fact:
    """A fact about step n is a row of the chain's table."""
    entries = [_transition(statement) if _lettered(statement) else statement for statement in fact.statements]
    if tuple(entries) == fact.statements:
        return fact
    return fact._replace(statements=tuple(filter(None, entries)), formula=fact.formula or fact.statements)


def _lettered(term: Term) -> bool:
    return any(type(own) is ChainStep and own.letter for own in variables(term))


def _transition(statement: Statement) -> TransitionEntry | None:
    step = next(own for own in variables(statement) if isinstance(own, ChainStep) and own.letter)
    entry = entry_of(statement)
    if entry is None and _says_nothing(statement):
        return None
    if entry is None and isinstance(prob := statement.parts[0], Prob) and diagram(prob.event) is FALSE:
        raise InputError(Text("{event} cannot happen, as {name} has no such value", event=prob.event, name=step.source))
    before = next(iter(entry.row)) if entry and len(entry.row) == 1 else None
    if not (entry and isinstance(before, ChainStep) and entry.variable is before.next):
        cause = Text("only the step from one value to the next can be stated for every {letter}", letter=step.letter)
        raise InputError(cause, _as_a_row(step))
    if entry.row[before].bit_count() > 1 or entry.mask.bit_count() > 1:
        raise InputError(Text("a row of a chain's table goes from one value to one value"), _as_a_row(step))
    if not isinstance(value := entry.value, Num) and Parameter(step.letter) in parameters(value):
        raise InputError(
            Text("a chain has one table for all its steps, so a row cannot depend on {letter}", letter=step.letter)
        )
    if not (isinstance(value, Num) and value.top % value.bottom) and (exact := normal(value).constant) is not None:
        value = (decimal_if_exact if are_decimals([value]) else number)(Fraction(exact))
    return TransitionEntry(entry.row[before].bit_length() - 1, entry.mask.bit_length() - 1, step.source, value)


def _as_a_row(step: ChainStep) -> Text:
    now = ChainStep(step.source, step.letter, 0)
    return write_it_as(equation(Prob(now.next.events[0], now.events[0]), Num(7, 10, "0.7")))


def _says_nothing(statement: Statement) -> bool:
    """A formula may give the probability 0 to a value past the end."""
    match statement:
        case Row(Prob(event), value) | Relation("=", Prob(event), value):
            return diagram(event) is FALSE and normal(value).constant == 0
    return False


def finish_steps(entries: list[Any], scope: Scope) -> None:
    scope.drawing_facts += [
        entry for entry in entries if isinstance(entry, Fact) and entry.kind != "urn" and _is_about_series(entry)
    ]
    for at, entry in enumerate(entries):
        if isinstance(entry, Task):
            try:
                _require_numbers(entry.question.terms, scope)
                entries[at] = _with_values(entry, scope)
            except InputError as error:
                raise error.at(entry.place) from None
    scope.sources = [own for own in scope.sources if not isinstance(own, Steps)]
    scope.sources.append(
        Steps(
            frozenset(scope.wholes), [term for own in entries if isinstance(own, Task) for term in own.question.terms]
        )
    )


def _is_about_series(fact: Fact) -> bool:
    return fact.kind == "chain" or any(
        isinstance(own, TransitionEntry | WholeSeries) or _has_steps(own) for own in fact.statements
    )


def _has_steps(term: Term) -> bool:
    return any(isinstance(own, ChainStep) for own in variables(term))


def _require_numbers(terms: Iterable[Term], scope: Scope) -> None:
    for term in terms:
        if not isinstance(term, TransitionEntry):
            for source in unnumbered(term):
                if source.name in scope.chains:
                    raise any_step(source, source)


def checked_steps(fact: Fact, scope: Scope) -> Fact:
    fact = as_transitions(fact)
    _require_numbers(fact.statements, scope)
    return fact


def _with_values(task: Task, scope: Scope) -> Task:
    """`P(X)`, for a wait. Which values it can take depends on how the draws go."""
    if not isinstance(question := task.question, Ask):
        return task
    changes = {}
    for each in free_indices(question.quantity):
        if isinstance(table := each.over, Tabulated) and is_open_ended(table.number):
            changes[each] = Each("", Tabulated(_values(table.number, scope), table.number))
    return task._replace(question=question._replace(quantity=replace(question.quantity, changes))) if changes else task


def _values(wait: Quantity, scope: Scope) -> tuple[Rational, ...]:
    if found := values_of(wait, with_chains(scope.drawing_facts)):
        return found
    hint = Text("ask for {example}", example=Prob(Compare("=", wait, Parameter("n" if not all_letters(wait) else "k"))))
    raise InputError(Text("{name} has no largest value, so it has no table", name=wait), hint)
