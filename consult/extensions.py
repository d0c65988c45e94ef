"""What other apps plug into the chat, from their `AppConfig.ready`. The chat knows nothing else of them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal

from consult.models import Conversation, Message, Turn
from consult.turns.handler import TurnHandler
from jyotisha.accounts.models import User
from jyotisha.llm.tools import Tool


@dataclass(frozen=True)
class Kind:
    handler: Callable[[Turn], TurnHandler] | None = None
    """None where the turn's `Admission` makes it."""
    route: str = "consult:conversation"
    """Names the page of a conversation of this kind, which takes the conversation's id."""


@dataclass(frozen=True)
class Parts:
    """HTML for the places around a conversation's messages."""

    bar: str = ""
    """Above the composer."""
    panel: str = ""
    tail: str = ""
    """After the last message. Empty leaves the consultation's buttons there."""
    terms: str = ""
    """Below the composer. Empty leaves the consultation's price there."""


@dataclass(frozen=True)
class Aside:
    """A side exchange that can run inside a conversation. Its messages name it in `Message.aside`."""

    take: Callable[[Conversation, str, str], bool]
    """Given a message's key and text, starts its own turn if it has the composer, and says whether it did."""
    parts: Callable[[Conversation, Message | None], Parts]
    """Given the last message."""
    recap: Callable[[Conversation], list[str]]
    """The few lines that the consulting model gets in place of its messages."""
    under_way: Callable[[User], Iterable[int]]
    """The ids of the conversations that the sidebar marks."""


kinds: dict[str, Kind] = {}
"""By `Turn.kind`."""

asides: list[Aside] = []

cards: dict[str, Callable[[Message], str]] = {}
"""Renderers, by the name in `Message.card`."""

volatile_cards: set[str] = set()
"""Those that show something from outside their conversation, such as a price, and are drawn with every update."""

consultation_tools: list[Callable[[TurnHandler], Tool[Any]]] = []

thumbs_down_templates: list[str] = []
"""Shown after the reasons for a thumbs-down."""

thumbed_down = Signal()
"""Sent with `message` and `reasons`, inside the transaction that stores them."""
