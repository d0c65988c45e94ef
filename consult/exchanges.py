"""The `Question` and `Answer` that are stored with a reply, and the earlier ones that a new message builds on."""

from dataclasses import dataclass
from datetime import time
from typing import Any

from django.db.models import QuerySet
from pydantic import TypeAdapter

from consult.answers.situation import Answer, Exchange
from consult.guide.starters import STARTERS, starter
from consult.models import Conversation, Message
from consult.questions.question import Question
from jyotisha.accounts.models import BirthRevision
from jyotisha.language.guard import Facts

MESSAGES_READ = 120


@dataclass(frozen=True)
class _Figures:
    """The part of an answer's facts that is kept. Those of a chart can be computed again."""

    times: frozenset[time] = frozenset()
    ranges: frozenset[tuple[time, time]] = frozenset()
    percentages: frozenset[float] = frozenset()


@dataclass(frozen=True)
class _StoredAnswer(Answer):
    facts: _Figures = _Figures()  # type: ignore[assignment]


_QUESTION = TypeAdapter(Question)
_ANSWER = TypeAdapter(_StoredAnswer)


def question_as_json(question: Question) -> Any:
    return _QUESTION.dump_python(question, mode="json")


def answer_as_json(answer: Answer) -> Any:
    figures = _Figures(answer.facts.times, answer.facts.ranges, answer.facts.percentages)
    fields: dict[str, Any] = {**vars(answer), "facts": figures}
    return _ANSWER.dump_python(_StoredAnswer(**fields), mode="json")


def question_of(reply: Message) -> Question | None:
    if reply.asked is not None:
        return _QUESTION.validate_python(reply.asked)
    if reply.is_reading and reply.topic in STARTERS:
        # Before questions were stored, a reading had only its topic.
        return starter(reply.topic, reply.created_at.date()).question
    return None


def answer_of(reply: Message) -> Answer | None:
    if reply.answer is None:
        return None
    stored = _ANSWER.validate_python(reply.answer)
    fields: dict[str, Any] = {**vars(stored), "facts": Facts(**vars(stored.facts))}
    return Answer(**fields)


def exchange_of(reply: Message) -> Exchange:
    answer = answer_of(reply) or Answer("")
    return Exchange(question_of(reply) or Question(), answer.judgement, reply.text, answer.is_reading)


def delivered(messages: QuerySet[Message]) -> QuerySet[Message]:
    """The consultation's own replies that the user got, in whole or in part."""
    ended = [Message.Status.COMPLETE, Message.Status.STOPPED]
    return messages.filter(role=Message.Role.ASSISTANT, status__in=ended, aside="").exclude(text="")


def messages_before(conversation: Conversation, message: Message | None) -> list[Message]:
    """The consultation's own, the oldest first. Without a message, up to now."""
    if not conversation.pk:
        return []
    own = conversation.messages.filter(superseded=False, aside="", text__gt="").exclude(role=Message.Role.DIVIDER)
    own = own.filter(pk__lt=message.pk) if message else own
    needed = "conversation role status text revision topic asked answer menu created_at turn__language turn__request"
    found = own.select_related("turn").only(*needed.split(), "turn__question").order_by("-pk")[:MESSAGES_READ]
    return with_revisions(conversation, list(found)[::-1])


def with_revisions(conversation: Conversation, messages: list[Message]) -> list[Message]:
    """Nearly every answer used the current birth details, which are at hand."""
    current = conversation.profile.current
    older = {message.revision_id for message in messages} - {None, current.pk}
    revisions = {current.pk: current} | (BirthRevision.objects.in_bulk(older) if older else {})
    for message in messages:
        if message.revision_id:
            message.revision = revisions[message.revision_id]
    return messages


def replies_among(messages: list[Message]) -> list[Message]:
    """Those that answered a turn and that the user got, in whole or in part."""
    ended = (Message.Status.COMPLETE, Message.Status.STOPPED)
    return [message for message in messages if message.status in ended and hasattr(message, "turn")]
