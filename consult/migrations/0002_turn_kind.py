from typing import Any

from django.db import migrations, models


def take_kind_from_conversation(apps: Any, schema_editor: Any) -> None:
    apps.get_model("consult", "Turn").objects.filter(conversation__kind="rectification").update(kind="rectification")


class Migration(migrations.Migration):
    dependencies = [("consult", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="turn",
            name="kind",
            field=models.CharField(default="consultation", help_text="Names the handler that answers it.", max_length=20),
        ),
        migrations.RunPython(take_kind_from_conversation, migrations.RunPython.noop),
    ]
