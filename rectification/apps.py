from django.apps import AppConfig
from django.db.models.signals import pre_delete
from django.utils.translation import gettext_lazy as _

FAILURES = {
    "invalid_case_id": _("This rectification could not be found."),
    "invalid_domain": _("The assistant filed an event under an area that we don't score, so it was not recorded."),
    "invalid_event_kind": _("The assistant gave an event a kind that we don't know, so it was not recorded."),
    "invalid_quote": _("The assistant misquoted you, so nothing was recorded. Please say it again or use the form."),
    "comparison_failed": _("The comparison did not finish."),
    "too_many_events": _("The list of events is full. Remove one to add another."),
    "insufficient_credits": _("There were not enough credits to record this. Top up, then send it again."),
}


class RectificationConfig(AppConfig):
    name = "rectification"
    verbose_name = _("Birth-time rectification")

    def ready(self) -> None:
        from consult import extensions, failures
        from jyotisha.accounts.signals import birth_changed
        from rectification import adoption, cards, charging, offers, parts
        from rectification.interview.actions import take_message
        from rectification.interview.unwritten import handler_for
        from rectification.models import RECTIFICATION, Case
        from rectification.recap import recap

        extensions.kinds[RECTIFICATION] = extensions.Kind(handler_for, "rectification:case")
        extensions.asides.append(extensions.Aside(take_message, parts.render_parts, recap, parts.under_way))
        extensions.cards.update(cards.RENDERERS)
        extensions.volatile_cards.update(["offer", "divider"])
        pre_delete.connect(charging.close_charge_on_deletion, sender=Case)
        extensions.consultation_tools.append(offers.offer_tool)
        extensions.thumbs_down_templates.append("rectification/request_button.html")
        extensions.thumbed_down.connect(offers.offer_after_thumbs_down)
        failures.explanations.update(FAILURES)
        birth_changed.connect(adoption.follow_birth_change)
