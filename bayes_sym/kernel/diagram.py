"""The normal form of events: reduced, ordered decision diagrams. Two events with one diagram are the same set."""

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce
from math import prod
from types import MappingProxyType
from typing import Any, NamedTuple

from ..clock import tick
from ..terms.arithmetic import NEGATED, ONE, Associative, Num, Operation, Quantity
from ..terms.base import Term, subterms
from ..terms.draws import Occurrences, Statistic, Summary, Tally, UpTo, pair_of_draws
from ..terms.events import (
    And,
    Compare,
    Count,
    Event,
    In,
    Is,
    Minus,
    Named,
    Not,
    Or,
    Random,
    Value,
    Variable,
    conjuncts,
    opposite,
)
from ..terms.random_numbers import Choice, unaliased
from ..terms.waiting import is_open_ended
from .refusal import Refusal
from .workspace import remembered, tables

LONGEST_SPELLED_OUT = 6  # a count among more draws than this is not taken apart into its sequences
MOST_SPELLED_OUT = 6**4  # sequences of draws that any other statistic is taken apart into
MOST_LOOKED_UP = 3000  # values of a variable, in a number whose events are all made at once
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Diagram:
    """Tests one variable. Each branch is a set of its values, as a bit mask, with the diagram that follows them.

    An event that is not built from finite variables, such as A_i, is tested as a yes/no variable of its own.
    """

    __slots__ = ("branches", "negation", "rank", "variable")

    def __init__(self, variable: Any, rank: float, branches: tuple[tuple[int, "Diagram"], ...]) -> None:
        self.variable = variable
        self.rank = rank
        self.branches = branches
        self.negation: Diagram | None = None

    def __and__(self, other: "Diagram") -> "Diagram":
        if self is other or other is TRUE or self is FALSE:
            return self
        if self is TRUE or other is FALSE:
            return other
        first, second = (self, other) if self.rank <= other.rank else (other, self)
        known = tables()[intersection]
        result = known.get((first, second))
        if result is None:
            tick()
            if first.rank < second.rank:
                branches = [(mask, child & second) for mask, child in first.branches]
            else:
                branches = [(m & n, a & b) for m, a in first.branches for n, b in second.branches if m & n]
            result = known[first, second] = _node(first.variable, branches)
        return result

    def __invert__(self) -> "Diagram":
        if self.negation is None:
            self.negation = _node(self.variable, [(mask, ~child) for mask, child in self.branches])
            self.negation.negation = self
        return self.negation

    def __or__(self, other: "Diagram") -> "Diagram":
        return ~(~self & ~other)

    def __le__(self, other: "Diagram") -> bool:
        return self & other is self


TRUE = Diagram(None, float("inf"), ())
FALSE = Diagram(None, float("inf"), ())
TRUE.negation, FALSE.negation = FALSE, TRUE


def _node(variable: Term, branches: Iterable[tuple[int, Diagram]]) -> Diagram:
    masks: dict[Diagram, int] = {}
    for mask, child in branches:
        if mask:
            masks[child] = masks.get(child, 0) | mask
    if len(masks) == 1:
        return next(iter(masks))
    key = (variable, tuple(sorted(zip(masks.values(), masks, strict=True))))
    known = tables()[_node]
    found = known.get(key)
    if found is None:
        tick()
        found = known[key] = Diagram(variable, rank(variable), key[1])
    return found


def rank(variable: Term) -> int:
    """Variables are tested in the order in which they are first met."""
    ranks = tables()[rank]
    return ranks.setdefault(variable, len(ranks))


def among(variable: Term, mask: int) -> Diagram:
    """The event that the variable takes a value in the mask."""
    variable, size = (variable.proper, len(variable.values)) if isinstance(variable, Variable) else (variable, 2)
    return _node(variable, [(mask, TRUE), (((1 << size) - 1) ^ mask, FALSE)])


def intersection(parts: Iterable[Diagram]) -> Diagram:
    # From the last variable up, each step adds one node instead of copying all the others.
    return reduce(operator.and_, sorted(parts, key=lambda part: -part.rank), TRUE)


def union(parts: Iterable[Diagram]) -> Diagram:
    return ~intersection(~part for part in parts)


@remembered
def diagram(event: Event) -> Diagram:
    match event:
        case Is(variable, position):
            return among(variable, 1 << position)
        case Not(operand):
            return ~diagram(operand)
        case And():
            return intersection(map(diagram, event.parts))
        case Or():
            return union(map(diagram, event.parts))
        case In(variable, positions):
            return among(variable, sum(1 << position for position in set(positions)))
        case Minus(left, right):
            return diagram(left) & ~diagram(right)
        case Named(_, meaning):
            return diagram(meaning)
        case Compare(sign, left, right) if is_open_ended(event):
            sides = (unaliased(side) if isinstance(side, Quantity) else side for side in (left, right))
            is_denial = sign in ("!=", ">=", ">")
            return among(Compare(NEGATED[sign] if is_denial else sign, *sides), 2 if is_denial else 1)
        case Tally():
            return diagram(event.meaning)
        case Compare("=" | "!=" as sign, left, right) if (pair := pair_of_draws(left, right)) and is_long(pair):
            return diagram(Compare(sign, pair, ONE))
        case Compare(sign, Quantity() as left, Num() as right) if isinstance(
            own := _variable_of(unaliased(left)), Summary
        ):
            return among(own, _compared(sign, own.numbers, right.value))
        case Compare(sign, Quantity() as left, Num() as right) if isinstance(stopped := unaliased(left), UpTo):
            ends = _outcomes(stopped.last).items()
            return union(case & diagram(Compare(sign, stopped.statistic.up_to(end), right)) for end, case in ends)
        case Compare("=", left, Num() as right) if _has_few_outcomes(left):
            return outcomes(left).get(right.value, FALSE)
        case Compare() if few := _few_numbers(event):
            return _tried(event, few, {}).get(True, FALSE)
        case Compare(sign, left, right):
            return _combined(COMPARISONS[sign], outcomes(left), outcomes(right)).get(True, FALSE)
    return among(event, 1)


def _leaves(term: Term) -> list[Term]:
    return [part for part in subterms(term, stop=Random) if isinstance(part, Random | Variable)]


@remembered
def _has_few_outcomes(term: Term) -> bool:
    few = _few_numbers(term)
    return bool(few) and prod(len(variable.values) for variable in few) <= MOST_LOOKED_UP


def _few_numbers(term: Term) -> list[Variable]:
    """The variables of a term that is plain arithmetic on one or two of them, in the diagram's order."""
    found = dict.fromkeys(map(_variable_of, _leaves(term)))
    numeric = [variable for variable in found if variable and variable.numbers]
    return sorted(numeric, key=rank) if len(numeric) == len(found) <= 2 else []


def _variable_of(leaf: Term) -> Variable | None:
    if isinstance(leaf, Statistic):
        return summary(leaf) if is_long(leaf) else None
    return leaf.variable.proper if isinstance(leaf, Value) else None


def _tried(term: Term, free: list[Variable], fixed: dict[Variable, Any]) -> dict[Any, Diagram]:
    """Try every value. With hundreds of them, as in records, that is far quicker than joining their diagrams."""
    tick()
    first, *rest = free
    masks: dict[Any, dict[Diagram, int]] = {}
    for at, number in enumerate(first.numbers or ()):
        fixed[first] = number
        for value, child in _tried(term, rest, fixed).items() if rest else [(_value(term, fixed), TRUE)]:
            own = masks.setdefault(value, {})
            own[child] = own.get(child, 0) | 1 << at
    whole = (1 << len(first.values)) - 1
    return {
        value: _node(first, [*zip(own.values(), own, strict=True), (whole - sum(own.values()), FALSE)])
        for value, own in masks.items()
    }


def _value(term: Term, fixed: Mapping[Variable, Any]) -> Any:
    if isinstance(term, Value):
        return fixed[term.variable.proper]
    if isinstance(term, Statistic):
        return fixed[summary(term)]
    if isinstance(term, Num):
        return term.top if term.bottom == 1 else term.value
    if isinstance(term, Compare):
        return COMPARISONS[term.sign](_value(term.left, fixed), _value(term.right, fixed))
    if not isinstance(term, Operation):
        raise Refusal("a number that every outcome fixes", term)
    return carried_out(term, *[_value(part, fixed) for part in term.parts])


def carried_out(operation: Operation, *values: Any) -> Any:
    """What has no value counts as 0. The `conditions` of a probability or a mean say that this never matters."""
    try:
        return operation.of(*values)
    except ZeroDivisionError:
        return 0


def _compared(sign: str, rising: Sequence[Any], bound: Any) -> int:
    """The mask of the numbers that stand in this relation to the bound."""
    ends = 0, bisect_left(rising, bound), bisect_right(rising, bound), len(rising)
    return sum((1 << ends[at + 1]) - (1 << ends[at]) for at in range(3) if COMPARISONS[sign](at, 1))


def is_long(statistic: Statistic) -> bool:
    """Whether it is a variable of the diagrams, which then do not know how it goes with the draws or with another."""
    if (draws := len(statistic.draws)) > LONGEST_SPELLED_OUT:
        return True
    return not isinstance(statistic, Occurrences) and len(statistic.variable.values) ** draws > MOST_SPELLED_OUT


@remembered
def summary(statistic: Statistic) -> Summary:
    return Summary(statistic, statistic.numbers_from(scores(statistic)))


@remembered
def scores(statistic: Statistic) -> Sequence[Any]:
    """What a draw of each value brings to the statistic."""
    source = statistic.variable.source
    if isinstance(statistic.body, Value) and source.numbers:
        return source.numbers
    found = {at: value for value, shape in _outcomes(statistic.body).items() for at in values_in(source, shape)}
    return tuple([found[at] for at in range(len(source.values))])


def values_in(variable: Variable, shape: Diagram) -> Sequence[int]:
    """The positions of the values in an event about that variable alone."""
    if not shape.branches:
        return range(len(variable.values) if shape is TRUE else 0)
    return positions(next(mask for mask, child in shape.branches if child is TRUE))


def outcomes(term: Term) -> Mapping[Any, Diagram]:
    """Each value that a number built from variables can take, with the event that it does."""
    return MappingProxyType(_outcomes(term))


@remembered
def _outcomes(term: Term) -> dict[Any, Diagram]:
    match term:
        case Num():
            return {term.value: TRUE}
        case Variable():
            return {label: among(term, 1 << position) for position, label in enumerate(term.values)}
        case _ if few := _few_numbers(term):
            return _tried(term, few, {})
        case Statistic():
            return _outcomes(term.spelled_out)
        case UpTo(statistic, last):
            ends = [(_outcomes(statistic.up_to(end)), case) for end, case in _outcomes(last).items()]
            return _gathered((x, case & where) for own, case in ends for x, where in own.items())
        case Associative():
            return _folded(term.of, list(map(_outcomes, term.parts)))
        case Operation():
            return _combined(partial(carried_out, term), *map(_outcomes, term.parts))
        case Choice(condition, then, otherwise):
            branches = (diagram(condition), then), (~diagram(condition), otherwise)
            return _gathered((x, case & where) for case, own in branches for x, where in _outcomes(own).items())
        case Count():
            ticks = [[(1, diagram(event)), (0, ~diagram(event))] for event in term.events]
            return _folded(operator.add, list(map(_gathered, ticks)))
    raise Refusal("a number that every outcome fixes", term)


def _gathered(pairs: Iterable[tuple[Any, Diagram]]) -> dict[Any, Diagram]:
    found: dict[Any, Diagram] = {}
    for value, where in pairs:
        tick()
        if where is not FALSE:
            found[value] = found.get(value, FALSE) | where
    return found


def _combined(function: Callable[..., Any], *operands: Mapping[Any, Diagram]) -> dict[Any, Diagram]:
    """The outcomes of a function, from those of its operands."""
    ways: list[tuple[tuple[Any, ...], Diagram]] = [((), TRUE)]
    for operand in operands:
        ways = [((*values, x), a & b) for values, a in ways for x, b in operand.items()]
    return _gathered((function(*values), where) for values, where in ways if where is not FALSE)


def _folded(combine: Callable[[Any, Any], Any], parts: list[dict[Any, Diagram]]) -> dict[Any, Diagram]:
    return reduce(lambda later, part: _combined(combine, part, later), reversed(parts))


def nodes(event: Diagram) -> set[Diagram]:
    """All that the diagram is made of, but for its two ends."""
    seen, stack = {TRUE, FALSE}, [event]
    while stack:
        if (node := stack.pop()) not in seen:
            seen.add(node)
            stack.extend([child for _, child in node.branches])
    return seen - {TRUE, FALSE}


def support(event: Diagram) -> list[Any]:
    """The variables that the event depends on, in the diagram's order."""
    return sorted({node.variable for node in nodes(event)}, key=rank)


def restricted(event: Diagram, variable: Term, position: int) -> Diagram:
    """What is left of the event once the variable has the value at this position."""
    if event.variable is variable:
        return follow(event, position)
    after = {TRUE: TRUE, FALSE: FALSE}
    for node in sorted(nodes(event), key=lambda node: -node.rank):
        branches = [(mask, after[child]) for mask, child in node.branches]
        after[node] = follow(node, position) if node.variable is variable else _node(node.variable, branches)
    return after[event]


def follow(node: Diagram, position: int) -> Diagram:
    """Where the diagram goes when its first variable has the value at this position."""
    return next(child for mask, child in node.branches if mask >> position & 1)


def positions(mask: int) -> list[int]:
    if mask & (mask - 1) == 0:
        return [mask.bit_length() - 1] if mask else []
    return [position for position, bit in enumerate(reversed(f"{mask:b}")) if bit == "1"]


def one_of(variable: Variable | Event, mask: int) -> Event:
    """The shortest way to say that the variable has a value in the mask."""
    if isinstance(variable, Event):
        return variable if mask == 1 else opposite(variable)
    inside, size = positions(mask), len(variable.values)
    if len(inside) == 1:
        return variable.events[inside[0]]
    if len(inside) == size - 1:
        return opposite(variable.events[(((1 << size) - 1) ^ mask).bit_length() - 1])
    return variable.among(inside) if isinstance(variable, Summary) else In(variable, tuple(inside))


class Constraints(NamedTuple):
    """An event as an intersection: of the values left to single variables, as masks, and of other diagrams."""

    masks: Mapping[Variable, int]
    tests: tuple[Diagram, ...]

    @staticmethod
    def of(shapes: Iterable[Diagram], masks: Mapping[Variable, int]) -> "Constraints":
        found, tests = dict(masks), []
        for shape in shapes:
            ends = {child: mask for mask, child in shape.branches}
            if ends.keys() == {TRUE, FALSE} and isinstance(shape.variable, Variable):
                found[shape.variable] = found.get(shape.variable, -1) & ends[TRUE]
            elif shape is not TRUE:
                tests.append(shape)
        if FALSE in tests or 0 in found.values():
            return Constraints({}, (FALSE,))
        return Constraints(found, tuple(dict.fromkeys(tests)))

    @property
    def variables(self) -> list[Any]:
        return [*self.masks, *(variable for test in self.tests for variable in support(test))]

    @property
    def single(self) -> tuple[Variable, int] | None:
        """The variable and its mask, if the event is about nothing else."""
        return None if self.tests or len(self.masks) != 1 else next(iter(self.masks.items()))


@remembered
def constraints(event: Event) -> Constraints:
    """A long list of observations needs no diagram of the whole, nor does one value need a diagram at all."""
    masks: dict[Variable, int] = {}
    others = []
    for part in conjuncts(event):
        plain = part.operand if type(part) is Not else part
        if isinstance(plain, Is) and (size := len(plain.variable.values)) > 1:
            mask, variable = 1 << plain.position, plain.variable.proper
            masks[variable] = masks.get(variable, -1) & (mask if plain is part else (1 << size) - 1 - mask)
        else:
            others.append(diagram(part))
    return Constraints.of(others, masks) if others or 0 in masks.values() else Constraints(masks, ())
