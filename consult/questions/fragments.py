"""Follow-ups that give only a period, matter, place or term, as in 那后年呢 or "and money?"."""

import re
from dataclasses import dataclass, replace
from datetime import date

from consult.questions import details
from consult.questions.date_words import Days
from consult.questions.question import LOOKUPS, Form, Question
from consult.questions.spans import asked_spans, mentions, stepped
from consult.questions.words import Message, found, has, words
from jyotisha.judgement.matters import Matter

_UNIT = re.compile(r"年|月|周|星期|天|year|month|week|day")
_LONGEST = 60


@dataclass(frozen=True)
class Fragment:
    message: Message
    born: date
    today: date

    def completed(self, last: Question, last_reading: Question) -> Question | None:
        """The earlier question with what this message changes in it. None if the message says more than that."""
        text = self.message.text
        if len(text) > _LONGEST or not self._is_bare():
            return None
        term, number = details.term_of(self.message)
        if term:
            form = last.form if last.form in LOOKUPS else Form.FACT
            return Question(form, term=term, number=number) if has("elliptic", text) else None
        matters = details.matters_named(text) or [Matter.GENERAL] * has("general", text)
        spans, names = self._spans(last_reading.spans), details.names_in(self.message)
        if not (spans or matters or names) or (found("form", text) and not has("elliptic", text)):
            return None
        if last.form == Form.FACT and spans and not matters:
            return replace(last, spans=spans, claim="")
        question = replace(last_reading, birth=None, wants_cause=False)
        if last.form == Form.MATCH or question.form is None:
            question = Question(Form.OUTLOOK, last.matters or (Matter.GENERAL,))
        if matters:
            question = self._with_matters(question, tuple(matters))
        if names:
            aims = tuple(details.option_aim(name, question.matters[0]) for name in names)
            form = Form.CHOICE if len(names) > 1 else Form.WHETHER
            question = replace(question, form=form, options=names, option_aims=aims)
        return self._with_spans(question, spans) if spans else question

    def _with_matters(self, last: Question, matters: tuple[Matter, ...]) -> Question:
        # The options of a choice belonged to the old matter, and a matter named without 呢 starts afresh.
        if not has("elliptic", self.message.text):
            last = Question(Form.OUTLOOK)
        aim = details.aim_of(self.message, matters[0])
        # So did a yes or no: after 会被裁吗, 那感情呢 asks how love goes.
        is_left_behind = (last.form == Form.CHOICE and len(last.spans) < 2) or (last.form == Form.WHETHER and not aim)
        return Question(
            Form.OUTLOOK if is_left_behind else last.form, matters, last.spans, aim=aim, is_past=last.is_past
        )

    def _with_spans(self, last: Question, spans: tuple[Days, ...]) -> Question:
        form = last.form
        if form == Form.NATURE or (form == Form.CHOICE and not last.options):
            form = Form.OUTLOOK
        elif form == Form.WHEN and not last.spans:
            form = Form.WHETHER
        return replace(last, form=form, spans=spans, is_past=all(end < self.today for _, end in spans))

    def _spans(self, before: tuple[Days, ...]) -> tuple[Days, ...]:
        text = self.message.text
        dates = mentions(text, self.born, self.today, near=before[0][0] if before else None)
        step = has("later", text) - has("earlier", text)
        if before and step and (not dates or text.lstrip("那").startswith("再")):
            days = (before[-1][1] - before[-1][0]).days
            unit = _UNIT.search(text)
            same = "year" if days > 300 else "month" if days > 20 else "week" if days else "day"
            return stepped(before, step, unit[0] if unit else same)
        return asked_spans(self.message, dates, self.born, self.today, is_choice=False)

    def _is_bare(self) -> bool:
        """Whether nothing is left once periods, names and small words are taken away."""
        text = self.message.text
        covered = {index for one in mentions(text, self.born, self.today) for index in range(one.start, one.end)}
        groups = ["matter", "term", "place", *words("matter")]
        patterns = [pattern for group in groups for pattern in words(group).values()]
        patterns += [words("grammar")[name] for name in ("filler", "general", "later", "earlier")]
        if has("later", text) or has("earlier", text):
            patterns.append(re.compile(f"[一个]|that|{_UNIT.pattern}"))
        for pattern in patterns:
            covered.update(index for match in pattern.finditer(text) for index in range(*match.span()))
        left = sum(character.isalnum() for index, character in enumerate(text) if index not in covered)
        if has("elliptic", text) and not set(found("form", text)) - {Form.OUTLOOK}:
            return left <= (6 if text.isascii() else 3)
        # 我结婚了 and 好累 tell something rather than name a matter.
        return not left and not re.search("[了好嗯哦谢]|^我?在|thanks", text)
