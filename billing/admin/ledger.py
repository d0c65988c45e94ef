from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import ForeignObjectRel, Model, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from billing.models import Entry, Outcome, Reservation, Wallet
from billing.statement import Line
from jyotisha.admin_tools import AccountRowAdmin, ReadOnlyAdmin, admin_link, export_csv, list_link


def describe_outcome(reservation: Reservation) -> str:
    if not hasattr(reservation, "closure"):
        return pgettext("credits", "In progress")
    return " · ".join(filter(None, [str(reservation.closure), reservation.closure.get_reason_display()]))


@admin.display(description=pgettext_lazy("credits", "charge"))
def charge(work: Any) -> str:
    """A column for work that has a `reservation`. Select "reservation__closure" with it."""
    reservation = work.reservation
    return admin_link(reservation, f"{reservation.amount} · {describe_outcome(reservation)}") if reservation else "-"


@admin.register(Wallet)
class WalletAdmin(ReadOnlyAdmin):
    list_display = fields = ("id", "user", "balance", "statement")
    list_select_related = ["user"]
    search_fields = ["user__email"]
    actions = [export_csv]
    export_fields = ["id", "user__email", "balance"]

    @admin.display(description=pgettext_lazy("credits", "ledger"))
    def statement(self, wallet: Wallet) -> str:
        return list_link(Entry, pgettext("credits", "Statement"), wallet=wallet.pk)


class WalletRowAdmin(AccountRowAdmin, ReadOnlyAdmin):
    actions = [export_csv]

    @admin.display(description=pgettext_lazy("credits", "account"))
    def account(self, row: Entry | Reservation) -> str:
        return admin_link(row.wallet, row.wallet.user)


@admin.register(Entry)
class EntryAdmin(WalletRowAdmin):
    list_display = ["created_at", "account", "item", "amount", "balance_after", "cause"]
    fields = ["created_at", "account", "item", "amount", "balance_after", "cause", "staff"]
    list_select_related = ["wallet__user", "reservation__closure", "code", "order"]
    list_filter = ["kind", "created_at"]
    search_fields = ["wallet__user__email", "reservation__reference"]
    export_fields = [
        *("id", "created_at", "wallet", "wallet__user__email", "kind", "amount", "balance_after"),
        *("reservation__feature", "reservation__reference", "order", "note"),
    ]

    @admin.display(description=pgettext_lazy("credits", "Item"))
    def item(self, entry: Entry) -> str:
        line = Line.of(entry)
        return " · ".join(filter(None, [line.title, line.detail]))

    @admin.display(description=pgettext_lazy("credits", "reference"))
    def cause(self, entry: Entry) -> str:
        cause = entry.reservation or entry.code or entry.order
        return admin_link(cause) if cause else "-"


class OutcomeFilter(admin.SimpleListFilter):
    title = pgettext_lazy("credits", "outcome")
    parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("open", pgettext("credits", "In progress")), *Outcome.choices]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Reservation]) -> QuerySet[Reservation]:
        if self.value() == "open":
            return queryset.filter(closure__isnull=True)
        return queryset.filter(closure__outcome=self.value()) if self.value() else queryset


@admin.register(Reservation)
class ReservationAdmin(WalletRowAdmin):
    list_display = ["created_at", "account", "feature", "amount", "reference", "outcome"]
    fields = ["created_at", "account", "feature", "amount", "reference", "outcome", "paid_for"]
    list_select_related = ["wallet__user", "closure"]
    list_filter = ["feature", OutcomeFilter, "created_at"]
    search_fields = ["wallet__user__email", "reference"]
    export_fields = [
        *("id", "created_at", "wallet", "wallet__user__email", "feature", "amount", "reference"),
        *("closure__outcome", "closure__reason"),
    ]

    @admin.display(description=pgettext_lazy("credits", "outcome"))
    def outcome(self, reservation: Reservation) -> str:
        return describe_outcome(reservation)

    @admin.display(description=pgettext_lazy("credits", "paid for"))
    def paid_for(self, reservation: Reservation) -> str:
        links = format_html_join(", ", "{}", ([admin_link(owner)] for owner in self._owners(reservation)))
        return links or _("The work that this paid for has been deleted.")

    def _owners(self, reservation: Reservation) -> Iterator[Model]:
        """The turns, cases and reports that point here. Billing cannot import them, but Django knows them."""
        for relation in Reservation._meta.get_fields(include_hidden=True):
            if isinstance(relation, ForeignObjectRel):
                model = relation.field.model
                if model._meta.app_label != self.opts.app_label and self.admin_site.is_registered(model):
                    yield from model._default_manager.filter(**{relation.field.name: reservation})
