"""A birthplace, and whether coordinates that were typed by hand fit their zone."""

from dataclasses import dataclass, replace
from datetime import datetime

from jyotisha.accounts.places import nearby
from jyotisha.language.births import load_zone

# How much further than the nearest town one in the zone may lie, since a border can run between them.
_BORDER_KM = 60
# Further than this from any town is at sea, or nearly as empty.
_INHABITED_KM = 100


@dataclass(frozen=True)
class Site:
    latitude: float
    longitude: float
    zone: str
    labels: dict[str, str]
    by_hand: bool = False


def fits_its_zone(site: Site, shown: datetime) -> bool:
    """Whether the clocks of some town near it agreed with its zone at the naive time `shown`."""
    towns = nearby.nearest(site.latitude, site.longitude)
    zones = {town.region.zone for town, km in towns if km <= towns[0][1] + _BORDER_KM}
    zones |= {"Asia/Shanghai"} if "Asia/Urumqi" in zones else set()
    return load_zone(site.zone).utcoffset(shown) in {load_zone(zone).utcoffset(shown) for zone in zones}


def repairs(site: Site, shown: datetime) -> dict[str, Site]:
    """What may have been meant by a site that does not fit its zone."""
    north, east = site.latitude, site.longitude
    moves = {"longitude": (north, -east), "latitude": (-north, east), "both": (-north, -east), "swapped": (east, north)}
    moved = {name: replace(site, latitude=y, longitude=x) for name, (y, x) in moves.items() if abs(y) < 90}
    likely = {
        name: each
        for name, each in moved.items()
        if nearby.nearest(each.latitude, each.longitude)[0][1] <= _INHABITED_KM and fits_its_zone(each, shown)
    }
    return likely | {"zone": replace(site, zone=nearby.nearest(north, east)[0][0].region.zone)}
