import pytest
from direct_z3 import RandomClaim

from bayes_sym import prove


@pytest.mark.parametrize("seed", range(0, 300, 50))
def test_no_disagreement(seed):
    agreed = 0
    for case in map(RandomClaim, range(seed, seed + 50)):
        result, expected = prove(case.claim, *case.lines, timeout=5), case.expected()
        assert result.answer.rejection is None, (case.lines, case.claim)
        if "unknown" not in (result.status, expected):
            assert result.status == expected, (case.lines, case.claim)
            agreed += 1
    assert agreed >= 45
