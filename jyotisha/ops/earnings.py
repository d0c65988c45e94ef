"""Money by day: what buyers paid, and what the model's tokens cost. Currencies are never added together."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.db.models import F, Sum
from django.db.models.functions import TruncDate

from billing import money
from billing.models import Pack, Takings, TokenPrice
from consult.models import Turn
from consult.reports.models import Job

ByCurrency = dict[str, dict[date, Decimal]]


@dataclass
class Costs:
    by_currency: ByCurrency
    unpriced_models: set[str] = field(default_factory=set)


def revenue(start: datetime, end: datetime) -> ByCurrency:
    """Before the provider's fees. A refund or a dispute counts on the day that we heard of it."""
    sums = _empty(Pack.objects.filter(on_sale=True).values_list("currency", flat=True))
    takings: Any = Takings.objects.filter(created_at__gte=start, created_at__lt=end)
    for row in takings.values(day=TruncDate("created_at"), currency=F("order__currency")).annotate(sum=Sum("amount")):
        sums[row["currency"]][row["day"]] += money.from_smallest_unit(row["sum"], row["currency"])
    return sums


def model_costs(start: datetime, end: datetime) -> Costs:
    prices = list(TokenPrice.objects.order_by("since"))
    costs = Costs(_empty(price.currency for price in prices))
    for model in (Turn, Job):
        used: Any = model.objects.filter(created_at__gte=start, created_at__lt=end)
        days = used.exclude(input_tokens=0, cached_tokens=0, output_tokens=0).values_list(
            "model_name", TruncDate("created_at")
        )
        for name, day, *tokens in days.annotate(Sum("input_tokens"), Sum("cached_tokens"), Sum("output_tokens")):
            if price := _price_on(day, name, prices) or _price_on(day, "", prices):
                costs.by_currency[price.currency][day] += price.cost_of(*tokens)
            else:
                costs.unpriced_models.add(name)
    return costs


def _price_on(day: date, model_name: str, prices: list[TokenPrice]) -> TokenPrice | None:
    own = [price for price in prices if price.model_name.lower() == model_name.lower()]
    return next((price for price in reversed(own) if price.since <= day), own[0] if own else None)


def _empty(currencies: Iterable[str]) -> ByCurrency:
    sums: ByCurrency = defaultdict(lambda: defaultdict(Decimal))
    sums.update({currency: defaultdict(Decimal) for currency in currencies})
    return sums
