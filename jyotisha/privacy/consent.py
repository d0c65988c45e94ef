"""What a user has agreed to. Nothing is refused without it, but `User.may_use_model` keeps a model out."""

from django import forms
from django.db import transaction
from django.db.models import Subquery
from django.http import HttpRequest

from jyotisha.accounts.locks import lock_account
from jyotisha.accounts.models import User
from jyotisha.llm.provider import provider
from jyotisha.privacy.models import Consent, Edition


class ConsentForm(forms.Form):
    """What the page showed, which in a stale tab is not what is current."""

    edition = forms.ModelChoiceField(Edition.objects.only("version"), to_field_name="version")
    provider = forms.CharField(max_length=400, required=False)
    without_model = forms.BooleanField(required=False)

    def record(self, user: User) -> None:
        shown = self.cleaned_data
        record(user, shown["edition"], shown["provider"], allows_model=not shown["without_model"])


@transaction.atomic
def record(user: User, edition: Edition, provider: str, *, allows_model: bool) -> None:
    lock_account(user.pk)
    allows_model = allows_model and bool(provider)
    latest = user.consents.values_list("edition", "provider", "allows_model").last()
    if latest != (edition.pk, provider, allows_model):
        user.consents.create(edition=edition, provider=provider, allows_model=allows_model)
    user.agreed_provider = provider if allows_model else ""
    user.save(update_fields=["agreed_provider"])


def on_sign_up(request: HttpRequest, user: User, **signal: object) -> None:
    """The button says that signing up is agreeing. A client that names no version agrees to the current one."""
    form = ConsentForm(request.POST)
    if form.is_valid():
        form.record(user)
    else:
        record(user, Edition.objects.latest(), provider(), allows_model=True)


def is_due(user: User) -> bool:
    """Whether there is a version, or a provider, that they have not been asked about."""
    latest = Consent.objects.filter(
        pk=Subquery(user.consents.order_by("-pk").values("pk")[:1]),
        edition=Subquery(Edition.objects.order_by("-version").values("pk")[:1]),
    )
    return not (latest.filter(provider=provider()) if provider() else latest).exists()
