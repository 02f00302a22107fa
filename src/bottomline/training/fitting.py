"""Fit the layers of `models.layers` with scikit-learn, and export them as arrays."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier, MLPRegressor

from bottomline.models.layers import Bags, bag_scale, slots
from bottomline.models.store import Array, Arrays

SEED = 2013
FOLDS = 5
Task = Literal["classes", "labels", "value"]

warnings.filterwarnings("ignore", category=ConvergenceWarning)  # epochs are capped on purpose


def folds(groups: Sequence[Any] | Array, count: int = FOLDS, seed: int = SEED) -> Iterator[tuple[Array, Array]]:
    """Yield (fit, held-out) row numbers; a group is never on both sides."""
    names, group = np.unique(np.asarray(groups), return_inverse=True)
    fold = (np.random.default_rng(seed).permutation(len(names)) % count)[group]
    for index in range(min(count, len(names))):
        yield np.flatnonzero(fold != index), np.flatnonzero(fold == index)


def out_of_fold(groups: Sequence[Any] | Array, predict: Callable[[Array, Array], Array]) -> Array:
    """Predict every row with a fit that saw nothing of its group."""
    parts = [(held, predict(fit, held)) for fit, held in folds(groups)]
    order = np.argsort(np.concatenate([held for held, _ in parts]))
    return np.asarray(np.concatenate([values for _, values in parts])[order])


def bag_matrix(bags: Bags, bits: int, scaled: bool = True) -> Any:
    values = bag_scale(bags)[bags.owner] if scaled else np.ones(len(bags.owner))
    return sparse.csr_matrix((values, (bags.owner, slots(bags.hashes, 1 << bits))), shape=(bags.size, 1 << bits))


def _logistic(features: Any, targets: Array, strength: float, weights: Array | None = None) -> tuple[Array, Array]:
    """Weights and biases: of a softmax for class numbers, of one sigmoid a column for a matrix."""
    if targets.ndim == 1:
        fitted = LogisticRegression(C=strength, max_iter=300).fit(features, targets, weights)
        return fitted.coef_.T, fitted.intercept_
    each = [_logistic(features, column, strength, weights) for column in targets.T]
    return np.hstack([part for part, _ in each]), np.concatenate([bias for _, bias in each])


def fit_table(name: str, matrix: Any, targets: Array, strength: float, at_least: int = 2) -> Arrays:
    """Fit a hashed table on the features that occur in `at_least` rows."""
    used = np.flatnonzero(np.bincount(matrix.indices, minlength=matrix.shape[1]) >= at_least)
    weights, bias = _logistic(matrix[:, used], targets, strength)
    table = np.zeros((matrix.shape[1], len(bias)), np.float16)
    table[used] = np.round(weights * 32) / 32  # few distinct values compress well
    return {f"{name}.table": table, f"{name}.bias": bias.astype(np.float32)}


def fit_beside(
    table_name: str, matrix: Any, name: str, features: Array, targets: Array, scale: float, weights: Array
) -> Arrays:
    """Fit a hashed table and a linear layer together. The smaller `scale` is, the more the table is shrunk."""
    used = np.flatnonzero(np.bincount(matrix.indices, minlength=matrix.shape[1]) >= 2)
    fitted, bias = _logistic(sparse.hstack((features, matrix[:, used] * scale)).tocsr(), targets, 0.5, weights)
    table = np.zeros((matrix.shape[1], len(bias)), np.float16)
    table[used] = np.round(fitted[features.shape[1] :] * scale * 64) / 64
    return {
        f"{table_name}.table": table,
        f"{table_name}.bias": np.zeros(len(bias), np.float32),
        f"{name}.weights": fitted[: features.shape[1]].astype(np.float32),
        f"{name}.bias": bias.astype(np.float32),
    }


def table_scores(name: str, arrays: Arrays, matrix: Any) -> Array:
    return np.asarray(matrix @ arrays[f"{name}.table"].astype(np.float32) + arrays[f"{name}.bias"])


def _standardised(features: Array) -> tuple[Array, Array, Array]:
    mean, spread = features.mean(axis=0, dtype=float), features.std(axis=0, dtype=float)
    spread[spread < 1e-6] = 1
    return ((features - mean) / spread).astype(np.float32), mean, spread


def fit_linear(name: str, features: Array, targets: Array, strength: float, weights: Array | None = None) -> Arrays:
    """Logistic regression; features are centred but keep their scale, so rare ones are shrunk."""
    mean = features.mean(axis=0, dtype=float)
    fitted, bias = _logistic(features - mean, targets, strength, weights)
    return {f"{name}.weights": fitted.astype(np.float32), f"{name}.bias": (bias - mean @ fitted).astype(np.float32)}


def fit_network(
    name: str,
    features: Array,
    targets: Array,
    task: Task,
    *,
    width: int,
    epochs: int,
    decay: float,
    members: int = 1,
    weights: Array | None = None,
) -> Arrays:
    """Fit several small networks and join them into one wide one that averages their scores."""
    scaled, mean, spread = _standardised(features)
    kind = MLPRegressor if task == "value" else MLPClassifier
    fitted = [
        kind(
            hidden_layer_sizes=(width,),
            alpha=decay,
            batch_size=min(len(scaled), max(64, len(scaled) // 400)),
            learning_rate_init=0.002,
            max_iter=epochs,
            n_iter_no_change=epochs,
            random_state=SEED + member,
        ).fit(scaled, targets, weights)
        for member in range(members)
    ]
    hidden = np.hstack([each.coefs_[0] for each in fitted]) / spread[:, None]
    arrays = {
        "hidden": hidden,
        "hidden_bias": np.concatenate([each.intercepts_[0] for each in fitted]) - mean @ hidden,
        "output": np.vstack([each.coefs_[1] for each in fitted]) / members,
        "output_bias": np.mean([each.intercepts_[1] for each in fitted], axis=0),
    }
    # Weight decay leaves subnormal numbers, on which arithmetic is very slow.
    return {
        f"{name}.{part}": np.where(abs(array) < 1e-7, 0, array).astype(np.float32) for part, array in arrays.items()
    }


def f_score(predicted: Array, truth: Array) -> float:
    """Micro F of two boolean arrays."""
    return round(2 * float((predicted & truth).sum()) / float(predicted.sum() + truth.sum()), 4)
