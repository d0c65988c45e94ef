from billing.models.codes import CodeBatch, RedeemCode
from billing.models.ledger import (
    Adjustment,
    Closure,
    Entry,
    Outcome,
    RefundReason,
    Reservation,
    Wallet,
    WelcomedAddress,
)
from billing.models.prices import Feature, Policy, Price, TokenPrice
from billing.models.purchases import Order, Pack, Reversal, Takings

__all__ = [
    "Adjustment",
    "Closure",
    "CodeBatch",
    "Entry",
    "Feature",
    "Order",
    "Outcome",
    "Pack",
    "Policy",
    "Price",
    "RedeemCode",
    "RefundReason",
    "Reservation",
    "Reversal",
    "Takings",
    "TokenPrice",
    "Wallet",
    "WelcomedAddress",
]
