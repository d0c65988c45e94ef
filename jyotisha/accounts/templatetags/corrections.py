from typing import Any

from django import template

from jyotisha.accounts.corrections import corrected_birth
from jyotisha.accounts.intake.wording import utc_offset
from jyotisha.accounts.models import Profile
from jyotisha.accounts.signals import birth_may_change

register = template.Library()


@register.simple_tag
def clock_correction(profile: Profile) -> dict[str, str] | None:
    birth = corrected_birth(profile)
    if birth is None:
        return None
    new = birth.as_revision().local_time.utcoffset()
    return {"old": utc_offset(profile.current.fixed_offset), "new": utc_offset(new)}


@register.inclusion_tag("accounts/at_stake.html")
def at_stake(profile: Profile) -> dict[str, list[str]]:
    """Belongs beside every button that changes birth details."""
    answers: Any = birth_may_change.send(Profile, profile=profile)
    return {"warnings": [line for _, lines in answers for line in lines]}
