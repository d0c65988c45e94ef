from typing import Any

from django import template

from jyotisha.llm.provider import provider
from jyotisha.privacy.consent import is_due
from jyotisha.privacy.models import Edition, Operator

register = template.Library()
register.filter("consent_is_due", is_due)


@register.simple_tag
def consent_terms() -> dict[str, Any]:
    return {"version": Edition.objects.values_list("version", flat=True).latest(), "provider": provider()}


@register.inclusion_tag("privacy/footer.html")
def legal_footer() -> dict[str, Any]:
    return {"operator": Operator.objects.get()}
