"""The buttons that follow a consultation's last message."""

from dataclasses import dataclass, field
from enum import StrEnum

from django.utils.translation import gettext as _

from consult.actions import Hints
from consult.facts.topics import Topic
from consult.guide.intents import Intent
from consult.guide.readings import follow_ups, starter_question
from consult.models import Conversation, Message


class Menu(StrEnum):
    TOPICS = "topics"
    MEANINGS = "topics_and_doubts"
    DENIAL = "did_it_happen_another_time"
    PARTNERS = "saved_profiles"


@dataclass(frozen=True)
class Suggestion:
    label: str
    text: str
    hints: Hints = field(default_factory=Hints)


def topic_suggestions() -> list[Suggestion]:
    return [Suggestion(str(topic.label), starter_question(topic), Hints(topic=topic)) for topic in Topic]


def suggestions_after(conversation: Conversation, last: Message) -> list[Suggestion]:
    if last.menu == Menu.TOPICS:
        return topic_suggestions()
    if last.menu == Menu.MEANINGS:
        return [
            *topic_suggestions(),
            _saying(_("I disagree with the reading"), Intent.DISAGREES_WITH_READING),
            _saying(_("Past events don't match"), Intent.PAST_EVENT_MISMATCH),
            _saying(_("I'm unsure of my birth time"), Intent.UNSURE_BIRTH_TIME),
            _saying(_("I'd like to rectify my birth time"), Intent.WANTS_RECTIFICATION),
        ]
    if last.menu == Menu.DENIAL:
        return [
            _saying(_("It happened, but at another time"), Intent.PAST_EVENT_MISMATCH),
            _saying(_("Nothing like it ever happened"), Intent.DISAGREES_WITH_READING),
        ]
    if last.menu == Menu.PARTNERS:
        question = _("How is the match with %(name)s?")
        return [
            Suggestion(other.name, question % {"name": other.name}, Hints(topic=Topic.COMPATIBILITY, partner=other.pk))
            for other in conversation.owner.profiles.exclude(pk=conversation.profile_id)
        ]
    if last.is_reading and last.status == Message.Status.COMPLETE and not last.card:
        return [Suggestion(text, text, Hints(topic=topic)) for text, topic in follow_ups(Topic(last.topic))]
    return []


def _saying(text: str, intent: Intent) -> Suggestion:
    return Suggestion(text, text, Hints(intent=intent))
