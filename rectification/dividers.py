"""The way back into the source conversation."""

from django.db import transaction
from django.utils.translation import gettext as _

from consult import actions, live
from consult.models import Message
from jyotisha.problems import Problem
from rectification.models import Case, Divider


def label(case: Case, outcome: str) -> str:
    adoption = case.adoption
    if outcome == Divider.Outcome.ADOPTED and adoption:
        return _("Birth time changed to %(time)s (rectification)") % {"time": adoption.clock(adoption.instant)}
    if outcome == Divider.Outcome.UNDONE and adoption and (before := adoption.previous):
        if before.time_unknown:
            return _("Rectification undone: the birth time is unknown again")
        return _("Rectification undone: the birth time is %(time)s again") % {"time": before.clock(before.instant)}
    return _("Birth time not changed")


def mark_return(case: Case) -> None:
    """Append a divider for where the case stands, unless its last one already says so."""
    if not case.source:
        return
    outcome = Divider.Outcome.UNCHANGED
    if case.adoption:
        outcome = Divider.Outcome.ADOPTED if case.standing_adoption else Divider.Outcome.UNDONE
    last = case.dividers.last()
    if not last or last.outcome != outcome:
        message = live.append(case.source, role=Message.Role.DIVIDER, card="divider", text=label(case, outcome))
        case.dividers.create(message=message, outcome=outcome)


def offers_recheck(divider: Divider) -> bool:
    return divider.outcome == Divider.Outcome.ADOPTED and bool(divider.case.standing_adoption)


@transaction.atomic
def recheck(divider: Divider, shown_price: int | None) -> None:
    """Ask the stored question again, as an ordinary paid turn."""
    case, conversation = divider.case, divider.message.conversation
    if not (offers_recheck(divider) and case.adoption and case.question_to_recheck):
        raise Problem("nothing_to_recheck", _("That birth time is no longer in use."))
    hints = actions.Hints(**case.recheck_hints, compare_with=case.adoption.previous_id)
    actions.ask(conversation, f"recheck-{divider.pk}", case.question_to_recheck.text, hints, shown_price)
    Divider.objects.filter(pk=divider.pk).update(rechecked=True)
    live.touch(conversation, divider.message)
