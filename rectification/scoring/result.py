"""What a scoring gives. Every instant is in UTC."""

from enum import StrEnum
from typing import Literal

from pydantic import AwareDatetime

from jyotisha.judgement.activity import Rule
from rectification.scoring.evidence import Domain, Frozen, Question

Support = Literal["strong", "tentative", "none"]
Verdict = Literal["supports", "neutral", "against"]
CheckOutcome = Literal["agrees", "disagrees", "inconclusive"]


class GateFailure(StrEnum):
    TOO_FEW_EVENTS = "too_few_events"
    TOO_FEW_DOMAINS = "too_few_domains"
    RANGE_NOT_NARROWER = "range_not_narrower"
    SINGLE_EVENT_DECIDES = "single_event_decides"


class Candidate(Frozen):
    """The minutes from `start` to `end`, with the chart features of `time`, which halves their support."""

    time: AwareDatetime
    score: int  # percent of all support
    status: Literal["leading", "contending", "unlikely"]
    start: AwareDatetime
    end: AwareDatetime
    ascendants: dict[str, int]  # "D1", "D9"… to a sign, 0 being Aries
    moon_nakshatra: int  # 0 is Ashwini


class Finding(Frozen):
    """How one event or answer sits with the result's `time`."""

    source: Literal["event", "answer"]
    id: str  # the event's or the question's
    domain: Domain
    scored: bool  # false for a repeat, "unsure" and "skip"
    verdict: Verdict
    lords: tuple[str, ...]  # Vimshottari's three, such as "Venus", in the middle of the dates; empty without dates
    rules: tuple[Rule, ...]


class Result(Frozen):
    rules_version: str
    range: tuple[AwareDatetime, AwareDatetime]
    time: AwareDatetime
    fit: int
    chance_fit: int
    support: Support
    adoptable: bool
    gate_failures: tuple[GateFailure, ...]
    candidates: tuple[Candidate, ...]
    support_by_minute: tuple[float, ...]  # one share for each minute of the window; they sum to 1
    verification: tuple[Finding, ...]
    next_question: Question | None
    settled: bool
