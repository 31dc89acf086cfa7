"""What an urn holds, where its counts are built from variables and parameters."""

from collections.abc import Mapping

from ..kernel.diagram import FALSE, Diagram, outcomes, support
from ..kernel.refusal import Refusal
from ..terms.arithmetic import Operation, Parameter, Quantity, number
from ..terms.draws import TAKEN_OUT, Urn
from ..terms.events import Variable, variables
from ..terms.quantities import parameters
from ..terms.random_numbers import Choice
from .distribution import Points
from .reals import Number, Real
from .schemes import Scheme


def _random_parts(count: Quantity) -> list[Quantity]:
    if not variables(count):
        return []
    if (whole := _in_letters(count)) is not None:
        return [inner for part in whole.parts for inner in _random_parts(part)]
    return [count]


def _in_letters(count: Quantity) -> Operation | None:
    """A count with parameters in it has no list of values, so its parts are taken one by one."""
    whole = count.in_parts if isinstance(count, Choice) else count
    return whole if parameters(count) and isinstance(whole, Operation) else None


def counted_by(urn: Urn) -> list[Variable]:
    """The variables, draws and statistics that its counts depend on."""
    parts = (part for count in (urn.added, *urn.contents) for part in _random_parts(count))
    return list({v: None for part in parts for shape in outcomes(part).values() for v in support(shape)})


def counts_given(urn: Urn, given: Diagram) -> list[Quantity]:
    """What each draw adds, and then the count of each value, as numbers or in parameters. The event has to fix them."""
    return [_given(count, given) for count in (urn.added, *urn.contents)]


def _given(count: Quantity, given: Diagram) -> Quantity:
    if not variables(count):
        return count
    if (whole := _in_letters(count)) is not None:
        return whole.with_parts(*(_given(part, given) for part in whole.parts))
    possible = [value for value, shape in outcomes(count).items() if shape & given is not FALSE]
    if len(possible) != 1:
        raise Refusal(f"a condition that fixes {count}", len(possible))
    return number(possible[0])


def scheme_given(urn: Urn, given: Diagram, values: Mapping[Parameter, Number]) -> Scheme | None:
    """None where the counts are those of no urn."""
    constants = Points([(1, {})], values)
    added, *balls = numbers = list(map(constants.value, counts_given(urn, given)))
    if any(isinstance(count, Real) or count % 1 for count in numbers) or min(balls) < 0 or not any(balls):
        return None
    if added < 0 and urn.added is not TAKEN_OUT:
        return None
    return Scheme(tuple(map(int, balls)), int(added))
