from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import pgettext_lazy

from jyotisha.privacy.erasure import erase_after_deleting


class PrivacyConfig(AppConfig):
    name = "jyotisha.privacy"
    verbose_name = pgettext_lazy("staff", "Terms and privacy")

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from jyotisha.privacy import consent, editions

        erase_after_deleting()
        user_signed_up.connect(consent.on_sign_up)
        post_migrate.connect(editions.publish_starting_texts, sender=self)
