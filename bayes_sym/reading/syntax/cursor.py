"""A place in a line's tokens, and the errors for a token that cannot stand there."""

from collections.abc import Callable
from typing import Self

from ...language import InputError, Text
from ...language.errors import write_either
from ...terms import limits
from .keywords import CLAUSES, RULES
from .line import Line
from .nodes import NAMES, Node
from .tokens import Token


class Cursor:
    def __init__(self, line: Line, tokens: list[Token]) -> None:
        self.line, self.tokens = line, tokens
        self.position = 0
        self.token = tokens[0]
        self._depth = 0

    def ahead(self, steps: int = 1) -> Token:
        at = self.position + steps
        return self.tokens[at if at < len(self.tokens) else -1]

    def take(self) -> Token:
        taken, self.token = self.token, self.ahead()
        self.position += 1
        return taken

    def accept(self, kind: str) -> Token | None:
        return self.take() if self.token.kind == kind else None

    def accept_word(self, word: str) -> Token | None:
        return self.take() if self.token.kind == "name" and CLAUSES.english(self.token.text) == word else None

    def name(self, hint: Text) -> Node:
        if self.token.kind not in NAMES:
            raise self.unexpected(hint)
        return self.leaf()

    def leaf(self) -> Node:
        token = self.take()
        return Node(token.kind, token.start, token.end, token.text)

    def word_by(self) -> str:
        """The word before a method, if it comes next. In Chinese no space need follow it."""
        text = self.token.text if self.token.kind == "name" else ""
        word = next((word for word in ("by", *CLAUSES.spellings["by"]) if text.lower().startswith(word)), "")
        return word if text.lower() == word or RULES.english(text[len(word) :]) in RULES.spellings else ""

    def expect(self, kind: str, hint: Text | None = None) -> Token:
        if self.token.kind != kind:
            raise self.unexpected(hint or Text("{expected} should come here", expected=kind))
        return self.take()

    def finish(self, hint: Text | None = None) -> int:
        """Nothing may be left. Returns where the statement ends, which is before any comment."""
        if self.token.kind != "end":
            raise self.unexpected(hint or Text("start a new line, or put ; between two statements"))
        return self.token.start

    def all_as(self, parse: Callable[[Self], Node], hint: Text | None = None) -> Node:
        """All that is left, by one level of the grammar, as `all_as(Parser.sum)`."""
        node = parse(self)
        self.finish(hint)
        return node

    def unexpected(self, hint: Text | None) -> InputError:
        token = self.token
        if token.kind == "end":
            return self.line.error(Text("the line ends too soon"), hint, token.start)
        before, after = self.tokens[self.position - 1], self.ahead()
        if (before.kind, token.kind, after.kind) == ("number", ",", "number") and token.end == after.start:
            is_thousands = len(after.text) == 3 and before.text != "0"
            hint = Text("write {choices}", choices=f"{before.text}.{after.text}")
            if is_thousands:
                hint = write_either(f"{before.text}.{after.text}", before.text + after.text)
        found = self.line.text[token.start : token.end]
        return self.line.error(Text("{found} cannot stand here", found=found), hint, token.start)

    def _holds(self, kinds: tuple[str, ...]) -> bool:
        """Whether the brackets that come next have such a token directly inside them. A range counts at any depth."""
        depth = 0
        for at in range(self.position + 1, len(self.tokens)):
            if (depth == 1 and self.tokens[at].kind in kinds) or ("[" in kinds and self.tokens[at].kind == ".."):
                return True
            depth += self.tokens[at].nesting
            if depth == 0:
                break
        return False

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
