"""What a draw with no number means: every draw, the whole series, or too little to go on."""

from ...evaluator.model import whole_variable
from ...kernel.independence import is_one_way
from ...language import InputError, Joined, Text
from ...terms.arithmetic import ZERO, Relation, Statement, total
from ...terms.base import Term, subterms
from ...terms.draws import Draw, Statistic, Tally, WholeSeries, at_draw, source_of
from ...terms.events import OMEGA, And, Compare, Conditionable, Event, Variable, variables
from ...terms.quantities import Prob, measures
from ...terms.statements import Group, Independence, Provided
from ...terms.steps import ChainStep
from ...terms.waiting import Unending
from ..names.scope import Scope
from .context import Context

_OVER_DRAWS = (Tally, Statistic, Unending)


def any_step(term: Term, source: Variable) -> InputError:
    hint = Text("number the steps, as {example}", example=ChainStep(source, "", 2).events[0])
    return InputError(Text("{found} could be about any step", found=term), hint)


def unnumbered(term: Term) -> list[Variable]:
    """The variables that a term mentions with no index, outside any count."""
    parts = (part for part in subterms(term, stop=_OVER_DRAWS) if not isinstance(part, _OVER_DRAWS))
    mentioned = (getattr(part, "variable", part) for part in parts)
    return list({v: None for v in mentioned if isinstance(v, Variable) and not isinstance(v, Draw | ChainStep)})


def bare(term: Term, scope: Scope) -> list[Variable]:
    """The drawn variables that stand in it with no number."""
    return [variable for variable in unnumbered(term) if variable.name in scope.drawings]


def any_draw(term: Term, source: Variable) -> InputError:
    cause = Text("{found} could be about any draw", found=term)
    return InputError(cause, Text("number the draws, as {example}", example=Draw(source, 2).events[0]))


def require_numbers(term: Prob | Event, scope: Scope) -> None:
    """Two draws with no number could be one draw or two."""
    for joined in (part for part in subterms(term, stop=_OVER_DRAWS) if isinstance(part, And | Prob)):
        for source in bare(joined, scope):
            parts = [part for side in joined.parts for part in _joined(side) if source in bare(part, scope)]
            if len(parts) > 1:
                apart = [
                    at_draw(part, Draw(source, at)) if len(variables(part)) == 1 else part
                    for at, part in enumerate(parts, 1)
                ]
                cause = Text("{events} could be about one draw or several", events=Joined(parts))
                raise InputError(cause, Text("number the draws, as {example}", example=", ".join(map(str, apart))))


def conditions(source: Variable, outer: Context) -> list[list[Conditionable]]:
    """What follows the bar, in each line that says how the variable is drawn."""
    found = []
    for line, nodes, *_ in outer.scope.drawings[source.name]:
        context = type(outer)(line, outer.scope)
        members = list(map(context.conditionable, nodes))
        for member, node in zip(members, nodes, strict=True):
            if source in map(source_of, variables(member)):
                raise context.error(node, Text("how {name} is drawn depends on its own draws", name=source))
            if drawn := bare(member, outer.scope):
                raise any_draw(member, drawn[0]).at(line.place(node.start))
        found.append(members)
    return found


def as_stated(statement: Statement, scope: Scope) -> list[Statement]:
    """In an independence, a drawn variable with no number is its whole series of draws."""
    if not isinstance(statement, Independence) or not bare(statement, scope):
        return [statement]
    members = [member for group in statement.groups for member in group.members]
    series = {member: source for member in members if bare(member, scope) and (source := whole_variable(member))}
    others = [statement.given, statement.each, *(member for member in members if member not in series)]
    if source := next((source for term in others for source in bare(term, scope)), None):
        cause = Text("in {found}, a draw with no number could be the first draw or every draw", found=statement)
        example = Draw(source, 1).events[0]
        hint = Text("number it, as {example}, or write {name} alone for all its draws", example=example, name=source)
        raise InputError(cause, hint)
    sources = [*series.values(), *{source_of(variable) for term in others for variable in variables(term)}]
    if source := next((source for source in series.values() if sources.count(source) > 1), None):
        hint = Text("trials: already says that the draws are independent of each other")
        raise InputError(Text("{event} is in this list twice", event=source), hint)
    groups = (Group(*(series.get(own, own) for own in group.members)) for group in statement.groups)
    first_draws = Independence(statement.given, statement.each, *groups)
    return [WholeSeries(first_draws), first_draws]


def _require_rate(part: Term, context: Context) -> None:
    """In a fact, a draw with no number describes every draw. That has a meaning in just two forms."""
    for source in bare(part, context.scope):
        if not (
            isinstance(part, Prob) and variables(part.event) == (source,) and _is_case(part.given, source, context)
        ):
            cause = Text("in {found}, a draw with no number could be the first draw or every draw", found=part)
            hint = Text(
                "number it, as {example}; otherwise write only {rate}, or that given one case of its condition",
                example=Draw(source, 1).events[0],
                rate=Prob(source.events[0]),
            )
            raise InputError(cause, hint)


def _is_case(given: Event, source: Variable, context: Context) -> bool:
    return given is OMEGA or any(
        is_one_way(Independence(OMEGA, Group(*members)), given) for members in conditions(source, context)
    )


def require_rates(statement: Statement, context: Context) -> None:
    """The mean of a draw with no number describes every draw, in the same two forms as a probability."""
    if not isinstance(statement, Relation | Provided):
        _require_rate(statement, context)
        return
    for measure in measures(statement):
        *subjects, given = measure.fields
        event = subjects[0] if isinstance(measure, Prob) else Compare("=", total(subjects), ZERO)
        _require_rate(Prob(event, given), context)


def _joined(event: Event) -> list[Event]:
    """What "and" joins. A difference, such as Even \\ two, is plainly about one draw."""
    return [inner for part in event.parts for inner in _joined(part)] if isinstance(event, And) else [event]
