"""What a typical evidence turn sends to a model, from the requests that a loopback server records."""

import json
import time
from datetime import UTC, datetime, timedelta
from typing import Any

from django.conf import settings

from billing import ledger, pricing
from billing.models import Feature
from consult.models import Conversation, Message, Turn
from jyotisha.accounts.models import User
from jyotisha.accounts.revisions import ReportedBirth, create_profile
from jyotisha.benchmarks._scratch import run_on_scratch_data
from jyotisha.benchmarks._script import QUESTIONS, READING
from jyotisha.ops.loopback_model import Call, LoopbackModel, Request, Say
from rectification.access import cases
from rectification.cases import open_case
from rectification.interview.actions import tell
from rectification.models import Case, Offer

BORN = datetime(1990, 5, 3, 5, 20, tzinfo=UTC)
MARGIN = timedelta(minutes=15)
EARLIER_TURNS = 50
EVENTS = [
    {"words": "2008年9月去武汉上了大学", "domain": "education", "kind": "enrolled"},
    {"words": "2012年7月搬到成都，第一次自己租房子住", "domain": "relocation", "kind": "moved"},
    {"words": "2016年10月和大学同学结了婚", "domain": "relationship", "kind": "married"},
]


def run(options: dict[str, Any]) -> None:
    run_on_scratch_data(report)


def report() -> None:
    with LoopbackModel() as model:
        settings.LLM_API_KEY, settings.LLM_BASE_URL = "loopback", model.url
        case = _open_case()
        requests = record_last_turn(case, model)
    brief = json.loads(requests[0]["system"][1]["text"].splitlines()[1])
    print(f"The third event, after {EARLIER_TURNS} readings, on 30 minutes with {len(brief['candidates'])} candidates")
    print(f"Model calls: {len(requests)}")
    for number, request in enumerate(requests, 1):
        cached = "marked" if "cache_control" in request["system"][0] else "NOT marked"
        print(
            f"Call {number}: {size(request):,} bytes, of which {fixed_size(request):,} fixed and {cached} for caching"
        )
    print(f"In all: {sum(map(size, requests)):,} bytes")


def record_last_turn(case: Case, model: LoopbackModel) -> list[Request]:
    """Tell the events one a turn, and return the requests of the last."""
    for event in EVENTS:
        model.requests.clear()
        model.queue(Say(Call("record_evidence", {"events": [event]})), Say("谢谢你告诉我，这件事我记下了。"))
        turn = tell(cases().get(pk=case.pk), event["kind"], event["words"])
        while turn.status in Turn.ACTIVE:
            time.sleep(0.05)
            turn.refresh_from_db()
        if turn.failure:
            raise RuntimeError(f"The turn failed with {turn.failure}.")
    return model.requests


def size(part: object) -> int:
    return len(json.dumps(part, ensure_ascii=False, separators=(",", ":")).encode())


def fixed_size(request: Request) -> int:
    return size(request["tools"]) + size(request["system"][0])


def _open_case() -> Case:
    user = User.objects.create_user("lin@example.com")
    price = pricing.price_of(Feature.RECTIFICATION)
    ledger.adjust(user, price, "for a benchmark")
    birth = ReportedBirth(BORN, BORN - MARGIN, BORN + MARGIN, "remembered", 30.67, 104.07, {"en": ""}, "Asia/Shanghai")
    source = Conversation.objects.create(owner=user, profile=create_profile(user, "Lin", birth, is_self=True))
    for _ in range(EARLIER_TURNS):
        source.messages.create(role=Message.Role.USER, text=QUESTIONS[0])
        source.messages.create(role=Message.Role.ASSISTANT, author=Message.Author.MODEL, text=READING)
    answer = source.messages.create(role=Message.Role.ASSISTANT, author=Message.Author.GUIDE)
    return open_case(source.offers.create(message=answer, reason=Offer.Reason.REQUESTED, by_button=True), price)
