from django import template

from jyotisha.accounts.corrections import corrected_birth
from jyotisha.accounts.intake.wording import utc_offset
from jyotisha.accounts.models import Profile

register = template.Library()


@register.simple_tag
def clock_correction(profile: Profile) -> dict[str, str] | None:
    birth = corrected_birth(profile)
    if birth is None:
        return None
    new = birth.as_revision().local_time.utcoffset()
    return {"old": utc_offset(profile.current.fixed_offset), "new": utc_offset(new)}
