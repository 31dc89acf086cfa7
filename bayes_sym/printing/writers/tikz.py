"""A drawing as TikZ, with no library and no named style or colour."""

from collections.abc import Callable, Iterator

from ..pages.model import BASELINE, COLOURS, Drawing, Inline, Label, Mark, Point, Stroke

_ANCHORS = {"start": "base west", "middle": "base", "end": "base east"}
PER_PATH = 50  # TeX takes quadratic time over one path


def picture(drawing: Drawing, inline: Callable[[Inline], str]) -> str:
    lines = [r"\begin{tikzpicture}[x=1em,y=-1em,inner sep=0pt,line join=round]"]
    lines.append(rf"\path (0,0) rectangle {_point((drawing.width, drawing.height))};")
    for shape in drawing.shapes:
        if isinstance(shape, Label):
            colour = "" if shape.colour == "ink" else f",text={_colour(shape.colour)}"
            place = _point((shape.at[0], shape.at[1] + BASELINE))
            lines.append(rf"\node[anchor={_ANCHORS[shape.anchor]}{colour}] at {place} {{{inline(shape.text)}}};")
        else:
            lines += _stroke(shape) if isinstance(shape, Stroke) else _marks(shape)
    return "\n".join([*lines, r"\end{tikzpicture}"])


def _point(point: Point) -> str:
    return f"({round(point[0], 2):g},{round(point[1], 2):g})"


def _colour(name: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*COLOURS[name])


def _stroke(stroke: Stroke) -> Iterator[str]:
    dashes = " ".join(f"{('on', 'off')[at % 2]} {length}em" for at, length in enumerate(stroke.dashes))
    style = f"draw={_colour(stroke.colour)},line width={stroke.thickness}em" + (
        f",dash pattern={dashes}" if dashes else ""
    )
    if stroke.fill:
        yield rf"\fill[fill={_colour(stroke.fill)}] {' -- '.join(map(_point, stroke.points))} -- cycle;"
    for at in range(0, len(stroke.points) - 1, PER_PATH):
        yield rf"\path[{style}] {' -- '.join(map(_point, stroke.points[at : at + PER_PATH + 1]))};"


def _marks(mark: Mark) -> Iterator[str]:
    def outline(centre: Point) -> str:
        if mark.shape == "circle":
            return f"{_point(centre)} circle ({mark.radius:.2f}em)"
        return " -- ".join([*map(_point, mark.corners(centre)), "cycle"])

    fill = f",fill={_colour(mark.fill)}" if mark.fill else ""
    style = f"draw={_colour(mark.colour)},line width={mark.thickness:.3f}em{fill}"
    for at in range(0, len(mark.centres), PER_PATH):
        yield rf"\path[{style}] {' '.join(map(outline, mark.centres[at : at + PER_PATH]))};"
