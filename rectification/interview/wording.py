"""The server's own sentences in a case. Times and percentages reach the user only through these and the cards."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from consult.markdown import escape_markdown
from jyotisha.accounts.intake.wording import short_date
from jyotisha.accounts.models import BirthRevision
from jyotisha.language.claims import ChartFacts
from jyotisha.language.event_clauses import mentions_date
from jyotisha.language.guard import Facts, admits
from jyotisha.language.sentences import is_question, split_sentences
from jyotisha.problems import Problem
from rectification.family_clues import CLUES, LIGHT
from rectification.focus import Asks, Focus
from rectification.interview.replies import event_asked_about
from rectification.models import Case, LifeEvent
from rectification.scoring import Question
from rectification.scoring_jobs import window_of
from rectification.vocabulary import DOMAINS, OTHER_ANSWERS, name_dates

Range = tuple[datetime, datetime]

MAX_WORDING_LENGTH = 160
NO_FACTS = Facts(chart=ChartFacts())

_CHOICE_QUESTIONS = {
    "education": gettext_lazy("Did you start or finish a course of study in one of these periods?"),
    "relocation": gettext_lazy("Did you move home in one of these periods?"),
    "relationship": gettext_lazy("Did you begin or end a serious relationship, or marry, in one of these periods?"),
    "career": gettext_lazy("Did you start, change or leave a job, or get promoted, in one of these periods?"),
    "finance": gettext_lazy("Did you gain, lose or borrow a large sum in one of these periods?"),
    "health": gettext_lazy("Did you have a serious illness, an operation or an accident in one of these periods?"),
    "children": gettext_lazy("Were you expecting a child, or was one born to you, in one of these periods?"),
}
_DATE_PROBLEMS = {
    "needs_year": gettext_lazy("The year is missing."),
    "ambiguous_date": gettext_lazy("That date can be read in more than one way."),
    "invalid_date": gettext_lazy("There is no such date."),
    "before_birth": gettext_lazy("That date is before you were born."),
    "in_future": gettext_lazy("That date is still to come."),
}


def name_time(birth: BirthRevision, instant: datetime) -> str:
    """With its date, if that is not the reported one."""
    day, reported = (each.astimezone(birth.tzinfo).date() for each in (instant, birth.reported_instant))
    return birth.clock(instant) if day == reported else f"{short_date(day)} {birth.clock(instant)}"


def name_range(case: Case, minutes: Range) -> str:
    return name_span(case.profile.current, minutes)


def name_span(birth: BirthRevision, minutes: Range) -> str:
    first, last = minutes
    is_one_day = first.astimezone(birth.tzinfo).date() == last.astimezone(birth.tzinfo).date()
    return f"{name_time(birth, first)}–{birth.clock(last) if is_one_day else name_time(birth, last)}"


def whole_window(case: Case) -> Range:
    window = window_of(case.profile.current, case.margin)
    return window.start, window.end


def introduction(case: Case) -> str:
    if case.focus and case.focus.asks == Asks.FAMILY:
        return _(
            "%(window)s is a wide window, and what your family remembers narrows it more surely than any chart can. "
            "So we start with that, free of charge. Ask them if you can."
        ) % {"window": name_range(case, whole_window(case))}
    return _(
        "We'll compare every minute of %(window)s with things that really happened to you. "
        "You can skip any question, and stop whenever you like."
    ) % {"window": name_range(case, whole_window(case))}


def range_sentence(case: Case, before: Range, after: Range) -> str:
    ranges = {"before": name_range(case, before), "after": name_range(case, after)}
    if before == after:
        return _("The range is still %(after)s.") % ranges
    return _("The range changed from %(before)s to %(after)s.") % ranges


def recap(events: Sequence[LifeEvent]) -> str:
    told = [_quoted(e) if mentions_date(e.words) else f"{e.dates} {_quoted(e)}".strip() for e in events]
    return noted(told) if told else ""


def noted(items: Sequence[str]) -> str:
    return _("Noted: %(events)s.") % {"events": pgettext("list separator", "; ").join(items)}


def date_problem(code: str) -> str:
    return str(_DATE_PROBLEMS.get(code, ""))


def choice_question(domain: str) -> str:
    return str(_CHOICE_QUESTIONS[domain])


def picked_label(question: Question, picked: str) -> str:
    label = dict(options(question)).get(picked)
    if not label:
        raise Problem("invalid_choice", _("That is not one of the answers."))
    return label


def options(question: Question) -> list[tuple[str, str]]:
    periods = [(str(index), name_dates(period.start, period.end)) for index, period in enumerate(question.periods)]
    return [*periods, *((value, str(label)) for value, label in OTHER_ANSWERS.items())]


def is_valid_wording(wording: str) -> bool:
    """One plain question with no number in it: dates and periods are the server's to state."""
    return (
        0 < len(wording) <= MAX_WORDING_LENGTH
        and len(split_sentences(wording)) == 1
        and is_question(wording)
        and not any(character.isdigit() for character in wording)
        and not mentions_date(wording)
        and admits(wording, NO_FACTS)
    )


def pending_step(case: Case) -> str:
    """What the case waits for, in words. Empty when that is a decision about the result card."""
    if case.status == Case.Status.OPEN:
        return question(case, case.focus) if case.focus else ""
    if check := case.pending_check:
        return f"**{choice_question(check.question['domain'])}**"
    return _check_report([check.outcome for check in case.choices.filter(is_check=True)])


def question(case: Case, focus: Focus) -> str:
    if focus.asks == Asks.FAMILY:
        return _family_question(case, focus)
    if focus.wording and not focus.proposed:
        return f"**{escape_markdown(focus.wording)}**"
    if event := event_asked_about(case, focus):
        cause = date_problem(event.date_problem) if focus.asks == Asks.DATE else ""
        return f"{cause} **{_question_about(event, focus)}**".strip()
    if focus.asks == Asks.CHOICE:
        return "**{}**".format(
            _("Which of these periods was it?") if focus.needs_detail else choice_question(focus.domain)
        )
    if focus.domain:
        return "**{}**".format(
            _("What has happened in this area, and when: %(area)s?") % {"area": DOMAINS[focus.domain]}
        )
    if focus.needs_detail or case.questions_asked > 1:
        return "**{}**".format(_("What else stands out, and when did it happen?"))
    return "**{}** {}".format(
        _("Which turning points do you remember clearly, and when were they?"),
        _("Study, moves, relationships, work, money, health and children all count. You can tell several at once."),
    )


def _family_question(case: Case, focus: Focus) -> str:
    if focus.window and not focus.clues:
        return _(
            "From that day's sunrise and sunset at your birthplace, with a generous margin, that means %(window)s. "
            "**Shall I make that your birth window?**"
        ) % {"window": name_range(case, focus.window)}
    if CLUES[focus.clues[0]].topic == LIGHT:
        return "**{}**".format(_("Was it light or dark outside when you were born?"))
    return "**{}**".format(_("Was it before or after a meal?"))


def _question_about(event: LifeEvent, focus: Focus) -> str:
    parts = {"event": _quoted(event), "dates": name_dates(*focus.proposed) if focus.proposed else ""}
    if focus.asks == Asks.DOMAIN:
        return _("Which part of life was “%(event)s”?") % parts
    if focus.asks == Asks.MONTH:
        return _("In which month was “%(event)s”?") % parts
    if focus.asks == Asks.CONFIRMATION:
        return _("Was “%(event)s” in %(dates)s?") % parts
    return _("In which year, and if you can, which month, was “%(event)s”?") % parts


def _quoted(event: LifeEvent) -> str:
    return escape_markdown(Truncator(event.words).chars(60))


def announcement(adoption: BirthRevision) -> str:
    times = {"time": name_time(adoption, adoption.instant)}
    if adoption.support == "strong":
        said = _("Your birth time is now %(time)s, with strong support, and its range is your birth window.") % times
    else:
        said = _("Your chart now uses %(time)s. That is tentative, so your birth window stays as reported.") % times
    if times["time"] == adoption.clock(adoption.instant):
        return said
    return "{}\n\n{}".format(said, _("**This is another date than the one you reported.**"))


def offer_to_pause() -> str:
    return _(
        "That is a question about your chart, so I have not scored it, and it cost nothing. "
        "We can pause here and ask it, and everything you have told me stays."
    )


def check_preface() -> str:
    return _("Let's check it against something that played no part in the scoring.")


def _check_report(outcomes: Sequence[str]) -> str:
    if not outcomes:
        return _("Nothing is left to check it with. Would you like to keep this time?")
    counts = {outcome: outcomes.count(outcome) for outcome in ("agrees", "disagrees", "inconclusive")}
    return (
        _(
            "The check: %(agrees)d agreeing with the new time, %(disagrees)d against it, %(inconclusive)d undecided. "
            "So few answers prove little either way. Would you like to keep this time?"
        )
        % counts
    )
