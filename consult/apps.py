from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class ConsultConfig(AppConfig):
    name = "consult"
    verbose_name = pgettext_lazy("staff", "Conversations")

    def ready(self) -> None:
        from consult import extensions, live
        from consult.consultation import Consultation
        from consult.models import CONSULTATION
        from jyotisha.accounts.signals import birth_changed, life_changed

        extensions.kinds[CONSULTATION] = extensions.Kind(Consultation)
        birth_changed.connect(live.touch_everything_about)
        life_changed.connect(live.touch_everything_about)
