"""The states that can come before a task is decided, and the equation that the next draw gives for each.

Those equations hold of the true values, but may have other solutions too. So a state from which the task can never be
decided gets its value outright, and a mean is given equations only if its wait can end from every state.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from ..clock import tick
from ..kernel.diagram import FALSE, TRUE, diagram
from ..kernel.polynomial import Poly
from ..kernel.refusal import Refusal
from ..terms import limits
from ..terms.arithmetic import ONE, ZERO, Div, Mul, Quantity, Statement, number, total
from ..terms.events import OMEGA, Event, conjunction, conjuncts
from ..terms.means import Mean
from ..terms.quantities import Prob
from ..terms.random_numbers import gap
from .elimination import TooManyStates
from .processes import FromUrns, Process, Reaction, process_of
from .residuals import Gain, Node, after, in_the_end, is_bounded, junction, timed
from .translation import Translation, expanded


class MayNotEnd(Refusal):
    """`doubted` are the weights that lead to another state, and were not shown to be more than 0."""

    def __init__(self, doubted: Sequence[Quantity]) -> None:
        super().__init__("a wait that can end from every state", "one that may not")
        self.doubted = doubted


class State(NamedTuple):
    """Its value is the mean of the product of the gains where the event happens, for the process in this place."""

    place: Hashable
    event: Node
    gains: tuple[Gain, ...]


Vanishes = Callable[[Quantity], bool | None]  # whether a weight is 0, if that is known


class Walk:
    """`states` are in the order in which they are met, each with what was seen on the way."""

    def __init__(self, statements: Sequence[Statement], measure: Prob | Mean, vanishes: Vanishes) -> None:
        self.measure, self._vanishes = measure, vanishes
        self.process: Process = process_of(measure, statements)
        self.translation = Translation(self.process.series, self.process.first)
        self.states: dict[State, tuple[State | None, Event]] = {}
        self.moves: dict[State, list[tuple[Quantity, list[tuple[Fraction | int, State | None]]]]] = {}
        self.bases: dict[State, State] = {}  # for each state with a clock, the same at the least horizon
        self._starts = self._from_the_start()
        self._explore()
        self.stuck = self._stuck()
        self._require_an_end()

    def _sorted(self, event: Event) -> tuple[Event, Event]:
        """What it says of the case, and what of the draws."""
        parts = conjuncts(event)
        causes = [part for part in parts if self.process.is_cause(part)]
        return conjunction(causes), conjunction([part for part in parts if part not in causes])

    def _from_the_start(self) -> list[tuple[Quantity, list[tuple[Poly, State]]]]:
        measure, translation = self.measure, self.translation
        if any(gap(part) is not None for part in measure.parts):
            raise Refusal("numbers that have a value at every outcome", measure)
        cause, drawn = self._sorted(measure.given)
        own_cause, own = self._sorted(measure.event if isinstance(measure, Prob) else OMEGA)
        self.divisor = Prob(drawn, cause)
        products, event = list[tuple[Poly, Node, tuple[Gain, ...]]](), translation.event(conjunction([own, drawn]))
        for leaves, weight in (expanded(measure.number) if isinstance(measure, Mean) else {(): Poly.of(1)}).items():
            factors = list(map(translation.factor, leaves))
            gains = tuple([gain for _, gain in factors if gain])
            products.append((weight, junction(True, [event, *(test for test, _ in factors)]), gains))
        if translation.horizon is not None and isinstance(self.process, FromUrns):
            raise Refusal("a fixed number of draws from an urn", measure)
        starts: list[tuple[Quantity, list[tuple[Poly, State]]]] = []
        for case, place in self.process.cases:
            if not (_within(case, cause) and _within(case, own_cause)):
                continue
            is_sure = diagram(case) is diagram(cause)
            if diagram(case) is not TRUE and (is_null := self._vanishes(Prob(case))) is not False:
                if is_null:
                    continue
                if isinstance(place, Event):
                    raise Refusal("a case that is possible, or is not", case)
            own_states = [(weight, State(place, test, gains)) for weight, test, gains in products if test is not False]
            self.states.update({state: (None, case) for _, state in own_states if not _is_one(state)})
            starts.append((ONE if is_sure else Prob(case, cause), own_states))
        return starts

    def _explore(self) -> None:
        waiting, least = list(self.states), self.translation.least
        for state in waiting:
            tick()
            found: dict[State, Event] = {}
            self.moves[state] = []
            for move in self.process.moves(state.place, lambda at: _reaction(state, at), self.translation):  # noqa: B023
                if not self._vanishes(move.weight):
                    parts = [(size, State(move.place, event, gains)) for event, gains, size in move.reaction.left]
                    self.moves[state].append((move.weight, [(n, None if _is_one(own) else own) for n, own in parts]))
                    found.update({own: move.seen for _, own in parts if not _is_one(own) and own not in found})
            if least is not None:
                gains = tuple([Gain(timed(own.wait, least), own.scores, own.last, own.skipped) for own in state.gains])
                if (base := State(state.place, timed(state.event, least), gains)) != state:
                    self.bases[state] = base
                    found.setdefault(base, OMEGA)
            for new in [own for own in found if own not in self.states]:
                self.states[new] = state, found[new]
                waiting.append(new)
            if len(waiting) > limits.STATES:
                raise TooManyStates

    def _leading_to(self, goals: Iterable[State], edges: Mapping[State, Iterable[State | None]]) -> set[State]:
        before: dict[State | None, list[State]] = {}
        for state, later in edges.items():
            for own in later:
                before.setdefault(own, []).append(state)
        found = set(stack := list(goals))
        while stack:
            new = [state for state in before.get(stack.pop(), ()) if state not in found]
            found.update(new)
            stack += new
        return found

    def _stuck(self) -> dict[State, bool]:
        """The states from which no draws decide the event, where it then comes out the same way whatever they are."""
        moves = {state: own for state, own in self.moves.items() if not state.gains and state not in self.bases}
        edges = {state: [parts[0][1] if parts else None for _, parts in own] for state, own in moves.items()}
        undecided = edges.keys() - self._leading_to([state for state in edges if None in edges[state]], edges)
        found, ends = {}, {state: in_the_end(state.event) for state in undecided}
        for truth in (True, False) if ends else ():
            others = self._leading_to([state for state in ends if ends[state] is not truth], edges)
            found.update(dict.fromkeys(undecided - others, truth))
        if any(not own and state not in found for state, own in self.moves.items()):
            raise MayNotEnd(())  # the urn is empty
        return found

    def _require_an_end(self) -> None:
        endless = {s for s in self.moves if s not in self.bases and not all(is_bounded(own.wait) for own in s.gains)}
        edges, doubted = dict[State, list[State | None]](), dict[Quantity, None]()
        for state in (state for state in self.moves if state in endless):
            edges[state] = []
            for weight, parts in self.moves[state]:
                later = parts[0][1] if parts else None
                if self._vanishes(weight) is not None:
                    edges[state].append(later)
                elif later != state:
                    doubted[weight] = None
        if endless - self._leading_to([state for state in edges if not endless.issuperset(edges[state])], edges):
            raise MayNotEnd(list(doubted))

    def start(self, unknown: Callable[[State], Quantity]) -> Quantity:
        """What the measure is, in the unknowns."""
        terms = []
        for weight, parts in self._starts:
            inside = total(_times(_as_term(size), ONE if _is_one(own) else unknown(own)) for size, own in parts)
            terms.append(_times(weight, inside))
        return total(terms) if self.divisor.event is OMEGA else Div(total(terms), self.divisor)

    def right_side(self, state: State, unknown: Callable[[State], Quantity]) -> Quantity:
        if state in self.stuck:
            return ONE if self.stuck[state] else ZERO
        terms = []
        for weight, parts in self.moves[state]:
            inside = [
                number(size) if own is None else _times(number(size), unknown(own)) for size, own in parts if size
            ]
            terms += [_times(weight, total(reversed(inside)))] if inside else []
        return total(terms)


def _within(case: Event, event: Event) -> bool:
    if diagram(case) <= diagram(event):
        return True
    if diagram(case) & diagram(event) is not FALSE:
        raise Refusal("an event that the case settles", event)
    return False


def _is_one(state: State) -> bool:
    return state.event is True and not state.gains


def _reaction(state: State, outcome: int) -> Reaction:
    """Each gain is what this draw brings plus the rest, and their product is multiplied out."""
    if (event := after(state.event, outcome)) is False:
        return Reaction((), True)
    sizes: dict[tuple[Gain, ...], Fraction | int] = {}
    steps = [gain.after(outcome) for gain in state.gains]
    for chosen in product(*([(1, rest), (brought, None)] if rest else [(brought, None)] for brought, rest in steps)):
        gains = tuple([rest for _, rest in chosen if rest])
        sizes[gains] = sizes.get(gains, 0) + prod([size for size, _ in chosen])
    left = tuple([(event, gains, size) for gains, size in sizes.items() if size])
    return Reaction(left, all(event is True and not gains for _, gains, _ in left))


def _times(first: Quantity, second: Quantity) -> Quantity:
    return second if first is ONE else first if second is ONE else Mul(first, second)


def _as_term(poly: Poly) -> Quantity:
    terms = (
        Mul(number(size), *(atom.term for atom in atoms)) if atoms else number(size)
        for atoms, size in poly.terms.items()
    )
    return total(terms)
