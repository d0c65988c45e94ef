"""A plain turn draws its own opening and ending from what it holds, which spares each open page a dozen queries.

Whenever anything else has touched the conversation, pages are only told to read it again.
"""

from django.db import transaction
from django.template.loader import render_to_string
from django.utils.translation import get_language

from billing import pricing
from billing.models import Feature
from consult import live
from consult.fragments import render_message
from consult.menus import suggestions_after
from consult.models import CONSULTATION, Message, Turn


def announce_opening(turn: Turn) -> None:
    _announce(turn, steps=1, is_news=True)


def announce_ending(turn: Turn) -> None:
    """For a turn that ends with no refund. The guide's is whole within a moment, so its opening is drawn with it."""
    _announce(turn, steps=2, is_news=turn.author == Message.Author.GUIDE)


def _announce(turn: Turn, *, steps: int, is_news: bool) -> None:
    """The conversation has had `steps` versions since the turn read it, if the turn alone has changed it."""
    conversation, question, reply = turn.conversation, turn.question, turn.reply
    assert conversation and reply
    is_plain = turn.kind == CONSULTATION and not (conversation.has_extras or reply.card)
    if not (is_plain and question and question.version + steps - 1 == conversation.version):
        live.announce(conversation)
        return
    since = question.version - is_news

    def draw() -> None:
        html = _render(turn, [question, reply] if is_news else [reply])
        drawn = {"since": since, "language": get_language(), "html": html}
        live.push_soon(conversation.pk, {"type": "changed", "version": conversation.version, "drawn": drawn})

    # A fault here must not keep the turn from starting. The page then polls.
    transaction.on_commit(draw, robust=True)


def _render(turn: Turn, messages: list[Message]) -> str:
    conversation, reply, paid = turn.conversation, messages[-1], turn.reservation
    assert conversation
    Message.feedback.related.set_cached_value(reply, None)  # A reply cannot be rated before it has ended.
    context = {"conversation": conversation, "last": reply, "messages": map(render_message, messages)}
    if len(messages) > 1:
        context |= {"is_opening": True, "wallet": paid and paid.wallet}
    if not reply.is_pending:
        price = paid.amount if paid else pricing.price_of(Feature.CONSULTATION)
        context |= {"suggestions": suggestions_after(conversation, reply), "price": price}
    return render_to_string("consult/step.html", context)
