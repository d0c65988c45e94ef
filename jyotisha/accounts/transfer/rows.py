"""One person in a file, and the birth that the form would make of the same words."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from jyotisha.accounts.intake.coordinates import LATITUDE, LONGITUDE, read_coordinate
from jyotisha.accounts.intake.forms import BirthForm
from jyotisha.accounts.intake.prefill import time_fields
from jyotisha.accounts.intake.resolve import Review, resolve
from jyotisha.accounts.intake.sites import Site, fits_its_zone, repairs
from jyotisha.accounts.intake.windows import MINUTE, whole_minute
from jyotisha.accounts.intake.wording import utc_offset
from jyotisha.accounts.models import BirthRevision
from jyotisha.accounts.places import nearby
from jyotisha.accounts.places.addresses import locate
from jyotisha.accounts.places.index import LONGEST_QUERY, Place
from jyotisha.accounts.revisions import ReportedBirth
from jyotisha.astro.conventions import STANDARD, Conventions
from jyotisha.language.zones.names import load_zone, split_zone
from jyotisha.problems import Problem

Kind = BirthRevision.TimeKind
RECORD_MINUTES, HALF_A_DAY_MINUTES = 5, 720
_REMEMBERED_MINUTES = (15, 30, 60)
_SAME_PLACE_DEGREES = 0.5


@dataclass(frozen=True)
class Row:
    """As the file words it. Empty where it says nothing."""

    name: str = ""
    date: str = ""
    time: str = ""
    is_lunar: bool = False
    place: str = ""
    latitude: str = ""
    longitude: str = ""
    zone: str = ""
    offset: timedelta | None = None
    """The file's own, which decides the instant."""
    margin: int = RECORD_MINUTES
    conventions: Conventions = STANDARD


@dataclass(frozen=True)
class Person:
    row: Row
    birth: ReportedBirth
    notes: list[str] = field(default_factory=list)


def person_in(row: Row) -> Person:
    """Raises a `Problem` wherever the form would refuse, or would have to ask."""
    notes: list[str] = []
    typed = {"name": row.name, "calendar": "lunar" if row.is_lunar else "gregorian", "date": row.date}
    typed |= _time_of(row) | _site_of(row, notes)
    if row.offset is None or "time" not in typed:
        review = _review(typed)
        if review.summer_time:
            notes.append(_("Summer time applied there, and is allowed for."))
    else:
        review = _review_at(row.offset, typed, notes)
    if review.birth is None:
        question = review.asked[-1][0]
        advice = _("Make that plain in the file, or add this person by hand.")
        raise Problem(question.name, f"{question.text} ({' / '.join(question.options.values())}) {advice}")
    return Person(row, _with_margin(review.birth, row.margin), notes)


def _time_of(row: Row) -> dict[str, str]:
    if not row.time:
        return {"time_kind": Kind.UNKNOWN}
    fields = time_fields(row.time)
    if fields["time_kind"] == Kind.REMEMBERED:
        return {"time_kind": Kind.RECORD, "time": row.time}
    return {name: value for name, value in fields.items() if name != "time"} | {"shichen_source": "unsure"}


def _site_of(row: Row, notes: list[str]) -> dict[str, str]:
    if row.latitude or row.longitude:
        north, east = read_coordinate(row.latitude, LATITUDE), read_coordinate(row.longitude, LONGITUDE)
        town = nearby.nearest(north, east)[0][0]
    else:
        town = _place_named(row.place, notes)
        if not row.zone:
            return {"place_query": town.name, "place": town.token}
        north, east = town.latitude, town.longitude
    site = Site(north, east, _zone(row.zone) if row.zone else town.region.zone, {}, by_hand=True)
    label = row.place if row.place and row.latitude else town.label
    by_hand = {
        "by_hand": "on",
        "place_query": label[:LONGEST_QUERY],
        "latitude": f"{north:f}",
        "longitude": f"{east:f}",
    }
    # A time may be given on any clock. Only a zone that suggests a slip in the coordinates is asked about.
    if row.offset is not None or not _suggests_a_slip(site):
        by_hand["misfit"] = "keep"
    return by_hand | {"zone": site.zone}


def _zone(name: str) -> str:
    try:
        return load_zone(name).key
    except Problem as problem:
        raise Problem(problem.code, f"{name}: {_(problem.message)}") from problem


def _suggests_a_slip(site: Site) -> bool:
    winter = datetime(2000, 1, 1)  # noqa: DTZ001
    return not fits_its_zone(site, winter) and len(repairs(site, winter)) > 1


def _place_named(text: str, notes: list[str]) -> Place:
    found = locate(text[:LONGEST_QUERY])
    if not found.places:
        unknown = _("The place “%(place)s” was not found. Give a city or county, or a latitude and a longitude.")
        raise Problem("invalid_place", unknown % {"place": text[:LONGEST_QUERY]})
    best, *others = found.places
    if rivals := [each for each in others if _rivals(each, best)]:
        several = _("Several places have this name: %(places)s. Add the province or the country.")
        raise Problem("ambiguous_place", several % {"places": " / ".join(each.label for each in [best, *rivals[:3]])})
    if found.is_partial:
        notes.append(_("Only part of the place was found, so the smallest known area is used."))
    return best


def _rivals(other: Place, best: Place) -> bool:
    """A namesake elsewhere that is not much smaller."""
    is_namesake = other.chinese[:2] == best.chinese[:2] and other.english.split()[0] == best.english.split()[0]
    is_elsewhere = max(abs(other.latitude - best.latitude), abs(other.longitude - best.longitude)) > _SAME_PLACE_DEGREES
    return is_namesake and is_elsewhere and other.rank < 3 * best.rank


def _review(typed: dict[str, str]) -> Review:
    form = BirthForm(typed)
    if not form.is_valid():
        name, [message, *_others] = next(iter(form.errors.items()))
        value = f" “{typed[name][:40]}”" if typed.get(name) else ""
        raise Problem(f"invalid_{name}", f"{form[name].label}{value}: {message}")
    return resolve(form.details(), form.typed())


def _review_at(offset: timedelta, typed: dict[str, str], notes: list[str]) -> Review:
    """The zone's own rules are kept where they agree with the file."""
    minutes = offset // MINUTE
    stated = f"UTC{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"
    by_file = _review(typed | {"time": f"{split_zone(typed['time'])[0]} {stated}"})
    by_zone = _review(typed)
    if not (by_file.birth and by_zone.birth):
        return by_file
    if by_file.birth.reported_instant == by_zone.birth.reported_instant:
        return by_zone
    offsets = {"file": utc_offset(offset), "zone": utc_offset(by_zone.birth.as_revision().local_time.utcoffset())}
    notes.append(_("The file's offset, %(file)s, is used. By our records the clocks there kept %(zone)s.") % offsets)
    return by_file


def _with_margin(birth: ReportedBirth, minutes: int) -> ReportedBirth:
    if birth.time_kind != Kind.RECORD or minutes <= RECORD_MINUTES:
        return birth
    kind = Kind.UNKNOWN if minutes >= HALF_A_DAY_MINUTES else Kind.REMEMBERED
    reach = min(minutes, HALF_A_DAY_MINUTES) * MINUTE
    start, end = birth.reported_instant - reach, birth.reported_instant + reach - (kind == Kind.UNKNOWN) * MINUTE
    offered = next((each for each in _REMEMBERED_MINUTES if each >= minutes), _REMEMBERED_MINUTES[-1])
    typed = birth.typed | {"time_kind": kind.value, "margin": str(offered)}
    return replace(birth, time_kind=kind, reported_start=start, reported_end=end, typed=typed)


def clock_of(birth: BirthRevision) -> tuple[datetime, timedelta]:
    """What a file should say: the minute that the clock showed, and an offset of whole minutes that leads back."""
    shown = birth.local_time.replace(second=0, microsecond=0, tzinfo=None, fold=0)
    return shown, shown - whole_minute(birth.instant).replace(tzinfo=None)
