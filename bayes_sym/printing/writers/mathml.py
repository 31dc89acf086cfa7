"""A formula's tree as MathML, which browsers set with no script and no download."""

from html import escape
from itertools import groupby

from ...language.maths import NOTHING, Maths
from ...language.symbols import LARGE, LETTERS, SPACES
from .formulas import OPERATION_SIGNS, RELATION_SIGNS

_SHOWN = {"-": "−", "'": "′", "*": "∗"}
_TIGHT = ' stretchy="false" lspace="0" rspace="0"'
_DOUBLE_STRUCK = dict(zip("CENPQRZ", "ℂ𝔼ℕℙℚℝℤ", strict=True))


def mathml(maths: Maths, is_display: bool = False) -> str:
    style = ' displaystyle="true"' if is_display else ""
    return f"<math{style}>{_element(maths)}</math>"


def _is_digit(maths: Maths) -> bool:
    return maths.kind == "symbol" and maths.text in "0123456789."


def _element(maths: Maths, font: str = "") -> str:
    kind, text, parts = maths
    if kind == "row":
        return _row(parts, font)
    inner = [_element(part, text if kind == "font" else font) for part in parts]
    match kind:
        case "symbol":
            return _symbol(text, font)
        case "words":
            return f"<mtext>{escape(text).replace(' ', '&nbsp;')}</mtext>"
        case "function":
            return f'<mo lspace="0" rspace="0.17em">{text}</mo>'
        case "space":
            return f'<mspace width="{SPACES[text]}em"></mspace>'
        case "fraction" if text == "binom":
            return f'<mrow><mo>(</mo><mfrac linethickness="0">{"".join(inner)}</mfrac><mo>)</mo></mrow>'
        case "fraction":
            return f"<mfrac>{''.join(inner)}</mfrac>"
        case "root":
            return f"<msqrt>{inner[1]}</msqrt>" if parts[0] == NOTHING else f"<mroot>{inner[1]}{inner[0]}</mroot>"
        case "accent" if text in ("overline", "bar"):
            return f'<mover class="bar" accent="true">{inner[0]}<mo stretchy="true">‾</mo></mover>'
        case "accent":
            return f'<mover accent="true">{inner[0]}<mo stretchy="false">{"^" if text == "hat" else "~"}</mo></mover>'
        case "fenced":
            left, right = (f"<mo>{escape(part.text)}</mo>" * (part.text != ".") for part in parts[::2])
            return f"<mrow>{left}{inner[1]}{right}</mrow>"
        case "script":
            tag = "munderover" if parts[0].text in LARGE.values() else "msubsup"
            if NOTHING in parts[1:]:
                is_lower = parts[2] == NOTHING
                tag = {"munderover": ("mover", "munder"), "msubsup": ("msup", "msub")}[tag][is_lower]
                del inner[2 if is_lower else 1]
            return f"<{tag}>{''.join(inner)}</{tag}>"
    return inner[0]


def _row(parts: tuple[Maths, ...], font: str) -> str:
    if len(parts) == 1 and parts[0].kind == "symbol" and parts[0].text in RELATION_SIGNS | OPERATION_SIGNS:
        return f"<mtext>{escape(_SHOWN.get(parts[0].text, parts[0].text))}</mtext>"
    elements: list[str] = []
    for is_number, run in groupby(parts, key=_is_digit):
        if is_number:
            elements.append(f"<mn>{''.join(part.text for part in run)}</mn>")
            continue
        for part in run:
            is_prefix = (
                part.kind == "symbol"
                and part.text == "-"
                and (not elements or elements[-1].endswith(("(</mo>", "=</mo>")))
            )
            elements.append(f"<mo{_TIGHT}>−</mo>" if is_prefix else _element(part, font))
    return f"<mrow>{''.join(elements)}</mrow>"


def _symbol(character: str, font: str) -> str:
    shown = escape(_SHOWN.get(character, character))
    if character in RELATION_SIGNS or character in OPERATION_SIGNS:
        space = "0.28em" if character in RELATION_SIGNS else "0.22em"
        return f'<mo stretchy="false" lspace="{space}" rspace="{space}">{shown}</mo>'
    if character == "," or character in LARGE.values():
        return f"<mo>{shown}</mo>"
    if character.isdigit():
        return f"<mn>{shown}</mn>"
    if not character.isalpha():
        return f"<mo{_TIGHT}>{shown}</mo>"
    if font == "mathbb":
        shown = _DOUBLE_STRUCK.get(character, shown)
    is_upright = font not in ("", "mathit", "mathcal") or (character.isupper() and character in LETTERS.values())
    weight = ' style="font-weight:bold"' * (font == "mathbf")
    return f'<mi mathvariant="normal"{weight}>{shown}</mi>' if is_upright else f"<mi>{shown}</mi>"
