"""The free questions that come first when the window is wide: what the family remembers. Callers hold the lock."""

import re
from collections.abc import Sequence
from datetime import timedelta

from django.utils.translation import gettext as _

from jyotisha.accounts.intake.windows import Window
from jyotisha.accounts.revisions import narrow_reported_window
from jyotisha.language.event_clauses import mentions_date
from jyotisha.language.event_replies import only_hesitates
from rectification.family_clues import CLUES, LIGHT, MEALS, NARROWEST, clues_in, narrowed
from rectification.focus import Asks, Focus
from rectification.interview import questions, wording
from rectification.interview.replies import ShortAnswer
from rectification.models import Case

WIDE = timedelta(hours=2)
CONFIRM = "window"
_STEPS = (LIGHT, MEALS, CONFIRM)
_SHORT_ANSWERS = {
    ShortAnswer.DONT_REMEMBER: r"不(太|大)?(知道|清楚|[记記]得|[确確]定)|[记記]不[清得]|[没沒]印象|忘了"
    r"|n't (know|remember)|no idea",
    ShortAnswer.SKIP: r"^(跳[过過]|skip)",
    ShortAnswer.NO: r"^(不[是对對要用了]|no\b)",
    ShortAnswer.YES: r"^(是的?|[对對]的?|好的?|可以|行|嗯+|[确確][认認定]|yes|ok|okay)[吧啊\W]*$",
}


def first_question(case: Case) -> Focus | None:
    return _next_question(case, Window(*wording.whole_window(case)), _STEPS)


def _next_question(case: Case, window: Window, steps: Sequence[str]) -> Focus | None:
    for step in steps:
        clues = _worth_offering(case, window, step)
        if clues or (step == CONFIRM and window != wording.whole_window(case)):
            return Focus(id=f"{Asks.FAMILY}-{step}", asks=Asks.FAMILY, window=tuple(window), clues=clues)
    return None


def _worth_offering(case: Case, window: Window, topic: str) -> tuple[str, ...]:
    """The answers that are possible inside the window, provided that one of them would narrow it."""
    width, birth = window.end - window.start, case.profile.current
    if width <= WIDE:
        return ()
    left = {
        name: part for name, clue in CLUES.items() if clue.topic == topic and (part := narrowed(window, clue, birth))
    }
    return tuple(left) if any(part.end - part.start <= width - NARROWEST for part in left.values()) else ()


def answers_in(focus: Focus, text: str) -> list[str]:
    """What a typed reply amounts to, as the values of buttons. Empty if it is about something else."""
    if mentions_date(text) or only_hesitates(text):
        return []
    short = [answer for answer, words in _SHORT_ANSWERS.items() if re.search(words, text.strip().lower())]
    means_something = [answer for answer in short if not focus.clues or answer not in (ShortAnswer.YES, ShortAnswer.NO)]
    return clues_in(text) or [*means_something[:1]]


def take(case: Case, focus: Focus, answers: Sequence[str]) -> str:
    """Move on by these answers, and return the reply. A yes changes the profile, which must be locked."""
    whole = Window(*wording.whole_window(case))
    window = Window(*focus.window) if focus.window else whole
    if window.start < whole.start or window.end > whole.end:
        return _ask(case, first_question(case), _("Your birth details have changed, so we start from those."))
    if not focus.clues and ShortAnswer.YES in answers:
        return _confirm(case, window)
    clues = [CLUES[answer] for answer in answers if answer in CLUES]
    for clue in clues:
        if not (part := narrowed(window, clue, case.profile.current)):
            outside = _("That falls outside %(window)s. If your family is sure, correct your birth details first.")
            return _ask(case, focus, outside % {"window": wording.name_range(case, window)})
        window = part
    done = {focus.id.partition("-")[2], *(clue.topic for clue in clues)} - ({CONFIRM} if clues else set())
    later = _STEPS[max(map(_STEPS.index, done)) + 1 :]
    following = _next_question(case, window, later)
    return _ask(case, following, "" if following else _("Then we'll go by the events of your life."))


def _confirm(case: Case, window: Window) -> str:
    case.margin = 0
    case.save(update_fields=["margin"])
    case.narrowing = narrow_reported_window(case.profile, *window)
    case.save(update_fields=["narrowing"])
    done = _(
        "Your birth window is now %(window)s, and readings will use it. "
        "You can stop here and pay nothing, or go on to compare it with the events of your life."
    )
    return _ask(case, None, done % {"window": wording.name_range(case, window)})


def _ask(case: Case, focus: Focus | None, preface: str) -> str:
    focus = focus or questions.FIRST
    questions.ask(case, focus)
    return f"{preface}\n\n{wording.question(case, focus)}".strip()
