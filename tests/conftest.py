"""The kernel's refusal of the search's answer shows only as `unknown`, so here it fails the test that met it."""

import pytest

from bayes_sym.search import judge


@pytest.fixture(scope="session")
def refusals_so_far():
    """It lasts the session, so that a refusal in a fixture that several tests share is seen too."""
    found, in_time = [], judge._in_time

    def watched(work, knowledge, task, timeout):
        answer = in_time(work, knowledge, task, timeout)
        if answer and answer.rejection:
            found.append(f"{task.text}: {answer.rejection!r}")
        return answer

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(judge, "_in_time", watched)
        yield found


@pytest.fixture(autouse=True)
def no_refusal_unasked(refusals_so_far):
    yield
    found = refusals_so_far.copy()
    refusals_so_far.clear()
    assert not found, "the kernel refused what the search found"


@pytest.fixture
def refusals(no_refusal_unasked, refusals_so_far):
    """For a test that makes the search lie, and so asks for them."""
    yield refusals_so_far
    refusals_so_far.clear()
