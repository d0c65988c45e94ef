"""Reads a message, with the conversation so far, into a `Question`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from consult.questions import details
from consult.questions.danger import danger_in
from consult.questions.date_words import Days
from consult.questions.meaning import Meaning, meaning_of
from consult.questions.people import told_in, typed_birth
from consult.questions.question import READINGS, Aim, Form, Question
from consult.questions.spans import Mention, asked_spans, mentions, stepped
from consult.questions.words import Message, found, has, words
from jyotisha.judgement.matters import Matter
from jyotisha.llm import embeddings

_LOOKUPS = {Form.FACT, Form.MEANING}
_UNIT = re.compile(r"年|月|周|星期|天|year|month|week|day")
_LONGEST_FRAGMENT = 60
_SHORTEST_SEARCH_DAYS = 6


def read_question(text: str, earlier: Sequence[Question], born: date, today: date) -> Question:
    """`earlier` is oldest first. While the embedding model is not ready, only danger is recognised."""
    if danger := danger_in(text):
        return Question(Form.CRISIS, aim=danger)
    if embeddings.ready_encoder() is None:
        return Question()
    question = _Reader(Message(text), earlier, born, today).read()
    return replace(question, told=told_in(Message(text))) if not question.birth else question


class _Reader:
    def __init__(self, message: Message, earlier: Sequence[Question], born: date, today: date) -> None:
        self.message = message
        self.born = born
        self.today = today
        # Why, simpler, thanks and the like leave the subject as it was.
        subjects = [one for one in earlier if one.form in (*READINGS, *_LOOKUPS) or one.matters]
        self.last = subjects[-1] if subjects else Question()
        self.last_reading = next((one for one in reversed(subjects) if one.form in READINGS), Question())
        self.dates = mentions(message.text, born, today)

    def read(self) -> Question:
        meaning = meaning_of(self.message.typed)
        past = [one for one in self.dates if one.days[1] < self.today and one.days[0] != self.born]
        birth = typed_birth(self.message, past, Form.MATCH in (meaning.form, self.last.form))
        if meaning.form == Form.MATCH or (birth and meaning.form != Form.DOUBT and not meaning.about_another):
            is_business = details.aim_of(self.message, Matter.CAREER) in (Aim.BUSINESS, Aim.WORKPLACE)
            return Question(Form.MATCH, (Matter.CAREER if is_business else Matter.RELATIONSHIP,), birth=birth)
        if fragment := self._fragment():
            return fragment
        if meaning.form in READINGS:
            return replace(self._reading(meaning), birth=birth)
        if meaning.form in _LOOKUPS:
            term, number = details.term_of(self.message)
            if term is None and self.last.form in _LOOKUPS and not found("form", self.message.text)[1:]:
                term, number = self.last.term, self.last.number
            return Question(meaning.form, spans=self._spans(), term=term, number=number)
        matters = (meaning.matter,) if meaning.matter else ()
        spans = tuple(one.days for one in self.dates) if meaning.form in (Form.WHY, Form.DOUBT, Form.AGREES) else ()
        return Question(meaning.form, matters, spans, aim=meaning.aim, birth=birth)

    def _spans(self, is_choice: bool = False, dates: list[Mention] | None = None) -> tuple[Days, ...]:
        return asked_spans(self.message, dates or self.dates, self.born, self.today, is_choice)

    def _reading(self, meaning: Meaning) -> Question:
        message, last, form = self.message, self.last_reading, meaning.form
        spans = self._spans(form == Form.CHOICE)
        if form == Form.NATURE and spans and meaning.matter in (None, Matter.GENERAL):
            form = Form.OUTLOOK
        if form == Form.WHEN:
            spans = tuple(one for one in spans if (one[1] - one[0]).days >= _SHORTEST_SEARCH_DAYS or len(spans) > 1)
            form = Form.CHOICE if len(spans) > 1 else form
        leads_on = has("lead_in", message.text) or has("refers_back", message.text)
        context = self.last if self.last.matters else last
        follows = (
            bool(context.matters)
            and meaning.matter is None
            and (leads_on or not (has("general", message.point) or (spans and form == Form.OUTLOOK)))
        )
        matter = context.matters[0] if follows else meaning.matter or Matter.GENERAL
        aim = details.aim_of(message, matter)
        if follows:
            aim = aim or (context.aim if context.form in READINGS else None)
        if not spans and (follows or has("refers_back", message.point)) and self._keeps_period(form):
            spans = last.spans
        options = details.options_of(message) if form == Form.CHOICE and len(spans) < 2 else ()
        if not options and len(spans) < 2 and matter in (Matter.CAREER, Matter.RELOCATION, Matter.STUDY):
            options = details.names_in(message)
        others = [one for one in details.matters_named(message.point) if one != matter]
        term, number = details.term_of(message)
        return Question(
            form,
            (matter, *others[:2]) if re.search("[和跟与、及都]|还有|还是| and | or ", message.point) else (matter,),
            spans,
            term,
            aim,
            number,
            options,
            tuple(details.option_aim(option, matter) for option in options),
            is_past=self._is_past(spans),
            wants_months=has("months", message.text),
            about_another=meaning.about_another or (follows and context.about_another),
        )

    def _keeps_period(self, form: Form | None) -> bool:
        """哪年最好 looks beyond the year just asked about, while 具体到几月 looks inside it."""
        if form == Form.WHEN and self.last_reading.spans:
            start, end = self.last_reading.spans[0][0], self.last_reading.spans[-1][1]
            if re.search("哪一?天|几号|day|date", self.message.text):
                return start < end
            return (end - start).days > (31 if has("months", self.message.text) else 366)
        return form != Form.NATURE

    def _is_past(self, spans: tuple[Days, ...]) -> bool:
        if spans:
            return all(end < self.today for _, end in spans)
        return has("past", self.message.point) and not has("ahead", self.message.point)

    def _fragment(self) -> Question | None:
        """A period, matter, place or term alone, as in 那后年呢. It takes the place of the last question's."""
        message, last = self.message, self.last_reading
        text = message.text
        if len(text) > _LONGEST_FRAGMENT or not self._is_bare():
            return None
        term, number = details.term_of(message)
        if term:
            form = self.last.form if self.last.form in _LOOKUPS else Form.FACT
            return Question(form, term=term, number=number) if has("elliptic", text) else None
        named, names = details.matters_named(text), details.names_in(message)
        if has("general", text):
            named.append(Matter.GENERAL)
        spans = self._fragment_spans()
        if not (spans or named or names) or (last.form and not has("elliptic", text) and found("form", text)):
            return None
        if self.last.form == Form.FACT and spans and not named:
            return replace(self.last, spans=spans)
        if last.form is None:
            return self._reading(Meaning(Form.OUTLOOK, next(iter(named), None))) if spans or named else None
        question = replace(last, birth=None)
        if named:
            aim = details.aim_of(message, named[0])
            question = Question(last.form, tuple(named), last.spans, aim=aim, is_past=last.is_past)
            # 能脱单吗 then 事业呢 leaves nothing to say yes or no to, and the options were the old matter's.
            if (last.form == Form.CHOICE and len(last.spans) < 2) or not has("elliptic", text):
                question = replace(question, form=Form.OUTLOOK)
        if names:
            aims = tuple(details.option_aim(name, question.matters[0]) for name in names)
            form = Form.CHOICE if len(names) > 1 else Form.WHETHER
            question = replace(question, form=form, options=names, option_aims=aims)
        if spans:
            question = replace(question, spans=spans, is_past=self._is_past(spans))
            if question.form == Form.NATURE or (question.form == Form.CHOICE and not question.options):
                question = replace(question, form=Form.OUTLOOK)
            elif question.form == Form.WHEN and not last.spans:
                question = replace(question, form=Form.WHETHER)
        return question

    def _fragment_spans(self) -> tuple[Days, ...]:
        text, before = self.message.text, self.last_reading.spans
        step = has("later", text) - has("earlier", text)
        if before and step and (not self.dates or text.lstrip("那").startswith("再")):
            days = (before[-1][1] - before[-1][0]).days
            unit = _UNIT.search(text)
            same = "year" if days > 300 else "month" if days > 20 else "week" if days else "day"
            return stepped(before, step, unit[0] if unit else same)
        near = before[0][0] if before else None
        return self._spans(dates=mentions(text, self.born, self.today, near))

    def _is_bare(self) -> bool:
        """Whether nothing is left once periods, names and small words are taken away."""
        text = self.message.text
        covered = {index for one in self.dates for index in range(one.start, one.end)}
        groups = ["matter", "term", "place", *words("matter")]
        patterns = [pattern for group in groups for pattern in words(group).values()]
        patterns += [words("grammar")[name] for name in ("filler", "general", "later", "earlier")]
        if has("later", text) or has("earlier", text):
            patterns.append(re.compile(f"[一个]|that|{_UNIT.pattern}"))
        for pattern in patterns:
            covered.update(index for match in pattern.finditer(text) for index in range(*match.span()))
        left = sum(character.isalnum() for index, character in enumerate(text) if index not in covered)
        if has("elliptic", text) and not set(found("form", text)) - {"outlook"}:
            return left <= (6 if text.isascii() else 3)
        return not left and not re.search("[了好嗯哦谢]|thanks", text)
