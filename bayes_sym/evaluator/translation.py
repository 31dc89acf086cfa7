"""Events and numbers about series of draws or steps, as the nodes that `residuals` follows."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from ..kernel.diagram import diagram, outcomes, support
from ..kernel.polynomial import Poly, normal
from ..kernel.refusal import Refusal
from ..kernel.theorem import ANY, SIGNS, Signs, sign_of
from ..terms.arithmetic import Add, Alias, Neg, Parameter, Quantity
from ..terms.base import Term, find, replace, subterms
from ..terms.draws import Draw, Statistic, Tally
from ..terms.events import And, Compare, Count, Event, Minus, Named, Not, Or, Random, Variable, variables
from ..terms.functions import Absolute, Function, Greatest, Least, Remainder
from ..terms.quantities import Measure, is_random, parameters
from ..terms.random_numbers import Choice, gap, unaliased
from ..terms.steps import ChainStep
from ..terms.waiting import First, Never, SoFar, Through, has_wait, is_open_ended
from .distribution import happens
from .residuals import (
    Among,
    At,
    Clock,
    Delay,
    Ends,
    Gain,
    Node,
    Race,
    Residue,
    Scores,
    Timer,
    Total,
    Until,
    junction,
    settled,
)


class Translation:
    """The series are drawn side by side, and their draws are numbered from `first`.

    All numbers of draws that have letters must differ by constants. `horizon` is what they share, and at `least` or
    more every clock has a draw to run.
    """

    def __init__(self, series: Sequence[Variable], first: int) -> None:
        self.series, self.first = tuple(series), first
        self.outcomes = list(product(*(range(len(source.values)) for source in series)))
        self.horizon: Poly | None = None
        self._columns: list[Sequence[bool]] = []
        self.least: int | None = None

    def event(self, event: Event, is_true: bool = True) -> Node:
        return _by_connectives(event, is_true, self._event)

    def _event(self, event: Event, is_true: bool) -> Node:
        if isinstance(event, Never):
            return Ends(self.wait(event.wait), not is_true)
        if not variables(event):
            return happens(diagram(event), {}) == is_true
        if _is_of_one_draw(event):
            return At(self._timer(_number(variables(event)[0])), self._among(event, is_true))
        if not isinstance(event, Compare) or gap(event) is not None:
            raise Refusal("an event that can be followed draw by draw", event)
        signs = SIGNS[event.sign] if is_true else ANY - SIGNS[event.sign]
        weights, rest = _linear(event)
        if any(map(has_wait, weights)):
            return self._of_waits(signs, weights, rest)
        return self._of_statistics(signs, weights, rest)

    def _of_waits(self, signs: Signs, weights: dict[Quantity, Any], rest: Poly) -> Node:
        (wait, weight), *others = sorted(weights.items(), key=lambda pair: -pair[1])
        if weight < 0:
            return self._of_waits(_mirrored(signs), {own: -size for own, size in weights.items()}, -rest)
        bound = rest * Fraction(-1, weight)
        if isinstance(wait, Remainder) and not others and bound.constant is not None:
            (inner, shift), modulus = self._shifted(wait.top), _modulus(wait)
            values = {own: (own + self.first - 1 + shift) % modulus for own in range(modulus)}
            return Residue(
                inner, modulus, frozenset(own for own in values if sign_of(values[own] - bound.constant) in signs)
            )
        if not others:
            # Only a true wait is sure to come after a draw that is past. abs(X - 1) is not, and is refused here.
            own, timer = self.wait(wait), self._timer(bound, may_be_past=True)
            return 1 in signs if timer is True else Race(signs, own, timer)
        if others[1:] or others[0][1] != -weight:
            raise Refusal("a comparison of two waits", list(weights))
        lead = _whole(bound)
        return Race(signs, _delayed(self.wait(wait), -lead), _delayed(self.wait(others[0][0]), lead))

    def _of_statistics(self, signs: Signs, weights: dict[Quantity, Any], rest: Poly) -> Node:
        (leaf, weight), *others = weights.items()
        statistics = [_statistic(own.top if isinstance(own, Remainder) else own) for own in weights]
        name, first, last, body = statistics[0]
        if any(own[:3] != ("sum", first, last) for own in statistics) and (others or isinstance(leaf, Remainder)):
            raise Refusal("sums over the same draws", list(weights))
        timer, skipped = self._timer(last), first - self.first
        self._timer(last - skipped)  # so that the range is not empty
        if name not in ("sum", "max", "min") or skipped < 0:
            raise Refusal("a sum, a largest or a least value", name)
        if name != "sum":
            return self._of_an_extreme(
                signs, name, [weight * own + _constant(rest) for own in self._scores(body)], weight, timer, skipped
            )
        scores = {own: self._scores(statistic[3]) for own, statistic in zip(weights, statistics, strict=True)}
        # A letter is the count of all the draws, as in count(heads[1..n]) = n.
        draws = last - (first - 1)
        share = next((Fraction(rest.terms.get(m, 0), w) for m, w in draws.terms.items() if m), 0)
        return At(timer, self._total(signs, weights, scores, rest - draws * share, share, skipped))

    def _of_an_extreme(self, signs: Signs, name: str, gaps: list[Any], weight: Any, timer: Node, skipped: int) -> Node:
        """The largest gap is below 0 if none reaches 0, and above it if one passes it."""
        if (name == "max") != (weight > 0):
            signs, gaps = _mirrored(signs), [-own for own in gaps]

        def counted(least: int, sign: str) -> Node:
            return settled(Total(SIGNS[sign], tuple([int(sign_of(own) >= least) for own in gaps]), 0, skipped))

        cases = {-1: counted(0, "="), 0: junction(True, [counted(0, ">"), counted(1, "=")]), 1: counted(1, ">")}
        return At(timer, junction(False, [cases[sign] for sign in signs]))

    def _total(
        self,
        signs: Signs,
        weights: dict[Quantity, Any],
        scores: dict[Quantity, Scores],
        rest: Poly,
        share: Any = 0,
        skipped: int = 0,
    ) -> Node:
        bound, remainders = -_constant(rest), [own for own in weights if isinstance(own, Remainder)]
        if not remainders:
            summed = [
                share + sum(weights[own] * scores[own][at] for own in weights) for at in range(len(self.outcomes))
            ]
            return settled(Total(signs, tuple(summed), bound, skipped))
        modulus, wanted = _modulus(remainders[0]), Fraction(bound, weights[remainders[0]])
        if len(weights) > 1 or share or signs not in (SIGNS["="], SIGNS["!="]) or not 0 <= wanted < modulus:
            raise Refusal("one remainder, and a value that it can have", list(weights))
        return Total(signs, scores[remainders[0]], wanted, skipped, modulus)

    def _test(self, event: Event, is_true: bool) -> Node:
        """Inside a `First`."""
        if any(isinstance(own, Draw | ChainStep) for own in _spelled(event)):
            raise Refusal("an event about the current draw", event)
        if not is_open_ended(event):
            return self._among(event, is_true)
        if not isinstance(event, Compare) or gap(event) is not None:
            raise Refusal("a comparison of the counts so far", event)
        for part in (
            find(event, Absolute, stop=SoFar) + find(event, Greatest, stop=SoFar) + find(event, Least, stop=SoFar)
        ):
            return _by_connectives(_by_cases(event, part), is_true, self._test)
        (weights, rest), scores = _linear(event), dict[Quantity, Scores]()
        for own in weights:
            if not isinstance(total := unaliased(own.top) if isinstance(own, Remainder) else own, SoFar):
                raise Refusal("a comparison of the counts so far", event)
            scores[own] = self._scores(total.number)
        return self._total(SIGNS[event.sign] if is_true else ANY - SIGNS[event.sign], weights, scores, rest)

    def wait(self, term: Term) -> Node:
        wait, shift = self._shifted(term)
        if shift < 0:
            raise Refusal("a wait, or one with a number added", term)
        return _delayed(wait, shift)

    def _shifted(self, term: Any) -> tuple[Node, int]:
        match term:
            case First(event):
                return Until(_by_connectives(event, True, self._test)), 0
            case Least() | Greatest():
                return junction(isinstance(term, Greatest), map(self.wait, term.parts)), 0
            case _ if not is_random(term):
                return self._timer(normal(term)), 0
        weights, rest = _linear(term)
        if list(weights.values()) != [1] or term in weights:
            raise Refusal("a wait, or one with a number added", term)
        return self.wait(*weights), _whole(rest)

    def _timer(self, number: Poly, may_be_past: bool = False) -> Node:
        """The wait for the draw with this number."""
        offset = number.terms.get((), 0)
        draws = _whole(Poly.of(offset)) - self.first + 1
        if number.constant is not None:
            if draws < 1 and not may_be_past:
                raise Refusal("the number of a draw", offset)
            return draws < 1 or Timer(draws)
        if self.horizon not in (None, number - offset):
            raise Refusal("numbers of draws that differ by constants", number)
        self.horizon, self.least = number - offset, 1 - draws if self.least is None else max(self.least, 1 - draws)
        return Clock(draws)

    def _among(self, event: Event, is_true: bool) -> Node:
        return Among(sum(1 << at for at, does in enumerate(self._happens(diagram(event))) if does == is_true))

    def _happens(self, shape: Any) -> list[bool]:
        sources = {own: getattr(own, "source", own) for own in support(shape)}
        if not set(self.series).issuperset(sources.values()):
            raise Refusal("an event about what is drawn", list(sources))
        places = {own: self.series.index(source) for own, source in sources.items()}
        found = [happens(shape, {own: outcome[at] for own, at in places.items()}) for outcome in self.outcomes]
        self._columns.append(found)
        return found

    def kinds(self) -> list[list[int]]:
        """The outcomes, in groups that nothing so far tells apart."""
        groups: dict[tuple[bool, ...], list[int]] = {}
        for at in range(len(self.outcomes)):
            groups.setdefault(tuple([column[at] for column in self._columns]), []).append(at)
        return list(groups.values())

    def _scores(self, number: Term) -> Scores:
        if is_open_ended(number) or gap(number) is not None:
            raise Refusal("a number that one draw fixes", number)
        found = {
            at: value
            for value, shape in outcomes(number).items()
            for at, does in enumerate(self._happens(shape))
            if does
        }
        return tuple([found[at] for at in range(len(self.outcomes))])

    def factor(self, leaf: Quantity) -> tuple[Node, Gain | None]:
        """A number, as the indicator of an event or else as a total over draws."""
        nothing, ones = ((own,) * len(self.outcomes) for own in (0, 1))
        if type(leaf) is Count and len(leaf.parts) == 1:
            return self.event(leaf.parts[0]), None
        if has_wait(leaf):
            return True, Gain(self.wait(leaf), ones, (self.first,) * len(ones))
        if _is_of_one_draw(leaf):
            return True, Gain(self._timer(_number(variables(leaf)[0])), nothing, self._scores(leaf))
        name, first, last, body = _statistic(leaf)
        if name != "sum" or first < self.first:
            raise Refusal("a sum over draws", leaf)
        return True, Gain(self._timer(last), self._scores(body), self._scores(body), first - self.first)


def expanded(number: Quantity) -> dict[tuple[Quantity, ...], Poly]:
    """The number as a polynomial in its random parts, each of which is no sum or product."""
    leaves: dict[Quantity, Quantity] = {}

    def marked(term: Any) -> Any:
        if not is_random(term):
            return term
        if isinstance(term, Choice | Count) and not isinstance(term, Statistic) and term.in_parts is not None:
            return marked(term.in_parts)
        if isinstance(term, Random | Function):
            return leaves.setdefault(term, Parameter(f"\0{len(leaves)}"))
        return term.with_parts(*map(marked, term.parts))

    poly = normal(marked(number))
    leaf_of, found = {mark: leaf for leaf, mark in leaves.items()}, dict[tuple[Quantity, ...], Poly]()
    for monomial, weight in poly.terms.items():
        others = tuple([atom for atom in monomial if atom.term not in leaf_of])
        if any(letter in leaf_of for atom in others for letter in parameters(atom.term)):
            raise Refusal("a polynomial in waits and counts", number)
        key = tuple([leaf_of[atom.term] for atom in monomial if atom.term in leaf_of])
        found[key] = found.get(key, Poly.of(0)) + Poly({others: weight})
    return found


def _linear(term: Any) -> tuple[dict[Quantity, Any], Poly]:
    """The weight of each random part, and all the rest. Of a comparison, the left side less the right."""
    found = expanded(Add(term.fields[1], Neg(term.fields[2])) if isinstance(term, Compare) else term)
    rest = found.pop((), Poly.of(0))
    if not found or any(len(key) > 1 for key in found):
        raise Refusal("a linear formula in waits and counts", term)
    return {key[0]: _constant(weight) for key, weight in found.items()}, rest


def _by_connectives(event: Event, is_true: bool, leaf: Callable[[Event, bool], Node]) -> Node:
    match event:
        case Not(operand):
            return _by_connectives(operand, not is_true, leaf)
        case Named() | Tally():
            return _by_connectives(event.meaning, is_true, leaf)
        case Minus(left, right):
            return _by_connectives(And(left, Not(right)), is_true, leaf)
        case And() | Or():
            return junction(
                isinstance(event, And) == is_true, [_by_connectives(own, is_true, leaf) for own in event.parts]
            )
    return leaf(event, is_true)


def _by_cases(event: Event, extreme: Absolute | Greatest | Least) -> Event:
    """The same event, said for each of the two numbers that the function may pick."""
    first, *rest = extreme.parts
    other = Neg(first) if isinstance(extreme, Absolute) else rest[0] if len(rest) == 1 else extreme.with_parts(*rest)
    is_first = Compare("<=" if isinstance(extreme, Least) else ">=", first, other)
    then, otherwise = (replace(event, {extreme: picked}, stop=SoFar) for picked in (first, other))
    return Or(And(is_first, then), And(Not(is_first), otherwise))


def _spelled(term: Term) -> Iterable[Term]:
    return (getattr(part, "variable", part) for part in subterms(term))


def _is_of_one_draw(term: Term) -> bool:
    is_plain = not any(isinstance(part, Statistic | Measure | Parameter) for part in subterms(term))
    return is_plain and not is_open_ended(term) and len(set(map(_number, variables(term)))) == 1


def _number(variable: Variable) -> Poly:
    if isinstance(variable, ChainStep):
        return normal(variable.number)
    return Poly.of(variable.index if isinstance(variable, Draw) else 1)


def _statistic(term: Quantity) -> tuple[str, int, Poly, Term]:
    """Its name, its first and last draws, and what it takes from each."""
    while isinstance(term, Alias):
        term = term.meaning
    if isinstance(term, Through):
        return term.name, term.first, normal(term.last), term.body
    if isinstance(term, Statistic) and term.draws.step == 1:
        return term.name, term.draws[0], Poly.of(term.draws[-1]), term.body
    raise Refusal("a statistic of some draws", term)


def _delayed(wait: Node, draws: int) -> Node:
    return Delay(wait, draws) if draws > 0 else wait


def _mirrored(signs: Signs) -> Signs:
    return frozenset(-sign for sign in signs)


def _constant(poly: Poly) -> Any:
    if poly.constant is None:
        raise Refusal("a number", poly)
    return poly.constant


def _modulus(remainder: Remainder) -> int:
    if (modulus := _whole(normal(remainder.bottom))) < 1:
        raise Refusal("a positive modulus", remainder)
    return modulus


def _whole(poly: Poly) -> int:
    if _constant(poly) % 1:
        raise Refusal("a whole number", poly)
    return int(_constant(poly))
