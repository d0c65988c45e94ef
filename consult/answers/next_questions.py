"""The buttons under a reading: what a person would ask next."""

from dataclasses import replace

from consult.answers.situation import FollowUp, Situation
from consult.answers.topic import Topic
from consult.answers.voice import has, word
from consult.questions.question import Aim, Form, Question
from consult.questions.ways import Kind
from jyotisha.judgement.life import Status
from jyotisha.judgement.matters import FACTORS, Matter

_NEXT: dict[Matter, list[tuple[Form, Aim | None]]] = {
    Matter.CAREER: [(Form.NATURE, Aim.FIELD), (Form.WHEN, Aim.PROMOTION), (Form.WHEN, Aim.INCOME)],
    Matter.WEALTH: [(Form.NATURE, None), (Form.WHEN, Aim.INCOME), (Form.WHEN, Aim.BUY)],
    Matter.PROPERTY: [(Form.WHEN, Aim.BUY), (Form.WHEN, Aim.INCOME), (Form.NATURE, None)],
    Matter.RELATIONSHIP: [(Form.NATURE, Aim.PARTNER), (Form.NATURE, Aim.LOVE_STYLE), (Form.WHEN, Aim.MARRY)],
    Matter.CHILDREN: [(Form.NATURE, None), (Form.OUTLOOK, None)],
    Matter.STUDY: [(Form.NATURE, Aim.SUBJECT), (Form.WHEN, Aim.EXAM), (Form.NATURE, Aim.FIELD)],
    Matter.RELOCATION: [(Form.NATURE, None), (Form.WHEN, Aim.ABROAD)],
    Matter.HEALTH: [(Form.ADVICE, None), (Form.NATURE, None)],
    Matter.PARENTS: [(Form.ADVICE, None), (Form.OUTLOOK, None)],
    Matter.GENERAL: [(Form.NATURE, Aim.TALENT), (Form.WHEN, None), (Form.NATURE, Aim.FIELD)],
}


def next_questions(question: Question, topic: Topic, situation: Situation, *, has_month: bool) -> tuple[FollowUp, ...]:
    buttons = [FollowUp(word("follow_ups.button.why"), Question(Form.WHY))]
    if has_month and question.form == Form.WHEN and topic.kind == Kind.EVENT and not question.wants_months:
        buttons.append(FollowUp(word("follow_ups.button.months"), replace(question, wants_months=True)))
    asked = {(each.form, each.matters[:1], each.aim) for each in (question, *(e.question for e in situation.earlier))}
    age = situation.person.natal.age(situation.today)
    for form, aim in _NEXT[topic.matter]:
        matter = (Topic.aiming_at(aim) or topic).matter
        is_moot = aim == Aim.MARRY and situation.person.life.status == Status.MARRIED
        is_of_age = form != Form.WHEN or FACTORS[matter].ages[0] <= age < FACTORS[matter].ages[1]
        key = f"follow_ups.button.{form}.{aim or matter}"
        if (form, (matter,), aim) not in asked and is_of_age and not is_moot and has(key):
            buttons.append(FollowUp(word(key), Question(form, (matter,), aim=aim)))
    return tuple(buttons[:3])
