"""Kernel ridge classification: a text is scored by its likeness to every example."""

import zlib
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from jyotisha.llm.encoder import Floats, softmax

Weights = dict[str, np.ndarray]
# What a text's spelling shows beside its embedding, such as character n-grams, each with its weight.
Marks = Mapping[str, float]

# Part of the weights' checksum. Raise it with any change to the fitting, the unpacking or the encoder's features.
RECIPE = 2

_RIDGE = 0.1
# Keeps a feature that hardly varies among the examples from being blown up.
_LEAST_SPREAD = 0.05
_SHARPNESSES = np.geomspace(2, 16, 40)
_MARK_SLOTS = 2**16
_MARKS_SHARE = 0.25
_STEEPNESS_WITH_MARKS = 2
# Marks carry the fine detail, so beside them the embedding's main directions are enough, in a smaller file.
_AXES = 384
_MOST_AT_ONCE = 1000


def fit(features: Floats, answers: Mapping[str, NDArray[np.int64]], marks: Sequence[Marks] = ()) -> Weights:
    """`features` is (examples, depths, features). Each question has a label number per example, or -1 for none."""
    weights = {"centre": features.mean(0), "spread": features.std(0) + _LEAST_SPREAD}
    if marks:
        weights["axes"] = _main_axes(_vectors(weights, features))
    vectors = _vectors(weights, features)
    # A byte a number keeps the shipped file small.
    weights["examples"] = np.round(127 * vectors / np.abs(vectors).max(1, keepdims=True)).astype(np.int8)
    if marks:
        weights |= pack_marks(marks)
    unpacked = unpack(weights)
    likeness = _likeness(unpacked, unpacked["examples"], marks)
    for question, labels in answers.items():
        used = labels >= 0
        weights[question] = np.zeros((len(labels), labels.max() + 1), np.float16 if marks else np.float32)
        weights[question][used] = _coefficients(likeness[np.ix_(used, used)], labels[used])
    return weights


def unpack(weights: Weights) -> Weights:
    """The fitted weights in the form that `likeness_of` and `odds` take."""
    unpacked = weights | {"examples": _unit(weights["examples"].astype(np.float32))}
    if "marks.slots" in weights:
        halved = {name: each.astype(np.float32) for name, each in weights.items() if each.dtype == np.float16}
        unpacked |= halved | _indexed(weights)
    return unpacked


def likeness_of(weights: Weights, features: Floats, marks: Marks) -> Floats:
    """To each example. `features` is one text's (depths, features)."""
    return _likeness(weights, _vectors(weights, features[None]), [marks])[0]


def odds(weights: Weights, question: str, likeness: Floats) -> Floats:
    """The probability of each label."""
    return softmax(likeness @ weights[question])


def _vectors(weights: Weights, features: Floats) -> Floats:
    vectors = ((features - weights["centre"]) / weights["spread"]).sum(1)
    return vectors @ weights["axes"] if "axes" in weights else vectors


def _main_axes(vectors: Floats) -> NDArray[np.float16]:
    return np.ascontiguousarray(np.linalg.eigh(vectors.T @ vectors)[1][:, -_AXES:], np.float16)


def _likeness(weights: Weights, vectors: Floats, marks: Sequence[Marks]) -> Floats:
    cosines = _unit(vectors) @ weights["examples"].T
    if "marks.slots" not in weights:
        return np.exp(cosines - 1)
    cosines += _MARKS_SHARE * (np.stack([_mark_cosines(weights, one) for one in marks]) - cosines)
    return np.exp(_STEEPNESS_WITH_MARKS * (cosines - 1))


def _hashed(marks: Marks) -> dict[int, float]:
    return {zlib.crc32(name.encode()) % _MARK_SLOTS: weight for name, weight in marks.items()}


def pack_marks(marks: Sequence[Marks]) -> Weights:
    """Every example's marks, sorted by slot."""
    entries = sorted((slot, row, weight) for row, one in enumerate(marks) for slot, weight in _hashed(one).items())
    slots, rows, values = zip(*entries, strict=True)
    return {
        "marks.slots": np.array(slots, np.uint16),
        "marks.rows": np.array(rows, np.uint16),
        "marks.values": np.array(values, np.float16),
    }


def _indexed(weights: Weights) -> Weights:
    """Weighs the marks by their rarity, and notes where each slot's examples begin."""
    slots, rows = weights["marks.slots"], weights["marks.rows"]
    counts = np.bincount(slots, minlength=_MARK_SLOTS)
    rarity = np.log(1 + len(weights["examples"]) / (1 + counts))
    values = weights["marks.values"] * rarity[slots]
    values /= np.sqrt(np.bincount(rows, values**2))[rows]
    return {"marks.rarity": rarity, "marks.values": values, "marks.starts": np.concatenate([[0], counts.cumsum()])}


def _mark_cosines(weights: Weights, marks: Marks) -> Floats:
    hashed, count = _hashed(marks), len(weights["examples"])
    slots = np.fromiter(hashed, np.int64)
    values = np.fromiter(hashed.values(), np.float64) * weights["marks.rarity"][slots]
    starts = weights["marks.starts"][slots]
    lengths = weights["marks.starts"][slots + 1] - starts
    # The slots' runs of entries, end to end.
    entries = np.arange(lengths.sum()) + np.repeat(starts - (lengths.cumsum() - lengths), lengths)
    shared = np.bincount(
        weights["marks.rows"][entries], np.repeat(values, lengths) * weights["marks.values"][entries], count
    )
    return (shared / (np.linalg.norm(values) or 1)).astype(np.float32)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _coefficients(likeness: Floats, labels: NDArray[np.int64]) -> Floats:
    """Scaled so that their softmax best predicts each example when it is left out, which has a closed form.

    `likeness` is changed in place, since a copy would take most of a gigabyte.
    """
    targets = np.eye(labels.max() + 1, dtype=np.float32)[labels]
    likeness[np.diag_indices(len(labels))] += _RIDGE
    root = _inverse_root(likeness)
    coefficients = root.T @ (root @ targets)
    left_out = targets - coefficients / np.einsum("ij,ij->j", root, root)[:, None]
    sharpness = max(_SHARPNESSES, key=lambda scale: np.log(softmax(scale * left_out)[targets == 1]).sum())
    return sharpness * coefficients


def _inverse_root(matrix: Floats) -> Floats:
    """The inverse of its Cholesky factor, by halves. NumPy alone would work in double precision."""
    if len(matrix) <= _MOST_AT_ONCE:
        return np.linalg.inv(np.linalg.cholesky(matrix))
    half = len(matrix) // 2
    first = _inverse_root(matrix[:half, :half])
    link = matrix[half:, :half] @ first.T
    second = _inverse_root(matrix[half:, half:] - link @ link.T)
    return np.block([[first, np.zeros_like(link.T)], [-second @ (link @ first), second]])
