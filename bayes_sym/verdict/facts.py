"""The facts of a problem as they were read, with where each came from."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple, NoReturn, cast
from weakref import WeakSet

from ..evaluator.distribution import Distribution
from ..evaluator.model import Model
from ..evaluator.network import Network
from ..kernel.refusal import Refusal
from ..kernel.theorem import Claim
from ..language import Text
from ..terms.arithmetic import Parameter, Statement
from ..terms.base import Term
from ..terms.draws import Trials, Urn
from ..terms.events import Variable
from ..terms.statements import conditions
from ..terms.steps import Markov, TransitionEntry, Whole, is_unending
from ..terms.tabled import Tabled


class Population(NamedTuple):
    """The probabilities of events about these variables are counts out of `size`. It lets a derivation count."""

    variables: frozenset[Variable]
    size: int
    preferred: bool = False  # whether counting is the first thing that a teacher would do


class Fact(NamedTuple):
    line: int
    statements: tuple[Statement, ...]
    kind: str = "given"  # or: uniform, exclusive, implies, independent, graph, table
    text: str = ""  # as written, where it has a line of its own
    origin: Text | None = None  # such as "the row for rain"
    population: Population | None = None
    rescaled: Term | None = None  # the quotient that `normalise` turned into this fact's value
    formula: tuple[Term, ...] = ()  # what a page shows in place of the statements, which are its rows


class Facts:
    """All that a task may take as given. The search reads it, and cannot change it."""

    listed: tuple[Fact, ...]
    stated: tuple[Statement, ...]
    chains: tuple[Statement, ...]  # and their tables. What these say of numbered steps is among the others.
    _witnesses: WeakSet[Distribution]
    _models: dict[Network, Model]

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        listed = tuple(facts)
        stated = tuple({statement: None for fact in listed for statement in fact.statements})
        chains = tuple([statement for statement in stated if type(statement) in (Markov, TransitionEntry)])
        stated = tuple([own for own in stated if type(own) not in (Markov, TransitionEntry)]) if chains else stated
        self.__dict__.update(listed=listed, stated=stated, chains=chains, _witnesses=WeakSet(), _models={})

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise Refusal("the facts as they were read", f"a change to {name}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Facts, (self.listed,)

    @cached_property
    def statements(self) -> tuple[Statement, ...]:
        """What proofs start from: a whole table is its rows. Evaluation has no need of those."""
        return tuple({row: None for fact in self.listed for row in rows_of(fact)})

    @cached_property
    def source(self) -> Mapping[Claim, Fact]:
        """The first fact that makes each statement."""
        found: dict[Claim, Fact] = {}
        for fact in reversed(self.listed):
            found.update(dict.fromkeys(rows_of(fact), fact))
        return MappingProxyType(found)

    @cached_property
    def conditions(self) -> Mapping[Claim, Fact]:
        """What the statements need in order to have a meaning, each with the first fact that does."""
        found: dict[Claim, Fact] = {}
        for statement in self.statements:
            for condition in conditions(statement):
                found.setdefault(condition, self.source[statement])
        return MappingProxyType(found)

    @cached_property
    def assumable(self) -> frozenset[Claim]:
        return frozenset([*self.statements, *self.conditions, *self.chains])

    @cached_property
    def wholes(self) -> tuple[Parameter, ...]:
        return tuple([own.number for own in self.stated if type(own) is Whole and isinstance(own.number, Parameter)])

    @cached_property
    def has_waits(self) -> bool:
        is_drawn = self.chains or any(type(own) in (Trials, Urn) for own in self.stated)
        return bool(is_drawn) and any(map(is_unending, self.stated))

    @cached_property
    def origins(self) -> frozenset[Text]:
        return frozenset(fact.origin for fact in self.listed if fact.origin)

    def with_one_more(self, statement: Statement) -> "Facts":
        return Facts([*self.listed, Fact(0, (statement,))])

    def lines_of(self, claims: Iterable[Claim]) -> tuple[int, ...]:
        return tuple(sorted({(self.source.get(claim) or self.conditions[claim]).line for claim in claims} - {0}))

    def hold_in(self, witness: Distribution) -> bool:
        layer: Distribution | None = witness
        while layer is not None:
            if layer.is_endless and cast(Any, layer).statements != (*self.stated, *self.chains):
                return False
            layer = getattr(layer, "base", None)
        # A statement does not hold where it has no meaning, so the conditions need no check of their own.
        if witness in self._witnesses or all(map(witness.holds, self.stated)):
            self._witnesses.add(witness)
            return True
        return False

    def model(self, network: Network) -> Model:
        if network not in self._models:
            self._models[network] = Model(self.stated, network)
        return self._models[network]


def rows_of(fact: Fact) -> list[Statement]:
    """Its statements, with each whole table as its rows."""
    return [row for own in fact.statements for row in (own.rows if isinstance(own, Tabled) else (own,))]
