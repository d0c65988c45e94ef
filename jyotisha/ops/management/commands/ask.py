from django.utils import translation
from pydantic import BaseModel, Field

from consult.answers.answering import answer
from consult.answers.situation import Exchange, Person, Situation
from consult.guide.language import language_of
from consult.questions.reading import read_question
from consult.turns.opening import MAX_MESSAGE_LENGTH
from jyotisha.llm import embeddings
from jyotisha.ops.batch import Answer, Batch, BatchCommand
from jyotisha.ops.chart_request import ChartRequest
from jyotisha.problems import Problem

MOST_PREVIOUS = 50


class Request(BaseModel):
    chart: ChartRequest = Field(description='{"utc": …, "lat": …, "lon": …, "zone": …, "margin": minutes}')
    text: str = Field(max_length=MAX_MESSAGE_LENGTH)
    previous: list[str] = Field([], max_length=MOST_PREVIOUS, description="the earlier messages, as a JSON list")


def ask(given: Request) -> Answer:
    if not given.text.strip():
        raise Problem("invalid_request", "text: the message is empty")
    if any(len(text) > MAX_MESSAGE_LENGTH for text in given.previous):
        raise Problem("invalid_request", f"previous: a message has at most {MAX_MESSAGE_LENGTH} characters")
    embeddings.wait_until_ready()
    person, today = Person(given.chart.natal), given.chart.today
    earlier: list[Exchange] = []
    language = ""
    for text in (*given.previous, given.text):
        language = language_of(text, language)
        question = read_question(text, [each.question for each in earlier], person.natal.born, today)
        with translation.override(language):
            reply = answer(question, Situation(person, today, tuple(earlier)))
        earlier.append(Exchange(question, reply.judgement, reply.text, reply.is_reading))
    spans = [[str(start), str(end)] for start, end in question.spans]
    read = {"form": question.form, "matters": question.matters, "spans": spans, "term": question.term}
    text = f"{reply.text}\n\n{reply.appendix}".strip()
    return {"text": text, "paid": reply.is_reading, "question": read | {"aim": question.aim}}


class Command(BatchCommand):
    help = "Show what the built-in guide replies to a message about a chart."
    batch = Batch(Request, ask, lambda reply: reply["text"])
