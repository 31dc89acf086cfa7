"""The limits are those that the manual lists."""

from bayes_sym.terms import limits


def test_the_limits():
    assert (limits.FILE_BYTES, limits.NESTING, limits.SYMBOLIC_EXPONENT, limits.EXCLUSIVE_EVENTS) == (
        2 * 10**7,
        40,
        1000,
        200,
    )
    assert limits.NUMBER_DIGITS == limits.VALUES == limits.SUM_TERMS == limits.DEFINITION_SIZE == 100_000
    assert (limits.ROWS, limits.CASES, limits.VARIED, limits.LINE_SECONDS) == (100_000, 10_000, 300_000, 10)
    assert (limits.TRIALS, limits.STEPS, limits.STATES) == (1000, 10_000, 3000)
