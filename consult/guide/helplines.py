"""Whom to call in a crisis, by region."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from consult.answers.voice import word


@dataclass(frozen=True)
class Region:
    code: str
    crisis: str
    ambulance: str
    police: str
    abuse: str = ""

    @property
    def name(self) -> str:
        return word(f"talk.region.{self.code}")


REGIONS = {
    region.code: region
    for region in (
        Region("CN", "12356", ambulance="120", police="110", abuse="12338"),
        Region("HK", "2896 0000", ambulance="999", police="999"),
        Region("MO", "2852 5222", ambulance="999", police="999"),
        Region("TW", "1925", ambulance="119", police="110", abuse="113"),
        Region("SG", "1767", ambulance="995", police="999", abuse="1800 777 0000"),
        Region("MY", "03-7627 2929", ambulance="999", police="999", abuse="15999"),
        Region("JP", "0120-279-338", ambulance="119", police="110"),
        Region("KR", "109", ambulance="119", police="112", abuse="1366"),
        Region("IN", "14416", ambulance="112", police="112", abuse="181"),
        Region("AU", "13 11 14", ambulance="000", police="000", abuse="1800 737 732"),
        Region("NZ", "1737", ambulance="111", police="111"),
        Region("GB", "116 123", ambulance="999", police="999", abuse="0808 2000 247"),
        Region("IE", "116 123", ambulance="112", police="112"),
        Region("US", "988", ambulance="911", police="911", abuse="1-800-799-7233"),
        Region("CA", "988", ambulance="911", police="911"),
    )
}


@cache
def _countries() -> dict[str, str]:
    rows = (line.split("\t") for line in (files("tzdata.zoneinfo") / "zone.tab").read_text("utf-8").splitlines())
    return {row[2]: row[0] for row in rows if not row[0].startswith("#")}


def country_of(*zones: str) -> str:
    """That of the first zone which lies in one. Empty if none does."""
    return next((_countries()[zone] for zone in zones if zone in _countries()), "")
