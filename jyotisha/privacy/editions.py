"""Publishing the legal texts."""

from pathlib import Path

from django.apps import apps as installed
from django.apps.registry import Apps
from django.db import transaction

from jyotisha.privacy.models import Edition, Operator

TEXTS = ("terms_zh", "terms_en", "privacy_zh", "privacy_en")
_STARTING_TEXTS = Path(__file__).with_name("texts")


def publish_starting_texts(apps: Apps = installed, **signal: object) -> None:
    """After every `migrate`. Once there is an edition, the packaged texts are not read again."""
    if "edition" not in apps.all_models.get("privacy", {}):
        return
    apps.get_model("privacy.Operator").objects.get_or_create(pk=1)
    texts = {name: (_STARTING_TEXTS / f"{name}.md").read_text("utf-8") for name in TEXTS}
    apps.get_model("privacy.Edition").objects.get_or_create(version=1, defaults=texts)


@transaction.atomic
def publish(texts: dict[str, str]) -> Edition:
    """Texts that are the current ones make no new version, so a double click asks nobody twice."""
    Operator.objects.select_for_update().get()
    current = Edition.objects.latest()
    texts = {name: texts[name].replace("\r\n", "\n").strip() for name in TEXTS}
    if all(getattr(current, name).strip() == text for name, text in texts.items()):
        return current
    return Edition.objects.create(version=current.version + 1, **texts)
