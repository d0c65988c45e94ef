from django.apps import AppConfig
from django.utils.translation import pgettext_lazy

from jyotisha.ops.erasure import erase_after_deleting


class OpsConfig(AppConfig):
    name = "jyotisha.ops"
    verbose_name = pgettext_lazy("staff", "Operations")

    def ready(self) -> None:
        erase_after_deleting()
