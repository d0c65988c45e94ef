from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.functions import Greatest, Least

DOUBTS = [
    "declines_rectification",
    "disagrees_with_reading",
    "past_event_mismatch",
    "unsure_birth_time",
    "wants_rectification",
]


def name_the_case_of_each_message(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    messages = apps.get_model("consult", "Message").objects
    for case, session in list(apps.get_model("rectification", "Case").objects.values_list("pk", "conversation")):
        messages.filter(conversation=session).update(aside=f"rectification:{case}")


def name_the_adoption_of_each_divider(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    adoption = apps.get_model("rectification", "Case").objects.filter(pk=OuterRef("case")).values("adoption")
    dividers = apps.get_model("rectification", "Divider").objects
    dividers.exclude(outcome="unchanged").update(adoption=Subquery(adoption))


def ask_no_complaint_again(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    doubts = apps.get_model("consult", "Turn").objects.filter(Q(intent__in=DOUBTS) | Q(reply__offer__by_button=False))
    cases = apps.get_model("rectification", "Case").objects
    cases.filter(question_to_recheck__in=doubts.values("question")).update(question_to_recheck=None)


def narrow_only_on_strong_support(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """An adoption's range used to be its window, whatever the support."""
    adoptions = apps.get_model("accounts", "BirthRevision").objects.filter(cause="adopted")
    adoptions.filter(range_start=None).update(range_start=F("window_start"), range_end=F("window_end"))
    adoptions.exclude(support="strong").update(
        window_start=Least("reported_start", "instant"), window_end=Greatest("reported_end", "instant")
    )


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_life_and_range"),
        ("consult", "0003_stored_answers"),
        ("rectification", "0002_inside_the_conversation"),
    ]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            name_the_case_of_each_message,
            name_the_adoption_of_each_divider,
            ask_no_complaint_again,
            narrow_only_on_strong_support,
        )
    ]
