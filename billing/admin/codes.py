from datetime import datetime
from typing import Any
from uuid import uuid4, uuid5

from django import forms
from django.contrib import admin
from django.db.models import Count, Model, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from billing import codes
from billing.admin.adjustments import DOUBLE_CLICK, MAX_AMOUNT
from billing.models import CodeBatch, Policy, RedeemCode
from jyotisha.admin_tools import LargeTableAdmin, ReadOnlyAdmin, admin_link, list_link

MAX_BATCH = 1000


@admin.action(description=gettext_lazy("Revoke the unused codes"), permissions=["revoke"])
def revoke(model_admin: Any, request: HttpRequest, rows: QuerySet[Any]) -> None:
    total = 0
    for row in rows:
        if count := codes.revoke(
            row.codes.all() if isinstance(row, CodeBatch) else RedeemCode.objects.filter(pk=row.pk)
        ):
            model_admin.log_change(request, row, _("Codes revoked: %(count)d.") % {"count": count})
        total += count
    model_admin.message_user(request, _("Codes revoked: %(count)d.") % {"count": total})


class RevokingAdmin(LargeTableAdmin):
    actions = [revoke]

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("billing.change_redeemcode")


class NewBatchForm(forms.ModelForm[CodeBatch]):
    amount = forms.IntegerField(label=gettext_lazy("Credits for each code"), min_value=1, max_value=MAX_AMOUNT)
    count = forms.IntegerField(label=gettext_lazy("Number of codes"), min_value=1, max_value=MAX_BATCH)
    # The seed of the codes. A browser shows only the answer to a double click's second request, which needs them too.
    key = forms.UUIDField(label="", initial=uuid4, widget=forms.HiddenInput)

    def clean_expires_at(self) -> datetime | None:
        expires_at = self.cleaned_data["expires_at"]
        if expires_at and expires_at <= timezone.now():
            raise forms.ValidationError(_("This time has already passed."))
        return expires_at

    def clean(self) -> None:
        if self.errors:
            return
        Policy.objects.select_for_update().get()  # one batch at a time: the admin validates and saves in a transaction
        self.instance.request_key = uuid5(self.cleaned_data["key"], "batch")
        self.made = CodeBatch.objects.filter(request_key=self.instance.request_key).first()
        if self.made and not self._is_double_click(self.made):
            raise forms.ValidationError(
                _("This batch has already been made. If its codes are lost, revoke it and add another.")
            )

    def _is_double_click(self, made: CodeBatch) -> bool:
        asked = [self.cleaned_data[name] for name in ("label", "amount", "expires_at", "count")]
        is_same = asked == [made.label, made.amount, made.expires_at, made.codes.count()]
        return is_same and timezone.now() - made.created_at < DOUBLE_CLICK


@admin.register(CodeBatch)
class CodeBatchAdmin(RevokingAdmin):
    list_display = ["label", "amount", "usage", "expires_at", "created_at"]
    search_fields = ["label"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CodeBatch]:
        # Subqueries are worked out for one page of batches, where a join would count every code ever made.
        by_batch = RedeemCode.objects.filter(batch=OuterRef("pk")).values("batch")
        counts = {"made": Count("pk"), "used": Count("entry"), "revoked": Count("pk", filter=~Q(revoked_at=None))}
        columns = {name: Subquery(by_batch.annotate(n=count).values("n")) for name, count in counts.items()}
        return super().get_queryset(request).annotate(**columns)

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def get_form(self, request: HttpRequest, obj: CodeBatch | None = None, change: bool = False, **options: Any) -> Any:
        return super().get_form(request, obj, change, form=self.form if obj else NewBatchForm, **options)

    def get_fields(self, request: HttpRequest, obj: CodeBatch | None = None) -> Any:
        return self.list_display if obj else ["label", "amount", "count", "expires_at", "key"]

    def get_readonly_fields(self, request: HttpRequest, obj: CodeBatch | None = None) -> list[str]:
        return ["amount", "usage", "created_at"] if obj else []

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        if change:
            obj.save()
            return
        seed, count = str(form.cleaned_data["key"]), form.cleaned_data["count"]
        if form.made:
            obj.clear_codes = codes.grown_from(seed, count)
        else:
            obj.save()
            obj.clear_codes = codes.issue(obj, count, seed)

    def log_addition(self, request: HttpRequest, obj: CodeBatch, message: Any) -> Any:
        return super().log_addition(request, obj, message) if obj.pk else None

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: str | None = None) -> HttpResponse:
        """No redirect: the codes would have to be stored somewhere to survive it."""
        context = {**self.admin_site.each_context(request), "title": obj.label, "batch": obj, "codes": obj.clear_codes}
        return TemplateResponse(request, "admin/billing/new_codes.html", context)

    @admin.display(description=pgettext_lazy("credits", "redeem codes"))
    def usage(self, batch: Any) -> str:
        text = _("%(made)s made, %(used)s used, %(revoked)s revoked") % vars(batch)
        return list_link(RedeemCode, text, batch=batch.pk)


@admin.register(RedeemCode)
class RedeemCodeAdmin(RevokingAdmin, ReadOnlyAdmin):
    list_display = fields = ("ending", "batch", "redeemed_by", "revoked_at")
    list_select_related = ["batch", "entry__wallet__user"]
    search_fields = ["ending"]
    search_help_text = gettext_lazy("The last four characters of a code.")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[RedeemCode], search_term: str
    ) -> tuple[QuerySet[RedeemCode], bool]:
        return queryset.filter(ending=codes.canonical(search_term)[-4:]) if search_term else queryset, False

    @admin.display(description=pgettext_lazy("credits", "redeemed by"))
    def redeemed_by(self, code: RedeemCode) -> str:
        return admin_link(code.entry, code.entry.wallet.user or code.entry.wallet) if hasattr(code, "entry") else "-"
