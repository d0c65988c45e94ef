"""A message that suggests danger to life is answered by the server, free and at once, whatever else is the case."""

from django.utils import timezone, translation

from consult import exchanges, live
from consult.answers.voice import Voice
from consult.guide.care import care
from consult.guide.language import language_of
from consult.models import CARE, Conversation, Message, Turn
from consult.questions.question import Aim, Form, Question
from jyotisha.accounts.models import Profile
from jyotisha.judgement.life import Life

_REPLIES_REMEMBERED = 5


def whereabouts(conversation: Conversation) -> tuple[Life, str]:
    """The life and the birthplace's zone of the user, who is not always the person whose chart is being read."""
    profiles = Profile.objects.filter(owner=conversation.owner_id, is_self=True).select_related("current")
    profile = profiles.first() or conversation.profile
    return profile.life, profile.current.zone


def meet(conversation: Conversation, key: str, text: str, danger: Aim) -> Turn:
    """Store the message with its reply. The turn is born finished, so it waits for nothing and can lose nothing."""
    language = language_of(text, translation.get_language() or "")
    said = conversation.turns.filter(kind=CARE, reply__isnull=False).order_by("-pk")[:_REPLIES_REMEMBERED]
    voice = Voice("\n".join(said.values_list("reply__text", flat=True)))
    with translation.override(language):
        words = care(danger, *whereabouts(conversation), voice)
    question = conversation.messages.create(role=Message.Role.USER, text=text)
    reply = conversation.messages.create(
        role=Message.Role.ASSISTANT,
        author=Message.Author.GUIDE,
        text=words,
        asked=exchanges.question_as_json(Question(Form.CRISIS, aim=danger)),
    )
    now = timezone.now()
    live.touch(conversation, question, reply, active_at=now, archived=False)
    return conversation.turns.create(
        owner=conversation.owner,
        key=key,
        kind=CARE,
        question=question,
        reply=reply,
        language=language,
        author=reply.author,
        status=Turn.Status.DONE,
        free=True,
        lease_expires_at=now,
        finished_at=now,
    )
