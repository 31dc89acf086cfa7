"""A formula as LaTeX, within what KaTeX also sets. No user's name goes through SymPy's symbol printer."""

import re

from ...language.maths import NOTHING, Maths
from ...language.symbols import COMMANDS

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


class Latex:
    def show(self, maths: Maths) -> str:
        return self.spaced(maths).strip()

    def spaced(self, maths: Maths) -> str:
        """With a space after a command, which a letter may follow."""
        kind, text, parts, _, _ = maths
        match kind:
            case "row":
                return "".join(map(self.spaced, parts))
            case "symbol":
                return self.symbol(text)
            case "words":
                return self.words(text)
            case "sign":
                return f" {self.symbol(text).strip()} "
            case "number":
                return self.number(text)
            case "space":
                return self.space(text) if text else " "
            case "connective":
                return self.words(f" {text} ") if text.isascii() else self.words(text).join([self.space(",")] * 2)
            case "word":
                return rf"\mathrm{{{text}}}"
            case "group":
                return self.spaced(parts[1])
            case "fenced":
                return self.fenced(*parts)
            case "script":
                return self.script(*parts)
            case "sized":
                return f"\\{text}{self.spaced(parts[0])}"
            case "root" if parts[0] != NOTHING:
                return rf"\sqrt[{{{self.show(parts[0])}}}]{{{self.show(parts[1])}}}"
            case "root":
                return rf"\sqrt{{{self.show(parts[1])}}}"
        command = {"fraction": "frac", "binomial": "binom"}.get(kind, text)
        return f"\\{command}" + ("".join([f"{{{self.show(part)}}}" for part in parts]) or " ")

    def fenced(self, left: Maths, inner: Maths, right: Maths) -> str:
        # After a plain bar, TeX would set the sign of |-1| as a subtraction.
        if inner.is_tall or (left.text == "|" and inner.typed.startswith("-")):
            return rf"\left{self.spaced(left) or '.'}{self.show(inner)}\right{self.spaced(right) or '.'}"
        return self.spaced(left) + self.show(inner) + self.spaced(right)

    def script(self, base: Maths, lower: Maths, upper: Maths) -> str:
        last = base
        while last.kind == "row" and last.parts:
            last = last.parts[-1]
        shown = self.show(base)
        if not shown or last.kind in ("script", "group", "sized") or last.text == "'":
            shown = f"{{{shown}}}"
        if lower != NOTHING:
            shown += f"{self.lowering(shown)}{{{self.show(lower)}}}"
        return shown if upper == NOTHING else f"{shown}^{{{self.show(upper)}}}"

    def lowering(self, base: str) -> str:
        return "_"

    def symbol(self, character: str) -> str:
        if character in "#$%&_":
            return "\\" + character
        if character in COMMANDS and character not in "[]|":
            return COMMANDS[character] + (" " if COMMANDS[character][-1].isalpha() else "")
        return character if character.isascii() and character.isprintable() else self.words(character)

    def number(self, text: str) -> str:
        return text.replace("%", r"\%")

    def words(self, text: str) -> str:
        return _runs(text, r"\text{{{}}}", "{{{}}}")

    def space(self, command: str) -> str:
        # The empty group keeps a + or − after an indent from being set as the sign of a number.
        return "~" if command == " " else f"\\{command}" + ("{}" if command.isalpha() else "")
