"""A formula as MathML, which browsers set with no script and no download."""

from html import escape

from ...language.maths import NOTHING, SUM, Maths
from ...language.symbols import ACCENTS, DOUBLE_STRUCK, GREEK, OPERATIONS, SPACES, TYPESET

_TOKENS = ("symbol", "number", "words", "word")
_TIGHT = ' stretchy="false" lspace="0" rspace="0"'


def mathml(maths: Maths, is_display: bool = False) -> str:
    style = ' displaystyle="true"' if is_display else ""
    return f"<math{style}>{_element(maths, '')}</math>"


def _element(maths: Maths, font: str) -> str:
    kind, text, parts, _, level = maths
    match kind:
        case "symbol":
            return f"<mo>{text}</mo>" if maths.is_large or text == "," else _symbol(text, font)
        case "number":
            return f"<mn>{text}</mn>"
        case "words" | "word":
            return f"<mtext>{escape(text).replace(' ', '&nbsp;')}</mtext>"
        case "connective":
            return f"<mtext>&nbsp;{text}&nbsp;</mtext>" if text.isascii() else _operator(text, 0.17)
        case "sign":
            return _operator(text, 0.22 if level >= SUM or text in OPERATIONS.values() else 0.28)
        case "function":
            return f'<mo lspace="0" rspace="0.17em">{text}</mo>'
        case "space":
            return f'<mspace width="{SPACES[text]}em"></mspace>' if text else ""
        case "group":
            return _element(parts[1], font)
        case "fenced" if parts[1].is_tall:
            left, right = (f"<mo>{escape(part.text)}</mo>" if part.text else "" for part in parts[::2])
            return f"<mrow>{left}{_element(parts[1], font)}{right}</mrow>"
        case "row" | "fenced" | "sized" | "font":
            return "".join([_element(part, text if kind == "font" else font) for part in parts])
    inner = [
        f"<mrow>{_element(part, font)}</mrow>" if part.kind not in _TOKENS else _element(part, font) for part in parts
    ]
    match kind:
        case "binomial":
            return f'<mrow><mo>(</mo><mfrac linethickness="0">{"".join(inner)}</mfrac><mo>)</mo></mrow>'
        case "fraction":
            return f"<mfrac>{''.join(inner)}</mfrac>"
        case "root":
            return f"<msqrt>{inner[1]}</msqrt>" if parts[0] == NOTHING else f"<mroot>{inner[1]}{inner[0]}</mroot>"
        case "accent" if ACCENTS[text] == "‾":
            return f'<mover class="bar" accent="true">{inner[0]}<mo stretchy="true">‾</mo></mover>'
        case "accent":
            return f'<mover accent="true">{inner[0]}<mo stretchy="false">{ACCENTS[text]}</mo></mover>'
    below, above, both = ("munder", "mover", "munderover") if parts[0].is_large else ("msub", "msup", "msubsup")
    if parts[2] == NOTHING:
        return f"<{below}>{inner[0]}{inner[1]}</{below}>"
    if parts[1] == NOTHING:
        return f"<{above}>{inner[0]}{inner[2]}</{above}>"
    return f"<{both}>{''.join(inner)}</{both}>"


def _operator(character: str, ems: float) -> str:
    shown = escape(TYPESET.get(character, character))
    return f'<mo stretchy="false" lspace="{ems}em" rspace="{ems}em">{shown}</mo>'


def _symbol(character: str, font: str) -> str:
    shown = escape(TYPESET.get(character, character))
    if not character.isalpha():
        return f"<mo{_TIGHT}>{shown}</mo>"
    if font == "mathbb":
        shown = DOUBLE_STRUCK.get(character, shown)
    is_upright = font not in ("", "mathit", "mathcal") or (character.isupper() and character in GREEK.values())
    weight = ' style="font-weight:bold"' if font == "mathbf" else ""
    return f'<mi mathvariant="normal"{weight}>{shown}</mi>' if is_upright else f"<mi>{shown}</mi>"
