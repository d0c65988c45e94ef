"""The Celery app, and the one way that jobs leave a process."""

import logging
import os
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any

from celery import Celery, Task
from django.conf import settings
from django.db import connections, transaction
from kombu import Queue
from kombu.exceptions import OperationalError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jyotisha.settings")

logger = logging.getLogger(__name__)

# A report's job spends minutes waiting for a model, and a turn waits for its scoring. So each has threads of its own.
QUEUES = DEFAULT_QUEUE, SCORING_QUEUE = "celery", "scoring"
_ROUTES = {"rectification.tasks.run_scoring": SCORING_QUEUE}

# A worker that names no queue serves both.
app = Celery("jyotisha", task_queues=[Queue(name, routing_key=name) for name in QUEUES], task_routes=_ROUTES)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

_embedded_workers = {queue: ThreadPoolExecutor(4, thread_name_prefix=queue) for queue in QUEUES}
embedded_jobs: set[Future[None]] = set()


def dispatch(task: "Task[Any, Any]", *args: int | str) -> None:
    """Run a task after commit. Jobs can run twice or be lost, so each has a row that says what is still to do."""
    transaction.on_commit(partial(_send, task, args))


def _send(task: "Task[Any, Any]", args: tuple[int | str, ...]) -> None:
    if settings.EMBEDDED_JOBS:
        job = _embedded_workers[_ROUTES.get(task.name, DEFAULT_QUEUE)].submit(_run_embedded, task, args)
        embedded_jobs.add(job)
        job.add_done_callback(embedded_jobs.discard)
        return
    try:
        task.apply_async(args, retry=False)
    except OperationalError:
        logger.warning("job_not_dispatched", extra={"task": task.name})


def _run_embedded(task: "Task[Any, Any]", args: tuple[int | str, ...]) -> None:
    try:
        task.apply(args)
    finally:
        connections.close_all()
