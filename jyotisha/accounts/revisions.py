"""Every change to a profile and its birth details."""

from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from jyotisha.accounts.intake.windows import Window
from jyotisha.accounts.locks import lock_account, lock_profile
from jyotisha.accounts.models import MAX_PROFILES, BirthRevision, Profile, User
from jyotisha.accounts.signals import birth_changed
from jyotisha.astro.conventions import STANDARD, Conventions
from jyotisha.problems import Problem

Cause = BirthRevision.Cause
_TIME_FIELDS = ("instant", "window_start", "window_end", "support", "range_start", "range_end")


@dataclass(frozen=True)
class ReportedBirth:
    """The fields of a revision that the user reports. Two are equal if they mean the same, however they were typed."""

    reported_instant: datetime
    reported_start: datetime
    reported_end: datetime
    time_kind: str
    latitude: float
    longitude: float
    place_labels: dict[str, str]
    zone: str
    fixed_offset: timedelta | None = None
    typed: dict[str, Any] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, revision: BirthRevision) -> "ReportedBirth":
        return cls(**{each.name: getattr(revision, each.name) for each in fields(cls)})

    def as_revision(self, **other_fields: Any) -> BirthRevision:
        """An unsaved revision with the reported time and window and the previous conventions, unless given others."""
        time = {"instant": self.reported_instant, "window_start": self.reported_start, "window_end": self.reported_end}
        conventions = previous.conventions if (previous := other_fields.get("previous")) else STANDARD
        return BirthRevision(**vars(self) | time | asdict(conventions) | other_fields)


@transaction.atomic
def create_profile(
    owner: User, name: str, birth: ReportedBirth, *, is_self: bool, conventions: Conventions = STANDARD
) -> Profile:
    lock_account(owner.pk)
    check_room_for_profile(owner)
    if is_self and has_own_profile(owner):
        raise Problem("own_profile_exists", _("Your own birth details are already saved."))
    # A profile and its first revision point at each other. Foreign keys are checked at commit, when both exist.
    profile = Profile.objects.create(owner=owner, name=name, is_self=is_self, current_id=0)
    revision = birth.as_revision(profile=profile, cause=Cause.ENTERED, **asdict(conventions))
    revision.save()
    _point_at(profile, revision)
    return profile


@transaction.atomic
def add_profile(owner: User, name: str, birth: ReportedBirth) -> Profile:
    """The first profile is the owner's. Saving the same details twice, as a double click does, gives one profile."""
    lock_account(owner.pk)
    for profile in owner.profiles.filter(name=name).select_related("current"):
        if ReportedBirth.of(profile.current) == birth:
            return profile
    return create_profile(owner, name, birth, is_self=not has_own_profile(owner))


def has_own_profile(owner: User) -> bool:
    return owner.profiles.filter(is_self=True).exists()


def check_room_for_profile(owner: User) -> None:
    if owner.profiles.count() >= MAX_PROFILES:
        message = _("An account holds at most %(limit)s profiles. Delete one to make room.")
        raise Problem("too_many_profiles", message % {"limit": MAX_PROFILES})


@transaction.atomic
def edit_profile(profile: Profile, name: str, birth: ReportedBirth) -> None:
    """Birth details that mean what they did before make no revision, so an adopted time stays."""
    current = _lock(profile)
    previous_name = profile.name if profile.name != name else ""
    profile.name = name
    profile.save(update_fields=["name"])
    if birth != ReportedBirth.of(current):
        edit = birth.as_revision(profile=profile, previous=current, cause=Cause.EDITED, previous_name=previous_name)
        _append(profile, edit)


@transaction.atomic
def adopt_time(profile: Profile, instant: datetime, start: datetime, end: datetime, support: str) -> BirthRevision:
    """Make a rectified minute the birth time. Its range becomes the birth window only if the support is strong."""
    current = _lock(profile)
    # A widened search can find a minute outside the reported window, which then has to reach it.
    as_reported = min(current.reported_start, instant), max(current.reported_end, instant)
    window = (start, end) if support == "strong" else as_reported
    revision = ReportedBirth.of(current).as_revision(
        profile=profile,
        previous=current,
        cause=Cause.ADOPTED,
        instant=instant,
        window_start=window[0],
        window_end=window[1],
        range_start=start,
        range_end=end,
        support=support,
    )
    _append(profile, revision)
    return revision


@transaction.atomic
def narrow_reported_window(profile: Profile, start: datetime, end: datetime) -> BirthRevision:
    """Report a part of the day instead, on new evidence about the clock."""
    current = _lock(profile)
    was = ReportedBirth.of(current)
    is_still_possible = not current.time_unknown and start <= was.reported_instant <= end
    instant = was.reported_instant if is_still_possible else Window(start, end).middle
    part_of_day = BirthRevision.TimeKind.PART_OF_DAY
    birth = replace(was, reported_instant=instant, reported_start=start, reported_end=end, time_kind=part_of_day)
    revision = birth.as_revision(profile=profile, previous=current, cause=Cause.EDITED)
    _append(profile, revision)
    return revision


@transaction.atomic
def choose_conventions(profile: Profile, conventions: Conventions) -> None:
    """The time stays, adopted or not. Going back to the earlier ones is an undo, so what used them is current."""
    current = _lock(profile)
    if conventions == current.conventions:
        return
    if current.cause == Cause.RECAST and current.previous and current.previous.conventions == conventions:
        undo_revision(current)
        profile.current = current.previous
        return
    time = {name: getattr(current, name) for name in _TIME_FIELDS}
    recast = ReportedBirth.of(current).as_revision(
        profile=profile, previous=current, cause=Cause.RECAST, **time, **asdict(conventions)
    )
    _append(profile, recast)


@transaction.atomic
def undo_revision(revision: BirthRevision) -> None:
    profile = revision.profile
    if _lock(profile) != revision:
        raise Problem("not_current", _("The birth details have changed since. Only the latest change can be undone."))
    if revision.previous is None:
        raise Problem("nothing_to_undo", _("These are the first birth details, so there is nothing to go back to."))
    revision.undone_at = timezone.now()
    BirthRevision.objects.filter(pk=revision.pk).update(undone_at=revision.undone_at)
    if revision.previous_name:
        profile.name = revision.previous_name
        profile.save(update_fields=["name"])
    _point_at(profile, revision.previous)
    birth_changed.send(Profile, profile=profile, undone=revision)


@transaction.atomic
def delete_profile(profile: Profile) -> None:
    if profile.is_self:
        raise Problem("own_profile", _("Your own profile goes only with your account."))
    lock_profile(profile).delete()


def replaced_by_adoption(profile_id: int) -> set[int]:
    """The ids of revisions whose time a standing adoption replaced, unless that time is the current one again."""
    later_adoptions = BirthRevision.objects.filter(
        profile_id=profile_id,
        cause=Cause.ADOPTED,
        undone_at=None,
        pk__gt=OuterRef("pk"),
        previous__instant=OuterRef("instant"),
    )
    replaced = BirthRevision.objects.filter(Exists(later_adoptions), profile_id=profile_id)
    return set(replaced.exclude(instant=F("profile__current__instant")).values_list("pk", flat=True))


def _lock(profile: Profile) -> BirthRevision:
    """Hold the account until commit, and return what is current under that lock."""
    profile.current = lock_profile(profile).current
    return profile.current


def _append(profile: Profile, revision: BirthRevision) -> None:
    revision.save()
    _point_at(profile, revision)
    birth_changed.send(Profile, profile=profile, undone=None)


def _point_at(profile: Profile, revision: BirthRevision) -> None:
    profile.current = revision
    profile.save(update_fields=["current"])
