"""What a kind of turn contributes. Everything else is the same for all of them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from channels.db import database_sync_to_async
from django.db import transaction

from consult import live
from consult.models import Message, Receipt, Turn
from jyotisha.accounts.locks import lock_account_if_there
from jyotisha.language.guard import Facts
from jyotisha.llm import tools
from jyotisha.llm.scripted import Script
from jyotisha.llm.writers import Prompt

T = TypeVar("T")


@dataclass(frozen=True)
class Brief:
    """A model gets the prompt and the built-in guide follows the script. Both have the tools."""

    prompt: Prompt | None
    """None will do when the guide is the turn's author."""
    script: Script
    tools: Sequence[tools.Tool[Any]]


@dataclass(frozen=True)
class Ending:
    facts: Sequence[str] = ()
    """The server's own paragraphs. They follow the writer's text, and are never trimmed or gated."""
    failure: str = ""
    delivered: bool = True


class TurnHandler(ABC):
    holds_text = False
    """Whether text waits for the end of its draft, and is discarded if that draft calls a tool."""

    def __init__(self, turn: Turn) -> None:
        if not (turn.conversation and turn.question and turn.reply):
            raise tools.Abandoned
        self.turn = turn
        self.conversation = turn.conversation
        self.question = turn.question
        self.reply = turn.reply
        self.facts = Facts()
        self.stand_in = ""
        """The server's own wording of the answer, for when a model's cannot be shown. Empty if there is none."""

    @abstractmethod
    async def prepare(self) -> Brief: ...

    @abstractmethod
    async def conclude(self, shown: str, failure: str) -> Ending:
        """`shown` is the writer's text that passed the gate, and `failure` says why it stopped early, if it did."""

    def trim(self, text: str) -> str:
        return text

    async def write(self, change: Callable[[], T]) -> T:
        """Make a change to the database, provided that this turn is still running."""
        return await database_sync_to_async(self.while_running()(change))()

    @contextmanager
    def while_running(self) -> Iterator[None]:
        with transaction.atomic():
            lock_account_if_there(self.turn.owner_id)
            if not Turn.objects.filter(pk=self.turn.pk, status=Turn.Status.RUNNING).exists():
                raise tools.Abandoned
            yield

    async def update_reply(self, **fields: Any) -> None:
        await self.write(lambda: self.store_on_reply(**fields))

    def store_on_reply(self, **fields: Any) -> None:
        for name, value in fields.items():
            setattr(self.reply, name, value)
        Message.objects.filter(pk=self.reply.pk).update(**fields)
        live.touch(self.conversation, self.reply)

    async def keep_receipt(self, receipt: tools.Receipt) -> None:
        status = Receipt.Status.FAILED if receipt.code else Receipt.Status.COMPLETED
        await self.write(lambda: self.turn.receipts.create(status=status, **vars(receipt)))
