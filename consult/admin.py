"""What staff see of conversations: codes, counts and times, and never a message or a birth detail."""

from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from billing.admin.ledger import charge
from consult import failures
from consult.incidents import WITHDRAWN
from consult.models import Feedback, Incident, Receipt, Turn
from jyotisha.admin_notes import QueueAdmin
from jyotisha.admin_tools import AccountRowAdmin, ReadOnlyAdmin, admin_link, as_code, code_column, export_csv

RECEIPT = ("tool_name", "status", "milliseconds", "error_code", "error_message")
TURN = ("id", "created_at", "account", "status", "cause", "author", "dropped_sentences", "cost")
TOKENS = ["model_calls", "input_tokens", "cached_tokens", "output_tokens"]


def _explain(turn: Turn) -> str:
    return format_html("{} {}", failures.explain(turn.failure), as_code(turn.failure)) if turn.failure else "-"


@admin.display(description=pgettext_lazy("staff", "reason"))
def _reasons(incident: Incident) -> str:
    if incident.source == Incident.Source.FAILURE:
        return format_html("{} {}", failures.explain(incident.turn.failure), as_code(incident.diagnosis) or "")
    words = {**dict(Feedback.Reason.choices), WITHDRAWN: _("Since changed to a thumbs-up"), "": _("No reason given")}
    return " · ".join(str(words.get(code, code)) for code in incident.diagnosis.split("; "))


class ReceiptColumns:
    tool_name = code_column("tool", pgettext_lazy("staff", "tool"))
    error_code = code_column("code", pgettext_lazy("staff", "error code"))
    error_message = code_column("message", pgettext_lazy("staff", "diagnosis"))


class ReceiptInline(ReceiptColumns, admin.TabularInline[Receipt, Turn]):
    """The turn's page is read-only for everybody, and so is this."""

    model = Receipt
    fields = readonly_fields = RECEIPT


@admin.register(Turn)
class TurnAdmin(AccountRowAdmin, ReadOnlyAdmin):
    list_display = [*TURN]
    fields = [*TURN, "queue", "understood_as", "finished_at", "method", "written_in", "model_used", *TOKENS]
    list_display_links = ["id", "created_at"]
    list_select_related = ["owner", "reservation__closure"]
    list_filter = ["status", "author", "created_at"]
    search_fields = ["owner__email", "pk"]
    inlines = [ReceiptInline]
    actions = [export_csv]
    export_fields = [
        *("id", "created_at", "finished_at", "owner__email", "status", "failure", "author", "dropped_sentences"),
        *("reservation__amount", "reservation__closure__outcome", *TOKENS),
    ]
    cost = staticmethod(charge)
    understood_as = code_column("intent", pgettext_lazy("staff", "understood as"))
    method = code_column("method_version", pgettext_lazy("staff", "version of the method"))
    written_in = code_column("language", pgettext_lazy("staff", "language"))
    model_used = code_column("model_name", pgettext_lazy("staff", "Model"))

    @admin.display(description=pgettext_lazy("credits", "account"))
    def account(self, turn: Turn) -> str:
        return admin_link(turn.owner)

    @admin.display(description=pgettext_lazy("staff", "failure"))
    def cause(self, turn: Turn) -> str:
        return _explain(turn)

    @admin.display(description=pgettext_lazy("staff", "quality queue"))
    def queue(self, turn: Turn) -> str:
        links = ((admin_link(entry, entry.get_source_display()), _reasons(entry)) for entry in turn.incidents.all())
        return format_html_join("", "<div>{} · {}</div>", links) or "-"


class TurnRowAdmin(AccountRowAdmin):
    list_select_related = ["turn__owner"]
    search_fields = ["turn__owner__email", "turn__pk"]

    @admin.display(description=pgettext_lazy("staff", "turn"))
    def of_turn(self, row: Receipt | Incident) -> str:
        return admin_link(row.turn, f"turn:{row.turn_id}")


@admin.register(Receipt)
class ReceiptAdmin(ReceiptColumns, TurnRowAdmin, ReadOnlyAdmin):
    list_display = fields = ("id", "of_turn", *RECEIPT)
    list_filter = ["status"]
    actions = [export_csv]
    export_fields = ["id", "turn", "tool", "status", "milliseconds", "code", "message"]


def _move_to(status: Incident.Status, description: Any) -> Any:
    @transaction.atomic
    def move(model_admin: Any, request: HttpRequest, incidents: QuerySet[Incident]) -> None:
        moved = list(incidents.exclude(status=status))
        field = capfirst(pgettext("staff", "status"))
        for incident in moved:
            model_admin.log_change(request, incident, f"{field}: {incident.get_status_display()} → {status.label}")
            incident.status = status
            incident.save(update_fields=["status"])
        model_admin.message_user(request, _("Entries changed: %(count)d.") % {"count": len(moved)})

    move.__name__ = f"mark_{status}"
    return admin.action(description=description, permissions=["change"])(move)


@admin.register(Incident)
class IncidentAdmin(TurnRowAdmin, QueueAdmin):
    list_display = ["id", "created_at", "source", "status", "reasons", "account", "of_turn"]
    readonly_fields = ["created_at", "source", "reasons", "of_turn", "cost", "account", "make_good"]
    fields = [*readonly_fields, "status", "note"]
    list_display_links = ["id", "created_at"]
    list_filter = ["status", "source", "created_at"]
    actions = [
        _move_to(Incident.Status.IN_PROGRESS, gettext_lazy("Mark as in progress")),
        _move_to(Incident.Status.RESOLVED, gettext_lazy("Mark as resolved")),
        _move_to(Incident.Status.IGNORED, gettext_lazy("Mark as ignored")),
        export_csv,
    ]
    export_fields = ["id", "created_at", "turn", "source", "status", "diagnosis", "note"]
    reasons = staticmethod(_reasons)

    @admin.display(description=pgettext_lazy("credits", "account"))
    def account(self, incident: Incident) -> str:
        return admin_link(incident.turn.owner)

    @admin.display(description=pgettext_lazy("credits", "charge"))
    def cost(self, incident: Incident) -> str:
        return charge(incident.turn)

    @admin.display(description=pgettext_lazy("credits", "balance adjustment"))
    def make_good(self, incident: Incident) -> str:
        address = reverse("admin:billing_adjustment_add", query={"email": incident.turn.owner.email})
        return format_html('<a href="{}">{}</a>', address, _("Give or take credits"))
