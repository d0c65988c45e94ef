"""Sends ten times each limit to one web process of a throw-away production stack."""

import json
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import httpx2
from django.conf import settings
from django.utils import timezone
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.typing import Origin

from consult.models import Conversation, Turn
from consult.turns.opening import MAX_MESSAGE_LENGTH
from consult.turns.standing import MAX_TURNS_A_MINUTE
from jyotisha.accounts.models import MAX_PROFILES
from jyotisha.accounts.revisions import ReportedBirth, create_profile
from jyotisha.benchmarks._accounts import seed
from jyotisha.ops.loopback_model import LoopbackModel
from jyotisha.ops.stack import rehearsal
from rectification.interview.actions import MAX_TURNS
from rectification.scoring import MAX_EVENTS

Account = dict[str, Any]
BODY = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
_CSRF_TOKEN = "a" * 32
_BIRTH = {"name": "Mei", "calendar": "gregorian", "date": "1995-05-03", "time_kind": "unknown", "by_hand": "on"}
_PLACE = {"place_query": "Invented", "latitude": "30", "longitude": "104", "zone": "Asia/Shanghai"}


def fill_accounts() -> None:
    """Runs with the stack's settings. Prints five accounts, each standing at a limit."""
    consultations, cases = seed(3, 2)
    accounts = [*consultations, *cases]
    hasty, waiting, crowded, eventful, talkative = (Conversation.objects.get(pk=a["conversation"]) for a in accounts)
    _add_turns(hasty, MAX_TURNS_A_MINUTE, Turn.Status.FAILED)
    _add_turns(waiting, 1, Turn.Status.RUNNING)
    _add_turns(talkative, MAX_TURNS, Turn.Status.FAILED)
    talkative.turns.update(question=talkative.messages.last(), created_at=timezone.now() - timedelta(hours=1))
    for number in range(MAX_EVENTS):
        eventful.cases.get().events.create(words=f"Event {number}")
    for number in range(1, MAX_PROFILES):
        create_profile(crowded.owner, f"Relative {number}", ReportedBirth.of(crowded.profile.current), is_self=False)
    print(json.dumps(accounts))


def _add_turns(conversation: Conversation, count: int, status: str) -> None:
    lease = timezone.now() + timedelta(hours=1)
    for number in range(count):
        conversation.turns.create(owner=conversation.owner, key=str(number), status=status, lease_expires_at=lease)


class Sender:
    def __init__(self, client: httpx2.Client, account: Account) -> None:
        self._client = client
        self._conversation = account["conversation"]
        self._headers = {
            "Cookie": f"sessionid={account['session']}; csrftoken={_CSRF_TOKEN}",
            "X-CSRFToken": _CSRF_TOKEN,
            "X-Forwarded-Proto": "https",
            "Referer": f"https://{client.base_url.netloc.decode()}/",
        }

    def post(self, path: str, **fields: str) -> httpx2.Response:
        return self._client.post(path.format(self._conversation), data={"key": "k", **fields}, headers=self._headers)

    def outcome(self, path: str, **fields: str) -> str:
        response = self.post(path, **fields)
        code = re.search(r'data-problem="(\w+)"', response.text)
        return code[1] if code else f"HTTP {response.status_code}"

    def endless_body(self) -> str:
        chunks = (bytes(BODY) for _ in range(2**30 // BODY))
        with suppress(httpx2.TransportError):
            return f"HTTP {self._client.post('/credits/', content=chunks, headers=self._headers).status_code}"
        return "cut off"

    def large_frame(self) -> str:
        address = f"ws://{self._client.base_url.netloc.decode()}/conversations/{self._conversation}/socket/"
        with connect(
            address, origin=Origin("https://127.0.0.1"), additional_headers=self._headers, proxy=None
        ) as socket:
            try:
                socket.send("x" * 10 * BODY)
                while True:
                    socket.recv(10)
            except ConnectionClosed:
                return "closed"


def print_refusals(most: int) -> None:
    with LoopbackModel() as model, rehearsal(model.url) as rehearsed:
        stack = rehearsed.stack
        code = f"from {__name__} import fill_accounts; fill_accounts()"
        accounts = json.loads(stack.run("jyotisha", "shell", "--no-imports", f"--command={code}"))
        process = Path(f"/proc/{stack.processes['web-1'].pid}")
        with httpx2.Client(base_url=f"http://127.0.0.1:{stack.web['web-1']}", trust_env=False, timeout=60) as client:
            for label, count, attempt in _attempts(*(Sender(client, account) for account in accounts)):
                print(f"{label}: {_measure(process, min(count, most), attempt)}", flush=True)


def _attempts(
    hasty: Sender, waiting: Sender, crowded: Sender, eventful: Sender, talkative: Sender
) -> list[tuple[str, int, Callable[[], str]]]:
    """With how many of each take it from the limit to ten times the limit."""
    send, event = "/conversations/{}/send/", {"what": "career.promoted", "when": "2015"}
    birth = _BIRTH | _PLACE
    birth |= {
        "step": "save",
        "seen": re.findall(r'"seen" value="(\w+)"', crowded.post("/profiles/new/", **birth).text)[0],
    }
    return [
        ("200 turns a minute", 9 * MAX_TURNS_A_MINUTE, partial(hasty.outcome, send, text="Hello")),
        ("10 turns at once", 9, partial(waiting.outcome, send, text="Hello")),
        ("600 events", 9 * MAX_EVENTS, partial(eventful.outcome, "/cases/{}/events/", **event)),
        ("1,000 turns a case", 9 * MAX_TURNS, partial(talkative.outcome, "/cases/{}/tell/", text="Hello")),
        ("500 profiles", 9 * MAX_PROFILES, partial(crowded.outcome, "/profiles/new/", **birth)),
        ("40,000 characters", 20, partial(crowded.outcome, send, text="x" * 10 * MAX_MESSAGE_LENGTH)),
        ("640 KB request", 20, partial(crowded.outcome, send, text="x" * 10 * BODY)),
        ("1 GB request", 5, crowded.endless_body),
        ("640 KB frame", 20, crowded.large_frame),
    ]


def _measure(process: Path, count: int, attempt: Callable[[], str]) -> str:
    (process / "clear_refs").write_text("5")  # makes Linux forget the peak so far
    before = _peak_megabytes(process)
    outcomes: Counter[str] = Counter()
    milliseconds = []
    for _ in range(count):
        start = perf_counter()
        outcomes[attempt()] += 1
        milliseconds.append((perf_counter() - start) * 1000)
    growth = _peak_megabytes(process) - before
    times = f"median {median(milliseconds):.0f} ms, slowest {max(milliseconds):.0f} ms"
    return f"{dict(outcomes)}, {times}, peak {growth:+.1f} MB"


def _peak_megabytes(process: Path) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text())[0]) / 1024
