from django.utils import timezone
from django.utils.translation import gettext as _

from consult.markdown import escape_markdown
from consult.models import Conversation, Message
from jyotisha.accounts.revisions import replaced_by_adoption


def as_markdown(conversation: Conversation) -> str:
    replaced = replaced_by_adoption(conversation.profile_id)
    parts = [f"# {escape_markdown(conversation.title)}"]
    for message in conversation.messages.exclude(text="").defer("basis"):
        if message.role == Message.Role.DIVIDER:
            parts += ["---", f"**{message.text}**"]
            continue
        speaker = _("You") if message.role == Message.Role.USER else "Jyotisha"
        parts.append(f"## {speaker} · {timezone.localtime(message.created_at):%Y-%m-%d %H:%M}")
        if message.revision_id in replaced:
            parts.append("*{}*".format(_("Based on the time before rectification")))
        # Markdown viewers run HTML, which the chat shows as text.
        parts.append(message.text.replace("<", "&lt;").strip())
    return "\n\n".join(parts) + "\n"
