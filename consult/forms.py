from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from consult.guide.starters import STARTERS
from consult.hints import INTENTS, Hints
from consult.models import Feedback
from jyotisha.problems import Problem


def parse(form_class: type[forms.Form], data: QueryDict) -> dict[str, Any]:
    """For values that our own buttons send. Only a stale or forged page gets them wrong."""
    form = form_class(data)
    if not form.is_valid():
        raise Problem("invalid_request", _("This page is out of date. Reload it and try again."))
    return form.cleaned_data


class PricedForm(forms.Form):
    turn_price = forms.IntegerField(required=False)


class MessageForm(PricedForm):
    key = forms.CharField(max_length=80)
    text = forms.Field(required=False)


class QuestionForm(MessageForm):
    topic = forms.ChoiceField(choices=[(name, name) for name in STARTERS], required=False)
    intent = forms.ChoiceField(choices=[(name, name) for name in INTENTS], required=False)
    partner = forms.IntegerField(required=False)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {**given, "hints": Hints(given.get("topic", ""), given.get("intent", ""), given.get("partner"))}


class FeedbackForm(forms.Form):
    helpful = forms.BooleanField(required=False)
    reasons = forms.MultipleChoiceField(choices=Feedback.Reason, required=False)
    no_reasons = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        """The thumb alone says nothing of the reasons, so those that were given stay."""
        given = self.cleaned_data
        reasons = given.get("reasons") or ([] if given["no_reasons"] else None)
        return {"helpful": given["helpful"], "reasons": reasons}


class PositionForm(forms.Form):
    since = forms.IntegerField(required=False, min_value=0, max_value=2**31)
    before = forms.IntegerField(required=False, min_value=0, max_value=2**63)
