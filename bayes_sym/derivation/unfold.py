"""A step's theorem, unfolded down to the axioms."""

from collections.abc import Iterator

from ..kernel.theorem import Theorem


def ancestry(theorem: Theorem, seen: set[Theorem]) -> Iterator[Theorem]:
    """The theorems behind this one that are not in `seen`, premises first. They are added to `seen`."""
    stack = [(theorem, False)]
    while stack:
        current, is_ready = stack.pop()
        if is_ready:
            yield current
        elif current not in seen:
            seen.add(current)
            stack += [(current, True), *((premise, False) for premise in reversed(current.premises))]
