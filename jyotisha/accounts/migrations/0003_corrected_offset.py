from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_life_and_range")]

    operations = [
        migrations.AddField("birthrevision", "corrected_offset", models.DurationField(blank=True, null=True)),
    ]
