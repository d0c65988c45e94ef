"""A BERT encoder in NumPy, which spares users a multi-gigabyte PyTorch install."""

import hashlib
import json
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from opencc import OpenCC
from safetensors import safe_open
from tokenizers import Tokenizer

Floats = NDArray[np.float32]

WEIGHTS_FILE = "model.safetensors"
FILES = ("config.json", "tokenizer.json", WEIGHTS_FILE)
MAX_TOKENS = 128
_BATCH_TOKENS = 512
# The layers that are read, as shares of the model's depth.
_DEPTHS = (0, 1 / 2, 2 / 3, 5 / 6, 11 / 12, 1)
_VOCABULARY = "embeddings.word_embeddings.weight"


class Encoder:
    """Turns texts into vectors. It changes no state after loading, so threads may share it."""

    def __init__(self, folder: Path) -> None:
        config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        if config["model_type"] != "bert":
            raise ValueError(f"Only BERT models are supported, not {config['model_type']}.")
        self._depth: int = config["num_hidden_layers"]
        self._heads: int = config["num_attention_heads"]
        self._epsilon: float = config["layer_norm_eps"]
        self._simplifier = OpenCC("t2s")
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._file = safe_open(folder / WEIGHTS_FILE, framework="numpy")
        # The vocabulary is four fifths of the file. It stays memory-mapped and is read a row at a time.
        self._vocabulary = self._file.get_slice(_VOCABULARY)
        names = sorted(set(self._file.keys()) - {_VOCABULARY})
        self._weights = {name: self._file.get_tensor(name).astype(np.float32, copy=False) for name in names}
        # From the contents, so that a copy of a model in a folder counts as the same model.
        biases = b"".join(self._weights[name].tobytes() for name in names if name.endswith("bias"))
        self.fingerprint = hashlib.sha256(biases).hexdigest()

    def tokenize(self, text: str) -> list[int]:
        """A long text loses its middle, since people put the point first or last."""
        plain = unicodedata.normalize("NFKC", text).encode(errors="ignore").decode().replace("\0", " ")
        plain = self._simplifier.convert(" ".join(plain.lower().split()))
        ids = list(self._tokenizer.encode(plain, padding=None, truncation=None).ids)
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
        words += self._weights["embeddings.position_embeddings.weight"][: words.shape[1]]
        words += self._weights["embeddings.token_type_embeddings.weight"][0]
        states = [self._normalize(words, "embeddings.LayerNorm")]
        for layer in range(self._depth):
            states.append(self._layer(states[-1], f"encoder.layer.{layer}"))
        return states

    def _layer(self, state: Floats, name: str) -> Floats:
        attended = self._dense(self._attend(state, f"{name}.attention.self"), f"{name}.attention.output.dense")
        state = self._normalize(state + attended, f"{name}.attention.output.LayerNorm")
        expanded = _gelu(self._dense(state, f"{name}.intermediate.dense"))
        return self._normalize(state + self._dense(expanded, f"{name}.output.dense"), f"{name}.output.LayerNorm")

    def _attend(self, state: Floats, name: str) -> Floats:
        query, key, value = (
            self._dense(state, f"{name}.{part}").reshape(*state.shape[:2], self._heads, -1).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5)
        return (attention @ value).swapaxes(1, 2).reshape(state.shape)

    def _dense(self, state: Floats, name: str) -> Floats:
        # BLAS is about a quarter faster on a short text with the weights on the left.
        flat = (self._weights[f"{name}.weight"] @ state.reshape(-1, state.shape[-1]).T).T
        return (flat + self._weights[f"{name}.bias"]).reshape(*state.shape[:2], -1)

    def _normalize(self, state: Floats, name: str) -> Floats:
        centred = state - state.mean(-1, keepdims=True)
        spread = np.sqrt((centred * centred).mean(-1, keepdims=True) + self._epsilon)
        return centred / spread * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)


def _gelu(x: Floats) -> Floats:
    # The tanh form, because NumPy has no erf.
    return 0.5 * x * (1 + np.tanh(0.7978845608 * (x + 0.044715 * x * x * x)))


def pool(layers: Floats) -> Floats:
    """Shape (texts, depths, features). The last layer's mean alone blurs negation and who did what.

    The later half of the tokens gets a mean of its own, because "not work, but love" ends on what it wants.
    """
    later = layers[:, :, layers.shape[2] // 2 :]
    return np.concatenate([layers.mean(2), later.mean(2), layers.max(2)], axis=2)
