"""Report chains for staff: what ran, how it ended and what it used. No text and no birth details."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import pgettext, pgettext_lazy

from billing.admin.ledger import charge
from consult.reports.chain.verification import verified_review
from consult.reports.models import Chain, Job, Review
from jyotisha.admin_tools import ReadOnlyAdmin, admin_link, as_code, code_column, export_csv
from jyotisha.problems import Problem


@admin.register(Chain)
class ChainAdmin(ReadOnlyAdmin):
    list_display = ("id", "account", "state", "stop_reason", "review", "auto_repair", "created_at")
    fields = (*list_display, "report_number", "cost", "reviewer_settings", "draft_seen", "jobs", "reviews")
    list_filter = ["state", "stop_reason"]
    search_fields = ["report__profile__owner__email__exact"]
    cost = staticmethod(charge)
    report_number = code_column("report_id", pgettext_lazy("staff", "report"))
    reviewer_settings = code_column("reviewer", pgettext_lazy("staff", "reviewer"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Chain]:
        return super().get_queryset(request).select_related("report__profile__owner")

    @admin.display(description=pgettext_lazy("credits", "account"))
    def account(self, chain: Chain) -> str:
        return admin_link(chain.report.profile.owner)

    @admin.display(description=pgettext_lazy("report", "report jobs"))
    def jobs(self, chain: Chain) -> str:
        jobs = Job.objects.filter(candidate__chain=chain).order_by("pk")
        seconds = pgettext("report", "%(seconds)s s")
        rows = (
            (
                admin_link(job),
                job.get_status_display(),
                job.get_error_display(),
                seconds % {"seconds": f"{job.seconds:.1f}"},
                as_code(job.diagnosis) or "",
            )
            for job in jobs
        )
        return format_html_join("", "<div>{}: {} {} ({}) {}</div>", rows)

    @admin.display(description=pgettext_lazy("report", "Review"))
    def reviews(self, chain: Chain) -> str:
        reviews = Review.objects.filter(candidate__chain=chain).order_by("pk")
        rows = ((admin_link(each.job), _verdict(each), len(each.issues), _resolutions(each)) for each in reviews)
        return format_html_join("", "<div>{}: {} ({}) {}</div>", rows)


def _verdict(review: Review) -> str:
    try:
        return verified_review(review.candidate).get_verdict_display()
    except Problem as problem:
        return problem.message


def _resolutions(review: Review) -> str:
    return as_code(" ".join(resolution["status"] for resolution in review.resolutions)) or ""


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    _tokens = ("calls", "input_tokens", "cached_tokens", "output_tokens")
    list_display = ("id", "stage", "status", "error", "detail", "writer", *_tokens, "created_at")
    fields = (
        *list_display,
        "chain",
        "job_key",
        "method",
        "model_settings",
        "dispatches",
        "started_at",
        "finished_at",
    )
    list_filter = ["stage", "status", "writer"]
    actions = [export_csv]
    export_fields = ("id", "stage", "status", "error", "diagnosis", "writer", *_tokens, "created_at")
    detail = code_column("diagnosis", pgettext_lazy("staff", "diagnosis"))
    job_key = code_column("key", pgettext_lazy("order", "reference"))
    method = code_column("prompt_version", pgettext_lazy("staff", "version of the method"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return super().get_queryset(request).defer("request_json", "output")

    @admin.display(description=pgettext_lazy("report", "report chain"))
    def chain(self, job: Job) -> str:
        return admin_link(job.candidate.chain)

    @admin.display(description=pgettext_lazy("report", "Model"))
    def model_settings(self, job: Job) -> str:
        return as_code(", ".join(f"{name}: {value}" for name, value in job.request["settings"].items()))
