"""Invented births, as the judgement takes them."""

from datetime import UTC, date, datetime, timedelta
from functools import cache
from random import Random
from zoneinfo import ZoneInfo

from jyotisha.judgement.natal import Natal

TODAY = date(2026, 12, 25)


@cache
def natals(count, margins=(0,), seed=1):
    """In Chengdu, from 1970 to 2004. A margin of 720 minutes is an unknown time."""
    random = Random(seed)
    instants = (
        datetime(1970, 1, 1, tzinfo=UTC) + timedelta(minutes=random.randrange(35 * 525600)) for _ in range(count)
    )
    return [
        Natal.around(instant, margins[index % len(margins)], 30.67, 104.07, ZoneInfo("Asia/Shanghai"))
        for index, instant in enumerate(instants)
    ]
