"""Independence and the ways of drawing, as a textbook says them."""

from collections.abc import Sequence

from ...language import Joined, Run, Text
from ...terms.base import Term
from ...terms.draws import Trials, Urn
from ...terms.events import OMEGA, Event, YesNo
from ...terms.statements import Group, Independence

MOST_LISTED = 12


def listed(terms: Sequence[Term]) -> Joined:
    return Joined(terms if len(terms) <= MOST_LISTED else [*terms[:3], "…", terms[-1]])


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
    if isinstance(source, YesNo):
        return Text("Draws of {event} are alike and independent", event=source)
    return Text("Draws of {name} are alike and independent", name=source)


def urn_in_words(urn: Urn, needs_name: bool = True) -> Text:
    """Without the name, it is worded as Chinese books have it: 4男2女."""
    source = urn.source
    kinds = [(count, case) for count, case in zip(urn.contents, source.events, strict=True) if count]
    balls: Joined | Run = Joined(Text("{count} {kind}", count=count, kind=case) for count, case in kinds)
    if not needs_name and all(len(value) == 1 and not value.isascii() for value in source.values):
        balls = Run(*(piece for kind in kinds for piece in kind))
    if needs_name:
        drawn = Text("{name} is drawn without replacement from {contents}", name=source, contents=balls)
    else:
        drawn = Text("Draws are made without replacement from {contents}", contents=balls)
    return drawn if urn.given is OMEGA else Text("Given {given}, {claim}", given=urn.given, claim=drawn)
