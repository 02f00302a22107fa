"""Apply fitted arrays: hashed linear models and networks with one hidden layer."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bottomline.models.store import Array, Model

_BLOCK_ROWS = 64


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


def run_starts(values: Array) -> Array:
    """Where each run of equal values begins."""
    differs = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=differs[1:])
    return differs.nonzero()[0]


def sum_by(owner: Array, values: Array, size: int) -> Array:
    """Sum the rows of `values` for each owner; `owner` is sorted."""
    totals = np.zeros((size, *values.shape[1:]), values.dtype)
    if len(owner):
        starts = run_starts(owner)
        totals[owner[starts]] = np.add.reduceat(values, starts)
    return totals


def max_by(owner: Array, values: Array, size: int) -> Array:
    """The largest of each owner's values, and zero for an owner of none; `owner` is sorted."""
    largest = np.zeros((size, *values.shape[1:]), values.dtype)
    if len(owner):
        starts = run_starts(owner)
        largest[owner[starts]] = np.maximum.reduceat(values, starts)
    return largest


def bag_scale(bags: Bags) -> Array:
    return (np.bincount(bags.owner, minlength=bags.size) + 10.0) ** -0.5


def bag_scores(model: Model, name: str, bags: Bags) -> Array:
    table = model[f"{name}.table"]
    totals = sum_by(bags.owner, table.take(slots(bags.hashes, len(table)), axis=0), bags.size)
    return totals * bag_scale(bags)[:, None] + model[f"{name}.bias"]


def _blocks(parts: Sequence[Array]) -> Array:
    """Features side by side, as block by feature by row.

    With blocks of one small size BLAS stays on one thread, and a row's result does not depend on its batch.
    """
    size, widths = len(parts[0]), [part.shape[1] for part in parts]
    padded = np.empty((sum(widths), -(-size // _BLOCK_ROWS) * _BLOCK_ROWS), np.float32)
    padded[:, size:] = 0
    for part, end in zip(parts, itertools.accumulate(widths), strict=True):
        padded[end - part.shape[1] : end, :size] = part.T
    return padded.reshape(len(padded), -1, _BLOCK_ROWS).transpose(1, 0, 2)


def _rows(blocks: Array, size: int) -> Array:
    return blocks.transpose(1, 0, 2).reshape(blocks.shape[1], -1).T[:size]


def product(rows: Array, weights: Array) -> Array:
    return _rows(weights.T.copy() @ _blocks([rows]), len(rows))


def network(model: Model, name: str, *features: Array) -> Array:
    hidden = model[f"{name}.hidden"].T.copy() @ _blocks(features)
    # max(x + b, 0) is max(x, -b) + b, which saves a pass over the largest array.
    bias, output = model[f"{name}.hidden_bias"], model[f"{name}.output"]
    np.maximum(hidden, -bias[:, None], out=hidden)
    return _rows(output.T.copy() @ hidden, len(features[0])) + (bias @ output + model[f"{name}.output_bias"])


def linear(model: Model, name: str, features: Array) -> Array:
    return product(features, model[f"{name}.weights"]) + model[f"{name}.bias"]


def columns(*parts: Array) -> Array:
    """Lay vectors and matrices side by side as one matrix of features."""
    return np.vstack([part.T for part in parts], dtype=np.float32).T


def sigmoid(scores: Array) -> Array:
    return 1 / (1 + np.exp(-np.clip(scores, -30, 30)))


def softmax(scores: Array) -> Array:
    scores = np.asfortranarray(scores)  # reducing a few long columns is far quicker than many short rows
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return raised / raised.sum(axis=-1, keepdims=True)
