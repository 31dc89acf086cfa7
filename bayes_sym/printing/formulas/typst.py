"""A formula in Typst's mathematics. A user's text stands only in strings."""

import re
from collections.abc import Iterable

from ...language.characters import on_one_line
from ...language.maths import NOTHING, Maths
from ...language.symbols import SPACES, TYPESET

_CALLS = {"fraction": "frac", "binomial": "binom", "bar": "overline", "mathrm": "upright", "operatorname": "upright"}
_CALLS |= {"mathit": "italic", "mathbf": "bold", "mathbb": "bb", "mathcal": "cal"}
_SIZES = {"big": 120, "Big": 180, "bigg": 240, "Bigg": 300}
BEFORE_SIGN = 'class("normal", zws)'  # with nothing before it, + is set as in +1


def string(text: str) -> str:
    return '"' + on_one_line(re.sub(r'["\\]', r"\\\g<0>", text)) + '"'


def typst(maths: Maths) -> str:
    kind, text, parts, _, _ = maths
    match kind:
        case "row":
            return _together(map(typst, parts))
        case "symbol":
            return _symbol(text)
        case "sign":
            return f" {TYPESET.get(text, text) if text in '=+<>-−' else _symbol(text)} "
        case "number":
            return text if re.fullmatch(r"[0-9]+(\.[0-9]+)?%?", text) else string(text)
        case "words" | "word":
            return string(text) if len(text) != 1 else f"upright({string(text)})"
        case "function":
            return f"op({string(text)})"
        case "connective":
            return string(f" {text} " if text.isascii() else f"\u2009{text}\u2009")
        case "space" if text == "quad":
            return f"#h(1em);{BEFORE_SIGN}"
        case "space":
            return f"#h({SPACES[text]}em);" if text else ""
        case "group":
            return typst(parts[1])
        case "fenced":
            inside = _together(map(typst, parts))
            return f"lr({inside})" if parts[1].is_tall else inside
        case "sized":
            return f"stretch({typst(parts[0])}, size: #{_SIZES[text]}%)"
        case "script":
            indices = (f", {side}: {_argument(part)}" for side, part in zip("bt", parts[1:], strict=True) if part.typed)
            return f"attach({_argument(parts[0])}{''.join(indices)})"
        case "root" if parts[0] == NOTHING:
            return f"sqrt({_argument(parts[1])})"
    name = text or kind
    return f"{_CALLS.get(name, name)}({', '.join(map(_argument, parts))})"


def _argument(maths: Maths) -> str:
    return typst(maths).strip() or '""'


def _symbol(character: str) -> str:
    character = TYPESET.get(character, character)
    if character == "′":
        return "'"
    if character == "−":
        return 'class("normal", −)'  # or after a bar or a word it would be set as a subtraction
    if character.isascii() and not character.isalnum():
        return "\\" + character if character.isprintable() else ""
    return character


def _together(items: Iterable[str]) -> str:
    """Letters that touched would be one name. Any other space would be printed beside a string."""
    found = [""]
    for item in filter(None, items):
        found.append(" " + item if found[-1][-1:].isalnum() and item[0].isalnum() else item)
    return "".join(found)
