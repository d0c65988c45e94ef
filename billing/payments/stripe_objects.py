"""The few fields of Stripe's objects that we read, and what they mean for an order."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from billing.models import Order, Reversal
from billing.payments.provider import Checkout

Text = Annotated[str, BeforeValidator(lambda value: value or "")]
# A related object comes as its id, expanded, or not at all.
Id = Annotated[str, BeforeValidator(lambda value: value.get("id") if isinstance(value, dict) else value or "")]


class EventData(BaseModel):
    object: dict[str, Any] = {}


class Event(BaseModel):
    type: str
    data: EventData = EventData()


class Session(BaseModel):
    id: str
    status: Text = ""
    payment_status: Text = ""
    url: Text = ""
    payment_intent: Id = ""
    amount_total: int | None = None
    currency: Text = ""

    def read(self, *, failed: bool = False) -> Checkout:
        """With a delayed payment method a session is complete days before it is paid, and stays so if that fails."""
        if failed:
            status = Order.Status.FAILED
        elif self.payment_status == "paid":
            status = Order.Status.PAID
        else:
            status = _UNPAID.get(self.status, Order.Status.OPEN)
        return Checkout(self.id, status, self.url, self.payment_intent, self.amount_total, self.currency.lower())


_UNPAID = {"complete": Order.Status.PROCESSING, "expired": Order.Status.EXPIRED}


class PaymentIntent(BaseModel):
    status: Text = ""
    last_payment_error: dict[str, Any] | None = None

    @property
    def has_failed(self) -> bool:
        return self.status == "canceled" or (self.status == "requires_payment_method" and bool(self.last_payment_error))


class Charge(BaseModel):
    id: str
    payment_intent: Id = ""
    amount_refunded: int = 0

    def read(self) -> Reversal:
        return Reversal(
            reference=self.id,
            payment_id=self.payment_intent,
            kind=Reversal.Kind.REFUND_TOTAL,
            stage=Reversal.Stage.STANDING,
            amount=self.amount_refunded,
        )


class MoneyBack(BaseModel):
    """A refund or a dispute."""

    id: str
    amount: int
    status: Text = ""
    charge: Id = ""
    payment_intent: Id = ""

    def read(self, kind: Reversal.Kind, payment_id: str) -> Reversal:
        stage = _STAGES.get(self.status, Reversal.Stage.STANDING)
        return Reversal(reference=self.id, payment_id=payment_id, kind=kind, stage=stage, amount=self.amount)


_STAGES = {
    # A bank's inquiry withdraws no money unless it becomes a dispute.
    **dict.fromkeys(["warning_needs_response", "warning_under_review"], Reversal.Stage.INQUIRY),
    **dict.fromkeys(["failed", "canceled", "won", "warning_closed", "prevented"], Reversal.Stage.UNDONE),
}
