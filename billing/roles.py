from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from jyotisha.accounts.roles import READ_ONLY


def update_read_only_role(**signal: object) -> None:
    """After every `migrate`, the role may view each model, new ones included, and do nothing else."""
    for app in apps.get_app_configs():
        create_permissions(app, verbosity=0)  # Django has not reached the apps listed after this one yet
    grant_viewing()


def grant_viewing() -> None:
    role, _created = Group.objects.get_or_create(name=READ_ONLY)
    role.permissions.set(Permission.objects.filter(codename__startswith="view_"))
