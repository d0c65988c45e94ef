"""A present city, in the form in which a profile stores it."""

from typing import Any

from jyotisha.accounts.places import index
from jyotisha.judgement.life import City

# About 20 km. A city's name and its central district's are one place to live.
_SAME_CITY_DEGREES = 0.2


def is_same_city(one: City | index.Place, other: City) -> bool:
    return max(abs(one.latitude - other.latitude), abs(one.longitude - other.longitude)) <= _SAME_CITY_DEGREES


def place_of(city: City) -> index.Place | None:
    return next((place for place in index.search(city.name) if is_same_city(place, city)), None)


def stored(place: index.Place) -> dict[str, Any]:
    return {
        "names": {"en": place.english, "zh-hans": place.chinese},
        "latitude": place.latitude,
        "longitude": place.longitude,
        "zone": place.region.zone,
    }
