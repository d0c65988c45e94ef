"""A zone's rules, from the tzdata package and our own files, and never from the system."""

import struct
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile
from zoneinfo import ZoneInfo

BACKZONE = Path(__file__).with_name("backzone.zip")

# The two sources agree throughout 1970, so the seam cannot fall on a difference.
_LAST_EARLY_YEAR = 1970


class _Unmerged(ZoneInfo):
    """The package gives zones that agree since 1970 one shared past. This one has its own."""

    early: ZoneInfo

    def _rules(self, moment: datetime | None) -> ZoneInfo:
        return self.early if moment and moment.year <= _LAST_EARLY_YEAR else packaged_zone(self.key)

    def utcoffset(self, moment: datetime | None, /) -> timedelta | None:
        return self._rules(moment).utcoffset(moment)

    def dst(self, moment: datetime | None, /) -> timedelta | None:
        return self._rules(moment).dst(moment)

    def tzname(self, moment: datetime | None, /) -> str | None:
        return self._rules(moment).tzname(moment)

    def fromutc(self, moment: datetime, /) -> datetime:
        rules = self._rules(moment)
        return rules.fromutc(moment.replace(tzinfo=rules)).replace(tzinfo=self)


@cache
def zone_keys() -> list[str]:
    return files("tzdata").joinpath("zones").read_text("utf-8").split()


@cache
def named_zone(key: str) -> ZoneInfo:
    with ZipFile(BACKZONE) as backzone:
        if key not in backzone.namelist():
            return packaged_zone(key)
        history = backzone.read(key)
    zone = _Unmerged.from_file(BytesIO(history), key)
    zone.early = ZoneInfo.from_file(BytesIO(history), key)
    return zone


@cache
def packaged_zone(key: str) -> ZoneInfo:
    with files("tzdata").joinpath(f"zoneinfo/{key}").open("rb") as file:
        return ZoneInfo.from_file(file, key)


@cache
def fixed_zone(minutes: int) -> ZoneInfo:
    """A zone that is always this far ahead of UTC, with a key such as UTC+05:30."""
    key = f"UTC{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"
    name = f"{key}\0".encode()
    # RFC 8536: a header, no transitions, and one type of local time.
    tzif = struct.pack(">4s16x6l", b"TZif", 0, 0, 0, 0, 1, len(name)) + struct.pack(">lbb", minutes * 60, 0, 0) + name
    return ZoneInfo.from_file(BytesIO(tzif), key)


def local_mean_time(moment: datetime, longitude: float) -> timedelta | None:
    """The offset of a place's own mean time, if the zone of `moment` had no standard time yet."""
    if moment.tzname() != "LMT":
        return None
    own, day = timedelta(seconds=round(longitude * 240)), timedelta(days=1)
    # Near the date line a zone can be a whole day from its longitude.
    return own + round(((moment.utcoffset() or own) - own) / day) * day
