"""A latitude or longitude as typed: -23.55, 23°33′S, 30N40, 北纬30度40分."""

import re
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from jyotisha.language.numerals import normalise
from jyotisha.problems import Problem

_NUMBER = r"[0-9]{1,3}(?:[.,。][0-9]+)?"
_MARKS = r"""[ °º度:′'’分″"”秒]"""
_FIGURES = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<degrees>{_NUMBER})"
    rf"(?:{_MARKS}+(?P<minutes>{_NUMBER})(?:{_MARKS}+(?P<seconds>{_NUMBER}))?)?{_MARKS}*"
)


class Axis(NamedTuple):
    limit: int
    positive: str
    negative: str
    complaint: Promise


LATITUDE = Axis(90, "north|n|北[纬緯]?", "south|s|南[纬緯]?", gettext_lazy("A latitude runs from 90°S (−90) to 90°N."))
LONGITUDE = Axis(
    180, "east|e|[东東][经經]?", "west|w|西[经經]?", gettext_lazy("A longitude runs from 180°W (−180) to 180°E.")
)


def read_coordinate(text: str, axis: Axis) -> float:
    words = normalise(text).replace("−", "-")
    words, negatives = re.subn(f"(?<![a-z])(?:{axis.negative})(?![a-z])", " ", words)
    words, positives = re.subn(f"(?<![a-z])(?:{axis.positive})(?![a-z])", " ", words)
    match = _FIGURES.fullmatch(words.strip())
    if match and negatives + positives + bool(match["sign"]) <= 1:
        parts = match.group("degrees", "minutes", "seconds")
        degrees, minutes, seconds = (float(re.sub("[,。]", ".", part or "0")) for part in parts)
        value = round(degrees + minutes / 60 + seconds / 3600, 6)
        if value <= axis.limit and max(minutes, seconds) < 60:
            if value == 90 == axis.limit:
                raise Problem("invalid_place", _("No chart can be drawn for a pole, where nothing rises."))
            return -value if negatives or match["sign"] == "-" else value
    raise Problem("invalid_place", str(axis.complaint))
