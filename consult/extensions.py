"""What other apps plug into the chat, from their `AppConfig.ready`. The chat knows nothing else of them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.dispatch import Signal

from consult.models import Conversation, Message, Turn
from consult.turns.handler import TurnHandler
from jyotisha.llm.tools import Tool


@dataclass(frozen=True)
class Kind:
    handler: Callable[[Turn], TurnHandler]
    route: str
    """Names the page of such a conversation, which takes the conversation's id."""
    fragments: Callable[[Conversation, Message | None], str]
    """Renders the live parts of that page other than its messages, given the last one."""


kinds: dict[str, Kind] = {}

cards: dict[str, Callable[[Message], str]] = {}
"""Renderers, by the name in `Message.card`."""

consultation_tools: list[Callable[[TurnHandler], Tool[Any]]] = []

thumbs_down_templates: list[str] = []
"""Shown after the reasons for a thumbs-down."""

thumbed_down = Signal()
"""Sent with `message` and `reasons`, inside the transaction that stores them."""
