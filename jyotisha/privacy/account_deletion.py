"""Erasing an account. Its wallet stays behind without an owner, so that the ledger still adds up."""

from uuid import uuid4

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction

from billing import ledger
from billing.models import RefundReason
from consult.models import Conversation, Turn
from consult.reports import actions as reports
from consult.reports.models import Chain
from consult.turns import closing
from jyotisha.accounts.models import User
from rectification import cases
from rectification.access import locked
from rectification.models import Case


def delete_account(user: User) -> None:
    account = user.pk
    _stop_work(user)
    with transaction.atomic():
        # In the order in which a send takes its locks. From here on, nothing new can be charged.
        list(user.conversations.select_for_update(no_key=True).values_list("pk"))
        wallet = ledger.lock_wallet(user)
        _anonymise_audit_trail(user)
        user.delete()
        # Work that began in another tab after the rest was stopped.
        for reservation in ledger.open_reservations().filter(wallet=wallet):
            ledger.refund(reservation, RefundReason.CANCELLED)
    _erase_sessions(account)


def _stop_work(user: User) -> None:
    """Each piece ends as if the user had ended it, so that deleting an account is no way to a refund."""
    for conversation in Conversation.objects.filter(owner=user, turns__status__in=Turn.ACTIVE):
        closing.stop(conversation)
    for running in Case.objects.filter(profile__owner=user, status__in=Case.IN_PROGRESS):
        with locked(running) as case:
            cases.close(case, Case.Status.UNCHANGED)
    for report in reports.reports_of(user).filter(chains__state=Chain.State.RUNNING):
        reports.delete(user, report.pk)


def _anonymise_audit_trail(user: User) -> None:
    """What staff did stays on record, both to this account and from it, but without the address."""
    alias = f"{uuid4().hex[:12]}@deleted.invalid"
    LogEntry.objects.filter(object_repr__iexact=user.email).update(object_repr=alias)
    deeds = LogEntry.objects.filter(user=user)
    if deeds.exists():
        deeds.update(user=User.objects.create_user(alias, is_active=False))


def _erase_sessions(account: int) -> None:
    """A session on another device may hold a half-filled birth form."""
    sessions = Session.objects.iterator()
    theirs = [session.pk for session in sessions if session.get_decoded().get(SESSION_KEY) == str(account)]
    Session.objects.filter(pk__in=theirs).delete()
