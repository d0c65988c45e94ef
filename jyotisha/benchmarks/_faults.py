"""The fault run. Users keep talking, and press send again whenever a message does not get through."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from time import monotonic

from jyotisha.benchmarks import _accounts, _script
from jyotisha.benchmarks._page import Page
from jyotisha.benchmarks._verdict import Outcome
from jyotisha.ops.loopback_model import LoopbackModel, Request, Say
from jyotisha.ops.services import Service
from jyotisha.ops.stack import Rehearsal, rehearsal

REPLY_SECONDS = 2
STALL_SECONDS = 4
LEASE_SECONDS = 9
DOWN_SECONDS = 3
IDLE_SECONDS = 60
PATIENCE_SECONDS = 120
# Keeps each user under the limit of turns a minute.
PAUSE_SECONDS = 3
MODEL_FAULT_EVERY = 7
MODEL_FAULTS = (
    Say(status=500),
    Say("这句话写完了。这一句", ending="error"),
    Say("这句话写完了。这一句", STALL_SECONDS + 1.0),
    Say("这句话写完了。这一句", ending="hang_up"),
)


@dataclass(frozen=True)
class Plan:
    turns: int
    users: int
    rounds: int
    seed: int


def survive(plan: Plan) -> Outcome:
    calls = count(1)

    def respond(request: Request) -> Say:
        faults, healthy = divmod(next(calls), MODEL_FAULT_EVERY)
        return _script.respond(request, REPLY_SECONDS) if healthy else MODEL_FAULTS[faults % len(MODEL_FAULTS)]

    timing = {"JYOTISHA_LLM_STALL_SECONDS": str(STALL_SECONDS), "JYOTISHA_TURN_LEASE_SECONDS": str(LEASE_SECONDS)}
    with LoopbackModel(respond) as model, rehearsal(model.url, **timing) as site:
        run = _Run(plan, site)
        asyncio.run(run.drive())
        deadline = monotonic() + PATIENCE_SECONDS
        while not run.outcome.records or (run.outcome.records["unfinished_scorings"] and monotonic() < deadline):
            run.outcome.records = _accounts.inside(site.stack, _accounts.records)
        return run.outcome


class _Run:
    def __init__(self, plan: Plan, site: Rehearsal) -> None:
        self.outcome = Outcome()
        self._plan, self._site = plan, site
        self._chance = random.Random(plan.seed)
        self._keys = count()
        self._is_over = False
        self._progress = asyncio.Event()
        self._last_accepted_by = 0

    async def drive(self) -> None:
        stack, half = self._site.stack, self._plan.users // 2
        (idler, *consultations), cases = _accounts.inside(stack, _accounts.seed, 1 + half, half)
        # The idle page stays with the web process that is never killed.
        idle = Page(stack.ports[1:], self.outcome.errors, **idler)
        asking, telling = (
            [Page(stack.ports, self.outcome.errors, **each) for each in group] for group in (consultations, cases)
        )
        async with asyncio.timeout(PATIENCE_SECONDS):
            await asyncio.gather(*(page.open() for page in (idle, *asking, *telling)))
        started = monotonic()
        users = asyncio.gather(
            *(self._be_user(page, self._ask, count()) for page in asking),
            *(self._be_user(page, self._tell, range(len(_script.EVENTS))) for page in telling),
        )
        with suppress(TimeoutError):  # The users have all given up, which the verdict reports.
            await self._break_things()
        self._is_over = True
        await users
        self.outcome.seconds = monotonic() - started
        await asyncio.sleep(started + IDLE_SECONDS - monotonic())
        self.outcome.idle_socket_receives = await _still_receives(idle)

    async def _break_things(self) -> None:
        faults: list[tuple[str, Callable[[], Awaitable[None]]]] = [
            ("kill -9 web", lambda: self._kill("web-1")),
            ("kill -9 Celery", lambda: self._kill("celery", "scoring")),
            ("restart Redis", lambda: _restart(self._site.redis)),
            ("restart PostgreSQL", lambda: _restart(self._site.database)),
        ] * self._plan.rounds
        self._chance.shuffle(faults)
        for number, (name, fault) in enumerate(faults, 1):
            await self._until_accepted(self._plan.turns * number // (len(faults) + 1))
            await fault()
            self.outcome.faults.append(name)
        self._restart_what_crashed()
        await asyncio.to_thread(self._site.stack.wait_until_healthy)
        await self._until_accepted(max(self._plan.turns, len(self.outcome.accepted) + self._plan.users))

    async def _until_accepted(self, turns: int) -> None:
        """Returns just as the first web process has taken a message, so that a fault always meets a running turn."""
        while True:
            self._restart_what_crashed()
            self._progress.clear()
            await asyncio.wait_for(self._progress.wait(), PATIENCE_SECONDS)
            if len(self.outcome.accepted) >= turns and self._last_accepted_by == self._site.stack.ports[0]:
                return

    def _restart_what_crashed(self) -> None:
        """As `jyotisha stack` and Compose would."""
        for name in self._site.stack.ended():
            self.outcome.errors[f"{name} crashed"] += 1
            self._site.stack.start(name)

    async def _kill(self, *names: str) -> None:
        for name in names:
            self._site.stack.kill(name)
        await asyncio.sleep(DOWN_SECONDS)
        for name in names:
            self._site.stack.start(name)

    async def _be_user(self, page: Page, speak: Callable[[Page, int], Awaitable[None]], numbers: Iterable[int]) -> None:
        try:
            for number in numbers:
                await asyncio.sleep(self._chance.uniform(0.5, 1.5) * PAUSE_SECONDS)
                if self._is_over:
                    return
                await speak(page, number)
        except TimeoutError:
            self.outcome.pages_left_waiting += 1

    async def _ask(self, page: Page, number: int) -> None:
        text = _script.new_question(number)
        await self._turn(page, f"/conversations/{page.conversation}/send/", text, text=text)

    async def _tell(self, page: Page, number: int) -> None:
        event, case = _script.EVENTS[number], f"/cases/{page.conversation}"
        if number % 3:
            # A turn that fails keeps the typed words but may not have read them, so the user sends them again.
            while await self._turn(page, f"{case}/tell/", event.words, text=event.words) and not await _lists(
                page, event
            ):
                self.outcome.retold += 1
        else:
            fields = {"what": f"{event.domain}.{event.kind}", "when": event.date, "words": event.words}
            await self._turn(page, f"{case}/events/", event.words, **fields)
        self.outcome.evidence.append((page.conversation, event.words))

    async def _turn(self, page: Page, path: str, said: str, **fields: str) -> bool:
        """Returns whether the turn ended with a notice of failure."""
        key, before = str(next(self._keys)), page.last
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (answer := await page.post(path, key=key, **fields)).status != 204:
                await asyncio.sleep(1)
            self.outcome.accepted.append((page.conversation, said))
            self._last_accepted_by = answer.port
            self._progress.set()
            if self._chance.random() < 0.1:
                await page.post(path, key=key, **fields)  # as after an answer that was lost on its way
            while not page.reply_after(before):
                await page.refresh()
                await asyncio.sleep(0.5)
            await page.until(lambda: (reply := page.reply_after(before)) and not reply.is_pending)
        return page.messages[page.last].shows_failure


async def _lists(page: Page, event: _script.Event) -> bool:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while (answer := await page.request("GET", f"/conversations/{page.conversation}/")).status != 200:
            await asyncio.sleep(1)
    return event.words in answer.body.partition('id="events"')[2]


async def _restart(service: Service) -> None:
    await asyncio.to_thread(service.stop)
    await asyncio.sleep(DOWN_SECONDS)
    await asyncio.to_thread(service.start)


async def _still_receives(page: Page) -> bool:
    """Over the socket that it first opened, and with no fault to excuse a lost push."""
    pushes = page.pushes
    await page.post(f"/conversations/{page.conversation}/arrange/", title="还在")
    with suppress(TimeoutError):
        await asyncio.wait_for(page.until(lambda: page.pushes > pushes), 30)
    return page.pushes > pushes and page.connections == 1
