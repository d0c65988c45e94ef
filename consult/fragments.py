"""Renders a conversation's messages. A page load, a poll and a socket all use these, so they cannot differ."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from consult import extensions
from consult.exchanges import with_revisions
from consult.failures import explain
from consult.labels import used_other_conventions
from consult.models import Conversation, Feedback, Message, Turn
from jyotisha.accounts.revisions import replaced_by_adoption

PAGE_SIZE = 30
_UNSHOWN = [
    f"turn__{field.name}"
    for field in Turn._meta.concrete_fields
    if field.name not in ("id", "reply", "kind", "free", "reservation", "failure", "request")
]


@dataclass(frozen=True)
class Page:
    html: SafeString
    earlier_than: int | None
    """Where the page before this one ends, if there is one."""
    last: Message | None


def render_message(message: Message, *, used_old_time: bool = False) -> SafeString:
    """Makes no query for a pending message, so a turn can call it for every sentence."""
    context = {"message": message, "used_old_time": used_old_time}
    if not message.is_pending:
        context |= {
            "used_other_conventions": used_other_conventions(message),
            "card": extensions.cards[message.card](message) if message.card else "",
            "explanation": explain(message.failure) if message.failure else "",
            "feedback": getattr(message, "feedback", None) if message.topic else None,
            "reasons": Feedback.Reason.choices,
            "thumbs_down_templates": extensions.thumbs_down_templates,
        }
    return mark_safe(render_to_string("consult/message.html", context))


def render_page(conversation: Conversation, before: int | None = None) -> Page:
    messages = newest_first(conversation)
    found = list((messages.filter(pk__lt=before) if before else messages)[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    return Page(
        html=render_messages(conversation, shown[::-1]),
        earlier_than=shown[-1].pk if len(found) > PAGE_SIZE else None,
        last=shown[0] if shown else None,
    )


def newest_first(conversation: Conversation) -> QuerySet[Message]:
    return (
        conversation.messages.filter(folded=False).select_related("feedback", "turn").defer(*_UNSHOWN).order_by("-pk")
    )


def render_messages(conversation: Conversation, messages: list[Message]) -> SafeString:
    has_older = any(m.revision_id not in (None, conversation.profile.current_id) for m in messages)
    replaced = replaced_by_adoption(conversation.profile_id) if has_older else set()
    rendered = (
        render_message(message, used_old_time=bool(message.text) and message.revision_id in replaced)
        for message in with_revisions(conversation, messages)
    )
    return mark_safe("".join(rendered))
