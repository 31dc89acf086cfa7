"""`cached_property`, less the lock that Python 3.11 shares among all instances.

With it, one thread's search would hold up another's past its time limit, and the two could deadlock.
"""

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    cached_property = functools.cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance, owner=None):
            return self if instance is None else instance.__dict__.setdefault(self.attrname, self.func(instance))
