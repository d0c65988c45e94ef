"""The load run. Questions arrive on a schedule, whether or not earlier ones were answered."""

import asyncio
import os
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from time import monotonic, process_time

import numpy as np

from jyotisha.benchmarks import _accounts, _script
from jyotisha.benchmarks._page import Page
from jyotisha.ops.loopback_model import LoopbackModel
from jyotisha.ops.stack import Rehearsal, rehearsal

REPLY_SECONDS = 10
TURN_SECONDS = 300
EVENTS_A_CASE = 6
SECONDS_BETWEEN_EVENTS = 4
OPENING_AT_ONCE = 20
WARM_UPS = 10


@dataclass(frozen=True)
class Plan:
    replies: int
    idle: int
    seconds: float
    cases: int
    by_guide: bool = False

    @property
    def questions(self) -> int:
        return round(self.replies / REPLY_SECONDS * self.seconds)


@dataclass(frozen=True)
class Timing:
    sent: float
    first_text: float
    ended: float


def measure(plan: Plan) -> None:
    keyless = {"JYOTISHA_LLM_API_KEY": ""} if plan.by_guide else {}
    with (
        LoopbackModel(lambda request: _script.respond(request, REPLY_SECONDS)) as model,
        rehearsal(model.url, **keyless) as site,
    ):
        accounts = _accounts.inside(site.stack, _accounts.seed, WARM_UPS + plan.questions + plan.idle, plan.cases)
        errors: Counter[str] = Counter()
        consultations, cases = ([Page(site.stack.ports, errors, **each) for each in group] for group in accounts)
        asyncio.run(_drive(plan, site, consultations, cases))
        records = _accounts.inside(site.stack, _accounts.records)
        errors.update(f"turn {turn['failure']}" for turn in records["turns"] if turn["failure"])
        errors.update(records["audit"])
        print(f"Errors: {dict(errors) or 'none'}")


async def _drive(plan: Plan, site: Rehearsal, consultations: list[Page], cases: list[Page]) -> None:
    chance, pages = random.Random(0), [*consultations, *cases]
    print(f"The embedding model is {'in use' if await _embeds(pages[0]) else 'missing, so its cost is left out'}.")
    started = monotonic()
    for first in range(0, len(pages), OPENING_AT_ONCE):
        async with asyncio.timeout(TURN_SECONDS):
            await asyncio.gather(*(page.open() for page in pages[first : first + OPENING_AT_ONCE]))
    print(f"Opened {len(pages)} sockets in {monotonic() - started:.1f} s. {plan.idle} of them stay idle.")
    await asyncio.gather(*(_ask(page, 0) for page in consultations[:WARM_UPS]))

    writer = "the guide" if plan.by_guide else f"a model in {REPLY_SECONDS} s"
    asking = consultations[WARM_UPS : WARM_UPS + plan.questions]
    print(f"{len(asking)} questions at random moments of {plan.seconds:g} s, answered by {writer}:")
    with _processor_time(site, len(asking)):
        asked = await asyncio.gather(*(_ask(page, chance.uniform(0, plan.seconds)) for page in asking))
        _report_replies(asked, 0 if plan.by_guide else REPLY_SECONDS)
    print(f"  unshared memory of the web processes: {', '.join(_megabytes(site, name) for name in site.stack.web)}")

    if not cases:
        return
    print(f"{len(cases)} rectifications, each told {EVENTS_A_CASE} events, one every {SECONDS_BETWEEN_EVENTS} s or so:")
    with _processor_time(site, len(cases) * EVENTS_A_CASE):
        interviews = await asyncio.gather(*(_interview(page, chance) for page in cases))
        turns = [turn for interview in interviews for turn in interview if turn]
        print(f"  whole turn: {_spread([turn.ended - turn.sent for turn in turns])}")


async def _embeds(page: Page) -> bool:
    """Waits until every web process has loaded the model that chooses a question's topic, or has given up."""
    notices: dict[int, str] = {}
    async with asyncio.timeout(TURN_SECONDS):
        while len(notices) < len(page.ports):
            answer = await page.request("GET", "/guide/")
            if "<progress" not in answer.body:
                notices[answer.port] = answer.body.strip()
            await asyncio.sleep(0.2)
    return not any(notices.values())


async def _ask(page: Page, delay: float) -> Timing | None:
    # Each text differs, so that no cache answers for the embedding model.
    text = f"{_script.QUESTIONS[page.conversation % len(_script.QUESTIONS)]}（{page.conversation}）"
    return await _turn(page, f"/conversations/{page.conversation}/send/", text, delay)


async def _interview(page: Page, chance: random.Random) -> list[Timing | None]:
    path = f"/cases/{page.conversation}/tell/"
    return [
        await _turn(page, path, event.words, chance.uniform(0, 2 * SECONDS_BETWEEN_EVENTS))
        for event in _script.EVENTS[:EVENTS_A_CASE]
    ]


async def _turn(page: Page, path: str, text: str, delay: float) -> Timing | None:
    """Timed from when it was due, so that a client which falls behind hides nothing. None if it was turned away."""
    due, before = monotonic() + delay, page.last
    await asyncio.sleep(delay)
    async with asyncio.timeout(TURN_SECONDS):
        answer = await page.post(path, key=str(before), text=text)
        if answer.status == 409:
            return None
        if answer.status != 204:
            raise RuntimeError(f"A message was answered with status {answer.status}.")
        await page.until(lambda: (reply := page.reply_after(before)) and (reply.length or not reply.is_pending))
        first_text = monotonic()
        await page.until(lambda: (reply := page.reply_after(before)) and not reply.is_pending)
    return Timing(due, first_text, monotonic())


def _report_replies(asked: Sequence[Timing | None], reply_seconds: float) -> None:
    turns = [turn for turn in asked if turn]
    print(f"  turned away: {len(asked) - len(turns)}")
    steps = sorted([*((turn.first_text, 1) for turn in turns), *((turn.ended, -1) for turn in turns)])
    print(f"  most streaming at once: {max(accumulate(step for _, step in steps))}")
    model_seconds = _script.first_sentence_after(reply_seconds)
    print(f"  added to the first sentence: {_spread([turn.first_text - turn.sent - model_seconds for turn in turns])}")
    print(f"  added to the whole reply: {_spread([turn.ended - turn.sent - reply_seconds for turn in turns])}")


def _spread(seconds: Sequence[float]) -> str:
    median, p95, longest = 1000 * np.percentile(seconds, [50, 95, 100])
    return f"median {median:.0f} ms, p95 {p95:.0f} ms, longest {longest:.0f} ms"


def _megabytes(site: Rehearsal, name: str) -> str:
    """Only Linux tells."""
    rollup = Path(f"/proc/{site.stack.processes[name].pid}/smaps_rollup")
    lines = rollup.read_text().splitlines() if rollup.exists() else []
    return f"{sum(int(line.split()[1]) for line in lines if line.startswith('Private_')) / 1024:.0f} MB"


@contextmanager
def _processor_time(site: Rehearsal, turns: int) -> Iterator[None]:
    before = _seconds_used(site)
    yield
    shares = (f"{name} {1000 * (used - before[name]) / turns:.0f}" for name, used in _seconds_used(site).items())
    print(f"  processor ms a turn: {', '.join(shares)}; load average {os.getloadavg()[0]:.1f}")


def _seconds_used(site: Rehearsal) -> dict[str, float]:
    """By each process and its children. Only Linux tells."""
    ticks: Counter[int] = Counter()
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = path.read_text().rpartition(")")[2].split()
            used = sum(map(int, fields[11:15]))
            ticks.update({int(path.parent.name): used, int(fields[1]): used})
    processes = {**site.stack.processes, "PostgreSQL": site.database.process, "Redis": site.redis.process}
    seconds = {name: ticks[process.pid] / os.sysconf("SC_CLK_TCK") for name, process in processes.items()}
    return seconds | {"clients and model": process_time()}
