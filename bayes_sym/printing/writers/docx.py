"""Word. Formulas are equations that can be edited, and a table with no lines keeps the steps aligned."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor

from ...language.characters import on_one_line
from ...language.maths import NOTHING, Maths, as_text
from ..formulas.notation import Notation
from ..formulas.omml import omml, xml_text
from ..pages.measure import maths_ems
from ..pages.model import Block, Document, Drawing, Formulas, Gap, Grid, Heading, Inline, NewPage, Paragraph
from .breaking import broken
from .display import Display, Row, displays, label_ems
from .tables import Cell, Fitted, fitted

POINTS = 12  # 小四
PAGE_EMS = 39  # A4 within margins of 2.2 cm
SLACK = 1.08  # Cambria Math is wider than the face that formulas are measured in
TALLEST = 52
HEADING_POINTS = (16, 14, 12)  # 三号, 四号, 小四
LATIN, SONG, HEI = "Times New Roman", "宋体", "黑体"
_RULE = '<w:{} w:val="single" w:sz="{}" w:space="0" w:color="000000"/>'


def write(document: Document) -> bytes:
    file = _blank(document)
    end = file.element.body.sectPr
    starts_page = False
    for block, notation in document.with_notation():
        for xml in _Writer(notation, file).block(block):
            (element,) = parse_xml(f"<w:body {nsdecls('w', 'm')}>{xml}</w:body>") if isinstance(xml, str) else [xml]
            if starts_page and element.tag == qn("w:p"):
                element.get_or_add_pPr().pageBreakBefore_val, starts_page = True, False
            end.addprevious(element)
        starts_page = starts_page or isinstance(block, NewPage)
    file.save(saved := io.BytesIO())
    return saved.getvalue()


def _blank(document: Document) -> Any:
    file: Any = docx.Document()
    is_chinese = document.options.lang == "zh"
    about, page = file.core_properties, file.sections[0]
    about.title, about.author, about.comments = on_one_line(document.title)[:255], "", ""
    about.created = about.modified = datetime.now(UTC)
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = Cm(2.2)
    page.top_margin = page.bottom_margin = Cm(2.5)
    # Otherwise Word opens it in compatibility mode.
    file.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']")[0].set(qn("w:val"), "15")
    styles = [("Normal", POINTS, SONG), *((f"Heading {at}", size, HEI) for at, size in enumerate(HEADING_POINTS, 1))]
    for name, size, chinese in styles:
        style = file.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), RGBColor(0, 0, 0)
        style.font.bold = name != "Normal"
        fonts = style.element.rPr.get_or_add_rFonts()
        fonts.attrib.clear()  # a theme's fonts would win
        fonts.attrib.update({qn("w:ascii"): LATIN, qn("w:hAnsi"): LATIN, qn("w:eastAsia"): chinese})
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after = Pt(0 if name == "Normal" else 12), Pt(6)
        spacing.line_spacing = 1.25 if is_chinese else 1.0
    file.element.body.clear_content()
    file.styles.element.xpath("w:docDefaults//w:lang")[0].set(qn("w:eastAsia"), "zh-CN")
    if document.has_page_numbers:
        (footer,) = page.footer.paragraphs
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        footer._p.append(parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
    if is_chinese:
        file.styles["Heading 1"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.CENTER
    return file


def _twips(ems: float) -> int:
    return round(20 * POINTS * ems)


def _size(share: float) -> str:
    return f'<w:sz w:val="{int(2 * POINTS * share)}"/>' if share < 1 else ""


def _paragraph(content: str, side: str = "left", stays: bool = False) -> str:
    """In a cell. `stays` keeps it on the page of the next row."""
    spacing = '<w:spacing w:before="40" w:after="40" w:line="240" w:lineRule="auto"/>'
    keep = "<w:keepNext/>" if stays else ""
    return f'<w:p><w:pPr>{keep}{spacing}<w:jc w:val="{side}"/></w:pPr>{content}</w:p>'


def _equation(maths: Maths, side: str, size: str) -> str:
    """On its own in a paragraph, a fraction has its full size."""
    if maths is NOTHING:
        return ""
    return f'<m:oMathPara><m:oMathParaPr><m:jc m:val="{side}"/></m:oMathParaPr>{omml(maths, size)}</m:oMathPara>'


def _cell(paragraphs: str, span: int = 1, rules: str = "") -> str:
    properties = (f'<w:gridSpan w:val="{span}"/>' if span > 1 else "") + (
        f"<w:tcBorders>{rules}</w:tcBorders>" if rules else ""
    )
    return f'<w:tc><w:tcPr>{properties}<w:vAlign w:val="center"/></w:tcPr>{paragraphs}</w:tc>'


def _table(widths: Sequence[float], rows: Iterable[str], side: str = "left", has_head: bool = False) -> Iterator[str]:
    margins = '<w:tblCellMar><w:left w:w="0" w:type="dxa"/><w:right w:w="0" w:type="dxa"/></w:tblCellMar>'
    properties = f'<w:tblW w:w="{sum(map(_twips, widths))}" w:type="dxa"/><w:jc w:val="{side}"/>'
    columns = "".join(f'<w:gridCol w:w="{_twips(width)}"/>' for width in widths)
    body = "".join(
        f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' if has_head and not at else ''}</w:trPr>{cells}</w:tr>"
        for at, cells in enumerate(rows)
    )
    layout = f'<w:tblPr>{properties}<w:tblLayout w:type="fixed"/>{margins}</w:tblPr><w:tblGrid>{columns}</w:tblGrid>'
    yield f"<w:tbl>{layout}{body}</w:tbl>"
    yield _room(0.6)  # Word joins tables that touch


def _room(ems: float) -> str:
    return f'<w:p><w:pPr><w:spacing w:after="0" w:line="{_twips(ems)}" w:lineRule="exact"/></w:pPr></w:p>'


class _Writer:
    def __init__(self, notation: Notation, file: Any) -> None:
        self.notation, self.file = notation, file

    def block(self, block: Block) -> Iterator[Any]:
        match block:
            case Heading(level, text):
                yield f'<w:p><w:pPr><w:pStyle w:val="Heading{level + 1}"/></w:pPr>{self.inline(text)}</w:p>'
            case Paragraph(text):
                yield f"<w:p>{self.inline(text)}</w:p>"
            case Formulas():
                for display in displays(block, PAGE_EMS / SLACK - 1, self.notation):
                    yield from self.facts(display) if display.across > 1 else self.working(display)
            case Grid():
                for table in fitted(block, PAGE_EMS / SLACK, self.notation):
                    yield from self.table(table)
            case Drawing():
                yield self.picture(block)
                yield f'<w:p><w:pPr><w:jc w:val="center"/></w:pPr>{self.inline(block.caption, _size(0.9))}</w:p>'
            case Gap(lines):
                yield _room(1.5 * lines)  # in one piece, so that it stays with its question

    def inline(self, item: Inline, size: str = "") -> str:
        return self.line(self.notation.pieces(item), size)

    def line(self, pieces: Iterable[str | Maths], size: str) -> str:
        def run(text: str) -> str:
            return f'<w:r><w:rPr>{size}</w:rPr><w:t xml:space="preserve">{xml_text(text)}</w:t></w:r>'

        def formula(maths: Maths) -> str:
            return run("\u200b").join(omml(line.maths, size) for line in broken(maths, PAGE_EMS / 2))

        return "".join(run(piece) if isinstance(piece, str) else formula(piece) for piece in as_text(pieces))

    def working(self, display: Display) -> Iterator[str]:
        """Each row gives its reason what its formula leaves, so the columns are those of all the rows together."""
        share = min(1, (PAGE_EMS / SLACK - 1) / display.width)
        size, scale = _size(share), share * SLACK
        margin = max(1, *(label_ems(row.label) for row in display.rows))
        sign = margin + scale * display.left + 0.3

        def end(row: Row) -> int:
            return min(int(sign + scale * maths_ems(row.right)) + 1, PAGE_EMS - 1) if row.reason else PAGE_EMS

        edges = sorted({margin, sign, PAGE_EMS, *map(end, display.rows)})

        def cells(row: Row) -> str:
            stays = row is not display.rows[-1] and row in (display.rows[0], *display.rows[-2:])
            found = _cell(_paragraph(self.inline(row.label), stays=stays))
            found += _cell(_paragraph(_equation(row.left, "right", size), "right"))
            found += _cell(_paragraph(_equation(row.right, "left", size)), edges.index(end(row)) - 1)
            if row.reason:
                reason = _paragraph(self.inline(row.reason, _size(0.88 * share)), "right")
                found += _cell(reason, len(edges) - 1 - edges.index(end(row)))
            return found

        return _table(
            [after - before for before, after in zip([0, *edges], edges, strict=False)], map(cells, display.rows)
        )

    def facts(self, display: Display) -> Iterator[str]:
        left = 1 + SLACK * display.left
        rows = [*display.rows, *[Row()] * (-len(display.rows) % display.across)]
        pairs = [
            _cell(_paragraph(_equation(row.left, "right", ""), "right"))
            + _cell(_paragraph(_equation(row.right, "left", "")))
            for row in rows
        ]
        lines = ("".join(pairs[at : at + display.across]) for at in range(0, len(pairs), display.across))
        return _table([left, PAGE_EMS / display.across - left] * display.across, lines)

    def table(self, table: Fitted) -> Iterator[str]:
        share = min(1, PAGE_EMS / SLACK / sum(table.widths))
        rows, size = table.all_rows, _size(share)

        def content(line: Sequence[str | Maths], side: str) -> str:
            if len(line) == 1 and isinstance(line[0], Maths) and line[0].is_tall:
                return _equation(line[0], side, size)
            return self.line(line, size)

        def cells(at: int, row: Sequence[Cell]) -> str:
            is_last = at == len(rows) - 1
            is_ruled = (table.heads and at == 0) or (table.foot and at == len(rows) - 2)
            rules = _RULE.format("top", 8) if at == 0 else ""
            rules += _RULE.format("bottom", 8 if is_last else 4) if is_last or is_ruled else ""
            stays = not is_last and len(rows) < 12
            return "".join(
                _cell("".join(_paragraph(content(line, side), side, stays) for line in cell), rules=rules)
                for cell, side in zip(row, ["left", *["center"] * len(row)], strict=False)
            )

        widths = [share * SLACK * width for width in table.widths]
        return _table(widths, map(cells, range(len(rows)), rows), "center", bool(table.heads))

    def picture(self, drawing: Drawing) -> Any:
        from .pdf import png

        paragraph = self.file.add_paragraph()
        paragraph.alignment, paragraph.paragraph_format.keep_with_next = WD_ALIGN_PARAGRAPH.CENTER, True
        ems = min(drawing.width * 0.95, PAGE_EMS, drawing.width * TALLEST / drawing.height)
        shape = paragraph.add_run().add_picture(io.BytesIO(png(drawing, self.notation)), width=Pt(POINTS * ems))
        shape._inline.docPr.set("descr", on_one_line(self.notation.plain(drawing.caption)))
        return paragraph._p
