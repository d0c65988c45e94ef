"""Kernel ridge classification: a text is scored by its likeness to every example."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from jyotisha.llm.encoder import Floats, softmax

Weights = dict[str, np.ndarray]

# Part of the weights' checksum. Raise it with any change to the fitting or to the encoder's features.
RECIPE = 2

_RIDGE = 0.1
# Keeps a feature that hardly varies among the examples from being blown up.
_LEAST_SPREAD = 0.05
_SHARPNESSES = np.geomspace(2, 16, 40)


def fit(features: Floats, answers: Mapping[str, NDArray[np.int64]]) -> Weights:
    """`features` is (examples, depths, features). Each question has a label number per example, or -1 for none."""
    weights = {"centre": features.mean(0), "spread": features.std(0) + _LEAST_SPREAD}
    vectors = _vectors(weights, features)
    # A byte a number keeps the shipped file small.
    weights["examples"] = np.round(127 * vectors / np.abs(vectors).max(1, keepdims=True)).astype(np.int8)
    unpacked = unpack(weights)
    likeness = _likeness(unpacked, unpacked["examples"])
    for question, labels in answers.items():
        used = labels >= 0
        weights[question] = np.zeros((len(labels), labels.max() + 1), np.float32)
        weights[question][used] = _coefficients(likeness[np.ix_(used, used)], labels[used])
    return weights


def unpack(weights: Weights) -> Weights:
    """The fitted weights in the form that `predict` takes."""
    return weights | {"examples": _unit(weights["examples"].astype(np.float32))}


def predict(weights: Weights, questions: Iterable[str], features: Floats) -> dict[str, Floats]:
    """For each question, the probability of each label. `features` is one text's (depths, features)."""
    likeness = _likeness(weights, _vectors(weights, features[None]))[0]
    return {question: softmax(likeness @ weights[question]) for question in questions}


def _vectors(weights: Weights, features: Floats) -> Floats:
    return ((features - weights["centre"]) / weights["spread"]).sum(1)


def _likeness(weights: Weights, vectors: Floats) -> Floats:
    return np.exp(_unit(vectors) @ weights["examples"].T - 1)


def _unit(vectors: Floats) -> Floats:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _coefficients(likeness: Floats, labels: NDArray[np.int64]) -> Floats:
    """Scaled so that their softmax best predicts each example when it is left out, which has a closed form."""
    targets = np.eye(labels.max() + 1)[labels]
    inverse = np.linalg.inv(likeness + _RIDGE * np.eye(len(labels)))
    coefficients = inverse @ targets
    left_out = targets - coefficients / np.diag(inverse)[:, None]
    sharpness = max(_SHARPNESSES, key=lambda scale: np.log(softmax(scale * left_out)[targets == 1]).sum())
    return sharpness * coefficients
