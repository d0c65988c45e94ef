from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from consult.reports.documents import Section, SectionState
from consult.reports.template import Wishes

MAX_CHARACTERS = 4000
MAX_FACTS = 20
_OUT_OF_DATE = gettext_lazy("This form was out of date. Please check it and send it again.")


class Words(forms.CharField):
    def __init__(self, label: Any, rows: int = 3) -> None:
        # No maxlength on the widget: a browser would cut pasted text short without a word.
        super().__init__(label=label, required=False, widget=forms.Textarea({"rows": rows}))

    def to_python(self, value: Any) -> str:
        text = "\n".join((super().to_python(value) or "").splitlines())
        if len(text) > MAX_CHARACTERS:
            message = _("Please keep this to %(limit)d characters. It has %(length)d.")
            raise forms.ValidationError(message % {"limit": MAX_CHARACTERS, "length": len(text)})
        return text


class PriceForm(forms.Form):
    price = forms.IntegerField(error_messages={"required": _OUT_OF_DATE, "invalid": _OUT_OF_DATE})


class RequestForm(PriceForm):
    """What drafts and edits share. An unticked box is not sent, and so is off."""

    key = forms.UUIDField(error_messages={"required": _OUT_OF_DATE, "invalid": _OUT_OF_DATE})
    sections = forms.MultipleChoiceField(
        error_messages={"required": gettext_lazy("Choose at least one section."), "invalid_choice": _OUT_OF_DATE}
    )
    review = forms.BooleanField(required=False, initial=True)
    auto_repair = forms.BooleanField(required=False, initial=True)

    def __init__(self, outline: Sequence[Section], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.outline = outline
        for field in self.fields.values():
            if isinstance(field, forms.MultipleChoiceField):
                field.choices = [(section.key, section.heading) for section in outline]

    @property
    def has_pending(self) -> bool:
        return any(section.state == SectionState.PENDING and section.writable for section in self.outline)

    @property
    def shown_key(self) -> object:
        return getattr(self, "cleaned_data", {}).get("key") or uuid4()

    @property
    def terms(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("key", "price", "review", "auto_repair")}


class DraftForm(RequestForm):
    facts = Words(gettext_lazy("Facts about your life (optional)"))
    disputed = forms.MultipleChoiceField(required=False, error_messages={"invalid_choice": _OUT_OF_DATE})
    instruction = Words(gettext_lazy("What should it dwell on? (optional)"), rows=2)

    def clean_facts(self) -> list[str]:
        facts = list(dict.fromkeys(filter(None, map(str.strip, self.cleaned_data["facts"].splitlines()))))
        if len(facts) > MAX_FACTS:
            raise forms.ValidationError(_("Please give at most %d facts, one on each line.") % MAX_FACTS)
        return facts

    def clean_disputed(self) -> list[str]:
        if self.cleaned_data["disputed"] and self.cleaned_data.get("facts") == []:
            raise forms.ValidationError(_("Please write above which fact these sections contradict."))
        return self.cleaned_data["disputed"]

    @property
    def wishes(self) -> Wishes:
        return Wishes(**{name: self.cleaned_data[name] for name in ("sections", "facts", "disputed", "instruction")})


class EditForm(RequestForm):
    request = Words(gettext_lazy("What should change?"))
    needs_request = False

    def clean_request(self) -> str:
        if self.needs_request and not self.cleaned_data["request"]:
            raise forms.ValidationError(_("Please say what should change."))
        return self.cleaned_data["request"]
