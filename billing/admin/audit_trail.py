from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.utils.translation import pgettext_lazy

from jyotisha.admin_tools import ReadOnlyAdmin, export_csv


@admin.register(LogEntry)
class AuditTrailAdmin(ReadOnlyAdmin):
    list_display = fields = ("action_time", "user", "action_flag", "content_type", "object_repr", "details")
    list_select_related = ["user", "content_type"]
    list_filter = ["action_flag", "action_time"]
    search_fields = ["user__email__iexact"]
    actions = [export_csv]
    export_fields = [
        "action_time",
        "user__email",
        "action_flag",
        "content_type__model",
        "object_repr",
        "change_message",
    ]

    @admin.display(description=pgettext_lazy("audit trail", "details"))
    def details(self, entry: LogEntry) -> str:
        return entry.get_change_message()
