"""Dependency graphs as pictures."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Sequence
from html import escape
from importlib.resources import files

from ..results import DiffResult, GraphResult
from ..values import by_value
from .condensing import Box, condensed
from .drawings import BOTH_WAYS, Arrow, Drawing, drawings
from .layout import Link, Route, Size, lay_out

RESULTS = (GraphResult, DiffResult)

_FONT_SIZE, _SMALL_FONT_SIZE, _LINE_HEIGHT, _NOTE_HEIGHT = 13, 11, 17, 14
_PADDING, _MARGIN, _NOTE_GAP, _TITLE_HEIGHT = 10, 14, 4, 26
_HEAD_LENGTH, _HEAD_HALF_WIDTH = 8, 3.5


@by_value
class Picture:
    """SVG elements whose top left corner is the origin."""

    width: int
    height: int
    elements: str


def render(result: GraphResult | DiffResult) -> str:
    """One picture of every graph, each under its title."""
    drawn = drawings(result) or [Drawing("There is no graph to draw.", (), ())]
    width, top, parts = 0, 0, []
    for drawing in drawn:
        picture = _picture(drawing)
        parts.append(f'<text class="title" x="{_MARGIN}" y="{top + 20}">{escape(drawing.title)}</text>')
        parts.append(f'<g transform="translate(0 {top + _TITLE_HEIGHT})">\n{picture.elements}\n</g>')
        width = max(width, picture.width, round(1.1 * _width(drawing.title, _FONT_SIZE)) + 2 * _MARGIN)
        top += _TITLE_HEIGHT + picture.height
    style = files("verifier_reports").joinpath("templates", "graph.css").read_text(encoding="utf-8")
    paper = f'<rect class="paper" width="{width}" height="{top}" rx="8"/>'
    whole = Picture(width, top, "\n".join([f"<style>\n{style}</style>", paper, *parts]))
    return _svg(whole, drawn[0].title) + "\n"


def _svg(picture: Picture, title: str) -> str:
    width, height = picture.width, picture.height
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="graph" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}"'
        f' role="img" aria-label="Dependency graph. {escape(title)}">\n{picture.elements}\n</svg>'
    )


def _picture(drawing: Drawing) -> Picture:
    boxes, arrows = condensed(drawing)
    sizes = list(map(_size, boxes))
    layout = lay_out(sizes, list(map(_link, arrows)))
    elements = [
        f'<g transform="translate({_MARGIN} {_MARGIN})">',
        *map(_arrow, arrows, layout.routes),
        *map(_box, boxes, layout.centres, sizes),
        "</g>",
    ]
    width, height = (math.ceil(extent) + 2 * _MARGIN for extent in (layout.size.real, layout.size.imag))
    return Picture(width, height, "\n".join(elements))


def _size(box: Box) -> Size:
    font_size = _SMALL_FONT_SIZE if box.kind == "state" else _FONT_SIZE
    widths = [_width(line, font_size) for line in box.lines]
    widths += [_width(line, _SMALL_FONT_SIZE) for line, _ in box.notes]
    height = len(box.lines) * _LINE_HEIGHT + len(box.notes) * _NOTE_HEIGHT + _NOTE_GAP * bool(box.notes)
    return complex(max(widths) + 2 * _PADDING, height + _PADDING)


def _link(arrow: Arrow) -> Link:
    """State lies below every step that uses it, so that the steps read downwards without a break."""
    ends = (arrow.target, arrow.source) if arrow.kind == "reads" else (arrow.source, arrow.target)
    return Link(*ends, complex(_width(arrow.label, _SMALL_FONT_SIZE) + _PADDING, _LINE_HEIGHT))


def _width(text: str, font_size: int) -> int:
    """An estimate on the wide side, since the reader's font is not known."""
    return math.ceil(font_size * sum(map(_ems, text)))


def _ems(letter: str) -> float:
    if letter in "mwMW@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.36 if letter in " .,:;'!|()[]fijlrt" else 0.74 if letter.isupper() else 0.6


def _box(box: Box, centre: complex, size: Size) -> str:
    width, height = size.real, size.imag
    x, top = centre.real, centre.imag - height / 2
    texts = [_text(line, x, top + row * _LINE_HEIGHT) for row, line in enumerate(box.lines, 1)]
    below = top + len(box.lines) * _LINE_HEIGHT + _NOTE_GAP
    for row, (line, mark) in enumerate(box.notes, 1):
        texts.append(_text(line, x, below + row * _NOTE_HEIGHT, f' class="note {mark or "same"}"'))
    return (
        f'<g class="{box.kind}"><rect x="{x - width / 2:.0f}" y="{top:.0f}" width="{width:.0f}"'
        f' height="{height:.0f}" rx="{13 if box.kind == "state" else 5}"/>{"".join(texts)}</g>'
    )


def _arrow(arrow: Arrow, route: Route) -> str:
    points = route.points
    tips = [] if arrow.role == "part" or arrow.kind == "reads" else [_head(points[-2], points[-1])]
    tips += [_head(points[1], points[0])] if arrow.kind in ("reads", BOTH_WAYS) else []
    head = "".join(f'<polygon points="{_points(tip)}"/>' for tip in tips)
    label = _text(arrow.label, route.label.real, route.label.imag + 4)
    classes = " ".join(filter(None, ["arrow", arrow.role, arrow.mark]))
    return f'<g class="{classes}"><polyline points="{_points(points)}"/>{head}{label}</g>'


def _head(tail: complex, tip: complex) -> list[complex]:
    forward = (tip - tail) / (abs(tip - tail) or 1)
    return [tip, *(tip - forward * complex(_HEAD_LENGTH, side * _HEAD_HALF_WIDTH) for side in (1, -1))]


def _points(points: Sequence[complex]) -> str:
    return " ".join(f"{point.real:.0f},{point.imag:.0f}" for point in points)


def _text(text: str, x: float, y: float, attributes: str = "") -> str:
    return f'<text{attributes} x="{x:.0f}" y="{y:.0f}">{escape(text)}</text>'
