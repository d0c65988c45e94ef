"""Renders the live parts of a chat page. A page load, a poll and a socket all use these, so they cannot differ."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from consult import extensions
from consult.failures import explain
from consult.models import Conversation, Feedback, Message
from jyotisha.accounts.revisions import replaced_by_adoption

PAGE_SIZE = 30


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
            "card": extensions.cards[message.card](message) if message.card else "",
            "explanation": explain(message.failure) if message.failure else "",
            "feedback": getattr(message, "feedback", None),
            "reasons": Feedback.Reason.choices,
            "thumbs_down_templates": extensions.thumbs_down_templates,
        }
    return mark_safe(render_to_string("consult/message.html", context))


def render_page(conversation: Conversation, before: int | None = None) -> Page:
    newest_first = _newest_first(conversation)
    found = list((newest_first.filter(pk__lt=before) if before else newest_first)[: PAGE_SIZE + 1])
    shown = found[:PAGE_SIZE]
    return Page(
        html=_render_messages(conversation, shown[::-1]),
        earlier_than=shown[-1].pk if len(found) > PAGE_SIZE else None,
        last=shown[0] if shown else None,
    )


def render_updates(conversation: Conversation, since: int) -> str:
    """Everything that a page lacks if it last saw version `since`.

    The conversation must have been read before its messages, so that the version reported is never ahead of them.
    """
    # Streamed text does not raise the version, and a divider can follow a reply that is still being written.
    lacking = Q(version__gt=since) | Q(status=Message.Status.PENDING)
    changed = list(_newest_first(conversation).filter(lacking)[: PAGE_SIZE + 1])[::-1]
    # When only the reply in progress has moved, it goes alone. The rest costs far more, and follows when it ends.
    if len(changed) == 1 and changed[0].is_pending and since <= changed[0].version == conversation.version:
        return render_message(changed[0])
    last = _newest_first(conversation).first()
    return render_to_string(
        "consult/updates.html",
        {
            "conversation": conversation,
            "messages_html": _render_messages(conversation, changed[-PAGE_SIZE:]),
            "too_many": len(changed) > PAGE_SIZE,
            "fragments": extensions.kinds[conversation.kind].fragments(conversation, last),
        },
    )


def _newest_first(conversation: Conversation) -> QuerySet[Message]:
    return conversation.messages.select_related("feedback", "turn").order_by("-pk")


def _render_messages(conversation: Conversation, messages: list[Message]) -> SafeString:
    has_older = any(m.is_reading and m.revision_id != conversation.profile.current_id for m in messages)
    replaced = replaced_by_adoption(conversation.profile_id) if has_older else set()
    rendered = (
        render_message(message, used_old_time=message.is_reading and message.revision_id in replaced)
        for message in messages
    )
    return mark_safe("".join(rendered))
