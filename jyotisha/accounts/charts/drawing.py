"""A chart as SVG, in the North or South Indian style, 360 units square."""

from dataclasses import dataclass
from math import ceil

from django.db.models import TextChoices
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import pgettext_lazy

from jyotisha.accounts.charts import vocabulary
from jyotisha.astro.chart import Chart
from jyotisha.astro.zodiac import LAGNA, PLANETS


class Style(TextChoices):
    NORTH = "north", pgettext_lazy("chart style", "North Indian")
    SOUTH = "south", pgettext_lazy("chart style", "South Indian")


@dataclass(frozen=True)
class _Cell:
    """The box that holds a sign's bodies, by its centre and size; and where the sign's name goes."""

    x: int
    y: int
    width: int
    height: int
    name_at: tuple[int, int]


@dataclass(frozen=True)
class _Lettering:
    size: int
    width: int
    height: int
    degrees: bool = False


# From the roomiest down. The last fits all ten bodies and nine transits into any cell.
_LETTERINGS = (
    _Lettering(14, 45, 19, degrees=True),
    _Lettering(14, 28, 19),
    _Lettering(10, 20, 12),
    _Lettering(8, 15, 9),
)

# Houses keep their places, anticlockwise from the top diamond.
_NORTH_CELLS = (
    _Cell(180, 86, 92, 76, (180, 158)),
    _Cell(90, 25, 92, 38, (90, 66)),
    _Cell(27, 90, 46, 76, (66, 90)),
    _Cell(86, 180, 92, 76, (154, 180)),
    _Cell(27, 270, 46, 76, (66, 270)),
    _Cell(90, 335, 92, 38, (90, 294)),
    _Cell(180, 274, 92, 76, (180, 202)),
    _Cell(270, 335, 92, 38, (270, 294)),
    _Cell(333, 270, 46, 76, (294, 270)),
    _Cell(274, 180, 92, 76, (206, 180)),
    _Cell(333, 90, 46, 76, (294, 90)),
    _Cell(270, 25, 92, 38, (270, 66)),
)
# Signs keep their places, clockwise from Aries: each one's top left corner.
_SOUTH_CORNERS = (
    (90, 0), (180, 0), (270, 0), (270, 90), (270, 180), (270, 270),
    (180, 270), (90, 270), (0, 270), (0, 180), (0, 90), (0, 0),
)  # fmt: skip
_SOUTH_CELLS = tuple(_Cell(x + 45, y + 52, 88, 60, (x + 18, y + 12)) for x, y in _SOUTH_CORNERS)
_LINES = {
    Style.NORTH: "M0 0 360 360M360 0 0 360M180 0 360 180 180 360 0 180Z",
    Style.SOUTH: "M90 0V360M270 0V360M0 90H360M0 270H360M180 0V90M180 270V360M0 180H90M270 180H360",
}


def _labels(natal: Chart, bodies: list[tuple[Chart, int]], cell: _Cell, with_degrees: bool) -> list[dict[str, object]]:
    lettering = next(
        each
        for each in _LETTERINGS
        if (with_degrees or not each.degrees) and cell.width // each.width * (cell.height // each.height) >= len(bodies)
    )
    rows = ceil(len(bodies) / (cell.width // lettering.width))
    labels: list[dict[str, object]] = []
    for row in range(rows):
        line = bodies[ceil(row * len(bodies) / rows) : ceil((row + 1) * len(bodies) / rows)]
        labels += [
            {
                "x": round(cell.x + (column - (len(line) - 1) / 2) * lettering.width),
                "y": round(cell.y + (row - (rows - 1) / 2) * lettering.height),
                "size": lettering.size,
                "text": vocabulary.BODY_ABBREVIATIONS[body],
                "degrees": f"{int(chart.longitudes[body] % 30)}°" if lettering.degrees else "",
                "is_ascendant": body == LAGNA,
                "retrograde": chart.retrograde[body],
                "is_transit": chart is not natal,
            }
            for column, (chart, body) in enumerate(line)
        ]
    return labels


def chart_svg(
    chart: Chart, division: int = 1, style: str = Style.NORTH, *, with_degrees: bool = True, sky: Chart | None = None
) -> SafeString:
    """The chart of one instant. It needs no stylesheet, script or id, and takes the colour of the text around it.

    The planets of `sky` are drawn over it.
    """
    signs = chart.varga(division).tolist()
    north = style == Style.NORTH
    cells = []
    for sign in range(12):
        cell = _NORTH_CELLS[(sign - signs[LAGNA]) % 12] if north else _SOUTH_CELLS[sign]
        bodies = [(chart, body) for body, place in enumerate(signs) if place == sign]
        bodies += [(sky, planet) for planet in PLANETS if sky.signs[planet] == sign] if sky else []
        labels = _labels(chart, bodies, cell, with_degrees and division == 1)
        cells.append({"name": vocabulary.SIGN_ABBREVIATIONS[sign], "name_at": cell.name_at, "labels": labels})
    x, y = _SOUTH_CORNERS[signs[LAGNA]]
    context = {
        "division": division,
        "name": vocabulary.DIVISION_NAMES[division],
        "placements": [(vocabulary.BODY_NAMES[body], vocabulary.SIGN_NAMES[sign]) for body, sign in enumerate(signs)],
        "has_centre": not north,
        "lines": _LINES[Style(style)],
        "first_house": "M180 0 270 90 180 180 90 90Z" if north else f"M{x} {y}h90v90h-90Z",
        "cells": cells,
    }
    return render_to_string("charts/chart.svg", context)
