"""Sums of money. Staff and users see whole units; orders and the provider count in the smallest one."""

from decimal import Decimal

from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy


class Currency(TextChoices):
    CNY = "cny", pgettext_lazy("currency", "CNY")
    USD = "usd", pgettext_lazy("currency", "USD")
    HKD = "hkd", pgettext_lazy("currency", "HKD")
    TWD = "twd", pgettext_lazy("currency", "TWD")
    SGD = "sgd", pgettext_lazy("currency", "SGD")
    MYR = "myr", pgettext_lazy("currency", "MYR")
    JPY = "jpy", pgettext_lazy("currency", "JPY")
    KRW = "krw", pgettext_lazy("currency", "KRW")
    INR = "inr", pgettext_lazy("currency", "INR")
    EUR = "eur", pgettext_lazy("currency", "EUR")
    GBP = "gbp", pgettext_lazy("currency", "GBP")
    AUD = "aud", pgettext_lazy("currency", "AUD")
    CAD = "cad", pgettext_lazy("currency", "CAD")
    NZD = "nzd", pgettext_lazy("currency", "NZD")


# Before adding a currency, look it up at docs.stripe.com/currencies: some have three decimals or rules of their own.
_ZERO_DECIMAL = {Currency.JPY, Currency.KRW}


def decimals(currency: str) -> int:
    return 0 if currency in _ZERO_DECIMAL else 2


def to_smallest_unit(price: Decimal, currency: str) -> int:
    return int(price.scaleb(decimals(currency)))


def from_smallest_unit(amount: int, currency: str) -> Decimal:
    return Decimal(amount).scaleb(-decimals(currency))


def in_words(amount: int, currency: str) -> str:
    """Only the yuan goes by its sign, which is the yen's too."""
    figure = f"{from_smallest_unit(amount, currency):,}".removesuffix(".00")
    return f"¥{figure}" if currency == Currency.CNY else f"{figure} {Currency(currency).label}"
