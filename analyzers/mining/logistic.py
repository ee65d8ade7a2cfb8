"""Logistic regression on a few dense features."""

import numpy as np

from noteup.analyzers.arrays.ranges import Flags, Floats


def sigmoid(values: Floats) -> Floats:
    probabilities: Floats = (1 + np.tanh(values / 2)) / 2
    return probabilities


def fit_logistic(features: Floats, wanted: Flags, importance: Floats, ridge: float = 1.0) -> Floats:
    """By Newton's method. `features` is (examples, features), and should include a column of ones."""
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        predicted = sigmoid(features @ weights)
        gradient = features.T @ (importance * (wanted - predicted)) - ridge * weights
        curvature = (features.T * (importance * predicted * (1 - predicted))) @ features + ridge * np.eye(len(weights))
        step = np.linalg.solve(curvature, gradient)
        weights += step / max(1, np.abs(features @ step).max(initial=0) / 8)  # a long step can overshoot
        if np.abs(step).max() < 1e-4:
            break
    return weights
