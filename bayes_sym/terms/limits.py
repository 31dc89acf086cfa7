"""The sizes past which input is refused. `docs/notation.md` lists them for users."""

FILE_BYTES = 20_000_000
NESTING = 40
NUMBER_DIGITS = 100_000
SYMBOLIC_EXPONENT = 1_000
VALUES = 100_000
SUM_TERMS = 100_000
DEFINITION_SIZE = 100_000
EXCLUSIVE_EVENTS = 200
