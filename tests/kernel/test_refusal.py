"""What a refusal says."""

import pickle

from bayes_sym.kernel.refusal import Refusal


def test_a_refusal_says_what_it_expected_and_found():
    refusal = Refusal(expected="a root", found=3)
    assert str(refusal) == str(pickle.loads(pickle.dumps(refusal))) == "expected a root, found 3"
