"""What is known of a person beside their birth. Everything is optional."""

from dataclasses import dataclass
from enum import StrEnum


class Gender(StrEnum):
    FEMALE = "female"
    MALE = "male"


class Status(StrEnum):
    SINGLE = "single"
    PARTNERED = "partnered"
    MARRIED = "married"
    SEPARATED = "separated"


class Occupation(StrEnum):
    STUDYING = "studying"
    EMPLOYED = "employed"
    SELF_EMPLOYED = "self_employed"
    SEEKING = "seeking"
    AT_HOME = "at_home"
    RETIRED = "retired"


@dataclass(frozen=True)
class City:
    name: str
    latitude: float
    longitude: float
    zone: str


@dataclass(frozen=True)
class Life:
    gender: Gender | None = None
    status: Status | None = None
    occupation: Occupation | None = None
    has_children: bool | None = None
    city: City | None = None

    def __or__(self, newer: "Life") -> "Life":
        return Life(**vars(self) | {name: value for name, value in vars(newer).items() if value is not None})
