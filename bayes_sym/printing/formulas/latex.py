"""Terms as LaTeX, within what KaTeX also sets. No user's name goes through SymPy's symbol printer."""

import re
import unicodedata

from ...language.symbols import COMMANDS, GREEK
from ...terms.arithmetic import Choose, Div, Mul, Num, Sqrt
from ...terms.base import Term
from ...terms.events import Event, Family
from ...terms.numerals import CUT_OFF, DOT
from ...terms.quantities import Sum
from ...terms.statements import Graph
from .notation import ATOM, POWER, PRODUCT, QUOTIENT, SUM, UNION, Notation, Printed

GREEK_NAMES = list(GREEK)
# Text fonts lack these, or have another character in their place, so they are set as maths.
_SIGNS = {character: command for character, command in COMMANDS.items() if character not in "{}[]…·"}
_SIGN = re.compile(f"([{re.escape(''.join(_SIGNS))}])")
_ESCAPES = str.maketrans(
    {
        **{character: "\\" + character for character in "#$%&_{}"},
        **{chr(code): " " for code in (*range(32), *range(127, 160), 0x2028, 0x2029)},
        **{"^": r"\textasciicircum{}", "[": "{[}", "]": "{]}", "`": "{}`"},
    }
)
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_LETTER = re.compile(rf"([A-Za-z{''.join(GREEK.values())}])([0-9]*)")
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_PERIOD = re.compile(f"[0-9]{DOT}(?:.*{DOT})?")
_VULGAR = re.compile("[¼-¾⅐-⅞]")


def _runs(text: str, words: str, sign: str) -> str:
    runs = _SIGN.split(text)
    return "".join(
        sign.format(_SIGNS[run]) if at % 2 else words.format(_LIGATURE.sub(r"\1{}", run.translate(_ESCAPES)))
        for at, run in enumerate(runs)
        if run
    )


def escape(text: str) -> str:
    """Any text, as LaTeX that prints it in a paragraph."""
    return _runs(text, "{}", r"\({{{}}}\)")


def upright(text: str) -> str:
    """Any text, as LaTeX that prints it in a formula."""
    return _runs(text, r"\text{{{}}}", "{{{}}}")


class Latex(Notation):
    WORDS = {
        **{word: rf"\text{{ {word} }}" for word in ("and", "or")},
        **{word: rf"\,\text{{{word}}}\," for word in "且或"},
        **{"&": r" \cap ", "∩": r" \cap ", "∪": r" \cup ", "\\": r" \setminus "},
    }
    SIGNS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
    TIMES, BAR, DOTS, COMMA, MEMBER, SPACE = r" \times ", r" \mid ", r"\dots ", ", ", r" \in ", r"\,"
    WHOLE, NOTHING = r"\Omega", r"\varnothing"

    def brackets(self, text: str) -> str:
        return rf"\left({text}\right)" if r"\frac" in text or r"\sum" in text else f"({text})"

    def braces(self, text: str) -> str:
        return rf"\lbrace {text}\rbrace "

    def name(self, name: str) -> str:
        letter = _LETTER.fullmatch(name.translate(_LOWERED))
        if not letter:
            return upright(name)
        base = letter[1] if letter[1].isascii() else upright(letter[1])
        return self.subscript(base, letter[2]) if letter[2] else base

    def symbol(self, name: str) -> str:
        return f"{{\\{name}}}" if name in GREEK_NAMES else self.name(name)

    def word(self, word: str) -> str:
        return rf"\mathrm{{{word}}}"

    def numeral(self, text: str) -> Printed:
        if _VULGAR.fullmatch(text):
            return self.ratio(*unicodedata.normalize("NFKD", text).split("⁄"))
        text = _PERIOD.sub(lambda period: rf"\overline{{{period[0].replace(DOT, '')}}}", text)
        scaled = text.replace("%", r"\%").replace("‰", r"\text{‰}").replace(CUT_OFF, r"{\dots}")
        if power := re.fullmatch(r"(.*?[0-9])[eE]\+?(-?)0*([0-9]+)(.*)", scaled):
            return rf"{power[1]} \times 10^{{{power[2]}{power[3]}}}{power[4]}", PRODUCT
        return scaled, ATOM if scaled == text else POWER

    def ratio(self, top: str, bottom: str) -> Printed:
        return rf"\frac{{{top}}}{{{bottom}}}", POWER

    def subscript(self, base: str, index: str) -> str:
        # A name such as A1 has a subscript already.
        return f"{{{base}}}_{{{index}}}" if "_{" in base else f"{base}_{{{index}}}"

    def raised(self, base: str, exponent: str) -> str:
        return f"{{{base}}}^{{{exponent}}}" if base.endswith("'") else f"{base}^{{{exponent}}}"

    def overlined(self, event: Event) -> str:
        # The thin space keeps the bars of two neighbours apart.
        return rf"\overline{{{self.show(event)}}}\,"

    def suffixed(self, text: str, mark: str) -> str:
        return text + "'" if mark == "'" else self.raised(text, "c")

    def prefixed(self, mark: str, text: str) -> str:
        return rf"\neg {text}" if mark in "¬~" else rf"\text{{{'not ' if mark == 'not' else mark}}}{text}"

    def every(self, index: str) -> str:
        return rf"\forall {index}"

    def arrow(self, parent: str, child: str) -> str:
        return rf"{parent} \to {child}"

    def _Graph(self, graph: Graph) -> Printed:
        return r", \;".join(self.listed(graph.edges, lambda edge: self.arrow(*map(self.show, edge)))), UNION

    def _needs_sign(self, before: Term | None, text: str) -> bool:
        return isinstance(before, Num) and (before.value in (0, 1) or text.startswith(r"\frac"))

    def _Mul(self, term: Mul) -> Printed:
        return "".join(self._factors(term)), PRODUCT

    def _Div(self, term: Div) -> Printed:
        top, bottom = (self._stacked(side) for side in term.parts)
        return self.ratio(top, bottom)

    def _stacked(self, term: Term) -> str:
        """Fractions above or below a bar are easier to read with a slash than in small type."""
        if isinstance(term, Num) and term.bottom > 1 and not term.text:
            return "-" * (term.top < 0) + f"{self._integer(abs(term.top))}/{self._integer(term.bottom)}"
        if isinstance(term, Mul) and len(term.parts) < 6 and all(isinstance(n, Num) and n.top >= 0 for n in term.parts):
            return self.TIMES.join(f"({text})" if "/" in text else text for text in map(self._stacked, term.parts))
        return self.show(term)

    def _Sqrt(self, term: Sqrt) -> Printed:
        return rf"\sqrt{{{self.show(term.operand)}}}", POWER

    def _Choose(self, term: Choose) -> Printed:
        return rf"\binom{{{term.total}}}{{{term.chosen}}}", ATOM

    def _Sum(self, term: Sum) -> Printed:
        over = term.each.over
        limits = f"{{{term.each.index}=1}}^{{{over.size}}}" if isinstance(over, Family) else f"{{{self.show(over)}}}"
        return rf"\sum_{limits} {self.within(term.body, QUOTIENT)}", SUM
