from datetime import date, datetime, timedelta
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from jyotisha.astro.conventions import STANDARD
from jyotisha.astro.panchanga import DAY_YOGAS, KARANAS, LAST_DATE, TITHIS, panchanga
from jyotisha.astro.zodiac import NAKSHATRAS, SIGNS
from jyotisha.language.births import load_zone
from jyotisha.ops.batch import Answer, Batch, BatchCommand, Day, utc_text
from jyotisha.ops.chart_request import Chosen, Latitude, Longitude, Zone
from jyotisha.problems import Problem

_FIRST_DATE = date(1900, 1, 1)
_NAMES = {"tithi": TITHIS, "karana": KARANAS, "nakshatra": NAKSHATRAS, "yoga": DAY_YOGAS, "moon_sign": SIGNS}
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def _covered(day: date) -> date:
    if not _FIRST_DATE <= day <= LAST_DATE:
        raise ValueError(f"the date must be from {_FIRST_DATE} to {LAST_DATE}")
    return day


class Request(BaseModel):
    date: Annotated[Day, AfterValidator(_covered)] = Field(description="the local date, such as 2027-01-09")
    zone: Zone = Field(description="such as Asia/Shanghai")
    lat: Latitude = Field(description="degrees north")
    lon: Longitude = Field(description="degrees east")
    conventions: Chosen = STANDARD


def whole_day(request: Request) -> Answer:
    found = panchanga(request.date, request.lat, request.lon, load_zone(request.zone), request.conventions)
    if not found.daylight or not found.rahu_kalam:
        raise Problem(
            "no_sunrise",
            f"At `lat` {request.lat} the Sun does not both rise and set on that `date`, so the day has no panchanga.",
        )
    limbs = {name: getattr(found, name) for name in _NAMES}
    return {
        "date": request.date.isoformat(),
        "zone": request.zone,
        "lat": request.lat,
        "lon": request.lon,
        "weekday": _WEEKDAYS[request.date.weekday()],
        "sunrise": utc_text(found.daylight[0]),
        "sunset": utc_text(found.daylight[1]),
        **{
            name: {"number": limb.number, "name": _NAMES[name][limb.number - 1], "ends": utc_text(limb.ends)}
            for name, limb in limbs.items()
        },
        "rahu_kalam": dict(zip(("start", "end"), map(utc_text, found.rahu_kalam), strict=True)),
    }


def describe(answer: Answer) -> str:
    def clock(instant: str) -> str:
        local = (datetime.fromisoformat(instant) + timedelta(seconds=30)).astimezone(load_zone(answer["zone"]))
        return f"{local:%H:%M}" + ("" if str(local.date()) == answer["date"] else f" on {local.date()}")

    rows = {
        "Daylight": f"{clock(answer['sunrise'])} to {clock(answer['sunset'])}",
        "Rahu Kalam": " to ".join(map(clock, answer["rahu_kalam"].values())),
    } | {
        name.replace("_", " ").capitalize(): f"{answer[name]['name']}, until {clock(answer[name]['ends'])}"
        for name in _NAMES
    }
    heading = f"{answer['weekday']} {answer['date']} at {answer['lat']}, {answer['lon']} ({answer['zone']})"
    return "\n".join([heading, *(f"{label:11} {text}" for label, text in rows.items())])


class Command(BatchCommand):
    help = "Give the panchanga of a date and a place, at its sunrise."
    batch = Batch(Request, whole_day, describe)
