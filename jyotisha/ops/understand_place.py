"""`jyotisha understand place`."""

from django.utils import translation
from pydantic import BaseModel, Field

from jyotisha.accounts.places.addresses import locate
from jyotisha.accounts.places.index import LONGEST_QUERY
from jyotisha.ops.batch import Answer, Batch


class TypedPlace(BaseModel):
    text: str = Field(max_length=LONGEST_QUERY, description="a name or an address, such as 东莞市虎门镇")


def understand_place(given: TypedPlace) -> Answer:
    found = locate(given.text)
    with translation.override("zh-hans" if any("\u3400" <= each <= "\u9fff" for each in given.text) else "en"):
        places = [
            {"name": place.label, "lat": place.latitude, "lon": place.longitude, "zone": place.region.zone}
            for place in found.places
        ]
    return {"places": places, "partial": found.is_partial}


def _describe(answer: Answer) -> str:
    note = ["Only part of that was found. This is the smallest area that is known:"] * answer["partial"]
    lines = [f"{place['name']}  {place['lat']}, {place['lon']}  {place['zone']}" for place in answer["places"]]
    return "\n".join(note + lines) or "No such place was found."


PLACE = Batch(TypedPlace, understand_place, _describe)
