from django.apps import AppConfig
from django.db.models.signals import pre_delete
from django.utils.translation import pgettext_lazy


class ReportsConfig(AppConfig):
    name = "consult.reports"
    verbose_name = pgettext_lazy("report", "Written reports")

    def ready(self) -> None:
        from consult.reports import astrology, pages, template
        from consult.reports.chain.charges import close_on_deletion
        from jyotisha.accounts.signals import birth_may_change

        template.register(*astrology.TEMPLATES)
        birth_may_change.connect(pages.at_stake)
        pre_delete.connect(close_on_deletion, sender="reports.Chain")
