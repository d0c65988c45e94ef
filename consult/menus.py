"""The buttons that follow a consultation's last message."""

from dataclasses import dataclass, field
from enum import StrEnum

from django.utils import timezone
from django.utils.translation import gettext as _

from consult.exchanges import answer_of
from consult.guide.starters import MATCH, STARTERS, starter, starter_label
from consult.hints import READING_FORMS, Hints
from consult.models import Conversation, Message


class Menu(StrEnum):
    TOPICS = "topics"
    MEANINGS = "topics_and_doubts"
    DENIAL = "did_it_happen_another_time"
    PARTNERS = "saved_profiles"


@dataclass(frozen=True)
class Suggestion:
    """Without hints it is an answer's follow-up, whose meaning the server finds again by its text."""

    label: str
    text: str
    hints: Hints = field(default_factory=Hints)
    is_paid: bool = False


def topic_suggestions() -> list[Suggestion]:
    today = timezone.localdate()
    return [Suggestion(starter_label(name), starter(name, today).text, Hints(name), is_paid=True) for name in STARTERS]


def suggestions_after(conversation: Conversation, last: Message) -> list[Suggestion]:
    if last.status != Message.Status.COMPLETE or last.card:
        return []
    if last.menu:
        return _menu(Menu(last.menu), conversation)
    if answer := answer_of(last):
        return [
            Suggestion(button.text, button.text, is_paid=button.question.form in READING_FORMS)
            for button in answer.follow_ups
        ]
    return topic_suggestions() if last.is_reading else []


def _menu(menu: Menu, conversation: Conversation) -> list[Suggestion]:
    if menu == Menu.MEANINGS:
        return [
            *topic_suggestions(),
            _saying(_("I disagree with the reading"), "disagrees_with_reading"),
            _saying(_("Past events don't match"), "past_event_mismatch"),
            _saying(_("I'm unsure of my birth time"), "unsure_birth_time"),
            _saying(_("I'd like to rectify my birth time"), "wants_rectification"),
        ]
    if menu == Menu.DENIAL:
        return [
            _saying(_("It happened, but at another time"), "past_event_mismatch"),
            _saying(_("Nothing like it ever happened"), "disagrees_with_reading"),
        ]
    if menu == Menu.PARTNERS:
        question = _("How is the match with %(name)s?")
        return [
            Suggestion(other.name, question % {"name": other.name}, Hints(MATCH, partner=other.pk), is_paid=True)
            for other in conversation.owner.profiles.exclude(pk=conversation.profile_id)
        ]
    return topic_suggestions()


def _saying(text: str, intent: str) -> Suggestion:
    return Suggestion(text, text, Hints(intent=intent))
