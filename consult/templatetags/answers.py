from django import template

from consult.answers.voice import word
from consult.exchanges import answer_of, question_of
from consult.models import Message
from consult.questions.question import Form
from consult.retrying import retry_of
from jyotisha.judgement.results import MatterJudgement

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
    return tuple(main for main in answer.judgement.matters[:1] if main.start != main.end)


@register.filter
def yoga_meaning(name: str) -> str:
    return word(f"facts.yogas.{name}")
