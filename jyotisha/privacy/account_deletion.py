"""Erasing an account. Its wallet stays behind without an owner, so that the ledger still adds up."""

from contextlib import suppress
from uuid import uuid4

from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction

from billing import ledger
from jyotisha.accounts.locks import lock_account
from jyotisha.accounts.models import User


def delete_account(user: User) -> None:
    """A turn, case or report that is under way ends as if the user had ended it, so this is no way to a refund."""
    account = user.pk
    with suppress(User.DoesNotExist), transaction.atomic():
        lock_account(account)
        ledger.lock_wallet(user)  # Whatever is crediting it finishes first.
        _anonymise_audit_trail(user)
        user.delete()
    _erase_sessions(account)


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
