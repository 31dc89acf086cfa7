"""Names for the unknowns of a walk, and the sentence that says what they stand for."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import cast

from ...evaluator.processes import Chained
from ...evaluator.residuals import Clock, is_bounded
from ...evaluator.walks import State, Walk
from ...language import Joined, Text
from ...terms.arithmetic import Parameter, Quantity
from ...terms.base import replace, subterms
from ...terms.draws import Draw, at_draw
from ...terms.events import OMEGA, Compare, Event, In, Is, Value, Variable, YesNo, conjunction
from ...terms.steps import Onward
from ..facts.index import LETTERS

MOST_NAMED = 8


def letters_for(taken: Iterable[str]) -> list[str]:
    names = set(taken)
    return [name for primes in range(4) for letter in LETTERS if (name := letter + "′" * primes) not in names]


def _kind(state: State) -> int:
    return len(state.gains)


def names_of(walk: Walk, letters: Sequence[str]) -> dict[State, tuple[str, str]]:
    """A letter for each kind of unknown. Its index is the chain's value, where that tells them apart."""
    groups: dict[tuple[bool, int], list[State]] = {}
    for state in walk.states:
        groups.setdefault((bool(walk.bases) and state not in walk.bases, _kind(state)), []).append(state)
    found, numbers = {}, dict[Hashable, int]()
    for state in walk.states:
        numbers.setdefault(_situation(state), len(numbers))
    for letter, (_, states) in zip(letters, sorted(groups.items()), strict=False):
        labels = _labels(walk, states) or [str(numbers[_situation(own)]) if len(numbers) > 1 else "" for own in states]
        labels = labels if len(set(labels)) == len(labels) else list(map(str, range(len(labels))))
        found.update({state: (letter, label) for state, label in zip(states, labels, strict=True)})
    return found


def _situation(state: State) -> Hashable:
    """What a mean and the mean of its square have in common."""
    return state.place, state.event, frozenset(state.gains)


def _labels(walk: Walk, states: Sequence[State]) -> list[str] | None:
    places = [state.place for state in states]
    if not isinstance(walk.process, Chained) or len(set(places)) < len(places) or None in places:
        return None
    source = walk.process.series[0]
    return [
        str(cast(int, place) + 1) if isinstance(source, YesNo) else source.values[cast(int, place)] for place in places
    ]


def legend(walk: Walk, unknowns: Mapping[State, Onward]) -> Iterator[Text]:
    described: set[Hashable] = set()
    for kind in sorted(set(map(_kind, unknowns)), reverse=True):
        states = [state for state in unknowns if _kind(state) == kind]
        if _labels(walk, states):
            pairs = _by_value(walk.process.series[0], {cast(int, state.place): unknowns[state] for state in states})
        elif described.issuperset(map(_situation, states)):
            pairs = [Text("{unknown} likewise", unknown=Parameter(unknowns[states[0]].name))]
        else:
            pairs = [_described(walk, state, unknowns[state]) for state in states[: MOST_NAMED + 1]]
        described.update(map(_situation, states))
        listed = Joined(pairs if len(pairs) <= MOST_NAMED else [*pairs[:2], Text("and so on")], Text(", "))
        yield Text("Let {what} be {unknowns}.", what=_what(states[0]), unknowns=listed)


def _what(state: State) -> Text:
    match state.gains:
        case []:
            return Text("the probability")
        case [gain] if is_bounded(gain.wait) or isinstance(gain.wait, Clock):
            return Text("the mean total still to come")
        case [_]:
            return Text("the mean remaining wait")
        case [_, _]:
            return Text("the mean square")
    return Text("a higher moment")


def _by_value(source: Variable, unknowns: Mapping[int, Onward]) -> list[Text]:
    pairs = [(unknowns[at], source.events[at]) for at in sorted(unknowns)]
    if source.numbers and len(pairs) > 2:
        own = pairs[0][0]
        pairs = [(Onward(own.name, "k", own.state, own.horizon), Compare("=", Value(source), Parameter("k")))]
    return [Text("{unknown} from {value}", unknown=unknown, value=value) for unknown, value in pairs]


def _described(walk: Walk, state: State, unknown: Quantity) -> Text:
    seen, earlier = list[Event](), cast(State | None, state)
    while earlier is not None:
        earlier, event = walk.states[earlier]
        seen.insert(0, event)
    case, *draws = seen
    if isinstance(walk.process, Chained):
        return Text("{unknown} after {draws}", unknown=unknown, draws=Joined(seen, Text(", ")))
    drawn = conjunction(event if len(draws) == 1 else _numbered(event, at) for at, event in enumerate(draws, 1))
    if drawn is not OMEGA:
        found = Text("{unknown} after {draws}", unknown=unknown, draws=drawn)
    elif draws:
        found = Text("{unknown} later on", unknown=unknown)
    else:
        found = Text("{unknown} at the start", unknown=unknown)
    return found if case is OMEGA else Text("{described} given {case}", described=found, case=case)


def _numbered(event: Event, at: int) -> Event:
    changes = {own: at_draw(own, Draw(own.variable, at)) for own in subterms(event) if isinstance(own, Is | In)}
    return replace(event, changes)
