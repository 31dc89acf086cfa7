"""The normal form of events: reduced, ordered decision diagrams. Two events with one diagram are the same set."""

import operator
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from ..clock import tick
from ..terms.base import Term, subterms
from ..terms.draws import Occurrences, Tally
from ..terms.events import And, Compare, Event, In, Is, Minus, Named, Not, Or, Variable, conjuncts
from ..terms.quantities import Add, Alias, Count, Div, Mul, Neg, Num, Pow, Value
from ..terms.statements import NEGATED
from .refusal import Refusal

LONGEST_SPELLED_OUT = 6  # a count among more draws than this is not taken apart into its sequences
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
        result = _intersections.get((first, second))
        if result is None:
            tick()
            if first.rank < second.rank:
                branches = [(mask, child & second) for mask, child in first.branches]
            else:
                branches = [(m & n, a & b) for m, a in first.branches for n, b in second.branches if m & n]
            result = _intersections[first, second] = _node(first.variable, branches)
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

_ranks: dict[Term, int] = {}
_nodes: dict[tuple[Term, tuple[tuple[int, Diagram], ...]], Diagram] = {}
_intersections: dict[tuple[Diagram, Diagram], Diagram] = {}


def _node(variable: Term, branches: Iterable[tuple[int, Diagram]]) -> Diagram:
    masks: dict[Diagram, int] = {}
    for mask, child in branches:
        if mask:
            masks[child] = masks.get(child, 0) | mask
    if len(masks) == 1:
        return next(iter(masks))
    key = (variable, tuple(sorted(zip(masks.values(), masks, strict=True))))
    found = _nodes.get(key)
    if found is None:
        found = _nodes.setdefault(key, Diagram(variable, _ranks.setdefault(variable, len(_ranks)), key[1]))
    return found


def among(variable: Term, mask: int) -> Diagram:
    """The event that the variable takes a value in the mask."""
    variable, size = (variable.proper, len(variable.values)) if isinstance(variable, Variable) else (variable, 2)
    return _node(variable, [(mask, TRUE), (((1 << size) - 1) ^ mask, FALSE)])


def intersection(parts: Iterable[Diagram]) -> Diagram:
    # From the last variable up, each step adds one node instead of copying all the others.
    return reduce(operator.and_, sorted(parts, key=lambda part: -part.rank), TRUE)


def union(parts: Iterable[Diagram]) -> Diagram:
    return ~intersection(~part for part in parts)


def diagram(event: Event) -> Diagram:
    found = event.__dict__.get("_diagram")
    if found is None:
        found = event.__dict__["_diagram"] = _build(event)
    return found


def _build(event: Event) -> Diagram:
    match event:
        case Is(variable, position):
            return among(variable, 1 << position)
        case Not(operand):
            return ~diagram(operand)
        case And():
            return intersection(map(diagram, event.args))
        case Or():
            return union(map(diagram, event.args))
        case In(variable, positions):
            return among(variable, sum(1 << position for position in set(positions)))
        case Minus(left, right):
            return diagram(left) & ~diagram(right)
        case Named(_, meaning):
            return diagram(meaning)
        case Tally():
            return diagram(event.meaning)
        case Compare() if few := _few_numbers(event):
            return _tried(event, few, {})
        case Compare(sign, left, right) if not long_counts(event):
            return _paired(COMPARISONS[sign], outcomes(left), outcomes(right)).get(True, FALSE)
        case Compare("!=" | "<" | ">" as sign, left, right):
            return ~diagram(Compare(NEGATED[sign], left, right))
    return among(event, 1)


def _few_numbers(comparison: Compare) -> list[Variable]:
    """The variables of a comparison that is plain arithmetic on one or two of them, in the diagram's order."""
    leaves = [part for part in subterms(comparison, stop=Count) if isinstance(part, Count | Value | Variable)]
    if not all(isinstance(leaf, Value) and leaf.variable.numbers for leaf in leaves):
        return []
    found = list({leaf.variable.proper: None for leaf in leaves})
    return sorted(found, key=lambda variable: _ranks.setdefault(variable, len(_ranks))) if len(found) <= 2 else []


def _tried(comparison: Compare, free: list[Variable], fixed: dict[Variable, Fraction]) -> Diagram:
    """Try every value. With hundreds of them, as in records, that is far quicker than joining their diagrams."""
    if not free:
        return TRUE if COMPARISONS[comparison.sign](*(_number(side, fixed) for side in comparison.args)) else FALSE
    tick()
    first, *rest = free
    children = (_tried(comparison, rest, {**fixed, first: value}) for value in first.numbers or ())
    return _node(first, ((1 << at, child) for at, child in enumerate(children)))


def _number(term: Term, fixed: Mapping[Variable, Fraction]) -> Fraction:
    match term:
        case Value(variable):
            return fixed[variable.proper]
        case Num():
            return term.value
        case Alias(_, meaning):
            return _number(meaning, fixed)
        case Neg(operand):
            return -_number(operand, fixed)
        case Pow(exponent, base):
            return _number(base, fixed) ** exponent
        case Div(top, bottom) if below := _number(bottom, fixed):
            return _number(top, fixed) / below
        case Add() | Mul():
            return reduce(
                operator.add if isinstance(term, Add) else operator.mul, (_number(a, fixed) for a in term.args)
            )
    raise Refusal("a number that every outcome fixes", term)


def long_counts(comparison: Compare) -> list[Occurrences]:
    """The counts in a comparison that is about nothing but counts of one variable's draws, if any is long."""
    leaves = [part for part in subterms(comparison, stop=Count) if isinstance(part, Count | Value | Variable)]
    counts = [leaf for leaf in leaves if isinstance(leaf, Occurrences)]
    is_pure = len(counts) == len(leaves) and len({count.variable.source for count in counts}) == 1
    return counts if is_pure and any(count.last - count.first >= LONGEST_SPELLED_OUT for count in counts) else []


def outcomes(term: Term) -> dict[Any, Diagram]:
    """Each value that a number built from variables can take, with the event that it does."""
    match term:
        case Num():
            return {term.value: TRUE}
        case Variable():
            return {label: among(term, 1 << position) for position, label in enumerate(term.values)}
        case Value(variable) if variable.numbers is not None:
            return _gathered((value, among(variable, 1 << at)) for at, value in enumerate(variable.numbers))
        case Alias(_, meaning):
            return outcomes(meaning)
        case Neg(operand):
            return {-value: where for value, where in outcomes(operand).items()}
        case Pow(exponent, base):
            return _gathered((value**exponent, where) for value, where in outcomes(base).items())
        case Div(top, bottom) if 0 not in outcomes(bottom):
            return _paired(operator.truediv, outcomes(top), outcomes(bottom))
        case Add() | Mul():
            return _folded(operator.add if isinstance(term, Add) else operator.mul, list(map(outcomes, term.args)))
        case Count():
            events = term.events if isinstance(term, Occurrences) else term.args
            ticks = [[(Fraction(1), diagram(event)), (Fraction(0), ~diagram(event))] for event in events]
            return _folded(operator.add, list(map(_gathered, ticks)))
    raise Refusal("a number that every outcome fixes", term)


def _gathered(pairs: Iterable[tuple[Any, Diagram]]) -> dict[Any, Diagram]:
    found: dict[Any, Diagram] = {}
    for value, where in pairs:
        tick()
        if where is not FALSE:
            found[value] = found.get(value, FALSE) | where
    return found


def _paired(
    combine: Callable[[Any, Any], Any], left: dict[Any, Diagram], right: dict[Any, Diagram]
) -> dict[Any, Diagram]:
    return _gathered((combine(x, y), a & b) for x, a in left.items() for y, b in right.items())


def _folded(combine: Callable[[Any, Any], Any], parts: list[dict[Any, Diagram]]) -> dict[Any, Diagram]:
    return reduce(lambda later, part: _paired(combine, part, later), reversed(parts))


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
    return sorted({node.variable for node in nodes(event)}, key=_ranks.__getitem__)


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
    def parts(self) -> list[Event]:
        return [*(In(v, tuple(positions(mask))) for v, mask in self.masks.items()), *map(_Shaped, self.tests)]


class _Shaped(Event):
    """The event that has this diagram."""

    __match_args__ = ("_diagram",)
    _plain = 1


def constraints(event: Event) -> Constraints:
    """A long list of observations needs no diagram of the whole, nor does one value need a diagram at all."""
    found = event.__dict__.get("_constraints")
    if found is None:
        masks: dict[Variable, int] = {}
        others = []
        for part in conjuncts(event):
            plain = part.operand if type(part) is Not else part
            if isinstance(plain, Is) and (size := len(plain.variable.values)) > 1:
                mask, variable = 1 << plain.position, plain.variable.proper
                masks[variable] = masks.get(variable, -1) & (mask if plain is part else (1 << size) - 1 - mask)
            else:
                others.append(diagram(part))
        found = event.__dict__["_constraints"] = Constraints.of(others, masks)
    return found
