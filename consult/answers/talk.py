"""Replies that need no chart: greetings, comfort, doubts, and asking what was meant. All are free."""

from dataclasses import replace

from django.urls import reverse

from consult.answers.situation import Answer, FollowUp, Situation
from consult.answers.voice import Voice, has, paragraphs, word
from consult.guide.care import care
from consult.guide.starters import TODAY, YEAR_AHEAD, starter
from consult.menus import Menu
from consult.questions.question import Aim, Form, Question
from jyotisha.judgement.matters import Matter

_OFFERS = {
    Aim.CONTRADICTED: "past_mismatch",
    Aim.UNSURE_TIME: "unsure_time",
    Aim.WANTS_RECTIFICATION: "requested",
}
_USUAL_QUESTIONS = (YEAR_AHEAD, Matter.CAREER, Matter.RELATIONSHIP, Matter.WEALTH, Matter.GENERAL, TODAY)
_MOST_BUTTONS = 3
_EXCHANGES_OF_CARE = 3


def reply(question: Question, situation: Situation) -> Answer:
    voice = Voice.of(situation)
    if question.form == Form.CRISIS:
        person = situation.person
        return Answer(care(question.aim, person.life, str(person.natal.zone), voice))
    if question.birth:
        return Answer(paragraphs([voice.say("talk.typed_birth")]))
    if question.form == Form.DOUBT:
        return _meet_doubt(question, situation, voice)
    if question.about_another and question.form not in (None, Form.FEELING, Form.AGREES, Form.OTHER):
        return _about_another(question, situation, voice)
    if any(each.question.form == Form.CRISIS for each in situation.earlier[-_EXCHANGES_OF_CARE:]):
        return Answer(paragraphs([voice.say("talk.after_crisis.opening"), voice.say("talk.after_crisis.step")]))
    if question.form == Form.FEELING:
        return _comfort(question, situation, voice)
    if question.form == Form.AGREES:
        text = paragraphs([voice.say("talk.agrees.opening"), voice.say("talk.agrees.next")])
        return Answer(text, follow_ups=_unasked(situation))
    if question.form == Form.OTHER:
        return _chat(question, situation, voice)
    return _ask_what_was_meant(question, situation, voice)


def _named_matters(question: Question) -> list[Matter]:
    return [matter for matter in question.matters if matter != Matter.GENERAL]


def _unasked(situation: Situation, *first: str) -> tuple[FollowUp, ...]:
    """Questions about what the conversation has not yet read, those named `first` ahead of the rest."""
    read = [each.question for each in situation.earlier if each.was_reading]
    covered = {matter for question in read for matter in _named_matters(question)}
    names = dict.fromkeys([*first, *(name for name in _USUAL_QUESTIONS if name not in covered)])
    buttons = (starter(name, situation.today) for name in names)
    return tuple(button for button in buttons if button.question not in read)[:_MOST_BUTTONS]


def _ask_what_was_meant(question: Question, situation: Situation, voice: Voice) -> Answer:
    if not (matters := _named_matters(question)):
        text = paragraphs([voice.say("talk.unsure.opening"), voice.say("talk.unsure.next")])
        return Answer(text, menu=Menu.MEANINGS)
    subject = word(f"talk.subject.{matters[0]}")
    buttons = tuple(
        FollowUp(word(f"talk.button.{form}", subject=subject), Question(form, (matters[0],)))
        for form in (Form.OUTLOOK, Form.WHEN, Form.ADVICE)
    )
    return Answer(paragraphs([voice.say("talk.unsure.about", subject=subject)]), follow_ups=buttons)


def _comfort(question: Question, situation: Situation, voice: Voice) -> Answer:
    key = f"talk.feeling.{question.aim}" if has(f"talk.feeling.{question.aim}.opening") else "talk.feeling.sad"
    opening, step = voice.say(f"{key}.opening"), voice.say(f"{key}.step")
    matters = _named_matters(question)
    if question.aim == Aim.GRIEF:
        return Answer(paragraphs([opening, step]))
    if question.aim == Aim.GLAD:
        return Answer(paragraphs([opening, step]), follow_ups=_unasked(situation, *matters))
    about = voice.say_once(f"talk.feeling.about.{matters[0]}") if matters else ""
    easing = Question(Form.WHEN, tuple(matters[:1]) or (Matter.GENERAL,), aim=None if matters else Aim.TURNAROUND)
    subject = word(f"talk.subject.{easing.matters[0]}")
    text = paragraphs([opening, about], [step, voice.say_once("talk.feeling.chart")])
    return Answer(text, follow_ups=(FollowUp(word("talk.button.when", subject=subject), easing),))


def _chat(question: Question, situation: Situation, voice: Voice) -> Answer:
    aim = question.aim if has(f"talk.other.{question.aim}.opening") else Aim.GREETING
    key = f"talk.other.{aim}"
    sentences = [voice.say(f"{key}.opening"), voice.say(f"{key}.next")]
    if aim == Aim.PRICE:
        sentences.insert(0, _price(situation.price))
    if aim == Aim.TELLING:
        sentences.insert(1, _what_follows_from(question, voice))
    text = paragraphs(sentences)
    if aim in (Aim.THANKS, Aim.FAREWELL):
        return Answer(text)
    if aim == Aim.ABILITIES:
        return Answer(text, menu=Menu.TOPICS)
    return Answer(text, follow_ups=_unasked(situation, *_named_matters(question)))


def _price(price: int | None) -> str:
    if price is None:
        return word("talk.price.unknown")
    return word(f"talk.price.{('none', 'one', 'several')[min(price, 2)]}", price=price)


def _what_follows_from(question: Question, voice: Voice) -> str:
    told = question.told
    keys = (told.status, told.occupation, "parent" if told.has_children else None)
    return next(filter(None, (voice.say_once(f"talk.told.{key}") for key in keys if key)), "")


def _meet_doubt(question: Question, situation: Situation, voice: Voice) -> Answer:
    aim = question.aim
    if aim in _OFFERS:
        text = paragraphs([voice.say(f"talk.doubt.{aim}")], [voice.say("talk.doubt.invitation")])
        return Answer(text, offer=_OFFERS[aim])
    if aim == Aim.DECLINES_RECTIFICATION:
        return Answer(paragraphs([voice.say(f"talk.doubt.{aim}")]), follow_ups=_unasked(situation))
    if aim != Aim.BARE_DENIAL:
        return Answer(paragraphs([voice.say("talk.doubt.disagrees")]), menu=Menu.TOPICS)
    if any(each.question.aim == Aim.BARE_DENIAL for each in situation.earlier[-1:]):
        return Answer(paragraphs([voice.say("talk.doubt.never")]), follow_ups=_unasked(situation))
    buttons = (
        FollowUp(word("talk.button.another_time"), replace(question, aim=Aim.CONTRADICTED)),
        FollowUp(word("talk.button.never"), question),
    )
    return Answer(paragraphs([voice.say("talk.doubt.bare_denial")]), follow_ups=buttons)


def _about_another(question: Question, situation: Situation, voice: Voice) -> Answer:
    how = "saved" if situation.has_others else "add"
    links = {"add": reverse("accounts:new_profile"), "choose": reverse("accounts:profiles")}
    text = paragraphs([voice.say("talk.another.opening"), voice.say(f"talk.another.{how}", **links)])
    return Answer(text, follow_ups=_unasked(situation, *_named_matters(question)))
