"""A formula's tree as LaTeX, as plain text, and as a width."""

import re
from functools import lru_cache

from ...language.maths import NOTHING, Maths, read_maths
from ...language.symbols import COMMANDS, LARGE, OPERATIONS, RELATIONS, SPACES
from ..formulas.latex import upright
from ..pages.measure import ems

RELATION_SIGNS = frozenset([*RELATIONS.values(), "=", ":"])
OPERATION_SIGNS = frozenset([*OPERATIONS.values(), *"+-−*"])


class Tex:
    """Prints a tree for LaTeX itself."""

    def show(self, maths: Maths) -> str:
        kind, text, parts = maths
        shown = list(map(self.show, parts))
        groups = [f"{{{inner}}}" for inner in shown]
        match kind:
            case "symbol":
                return self.symbol(text)
            case "words":
                return self.words(text)
            case "space":
                return self.space(text)
            case "row":
                return "".join(
                    group if part.kind == "row" else inner
                    for part, inner, group in zip(parts, shown, groups, strict=True)
                )
            case "script":
                is_bare = parts[0].kind not in ("row", "script") and shown[0] != "'"
                base = shown[0] if is_bare else groups[0]
                scripts = zip((self.lowering(base), "^"), parts[1:], groups[1:], strict=True)
                return base + "".join(mark + group for mark, part, group in scripts if part != NOTHING)
            case "fenced":
                return rf"\left{shown[0]}{shown[1]}\right{shown[2]}"
            case "root":
                return r"\sqrt" + (f"[{groups[0]}]" if shown[0] else "") + groups[1]
            case "sized":
                return f"\\{text}{shown[0]}"
        return f"\\{text}{''.join(groups) or ' '}"

    def lowering(self, base: str) -> str:
        return "_"

    def symbol(self, character: str) -> str:
        if character in "#$%&":
            return "\\" + character
        if character in COMMANDS and character not in "[]|":
            spaced = character in RELATION_SIGNS or character in OPERATION_SIGNS
            return " " * spaced + COMMANDS[character] + " "
        if character in "=+":
            return f" {character} "
        return (
            character if character.isascii() and character.isprintable() and character != "_" else self.words(character)
        )

    def words(self, text: str) -> str:
        return upright(text)

    def space(self, command: str) -> str:
        return "\\" + command + " " * command.isalpha()


def plain(maths: Maths) -> str:
    return re.sub(" +", " ", _plain(maths)).strip()


def _plain(maths: Maths) -> str:
    kind, text, parts = maths
    shown = list(map(_plain, parts))
    tight = [each if re.fullmatch(r"[\w.%]*|P\([^()]*\)", each) else f"({each.strip()})" for each in shown]
    match kind:
        case "symbol" if text in RELATION_SIGNS or text in OPERATION_SIGNS:
            return f" {'|' if text == '∣' else text} "
        case "symbol":
            return text + " " * (text == ",")
        case "words" | "function":
            return text + " " * (kind == "function" and text != "Pr")
        case "space":
            return " "
        case "script":
            scripts = "".join(mark + script for mark, script in zip("_^", tight[1:], strict=True) if script)
            base = tight[0] if parts[0].kind == "fraction" else shown[0]
            return base + scripts.replace(" ", "") + " " * (shown[0] in LARGE.values())
        case "fraction":
            return f"C({shown[0]}, {shown[1]})" if text == "binom" else f"{tight[0]}/{tight[1]}"
        case "root":
            return f"{tight[1]}^(1/{tight[0]})" if shown[0] else f"sqrt({shown[1]})"
        case "accent":
            mark = {"hat": "\u0302", "tilde": "\u0303"}.get(text, "\u0304")
            return (
                shown[0] + mark
                if len(shown[0]) == 1
                else f"¬({shown[0]})"
                if mark == "\u0304"
                else f"{text}({shown[0]})"
            )
        case "fenced":
            return shown[0].strip(".") + shown[1] + shown[2].strip(".")
        case "row":
            # 2 1/5 or 1/2x would read as something else.
            return "".join(
                f"({each})" if part.kind == "fraction" and part.text != "binom" and _touches(shown, at) else each
                for at, (part, each) in enumerate(zip(parts, shown, strict=True))
            )
    return "".join(shown)


def _touches(shown: list[str], at: int) -> bool:
    before = at > 0 and (shown[at - 1][-1:].isalnum() or shown[at - 1][-1:] in (")", "/"))
    after = at + 1 < len(shown) and (shown[at + 1][:1].isalnum() or shown[at + 1][:1] in ("(", "/"))
    return before or after


@lru_cache(4096)
def latex_ems(latex: str) -> float:
    return maths_ems(read_maths(latex))


def maths_ems(maths: Maths) -> float:
    """About how wide a displayed formula is. It errs on the wide side."""
    kind, text, parts = maths
    if kind == "symbol":
        if text in RELATION_SIGNS:
            return 0.85 if text == "∣" else 1.35
        return 1.25 if text in OPERATION_SIGNS else 1.7 if text in LARGE.values() else ems(text) + 0.17 * (text == ",")
    if kind == "space":
        return SPACES[text]
    widths = list(map(maths_ems, parts))
    match kind:
        case "fraction":
            return max(widths) + (1.6 if text == "binom" else 0.25)
        case "script":
            return widths[0] + 0.8 * max(widths[1:]) + 0.05
        case "root" | "fenced" | "sized":
            return sum(widths) + 1
    return sum(widths) + (ems(text) if kind in ("words", "function") else 0)
