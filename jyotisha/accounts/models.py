from datetime import datetime, timezone, tzinfo
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.utils.timezone import now
from django.utils.translation import get_language, gettext_lazy, pgettext_lazy

from jyotisha.astro.conventions import STANDARD, Ayanamsa, Conventions, Node
from jyotisha.judgement.life import City, Gender, Life, Occupation, Status
from jyotisha.language.births import load_zone
from jyotisha.llm.provider import provider

MAX_PROFILES = 50
_CASTING = ("instant", "window_start", "window_end", "time_unknown", "latitude", "longitude", "tzinfo", "conventions")


def _in_active_language(names: dict[str, str]) -> str:
    return names.get(get_language() or "en", names["en"])


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email__iexact=username)

    def create_user(self, email: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(email=email, **fields)
        user.clean()
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, email: str, password: str | None = None) -> "User":
        return self.create_user(email, password, is_staff=True, is_superuser=True)


class User(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField(pgettext_lazy("account", "email"), unique=True)
    is_staff = models.BooleanField(pgettext_lazy("staff", "member of staff"), default=False)
    is_active = models.BooleanField(pgettext_lazy("staff", "may sign in"), default=True)
    date_joined = models.DateTimeField(pgettext_lazy("staff", "signed up"), default=now)
    # The model's provider to which the latest consent lets data go. None for an account that has not been asked yet.
    agreed_provider = models.CharField(max_length=400, null=True, editable=False)  # noqa: DJ001

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "email"

    class Meta:
        verbose_name = pgettext_lazy("staff", "user")
        verbose_name_plural = pgettext_lazy("staff", "users")
        constraints = [models.UniqueConstraint(Lower("email"), name="one_account_an_email")]

    def clean(self) -> None:
        super().clean()
        self.email = self.email.lower()

    @property
    def may_use_model(self) -> bool:
        """Whether there is a model, and they have neither refused it nor agreed only to another provider."""
        return bool(provider()) and self.agreed_provider in (None, provider())


class Profile(models.Model):
    """A person whose chart an account reads. Change one only through `revisions` and `life.actions`."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="profiles")
    name = models.CharField(max_length=40)
    is_self = models.BooleanField(default=False)
    current = models.ForeignKey("BirthRevision", models.RESTRICT, related_name="+")
    created_at = models.DateTimeField(default=now)

    gender = models.CharField(max_length=16, blank=True)
    status = models.CharField(max_length=16, blank=True)
    occupation = models.CharField(max_length=16, blank=True)
    has_children = models.BooleanField(null=True, blank=True)
    city = models.JSONField(null=True, blank=True)  # `names` by language code, `latitude`, `longitude` and `zone`

    class Meta:
        ordering = ["-is_self", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["owner"], condition=Q(is_self=True), name="one_own_profile_an_account")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def life(self) -> Life:
        """The city is named in the active language."""
        city = self.city and City(
            _in_active_language(self.city["names"]), self.city["latitude"], self.city["longitude"], self.city["zone"]
        )
        return Life(
            Gender(self.gender) if self.gender else None,
            Status(self.status) if self.status else None,
            Occupation(self.occupation) if self.occupation else None,
            self.has_children,
            city,
        )


class BirthRevision(models.Model):
    """Birth details as they stood at one time. Instants are whole UTC minutes, and windows include both ends."""

    class Cause(models.TextChoices):
        ENTERED = "entered", pgettext_lazy("birth revision", "Entered")
        EDITED = "edited", pgettext_lazy("birth revision", "Edited")
        ADOPTED = "adopted", pgettext_lazy("birth revision", "Adopted from a rectification")
        RECAST = "recast", pgettext_lazy("birth revision", "Conventions changed")

    class TimeKind(models.TextChoices):
        RECORD = "record", gettext_lazy("From a record")
        REMEMBERED = "remembered", gettext_lazy("As remembered")
        SHICHEN = "shichen", gettext_lazy("A Chinese double hour")
        PART_OF_DAY = "part_of_day", gettext_lazy("A part of the day")
        SUNRISE = "sunrise", gettext_lazy("Around sunrise")
        SUNSET = "sunset", gettext_lazy("Around sunset")
        UNKNOWN = "unknown", pgettext_lazy("birth time", "I don't know")

    profile = models.ForeignKey(Profile, models.CASCADE, related_name="revisions")
    previous = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    cause = models.CharField(max_length=8, choices=Cause)
    undone_at = models.DateTimeField(null=True, blank=True)

    instant = models.DateTimeField()
    window_start = models.DateTimeField()
    window_end = models.DateTimeField()
    support = models.CharField(max_length=12, blank=True)  # the rectification's label, on an adopted time only
    # On an adopted time only: the rectification's range. It is also the window only if the support is strong.
    range_start = models.DateTimeField(null=True, blank=True)
    range_end = models.DateTimeField(null=True, blank=True)
    previous_name = models.CharField(max_length=40, blank=True)  # set when the same edit renamed the profile

    ayanamsa = models.CharField(max_length=12, default=STANDARD.ayanamsa.value)
    node = models.CharField(max_length=4, default=STANDARD.node.value)

    # What the user reported. An adoption carries all of it over.
    reported_instant = models.DateTimeField()
    reported_start = models.DateTimeField()
    reported_end = models.DateTimeField()
    time_kind = models.CharField(max_length=12, choices=TimeKind)
    latitude = models.FloatField()
    longitude = models.FloatField()
    place_labels = models.JSONField()  # by language code
    zone = models.CharField(max_length=64)  # of the clock that was read, which in Xinjiang is the user's answer
    fixed_offset = models.DurationField(null=True, blank=True)  # set when that clock did not follow the zone
    corrected_offset = models.DurationField(null=True, blank=True)  # the right one, if that was our mistake
    typed = models.JSONField(default=dict, blank=True)  # the intake form's values

    created_at = models.DateTimeField(default=now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(instant__range=(F("window_start"), F("window_end"))), name="birth_inside_its_window"
            )
        ]

    def __str__(self) -> str:
        return f"Birth revision {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError("A birth revision is never rewritten.")
        super().save(*args, **kwargs)

    @property
    def tzinfo(self) -> tzinfo:
        return load_zone(self.zone) if self.fixed_offset is None else timezone(self.fixed_offset)

    @property
    def local_time(self) -> datetime:
        return self.instant.astimezone(self.tzinfo)

    @property
    def conventions(self) -> Conventions:
        return Conventions(Ayanamsa(self.ayanamsa), Node(self.node))

    def casts_like(self, other: "BirthRevision") -> bool:
        """Whether both give the same charts and the same clock times, however they came about."""
        return all(getattr(self, name) == getattr(other, name) for name in _CASTING)

    @property
    def is_adopted(self) -> bool:
        """Whether the time is a rectified one, which it stays when the conventions change."""
        return bool(self.support)

    @property
    def time_unknown(self) -> bool:
        return self.time_kind == self.TimeKind.UNKNOWN and not self.is_adopted

    @property
    def place_label(self) -> str:
        """The place with its province and country, in the active language."""
        return _in_active_language(self.place_labels)

    def clock(self, instant: datetime) -> str:
        """What the clock at the birth showed at `instant`."""
        return instant.astimezone(self.tzinfo).strftime("%H:%M")
