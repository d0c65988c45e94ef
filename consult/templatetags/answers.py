from dataclasses import replace

from django import template
from django.utils import translation

from consult.answers.verdicts import dates_of
from consult.answers.voice import word
from consult.exchanges import answer_of, question_of
from consult.guide.language import language_of
from consult.models import Message
from consult.questions.question import Form
from consult.retrying import retry_of
from jyotisha.judgement.results import MatterJudgement, Window

_ABOUT_TIMING = (Form.WHEN, Form.WHETHER, Form.OUTLOOK)

register = template.Library()
register.filter("question", question_of)
register.filter("retry", retry_of)


@register.filter
def windows_to_draw(reply: Message) -> tuple[MatterJudgement, ...]:
    """The main matter of a new reading about timing. A follow-up does not draw it again."""
    question, answer = question_of(reply), answer_of(reply)
    if not (reply.is_reading and question and question.form in _ABOUT_TIMING and answer and answer.judgement):
        return ()
    matters = answer.judgement.matters
    return tuple(_with_later_windows(main, matters[1:], reply.text) for main in matters[:1] if main.start != main.end)


def _with_later_windows(main: MatterJudgement, others: tuple[MatterJudgement, ...], text: str) -> MatterJudgement:
    """Stretched to those beyond it that the text names."""
    later = [each for other in others if other.matter == main.matter for each in other.windows if _names(text, each)]
    if not later:
        return main
    windows = sorted((*main.windows[:2], *later), key=lambda window: -window.activity)
    return replace(main, end=max(window.end for window in later), windows=tuple(windows))


def _names(text: str, window: Window) -> bool:
    with translation.override(language_of(text)):
        return dates_of(window) in text


@register.filter
def yoga_meaning(name: str) -> str:
    return word(f"facts.yogas.{name}")
