"""Stripe's hosted Checkout, as a `Provider`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

import stripe
from django.conf import settings
from django.utils.translation import get_language
from pydantic import ValidationError

from billing.models import Order, Reversal
from billing.payments.provider import BadNotice, Checkout, ProviderError
from billing.payments.stripe_objects import Charge, Event, MoneyBack, PaymentIntent, Session

# The SDK's own is 80 s, and a page or the worker's other chores would be waiting.
TIMEOUT_SECONDS = 8

# It would keep an id in the home folder and send it with every call.
stripe.enable_telemetry = False


class StripeCheckout:
    def __init__(self) -> None:
        self.origins = [settings.STRIPE_CHECKOUT_ORIGIN, *filter(None, [settings.STRIPE_API_BASE])]
        self._api = stripe.StripeClient(
            settings.STRIPE_KEY,
            base_addresses={"api": settings.STRIPE_API_BASE or stripe.DEFAULT_API_BASE},
            http_client=stripe.RequestsClient(timeout=TIMEOUT_SECONDS),
            max_network_retries=0,
        ).v1

    def begin(self, order: Order, *, title: str, email: str, paid_url: str, cancel_url: str) -> Checkout:
        price: Any = {"currency": order.currency, "unit_amount": order.amount, "product_data": {"name": title}}
        key = str(order.key)
        with _calling():
            session = self._api.checkout.sessions.create(
                {
                    "mode": "payment",
                    "line_items": [{"price_data": price, "quantity": 1}],
                    # A filter: a method that the Stripe account or the currency lacks is left out, and is no error.
                    "allowed_payment_method_types": ["card", "alipay", "wechat_pay"],
                    "payment_method_options": {"wechat_pay": {"client": "web"}},
                    "client_reference_id": key,
                    "metadata": {"order": key},
                    "payment_intent_data": {"metadata": {"order": key}},
                    "customer_email": email,
                    "locale": "en" if get_language() == "en" else "zh",
                    "success_url": paid_url,
                    "cancel_url": cancel_url,
                },
                {"idempotency_key": f"order-{key}", "max_network_retries": 1},
            )
            return Session(**session.to_dict()).read()

    def look_up(self, checkout_id: str) -> Checkout:
        with _calling():
            session = Session(**self._api.checkout.sessions.retrieve(checkout_id).to_dict())
        checkout = session.read()
        if checkout.status == Order.Status.PROCESSING and checkout.payment_id:
            with suppress(ProviderError), _calling():
                payment = PaymentIntent(**self._api.payment_intents.retrieve(checkout.payment_id).to_dict())
                return session.read(failed=payment.has_failed)
        return checkout

    def reversals_since(self, start: datetime) -> Iterator[Reversal]:
        recent: Any = {"created": {"gte": int(start.timestamp())}, "limit": 100}
        with _calling():
            for refund in self._api.refunds.list(recent).auto_paging_iter():
                yield self._reversal(Reversal.Kind.REFUND, refund.to_dict())
            for dispute in self._api.disputes.list(recent).auto_paging_iter():
                yield self._reversal(Reversal.Kind.DISPUTE, dispute.to_dict())

    def read_notice(self, body: bytes, headers: Mapping[str, str]) -> Checkout | Reversal | None:
        signature, secret = headers.get("Stripe-Signature"), settings.STRIPE_WEBHOOK_SECRET
        try:
            stripe.WebhookSignature.verify_header(body, signature, secret, stripe.Webhook.DEFAULT_TOLERANCE)
            return self._read(Event.model_validate_json(body))
        # The SDK raises a TypeError for a signature that is not ASCII.
        except (stripe.SignatureVerificationError, ValueError, TypeError) as error:
            raise BadNotice from error

    def _read(self, event: Event) -> Checkout | Reversal | None:
        subject, _dot, what = event.type.rpartition(".")
        fields = event.data.object
        match subject:
            case "checkout.session":
                implied: dict[str, Any] = {"status": "expired" if what == "expired" else "complete"}
                return Session(**fields | implied).read(failed=what == "async_payment_failed")
            case "charge" if what == "refunded":
                return Charge(**fields).read()
            case "refund" | "charge.refund":
                return self._reversal(Reversal.Kind.REFUND, fields)
            case "charge.dispute":
                return self._reversal(Reversal.Kind.DISPUTE, fields)
        return None

    def _reversal(self, kind: Reversal.Kind, fields: dict[str, Any]) -> Reversal:
        back = MoneyBack(**fields)
        if back.payment_intent or not back.charge:
            return back.read(kind, back.payment_intent)
        with _calling():
            return back.read(kind, Charge(**self._api.charges.retrieve(back.charge).to_dict()).payment_intent)


@contextmanager
def _calling() -> Iterator[None]:
    """Stripe's own words stay out of the error, since they can quote an email address."""
    try:
        yield
    except stripe.StripeError as error:
        details = [type(error).__name__, error.code, getattr(error, "param", None), error.request_id]
        raise ProviderError(" ".join(filter(None, details))) from error
    except ValidationError as error:
        raise ProviderError("unreadable") from error
