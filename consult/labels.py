from django.utils.translation import gettext as _

from consult.models import Message


def ai_label(author: str) -> str:
    """What must stand beside a reply wherever it is shown. The server's stand-in can follow a model's sentences."""
    if author == Message.Author.FALLBACK:
        return _("May include AI-generated text")
    return _("AI-generated") if author == Message.Author.MODEL else ""


def used_other_conventions(message: Message) -> bool:
    """Whether it was computed with another ayanamsa or node than its profile has now."""
    used = message.revision
    return bool(message.text and used and used.conventions != message.conversation.profile.current.conventions)
