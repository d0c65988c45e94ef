"""Judges the meaning of a text from example sentences and the local embedding model."""

import hashlib
import json
import os
import shutil
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path
from uuid import uuid4

import numpy as np
from django.conf import settings
from safetensors.numpy import load_file, save_file

from jyotisha.llm import classifier_kernel, embeddings
from jyotisha.llm.classifier_kernel import Marks, Weights
from jyotisha.llm.encoder import Encoder, Floats, pool

Odds = dict[str, float]
# Label -> patterns that name its example files. A file goes to the first label that matches it.
Question = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Example:
    text: str
    label: str


def read_examples(folder: Path, question: Question) -> list[Example]:
    label_of: dict[Path, str] = {}
    for label, patterns in question.items():
        for pattern in patterns:
            for path in folder.glob(f"{pattern}.txt"):
                label_of.setdefault(path, label)
    filed = [Example(line, label_of[path]) for path in sorted(label_of) for line in _lines(path)]
    return filed + _labelled_rows(folder, question)


def _labelled_rows(folder: Path, question: Question) -> list[Example]:
    """Where a file for each topic would make hundreds, a row names its own, as in `when/career/promotion`."""
    rows = [line.split("\t") for path in sorted(folder.glob("labelled/*.tsv")) for line in _lines(path)]
    patterns = [(pattern.removesuffix("*").rstrip("/"), label) for label, each in question.items() for pattern in each]
    label_of = {
        topic: next((label for start, label in patterns if f"{topic}/".startswith(f"{start}/")), None)
        for topic in {topic for topic, _ in rows}
    }
    return [Example(text, label) for topic, text in rows if (label := label_of[topic])]


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


class Classifier:
    """Answers several questions about a text from one folder of examples: a file a topic, a sentence a line.

    Weights for the default model ship in that folder. Any others are trained once and kept in JYOTISHA_HOME.
    `features` gives what a text's spelling shows, which then counts beside its embedding.
    """

    def __init__(
        self, folder: Path, questions: Mapping[str, Question], features: Callable[[str], Marks] | None = None
    ) -> None:
        self._features = features
        self.folder = folder
        self.questions = questions
        self._loaded: dict[str, Weights] = {}
        self._lock = threading.Lock()
        # A turn asks several questions about one message.
        self._likeness = lru_cache(maxsize=32)(self._compare)
        self._odds = lru_cache(maxsize=512)(self._predict)
        embeddings.before_ready(self._weights)

    def judge(self, question: str, text: str, part: str = "") -> Odds:
        """The probability of each label. Empty while the model is not ready, and for a text without words.

        Given a `part` of the text, that alone is judged, from its tokens in the one pass over the whole.
        """
        encoder = embeddings.ready_encoder()
        if encoder is None or not any(character.isalnum() for character in text):
            return {}
        return dict(zip(self.questions[question], self._odds(encoder, text, part, question), strict=True))

    def choose(self, question: str, text: str, threshold: float) -> str | None:
        """The likeliest label, if its probability reaches the threshold."""
        odds = self.judge(question, text)
        best = max(odds, key=odds.__getitem__, default=None)
        return best if best and odds[best] >= threshold else None

    def shipped_path(self, encoder: Encoder) -> Path:
        """Named after all that the weights depend on, so that stale ones are never used."""
        files = sorted(path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*.t[xs][tv]"))
        examples = {name: _lines(self.folder / name) for name in files if not name.startswith("held_out/")}
        inputs = json.dumps([encoder.fingerprint, classifier_kernel.RECIPE, self.questions, examples])
        return self.folder / f"{hashlib.sha256(inputs.encode()).hexdigest()[:16]}.safetensors"

    def ship(self, encoder: Encoder) -> Path:
        """Replace the weights beside the examples with those for this model."""
        # The checksum cannot see a change in what `features` returns.
        weights = self._train(encoder) if self._features else load_file(self._fitted(encoder))
        for stale in self.folder.glob("*.safetensors"):
            stale.unlink()
        path = self.shipped_path(encoder)
        _save(weights, path)
        self._loaded.clear()
        self._likeness.cache_clear()
        self._odds.cache_clear()
        return path

    def _predict(self, encoder: Encoder, text: str, part: str, question: str) -> list[float]:
        return classifier_kernel.odds(self._weights(encoder), question, self._likeness(encoder, text, part)).tolist()

    def _compare(self, encoder: Encoder, text: str, part: str) -> Floats:
        marks = self._features(part or text) if self._features else {}
        return classifier_kernel.likeness_of(self._weights(encoder), _embedding(encoder, text, part), marks)

    def _weights(self, encoder: Encoder) -> Weights:
        with self._lock:
            if encoder.fingerprint not in self._loaded:
                self._loaded[encoder.fingerprint] = _mapped(self._fitted(encoder))
            return self._loaded[encoder.fingerprint]

    def _fitted(self, encoder: Encoder) -> Path:
        path = self.shipped_path(encoder)
        if not path.exists():
            path = settings.JYOTISHA_HOME / "classifiers" / path.name
        if not path.exists():
            _save(self._train(encoder), path)
        return path

    def _train(self, encoder: Encoder) -> Weights:
        answers = {}
        for name, question in self.questions.items():
            labels = list(question)
            answers[name] = {one.text: labels.index(one.label) for one in read_examples(self.folder, question)}
        texts = sorted({text for group in answers.values() for text in group})
        columns = {name: np.array([group.get(text, -1) for text in texts]) for name, group in answers.items()}
        marks = [self._features(text) for text in texts] if self._features else []
        return classifier_kernel.fit(encoder.embed(texts), columns, marks)


@lru_cache(maxsize=16)
def _encoded(encoder: Encoder, text: str) -> tuple[list[int], Floats]:
    """Shared by all classifiers, so that a message passes through the model once."""
    tokens = encoder.tokenize(text)
    return tokens, encoder.layers([tokens])


def _embedding(encoder: Encoder, text: str, part: str) -> Floats:
    tokens, layers = _encoded(encoder, text)
    if part:
        inner = encoder.tokenize(part)[1:-1]
        start, _, size = SequenceMatcher(None, tokens, inner, autojunk=False).find_longest_match()
        # A part in the unread middle of a long text has no tokens of its own.
        if 2 * size >= len(inner):
            layers = layers[:, :, [0, *range(start, start + size), -1]]
    return pool(layers)[0]


def _save(weights: Weights, path: Path) -> None:
    # Renamed into place, because the web process and a worker may train at the same time.
    path.parent.mkdir(exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    save_file(weights, partial)
    partial.chmod(0o644)
    partial.replace(path)


def _mapped(fitted: Path) -> Weights:
    """Unpacked once into files, so that all of a machine's processes share one copy."""
    folder = (
        settings.JYOTISHA_HOME
        / "unpacked"
        / hashlib.sha256(fitted.name.encode() + fitted.read_bytes()).hexdigest()[:16]
    )
    if not folder.exists():
        partial = folder.with_suffix(f".{uuid4().hex}")
        partial.mkdir(parents=True)
        for name, array in classifier_kernel.unpack(load_file(fitted)).items():
            np.save(partial / f"{name}.npy", array)
        try:
            partial.rename(folder)
        except OSError:  # Another process was quicker.
            shutil.rmtree(partial)
    return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.iterdir()}
