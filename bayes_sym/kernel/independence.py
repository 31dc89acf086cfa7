"""What a statement of independence or a graph says."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import product

from ..clock import tick
from ..terms.events import OMEGA, And, Conditionable, Event, Is, Minus, Named, Not, Or, Variable, conjunction, conjuncts
from ..terms.quantities import Mul, Prob
from ..terms.statements import Independence, Relation, equation
from .diagram import FALSE, TRUE, Diagram, diagram, support

Parents = Mapping[Variable, Sequence[Variable]]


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


def is_made_of(event: Event, members: Collection[Conditionable]) -> bool:
    """Whether knowing how the members went settles the event."""
    known = {diagram(member) for member in members if isinstance(member, Event)}
    whole = {member.proper for member in members if isinstance(member, Variable)}
    whole.update(shape.variable for shape in known if one_value(shape) is not None and one_value(~shape) is not None)

    def settled(part: Event) -> bool:
        shape = diagram(part)
        if shape in known or ~shape in known or whole.issuperset(support(shape)):
            return True
        return isinstance(part, And | Or | Not | Minus | Named) and all(map(settled, part.args))

    return settled(event)


def statement_covers(statement: Independence, first: Event, second: Event, given: Event, side: Collection[int]) -> bool:
    sides: tuple[list[Conditionable], list[Conditionable]] = ([], [])
    for position, group in enumerate(statement.groups):
        sides[position not in side].extend(group.members)
    return is_made_of(first, sides[0]) and is_made_of(second, sides[1]) and is_one_way(statement, given)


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
    if not isinstance(thing, Event):
        return {thing.proper}
    if isinstance(thing, Is):
        return {thing.variable.proper} if len(thing.variable.values) > 1 else set()
    return {variable for part in conjuncts(thing) for variable in support(diagram(part))}


def graph_covers(parents: Parents, first: Event, second: Event, given: Event) -> bool:
    observed = depends_on(given)
    return observed <= fixed_values(given).keys() and separated(
        parents, [depends_on(first), depends_on(second)], observed
    )


def graph_implies(parents: Parents, statement: Independence) -> bool:
    # Conditioning on an event is conditioning on variables only when each of its cases fixes their values.
    observed = depends_on(statement.given)
    if not observed <= fixed_values(statement.given).keys():
        return False
    for member in statement.each.members:
        if not isinstance(member, Event):
            observed.add(member.proper)
        elif any(one_value(diagram(case)) is None for case in member.cases):
            return False
        else:
            observed.add(diagram(member).variable)  # not all that it mentions: A and (A or B) says nothing of B
    groups = [set().union(*map(depends_on, group.members)) for group in statement.groups]
    return separated(parents, groups, observed)


def ancestors(parents: Parents, nodes: Iterable[Variable]) -> dict[Variable, None]:
    """The nodes and all above them."""
    found = dict.fromkeys(nodes)
    stack = list(found)
    while stack:
        for parent in parents[stack.pop()]:
            if parent not in found:
                found[parent] = None
                stack.append(parent)
    return found


def separated(parents: Parents, groups: Sequence[set[Variable]], observed: set[Variable]) -> bool:
    """d-separation: no two groups are connected in the moral graph of the ancestors, less the observed nodes."""
    mentioned = observed.union(*groups)
    if not mentioned <= parents.keys():
        return False
    leader = {node: node for node in ancestors(parents, mentioned)}

    def component(node: Variable) -> Variable:
        while leader[node] is not node:
            leader[node] = leader[leader[node]]
            node = leader[node]
        return node

    for child in leader:
        family = [node for node in (child, *parents[child]) if node not in observed]
        for node in family[1:]:
            leader[component(node)] = component(family[0])
    reached = [{component(node) for node in group - observed} for group in groups]
    return sum(map(len, reached)) == len(set().union(*reached))
