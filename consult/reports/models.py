"""A report, the inputs that it is written from, the chains of work on it, and the versions that were adopted."""

import json
from typing import Any
from uuid import uuid4

from django.db import models
from django.db.models import F, Q
from django.utils.timezone import now
from django.utils.translation import pgettext_lazy
from pydantic import TypeAdapter

from billing.models import Feature, Reservation
from consult.reports.documents import Document, Section, digest
from consult.reports.stops import Stop
from jyotisha.accounts.models import BirthRevision, Profile
from jyotisha.judgement.life import Life

LIFE = TypeAdapter(Life)


class WrittenOnce(models.Model):
    created_at = models.DateTimeField(default=now)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"{self} is never rewritten.")
        super().save(*args, **kwargs)


class Report(models.Model):
    profile = models.ForeignKey(Profile, models.CASCADE, related_name="reports")
    template = models.CharField(max_length=32)
    inputs = models.ForeignKey("Inputs", models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=now)

    def __str__(self) -> str:
        return f"report {self.pk}"

    @property
    def adopted(self) -> "Version | None":
        return self.versions.filter(withdrawn_at=None).order_by("number").last()

    @property
    def running(self) -> "Chain | None":
        return self.chains.filter(state=Chain.State.RUNNING).first()


class Inputs(WrittenOnce):
    """One revision of everything that a text is written from."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="revisions")
    birth = models.ForeignKey(BirthRevision, models.CASCADE, related_name="+")
    template = models.CharField(max_length=32)
    sections = models.JSONField()
    facts = models.JSONField()
    disputed = models.JSONField()
    instruction = models.TextField(blank=True)
    language = models.CharField(max_length=8)
    as_of = models.DateField()
    evidence = models.TextField()
    life = models.JSONField(default=dict)  # the profile's life context at the time

    @property
    def outline(self) -> list[Section]:
        return [Section.model_validate(section) for section in self.sections]

    @property
    def reader(self) -> Life:
        return LIFE.validate_python(self.life)

    @property
    def fingerprint(self) -> str:
        wishes = self.sections, self.facts, self.disputed, self.instruction
        # Stored reviews are bound to fingerprints from before there was a life context.
        life = [self.life] if self.life else []
        return digest(self.birth_id, self.template, wishes, self.language, self.as_of, self.evidence, *life)

    @property
    def has_current_birth(self) -> bool:
        current = BirthRevision.objects.filter(profile__reports=self.report_id, profile__current=F("pk")).first()
        return bool(current and current.casts_like(self.birth))


class Chain(models.Model):
    """One paid request and its progress: an original, and at most one repair of it.

    Whatever changes as work goes on is kept here, so that candidates and reviews need never be rewritten.
    """

    class State(models.TextChoices):
        RUNNING = "running", pgettext_lazy("report", "In progress")
        READY = "ready", pgettext_lazy("report", "Finished")
        STOPPED = "stopped", pgettext_lazy("report", "Stopped")

    report = models.ForeignKey(Report, models.CASCADE, related_name="chains")
    key = models.UUIDField()  # names the form, so that a double click orders once
    inputs = models.ForeignKey(Inputs, models.CASCADE, related_name="+")
    base = models.ForeignKey("Candidate", models.CASCADE, null=True, related_name="+")  # the text then adopted
    edit = models.JSONField(null=True)  # "sections" and "request"; None for a draft
    review = models.BooleanField(pgettext_lazy("staff", "with a review"), default=False)
    auto_repair = models.BooleanField(pgettext_lazy("staff", "repaired automatically"), default=False)
    reviewer = models.JSONField()  # the pinned model, effort and timeout
    created_at = models.DateTimeField(pgettext_lazy("staff", "time"), default=now)

    state = models.CharField(pgettext_lazy("staff", "status"), max_length=8, choices=State, default=State.RUNNING)
    stop_reason = models.CharField(pgettext_lazy("staff", "why it stopped"), max_length=20, choices=Stop, blank=True)
    reservation = models.OneToOneField(Reservation, models.PROTECT, null=True, related_name="+")
    draft_seen = models.BooleanField(pgettext_lazy("staff", "draft seen"), default=False)

    due_at = models.DateTimeField(default=now)  # when it next needs the coordinator, or else when it ended
    lease_token = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)

    class Meta:
        verbose_name = pgettext_lazy("report", "report chain")
        verbose_name_plural = pgettext_lazy("report", "report chains")
        indexes = [models.Index(fields=["due_at", "id"], condition=Q(state="running"), name="report_chains_due")]
        constraints = [
            models.UniqueConstraint(fields=["report", "key"], name="one_chain_a_request"),
            models.UniqueConstraint(fields=["report"], condition=Q(state="running"), name="one_running_chain"),
        ]

    def __str__(self) -> str:
        return f"report:{self.pk}"

    @property
    def feature(self) -> Feature:
        return Feature.REPORT_EDIT if self.edit else Feature.REPORT

    @property
    def is_current(self) -> bool:
        """Whether its inputs still stand. A later request replaces them unless it failed or was stopped."""
        later = Chain.objects.filter(report=self.report_id, pk__gt=self.pk).exclude(state=self.State.STOPPED)
        standing = later.order_by("pk").values_list("inputs", flat=True).last()
        return standing in (None, self.inputs_id) and self.inputs.has_current_birth

    @property
    def latest(self) -> "Candidate":
        return self.candidates.latest("generation")

    @property
    def base_document(self) -> Document:
        return self.base.document if self.base else Document()

    def update(self, **fields: Any) -> None:
        """Saves only these fields, as the lease changes outside the account's lock."""
        for name, value in fields.items():
            setattr(self, name, value)
        self.save(update_fields=list(fields))


class Writer(models.TextChoices):
    MODEL = "model", pgettext_lazy("report", "Model")
    GUIDE = "guide", pgettext_lazy("report", "Built-in rules")


class Candidate(WrittenOnce):
    """It exists before its text, which the job that writes it fills in once."""

    chain = models.ForeignKey(Chain, models.CASCADE, related_name="candidates")
    generation = models.PositiveSmallIntegerField(default=0)
    parent = models.OneToOneField("self", models.CASCADE, null=True, related_name="child")
    parent_hash = models.CharField(max_length=64, blank=True)
    content = models.JSONField(null=True)
    text_hash = models.CharField(max_length=64, blank=True)
    removed = models.JSONField(default=dict)  # by section or note, what the gate dropped; never shown to the user
    writer = models.CharField(max_length=8, choices=Writer, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["chain", "generation"], name="one_candidate_a_generation"),
            models.CheckConstraint(
                condition=Q(generation=0, parent__isnull=True) | Q(generation=1, parent__isnull=False),
                name="no_second_generation",
            ),
        ]

    @property
    def document(self) -> Document:
        return Document.model_validate(self.content or {})

    @property
    def own_review(self) -> "Review | None":
        return Review.objects.filter(candidate=self).select_related("job").first()


class Job(models.Model):
    """One run of a writer or reviewer. Once it is over, the row is that run's receipt."""

    class Stage(models.TextChoices):
        DRAFT = "draft", pgettext_lazy("report", "Draft")
        EDIT = "edit", pgettext_lazy("report", "Edit")
        REVIEW = "review", pgettext_lazy("report", "Review")
        REPAIR = "repair", pgettext_lazy("report", "Repair")
        SECOND_REVIEW = "second_review", pgettext_lazy("report", "Second review")

    class Status(models.TextChoices):
        QUEUED = "queued", pgettext_lazy("report", "Waiting")
        RUNNING = "running", pgettext_lazy("report", "In progress")
        DONE = "done", pgettext_lazy("report", "Finished")
        FAILED = "failed", pgettext_lazy("report", "Failed")
        CANCELLED = "cancelled", pgettext_lazy("report", "Stopped")

    UNFINISHED = (Status.QUEUED, Status.RUNNING)

    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="jobs")
    key = models.UUIDField(default=uuid4, unique=True)  # every dispatch of this job carries it
    stage = models.CharField(pgettext_lazy("staff", "stage"), max_length=16, choices=Stage)
    status = models.CharField(pgettext_lazy("staff", "status"), max_length=10, choices=Status, default=Status.QUEUED)
    error = models.CharField(pgettext_lazy("staff", "failure"), max_length=20, choices=Stop, blank=True)
    diagnosis = models.CharField(max_length=200, blank=True, default="")  # for staff, and never the user's text
    writer = models.CharField(pgettext_lazy("staff", "written by"), max_length=8, choices=Writer)
    model_name = models.CharField(max_length=100, blank=True, default="")  # prices its tokens
    prompt_version = models.CharField(max_length=16)
    request_json = models.TextField()  # as text, since jsonb would reorder the schema's fields
    output = models.TextField(blank=True)
    dispatches = models.PositiveIntegerField(pgettext_lazy("staff", "times sent"), default=0)
    calls = models.PositiveSmallIntegerField(pgettext_lazy("staff", "model calls"), default=0)
    input_tokens = models.PositiveIntegerField(pgettext_lazy("staff", "Input tokens"), default=0)
    cached_tokens = models.PositiveIntegerField(pgettext_lazy("staff", "Cached tokens"), default=0)
    output_tokens = models.PositiveIntegerField(pgettext_lazy("staff", "Output tokens"), default=0)
    created_at = models.DateTimeField(pgettext_lazy("staff", "time"), default=now)
    started_at = models.DateTimeField(pgettext_lazy("staff", "started at"), null=True)
    finished_at = models.DateTimeField(pgettext_lazy("staff", "finished at"), null=True)

    class Meta:
        verbose_name = pgettext_lazy("report", "report job")
        verbose_name_plural = pgettext_lazy("report", "report jobs")
        constraints = [
            models.UniqueConstraint(
                fields=["candidate", "stage"],
                condition=Q(stage__in=["repair", "second_review"]) | ~Q(status__in=["failed", "cancelled"]),
                name="only_an_original_runs_again",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_stage_display()} {self.pk}"

    @property
    def request(self) -> dict[str, Any]:
        return json.loads(self.request_json)

    @property
    def is_review(self) -> bool:
        return self.stage in (self.Stage.REVIEW, self.Stage.SECOND_REVIEW)

    @property
    def seconds(self) -> float:
        return ((self.finished_at or now()) - self.started_at).total_seconds() if self.started_at else 0


class Review(WrittenOnce):
    """Only a valid review is stored. Its texts have passed the gate; the job keeps the reviewer's own words."""

    class Verdict(models.TextChoices):
        PASSED = "passed", pgettext_lazy("report", "Passed")
        REPAIRABLE = "repairable", pgettext_lazy("report", "Issues found")
        BLOCKED = "blocked", pgettext_lazy("report", "Not passed")

    candidate = models.OneToOneField(Candidate, models.CASCADE)
    job = models.OneToOneField(Job, models.CASCADE)
    verdict = models.CharField(max_length=10, choices=Verdict)
    issues = models.JSONField()
    checks = models.JSONField()
    resolutions = models.JSONField()
    binding = models.JSONField()


class Version(models.Model):
    """An adoption. The report's text is that of the latest one which has not been withdrawn."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="versions")
    review = models.ForeignKey(Review, models.CASCADE, null=True, related_name="+")
    adopted_at = models.DateTimeField(default=now)
    withdrawn_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["report", "number"], name="one_version_a_number")]

    def __str__(self) -> str:
        return f"version {self.number}"
