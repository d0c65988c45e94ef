"""The offer card: the only way from a conversation into a rectification."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from pydantic import Field

from billing import pricing
from billing.models import Feature
from consult import live
from consult.consultation import Consultation
from consult.models import Conversation, Feedback, Message
from consult.turns.handler import TurnHandler
from consult.views.responses import address_of
from jyotisha.accounts.models import User
from jyotisha.llm.tools import Arguments, Tool
from jyotisha.problems import Problem
from rectification.models import Case, Offer

WIDER_MARGINS = (30, 60, 120)
DOUBTS = {
    Feedback.Reason.PAST_MISMATCH: Offer.Reason.PAST_MISMATCH,
    Feedback.Reason.UNSURE_TIME: Offer.Reason.UNSURE_TIME,
}


def running_case(conversation: Conversation) -> Case | None:
    return Case.objects.filter(profile=conversation.profile_id, status__in=Case.IN_PROGRESS).first()


def require_eligible(conversation: Conversation) -> None:
    if not conversation.profile.is_self:
        raise Problem("not_own_profile", _("Only your own birth time can be rectified, as it rests on your memories."))
    if not pricing.is_enabled(Feature.RECTIFICATION):
        raise Problem("feature_off", _("Birth-time rectification is switched off for now."))
    if not User.objects.filter(pk=conversation.owner_id, is_active=True).exists():
        raise Problem("account_unusable", _("This account can't start a rectification."))
    if running_case(conversation):
        raise Problem("case_in_progress", _("You already have a rectification in progress."))


def _make_offer(message: Message, reason: str, *, by_button: bool) -> None:
    conversation = message.conversation
    conversation.lock()
    if Offer.objects.filter(message=message).exists():
        return
    require_eligible(conversation)
    if reason != Offer.Reason.REQUESTED and conversation.offers.exclude(reason=Offer.Reason.REQUESTED).exists():
        raise Problem("already_offered", _("If you would like your birth time rectified, just ask at any point."))
    Offer.objects.create(conversation=conversation, message=message, reason=reason, by_button=by_button)
    message.card = "offer"
    message.save(update_fields=["card"])
    live.touch(conversation, message)


def _links_for(problem: Problem, conversation: Conversation) -> list[str]:
    case = running_case(conversation) if problem.code == "case_in_progress" else None
    return ["[{}]({})".format(_("Continue the rectification"), address_of(case.conversation))] if case else []


class OfferArguments(Arguments):
    reason: str = Field(json_schema_extra={"enum": [*Offer.Reason.values]})


def offer_tool(handler: TurnHandler) -> Tool[OfferArguments]:
    assert isinstance(handler, Consultation)

    def offer(reason: str) -> dict[str, Any]:
        handler.reply.conversation = handler.conversation
        try:
            _make_offer(handler.reply, reason, by_button=False)
        except Problem as refusal:
            handler.closing_notes = _links_for(refusal, handler.conversation)
            return {"offered": False, "reason": refusal.code, "explanation": refusal.message}
        return {"offered": True}

    async def run(given: OfferArguments) -> dict[str, Any]:
        if given.reason not in Offer.Reason.values:
            raise Problem("tool_call_rejected", f"The reason must be one of {', '.join(Offer.Reason.values)}.")
        await handler.declare_no_reading()
        return await handler.write(lambda: offer(given.reason))

    description = "Shows a card that offers a birth-time rectification. It starts nothing and charges nothing."
    return Tool("offer_rectification", description, OfferArguments, run)


@transaction.atomic
def offer_by_button(answer: Message, reason: str) -> None:
    """Put the card under an answer, or else say in the conversation why there is none."""
    conversation = answer.conversation
    try:
        _make_offer(answer, reason, by_button=True)
    except Problem as refusal:
        text = "\n\n".join([refusal.message, *_links_for(refusal, conversation)])
        just_said = conversation.messages.values_list("text", flat=True).last() == text
        if refusal.code != "already_offered" and not just_said:
            live.append(conversation, role=Message.Role.ASSISTANT, author=Message.Author.GUIDE, text=text)


def offer_after_thumbs_down(message: Message, reasons: list[str], **signal: Any) -> None:
    if doubt := next((doubt for reason, doubt in DOUBTS.items() if reason in reasons), None):
        offer_by_button(message, doubt)
