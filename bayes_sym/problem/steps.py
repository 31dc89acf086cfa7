"""The facts that a task gets from chains and whole letters: the steps that it needs, and the range of each letter."""

from collections.abc import Hashable, Sequence
from typing import Any

from ..terms.arithmetic import Num, Relation
from ..terms.base import Term
from ..terms.events import variables
from ..terms.steps import ChainStep, Markov, TransitionEntry, Whole
from ..verdict.facts import Fact
from .chains import chains_in, last_step, unrolled
from .facts import Reading, statements_of
from .wholes import least_values, ranges_in_words, within_urns

FEW_STEPS = 6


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

    def _last(self, markov: Markov, terms: Sequence[Term]) -> int:
        last = last_step(markov, terms)
        return last if last == markov.first else max(last, last_step(markov, self._early))

    def facts_for(self, terms: Sequence[Term], typed: Sequence[Fact] = ()) -> tuple[tuple[Fact, ...], Reading | None]:
        chains = chains_in(typed)
        every = [*terms, *(own for own in statements_of(typed) if not isinstance(own, TransitionEntry))]
        lasts = tuple([self._last(markov, every) for _, markov in chains])
        leasts = least_values(every, self.wholes, {markov.source: markov.first for _, markov in chains})
        sizes = tuple(within_urns(every)) if leasts else ()
        if (key := (lasts, sizes, *leasts.items())) not in self._made:
            facts = [
                own
                for (fact, markov), last in zip(chains, lasts, strict=True)
                for own in unrolled(fact, markov, last, typed)
            ]
            ranges = [Relation(">=", letter, Num(least)) for letter, least in leasts.items()]
            facts += [Fact(0, (Whole(own.left), own), "whole") for own in ranges]
            facts += [Fact(0, sizes, "whole")] if sizes else []
            self._made[key] = tuple(facts), Reading([ranges_in_words(ranges, sizes)]) if ranges else None
        return self._made[key]
