"""The collector's threshold is the caller's again after any call."""

import gc

import pytest

from bayes_sym import InputError, Problem
from bayes_sym.api.collector import SELDOM, collecting_seldom


@pytest.mark.parametrize(("own", "inside"), [(700, SELDOM), (0, 0), (10**6, 10**6)])
def test_the_threshold_is_put_back(own, inside):
    before = gc.get_threshold()
    gc.set_threshold(own, 11, 12)
    try:
        with collecting_seldom():
            assert str(Problem.parse("P(A) = 0.3\nP(not A) = ?").run())
            assert gc.get_threshold() == (inside, 11, 12)
        with pytest.raises(InputError):
            Problem.parse("P(A = ?")
        assert gc.get_threshold() == (own, 11, 12)
    finally:
        gc.set_threshold(*before)
