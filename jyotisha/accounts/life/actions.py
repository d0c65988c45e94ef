"""Changing what is known of a person's life. None of it bears on the chart, so none makes a birth revision."""

from typing import Any

from django.db import transaction

from jyotisha.accounts.locks import lock_account
from jyotisha.accounts.models import Profile
from jyotisha.accounts.signals import life_changed


@transaction.atomic
def change_life(profile: Profile, changes: dict[str, Any]) -> None:
    """Writes only the fields in `changes`, so that two tabs do not undo each other."""
    lock_account(profile.owner_id)
    row = Profile.objects.filter(pk=profile.pk)
    if changes and row.values(*changes).first() not in (None, changes):
        row.update(**changes)
        profile.refresh_from_db(fields=list(changes))
        life_changed.send(Profile, profile=profile)
