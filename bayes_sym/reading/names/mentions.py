"""What each name in a formula is used as. All of a file's formulas are looked over before any of them is resolved."""

import re
from collections.abc import Iterator

from ...language.characters import starts_east_asian
from ...language.symbols import GREEK
from ..syntax.keywords import CLAUSES, FUNCTIONS
from ..syntax.nodes import NAMES, Node, argument_of, brackets_after, unbracketed
from .letters import LETTER_SIGNS, LOOK_ALIKES, lettered, run_together
from .scope import Scope, moment_at, without_coefficient

# Words of a sentence, and units. A parameter may have such a name, if the file shows elsewhere that it is one.
PROSE = frozenset(
    "of times over plus minus by if when where for because since so then is per cent percent pct approx about "  # noqa: SIM905
    "thousand million billion chance log ln lg exp sqrt sin cos tan 成 万 千 百 亿 倍 左右".split()
)
_ARITHMETIC = ("add", "multiply", "group", "negative", "power", "name", "quoted", "number", "call", "frac", "sqrt")


def mention(scope: Scope, node: Node, in_event: bool = False) -> None:
    """Note the names in a piece of syntax, which is an event or a number."""
    scope.note_words(node)
    _mention(scope, node, in_event)


def mention_number(scope: Scope, node: Node) -> None:
    """The same for a number that may hold variables, whose own names say nothing yet."""
    scope.note_words(node)
    _mention_inside(scope, node)


def _mention_inside(scope: Scope, node: Node) -> None:
    if node.kind == "call" and node.text.lower() not in ("max", "min", "abs", "sqrt", "sum", "distinct"):
        _mention(scope, node, node.text.lower() in ("count", "first"))
        return
    for position, child in enumerate(node.children):
        if node.kind in ("choice", "given") and position == 1:
            _mention(scope, child, True)
        elif not (node.kind == "index" and position):
            if _is_mod(node, position):
                _doubt(scope, child)
            _mention_inside(scope, child)


def _is_mod(node: Node, position: int) -> bool:
    is_inside = node.kind == "multiply" and 0 < position < len(node.signs)
    return is_inside and CLAUSES.english(node.children[position].text) == "mod"


def _mention(scope: Scope, node: Node, in_event: bool) -> None:
    kind = node.kind
    if kind == "number":
        return
    if kind in NAMES:
        _name(scope, node, in_event)
    elif kind == "sum" or (kind == "call" and node.text.lower() == "sum" and node.children[0].kind == "comma"):
        for position, child in enumerate(node.children if kind == "sum" else node.children[0].children):
            _mention(scope, child, position == 0)
    elif kind == "index":
        _mention(scope, node.children[0], in_event)
    elif in_event and (kind in ("compare", "in", "parity", "choice") or node.text in ("max", "min", "abs", "distinct")):
        _mention_inside(scope, node)
    elif kind == "choice":
        for position, child in enumerate(node.children):
            _mention(scope, child, position == 1)
    elif kind == "multiply":
        _product(scope, node, in_event)
    elif kind != "root":
        if kind == "compare":
            scope.sides.update(side.text for side in node.children if side.kind == "name")
            if word := _leading_word(node.children[0]):
                _doubt(scope, word)
        if kind == "add":
            for pair in hyphenated(node):
                _doubt(scope, *pair)
        for child in node.children:
            _mention(scope, child, in_event or (kind == "call" and node.text in ("P", "Pr", "first")))


def _name(scope: Scope, node: Node, in_event: bool) -> None:
    if not in_event:
        scope.parameter_names.add(node.text)
        return
    if node.kind != "name" or node.text.isascii():
        scope.event_names.add(node.text)
        return
    parts = run_together(node.text)
    if len(parts) != 1 or parts[0].mark != "bar":
        scope.event_names.add(node.text)
    # A bar, or a 非 inside a name, shows that its letters are events.
    if any(part.mark == "bar" for part in parts) or any(part.mark for part in parts[1:]):
        scope.event_names.update(part.name for part in parts if part != ("U", ""))


def _product(scope: Scope, node: Node, in_event: bool) -> None:
    is_argument = False
    for position, child in enumerate(node.children):
        if is_argument:
            scope.arguments.append((node.children[position - 1], argument_of(child)))
            is_argument = False
        elif in_event and not position and starts_with_a_letter(node):
            _mention(scope, child, False)
        elif _is_mod(node, position) or (in_event and is_between(node, position)):
            _doubt(scope, child)
        elif not in_event and function_at(node, position):
            _doubt(scope, child)
            is_argument = True
        elif in_event or not is_applied(node, position):
            if child.text.lower() in PROSE and not in_event:
                _doubt(scope, child)
            _mention(scope, child, in_event)


def starts_with_a_letter(node: Node) -> bool:
    """As `n heads` does."""
    if node.kind != "multiply" or any(sign.kind != "beside" for sign in node.signs) or is_between(node, 1):
        return False
    letter, word = node.children[:2]
    return letter.kind == "name" and bool(re.fullmatch("[i-n]", letter.text)) and word.kind in ("name", "quoted", "not")


def _doubt(scope: Scope, *nodes: Node) -> None:
    for node in nodes:
        scope.doubted[node.text] = scope.doubted.get(node.text, 0) + 1


def settle(scope: Scope) -> None:
    """What is inside `p( )` or `odds( )` is noted last, as that depends on what the rest of the file says."""
    while waiting := scope.arguments:
        scope.arguments = []
        verdicts = [is_function(scope, name, argument) for name, argument in waiting]
        for (name, argument), is_call in zip(waiting, verdicts, strict=True):
            if is_call and not _is_about_events(name.text):
                _mention_inside(scope, argument)
            else:
                _mention(scope, argument, is_call)
    scope.words -= {name for name in (*LETTER_SIGNS, "p", "odds") if not scope.is_sure(name)}


def function_at(node: Node, position: int) -> str | None:
    """ "P", "odds", "abs" or a moment such as "E", if this factor is a word for one and brackets follow it."""
    if not brackets_after(node, position):
        return None
    word = FUNCTIONS.english(node.children[position].text)
    if word in ("odds", "abs"):
        return word
    return "P" if _is_about_events(word) else moment_at(node, position)


def _is_about_events(name: str) -> bool:
    return FUNCTIONS.english(name) in ("p", "pr", "prob", "ℙ", "odds")


def is_function(scope: Scope, name: Node, argument: Node) -> bool:
    """Whether `p(…)` is a probability. It is a product where its brackets hold a number."""
    inside, parts = unbracketed(argument), list(_parts(argument))
    if not _is_about_events(name.text):
        is_new = name.end == argument.start and not scope.is_number(name.text)
        is_product = without_coefficient(name.text) != name.text or (len(name.text) == 1 and inside.kind == "add")
        return inside.kind in ("given", "comma") or scope.is_random(argument) or (is_new and not is_product)
    names = [part.text for part in parts if part.kind in NAMES]
    if any(part.kind not in (*_ARITHMETIC, "counting", "factorial", "binom") for part in parts):
        return True
    if any(scope.is_event(own) or own in scope.variables for own in names if not scope.is_number(own)):
        return True
    if any(map(scope.is_number, names)) or any(part.kind in ("call", "counting") for part in parts):
        return False
    if inside.kind in NAMES:
        return True
    has_numeral = any(part.kind == "number" for part in parts)
    return not (has_numeral or scope.is_number(name.text) or all(len(own) == 1 and own.islower() for own in names))


def _parts(node: Node) -> Iterator[Node]:
    yield node
    for position, child in enumerate(node.children if node.kind != "call" else ()):
        if node.kind != "multiply" or not (
            is_between(node, position) or (position and function_at(node, position - 1))
        ):
            yield from _parts(child)


def is_between(node: Node, position: int) -> bool:
    """Whether this factor is a letter that could be a sign, as in `A U B`."""
    text = node.children[position].text
    return (
        (text in LETTER_SIGNS or text in LOOK_ALIKES)
        and node.children[position].kind == "name"
        and 0 < position < len(node.signs)
        and node.signs[position - 1].kind == node.signs[position].kind == "beside"
        and node.children[position - 1].kind != "number"
    )


def is_applied(node: Node, position: int) -> bool:
    """Whether this child is a name with a bracket straight after it, as in f(x)."""
    brackets = brackets_after(node, position)
    return brackets is not None and node.children[position].end == brackets.start


def _leading_word(side: Node) -> Node | None:
    """The `So` of `So P(A) = 0.3`."""
    if side.kind != "multiply" or len(side.children) != 2 or side.signs[0].kind != "beside":
        return None
    word, rest = side.children
    return word if word.kind == "name" and rest.kind == "call" and is_word(word.text) else None


def is_word(name: str) -> bool:
    """Not a symbol, such as p, p_1, α or alpha."""
    return starts_east_asian(name) or (len(name) > 1 and name not in GREEK and not re.match(r".[_\d₀-₉]", name))


def hyphenated(node: Node) -> Iterator[tuple[Node, Node]]:
    """The names on the two sides of each minus sign that has no space around it, but for two capitals."""
    for sign, left, right in zip(node.signs, node.children, node.children[1:], strict=False):
        if sign.kind == "-" and left.end == sign.start and sign.end == right.start:
            while left.children and left.children[-1].end == left.end:
                left = left.children[-1]
            while right.children and right.children[0].start == right.start:
                right = right.children[0]
            are_capitals = len(lettered(left.text)) == len(lettered(right.text)) == 1
            if left.kind == "name" and right.kind in ("name", "number") and not are_capitals:
                yield left, right
