"""Plain enumeration in fractions, with its own reader of printed lines. It shares no code with the product."""

import operator
import re
from fractions import Fraction

COMPARE = {"=": operator.eq, "≠": operator.ne, "<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
TOKEN = re.compile(r"\d+(?:\.\d+)?%?|\w+|\S")
LATEX = [
    (r"\\sum_\{H\}", " Σ_H "),
    (r"\\left|\\right", ""),
    (r"\\text\{([^}]*)\}", r" \1 "),
    (r"_\{(\d+)\}", r"\1"),
    (r"\^\{(\d+)\}", r"^\1"),
    (r"\\lbrace", "⟨"),
    (r"\\rbrace", "⟩"),
    *{r"\\mid": "|", r"\\times": "×", r"\\,": " ", r"\\%": "%", r"\\in\b": " in "}.items(),
    *{r"\\ne\b": "≠", r"\\le\b": "≤", r"\\ge\b": "≥"}.items(),
]


def from_latex(latex):
    for pattern, plain in LATEX:
        latex = re.sub(pattern, plain, latex)
    while (fewer := re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", latex)) != latex:
        latex = fewer
    return latex.replace("⟨", "{").replace("⟩", "}")


class World:
    """Maps each outcome, the set of the names that are true in it, to its probability."""

    def __init__(self, weights):
        self.weights = weights

    def holds(self, line):
        self.tokens = TOKEN.findall(line)
        left, sign, right = self._sum(), self.tokens.pop(0), self._sum()
        assert not self.tokens, line
        return COMPARE[sign](left, right)

    def value(self, text):
        self.tokens = TOKEN.findall(text)
        return self._sum()

    def _take(self, *wanted):
        return self.tokens.pop(0) if self.tokens and self.tokens[0] in wanted else None

    def _sum(self):
        total = -self._product() if self._take("-") else self._product()
        while sign := self._take("+", "-"):
            total += self._product() * (1 if sign == "+" else -1)
        return total

    def _product(self):
        if self._take("Σ_H"):
            return self._over_the_hypotheses()
        value = self._power()
        while self.tokens and self.tokens[0] not in (*COMPARE, "+", "-", ")"):
            value = value / self._power() if self._take("×", "/") == "/" else value * self._power()
        return value

    def _over_the_hypotheses(self):
        body, total = self.tokens, 0
        for name in {name for outcome in self.weights for name in outcome if name.startswith("h")}:
            self.tokens = [name if token == "H" else token for token in body]
            total += self._product()
        return total

    def _power(self):
        token = self.tokens.pop(0)
        if token == "(":
            value = self._closed(self._sum())
        elif token == "P":
            self._take("(")
            event = self._list()
            given = self._closed(self._list() if self._take("|") else set(self.weights))
            value = Fraction(sum(map(self.weights.get, event & given))) / sum(map(self.weights.get, given))
        else:
            value = Fraction(token.rstrip("%")) / (100 if token.endswith("%") else 1)
        return value ** int(self.tokens.pop(0)) if self._take("^") else value

    def _closed(self, value):
        assert self._take(")")
        return value

    def _list(self):
        return self._joined(",", operator.and_, lambda: self._joined("or", operator.or_, self._both))

    def _both(self):
        return self._joined("and", operator.and_, self._event)

    def _joined(self, word, combine, part):
        event = part()
        while self._take(word):
            event = combine(event, part())
        return event

    def _event(self):
        token = self.tokens.pop(0)
        if token == "not":
            return set(self.weights) - self._event()
        if token == "(":
            return self._closed(self._list())
        names = {token}
        if self._take("in"):
            end = self.tokens.index("}")
            names, self.tokens = set(self.tokens[1:end]), self.tokens[end + 1 :]
        return {outcome for outcome in self.weights if names & outcome}
