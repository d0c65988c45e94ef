"""What a typed message in a consultation wants, judged by the local embedding model."""

import re
from enum import StrEnum
from pathlib import Path

from jyotisha.llm.classifier import Classifier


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


_TOPIC_EXAMPLES = ["career", "relationship*", "wealth", "health", "study", "year_ahead"]

CLASSIFIER = Classifier(
    Path(__file__).with_name("intents_examples"),
    {
        "intent": {
            **{intent.value: [f"{intent}*"] for intent in Intent},
            "overview": ["overview"],
            "unlisted": ["unlisted"],
        },
        "subject": {"someone_else": ["someone_else"], "self": [*_TOPIC_EXAMPLES, "overview"]},
        "denial": {"bare": ["past_event_mismatch.bare"], "contradiction": ["past_event_mismatch*"]},
        "compatibility": {"match": ["relationship.compatibility"], "other": ["relationship*", "unlisted"]},
        "distress": {"distress": ["distress"], "other": ["*"]},
    },
)

_SURE_OF_INTENT = 0.4
_SURE_OF_SUBJECT = 0.7
_HINT_OF_DISTRESS = 0.1
_SURE_OF_DISTRESS = 0.7
_CLAUSE_END = re.compile(r"[。！？，；!?,;\n]+|\.\s")
_CLAUSES_AT_EACH_END = 15


def read_intent(text: str) -> Intent | None:
    """None when unsure, when the text asks about something unlisted, and while the model is not ready."""
    label = CLASSIFIER.choose("intent", text, _SURE_OF_INTENT)
    return Intent(label) if label and label in list(Intent) else None


def asks_overview(text: str) -> bool:
    """Whether the text asks for the chart to be read as a whole, which is none of the intents."""
    return CLASSIFIER.choose("intent", text, _SURE_OF_INTENT) == "overview"


def asks_about_someone_else(text: str) -> bool:
    return CLASSIFIER.choose("subject", text, _SURE_OF_SUBJECT) == "someone_else"


def is_bare_denial(text: str) -> bool:
    """Whether a past event mismatch only denies, without telling what did happen."""
    return CLASSIFIER.choose("denial", text, 0.5) == "bare"


def asks_compatibility(text: str) -> bool:
    """Whether a relationship question asks how two people match."""
    return CLASSIFIER.choose("compatibility", text, 0.5) == "match"


def shows_distress(text: str) -> bool:
    """Hopelessness or self-harm. Clauses are also judged alone, so that one is not lost in a long message."""
    clauses = _CLAUSE_END.split(text)
    outer = {*clauses[:_CLAUSES_AT_EACH_END], *clauses[-_CLAUSES_AT_EACH_END:]}
    return _distress(text) >= _HINT_OF_DISTRESS or any(_distress(clause) >= _SURE_OF_DISTRESS for clause in outer)


def _distress(text: str) -> float:
    return CLASSIFIER.judge("distress", text).get("distress", 0)
