"""What a mean is the sum of: each value of its number, with the event in which the number has it."""

from collections.abc import Iterator, Mapping, Sequence

from ..clock import tick
from ..terms.arithmetic import Alias, Operation, Quantity, number
from ..terms.events import OMEGA, Each, Event, Random, conjunction
from ..terms.means import OUTCOMES, At, Mean, Values
from ..terms.quantities import is_random
from ..terms.random_numbers import Choice, is_listed, takes
from .diagram import FALSE, Diagram, diagram, outcomes
from .refusal import Refusal

Member = Quantity | Event  # what a sum runs over: the values of a number, an event and its opposite, or an index
Fixed = Mapping[Quantity, Quantity]


def valued_cases(mean: Mean, over: Sequence[Member]) -> Iterator[tuple[Quantity, Event]]:
    """Each way that the members can go under the mean's condition, with what its number is then."""
    ways: list[tuple[Event, Diagram, Fixed]] = [(OMEGA, diagram(mean.given), {})]
    for member in over:
        cases, before, ways = _cases(mean, member), ways, []
        for event, shape, fixed in before:
            tick()
            for case, where, more in cases:
                if (both := shape & where) is not FALSE:
                    ways.append((conjunction([event, case]), both, {**fixed, **more}))
    return ((_value(mean.number, shape, fixed), event) for event, shape, fixed in ways)


def _cases(mean: Mean, member: Member) -> list[tuple[Event, Diagram, Fixed]]:
    match member:
        case Each(_, family) if family is OUTCOMES:
            return [(member, diagram(member), {mean.number: At(mean.number, member)})]
        case Each(_, Values(_, _, part)):
            return [(member, diagram(member), {part: At(part, member)})]
        case Each():
            raise Refusal("an index over the outcomes, or over the values of a number", member)
        case Event():
            return [(case, diagram(case), {}) for case in member.cases]
    found = outcomes(member)
    return [(takes(member, value), found[value], {member: number(value)}) for value in sorted(found)]


def _value(term: Quantity, shape: Diagram, fixed: Fixed) -> Quantity:
    if term in fixed:
        return fixed[term]
    if not is_random(term):
        return term
    if isinstance(term, Alias):  # whose name stands for the number, and not for this one value
        return _value(term.meaning, shape, fixed)
    if isinstance(term, Operation):
        return term.with_parts(*[_value(part, shape, fixed) for part in term.parts])
    if isinstance(term, Choice) and shape <= diagram(term.condition):
        return _value(term.then, shape, fixed)
    if isinstance(term, Choice) and shape <= ~diagram(term.condition):
        return _value(term.otherwise, shape, fixed)
    raise Refusal("cases that each leave the number one value", term)


def in_parts(term: Quantity) -> Quantity:
    """The same number, with each count in it as a sum of indicators, and so on."""
    if isinstance(term, Operation):
        return term.with_parts(*map(in_parts, term.parts))
    return parts if isinstance(term, Random) and (parts := term.in_parts) is not None else term


def members_of(term: Quantity) -> list[Member]:
    """Enough to fix the number: its one variable, or else its largest parts whose values can be listed."""
    if not is_random(term):
        return []
    if isinstance(term, Random) and (is_listed(term) or not isinstance(term, Choice)):
        return [term]
    inner = [member for part in term.parts if isinstance(part, Quantity) for member in members_of(part)]
    found = list(dict.fromkeys([term.condition, *inner] if isinstance(term, Choice) else inner))
    return [term] if len(found) > 1 and is_listed(term) else found
