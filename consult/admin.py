"""What staff see of conversations: codes, counts and times, and never a message or a birth detail."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from billing.admin.ledger import charge
from consult import failures
from consult.models import Incident, Receipt, Turn
from jyotisha.admin_tools import AccountRowAdmin, ReadOnlyAdmin, admin_link, export_csv

RECEIPT = ("tool", "status", "milliseconds", "code", "message")
TURN = ("id", "created_at", "account", "status", "cause", "author", "dropped_sentences", "cost")
TOKENS = ["model_calls", "input_tokens", "cached_tokens", "output_tokens"]


def _explain(turn: Turn) -> str | None:
    return f"{turn.failure} · {failures.explain(turn.failure)}" if turn.failure else None


class ReceiptInline(admin.TabularInline[Receipt, Turn]):
    """The turn's page is read-only for everybody, and so is this."""

    model = Receipt
    fields = RECEIPT


@admin.register(Turn)
class TurnAdmin(AccountRowAdmin, ReadOnlyAdmin):
    list_display = [*TURN]
    fields = [*TURN, "queue", "intent", "finished_at", "method_version", "language", *TOKENS]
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

    @admin.display(description=pgettext_lazy("credits", "account"))
    def account(self, turn: Turn) -> str:
        return admin_link(turn.owner)

    @admin.display(description=pgettext_lazy("staff", "failure"))
    def cause(self, turn: Turn) -> str | None:
        return _explain(turn)

    @admin.display(description=pgettext_lazy("staff", "quality queue"))
    def queue(self, turn: Turn) -> str | None:
        links = (
            [admin_link(entry, f"{entry.get_source_display()} {entry.diagnosis}")] for entry in turn.incidents.all()
        )
        return format_html_join(", ", "{}", links) or None


class TurnRowAdmin(AccountRowAdmin):
    list_select_related = ["turn"]
    search_fields = ["turn__owner__email", "turn__pk"]

    @admin.display(description=pgettext_lazy("staff", "turn"))
    def of_turn(self, row: Receipt | Incident) -> str:
        return admin_link(row.turn, f"turn:{row.turn_id}")


@admin.register(Receipt)
class ReceiptAdmin(TurnRowAdmin, ReadOnlyAdmin):
    list_display = fields = ("id", "of_turn", *RECEIPT)
    list_filter = ["status"]
    actions = [export_csv]
    export_fields = ["id", "turn", *RECEIPT]


def _move_to(status: Incident.Status, description: Any) -> Any:
    def move(model_admin: Any, request: HttpRequest, incidents: QuerySet[Incident]) -> None:
        moved = list(incidents.exclude(status=status))
        for incident in moved:
            model_admin.log_change(request, incident, f"status: {incident.status} → {status}")
            incident.status = status
            incident.save(update_fields=["status"])
        model_admin.message_user(request, _("Entries changed: %(count)d.") % {"count": len(moved)})

    move.__name__ = f"mark_{status}"
    return admin.action(description=description, permissions=["change"])(move)


@admin.register(Incident)
class IncidentAdmin(TurnRowAdmin):
    list_display = ["id", "created_at", "source", "status", "diagnosis", "of_turn"]
    readonly_fields = ["created_at", "source", "diagnosis", "cause", "of_turn"]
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

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    @admin.display(description=pgettext_lazy("staff", "failure"))
    def cause(self, incident: Incident) -> str | None:
        return _explain(incident.turn)
