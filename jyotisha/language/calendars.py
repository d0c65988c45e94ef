"""Months and days of the Gregorian and the Chinese lunar calendar, and the words for them."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache

from lunar_python import Lunar, LunarYear

from jyotisha.language import messages
from jyotisha.language.numerals import read_number
from jyotisha.problems import Problem

MINGUO_EPOCH = 1911
LUNAR_WORD = "(?:农历|阴历|旧历|老历|夏历|古历|lunar(?: calendar)?)"
GREGORIAN_WORD = "(?:公历|阳历|新历|西历|国历|gregorian|solar)"
YEAR_NAME = "[甲乙丙丁戊己庚辛壬癸][子丑寅卯辰巳午未申酉戌亥]"
MONTH_NAME = (
    "(?<![a-z])(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])"
)
_MONTHS = {
    name: number
    for number, name in enumerate(
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"], start=1
    )
} | {"正": 1, "元": 1, "冬": 11, "腊": 12}
_JULIAN_DAY_BEFORE_YEAR_ONE = 1721425


@dataclass(frozen=True)
class Span:
    """The days from `start` to `end`, both included."""

    start: date
    end: date


class AmbiguousDate(Problem):
    """A date with several readings, for the user to choose from."""

    def __init__(self, readings: tuple[date, ...]) -> None:
        super().__init__("ambiguous_date", messages.SEVERAL_READINGS)
        self.readings = readings


def read_month(word: str) -> int:
    """The number of "9", "九", "腊" or "sept"; 0, which no calendar accepts, for anything else."""
    return _MONTHS.get(word[:3]) or read_number(word) or 0


def year_name(year: int) -> str:
    """The stem and branch of a lunar year, such as 庚午 for 1990."""
    return "甲乙丙丁戊己庚辛壬癸"[(year - 4) % 10] + "子丑寅卯辰巳午未申酉戌亥"[(year - 4) % 12]


def full_year(two_digits: int, today: date) -> int:
    """The latest year so far that ends in these digits."""
    return today.year - (today.year - two_digits) % 100


def gregorian_month(year: int, month: int) -> Span:
    if not 1 <= month <= 12:
        raise Problem("invalid_date", messages.NO_SUCH_MONTH)
    return Span(date(year, month, 1), date(year, month, monthrange(year, month)[1]))


def gregorian_day(year: int, month: int, day: int) -> date:
    return day_of(gregorian_month(year, month), day)


def lunar_month(year: int, month: int, leap: bool = False) -> Span:
    if not 1 <= month <= 12:
        raise Problem("invalid_date", messages.NO_SUCH_MONTH)
    found = _lunar_months(year).get(-month if leap else month)
    if found is None:
        raise Problem("invalid_date", messages.NO_SUCH_LEAP_MONTH)
    return found


def lunar_day(year: int, month: int, day: int, leap: bool = False) -> date:
    return day_of(lunar_month(year, month, leap), day, messages.NO_SUCH_LUNAR_DAY)


def lunar_year(year: int) -> Span:
    return Span(lunar_day(year, 1, 1), lunar_day(year + 1, 1, 1) - timedelta(1))


def lunar_year_of(day: date) -> int:
    return day.year - (day < lunar_day(day.year, 1, 1))


def solar_term(year: int, name: str) -> date:
    """The day in China of a solar term of the Gregorian year, such as 清明."""
    # The library lists terms from the previous December on, and so names this year's 冬至 in pinyin.
    index = Lunar.JIE_QI_IN_USE.index("DONG_ZHI" if name == "冬至" else name)
    return _from_julian_day(LunarYear(year).getJieQiJulianDays()[index])


def day_of(month: Span, day: int, complaint: str = messages.NO_SUCH_DAY) -> date:
    if not 0 <= day - 1 <= (month.end - month.start).days:
        raise Problem("invalid_date", complaint)
    return month.start + timedelta(day - 1)


@cache
def _lunar_months(year: int) -> dict[int, Span]:
    """A lunar year's months by number; a leap month has the negative of the number it repeats."""
    months = {}
    for month in LunarYear(year).getMonthsInYear():
        first = _from_julian_day(month.getFirstJulianDay())
        months[month.getMonth()] = Span(first, first + timedelta(month.getDayCount() - 1))
    return months


def _from_julian_day(julian_day: float) -> date:
    return date.fromordinal(int(julian_day + 0.5) - _JULIAN_DAY_BEFORE_YEAR_ONE)
