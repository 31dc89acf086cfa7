"""Tables last as long as their workspace, and nothing passes between two."""

import pickle
from contextvars import Context
from threading import Thread

import pytest
from plain import eq, refused

from bayes_sym.kernel.diagram import diagram
from bayes_sym.kernel.theorem import assume, combine, signed
from bayes_sym.kernel.workspace import Workspace, in_a_new_workspace, remembered, tables
from bayes_sym.terms.events import events
from bayes_sym.terms.quantities import P

A, B = events("A B")


def test_a_result_is_remembered_within_one_workspace():
    calls = []
    look_up = remembered(calls.append)
    for _ in range(2):
        with Workspace():
            assert [look_up(1), look_up(1), look_up(2)] == [None] * 3
    assert calls == [1, 2, 1, 2] and look_up.__name__ == "append"


def test_a_workspace_ends_with_its_block_and_can_be_entered_again():
    outer, inner = tables(), Workspace()
    with inner:
        shape = diagram(A & B)
        with outer, inner:
            assert diagram(A & B) is shape
        assert tables() is inner
    assert tables() is outer and diagram(A & B) is not shape


def test_there_are_no_tables_outside_a_workspace():
    with pytest.raises(LookupError):
        Context().run(diagram, A)


def test_a_function_may_have_a_workspace_of_its_own():
    def called(first, second):
        return tables(), first, second

    alone = in_a_new_workspace(called)
    assert alone(1, second=2)[1:] == (1, 2) and alone(1, 2)[0] is not tables() and alone.__name__ == "called"


def test_a_polynomial_from_another_workspace_proves_nothing_here():
    with Workspace():
        other = assume(signed(eq(P(A), 1)))
    with Workspace():
        refused(combine, eq(P(B), 1), [(1, other)])


def test_a_copy_is_empty():
    diagram(A)
    assert tables() and not pickle.loads(pickle.dumps(tables()))


def test_one_thread_at_a_time():
    shared, order = Workspace(), []

    def second():
        with shared:
            order.append("second")

    with shared:
        (thread := Thread(target=second, daemon=True)).start()
        thread.join(0.05)
        order.append("first")
    thread.join(5)
    assert order == ["first", "second"]
