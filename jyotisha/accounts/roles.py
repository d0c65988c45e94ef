from django.contrib.auth.models import Group
from django.utils.translation import gettext as _

READ_ONLY = "Read-only staff"


def name_of(group: Group) -> str:
    return _("Read-only staff") if group.name == READ_ONLY else group.name
