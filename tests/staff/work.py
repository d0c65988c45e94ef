"""Paid work as it stands in the database while it runs, with no task behind it."""

from uuid import uuid4

from django.db import transaction

from billing import ledger
from billing.models import Feature
from consult.models import Conversation, Message
from consult.turns.leases import next_expiry
from rectification.models import RECTIFICATION, Case


@transaction.atomic
def running_turn(profile, question="How is my career?", **fields):
    owner = profile.owner
    conversation = Conversation.objects.create(owner=owner, profile=profile, title=question)
    turn = conversation.turns.create(
        owner=owner,
        key=uuid4().hex,
        question=conversation.messages.create(role=Message.Role.USER, text=question),
        reply=conversation.messages.create(role=Message.Role.ASSISTANT, status=Message.Status.PENDING),
        lease_expires_at=next_expiry(),
        **{"status": "running", **fields},
    )
    turn.reservation = ledger.reserve(owner, Feature.CONSULTATION, 1, f"turn:{turn.pk}")
    turn.save()
    return turn


@transaction.atomic
def charged_case(profile, **fields):
    conversation = Conversation.objects.create(owner=profile.owner, profile=profile, kind=RECTIFICATION)
    case = Case.objects.create(conversation=conversation, profile=profile, price=10, **fields)
    case.reservation = ledger.reserve(profile.owner, Feature.RECTIFICATION, 10, f"case:{case.pk}")
    case.save()
    return case
