import unicodedata
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from billing import money
from billing.models import Entry, Order, Pack
from billing.payments import orders
from jyotisha.admin_notes import QueueAdmin
from jyotisha.admin_tools import AuditedAdmin, admin_link, code_column, export_csv, list_link


@admin.register(Pack)
class PackAdmin(AuditedAdmin):
    list_display = fields = ("credits", "price", "currency", "on_sale")


class AttentionFilter(admin.SimpleListFilter):
    title = pgettext_lazy("order", "problem")
    parameter_name = "awaiting"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("staff", pgettext("order", "Needs attention"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Order]) -> QuerySet[Order]:
        return queryset & orders.awaiting_staff() if self.value() else queryset


@admin.register(Order)
class OrderAdmin(QueueAdmin):
    list_display = ["id", "created_at", "account", "credits", "price", "status", "gone_back", "attention", "handled"]
    readonly_fields = [
        *("created_at", "account", "credits", "price", "status", "paid_at", "gone_back", "shortfall", "statement"),
        *("number", "checkout", "payment", "attention"),
    ]
    fields = [*readonly_fields, "handled", "note"]
    list_display_links = ["id", "created_at"]
    list_select_related = ["wallet__user"]
    list_filter = [AttentionFilter, "status", "created_at"]
    search_fields = ["wallet__user__email"]
    search_help_text = gettext_lazy("A whole email address, an order's number, or Stripe's ID of the payment.")
    actions = [export_csv]
    export_fields = [
        *("id", "created_at", "paid_at", "wallet__user__email", "status", "credits", "currency", "amount"),
        *("reversed_amount", "shortfall", "attention", "handled", "checkout_id", "payment_id"),
    ]
    number = code_column("key", pgettext_lazy("order", "reference"))
    checkout = code_column("checkout_id", gettext_lazy("Stripe's checkout"))
    payment = code_column("payment_id", gettext_lazy("Stripe's payment"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Order], search_term: str
    ) -> tuple[QuerySet[Order], bool]:
        term = unicodedata.normalize("NFKC", search_term).strip()
        if "@" in term:
            return queryset.filter(wallet__user__email=term.lower()), False
        if term.isdecimal() and len(term) < 18:
            return queryset.filter(pk=int(term)), False
        return queryset.filter(Q(payment_id=term) | Q(checkout_id=term)) if term else queryset, False

    @admin.display(description=pgettext_lazy("credits", "account"))
    def account(self, order: Order) -> str:
        return admin_link(order.wallet.user) if order.wallet.user else pgettext("order", "Deleted account")

    @admin.display(description=pgettext_lazy("credits", "price"))
    def price(self, order: Order) -> str:
        return order.cost

    @admin.display(description=pgettext_lazy("order", "refunded or disputed"))
    def gone_back(self, order: Order) -> str:
        return money.in_words(order.reversed_amount, order.currency) if order.reversed_amount else "-"

    @admin.display(description=pgettext_lazy("credits", "ledger"))
    def statement(self, order: Order) -> str:
        return list_link(Entry, pgettext("credits", "Statement"), wallet=order.wallet_id)
