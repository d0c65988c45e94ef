from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Period:
    """A dasha period, which includes its start and not its end.

    `rulers` runs from the main period down to this one: bodies in Vimshottari, signs in Narayana.
    """

    rulers: tuple[int, ...]
    start: datetime
    end: datetime
