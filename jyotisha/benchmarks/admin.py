"""How long the admin's lists take with many rows, on a throw-away database."""

import time
from argparse import ArgumentParser
from contextlib import ExitStack
from datetime import timedelta
from statistics import median
from typing import Any

from django.db import connection
from django.test import Client
from django.utils import timezone

from billing.models import Closure, Entry, Feature, Outcome, Reservation, Wallet
from consult.models import Conversation, Incident, Receipt, Turn
from jyotisha.accounts.models import User
from jyotisha.accounts.revisions import ReportedBirth, create_profile
from jyotisha.benchmarks._scratch import run_on_scratch_data
from jyotisha.ops.services import Postgres
from rectification.models import Case

LISTS = [
    "accounts/user/",
    "accounts/user/?q=person7@",
    "billing/wallet/",
    "billing/entry/",
    "billing/entry/?q=person7@example.com",
    "billing/reservation/?outcome=open",
    "consult/turn/",
    "consult/turn/?p={last_page}",
    "consult/turn/?status__exact=failed",
    "consult/turn/?q=person7@example.com",
    "consult/receipt/",
    "consult/incident/?status__exact=new",
    "rectification/case/",
    "ops/tokenuse/",
    "ops/overview/",
]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--rows", type=int, default=100_000, help="in each table")
    parser.add_argument("--postgresql", action="store_true", help="start a PostgreSQL server rather than use SQLite")


def run(options: dict[str, Any]) -> None:
    with ExitStack() as stack:
        database_url = stack.enter_context(Postgres()).url if options["postgresql"] else ""
        run_on_scratch_data(measure, options["rows"], database_url=database_url)


def measure(rows: int) -> None:
    _fill(rows)
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.create_superuser("staff@example.com"))
    print(f"{connection.display_name}, {rows:,} rows in each table, the median of five requests")
    for pattern in LISTS:
        address = "/admin/" + pattern.format(last_page=max(rows // 50, 1))
        print(f"{median(_time(client, address) for _ in range(5)) * 1000:6.0f} ms  {address}")


def _time(client: Client, address: str) -> float:
    started = time.perf_counter()
    if (status := client.get(address).status_code) != 200:
        raise RuntimeError(f"{address} answered {status}.")
    return time.perf_counter() - started


def _fill(rows: int) -> None:
    """Everything happened today, which is the worst case for the overview."""
    now, ids = timezone.now().replace(second=0, microsecond=0), range(1, rows + 1)
    users = User.objects.bulk_create((User(email=f"person{n}@example.com") for n in ids), batch_size=5000)
    birth = ReportedBirth(now, now, now + timedelta(minutes=1), "record", 0, 0, {"en": "Nowhere"}, "UTC")
    profile = create_profile(users[0], "Lin", birth, is_self=True)
    tables: list[Any] = [
        lambda n: Wallet(pk=n, user_id=n),
        lambda n: Reservation(pk=n, wallet_id=n, feature=Feature.CONSULTATION, amount=1, reference=f"turn:{n}"),
        lambda n: Closure(reservation_id=n, outcome=Outcome.SETTLED),
        lambda n: Entry(wallet_id=n, kind=Entry.Kind.CHARGE, amount=-1, balance_after=0, reservation_id=n),
        lambda n: Conversation(pk=n, owner_id=n, profile=profile),
        lambda n: Turn(
            pk=n,
            owner_id=n,
            conversation_id=n,
            reservation_id=n,
            status=Turn.Status.DONE if n % 20 else Turn.Status.FAILED,
            lease_expires_at=now,
            model_calls=1,
        ),
        lambda n: Receipt(turn_id=n, tool="read_case", status=Receipt.Status.COMPLETED, milliseconds=5),
        lambda n: Incident(turn_id=n, source=Incident.Source.FAILURE),
        lambda n: Case(conversation_id=n, profile=profile, status=Case.Status.UNCHANGED, price=10),
    ]
    for row in tables:
        type(row(1)).objects.bulk_create(map(row, ids), batch_size=5000)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
