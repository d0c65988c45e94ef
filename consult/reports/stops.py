"""Why a chain ended without an adoptable candidate."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from jyotisha.problems import Problem


class Stop(TextChoices):
    CANCELLED = "cancelled", _("You stopped this work.")
    INPUTS_CHANGED = "inputs_changed", _("The birth details or your choices changed after this work began.")
    INTERRUPTED = "interrupted", _("The work was interrupted on our side.")
    INTERNAL_ERROR = "internal_error", _("Something went wrong on our side while we prepared this text.")
    MODEL_ERROR = "model_error", _("The model could not be reached, or gave an error.")
    MODEL_STALLED = "model_stalled", _("The model took too long.")
    MODEL_CUT_SHORT = "model_cut_short", _("The model's answer broke off before the end.")
    MODEL_REFUSED = "model_refused", _("The model declined this request.")
    INVALID_TEXT = "invalid_text", _("The writer returned no usable text.")
    INVALID_REVIEW = "invalid_review", _("The review did not meet our requirements, so it does not count.")
    REVIEWER_DRIFT = "reviewer_drift", _("The reviewer's settings have changed or are wrong, so no review was run.")
    NO_CHANGE = "no_change", _("The edit left the text as it was.")
    NEEDS_REPAIR = "needs_repair", _("The review found issues that can be repaired.")
    BLOCKED = "blocked", _("The review found issues that a repair cannot put right.")
    REPAIR_REJECTED = "repair_rejected", _("The repaired text did not pass its review. A text is repaired only once.")
    UNVERIFIED = "unverified", _("The stored text no longer matches its records, so it cannot be used.")

    def problem(self) -> Problem:
        return Problem(self.value, str(self.label))


BY_THE_USER = {Stop.CANCELLED, Stop.INPUTS_CHANGED}
# Running the same step again would end the same way.
FINAL = {Stop.NO_CHANGE, Stop.NEEDS_REPAIR, Stop.BLOCKED, Stop.REPAIR_REJECTED, Stop.UNVERIFIED}
