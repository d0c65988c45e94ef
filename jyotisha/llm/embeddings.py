"""Fetches and loads the built-in guide's embedding model, once per process and in the background."""

import io
import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from django.conf import settings
from django.utils.translation import gettext as _

from jyotisha.llm.encoder import FILES, WEIGHTS_FILE, Encoder
from jyotisha.problems import Problem

logger = logging.getLogger(__name__)

# A failed load is tried again by itself, after a pause that doubles up to the second of these.
FIRST_RETRY_SECONDS = 30
RETRY_SECONDS = 600
_ADVICE = "where the hub is blocked, set HF_ENDPOINT to a mirror or JYOTISHA_EMBEDDING_MODEL to a folder"


@dataclass(frozen=True)
class Status:
    """`downloading` lasts until the model is loaded. `percent` is None unless bytes have been counted."""

    state: Literal["idle", "downloading", "ready", "failed"]
    percent: int | None = None


class _Model:
    def __init__(self, name: str) -> None:
        self.name = name
        self.status = Status("idle")
        self.encoder: Encoder | None = None
        self.settled = threading.Event()
        self._lock = threading.Lock()
        self._failures = 0

    def start(self, state: str = "idle") -> None:
        """Does nothing unless it is in `state`."""
        with self._lock:
            if self.status.state == state:
                self.status = Status("downloading")
                self.settled.clear()
                threading.Thread(target=self._load, name="embedding-model", daemon=True).start()

    def _load(self) -> None:
        from huggingface_hub import cached_assets_path

        try:
            encoder = Encoder(self._fetch(), cached_assets_path("jyotisha", "encoders"))
            for warm_up in _warm_ups:
                warm_up(encoder)
        except Exception as error:
            pause = min(FIRST_RETRY_SECONDS * 2**self._failures, RETRY_SECONDS)
            self._failures += 1
            details = {"model": self.name, "error": type(error).__name__, "retry_in": pause, "advice": _ADVICE}
            logger.warning("embedding_model_failed", extra=details)
            self.status = Status("failed")
            self.settled.set()
            time.sleep(pause)
            if _models.get(self.name) is self:
                self.start("failed")
        else:
            self.encoder = encoder
            self.status = Status("ready")
            self.settled.set()

    def _fetch(self) -> Path:
        folder = Path(self.name).expanduser()
        if folder.is_dir():
            return folder
        # Imported late: it is slow to import, and most commands never need it.
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        cached = [try_to_load_from_cache(self.name, file) for file in FILES]
        if all(isinstance(path, str) for path in cached):
            return Path(str(cached[0])).parent
        for file in FILES:
            path = hf_hub_download(self.name, file, tqdm_class=self._progress_bar(counted=file == WEIGHTS_FILE))
        return Path(path).parent

    def _progress_bar(self, counted: bool) -> Any:
        """A bar class, the only way in which the hub's client reports progress."""
        from tqdm import tqdm

        model = self

        class Progress(tqdm):
            def __init__(self, **options: Any) -> None:
                options.update(file=io.StringIO(), disable=False)
                super().__init__(**options)

            def update(self, n: float | None = 1) -> None:
                super().update(n)
                if counted and self.total:
                    percent = min(100, int(100 * self.n / self.total))
                    model.status = Status("downloading", max(percent, model.status.percent or 0))

        return Progress


_models: dict[str, _Model] = {}
_warm_ups: list[Callable[[Encoder], object]] = []


def _model() -> _Model:
    return _models.setdefault(settings.EMBEDDING_MODEL, _Model(settings.EMBEDDING_MODEL))


def before_ready(warm_up: Callable[[Encoder], object]) -> None:
    """Have slow set-up run on the loading thread, so that no message waits for it."""
    _warm_ups.append(warm_up)


def prepare() -> None:
    """Start loading and return at once. Later calls do nothing."""
    _model().start()


def status() -> Status:
    return _model().status


def ready_encoder() -> Encoder | None:
    return _model().encoder


def wait_until_ready() -> Encoder:
    model = _model()
    model.start()
    model.settled.wait()
    if model.encoder is None:
        message = _("The embedding model %(name)s could not be loaded. Check the network, or set %(variable)s.")
        raise Problem(
            "embedding_model_unavailable", message % {"name": model.name, "variable": "JYOTISHA_EMBEDDING_MODEL"}
        )
    return model.encoder
