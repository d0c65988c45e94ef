from dataclasses import replace
from typing import Any

from django import template

from jyotisha.accounts.life import cities
from jyotisha.accounts.life.forms import form_values
from jyotisha.accounts.life.wording import phrases
from jyotisha.accounts.models import Profile
from jyotisha.judgement.life import Life

register = template.Library()


@register.inclusion_tag("accounts/life_offer.html")
def life_offer(profile: Profile, told: Life | None) -> dict[str, Any]:
    """Offers to save what was told in chat, where it differs from what the profile holds."""
    if not told:
        return {}
    known = profile.life
    news = Life(**{name: value for name, value in vars(told).items() if value != getattr(known, name)})
    if news.city:
        place = cities.place_of(news.city)
        is_new = place and not (known.city and cities.is_same_city(place, known.city))
        news = replace(news, city=replace(news.city, name=place.name) if place and is_new else None)
    return {"profile": profile, "phrases": phrases(news), "carried": form_values(news)}
