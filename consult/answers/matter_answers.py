"""Answers about a matter over months or more, and what is said when asked to explain or shorten one."""

from dataclasses import dataclass, replace
from functools import cached_property

from consult.answers import choices, counsel, explaining, going_on, trades, traits
from consult.answers.judging import judgement_for
from consult.answers.next_questions import next_questions
from consult.answers.portraits import Portrait
from consult.answers.readings import Paragraphs, Reading, bold
from consult.answers.reasons import Reasons, in_the_past
from consult.answers.situation import Answer, FollowUp, Situation
from consult.answers.topic import Topic
from consult.answers.verdicts import Lean, Verdict, verdict_on
from consult.answers.voice import Voice, paragraphs, word
from consult.answers.window_note import window_note
from consult.questions.question import Aim, Form, Question
from consult.questions.ways import WAYS, Kind
from jyotisha.judgement.engine import judge
from jyotisha.judgement.matters import FACTORS
from jyotisha.judgement.results import Judgement, Window


def _is_portrait(question: Question) -> bool:
    if trades.is_asked(question):
        return False
    is_open = question.form in (Form.OUTLOOK, Form.WHETHER) and not question.spans
    is_open = is_open or (question.form == Form.ADVICE and question.aim in (Aim.FIELD, Aim.SUBJECT, Aim.TALENT))
    return question.form == Form.NATURE or (is_open and question.aim in WAYS and WAYS[question.aim].is_portrait)


@dataclass(frozen=True)
class _Case:
    question: Question
    judgement: Judgement
    situation: Situation

    @cached_property
    def topic(self) -> Topic:
        return Topic.of(self.question, self.situation.person.life)

    @cached_property
    def voice(self) -> Voice:
        return Voice.of(self.situation)

    @cached_property
    def portrait(self) -> Portrait:
        return Portrait(
            self.topic, self.judgement.matters[0], self.situation.person.natal, self.voice, self.question.options
        )

    @cached_property
    def trait(self) -> traits.Trait | None:
        is_asked = traits.is_asked(self.question, self.topic)
        return traits.Trait(self.question, self.topic, self.situation.person.natal, self.voice) if is_asked else None

    def months(self) -> str:
        is_asked = self.question.wants_months and self.question.form == Form.OUTLOOK and self.judgement.periods
        natal = self.situation.person.natal
        return going_on.month_by_month(self.judgement.periods[0], natal, self.voice) if is_asked else ""

    @cached_property
    def conclusion(self) -> tuple[Verdict, str]:
        """The verdict, and the sentence that grounds it where no finding does."""
        question, natal = self.question, self.situation.person.natal
        if self.trait:
            return self.trait.verdict(), self.trait.grounds()
        if _is_portrait(question):
            return self.portrait.verdict(), self.portrait.grounds()
        if trades.is_asked(question):
            return trades.verdict_on_trades(question, self.topic, natal)
        if question.form == Form.ADVICE:
            return counsel.verdict_on_advice(question, self.topic, self.judgement, natal), ""
        if question.form == Form.CHOICE and len(question.spans) < 2:
            return choices.verdict_on_options(question, self.topic, self.judgement, natal)
        return verdict_on(question, self.topic, self.judgement), ""

    def worded(self, reasons: Reasons) -> Paragraphs:
        question, topic, judgement, voice = self.question, self.topic, self.judgement, self.voice
        verdict, ground = self.conclusion
        voice.hear(verdict.text)
        if self.trait:
            return self.trait.paragraphs()
        if _is_portrait(question):
            limit = voice.say_once(f"nature.limit.{topic.aim or topic.matter}")
            return [[bold(verdict.text), limit], *self.portrait.details(reasons), [self.portrait.advice()]]
        if question.form == Form.ADVICE:
            return counsel.counsel(question, topic, judgement, verdict, self.situation.person.natal, reasons, voice)
        if ground:
            return choices.choice(topic, judgement, verdict, ground, reasons, voice)
        if question.form == Form.CHOICE and len(question.spans) < 2:
            question = replace(question, form=Form.WHETHER, options=())
        return Reading(question, topic, judgement, verdict, reasons, voice).paragraphs(self.situation.person.natal)


def reply(question: Question, situation: Situation) -> Answer:
    natal, today = situation.person.natal, situation.today
    topic = Topic.of(question, situation.person.life)
    if declined := choices.declined(question, topic):
        return Answer(paragraphs(declined), menu="topics")
    if _is_portrait(question) or trades.is_asked(question) or traits.is_asked(question, topic):
        judgement = Judgement((judge(natal, topic.matter, today, today),))
    elif _is_past_the_age(question, topic, situation):
        return Answer(paragraphs([word("follow_ups.past_the_age", **topic.words)]), menu="topics")
    else:
        judgement = judgement_for(question, topic, natal, today)
    case = _Case(question, judgement, situation)
    verdict = case.conclusion[0]
    describes = _is_portrait(question) and topic.aim != Aim.WEAKNESS
    reasons = Reasons(case.voice, topic, natal.origin, verdict, describes=describes, is_past=question.is_past)
    worded = case.worded(reasons)
    worded.insert(1, [case.months()])
    note = window_note(natal, reasons.given, case.voice, is_dated=verdict.stretch is not None)
    has_month = isinstance(verdict.stretch, Window) and bool(verdict.stretch.peak)
    has_month = has_month and bool(verdict.stretch and (verdict.stretch.end - verdict.stretch.start).days > 80)
    buttons = next_questions(question, topic, situation, has_month=has_month and not question.spans)
    return Answer(paragraphs(*worded, [note]), judgement, is_reading=True, follow_ups=buttons, note=note)


def _is_past_the_age(question: Question, topic: Topic, situation: Situation) -> bool:
    is_event = topic.kind == Kind.EVENT and question.form in (Form.WHEN, Form.WHETHER) and not question.is_past
    day = question.spans[0][0] if question.spans else situation.today
    return is_event and situation.person.natal.age(day) >= FACTORS[topic.matter].ages[1]


def why(question: Question, judgement: Judgement, situation: Situation) -> Answer:
    case = _Case(question, judgement, situation)
    said = (
        case.trait.why() if case.trait else explaining.grounds_of(case.topic, judgement, *case.conclusion, case.voice)
    )
    text = paragraphs(*said)
    text = in_the_past(text) if question.is_past else text
    return Answer(text, judgement, follow_ups=(FollowUp(word("follow_ups.button.simpler"), Question(Form.SIMPLER)),))


def go_on(aim: Aim, question: Question, judgement: Judgement, situation: Situation) -> Answer:
    case = _Case(question, judgement, situation)
    topic, verdict, voice = case.topic, case.conclusion[0], case.voice
    if aim == Aim.HOW_SURE:
        return Answer(paragraphs(*going_on.how_sure(judgement, verdict, voice)), judgement)
    if aim == Aim.OTHER_TIMES and verdict.stretch and not question.is_past:
        return Answer(paragraphs(*going_on.other_times(topic, judgement, verdict, voice)), judgement)
    if case.trait:
        return why(question, judgement, situation)
    second = case.portrait.second_choice() if _is_portrait(question) else ""
    more = going_on.more(topic, judgement, verdict, voice, is_past=question.is_past)
    return Answer(paragraphs([second], *more), judgement)


def simpler(question: Question, judgement: Judgement, situation: Situation) -> Answer:
    case = _Case(question, judgement, situation)
    verdict = case.conclusion[0]
    said = [case.voice.say("follow_ups.simpler", verdict=verdict.text), *verdict.dates[:1]]
    room = len(situation.earlier[-1].text) // 2
    fitting = (text for text in (paragraphs(said), paragraphs(said[:1])) if len(text) <= room)
    return Answer(next(fitting, paragraphs([verdict.text])), judgement)


def again(question: Question, judgement: Judgement, situation: Situation) -> Answer:
    """The same verdict, with a reason that has not been heard yet. A month of it may be asked for."""
    case = _Case(question, judgement, situation)
    verdict, found = case.conclusion[0], judgement.matters[0]
    is_new = not case.voice.has_said(verdict.text[:-1])
    opening = bold(verdict.text) if is_new else case.voice.say("follow_ups.again", verdict=verdict.text)
    if months := case.months():
        return Answer(paragraphs([opening], [months]), judgement)
    reasons = Reasons(case.voice, case.topic, found.origin, verdict)
    finest = [each for each in verdict.reasons if each.rule == "pratyantardasha"] if question.wants_months else []
    more = reasons.activity(verdict.stretch, finest) if verdict.stretch else ""
    helping = not (case.topic.stance and verdict.lean == Lean.POOR)
    more = more or reasons.strongest((*verdict.reasons, *found.findings), helping=helping, lead="also")
    if is_new and case.topic.stance:
        todo = case.voice.say_once(case.topic.key("todo"))
        return Answer(paragraphs([opening, *verdict.dates], [more], [todo]), judgement)
    return Answer(paragraphs([opening, *([] if is_new else verdict.dates), more]), judgement)


def reread(question: Question, judgement: Judgement, situation: Situation) -> Answer:
    case = _Case(replace(question, wants_months=False), judgement, situation)
    return Answer(paragraphs(*explaining.other_side(case.topic, judgement, case.conclusion[0], case.voice)), judgement)
