from collections.abc import Callable
from typing import Any, TypeVar

from asgiref.sync import sync_to_async

T = TypeVar("T")


async def compute(function: Callable[..., T], *arguments: Any) -> T:
    """Run work that makes no queries off the event loop. `asyncio.to_thread` would lose the active language."""
    return await sync_to_async(function, thread_sensitive=False)(*arguments)
