"""A BERT encoder on ONNX Runtime. Its weights are mapped from files, so all of a machine's processes share one copy."""

import hashlib
import json
import os
import subprocess
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from opencc import OpenCC
from safetensors import safe_open

from jyotisha.llm.vocabulary import open_vocabulary

Floats = NDArray[np.float32]

WEIGHTS_FILE = "model.safetensors"
FILES = ("config.json", "tokenizer.json", WEIGHTS_FILE)
MAX_TOKENS = 128
_BATCH_TOKENS = 512
# The layers that are read, as shares of the model's depth.
_DEPTHS = (0, 1 / 2, 2 / 3, 5 / 6, 11 / 12, 1)
VOCABULARY = "embeddings.word_embeddings.weight"
GRAPH = "encoder.onnx"
# Names the converted files. Raise it with any change to what they hold.
_FORMAT = 1


class Encoder:
    """Turns texts into vectors. It changes no state after loading, so threads may share it."""

    def __init__(self, folder: Path, cache: Path) -> None:
        """The model in `folder` is converted once, into a folder within `cache`."""
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        if config["model_type"] != "bert":
            raise ValueError(f"Only BERT models are supported, not {config['model_type']}.")
        self._simplifier = OpenCC("t2s")
        self._file = safe_open(folder / WEIGHTS_FILE, framework="numpy")
        # The vocabulary is four fifths of the file. It stays memory-mapped and is read a row at a time.
        self._vocabulary = self._file.get_slice(VOCABULARY)
        positions, kinds = (self._weight(f"embeddings.{part}_embeddings.weight") for part in ("position", "token_type"))
        self._places = positions + kinds[0]
        names = sorted(set(self._file.keys()) - {VOCABULARY})
        # From the contents, so that a copy of a model in a folder counts as the same model.
        biases = b"".join(self._weight(name).tobytes() for name in names if name.endswith("bias"))
        self.fingerprint = hashlib.sha256(biases).hexdigest()
        converted = cache / f"{self.fingerprint[:16]}-{_FORMAT}-{_runtime().__version__}"
        if not converted.exists():
            # In a process of its own, which gives its memory back.
            subprocess.run([sys.executable, "-m", "jyotisha.llm.conversion", folder, converted], check=True)
        self._encode = open_vocabulary(converted)
        self._session = open_session(converted / GRAPH)

    def _weight(self, name: str) -> Floats:
        return self._file.get_tensor(name).astype(np.float32, copy=False)

    def tokenize(self, text: str) -> list[int]:
        """A long text loses its middle, since people put the point first or last."""
        plain = unicodedata.normalize("NFKC", text).encode(errors="ignore").decode().replace("\0", " ")
        ids = self._encode(self._simplifier.convert(" ".join(plain.lower().split())))
        return ids if len(ids) <= MAX_TOKENS else ids[: MAX_TOKENS // 2] + ids[-MAX_TOKENS // 2 :]

    def embed(self, texts: Sequence[str]) -> Floats:
        """Shape (texts, depths, features). Texts of equal length run together, which needs no padding."""
        tokens = [self.tokenize(text) for text in texts]
        by_length = defaultdict(list)
        for index, ids in enumerate(tokens):
            by_length[len(ids)].append(index)
        rows: dict[int, Floats] = {}
        for length, indexes in by_length.items():
            size = _BATCH_TOKENS // length
            for start in range(0, len(indexes), size):
                batch = indexes[start : start + size]
                rows.update(zip(batch, pool(self.layers([tokens[index] for index in batch])), strict=True))
        return np.stack([rows[index] for index in range(len(texts))])

    def layers(self, batch: list[list[int]]) -> Floats:
        """The states that are read, of shape (texts, depths, tokens, width)."""
        states = self.states(batch)
        return np.stack([states[round(depth * (len(states) - 1))] for depth in _DEPTHS], axis=1)

    def states(self, batch: list[list[int]]) -> list[Floats]:
        """The embeddings, then each layer's output, all of shape (texts, tokens, width)."""
        words = np.array([[self._vocabulary[token : token + 1][0] for token in ids] for ids in batch], np.float32)
        return self._session.run(None, {"words": words + self._places[: words.shape[1]]})


def _runtime() -> Any:
    # It would report to its makers unless told before it loads. Imported late: most commands never need it.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    return onnxruntime


def open_session(graph: Path, packed: Path | None = None) -> Any:
    """With `packed`, it also saves the graph there, its weights beside it in the layout that they are used in."""
    runtime = _runtime()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    if packed:
        options.optimized_model_filepath = str(packed)
        options.add_session_config_entry("session.optimized_model_external_initializers_file_name", "weights.bin")
        options.add_session_config_entry("session.save_external_prepacked_constant_initializers", "1")
    return runtime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def pool(layers: Floats) -> Floats:
    """Shape (texts, depths, features). The last layer's mean alone blurs negation and who did what.

    The later half of the tokens gets a mean of its own, because "not work, but love" ends on what it wants.
    """
    later = layers[:, :, layers.shape[2] // 2 :]
    return np.concatenate([layers.mean(2), later.mean(2), layers.max(2)], axis=2)
