"""A conversation as a Markdown file that says of each reply what its page says."""

from collections.abc import Iterator

from django.utils import timezone
from django.utils.translation import gettext as _

from consult.answers.voice import markdown_table
from consult.failures import explain
from consult.labels import ai_label
from consult.markdown import escape_markdown
from consult.models import Conversation, Message
from jyotisha.accounts.charts.vocabulary import conventions_name
from jyotisha.accounts.revisions import replaced_by_adoption


def as_markdown(conversation: Conversation) -> str:
    replaced = replaced_by_adoption(conversation.profile_id)
    parts = [f"# {escape_markdown(conversation.title)}"]
    for message in conversation.messages.select_related("revision"):
        if message.role == Message.Role.DIVIDER:
            parts += ["---", f"**{message.text}**"]
            continue
        notes = [f"*{note}*" for note in _notes(message, replaced)]
        if not (message.text or notes):
            continue
        speaker = _("You") if message.role == Message.Role.USER else "Jyotisha"
        parts += [f"## {speaker} · {timezone.localtime(message.created_at):%Y-%m-%d %H:%M}", *notes]
        tables = (markdown_table(**section["table"]) for section in message.shown_tables)
        # Markdown viewers run HTML, which the chat shows as text.
        parts += [text.replace("<", "&lt;").strip() for text in (message.text, *tables) if text]
    return "\n\n".join(parts) + "\n"


def _notes(message: Message, replaced: set[int]) -> Iterator[str]:
    if message.text and (label := ai_label(message.author)):
        yield label
    if message.text and message.revision_id in replaced:
        yield _("Based on the time before rectification")
    if message.text and message.revision:
        yield conventions_name(message.revision.conventions)
    if message.superseded:
        yield _("An earlier answer, which a retry replaced.")
    if message.is_pending:
        yield _("This reply was still being written.")
    elif message.status == Message.Status.STOPPED:
        yield _("This reply was stopped before its end.")
    elif message.status == Message.Status.FAILED:
        yield _("This reply failed before its end.")
    if message.failure:
        yield str(explain(message.failure))
