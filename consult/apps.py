from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class ConsultConfig(AppConfig):
    name = "consult"
    verbose_name = pgettext_lazy("staff", "Conversations")

    def ready(self) -> None:
        from consult import extensions, live
        from consult.consultation import Consultation
        from consult.models import CONSULTATION
        from consult.views.chat import render_fragments
        from jyotisha.accounts.signals import birth_changed

        extensions.kinds[CONSULTATION] = extensions.Kind(Consultation, "consult:conversation", render_fragments)
        birth_changed.connect(live.touch_everything_about)
