"""Lists of values that could be read in two ways: by their commas, or by what their dots stand for."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import isqrt

from ...language import Text
from .line import Line
from .nodes import Node


def check_commas(line: Line, values: Sequence[Node]) -> None:
    """`{10, 100, 1,000}` and `{0,5, 1,5}`. Where no comma has a space, as in `{100,200}`, each parts two values."""
    pairs = [(a, b) for a, b in pairwise(values) if line.text[a.end : b.start] == ","]
    is_mixed = len(pairs) < len(values) - 1
    texts = [line.text[value.start : value.end] for value in values] if pairs else []
    is_even, has_repeats = len(set(map(len, texts))) == 1, len(set(texts)) < len(texts)
    for first, second in pairs:
        found = line.text[first.start : second.end]
        if re.fullmatch("-?[1-9][0-9]{0,2},[0-9]{3}", found) and (is_mixed or (found[-3] == "0" and not is_even)):
            joined = found.replace(",", "")
        elif is_mixed and re.fullmatch("-?[0-9]+,[0-9]+", found) and (has_repeats or 2 * len(pairs) == len(values)):
            joined = found.replace(",", ".")
            if not has_repeats and texts == sorted(texts, key=lambda text: (len(text), text)):
                continue
        else:
            continue
        cause = Text("{found} could be one value or two", found=found)
        raise line.two_readings(first.start, cause, joined, found.replace(",", ", "))


def _last_numbers(line: Line, values: Sequence[Node]) -> tuple[list[str], list[int]]:
    texts = [line.folded[value.start : value.end] for value in values[-3:]]
    return texts, [int(text) for text in texts if re.fullmatch("-?[0-9]{1,19}", text)]


def step_of(line: Line, values: Sequence[Node]) -> int | None:
    """By how much the values before the dots go up, if they are whole numbers that do so evenly."""
    texts, numbers = _last_numbers(line, values)
    steps = {after - before for before, after in pairwise(numbers)} or {1}
    if len(steps) > 1 and numbers[-1] - numbers[-2] == 1:
        steps = {1}
    if len(numbers) < len(texts[-2:]) or texts[-1] != str(numbers[-1]) or len(steps) > 1 or min(steps) < 1:
        return None
    return min(steps)


def could_grow_faster(line: Line, values: Sequence[Node], last: str) -> bool:
    """`2, 4, …, 16` could be powers, and `1, 4, …, 25` squares."""
    _, numbers = _last_numbers(line, values)
    if not (len(numbers) == 2 and last.isdecimal() and len(last) < 20 and numbers[0] >= 0):
        return False
    first, second = numbers
    is_power = first > 0 and second % first == 0 and any(first * (second // first) ** n == int(last) for n in range(64))
    return is_power or all(isqrt(number) ** 2 == number for number in (first, second, int(last)))
