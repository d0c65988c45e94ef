"""The addresses that had their welcome grant before it was remembered by address."""

from typing import Any

from django.db import migrations
from django.utils.crypto import salted_hmac


def remember(apps: Any, editor: Any) -> None:
    grants = apps.get_model("billing", "Entry").objects.filter(kind="welcome", wallet__user__isnull=False)
    address = apps.get_model("billing", "WelcomedAddress")
    digests = (
        salted_hmac("billing.welcome", email.lower(), algorithm="sha256").hexdigest()
        for email in grants.values_list("wallet__user__email", flat=True)
    )
    address.objects.bulk_create([address(digest) for digest in digests], batch_size=500, ignore_conflicts=True)


class Migration(migrations.Migration):
    dependencies = [("billing", "0005_starter_packs")]
    operations = [migrations.RunPython(remember, migrations.RunPython.noop)]
