"""A cached property is worked out once, and holds up no other thread."""

from threading import Thread

from bayes_sym.terms.cached import cached_property


class Waiting:
    def __init__(self, other=None):
        self.other = other

    @cached_property
    def found(self):
        if self.other is None:
            return []
        thread = Thread(target=lambda: self.other.found, daemon=True)
        thread.start()
        thread.join(1)
        return [thread.is_alive()]


def test_once_for_each_instance_and_with_no_lock():
    waiting = Waiting(Waiting())
    assert waiting.found == [False] and waiting.found is waiting.found
    assert Waiting.found.attrname == "found"
    assert vars(waiting).keys() == {"other", "found"}
