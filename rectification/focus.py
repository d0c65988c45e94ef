from datetime import date, datetime
from enum import StrEnum

from pydantic import BaseModel

from rectification.scoring import Question


class Asks(StrEnum):
    EVENTS = "events"
    CHOICE = "choice"
    DOMAIN = "domain"
    DATE = "date"
    MONTH = "month"
    CONFIRMATION = "confirmation"
    FAMILY = "family"


class Focus(BaseModel, frozen=True):
    """The one pending question, against which a short reply is understood."""

    id: str
    asks: Asks
    domain: str = ""
    target_kind: str | None = None
    question: Question | None = None
    event_id: int | None = None
    proposed: tuple[date, date] | None = None
    """The dates that a confirmation asks about."""
    wording: str = ""
    """A model's, once validated. Empty for the template."""
    needs_detail: bool = False
    """The user said yes, and has still to say which or when."""
    window: tuple[datetime, datetime] | None = None
    """What the family's answers so far leave of the birth window."""
    clues: tuple[str, ...] = ()
    """The answers that a question to the family offers. With none, it asks to confirm the window."""
