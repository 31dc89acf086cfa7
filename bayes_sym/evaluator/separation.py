"""What a graph says: d-separation, and the Markov conditions."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from ..kernel.diagram import diagram
from ..kernel.independence import depends_on, fixed_values, one_value
from ..kernel.refusal import Refusal
from ..kernel.theorem import Theorem, admit
from ..terms.events import OMEGA, Event, Variable
from ..terms.statements import Graph, Group, Independence


def separation(fact: Theorem, statement: Independence) -> Theorem:
    """An independence that a graph shows by d-separation."""
    if not (isinstance(fact.claim, Graph) and graph_implies(fact.claim.parents, statement)):
        raise Refusal(f"a graph that blocks every path of {statement}", fact)
    return admit(statement, "d-separation", [fact])


Parents = Mapping[Variable, Collection[Variable]]


def graph_implies(parents: Parents, statement: Independence) -> bool:
    # Conditioning on an event is conditioning on variables only when each of its cases fixes their values.
    observed = depends_on(statement.given)
    if not observed <= fixed_values(statement.given).keys():
        return False
    for member in statement.each.members:
        if isinstance(member, Variable):
            observed.add(member.proper)
        elif not isinstance(member, Event) or any(one_value(diagram(case)) is None for case in member.cases):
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


def markov_conditions(graph: Graph) -> list[Independence]:
    """What a graph says: given its parents, each node is independent of the other nodes that come before it."""
    parents = graph.parents
    order = sorted(parents, key=lambda node: len(ancestors(parents, [node])))
    found = []
    for position, node in enumerate(order):
        if others := [other for other in order[:position] if other not in parents[node]]:
            found.append(Independence(OMEGA, Group(*parents[node]), Group(node), Group(*others)))
    return found
