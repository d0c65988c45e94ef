from django.apps import AppConfig
from django.db.models.signals import pre_delete
from django.utils.translation import pgettext_lazy


class ConsultConfig(AppConfig):
    name = "consult"
    verbose_name = pgettext_lazy("staff", "Conversations")

    def ready(self) -> None:
        from consult import actions, extensions, live
        from consult.models import CONSULTATION
        from jyotisha.accounts.signals import birth_changed, life_changed

        extensions.kinds[CONSULTATION] = extensions.Kind()
        pre_delete.connect(actions.stop_on_deletion, sender="consult.Conversation")
        birth_changed.connect(live.touch_everything_about)
        life_changed.connect(live.touch_everything_about)
