"""One column of records as a variable: which cells are missing, and which value each of the others is."""

import unicodedata
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import NamedTuple

from ...language import InputError, Text
from ...terms.events import Variable, YesNo
from ...terms.numerals import read_numeral
from ..line import suggestion
from .cells import label_of, numeric_labels
from .grid import tidy

EMPTY = "(empty)"  # the label of an empty cell, where `missing` makes it a value
_TRUTH = {"true": "yes", "false": "no"}
_MARKS = frozenset({"在", "x", "*", "+"})
# Alone in a column these could be a label, but beside blanks they are a tick.
_MARKS_BESIDE_BLANKS = frozenset({"yes", "y", "true", "1", "v", "o", "present", "是", "有", "到", "对"})


class Field(NamedTuple):
    """`labels` gives the value of each cell as it stands. A cell that is not there is missing."""

    variable: Variable
    labels: Mapping[str, str]
    remark: Text | None = None
    mark: str = ""  # of a column of ticks and blanks

    def positions(self, variable: Variable) -> dict[str, int]:
        """Each cell's place among the values of a variable of this name, which may have been declared elsewhere."""
        if variable is self.variable:
            return {cell: variable.positions[label] for cell, label in self.labels.items()}
        if isinstance(variable, YesNo) and not set(self.variable.values) <= {"yes", "no"}:
            hint = Text("name one of its values, as {example}, or sum over it", example=self.variable.events[0])
            raise InputError(Text("{name} is a variable, not an event", name=variable.name), hint)
        numbers: dict[Fraction | None, int] = {number: at for at, number in enumerate(variable.numbers or ())}
        found = {}
        for cell, label in self.labels.items():
            for position in (*map(variable.positions.get, (tidy(cell), label)), numbers.get(read_numeral(label))):
                if position is not None:
                    found[cell] = position
            if cell not in found:
                cause = Text(
                    "the column {name} holds {value}, which is not among its values", name=variable.name, value=label
                )
                raise InputError(cause, suggestion(label, variable.values))
        return found


def field_of(name: str, cells: Collection[str], missing: Collection[str], decimal_comma: bool, is_text: bool) -> Field:
    """The column that has these distinct cells. It needs one that is not missing."""
    clean = {cell: tidy(cell) for cell in cells}
    present = {cell: text for cell, text in clean.items() if text not in missing}
    kinds = {text.casefold().rstrip("\ufe0f") for text in present.values()} - {""}
    has_blanks = is_text and "" in clean.values()
    if len(kinds) == 1 and _is_mark(next(iter(kinds)), has_blanks):
        labels = {cell: "yes" if text else "no" for cell, text in clean.items() if cell in present or not text}
        return Field(YesNo(name), labels, mark=next(filter(None, present.values())))
    if kinds <= _TRUTH.keys() and kinds and "" not in present.values():
        labels = {cell: _TRUTH[text.casefold()] for cell, text in present.items()}
        return Field(YesNo(name), labels)
    if not present:
        raise InputError(Text("every cell of the column {name} is missing", name=name))
    if numerals := numeric_labels(list(present.values()), decimal_comma):
        return _numeric(name, dict(zip(present, numerals, strict=True)))
    labels = {cell: label_of(text) or EMPTY for cell, text in present.items()}
    # A stray word among numbers comes first, which is where the error for a comparison looks for an example.
    values = sorted(dict.fromkeys(labels.values()), key=lambda label: label[0].isdigit() and not label[-1].isalpha())
    return Field(Variable(name, values), labels)


def look_alikes(variable: Variable) -> tuple[str, str] | None:
    """Two words that differ only in case or a mark at an end. Codes such as Aa and AA are not words."""
    seen: dict[str, str] = {}
    for label in variable.values if variable.numbers is None else ():
        word = label.casefold().strip(".,;:!。，；*_'\"` ")
        is_word = len(word) > 2 or word == "no" or not word.isascii()
        if is_word and seen.setdefault(word, label) != label:
            return seen[word], label
    return None


def _is_mark(text: str, has_blanks: bool) -> bool:
    is_sign = len(text) == 1 and (unicodedata.category(text) == "So" or text in "√×•·")
    return text in _MARKS or is_sign or (has_blanks and text in _MARKS_BESIDE_BLANKS)


def _numeric(name: str, numerals: Mapping[str, str]) -> Field:
    numbers = {text: read_numeral(text) or 0 for text in numerals.values()}
    spelled = {number: text for text, number in sorted(numbers.items(), key=lambda pair: -len(pair[0]))}
    twin = next((text for text, number in numbers.items() if spelled[number] != text), None)
    remark = twin and Text(
        "In {name}, equal numbers such as {first} and {second} are one value.",
        name=name,
        first=spelled[numbers[twin]],
        second=twin,
    )
    variable = Variable(name, [spelled[number] for number in sorted(spelled, key=_quickly)])
    return Field(variable, {cell: spelled[numbers[text]] for cell, text in numerals.items()}, remark or None)


def _quickly(number: Fraction | int) -> tuple[int, Fraction | int]:
    """A key that orders most fractions without multiplying out."""
    return (number.numerator << 40) // number.denominator, number
