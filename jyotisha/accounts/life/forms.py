from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from jyotisha.accounts.life import cities
from jyotisha.accounts.life.wording import CHILDREN, GENDERS, OCCUPATIONS, STATUSES
from jyotisha.accounts.places import index
from jyotisha.judgement.life import Life


def _choice(label: Any, names: dict[Any, Any], **conversion: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=[*((str(value), name) for value, name in names.items()), ("", pgettext_lazy("life", "Not given"))],
        widget=forms.RadioSelect,
        required=False,
        **conversion,
    )


class LifeForm(forms.Form):
    gender = _choice(pgettext_lazy("life", "Gender"), GENDERS)
    status = _choice(pgettext_lazy("life", "Relationship"), STATUSES)
    occupation = _choice(pgettext_lazy("life", "Work or study"), OCCUPATIONS)
    has_children = _choice(pgettext_lazy("life", "Children"), CHILDREN, coerce="True".__eq__, empty_value=None)
    place_query = forms.CharField(
        label=pgettext_lazy("life", "Present city"), max_length=index.LONGEST_QUERY, required=False
    )
    place = forms.CharField(max_length=200, required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        place = index.find(data.get("place", "")) if data.get("place_query") else None
        if data.get("place_query") and not place:
            self.add_error("place_query", _("Choose the city from the list, or leave this empty."))
        return data | {"city": place and cities.stored(place)}

    def changes(self) -> dict[str, Any]:
        """A profile's fields, for those parts of the form that were sent."""
        sent = [name for name in ("gender", "status", "occupation", "has_children") if name in self.data]
        return {name: self.cleaned_data[name] for name in sent + ["city"] * ("place_query" in self.data)}


def form_values(life: Life) -> dict[str, str]:
    """What a `LifeForm` would hold for the things that are known."""
    values = {name: str(value) for name, value in vars(life).items() if value is not None and name != "city"}
    place = life.city and cities.place_of(life.city)
    return values | ({"place_query": place.name, "place": place.token} if place else {})
