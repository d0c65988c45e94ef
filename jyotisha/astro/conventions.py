"""The two choices on which Vedic programs most often differ."""

from dataclasses import dataclass
from enum import StrEnum


class Ayanamsa(StrEnum):
    LAHIRI = "lahiri"
    RAMAN = "raman"
    KP = "kp"
    TRUE_CHITRA = "true_chitra"

    @property
    def label(self) -> str:
        return "KP" if self == Ayanamsa.KP else self.replace("_", " ").title()


class Node(StrEnum):
    MEAN = "mean"
    TRUE = "true"


@dataclass(frozen=True)
class Conventions:
    """It travels with a chart, and belongs in the key of whatever caches a position."""

    ayanamsa: Ayanamsa = Ayanamsa.LAHIRI
    node: Node = Node.MEAN

    def __post_init__(self) -> None:
        object.__setattr__(self, "ayanamsa", Ayanamsa(self.ayanamsa))
        object.__setattr__(self, "node", Node(self.node))


STANDARD = Conventions()
