"""The parts of a chat page around its messages, and all that an open page lacks. A load and a push draw the same."""

from typing import Any

from django.db.models import Q
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe

from billing import pricing
from billing.models import Feature
from consult import extensions
from consult.extensions import Parts
from consult.fragments import PAGE_SIZE, newest_first, render_message, render_messages
from consult.menus import Suggestion, suggestions_after, topic_suggestions
from consult.models import Conversation, Message
from jyotisha.accounts.models import User

VOLATILE_CARDS_DRAWN = 3


def terms(user: User) -> dict[str, Any]:
    return {"price": pricing.price_of(Feature.CONSULTATION), "by_guide": not user.may_use_model}


def render_parts(conversation: Conversation, last: Message | None) -> Parts:
    given = [aside.parts(conversation, last) for aside in extensions.asides]
    bar, panel = (mark_safe("".join(getattr(each, name) for each in given)) for name in ("bar", "panel"))
    if in_charge := next((each for each in given if each.terms), None):
        return Parts(bar, panel, in_charge.tail, in_charge.terms)
    context = {
        "conversation": conversation,
        "last": last,
        "suggestions": _suggestions(conversation, last),
        **terms(conversation.owner),
    }
    return Parts(bar, panel, *(render_to_string(f"consult/fragments.html#{id}", context) for id in ("tail", "terms")))


def _suggestions(conversation: Conversation, last: Message | None) -> list[Suggestion]:
    if not last or last.is_pending:
        return []
    return topic_suggestions() if last.aside else suggestions_after(conversation, last)


def render_updates(conversation: Conversation, since: int) -> str:
    """Everything that a page lacks if it last saw version `since`.

    The conversation must have been read before its messages, so that the version reported is never ahead of them.
    """
    shown = newest_first(conversation)
    # Streamed text does not raise the version, and a divider can follow a reply that is still being written.
    moved = Q(version__gt=since) | Q(status=Message.Status.PENDING)
    changed = list(shown.filter(moved)[: PAGE_SIZE + 1])[::-1]
    # When only the reply in progress has moved, it goes alone. The rest costs far more, and follows when it ends.
    if len(changed) == 1 and changed[0].is_pending and since <= changed[0].version == conversation.version:
        return render_message(changed[0])
    volatile: list[Message] = []
    if conversation.has_extras:
        volatile = list(shown.filter(card__in=extensions.volatile_cards, version__lte=since)[:VOLATILE_CARDS_DRAWN])
    is_last_among_them = changed and not conversation.messages.filter(pk__gt=changed[-1].pk).exists()
    last = changed[-1] if is_last_among_them else shown.first()
    return render_to_string(
        "consult/updates.html",
        {
            "conversation": conversation,
            "messages_html": render_messages(conversation, [*volatile, *changed[-PAGE_SIZE:]]),
            "too_many": len(changed) > PAGE_SIZE,
            "last": last,
            "parts": render_parts(conversation, last),
        },
    )
