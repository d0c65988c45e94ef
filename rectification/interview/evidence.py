"""Recording what the user tells. Only this module turns words into dates. Callers hold the case's lock."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from billing import ledger
from billing.models import Feature
from jyotisha.language.event_dates import Span, read_event_date
from jyotisha.problems import Problem
from rectification import scoring
from rectification.models import Case, LifeEvent, Scoring
from rectification.scorings import request_scoring
from rectification.vocabulary import DOMAINS, KINDS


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
    if twin := next((other for other in others if _are_the_same(other, event)), None):
        if event.span and twin.span and _contains(twin.span, event.span) and event.span != twin.span:
            twin.span, twin.words, twin.date_words = event.span, event.words, event.date_words
        twin.kind = twin.kind or event.kind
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


def _are_the_same(one: LifeEvent, other: LifeEvent) -> bool:
    if (one.domain, one.about_self) != (other.domain, other.about_self):
        return False
    if not (one.is_scored and other.is_scored and one.span and other.span):
        return (one.words, one.span) == (other.words, other.span)
    kinds_agree = one.kind == other.kind or not (one.kind and other.kind)
    return kinds_agree and (_contains(one.span, other.span) or _contains(other.span, one.span))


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
    case.save()
    return run
