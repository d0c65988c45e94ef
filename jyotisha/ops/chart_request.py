"""The `chart` that several batch commands read."""

from datetime import UTC, date
from typing import Annotated

from django.utils import timezone
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    field_validator,
    model_validator,
)

from jyotisha.astro.conventions import STANDARD, Ayanamsa, Conventions, Node
from jyotisha.astro.ephemeris import require_covered
from jyotisha.astro.instants import julian_day
from jyotisha.judgement.natal import LAST_DATE, Natal
from jyotisha.language.births import load_zone
from jyotisha.ops.batch import Day, Degrees, Instant, plain
from jyotisha.problems import Problem


def _covered(day: date) -> date:
    if not date(1900, 1, 1) <= day <= LAST_DATE:
        raise ValueError(f"the date must be from 1900-01-01 to {LAST_DATE}")
    return day


def _known_zone(name: str) -> str:
    try:
        load_zone(name)
    except Problem as problem:
        raise ValueError(problem.message) from problem
    return name


def _choice(value: object) -> str:
    return "_".join(plain(value).lower().replace("-", " ").split())


class _Choices(BaseModel):
    model_config = ConfigDict(extra="forbid")

    ayanamsa: Annotated[Ayanamsa, BeforeValidator(_choice)] = STANDARD.ayanamsa
    node: Annotated[Node, BeforeValidator(_choice)] = STANDARD.node


def _conventions(given: object) -> Conventions:
    return STANDARD if given is None else Conventions(**dict(_Choices.model_validate(given)))


Chosen = Annotated[
    Conventions, PlainValidator(_conventions), Field(description='such as {"ayanamsa": "raman", "node": "true"}')
]
CoveredDay = Annotated[Day, AfterValidator(_covered)]
Zone = Annotated[str, AfterValidator(_known_zone)]
Latitude = Annotated[Degrees, Field(gt=-90, lt=90)]
Longitude = Annotated[Degrees, Field(ge=-180, le=180)]


class ChartRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    utc: Instant
    lat: Latitude
    lon: Longitude
    zone: Zone = "UTC"
    margin: Annotated[int, BeforeValidator(plain), Field(ge=0, le=720)] = 0
    today: CoveredDay = Field(default_factory=timezone.localdate)
    conventions: Chosen = STANDARD

    @field_validator("utc")
    @classmethod
    def _is_covered(cls, instant: Instant) -> Instant:
        try:
            require_covered([julian_day(instant) - 0.5, julian_day(instant) + 0.5])
        except Problem as problem:
            raise ValueError(problem.message) from problem
        return instant.astimezone(UTC)

    @model_validator(mode="after")
    def _is_born(self) -> "ChartRequest":
        if self.today < self.natal.born:
            raise ValueError("`today` may not be before the birth in `utc`")
        return self

    @property
    def natal(self) -> Natal:
        return Natal.around(self.utc, self.margin, self.lat, self.lon, load_zone(self.zone), self.conventions)
