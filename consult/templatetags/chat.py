from typing import Any
from uuid import uuid4

from django import template
from django.utils.translation import ngettext

from billing import ledger
from consult import extensions
from consult.labels import ai_label
from consult.markdown import render_markdown
from consult.models import Conversation
from consult.search import excerpt
from consult.views.responses import address_of
from jyotisha.accounts.models import User
from jyotisha.llm import embeddings

SIDEBAR_LENGTH = 30

register = template.Library()
register.filter("markdown", render_markdown)
register.filter("ai_label", ai_label)
register.filter("around", excerpt)
register.filter("address", address_of)
register.filter("balance", ledger.balance)
register.simple_tag(embeddings.status, name="embedding_status")


@register.filter
def credits(amount: int) -> str:
    return ngettext("%(amount)d credit", "%(amount)d credits", amount) % {"amount": amount}


@register.simple_tag
def fresh_key() -> str:
    return uuid4().hex


@register.inclusion_tag("consult/recent.html")
def recent_conversations(user: User, current: Conversation | str) -> dict[str, Any]:
    recent = (
        user.conversations.filter(archived=False)
        .only("owner", "kind", "title", "pinned")
        .order_by("-pinned", "-active_at")
    )
    marked = {pk for aside in extensions.asides for pk in aside.under_way(user)}
    return {"recent": recent[:SIDEBAR_LENGTH], "current": current, "marked": marked}
