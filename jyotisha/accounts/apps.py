from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class AccountsConfig(AppConfig):
    name = "jyotisha.accounts"
    verbose_name = pgettext_lazy("staff", "People")
