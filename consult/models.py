from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from billing.models import Reservation
from jyotisha.accounts.locks import lock_account, lock_profile
from jyotisha.accounts.models import BirthRevision, Profile
from jyotisha.language.sentences import split_sentences

CONSULTATION = "consultation"
CARE = "care"
"""The kind of a turn that met a crisis. It is stored already answered, so it has no handler."""
MAX_SENTENCES_WITHOUT_READING = 5


class Conversation(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="conversations")
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="conversations")
    kind = models.CharField(max_length=20, default=CONSULTATION)
    title = models.CharField(max_length=80, blank=True)
    pinned = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    # Counts changes, so that a page can say what it last saw.
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)
    active_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["owner", "archived", "-pinned", "-active_at"], name="conversation_sidebar")]

    def __str__(self) -> str:
        return f"Conversation {self.pk}"

    @property
    def has_extras(self) -> bool:
        """Whether it may hold a card or a side exchange. Only `access.conversations_of` knows that it does not."""
        return getattr(self, "extras_exist", True)

    def lock(self) -> None:
        """Wait for the account's other writers, then read the row afresh. An unsaved one needs only its profile."""
        if not self.pk:
            lock_profile(self.profile)
            return
        lock_account(self.owner_id)
        self.refresh_from_db(fields=["title", "pinned", "archived", "version"])


class Message(models.Model):
    class Role(models.TextChoices):
        USER = "user"
        ASSISTANT = "assistant"
        DIVIDER = "divider"

    class Status(models.TextChoices):
        PENDING = "pending"
        COMPLETE = "complete"
        STOPPED = "stopped"
        FAILED = "failed"

    class Author(models.TextChoices):
        MODEL = "model", pgettext_lazy("author", "Model")
        GUIDE = "guide", pgettext_lazy("author", "Guide")
        FALLBACK = "fallback", pgettext_lazy("author", "Fallback")

    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="messages", db_index=False)
    role = models.CharField(max_length=10, choices=Role)
    status = models.CharField(max_length=10, choices=Status, default=Status.COMPLETE)
    author = models.CharField(max_length=10, choices=Author, blank=True)
    text = models.TextField(blank=True)
    progress = models.CharField(max_length=80, blank=True)
    failure = models.CharField(max_length=40, blank=True)
    # The birth details that an answer was computed from. Other messages have none.
    revision = models.ForeignKey(BirthRevision, models.CASCADE, null=True, blank=True, related_name="+")
    topic = models.CharField(max_length=20, blank=True)
    basis = models.JSONField(default=list, blank=True)
    # A consultation's `Question` and `Answer`, which holds the judgement. See `consult.exchanges`.
    asked = models.JSONField(null=True, blank=True)
    answer = models.JSONField(null=True, blank=True)
    card = models.CharField(max_length=20, blank=True)
    menu = models.CharField(max_length=20, blank=True)
    superseded = models.BooleanField(default=False)
    # Names the side exchange that it belongs to, such as "rectification:12". Empty for the consultation's own messages.
    aside = models.CharField(max_length=40, blank=True, default="")
    # Left out of the page, because a later card stands for it.
    folded = models.BooleanField(default=False)
    # The conversation's version when this message last changed, streamed text apart.
    version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["conversation", "-id"], name="message_latest")]

    def __str__(self) -> str:
        return f"Message {self.pk}"

    @property
    def is_pending(self) -> bool:
        return self.status == self.Status.PENDING

    @property
    def shown_tables(self) -> list[dict[str, Any]]:
        """The parts of the basis that stand open under a model's text. The guide writes them into its own."""
        return [each for each in self.basis if each.get("unfolded")] if self.author == self.Author.MODEL else []

    @property
    def is_reading(self) -> bool:
        """A reply that only explains one, or looks up a fact, has a revision too but is none."""
        return self.revision_id is not None and bool(self.text) and (self.answer is None or self.answer["is_reading"])


class Turn(models.Model):
    """One request and its reply. It holds no text and outlives its conversation, to explain a charge."""

    class Status(models.TextChoices):
        QUEUED = "queued", pgettext_lazy("work", "Queued")
        RUNNING = "running", pgettext_lazy("work", "Running")
        DONE = "done", pgettext_lazy("work", "Done")
        STOPPED = "stopped", pgettext_lazy("work", "Stopped")
        FAILED = "failed", pgettext_lazy("work", "Failed")

    ACTIVE = (Status.QUEUED, Status.RUNNING)

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="turns", db_index=False)
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=20, default=CONSULTATION, help_text="Names the handler that answers it.")
    conversation = models.ForeignKey(Conversation, models.SET_NULL, null=True, related_name="turns")
    question = models.ForeignKey(Message, models.SET_NULL, null=True, related_name="+")
    reply = models.OneToOneField(Message, models.SET_NULL, null=True, related_name="turn")
    reservation = models.OneToOneField(Reservation, models.PROTECT, null=True, blank=True, related_name="turn")
    request = models.JSONField(default=dict, blank=True, help_text="What the button or form said, beside the text.")
    language = models.CharField(max_length=10)
    status = models.CharField(pgettext_lazy("staff", "status"), max_length=10, choices=Status, default=Status.QUEUED)
    lease_expires_at = models.DateTimeField()
    failure = models.CharField(max_length=40, blank=True)
    intent = models.CharField(max_length=30, blank=True)
    declared_no_reading = models.BooleanField(default=False)
    free = models.BooleanField(default=False)
    author = models.CharField(pgettext_lazy("staff", "written by"), max_length=10, choices=Message.Author, blank=True)
    method_version = models.CharField(max_length=40, blank=True)
    model_name = models.CharField(max_length=100, blank=True, default="")
    gated_sentences = models.PositiveIntegerField(default=0)
    dropped_sentences = models.PositiveIntegerField(pgettext_lazy("staff", "Dropped sentences"), default=0)
    model_calls = models.PositiveIntegerField(pgettext_lazy("staff", "model calls"), default=0)
    input_tokens = models.PositiveIntegerField(pgettext_lazy("staff", "Input tokens"), default=0)
    cached_tokens = models.PositiveIntegerField(pgettext_lazy("staff", "Cached tokens"), default=0)
    output_tokens = models.PositiveIntegerField(pgettext_lazy("staff", "Output tokens"), default=0)
    created_at = models.DateTimeField(pgettext_lazy("staff", "time"), auto_now_add=True, db_index=True)
    finished_at = models.DateTimeField(pgettext_lazy("staff", "finished at"), null=True, blank=True)

    class Meta:
        verbose_name = pgettext_lazy("staff", "turn")
        verbose_name_plural = pgettext_lazy("staff", "turns")
        constraints = [
            models.UniqueConstraint(fields=["owner", "key"], name="one_turn_per_key"),
            models.UniqueConstraint(
                fields=["conversation"], condition=Q(status__in=["queued", "running"]), name="one_active_turn"
            ),
        ]
        indexes = [
            models.Index(fields=["owner", "created_at"], name="turn_recent"),
            models.Index(fields=["status", "lease_expires_at"], name="turn_lease"),
        ]

    def __str__(self) -> str:
        return f"{capfirst(self._meta.verbose_name)} {self.pk}"

    @property
    def holds_no_reading(self) -> bool:
        """The writer's word is taken only for a short reply."""
        if not (self.declared_no_reading and self.reply):
            return False
        return len(split_sentences(self.reply.text.strip())) <= MAX_SENTENCES_WITHOUT_READING


class UnchargedUse(models.Model):
    """A turn or a job that a model worked on without a charge. It outlives the work, for the daily cap."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    reference = models.CharField(max_length=40)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "reference"], name="one_use_per_reference")]

    def __str__(self) -> str:
        return self.reference


class Receipt(models.Model):
    class Status(models.TextChoices):
        COMPLETED = "completed", pgettext_lazy("work", "Completed")
        FAILED = "failed", pgettext_lazy("work", "Failed")

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="receipts")
    tool = models.CharField(max_length=40)
    status = models.CharField(pgettext_lazy("staff", "status"), max_length=10, choices=Status)
    milliseconds = models.PositiveIntegerField(pgettext_lazy("staff", "milliseconds"))
    code = models.CharField(max_length=40, blank=True)
    message = models.CharField(max_length=120, blank=True)

    class Meta:
        verbose_name = pgettext_lazy("staff", "tool receipt")
        verbose_name_plural = pgettext_lazy("staff", "tool receipts")
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"


class Feedback(models.Model):
    class Reason(models.TextChoices):
        PAST_MISMATCH = "past_mismatch", _("Past events don't match")
        UNSURE_TIME = "unsure_time", _("I'm unsure of my birth time")
        DISAGREE = "disagree", _("I disagree with the reading")
        VAGUE = "vague", _("Too vague")
        OFF_TOPIC = "off_topic", _("Not what I asked")

    message = models.OneToOneField(Message, models.CASCADE, related_name="feedback")
    helpful = models.BooleanField()
    reasons = models.JSONField(default=list, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Feedback on message {self.message_id}"


class Incident(models.Model):
    """An entry in the staff's queue of failed turns and thumbs-downs."""

    class Source(models.TextChoices):
        FAILURE = "failure", pgettext_lazy("incident", "Failure")
        THUMBS_DOWN = "thumbs_down", pgettext_lazy("incident", "Thumbs down")

    class Status(models.TextChoices):
        NEW = "new", pgettext_lazy("incident", "New")
        IN_PROGRESS = "in_progress", pgettext_lazy("incident", "In progress")
        RESOLVED = "resolved", pgettext_lazy("incident", "Resolved")
        IGNORED = "ignored", pgettext_lazy("incident", "Ignored")

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="incidents")
    source = models.CharField(pgettext_lazy("staff", "source"), max_length=12, choices=Source)
    status = models.CharField(
        pgettext_lazy("staff", "status"), max_length=12, choices=Status, default=Status.NEW, db_index=True
    )
    diagnosis = models.CharField(max_length=200, blank=True, help_text="Codes only: no birth details or message text.")
    note = models.TextField(pgettext_lazy("staff", "note"), blank=True)
    created_at = models.DateTimeField(pgettext_lazy("staff", "time"), auto_now_add=True)

    class Meta:
        verbose_name = pgettext_lazy("staff", "incident")
        verbose_name_plural = pgettext_lazy("staff", "incidents")
        constraints = [models.UniqueConstraint(fields=["turn", "source"], name="one_incident_per_source")]

    def __str__(self) -> str:
        return f"{capfirst(self._meta.verbose_name)} {self.pk}"
