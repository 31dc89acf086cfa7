"""Names that are far more likely a slip of the keys, or a word of a sentence, than something new.

Each is refused only where the rest of the file gives no sign that it is meant, and quotes always make it a name.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from string import ascii_lowercase

from ...language import InputError, Text
from ...terms.events import YesNo
from ..syntax.line import Line
from ..syntax.nodes import Node
from .letters import NEGATIONS, lettered
from .mentions import is_word
from .scope import Scope

LONGEST_NAME = 100  # that is looked over
_AS_LATIN = str.maketrans("АВСЕНКМОРТХаеорсΑΒΕΗΚΜΝΟΡΤΧ", "ABCEHKMOPTXaeopcABEHKMNOPTX")
_COMPLEMENT = re.compile("([A-Z][0-9]*)_?(?:c|bar|comp|prime|not)|n([A-Z][0-9]*)")
_DENIAL = re.compile("(?i:un|no)(t?+(.{3,}))")
_JOINERS = {
    "and": ("", "and", "和", "与", "及", "同时", "也", "又", "但"),
    "or": ("or",),
    "|": ("given", "if", "l", "时"),
    "and not": ("not", "andnot", "butnot", *NEGATIONS),
}
_NUMBERS = (
    r"(?i:half|third|quarter|zero|one|two|three|four|five|six|seven|eight|nine|ten)"
    r"|[零一二两三四五六七八九十百千万]+(?:分之.+|点.+|成|半)|零"
)


def refuse_new_events(scope: Scope) -> None:
    """Look over the events that came up since the last time, once all the facts are known."""
    while scope.new_events:
        name, (line, node) = scope.new_events.popitem()
        is_stated = YesNo.in_use(name) in scope.stated or any(source.has(YesNo(name)) for source in scope.sources)
        if is_stated and name[-1].isdigit():
            continue
        is_once = scope.uses.get(name, 1) == 1 and (
            name.isascii() or not any(mark + name in scope.uses for mark in NEGATIONS)
        )
        if name in scope.own_names or len(name) > LONGEST_NAME:
            continue
        if meant := _meant(name, line, scope, is_stated, is_once):
            cause = Text("{name} could be a new event, or be typed for {meant}", name=name, meant=meant)
            raise line.two_readings(node.start, cause, meant, f'"{name}"')
        if is_once and name.lower() in ("both", "neither", "either") and len(scope.event_names) > 2:
            cause = Text("{name} does not say which events are meant", name=name)
            hint = Text(
                "name them, as {example}, or write {quoted} for a new event", example="A and B", quoted=f'"{name}"'
            )
            raise line.error(cause, hint, node.start)


def what_was_meant(name: str, scope: Scope) -> str | None:
    """For a name that no fact mentions, what it says of those that one does."""
    return next(_built(name, scope), None) if len(name) <= LONGEST_NAME else None


def _meant(name: str, line: Line, scope: Scope, is_stated: bool, is_once: bool) -> str | None:
    if is_stated and not is_once:
        return next(_built(name, scope), None) if "和" in name or _COMPLEMENT.fullmatch(name) else None
    near = _near(name, is_stated)
    near = (near & scope.event_names) | (near & scope.values.keys()) | (near & scope.definitions.keys())
    if other := min(near - scope.own_names if is_stated else near, default=None):
        beside = _beside(line)
        is_pair = other in beside and is_stated
        is_own_fact = len(name) == 1 and name.isascii() and len(beside & scope.event_names) == 1 and is_stated
        if not (is_pair or is_own_fact) and (is_stated or not _is_new(other, scope)):
            return other
    return next(_built(name, scope), None) or (None if is_stated else _in_a_claim(name, _beside(line), scope, is_once))


def _beside(line: Line) -> set[str]:
    return set(re.findall(r"\w+", line.folded[:1000]))


def _is_new(name: str, scope: Scope) -> bool:
    return not (scope.is_declared(name) or YesNo.in_use(name) in scope.stated) and scope.uses.get(name) == 1


def _near(name: str, is_stated: bool) -> set[str]:
    """Other capitals, or one slip of a key. `AA` and `Aa` are two names, as are `test1` and `test2`."""
    found = [] if name.isascii() else [name.translate(_AS_LATIN)]
    if len(set(name.lower())) > 2 or len(name) == 1:
        found += name.lower(), name.capitalize(), name.upper()
    if len(name) > 2 and name.isalpha() and name.isascii() and name[1:].islower():
        found += _one_key_off(name, is_stated)
    return set(found) - {name}


def _one_key_off(name: str, is_stated: bool) -> list[str]:
    """With two letters swapped, or one left out, put in or changed. A short word is near too many others."""
    found = []
    for at in range(1, len(name) + 1):
        start, rest = name[:at], name[at:]
        if len(rest) > 1:
            found.append(start + rest[1] + rest[0] + rest[2:])
        if len(name) > 4 or rest[:1] == start[-1] or (rest == "s" and len(name) > 3):
            found.append(start + rest[1:])
        if len(name) > 3:
            found += _with_any_letter(start, rest)
        if rest and (len(name) > 5 or not is_stated):
            found += _with_any_letter(start, rest[1:])
    return found


def _with_any_letter(start: str, rest: str) -> list[str]:
    return (start + f"{rest} {start}".join(ascii_lowercase) + rest).split()


def _built(name: str, scope: Scope) -> Iterator[str]:
    """What the name says, if it is made of events that the file has."""
    if found := _COMPLEMENT.fullmatch(name) or _DENIAL.fullmatch(name):
        yield from (f"not {rest}" for rest in found.groups() if rest and scope.is_event(rest))
    for at in range(1, len(name)):
        first = name[:at]
        if not name[at].isdigit() and (
            first in scope.event_names or first in scope.values or first in scope.definitions
        ):
            for sign, words in _JOINERS.items():
                for word in words:
                    rest = name[at:].lstrip("_")
                    second = rest[len(word) :].lstrip("_")
                    is_spelled = bool(word) or not name.isascii()
                    if is_spelled and rest.lower().startswith(word) and second and scope.is_event(second):
                        yield f"{first} {sign} {second}"


def _in_a_claim(name: str, beside: set[str], scope: Scope, is_once: bool) -> str | None:
    """For a name that no fact mentions."""
    if name in "Φφϕ":
        return "∅"
    letters = [letter.name for letter in lettered(re.sub("(?<=.)[Unu](?=.)", "", name))]
    if len(letters) > 1:
        others = (other for other in beside if other != name and other in scope.event_names)
        if any(
            len(other) > 1 and lettered(re.sub("[nu]", "", other)) and set(other) & set(letters) for other in others
        ):
            return (" or " if re.search(".[Uu].", name) else " and ").join(letters)
    if not (is_once and is_word(name)) or letters or re.search(r"\d", name):
        return None
    names = [other for other in scope.names[:1000] if other not in beside and not scope.is_number(other)]
    return next(iter(get_close_matches(name, names, 1, 0.75 if name.isascii() else 0.5)), None)


def is_stray(parameter: str, scope: Scope) -> bool:
    is_like_another = parameter.swapcase() in scope.parameter_names
    return scope.uses.get(parameter) == 1 and not scope.has(parameter) and (is_word(parameter) or is_like_another)


def check_parameter(line: Line, node: Node, scope: Scope) -> None:
    """A number or a function that is spelled as a name, such as `half`, `sqrt2` or `C52`."""
    name, is_once = node.text, scope.uses.get(node.text) == 1
    if (len(name) < 3 and name.isascii()) or (name in scope.sides and not is_once) or name not in scope.uses:
        return
    if found := re.fullmatch(r"(?:sqrt|根号)([0-9]+)", name):
        raise _not_a_parameter(line, node, f"sqrt({found[1]})")
    if (found := re.fullmatch(r"([CA])([2-9]|[1-9][0-9])([1-9])", name)) and is_once and int(found[2]) >= int(found[3]):
        raise _not_a_parameter(line, node, "{}_{}^{}".format(*found.groups()))
    if re.fullmatch(r"(?:log|ln|lg|exp)[0-9]+", name) or (is_once and re.fullmatch(_NUMBERS, name)):
        raise _not_a_number(line, node)


def check_constant(line: Line, node: Node, scope: Scope) -> None:
    """For a name in a quotient, as in 1/e or π/4."""
    if node.kind == "name" and node.text in ("e", "π", "pi") and not scope.has(node.text):
        is_lettered = node.text == "e" and "d" in scope.parameter_names
        if not (is_lettered or node.text in scope.sides):
            raise _not_a_number(line, node)


def _not_a_parameter(line: Line, node: Node, meant: str) -> InputError:
    cause = Text("{name} could be a new parameter, or be typed for {meant}", name=node.text, meant=meant)
    return line.two_readings(node.start, cause, meant, f'"{node.text}"')


def _not_a_number(line: Line, node: Node) -> InputError:
    cause = Text("{name} is not a number that can be worked with exactly", name=node.text)
    hint = Text("write the number in digits, or {quoted} for a parameter", quoted=f'"{node.text}"')
    return line.error(cause, hint, node.start)
