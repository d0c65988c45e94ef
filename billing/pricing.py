from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from billing.models import Feature, Price
from jyotisha.problems import Problem


def price_of(feature: Feature) -> int:
    return Price.objects.get(feature=feature).amount


def is_enabled(feature: Feature) -> bool:
    return Price.objects.get(feature=feature).enabled


def require_enabled(feature: Feature) -> int:
    """Returns its price."""
    price = Price.objects.get(feature=feature)
    if not price.enabled:
        message = _("%(feature)s is switched off for now. Please try again later.")
        raise Problem("feature_off", message % {"feature": Feature(feature).label})
    return price.amount


def confirm_price(feature: Feature, shown: int) -> int:
    """The current price, provided that it is the one which the user saw when they clicked."""
    return require_shown(price_of(feature), shown)


def require_shown(price: int, shown: int) -> int:
    if price != shown:
        message = ngettext(
            "The price is now %(price)d credit. Nothing was charged; please confirm again.",
            "The price is now %(price)d credits. Nothing was charged; please confirm again.",
            price,
        )
        raise Problem("price_changed", message % {"price": price})
    return price
