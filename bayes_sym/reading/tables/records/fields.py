"""One column of records as a variable: which cells are missing, and which value each of the others is."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ....language import InputError, Place, Text
from ....problem.spelling import quoted
from ....terms.events import Variable, YesNo
from ....terms.numerals import read_numeral
from ...names.misuse import not_an_event
from ...syntax.line import suggestion
from ..cells import MISSING, is_missing, label_of, tidy
from ..numbers import numeric_labels
from ..options import Options
from .observations import Observations

EMPTY = "(empty)"  # the label of an empty cell, where `missing` makes it a value
_TRUTH = {"true": "yes", "false": "no"}
_ONE_TICK = str.maketrans("✔✅☑√", "✓✓✓✓", "\ufe0f")
_MARKS = frozenset({"在", "x", "*", "+"})
# Alone in a column these could be a label, but beside blanks they are a tick.
_MARKS_BESIDE_BLANKS = frozenset({"yes", "y", "true", "1", "v", "o", "present", "是", "有", "到", "对"})
_CROSS = re.compile(
    r"MULTIPLICATION|BALLOT (?:\w+ )*X|CROSS MARK|CROSSED|DIAGONAL CROSS|SALTIRE|NO ENTRY|THUMBS DOWN|BALLOT BOX$"
)


class Field(NamedTuple):
    """`labels` gives the value of each cell as it stands. A cell that is not there is missing."""

    variable: Variable
    labels: Mapping[str, str]
    remark: Text | None = None
    mark: str = ""  # of a column of ticks and blanks
    dropped: Sequence[str] = ()  # words that were taken as missing
    doubt: InputError | None = None  # why the column has two readings
    is_sure_as_condition: bool = False  # whether both agree on the rows that have its one value

    def positions(self, variable: Variable) -> dict[str, int]:
        """Each cell's place among the values of a variable of this name, which may have been declared elsewhere."""
        if variable is self.variable:
            return {cell: variable.positions[label] for cell, label in self.labels.items()}
        if isinstance(variable, YesNo) and not set(self.variable.values) <= {"yes", "no"}:
            raise not_an_event(variable.name, self.variable.events[0])
        numbers: dict[Fraction | int | None, int] = {number: at for at, number in enumerate(variable.numbers or ())}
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


def field_of(name: str, cells: Iterable[str], missing: Collection[str], rows: Observations, options: Options) -> Field:
    """The column that has these distinct cells. It needs one that is not missing."""
    clean = {cell: tidy(cell) for cell in cells}
    present = {cell: text for cell, text in clean.items() if not is_missing(text, missing)}
    if not present:
        raise InputError(Text("every cell of the column {name} is missing", name=name))
    kinds = {text.casefold().translate(_ONE_TICK) for text in present.values()} - {""}
    only, found = next(iter(kinds)) if len(kinds) == 1 else "", next(filter(None, present.values()), "")
    has_blanks = "" in clean.values() or bool(only and len(rows.columns) == 1 and rows.blank_rows)
    is_cross = len(only) == 1 and _CROSS.search(unicodedata.name(only, ""))
    is_tick = only in _MARKS_BESIDE_BLANKS and has_blanks and name not in rows.nulls
    if (is_tick or _is_sign(only)) and not is_cross:
        labels = {cell: "yes" if text else "no" for cell, text in clean.items() if cell in present or not text}
        field = Field(YesNo(name), labels, mark=found)
    else:
        field = _of_values(name, present, kinds, rows.decimal_comma)
    if options.missing is not None:
        return field
    field = field._replace(dropped=[text for cell, text in clean.items() if text.isalpha() and cell not in present])
    if only and field.dropped and not (field.mark and has_blanks):
        return field._replace(doubt=missing_or_value(name, field.dropped[0], rows, options))
    if not only or not has_blanks or field.mark:
        return field
    if is_cross:
        cause = Text("in {name}, {found} could mean yes and a blank no, or the other way round", name=name, found=found)
        hint = Text("mark the rows that mean yes with ✓, or write yes and no")
        return field._replace(doubt=InputError(cause, hint, rows.place(name, found)))
    cause = Text("{name} has only {found} and blanks, which could mean no, or be missing", name=name, found=found)
    doubt = fill_in_or_missing(cause, rows, options, rows.place(name, found))
    return field._replace(doubt=doubt, is_sure_as_condition=only not in _MARKS_BESIDE_BLANKS)


def _of_values(name: str, present: Mapping[str, str], kinds: set[str], decimal_comma: bool) -> Field:
    if kinds <= _TRUTH.keys() and "" not in present.values():
        return Field(YesNo(name), {cell: _TRUTH[text.casefold()] for cell, text in present.items()})
    if numerals := numeric_labels(list(present.values()), decimal_comma):
        return _numeric(name, dict(zip(present, numerals, strict=True)))
    labels = {cell: label_of(text) or EMPTY for cell, text in present.items()}
    # A stray word among numbers comes first, which is where the error for a comparison looks for an example.
    values = sorted(dict.fromkeys(labels.values()), key=lambda label: label[0].isdigit() and not label[-1].isalpha())
    return Field(Variable(name, values), labels)


def _is_sign(text: str) -> bool:
    return text in _MARKS or (len(text) == 1 and (unicodedata.category(text) == "So" or text in "•·"))


def missing_or_value(name: str, word: str, rows: Observations, options: Options) -> InputError:
    hint = Text(
        "if it is missing, write\n    {missing}\n  and if it is a value,\n    {value}",
        missing=options.offer("missing", _listed(_missing_in(rows) | {word})),
        value=options.offer("missing", _listed(_missing_in(rows) - {word})),
    )
    cause = Text("in {name}, {word} could be missing, or a value", name=name, word=word)
    return InputError(cause, hint, rows.place(name, word))


def fill_in_or_missing(cause: Text, rows: Observations, options: Options, place: Place | None) -> InputError:
    line = options.offer("missing", _listed(_missing_in(rows)))
    return InputError(cause, Text("fill in the blanks, or if they are missing, write\n    {line}", line=line), place)


def _missing_in(rows: Observations) -> frozenset[str]:
    """`missing` replaces the whole list, so a hint must keep the words that the rows use."""
    return (
        MISSING.intersection(["", *(cell for column in rows.sample.values() for cell in column)])
        if rows.is_whole
        else MISSING
    )


def _listed(cells: Iterable[str]) -> str:
    return ", ".join(map(quoted, sorted(cells)))


def look_alikes(variable: Variable) -> tuple[str, str] | None:
    """Two labels that differ only in case or punctuation, or a word and its initial. Aa and aB are genes."""
    labels = variable.values if variable.numbers is None else ()
    has_genes = any(re.fullmatch(r"[a-z][A-Z]", label) for label in labels)
    seen: dict[str, str] = {}
    for label in labels:
        word = re.sub(r"(?<=[^\W\d])[ _-](?=[^\W\d])", "", label.casefold().strip(".,;:!。，；*_'\"` "))
        is_gene = len(word) == 2 and word.isascii() and (has_genes or word[0] == word[1])
        if word and not is_gene and seen.setdefault(word, label) != label:
            return seen[word], label
    words = {word[0]: label for word, label in seen.items() if (len(word) > 2 or word == "no") and word.isalpha()}
    initials = [word for word in seen if len(word) == 1 and word.isascii() and word.isalpha()]
    if initials and all(initial in words for initial in initials):
        return words[initials[0]], seen[initials[0]]
    return None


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
