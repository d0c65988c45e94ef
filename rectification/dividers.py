"""The line that says what a case came to, and its button that asks the earlier question again."""

from django.db import transaction
from django.utils.translation import gettext as _

from consult import actions, live
from consult.exchanges import MESSAGES_READ, delivered, question_of
from consult.models import CONSULTATION, Message, Turn
from consult.questions.question import Form
from jyotisha.accounts.models import BirthRevision
from jyotisha.problems import Problem
from rectification.interview.wording import name_time
from rectification.models import Case, Divider, Offer

ABOUT_THE_CHART = {Form.WHEN, Form.WHETHER, Form.CHOICE, Form.OUTLOOK, Form.NATURE, Form.ADVICE, Form.MATCH, Form.FACT}
OLD_DOUBTS = {"disagrees_with_reading", "past_event_mismatch", "unsure_birth_time", "wants_rectification"}


def label(outcome: str, adoption: BirthRevision | None) -> str:
    if outcome == Divider.Outcome.ADOPTED and adoption:
        return _("Birth time changed to %(time)s (rectification)") % {"time": name_time(adoption, adoption.instant)}
    if outcome == Divider.Outcome.UNDONE and adoption and (before := adoption.previous):
        if before.time_unknown:
            return _("Rectification undone: the birth time is unknown again")
        return _("Rectification undone: the birth time is %(time)s again") % {"time": name_time(before, before.instant)}
    return _("Birth time not changed")


def mark_outcome(case: Case) -> None:
    """Append a divider for where the case stands, unless its last one already says so."""
    if not case.source:
        return
    outcome = Divider.Outcome.UNCHANGED
    if case.adoption:
        outcome = Divider.Outcome.ADOPTED if case.standing_adoption else Divider.Outcome.UNDONE
    last = case.dividers.last()
    if not last or last.outcome != outcome:
        text = label(outcome, case.adoption)
        message = live.append(case.source, role=Message.Role.DIVIDER, card="divider", text=text)
        case.dividers.create(message=message, outcome=outcome, adoption=case.adoption)


def choose_question(case: Case, offer: Offer) -> None:
    """The last question that got a reading, else the message that prompted the offer, and never a doubt."""
    turns = offer.conversation.turns.filter(kind=CONSULTATION, reply__in=delivered(offer.conversation.messages.all()))
    turns = turns.select_related("reply").defer("reply__basis").order_by("-pk")
    prompting = turns.filter(reply=offer.message).first()
    from_the_chart = turns.filter(reply__revision__isnull=False)[:MESSAGES_READ]
    readings = [turn for turn in from_the_chart if turn.reply and turn.reply.is_reading]
    asked = next((turn for turn in [*readings, prompting] if turn and _is_worth_asking_again(turn)), None)
    case.prompted_by_id = prompting.question_id if prompting else None
    if asked and asked.reply:
        case.question_to_recheck_id = asked.question_id
        case.recheck_hints = {"topic": asked.reply.topic, "partner": asked.request.get("partner")}


def _is_worth_asking_again(turn: Turn) -> bool:
    # A reply from before questions were stored shows a doubt only by its turn's intent, or by making an offer.
    made_offer = Offer.objects.filter(message=turn.reply_id, by_button=False).exists()
    question = question_of(turn.reply) if turn.reply else None
    return bool(question and question.form in ABOUT_THE_CHART and turn.intent not in OLD_DOUBTS and not made_offer)


def question_to_ask(case: Case) -> str:
    return case.question_to_recheck.text if case.question_to_recheck else _("What does my chart say about me overall?")


def offers_recheck(divider: Divider) -> bool:
    return divider.outcome == Divider.Outcome.ADOPTED and divider.adoption_id == divider.case.profile.current_id


def recheck(divider: Divider, shown_price: int | None) -> None:
    """Ask the stored question again, as an ordinary paid turn."""
    case, conversation = divider.case, divider.message.conversation
    if not (offers_recheck(divider) and divider.adoption):
        raise Problem("nothing_to_recheck", _("That birth time is no longer in use."))
    known = case.recheck_hints if case.question_to_recheck else {"topic": "general"}
    hints = actions.Hints(**known, compare_with=divider.adoption.previous_id)
    actions.ask(conversation, f"recheck-{divider.pk}", question_to_ask(case), hints, shown_price)
    with transaction.atomic():
        conversation.lock()
        conversation.cases.filter(status__in=Case.IN_PROGRESS).update(paused=True)
        Divider.objects.filter(pk=divider.pk).update(rechecked=True)
        live.touch(conversation, divider.message)
