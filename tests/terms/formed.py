"""What the tests of terms share."""

import pytest

from bayes_sym.language import InputError
from bayes_sym.terms.arithmetic import Parameter
from bayes_sym.terms.base import IllFormed
from bayes_sym.terms.events import Variable, events

A, B, C = events("A B C")
X, DIE = Variable("X", ["a", "b", "c"]), Variable("Die", [1, 2, 3])
x, y = Parameter("x"), Parameter("y")


def ill_formed(kind, *fields):
    with pytest.raises(IllFormed, match=kind.__name__):
        kind(*fields)


def bad_input(words, function, *arguments):
    """The message has each of the words, and all its holes are filled."""
    with pytest.raises(InputError) as caught:
        function(*arguments)
    assert all(each in str(caught.value) for each in words.split("; ")) and "None" not in str(caught.value)
    assert ("hint" in str(caught.value)) == ("; " in words)
