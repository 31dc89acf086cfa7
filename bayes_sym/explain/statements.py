"""Independence and the ways of drawing, as a textbook says them."""

from collections.abc import Sequence

from ..language import Joined, Run, Text
from ..terms.arithmetic import ONE, ZERO, Add, Quantity
from ..terms.base import Term
from ..terms.draws import TAKEN_OUT, Trials, Urn, WholeSeries
from ..terms.events import OMEGA, Event, YesNo
from ..terms.statements import Group, Independence

MOST_LISTED = 12


def listed(terms: Sequence[Term | Text | str]) -> Joined:
    return Joined(terms if len(terms) <= MOST_LISTED else [*terms[:3], "…", terms[-1]])


def listed_events(events: Sequence[Event]) -> Joined:
    """With brackets, so that the list's own "and" is not taken for an intersection."""
    return listed([Group(event) for event in events] if len(events) > 1 else events)


def _conditions(given: Event, each: Group) -> Joined:
    cases = (
        Text("either outcome of {event}", event=member)
        if isinstance(member, Event)
        else Text("each value of {name}", name=member)
        for member in each.members
    )
    return Joined([*([] if given is OMEGA else [given]), *cases])


def _independent_things(groups: Sequence[Group]) -> Text | Joined:
    return Text("{one} and {other}", one=groups[0], other=groups[1]) if len(groups) == 2 else listed(groups)


def independence_in_words(statement: Independence) -> Text:
    events, conditions = _independent_things(statement.groups), _conditions(statement.given, statement.each)
    if conditions.items:
        return Text("{events} are independent given {conditions}", events=events, conditions=conditions)
    return Text("{events} are independent", events=events)


def dependence_in_words(statement: Independence) -> Text:
    """Under several conditions, it may fail under just one."""
    if statement.each.members:
        return Text("it is false that {claim}", claim=independence_in_words(statement))
    denial = Text("{events} are not independent", events=_independent_things(statement.groups))
    return (
        denial
        if statement.given is OMEGA
        else Text("{claim} given {conditions}", claim=denial, conditions=statement.given)
    )


def independence_as_a_question(statement: Independence) -> Text:
    events, conditions = _independent_things(statement.groups), _conditions(statement.given, statement.each)
    if conditions.items:
        return Text(
            "Is it true that {events} are independent given {conditions}?", events=events, conditions=conditions
        )
    return Text("Is it true that {events} are independent?", events=events)


def trials_in_words(trials: Trials) -> Text:
    source, conditions = trials.source, _conditions(OMEGA, trials.each)
    if conditions.items:
        return Text("Draws of {name} are alike and independent given {conditions}", name=source, conditions=conditions)
    if isinstance(source, YesNo):  # which Chinese words otherwise
        return Text("Draws of {event} are alike and independent", event=source)
    return Text("Draws of {name} are alike and independent", name=source)


def series_in_words(statement: WholeSeries) -> Text:
    return Text("{claim}, taking in all their draws", claim=independence_in_words(statement.independence))


def _balls(urn: Urn, needs_name: bool) -> Text | Joined | Run:
    """Without the name, it is worded as Chinese books have it: 4男2女."""
    source = urn.source
    pairs = [(count, label) for count, label in zip(urn.contents, source.values, strict=True) if count is not ZERO]
    if source.numbers:
        if all(count is ONE for count, _ in pairs):
            return Text("the numbers {numbers}", numbers=listed([label for _, label in pairs]))
        return listed([Text("{count} numbered {label}", count=_count(count), label=label) for count, label in pairs])
    if not needs_name and all(len(value) == 1 and not value.isascii() for value in source.values):
        return Run(*(piece for count, label in pairs for piece in (_count(count), label)))
    return listed([Text("{count} {kind}", count=_count(count), kind=label) for count, label in pairs])


def _count(count: Quantity) -> Quantity | Run:
    return Run("(", count, ")") if isinstance(count, Add) else count


def urn_in_words(urn: Urn, needs_name: bool = True) -> Text:
    balls = _balls(urn, needs_name)
    if urn.added is not TAKEN_OUT:
        drawn = Text(
            "{name} is drawn from {contents}, and each goes back with {added} more like it",
            name=urn.source,
            contents=balls,
            added=urn.added,
        )
    elif needs_name:
        drawn = Text("{name} is drawn without replacement from {contents}", name=urn.source, contents=balls)
    else:
        drawn = Text("Draws are made without replacement from {contents}", contents=balls)
    return drawn if urn.given is OMEGA else Text("Given {given}, {claim}", given=urn.given, claim=drawn)
