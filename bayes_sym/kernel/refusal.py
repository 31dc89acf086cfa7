"""How the kernel says no."""


class Refusal(Exception):
    """A rule, the evaluator or `certify` was given something that it cannot accept."""

    def __init__(self, expected: str, found: object) -> None:
        super().__init__(expected, found)

    def __str__(self) -> str:
        return "expected {}, found {}".format(*self.args)
