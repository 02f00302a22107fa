"""Apply fitted arrays: hashed linear models and networks with one hidden layer."""

from typing import NamedTuple

import numpy as np

from bottomline.models.store import Array, Model

_BLOCK_ROWS = 16


class Bags(NamedTuple):
    """Hashed features of several texts, in order of the text that owns them."""

    hashes: Array
    owner: Array
    size: int


def mix(first: Array, second: Array | int) -> Array:
    """Combine 32-bit hashes; the order matters."""
    mixed = first.astype(np.uint32, copy=False) * np.uint32(0x9E3779B1) + np.asarray(second).astype(np.uint32)
    return (mixed ^ (mixed >> np.uint32(15))) * np.uint32(0x85EBCA6B)


def slots(hashes: Array, table_size: int) -> Array:
    """Rows of a table whose size is a power of two. The high bits are the well-mixed ones."""
    return (hashes >> np.uint32(33 - table_size.bit_length())).astype(np.intp)


def sum_by(owner: Array, values: Array, size: int) -> Array:
    """Sum the rows of `values` for each owner; `owner` is sorted."""
    totals = np.zeros((size, *values.shape[1:]), values.dtype)
    if len(owner):
        starts = np.flatnonzero(np.diff(owner, prepend=-1))
        totals[owner[starts]] = np.add.reduceat(values, starts)
    return totals


def max_by(owner: Array, values: Array, size: int) -> Array:
    """The largest of each owner's values, and zero for an owner of none; `owner` is sorted."""
    largest = np.zeros((size, *values.shape[1:]), values.dtype)
    if len(owner):
        starts = np.flatnonzero(np.diff(owner, prepend=-1))
        largest[owner[starts]] = np.maximum.reduceat(values, starts)
    return largest


def bag_scale(bags: Bags) -> Array:
    return (np.bincount(bags.owner, minlength=bags.size) + 10.0) ** -0.5


def bag_scores(model: Model, name: str, bags: Bags) -> Array:
    table = model[f"{name}.table"]
    totals = sum_by(bags.owner, table.take(slots(bags.hashes, len(table)), axis=0), bags.size)
    return totals * bag_scale(bags)[:, None] + model[f"{name}.bias"]


def product(rows: Array, weights: Array) -> Array:
    """`rows @ weights` in blocks of a fixed size.

    BLAS then stays on one thread, and a row's result does not depend on what it is batched with.
    """
    padded = np.zeros((-(-len(rows) // _BLOCK_ROWS) * _BLOCK_ROWS, rows.shape[1]), np.float32)
    padded[: len(rows)] = rows
    blocks = padded.reshape(-1, _BLOCK_ROWS, rows.shape[1]) @ weights
    return blocks.reshape(len(padded), weights.shape[1])[: len(rows)]


def network(model: Model, name: str, features: Array) -> Array:
    hidden = product(features, model[f"{name}.hidden"])
    hidden += model[f"{name}.hidden_bias"]
    return product(np.maximum(hidden, 0, out=hidden), model[f"{name}.output"]) + model[f"{name}.output_bias"]


def linear(model: Model, name: str, features: Array) -> Array:
    return product(features, model[f"{name}.weights"]) + model[f"{name}.bias"]


def columns(*parts: Array) -> Array:
    """Lay vectors and matrices side by side as one matrix of features."""
    return np.vstack([part.T for part in parts], dtype=np.float32).T


def sigmoid(scores: Array) -> Array:
    return 1 / (1 + np.exp(-np.clip(scores, -30, 30)))


def softmax(scores: Array) -> Array:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return raised / raised.sum(axis=-1, keepdims=True)
