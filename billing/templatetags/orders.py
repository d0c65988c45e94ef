from django import template

from billing.payments import orders

register = template.Library()


@register.simple_tag
def count_orders_awaiting_staff() -> int:
    return orders.awaiting_staff().count()
