"""Admin pages on which several staff work at once, while the product changes the same rows."""

from typing import Any

from django import forms
from django.db.models import Model
from django.http import HttpRequest
from django.utils.translation import gettext as _

from jyotisha.admin_tools import LargeTableAdmin


class MergingForm(forms.ModelForm[Any]):
    """Carries what its page showed. A field that was left alone is not saved, and a clash is shown, not overwritten."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> None:
        self.data = self.data.copy()  # type: ignore[attr-defined]
        for name in self.changed_data:
            field, stored = self[name], self.initial[name]
            shown = field.field.to_python(self.data.get(field.html_initial_name, stored))
            if name in self.cleaned_data and _plain(stored) not in (_plain(shown), _plain(self.cleaned_data[name])):
                self._show_clash(field, shown, stored)

    def _show_clash(self, field: forms.BoundField, shown: Any, stored: Any) -> None:
        redrawn: Any = self.data
        redrawn[field.html_initial_name] = stored
        if isinstance(field.field.widget, forms.Textarea):
            redrawn[field.html_name] = f"{stored}\n{self.cleaned_data[field.name].removeprefix(shown).strip()}"
            message = _(
                "This was changed while your page was open. Your text now follows the other; check it and save."
            )
        else:
            value = dict(getattr(field.field, "choices", ())).get(stored, stored)
            message = _("This was changed to “%(value)s” while your page was open. Save again to change it.") % {
                "value": value
            }
        self.add_error(field.name, message)


def _plain(value: object) -> list[str]:
    """Browsers rewrite line ends."""
    return str(value).strip().splitlines()


class QueueAdmin(LargeTableAdmin):
    """Rows that the product makes and staff work through."""

    form = MergingForm

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        row = super().get_object(request, object_id, from_field)
        # Saving runs in a transaction, which then holds the row from the comparison to the write.
        if row and request.method == "POST" and request.path.endswith("/change/"):
            return self.model.objects.select_for_update(no_key=True).filter(pk=row.pk).first()
        return row

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)
