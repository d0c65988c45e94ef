"""The questions that a conversation can start from. Their names are the values of a button's `topic`."""

from datetime import date, timedelta

from consult.answers.situation import FollowUp
from consult.answers.voice import word
from consult.questions.question import Aim, Form, Question
from jyotisha.judgement.matters import Matter

TODAY, YEAR_AHEAD, MATCH = "today", "year_ahead", "compatibility"
_MOST_ASKED = (Matter.CAREER, Matter.RELATIONSHIP, Matter.WEALTH, TODAY, YEAR_AHEAD, MATCH, Matter.GENERAL)
STARTERS = tuple(dict.fromkeys(map(str, (*_MOST_ASKED, *Matter))))

_ASKED_AS = {
    Matter.PROPERTY: (Form.WHEN, Aim.BUY),
    Matter.RELOCATION: (Form.WHETHER, None),
    Matter.GENERAL: (Form.NATURE, None),
}


def starter_label(name: str) -> str:
    return word(f"talk.label.{name}")


def starter(name: str, today: date) -> FollowUp:
    return FollowUp(word(f"talk.starter.{name}"), _question(name, today))


def _question(name: str, today: date) -> Question:
    if name == MATCH:
        return Question(Form.MATCH, (Matter.RELATIONSHIP,))
    if name == TODAY:
        return Question(Form.OUTLOOK, (Matter.GENERAL,), ((today, today),))
    if name == YEAR_AHEAD:
        return Question(Form.OUTLOOK, (Matter.GENERAL,), ((today, today + timedelta(days=364)),))
    form, aim = _ASKED_AS.get(Matter(name), (Form.OUTLOOK, None))
    return Question(form, (Matter(name),), aim=aim)
