"""A CSV file of people, as Excel or WPS saves one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice

from django.utils.translation import gettext as _

from jyotisha.accounts.intake.windows import MINUTE
from jyotisha.accounts.intake.wording import utc_offset
from jyotisha.accounts.models import MAX_PROFILES, Profile
from jyotisha.accounts.transfer.columns import columns_in
from jyotisha.accounts.transfer.rows import HALF_A_DAY_MINUTES, RECORD_MINUTES, Row, clock_of
from jyotisha.astro.conventions import Ayanamsa, Conventions, Node
from jyotisha.language.calendars import LUNAR_WORD
from jyotisha.language.numerals import normalise
from jyotisha.language.zones.names import load_zone
from jyotisha.problems import Problem

HEADINGS = (
    *("Name", "Date", "Time", "Place", "Latitude", "Longitude"),
    *("Zone", "UTC offset", "Margin (minutes)", "Ayanamsa", "Node"),
)
_DELIMITERS = ",;\t，|"
_MOST_TITLE_LINES = 20
_NOTHING = re.compile(r"[-—–/?]*|n/?a|null|none|unknown|不[详明]|不知道|不清楚|未知|无")
_DATE_WITH_TIME = re.compile(r"(.*?[\d日号])[ tT]*((?:[上下中]午|晚上|早上|凌晨)? ?(?<!\d)\d{1,2}[:点时].*)")
_DAY_AND_MONTH = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})(?!\d)")
_EXCELS_FIRST_DAY = date(1899, 12, 30)


@dataclass(frozen=True)
class Record:
    line: int
    cells: dict[str, str]
    overflows: bool


def records_in(text: str) -> list[Record]:
    """Whatever stands above the headings, and every empty row, is passed over."""
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        try:
            for headings in islice(reader, _MOST_TITLE_LINES):
                columns = columns_in(headings)
                if "name" in columns and columns.keys() & {"date", "lunar_date", "year"}:
                    return _records(((reader.line_num, cells) for cells in reader), headings, columns)
        except csv.Error:
            continue
    expected = _("No headings were found. The first row should have at least Name, Date, Time and Place.")
    raise Problem("invalid_file", expected)


def _records(rows: Iterable[tuple[int, list[str]]], headings: list[str], columns: dict[str, int]) -> list[Record]:
    if not (columns.keys() & {"place", "latitude"}):
        raise Problem("invalid_file", _("There is no column for the place, or for its latitude and longitude."))
    filled = ((line, cells) for line, cells in rows if "".join(cells).strip() and cells != headings)
    records = [
        Record(
            line,
            {name: _as_typed(cells[index]) for name, index in columns.items() if index < len(cells)},
            overflows=bool("".join(cells[len(headings) :]).strip()),
        )
        for line, cells in islice(filled, MAX_PROFILES + 1)
    ]
    if len(records) > MAX_PROFILES:
        message = _("The file has more than %(limit)d people, which is all that an account holds.")
        raise Problem("too_many_profiles", message % {"limit": MAX_PROFILES})
    return records


def _as_typed(cell: str) -> str:
    """Without the marks by which a spreadsheet is made to keep a cell as text."""
    text = " ".join(cell.replace("\0", "").replace("\u200b", "").split())
    return re.sub(r'^="(.*)"$', r"\1", re.sub(r"^'(?=[-=+@＝＋－＠\d])", "", text))


def day_comes_first(records: Iterable[Record]) -> bool | None:
    """A file writes all of its dates alike, so one such as 25/3/1990 tells how to read 4/5/1990."""
    matches = (_DAY_AND_MONTH.match(normalise(record.cells.get("date", ""))) for record in records)
    pairs = [(int(match[1]), int(match[2])) for match in matches if match]
    told = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
    return told.pop() if len(told) == 1 else None


def row_of(record: Record, is_day_first: bool | None) -> Row:
    if record.overflows:
        raise Problem("invalid_row", _("It has more cells than there are headings. Put quotes around a comma."))
    cells = {name: normalise(cell).strip() for name, cell in record.cells.items()}
    cells = {name: cell for name, cell in cells.items() if not _NOTHING.fullmatch(cell)}
    day, time = _date_and_time(cells, is_day_first)
    zone, offset = _zone_and_offset(cells.get("zone", ""), cells.get("offset", ""))
    areas = [record.cells[name] for name in ("place", "province", "country") if name in cells]
    is_lunar = re.search(LUNAR_WORD, cells.get("calendar", "") + day) or ("lunar_date" in cells and "date" not in cells)
    return Row(
        name=record.cells.get("name", ""),
        date=day,
        time=time,
        is_lunar=bool(is_lunar),
        place=", ".join(areas),
        latitude=cells.get("latitude", ""),
        longitude=cells.get("longitude", ""),
        zone=zone,
        offset=offset,
        margin=_margin(cells.get("margin", "")),
        conventions=_conventions(cells.get("ayanamsa", "lahiri"), cells.get("node", "mean")),
    )


def _date_and_time(cells: dict[str, str], is_day_first: bool | None) -> tuple[str, str]:
    day = cells.get("date") or cells.get("lunar_date") or "-".join(cells.get(n, "") for n in ("year", "month", "day"))
    time = cells.get("time") or (f"{cells['hour']}:{cells.get('minute', '0'):0>2}" if "hour" in cells else "")
    if both := _DATE_WITH_TIME.fullmatch(day):
        # A spreadsheet gives a bare date the time of midnight.
        day, time = both[1], time or ("" if re.fullmatch("[0:.]+", both[2]) else both[2])
    if re.fullmatch(r"\d{5}", day):
        day = str(_EXCELS_FIRST_DAY + timedelta(days=int(day)))
    if re.fullmatch(r"0[.,]\d{3,}", time):
        time = "{}:{:02}".format(*divmod(round(float(time.replace(",", ".")) * 24 * 60), 60))
    if is_day_first is not None:
        day = _DAY_AND_MONTH.sub(r"\3-\2-\1" if is_day_first else r"\3-\1-\2", day)
    return day.strip("-"), time


def _zone_and_offset(zone: str, offset: str) -> tuple[str, timedelta | None]:
    """A spreadsheet drops the plus sign of +8, and gives +05:30 seconds."""
    zone, offset = (
        re.sub(r"^(?=\d)", "+", re.sub(r"(:\d\d):\d\d$", r"\1", each)).replace(",", ".") for each in (zone, offset)
    )
    if not offset:
        return zone, None
    try:
        return zone, load_zone(offset).utcoffset(None)
    except Problem as problem:
        raise Problem(problem.code, f"{offset}: {_(problem.message)}") from problem


def _margin(cell: str) -> int:
    if match := re.fullmatch(r"±? ?(\d{1,4})(?:\.0+)? ?(?:min\w*|分钟?)?", cell or str(RECORD_MINUTES)):
        return int(match[1])
    raise Problem("invalid_margin", _("The margin should be a number of minutes, not “%(value)s”.") % {"value": cell})


def _conventions(ayanamsa: str, node: str) -> Conventions:
    try:
        return Conventions(Ayanamsa(re.sub("[ -]", "_", ayanamsa)), Node(node.split()[0]))
    except ValueError:
        known = _("The ayanamsa should be Lahiri, Raman, KP or True Chitra, and the node mean or true.")
        raise Problem("invalid_conventions", known) from None


def cells_of(profiles: Iterable[Profile]) -> Iterator[list[object]]:
    """In the order of `HEADINGS`."""
    for profile in profiles:
        birth = profile.current
        shown, offset = clock_of(birth)
        margin = max(birth.window_end - birth.instant, birth.instant - birth.window_start) // MINUTE
        margin = HALF_A_DAY_MINUTES if birth.time_unknown else min(margin, HALF_A_DAY_MINUTES - 1)
        place = birth.place_label, birth.latitude, birth.longitude, birth.zone
        conventions = birth.conventions.ayanamsa.label, birth.node
        yield [profile.name, f"{shown:%Y-%m-%d}", f"{shown:%H:%M}", *place, utc_offset(offset), margin, *conventions]
