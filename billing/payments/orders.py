"""Placing an order, and what others may ask about orders."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from billing import ledger, money
from billing.models import Order, Pack
from billing.payments import provider
from jyotisha.accounts.locks import lock_account
from jyotisha.accounts.models import User
from jyotisha.problems import Problem

MAX_UNPAID = 20
THROTTLE = timedelta(minutes=10)

logger = logging.getLogger(__name__)


def packs_on_sale() -> QuerySet[Pack]:
    return Pack.objects.filter(on_sale=True) if provider.is_configured() else Pack.objects.none()


def orders_of(user: User) -> QuerySet[Order]:
    """Newest first."""
    return Order.objects.filter(wallet__user=user).order_by("-pk")


def awaiting_staff() -> QuerySet[Order]:
    return Order.objects.filter(handled=False).exclude(attention="")


def place(user: User, pack: Pack, paid_url: Callable[[Order], str], cancel_url: str) -> str:
    """The address of the page on which to pay."""
    with transaction.atomic():
        lock_account(user.pk)
        wallet = ledger.lock_wallet(user)
        if (
            wallet.orders.filter(status=Order.Status.OPEN, created_at__gt=timezone.now() - THROTTLE).count()
            >= MAX_UNPAID
        ):
            raise Problem("throttled", _("You have begun many payments without finishing one. Please try again later."))
        order = wallet.orders.create(credits=pack.credits, amount=pack.amount, currency=pack.currency)
    title = ngettext("%(amount)d Jyotisha credit", "%(amount)d Jyotisha credits", order.credits)
    try:
        checkout = provider.current().begin(
            order,
            title=title % {"amount": order.credits},
            email=user.email,
            paid_url=paid_url(order),
            cancel_url=cancel_url,
        )
    except provider.ProviderError as error:
        # Even if a page was made after all, nobody has its address.
        logger.error("checkout_not_begun", extra={"order": order.pk, "cause": str(error)})
        order.status = Order.Status.FAILED
        order.save(update_fields=["status"])
        message = _("The payment page could not be opened, and you have not been charged. Please try again.")
        raise Problem("provider_unavailable", message) from error
    order.checkout_id, order.check_at = checkout.id, timezone.now()
    order.save(update_fields=["checkout_id", "check_at"])
    return checkout.url


def export_purchases(user: User) -> list[dict[str, Any]]:
    return [
        {
            "number": order.key,
            "created_at": order.created_at,
            "status": order.status,
            "paid_at": order.paid_at,
            "credits": order.credits,
            "currency": order.currency,
            "price": money.from_smallest_unit(order.amount, order.currency),
            "refunded_or_disputed": money.from_smallest_unit(order.reversed_amount, order.currency),
            "payment_id": order.payment_id,
        }
        for order in orders_of(user).reverse()
    ]
