"""What an account's recent turns allow it to do now. One query tells all of it."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from billing.models import RefundReason
from consult.models import Conversation, Message, Turn
from jyotisha.problems import Problem

MAX_TURNS_A_MINUTE = 20


class Standing:
    def __init__(self, conversation: Conversation, key: str) -> None:
        now = timezone.now()
        self._minute_ago = now - timedelta(minutes=1)
        of_today = Q(created_at__gt=now - timedelta(days=1), status=Turn.Status.STOPPED)
        telling = Q(key=key) | Q(created_at__gt=self._minute_ago) | Q(status__in=Turn.ACTIVE) | of_today
        columns = "pk", "key", "conversation", "status", "created_at", "author"
        self._turns = list(Turn.objects.filter(telling, owner=conversation.owner_id).values(*columns))
        self._conversation, self._key = conversation, key

    def repeated(self) -> Turn | None:
        """The turn that this key has already started."""
        return next((Turn.objects.get(pk=turn["pk"]) for turn in self._turns if turn["key"] == self._key), None)

    def require_room(self) -> None:
        here = self._conversation.pk or 0
        if any(each["status"] in Turn.ACTIVE for each in self._turns if each["conversation"] == here):
            raise still_writing()
        if sum(turn["created_at"] > self._minute_ago for turn in self._turns) >= MAX_TURNS_A_MINUTE:
            message = _("That is a lot of messages in one minute. Wait a moment and send it again.")
            raise Problem("too_many_turns", message)

    def has_stopped(self, times: int) -> bool:
        """Whether so many of a model's readings were stopped before any text, and so refunded, within a day."""
        stopped = Turn.Status.STOPPED, Message.Author.MODEL
        turns = [turn["pk"] for turn in self._turns if (turn["status"], turn["author"]) == stopped]
        refunded = Turn.objects.filter(pk__in=turns, reservation__closure__reason=RefundReason.STOPPED)
        return len(turns) >= times and refunded.count() >= times


def still_writing() -> Problem:
    return Problem("turn_running", _("A reply is still being written. Try again when it is done."))
