"""Birth-time rectification: which minutes of a window fit a person's dated events. See docs/scoring.md."""

from rectification.scoring.check import check_questions, judge_check
from rectification.scoring.engine import score
from rectification.scoring.evidence import (
    MAX_EVENTS,
    MAX_QUESTIONS,
    Answer,
    Domain,
    Event,
    Evidence,
    Period,
    Question,
    Window,
)
from rectification.scoring.result import Candidate, CheckOutcome, Finding, GateFailure, Result, Rule

__all__ = [
    "MAX_EVENTS",
    "MAX_QUESTIONS",
    "Answer",
    "Candidate",
    "CheckOutcome",
    "Domain",
    "Event",
    "Evidence",
    "Finding",
    "GateFailure",
    "Period",
    "Question",
    "Result",
    "Rule",
    "Window",
    "check_questions",
    "judge_check",
    "score",
]
