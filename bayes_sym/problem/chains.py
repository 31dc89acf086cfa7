"""A chain, written out as facts about its numbered steps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise, product
from typing import cast

from ..evaluator.processes import Chained, completed, rows_of
from ..kernel.polynomial import normal
from ..kernel.theorem import SIGNS, sign_of, signed
from ..language import InputError, Text
from ..language.errors import the_limit_is
from ..terms import limits
from ..terms.arithmetic import ONE, ZERO, Mul, Num, Relation, Statement, equation, total
from ..terms.base import Term, find
from ..terms.events import And, variables
from ..terms.quantities import Prob
from ..terms.statements import Graph, Row
from ..terms.steps import ChainStep, Markov, TransitionEntry
from ..terms.waiting import Through, is_open_ended
from ..verdict.facts import Fact
from .facts import statements_of

FEW_VALUES = 16
MOST_LINKED = 40  # steps at which a row that no fact gives can matter


def with_chains(typed: Sequence[Fact]) -> list[Statement]:
    """The statements, and each chain with the step that it counts from."""
    stated = statements_of(typed)
    return [*stated, *(markov for _, markov in chains_in(typed))]


def chains_in(typed: Sequence[Fact]) -> list[tuple[Fact, Markov]]:
    named = {own for s in statements_of(typed) if not isinstance(s, TransitionEntry) for own in variables(s)}
    sources = [(fact, cast(Markov, fact.formula[0]).source) for fact in typed if fact.kind == "chain"]
    return [(fact, Markov(0 if ChainStep(source, "", 0) in named else 1, source)) for fact, source in sources]


def last_step(markov: Markov, terms: Iterable[Term]) -> int:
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


def unrolled(chain: Fact, markov: Markov, last: int, typed: Sequence[Fact]) -> Iterator[Fact]:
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
        if is_small:
            for before, after in product(sorted(reached), range(size)):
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
    if not (zeros := {signed(own).poly for own in stated if own.sign == "="}):
        return ()
    found: list[TransitionEntry] = []
    for before, row in rows_of(entries).items():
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
        if unsure:
            origin = Text("the row for {value}", value=last.source.events[last.before])
            yield Fact(lines[last], tuple(unsure), origin=origin)
