"""All that the rest of the code asks of whoever takes the money."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from django.conf import settings
from django.utils.module_loading import import_string

from billing.models import Order, Reversal


class ProviderError(Exception):
    """It could not be reached, or refused. The message is a code, fit for a log."""


class BadNotice(Exception):
    """A webhook that is unsigned, wrongly signed, too old or unreadable."""


@dataclass(frozen=True)
class Checkout:
    """The provider's page for one order, and what has happened there. What it did not say is left empty."""

    id: str
    status: Order.Status
    url: str = ""
    payment_id: str = ""
    amount: int | None = None
    currency: str = ""


class Provider(Protocol):
    origins: list[str]
    """Where its pages are. A browser follows a form's redirect only to an origin that our page's CSP names."""

    def begin(self, order: Order, *, title: str, email: str, paid_url: str, cancel_url: str) -> Checkout: ...

    def look_up(self, checkout_id: str) -> Checkout: ...

    def reversals_since(self, start: datetime) -> Iterator[Reversal]:
        """Unsaved, as is the one that `read_notice` may give."""

    def read_notice(self, body: bytes, headers: Mapping[str, str]) -> Checkout | Reversal | None:
        """None for a genuine webhook about something else."""


def is_configured() -> bool:
    return bool(settings.STRIPE_KEY)


def current() -> Provider:
    """Imported on first use, so that a site which sells nothing never loads the SDK."""
    return import_string("billing.payments.stripe_checkout.StripeCheckout")()
