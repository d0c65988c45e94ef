"""The accounts of the load and fault runs, and what became of them. These work on the rehearsal's database."""

import json
import random
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Exists, F, OuterRef

from billing import ledger, pricing
from billing.models import Feature, Wallet
from consult.models import Conversation, Message, Turn
from jyotisha.accounts.models import User
from jyotisha.accounts.revisions import ReportedBirth, create_profile
from jyotisha.ops.audit import audit_ledger
from jyotisha.ops.stack import Stack
from rectification.cases import open_case
from rectification.models import LifeEvent, Offer, Scoring

CREDITS = 1000
FIRST_BIRTH = datetime(1965, 1, 1, tzinfo=UTC)
LAST_BIRTH = datetime(1980, 1, 1, tzinfo=UTC)
MARGIN = timedelta(minutes=60)


def inside(stack: Stack, function: Callable[..., Any], *arguments: int) -> Any:
    """Call a function of this module in a process that has the stack's settings."""
    code = f"import json, {__name__} as module; print(json.dumps(module.{function.__name__}(*{arguments})))"
    return json.loads(stack.run("jyotisha", "shell", "--no-imports", f"--command={code}"))


@transaction.atomic
def seed(consultations: int, cases: int) -> list[list[dict[str, Any]]]:
    """A signed-in account for each, with an invented birth of its own, so that no two share a cached chart."""
    chance = random.Random(0)
    conversations = [_consultation(number, chance) for number in range(consultations + cases)]
    groups = conversations[:consultations], [_case_from(source) for source in conversations[consultations:]]
    return [[{"conversation": each.pk, "session": _sign_in(each.owner)} for each in group] for group in groups]


def _consultation(number: int, chance: random.Random) -> Conversation:
    user = User.objects.create_user(f"person{number}@example.com", None)
    ledger.adjust(user, CREDITS, "for a benchmark")
    born = (FIRST_BIRTH + chance.random() * (LAST_BIRTH - FIRST_BIRTH)).replace(second=0, microsecond=0)
    place = chance.uniform(22, 42), chance.uniform(102, 120), {"en": "Invented"}, "Asia/Shanghai"
    birth = ReportedBirth(born, born - MARGIN, born + MARGIN, "remembered", *place)
    profile = create_profile(user, f"Person {number}", birth, is_self=True)
    conversation = Conversation.objects.create(owner=user, profile=profile, title="你好")
    conversation.messages.create(role=Message.Role.USER, text="你好")
    conversation.messages.create(role=Message.Role.ASSISTANT, author=Message.Author.MODEL, text="你好，想聊些什么？")
    return conversation


def _case_from(source: Conversation) -> Conversation:
    offer = source.offers.create(message=source.messages.latest("pk"), reason=Offer.Reason.REQUESTED, by_button=True)
    return open_case(offer, pricing.price_of(Feature.RECTIFICATION)).conversation


def _sign_in(user: User) -> str | None:
    session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session.create()
    return session.session_key


def records() -> dict[str, Any]:
    # A message that is read again, after its turn died, has a second turn.
    repeats = Turn.objects.filter(question=OuterRef("question"), pk__lt=OuterRef("pk"))
    turns = Turn.objects.exclude(Exists(repeats), status=Turn.Status.DONE).values(
        "conversation",
        "status",
        "failure",
        "kind",
        text=F("question__text"),
        reply_status=F("reply__status"),
        outcome=F("reservation__closure__outcome"),
    )
    return {
        "turns": list(turns),
        "events": list(LifeEvent.objects.values_list("case__conversation", "words")),
        "unfinished_scorings": Scoring.objects.exclude(status=Scoring.Status.DONE).count(),
        "spent": sum(CREDITS - wallet.balance for wallet in Wallet.objects.all()),
        "turn_price": pricing.price_of(Feature.CONSULTATION),
        "case_price": pricing.price_of(Feature.RECTIFICATION),
        "audit": audit_ledger(),
    }
