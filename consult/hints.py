"""What a button knows about the message that it sends."""

from dataclasses import dataclass
from datetime import date

from consult.guide.starters import STARTERS, starter
from consult.questions.question import READINGS, Aim, Form, Question

_DOUBTS = {
    "disagrees_with_reading": Aim.DISAGREES,
    "past_event_mismatch": Aim.CONTRADICTED,
    "unsure_birth_time": Aim.UNSURE_TIME,
    "wants_rectification": Aim.WANTS_RECTIFICATION,
    "declines_rectification": Aim.DECLINES_RECTIFICATION,
}
_INTENTS = {
    "small_talk": Question(Form.OTHER, aim=Aim.GREETING),
    **{name: Question(Form.DOUBT, aim=aim) for name, aim in _DOUBTS.items()},
}
INTENTS = (*STARTERS, *_INTENTS)

READING_FORMS = {*READINGS, Form.MATCH}
"""A button for any other form shows no price, and so is never charged."""


@dataclass(frozen=True)
class Hints:
    topic: str = ""
    """One of `STARTERS`."""
    intent: str = ""
    """One of `INTENTS`."""
    partner: int | None = None
    compare_with: int | None = None
    """A birth revision whose chart the answer is to be compared with."""

    def question(self, today: date) -> Question | None:
        name = self.topic or self.intent
        return starter(name, today).question if name in STARTERS else _INTENTS.get(name)
