"""What the way of asking adds to a subject: a decision, a fear, a hope for better, a complaint."""

from dataclasses import replace

from consult.questions.question import Aim, Form, Question
from consult.questions.ways import COMPARED, OF_STEPS, WAYS
from consult.questions.words import Message, has, is_put
from jyotisha.judgement.matters import Matter

_OF_OUTCOMES = (*OF_STEPS, Matter.WEALTH, Matter.RELATIONSHIP)


def with_its_turn(question: Question, message: Message) -> Question:
    is_bare = question.aim in COMPARED and not question.term
    if is_bare and question.form in (Form.WHETHER, Form.CHOICE) and is_put("better", message.point):
        return replace(question, wants_better=not question.options)
    # A boss who is mentioned is not the subject of 接不接, and a yes to "will I regret it" would mean no.
    is_decision = is_put("takes_on", message.point) and question.aim == Aim.WORKPLACE
    if question.form == Form.WHETHER and (is_decision or is_put("regret", message.point)) and not question.is_past:
        return replace(question, aim=Aim.STEP) if question.matters[0] in OF_STEPS else question
    is_open = question.form == Form.WHETHER and not (question.aim or question.is_past)
    if is_open and question.matters[0] in OF_STEPS and is_put("step", message.point):
        return replace(question, aim=Aim.STEP)
    if is_open and question.matters == (Matter.RELATIONSHIP,) and is_put("ought", message.point):
        return replace(question, aim=Aim.COUPLES_CHOICE)
    # A yes to 会不会很累 would be read as the opposite of what it means.
    if is_open and is_put("fears", message.point):
        return replace(question, form=Form.OUTLOOK)
    if is_open and _is_about_one_thing(question, message):
        return replace(question, aim=Aim.UNLISTED)
    return question


def _is_about_one_thing(question: Question, message: Message) -> bool:
    """Rather than a matter through a life, whose promise would say nothing about next month's refund."""
    is_whole = is_put("broad", message.point) or has("elliptic", message.text) or has("refers_back", message.text)
    return question.matters[0] in _OF_OUTCOMES and not (is_whole or question.spans or question.term)


def with_its_cause(question: Question, message: Message) -> Question:
    """为什么领导不喜欢我 is answered with what hinders, and not with a portrait of one's career."""
    way = WAYS.get(question.aim) if question.aim else None
    has_own_answer = way and (way.is_portrait or way.is_trait or way.form) and question.aim != Aim.CONSTITUTION
    is_open = question.form in (Form.NATURE, Form.OUTLOOK) and not (question.spans or question.is_past)
    if not is_open or question.matters[0] == Matter.GENERAL or has_own_answer:
        return question
    is_trouble = bool(way) and is_put("wonders_why", message.point)
    return replace(question, wants_cause=is_trouble or is_put("complaint", message.text))
