"""What a statement of independence says."""

from collections.abc import Collection, Iterable, Iterator
from itertools import product
from typing import Any

from ..clock import tick
from ..terms.arithmetic import Mul, Operation, Quantity, Relation, equation
from ..terms.events import (
    OMEGA,
    And,
    Conditionable,
    Each,
    Event,
    Is,
    Minus,
    Named,
    Not,
    Or,
    Variable,
    as_event,
    conjunction,
    conjuncts,
)
from ..terms.means import Values
from ..terms.quantities import Prob, is_random
from ..terms.random_numbers import Choice, Tabulated, is_listed
from ..terms.statements import Independence
from .diagram import FALSE, TRUE, Diagram, diagram, outcomes, support, union


def product_equation(first: Event, second: Event, given: Event) -> Relation:
    """Independence of two events given a third, in a form that needs no condition to be possible."""
    both = Prob(conjunction([first, second, given]))
    left = both if given is OMEGA else Mul(both, Prob(given))
    return equation(left, Mul(Prob(conjunction([first, given])), Prob(conjunction([second, given]))))


def cells(members: Iterable[Conditionable]) -> Iterator[Event]:
    """Every way that these events and variables can go together."""
    for cases in product(*(member.cases for member in members)):
        tick()
        if diagram(cell := conjunction(cases)) is not FALSE:
            yield cell


def defining_triples(statement: Independence) -> Iterator[tuple[Event, Event, Event, range]]:
    """Events A, B, C whose product equations together say just what the statement does, and the groups of A.

    Each group is set against those before it. A group's last cell follows from the others, so it is left out.
    """
    groups = statement.groups
    for way in cells(statement.each.members):
        given = conjunction([statement.given, way])
        for count in range(1, len(groups)):
            earlier = list(cells(member for group in groups[:count] for member in group.members))
            for first, second in product(earlier[:-1], list(cells(groups[count].members))[:-1]):
                yield first, second, given, range(count)


def product_equations(statement: Independence) -> Iterator[Relation]:
    return (product_equation(*triple[:3]) for triple in defining_triples(statement))


def is_made_of(event: Event, members: Collection[Conditionable]) -> bool:
    """Whether knowing how the members went settles the event."""
    known = {diagram(member) for member in members if isinstance(member, Event)}
    whole = {member.proper for member in members if isinstance(member, Variable)}
    whole.update(shape.variable for shape in known if one_value(shape) is not None and one_value(~shape) is not None)
    tabulated = [list(map(diagram, member.cases)) for member in members if isinstance(member, Tabulated)]
    unlisted = {member.number for member in members if isinstance(member, Values)}

    def is_known(shape: Diagram) -> bool:
        if shape in known or ~shape in known or whole.issuperset(support(shape)):
            return True
        return any(shape is union(case for case in cases if case <= shape) for cases in tabulated)

    def settled(part: Any) -> bool:
        match part:
            case Each(_, Values(_, _, number)):
                return settled(number)
            case Event() if is_known(diagram(part)):
                return True
            case Quantity() if part in unlisted or not is_random(part):
                return True
            case And() | Or() | Not() | Minus() | Named() | Operation() | Choice() if all(map(settled, part.parts)):
                return True
        return isinstance(part, Quantity) and is_listed(part) and all(map(is_known, outcomes(part).values()))

    return settled(event)


def statement_covers(statement: Independence, first: Event, second: Event, given: Event, side: Collection[int]) -> bool:
    inside, outside = list[Conditionable](), list[Conditionable]()
    for position, group in enumerate(statement.groups):
        (inside if position in side else outside).extend(group.members)
    return is_made_of(first, inside) and is_made_of(second, outside) and is_one_way(statement, given)


def is_one_way(statement: Independence, given: Event) -> bool:
    """Whether the event is the statement's condition together with one case of each member of `each`."""
    shape, rebuilt = diagram(given), diagram(statement.given)
    for member in statement.each.members:
        if isinstance(member, Variable) and (position := fixed_values(given).get(member.proper)) is not None:
            rebuilt &= diagram(member.events[position])
        else:
            rebuilt &= next((diagram(case) for case in member.cases if shape <= diagram(case)), FALSE)
    return rebuilt is shape


def one_value(shape: Diagram) -> int | None:
    """The position of the value, if the event says just that one variable has one value."""
    masks = {child: mask for mask, child in shape.branches}
    if masks.keys() != {TRUE, FALSE} or masks[TRUE].bit_count() != 1:
        return None
    return masks[TRUE].bit_length() - 1


def fixed_values(event: Event) -> dict[Variable, int]:
    """The variables to which the event's conjuncts give one value each."""
    shapes = map(diagram, conjuncts(event))
    return {shape.variable: position for shape in shapes if (position := one_value(shape)) is not None}


def depends_on(thing: Conditionable) -> set[Variable]:
    if isinstance(thing, Variable):
        return {thing.proper}
    if isinstance(thing, Tabulated):
        return set().union(*map(depends_on, thing.cases))
    if isinstance(thing, Is):
        return {thing.variable.proper} if len(thing.variable.values) > 1 else set()
    return {variable for part in conjuncts(as_event(thing)) for variable in support(diagram(part))}
