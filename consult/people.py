"""Profiles as the people that an answer is about."""

from collections.abc import Sequence
from datetime import date

from django.utils import timezone

from consult.answers.situation import Person
from consult.facts.natal import natal_of
from consult.markdown import escape_markdown
from consult.questions.question import Question
from jyotisha.accounts.models import Profile
from jyotisha.language.births import load_zone


def today_for(profile: Profile) -> date:
    city = profile.life.city
    return timezone.localdate(timezone=load_zone(city.zone)) if city else timezone.localdate()


def person_of(profile: Profile, questions: Sequence[Question] = ()) -> Person:
    """Their life is what was saved, and what the user has told in these questions."""
    life = profile.life
    for question in questions if profile.is_self else ():
        life |= question.told
    return Person(natal_of(profile.current), life, escape_markdown(profile.name))


def others_of(profile: Profile) -> list[Profile]:
    """The account's other profiles. Sorted here, since ordering a wide query costs Django more than running it."""
    others = Profile.objects.filter(owner=profile.owner_id).exclude(pk=profile.pk).select_related("current")
    return sorted(others.order_by(), key=lambda each: (not each.is_self, each.pk))
