"""One untyped grammar for events and numbers. What a name or a `+` means is settled later, from the whole file."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .. import limits
from ..language import InputError, Text
from .line import Line
from .tokens import Token, tokenise

RELATIONS = frozenset({"=", "!=", "<", "<=", ">", ">=", "≈"})
CLOSERS = {"(": ")", "[": "]", "{": "}"}
_OPERANDS = frozenset({"name", "quoted", "number", "(", "[", "frac", "bar", "sqrt", "Σ"})


class Node(NamedTuple):
    """`text` is a name, a numeral or a sign's spelling. In a list such as a sum, `signs` stand between the children."""

    kind: str
    start: int
    end: int
    text: str = ""
    children: tuple["Node", ...] = ()
    signs: tuple[Token, ...] = ()


def _around(kind: str, children: list[Node], signs: list[Token]) -> Node:
    if len(children) == 1:
        return children[0]
    return Node(kind, children[0].start, children[-1].end, "", tuple(children), tuple(signs))


class Parser:
    """Recursive descent, loosest level first. `stop_words` end an expression, as `after` does in `update:`."""

    def __init__(self, line: Line, start: int = 0, end: int | None = None, stop_words: tuple[str, ...] = ()) -> None:
        self.line = line
        self.tokens = tokenise(line, start, end)
        self.position = 0
        self.token = self.tokens[0]
        self.stop_words = stop_words
        self._depth = 0

    def ahead(self, steps: int = 1) -> Token:
        return self.tokens[min(self.position + steps, len(self.tokens) - 1)]

    def take(self) -> Token:
        taken, self.token = self.token, self.ahead()
        self.position += 1
        return taken

    def accept(self, kind: str) -> Token | None:
        return self.take() if self.token.kind == kind else None

    def accept_word(self, word: str) -> Token | None:
        return self.take() if self.token.kind == "name" and self.token.text.lower() == word else None

    def expect(self, kind: str, hint: Text | None = None) -> Token:
        if self.token.kind != kind:
            raise self.unexpected(hint or Text("{expected} should come here", expected=kind))
        return self.take()

    def finish(self, hint: Text | None = None) -> None:
        if self.token.kind != "end":
            raise self.unexpected(hint or Text("write one statement a line"))

    def unexpected(self, hint: Text | None) -> InputError:
        token = self.token
        if token.kind == "end":
            return self.line.error(Text("the line ends too soon"), hint, token.start)
        before, after = self.tokens[self.position - 1], self.ahead()
        if (before.kind, token.kind, after.kind) == ("number", ",", "number") and token.end == after.start:
            hint = Text(
                "write {point} for a decimal, or {plain} for a whole number",
                point=f"{before.text}.{after.text}",
                plain=before.text + after.text,
            )
        found = self.line.text[token.start : token.end]
        return self.line.error(Text("{found} cannot stand here", found=found), hint, token.start)

    def source(self, node: Node) -> str:
        return self.line.text[node.start : node.end]

    def _listed(self, kind: str, kinds: Any, operand: Callable[[], Node]) -> Node:
        first = operand()
        if self.token.kind not in kinds:
            return first
        children, signs = [first], []
        while self.token.kind in kinds and self.ahead().kind != "?":
            signs.append(self.take())
            children.append(operand())
        return _around(kind, children, signs)

    def conditional(self) -> Node:
        node = self._listed("given", ("|",), self.commas)
        if len(node.signs) > 1 and node.kind == "given":
            hint = Text('write P(A | B and C) for two conditions, or "or" for a union')
            raise self.line.error(Text('a second bar: the bar means "given", never "or"'), hint, node.signs[1].start)
        return node

    def commas(self) -> Node:
        return self._listed("comma", (",",), self.union)

    def union(self) -> Node:
        return self._listed("or", ("or", "\\"), self.intersection)

    def intersection(self) -> Node:
        return self._listed("and", ("and",), self.negation)

    def negation(self) -> Node:
        if self.token.kind != "not":
            return self.comparison()
        sign = self.take()
        operand = self._nested(self.negation)
        return Node("not", sign.start, operand.end, sign.text, (operand,))

    def comparison(self) -> Node:
        node = self._listed("compare", RELATIONS, self.sum)
        negated = self.token.kind == "not" and self.ahead().kind == "in" and self.take()
        if self.accept("in"):
            values = self.value_set()
            node = Node("in", node.start, values.end, "", (node, values))
        return Node("not", node.start, node.end, "", (node,)) if negated else node

    def value_set(self) -> Node:
        start = self.expect("{", Text("list the values in braces, as {example}", example="{rain, sun}")).start
        values = [self._value()]
        while self.accept(","):
            values.append(self._going_on(values) if self.token.kind == ".." else self._value())
        return Node("set", start, self.expect("}").end, "", tuple(values))

    def _going_on(self, values: list[Node]) -> Node:
        """`1, 2, …, 6`: the last value so far becomes the start of a range."""
        texts = [self.source(value) for value in values[-2:]]
        numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 20]
        if not numbers or numbers != list(range(numbers[0], numbers[0] + len(texts))):
            raise self.unexpected(Text("dots stand only for whole numbers that go up by 1; list any others"))
        sign = self.take()
        self.accept(",")
        return _around("range", [values.pop(), self.sum()], [sign])

    def _value(self) -> Node:
        return self._listed("range", ("..",), self.sum)

    def sum(self) -> Node:
        return self._listed("add", ("+", "-"), self.product)

    def product(self) -> Node:
        children, signs = [self._signed()], []
        while True:
            token = self.token
            if token.kind in ("*", "/", "x"):
                signs.append(self.take())
            elif self._starts_operand(token):
                signs.append(Token("beside", "", token.start, token.start))
            else:
                return _around("multiply", children, signs)
            children.append(self._signed())

    def _starts_operand(self, token: Token) -> bool:
        if token.kind == "name":
            return token.text.lower() not in self.stop_words
        if token.kind == "not" and token.text == "not":
            # As in `2 heads, 1 not heads`, or `k not heads` with a varied k.
            before = self.tokens[self.position - 1]
            return (before.kind == "number" or before.text.islower()) and self.ahead().kind != "in"
        return token.kind in _OPERANDS or token.kind == "not"

    def _signed(self) -> Node:
        if self.token.kind not in ("-", "+", "not"):
            return self._power()
        sign = self.take()
        operand = self._nested(self._signed)
        return Node(
            {"-": "negative", "+": "group", "not": "not"}[sign.kind], sign.start, operand.end, sign.text, (operand,)
        )

    def _power(self) -> Node:
        node = self._atom()
        for _ in range(limits.NESTING):
            token = self.token
            if token.kind == "'":
                node = Node("not", node.start, self.take().end, token.text, (node,))
            elif token.kind == "raised":
                exponent = Node("number", token.start, self.take().end, token.text)
                node = Node("power", node.start, token.end, "", (node, exponent))
            elif self.accept("^"):
                exponent = self._nested(self._signed)
                node = Node("power", node.start, exponent.end, "", (node, exponent))
            elif token.kind == "[" and token.start == node.end and node.kind in ("name", "quoted") and self._is_index():
                self.take()
                index = self._value()
                node = Node("index", node.start, self.expect("]").end, "", (node, index))
            else:
                return node
        raise self._too_deep()

    def _is_index(self) -> bool:
        """`white[2]`, or `white[k]` with a varied k. `p[q]` is a product, and `A[B]` an intersection."""
        before, inside = self.tokens[self.position - 1].text, self.ahead()
        is_varied = inside.kind == "name" and inside.text.islower() and not (len(before) == 1 and before.islower())
        after = self.ahead(2).kind
        return after == ".." or (after == "]" and (inside.kind == "number" or is_varied))

    def _atom(self) -> Node:
        token = self.token
        if token.kind == "name" and self._is_call(token.text):
            self.take()
            inside = self.group()
            return Node("call", token.start, inside.end, token.text, inside.children)
        if token.kind in ("name", "quoted", "number"):
            self.take()
            return Node(token.kind, token.start, token.end, token.text)
        if token.kind in CLOSERS:
            return self.group()
        if token.kind not in _OPERANDS:
            raise self.unexpected(Text("an event or a number should come here"))
        self.take()
        if token.kind == "Σ":
            parts = [self._summation_index(), self._nested(self.product)]
        else:
            parts = [self._nested(self._atom) for _ in range(2 if token.kind == "frac" else 1)]
        kind = {"Σ": "sum", "bar": "not"}.get(token.kind, token.kind)
        return Node(kind, token.start, parts[-1].end, token.kind, tuple(parts))

    def _is_call(self, name: str) -> bool:
        opener = self.ahead().kind
        if name in ("P", "Pr"):
            return opener in CLOSERS
        if opener != "(" or name != "C":
            return opener == "(" and name.lower() in ("sqrt", "sum", "count")
        depth = 0
        for token in self.tokens[self.position + 1 :]:
            depth += (token.kind in CLOSERS) - (token.kind in CLOSERS.values())
            if depth == 0 or (depth == 1 and token.kind == ","):
                return depth == 1
        return False

    def _summation_index(self) -> Node:
        token = self.token
        if token.kind != "name" or not token.text.startswith("_"):
            raise self.unexpected(Text("say what to sum over, as in Σ_Weather"))
        self.take()
        return self._atom() if token.text == "_" else Node("name", token.start + 1, token.end, token.text[1:])

    def group(self) -> Node:
        opener = self.take()
        inside = self._nested(self.conditional)
        if self.token.kind == "end":
            hint = Text("close it with {closer}", closer=CLOSERS[opener.kind])
            raise self.line.error(Text("this bracket is never closed"), hint, opener.start)
        return Node("group", opener.start, self.expect(CLOSERS[opener.kind]).end, opener.kind, (inside,))

    def _nested(self, parse: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise self._too_deep()
        node = parse()
        self._depth -= 1
        return node

    def _too_deep(self) -> InputError:
        hint = Text("the limit is {limit} levels; name a part with let", limit=limits.NESTING)
        return self.line.error(Text("this is nested too deeply"), hint, self.token.start)


def items(node: Node) -> tuple[Node, ...]:
    """The members of a list with commas, which may be a list of one."""
    return node.children if node.kind == "comma" else (node,)


def unbracketed(node: Node) -> Node:
    while node.kind == "group":
        node = node.children[0]
    return node
