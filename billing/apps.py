from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import pgettext_lazy


class BillingConfig(AppConfig):
    name = "billing"
    verbose_name = pgettext_lazy("credits", "Credits")

    def ready(self) -> None:
        from allauth.account.signals import email_confirmed, user_logged_in

        from billing import roles, welcome

        user_logged_in.connect(welcome.on_sign_in)
        email_confirmed.connect(welcome.on_email_confirmed)
        post_migrate.connect(roles.update_read_only_role, sender=self)
