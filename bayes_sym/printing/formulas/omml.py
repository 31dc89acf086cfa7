"""A formula in Office Math, which Word edits as an equation."""

import re
from xml.sax.saxutils import escape, quoteattr

from ...language.characters import on_one_line
from ...language.maths import Maths
from ...language.symbols import ACCENTS, SPACES, TYPESET

_STYLES = {"mathrm": '<m:sty m:val="p"/>', "operatorname": '<m:sty m:val="p"/>', "mathbf": '<m:sty m:val="b"/>'}
_STYLES |= {"mathbb": '<m:scr m:val="double-struck"/>', "mathcal": '<m:scr m:val="script"/>'}
_COMBINING = {"^": "\u0302", "~": "\u0303"}
# LibreOffice reads these as its own markup, unless they are text.
_AS_TEXT = frozenset('()[]|‖⟨⟩⌊⌋⌈⌉%‰#&$_^"`~\\/−+±=<>¬∀∃′∗…')
_MATHS_FONT = '<w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/>'
NO_WIDTH = "\u200b"


def xml_text(text: str) -> str:
    return escape(on_one_line(text))


def omml(maths: Maths, size: str = "") -> str:
    """`size` is a run's properties."""
    writer = _Writer(size)
    start = writer.text(NO_WIDTH) if maths.starts_with_sign else ""
    return f"<m:oMath>{start}{writer.element(maths, '')}</m:oMath>"


class _Writer:
    def __init__(self, size: str) -> None:
        self.size = size

    def run(self, text: str, style: str = "", font: str = _MATHS_FONT) -> str:
        properties = f"<m:rPr>{style}</m:rPr>" if style else ""
        return (
            f'<m:r>{properties}<w:rPr>{font}{self.size}</w:rPr><m:t xml:space="preserve">{xml_text(text)}</m:t></m:r>'
        )

    def text(self, text: str) -> str:
        return self.run(text, "<m:nor/>", font="")

    def element(self, maths: Maths, font: str) -> str:
        kind, text, parts, _, _ = maths
        shown = TYPESET.get(text, text)
        match kind:
            case "symbol" if shown in _AS_TEXT or maths.is_large:
                return self.run(shown, "<m:nor/>")
            case "symbol" | "sign":
                return self.run(shown, _STYLES.get(font, ""))
            case "number":
                return self.run(text) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) else self.text(text)
            case "words" | "word" | "function":
                return self.text(f"{text}\u2009" if kind == "function" else text)
            case "connective":
                return self.text(f" {text} " if text.isascii() else f"\u2009{text}\u2009")
            case "space":
                ems = SPACES.get(text, 0)
                return self.text("\u2003" * int(ems) or "\u2009") if ems else ""
            case "group":
                return self.element(parts[1], font)
            case "fenced" if parts[0].text == "(" and parts[2].text == ")" and not parts[1].is_tall:
                return self.run("(") + self.element(parts[1], font) + self.run(")")
            case "fenced":
                ends = f"<m:begChr m:val={quoteattr(parts[0].text)}/><m:endChr m:val={quoteattr(parts[2].text)}/>"
                return f"<m:d><m:dPr>{ends}</m:dPr><m:e>{self.element(parts[1], font)}</m:e></m:d>"
            case "row" if len(parts) > 1 and _is_operator(parts[0]):
                body = "".join(self.element(part, font) for part in parts[1:])
                return self.operator(parts[0], body)
        inner = [self.element(part, text if kind == "font" else font) for part in parts]
        match kind:
            case "fraction":
                return f"<m:f><m:num>{inner[0]}</m:num><m:den>{inner[1]}</m:den></m:f>"
            case "binomial":
                stack = f'<m:fPr><m:type m:val="noBar"/></m:fPr><m:num>{inner[0]}</m:num><m:den>{inner[1]}</m:den>'
                return f"<m:d><m:e><m:f>{stack}</m:f></m:e></m:d>"
            case "root":
                hidden = "" if inner[0] else '<m:radPr><m:degHide m:val="1"/></m:radPr>'
                return f"<m:rad>{hidden}<m:deg>{inner[0]}</m:deg><m:e>{inner[1]}</m:e></m:rad>"
            case "accent" if ACCENTS[text] in _COMBINING:
                mark = f'<m:accPr><m:chr m:val="{_COMBINING[ACCENTS[text]]}"/></m:accPr>'
                return f"<m:acc>{mark}<m:e>{inner[0]}</m:e></m:acc>"
            case "accent":
                return f'<m:bar><m:barPr><m:pos m:val="top"/></m:barPr><m:e>{inner[0]}</m:e></m:bar>'
            case "script":
                indices = {name: index for name, index in zip(("Sub", "Sup"), inner[1:], strict=True) if index}
                placed = "".join(f"<m:{name.lower()}>{index}</m:{name.lower()}>" for name, index in indices.items())
                tag, base = "m:s" + "".join(indices), inner[0] or self.text(NO_WIDTH)
                return f"<{tag}><m:e>{base}</m:e>{placed}</{tag}>" if indices else base
        return "".join(inner)

    def operator(self, head: Maths, body: str) -> str:
        """A sum holds what is summed."""
        large, lower, upper = head.parts
        below, above = self.element(lower, ""), self.element(upper, "")
        hidden = ("" if below else '<m:subHide m:val="1"/>') + ("" if above else '<m:supHide m:val="1"/>')
        properties = f'<m:naryPr><m:chr m:val="{large.text}"/><m:limLoc m:val="undOvr"/>{hidden}</m:naryPr>'
        return f"<m:nary>{properties}<m:sub>{below}</m:sub><m:sup>{above}</m:sup><m:e>{body}</m:e></m:nary>"


def _is_operator(maths: Maths) -> bool:
    return maths.kind == "script" and maths.parts[0].is_large
