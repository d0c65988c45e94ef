"""Paid work as it stands in the database while it runs, with no task behind it."""

from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from billing import ledger, pricing
from billing.models import Feature
from consult.models import Conversation, Message
from consult.reports import actions as reports
from consult.reports.template import TEMPLATES, Wishes
from consult.turns.leases import next_expiry
from rectification.models import Case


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
    conversation = Conversation.objects.create(owner=profile.owner, profile=profile)
    case = Case.objects.create(conversation=conversation, source=conversation, profile=profile, price=10, **fields)
    case.reservation = ledger.reserve(profile.owner, Feature.RECTIFICATION, 10, f"case:{case.pk}")
    case.save()
    return case


def running_report(profile, instruction=""):
    """Its job is never sent, as only a commit would send it."""
    key, template = next(iter(TEMPLATES.items()))
    sections = [section.key for section in template.outline(profile.current, [], timezone.localdate())]
    wishes = Wishes(sections=sections, facts=[], disputed=[], instruction=instruction)
    price = pricing.price_of(Feature.REPORT)
    return reports.order(profile.owner, profile.pk, key, wishes, uuid4(), price, review=False, auto_repair=False)
