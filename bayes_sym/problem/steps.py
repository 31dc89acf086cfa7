"""The facts that a task gets from chains and whole letters: the steps that it needs, and the range of each letter."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product
from typing import Any, cast

from ..evaluator.processes import Chained, completed, rows_of
from ..kernel.polynomial import normal
from ..kernel.theorem import SIGNS, sign_of, signed
from ..language import InputError, Joined, Text
from ..language.errors import the_limit_is
from ..terms import limits
from ..terms.arithmetic import ONE, ZERO, Mul, Num, Parameter, Quantity, Relation, Statement, equation, number, total
from ..terms.base import Term, find, subterms
from ..terms.draws import TAKEN_OUT, Urn
from ..terms.events import And, Compare, Variable, variables
from ..terms.functions import Greatest, Least
from ..terms.quantities import Prob, parameters
from ..terms.statements import Graph, Row
from ..terms.steps import ChainStep, LeastWhole, Markov, NthDraw, TransitionEntry, Whole, all_letters, is_unending
from ..terms.waiting import Through, has_wait, is_open_ended
from ..verdict.facts import Fact
from .facts import Reading, statements_of

FEW_STEPS = 6
FEW_VALUES = 16
MOST_LINKED = 40  # steps at which a row that no fact gives can matter


def with_chains(typed: Sequence[Fact]) -> list[Statement]:
    """The statements, and each chain with the step that it counts from."""
    stated = statements_of(typed)
    return [*stated, *(markov for _, markov in _chains(typed))]


def _chains(typed: Sequence[Fact]) -> list[tuple[Fact, Markov]]:
    named = {own for s in statements_of(typed) if not isinstance(s, TransitionEntry) for own in variables(s)}
    sources = [(fact, cast(Markov, fact.formula[0]).source) for fact in typed if fact.kind == "chain"]
    return [(fact, Markov(0 if ChainStep(source, "", 0) in named else 1, source)) for fact, source in sources]


class Steps:
    """A source of facts. `wholes` are the names of the letters that stand somewhere for a whole number."""

    def __init__(self, wholes: frozenset[str], asked: Sequence[Term]) -> None:
        self.wholes = wholes
        steps = (own for term in asked for own in variables(term) if isinstance(own, ChainStep))
        # Tasks on the first few steps get the same facts, so that one can quote another.
        self._early = [own for own in steps if not own.letter and 0 < own.offset <= FEW_STEPS]
        self._made: dict[Hashable, tuple[tuple[Fact, ...], Reading | None]] = {}

    def declare(self, scope: Any) -> None:
        pass

    def has(self, thing: Term) -> bool:
        return False

    def facts_for(self, terms: Sequence[Term], typed: Sequence[Fact] = ()) -> tuple[tuple[Fact, ...], Reading | None]:
        chains = _chains(typed)
        every = [*terms, *(own for own in statements_of(typed) if not isinstance(own, TransitionEntry))]
        lasts = tuple([_last_step(markov, every) for _, markov in chains])
        lasts = tuple(
            [
                last if last == own.first else max(last, _last_step(own, self._early))
                for last, (_, own) in zip(lasts, chains, strict=True)
            ]
        )
        leasts = _leasts(every, self.wholes, {markov.source: markov.first for _, markov in chains})
        sizes = tuple(_within_urns(every)) if leasts else ()
        if (key := (lasts, sizes, *leasts.items())) not in self._made:
            facts = [
                own
                for (fact, markov), last in zip(chains, lasts, strict=True)
                for own in _unrolled(fact, markov, last, typed)
            ]
            ranges = [Relation(">=", letter, Num(least)) for letter, least in leasts.items()]
            facts += [Fact(0, (Whole(own.left), own), "whole") for own in ranges]
            facts += [Fact(0, sizes, "whole")] if sizes else []
            self._made[key] = tuple(facts), Reading([_in_words(ranges, sizes)]) if ranges else None
        return self._made[key]


def _within_urns(terms: Sequence[Term]) -> Iterable[Relation]:
    """There is no draw from an urn that is empty."""
    urns = [
        own for own in terms if isinstance(own, Urn) and own.added is TAKEN_OUT and not variables(total(own.contents))
    ]
    open_ended = [term for term in terms if is_unending(term) and not isinstance(term, LeastWhole)] if urns else []
    lasts = [(own.source, own.number) for term in open_ended for own in variables(term) if isinstance(own, NthDraw)]
    lasts += [(variables(own)[0], own.last) for term in open_ended for own in find(term, Through)]
    pairs = ((last, _size(urn)) for urn in urns for source, last in lasts if source is urn.source)
    return dict.fromkeys(Relation("<=", last, size) for last, size in pairs)


def _size(urn: Urn) -> Quantity:
    whole = total(count for count in urn.contents if count is not ZERO)
    return whole if (size := normal(whole).constant) is None else number(size)


def _in_words(ranges: Sequence[Relation], sizes: Sequence[Relation]) -> Text:
    letters, bounds = (
        Joined(own.left for own in ranges),
        Joined([*(own for own in ranges if own.right is not ZERO), *sizes]),
    )
    if ranges[1:]:
        said = Text("{letters} are whole numbers", letters=letters)
    else:
        said = Text("{letter} is a whole number", letter=letters)
    return Text("{said}, with {bounds}.", said=said, bounds=bounds) if bounds.items else Text("{claim}.", claim=said)


def _leasts(terms: Iterable[Term], wholes: Collection[str], firsts: Mapping[Variable, int]) -> dict[Parameter, int]:
    """A letter that numbers a draw or a step starts where those do. Any other starts from 0."""
    found: dict[Parameter, int] = {}

    def note(number: Quantity, first: int) -> None:
        poly = normal(number)
        is_plain = len(poly.atoms) == 1 == poly.terms.get(tuple(poly.atoms))
        for letter in parameters(number):
            least = first - min(poly.terms.get((), 0), 0) if is_plain else 1
            found[letter] = max(found.get(letter, 0), int(least))

    for term in terms:
        found.update({letter: found.get(letter, 0) for letter in all_letters(term) if letter.name in wholes})
        for part in (*subterms(term), *variables(term)) if found or is_unending(term) else ():
            if isinstance(part, ChainStep):
                note(part.number, firsts.get(part.source, 1))
            elif isinstance(part, Through):
                note(part.last, part.first)
            elif isinstance(part, LeastWhole):
                note(part.letter, 1)
            elif isinstance(part, Compare | Greatest | Least) and any(map(has_wait, part.parts)):
                for side in (cast(Quantity, side) for side in part.parts if not variables(side)):
                    note(side, min(firsts.get(source, 1) for source in variables(part)))
    return found


def _last_step(markov: Markov, terms: Iterable[Term]) -> int:
    numbers = [markov.first]
    for term in terms:
        numbers += [
            own.offset
            for own in variables(term)
            if isinstance(own, ChainStep) and own.source is markov.source and not own.letter
        ]
        ranges = find(term, Through) if is_open_ended(term) else ()
        numbers += [min(own.first, markov.first) for own in ranges if markov.source in variables(own)]
    if min(numbers) < markov.first:
        raise InputError(
            Text("there is no step {number}", number=0), Text("steps count from 1, unless a fact names step 0")
        )
    return max(numbers)


def _unrolled(chain: Fact, markov: Markov, last: int, typed: Sequence[Fact]) -> Iterator[Fact]:
    """The steps as a graph, with the table's rows at each, for the values that the chain can have by then."""
    source, steps = markov.source, [ChainStep(markov.source, "", at) for at in range(markov.first, last + 1)]
    lines = {
        own: fact.line
        for fact in typed
        for own in fact.statements
        if isinstance(own, TransitionEntry) and own.source is source
    }
    yield Fact(chain.line, (markov, Graph(tuple(pairwise(steps)), *steps)), "chain")
    yield from _as_a_table(lines)
    if len(source.values) <= FEW_VALUES and (zeros := _left_nothing(list(lines), typed)):
        yield Fact(chain.line, zeros, "chain")
        typed = [*typed, Fact(chain.line, zeros)]
    if len(source.values) > FEW_VALUES and not steps[1:]:
        return
    process = Chained(markov, statements_of(typed))
    reached, size = {cast(int, place) for _, place in process.cases}, len(source.values)
    # In a small chain, the zeros that go without saying are stated, so that working can quote them.
    is_small = 2 < size <= FEW_VALUES
    if is_small and (never := [equation(Prob(steps[0].events[at]), ZERO) for at in range(size) if at not in reached]):
        yield Fact(chain.line, tuple(never), origin=Text("how the chain starts"))
    rows = {at: completed(process.rows.get(at, {}), size) for at in range(size)}
    stated: dict[int, list[Statement]] = {}
    open_at: dict[int, list[tuple[ChainStep, ChainStep]]] = {}
    for now, later in pairwise(steps):
        for entry in (entry for entry in lines if entry.before in reached):
            stated.setdefault(lines[entry], []).append(
                Row(Prob(later.events[entry.after], now.events[entry.before]), entry.value)
            )
        for before, after in product(sorted(reached), range(size)) if is_small else ():
            if rows[before][1] is None and after not in rows[before][0]:
                stated.setdefault(chain.line, []).append(Row(Prob(later.events[after], now.events[before]), ZERO))
        if sum(map(len, stated.values())) > limits.ROWS:
            raise InputError(Text("there are too many rows"), the_limit_is(limits.ROWS))
        for at in (opened := [at for at in reached if rows[at][1] is not None]):
            open_at.setdefault(at, []).append((now, later))
        reached = (
            set(range(size))
            if opened
            else {after for at in reached for after, value in rows[at][0].items() if value is not ZERO}
        )
    yield from (Fact(line, tuple(own)) for line, own in stated.items())
    for at, pairs in open_at.items():
        if len(pairs) > MOST_LINKED:
            hint = Text(
                "state it, as {example}",
                example=f"{Prob(*(ChainStep(source, 'n', more).events[at] for more in (1, 0)))} = 1",
            )
            raise InputError(
                Text("the table has no whole row for {value}, which the chain can come to", value=source.events[at]),
                hint,
            )
        free = [after for after in range(size) if after not in rows[at][0]][:-1]
        if links := [_alike(at, after, *two) for two in combinations(pairs, 2) for after in free]:
            yield Fact(chain.line, tuple(links), "chain", origin=Text("the one table for all steps"))


def _left_nothing(entries: Sequence[TransitionEntry], typed: Sequence[Fact]) -> tuple[TransitionEntry, ...]:
    """The other entries of a row of p and q, where a fact says that p + q = 1."""
    stated = (own for own in statements_of(typed) if isinstance(own, Relation) and not variables(own))
    zeros, found = {signed(own).poly for own in stated if own.sign == "="}, list[TransitionEntry]()
    for before, row in rows_of(entries).items() if zeros else ():
        source, rest = entries[0].source, normal(total(row.values())) - 1
        if rest in zeros or -rest in zeros:
            found += (TransitionEntry(before, at, source, ZERO) for at in range(len(source.values)) if at not in row)
    return tuple(found)


def _alike(before: int, after: int, *pairs: tuple[ChainStep, ChainStep]) -> Relation:
    """An entry that no fact gives is still the same at two steps."""
    (first, second), (third, fourth) = (
        (Prob(now.events[before]), Prob(And(now.events[before], later.events[after]))) for now, later in pairs
    )
    return equation(Mul(second, third), Mul(fourth, first))


def _as_a_table(lines: Mapping[TransitionEntry, int]) -> Iterator[Fact]:
    """What it takes for the entries to be probabilities. With numbers that is stated only if it is false."""
    rows: dict[int, dict[int, TransitionEntry]] = {}
    for entry in lines:
        other = rows.setdefault(entry.before, {}).setdefault(entry.after, entry)
        if other is not entry and normal(other.value) != normal(entry.value):
            yield Fact(lines[entry], (equation(other.value, entry.value),))
    for row in rows.values():
        *_, last = entries = list(row.values())
        if all(isinstance(own.value, Num) for own in entries):
            numbers = [cast(Num, own.value).value for own in entries]
            if min(numbers) >= 0 and (sum(numbers) == 1 or (sum(numbers) < 1 and len(row) < len(last.source.values))):
                continue
        needed = [Relation(">=", own.value, ZERO) for own in entries]
        needed.append(
            Relation("=" if len(row) == len(last.source.values) else "<=", total(own.value for own in entries), ONE)
        )
        unsure = [
            own for own in needed if (gap := signed(own).poly.constant) is None or sign_of(gap) not in SIGNS[own.sign]
        ]
        origin = Text("the row for {value}", value=last.source.events[last.before])
        yield from [Fact(lines[last], tuple(unsure), origin=origin)] if unsure else []
