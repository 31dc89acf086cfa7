"""What the facts fix, for models too large to print line by line.

The search proposes a network. If every fact holds in it, and the facts give the factorisation and every table row of
the variables that a task is about, then all distributions that satisfy the facts agree with it on those variables.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from ..kernel.diagram import constraints
from ..kernel.refusal import Refusal
from ..terms.arithmetic import Num, Parameter, Quantity, Root, Sqrt, Statement, number
from ..terms.base import Term, subterms
from ..terms.cached import cached_property
from ..terms.draws import Draw, Sampling, Trials, Urn, source_of
from ..terms.events import OMEGA, Conditionable, Variable, as_event, variables
from ..terms.quantities import Prob, parameters
from ..terms.statements import Graph, Independence
from ..terms.tabled import Tabled
from .entries import entry_of
from .network import Network
from .reals import Real
from .repeated import Repeated, extended
from .separation import ancestors


class Model:
    def __init__(self, statements: Iterable[Statement], network: Network) -> None:
        if type(network) is not Network or not network.is_rational:
            raise Refusal("a network of rational numbers", type(network).__name__)
        stated = tuple(statements)
        self.network, self.distribution = network, extended(network, stated)
        self.broken = [statement for statement in stated if not self.distribution.holds(statement)]
        broken = set(self.broken)
        self._true = [statement for statement in stated if statement not in broken]
        self.drawings = [statement for statement in self._true if isinstance(statement, Sampling)]
        self._rank = {variable: at for at, variable in enumerate(network.parents)}

    def basis(self, mentioned: Iterable[Variable]) -> list[Statement] | None:
        """True facts that leave the variables just one joint distribution, if there are such."""
        listed = list(mentioned)
        sources, found = {source_of(variable) for variable in listed}, []
        if later := {variable.source for variable in listed if isinstance(variable, Draw)}:
            # Nothing says how later draws relate to anything but their condition, such as another's later draws.
            drawn = later.pop()
            found = [statement for statement in self.drawings if statement.source is drawn]
            causes = self._causes(drawn, found)
            if later or causes is None or not sources <= {drawn, *causes}:
                return None
            sources.update(causes)
        if not sources <= self._rank.keys():
            return None
        order = sorted(ancestors(self.network.parents, sources), key=self._rank.__getitem__)
        reasons = self._factorisation(order)
        if reasons is None or not self._tables.keys() >= set(order):
            return None
        return [*found, *reasons, *(statement for variable in order for statement in self._tables[variable])]

    def fixes(self, terms: Iterable[Term]) -> bool:
        mentioned = {variable: None for term in terms for variable in variables(term)}
        if self._is_whole and self._rank.keys() >= mentioned.keys():
            return True
        return self.basis(mentioned) is not None

    @cached_property
    def _is_whole(self) -> bool:
        return self.basis(self._rank) is not None

    def draws_of(self, source: Variable) -> Repeated | None:
        layer = self.distribution
        while isinstance(layer, Repeated) and layer.source is not source:
            layer = layer.base
        return layer if isinstance(layer, Repeated) else None

    def _causes(self, drawn: Variable, statements: Sequence[Sampling]) -> Sequence[Variable] | None:
        """Variables whose values settle how the draws are made."""
        layer = self.draws_of(drawn)
        if layer is None or len(statements) < len(layer.statements):
            return None
        # A case that spans several values of the causes does not say how later draws go with each of them.
        if isinstance(statements[0], Trials):
            is_settled = None not in map(whole_variable, statements[0].each.members)
        else:
            urns = [urn for urn, first in zip(layer.urns, layer.firsts, strict=True) if any(first)]
            is_settled = None not in urns and len(set(urns)) == len(urns)
        return layer.causes if is_settled else None

    def _factorisation(self, order: Sequence[Variable]) -> list[Statement] | None:
        """Facts by which each variable is independent of those before it, given its parents."""
        parents, found = self.network.parents, list[Statement]()
        needed = {variable for at, variable in enumerate(order) if len(parents[variable]) < at}
        for statement in self._structures:
            if isinstance(statement, Graph):
                shown = needed.intersection(_in_graph(statement, order, self.network))
            else:
                shown = needed.intersection(_in_groups(statement, order, self.network))
            if shown:
                needed -= shown
                found.append(statement)
        return None if needed else found

    @cached_property
    def _structures(self) -> list[Graph | Independence]:
        return [statement for statement in self._true if isinstance(statement, Graph | Independence)]

    @cached_property
    def _tables(self) -> dict[Variable, list[Statement]]:
        """The variables whose every row the facts give, with those facts."""
        network, whole = self.network, dict[Variable, list[Statement]]()
        given: dict[Variable, dict[int, dict[int, Statement]]] = {}  # by row, and then by value
        for statement in self._true:
            if isinstance(statement, Tabled) and network.has_table(statement):
                whole[statement.variable] = [statement]
            elif isinstance(statement, Urn):
                masks, tests = constraints(statement.given)
                if not tests and (start := network.row(statement.source, masks)) is not None:
                    row: dict[int, Statement] = dict.fromkeys(range(len(statement.contents)), statement)
                    given.setdefault(statement.source, {})[start] = row
            elif entry := entry_of(statement):
                start = network.row(entry.variable, entry.row)
                is_constant = isinstance(entry.value, Num) or not parameters(entry.value)
                if start is not None and is_constant and entry.mask.bit_count() == 1:
                    given.setdefault(entry.variable, {}).setdefault(start, {})[entry.mask.bit_length() - 1] = statement
        for variable, rows in given.items():
            size, weights = len(variable.values), network.factors[variable].values
            if len(rows) * size == len(weights) and all(
                len(row) >= size - 1 or sum(weights[start + at] for at in row) == network.scales[variable]
                for start, row in rows.items()
            ):
                whole.setdefault(variable, [statement for row in rows.values() for statement in row.values()])
        return whole

    def can_evaluate(self, task: Sequence[Term]) -> bool:
        """Whether the facts hold, and give a rational value to all that the task is about."""
        is_rational = not any(
            isinstance(part, Parameter | Sqrt | Root) for term in task for part in subterms(term, Prob)
        )
        return not self.broken and is_rational and self.fixes(task)

    def require(self, task: Sequence[Term]) -> None:
        if not self.can_evaluate(task):
            raise Refusal("facts that hold, and that fix all that the task is about", task)

    def value(self, quantity: Quantity) -> Num:
        """The value in every distribution that satisfies the true facts."""
        if parameters(quantity) or not self.fixes([quantity]):
            raise Refusal("a quantity that the facts fix", quantity)
        value = self.distribution.value(quantity)
        if isinstance(value, Real):
            raise Refusal("a rational value", value)
        return number(value)


def _in_graph(graph: Graph, order: Sequence[Variable], network: Network) -> Iterator[Variable]:
    """A variable's predecessors are no descendants of it, as long as the graph and the network agree on all so far."""
    return takewhile(lambda v: v in graph.parents and set(graph.parents[v]) == set(network.parents[v]), order)


def _in_groups(statement: Independence, order: Sequence[Variable], network: Network) -> Iterator[Variable]:
    """Members whose parents include `each` and the earlier ones of their own group, until a stranger comes."""
    causes = set(map(whole_variable, statement.each.members))
    group_of = {whole_variable(member): at for at, group in enumerate(statement.groups) for member in group.members}
    if statement.given is not OMEGA or None in causes:
        return
    earlier: dict[int, set[Variable]] = {}
    for variable in order:
        if variable not in causes:
            if variable not in group_of:
                return
            before = earlier.setdefault(group_of[variable], set())
            if causes | before <= set(network.parents[variable]):
                yield variable
            before.add(variable)


def whole_variable(member: Conditionable) -> Variable | None:
    """The variable, if knowing how the member went is just knowing its value."""
    if isinstance(member, Variable):
        return member.proper
    single = constraints(as_event(member)).single
    return single[0] if single and len(single[0].values) == 2 else None
