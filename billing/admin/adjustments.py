from datetime import timedelta
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from billing import ledger
from billing.admin.ledger import EntryAdmin
from billing.models import Adjustment, Entry
from jyotisha.accounts.models import User
from jyotisha.problems import Problem

MAX_AMOUNT = 1_000_000
DOUBLE_CLICK = timedelta(minutes=1)


class AdjustmentForm(forms.ModelForm[Adjustment]):
    email = forms.EmailField(label=gettext_lazy("The account's email"))
    amount = forms.IntegerField(
        label=pgettext_lazy("credits", "Credits"),
        min_value=-MAX_AMOUNT,
        max_value=MAX_AMOUNT,
        help_text=gettext_lazy("A negative number takes credits away."),
    )
    note = forms.CharField(
        label=pgettext_lazy("credits", "Reason"),
        max_length=200,
        widget=forms.TextInput({"class": "vTextField"}),
        help_text=gettext_lazy("The user sees this. It can never be erased, so leave personal details out."),
    )

    def clean_email(self) -> str:
        try:
            self.account = User.objects.get_by_natural_key(self.cleaned_data["email"])
        except User.DoesNotExist:
            raise forms.ValidationError(_("No account has this email.")) from None
        return self.account.email

    def clean_amount(self) -> int:
        if self.cleaned_data["amount"] == 0:
            raise forms.ValidationError(_("An adjustment of 0 would change nothing."))
        return self.cleaned_data["amount"]

    def clean(self) -> None:
        if self.errors:
            return
        amount, note = self.cleaned_data["amount"], self.cleaned_data["note"]
        wallet = ledger.lock_wallet(self.account)  # the admin validates and saves in one transaction
        if wallet.entries.filter(amount=amount, note=note, created_at__gt=timezone.now() - DOUBLE_CLICK).exists():
            raise forms.ValidationError(_("This adjustment was made a moment ago. To repeat it, change the reason."))
        try:
            ledger.check_adjustment(wallet, amount)
        except Problem as problem:
            self.add_error("amount", problem.message)


@admin.register(Adjustment)
class AdjustmentAdmin(EntryAdmin):
    form = AdjustmentForm
    list_display = ["created_at", "account", "amount", "balance_after", "note"]
    list_filter = ["created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Adjustment]:
        return super().get_queryset(request).filter(kind=Entry.Kind.ADJUSTMENT)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("billing.add_adjustment")

    def get_fields(self, request: HttpRequest, obj: Adjustment | None = None) -> Any:
        return [*self.list_display, "staff"] if obj else ["email", "amount", "note"]

    def save_model(self, request: HttpRequest, obj: Adjustment, form: Any, change: bool) -> None:
        obj.pk = ledger.adjust(form.account, obj.amount, obj.note, staff=cast(User, request.user)).pk
        obj.refresh_from_db()
