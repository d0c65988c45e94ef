"""The words for what is known of a person's life."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from jyotisha.judgement.life import Gender, Life, Occupation, Status

GENDERS = {Gender.FEMALE: pgettext_lazy("life", "Female"), Gender.MALE: pgettext_lazy("life", "Male")}
STATUSES = {
    Status.SINGLE: pgettext_lazy("life", "Single"),
    Status.PARTNERED: pgettext_lazy("life", "In a relationship"),
    Status.MARRIED: pgettext_lazy("life", "Married"),
    Status.SEPARATED: pgettext_lazy("life", "No longer married"),
}
OCCUPATIONS = {
    Occupation.STUDYING: pgettext_lazy("life", "Studying"),
    Occupation.EMPLOYED: pgettext_lazy("life", "Employed"),
    Occupation.SELF_EMPLOYED: pgettext_lazy("life", "Self-employed"),
    Occupation.SEEKING: pgettext_lazy("life", "Looking for work"),
    Occupation.AT_HOME: pgettext_lazy("life", "Caring for family"),
    Occupation.RETIRED: pgettext_lazy("life", "Retired"),
}
CHILDREN = {True: pgettext_lazy("life", "Has children"), False: pgettext_lazy("life", "No children")}


def phrases(life: Life) -> list[str]:
    """One for each thing that is known."""
    known = [
        life.gender and GENDERS[life.gender],
        life.status and STATUSES[life.status],
        life.occupation and OCCUPATIONS[life.occupation],
        life.has_children is not None and CHILDREN[life.has_children],
        life.city and _("Lives in %(city)s") % {"city": life.city.name},
    ]
    return [str(phrase) for phrase in known if phrase]
