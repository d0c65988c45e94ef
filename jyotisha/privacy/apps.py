from django.apps import AppConfig
from django.utils.translation import pgettext_lazy

from jyotisha.privacy.erasure import erase_after_deleting


class PrivacyConfig(AppConfig):
    name = "jyotisha.privacy"
    verbose_name = pgettext_lazy("staff", "Terms and privacy")

    def ready(self) -> None:
        erase_after_deleting()
