"""What staff see of a case: its progress and its charge, and never an event, a date or a time of birth."""

from django.contrib import admin
from django.utils.translation import pgettext, pgettext_lazy

from billing.admin.ledger import charge
from consult.models import Turn
from jyotisha.admin_tools import AccountRowAdmin, ReadOnlyAdmin, admin_link, code_column, export_csv, list_link
from rectification.models import RECTIFICATION, Case, Scoring

CASE = ("id", "created_at", "account", "status", "was_adoptable", "price", "cost", "turns")


class ScoringInline(admin.TabularInline[Scoring, Case]):
    model = Scoring
    fields = readonly_fields = ("created_at", "status", "rules")
    rules = code_column("rules_version", pgettext_lazy("staff", "version of the rules"))


@admin.register(Case)
class CaseAdmin(AccountRowAdmin, ReadOnlyAdmin):
    list_display = [*CASE]
    fields = [*CASE, "closed_at", "method", "events_told", "answers"]
    list_display_links = ["id", "created_at"]
    list_select_related = ["profile__owner", "reservation__closure"]
    list_filter = ["status", "was_adoptable", "created_at"]
    search_fields = ["profile__owner__email", "pk"]
    search_help_text = pgettext_lazy("staff", "A whole email address, or a reference such as case:12.")
    inlines = [ScoringInline]
    actions = [export_csv]
    export_fields = [
        *("id", "created_at", "closed_at", "profile__owner__email", "status", "was_adoptable", "price"),
        *("reservation__closure__outcome", "reservation__closure__reason", "method_version"),
    ]
    cost = staticmethod(charge)
    method = code_column("method_version", pgettext_lazy("staff", "version of the method"))

    @admin.display(description=pgettext_lazy("credits", "account"))
    def account(self, case: Case) -> str:
        return admin_link(case.profile.owner)

    @admin.display(description=pgettext_lazy("staff", "Turns"))
    def turns(self, case: Case) -> str:
        return list_link(Turn, pgettext("staff", "Turns"), conversation=case.conversation_id, kind=RECTIFICATION)

    @admin.display(description=pgettext_lazy("staff", "events told"))
    def events_told(self, case: Case) -> int:
        return case.events.count()

    @admin.display(description=pgettext_lazy("staff", "questions answered"))
    def answers(self, case: Case) -> int:
        return case.choices.exclude(picked="").count()
