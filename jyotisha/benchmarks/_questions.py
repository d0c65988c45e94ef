"""Held-out messages, with the question that each should be read as."""

import csv
from dataclasses import dataclass
from datetime import date

from consult.questions.meaning import CLASSIFIER
from consult.questions.question import READINGS, Aim, Question
from consult.questions.reading import read_question
from jyotisha.language.calendars import gregorian_month

HELD_OUT = CLASSIFIER.folder / "held_out"
_BORN = date(1995, 5, 10)
_TODAY = date(2026, 12, 25)


@dataclass(frozen=True)
class Case:
    messages: list[str]
    forms: list[str]
    matters: list[str]
    spans: str
    """Such as `2027`, `2027-03..2027-05` or two days with a comma between; `*` for any."""
    term: str

    def read(self) -> Question:
        questions: list[Question] = []
        for message in self.messages:
            questions.append(read_question(message, questions, _BORN, _TODAY))
        return questions[-1]

    def accepts(self, question: Question) -> bool:
        """Periods are checked wherever a matter is."""
        return (
            question.form in self.forms
            and (not self.matters or any(matter in self.matters for matter in question.matters[:1]))
            and (not self.matters or self.spans == "*" or sorted(question.spans) == self._spans())
            and self.term in ("", question.term)
        )

    def _spans(self) -> list[tuple[date, date]]:
        ends = [span.split("..") for span in self.spans.split(",") if span]
        return [(_period(span[0])[0], _period(span[-1])[1]) for span in ends]


def held_out_questions() -> list[Case]:
    with (HELD_OUT / "questions.tsv").open(encoding="utf-8") as file:
        return [
            Case(row["messages"].split(" > "), row["forms"].split(), row["matters"].split(), row["spans"], row["term"])
            for row in csv.DictReader(file, delimiter="\t", restval="")
        ]


@dataclass(frozen=True)
class Situation:
    """A first message with its background, from another author than the rules."""

    text: str
    form: str
    matter: str
    aim: str

    def read(self) -> Question:
        return read_question(self.text, [], _BORN, _TODAY)

    def accepts(self, question: Question) -> bool:
        if question.form not in READINGS or question.about_another:
            return question.about_another and self.form == "another"
        if self.aim in ("any", "other"):
            return question.matters[0] == self.matter and question.aim in (None, Aim.STEP, Aim.UNLISTED)
        return question.aim == self.aim


def held_out_situations() -> list[Situation]:
    rows = (line.split("\t") for line in (HELD_OUT / "situations.tsv").read_text("utf-8").splitlines())
    return [Situation(text, *topic.split("/")) for topic, text in rows]


def held_out_follow_ups(*, staying: bool) -> list[Case]:
    """Second messages that keep the first one's matter without naming it, or that leave it."""
    rows = (line.split("\t") for line in (HELD_OUT / "follow_ups.tsv").read_text("utf-8").splitlines())
    return [
        Case([first, second], list(READINGS), matters.split(), "*", "")
        for first, second, before, matters in rows
        if (before in matters.split()) == staying
    ]


def _period(text: str) -> tuple[date, date]:
    match [int(number) for number in text.split("-")]:
        case [year]:
            return date(year, 1, 1), date(year, 12, 31)
        case [year, month]:
            span = gregorian_month(year, month)
            return span.start, span.end
    return date.fromisoformat(text), date.fromisoformat(text)
