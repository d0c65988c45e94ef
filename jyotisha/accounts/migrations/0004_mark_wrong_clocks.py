"""Marks births that were saved under a merged zone's past, or under the mean time of their zone's main city.

Each keeps its instants, and is pinned to the offset that gave them, so that it still shows the time as typed.
"""

from datetime import timedelta
from typing import Any

from django.db import migrations

from jyotisha.language.zones.rules import local_mean_time, named_zone, packaged_zone


def mark(apps: Any, schema_editor: Any) -> None:
    revisions = apps.get_model("accounts", "BirthRevision").objects.using(schema_editor.connection.alias)
    for birth in revisions.filter(reported_instant__year__lte=1970).exclude(time_kind__in=["sunrise", "sunset"]):
        if birth.time_kind == "shichen" and birth.typed.get("shichen_source") == "sun":
            continue
        merged = birth.reported_instant.astimezone(packaged_zone(birth.zone))
        used = merged.utcoffset() if birth.fixed_offset is None else birth.fixed_offset
        own = (birth.reported_instant + used).replace(tzinfo=named_zone(birth.zone), fold=merged.fold)
        mean_time = local_mean_time(own, birth.longitude)
        right = own.utcoffset() if mean_time is None else mean_time
        if birth.fixed_offset is not None:
            # The user said which offset the clock kept. Only "standard time" depends on the zone's past.
            right = right - max(own.dst(), timedelta()) if birth.typed.get("standard_time") else used
        if abs(right - used) >= timedelta(minutes=1):
            revisions.filter(pk=birth.pk).update(fixed_offset=used, corrected_offset=right)
        elif own.utcoffset() != used:
            revisions.filter(pk=birth.pk).update(fixed_offset=used)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_corrected_offset")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
