"""All that a model is shown of a case. Stored results stay whole; only their conclusions pass through here."""

import json
from collections.abc import Iterator
from typing import Any

from django.utils import timezone
from django.utils.text import Truncator

from consult.models import Message
from rectification.interview import wording
from rectification.models import Case
from rectification.scoring import MAX_QUESTIONS, Answer, Candidate, Result

BRIEF_BYTES = 6000
RECENT_MESSAGES = 6


def pending_question(case: Case) -> dict[str, Any] | None:
    if not (focus := case.focus):
        return None
    shown = {"id": focus.id, "asks": focus.asks, "text": wording.question(case, focus).replace("**", "")}
    periods = focus.question.periods if focus.question else ()
    return {**shown, "periods": [f"{p.start:%Y-%m}/{p.end:%Y-%m}" for p in periods]} if periods else shown


def _candidate(case: Case, candidate: Candidate) -> dict[str, Any]:
    return {
        "time": wording.name_time(case.profile.current, candidate.time),
        "score": candidate.score,
        "status": candidate.status,
        "range": wording.name_range(case, (candidate.start, candidate.end)),
    }


def conclusions(case: Case, result: Result, candidates: int) -> dict[str, Any]:
    """What comparing and offering return."""
    return {
        "range": wording.name_range(case, result.range),
        "time": wording.name_time(case.profile.current, result.time),
        "fit_percent": result.fit,
        "chance_fit_percent": result.chance_fit,
        "support": result.support,
        "adoptable": result.adoptable,
        "why_not": list(result.gate_failures),
        "candidates": [_candidate(case, candidate) for candidate in result.candidates[:candidates]],
        "verification": [
            f"{finding.domain} {f'event {finding.id}' if finding.source == 'event' else 'answer'}: {finding.verdict}"
            for finding in result.verification
            if finding.scored
        ],
    }


def brief(case: Case, result: Result | None, before: Message) -> str:
    """The fullest account of the case that fits the budget."""
    versions = (json.dumps(v, ensure_ascii=False, separators=(",", ":")) for v in _briefs(case, result, before))
    return next(text for text in versions if len(text.encode()) <= BRIEF_BYTES)


def _briefs(case: Case, result: Result | None, before: Message) -> Iterator[dict[str, Any]]:
    """Ever shorter. Candidate detail goes first; the evidence and the recent turns are only ever abridged."""
    events = list(case.events.all())
    answers = [_answer_line(choice.answer) for choice in case.choices.filter(is_check=False)]
    recent = list(case.messages.filter(pk__lt=before.pk).exclude(text="").reverse()[:RECENT_MESSAGES])
    candidates = [_candidate(case, candidate) for candidate in result.candidates] if result else []
    fixed = {
        "today": str(timezone.localdate()),
        "questions_asked": f"{case.questions_asked} of at most {MAX_QUESTIONS}",
        "pending_question": pending_question(case),
        "range": wording.name_range(case, result.range) if result else None,
    }

    def version(shown: list[dict[str, Any]], words: int, turn_length: int, last_events: int = 60) -> dict[str, Any]:
        told = (
            f"{e.pk} {e.domain or '?'} {e.start or '?'}/{e.end or '?'} {e.words[:words]}".strip()
            + ("" if e.about_self else " (not scored)")
            for e in events[-last_events:]
        )
        turns = (f"{message.role}: {Truncator(message.text).chars(turn_length)}" for message in reversed(recent))
        evidence = {"event_count": len(events), "events": list(told), "answers": answers}
        return {**fixed, "candidates": shown, "evidence": evidence, "recent_turns": list(turns)}

    outlines = [{"time": each["time"], "score": each["score"]} for each in candidates]
    for shown in (candidates, outlines, outlines[:3], []):
        yield version(shown, words=30, turn_length=140)
    yield version([], words=8, turn_length=80)
    yield version([], words=0, turn_length=40, last_events=30)


def _answer_line(answer: Answer) -> str:
    picked = f"{answer.period.start:%Y-%m}/{answer.period.end:%Y-%m}" if answer.period else answer.choice
    return f"{answer.question.domain}: {picked}"
