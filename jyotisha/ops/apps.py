from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class OpsConfig(AppConfig):
    name = "jyotisha.ops"
    verbose_name = pgettext_lazy("staff", "Operations")
