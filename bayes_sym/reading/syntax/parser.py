"""One untyped grammar for events and numbers. What a name or a `+` means is settled later, from the whole file."""

import re
from collections.abc import Callable
from typing import Any

from ...language import Text
from ...problem.spelling import PLAIN_DIGITS
from ...terms import limits
from .cursor import Cursor
from .keywords import CLAUSES, FUNCTIONS, MOMENTS
from .line import Line
from .lists import check_commas, could_grow_faster, step_of
from .nodes import NAMES, Node
from .numerals import counting_at
from .tokens import CLOSERS, CLOSING, Token, tokenise

RELATIONS = frozenset({"=", "!=", "<", "<=", ">", ">=", "≈"})
_OPERANDS = frozenset({"name", "quoted", "number", "counting", "(", "[", "frac", "binom", "bar", "sqrt", "Σ"})
_AFTER_AN_EVENT = frozenset({")", "]", "}", "|", ",", "and", "or", "implies", "end"})
_AFTER_A_UNION = CLOSING | {"|", ","}
_AFTER_A_SIDE = _AFTER_AN_EVENT | RELATIONS
_LEAVES = frozenset({"name", "quoted", "number"})
COUNTING_FUNCTIONS = {"C": "C", "A": "A", "nCr": "C", "nPr": "P", "binom": "C", "choose": "C", "comb": "C"}


def _is_negated_function(first: Node, second: Node) -> bool:
    """In `-E(X)` the sign goes with all that follows, as E alone is no number."""
    if first.kind != "negative" or (name := first.children[0]).kind != "name":
        return False
    is_word = MOMENTS.exactly(name.text) or MOMENTS.exactly(name.text[1:]) or FUNCTIONS.english(name.text) == "abs"
    return bool(is_word) and (second.children[0] if second.kind == "power" else second).kind == "group"


def _around(kind: str, children: list[Node], signs: list[Token]) -> Node:
    if len(children) == 1:
        return children[0]
    return Node(kind, children[0].start, children[-1].end, "", tuple(children), tuple(signs))


class Parser(Cursor):
    """Recursive descent, loosest level first. `stop_words` end an expression, as `after` does in `update:`."""

    def __init__(
        self,
        line: Line,
        start: int = 0,
        end: int | None = None,
        stop_words: tuple[str, ...] = (),
        tokens: list[Token] | None = None,
        is_event: bool = False,
    ) -> None:
        super().__init__(line, tokens or tokenise(line, start, end))
        self.stop_words = stop_words
        self._choices = 0  # how many wait for their `else`
        self._calls = int(is_event)  # how many that may hold a step are open

    def _listed(self, kind: str, kinds: Any, operand: Callable[[], Node]) -> Node:
        first = operand()
        if self.token.kind not in kinds:
            return first
        children, signs = [first], []
        while self.token.kind in kinds and self.ahead().kind != "?":
            signs.append(self.take())
            children.append(operand())
        return _around(kind, children, signs)

    def _lone(self, followers: frozenset[str]) -> Node | None:
        """A name or a number that is a whole operand, as most are. It need not pass through each level."""
        return self.leaf() if self.token.kind in _LEAVES and self.ahead().kind in followers else None

    def conditional(self) -> Node:
        if lone := self._lone(CLOSING):
            return lone
        node = self._listed("given", ("|",), self.commas)
        if len(node.signs) > 1 and node.kind == "given":
            hint = Text('write P(A | B and C) for two conditions, or "or" for a union')
            raise self.line.error(Text('a second bar: the bar means "given", never "or"'), hint, node.signs[1].start)
        return node

    def commas(self) -> Node:
        return self._listed("comma", (",",), self.union)

    def union(self) -> Node:
        return self._lone(_AFTER_A_UNION) or self._listed("or", ("or", "\\"), self.intersection)

    def intersection(self) -> Node:
        return self._listed("and", ("and",), self.negation)

    def negation(self) -> Node:
        if self.token.kind != "not":
            return self._lone(_AFTER_AN_EVENT) or self.comparison()
        sign = self.take()
        operand = self._nested(self.negation)
        return Node("not", sign.start, operand.end, sign.text, (operand,))

    def comparison(self) -> Node:
        node = self._listed("compare", RELATIONS, self.ratio)
        if negated := self.token.kind == "not" and self.ahead().kind == "in":
            self.take()
        if self.accept("in"):
            values = self.value_set()
            node = Node("in", node.start, values.end, "", (node, values))
        elif words := self._parity():
            *_, last = (self.take() for _ in words.split())
            node = Node("parity", node.start, last.end, "odd" if ("odd" in words) else "even", (node,))
            negated = "not" in words
        return Node("not", node.start, node.end, "", (node,)) if negated else node

    def _parity(self) -> str:
        """The words `is even` or `is not odd`, if they come next."""
        if self.token.kind != "name" or self.token.text != "is":
            return ""
        words = " ".join(self.ahead(at).text for at in range(3 if self.ahead().kind == "not" else 2))
        return words if words.endswith((" even", " odd")) else ""

    def value_set(self) -> Node:
        start = self.expect("{", Text("list the values in braces, as {example}", example="{rain, sun}")).start
        return self.value_list(in_braces=True)._replace(start=start, end=self.expect("}").end)

    def value_list(self, in_braces: bool = False) -> Node:
        """Without braces, it ends before the next letter of a `for`."""
        values = [self._value()]
        while self.token.kind == "," and (in_braces or self.ahead(2).kind not in ("in", "=")):
            self.take()
            values.append(self._going_on(values) if self.token.kind == ".." else self._value())
        check_commas(self.line, values)
        return Node("set", values[0].start, values[-1].end, "", tuple(values))

    def _going_on(self, values: list[Node]) -> Node:
        """`2, 4, …, 12`: the last value so far becomes the start of a range. Its text is its step, unless that is 1."""
        if (step := step_of(self.line, values)) is None:
            raise self.unexpected(Text("dots stand only for whole numbers that go up in equal steps; list any others"))
        sign = self.take()
        self.accept(",")
        last = self.sum()
        if step > 1 and could_grow_faster(self.line, values, last.text):
            hint = Text("list one more value before the dots")
            raise self.line.error(Text("these values could go up in equal steps, or faster"), hint, sign.start)
        return _around("range", [values.pop(), last], [sign])._replace(text=str(step) if step > 1 else "")

    def _value(self) -> Node:
        return self._listed("range", ("..",), self.sum)

    def ratio(self) -> Node:
        return self._lone(_AFTER_A_SIDE) or self._listed("ratio", (":",), self.choice)

    def choice(self) -> Node:
        """`2 if win else -1`."""
        then = self.sum()
        if not self._is_choice():
            return then
        self.take()
        self._choices += 1
        test = self._nested(self.union)
        self._choices -= 1
        if not self.accept_word("else"):
            raise self.unexpected(Text("{expected} should come here", expected="else"))
        otherwise = self._nested(self.choice)
        return Node("choice", then.start, otherwise.end, "", (then, test, otherwise))

    def _is_choice(self) -> bool:
        """Without an `else` to come, `if` is a name."""
        if self.token.kind != "name" or CLAUSES.english(self.token.text) != "if":
            return False
        return any(own.kind == "name" and CLAUSES.english(own.text) == "else" for own in self.tokens[self.position :])

    def sum(self) -> Node:
        return self._listed("add", ("+", "-"), self.product)

    def product(self) -> Node:
        children, signs = [self._signed()], list[Token]()
        while True:
            token = self.token
            if token.kind in _AFTER_A_SIDE:
                return _around("multiply", children, signs)
            if token.kind in ("*", "/", "x"):
                signs.append(self.take())
            elif token.kind in ("in", "name") and self._is_share(children[-1]):
                signs.append(Token("/", "in", self.take().start, (self.accept_word("of") or token).end))
                children.append(self._with_thousands())
                continue
            elif self._starts_operand(token):
                signs.append(Token("beside", "", token.start, token.start))
            else:
                return _around("multiply", children, signs)
            children.append(self._signed())
            if (
                signs[-1].kind == "beside"
                and _is_negated_function(*children[-2:])
                and [sign.kind for sign in signs[-2:-1]] != ["/"]
            ):
                negative, argument = children[-2:]
                call = _around("multiply", [negative.children[0], argument], [signs.pop()])
                children[-2:] = [negative._replace(end=call.end, children=(call,))]

    def _is_share(self, top: Node) -> bool:
        """`1 in 1000`, `3 out of 10`, or `= k in 20` with a varied k."""
        if self.token.kind == "name":
            return top.kind == "number" and (self.token.text, self.ahead().text) == ("out", "of")
        is_value = top.kind == "name" and self.position > 1 and self.tokens[self.position - 2].kind == "="
        return (
            self.token.text == "in" and self.ahead().kind in ("number", "name") and (top.kind == "number" or is_value)
        )

    def _with_thousands(self) -> Node:
        """After `1 in`, the comma of `10,000` is no decimal comma."""
        start = self.token.start
        found = re.compile("[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9.])").match(self.line.text, start)
        if not found:
            return self._signed()
        while self.token.kind != "end" and self.token.start < found.end():
            self.take()
        return Node("number", start, found.end(), found[0].replace(",", ""))

    def _starts_operand(self, token: Token) -> bool:
        if token.kind == "name":
            if self._is_choice() or self._parity() or (self._choices and CLAUSES.english(token.text) == "else"):
                return False
            return not self.stop_words or CLAUSES.english(self.word_by() or token.text) not in self.stop_words
        if token.kind == "not" and token.text == "not":
            # As in `2 heads, 1 not heads`, or `k not heads` with a varied k.
            before = self.tokens[self.position - 1]
            is_count = before.kind == "number" or before.text.islower()
            return (is_count or before.text.endswith("U")) and self.ahead().kind != "in"
        if token.kind == "{":
            return self.line.text.startswith("{\\", token.start) and self.ahead(2).kind == "}"  # as in {\alpha}
        return token.kind in _OPERANDS or token.kind == "not"

    def _signed(self) -> Node:
        if self.token.kind not in ("-", "+", "not"):
            return self._power()
        sign = self.take()
        if sign.kind != "not" and self.token.kind in _AFTER_AN_EVENT and not self._opens_bars(self.position):
            if self.position > 1 and self.tokens[self.position - 2].kind in ("+", "-"):
                raise self.unexpected(Text("an event or a number should come here"))
            return Node("sign", sign.start, sign.end, sign.kind)
        operand = self._nested(self._signed)
        return Node(
            {"-": "negative", "+": "group", "not": "not"}[sign.kind], sign.start, operand.end, sign.text, (operand,)
        )

    def _power(self) -> Node:
        node = self._atom()
        if self.token.kind in _AFTER_A_SIDE:
            return node
        for _ in range(limits.NESTING):
            token = self.token
            if token.kind == "'":
                node = Node("not", node.start, self.take().end, token.text, (node,))
            elif token.kind == "!":
                node = Node("factorial", node.start, self.take().end, "", (node,))
            elif token.kind in ("+", "-") and node.kind == "name" and self._ends_a_name(node):
                node = Node("sign", node.start, self.take().end, node.text + token.kind)
            elif token.kind == "raised":
                exponent = Node("number", token.start, self.take().end, token.text)
                node = Node("power", node.start, token.end, "", (node, exponent))
            elif self.accept("^"):
                exponent = self._nested(self._signed)
                node = Node("power", node.start, exponent.end, "", (node, exponent))
            elif token.kind == "[" and token.start == node.end and node.kind in NAMES and self._is_index():
                self.take()
                index = self._value()
                node = Node("index", node.start, self.expect("]").end, "", (node, index))
            elif token.kind == "{" and token.start == node.end and node.kind == "name" and node.text.endswith("_"):
                self.take()
                parts = node._replace(text=node.text[:-1]), self._value()
                node = Node("index", node.start, self.expect("}").end, "", parts)
            else:
                return node
        raise self._too_deep()

    def _ends_a_name(self, name: Node) -> bool:
        """`T+`, for a positive test."""
        return (
            name.end == self.token.start
            and self.ahead().kind in _AFTER_AN_EVENT
            and not self._opens_bars(self.position + 1)
        )

    def _opens_bars(self, at: int) -> bool:
        """Whether this is the first bar of `|X - 1|`: another follows it, before the bracket closes."""
        if self.tokens[at].kind != "|" or self.tokens[at].text == "given":
            return False
        depth = 0
        for token in self.tokens[at + 1 :]:
            depth += token.nesting
            if depth < 0 or (not depth and token.kind in (*RELATIONS, "|", ",")):
                return token.kind == "|"
        return False

    def _is_index(self) -> bool:
        """`white[2]`, `white[k]` with a varied k, or `P(r[n])`. `p[q]` is a product, and `A[B]` an intersection."""
        before, inside = self.tokens[self.position - 1].text, self.ahead()
        is_step = self._calls and inside.text in ("n", "k", "m", "t")
        is_varied = inside.kind == "name" and inside.text.islower()
        is_varied = is_varied and bool(is_step or not (len(before) == 1 and before.islower()))
        after = self.ahead(2).kind
        if is_varied and after in ("+", "-"):
            return self.ahead(3).kind in ("number", "name") and self.ahead(4).kind == "]"
        return after == ".." or (after == "]" and (inside.kind == "number" or is_varied))

    def _atom(self) -> Node:
        token = self.token
        if token.kind == "name" and self._is_call(token.text):
            self.take()
            name = token.text if token.text.isascii() else FUNCTIONS.english(token.text)
            may_have_steps = not (name == "sqrt" or name.startswith("root_") or name in COUNTING_FUNCTIONS)
            self._calls += may_have_steps
            inside = self.group()
            self._calls -= may_have_steps
            return Node("root" if name.startswith("root_") else "call", token.start, inside.end, name, inside.children)
        if token.kind == "counting":
            return self._counting()
        if token.text == "sqrt" and token.kind == "name" and self.ahead().kind == "number":
            token = token._replace(kind="sqrt")
        if token.kind in _LEAVES:
            return self.leaf()
        if token.kind in CLOSERS:
            return self.group()
        if token.kind == "|" and self._opens_bars(self.position):
            self.take()
            inside = self._nested(self.sum)
            return Node("call", token.start, self.expect("|").end, "abs", (inside,))
        if token.kind not in _OPERANDS:
            raise self.unexpected(Text("an event or a number should come here"))
        self.take()
        if token.kind == "Σ":
            parts = [self._summation_index(), self._nested(self.product)]
        else:
            parts = (
                [self._nested(self._atom)] if token.kind in ("bar", "sqrt") else [self._argument(), self._argument()]
            )
        kind = {"Σ": "sum", "bar": "not"}.get(token.kind, token.kind)
        return Node(kind, token.start, parts[-1].end, token.kind, tuple(parts))

    def _argument(self) -> Node:
        """As in LaTeX, `\\frac12` takes one digit at a time."""
        token = self.token
        if token.kind != "number" or len(token.text) < 2 or not token.text.isdigit():
            return self._nested(self._atom)
        self.token = self.tokens[self.position] = token._replace(text=token.text[1:], start=token.start + 1)
        return Node("number", token.start, token.start + 1, token.text[0])

    def _counting(self) -> Node:
        """`C_5^2` or `5C2`. Its signs hold the name that the same characters also spell: `C_5`, or `C2`."""
        token = self.take()
        found = counting_at(self.line.folded, token.start, token.end)
        assert found
        indices = []
        for start, end in (found.span("total"), found.span("chosen")):
            text = self.line.folded[start:end].lstrip("{}_^")
            digits = text.rstrip("}").translate(PLAIN_DIGITS)
            if digits.isdigit():
                indices.append(Node("number", start, end, digits))
            else:
                inner = Parser(self.line, end - len(text), end - text.endswith("}"))
                indices.append(inner.all_as(Parser.sum))
        letter, is_between = found["letter"].rstrip("}")[-1], found.start("letter") > token.start
        name = letter + re.sub("[{}]", "", found["chosen" if is_between else "total"])
        sign = Token("between" if is_between else "before", name, token.start, token.end)
        return Node("counting", token.start, token.end, letter, tuple(indices), (sign,))

    def _is_call(self, name: str) -> bool:
        opener = self.ahead().kind
        if name in ("P", "Pr"):
            return opener in CLOSERS
        if opener in ("(", "{") and FUNCTIONS.english(name) in ("max", "min", "distinct"):
            return self._holds((",", "["))
        if opener != "(":
            return False
        if FUNCTIONS.english(name) == "first":
            # With arithmetic alone in its brackets, it is a parameter of that name.
            is_number = self.ahead(2).kind == "number" or self._holds(("+", "-", "*", "/", "^"))
            return not is_number or self._holds(tuple(RELATIONS))
        if (
            name.lower() in ("sqrt", "sum", "count")
            or FUNCTIONS.english(name) == "sqrt"
            or re.fullmatch("root_[0-9]+", name)
        ):
            return True
        if FUNCTIONS.english(name) in ("sum", "count"):
            return self._holds((",", "["))
        return name in COUNTING_FUNCTIONS and (name != "A" or self.ahead(2).kind == "number") and self._holds((",",))

    def _summation_index(self) -> Node:
        token = self.token
        if token.kind != "name" or not token.text.startswith("_"):
            raise self.unexpected(Text("say what to sum over, as in Σ_Weather"))
        self.take()
        return self._atom() if token.text == "_" else Node("name", token.start + 1, token.end, token.text[1:])

    def group(self) -> Node:
        opener = self.take()
        inside = self._nested(self.conditional)
        if self.accept("choose"):
            chosen = self._nested(self.sum)
            inside = Node("binom", inside.start, chosen.end, "", (inside, chosen))
        if self.token.kind == "end":
            hint = Text("close it with {closer}", closer=CLOSERS[opener.kind])
            raise self.line.error(Text("this bracket is never closed"), hint, opener.start)
        return Node("group", opener.start, self.expect(CLOSERS[opener.kind]).end, opener.kind, (inside,))
