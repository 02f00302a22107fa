"""Rerank search hits by meaning, with all-MiniLM-L6-v2. The model is fetched on first use."""

import functools
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from bottomline.errors import ModelError, require_extra
from bottomline.models.store import Array
from bottomline.records import Record
from bottomline.search.feedback import Hit

_REPOSITORY, _FILES = "Xenova/all-MiniLM-L6-v2", ("onnx/model.onnx", "tokenizer.json")
_TOKENS = 192
_WORDS_SHARE = 0.3


@functools.cache
def _model() -> tuple[Any, Any]:
    require_extra("semantic", "onnxruntime", "tokenizers", "huggingface_hub")
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    folder = os.environ.get("BOTTOMLINE_SEMANTIC_MODEL")
    try:
        network, words = (str(Path(folder, name)) if folder else hf_hub_download(_REPOSITORY, name) for name in _FILES)
        tokenizer = Tokenizer.from_file(words)
        tokenizer.padding = tokenizer.truncation = None
        return onnxruntime.InferenceSession(network), tokenizer.compile()
    except Exception as error:  # the three libraries share no base class of errors
        raise ModelError(
            f"The model {folder or _REPOSITORY} cannot be loaded ({type(error).__name__}). Connect to the internet "
            "once, "
            f"or set BOTTOMLINE_SEMANTIC_MODEL to a folder that holds {' and '.join(_FILES)}."
        ) from error


@functools.lru_cache(maxsize=5000)
def embed(text: str) -> Array:
    session, tokenizer = _model()
    ids = list(tokenizer.encode(text).ids)
    tokens = np.array([[*ids[:-1][: _TOKENS - 1], ids[-1]]], np.int64)
    inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": np.zeros_like(tokens)}
    vector = session.run(None, inputs)[0][0].mean(axis=0)
    return vector / np.linalg.norm(vector)


def rerank(question: str, hits: Sequence[Hit]) -> list[Hit]:
    asked = embed(question)

    def blended(record: Record, score: float) -> float:
        whole = embed(f"{record.title or ''} {record.abstract or ''}"[:2000])
        meaning = float(asked @ (whole + (embed(record.title) if record.title else whole))) / 2
        return max(meaning, 0) + _WORDS_SHARE * score / hits[0][1]

    return sorted(((record, blended(record, score)) for record, score in hits), key=lambda hit: -hit[1])
