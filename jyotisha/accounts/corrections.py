"""Births that were saved under clock rules since found to be wrong. They stay as they are until the user accepts."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction

from jyotisha.accounts.intake.windows import whole_minute
from jyotisha.accounts.locks import lock_account_of
from jyotisha.accounts.models import Profile
from jyotisha.accounts.revisions import ReportedBirth, edit_profile
from jyotisha.language.births import load_zone

_DAY = timedelta(days=1)


def corrected_birth(profile: Profile) -> ReportedBirth | None:
    """The same readings of the clock, at the offset that it really kept."""
    birth = ReportedBirth.of(profile.current)
    if birth.fixed_offset is None:
        return None
    # An adoption carries the wrong offset over, so the revision that was marked may be an earlier one.
    marked = profile.revisions.filter(
        zone=birth.zone,
        fixed_offset=birth.fixed_offset,
        reported_instant__range=(birth.reported_instant - _DAY, birth.reported_instant + _DAY),
        corrected_offset__isnull=False,
    )
    offset = marked.values_list("corrected_offset", flat=True).first()
    if offset is None:
        return None
    shown = (birth.reported_instant + birth.fixed_offset).replace(second=0)
    shift = whole_minute(shown - offset) - birth.reported_instant
    instant, start, end = (each + shift for each in (birth.reported_instant, birth.reported_start, birth.reported_end))
    if birth.time_kind == "shichen" and birth.typed.get("shichen_source") == "unsure":
        # The sundial's part of the window was right.
        start, end = min(start, birth.reported_start), max(end, birth.reported_end)
    fixed_offset = None if instant.astimezone(load_zone(birth.zone)).utcoffset() == offset else offset
    return replace(birth, reported_instant=instant, reported_start=start, reported_end=end, fixed_offset=fixed_offset)


@transaction.atomic
def accept_correction(profile_id: int) -> None:
    row = Profile.objects.filter(pk=profile_id)
    lock_account_of(row)
    if (profile := row.first()) and (birth := corrected_birth(profile)):
        edit_profile(profile, profile.name, birth)
