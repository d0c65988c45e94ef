import re
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from consult.forms import MessageForm, PricedForm, parse
from consult.turns.opening import clean_text
from jyotisha.language.numerals import normalise
from jyotisha.problems import Problem
from rectification.interview.evidence import Told
from rectification.offers import WIDER_MARGINS
from rectification.vocabulary import KINDS


class CaseForm(forms.Form):
    """A conversation can hold several cases, so a button names its own."""

    case = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


class AskForm(PricedForm):
    reply = forms.IntegerField(min_value=1, max_value=2**63 - 1)


class WhoseForm(forms.Form):
    about_self = forms.NullBooleanField()


class OpenForm(forms.Form):
    price = forms.IntegerField()
    margin = forms.TypedChoiceField(choices=[(m, m) for m in (0, *WIDER_MARGINS)], coerce=int, required=False)


class PressForm(MessageForm):
    question = forms.CharField()
    value = forms.CharField()


class SteerForm(MessageForm):
    stop = forms.BooleanField(required=False)


class AdoptForm(forms.Form):
    scoring = forms.IntegerField()
    time = forms.DateTimeField()


class EventForm(forms.Form):
    what = forms.ChoiceField(
        choices=[(f"{domain}.{kind}", kind) for domain, kinds in KINDS.items() for kind in ("", *kinds)], required=False
    )
    when = forms.CharField(required=False)
    words = forms.CharField(required=False)


def read_event_form(data: QueryDict) -> Told:
    given: dict[str, Any] = parse(EventForm, data)
    if not given["what"]:
        raise Problem("missing_kind", _("Choose what kind of event it was."))
    domain, kind = given["what"].split(".")
    # In a sentence 2008-09 may be a school year. This field asks for a year and a month.
    when = re.sub(r"^(\d{4})[-/](0\d|1[0-2])$", r"\1年\2月", normalise(clean_text(given["when"])))
    return Told(clean_text(given["words"]), when, domain, kind)
