"""Packs to start from, which staff then edit. They are shown only once a Stripe key is set."""

from typing import Any

from django.db import migrations

YUAN_FOR_CREDITS = {30: 18, 100: 48, 300: 128}


def seed(apps: Any, editor: Any = None) -> None:
    for credits, price in YUAN_FOR_CREDITS.items():
        apps.get_model("billing", "Pack").objects.get_or_create(credits=credits, defaults={"price": price})


class Migration(migrations.Migration):
    dependencies = [("billing", "0004_purchases")]
    operations = [migrations.RunPython(seed, migrations.RunPython.noop)]
