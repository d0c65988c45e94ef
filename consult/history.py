"""What a model is told of a conversation so far: recent turns whole, and earlier ones in a line each.

The summary is derived on every turn and never stored, so an adoption or its undoing changes its notes at once.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.text import Truncator

from consult import extensions
from consult.exchanges import messages_before
from consult.labels import used_other_conventions
from consult.models import Conversation, Message
from jyotisha.accounts.revisions import replaced_by_adoption

RECENT_BYTES = 16_000
SUMMARY_BYTES = 6_000

OLD_TIME_NOTE = "[Used the old birth time, from before rectification. Do not reuse its chart conclusions.]"
OLD_CONVENTIONS_NOTE = "[Used another ayanamsa or node. Do not reuse its chart conclusions.]"


@dataclass(frozen=True)
class History:
    messages: list[dict[str, Any]]
    summary: str


def history_for(conversation: Conversation, question: Message, past: list[Message] | None = None) -> History:
    """`past` is what `messages_before` gives, if that is at hand."""
    newest_first = (messages_before(conversation, question) if past is None else past)[::-1]
    replaced = replaced_by_adoption(conversation.profile_id) if conversation.profile.current.previous_id else set()

    def noted(message: Message, text: str) -> str:
        if message.revision_id in replaced:
            return f"{OLD_TIME_NOTE} {text}"
        return f"{OLD_CONVENTIONS_NOTE} {text}" if used_other_conventions(message) else text

    recent = list(_within(RECENT_BYTES, (noted(message, message.text) for message in newest_first)))
    while recent and newest_first[len(recent) - 1].role != Message.Role.USER:
        recent.pop()
    earlier = newest_first[len(recent) :]
    lines = list(_within(SUMMARY_BYTES, (f"{m.role}: {noted(m, _gist(m.text))}" for m in earlier)))
    if lines and replaced:
        omitted = conversation.messages.filter(pk__lt=earlier[len(lines) - 1].pk, superseded=False)
        if omitted.filter(revision__in=replaced).exists():
            lines.append(f"assistant, in still earlier answers that are left out: {OLD_TIME_NOTE}")

    turns = [{"role": message.role, "content": text} for message, text in zip(newest_first, recent, strict=False)]
    recaps = [line for aside in extensions.asides if conversation.has_extras for line in aside.recap(conversation)]
    return History([*turns[::-1], {"role": "user", "content": question.text}], "\n".join([*lines[::-1], *recaps]))


def _gist(text: str) -> str:
    prose = " ".join(line for line in text.splitlines() if not line.startswith("#"))
    return Truncator(" ".join(prose.split())[:200]).chars(70)


def _within(budget: int, texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        budget -= len(text.encode())
        if budget < 0:
            return
        yield text
