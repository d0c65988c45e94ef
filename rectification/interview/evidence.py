"""Recording what the user tells. Only this module turns words into dates. Callers hold the case's lock."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from billing import ledger
from billing.models import Feature
from jyotisha.language.event_dates import Span, read_event_date
from jyotisha.language.event_dates.timeline import Timeline
from jyotisha.language.event_replies import overlap
from jyotisha.language.event_stories.dating import milestones_in
from jyotisha.problems import Problem
from rectification import scoring
from rectification.models import Case, LifeEvent, Scoring
from rectification.scoring_jobs import request_scoring
from rectification.vocabulary import DOMAINS, KINDS

# Kinds that are often two names for one event.
_KINDRED = ({"moved", "left_home", "moved_abroad"}, {"first_job", "changed_job"})


@dataclass(frozen=True)
class Told:
    words: str
    date_words: str = ""
    domain: str = ""
    kind: str = ""
    about_self: bool = True

    def __post_init__(self) -> None:
        if self.domain and self.domain not in DOMAINS:
            raise Problem("invalid_domain", f"Use one of: {', '.join(DOMAINS)}.")
        if self.kind and self.kind not in KINDS.get(self.domain, ()):
            raise Problem("invalid_event_kind", f"Leave it out, or use: {', '.join(KINDS.get(self.domain, ()))}.")


def timeline_of(case: Case, listed: Sequence[LifeEvent]) -> Timeline:
    """毕业两年后 counts from a listed graduation only if there is just one."""
    reached = [(name, e.span) for e in listed if e.about_self and e.span for name in milestones_in(e.kind, e.words)]
    counts = Counter(name for name, span in reached)
    milestones = {name: span for name, span in reached if counts[name] == 1}
    return Timeline(case.born, timezone.localdate(), case.anchor, None, milestones)


def read_dates(case: Case, words: str, year: int | None = None) -> Span:
    return read_event_date(words, case.born, timezone.localdate(), case.anchor, year)


def add_event(case: Case, told: Told, year: int | None = None, replacing: LifeEvent | None = None) -> LifeEvent:
    """Dates that cannot be read are left open, to be asked about."""
    event = LifeEvent(pk=replacing.pk if replacing else None, case=case, **vars(told))
    try:
        event.span = read_dates(case, told.date_words, year)
    except Problem as problem:
        event.date_problem = problem.code
    return save_event(case, event)


def save_event(case: Case, event: LifeEvent) -> LifeEvent:
    """Returns the event as stored: one that was told before is sharpened, not repeated."""
    others = list(case.events.exclude(pk=event.pk or 0))
    if twin := merge_into_twin(event, others):
        if event.pk:
            event.delete()
        event = twin
    elif len(others) >= scoring.MAX_EVENTS:
        message = _("A rectification holds up to %(limit)d events. Remove one to add another.")
        raise Problem("too_many_events", message % {"limit": scoring.MAX_EVENTS})
    event.save()
    if event.span:
        case.anchor_start, case.anchor_end = event.start, event.end
    return event


def merge_into_twin(event: LifeEvent, others: Sequence[LifeEvent]) -> LifeEvent | None:
    """The earlier telling of the same event, if there is one, sharpened by this one. Nothing is saved."""
    twin = next((other for other in others if _are_the_same(other, event)), None)
    if twin and event.span and not (twin.span and _contains(event.span, twin.span)):
        known = twin.span or event.span
        twin.span = Span(max(known.start, event.span.start), min(known.end, event.span.end))
        twin.words, twin.date_words = event.words, event.date_words
    if twin:
        twin.kind = twin.kind or event.kind
    return twin


def are_alike(one: LifeEvent, other: LifeEvent) -> bool:
    kinds = {one.kind, other.kind} - {""}
    return one.domain == other.domain and (len(kinds) < 2 or any(kinds <= kindred for kindred in _KINDRED))


def _are_the_same(earlier: LifeEvent, later: LifeEvent) -> bool:
    if earlier.about_self != later.about_self or not are_alike(earlier, later):
        return False
    if (earlier.words, earlier.span, earlier.date_words) == (later.words, later.span, later.date_words):
        return True
    if not (earlier.about_self and earlier.domain):
        return False
    if earlier.span and later.span:
        return overlap(earlier.span, later.span)
    # An event that was told without a date gets it now.
    is_named_again = earlier.words == later.words or (earlier.kind and earlier.kind == later.kind)
    return bool(later.span and is_named_again and not earlier.date_words)


def _contains(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def add_choice(case: Case, question: scoring.Question, picked: str) -> None:
    defaults = {"question": question.model_dump(mode="json"), "picked": picked}
    choice = case.choices.update_or_create(question_id=question.id, defaults=defaults)[0]
    if period := choice.answer.period:
        case.anchor_start, case.anchor_end = period.start, period.end


def scored_part(evidence: scoring.Evidence) -> list[scoring.Event | scoring.Answer]:
    return [*evidence.events, *(answer for answer in evidence.answers if answer.choice not in ("unsure", "skip"))]


def commit(case: Case) -> Scoring:
    """Start the scoring of what was recorded, and charge the case if this is the first of it that counts."""
    run = request_scoring(case)
    if not case.reservation_id and scored_part(run.evidence):
        owner = case.conversation.owner
        case.reservation = ledger.reserve(owner, Feature.RECTIFICATION, case.price, f"case:{case.pk}")
    case.save_progress()
    return run
