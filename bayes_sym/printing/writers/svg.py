"""A drawing as SVG."""

from collections.abc import Iterable
from html import escape

from ...language.characters import on_one_line
from ...language.maths import Maths
from ..formulas.notation import Notation
from ..pages.model import BASELINE, COLOURS, Drawing, Inline, Label, Mark, Point, Stroke

EM = 16  # pixels
MARGIN = 0.4
FONTS = "'Latin Modern Roman', 'Times New Roman', Times, 'Noto Serif CJK SC', 'Songti SC', SimSun, serif"
OPENING = '<svg xmlns="http://www.w3.org/2000/svg" role="img" width='


def picture(drawing: Drawing, notation: Notation) -> str:
    def text(item: Inline) -> str:
        return "".join(_text(piece) if isinstance(piece, str) else _spans(piece) for piece in notation.pieces(item))

    width, height = (_pixels(size + 2 * MARGIN) for size in (drawing.width, drawing.height))
    corner = _pixels(-MARGIN)
    lines = [
        f'{OPENING}"{width}" height="{height}" '
        f'viewBox="{corner} {corner} {width} {height}" font-family="{FONTS}" font-size="{EM}" stroke-linejoin="round">',
        f"<title>{_text(notation.plain(drawing.caption))}</title>",
        # Without paper, black text would vanish on a dark theme.
        f'<rect x="{corner}" y="{corner}" width="{width}" height="{height}" fill="{_colour("paper")}"/>',
    ]
    for shape in drawing.shapes:
        if isinstance(shape, Label):
            place = f'x="{_pixels(shape.at[0])}" y="{_pixels(shape.at[1] + BASELINE)}" text-anchor="{shape.anchor}"'
            lines.append(f'<text {place} fill="{_colour(shape.colour)}">{text(shape.text)}</text>')
        else:
            lines.append(_stroke(shape) if isinstance(shape, Stroke) else _marks(shape))
    return "\n".join([*lines, "</svg>\n"])


def _text(text: str) -> str:
    return escape(on_one_line(text))


def _spans(maths: Maths) -> str:
    """A formula on one line, with its italics, bars and indices."""
    kind, text, parts, typed, _ = maths
    if kind == "symbol" and text.isalpha():
        return f'<tspan font-style="italic">{_text(text)}</tspan>'
    if kind == "accent" and text == "overline":
        return f'<tspan text-decoration="overline">{_spans(parts[0])}</tspan>'
    if kind == "script":
        shifts = zip((0.25 * EM, -0.4 * EM), parts[1:], strict=True)
        index = '<tspan dy="{0:g}" font-size="70%">{1}</tspan><tspan dy="{2:g}">&#8203;</tspan>'
        return _spans(parts[0]) + "".join(index.format(dy, _spans(each), -dy) for dy, each in shifts if each.typed)
    if kind in ("row", "fenced", "group"):
        return "".join(map(_spans, parts))
    return _text(text if kind in ("words", "symbol") else typed)


def _pixels(length: float) -> str:
    return f"{round(length * EM, 1):g}"


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_pixels(x)},{_pixels(y)}" for x, y in points)


def _colour(name: str | None) -> str:
    return "#{:02x}{:02x}{:02x}".format(*COLOURS[name]) if name else "none"


def _stroke(stroke: Stroke) -> str:
    dashes = f' stroke-dasharray="{" ".join(map(_pixels, stroke.dashes))}"' if stroke.dashes else ""
    style = f'stroke="{_colour(stroke.colour)}" stroke-width="{_pixels(stroke.thickness)}"{dashes}'
    return f'<polyline points="{_points(stroke.points)}" fill="{_colour(stroke.fill)}" {style}/>'


def _marks(mark: Mark) -> str:
    def outline(centre: Point) -> str:
        if mark.shape == "circle":
            return f'<circle cx="{_pixels(centre[0])}" cy="{_pixels(centre[1])}" r="{_pixels(mark.radius)}"/>'
        return f'<polygon points="{_points(mark.corners(centre))}"/>'

    style = f'fill="{_colour(mark.fill)}" stroke="{_colour(mark.colour)}" stroke-width="{_pixels(mark.thickness)}"'
    return f"<g {style}>{''.join(map(outline, mark.centres))}</g>"
