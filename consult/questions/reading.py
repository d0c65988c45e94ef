"""Reads a message, with the conversation so far, into a `Question`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from consult.questions import details, particulars
from consult.questions.chart_details import detail_lookup, is_of_anothers_chart
from consult.questions.danger import danger_in
from consult.questions.date_words import Days
from consult.questions.fragments import Fragment
from consult.questions.meaning import Meaning, aim_among, meaning_of, stance_of
from consult.questions.people import told_in, typed_birth
from consult.questions.question import LOOKUPS, READINGS, Aim, Form, Question, Stance
from consult.questions.spans import asked_spans, mentions
from consult.questions.turns_of_phrase import with_its_cause
from consult.questions.ways import ALREADY_SAT, WAYS, Kind
from consult.questions.words import Message, found, has, is_put
from jyotisha.judgement.matters import Matter
from jyotisha.llm import embeddings

_LONGEST_ANAPHOR = 8
_SHORTEST_SEARCH_DAYS = 6
_DAYS_SEARCHED = 30


def read_question(text: str, earlier: Sequence[Question], born: date, today: date) -> Question:
    """`earlier` is oldest first. Without the embedding model, little but danger is recognised."""
    if danger := danger_in(text):
        return Question(Form.CRISIS, aim=danger)
    message = Message(text)
    if comparison := details.other_program(message):
        return comparison
    if embeddings.ready_encoder() is None:
        return Question()
    question = particulars.with_its_claim(_Reader(message, earlier, born, today).read(), message)
    return question if question.birth else replace(question, told=told_in(message))


class _Reader:
    def __init__(self, message: Message, earlier: Sequence[Question], born: date, today: date) -> None:
        self.message = message
        self.born = born
        self.today = today
        # Why, simpler, thanks and the like leave the subject as it was.
        subjects = [one for one in earlier if one.form in (*READINGS, *LOOKUPS) or one.matters]
        self.last = subjects[-1] if subjects else Question()
        self.last_reading = next((one for one in reversed(subjects) if one.form in READINGS), Question())
        self.context = self.last if self.last.matters else self.last_reading
        self.is_first = not earlier
        self.dates = mentions(message.text, born, today)

    def read(self) -> Question:
        if more := particulars.going_on(self.message, self.last):
            return more
        if is_put("holiday", self.message.text):
            return Question(Form.OTHER, aim=Aim.HOLIDAY)
        meaning = meaning_of(self.message.typed, next(iter(self.context.matters), None))
        if detail := self._detail(meaning):
            return detail
        if meaning.form in (None, *READINGS) and self.last_reading.form:
            meaning = self._about_the_last_reading() or meaning
        if particulars.only_resembles(meaning.form, self.message):
            meaning = replace(meaning, form=None, aim=None)
        past = [one for one in self.dates if one.days[1] < self.today and one.days[0] != self.born]
        birth = typed_birth(self.message, past, Form.MATCH in (meaning.form, self.last.form))
        # A birth of someone who is named is no doubt about the user's own.
        is_own = meaning.form == Form.DOUBT and has("mine", self.message.text) and not (birth and birth.name)
        if meaning.form == Form.MATCH or (birth and not is_own and not meaning.about_another):
            is_business = details.aim_of(self.message, Matter.CAREER) in (Aim.BUSINESS, Aim.WORKPLACE)
            return Question(Form.MATCH, (Matter.CAREER if is_business else Matter.RELATIONSHIP,), birth=birth)
        is_remark = meaning.form in (Form.WHY, Form.SIMPLER, Form.MEANING, Form.FEELING)
        is_remark = is_remark and not is_put("by_month", self.message.text)
        if not is_remark and (next_step := particulars.continued(self.message, self.last_reading, self.today)):
            return next_step
        if fragment := Fragment(self.message, self.born, self.today).completed(self.last, self.last_reading):
            return fragment
        if (meaning.form is None and not self._opens_with_a_denial()) or meaning.aim in (Aim.PRICE, Aim.OFF_TOPIC):
            meaning = replace(meaning, form=particulars.form_by_grammar(self.message) or meaning.form)
        if meaning.form is None and meaning.matter not in (None, Matter.GENERAL) and self._complains():
            meaning = replace(meaning, form=Form.NATURE)
        if meaning.form in READINGS:
            question, follows = self._reading(meaning)
            question = particulars.sharpened(question, self.message, follows=follows)
            question = self._with_its_stance(question) if follows else question
            question = with_its_cause(self._with_the_last_aim(question), self.message)
            return Question() if self._names_the_unknown(question) else replace(question, birth=birth)
        if meaning.form in LOOKUPS:
            return self._lookup(meaning.form)
        # 什么意思 asks for a definition when a term is at hand, and otherwise for plainer words.
        if meaning.form == Form.SIMPLER and "meaning" in found("form", self.message.text):
            definition = self._lookup(Form.MEANING)
            if definition.term and definition != self.last:
                return definition
        return replace(self._remark(meaning), birth=birth)

    def _detail(self, meaning: Meaning) -> Question | None:
        is_definition = meaning.form == Form.MEANING and not has("mine", self.message.text)
        if self.dates or is_definition or meaning.form in (Form.MATCH, Form.WHY, Form.DOUBT, Form.WHEN):
            return None
        detail = detail_lookup(self.message, self.last)
        return detail and replace(detail, about_another=is_of_anothers_chart(self.message))

    def _with_the_last_aim(self, question: Question) -> Question:
        """After 他爸妈不同意怎么办, 什么时候能同意 is still about them."""
        last, text = self.last_reading, self.message.text
        is_bare = not (question.aim or details.matters_named(text)) and len(text) <= _LONGEST_ANAPHOR
        goes_on = question.form == Form.WHEN and question.matters == last.matters != (Matter.GENERAL,)
        return replace(question, aim=self._last_aim(Form.WHEN)) if is_bare and goes_on else question

    def _with_its_stance(self, question: Question) -> Question:
        """该不该放弃 and 会不会失败 keep the last subject, whose own yes would answer neither."""
        last = self.context
        is_kept = question.matters[:1] == last.matters[:1] and question.aim in (last.aim, Aim.STEP, Aim.UNLISTED)
        is_kept = is_kept or question.aim == Aim.COUPLES_CHOICE
        if question.form != Form.WHETHER or not is_kept or question.is_past:
            return question
        stance = stance_of(self.message)
        if question.wants_better and stance in (Stance.HOPE, Stance.WEIGH):
            return question
        # After "when?", 能成吗 has not been answered yet, and the subject's own words answer it best.
        is_new = stance == Stance.HOPE and last.form != Form.WHETHER and last.aim
        return question if is_new or not stance else replace(question, aim=last.aim, stance=stance, wants_better=False)

    def _about_the_last_reading(self) -> Meaning | None:
        if is_put("working", self.message.text):
            return Meaning(Form.WHY)
        return Meaning(Form.DOUBT, aim=Aim.DISAGREES) if is_put("unlike_me", self.message.text) else None

    def _complains(self) -> bool:
        """Of life, and not of the last reading."""
        text = self.message.text
        return is_put("complaint", text) and not (has("you_said", text) or self._opens_with_a_denial())

    def _opens_with_a_denial(self) -> bool:
        """What follows 根本不是我 is the user's objection, even with a 吗 at its end."""
        clauses = self.message.clauses
        return bool(self.last_reading.form and clauses[1:] and "denies" in found("tone", clauses[0][0]))

    def _names_the_unknown(self, question: Question) -> bool:
        """A yes or no about something that no matter covers is not answered with the year's luck."""
        is_bare = question.form == Form.WHETHER and not (question.aim or question.term or question.spans)
        is_general = question.matters == (Matter.GENERAL,) and not question.about_another
        text = self.message.text
        is_open = has("vague", text) or has("general", text) or is_put("open_request", text)
        return is_bare and is_general and not is_open

    def _lookup(self, form: Form) -> Question:
        if form == Form.FACT and (sky := particulars.sky_lookup(self.message)):
            return sky
        term, number = details.term_of(self.message)
        if term is None and self.last.form in LOOKUPS and len(self.message.text) <= _LONGEST_ANAPHOR:
            term, number = self.last.term, self.last.number
        is_anothers = form == Form.FACT and is_of_anothers_chart(self.message)
        return Question(form, spans=self._spans(), term=term, number=number, about_another=is_anothers)

    def _remark(self, meaning: Meaning) -> Question:
        text, tones = self.message.text, found("tone", self.message.text)
        # Before any reading, an event that is merely told contradicts nothing.
        is_mismatch = meaning.aim in (Aim.CONTRADICTED, Aim.BARE_DENIAL)
        objects = "denies" in tones or has("you_said", text) or re.search("[不没说]|n.t|not|said", text)
        if is_mismatch and self.is_first and not objects:
            return Question(Form.OTHER, aim=Aim.TELLING)
        # Working out a reading is not working out a birth time.
        is_about_time = {"birth_time", "rectifying"} & set(tones)
        if meaning.aim == Aim.WANTS_RECTIFICATION and not is_about_time and Form.WHY in found("form", text):
            return Question(Form.WHY)
        # 累死了 resembles a question of health without being one, as loneliness does one of love.
        is_lookalike = meaning.aim != Aim.SAD or meaning.matter == Matter.RELATIONSHIP
        is_mood = "emotion" in tones and not details.matters_named(text) and is_lookalike
        matters = (meaning.matter,) if meaning.matter and not is_mood else ()
        spans = tuple(one.days for one in self.dates) if meaning.form in (Form.WHY, Form.DOUBT, Form.AGREES) else ()
        return Question(meaning.form, matters, spans, aim=meaning.aim)

    def _spans(self, is_choice: bool = False) -> tuple[Days, ...]:
        return asked_spans(self.message, self.dates, self.born, self.today, is_choice)

    def _reading(self, meaning: Meaning) -> tuple[Question, bool]:
        """With whether it takes its subject from the last."""
        message, last, form = self.message, self.last_reading, meaning.form
        spans = self._spans(form == Form.CHOICE)
        asks_for_a_time = is_put("asks_for_a_time", message.point) or (has("months", message.point) and not spans)
        if form == Form.WHETHER and asks_for_a_time:
            form = Form.WHEN
        if form == Form.WHEN and (has("asks_about_now", message.point) or is_put("asks_if_good", message.point)):
            form = Form.WHETHER
        if form == Form.CHOICE and len(spans) < 2 and is_put("or_not", message.point):
            form = Form.WHETHER
        if is_put("asks_what_to_do", message.point):
            form = Form.ADVICE
        if form == Form.ADVICE and is_put("wonders_why", message.point) and len(message.clauses) == 1:
            form = Form.NATURE
        if form in (Form.WHETHER, Form.OUTLOOK) and len(spans) == 2 and has("compares", message.point):
            form = Form.CHOICE
        if form == Form.NATURE and is_put("which_suits", message.point):
            form = Form.CHOICE
        if form == Form.NATURE and spans and meaning.matter in (None, Matter.GENERAL):
            form = Form.OUTLOOK
        if form == Form.WHEN:
            spans = tuple(one for one in spans if (one[1] - one[0]).days >= _SHORTEST_SEARCH_DAYS or len(spans) > 1)
            form = Form.CHOICE if len(spans) > 1 else form
        context = self.context
        follows = bool(context.matters) and self._leaves_matter_out(meaning, spans)
        matter = context.matters[0] if follows else meaning.matter or Matter.GENERAL
        # An exam for a public post is a way into work.
        if matter == Matter.STUDY and form != Form.CHOICE and Aim.PUBLIC_POST in found(Matter.CAREER, message.kept):
            matter = Matter.CAREER
        aim = details.aim_of(message, matter)
        if follows:
            aim = aim or aim_among(matter, message) or self._last_aim(form)
        if form == Form.WHEN and Aim.HARDEST_YEARS in found(Matter.GENERAL, message.point):
            aim = Aim.HARDEST_YEARS
        if not spans and (follows or has("refers_back", message.point)) and self._keeps_period(form):
            spans = last.spans
        if form == Form.WHEN and not spans and aim != Aim.LIFESPAN and self._wants_a_coming_day():
            spans = ((self.today, self.today + timedelta(_DAYS_SEARCHED - 1)),)
        options = details.options_of(message) if form == Form.CHOICE and len(spans) < 2 else ()
        if not options and len(spans) < 2 and matter in (Matter.CAREER, Matter.RELOCATION, Matter.STUDY):
            options = details.names_in(message)
        others = [one for one in details.matters_named(message.point) if one != matter]
        term, number = details.term_of(message)
        is_childs = matter == Matter.STUDY and has("childs_studies", message.text)
        return Question(
            form,
            (matter, *others[:2]) if re.search("[和跟与、及都]|还有|还是| and | or ", message.point) else (matter,),
            spans,
            term,
            aim,
            number,
            options,
            tuple(details.option_aim(option, matter) for option in options),
            is_past=self._is_past(spans) and aim not in ALREADY_SAT,
            wants_months=has("months", message.text) or is_put("by_month", message.text),
            about_another=meaning.about_another or is_childs or (follows and context.about_another),
            is_near=not spans
            and (has("near", message.point) or (follows and context.is_near and form == Form.WHETHER)),
        ), follows

    def _last_aim(self, form: Form | None) -> Aim | None:
        """After 会被裁吗, 几月找比较好 does not ask when the layoff comes."""
        aim = self.context.aim if self.context.form in READINGS else None
        is_feared = aim in WAYS and WAYS[aim].kind == Kind.RISK and WAYS[aim].matter in (Matter.CAREER, Matter.WEALTH)
        return None if is_feared and form == Form.WHEN and is_put("good_time", self.message.point) else aim

    def _leaves_matter_out(self, meaning: Meaning, spans: tuple[Days, ...]) -> bool:
        text = self.message.text
        if meaning.matter not in (None, Matter.GENERAL) or has("general", text) or meaning.form == Form.NATURE:
            return False
        if has("lead_in", text) or has("refers_back", text):
            return True
        if meaning.matter is None:
            return not (spans and meaning.form == Form.OUTLOOK)
        return len(text) <= _LONGEST_ANAPHOR and not (spans or has("mine", text) or found("any_matter", text))

    def _wants_a_coming_day(self) -> bool:
        """哪天适合领证 wants a date, while 哪天才能发财 only means "when"."""
        point = self.message.point
        return "day_wanted" in found("occasion", point) and not (has("past", point) or re.search("才|天能|ever", point))

    def _keeps_period(self, form: Form | None) -> bool:
        """哪年最好 looks beyond the year just asked about, while 具体到几月 looks inside it."""
        if form == Form.WHEN and self.last_reading.spans:
            start, end = self.last_reading.spans[0][0], self.last_reading.spans[-1][1]
            if re.search("哪一?天|几号|day|date", self.message.text):
                return start < end
            return (end - start).days > (31 if has("months", self.message.text) else 366)
        return form != Form.NATURE

    def _is_past(self, spans: tuple[Days, ...]) -> bool:
        point = self.message.point
        looks_back = has("past", point) and not has("ahead", point)
        if len(spans) == 1 and spans[0][0] < self.today <= spans[0][1]:
            return looks_back and not has("will", point)
        return all(end < self.today for _, end in spans) if spans else looks_back
