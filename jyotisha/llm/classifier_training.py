"""Multinomial logistic regression in NumPy."""

import numpy as np
from numpy.typing import NDArray

from jyotisha.llm.encoder import Floats, softmax

# Part of the weights' checksum. Raise it with any change to this file or to the encoder's features.
RECIPE = 1

_STEPS = 300
_PENALTY = 0.01
_MOMENTUM = 0.9


def fit(features: Floats, labels: NDArray[np.int64]) -> tuple[Floats, Floats]:
    """Slopes (features, labels) and intercepts (labels) for raw features. Every label weighs the same."""
    centre, spread = features.mean(0), features.std(0) + 1e-6
    inputs = (features - centre) / spread
    targets = np.eye(labels.max() + 1, dtype=np.float32)[labels]
    shares = (targets / targets.sum(0)).sum(1, keepdims=True) / targets.shape[1]
    slopes = np.zeros((inputs.shape[1], targets.shape[1]), np.float32)
    velocity = np.zeros_like(slopes)
    for _ in range(_STEPS):
        errors = (softmax(inputs @ slopes) - targets) * shares
        velocity = _MOMENTUM * velocity - 0.02 * (inputs.T @ errors + _PENALTY * slopes)
        slopes += velocity
    slopes /= spread[:, None]
    return slopes, -centre @ slopes
