"""Turns a text into token numbers.

The `tokenizers` library holds the default model's 250,000 pieces in 300 MB of every process. For that kind of model it
here only normalizes a text into characters, and the pieces are looked up in a mapped file.
"""

import json
import math
from collections.abc import Callable
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

_TOKENIZER, _PIECES, _ENTRIES = "tokenizer.json", "pieces.npy", "entries.npy"


def write_vocabulary(source: Path, folder: Path) -> None:
    described = json.loads(source.read_text(encoding="utf-8"))
    if described["model"]["type"] == "Unigram":
        vocabulary = described["model"]["vocab"]
        pieces = np.array([piece for piece, _ in vocabulary])
        order = pieces.argsort()
        np.save(folder / _PIECES, pieces[order])
        np.save(folder / _ENTRIES, np.stack([order, np.array([score for _, score in vocabulary])[order]], axis=1))
        # Markers such as "<s>" score 0. They come first, and so keep the numbers by which the other parts name them.
        described["model"]["vocab"] = [(piece, score) for piece, score in vocabulary if len(piece) == 1 or not score]
        described["added_tokens"] = []
    (folder / _TOKENIZER).write_text(json.dumps(described), encoding="utf-8")


def open_vocabulary(folder: Path) -> Callable[[str], list[int]]:
    tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER)).compile()

    def encode(text: str) -> list[int]:
        return list(tokenizer.encode(text, padding=None, truncation=None).ids)

    if not (folder / _PIECES).exists():
        return encode
    pieces, entries = (np.asarray(np.load(folder / name, mmap_mode="r")) for name in (_PIECES, _ENTRIES))
    return lambda text: _likeliest_split(
        "".join(tokenizer.id_to_token(each) or "" for each in encode(text)), pieces, entries
    )


def _likeliest_split(text: str, pieces: np.ndarray, entries: np.ndarray) -> list[int]:
    """`pieces` are sorted, and `entries` has each one's number and score."""
    longest = pieces.itemsize // np.dtype("U1").itemsize
    spans = [(start, end) for end in range(1, len(text) + 1) for start in range(max(0, end - longest), end)]
    wanted = np.array([text[start:end] for start, end in spans], pieces.dtype)
    rows = np.minimum(pieces.searchsorted(wanted), len(pieces) - 1)
    found = np.flatnonzero(pieces[rows] == wanted)
    # For each end, the best score of the text up to there, with the start and number of its last piece.
    best = [(0.0, 0, 0), *[(-math.inf, 0, 0)] * len(text)]
    for index, (number, score) in zip(found.tolist(), entries[rows[found]].tolist(), strict=True):
        start, end = spans[index]
        if best[start][0] + score > best[end][0]:
            best[end] = best[start][0] + score, start, int(number)
    numbers, end = [], len(text)
    while end:
        _, end, number = best[end]
        numbers.append(number)
    return numbers[::-1]
