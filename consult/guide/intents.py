"""The twelve intents: a coarser view of what `consult.questions` reads in a message."""

from enum import StrEnum

from consult.questions.meaning import meaning_of
from consult.questions.question import READINGS, Aim, Form
from jyotisha.judgement.matters import Matter


class Intent(StrEnum):
    CAREER = "career"
    RELATIONSHIP = "relationship"
    WEALTH = "wealth"
    HEALTH = "health"
    STUDY = "study"
    YEAR_AHEAD = "year_ahead"
    SMALL_TALK = "small_talk"
    DISAGREES_WITH_READING = "disagrees_with_reading"
    PAST_EVENT_MISMATCH = "past_event_mismatch"
    UNSURE_BIRTH_TIME = "unsure_birth_time"
    WANTS_RECTIFICATION = "wants_rectification"
    DECLINES_RECTIFICATION = "declines_rectification"


_DOUBTS = {
    Aim.DISAGREES: Intent.DISAGREES_WITH_READING,
    Aim.BARE_DENIAL: Intent.PAST_EVENT_MISMATCH,
    Aim.CONTRADICTED: Intent.PAST_EVENT_MISMATCH,
    Aim.UNSURE_TIME: Intent.UNSURE_BIRTH_TIME,
    Aim.WANTS_RECTIFICATION: Intent.WANTS_RECTIFICATION,
    Aim.DECLINES_RECTIFICATION: Intent.DECLINES_RECTIFICATION,
}
_MATTERS = {
    Matter.CAREER: Intent.CAREER,
    Matter.RELATIONSHIP: Intent.RELATIONSHIP,
    Matter.WEALTH: Intent.WEALTH,
    Matter.PROPERTY: Intent.WEALTH,
    Matter.HEALTH: Intent.HEALTH,
    Matter.STUDY: Intent.STUDY,
}


def read_intent(text: str) -> Intent | None:
    """None when unsure, when the text asks about something unlisted, and while the model is not ready."""
    meaning = meaning_of(text)
    if meaning.form == Form.DOUBT:
        return _DOUBTS[meaning.aim] if meaning.aim else None
    if meaning.form == Form.MATCH:
        return Intent.RELATIONSHIP
    if meaning.form in (Form.OTHER, Form.AGREES):
        return None if meaning.aim == Aim.TELLING else Intent.SMALL_TALK
    if meaning.matter == Matter.GENERAL:
        return Intent.YEAR_AHEAD if meaning.form in READINGS and meaning.form != Form.NATURE else None
    return _MATTERS.get(meaning.matter) if meaning.matter else None
