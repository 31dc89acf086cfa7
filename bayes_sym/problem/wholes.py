"""The range of each letter that stands for a whole number."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import cast

from ..kernel.polynomial import normal
from ..language import Joined, Text
from ..terms.arithmetic import ZERO, Parameter, Quantity, Relation, number, total
from ..terms.base import Term, find, subterms
from ..terms.draws import TAKEN_OUT, Urn
from ..terms.events import Compare, Variable, variables
from ..terms.functions import Greatest, Least
from ..terms.quantities import parameters
from ..terms.steps import ChainStep, LeastWhole, NthDraw, all_letters, is_unending
from ..terms.waiting import Through, has_wait


def within_urns(terms: Sequence[Term]) -> Iterable[Relation]:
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


def ranges_in_words(ranges: Sequence[Relation], sizes: Sequence[Relation]) -> Text:
    letters, bounds = (
        Joined(own.left for own in ranges),
        Joined([*(own for own in ranges if own.right is not ZERO), *sizes]),
    )
    if ranges[1:]:
        said = Text("{letters} are whole numbers", letters=letters)
    else:
        said = Text("{letter} is a whole number", letter=letters)
    return Text("{said}, with {bounds}.", said=said, bounds=bounds) if bounds.items else Text("{claim}.", claim=said)


def least_values(
    terms: Iterable[Term], wholes: Collection[str], firsts: Mapping[Variable, int]
) -> dict[Parameter, int]:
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
        if not (found or is_unending(term)):
            continue
        for part in (*subterms(term), *variables(term)):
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
