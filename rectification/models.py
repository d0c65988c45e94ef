from datetime import date
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q, QuerySet
from django.utils.text import capfirst
from django.utils.translation import pgettext_lazy

from billing.models import Reservation
from consult.models import Conversation, Message, Turn
from jyotisha.accounts.models import BirthRevision, Profile
from jyotisha.language.event_dates import Span
from jyotisha.problems import Problem
from rectification import scoring
from rectification.focus import Focus
from rectification.vocabulary import name_dates, name_event

RECTIFICATION = "rectification"


class Offer(models.Model):
    class Reason(models.TextChoices):
        PAST_MISMATCH = "past_mismatch"
        UNSURE_TIME = "unsure_time"
        REQUESTED = "requested"

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="offers")
    message = models.OneToOneField(Message, models.CASCADE, related_name="offer")
    reason = models.CharField(max_length=20, choices=Reason)
    by_button = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["conversation"], condition=~Q(reason="requested"), name="one_unasked_offer")
        ]

    def __str__(self) -> str:
        return f"Offer {self.pk}"


class Case(models.Model):
    """Change a case only while holding its conversation's row (`rectification.access.locked`), or as its turn."""

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("case", "Open")
        CHECKING = "checking", pgettext_lazy("case", "Checking")
        ADOPTED = "adopted", pgettext_lazy("case", "Adopted")
        UNCHANGED = "unchanged", pgettext_lazy("case", "Unchanged")
        EXPIRED = "expired", pgettext_lazy("case", "Expired")

    IN_PROGRESS = (Status.OPEN, Status.CHECKING)
    # While a turn runs, nothing else writes these.
    PROGRESS = (
        *("pending_question", "asked", "declined_domains", "anchor_start", "anchor_end"),
        *("stopped", "delivered", "reservation_id"),
    )

    # Where its messages are. That is the source too, except for a case stored with a chat session of its own.
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="cases")
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="cases")
    status = models.CharField(pgettext_lazy("staff", "status"), max_length=10, choices=Status, default=Status.OPEN)
    method_version = models.CharField(max_length=40)
    margin = models.PositiveSmallIntegerField(default=0, help_text="Minutes either side, if the user widened it.")

    source = models.ForeignKey(Conversation, models.SET_NULL, null=True, blank=True, related_name="+")
    offer = models.OneToOneField(Offer, models.SET_NULL, null=True, blank=True, related_name="case")
    prompted_by = models.ForeignKey(Message, models.SET_NULL, null=True, blank=True, related_name="+")
    question_to_recheck = models.ForeignKey(Message, models.SET_NULL, null=True, blank=True, related_name="+")
    recheck_hints = models.JSONField(default=dict, blank=True)

    price = models.PositiveIntegerField(pgettext_lazy("staff", "price"))
    reservation = models.OneToOneField(Reservation, models.PROTECT, null=True, blank=True, related_name="case")
    was_adoptable = models.BooleanField(pgettext_lazy("staff", "has been adoptable"), default=False)

    pending_question = models.JSONField(null=True, blank=True)
    asked = models.JSONField(default=list, blank=True)
    declined_domains = models.JSONField(default=list, blank=True)
    # The dates last spoken of, which "that year" counts from.
    anchor_start = models.DateField(null=True, blank=True)
    anchor_end = models.DateField(null=True, blank=True)
    stopped = models.BooleanField(default=False)
    delivered = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)

    # The window that the family's memory gave.
    narrowing = models.ForeignKey(BirthRevision, models.SET_NULL, null=True, blank=True, related_name="+")
    adoption = models.OneToOneField(BirthRevision, models.SET_NULL, null=True, blank=True, related_name="case")
    created_at = models.DateTimeField(pgettext_lazy("staff", "time"), auto_now_add=True)
    closed_at = models.DateTimeField(pgettext_lazy("staff", "finished at"), null=True, blank=True)

    class Meta:
        verbose_name = pgettext_lazy("staff", "case")
        verbose_name_plural = pgettext_lazy("staff", "cases")
        constraints = [
            models.UniqueConstraint(
                fields=["profile"], condition=Q(status__in=["open", "checking"]), name="one_open_case_a_profile"
            )
        ]
        indexes = [models.Index(fields=["status", "created_at"], name="case_expiry")]

    def __str__(self) -> str:
        return f"{capfirst(self._meta.verbose_name)} {self.pk}"

    def save_progress(self) -> None:
        still_open = Case.objects.filter(pk=self.pk, status=self.Status.OPEN)
        if not still_open.update(**{name: getattr(self, name) for name in self.PROGRESS}):
            raise Problem("invalid_case_id", "This turn's case is gone or closed.")

    @property
    def aside(self) -> str:
        return f"{RECTIFICATION}:{self.pk}"

    @property
    def messages(self) -> QuerySet[Message]:
        return self.conversation.messages.filter(aside=self.aside)

    @property
    def turns(self) -> QuerySet[Turn]:
        return self.conversation.turns.filter(question__aside=self.aside)

    @property
    def has_own_session(self) -> bool:
        return self.conversation_id != self.source_id

    @property
    def is_in_progress(self) -> bool:
        return self.status in self.IN_PROGRESS

    @property
    def pending_check(self) -> "Choice | None":
        return self.choices.filter(is_check=True, picked="").first()

    @property
    def questions_asked(self) -> int:
        """A date that could not be read leaves a mark in `asked`, which is no question."""
        return sum(not asked.endswith("-unread") for asked in self.asked)

    @property
    def focus(self) -> Focus | None:
        return Focus.model_validate(self.pending_question) if self.pending_question else None

    @focus.setter
    def focus(self, focus: Focus | None) -> None:
        self.pending_question = focus.model_dump(mode="json") if focus else None

    @property
    def anchor(self) -> Span | None:
        return Span(self.anchor_start, self.anchor_end) if self.anchor_start and self.anchor_end else None

    @property
    def born(self) -> date:
        birth = self.profile.current
        return birth.reported_instant.astimezone(birth.tzinfo).date()

    @property
    def standing_adoption(self) -> BirthRevision | None:
        return self.adoption if self.adoption and not self.adoption.undone_at else None


class LifeEvent(models.Model):
    """Something that the user told. Without a domain or dates it is kept and asked about, but not scored."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="events")
    words = models.TextField()
    date_words = models.TextField(blank=True)
    date_problem = models.CharField(max_length=20, blank=True)
    domain = models.CharField(max_length=20, blank=True)
    kind = models.CharField(max_length=20, blank=True)
    start = models.DateField(null=True, blank=True)
    end = models.DateField(null=True, blank=True)
    about_self = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Event {self.pk}"

    @property
    def span(self) -> Span | None:
        return Span(self.start, self.end) if self.start and self.end else None

    @span.setter
    def span(self, span: Span) -> None:
        self.start, self.end, self.date_problem = span.start, span.end, ""

    @property
    def name(self) -> str:
        return name_event(self.domain, self.kind)

    @property
    def dates(self) -> str:
        return name_dates(self.start, self.end) if self.start and self.end else ""

    @property
    def is_scored(self) -> bool:
        return bool(self.about_self and self.domain and self.span)


class Choice(models.Model):
    """A choice question and its answer. Those of the check after an adoption are never scored."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="choices")
    question_id = models.CharField(max_length=120)
    question = models.JSONField()
    picked = models.CharField(max_length=8, blank=True, help_text="A period's index, none, unsure or skip.")
    is_check = models.BooleanField(default=False)
    outcome = models.CharField(max_length=12, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["case", "question_id"], name="one_answer_a_question")]

    def __str__(self) -> str:
        return f"Choice {self.pk}"

    @property
    def answer(self) -> scoring.Answer:
        choice: Any = int(self.picked) if self.picked.isdecimal() else self.picked
        return scoring.Answer(question=self.question, choice=choice)


class Scoring(models.Model):
    """One run of the scorer, stored whole. The case's highest id is the one that counts, whichever finishes last."""

    class Status(models.TextChoices):
        PENDING = "pending", pgettext_lazy("work", "Pending")
        DONE = "done", pgettext_lazy("work", "Done")
        FAILED = "failed", pgettext_lazy("work", "Failed")

    case = models.ForeignKey(Case, models.CASCADE, related_name="scorings")
    status = models.CharField(
        pgettext_lazy("staff", "status"), max_length=8, choices=Status, default=Status.PENDING, db_index=True
    )
    inputs = models.JSONField()
    output = models.JSONField(null=True, blank=True)
    rules_version = models.CharField(max_length=40, blank=True)
    created_at = models.DateTimeField(pgettext_lazy("staff", "time"), auto_now_add=True)

    class Meta:
        verbose_name = pgettext_lazy("staff", "scoring")
        verbose_name_plural = pgettext_lazy("staff", "scorings")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{capfirst(self._meta.verbose_name)} {self.pk}"

    @cached_property
    def evidence(self) -> scoring.Evidence:
        return scoring.Evidence.model_validate(self.inputs)

    @cached_property
    def result(self) -> scoring.Result | None:
        return scoring.Result.model_validate(self.output) if self.output else None


class Divider(models.Model):
    """Marks, in the source conversation, what a case came to."""

    class Outcome(models.TextChoices):
        ADOPTED = "adopted"
        UNCHANGED = "unchanged"
        UNDONE = "undone"

    case = models.ForeignKey(Case, models.CASCADE, related_name="dividers")
    message = models.OneToOneField(Message, models.CASCADE, related_name="divider")
    outcome = models.CharField(max_length=10, choices=Outcome)
    adoption = models.ForeignKey(BirthRevision, models.SET_NULL, null=True, blank=True, related_name="+")
    rechecked = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Divider {self.pk}"
