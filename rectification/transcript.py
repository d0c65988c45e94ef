"""A case's messages in its conversation."""

from typing import Any

from consult import live
from consult.models import Message
from rectification.models import Case

DELIVERY, SUMMARY = "delivery", "summary"


def say(case: Case, text: str, **fields: Any) -> Message:
    """Add a message of the server's that answers a click and needs no turn."""
    by_guide = {"role": Message.Role.ASSISTANT, "author": Message.Author.GUIDE}
    return live.append(case.conversation, aside=case.aside, text=text, **by_guide, **fields)


def echo(case: Case, label: str) -> None:
    """Show a click as the user's message."""
    live.append(case.conversation, aside=case.aside, role=Message.Role.USER, text=label)


def redraw(case: Case) -> None:
    """Tell open pages that the case changed."""
    live.touch(case.conversation, *case.messages.filter(card__in=[DELIVERY, SUMMARY], folded=False))


def withdraw_result_card(case: Case) -> None:
    """Only the latest message that delivers carries the card."""
    earlier = case.messages.filter(card=DELIVERY)
    live.touch(case.conversation, *earlier)
    earlier.update(card="")


def fold(case: Case) -> None:
    """Put one card in the place of all that was said."""
    case.messages.update(folded=True)
    summary = case.conversation.messages.create(role=Message.Role.DIVIDER, aside=case.aside, card=SUMMARY)
    live.touch(case.conversation, summary)
