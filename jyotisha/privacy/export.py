"""Everything that is stored about a user, as plain data for them to download."""

from dataclasses import asdict
from typing import Any

from django.db.models import Model
from django.utils import timezone

from billing import ledger, statement
from billing.payments.orders import export_purchases
from consult.labels import ai_label
from consult.models import Conversation, Message
from consult.reports.export import export_reports
from jyotisha.accounts.models import Profile, User
from jyotisha.site.models import CalendarFeed, FirstQuestion
from rectification.models import Case, Scoring

Record = dict[str, Any]

_BIRTH = (
    "id cause created_at undone_at instant window_start window_end support reported_instant reported_start "
    "reported_end time_kind latitude longitude place_labels zone fixed_offset typed "
    "range_start range_end previous_name corrected_offset ayanamsa node"
)
_MESSAGE = "id created_at role status author text basis revision superseded feedback__helpful feedback__reasons"
_TURN = "id created_at conversation reply status failure author input_tokens cached_tokens output_tokens"
_EVENT = "words date_words domain kind start end about_self"


def export_account(user: User) -> Record:
    cases = Case.objects.filter(profile__owner=user)
    return {
        "exported_at": timezone.now(),
        "account": _pick(user, "email date_joined last_login"),
        "consents": list(
            user.consents.order_by("pk").values("created_at", "edition__version", "provider", "allows_model")
        ),
        "calendar_feed": list(CalendarFeed.objects.filter(owner=user).values("created_at", "language")),
        "unsent_question": list(FirstQuestion.objects.filter(owner=user).values_list("text", flat=True)),
        "profiles": [_profile(profile) for profile in user.profiles.all()],
        "conversations": [_conversation(conversation) for conversation in user.conversations.order_by("pk")],
        "turns": list(user.turns.order_by("pk").values(*_TURN.split())),
        "rectifications": [_case(case) for case in cases.order_by("pk")],
        "reports": export_reports(user),
        "credits": {
            "balance": ledger.balance(user),
            "statement": [asdict(statement.Line.of(entry)) for entry in statement.entries_of(user).reverse()],
            "purchases": export_purchases(user),
        },
    }


def _pick(row: Model, names: str) -> Record:
    return {name: row.serializable_value(name) for name in names.split()}


def _profile(profile: Profile) -> Record:
    births = profile.revisions.order_by("pk").values(*_BIRTH.split())
    life = _pick(profile, "gender status occupation has_children city")
    return {**_pick(profile, "id name is_self created_at current"), "life": life, "birth_details": list(births)}


def _conversation(conversation: Conversation) -> Record:
    messages = list(conversation.messages.values(*_MESSAGE.split(), "asked", "answer"))
    for message in messages:
        message["label"] = ai_label(message["author"])
        # A reading that is still being written could yet be refunded unseen.
        if message["status"] == Message.Status.PENDING:
            message["answer"] = None
    return {**_pick(conversation, "id profile kind title pinned archived created_at"), "messages": messages}


def _case(case: Case) -> Record:
    return {
        **_pick(case, "id conversation status price margin declined_domains adoption created_at closed_at"),
        "result": case.scorings.filter(status=Scoring.Status.DONE).values_list("output", flat=True).last(),
        "events": list(case.events.values(*_EVENT.split())),
        "answers": list(case.choices.exclude(picked="").values("question", "picked", "is_check", "outcome")),
    }
