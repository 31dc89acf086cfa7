"""The sizes that several strategies go by. Past one, a strategy leaves the work to the next."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

FEW_EVENTS = 4  # in a union or an intersection that is taken apart in every way
FEW_ATOMS = 8  # unknowns, of which every pair is tried
FEW_REGIONS = 32  # of a Venn diagram that a reader can take in
FEW_FACTS = 40  # among which one can afford a search for a better wording
MOST_LISTED = 2000  # cases or equations
MOST_COUNTED = 3000  # equally likely cases, which print as one line

Thing = TypeVar("Thing")


def listed(things: Iterable[Thing], most: int = MOST_LISTED) -> list[Thing] | None:
    """None if there are too many."""
    found = list(islice(things, most + 1))
    return found if len(found) <= most else None
