"""What a page says about a failure, by its code."""

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

explanations: dict[str, StrOrPromise] = {
    "model_error": _("The writing service had a fault."),
    "model_unavailable": _("The AI model could not be reached, so the built-in guide wrote this answer from rules."),
    "model_stalled": _("The writing service stopped responding."),
    "model_refused": _("The writing service declined to answer this."),
    "model_cut_short": _("The reply was cut short."),
    "empty_reply": _("Nothing in the reply could be confirmed against your chart."),
    "tool_loop": _("The assistant could not complete one of its steps."),
    "tool_call_rejected": _("The assistant made a request that could not be read."),
    "deadline": _("The reply took too long."),
    "interrupted": _("The server was interrupted while it was replying."),
}


def explain(code: str) -> str:
    return str(explanations.get(code) or _("Something went wrong on our side."))
