"""Jagannatha Hora's file. Its figures are units, a point and minutes, and east is negative."""

import math
import unicodedata
from datetime import timedelta

from django.utils.translation import gettext as _

from jyotisha.accounts.models import BirthRevision
from jyotisha.accounts.transfer.rows import Row, clock_of
from jyotisha.problems import Problem

_FIGURES = 7
_PLACE = slice(12, 14)
_MINUTES_A_DAY = 1440
_MOST_OFFSET_MINUTES = 14 * 60


def read(text: str, name: str) -> Row:
    lines = [line.strip() for line in unicodedata.normalize("NFKC", text).splitlines() if line.strip()]
    if len(lines) < _FIGURES:
        raise Problem("invalid_file", _("This is not a .jhd file: it has fewer than seven lines."))
    month, day, year, time, zone, longitude, latitude = (_minutes(lines, index) for index in range(_FIGURES))
    for index, is_wrong in enumerate(
        [month % 60, day % 60, year % 60, not 0 <= time <= _MINUTES_A_DAY, abs(zone) > _MOST_OFFSET_MINUTES]
    ):
        if is_wrong:
            raise _unreadable(lines, index)
    return Row(
        name=name,
        date=f"{year / 60:04.0f}-{month / 60:02.0f}-{day / 60:02.0f}",
        time="{:02}:{:02}".format(*divmod(int(time), 60)),
        place=", ".join(each.replace("^", " ") for each in lines[_PLACE] if any(map(str.isalpha, each))),
        latitude=f"{latitude / 60:f}",
        longitude=f"{-longitude / 60:f}",
        offset=timedelta(minutes=math.floor(-zone)),
    )


def write(birth: BirthRevision) -> str:
    shown, offset = clock_of(birth)
    minutes_west = -offset / timedelta(minutes=1)
    town, *areas = (each.strip() for each in " ".join(birth.place_labels["en"].split()).split(","))
    figures = shown.hour * 60 + shown.minute, minutes_west, -birth.longitude * 60, birth.latitude * 60
    in_hours = f"{minutes_west / 60:f}"
    place = (each.replace(" ", "^") or "-" for each in (town, areas[-1] if areas else ""))
    # The altitude, the zone twice more, two places in the program's own atlas, and after the place, the air.
    rest = "0.000000", in_hours, in_hours, 0, 0, *place, 1, "1013.250000", "20.000000", 1
    return "".join(f"{line}\r\n" for line in (shown.month, shown.day, shown.year, *map(_figure, figures), *rest))


def _minutes(lines: list[str], index: int) -> float:
    try:
        figure = float(lines[index].replace(",", ".").replace("−", "-"))
    except ValueError:
        raise _unreadable(lines, index) from None
    # The program writes 14:20 as 14.199999999. Angles keep one more digit than clocks.
    units, minutes = divmod(round(abs(figure) * 100, 3 if index < 5 else 6), 100)
    if not minutes <= 60:
        raise _unreadable(lines, index)
    return math.copysign(units * 60 + minutes, figure)


def _figure(minutes: float) -> str:
    units, rest = divmod(round(abs(minutes), 6), 60)
    return f"{math.copysign(units + rest / 100, minutes):.8f}"


def _unreadable(lines: list[str], index: int) -> Problem:
    meant = _("month"), _("day"), _("year"), _("time"), _("zone"), _("longitude"), _("latitude")
    message = _("Line %(line)d should hold the %(meant)s, but has “%(value)s”.")
    return Problem("invalid_file", message % {"line": index + 1, "meant": meant[index], "value": lines[index][:40]})
