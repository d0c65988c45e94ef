"""The sentence that answers. It follows from the stored question and judgement alone, so it can be said again."""

from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum, auto

from consult.answers import names
from consult.answers.topic import Topic
from consult.answers.voice import has, word
from consult.questions.question import Aim, Form, Question
from consult.questions.ways import Kind
from jyotisha.judgement.findings import Finding, Tone
from jyotisha.judgement.matters import Matter
from jyotisha.judgement.results import Judgement, MatterJudgement, PeriodJudgement, Window

# As multiples of a matter's usual activity.
LIVELY, QUIET = 1.5, 1.0
_A_LONG_WAIT = timedelta(days=400)
TONE_POINTS = {Tone.SUPPORTIVE: 1, Tone.MIXED: 0, Tone.DEMANDING: -1}


class Lean(StrEnum):
    """Toward what the person would wish."""

    GOOD = auto()
    MIDDLING = auto()
    POOR = auto()


@dataclass(frozen=True)
class Verdict:
    text: str
    lean: Lean
    stretch: Window | PeriodJudgement | None = None
    """The time that it names, whose findings are its reasons."""
    dates: list[str] = field(default_factory=list)
    """A sentence or two that name further times."""
    names_two: bool = False
    window: Window | None = None
    """The most active part of a longer stretch."""

    @property
    def reasons(self) -> tuple[Finding, ...]:
        return findings_of(self.stretch) if self.stretch else ()

    @property
    def names_one(self) -> bool:
        """Whether "that time" can only mean the stretch."""
        if not self.stretch or self.names_two:
            return False
        return dates_of(self.window or self.stretch) in (self.dates or [self.text])[-1]


def findings_of(stretch: Window | PeriodJudgement) -> tuple[Finding, ...]:
    return stretch.reasons if isinstance(stretch, Window) else stretch.findings


def lean_of(points: float, least_good: float = 1) -> Lean:
    return Lean.GOOD if points >= least_good else Lean.POOR if points <= -least_good else Lean.MIDDLING


def dates_of(stretch: Window | PeriodJudgement | MatterJudgement) -> str:
    return names.span(stretch.start, stretch.end)


def say(topic: Topic, name: str, **values: object) -> str:
    return word(topic.key(name), **topic.words, **values)


def verdict_on(question: Question, topic: Topic, judgement: Judgement) -> Verdict:
    if question.form == Form.CHOICE and len(question.spans) > 1:
        return _between_dates(topic, judgement)
    if question.form == Form.WHEN:
        return _easing(question, topic, judgement) if judgement.periods else _when(question, topic, judgement)
    if question.form == Form.OUTLOOK:
        return _outlook(question, topic, judgement)
    return whether(question, topic, judgement)


def _when(question: Question, topic: Topic, judgement: Judgement) -> Verdict:
    best, *rest = judgement.matters[0].windows
    lean = Lean.POOR if topic.kind == Kind.RISK else Lean.GOOD
    if question.wants_months and not question.spans:
        name, month = ("when_month", names.month(best.peak)) if best.peak else ("when_no_month", "")
        return Verdict(say(topic, name, best=dates_of(best), month=month), lean, best)
    name = "when_past" if question.is_past else "when_weak" if best.activity < QUIET else "when"
    if topic.way.is_urgent and not question.is_past:
        name = "when_soonest" if best.activity >= LIVELY else "when_soon_weak"
    text = say(topic, "when_settled" if topic.is_settled else name, best=dates_of(best))
    if rest:
        then = "second" if not topic.way.is_urgent else "stronger" if rest[0].activity > best.activity else "then"
        text += word(f"verdicts.any.{then}", second=dates_of(rest[0]))
    dates = []
    soonest = min(rest, key=lambda window: window.start, default=best)
    first_named = min(window.start for window in (best, *rest[:1]))
    if not question.is_past and soonest.start < first_named > judgement.matters[0].start + _A_LONG_WAIT:
        dates.append(say(topic, "sooner", sooner=dates_of(soonest)))
    return Verdict(text + word("names.stop"), lean, best, dates, names_two=bool(rest))


def _easing(question: Question, topic: Topic, judgement: Judgement) -> Verdict:
    best, *rest = judgement.periods
    if topic.aim == Aim.HARDEST_YEARS and rest:
        text = say(topic, "hardest_past" if question.is_past else "hardest_ahead", hardest=dates_of(rest[-1]))
        return Verdict(text, Lean.POOR, rest[-1], [say(topic, "easiest", best=dates_of(best))])
    if not topic.wants_soonest_easing(question):
        text = say(topic, "best_past" if question.is_past else "best", best=dates_of(best))
        text += word("verdicts.any.second", second=dates_of(rest[0])) if rest else ""
        hardest = [say(topic, "hardest", hardest=dates_of(rest[-1]))] if len(rest) > 1 else []
        return Verdict(text + word("names.stop"), Lean.GOOD, best, hardest, names_two=bool(rest))
    is_first = all(best.start <= part.start for part in rest)
    name = "eases_slowly" if best.tone != Tone.SUPPORTIVE else "eases_now" if is_first else "eases"
    later = [part for part in rest if part.start > best.end and part.score > best.score]
    dates = [say(topic, "easier_still", best=dates_of(later[0]))] if later else []
    now = min(part.start for part in judgement.periods)
    sooner = [part for part in rest if now < part.start < now + _A_LONG_WAIT < best.start]
    if sooner and sooner[0].tone != Tone.DEMANDING:
        dates = [say(topic, "respite", sooner=dates_of(sooner[0]))]
    return Verdict(say(topic, name, best=dates_of(best)), Lean.GOOD, best, dates)


def _between_dates(topic: Topic, judgement: Judgement) -> Verdict:
    best, other, *_ = judgement.periods
    name = "tie" if judgement.is_tie else "prefer"
    name += "_plainly" * (topic.kind == Kind.EVENT and not topic.aim)
    text = say(topic, name, best=dates_of(best), other=dates_of(other))
    windows = judgement.matters[0].windows
    narrower = [window for window in windows[:1] if dates_of(window) != dates_of(best) and topic.kind == Kind.EVENT]
    dates = [say(topic, "narrower", best=dates_of(window)) for window in narrower]
    window = windows[0] if windows and topic.kind == Kind.EVENT else None
    return Verdict(text, Lean.MIDDLING if judgement.is_tie else Lean.GOOD, best, dates, not dates, window)


def whether(question: Question, topic: Topic, judgement: Judgement) -> Verdict:
    asked, period = judgement.matters[0], judgement.periods[0]
    promise = TONE_POINTS[asked.promise]
    if not question.spans and not topic.way.months and question.form == Form.WHETHER:
        return _in_a_lifetime(topic, asked, period)
    span = dates_of(period)
    window = next((window for window in asked.windows if window.activity >= QUIET), None)
    if question.is_past:
        happened = bool(window and window.activity >= LIVELY)
        text = say(topic, "past_yes" if happened else "past_no", span=span, best=dates_of(window or period))
        return Verdict(text, Lean.MIDDLING, window if happened else period)
    if topic.kind != Kind.EVENT:
        lean = lean_of(2 * TONE_POINTS[period.tone] + promise, 2 - (promise >= 0 <= TONE_POINTS[period.tone]))
        care = [say(topic, "care", best=dates_of(window))] if window and topic.kind == Kind.RISK else []
        return Verdict(say(topic, f"whether.{lean}", span=span), lean, period, care[: lean != Lean.GOOD])
    # A time that "when" would name is never called poor, and one that it would not name is never called good.
    points = promise + TONE_POINTS[(window or period).tone]
    lean = lean_of(max(0, points + (window.activity >= LIVELY)) if window else min(0, points - 1))
    dates = []
    if window and dates_of(window) != span and not topic.way.is_fixed:
        dates.append(say(topic, "within", best=dates_of(window)))
    elif not window and not (topic.way.is_fixed or topic.is_settled):
        dates += _next_window(topic, judgement)
    name = "settled" if topic.is_settled else f"whether.{lean}"
    return Verdict(say(topic, name, span=span), lean, period if topic.way.is_fixed else window or period, dates)


def _beyond(judgement: Judgement) -> list[Window]:
    asked, *others = judgement.matters
    return [window for found in others if found.matter == asked.matter for window in found.windows]


def _next_window(topic: Topic, judgement: Judgement) -> list[str]:
    later = _beyond(judgement)
    if topic.way.is_urgent:
        later = [window for window in later if window.start < judgement.matters[0].end + _A_LONG_WAIT]
    lively = [window for window in later if window.activity >= LIVELY] or later
    return [say(topic, "later", best=dates_of(min(lively, key=lambda window: window.start)))] if lively else []


def _in_a_lifetime(topic: Topic, asked: MatterJudgement, period: PeriodJudgement) -> Verdict:
    lean = lean_of(TONE_POINTS[asked.promise])
    # Without an aim, what exactly was asked is not known, and only a leaning on the whole matter is to the point.
    name = "settled" if topic.is_settled else f"ever.{lean}" if topic.aim else f"in_all.{lean}"
    text = say(topic, name, span=dates_of(period), promise=word(f"{topic.matter}.promise.{asked.promise}"))
    if topic.kind != Kind.EVENT:
        return Verdict(text, lean, None, [say(topic, f"for_now.{period.tone}", span=dates_of(period))])
    best = asked.windows[0]
    name = "likeliest_soonest" if topic.way.is_urgent else "likeliest" if topic.aim else "at_its_best"
    return Verdict(text, lean, best, [say(topic, name, best=dates_of(best))])


def _outlook(question: Question, topic: Topic, judgement: Judgement) -> Verdict:
    asked, period = judgement.matters[0], judgement.periods[0]
    plain, span = Topic.about(topic.matter), dates_of(period)
    if topic.aim == Aim.CHILDHOOD:
        return Verdict(word(f"aims.childhood.{period.tone}"), lean_of(TONE_POINTS[period.tone]), period)
    window = next((window for window in asked.windows if window.activity >= LIVELY), None)
    if question.is_past:
        return _looking_back(plain, period, window)
    text = outlook_sentence(period, is_lively=window is not None)
    if not question.spans and topic.matter != Matter.GENERAL:
        text = word("verdicts.any.and_now", promise=word(f"{topic.matter}.promise.{asked.promise}"), verdict=text)
    text = _beside_the_past(judgement, text) if question.wants_better else text
    dates = []
    if topic.matter == Matter.HEALTH and window and dates_of(window) != span:
        dates.append(say(plain, "care", best=dates_of(window)))
    elif len(period.parts) > 2:
        best, hardest = dates_of(period.parts[0]), dates_of(period.parts[-1])
        dates.append(say(plain, "parts" if plain.kind != Kind.EVENT else "busy_parts", best=best, hardest=hardest))
    elif window and dates_of(window) != span and plain.kind == Kind.EVENT:
        dates.append(say(plain, "liveliest", best=dates_of(window)))
    if plain.kind != Kind.EVENT:
        return Verdict(text, lean_of(TONE_POINTS[period.tone]), period, dates)
    if not window and not topic.way.is_fixed:
        dates += _next_window(plain, judgement)
    elif not question.spans:
        dates += [say(plain, "further", best=dates_of(later)) for later in _beyond(judgement)[:1]]
    return Verdict(text, lean_of(TONE_POINTS[period.tone]), period, dates, window=window)


def _looking_back(plain: Topic, period: PeriodJudgement, window: Window | None) -> Verdict:
    span, window = dates_of(period), window if plain.kind == Kind.EVENT else None
    dates = []
    if len(period.parts) > 2:
        dates.append(say(plain, "parts_past", best=dates_of(period.parts[0]), hardest=dates_of(period.parts[-1])))
    elif window and dates_of(window) != span:
        dates.append(say(plain, "liveliest_past", best=dates_of(window)))
    text = word(f"verdicts.looking_back.{period.tone}", span=span, **plain.words)
    return Verdict(text, lean_of(TONE_POINTS[period.tone]), period, dates, window=window)


def _beside_the_past(judgement: Judgement, outlook: str) -> str:
    period, before = judgement.periods[0], judgement.periods[-1]
    if before.end >= period.start:
        return outlook
    trend = "level" if judgement.is_tie else "up" if period.score > before.score else "down"
    key = f"verdicts.trend.{trend}"
    return word(f"{key}.{period.tone}" if has(f"{key}.{period.tone}") else key, outlook=outlook)


def outlook_sentence(period: PeriodJudgement, *, is_lively: bool) -> str:
    key = f"{period.matter}.outlook.{period.tone}"
    paced = f"{key}.{'lively' if is_lively else 'quiet'}"
    return word(paced if has(paced) else key, span=dates_of(period))
