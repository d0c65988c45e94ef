"""The event loop on which a process runs its turns, model calls and socket pushes.

A web process lends the server's own loop, since the in-memory channel layer works on one loop only.
Any other process gets a loop on a thread.
"""

import asyncio
import atexit
import contextvars
import threading
from collections.abc import Coroutine
from concurrent.futures import Future, wait
from typing import Any, TypeVar

T = TypeVar("T")

_EXIT_SECONDS = 5

_lock = threading.Lock()
_loop: asyncio.AbstractEventLoop | None = None
unfinished: set[Future[Any]] = set()


def lend_running_loop() -> None:
    global _loop
    _loop = asyncio.get_running_loop()


def spawn(coroutine: Coroutine[Any, Any, T]) -> Future[T]:
    """Start a coroutine from any thread. It outlives the request that started it."""
    # In the caller's context it would inherit the request's executor, which quits with the response.
    future = contextvars.Context().run(asyncio.run_coroutine_threadsafe, coroutine, _shared_loop())
    unfinished.add(future)
    future.add_done_callback(unfinished.discard)
    return future


def _shared_loop() -> asyncio.AbstractEventLoop:
    global _loop
    with _lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="background", daemon=True).start()
            # Python ends a daemon thread wherever it is, and in native code that aborts the process.
            atexit.register(lambda: wait(unfinished.copy(), _EXIT_SECONDS))
        return _loop
