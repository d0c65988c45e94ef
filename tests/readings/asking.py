from datetime import date, timedelta
from itertools import product

from consult.answers.answering import answer
from consult.answers.situation import Exchange, Person, Situation
from consult.answers.topic import Topic
from consult.questions.question import READINGS, Aim, Form, Question
from jyotisha.judgement.life import Life
from jyotisha.judgement.matters import Matter

TODAY = date(2026, 12, 25)


def year(number):
    return date(number, 1, 1), date(number, 12, 31)


SPANS = [
    (),
    (year(2027),),
    ((date(2027, 3, 1), date(2027, 3, 31)),),
    (),
    (year(2021),),
    ((date(2028, 1, 1), date(2032, 12, 31)),),
    ((TODAY, TODAY + timedelta(days=364)),),
]
OPTIONS = [(None, None), (None, Aim.JOB_CHANGE), (Aim.FURTHER_STUDY, Aim.PUBLIC_POST), (Aim.BUSINESS, None), ()]


class Talk:
    def __init__(self, natal, life=None, **situation):
        self.person, self.earlier, self._situation = Person(natal, life or Life(), "Mei"), [], situation

    def ask(self, question, today=TODAY):
        reply = answer(question, Situation(self.person, today, tuple(self.earlier), **self._situation))
        self.earlier.append(Exchange(question, reply.judgement, reply.text, reply.is_reading))
        return reply


def every_question(turn=0):
    """Each form with each aim and each matter. `turn` moves the dates and options that they are paired with."""
    aimed = [(topic.matter, aim) for aim in Aim if (topic := Topic.aiming_at(aim))]
    subjects = [*aimed, *((matter, None) for matter in Matter), (Matter.WEALTH, Aim.REMEDY)]
    for number, ((matter, aim), form) in enumerate(product(subjects, READINGS), turn):
        spans, aims = SPANS[number % len(SPANS)], ()
        if form == Form.CHOICE:
            aims = OPTIONS[number % len(OPTIONS)]
            spans = () if aims else (year(2027), year(2029))
        options = ("A", "B") if aims else ()
        yield Question(form, (matter,), spans, aim=aim, options=options, option_aims=aims, is_past=number % 23 == 0)
