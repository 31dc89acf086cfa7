"""Python's cycle collector, kept from going over a large problem's terms again and again while they are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

SELDOM = 50_000  # new objects between passes, where Python's own choice is 700 or 2,000


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """Terms and theorems live to the end, so frequent passes find nothing, and double the time of 10,000 facts."""
    before = gc.get_threshold()
    # Only a low threshold is ever put back, so calls may nest, and overlap in threads.
    if not 0 < before[0] < SELDOM:
        yield
        return
    gc.set_threshold(SELDOM)
    try:
        yield
    finally:
        gc.set_threshold(*before)
