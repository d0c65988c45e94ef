"""The daily cap on a model's work that nobody pays for. Past it the built-in guide writes, and nothing is charged."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from billing import ledger
from consult.models import Message, Turn, UnchargedUse
from jyotisha.accounts.models import User

UNCHARGED_A_DAY = 30


def _recent(owner: User) -> QuerySet[UnchargedUse]:
    return UnchargedUse.objects.filter(owner=owner, created_at__gt=timezone.now() - timedelta(days=1))


def has_room(owner: User) -> bool:
    return _recent(owner).count() < UNCHARGED_A_DAY


def count(owner: User, reference: str) -> None:
    """Note a use of the model, such as "turn:12" or "job:7". The same one is never counted twice."""
    UnchargedUse.objects.get_or_create(owner=owner, reference=reference)


def count_turn(turn: Turn) -> None:
    if turn.author == Message.Author.MODEL:
        count(turn.owner, f"turn:{turn.pk}")


@transaction.atomic(savepoint=False)
def spend_or_use_guide(turn: Turn) -> None:
    """For the `admit` of a turn that no charge covers."""
    if turn.author != Message.Author.MODEL:
        return
    ledger.lock_wallet(turn.owner)  # Two conversations must not both take the last place.
    if has_room(turn.owner):
        count_turn(turn)
    else:
        use_guide(turn)


def use_guide(turn: Turn) -> None:
    """For an `admit`: the built-in guide writes this turn, even where there is a model."""
    assert turn.reply
    turn.author = turn.reply.author = Message.Author.GUIDE
    turn.save(update_fields=["author"])
    turn.reply.save(update_fields=["author"])
